/* What only the installed program can do. Each refuses, and says so. */
#include "cache/policy/plugin.h"
#include "src/figure/drawing.h"
#include "src/trace/browser/process.h"
#include "src/trace/format.h"

static bool refuse(const char *what, GError **error)
{
    g_set_error(error, SC_ERROR, SC_ERROR_INVALID, "the page cannot %s; the installed program can",
                what);
    return false;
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
                        "the page cannot read a browser's history; run `splaycache convert FILE -o "
                        "trace.csv` and open trace.csv");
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

bool sc_plugin_choose(const char *path G_GNUC_UNUSED, ScPolicyChoice *choice G_GNUC_UNUSED,
                      GError **error)
{
    return refuse("load a plug-in or run a program", error);
}

ScProcess *sc_process_start(const char *program G_GNUC_UNUSED, bool headless G_GNUC_UNUSED,
                            GError **error)
{
    refuse("start a browser", error);
    return NULL;
}

bool sc_drawing_png(const ScDrawing *drawing G_GNUC_UNUSED, FILE *file G_GNUC_UNUSED,
                    GError **error)
{
    return refuse("write this as PNG, only as SVG", error);
}

bool sc_drawing_pdf(const ScDrawing *const *pages G_GNUC_UNUSED, size_t count G_GNUC_UNUSED,
                    const char *title G_GNUC_UNUSED, FILE *file G_GNUC_UNUSED, GError **error)
{
    return refuse("write a PDF", error);
}
