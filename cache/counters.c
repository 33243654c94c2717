#include "cache/counters.h"

#include <glib.h>

void sc_count_verdict(ScCounters *counters, const ScVerdict *verdict, bool had_entry)
{
    counters->bypassed += verdict->bypassed;
    counters->unusable += !verdict->bypassed && had_entry && verdict->outcome == SC_MISS;
    counters->network_requests += verdict->used_network;
    counters->network_bytes += verdict->network_bytes;
    counters->recorded += verdict->recorded;
    counters->agreed += verdict->agreed;
}

static double share(double part, uint64_t whole)
{
    return whole > 0 ? part / (double)whole : 0;
}

double sc_hit_ratio(const ScCounters *counters)
{
    return share((double)counters->hits, counters->requests);
}

double sc_byte_hit_ratio(const ScCounters *counters)
{
    return share((double)counters->bytes_hit, counters->bytes_requested);
}

double sc_fp_rate(const ScCounters *counters)
{
    return share((double)counters->false_positives,
                 counters->negatives + counters->false_positives);
}

double sc_predicted_fp_rate(const ScCounters *counters)
{
    return share(counters->predicted_false_positives,
                 counters->negatives + counters->false_positives);
}

double sc_mean_depth(const ScCounters *counters)
{
    return share((double)counters->nodes_visited, counters->searches);
}

double sc_agreement(const ScCounters *counters)
{
    return share((double)counters->agreed, counters->recorded);
}

double sc_observed_hit_ratio(const ScCounters *counters)
{
    return share((double)counters->observed_hits, counters->observed_requests);
}

double sc_observed_agreement(const ScCounters *counters)
{
    return share((double)counters->observed_agreed, counters->observed_requests);
}

#define NAMED(group_name, figure, field, text)                                                     \
    {                                                                                              \
        .group = (group_name), .name = (figure), .meaning = (text),                                \
        .offset = offsetof(ScCounters, field)                                                      \
    }
#define COUNT(group_name, field, text) NAMED(group_name, #field, field, text)
#define RATIO(group_name, figure, function, text)                                                  \
    {                                                                                              \
        .group = (group_name), .name = (figure), .meaning = (text), .ratio = (function)            \
    }

static const ScCounterRow figures[] = {
    COUNT(NULL, requests, "hits + revalidated + misses + blocked"),
    COUNT(NULL, hits, "served from the cache"),
    COUNT(NULL, revalidated, "served from the cache after the server answered 304"),
    COUNT(NULL, misses, "fetched in full"),
    COUNT(NULL, blocked, "refused by the blocklist"),
    RATIO(NULL, "hit_ratio", sc_hit_ratio, "hits / requests"),
    COUNT(NULL, bytes_requested, "the sizes of all requests"),
    COUNT(NULL, bytes_hit, "the sizes of the hits"),
    RATIO(NULL, "byte_hit_ratio", sc_byte_hit_ratio, "bytes_hit / bytes_requested"),
    COUNT(NULL, evictions, "entries that left for lack of room"),
    COUNT(NULL, too_large, "misses not stored because the cache takes nothing so large"),
    COUNT(NULL, first_visits, "misses not stored because of --admit second-visit"),
    COUNT(NULL, not_admitted, "misses not stored because of --admit size or chance"),
    COUNT(NULL, uncacheable, "misses whose status is an error, a redirect or no answer"),
    COUNT(NULL, uncacheable_bytes, "the sizes of those"),
    COUNT(NULL, ranges, "requests for a part of an object, which are never stored"),
    COUNT(NULL, expired, "misses whose entry had outlived its TTL, or was inactive too long"),
    COUNT(NULL, warm_up, "requests of the warm-up, which are in no other figure"),
    COUNT(NULL, unusable, "misses whose entry was there but had to be fetched again"),
    COUNT(NULL, bypassed, "misses with no lookup, such as a POST or an error"),

    COUNT("filter", negatives, "the gate said \"definitely not\""),
    COUNT("filter", false_positives, "the gate said \"maybe\" and the tree said no"),
    COUNT("filter", stale_positives, "false positives for evicted URLs that it cannot forget"),
    COUNT("filter", false_negatives, "the gate turned away a cached URL: always 0 outside lessons"),
    RATIO("filter", "fp_rate", sc_fp_rate, "false_positives / (negatives + false_positives)"),
    RATIO("filter", "predicted_fp_rate", sc_predicted_fp_rate,
          "(1 - e^(-kn/m))^k averaged over those same lookups"),
    COUNT("filter", collisions, "probes of an added URL that landed on a cell in use"),

    COUNT("tree", searches, "requests that searched it, to look up or to insert"),
    COUNT("tree", nodes_visited, "nodes on the path from the root to where each ended"),
    COUNT("tree", rotations, "one for a zig, two for a zig-zig or a zig-zag"),
    RATIO("tree", "mean_depth", sc_mean_depth, "comparisons a search: nodes_visited / searches"),

    COUNT("browser", network_requests, "requests that reached the server"),
    COUNT("browser", network_bytes, "body bytes that came from it"),
    COUNT("browser", recorded, "requests for which the HAR says what the browser did"),
    COUNT("browser", agreed, "those of them that were predicted"),
    RATIO("browser", "agreement", sc_agreement, "agreed / recorded"),

    COUNT("expiry", first_time_misses, "misses for a URL that this cache had never seen whole"),
    COUNT("expiry", capacity_misses, "misses for one that it had evicted, or not stored"),

    NAMED("observed", "requests", observed_requests, "those whose fate the log records"),
    NAMED("observed", "hits", observed_hits, "those of them that the real cache served"),
    RATIO("observed", "hit_ratio", sc_observed_hit_ratio, "its hits / its requests"),
    NAMED("observed", "agreed", observed_agreed, "those that the simulation ended the same way"),
    RATIO("observed", "agreement", sc_observed_agreement, "agreed / its requests"),

    COUNT("blocklist", false_alarms, "its filter said \"maybe\" and the list said no"),
};

const ScCounterRow *sc_counter_at(size_t index)
{
    return index < G_N_ELEMENTS(figures) ? &figures[index] : NULL;
}

const ScCounterRow *sc_counter_find(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++) {
        if (strcmp(figures[i].name, name) == 0)
            return &figures[i];
    }
    return NULL;
}

uint64_t sc_counter_value(const ScCounterRow *figure, const ScCounters *counters)
{
    return G_STRUCT_MEMBER(const uint64_t, counters, figure->offset);
}
