#include "src/compare/workload.h"

#include "src/report/summary.h"

/* The caches take turns at each part, and each must first be fetched from memory again. A long part
 * makes that cost small. */
enum { BLOCK = 256, PART = 1 << 18 };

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

/* Adds to the part until it has @length requests, or the trace ends. */
static bool read_until(ScWorkload *workload, uint64_t length, GError **error)
{
    ScRequest *requests;
    size_t count;

    while (!workload->is_last_part && sc_recording_length(workload->part) < length) {
        if (!sc_stream_next(workload->stream, &requests, &count, error))
            return false;
        sc_recording_append(workload->part, requests, count);
        workload->is_last_part = count == 0;
    }
    return true;
}

ScWorkload *sc_workload_open(const char *const *paths, const ScGrid *grid, bool for_report,
                             GError **error)
{
    g_autoptr(GArray) cells = sc_grid_cells(grid, error);
    if (cells == NULL)
        return NULL;

    g_autoptr(ScWorkload) workload = g_new0(ScWorkload, 1);
    ScSettings counted = grid->base;
    Needs needs = needs_of(cells);

    if (counted.trace.warm_up.share > 0 &&
        !sc_settings_count(&counted, paths, &workload->totals, error))
        return NULL;
    needs.options.warm_up = counted.trace.warm_up;
    needs.options.reader.skip_times &= !for_report;
    needs.options.skip_clients &= !for_report;
    workload->paths = paths;
    workload->name = g_strjoinv(", ", (char **)paths);
    workload->per_client = grid->base.cache.per_client;
    workload->catalog = sc_catalog_new(&needs.options);
    workload->part = sc_recording_new(workload->catalog);
    workload->stream = sc_stream_open(paths, &needs.options, workload->catalog, error);

    /* To choose capacities for each client, or in bytes, sc_workload_everything() looks ahead. */
    const bool chooses = grid->values[SC_VARY_CAPACITY] == NULL;
    const bool looks_ahead =
        needs.future || (chooses && (workload->per_client || grid->base.cache.browser != NULL));
    const bool needs_totals = chooses || needs.distinct_urls || for_report;
    const bool holds_all = looks_ahead || (needs_totals && !sc_trace_can_reread(paths));

    if (workload->stream == NULL || !read_until(workload, holds_all ? UINT64_MAX : PART, error))
        return NULL;
    if (looks_ahead)
        sc_recording_foresee(workload->part, workload->per_client);
    if (workload->is_last_part)
        workload->totals = (ScTraceTotals){workload->catalog->records,
                                           sc_catalog_distinct_urls(workload->catalog)};
    else if (needs_totals && workload->totals.requests == 0 &&
             !sc_trace_count(paths, &needs.options, "--capacity", &workload->totals, error))
        return NULL;
    return g_steal_pointer(&workload);
}

bool sc_workload_advance(ScWorkload *workload, GError **error)
{
    workload->part_start += sc_recording_length(workload->part);
    sc_recording_clear(workload->part);
    return read_until(workload, PART, error);
}

void sc_workload_free(ScWorkload *workload)
{
    g_clear_pointer(&workload->stream, sc_stream_free);
    g_clear_pointer(&workload->part, sc_recording_free);
    g_clear_pointer(&workload->catalog, sc_catalog_free);
    g_free(workload->name);
    g_free(workload);
}

/* Each URL has exactly one last request, so counting those counts the distinct URLs. */
ScCapacity sc_workload_everything(const ScWorkload *workload, bool in_bytes)
{
    if (!workload->per_client && !in_bytes)
        return (ScCapacity){.amount = workload->totals.distinct_urls};

    g_autofree uint64_t *sums = g_new0(uint64_t, sc_urls_count(workload->catalog->clients) + 1);
    ScCapacity everything = {.in_bytes = in_bytes};
    ScRequest block[BLOCK];
    size_t count;

    for (uint64_t at = 0; (count = sc_recording_read(workload->part, at, block, BLOCK)) > 0;
         at += count) {
        for (const ScRequest *request = block; request < block + count; request++) {
            uint64_t *sum = &sums[workload->per_client ? request->client : 0];

            if (request->next == SC_NEVER && request->reply != SC_REPLY_UNCACHEABLE)
                *sum += in_bytes ? request->size : 1;
            everything.amount = MAX(everything.amount, *sum);
        }
    }
    everything.amount = sc_scale_up(everything.amount, workload->catalog->options.sample);
    return everything;
}

static void append_count(GString *text, const char *before, uint64_t count, const char *noun)
{
    g_string_append_printf(text, "%s%s %s%s", before, sc_format_count(count).text, noun,
                           count == 1 ? "" : "s");
}

char *sc_workload_describe(const ScWorkload *workload)
{
    g_autofree char *name = sc_text_escape(workload->name, strlen(workload->name), false);
    g_autofree char *shortened = sc_text_shorten(name, 60);
    GString *text = g_string_new(strcmp(name, "-") == 0 ? "standard input" : shortened);

    const ScSampling whole = sc_catalog_sampling(workload->catalog);

    append_count(text, ": ", whole.requests, "request");
    if (workload->catalog->warm_up > 0)
        g_string_append_printf(text, " after a warm-up of %s",
                               sc_format_count(workload->catalog->warm_up).text);
    append_count(text, whole.rate > 0 ? ", about " : ", ",
                 sc_catalog_counted_urls(workload->catalog), "distinct URL");
    if (workload->per_client)
        append_count(text, ", a cache each for ", sc_urls_count(workload->catalog->clients),
                     "client");
    if (whole.rate > 0)
        g_string_append_printf(text, "; estimates from a %.10g%% sample", whole.rate * 100);
    return g_string_free(text, false);
}

void sc_json_workload(ScJson *json, const ScWorkload *workload)
{
    const ScReaderInfo *info = sc_stream_info(workload->stream);

    sc_json_string(json, "trace", workload->name);
    sc_json_string(json, "format", info->format);
    sc_json_count(json, "requests", sc_catalog_sampling(workload->catalog).requests);
    sc_json_count(json, "distinct_urls", sc_catalog_counted_urls(workload->catalog));
    if (workload->catalog->warm_up > 0)
        sc_json_count(json, "warm_up", workload->catalog->warm_up);
    if (workload->catalog->options.sample > 0) {
        sc_json_number(json, "sample", workload->catalog->options.sample);
        sc_json_bool(json, "estimated", true);
    }
    sc_json_bool(json, "per_client", workload->per_client);
    sc_json_skipped(json, info);
}

static double sampled_entries(const ScWorkload *workload, ScCapacity capacity)
{
    const ScSampling sampling = sc_catalog_sampling(workload->catalog);

    return sc_sampling_entries(&sampling, capacity) * sampling.rate;
}

void sc_workload_warn_of_sample(const ScWorkload *workload, const ScCapacity *capacities,
                                size_t count)
{
    const double rate = workload->catalog->options.sample;
    const ScCapacity *worst = NULL; /* the largest of those that are too small */

    for (size_t i = 0; rate > 0 && i < count; i++) {
        const double entries = sampled_entries(workload, capacities[i]);

        if (entries < SC_FEWEST_TRUSTED_ENTRIES &&
            (worst == NULL || entries > sampled_entries(workload, *worst)))
            worst = &capacities[i];
    }
    if (worst != NULL)
        sc_warn("warning: at %s or less, the %.10g%% sample's cache holds under %s entries, which "
                "is too small to trust; give a larger --sample",
                sc_format_capacity(*worst).text, rate * 100,
                sc_format_count(SC_FEWEST_TRUSTED_ENTRIES).text);
}
