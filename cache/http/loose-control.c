#include "cache/http/loose-control.h"

#include "cache/http/headers.h"

#include <inttypes.h>

#define ABSENT UINT64_MAX

static const char *const flags[] = {"no-cache", "no-store", "public", "private", "immutable"};
static const char *const timed[] = {"max-age", "max-stale", "min-fresh", "stale-while-revalidate"};
enum { NO_CACHE = 0, MAX_STALE = 1 };

typedef struct {
    ScSpan rest;
    bool has[G_N_ELEMENTS(flags)];
    uint64_t seconds[G_N_ELEMENTS(timed)];
} Reading;

static bool take(Reading *reading, const char *word)
{
    reading->rest = sc_span_skip_blanks(reading->rest);
    return sc_span_skip(&reading->rest, word);
}

/* Moves on to the next comma that is not in quotes. A backslash escapes nothing. */
static void skip_directive(Reading *reading)
{
    ScSpan *rest = &reading->rest;
    for (bool quoted = false; rest->length > 0 && (quoted || !strchr(",\n", rest->bytes[0]));) {
        quoted ^= rest->bytes[0] == '"';
        *rest = sc_span_after(*rest, 1);
    }
}

static uint64_t read_seconds(Reading *reading, uint64_t otherwise)
{
    if (take(reading, "=")) {
        reading->rest = sc_span_skip_blanks(reading->rest);
        ScSpan digits = sc_value_digits(reading->rest);
        uint64_t seconds;
        if (sc_value_number(digits, UINT64_MAX, &seconds) && seconds <= UINT32_MAX) {
            reading->rest = sc_span_after(reading->rest, digits.length);
            return seconds;
        }
    }
    skip_directive(reading);
    return otherwise;
}

static void read_directive(Reading *reading)
{
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
        if (take(reading, flags[i])) {
            reading->has[i] = true;
            if (i == NO_CACHE)
                skip_directive(reading);
            return;
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(timed); i++) {
        if (take(reading, timed[i])) {
            reading->seconds[i] = read_seconds(reading, i == MAX_STALE ? UINT32_MAX : ABSENT);
            return;
        }
    }
    skip_directive(reading);
}

char *sc_loose_control_respell(const char *value)
{
    Reading reading = {sc_span(value != NULL ? value : ""), {0}, {ABSENT, ABSENT, ABSENT, ABSENT}};
    for (bool more = true; more && !take(&reading, ",");) {
        read_directive(&reading);
        more = take(&reading, ",") || take(&reading, "\n");
    }

    /* This one is looked for apart from the rest, anywhere in the value. */
    GString *list = g_string_new(sc_list_has(value, "must-revalidate") ? "must-revalidate" : "");
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
        if (reading.has[i])
            g_string_append_printf(list, ",%s", flags[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(timed); i++)
        if (reading.seconds[i] != ABSENT)
            g_string_append_printf(list, ",%s=%" PRIu64, timed[i], reading.seconds[i]);
    return g_string_free(list, false);
}
