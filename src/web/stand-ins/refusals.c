/* What only the installed program can do. Each refuses, and names the command that can. */
#include "cache/policy/plugin.h"
#include "src/trace/format.h"
#include "src/trace/io/input.h"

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

static ScMatch recognize_database(const ScHead *head)
{
    static const char signature[] = "SQLite format 3";

    return head->bytes.length >= sizeof signature &&
                   memcmp(head->bytes.bytes, signature, sizeof signature) == 0
               ? SC_MATCH_YES
               : SC_MATCH_NO;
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
