#include "src/report/profile.h"

#include "cache/key.h"
#include "src/report/parameters.h"
#include "src/report/rows.h"
#include "src/report/summary.h"
#include "src/trace/site.h"
#include "src/trace/text/date.h"
#include "src/util/text.h"
#include "src/util/units.h"

enum { LONGEST_HOST = 255, SHOWN_WIDTH = 160 };

typedef struct {
    uint32_t seen_once;
    uint64_t distinct_bytes;
    double best_hit_ratio;
    double best_byte_hit_ratio;
    ScUrls *sites; /* each with its visits */
    ScParameterSplits *splits;
} Totals;

static void totals_clear(Totals *totals)
{
    sc_urls_free(totals->sites);
    sc_parameter_splits_free(totals->splits);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Totals, totals_clear)

void sc_profile_add(ScProfile *profile, const ScRequest *requests, size_t count)
{
    for (const ScRequest *request = requests; request < requests + count; request++) {
        const bool is_stored = sc_id_map_get(&profile->stored, request->id) != 0;

        if (request->reply == SC_REPLY_UNCACHEABLE) {
            profile->uncacheable++;
        } else if (is_stored) {
            profile->best_hits++;
            profile->best_bytes_hit += request->size;
        } else if (request->reply == SC_REPLY_WHOLE) {
            sc_id_map_set(&profile->stored, request->id, 1);
        }
    }
}

void sc_profile_clear(ScProfile *profile)
{
    sc_id_map_destroy(&profile->stored);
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

static Totals add_up(const ScProfile *profile)
{
    const ScCatalog *catalog = profile->catalog;
    Totals totals = {
        .best_hit_ratio = (double)profile->best_hits / (double)catalog->requests,
        .best_byte_hit_ratio = (double)profile->best_bytes_hit / (double)MAX(catalog->bytes, 1),
        .sites = count_sites(catalog->urls),
        .splits = sc_parameter_splits_new(catalog->urls),
    };

    for (uint32_t id = 0; id < sc_urls_count(catalog->urls); id++) {
        totals.seen_once += sc_urls_get(catalog->urls, id)->visits == 1;
        totals.distinct_bytes += sc_urls_get(catalog->urls, id)->size;
    }
    return totals;
}

static double span_seconds(const ScCatalog *catalog)
{
    return (double)(catalog->latest - catalog->earliest) / G_USEC_PER_SEC;
}

static ScDateText format_whole_second(int64_t time)
{
    return sc_date_format(time - (time % G_USEC_PER_SEC + G_USEC_PER_SEC) % G_USEC_PER_SEC);
}

static void print_contents(const ScProfile *profile, const Totals *totals, FILE *file)
{
    const ScCatalog *catalog = profile->catalog;
    const ScLabel none = {"none"};

    sc_print_count(file, "requests", catalog->requests, "");
    if (profile->uncacheable > 0)
        sc_print_count(file, "uncacheable", profile->uncacheable, "errors and redirects");
    sc_print_count(file, "distinct URLs", sc_urls_count(catalog->urls), "");
    sc_print_row(file, "seen only once", sc_format_count(totals->seen_once), "%s of the URLs",
                 sc_format_percent((double)totals->seen_once / sc_urls_count(catalog->urls)).text);
    if (catalog->has_sizes)
        sc_print_row(file, "bytes", sc_format_bytes(catalog->bytes), "%s for one copy of each URL",
                     sc_format_bytes(totals->distinct_bytes).text);
    else
        sc_print_row(file, "bytes", none, "the trace has no sizes");
    if (catalog->has_times)
        sc_print_row(file, "time span", sc_format_duration(span_seconds(catalog)), "%s to %s",
                     format_whole_second(catalog->earliest).text,
                     format_whole_second(catalog->latest).text);
    else
        sc_print_row(file, "time span", none, "the trace has no times");
    if (catalog->has_clients)
        sc_print_count(file, "clients", sc_urls_count(catalog->clients), "");
    else
        sc_print_row(file, "clients", none, "the trace names none");
    if (sc_urls_count(totals->sites) > 0)
        sc_print_count(file, "sites", sc_urls_count(totals->sites), "");
}

/* The first request as it was understood, with its key before any normalising. */
static char *describe_record(const ScRecord *record)
{
    g_autofree char *url = sc_span_show((ScSpan){record->url, record->url_length}, SHOWN_WIDTH);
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

void sc_profile_print(const ScProfile *profile, FILE *file)
{
    g_auto(Totals) totals = add_up(profile);
    const ScReaderInfo *info = profile->info;
    g_autofree char *format = sc_format_and_dialect(info);
    g_autofree char *request = describe_record(info->first_record);

    sc_print_escaped(file, "Trace", info->name);
    sc_print_escaped(file, "Format", format);
    sc_print_escaped(file, "Columns", info->columns);
    sc_print_escaped(file, "First line", info->first_line);
    sc_print_escaped(file, info->first_line != NULL ? "   read as" : "First request", request);
    fputc('\n', file);
    print_contents(profile, &totals, file);

    fputs("\nBest possible, with room for everything\n", file);
    sc_print_row(file, "hit ratio", sc_format_percent(totals.best_hit_ratio),
                 profile->uncacheable > 0 ? "only first visits and the uncacheable miss"
                                          : "only first visits miss");
    if (profile->catalog->has_sizes)
        sc_print_row(file, "byte hit ratio", sc_format_percent(totals.best_byte_hit_ratio), "%s",
                     "");
    sc_print_top_urls(file, profile->catalog, profile->top);
    sc_print_ranking(file, "Top sites", totals.sites, profile->top);
    sc_parameter_splits_print(totals.splits, profile->top, file);
    sc_print_skipped(file, profile->info);
}

void sc_profile_print_json(const ScProfile *profile, FILE *file)
{
    g_auto(Totals) totals = add_up(profile);
    g_autoptr(ScJson) json = sc_json_new(file);
    const ScCatalog *catalog = profile->catalog;
    const bool timed = catalog->has_times;

    sc_json_begin_object(json, NULL);
    sc_json_count(json, "schema", 1);
    sc_json_string(json, "format", profile->info->format);
    sc_json_string(json, "dialect", profile->info->dialect);
    sc_json_string(json, "columns", profile->info->columns);
    sc_json_count(json, "requests", catalog->requests);
    sc_json_count(json, "uncacheable", profile->uncacheable);
    sc_json_count(json, "distinct_urls", sc_urls_count(catalog->urls));
    sc_json_count(json, "seen_once", totals.seen_once);
    sc_json_number(json, "seen_once_ratio",
                   (double)totals.seen_once / sc_urls_count(catalog->urls));
    sc_json_bool(json, "has_sizes", catalog->has_sizes);
    sc_json_count(json, "bytes_requested", catalog->bytes);
    sc_json_count(json, "distinct_bytes", totals.distinct_bytes);
    sc_json_string(json, "first_time", timed ? sc_date_format(catalog->earliest).text : NULL);
    sc_json_string(json, "last_time", timed ? sc_date_format(catalog->latest).text : NULL);
    sc_json_number(json, "span_seconds", span_seconds(catalog));
    sc_json_count(json, "clients", sc_urls_count(catalog->clients));
    sc_json_count(json, "sites", sc_urls_count(totals.sites));
    sc_json_number(json, "best_hit_ratio", totals.best_hit_ratio);
    sc_json_number(json, "best_byte_hit_ratio", totals.best_byte_hit_ratio);
    sc_json_skipped(json, profile->info);
    sc_json_top_urls(json, catalog, profile->top);
    sc_json_ranking(json, "top_sites", "site", totals.sites, profile->top);
    sc_json_parameter_splits(json, totals.splits, profile->top);
    sc_json_end_object(json);
}
