/* Dates and times, as logs, spreadsheets and people write them. */
#pragma once

#include "src/trace/text/number.h"

typedef enum { SC_ORDER_UNKNOWN, SC_ORDER_DAY_FIRST, SC_ORDER_MONTH_FIRST } ScDateOrder;

typedef enum {
    SC_DATE_BAD,
    SC_DATE_AMBIGUOUS, /* 01/02/2024, while the order is unknown */
    SC_DATE_CLOCK,     /* a time of day alone, counted from midnight */
    SC_DATE_NUMBER,    /* seconds since 1970, or thousandths or less if it is too large for that */
    SC_DATE_CALENDAR,
} ScDateKind;

/* Zeroed, it is ready. It remembers the last text, since a log repeats its times. */
typedef struct {
    ScDateOrder order; /* set it if it is known; else the first date that shows it does */
    bool counts_days;  /* a bare number is 20240301, or a spreadsheet's 45352.5 */
    char last_text[48];
    size_t last_length;
    size_t clock_start, clock_length; /* of the "59:30.5" of 10:59:30.5 in it; or 0 */
    int64_t last_time;                /* less those minutes and seconds */
    ScDateKind last_kind;
} ScDateParser;

/* Sets @time to microseconds since 1970, unless @text is bad or ambiguous. A time with no zone is
 * in UTC. */
ScDateKind sc_date_parse(ScDateParser *parser, ScSpan text, int64_t *time);

/* A short cut for the commonest number: seconds, with three decimals or none. False for others. */
static inline bool sc_date_parse_seconds(ScSpan text, int64_t *time)
{
    const bool has_decimals = text.length > 4 && text.bytes[text.length - 4] == '.';
    const ScSpan whole = {text.bytes, text.length - (has_decimals ? 4 : 0)};
    uint64_t seconds;
    uint64_t thousandths = 0;

    if (whole.length > 10 || !sc_number_parse_digits(whole, &seconds) ||
        (has_decimals && !sc_number_parse_digits((ScSpan){sc_span_end(text) - 3, 3}, &thousandths)))
        return false;
    *time = (int64_t)(seconds * G_USEC_PER_SEC + thousandths * 1000);
    return true;
}

/* Whether a bare number that was read as @time could be a spreadsheet's count of days. */
bool sc_date_could_count_days(int64_t time);

typedef struct {
    char text[40];
} ScDateText;

/* "2024-03-01T10:00:00Z", with a fraction if there is one. */
ScDateText sc_date_format(int64_t time);
