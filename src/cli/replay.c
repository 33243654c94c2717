#include "src/cli/replay.h"

#include "filter/iblt.h"
#include "filter/memory.h"
#include "src/cli/digest.h"
#include "src/report/events.h"
#include "src/report/summary.h"
#include "src/trace/recording.h"
#include "src/util/output.h"
#include "src/util/progress.h"

#include <sys/stat.h>

enum { DEFAULT_ENTRIES = 1000, DEFAULT_DIGEST_CELLS = 1000, BLOCK = 1024 };

typedef struct {
    const char *const *paths;
    const ScSettings *settings;
    bool json;
    ScOutput *events;
    const char *digest;
    uint64_t digest_cells;
} Job;

static bool count_distinct_urls(const Job *job, uint64_t *distinct, GError **error)
{
    for (const char *const *path = job->paths; *path != NULL; path++) {
        struct stat status;

        if (strcmp(*path, "-") == 0 ||
            (stat(*path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))) {
            g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                        "--capacity with %% reads the trace twice, which a pipe does not allow; "
                        "give entries or bytes, or save the trace to a file");
            return false;
        }
    }

    ScTraceOptions options = sc_settings_trace(job->settings);
    options.quiet = options.reader.skip_times = true;

    g_autoptr(ScCatalog) catalog = sc_catalog_new(options.raw_urls);
    g_autoptr(ScStream) stream = sc_stream_open(job->paths, &options, catalog, error);
    ScRequest *requests;
    for (size_t count = 1; count > 0;) {
        if (stream == NULL || !sc_stream_next(stream, &requests, &count, error))
            return false;
    }
    *distinct = sc_catalog_distinct_urls(catalog);
    return true;
}

static bool serve(const Job *job, ScSimulation *simulation, const ScRequest *requests, size_t count,
                  GError **error)
{
    if (job->events == NULL && job->digest == NULL) {
        sc_simulation_count(simulation, requests, count);
        return true;
    }

    g_autoptr(GString) scratch = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        ScEvent event;

        sc_simulation_request(simulation, &requests[i], &event);
        if (job->events != NULL)
            sc_events_write(sc_output_file(job->events), &event, scratch);
    }
    if (job->events == NULL)
        return true;

    /* Whoever follows a live trace sees each row as it happens. */
    fflush(sc_output_file(job->events));
    return sc_output_check(job->events, error);
}

static bool serve_stream(const Job *job, ScSimulation *simulation, ScStream *stream, GError **error)
{
    ScRequest *requests;
    size_t count;

    while (sc_stream_next(stream, &requests, &count, error)) {
        if (count == 0)
            return true;
        if (!serve(job, simulation, requests, count, error))
            break;
    }
    return false;
}

static bool serve_foreseen(const Job *job, ScSimulation *simulation, ScStream *stream,
                           const ScCatalog *catalog, GError **error)
{
    g_autoptr(ScRecording) recording = sc_recording_new(catalog);
    if (!sc_recording_append_stream(recording, stream, error))
        return false;
    sc_recording_foresee(recording, job->settings->cache.per_client);

    const uint64_t length = sc_recording_length(recording);
    ScProgress progress = {0};
    ScRequest block[BLOCK];
    bool served = true;

    for (uint64_t at = 0; served && at < length; at += BLOCK) {
        served =
            serve(job, simulation, block, sc_recording_read(recording, at, block, BLOCK), error);
        sc_progress_update(&progress, at, length, at);
    }
    sc_progress_finish(&progress);
    return served;
}

static bool report(const Job *job, ScSimulation *simulation, const ScSummary *summary,
                   GError **error)
{
    if (!sc_simulation_check(simulation, error) ||
        (job->events != NULL && !sc_output_commit(job->events, error)) ||
        (job->digest != NULL &&
         !sc_digest_write(simulation, job->digest, job->digest_cells, error)))
        return false;
    if ((job->events != NULL && sc_output_file(job->events) == stdout) ||
        g_strcmp0(job->digest, "-") == 0)
        return true;

    if (job->json)
        sc_summary_print_json(summary, stdout);
    else
        sc_summary_print(summary, stdout);
    if (summary->info->has_headers && job->settings->cache.browser == NULL) {
        fflush(stdout);
        sc_warn(SC_BROWSER_HINT);
    }
    return true;
}

static bool replay(const Job *job, GError **error)
{
    uint64_t distinct = 0;
    if (job->settings->capacity.share > 0 && !count_distinct_urls(job, &distinct, error))
        return false;

    const ScCacheConfig config = sc_settings_cache(job->settings, distinct);
    const uint32_t needs = config.policy.policy->needs;
    g_autoptr(ScSimulation) simulation = sc_simulation_new(&config, error);
    if (simulation == NULL)
        return false;

    ScTraceOptions options = sc_settings_trace(job->settings);
    options.reader.skip_times = config.browser == NULL && !(needs & SC_NEEDS_TIME);

    g_autoptr(ScCatalog) catalog = sc_catalog_new(options.raw_urls);
    catalog->skip_clients = !config.per_client;

    g_autoptr(ScStream) stream = sc_stream_open(job->paths, &options, catalog, error);
    if (stream == NULL)
        return false;
    if (job->events != NULL)
        sc_events_write_header(sc_output_file(job->events));

    const bool served = needs & SC_NEEDS_FUTURE
                            ? serve_foreseen(job, simulation, stream, catalog, error)
                            : serve_stream(job, simulation, stream, error);
    return served && report(job, simulation,
                            &(ScSummary){simulation, catalog, sc_stream_info(stream)}, error);
}

bool sc_replay_summarize(const char *const *paths, const ScSettings *settings, GError **error)
{
    return replay(&(Job){.paths = paths, .settings = settings}, error);
}

static bool read_digest_options(const ScArgs *args, Job *job, GError **error)
{
    job->digest = sc_args_value(args, "digest");
    job->digest_cells = DEFAULT_DIGEST_CELLS;
    if (job->digest == NULL)
        return true;

    if (job->settings->cache.per_client) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    "--digest describes one cache; leave out --per-client");
        return false;
    }
    if (g_strcmp0(job->digest, sc_args_value(args, "events")) == 0) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID, "--digest and --events name the same file");
        return false;
    }
    return sc_args_count(args, "digest-cells", SC_MIN_CELLS, UINT32_MAX, &job->digest_cells,
                         error) &&
           sc_memory_check(job->digest_cells * sizeof(ScIbltCell), "the digest", error);
}

static bool run(ScArgs *args, GError **error)
{
    ScSettings settings;
    Job job = {
        .paths = sc_args_operands(args), .settings = &settings, .json = sc_args_has(args, "json")};

    sc_settings_init(&settings, DEFAULT_ENTRIES);
    if (!sc_settings_read(&settings, args, error) || !read_digest_options(args, &job, error))
        return false;

    g_auto(GStrv) inputs = sc_settings_inputs(args);
    if (job.digest != NULL && !sc_output_check_path(job.digest, (const char *const *)inputs, error))
        return false;

    const char *events_path = sc_args_value(args, "events");
    g_autoptr(ScOutput) events = NULL;
    if (events_path != NULL) {
        events = sc_output_open(events_path, (const char *const *)inputs, error);
        if (events == NULL)
            return false;
    }
    job.events = events;
    return replay(&job, error);
}

static const ScOption options[] = {
    {.name = "json", .help = "print the counters as one JSON object"},
    {.name = "events", .value = "FILE", .help = "log each request as CSV; - replaces the summary"},
    {.name = "digest",
     .value = "FILE",
     .help = "write the cache's final contents as an IBLT, for iblt diff",
     .minor = true},
    {.name = "digest-cells",
     .value = "N",
     .help = "the digest's cells (1000): about 2 for each URL that two caches may differ by",
     .minor = true},
    {0},
};

const ScCommand sc_command_replay = {
    .name = "replay",
    .summary = "run a trace through one cache, and print what happened",
    .operands = "TRACE...",
    .example = "replay access.log.gz --capacity 64MiB --policy s3fifo",
    .details = "A trace is a URL list, a table, a server log, a HAR or a browser's history; - is "
               "standard input.",
    .options = {options, sc_cache_options, sc_trace_options},
    .run = run,
};
