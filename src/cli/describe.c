/* What a trace holds, whatever the cache. */
#include "cache/id-map.h"
#include "cache/key.h"
#include "src/report/outputs.h"
#include "src/report/trace.h"
#include "src/settings/settings.h"
#include "src/trace/site.h"
#include "src/trace/text/date.h"

enum { DEFAULT_TOP = 10, MOST_TOP = 1000000, LONGEST_HOST = 255, SHOWN_WIDTH = 160 };

/* A cache with room for everything. */
typedef struct {
    ScIdMap stored;
    uint64_t hits;
    uint64_t bytes_hit;
    uint64_t uncacheable;
} Ideal;

static void serve(Ideal *ideal, const ScRequest *request)
{
    if (request->reply == SC_REPLY_UNCACHEABLE) {
        ideal->uncacheable++;
    } else if (sc_id_map_get(&ideal->stored, request->id) != 0) {
        ideal->hits++;
        ideal->bytes_hit += request->size;
    } else if (request->reply == SC_REPLY_WHOLE) {
        sc_id_map_set(&ideal->stored, request->id, 1);
    }
}

/* Of "scheme://host/path", or of a log's "host/path". Empty when the key names none. */
static ScSpan host_of(const ScUrl *url)
{
    const ScSpan key = {url->text, url->url_length};
    ScUrlParts parts;

    if (sc_key_split(key.bytes, key.length, &parts))
        return (ScSpan){key.bytes + parts.host, parts.port - parts.host};
    return (ScSpan){key.bytes, sc_span_is_url(key) ? strcspn(key.bytes, ":/") : 0};
}

static ScUrls *count_sites(const ScUrls *urls)
{
    g_autoptr(ScUrls) hosts = sc_urls_new();
    ScUrls *sites = sc_urls_new();

    for (uint32_t id = 0; id < sc_urls_count(urls); id++) {
        const ScUrl *url = sc_urls_get(urls, id);
        const ScSpan host = host_of(url);

        if (host.length > 0 && host.length <= LONGEST_HOST)
            sc_urls_intern(hosts, host.bytes, host.length)->visits += url->visits;
    }
    for (uint32_t id = 0; id < sc_urls_count(hosts); id++) {
        const ScUrl *host = sc_urls_get(hosts, id);
        g_autofree char *name = g_ascii_strdown(host->text, -1);
        const char *site = sc_site_of_host(name);

        sc_urls_intern(sites, site, strlen(site))->visits += host->visits;
    }
    return sites;
}

/* The first request as it was understood, with its key before any normalising. */
static char *describe_record(ScReport *report, const ScRecord *record)
{
    g_autofree char *url = sc_text_shorten(
        sc_report_url(report, (ScSpan){record->url, record->url_length}), SHOWN_WIDTH);
    GString *text = g_string_new(url);

    if (record->size >= 0)
        g_string_append_printf(text, ", %s bytes", sc_format_count((uint64_t)record->size).text);
    if (record->time != SC_NO_TIME)
        g_string_append_printf(text, ", at %s", sc_date_format(record->time).text);
    if (record->client_length > 0)
        g_string_append_printf(text, ", from %s",
                               sc_span_quote((ScSpan){record->client, record->client_length}).text);
    return g_string_free(text, false);
}

static void add_reading(ScReport *report, const ScReaderInfo *info)
{
    g_autofree char *name = sc_secrets_hide_folders(info->name);
    g_autofree char *format = sc_format_and_dialect(info);
    g_autofree char *request = describe_record(report, info->first_record);

    sc_json_string(sc_report_json(report), "format", info->format);
    sc_json_string(sc_report_json(report), "dialect", info->dialect);
    sc_json_string(sc_report_json(report), "columns", info->columns);
    sc_report_fact(report, "Trace", "%s", name);
    sc_report_fact(report, "Format", "%s", format);
    if (info->columns != NULL)
        sc_report_fact(report, "Columns", "%s", info->columns);

    /* A whole line may hold an address, a cookie or anything else, so a page has none. */
    sc_report_show_in(report, SC_IN_TEXT);
    if (info->first_line != NULL) {
        g_auto(GStrv) words = g_strsplit(info->first_line, " ", -1);
        g_autoptr(GString) line = g_string_new(NULL);

        for (char **word = words; *word != NULL; word++)
            g_string_append_printf(line, " %s", sc_report_url(report, sc_span(*word)));
        sc_report_fact(report, "First line", "%s", line->str + (line->len > 0));
    }
    sc_report_fact(report, info->first_line != NULL ? "   read as" : "First request", "%s",
                   request);
    sc_report_show_in(report, SC_IN_BOTH);
}

static ScDateText format_whole_second(int64_t time)
{
    return sc_date_format(time - (time % G_USEC_PER_SEC + G_USEC_PER_SEC) % G_USEC_PER_SEC);
}

static void add_times(ScReport *report, const ScCatalog *catalog)
{
    const double seconds = (double)(catalog->latest - catalog->earliest) / G_USEC_PER_SEC;
    const bool timed = catalog->has_times;
    ScJson *json = sc_report_json(report);

    sc_json_string(json, "first_time", timed ? sc_date_format(catalog->earliest).text : NULL);
    sc_json_string(json, "last_time", timed ? sc_date_format(catalog->latest).text : NULL);
    sc_json_number(json, "span_seconds", seconds);
    sc_report_field(report, "time span", timed ? sc_format_duration(seconds).text : "none");
    if (timed)
        sc_report_remark(report, "%s to %s", format_whole_second(catalog->earliest).text,
                         format_whole_second(catalog->latest).text);
    else
        sc_report_remark(report, "the trace has no times");
}

static void add_urls_and_bytes(ScReport *report, const ScCatalog *catalog)
{
    const uint32_t urls = sc_urls_count(catalog->urls);
    ScJson *json = sc_report_json(report);
    uint64_t distinct_bytes = 0;
    uint32_t seen_once = 0;

    for (uint32_t id = 0; id < urls; id++) {
        seen_once += sc_urls_get(catalog->urls, id)->visits == 1;
        distinct_bytes += sc_urls_get(catalog->urls, id)->size;
    }
    sc_report_count(report, "distinct_urls", "distinct URLs", urls);
    sc_report_count(report, "seen_once", "seen only once", seen_once);
    sc_report_remark(report, "%s of the URLs", sc_format_percent((double)seen_once / urls).text);
    sc_json_number(json, "seen_once_ratio", (double)seen_once / urls);
    sc_json_bool(json, "has_sizes", catalog->has_sizes);
    sc_json_count(json, "bytes_requested", catalog->bytes);
    sc_json_count(json, "distinct_bytes", distinct_bytes);
    sc_report_field(report, "bytes",
                    catalog->has_sizes ? sc_format_bytes(catalog->bytes).text : "none");
    if (catalog->has_sizes)
        sc_report_remark(report, "%s for one copy of each URL",
                         sc_format_bytes(distinct_bytes).text);
    else
        sc_report_remark(report, "the trace has no sizes");
}

static ScReport *new_report(const ScCatalog *catalog, const ScReaderInfo *info, const Ideal *ideal,
                            uint32_t top)
{
    const double hit_ratio = (double)ideal->hits / (double)catalog->requests;
    const double byte_hit_ratio = (double)ideal->bytes_hit / (double)MAX(catalog->bytes, 1);
    g_autoptr(ScUrls) sites = count_sites(catalog->urls);
    ScReport *report = sc_report_new("What the trace holds");
    ScJson *json = sc_report_json(report);

    add_reading(report, info);
    sc_report_headline(report, sc_format_count(catalog->requests).text, "requests");
    sc_report_headline(report, sc_format_count(sc_urls_count(catalog->urls)).text, "distinct URLs");
    if (catalog->has_sizes)
        sc_report_headline(report, sc_format_bytes(catalog->bytes).text, "requested");
    sc_report_headline(report, sc_format_percent(hit_ratio).text, "could hit, at the most");

    sc_report_section(report, "Contents");
    sc_report_count(report, "requests", "requests", catalog->requests);
    sc_json_count(json, "uncacheable", ideal->uncacheable);
    if (ideal->uncacheable > 0) {
        sc_report_count(report, NULL, "uncacheable", ideal->uncacheable);
        sc_report_remark(report, "errors and redirects");
    }
    add_urls_and_bytes(report, catalog);
    add_times(report, catalog);
    sc_json_count(json, "clients", sc_urls_count(catalog->clients));
    sc_report_field(report, "clients",
                    catalog->has_clients ? sc_format_count(sc_urls_count(catalog->clients)).text
                                         : "none");
    sc_json_count(json, "sites", sc_urls_count(sites));
    if (sc_urls_count(sites) > 0)
        sc_report_count(report, NULL, "sites", sc_urls_count(sites));

    sc_report_section(report, "Best possible, with room for everything");
    sc_report_share(report, "best_hit_ratio", "hit ratio", hit_ratio);
    sc_report_remark(report, "only first visits%s miss",
                     ideal->uncacheable > 0 ? " and the uncacheable" : "");
    sc_json_number(json, "best_byte_hit_ratio", byte_hit_ratio);
    if (catalog->has_sizes)
        sc_report_share(report, NULL, "byte hit ratio", byte_hit_ratio);

    sc_report_ranking(report, "Most visited", catalog->urls, top);
    sc_report_ranking_json(report, "top_urls", "url", catalog->urls, top);
    sc_report_ranking(report, "Top sites", sites, top);
    sc_report_ranking_json(report, "top_sites", "site", sites, top);
    sc_report_query_parameters(report, catalog->urls, top);
    sc_report_skipped(report, info);
    return report;
}

static ScReport *describe(const char *const *paths, const ScTraceOptions *options, uint32_t top,
                          GError **error)
{
    g_autoptr(ScCatalog) catalog = sc_catalog_new(options);
    g_autoptr(ScStream) stream = sc_stream_open(paths, options, catalog, error);
    Ideal ideal = {0};
    ScRequest *requests;
    size_t count = 1;

    while (stream != NULL && count > 0 && sc_stream_next(stream, &requests, &count, error)) {
        for (size_t i = 0; i < count; i++)
            serve(&ideal, &requests[i]);
    }
    sc_id_map_destroy(&ideal.stored);
    return *error == NULL ? new_report(catalog, sc_stream_info(stream), &ideal, top) : NULL;
}

static bool run(ScArgs *args, GError **error)
{
    uint64_t top = DEFAULT_TOP;
    ScSettings settings;

    sc_settings_init(&settings, 1);
    settings.trace.reader.is_batch = true;
    if (!sc_settings_read(&settings, args, error) ||
        !sc_args_count(args, "top", 0, MOST_TOP, &top, error))
        return false;

    g_auto(GStrv) inputs = sc_settings_inputs(args);
    g_autoptr(ScOutputs) outputs = sc_outputs_open(args, (const char *const *)inputs, error);
    g_autoptr(ScReport) report = NULL;
    ScTraceOptions options = sc_settings_trace(&settings);

    if (outputs == NULL)
        return false;
    do
        report = describe(sc_args_operands(args), &options, (uint32_t)top, error);
    while (report == NULL && sc_reader_must_start_over(&options.reader, error));
    return report != NULL && sc_outputs_write(outputs, report, error);
}

static const ScOption options[] = {
    {.name = "top", .value = "N", .help = "how many URLs and sites to list (10)"},
    {0},
};

const ScCommand sc_command_describe = {
    .name = "describe",
    .summary = "say how a trace was read, and what it holds",
    .operands = "TRACE...",
    .example = "describe access.log.gz",
    .details = "Shows the format and columns that were recognised, the requests, URLs, bytes, time "
               "span and clients, the best hit ratio that any cache could reach, and what was "
               "skipped and why.",
    .options = {sc_report_options, options, sc_trace_options},
    .run = run,
};
