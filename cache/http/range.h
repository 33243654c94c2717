/* Byte ranges: the ones asked for, the ones sent, and the ones held (RFC 9110, 14). */
#pragma once

#include "cache/http/headers.h"

/* From `start` up to, but not including, `end`. */
typedef struct {
    uint64_t start;
    uint64_t end;
} ScRange;

/* Which bytes of a body of @total a Range header asks for; none, when they lie past its end. False
 * unless it asks for one range, rightly spelt. */
bool sc_range_parse(ScSpan header, uint64_t total, ScRange *range);

/* A Content-Range header with a range and a total. */
bool sc_content_range_parse(ScSpan header, ScRange *range, uint64_t *total);

/* @held is an array of ScRange, in order, none touching another. */
void sc_ranges_add(GArray *held, ScRange range);

/* How many bytes of @range are in @held. */
uint64_t sc_ranges_overlap(const GArray *held, ScRange range);
