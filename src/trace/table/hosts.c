#include "src/trace/table/hosts.h"

#include "src/trace/table/row.h"

enum { LONGEST_LINE = 4096 };

/* The first word of @line that is a host's name, unlike S3's REST.GET.OBJECT, and is neither
 * @client nor a part of @url. */
static ScSpan find_name(ScSpan line, ScSpan client, ScSpan url)
{
    for (size_t at = 0, length; at < line.length; at += length + 1) {
        for (length = 0;
             at + length < line.length && !strchr(" \t\"|;,=[]{}", line.bytes[at + length]);)
            length++;

        const ScSpan word = {line.bytes + at, length};
        if (sc_span_is_host_name(word) && !g_ascii_isupper(word.bytes[length - 1]) &&
            !sc_span_equal(word, client) &&
            memmem(url.bytes, url.length, word.bytes, word.length) == NULL)
            return word;
    }
    return (ScSpan){0};
}

void sc_host_watch_add(ScHostWatch *watch, ScSpan line, const ScFields *fields)
{
    ScSpan url = fields->of[SC_FIELD_URL];
    ScSpan method;

    if (!sc_span_starts(url, "/"))
        sc_request_line_split(url.length > 0 ? url : fields->of[SC_FIELD_REQUEST], &method, &url);
    if (!sc_span_starts(url, "/") || line.length > LONGEST_LINE)
        return;

    const ScSpan name = find_name(line, fields->of[SC_FIELD_CLIENT], url);
    watch->lines++;
    watch->lines_with_names += name.length > 0;
    if (name.length > 0 && !sc_span_equal(name, watch->names[0]))
        watch->names[watch->names[0].length > 0] = name;
}

void sc_host_watch_warn(const ScHostWatch *watch, ScTraceFile *file)
{
    if (watch->names[1].length > 0 && watch->lines_with_names * 4 >= watch->lines * 3)
        sc_file_warn(file,
                     "left out words such as %s and %s; if they are the sites' hosts, hits are "
                     "overstated: give the server's format with --log-format",
                     sc_span_quote(watch->names[0]).text, sc_span_quote(watch->names[1]).text);
}
