/* The Bloom filter in front of the tree, kept in step with the cache. */
#pragma once

#include "cache/counters.h"
#include "cache/id-map.h"
#include "cache/urls.h"
#include "filter/bloom.h"
#include "filter/counting.h"
#include "filter/vector.h"

typedef enum {
    SC_FILTER_COUNTING,
    SC_FILTER_BLOOM,
    SC_FILTER_NONE,
    SC_FILTER_CLEARING, /* wrong on purpose, for lessons: eviction zeroes the URL's cells */
} ScFilterKind;

typedef struct {
    ScFilterKind kind;
    ScShape shape; /* cells or hashes of 0 follow from the rate and the capacity */
    double fp_rate;
    bool count_by_cell; /* keep each cell's collisions, not only the total */
} ScGateConfig;

typedef struct {
    const ScGateConfig *config;
    union {
        ScCounting counting; /* for SC_FILTER_COUNTING */
        ScBloom bloom;       /* for the other kinds */
    };
    uint64_t planned; /* the entries that it is sized for */
    uint64_t held;    /* distinct URLs in it: the textbook's n */
    uint64_t *collisions;
    GPtrArray *stale; /* the URLs that it holds although they were evicted */
    ScIdMap stale_index;
    uint64_t predicted_for;
    double predicted;
} ScGate;

const char *sc_filter_kind_name(ScFilterKind kind);

/* For those who look. */

const ScShape *sc_gate_shape(const ScGate *gate);

/* The hash from which sc_shape_probe() gives the cells of @url. */
ScHash sc_gate_hash(const ScGate *gate, const ScUrl *url);

/* True: "maybe". False: "definitely not". */
bool sc_gate_passes(const ScGate *gate, ScHash hash);

/* The bit or the counter in @cell. */
uint32_t sc_gate_cell(const ScGate *gate, uint64_t cell);

/* Collisions in @cell since the filter was last sized; needs count_by_cell. */
uint64_t sc_gate_cell_collisions(const ScGate *gate, uint64_t cell);

/* The share of cells in use. Reads the whole filter. */
double sc_gate_fill(const ScGate *gate);

/* Whether @url was evicted and is still held. */
bool sc_gate_is_stale(const ScGate *gate, const ScUrl *url);

/* For the cache. */

/* Sets up a zeroed @gate for @planned entries. @config must outlive it. */
bool sc_gate_init(ScGate *gate, const ScGateConfig *config, uint64_t planned, bool sparse,
                  GError **error);
void sc_gate_destroy(ScGate *gate);

/* Whether the number of cells follows from the entries, so that sc_gate_replan() has a point. */
bool sc_gate_can_grow(const ScGate *gate);

/* Starts again with cells for @planned entries, holding only the stale URLs; the caller then
 * passes each resident to sc_gate_restore(). On failure nothing changes. */
bool sc_gate_replan(ScGate *gate, uint64_t planned, GError **error);
void sc_gate_restore(ScGate *gate, const ScUrl *url);

/* Works out the @probes of @url. They are good until the gate is resized. */
void sc_gate_probe(const ScGate *gate, const ScUrl *url, ScProbes *probes);

/* sc_gate_passes(), from @probes. */
bool sc_gate_ask(const ScGate *gate, const ScProbes *probes);

/* @url is stored. Returns its collisions. */
uint32_t sc_gate_add(ScGate *gate, const ScUrl *url, const ScProbes *probes);

/* @url leaves the cache. */
void sc_gate_remove(ScGate *gate, const ScUrl *url, const ScProbes *probes);

/* Counts a lookup that the tree did not bear out, or that the gate turned away, and names it.
 * @passed is what the gate said of @url, and @resident is the truth. */
ScGateAnswer sc_gate_count_miss(ScGate *gate, const ScUrl *url, bool passed, bool resident,
                                ScCounters *counters);
