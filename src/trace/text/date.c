#include "src/trace/text/date.h"

#include "src/trace/text/number.h"

#include <inttypes.h>
#include <math.h>

enum { SECOND = G_USEC_PER_SEC, DAY_SECONDS = 86400, JULIAN_1970 = 719163, SERIAL_1970 = 25569 };

typedef struct {
    int value;
    size_t digits;
} Number;

/* A date taken apart, in whatever order it came. */
typedef struct {
    ScSpan rest;
    Number numbers[3]; /* of the date itself */
    size_t count;
    int month;   /* from its name, or 0 */
    bool dotted; /* 01.02.2024 has the day first wherever it is written */
    bool has_clock;
    ScSpan clock; /* from its minutes on; absent unless it has seconds */
    int hour, minute, second, microsecond;
    int zone_minutes;
} Parts;

static const struct {
    const char *names;
    int hours;
} zones[] = {{"z ut utc gmt", 0}, {"edt", -4}, {"est cdt", -5}, {"cst mdt", -6}, {"mst pdt", -7},
             {"pst", -8},         {"cet", 1},  {"cest eet", 2}, {"eest", 3},     {"jst", 9}};

static bool take(Parts *parts, char byte)
{
    if (parts->rest.length == 0 || parts->rest.bytes[0] != byte)
        return false;
    parts->rest = sc_span_after(parts->rest, 1);
    return true;
}

static bool at_digit(const Parts *parts)
{
    return parts->rest.length > 0 && sc_is_digit(parts->rest.bytes[0]);
}

static Number take_number(Parts *parts, size_t most_digits)
{
    Number number = {0};

    for (; number.digits < most_digits && at_digit(parts); number.digits++) {
        number.value = number.value * 10 + (parts->rest.bytes[0] - '0');
        parts->rest = sc_span_after(parts->rest, 1);
    }
    return number;
}

static int take_microseconds(Parts *parts)
{
    Number fraction = take_number(parts, 6);

    for (; fraction.digits < 6; fraction.digits++)
        fraction.value *= 10;
    while (at_digit(parts))
        take_number(parts, 1);
    return fraction.value;
}

/* What follows the hour, with colons or without. */
static bool take_clock(Parts *parts, int hour)
{
    const char *const minutes = parts->rest.bytes;
    const Number minute = take_number(parts, 2);

    if (parts->has_clock || minute.digits != 2)
        return false;
    parts->has_clock = true;
    parts->hour = hour;
    parts->minute = minute.value;
    if (take(parts, ':') || at_digit(parts)) {
        const Number second = take_number(parts, 2);

        if (second.digits != 2)
            return false;
        parts->second = second.value;
        if (take(parts, '.') || take(parts, ','))
            parts->microsecond = take_microseconds(parts);
        parts->clock = sc_span_between(minutes, parts->rest.bytes);
    }
    return !at_digit(parts);
}

static bool take_zone(Parts *parts, int sign)
{
    const Number hours = take_number(parts, 2);

    take(parts, ':');

    const Number minutes = take_number(parts, 2);
    parts->zone_minutes = sign * (hours.value * 60 + minutes.value);
    /* Whatever follows, such as "(Central European Time)", only names the zone. */
    if (!at_digit(parts) && parts->count + (parts->month != 0) == 3)
        parts->rest.length = 0;
    return hours.digits > 0 && hours.value < 24 && minutes.value < 60 && minutes.digits != 1;
}

static bool take_digits(Parts *parts)
{
    const bool dated = parts->count + (parts->month != 0) == 3;
    const Number number = take_number(parts, dated ? 2 : 8);

    if ((number.digits <= 2 && take(parts, ':')) || dated)
        return take_clock(parts, number.value);
    if (number.digits == 8 && parts->count == 0 && parts->month == 0) {
        parts->numbers[parts->count++] = (Number){number.value / 10000, 4};
        parts->numbers[parts->count++] = (Number){number.value / 100 % 100, 2};
        parts->numbers[parts->count++] = (Number){number.value % 100, 2};
        return true;
    }
    parts->numbers[parts->count++] = number;
    parts->dotted |= parts->count == 1 && take(parts, '.');
    return number.digits <= 4;
}

/* From 1, or 0: the month that @word is the name of, or its first three letters or more. */
static int find_month(ScSpan word)
{
    static const char *const names[] = {"january",   "february", "march",    "april",
                                        "may",       "june",     "july",     "august",
                                        "september", "october",  "november", "december"};

    for (int i = 0; word.length >= 3 && i < 12; i++)
        if ((word.bytes[0] | ' ') == names[i][0] &&
            g_ascii_strncasecmp(word.bytes, names[i], word.length) == 0)
            return i + 1;
    return 0;
}

static bool take_word(Parts *parts)
{
    ScSpan word = {parts->rest.bytes, 0};

    while (word.length < parts->rest.length && g_ascii_isalpha(word.bytes[word.length]))
        word.length++;
    parts->rest = sc_span_after(parts->rest, word.length);
    if (word.length == 1 && (word.bytes[0] == 'T' || word.bytes[0] == 'Z'))
        return true;
    if (parts->month == 0 && parts->count < 3 && (parts->month = find_month(word)) != 0)
        return true;
    if (sc_span_is_among(word, "am pm")) {
        if (!parts->has_clock || parts->hour > 12)
            return false;
        parts->hour = parts->hour % 12 + (sc_span_is(word, "pm") ? 12 : 0);
        return true;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(zones); i++) {
        if (sc_span_is_among(word, zones[i].names)) {
            parts->zone_minutes = zones[i].hours * 60;
            return true;
        }
    }
    return sc_span_is_among(word, "t at st nd rd th mon tue wed thu fri sat sun monday tuesday "
                                  "wednesday thursday friday saturday sunday");
}

static bool take_piece(Parts *parts)
{
    static const char no_break_space[] = "\xc2\xa0";
    static const char narrow_space[] = "\xe2\x80\xaf"; /* before "PM", from ICU 72 on */
    const char byte = parts->rest.bytes[0];

    if (sc_is_digit(byte))
        return take_digits(parts);
    if (g_ascii_isalpha(byte))
        return take_word(parts);
    if (sc_span_starts(parts->rest, no_break_space) || sc_span_starts(parts->rest, narrow_space)) {
        parts->rest = sc_span_after(parts->rest, byte == no_break_space[0] ? 2 : 3);
        return true;
    }
    take(parts, byte);
    if (parts->has_clock && (byte == '+' || byte == '-'))
        return take_zone(parts, byte == '+' ? 1 : -1);
    return byte == ' ' || byte == '/' || byte == '-' || byte == ':' || byte == '.' || byte == ',' ||
           byte == '_' || byte == '[' || byte == ']';
}

/* Puts the date's numbers in the order year, month, day. */
static ScDateKind arrange(ScDateOrder *order, const Parts *parts, Number date[3])
{
    const Number *numbers = parts->numbers;
    const bool year_first = numbers[0].digits > 2;

    if (parts->count + (parts->month != 0) != 3)
        return SC_DATE_BAD;
    if (parts->month != 0) {
        date[0] = numbers[!year_first];
        date[1] = (Number){parts->month, 2};
        date[2] = numbers[year_first];
        return SC_DATE_CALENDAR;
    }
    if (year_first) {
        memcpy(date, numbers, sizeof parts->numbers);
        return SC_DATE_CALENDAR;
    }
    if (MIN(numbers[0].value, numbers[1].value) > 12 ||
        MIN(numbers[0].value, numbers[1].value) == 0 ||
        MAX(numbers[0].value, numbers[1].value) > 31)
        return SC_DATE_BAD;
    if (*order == SC_ORDER_UNKNOWN) {
        if (numbers[1].value > 12)
            *order = SC_ORDER_MONTH_FIRST;
        else if (numbers[0].value > 12 || parts->dotted)
            *order = SC_ORDER_DAY_FIRST;
        else if (numbers[0].value != numbers[1].value)
            return SC_DATE_AMBIGUOUS;
    }
    date[0] = numbers[2];
    date[1] = numbers[*order == SC_ORDER_DAY_FIRST];
    date[2] = numbers[*order != SC_ORDER_DAY_FIRST];
    return SC_DATE_CALENDAR;
}

static bool count_days(const Number date[3], int64_t *days)
{
    /* Two-digit years run from 1969 to 2068, as in POSIX. */
    const int century = date[0].digits > 2 ? 0 : date[0].value < 69 ? 2000 : 1900;
    const GDateYear year = (GDateYear)(century + date[0].value);
    GDate calendar;

    if ((date[0].digits != 2 && date[0].digits != 4) || date[2].value > 31 ||
        !g_date_valid_dmy((GDateDay)date[2].value, (GDateMonth)date[1].value, year))
        return false;
    g_date_clear(&calendar, 1);
    g_date_set_dmy(&calendar, (GDateDay)date[2].value, (GDateMonth)date[1].value, year);
    *days = (int64_t)g_date_get_julian(&calendar) - JULIAN_1970;
    return true;
}

static ScDateKind parse_calendar(ScDateParser *parser, ScSpan text, int64_t *time)
{
    Parts parts = {.rest = text};
    ScDateKind kind = SC_DATE_CLOCK;
    int64_t days = 0;
    Number date[3];

    while (parts.rest.length > 0)
        if (!take_piece(&parts))
            return SC_DATE_BAD;
    if (parts.hour * 60 + parts.minute > 24 * 60 || parts.minute > 59 || parts.second > 60)
        return SC_DATE_BAD;
    if (parts.count > 0 || parts.month != 0 || !parts.has_clock) {
        kind = arrange(&parser->order, &parts, date);
        if (kind != SC_DATE_CALENDAR)
            return kind;
        if (!count_days(date, &days))
            return SC_DATE_BAD;
    }

    if (parts.clock.length > 0 && parts.hour < 24) {
        parser->clock_start = (size_t)(parts.clock.bytes - text.bytes);
        parser->clock_length = parts.clock.length;
    }

    const int seconds = (parts.hour * 60 + parts.minute - parts.zone_minutes) * 60 + parts.second;
    *time = (days * DAY_SECONDS + seconds) * SECOND + parts.microsecond;
    return kind;
}

/* As seconds, 10^11 would be past the year 5000; as milliseconds it is in 1973. Windows counts
 * tenths of a microsecond from 1601, and its numbers as nanoseconds would be in the 1970s. */
static int64_t scale_to_microseconds(uint64_t whole, int millionths)
{
    const uint64_t windows_1970 = UINT64_C(116444736000000000);

    if (whole >= windows_1970 && whole < 2 * windows_1970)
        return (int64_t)((whole - windows_1970) / 10);
    if (whole < UINT64_C(100000000000))
        return (int64_t)whole * SECOND + millionths;
    if (whole < UINT64_C(100000000000000))
        return (int64_t)whole * 1000 + millionths / 1000;
    return (int64_t)(whole < UINT64_C(100000000000000000) ? whole : whole / 1000);
}

/* Digits with a fraction or without, kept exact; or else an exponent, as spreadsheets write. */
static bool parse_count(ScSpan text, uint64_t *whole, int *millionths)
{
    Parts parts = {.rest = text};
    double number;

    *millionths = 0;
    if (sc_number_parse_digits(text, whole))
        return true;
    if (sc_number_take_digits(&parts.rest, whole)) {
        *millionths = take(&parts, '.') || take(&parts, ',') ? take_microseconds(&parts) : 0;
        if (parts.rest.length == 0)
            return true;
    }
    if (!sc_number_parse_real(text, &number) || number < 0 || number >= 1e19)
        return false;
    *whole = (uint64_t)number;
    *millionths = (int)lround((number - floor(number)) * SECOND);
    return true;
}

static bool is_serial_day(uint64_t number)
{
    return number > SERIAL_1970 && number < 3 * SERIAL_1970;
}

bool sc_date_could_count_days(int64_t time)
{
    return is_serial_day((uint64_t)(time / SECOND));
}

static ScDateKind parse(ScDateParser *parser, ScSpan text, int64_t *time)
{
    uint64_t whole;
    int millionths;

    if (!parse_count(text, &whole, &millionths))
        return parse_calendar(parser, text, time);
    /* 20240301100000 would be the year 2611 in milliseconds. */
    if (((text.length == 14 && (sc_span_starts(text, "19") || sc_span_starts(text, "20"))) ||
         (text.length == 8 && parser->counts_days)) &&
        parse_calendar(parser, text, time) == SC_DATE_CALENDAR)
        return SC_DATE_CALENDAR;
    if (parser->counts_days && is_serial_day(whole)) {
        *time = ((int64_t)(whole - SERIAL_1970) * DAY_SECONDS +
                 lround((double)millionths * DAY_SECONDS / SECOND)) *
                SECOND;
        return SC_DATE_CALENDAR;
    }
    *time = scale_to_microseconds(whole, millionths);
    return SC_DATE_NUMBER;
}

/* The microseconds in "59:30" or "59:30.25", or -1 for any other text. */
static inline int64_t read_minutes(const char *text, size_t length)
{
    int64_t time = 0;
    int64_t place = SECOND;

    if (length < 5 || text[2] != ':' || (length > 5 && text[5] != '.'))
        return -1;
    for (size_t at = 0; at <= 3; at += 3) {
        if (text[at] < '0' || text[at] > '5' || !sc_is_digit(text[at + 1]))
            return -1;
        time = time * 60 + (text[at] - '0') * 10 + (text[at + 1] - '0');
    }
    time *= SECOND;
    for (size_t at = 6; at < length; at++) {
        if (!sc_is_digit(text[at]))
            return -1;
        place /= 10;
        time += place * (text[at] - '0');
    }
    return time;
}

/* A log's next time is nearly always the last one, or in the same hour. */
static inline bool read_like_last(const ScDateParser *parser, ScSpan text, int64_t *time)
{
    const size_t start = parser->clock_start;
    const size_t end = start + parser->clock_length;

    if (text.length != parser->last_length || memcmp(text.bytes, parser->last_text, start) != 0 ||
        memcmp(text.bytes + end, parser->last_text + end, text.length - end) != 0)
        return false;

    const int64_t minutes = end > start ? read_minutes(text.bytes + start, end - start) : 0;
    *time = parser->last_time + minutes;
    return minutes >= 0;
}

ScDateKind sc_date_parse(ScDateParser *parser, ScSpan text, int64_t *time)
{
    if (text.length == 0)
        return SC_DATE_BAD;
    if (read_like_last(parser, text, time))
        return parser->last_kind;
    if (!parser->counts_days && sc_date_parse_seconds(text, time))
        return SC_DATE_NUMBER;
    parser->last_length = parser->clock_start = parser->clock_length = 0;

    const ScDateKind kind = parse(parser, text, time);
    const int64_t minutes = read_minutes(text.bytes + parser->clock_start, parser->clock_length);

    if (minutes < 0)
        parser->clock_start = parser->clock_length = 0;
    if (kind > SC_DATE_AMBIGUOUS && text.length <= sizeof parser->last_text) {
        memcpy(parser->last_text, text.bytes, text.length);
        parser->last_length = text.length;
        parser->last_time = *time - MAX(minutes, 0);
        parser->last_kind = kind;
    }
    return kind;
}

ScDateText sc_date_format(int64_t time)
{
    const int64_t fraction = (time % SECOND + SECOND) % SECOND;
    const time_t seconds = (time - fraction) / SECOND;
    ScDateText result;
    struct tm fields;

    gmtime_r(&seconds, &fields);

    const size_t length = (size_t)g_snprintf(
        result.text, sizeof result.text, "%04d-%02d-%02dT%02d:%02d:%02d", fields.tm_year + 1900,
        fields.tm_mon + 1, fields.tm_mday, fields.tm_hour, fields.tm_min, fields.tm_sec);
    const int places = fraction == 0 ? 0 : fraction % 1000 == 0 ? 3 : 6;
    g_snprintf(result.text + length, sizeof result.text - length, "%s%.*" PRId64 "Z",
               places > 0 ? "." : "", places, places == 3 ? fraction / 1000 : fraction);
    return result;
}
