/* A cache's capacity, as people type and read it. */
#pragma once

#include "cache/cache.h"
#include "src/util/units.h"

/* A capacity as it was asked for. A share of the trace's distinct URLs has no amount until
 * sc_capacity_resolve(). */
typedef struct {
    ScCapacity capacity;
    double share; /* 0 unless it was given with % */
} ScCapacityChoice;

/* Entries ("1000"), bytes ("1.5MB") or a share ("10%"). */
bool sc_parse_capacity(const char *text, ScCapacityChoice *choice, GError **error);
ScCapacity sc_capacity_resolve(ScCapacityChoice choice, uint64_t distinct_urls);

/* @share of @count, rounded down. */
uint64_t sc_share_of_count(double share, uint64_t count);

ScLabel sc_format_capacity(ScCapacity capacity); /* 1,000 entries */

/* For JSON and CSV: "1000", "20MB" or "1234567B", which sc_parse_capacity() reads back. */
ScLabel sc_format_capacity_exact(ScCapacity capacity);
