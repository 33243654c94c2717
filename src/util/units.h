/* Numbers as people type and read them. Parsers fail with SC_ERROR_INVALID. */
#pragma once

#include "cache/cache.h"

/* A whole number from @min to @max: "1000", "1_000", "1e6". */
bool sc_parse_count(const char *text, uint64_t min, uint64_t max, uint64_t *count, GError **error);

/* A finite decimal number. */
bool sc_parse_number(const char *text, double *number, GError **error);

/* "0.01" or "1%", as 0.01. The range is the caller's to check. */
bool sc_parse_share(const char *text, double *share, GError **error);

/* "512B", "1.5MB", "64MiB" in any case (KB is 1000, KiB 1024), or a bare number of bytes. */
bool sc_parse_bytes(const char *text, uint64_t *bytes, GError **error);

/* A capacity as it was asked for. A share of the trace's distinct URLs has no amount until
 * sc_capacity_resolve(). */
typedef struct {
    ScCapacity capacity;
    double share; /* 0 unless it was given with % */
} ScCapacityChoice;

/* Entries ("1000"), bytes ("1.5MB") or a share ("10%"). */
bool sc_parse_capacity(const char *text, ScCapacityChoice *choice, GError **error);
ScCapacity sc_capacity_resolve(ScCapacityChoice choice, uint64_t distinct_urls);

/* A short text by value, so that printf("%s", sc_format_count(n).text) needs no clean-up. */
typedef struct {
    char text[40];
} ScLabel;

ScLabel sc_format_count(uint64_t count);         /* 12,345 */
ScLabel sc_format_bytes(uint64_t bytes);         /* 1.5 MB, or 64 MiB when that is exact */
ScLabel sc_format_percent(double share);         /* 84.39%, with more places when it is tiny */
ScLabel sc_format_capacity(ScCapacity capacity); /* 1,000 entries */
ScLabel sc_format_duration(double seconds);      /* 8.2 hours */
ScLabel sc_format_exact(double number);          /* for JSON and CSV: reads back the same */

/* For JSON and CSV: "1000", "20MB" or "1234567B", which sc_parse_capacity() reads back. */
ScLabel sc_format_capacity_exact(ScCapacity capacity);
