/* LRU at every capacity: from one pass where that is exact, and from real caches elsewhere. */
#include "src/compare/lists.h"
#include "src/compare/sizing.h"
#include "src/report/outputs.h"
#include "src/report/trace.h"

/* A chart's points are a 128th apart. A target is found to the byte, unless the trace is longer
 * than this. */
enum { CHART_DETAIL = 128, LONGEST_EXACT_SEARCH = 4000000 };

typedef struct {
    /* The question. */
    GArray *given; /* of ScCapacityChoice; or NULL */
    bool in_bytes; /* the unit of the chart and of the target */
    bool needs_sizes;
    const ScMetric *metric; /* of the target; NULL when there is none */
    double target;

    ScWorkload *workload;
    ScCurve *curve; /* while it is being made; NULL once one pass cannot be exact */
    bool obeys_own_ttls;
    ScSizing *sizing;
    GArray *ladder;

    /* The answer. */
    ScResult best;   /* the first capacity that does as well as any */
    ScResult answer; /* the one that reaches the target, or else that comes nearest */
    bool reached;
    GArray *points; /* of ScCapacity: the rows to show */
    ScResult row;   /* the one that is being written */
} Job;

static void clear_job(Job *job)
{
    g_clear_pointer(&job->given, g_array_unref);
    g_clear_pointer(&job->curve, sc_curve_free);
    g_clear_pointer(&job->sizing, sc_sizing_free);
    g_clear_pointer(&job->workload, sc_workload_free);
    g_clear_pointer(&job->ladder, g_array_unref);
    g_clear_pointer(&job->points, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, clear_job)

static bool read_target(const ScArgs *args, Job *job, GError **error)
{
    const bool of_bytes = sc_args_has(args, "byte-target");
    const char *option = of_bytes ? "byte-target" : "target";
    const char *text = sc_args_value(args, option);

    if (text == NULL)
        return true;
    job->metric = &sc_metrics[of_bytes ? SC_METRIC_BYTES : SC_METRIC_HITS];
    if (of_bytes && sc_args_has(args, "target"))
        return SC_FAIL(error, SC_ERROR_INVALID, "give only one of --target and --byte-target");
    if (!sc_parse_share(text, &job->target, NULL) || job->target < 0 || job->target > 1)
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "--%s: \"%s\" is not a hit ratio from 0 to 100%%; write it as 90%% or 0.9",
                       option, text);
    return true;
}

/* The curve is in bytes if that was asked for, or if every capacity is. */
static bool read_capacities(const ScArgs *args, Job *job, GError **error)
{
    g_autofree char *text = sc_list_given(args, "capacity");
    guint in_bytes = 0;

    if (text != NULL && (job->given = sc_capacities_parse(text, error)) == NULL)
        return false;
    for (guint i = 0; text != NULL && i < job->given->len; i++)
        in_bytes += g_array_index(job->given, ScCapacityChoice, i).capacity.in_bytes;
    job->in_bytes = sc_args_has(args, "bytes") || sc_args_has(args, "byte-target") ||
                    (text != NULL && in_bytes == job->given->len);
    job->needs_sizes = job->in_bytes || in_bytes > 0;
    return true;
}

/* LRU, with a capacity that only says whether sizes are needed. */
static ScGrid *read_line(ScArgs *args, const Job *job, GError **error)
{
    static const char *const own_settings[] = {"ttl", "inactive", "browser"};
    g_autoptr(ScGrid) line = g_new0(ScGrid, 1);

    sc_settings_init(&line->base, 1);
    line->base.cache.index = SC_INDEX_HASH;
    line->base.trace.reader.is_batch = true;
    for (size_t i = 0; i < G_N_ELEMENTS(own_settings); i++) {
        const char *value = sc_args_value(args, own_settings[i]);

        if (value != NULL && !sc_settings_set(&line->base, own_settings[i], value, error))
            return NULL;
    }
    if (!sc_settings_read(&line->base, args, error) ||
        !sc_grid_set(line, SC_VARY_POLICY, "lru", error) ||
        !sc_grid_set(line, SC_VARY_CAPACITY, job->needs_sizes ? "1B" : "1", error))
        return NULL;
    return g_steal_pointer(&line);
}

static bool spoils_one_pass(const Job *job, const ScRequest *request)
{
    return request->reply == SC_REPLY_RANGE ||
           (job->obeys_own_ttls && sc_is_lifetime((int64_t)request->ttl));
}

static void add_to_curve(const ScRequest *requests, size_t count, void *data)
{
    Job *job = data;

    for (size_t i = 0; job->curve != NULL && i < count; i++) {
        if (spoils_one_pass(job, &requests[i]))
            g_clear_pointer(&job->curve, sc_curve_free);
    }
    if (job->curve != NULL)
        sc_curve_add(job->curve, requests, count);
}

/* Whether the settings, or the first part of the trace, show that real caches will have to run. */
static bool will_need_caches(const Job *job)
{
    ScRequest request;

    for (uint64_t at = 0; sc_recording_read(job->workload->part, at, &request, 1) > 0; at++) {
        if (spoils_one_pass(job, &request))
            return true;
    }
    return job->needs_sizes || job->curve == NULL;
}

static bool read_trace(Job *job, const char *const *paths, const ScGrid *line, GError **error)
{
    const ScCacheConfig *config = &line->base.cache;

    g_clear_pointer(&job->workload, sc_workload_free);
    g_clear_pointer(&job->curve, sc_curve_free);
    job->obeys_own_ttls = config->ttl == 0;
    if (!sc_config_expires(config) && config->browser == NULL)
        job->curve = sc_curve_new();
    if ((job->workload = sc_workload_open(paths, line, SC_FOR_CURVE, error)) == NULL ||
        (!sc_trace_can_reread(paths) && will_need_caches(job) &&
         !sc_workload_hold_rest(job->workload, error)) ||
        !sc_workload_play(job->workload, add_to_curve, job, error))
        return false;

    const ScSampling sampling = sc_catalog_sampling(job->workload->catalog);
    if (job->curve != NULL)
        sc_curve_finish(job->curve, &sampling);
    job->sizing = sc_sizing_new(job->workload, sc_grid_copy(line), g_steal_pointer(&job->curve));
    return true;
}

static bool is_one_pass(const Job *job)
{
    return job->sizing->curve != NULL && !job->in_bytes;
}

static bool search(Job *job, GError **error)
{
    const ScMetric *hits = &sc_metrics[SC_METRIC_HITS];
    const bool is_quick =
        is_one_pass(job) || job->workload->totals.requests <= LONGEST_EXACT_SEARCH;
    ScSizing *sizing = job->sizing;

    if ((job->ladder = sc_sizing_climb(sizing, job->in_bytes, true, error)) == NULL ||
        (job->in_bytes && job->metric != NULL &&
         !sc_sizing_add_peaks(sizing, job->ladder, error)) ||
        !sc_sizing_reach(sizing, job->ladder, hits, sc_sizing_top_score(sizing, job->ladder, hits),
                         is_one_pass(job) ? 0 : 0.01, &job->best, error))
        return false;
    if (job->metric == NULL)
        return true;

    /* Without the nudge, 7 hits in 100 requests could fall short of 7%. */
    const double goal = job->target * (1 - 1e-15);
    const double top = sc_sizing_top_score(sizing, job->ladder, job->metric);

    job->reached = goal <= top;
    return sc_sizing_reach(sizing, job->ladder, job->metric, MIN(goal, top), is_quick ? 0 : 0.001,
                           &job->answer, error);
}

/* The capacities that were given. Failing those, round ones and then the best; but for CSV, the
 * target's alone or else every one that is known. */
static void pick_points(Job *job, bool is_csv)
{
    const ScCapacity best = sc_result_capacity(&job->best);
    const ScCapacity answer = {job->answer.capacity, job->in_bytes};
    g_autoptr(GArray) round =
        is_csv ? g_array_ref(job->ladder) : sc_capacities_spread(best, job->workload->huge != 0);

    job->points = g_array_new(false, false, sizeof(ScCapacity));
    if (job->given != NULL) {
        for (guint i = 0; i < job->given->len; i++) {
            const ScCapacity capacity =
                sc_capacity_resolve(g_array_index(job->given, ScCapacityChoice, i),
                                    job->workload->totals.distinct_urls);

            g_array_append_val(job->points, capacity);
        }
    } else if (is_csv && job->metric != NULL) {
        g_array_append_vals(job->points, &answer, job->reached);
    } else {
        for (guint i = 0;
             i < round->len && g_array_index(round, ScCapacity, i).amount < best.amount; i++)
            g_array_append_vals(job->points, &g_array_index(round, ScCapacity, i), 1);
        g_array_append_val(job->points, best);
    }
}

static const ScRecordColumn columns[] = {
    SC_RESULT_COLUMN(policy, TEXT, 0),        SC_RESULT_COLUMN(capacity, COUNT, 0),
    SC_RESULT_COLUMN(requests, COUNT, 0),     SC_RESULT_COLUMN(hits, COUNT, 0),
    SC_RESULT_COLUMN(misses, COUNT, 0),       SC_RESULT_COLUMN(hit_ratio, NUMBER, 0),
    SC_RESULT_COLUMN(capacity_unit, TEXT, 0), SC_RESULT_COLUMN(bytes_requested, COUNT, 0),
    SC_RESULT_COLUMN(bytes_hit, COUNT, 0),    SC_RESULT_COLUMN(byte_hit_ratio, NUMBER, 0),
    SC_RESULT_COLUMN(exact, FLAG, 0),         {0},
};

static const void *point_at(void *data, uint64_t index)
{
    Job *job = data;

    if (index == job->points->len)
        return NULL;
    job->row = sc_sizing_at(job->sizing, g_array_index(job->points, ScCapacity, index));
    return &job->row;
}

static const void *every_capacity_at(void *data, uint64_t index)
{
    Job *job = data;
    const ScCapacity capacity = {.amount = sc_scale_up(index + 1, job->workload->options.sample)};

    job->row = sc_sizing_at(job->sizing, capacity);
    return index < sc_urls_count(job->workload->catalog->urls) ? &job->row : NULL;
}

static ScTable *new_table(Job *job)
{
    static const char *const titles[] = {"capacity", "hits", "misses", "hit ratio", "of bytes"};
    const size_t count = G_N_ELEMENTS(titles) - (job->best.bytes_requested == 0);
    ScTable *table = sc_table_new();
    const ScResult *row;

    for (size_t column = 0; column < count; column++)
        sc_table_column(table, titles[column], SC_ALIGN_RIGHT);
    for (guint i = 0; (row = point_at(job, i)) != NULL; i++) {
        const ScLabel cells[] = {
            sc_format_capacity(sc_result_capacity(row)),
            sc_format_count(row->hits),
            sc_format_count(row->misses),
            sc_format_percent(row->hit_ratio),
            sc_format_percent(row->byte_hit_ratio),
        };

        sc_table_labels(table, cells, count);
    }
    return table;
}

static void add_line(ScChart *chart, const Job *job, const char *name, const ScMetric *metric)
{
    const uint64_t everything = MAX(job->workload->everything[false], 1);
    ScSeries *series = sc_chart_add(chart, name, SC_SERIES_MEASURED);
    ScResult result;

    series->unmarked = is_one_pass(job) && everything > 1;
    for (uint64_t entries = 1; is_one_pass(job) && entries <= everything;
         entries += 1 + entries / CHART_DETAIL) {
        result = sc_sizing_at(job->sizing, (ScCapacity){.amount = entries});
        sc_series_add(series, (double)entries, metric->of(&result));
    }
    for (guint i = 0; !is_one_pass(job) && i < job->ladder->len - job->in_bytes; i++) {
        result = sc_sizing_at(job->sizing, g_array_index(job->ladder, ScCapacity, i));
        sc_series_add(series, (double)result.capacity, metric->of(&result));
    }
}

static ScChart *new_chart(const Job *job, const char *subtitle)
{
    const ScAxis x = {job->in_bytes ? "Capacity in bytes" : "Capacity in entries",
                      job->in_bytes ? SC_UNIT_BYTES : SC_UNIT_COUNT,
                      job->workload->everything[job->in_bytes] >= 30};
    ScChart *chart = sc_chart_new("LRU hit ratio at every capacity", subtitle, x,
                                  (ScAxis){"Hit ratio", SC_UNIT_SHARE, false});

    add_line(chart, job, job->workload->sizes_vary ? "requests" : "lru",
             &sc_metrics[SC_METRIC_HITS]);
    if (job->workload->sizes_vary)
        add_line(chart, job, "bytes", &sc_metrics[SC_METRIC_BYTES]);
    if (job->reached) {
        g_autofree char *name =
            g_strdup_printf("%.10g%% at %s", 100 * job->target,
                            sc_format_capacity(sc_result_capacity(&job->answer)).text);

        sc_series_add(sc_chart_add(chart, name, SC_SERIES_MEASURED), (double)job->answer.capacity,
                      job->metric->of(&job->answer));
    }
    return chart;
}

static char *describe_target(const Job *job)
{
    const ScResult *answer = &job->answer;
    const ScLabel rounded = sc_format_capacity(sc_result_capacity(answer));
    const ScLabel score = sc_format_percent(job->metric->of(answer));
    const ScLabel goal =
        sc_label("%.10g%%%s", 100 * job->target, job->metric->needs_sizes ? " of the bytes" : "");
    const char *about = answer->exact ? "" : "about ";
    g_autofree char *capacity = job->in_bytes && answer->capacity >= 1000
                                    ? g_strdup_printf("%s%s (%s bytes)", about, rounded.text,
                                                      sc_format_count(answer->capacity).text)
                                    : g_strconcat(about, rounded.text, NULL);

    if (job->reached)
        return g_strdup_printf("The smallest capacity that reaches %s is %s, with %s.", goal.text,
                               capacity, score.text);
    return g_strdup_printf("No capacity reaches %s: the most is %s, at %s.", goal.text, score.text,
                           capacity);
}

static void add_target(ScReport *report, const Job *job, bool is_shown_as_text)
{
    g_autofree char *sentence = describe_target(job);
    ScJson *json = sc_report_json(report);

    sc_report_say(report, "%s", sentence);
    if (!is_shown_as_text)
        sc_warn("%s", sentence);
    sc_json_begin_object(json, "target");
    sc_json_number(json, job->metric->needs_sizes ? "byte_hit_ratio" : "hit_ratio", job->target);
    sc_json_bool(json, "reached", job->reached);
    if (job->reached)
        sc_json_count(json, "capacity", job->answer.capacity);
    else
        sc_json_string(json, "capacity", NULL);
    sc_json_string(json, "capacity_unit", job->answer.capacity_unit);
    sc_json_bool(json, "exact", job->answer.exact);
    sc_json_end_object(json);
}

static ScReport *new_report(Job *job, bool is_csv)
{
    const bool is_whole = is_csv && is_one_pass(job) && job->given == NULL && job->metric == NULL;
    const ScRecords records = {columns, 0, is_whole ? every_capacity_at : point_at, job};
    const ScBrowser *browser = job->sizing->line->base.cache.browser;
    g_autofree char *description = sc_workload_describe(job->workload);
    ScReport *report = sc_report_new("LRU at every capacity");

    sc_report_workload(report, job->workload);
    sc_report_headline(report, sc_format_percent(job->best.hit_ratio).text,
                       "of requests hit, at the most");
    sc_report_headline(report, sc_format_capacity(sc_result_capacity(&job->best)).text,
                       "is enough for that");
    if (job->metric != NULL)
        add_target(report, job, !is_csv);
    sc_report_table(report, new_table(job));
    if (browser != NULL)
        sc_report_note(report, "By %s's rules. A revalidation is neither a hit nor a miss.",
                       sc_browser_name(browser));
    sc_report_show_in(report, SC_IN_TEXT);
    sc_report_chart(report, new_chart(job, NULL));
    sc_report_show_in(report, SC_IN_PAGE | SC_IN_PLOT);
    sc_report_chart(report, new_chart(job, description));
    sc_report_show_in(report, SC_IN_BOTH);
    sc_report_skipped(report, sc_stream_info(job->workload->stream));
    sc_json_record(sc_report_json(report), "best", &records, &job->best);
    sc_report_records(report, records);
    return report;
}

static void warn_of_sample(const Job *job, bool is_csv)
{
    g_autoptr(GArray) capacities = g_array_copy(job->points);
    const ScCapacity answer = {job->answer.capacity, job->in_bytes};

    g_array_append_vals(capacities, &answer, job->metric != NULL);
    if (is_csv && !job->best.exact)
        sc_warn("these figures are estimates from a sample");
    sc_workload_warn_of_sample(job->workload, capacities);
}

static bool run(ScArgs *args, GError **error)
{
    const bool is_csv = sc_args_has(args, "csv");
    g_auto(GStrv) inputs = sc_settings_inputs(args);
    g_autoptr(ScOutputs) outputs = NULL;
    g_autoptr(ScGrid) line = NULL;
    g_auto(Job) job = {0};

    if (!read_target(args, &job, error) || !read_capacities(args, &job, error) ||
        (line = read_line(args, &job, error)) == NULL ||
        (outputs = sc_outputs_open(args, (const char *const *)inputs, error)) == NULL)
        return false;
    while (!read_trace(&job, sc_args_operands(args), line, error)) {
        if (!sc_reader_must_start_over(&line->base.trace.reader, error))
            return false;
    }
    if (!search(&job, error))
        return false;
    pick_points(&job, is_csv);
    if (!sc_sizing_run(job.sizing, job.points, error))
        return false;
    warn_of_sample(&job, is_csv);

    g_autoptr(ScReport) report = new_report(&job, is_csv);
    return sc_outputs_write(outputs, report, error);
}

/* clang-format off */
static const ScOption options[] = {
    {.name = "capacity", .value = "LIST", .help = "the points to show, as 100,1000 or 64MiB or 10%"},
    {.name = "target", .value = "RATIO", .help = "find the smallest capacity that reaches it: 90%"},
    {.name = "byte-target", .value = "RATIO", .help = "the same for the share of bytes that hit"},
    {.name = "bytes", .help = "measure capacity in bytes, not entries"},
    {.name = "ttl", .value = "TIME", .help = "entries expire this long after they are stored: 10m"},
    {.name = "inactive", .value = "TIME", .minor = true,
     .help = "entries expire this long after they were last used, as in nginx: 10m"},
    {.name = "browser", .value = "NAME", .minor = true,
     .help = "a HAR's rules: chromium, firefox, rfc9111 or none"},
    {0},
};
/* clang-format on */

const ScCommand sc_command_curve = {
    .name = "curve",
    .summary = "find LRU's exact hit ratio at every capacity",
    .operands = "TRACE...",
    .example = "curve access.log.gz --target 90% --plot curve.svg",
    .details = "For other policies, or a cache for each client, use compare.",
    .options = {options, sc_report_options, sc_plot_options, sc_warm_up_options, sc_sample_options,
                sc_trace_options},
    .run = run,
};
