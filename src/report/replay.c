#include "src/report/replay.h"

#include "src/report/events.h"
#include "src/trace/recording.h"
#include "src/util/progress.h"

enum { BLOCK = 1024 };

static bool serve(const ScReplayJob *job, ScSimulation *simulation, const ScRequest *requests,
                  size_t count, GError **error)
{
    if (job->events == NULL && !job->keeps_details) {
        sc_simulation_count(simulation, requests, count);
        return true;
    }

    const uint32_t tiers = 1 + job->settings->cache.then_count;
    g_autoptr(GString) scratch = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        ScEvent event;

        sc_simulation_prefetch(simulation, &requests[i], count - i);
        sc_simulation_request(simulation, &requests[i], &event);
        if (job->events != NULL && !requests[i].warming)
            sc_events_write(sc_output_file(job->events), &event, tiers, scratch);
    }
    if (job->events == NULL)
        return true;

    /* Whoever follows a live trace sees each row as it happens. */
    fflush(sc_output_file(job->events));
    return sc_output_check(job->events, error);
}

static bool serve_stream(const ScReplayJob *job, ScSimulation *simulation, ScStream *stream,
                         GError **error)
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

static bool serve_foreseen(const ScReplayJob *job, ScSimulation *simulation, ScStream *stream,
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

static ScReplay *run_once(const ScReplayJob *job, ScSettings settings, GError **error)
{
    g_autoptr(ScReplay) replay = g_new0(ScReplay, 1);
    ScTraceTotals totals = {0};

    if ((sc_settings_need_distinct_urls(&settings) || settings.trace.warm_up.share > 0) &&
        !sc_settings_count(&settings, job->paths, &totals, error))
        return NULL;

    ScCacheConfig config = sc_settings_cache(&settings, totals.distinct_urls);
    const ScTraceOptions options = sc_settings_batch_trace(&settings);

    /* The second thread reads, and the third keeps the tree. Which of the two has more to do
     * depends on the trace, so two cores are best shared among all three. */
    config.may_lag = true;
    config.tree_has_thread =
        options.threads == 0 ? g_get_num_processors() > 1 : options.threads > 2;

    replay->catalog = sc_catalog_new(&options);
    if ((replay->simulation = sc_simulation_new(&config, error)) == NULL ||
        (replay->stream = sc_stream_open(job->paths, &options, replay->catalog, error)) == NULL)
        return NULL;
    if (job->events != NULL)
        sc_events_write_header(sc_output_file(job->events), 1 + config.then_count);

    const bool served =
        sc_config_needs(&config) & SC_NEEDS_FUTURE
            ? serve_foreseen(job, replay->simulation, replay->stream, replay->catalog, error)
            : serve_stream(job, replay->simulation, replay->stream, error);
    sc_simulation_catch_up(replay->simulation);
    if (!served || !sc_simulation_check(replay->simulation, error))
        return NULL;
    replay->report =
        sc_summary_report(replay->simulation, replay->catalog, sc_stream_info(replay->stream));
    return g_steal_pointer(&replay);
}

ScReplay *sc_replay_run(const ScReplayJob *job, GError **error)
{
    ScSettings settings = *job->settings;
    ScReplay *replay;

    /* Events that have been written cannot be taken back. */
    settings.trace.reader.is_batch = job->events == NULL;
    do
        replay = run_once(job, settings, error);
    while (replay == NULL && sc_reader_must_start_over(&settings.trace.reader, error));
    return replay;
}

void sc_replay_free(ScReplay *replay)
{
    g_clear_pointer(&replay->report, sc_report_free);
    g_clear_pointer(&replay->stream, sc_stream_free);
    g_clear_pointer(&replay->simulation, sc_simulation_free);
    g_clear_pointer(&replay->catalog, sc_catalog_free);
    g_free(replay);
}
