#include "src/compare/sweep.h"

#include "src/compare/lists.h"
#include "src/util/progress.h"

#include <math.h>
#include <stdatomic.h>

/* A block is long enough for the engine to prefetch ahead in, and stays in the processor's cache.
 */
enum { BLOCK = 1024, SHORTEST_WINDOW = 50, PROGRESS_STEP = 64 * BLOCK };

typedef struct {
    uint32_t index;
    ScCacheConfig config; /* with the whole trace's capacities */
    double cost;
    ScSimulation *simulation; /* from the first part to the last */
    uint32_t window; /* the one that it has reached, and its counters at the start of that */
    uint64_t requests_before;
    uint64_t hits_before;
    GError *error;
} Task;

typedef struct {
    ScSweep *sweep;
    Task *tasks;
    uint64_t length; /* of the trace, as far as it is run; 0 if that is not known */
    atomic_uint next;
    atomic_bool failed;
    atomic_uint_fast64_t served;
    GThread *reporter; /* the one thread that draws the progress bar */
    ScProgress progress;
} Work;

/* A rough guess at how long a run takes. The longest start first, so that all cores finish
 * together. */
static double guess_cost(const ScCacheConfig *config)
{
    const uint32_t needs = sc_config_needs(config);
    double cost = 1;

    if (sc_config_has_tree(config))
        cost += 15;
    if ((needs & SC_NEEDS_TIME) != 0)
        cost += 8;
    if ((needs & SC_NEEDS_FUTURE) != 0)
        cost += 3;
    if (config->gate.kind != SC_FILTER_NONE || config->admit != SC_ADMIT_ALL)
        cost += 2;
    return cost * log2(4 + (double)config->capacity.amount);
}

static int compare_costs(const void *first, const void *second)
{
    const Task *a = first;
    const Task *b = second;

    return (a->cost < b->cost) - (a->cost > b->cost);
}

/* While a trace is read for the first time, the reader draws the progress bar instead. */
static void note_progress(Work *work, uint64_t requests)
{
    const uint64_t served = atomic_fetch_add(&work->served, requests) + requests;
    const ScWorkload *workload = work->sweep->workload;

    if ((workload->options.quiet || (workload->part_start == 0 && workload->is_last_part)) &&
        g_thread_self() == work->reporter)
        sc_progress_update(&work->progress, served, work->length * work->sweep->cells->len, served);
}

static void serve(Work *work, ScSimulation *simulation, uint64_t at, uint64_t end)
{
    const ScWorkload *workload = work->sweep->workload;
    ScRequest block[BLOCK];

    while (at < end && !work->failed) {
        const uint64_t step = MIN(end - at, PROGRESS_STEP);

        for (const uint64_t stop = at + step; at < stop;) {
            const size_t count = sc_recording_read(workload->part, at - workload->part_start, block,
                                                   MIN(stop - at, BLOCK));

            sc_simulation_count(simulation, block, count);
            at += count;
        }
        note_progress(work, step);
    }
}

/* Where the task's present window ends. The last takes whatever is left. */
static uint64_t window_end(const Work *work, const Task *task, const ScWindows *windows)
{
    const uint64_t warm_up = sc_simulation_counters(task->simulation)->warm_up;

    if (task->window + 1 == windows->count)
        return UINT64_MAX;
    return warm_up +
           (work->length - MIN(warm_up, work->length)) * (task->window + 1) / windows->count;
}

static void close_window(Task *task, ScWindows *windows)
{
    const ScCounters *counters = sc_simulation_counters(task->simulation);

    windows->hit_ratios[task->window++] =
        (double)(counters->hits - task->hits_before) /
        (double)MAX(counters->requests - task->requests_before, 1);
    task->hits_before = counters->hits;
    task->requests_before = counters->requests;
}

static bool start_task(const Work *work, Task *task)
{
    const double rate = work->sweep->workload->catalog->options.sample;
    ScCacheConfig config = task->config;

    config.capacity = sc_sampled_capacity(config.capacity, rate);
    for (uint32_t i = 0; i < config.then_count; i++)
        config.then[i].capacity = sc_sampled_capacity(config.then[i].capacity, rate);
    if (config.gate.shape.cells != 0)
        config.gate.shape.cells =
            MAX(sc_sampled_capacity((ScCapacity){.amount = config.gate.shape.cells}, rate).amount,
                SC_MIN_CELLS);
    work->sweep->windows[task->index].count =
        (uint32_t)CLAMP(work->length / SHORTEST_WINDOW, 1, SC_MAX_WINDOWS);
    task->simulation = sc_simulation_new(&config, &task->error);
    return task->simulation != NULL;
}

static bool finish_task(const ScSweep *sweep, Task *task)
{
    const ScGridCell *cell = &g_array_index(sweep->cells, ScGridCell, task->index);
    const ScSampling sampling = sc_catalog_sampling(sweep->workload->catalog);
    ScWindows *windows = &sweep->windows[task->index];

    close_window(task, windows);
    windows->count = task->window;

    g_autoptr(ScSimulation) simulation = g_steal_pointer(&task->simulation);
    ScResult *result = &g_array_index(sweep->results->rows, ScResult, task->index);

    *result = sc_result_of(simulation, sweep->workload->name, task->config.capacity,
                           cell->settings.capacity.share, &sampling);
    if (cell->values[SC_VARY_THEN] != NULL) {
        const ScCapacity capacity = task->config.then[task->config.then_count - 1].capacity;

        result->then_capacity = capacity.amount;
        result->then_capacity_unit = sc_capacity_unit(capacity);
    }
    return sc_simulation_check(simulation, &task->error);
}

/* Runs the workload's present part through the task's cache. */
static bool run_task(Work *work, Task *task)
{
    const ScWorkload *workload = work->sweep->workload;
    const uint64_t end = workload->part_start + sc_recording_length(workload->part);
    ScWindows *windows = &work->sweep->windows[task->index];

    if (task->simulation == NULL && !start_task(work, task))
        return false;
    for (uint64_t at = workload->part_start, stop; at < end; at = stop) {
        stop = CLAMP(window_end(work, task, windows), at + 1, end);
        serve(work, task->simulation, at, stop);
        if (stop < end && stop >= window_end(work, task, windows) &&
            sc_simulation_counters(task->simulation)->requests > 0)
            close_window(task, windows);
    }
    return !workload->is_last_part || finish_task(work->sweep, task);
}

static void *take_tasks(void *data)
{
    Work *work = data;
    guint next;

    while (!work->failed && (next = work->next++) < work->sweep->cells->len) {
        if (!run_task(work, &work->tasks[next]))
            work->failed = true;
    }
    return NULL;
}

/* The calling thread works too, so the sweep ends even if the system grants no other. */
static void share_out(Work *work)
{
    const uint32_t asked = work->sweep->grid->base.trace.threads;
    const uint32_t wanted = asked != 0 ? asked : g_get_num_processors();
    g_autoptr(GPtrArray) threads = g_ptr_array_new();

    while (threads->len + 1 < MIN(wanted, work->sweep->cells->len)) {
        GThread *thread = g_thread_try_new("sweep", take_tasks, work, NULL);

        if (thread == NULL)
            break;
        g_ptr_array_add(threads, thread);
    }
    take_tasks(work);
    for (guint i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);
    sc_progress_finish(&work->progress);
}

static bool run_parts(Work *work, ScWorkload *workload, GError **error)
{
    for (;;) {
        work->next = 0;
        share_out(work);
        if (work->failed || workload->is_last_part)
            return !work->failed;
        if (!sc_workload_advance(workload, error))
            return false;
    }
}

static bool run_cells(ScSweep *sweep, ScWorkload *workload, GError **error)
{
    const guint count = sweep->cells->len;
    const double rate = workload->catalog->options.sample;
    g_autofree Task *tasks = g_new0(Task, count);
    Work work = {.sweep = sweep, .tasks = tasks, .reporter = g_thread_self()};

    work.length = workload->is_last_part ? sc_recording_length(workload->part)
                  : rate > 0             ? (uint64_t)((double)workload->totals.requests * rate)
                                         : workload->totals.requests;
    for (guint i = 0; i < count; i++) {
        ScCacheConfig *config = &tasks[i].config;

        tasks[i].index = i;
        *config = sc_settings_cache(&g_array_index(sweep->cells, ScGridCell, i).settings,
                                    workload->totals.distinct_urls);
        config->one_of_many = !workload->is_last_part && count > 1;
        tasks[i].cost = guess_cost(config);
        g_array_append_val(sweep->capacities, config->capacity);
        for (uint32_t tier = 0; tier < config->then_count; tier++)
            g_array_append_val(sweep->capacities, config->then[tier].capacity);
    }
    qsort(tasks, count, sizeof *tasks, compare_costs);

    const bool ran = run_parts(&work, workload, error);
    for (guint i = 0; i < count; i++) {
        if (tasks[i].error != NULL && error != NULL && *error == NULL)
            g_propagate_error(error, g_steal_pointer(&tasks[i].error));
        g_clear_error(&tasks[i].error);
        g_clear_pointer(&tasks[i].simulation, sc_simulation_free);
    }
    return ran;
}

/* The ScColumnGroups that the finished @sweep has something to say in. */
static uint32_t groups_of(const ScSweep *sweep)
{
    const ScGrid *grid = sweep->grid;
    const ScCatalog *catalog = sweep->workload->catalog;

    return (grid->base.cache.browser != NULL ? SC_WITH_BROWSER : 0U) |
           (sc_grid_is_gated(grid) ? SC_WITH_FILTER : 0U) |
           (grid->values[SC_VARY_TTL] != NULL || catalog->has_ttls || grid->base.cache.inactive != 0
                ? SC_WITH_TTL
                : 0U) |
           (sc_results_at(sweep->results, 0, 0)->observed_requests > 0 ? SC_WITH_OBSERVED : 0U) |
           (sc_results_at(sweep->results, 0, 0)->uncacheable > 0 ? SC_WITH_UNCACHEABLE : 0U) |
           (catalog->options.sample > 0 ? SC_WITH_SAMPLE : 0U) |
           (grid->values[SC_VARY_THEN] != NULL ? SC_WITH_THEN_CAPACITY : 0U) |
           ((1U << grid->base.cache.then_count) - 1) * SC_WITH_TIERS;
}

/* In bytes where sizes differ, except that a filter is sized by entries. A browser's own capacity
 * comes last. */
static void choose_capacities(ScGrid *grid, const ScWorkload *workload)
{
    const bool has_browser = grid->base.cache.browser != NULL;
    const bool in_bytes = has_browser || (workload->sizes_vary && !sc_grid_is_gated(grid));
    const ScCapacity own = sc_settings_cache(&grid->base, 1).capacity;
    const ScCapacity everything = {workload->everything[in_bytes], in_bytes};
    g_autoptr(GArray) capacities = sc_capacities_spread(everything, workload->huge != 0);

    if (has_browser && capacities->len == SC_SPREAD_LENGTH)
        g_array_remove_index(capacities, 0);
    g_array_append_vals(capacities, &own, has_browser);
    sc_grid_set_capacities(grid, capacities);
    if (in_bytes && !has_browser && grid->values[SC_VARY_ADMIT] == NULL)
        grid->trial_size = workload->huge;
}

ScSweep *sc_sweep_run(ScWorkload *workload, const ScGrid *grid, GError **error)
{
    g_autoptr(ScSweep) sweep = g_new0(ScSweep, 1);

    sweep->workload = workload;
    sweep->grid = sc_grid_copy(grid);
    sweep->results = sc_results_new();
    sweep->capacities = g_array_new(false, false, sizeof(ScCapacity));
    if (grid->values[SC_VARY_CAPACITY] == NULL)
        choose_capacities(sweep->grid, workload);
    sweep->cells = sc_grid_cells(sweep->grid, error);
    if (sweep->cells == NULL || !sc_workload_rewind(workload, error))
        return NULL;
    sweep->windows = g_new0(ScWindows, sweep->cells->len);
    sweep->results->traces = 1;
    g_array_set_size(sweep->results->rows, sweep->cells->len);
    if (!run_cells(sweep, workload, error))
        return NULL;
    sweep->results->groups = groups_of(sweep);
    return g_steal_pointer(&sweep);
}

void sc_sweep_free(ScSweep *sweep)
{
    g_clear_pointer(&sweep->cells, g_array_unref);
    sc_grid_free(sweep->grid);
    sc_results_free(sweep->results);
    g_array_unref(sweep->capacities);
    g_free(sweep->windows);
    g_free(sweep);
}
