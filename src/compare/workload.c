#include "src/compare/workload.h"

#include "cache/simulation.h"
#include "src/compare/lists.h"

enum { BLOCK = 1024 };

/* The caches take turns at each part, and each must first be fetched from memory again. A long part
 * makes that cost small. A curve has no caches, so for it the short part is enough. */
enum { LONG_PART = 32 << 20, SHORT_PART = 1 << 18 };

/* What the cells of a grid, between them, ask of a trace. */
typedef struct {
    ScTraceOptions options;
    bool future;
    bool distinct_urls;
} Needs;

static Needs needs_of(const GArray *cells)
{
    Needs needs = {.options =
                       sc_settings_batch_trace(&g_array_index(cells, ScGridCell, 0).settings)};

    for (guint i = 0; i < cells->len; i++) {
        const ScSettings *settings = &g_array_index(cells, ScGridCell, i).settings;
        const ScTraceOptions own = sc_settings_batch_trace(settings);

        needs.options.needs_sizes |= own.needs_sizes;
        needs.options.needs_times |= own.needs_times;
        needs.options.reader.times_decide |= own.reader.times_decide;
        needs.options.reader.skip_times &= own.reader.skip_times;
        needs.future |= (settings->cache.policy.policy->needs & SC_NEEDS_FUTURE) != 0;
        needs.distinct_urls |= sc_settings_need_distinct_urls(settings);
    }
    return needs;
}

/* Each URL has exactly one last request from each client, so those stand for the distinct URLs. */
static void find_busiest_client(ScWorkload *workload)
{
    g_autofree ScTraffic *sums = g_new0(ScTraffic, sc_urls_count(workload->catalog->clients) + 1);
    ScRequest request;

    sc_recording_foresee(workload->part, true);
    workload->everything[false] = workload->everything[true] = 0;
    for (uint64_t at = 0; sc_recording_read(workload->part, at, &request, 1) > 0; at++) {
        ScTraffic *sum = &sums[request.client];

        if (request.next != SC_NEVER || request.reply == SC_REPLY_UNCACHEABLE)
            continue;
        sum->requests++;
        sum->bytes += request.size;
        workload->everything[false] = MAX(workload->everything[false], sum->requests);
        workload->everything[true] = MAX(workload->everything[true], sum->bytes);
    }
}

/* Objects are huge from the smallest power of ten that at most one in twenty reaches, if those have
 * half of all the bytes. */
static void survey_sizes(ScWorkload *workload)
{
    enum { DECADES = 20 };
    const ScUrls *urls = workload->catalog->urls;
    ScTraffic decades[DECADES] = {0};
    ScTraffic above = {sc_urls_count(urls), 0};

    for (uint32_t id = 0; id < sc_urls_count(urls); id++) {
        const uint64_t size = MIN(sc_urls_get(urls, id)->size, SC_MAX_CAPACITY_BYTES);
        ScTraffic *decade = decades;

        for (uint64_t rest = size; rest >= 10; rest /= 10)
            decade++;
        decade->requests++;
        decade->bytes += size;
        above.bytes = MIN(above.bytes + size, SC_MAX_CAPACITY_BYTES);
        if (size > 0 && (workload->smallest == 0 || size < workload->smallest))
            workload->smallest = size;
        workload->sizes_vary |= size != sc_urls_get(urls, 0)->size;
    }
    workload->everything[false] = above.requests;
    workload->everything[true] = above.bytes;

    uint64_t size = 1;
    for (const ScTraffic *decade = decades; above.requests * 20 > sc_urls_count(urls); decade++) {
        above.requests -= decade->requests;
        above.bytes -= MIN(decade->bytes, above.bytes);
        size *= 10;
    }
    workload->huge = above.requests > 0 && above.bytes >= workload->everything[true] / 2 ? size : 0;
}

/* At the end of the trace. */
static void take_stock(ScWorkload *workload)
{
    const ScCatalog *catalog = workload->catalog;

    workload->is_last_part = true;
    workload->totals = (ScTraceTotals){catalog->records, sc_catalog_distinct_urls(catalog)};
    survey_sizes(workload);
    if (workload->per_client && workload->part_start == 0)
        find_busiest_client(workload);
    for (size_t i = 0; i < G_N_ELEMENTS(workload->everything); i++)
        workload->everything[i] = sc_scale_up(workload->everything[i], catalog->options.sample);
}

/* Adds to the part until it takes @bytes, or the trace ends. */
static bool read_until(ScWorkload *workload, uint64_t bytes, GError **error)
{
    ScRequest *requests;
    size_t count;

    while (!workload->is_last_part && sc_recording_bytes(workload->part) < bytes) {
        if (!sc_stream_next(workload->stream, &requests, &count, error))
            return false;
        sc_recording_append(workload->part, requests, count);
        if (count == 0)
            take_stock(workload);
    }
    return true;
}

static bool begin_reading(ScWorkload *workload, GError **error)
{
    workload->part_start = 0;
    workload->is_last_part = false;
    workload->catalog = sc_catalog_new(&workload->options);
    workload->part = sc_recording_new(workload->catalog);
    workload->stream =
        sc_stream_open(workload->paths, &workload->options, workload->catalog, error);
    return workload->stream != NULL && read_until(workload, workload->part_bytes, error);
}

static void end_reading(ScWorkload *workload)
{
    g_clear_pointer(&workload->stream, sc_stream_free);
    g_clear_pointer(&workload->part, sc_recording_free);
    g_clear_pointer(&workload->catalog, sc_catalog_free);
}

ScWorkload *sc_workload_open(const char *const *paths, const ScGrid *grid, ScWorkloadUse use,
                             GError **error)
{
    g_autoptr(GArray) cells = sc_grid_cells(grid, error);
    if (cells == NULL)
        return NULL;

    g_autoptr(ScWorkload) workload = g_new0(ScWorkload, 1);
    g_auto(GStrv) names = sc_trace_names(paths);
    ScSettings counted = grid->base;
    const Needs needs = needs_of(cells);
    const bool can_reread = sc_trace_can_reread(paths);
    const bool chooses = grid->values[SC_VARY_CAPACITY] == NULL;
    const bool needs_totals = chooses || needs.distinct_urls || use == SC_FOR_ANSWER;

    if (counted.trace.warm_up.share > 0 &&
        !sc_settings_count(&counted, paths, &workload->totals, error))
        return NULL;
    workload->paths = paths;
    workload->name = g_strjoinv(", ", names);
    workload->per_client = grid->base.cache.per_client;
    workload->options = needs.options;
    workload->options.warm_up = counted.trace.warm_up;
    workload->options.reader.skip_times &= use != SC_FOR_ANSWER;
    workload->part_bytes = use == SC_FOR_CURVE && can_reread ? SHORT_PART : LONG_PART;
    if (!begin_reading(workload, error))
        return NULL;

    const bool holds_all = needs.future || (needs_totals && (workload->per_client || !can_reread));
    if ((holds_all && !sc_workload_hold_rest(workload, error)) ||
        (needs_totals && !sc_workload_play(workload, NULL, NULL, error)))
        return NULL;
    if (needs.future)
        sc_recording_foresee(workload->part, workload->per_client);
    return g_steal_pointer(&workload);
}

void sc_workload_free(ScWorkload *workload)
{
    end_reading(workload);
    g_free(workload->name);
    g_free(workload);
}

static void drop_part(ScWorkload *workload)
{
    workload->part_start += sc_recording_length(workload->part);
    sc_recording_clear(workload->part);
}

bool sc_workload_advance(ScWorkload *workload, GError **error)
{
    drop_part(workload);
    return read_until(workload, workload->part_bytes, error);
}

bool sc_workload_hold_rest(ScWorkload *workload, GError **error)
{
    return read_until(workload, UINT64_MAX, error);
}

bool sc_workload_rewind(ScWorkload *workload, GError **error)
{
    if (workload->part_start == 0)
        return true;
    if (!sc_trace_can_reread(workload->paths))
        return SC_FAIL(
            error, SC_ERROR_INPUT,
            "this trace must be read twice, which a pipe does not allow; save it to a file");
    end_reading(workload);
    workload->options.quiet = true;
    workload->part_bytes = LONG_PART;
    return begin_reading(workload, error);
}

/* What comes after the part is not recorded, which leaves an empty last part. */
bool sc_workload_play(ScWorkload *workload, ScTakeRequests take, void *data, GError **error)
{
    ScRequest block[BLOCK];
    ScRequest *requests;
    size_t count;

    for (uint64_t at = 0; take != NULL && at < sc_recording_length(workload->part); at += BLOCK)
        take(block, sc_recording_read(workload->part, at, block, BLOCK), data);
    if (workload->is_last_part)
        return true;
    drop_part(workload);
    do {
        if (!sc_stream_next(workload->stream, &requests, &count, error))
            return false;
        if (take != NULL)
            take(requests, count, data);
    } while (count > 0);
    take_stock(workload);
    return true;
}

char *sc_workload_describe(const ScWorkload *workload)
{
    g_autofree char *name = sc_text_escape(workload->name, strlen(workload->name), false);
    g_autofree char *shortened = sc_text_shorten(name, 60);
    GString *text = g_string_new(strcmp(name, "-") == 0 ? "standard input" : shortened);

    const ScSampling whole = sc_catalog_sampling(workload->catalog);

    g_string_append_printf(text, ": %s", sc_counted(whole.requests, "request").text);
    if (workload->catalog->warm_up > 0)
        g_string_append_printf(text, " after a warm-up of %s",
                               sc_format_count(workload->catalog->warm_up).text);
    g_string_append_printf(
        text, ", %s%s", whole.rate > 0 ? "about " : "",
        sc_counted(sc_catalog_counted_urls(workload->catalog), "distinct URL").text);
    if (workload->per_client)
        g_string_append_printf(
            text, ", a cache each for %s",
            sc_counted(sc_urls_count(workload->catalog->clients), "client").text);
    if (whole.rate > 0)
        g_string_append_printf(text, "; estimates from a %.10g%% sample", whole.rate * 100);
    return g_string_free(text, false);
}

void sc_report_workload(ScReport *report, const ScWorkload *workload)
{
    g_autofree char *description = sc_workload_describe(workload);
    ScJson *json = sc_report_json(report);

    sc_report_say(report, "%s", description);
    sc_json_string(json, "trace", workload->name);
    sc_json_string(json, "format", sc_stream_info(workload->stream)->format);
    sc_json_count(json, "requests", sc_catalog_sampling(workload->catalog).requests);
    sc_json_count(json, "distinct_urls", sc_catalog_counted_urls(workload->catalog));
    if (workload->catalog->warm_up > 0)
        sc_json_count(json, "warm_up", workload->catalog->warm_up);
    if (workload->catalog->options.sample > 0) {
        sc_json_number(json, "sample", workload->catalog->options.sample);
        sc_json_bool(json, "estimated", true);
    }
    sc_json_bool(json, "per_client", workload->per_client);
}

static double sampled_entries(const ScWorkload *workload, ScCapacity capacity)
{
    const ScSampling sampling = sc_catalog_sampling(workload->catalog);

    return sc_sampling_entries(&sampling, capacity) * sampling.rate;
}

void sc_workload_warn_of_sample(const ScWorkload *workload, const GArray *capacities)
{
    const double rate = workload->catalog->options.sample;
    const ScCapacity *worst = NULL; /* the largest of those that are too small */

    for (guint i = 0; rate > 0 && i < capacities->len; i++) {
        const ScCapacity *capacity = &g_array_index(capacities, ScCapacity, i);
        const double entries = sampled_entries(workload, *capacity);

        if (entries < SC_FEWEST_TRUSTED_ENTRIES &&
            (worst == NULL || entries > sampled_entries(workload, *worst)))
            worst = capacity;
    }
    if (worst != NULL)
        sc_warn("warning: at %s or less, the %.10g%% sample's cache holds under %s entries, which "
                "is too small to trust; give a larger --sample",
                sc_format_capacity(*worst).text, rate * 100,
                sc_format_count(SC_FEWEST_TRUSTED_ENTRIES).text);
}
