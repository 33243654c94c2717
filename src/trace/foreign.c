/* Files that are not traces, or not without an option, and what to tell someone who offers one. */
#include "src/trace/file.h"

#define UTF_16 "UTF-16 text; save it as UTF-8, or pipe it through `iconv -f UTF-16 -t UTF-8`"
#define PICTURE "a picture, not a trace; give a URL list, a table, a log or a HAR file"
#define PACKED "packed in a way that is not read; unpack it first"

/* What people offer by mistake. Any other binary file gets a general refusal. */
static const struct {
    const char *signature;
    const char *kind;
} foreign[] = {
    {"\xff\xfe", UTF_16},
    {"\xfe\xff", UTF_16},
    {"\xd0\xcf\x11\xe0", SC_SPREADSHEET},
    {"7z\xbc\xaf", "a 7z archive, " PACKED},
    {"Rar!\x1a", "a RAR archive, " PACKED},
    {"\x04\x22\x4d\x18", "an lz4 file, " PACKED},
    {"\x89PNG", PICTURE},
    {"\xff\xd8\xff", PICTURE},
    {"%PDF-", "a PDF document; save its URLs as plain text, one a line"},
    {"{\\rtf", "a rich text document; save it as plain text"},
    {"{\"constants\":",
     "a log from chrome://net-export, not a HAR; to save a HAR, open the developer tools (F12), "
     "load the page with the Network panel open, and press Export HAR"},
    {"PAR1\x15", "a Parquet table; export it as CSV"},
};

const char *sc_foreign_kind(ScSpan head)
{
    for (size_t i = 0; i < G_N_ELEMENTS(foreign); i++)
        if (sc_span_starts(head, foreign[i].signature))
            return foreign[i].kind;
    return NULL;
}

const char *sc_foreign_text_kind(ScSpan line, ScSpan head)
{
    const ScSpan text = sc_span_trim(line);
    const ScSpan rest = sc_span_trim(sc_span_after(text, 1));

    if (text.bytes[0] == '<' &&
        (sc_span_contains(head, "<urlset") || sc_span_contains(head, "<sitemapindex")))
        return "a sitemap, which lists each page once and records no visits; give the site's "
               "access log, or a HAR of a visit";
    if (text.bytes[0] == '<' && !sc_span_is_url(rest))
        return "HTML or XML; give a page's URL to `splaycache revisit`, or take its URLs out into "
               "a list, one a line";
    if ((text.bytes[0] == '[' && (rest.length == 0 || strchr("{\"[]", rest.bytes[0]) != NULL)) ||
        (text.bytes[0] == '{' && rest.length == 0))
        return "JSON, but no record near its start has a member such as \"url\"; name the member "
               "with --url-column, or list the URLs one a line with `jq -r`";
    return NULL;
}

bool sc_file_refuse_foreign(ScTraceFile *file, const char *kind, GError **error)
{
    file->line = 0;
    file->findings->refusal = SC_REFUSED_AS_NO_TRACE;
    return sc_file_fail(file, error, SC_ERROR_INPUT, "this is %s", kind);
}

/* How many words @line has, if they are all whole numbers; else 0. */
static size_t count_numbers(ScSpan line)
{
    size_t count = 0;

    for (ScSpan word; (word = sc_span_next_word(&line)).length > 0; count++)
        if (!sc_span_is_digits(word))
            return 0;
    return count;
}

bool sc_file_refuse_with_advice(ScTraceFile *file, ScSpan line, GError **error)
{
    const char *advice = NULL;

    if (sc_line_has_request(line))
        advice = "It looks like a server's log. Give the format string from the server's "
                 "configuration, in nginx's or Apache's notation, as in\n"
                 "  --log-format '$remote_addr [$time_local] \"$request\" $status $bytes_sent'";
    else if (count_numbers(line) >= 3)
        advice = "For lines of \"time id size\", add --format webcachesim. For the ARC paper's "
                 "\"first-block count 0 number\", add --format arc. For another table, choose the "
                 "column of keys with --url-column.";
    if (advice != NULL)
        sc_file_fail(file, error, SC_ERROR_INPUT, "cannot tell the format from %s\n%s",
                     sc_span_quote(line).text, advice);
    return advice != NULL;
}
