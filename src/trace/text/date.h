/* Dates and times, as logs, spreadsheets and people write them. */
#pragma once

#include "src/trace/text/words.h"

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
    int64_t last_time;
    ScDateKind last_kind;
} ScDateParser;

/* Sets @time to microseconds since 1970, unless @text is bad or ambiguous. A time with no zone is
 * in UTC. */
ScDateKind sc_date_parse(ScDateParser *parser, ScSpan text, int64_t *time);

/* Whether a bare number that was read as @time could be a spreadsheet's count of days. */
bool sc_date_could_count_days(int64_t time);

typedef struct {
    char text[40];
} ScDateText;

/* "2024-03-01T10:00:00Z", with a fraction if there is one. */
ScDateText sc_date_format(int64_t time);
