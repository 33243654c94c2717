/* The events file: CSV, a row for each request. */
#pragma once

#include "cache/event.h"

#include <stdio.h>

typedef struct ScEventsFile ScEventsFile;

/* Begins with the header. With two @tiers or more, a last column says which served the request. */
ScEventsFile *sc_events_file_new(FILE *file, uint32_t tiers);
void sc_events_file_free(ScEventsFile *events);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScEventsFile, sc_events_file_free)

/* An ScEventTaker whose @data is the ScEventsFile. It leaves out the warm-up. */
void sc_events_file_take(const ScEvent *event, void *data);

/* Rows gather in memory. This writes them all. */
void sc_events_file_flush(ScEventsFile *events);
