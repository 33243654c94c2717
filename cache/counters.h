/* What is counted. The table in counters.c gives each figure's name and meaning. */
#pragma once

#include "cache/http/browser.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t requests;
    uint64_t hits;
    uint64_t revalidated;
    uint64_t misses;
    uint64_t blocked;
    uint64_t bytes_requested;
    uint64_t bytes_hit;
    uint64_t evictions;
    uint64_t too_large;
    uint64_t first_visits;
    uint64_t not_admitted;
    uint64_t uncacheable;
    uint64_t uncacheable_bytes;
    uint64_t ranges;
    uint64_t warm_up;

    uint64_t expired;
    uint64_t first_time_misses;
    uint64_t capacity_misses;

    uint64_t observed_requests;
    uint64_t observed_hits;
    uint64_t observed_agreed;

    uint64_t negatives;
    uint64_t false_positives;
    uint64_t stale_positives;
    uint64_t false_negatives;
    uint64_t unusable;
    uint64_t bypassed;
    uint64_t collisions;
    double predicted_false_positives; /* the textbook rate, summed over the lookups it is for */

    uint64_t searches;
    uint64_t nodes_visited;
    uint64_t rotations;

    uint64_t network_requests;
    uint64_t network_bytes;
    uint64_t recorded;
    uint64_t agreed;

    uint64_t false_alarms;
} ScCounters;

/* A figure that is shown: a count, or a count (or sum) divided by another. */
typedef struct {
    const char *group; /* the JSON object that it is in; NULL at the top */
    const char *name;
    const char *meaning;
    size_t offset;                               /* of a count in ScCounters, or else... */
    double (*ratio)(const ScCounters *counters); /* ...how to work it out */
} ScCounterRow;

/* Row @index of the table, or NULL past its end. */
const ScCounterRow *sc_counter_at(size_t index);

/* NULL when there is none of that name. */
const ScCounterRow *sc_counter_find(const char *name);

/* The value of a @figure with no ratio function. */
uint64_t sc_counter_value(const ScCounterRow *figure, const ScCounters *counters);

/* The requests so far, those of the warm-up too. */
static inline uint64_t sc_requests_served(const ScCounters *counters)
{
    return counters->warm_up + counters->requests;
}

/* Adds a @request that ended in @outcome. */
static inline void sc_count_outcome(ScCounters *counters, const ScRequest *request,
                                    ScOutcome outcome)
{
    const bool hit = outcome == SC_HIT;

    counters->requests++;
    counters->hits += hit;
    counters->misses += outcome == SC_MISS;
    counters->revalidated += outcome == SC_REVALIDATED;
    counters->blocked += outcome == SC_BLOCKED;
    counters->bytes_requested += request->size;
    counters->bytes_hit += hit * request->size;
    if (G_UNLIKELY(request->observed != SC_OBSERVED_UNKNOWN)) {
        counters->observed_requests++;
        counters->observed_hits += request->observed == SC_OBSERVED_HIT;
        counters->observed_agreed += (request->observed == SC_OBSERVED_HIT) == hit;
    }
}

/* Adds the fetch of a miss, where no rules of HTTP apply. */
static inline void sc_count_fetch(ScCounters *counters, const ScRequest *request)
{
    counters->network_requests++;
    counters->network_bytes += request->size;
}

/* Adds what the status of @request says, where no rules of HTTP apply. */
static inline void sc_count_reply(ScCounters *counters, const ScRequest *request)
{
    counters->ranges += request->reply == SC_REPLY_RANGE;
    if (request->reply == SC_REPLY_UNCACHEABLE) {
        counters->uncacheable++;
        counters->uncacheable_bytes += request->size;
        counters->bypassed++;
    }
}

/* Adds what a browser decided; @had_entry tells whether the key was resident. */
void sc_count_verdict(ScCounters *counters, const ScVerdict *verdict, bool had_entry);

/* Each is 0 while there is nothing to divide by. */
double sc_hit_ratio(const ScCounters *counters);
double sc_byte_hit_ratio(const ScCounters *counters);
double sc_fp_rate(const ScCounters *counters);
double sc_predicted_fp_rate(const ScCounters *counters);
double sc_mean_depth(const ScCounters *counters);
double sc_agreement(const ScCounters *counters);
double sc_observed_hit_ratio(const ScCounters *counters);
double sc_observed_agreement(const ScCounters *counters);
