/* Numbers as people type and read them. Parsers fail with SC_ERROR_INVALID. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Since GLib 2.76 this is a macro, in which a label's text would end before it is read. */
#undef g_string_append

#define SC_MAX_BYTES (UINT64_C(1) << 56)

/* For writing parsers: reads the decimal number that @text begins with and returns what follows it
 * and any spaces, or NULL; and fails with `"text" is not @expected`. */
const char *sc_parse_leading_number(const char *text, double *number);
bool sc_parse_refuse(const char *text, const char *expected, GError **error);

/* A whole number from @min to @max: "1000", "1_000", "1e6". */
bool sc_parse_count(const char *text, uint64_t min, uint64_t max, uint64_t *count, GError **error);

/* A finite decimal number. */
bool sc_parse_number(const char *text, double *number, GError **error);

/* "0.01" or "1%", as 0.01. The range is the caller's to check. */
bool sc_parse_share(const char *text, double *share, GError **error);

/* "512B", "1.5MB", "64MiB" in any case (KB is 1000, KiB 1024), or a bare number of bytes. */
bool sc_parse_bytes(const char *text, uint64_t *bytes, GError **error);

/* "90s", "10m", "1.5h", "7d", "2 weeks" or a bare number of seconds, as microseconds. */
#define SC_MAX_YEARS 100
bool sc_parse_duration(const char *text, int64_t *time, GError **error);

/* A short text by value, so that printf("%s", sc_format_count(n).text) needs no clean-up. */
typedef struct {
    char text[40];
} ScLabel;

ScLabel sc_label(const char *format, ...) G_GNUC_PRINTF(1, 2);

ScLabel sc_format_count(uint64_t count);        /* 12,345 */
ScLabel sc_format_bytes(uint64_t bytes);        /* 1.5 MB, or 64 MiB when that is exact */
ScLabel sc_format_percent(double share);        /* 84.39%, with more places when it is tiny */
ScLabel sc_format_duration(double seconds);     /* 8.2 hours */
ScLabel sc_format_exact(double number);         /* for JSON and CSV: reads back the same */
ScLabel sc_format_bytes_exact(uint64_t bytes);  /* likewise: 20MB, 1234567B */
ScLabel sc_format_duration_exact(int64_t time); /* likewise: 90s, 10m, from microseconds */

/* "1 URL", "2 URLs". */
ScLabel sc_counted(uint64_t count, const char *noun);
