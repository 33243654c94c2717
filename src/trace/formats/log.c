/* A server's text log: in one of the known dialects, or in the format that --log-format gives. */
#include "cache/key.h"
#include "src/trace/formats/dialects.h"
#include "src/trace/table/hosts.h"
#include "src/trace/table/row.h"

typedef struct {
    ScRowReader reader;
    const ScLogFormat *format; /* of most lines; NULL if the first lines were in none */
    ScLogFormat *given;        /* by --log-format */
    const ScDialect *dialect;  /* NULL with --log-format */
    bool has_warned_of_words;
    bool has_warned_of_queries;
    bool has_some_hosts;     /* see ScDialect */
    bool has_met_path;       /* a request that names no host */
    bool has_met_other_site; /* than the first */
} Log;

static bool recognize(const ScSample *sample)
{
    size_t count;
    const ScDialect *dialect = sc_dialect_of_sample(NULL, sample, &count);

    return dialect != NULL && dialect->format == sample->candidate &&
           sc_sample_is_enough(sample, count);
}

/* The dialects to choose from: `--format log` takes any. */
static const ScFormat *family(const ScTraceFile *file)
{
    return file->format == &sc_format_log ? NULL : file->format;
}

static void declare(ScTraceFile *file, Log *log, const ScLogFormat *format)
{
    g_autofree char *description = NULL;
    const unsigned contents = sc_log_format_describe(format, log->given != NULL, &description);

    log->format = format;
    log->has_some_hosts |= log->dialect != NULL && log->dialect->has_some_hosts;
    sc_file_declare(file, contents, description);
    file->dialect = log->dialect != NULL ? log->dialect->name : "as --log-format says";
}

/* Whether one more number stands between the @size and the quoted fields of a Combined @line. */
static bool has_rival_size(ScSpan line, ScSpan size)
{
    ScSpan rest = sc_span_between(sc_span_end(size), sc_span_end(line));

    return sc_span_is_digits(sc_span_next_word(&rest)) && sc_span_starts(rest, " \"");
}

/* A dialect fits a line's start, and what it leaves out may matter. Without its host, /index.html
 * of one site would be a hit for /index.html of another. */
static void warn_of_unused_words(ScTraceFile *file, const Log *log, const ScSample *sample)
{
    ScHostWatch watch = {0};
    bool doubts_size = false;

    for (size_t i = 0; i < sample->count; i++) {
        const ScSpan line = sc_span_trim(sample->lines[i].text);
        ScLogLine parsed = {0};

        if (!sc_log_format_match(log->format, line, SC_LOG_OPEN_ENDED, &parsed))
            continue;
        doubts_size |=
            file->format == &sc_format_clf && has_rival_size(line, parsed.fields.of[SC_FIELD_SIZE]);
        if (parsed.fields.of[SC_FIELD_HOST].bytes == NULL &&
            parsed.fields.of[SC_FIELD_SITE].bytes == NULL)
            sc_host_watch_add(&watch, line, &parsed.fields);
    }
    if (doubts_size)
        sc_file_warn(file, "took the first of two numbers after the status for the size; if it is "
                           "the second, give the server's format with --log-format");
    sc_host_watch_warn(&watch, file);
}

static bool open_log(ScTraceFile *file, void *state, const ScSample *sample, GError **error)
{
    Log *log = state;
    size_t count;

    sc_row_reader_init(&log->reader, file);
    log->reader.request_lines = true;
    if (file->options->log_format != NULL) {
        log->given = sc_log_format_new(file->options->log_format, false, error);
        if (log->given == NULL)
            return false;
        declare(file, log, log->given);
        /* It may be HAProxy's, unless its URLs are all whole, as a proxy's are. */
        for (size_t i = 0; i < sample->count; i++)
            log->has_some_hosts |= sc_span_contains(sample->lines[i].text, "GET /");
        if (log->given->lacks_the_query)
            sc_file_warn(file, "the format has paths but no queries, so hits may be overstated");
    } else if ((log->dialect = sc_dialect_of_sample(family(file), sample, &count)) != NULL) {
        declare(file, log, sc_dialect_compiled(log->dialect));
        warn_of_unused_words(file, log, sample);
    }
    return true;
}

static void close_log(void *state)
{
    Log *log = state;

    sc_row_reader_clear(&log->reader);
    sc_log_format_free(log->given);
}

static void warn_of_words(ScTraceFile *file, Log *log, const char *which)
{
    if (!log->has_warned_of_words)
        sc_file_warn(file,
                     "left out the words %s; if one is the site's host, hits are overstated: give "
                     "the server's whole format with --log-format",
                     which);
    log->has_warned_of_words = true;
}

/* For a line that is not in the format of most. A log may hold lines of several dialects. */
G_GNUC_NO_INLINE static bool match_otherwise(ScTraceFile *file, Log *log, ScSpan line,
                                             ScLogLine *parsed)
{
    if (log->given != NULL) {
        line = sc_span_trim(line);
        if (sc_log_format_match(log->given, line, 0, parsed))
            return true;
        if (!sc_log_format_match(log->given, line, SC_LOG_OPEN_ENDED, parsed))
            return false;
        warn_of_words(file, log, "past the end of the format");
        return true;
    }

    const ScDialect *dialect = sc_dialect_match(family(file), line, parsed);
    if (dialect != NULL && log->format == NULL) {
        log->dialect = dialect;
        declare(file, log, sc_dialect_compiled(dialect));
    }
    if (dialect != NULL && dialect->has_unknown_words)
        warn_of_words(file, log, "before the time that are not known");
    return dialect != NULL;
}

static bool skip_line(ScTraceFile *file, const Log *log, ScSpan line, GError **error)
{
    if (sc_file_skip_message(file, line))
        return true;
    return sc_file_malformed_text(file, error,
                                  log->given != NULL ? "not in the format that --log-format gives"
                                  : file->format == &sc_format_clf
                                      ? "not a Common or Combined log line"
                                      : "not a line of this log's format",
                                  line);
}

/* HAProxy logs the whole URL of a request over HTTP/2, but only the path over HTTP/1. So that both
 * get one key, the host is taken out of the URL and given as the site. */
static void take_out_site(ScTraceFile *file, Log *log, ScSpan *of)
{
    const ScSpan first_site = file->findings->first_site;
    const bool was_in_doubt = log->has_met_path && log->has_met_other_site;
    ScUrlParts parts;
    ScSpan method;
    ScSpan url;

    if (!sc_request_line_split(of[SC_FIELD_REQUEST], &method, &url) || !sc_span_is(method, "GET"))
        return;
    if (sc_key_split(url.bytes, url.length, &parts) &&
        sc_span_starts(sc_span_after(url, parts.path), "/")) {
        of[SC_FIELD_SITE] =
            sc_span_drop_usual_port((ScSpan){url.bytes + parts.host, parts.path - parts.host});
        of[SC_FIELD_URL] = sc_span_after(url, parts.path);
        log->has_met_other_site |=
            first_site.bytes != NULL && !sc_span_is(of[SC_FIELD_SITE], first_site.bytes);
    } else {
        log->has_met_path |= sc_span_is_nothing(of[SC_FIELD_HOST]);
    }
    if (log->has_met_path && log->has_met_other_site && !was_in_doubt)
        sc_file_warn(file,
                     "requests over HTTP/1 name no host, so all count as those of %s, the first of "
                     "several sites; log the host, and give that format with --log-format",
                     sc_span_quote(first_site).text);
}

static bool read_line(ScTraceFile *file, void *state, ScSpan line, GError **error)
{
    Log *log = state;
    ScLogLine parsed = {0};
    ScSpan *of = parsed.fields.of;
    const bool is_settled =
        log->format != NULL && (log->given != NULL || !log->dialect->has_unknown_words);

    if (sc_is_comment(line))
        return true;
    if (!(is_settled && sc_log_format_match(log->format, line,
                                            log->given != NULL ? 0 : SC_LOG_OPEN_ENDED, &parsed)) &&
        !match_otherwise(file, log, line, &parsed))
        return skip_line(file, log, line, error);

    if (file->format == &sc_format_squid && !log->has_warned_of_queries &&
        of[SC_FIELD_URL].length > 0 && sc_span_end(of[SC_FIELD_URL])[-1] == '?') {
        log->has_warned_of_queries = true;
        sc_file_warn(file, "Squid cut the queries off these URLs, so hits are overstated; set "
                           "`strip_query_terms off` to log them");
    }
    if (G_UNLIKELY(log->has_some_hosts))
        take_out_site(file, log, of);
    if (sc_span_has(of[SC_FIELD_CLIENT], ','))
        of[SC_FIELD_CLIENT] = sc_span_first_client(of[SC_FIELD_CLIENT]);
    return sc_row_read(&log->reader, &parsed.fields, error);
}

#define LOG_READER                                                                                 \
    .recognize_sample = recognize, .state_size = sizeof(Log), .open = open_log,                    \
    .close = close_log, .read_line = read_line

const ScFormat sc_format_clf = {
    .name = "clf",
    .summary = "an Apache or nginx log, Common or Combined",
    LOG_READER,
};

const ScFormat sc_format_squid = {
    .name = "squid",
    .summary = "Squid's native access log",
    LOG_READER,
};

const ScFormat sc_format_log = {
    .name = "log",
    .summary = "a log of AWS, Envoy, HAProxy or bunny.net, or any with --log-format",
    LOG_READER,
};
