/* What is said about a file: its columns, what was skipped, warnings and errors. */
#include "src/trace/file.h"
#include "src/trace/io/source.h"
#include "src/util/units.h"

#include <inttypes.h>

enum { MALFORMED_SHOWN = 5, MAX_WARNINGS = 20, MAX_DESCRIPTIONS = 4, FIRST_LINE_WIDTH = 240 };

static const ScSkipped causes[SC_SKIP_COUNT] = {
    [SC_SKIP_MALFORMED] = {.name = "malformed", .why = "malformed"},
    [SC_SKIP_NOT_GET] = {.name = "not_get", .why = "not a GET"},
    [SC_SKIP_NOT_HTTP] = {.name = "not_http", .why = "not http or https"},
    [SC_SKIP_NO_RESPONSE] = {.name = "no_response", .why = "with no response"},
    [SC_SKIP_MESSAGE] = {.name = "server_message", .why = "the server's own messages"},
    [SC_SKIP_NOT_A_VISIT] = {.name = "not_a_visit", .why = "synced, or repeated by a redirect"},
    [SC_SKIP_NOT_A_CLIENT] = {.name = "not_a_client", .why = "made by the CDN itself"},
    [SC_SKIP_ZERO_SIZE] = {.name = "zero_size", .why = "of size 0"},
};

const char *sc_file_name(const ScTraceFile *file)
{
    return sc_source_name(file->path);
}

void sc_findings_init(ScFindings *findings)
{
    *findings = (ScFindings){
        .info = {.skipped = findings->skipped,
                 .skipped_kinds = SC_SKIP_COUNT,
                 .warnings = g_ptr_array_new_with_free_func(g_free),
                 .unanswered = g_ptr_array_new_with_free_func(g_free)},
        .columns = g_ptr_array_new_with_free_func(g_free),
        .texts = g_string_chunk_new(FIRST_LINE_WIDTH),
    };
    memcpy(findings->skipped, causes, sizeof causes);
}

void sc_findings_clear(ScFindings *findings)
{
    g_ptr_array_unref(findings->info.warnings);
    g_ptr_array_unref(findings->info.unanswered);
    g_ptr_array_unref(findings->columns);
    g_string_chunk_free(findings->texts);
}

void sc_file_note_format(ScTraceFile *file)
{
    ScReaderInfo *info = &file->findings->info;
    g_autoptr(GString) dialect = g_string_new(file->dialect);

    if (file->wrapper != NULL)
        g_string_append_printf(dialect, "%sinside %s", dialect->len > 0 ? ", " : "", file->wrapper);
    if (info->format == NULL && dialect->len > 0)
        info->dialect = g_string_chunk_insert(file->findings->texts, dialect->str);
    if (info->format != NULL && info->format != file->format->name)
        info->dialect = NULL;
    info->format =
        info->format == NULL || info->format == file->format->name ? file->format->name : "mixed";
}

void sc_file_keep_first(ScTraceFile *file, ScSpan line)
{
    ScFindings *findings = file->findings;
    const ScBatch *batch = file->batch;
    const ScRecord *first = batch->records;

    while (first->operation == SC_OPERATION_WRITE) {
        if (++first == batch->records + batch->count)
            return;
    }

    g_autofree char *shown = line.bytes != NULL ? sc_span_show(line, FIRST_LINE_WIDTH) : NULL;
    findings->first_record = sc_record_copy(first, findings->texts);
    findings->first_record.http = NULL;
    if (sc_span_contains((ScSpan){findings->first_record.url, findings->first_record.url_length},
                         " HTTP/"))
        sc_file_warn(file, "the key is a whole line of a log, so no two will match; give those "
                           "lines alone, as `jq -r` or `cut` prints them, with no column option");
    findings->info.first_record = &findings->first_record;
    findings->info.first_line =
        shown != NULL ? g_string_chunk_insert(findings->texts, shown) : NULL;
}

void sc_file_declare(ScTraceFile *file, unsigned contents, const char *columns)
{
    ScFindings *findings = file->findings;

    findings->info.has_sizes |= (contents & SC_HAS_SIZES) != 0;
    findings->info.has_times |= (contents & SC_HAS_TIMES) != 0;
    findings->info.has_clients |= (contents & SC_HAS_CLIENTS) != 0;
    findings->info.has_headers |= (contents & SC_HAS_HEADERS) != 0;
    findings->info.has_ttls |= (contents & SC_HAS_TTLS) != 0;
    findings->info.has_observed |= (contents & SC_HAS_OBSERVED) != 0;
    findings->info.has_statuses |= (contents & SC_HAS_STATUSES) != 0;
    file->skips_times &= !findings->info.has_ttls;
    if (columns == NULL || findings->columns->len == MAX_DESCRIPTIONS ||
        g_ptr_array_find_with_equal_func(findings->columns, columns, g_str_equal, NULL))
        return;
    g_ptr_array_add(findings->columns, g_strdup(columns));

    const char *earlier = findings->info.columns;
    g_autofree char *all = earlier != NULL ? g_strconcat(earlier, "; then ", columns, NULL) : NULL;
    findings->info.columns = g_string_chunk_insert(findings->texts, all != NULL ? all : columns);
}

void sc_file_skip(ScTraceFile *file, ScSkip cause)
{
    file->skipped[cause]++;
    file->findings->skipped[cause].count++;
}

bool sc_file_skip_message(ScTraceFile *file, ScSpan line)
{
    if (!sc_is_server_message(sc_span_trim(line), file->wrapper != NULL))
        return false;
    sc_file_skip(file, SC_SKIP_MESSAGE);
    return true;
}

static char *place(const ScTraceFile *file, const char *message)
{
    if (file->line == 0)
        return g_strdup_printf("%s: %s", sc_file_name(file), message);
    return g_strdup_printf("%s:%" PRIu64 ": %s", sc_file_name(file), file->line, message);
}

#define FORMAT_MESSAGE(message, format)                                                            \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        (message) = g_strdup_vprintf(format, arguments);                                           \
        va_end(arguments);                                                                         \
    } while (false)

void sc_file_warn(ScTraceFile *file, const char *format, ...)
{
    g_autofree char *message = NULL;

    if (file->findings->info.warnings->len == MAX_WARNINGS)
        return;
    FORMAT_MESSAGE(message, format);
    g_ptr_array_add(file->findings->info.warnings, place(file, message));
}

bool sc_file_fail(const ScTraceFile *file, GError **error, ScError code, const char *format, ...)
{
    g_autofree char *message = NULL;

    FORMAT_MESSAGE(message, format);

    g_autofree char *placed = place(file, message);
    g_set_error_literal(error, SC_ERROR, (int)code, placed);
    return false;
}

static bool wants_cause(const ScTraceFile *file)
{
    return file->first_fault == NULL ||
           file->findings->skipped[SC_SKIP_MALFORMED].count < MALFORMED_SHOWN;
}

bool sc_file_malformed(ScTraceFile *file, GError **error, const char *format, ...)
{
    g_autofree char *message = NULL;
    const bool wanted = wants_cause(file);

    sc_file_skip(file, SC_SKIP_MALFORMED);
    if (!wanted)
        return true;
    FORMAT_MESSAGE(message, format);
    if (file->options->strict)
        return sc_file_fail(file, error, SC_ERROR_INPUT,
                            "%s; mend it, or leave out --strict to skip it", message);
    if (file->first_fault == NULL)
        file->first_fault = place(file, message);
    sc_file_warn(file, "skipped: %s", message);
    return true;
}

bool sc_file_malformed_text(ScTraceFile *file, GError **error, const char *cause, ScSpan text)
{
    /* Quoting is slow, and a file can be wrong a million times. */
    return sc_file_malformed(file, error, "%s: %s", cause,
                             wants_cause(file) ? sc_span_quote(text).text : "");
}

bool sc_file_refuse_long_line(const ScTraceFile *file, GError **error)
{
    return sc_file_fail(file, error, SC_ERROR_LIMIT,
                        "the line is longer than the limit of %s; shorten or remove it",
                        sc_format_bytes(SC_MAX_URL_LENGTH).text);
}

bool sc_file_refuse_no_requests(ScTraceFile *file, GError **error)
{
    g_autoptr(GString) why = g_string_new(NULL);

    for (size_t cause = 0; cause < SC_SKIP_COUNT; cause++)
        if (file->skipped[cause] > 0)
            g_string_append_printf(why, "%s%s %s", why->len == 0 ? "skipped " : ", ",
                                   sc_format_count(file->skipped[cause]).text, causes[cause].why);
    file->findings->refusal = why->len == 0 || file->skipped[SC_SKIP_NOT_GET] > 0
                                  ? SC_REFUSED_AS_EMPTY
                                  : SC_REFUSED_AS_NO_TRACE;
    if (why->len == 0)
        g_string_append(why, "it has no entries");
    if (file->first_fault != NULL)
        g_string_append_printf(
            why, "; %s\n%s",
            file->options->log_format != NULL
                ? "check --log-format against the server's configuration"
                : "if the format is another, choose it with --format or --log-format",
            file->first_fault);
    else if (file->skipped[SC_SKIP_MESSAGE] > 0 && file->format->has_columns)
        g_string_append(why, "; if they are requests, name the URL's member with --url-column");
    /* The error says all that the warnings would. */
    g_ptr_array_set_size(file->findings->info.warnings, (int)file->earlier_warnings);
    file->line = 0;
    return sc_file_fail(file, error, SC_ERROR_INPUT, "no requests (read as %s): %s",
                        file->format->name, why->str);
}
