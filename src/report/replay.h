/* One trace through one configuration, from the files to the summary. */
#pragma once

#include "src/report/summary.h"
#include "src/settings/settings.h"
#include "src/util/output.h"

/* The capacity when none is given. */
#define SC_REPLAY_ENTRIES 1000

typedef struct {
    const char *const *paths;
    const ScSettings *settings;
    ScOutput *events;   /* optional: gets a row for each request */
    bool keeps_details; /* the cache's entries are to be looked at afterwards */
} ScReplayJob;

typedef struct {
    ScReport *report;
    ScSimulation *simulation;
    ScCatalog *catalog;
    ScStream *stream;
} ScReplay;

/* Runs @job to its end. */
ScReplay *sc_replay_run(const ScReplayJob *job, GError **error);
void sc_replay_free(ScReplay *replay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScReplay, sc_replay_free)
