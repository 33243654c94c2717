#include "src/cli/replay.h"

#include "filter/iblt.h"
#include "filter/memory.h"
#include "src/cli/datafile.h"
#include "src/report/outputs.h"
#include "src/report/replay.h"
#include "src/util/divert.h"

/* The hashes and the seed are those of `iblt create`, and never the run's --seed, so that any two
 * digests of as many cells can be compared. */
enum { DEFAULT_DIGEST_CELLS = 1000, DIGEST_HASHES = 4, DIGEST_SEED = 0 };

typedef struct {
    const char *const *paths;
    const ScSettings *settings;
    ScOutputs *outputs; /* NULL for plain text */
    ScOutput *events;
    const char *digest;
    uint64_t digest_cells;
} Job;

/* Writes a table of @cells to @path, with each entry's key and an empty value. The simulation has
 * one cache, which was not run by sc_simulation_count(). */
static bool write_digest(ScSimulation *simulation, const char *path, uint64_t cells, GError **error)
{
    const ScCache *cache = sc_simulation_cache(simulation, 0);
    g_autoptr(ScIblt) table = sc_iblt_new(cells, DIGEST_HASHES, DIGEST_SEED, error);
    g_autoptr(GHashTable) added =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);

    if (table == NULL)
        return false;
    for (ScSlot slot = SC_NO_SLOT; (slot = sc_cache_next(cache, slot)) != SC_NO_SLOT;) {
        const ScUrl *url = sc_cache_detail(cache, slot)->url;
        /* A digest is made to be sent elsewhere. */
        g_autoptr(GString) key = sc_secrets_mask_url(NULL, (ScSpan){url->text, url->url_length});

        g_string_append_len(key, url->text + url->url_length,
                            (gssize)(url->length - url->url_length));
        /* URLs that differ only in a secret are now alike, and a table cannot list a key twice. */
        if (g_hash_table_add(added, g_bytes_new(key->str, key->len)))
            sc_iblt_apply(table, key->str, key->len, "", 0, 1);
    }
    return sc_datafile_write(&sc_iblt_codec, table, path, error);
}

static bool replay(const Job *job, GError **error)
{
    const bool prints_events = job->events != NULL && sc_output_file(job->events) == stdout;
    g_auto(ScDiversion) diversion = {0};

    if (!prints_events)
        sc_diversion_begin(&diversion);

    g_autoptr(ScReplay) done = sc_replay_run(
        &(ScReplayJob){job->paths, job->settings, job->events, job->digest != NULL}, error);

    sc_diversion_end(&diversion);
    if (done == NULL || (job->events != NULL && !sc_output_commit(job->events, error)) ||
        (job->digest != NULL &&
         !write_digest(done->simulation, job->digest, job->digest_cells, error)))
        return false;
    if (job->outputs == NULL)
        sc_report_print_text(done->report, stdout);
    else if (!sc_outputs_write(job->outputs, done->report, error))
        return false;
    sc_diversion_begin(&diversion); /* a plug-in runs once more, as its cache is freed */
    return true;
}

bool sc_replay_summarize(const char *const *paths, const ScSettings *settings, GError **error)
{
    return replay(&(Job){.paths = paths, .settings = settings}, error);
}

static bool read_digest_options(const ScArgs *args, Job *job, GError **error)
{
    job->digest = sc_args_value(args, "digest");
    job->digest_cells = DEFAULT_DIGEST_CELLS;
    if (job->digest == NULL && sc_args_has(args, "digest-cells"))
        sc_warn("--digest-cells has no effect here: there is no --digest");
    if (job->digest == NULL)
        return true;

    if (job->settings->cache.per_client)
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "--digest describes one cache; leave out --per-client");
    return sc_args_count(args, "digest-cells", SC_MIN_CELLS, UINT32_MAX, &job->digest_cells,
                         error) &&
           sc_memory_check(job->digest_cells * sizeof(ScIbltCell), "the digest", error);
}

static bool run(ScArgs *args, GError **error)
{
    ScSettings settings;
    Job job = {.paths = sc_args_operands(args), .settings = &settings};

    sc_settings_init(&settings, SC_REPLAY_ENTRIES);
    settings.trace.reader.is_batch = true;

    ScDiversion diversion = {0};

    sc_diversion_begin(&diversion);
    const bool are_read = sc_settings_read(&settings, args, error);
    sc_diversion_end(&diversion);
    if (!are_read || !read_digest_options(args, &job, error))
        return false;

    g_auto(GStrv) inputs = sc_settings_inputs(args);
    g_autoptr(ScOutputs) outputs = sc_outputs_open(args, (const char *const *)inputs, error);
    if (outputs == NULL || (job.digest != NULL &&
                            !sc_output_check_path(job.digest, (const char *const *)inputs, error)))
        return false;

    const char *events_path = sc_args_value(args, "events");
    g_autoptr(ScOutput) events = NULL;
    if (events_path != NULL) {
        events = sc_output_open(events_path, (const char *const *)inputs, error);
        if (events == NULL)
            return false;
    }
    job.events = events;
    job.outputs = outputs;
    return replay(&job, error);
}

static const ScOption options[] = {
    {.name = "events", .value = "FILE", .help = "log each request as CSV; - replaces the summary"},
    {.name = "digest",
     .value = "FILE",
     .help = "write the cache's final contents as an IBLT, for iblt diff",
     .minor = true},
    {.name = "digest-cells",
     .value = "N",
     .help = "the digest's cells (1000): 2 for each URL that two caches may differ by, plus 30",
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
    .options = {sc_report_options, options, sc_cache_options, sc_tier_options, sc_warm_up_options,
                sc_trace_options},
    .run = run,
};
