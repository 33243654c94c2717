#include "src/report/replay.h"

#include "src/report/events.h"
#include "src/trace/recording.h"
#include "src/util/progress.h"

enum { BLOCK = 1024 };

static bool serve_stream(const ScReplayJob *job, const ScReplay *replay, ScEventsFile *events,
                         GError **error)
{
    const bool may_be_live = events != NULL && !sc_trace_can_reread(job->paths);
    ScRequest *requests;
    size_t count;

    while (sc_stream_next(replay->stream, &requests, &count, error)) {
        if (count == 0)
            return true;
        sc_simulation_count(replay->simulation, requests, count);

        /* Whoever follows a live trace sees each row as it happens. */
        if (may_be_live && !sc_stream_is_ahead(replay->stream)) {
            sc_simulation_catch_up(replay->simulation);
            sc_events_file_flush(events);
        }
        if (events != NULL && !sc_output_check(job->events, error))
            break;
    }
    return false;
}

static bool serve_foreseen(const ScReplayJob *job, const ScReplay *replay, GError **error)
{
    g_autoptr(ScRecording) recording = sc_recording_new(replay->catalog);
    if (!sc_recording_append_stream(recording, replay->stream, error))
        return false;
    sc_recording_foresee(recording, job->settings->cache.per_client);

    const uint64_t length = sc_recording_length(recording);
    ScProgress progress = {0};
    ScRequest block[BLOCK];
    bool served = true;

    for (uint64_t at = 0; served && at < length; at += BLOCK) {
        sc_simulation_count(replay->simulation, block,
                            sc_recording_read(recording, at, block, BLOCK));
        served = job->events == NULL || sc_output_check(job->events, error);
        sc_progress_update(&progress, at, length, at);
    }
    sc_progress_finish(&progress);
    return served;
}

static void ignore_event(const ScEvent *event G_GNUC_UNUSED, void *data G_GNUC_UNUSED)
{
}

static bool serve(const ScReplayJob *job, const ScReplay *replay, GError **error)
{
    const ScCacheConfig *config = sc_simulation_config(replay->simulation);
    g_autoptr(ScEventsFile) events = NULL;

    if (job->events != NULL) {
        events = sc_events_file_new(sc_output_file(job->events), 1 + config->then_count);
        sc_simulation_tell(replay->simulation, (ScEventTaker){sc_events_file_take, events});
    } else if (job->keeps_details) {
        sc_simulation_tell(replay->simulation, (ScEventTaker){ignore_event, NULL});
    }

    const bool served = sc_config_needs(config) & SC_NEEDS_FUTURE
                            ? serve_foreseen(job, replay, error)
                            : serve_stream(job, replay, events, error);

    sc_simulation_catch_up(replay->simulation);
    if (events != NULL)
        sc_events_file_flush(events);
    return served && sc_simulation_check(replay->simulation, error);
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
    config.may_lag = !job->keeps_details;
    config.tree_has_thread =
        options.threads == 0 ? g_get_num_processors() > 1 : options.threads > 2;

    replay->catalog = sc_catalog_new(&options);
    if ((replay->simulation = sc_simulation_new(&config, error)) == NULL ||
        (replay->stream = sc_stream_open(job->paths, &options, replay->catalog, error)) == NULL ||
        !serve(job, replay, error))
        return NULL;
    replay->report =
        sc_summary_report(replay->simulation, replay->catalog, sc_stream_info(replay->stream));
    return g_steal_pointer(&replay);
}

ScReplay *sc_replay_run(const ScReplayJob *job, GError **error)
{
    ScSettings settings = *job->settings;
    ScReplay *replay;

    /* Events that someone may have seen cannot be taken back, so then a file is sorted first. */
    settings.trace.reader.is_batch = job->events == NULL || (sc_output_is_private(job->events) &&
                                                             sc_trace_can_reread(job->paths));
    do
        replay = run_once(job, settings, error);
    while (replay == NULL && sc_reader_must_start_over(&settings.trace.reader, error) &&
           (job->events == NULL || sc_output_start_over(job->events, error)));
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
