#include "src/report/curve.h"
#include "src/compare/lists.h"
#include "src/compare/outputs.h"
#include "src/report/summary.h"
#include "src/settings/settings.h"

#include <math.h>

typedef struct {
    ScCurveReport report;
    ScCurve *curve;
    GArray *capacities; /* of ScCapacityChoice; NULL unless they were given */
    ScOldOutputs *outputs;
    ScWorkload workload; /* without a recording */
} Job;

static void forget_trace(Job *job)
{
    g_clear_pointer(&job->curve, sc_curve_free);
    g_clear_pointer(&job->capacities, g_array_unref);
    g_clear_pointer(&job->workload.stream, sc_stream_free);
    g_clear_pointer(&job->workload.catalog, sc_catalog_free);
    g_clear_pointer(&job->workload.name, g_free);
}

static void clear_job(Job *job)
{
    forget_trace(job);
    g_clear_pointer(&job->report.points, g_array_unref);
    g_clear_pointer(&job->outputs, sc_old_outputs_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, clear_job)

static bool read_target(const ScArgs *args, ScCurveReport *report, GError **error)
{
    const char *text = sc_args_value(args, "target");

    report->has_target = text != NULL;
    if (text == NULL ||
        (sc_parse_share(text, &report->target, NULL) && report->target >= 0 && report->target <= 1))
        return true;
    g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                "--target: \"%s\" is not a hit ratio from 0 to 100%%; write it as 90%% or 0.9",
                text);
    return false;
}

/* Makes the curve: in bytes if that was asked for, or if every capacity is. */
static bool read_capacities(const ScArgs *args, Job *job, ScTraceOptions *options, GError **error)
{
    g_autofree char *text = sc_list_given(args, "capacity");
    g_autoptr(GArray) bytes = g_array_new(false, false, sizeof(uint64_t));

    if (text != NULL && (job->capacities = sc_capacities_parse(text, error)) == NULL)
        return false;
    for (guint i = 0; text != NULL && i < job->capacities->len; i++) {
        const ScCapacity capacity = g_array_index(job->capacities, ScCapacityChoice, i).capacity;

        if (capacity.in_bytes)
            g_array_append_val(bytes, capacity.amount);
    }
    job->report.in_bytes =
        sc_args_has(args, "bytes") || (text != NULL && bytes->len == job->capacities->len);
    job->report.curve = job->curve = sc_curve_new(job->report.in_bytes, options->sample);
    job->report.sampled = options->sample > 0;
    options->needs_sizes = job->report.in_bytes || bytes->len > 0;
    for (guint i = 0; i < bytes->len; i++) {
        if (!sc_curve_watch(job->curve, g_array_index(bytes, uint64_t, i), error)) {
            g_prefix_error(error, "--capacity: ");
            return false;
        }
    }
    return true;
}

static bool read_trace(Job *job, const char *const *paths, const ScTraceOptions *options,
                       GError **error)
{
    ScWorkload *workload = &job->workload;
    ScRequest *requests;

    workload->name = g_strjoinv(", ", (char **)paths);
    workload->catalog = sc_catalog_new(options);
    workload->stream = sc_stream_open(paths, options, workload->catalog, error);
    for (size_t count = 1; count > 0;) {
        if (workload->stream == NULL || !sc_stream_next(workload->stream, &requests, &count, error))
            return false;
        sc_curve_add(job->curve, requests, count);
    }
    if (workload->catalog->has_ttls)
        sc_warn("the curve leaves out the trace's TTLs; compare applies them");
    if (sc_stream_info(workload->stream)->has_headers)
        sc_warn("the curve leaves out a browser's rules; compare applies them");
    if (sc_curve_totals(job->curve)->ranges > 0)
        sc_warn("the curve counts ranges as misses; compare lets them hit");

    const ScSampling sampling = sc_catalog_sampling(workload->catalog);
    return sc_curve_finish(job->curve, &sampling, error);
}

static void answer_target(ScCurveReport *report)
{
    const ScCurveTotals *totals = sc_curve_totals(report->curve);
    const uint64_t most = totals->most_hits;

    /* Without the nudge, 7% of 100 requests would be 8. */
    const uint64_t hits = (uint64_t)ceil(report->target * (double)totals->requests * (1 - 1e-15));

    report->reached = hits <= most;
    report->answer = sc_curve_reach(report->curve, report->in_bytes, MIN(hits, most));
}

/* The capacities that were given. Failing those: for CSV the target's alone, and otherwise round
 * ones, and then the first that does as well as any. */
static void pick_points(Job *job)
{
    ScCurveReport *report = &job->report;
    const ScCurveTotals *totals = sc_curve_totals(job->curve);
    const uint64_t distinct = sc_catalog_distinct_urls(job->workload.catalog);

    report->points = g_array_new(false, false, sizeof(ScCurvePoint));
    if (job->capacities == NULL && job->outputs->kind == SC_AS_CSV) {
        g_array_append_vals(report->points, &report->answer, report->has_target && report->reached);
        return;
    }

    const ScCurvePoint best = sc_curve_reach(job->curve, report->in_bytes, totals->most_hits);
    g_autoptr(GArray) choices = job->capacities != NULL ? g_array_ref(job->capacities)
                                                        : sc_capacities_spread(best.capacity);

    for (guint i = 0; i < choices->len; i++) {
        const ScCurvePoint point = sc_curve_at(
            job->curve, sc_capacity_resolve(g_array_index(choices, ScCapacityChoice, i), distinct));

        if (job->capacities != NULL || point.capacity.amount < best.capacity.amount)
            g_array_append_val(report->points, point);
    }
    if (job->capacities == NULL)
        g_array_append_val(report->points, best);
}

static void warn_of_sample(const Job *job)
{
    const ScCurveReport *report = &job->report;
    g_autoptr(GArray) capacities = g_array_new(false, false, sizeof(ScCapacity));

    for (guint i = 0; i < report->points->len; i++)
        g_array_append_val(capacities, g_array_index(report->points, ScCurvePoint, i).capacity);
    g_array_append_vals(capacities, &report->answer.capacity, report->has_target);
    if (report->sampled && job->outputs->kind == SC_AS_CSV)
        sc_warn("these figures are estimates from a sample");
    sc_workload_warn_of_sample(&job->workload, (const ScCapacity *)capacities->data,
                               capacities->len);
}

static void print_json(const Job *job)
{
    g_autoptr(ScJson) json = sc_json_new(stdout);

    sc_json_begin_object(json, NULL);
    sc_json_count(json, "schema", 1);
    sc_json_workload(json, &job->workload);
    sc_json_curve(json, &job->report);
    sc_json_end_object(json);
}

static bool show(const Job *job, GError **error)
{
    const ScCurveReport *report = &job->report;
    g_autofree char *description = sc_workload_describe(&job->workload);

    if (job->outputs->kind == SC_AS_TEXT) {
        puts(description);
        sc_print_skipped(stdout, sc_stream_info(job->workload.stream));
        sc_curve_print(report, stdout);
    } else if (job->outputs->kind == SC_AS_JSON) {
        print_json(job);
    } else {
        g_autofree char *answer = report->has_target ? sc_curve_answer(report) : NULL;

        if (job->outputs->kind == SC_AS_CSV)
            sc_curve_print_csv(report, job->capacities == NULL && !report->has_target, stdout);
        if (answer != NULL)
            sc_warn("%s", answer);
    }
    if (job->outputs->plot == NULL)
        return true;

    g_autoptr(ScChart) chart = sc_curve_chart(report, description);

    return sc_plot_write(job->outputs->plot, (const ScChart *[]){chart}, 1, error);
}

static bool run(ScArgs *args, GError **error)
{
    const char *const *paths = sc_args_operands(args);
    g_auto(Job) job = {0};
    ScSettings settings;

    sc_settings_init(&settings, 1);
    settings.trace.reader.is_batch = true;
    if (!sc_settings_read(&settings, args, error) || !read_target(args, &job.report, error) ||
        (settings.trace.warm_up.share > 0 &&
         !sc_settings_count(&settings, paths, &(ScTraceTotals){0}, error)))
        return false;

    ScTraceOptions options = sc_settings_batch_trace(&settings);

    if (!read_capacities(args, &job, &options, error) ||
        (job.outputs = sc_old_outputs_open(args, paths, error)) == NULL)
        return false;
    while (!read_trace(&job, paths, &options, error)) {
        forget_trace(&job);
        if (!sc_reader_must_start_over(&options.reader, error) ||
            !read_capacities(args, &job, &options, error))
            return false;
    }
    if (job.report.has_target)
        answer_target(&job.report);
    pick_points(&job);
    warn_of_sample(&job);
    return show(&job, error);
}

static const ScOption options[] = {
    {.name = "capacity",
     .value = "LIST",
     .help = "the points to show, as 100,1000 or 64MiB or 10%"},
    {.name = "target", .value = "RATIO", .help = "find the smallest capacity that reaches it: 90%"},
    {.name = "bytes", .help = "measure capacity in bytes, not entries"},
    {.name = "csv", .help = "print a row for each point, or for every capacity"},
    {.name = "json", .help = "print the table and the target as JSON"},
    {.name = "plot", .value = "FILE", .help = "draw the curve as .svg, .png or .pdf"},
    {0},
};

const ScCommand sc_command_curve = {
    .name = "curve",
    .summary = "find LRU's exact hit ratio at every capacity, in one pass",
    .operands = "TRACE...",
    .example = "curve access.log.gz --target 90% --plot curve.svg",
    .details = "For other policies, or a cache for each client, use compare.",
    .options = {options, sc_warm_up_options, sc_sample_options, sc_trace_options},
    .run = run,
};
