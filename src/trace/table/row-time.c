/* A row's time: from one field or two, in the unit that its name gives, and never by a guess. */
#include "src/trace/table/row.h"

#include <math.h>

/* A bare number below this many microseconds, beside a date, is a duration rather than a time. */
#define EARLIEST_TIMESTAMP (INT64_C(100000000) * G_USEC_PER_SEC)

/* A time, a date, or a date with the time of day in another field. Sets @text to the one that
 * could not be read. */
static ScDateKind parse_time(ScRowReader *reader, const ScFields *row, ScSpan *text, int64_t *time)
{
    ScDateKind kind = SC_DATE_BAD;
    int64_t day;

    *text = row->of[SC_FIELD_TIME];
    if (!sc_span_is_nothing(*text)) {
        kind = sc_date_parse(&reader->times, *text, time);
        if (sc_span_is_nothing(row->of[SC_FIELD_DATE]) ||
            !(kind == SC_DATE_CLOCK || (kind == SC_DATE_NUMBER && *time < EARLIEST_TIMESTAMP)))
            return kind;
    }
    *text = row->of[SC_FIELD_DATE];

    const ScDateKind date_kind = sc_date_parse(&reader->dates, *text, &day);
    if (date_kind > SC_DATE_AMBIGUOUS)
        *time = kind == SC_DATE_CLOCK && day % G_TIME_SPAN_DAY == 0 ? day + *time : day;
    return date_kind;
}

/* A number that is large enough to count from 1970 has shown its unit already. */
static void apply_time_unit(const ScFieldUnit *unit, ScSpan text, int64_t *time)
{
    double number;

    if (unit->seconds != 1 && sc_number_parse_real(text, &number) &&
        number * unit->seconds < (double)EARLIEST_TIMESTAMP / G_USEC_PER_SEC)
        *time = llround(number * unit->seconds * G_USEC_PER_SEC);
}

void sc_row_learn_date_order(ScRowReader *reader, const ScFields *row)
{
    ScSpan text;
    int64_t time;

    parse_time(reader, row, &text, &time);
}

/* If only the order depends on such a date, its row stays behind the row before it. */
static bool doubt_date(ScRowReader *reader, ScSpan text, GError **error)
{
    ScTraceFile *file = reader->file;
    const bool is_needed = !file->options->skip_times || file->findings->info.has_ttls;

    if (!is_needed && (file->skips_times || reader->warned_of_time))
        return true;

    g_autofree char *doubt =
        g_strdup_printf("the date %s could have the day or the month first%s; say which with "
                        "--date-order dmy or --date-order mdy",
                        sc_span_quote(text).text, is_needed ? "" : ", so such rows are not sorted");
    if (is_needed)
        return sc_file_fail(file, error, SC_ERROR_INPUT, "%s", doubt);
    reader->warned_of_time = true;
    sc_file_warn(file, "%s", doubt);
    return true;
}

bool sc_row_read_time(ScRowReader *reader, const ScFields *row, int64_t *time, GError **error)
{
    ScTraceFile *file = reader->file;
    ScSpan text;
    const ScDateKind kind = parse_time(reader, row, &text, time);

    /* Only the first time is doubted, as times that count up from 0 pass through this range. */
    if (G_UNLIKELY(reader->units[SC_FIELD_TIME] != NULL) && kind == SC_DATE_NUMBER)
        apply_time_unit(reader->units[SC_FIELD_TIME], text, time);
    else if (G_UNLIKELY(!reader->has_read_time) && kind == SC_DATE_NUMBER &&
             sc_date_could_count_days(*time))
        sc_file_warn(file,
                     "read the time %s as seconds; if it is a spreadsheet's count of days, name "
                     "its column \"date\"",
                     sc_span_quote(text).text);
    reader->has_read_time = true;
    if (G_LIKELY(kind > SC_DATE_AMBIGUOUS))
        return true;
    *time = SC_NO_TIME;
    if (kind == SC_DATE_AMBIGUOUS)
        return doubt_date(reader, text, error);
    if (sc_span_is_nothing(text) || reader->warned_of_time)
        return true;
    if (file->options->strict)
        return sc_file_malformed_text(file, error, "not a time", text);
    reader->warned_of_time = true;
    sc_file_warn(file, "cannot read the time %s; such requests count, but have no time",
                 sc_span_quote(text).text);
    return true;
}
