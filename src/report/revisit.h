/* What a visitor who comes back, and does the same again, sends to the network. */
#pragma once

#include "cache/simulation.h"
#include "src/report/advice.h"
#include "src/trace/recording.h"

#include <stdio.h>

/* The requests of one visit for one URL that reached the network. */
typedef struct {
    char *url; /* fit to show */
    uint64_t requests;
    uint64_t bytes;
    uint64_t most_bytes; /* of one request: the one that the rest is about */
    ScOutcome outcome;
    char *reason;
    ScAdvice advice;
} ScCost;

typedef struct {
    char *label;   /* the absence, as it was asked for */
    int64_t after; /* microseconds from the first visit's last request */
    ScCounters first;
    ScCounters again;
    uint64_t unknown;   /* requests of a visit whose response headers the trace lacks */
    GPtrArray *costs;   /* of ScCost, the dearest first */
    GHashTable *by_url; /* the same */
} ScRevisit;

/* Orders pointers to ScCost by bytes, then by requests, the dearest first. */
void sc_costs_sort(GPtrArray *costs);

/* Runs @recording through a new cache, and again @after it ends. */
ScRevisit *sc_revisit_run(const ScCacheConfig *config, const ScRecording *recording,
                          const char *label, int64_t after, GError **error);
void sc_revisit_free(ScRevisit *revisit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScRevisit, sc_revisit_free)

/* @revisits holds at least one ScRevisit, all of one recording. The text names the @top dearest
 * URLs, and the JSON all. */
void sc_revisits_print(const GPtrArray *revisits, const ScBrowser *browser, uint64_t top,
                       FILE *file);
void sc_revisits_print_json(const GPtrArray *revisits, const ScBrowser *browser, FILE *file);
