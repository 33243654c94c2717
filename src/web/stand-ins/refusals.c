/* What only the installed program can do. Each refuses, and names the command that can. */
#include "cache/policy/plugin.h"
#include "src/trace/format.h"
#include "src/trace/io/input.h"
#include "src/trace/io/members.h"

#define CONVERT "`splaycache convert FILE -o trace.csv`"

typedef struct {
    ScInput input;
    const char *name;
} Compressed;

static gssize refuse_compressed(ScInput *input, char *buffer G_GNUC_UNUSED,
                                size_t room G_GNUC_UNUSED, GError **error)
{
    g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                "the page cannot unpack %s; unpack the file first, or run " CONVERT
                " and open trace.csv",
                ((Compressed *)input)->name);
    return -1;
}

ScInput *sc_archive_input_new(ScInput *below, const char *name)
{
    Compressed *compressed = g_new(Compressed, 1);

    *compressed = (Compressed){.input = {.read = refuse_compressed, .below = below}, .name = name};
    return &compressed->input;
}

ScInput *sc_gzip_input_new(ScInput *below, const char *name)
{
    return sc_archive_input_new(below, name);
}

ScMembers *sc_members_new(ScTraceFile *file, GError **error)
{
    sc_file_fail(file, error, SC_ERROR_INPUT,
                 "the page cannot open an archive; unpack it first, or run " CONVERT
                 " and open trace.csv");
    return NULL;
}

/* With no archive there are no members, so these have nothing to do. */

void sc_members_free(ScMembers *members G_GNUC_UNUSED)
{
}

size_t sc_members_count(const ScMembers *members G_GNUC_UNUSED)
{
    return 0;
}

const char *sc_members_path(const ScMembers *members G_GNUC_UNUSED, size_t index G_GNUC_UNUSED)
{
    g_return_val_if_reached(NULL);
}

ScInput *sc_members_open(ScMembers *members G_GNUC_UNUSED, size_t index G_GNUC_UNUSED,
                         GError **error G_GNUC_UNUSED)
{
    g_return_val_if_reached(NULL);
}

static ScMatch recognize_database(const ScHead *head)
{
    const ScSpan signature = sc_span("SQLite format 3");

    if (memcmp(head->bytes.bytes, signature.bytes, MIN(head->bytes.length, signature.length)) != 0)
        return SC_MATCH_NO;
    return head->bytes.length < signature.length ? SC_MATCH_NEED_MORE : SC_MATCH_YES;
}

static bool refuse_database(ScTraceFile *file, GError **error)
{
    return sc_file_fail(file, error, SC_ERROR_INPUT,
                        "the page cannot read a browser's history; run " CONVERT
                        " and open trace.csv");
}

const ScFormat sc_format_history = {
    .name = "history",
    .recognize_head = recognize_database,
    .read_all = refuse_database,
};

bool sc_plugin_is_path(const char *text)
{
    return g_str_has_suffix(text, ".so") || g_str_has_prefix(text, "exec:");
}

bool sc_plugin_choose(const char *path, ScPolicyChoice *choice G_GNUC_UNUSED, GError **error)
{
    g_set_error(
        error, SC_ERROR, SC_ERROR_INVALID,
        "%s: the page loads no plug-in and runs no program; give it to `splaycache --policy`",
        path);
    return false;
}
