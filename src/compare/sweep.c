#include "src/compare/sweep.h"

#include "src/util/progress.h"

#include <math.h>
#include <stdatomic.h>

/* A block is long enough for the engine to prefetch ahead in, and stays in the processor's cache.
 */
enum { BLOCK = 1024, SHORTEST_WINDOW = 50, PROGRESS_STEP = 64 * BLOCK };

typedef struct {
    uint32_t index;
    ScCacheConfig config;
    double cost;
    GError *error;
} Task;

typedef struct {
    ScSweep *sweep;
    Task *tasks;
    atomic_uint next;
    atomic_bool failed;
    atomic_uint_fast64_t served;
    GThread *reporter; /* the one thread that draws the progress bar */
    ScProgress progress;
} Work;

/* Rough, and only so that no long run is left to start last while the other cores idle. */
static double guess_cost(const ScCacheConfig *config)
{
    const uint32_t needs = config->policy.policy->needs;
    double cost = 1;

    if ((needs & SC_NEEDS_TREE) != 0 || config->index == SC_INDEX_SPLAY)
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

static void note_progress(Work *work, uint64_t requests)
{
    const uint64_t served = atomic_fetch_add(&work->served, requests) + requests;
    const uint64_t length = sc_recording_length(work->sweep->source->recording);

    if (g_thread_self() == work->reporter)
        sc_progress_update(&work->progress, served, length * work->sweep->cells->len, served);
}

static void serve(Work *work, ScSimulation *simulation, uint64_t at, uint64_t end)
{
    ScRequest block[BLOCK];

    while (at < end && !work->failed) {
        const uint64_t step = MIN(end - at, PROGRESS_STEP);

        for (const uint64_t stop = at + step; at < stop;) {
            const size_t count =
                sc_recording_read(work->sweep->source->recording, at, block, MIN(stop - at, BLOCK));

            sc_simulation_count(simulation, block, count);
            at += count;
        }
        note_progress(work, step);
    }
}

static bool run_task(Work *work, Task *task)
{
    const ScSweep *sweep = work->sweep;
    const uint64_t length = sc_recording_length(sweep->source->recording);
    const ScGridCell *cell = &g_array_index(sweep->cells, ScGridCell, task->index);
    ScWindows *windows = &sweep->windows[task->index];
    g_autoptr(ScSimulation) simulation = sc_simulation_new(&task->config, &task->error);

    if (simulation == NULL)
        return false;
    windows->count = (uint32_t)CLAMP(length / SHORTEST_WINDOW, 1, SC_MAX_WINDOWS);
    for (uint32_t i = 0; i < windows->count; i++) {
        const uint64_t start = length * i / windows->count;
        const uint64_t end = length * (i + 1) / windows->count;
        const uint64_t hits = sc_simulation_counters(simulation)->hits;

        serve(work, simulation, start, end);
        windows->hit_ratios[i] =
            (double)(sc_simulation_counters(simulation)->hits - hits) / (double)MAX(end - start, 1);
    }
    g_array_index(sweep->results->rows, ScResult, task->index) =
        sc_result_of(simulation, sweep->source->name, cell->settings.capacity.share);
    return sc_simulation_check(simulation, &task->error);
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

static bool run_cells(ScSweep *sweep, GError **error)
{
    const guint count = sweep->cells->len;
    const uint32_t distinct_urls = sc_catalog_distinct_urls(sweep->source->catalog);
    g_autofree Task *tasks = g_new0(Task, count);
    Work work = {.sweep = sweep, .tasks = tasks, .reporter = g_thread_self()};
    GError *first_error = NULL;

    for (guint i = 0; i < count; i++) {
        tasks[i].index = i;
        tasks[i].config =
            sc_settings_cache(&g_array_index(sweep->cells, ScGridCell, i).settings, distinct_urls);
        tasks[i].cost = guess_cost(&tasks[i].config);
    }
    qsort(tasks, count, sizeof *tasks, compare_costs);
    share_out(&work);
    for (guint i = 0; i < count; i++) {
        if (first_error == NULL)
            first_error = tasks[i].error;
        else
            g_clear_error(&tasks[i].error);
    }
    if (first_error != NULL)
        g_propagate_error(error, first_error);
    return !work.failed;
}

ScSweep *sc_sweep_run(const ScSource *source, const ScGrid *grid, GError **error)
{
    const bool in_browser = grid->base.cache.browser != NULL;
    g_autoptr(ScSweep) sweep = g_new0(ScSweep, 1);

    sweep->source = source;
    sweep->grid = sc_grid_copy(grid);
    sweep->results = sc_results_new();
    if (grid->values[SC_VARY_CAPACITY] == NULL)
        sc_grid_spread(sweep->grid, sc_source_everything(source, in_browser));
    sweep->cells = sc_grid_cells(sweep->grid, error);
    if (sweep->cells == NULL)
        return NULL;
    sweep->windows = g_new0(ScWindows, sweep->cells->len);
    sweep->results->traces = 1;
    sweep->results->groups =
        (in_browser ? SC_WITH_BROWSER : 0U) | (sc_grid_is_gated(grid) ? SC_WITH_FILTER : 0U);
    g_array_set_size(sweep->results->rows, sweep->cells->len);
    return run_cells(sweep, error) ? g_steal_pointer(&sweep) : NULL;
}

void sc_sweep_free(ScSweep *sweep)
{
    g_clear_pointer(&sweep->cells, g_array_unref);
    sc_grid_free(sweep->grid);
    sc_results_free(sweep->results);
    g_free(sweep->windows);
    g_free(sweep);
}
