/* Each value runs to the first place where the text after it stands. If it then looks wrong, or the
 * rest of the line does not fit, the next such place is tried. */
#include "src/trace/text/log-format.h"

#include "src/trace/text/number.h"

#include <inttypes.h>
#include <math.h>
#include <time.h>

enum {
    SHORTEST_DATE = 19, /* 2024-03-01T10:00:00 */
    COMMON_DATE = 26,   /* 01/Mar/2024:10:00:00 +0000 */
    LONGEST_DATE = 96,
    LONGEST_ADDRESS = 64,
    /* Trying again is paid for in bytes looked at, so that no line can take long. */
    BUDGET_FOR_EACH_BYTE = 16,
    BUDGET_FOR_EACH_LINE = 8192,
    COST_OF_A_TRY = 8,
};

/* Where a value is being tried. */
typedef struct {
    const char *start, *stop;
    bool is_checked; /* it is known to look right */
} Place;

typedef struct {
    const ScLogStep *last_step;
    const char *end;
    unsigned rules;
    bool skips_escaped_quotes;
    bool met_escaped_quote;
    int64_t budget;
    ScFields *fields;
    struct tm *time;
    double fraction;
} Matcher;

/* Past @literal, if it stands at @at; else NULL. */
static inline const char *skip_literal(const GString *literal, const char *at, const char *end)
{
    for (const char *wanted = literal->str; *wanted != '\0'; wanted++) {
        if (at == end || (*at != *wanted && !(*wanted == ' ' && *at == '\t')))
            return NULL;
        at++;
        /* Blanks after the literal's last are left to the next value, which may be empty. */
        while (*wanted == ' ' && wanted[1] != '\0' && at < end && sc_is_blank(*at))
            at++;
    }
    return at;
}

static bool is_number(ScSpan value)
{
    for (size_t i = 0; i < value.length; i++)
        if (!sc_is_digit(value.bytes[i]) && (value.bytes[i] < '+' || value.bytes[i] > '.'))
            return false;
    return value.length > 0;
}

static bool is_capitals(ScSpan value)
{
    for (size_t i = 0; i < value.length; i++)
        if (!g_ascii_isupper(value.bytes[i]) && value.bytes[i] != '_' && value.bytes[i] != '-')
            return false;
    return true;
}

static bool is_address(ScSpan value)
{
    char text[LONGEST_ADDRESS] = "";

    memcpy(text, value.bytes, MIN(value.length, sizeof text - 1));
    return g_hostname_is_ip_address(text);
}

/* A dotted name, or any name with a port. An address could be a client's, unless it has a port as
 * short as a server's. */
static bool is_plainly_host(ScSpan value)
{
    const char *colon = sc_span_last(value, ':');
    const ScSpan name = colon != NULL ? sc_span_between(value.bytes, colon) : value;
    const ScSpan port = sc_span_after(value, name.length + (colon != NULL));

    if (colon == NULL)
        return sc_span_is_host_name(name);
    return sc_span_is_digits(port) && !sc_span_has(name, ':') &&
           (sc_span_is_host_name(name) ||
            (port.length <= 4 && (g_ascii_isalpha(value.bytes[0]) || is_address(name))));
}

static bool begins_with_zone(ScSpan text)
{
    sc_span_skip(&text, " ");
    return text.length > 4 && (text.bytes[0] == '+' || text.bytes[0] == '-') &&
           sc_span_is_digits((ScSpan){text.bytes + 1, 2}) &&
           (text.bytes[3] == ':' || sc_is_digit(text.bytes[3]));
}

static inline bool fits(const Matcher *matcher, ScValueKind kind, ScSpan value)
{
    const bool is_guess = matcher->rules & SC_LOG_GUESSING;

    switch (kind) {
    case SC_VALUE_TEXT:
        /* nginx lists the answers of several upstreams as "502, 200". */
        return value.length == 0 || value.bytes[value.length - 1] != ',' ||
               sc_span_end(value) == matcher->end || *sc_span_end(value) != ' ';
    case SC_VALUE_NUMBER:
    case SC_VALUE_FRACTION:
        return is_number(value) || (value.length == 0 && !is_guess);
    case SC_VALUE_STATUS:
        return value.length == 3 ? sc_span_is_digits(value) : sc_span_is_among(value, "- 0 -1");
    case SC_VALUE_CAPITALS:
        return is_capitals(value);
    case SC_VALUE_ADDRESSES:
        return !is_guess || sc_span_is_among(value, "- unknown") ||
               is_address(sc_span_first_client(value));
    case SC_VALUE_HOST:
        return is_guess ? value.length > 0 && is_plainly_host(value)
                        : !sc_span_has(value, '/') && !sc_span_has(value, ',');
    case SC_VALUE_PATH:
        return value.length == 0 || value.bytes[0] != '"';
    case SC_VALUE_DATE:
        return value.length <= LONGEST_DATE && !sc_span_has(value, '[') &&
               (sc_span_end(value) == matcher->end || *sc_span_end(value) == ']' ||
                !begins_with_zone(sc_span_between(sc_span_end(value), matcher->end)));
    default:
        return value.length > 0;
    }
}

static bool may_hold_blanks(const Matcher *matcher, ScValueKind kind)
{
    return kind == SC_VALUE_TEXT || kind == SC_VALUE_PATH || kind == SC_VALUE_DATE ||
           (kind == SC_VALUE_ADDRESSES && !(matcher->rules & SC_LOG_GUESSING));
}

/* The first @byte or blank from @at on, or else the line's end. It looks at 16 bytes at a time,
 * because a loop over words of every length is mispredicted at its end. */
static inline const char *find_byte_or_blank(const char *at, const char *end, char byte)
{
    typedef char Bytes __attribute__((vector_size(16)));

    for (; end - at >= (ptrdiff_t)sizeof(Bytes); at += sizeof(Bytes)) {
        Bytes bytes;
        uint64_t halves[2];

        memcpy(&bytes, at, sizeof bytes);
        bytes = (Bytes)((bytes == byte) | (bytes == ' ') | (bytes == '\t'));
        memcpy(halves, &bytes, sizeof halves);
        if (halves[0] != 0)
            return at + __builtin_ctzll(GUINT64_FROM_LE(halves[0])) / 8;
        if (halves[1] != 0)
            return at + 8 + __builtin_ctzll(GUINT64_FROM_LE(halves[1])) / 8;
    }
    while (at < end && *at != byte && !sc_is_blank(*at))
        at++;
    return at;
}

/* The next place from @at on where @step's value, which begins at @start, could end. */
static inline __attribute__((always_inline)) const char *
find_stop(const Matcher *matcher, const ScLogStep *step, const char *start, const char *at)
{
    const char *const end = matcher->end;
    char byte = step->after->str[0];

    if (byte == '\0' && step != matcher->last_step)
        byte = '/'; /* a path follows at once */
    if (may_hold_blanks(matcher, step->kind) && byte != ' ') {
        const char *found = byte != '\0' ? memchr(at, byte, (size_t)(end - at)) : NULL;

        return found != NULL ? found : end;
    }
    at = find_byte_or_blank(at, end, byte);
    while ((step->kind == SC_VALUE_CLIENTS || step->kind == SC_VALUE_ADDRESSES) && at < end &&
           at > start && *at == ' ' && at[-1] == ',')
        at = find_byte_or_blank(at + 1, end, byte);
    return at;
}

/* Where the part of the time that begins at @start ends, or NULL. */
static const char *take_time_part(Matcher *matcher, const ScLogStep *step, const char *start)
{
    char text[LONGEST_DATE] = "";

    memcpy(text, start, MIN((size_t)(matcher->end - start), sizeof text - 1));

    const char *rest = strptime(text, step->strftime, matcher->time);
    return rest != NULL ? start + (rest - text) : NULL;
}

static double read_fraction(ScSpan digits)
{
    double fraction = 0;

    for (size_t i = digits.length; i > 0; i--)
        fraction =
            (fraction + (sc_is_digit(digits.bytes[i - 1]) ? digits.bytes[i - 1] - '0' : 0)) / 10;
    return fraction;
}

/* A date or a request line that stands in no brackets or quotes may itself hold the text that is to
 * end it, so the search for that begins further on. */
static inline const char *earliest_stop(Matcher *matcher, const ScLogStep *step, const char *start)
{
    const size_t left = (size_t)(matcher->end - start);

    if (step->kind == SC_VALUE_DATE && step->after->str[0] != ']')
        return start + MIN(SHORTEST_DATE, left);
    if (step->field != SC_FIELD_REQUEST || step->after->str[0] == '"')
        return start;

    const char *protocol = memmem(start, left, " HTTP/", strlen(" HTTP/"));
    matcher->budget -= (protocol != NULL ? protocol : matcher->end) - start;
    return protocol != NULL ? protocol + strlen(" HTTP/") : start;
}

/* The length of the value at @start if it is of the usual sort for @step, and so needs no search
 * and no check: digits, a "-", or a time such as 01/Mar/2024:10:00:00 +0000. Else 0. */
static inline size_t usual_length(const ScLogStep *step, const char *start, size_t left)
{
    const char stop = step->after->str[0];
    size_t length = 0;

    switch (step->kind) {
    case SC_VALUE_STATUS:
        length = left > 3 && sc_is_digit(start[0]) && sc_is_digit(start[1]) && sc_is_digit(start[2])
                     ? 3
                     : 0;
        break;
    case SC_VALUE_NUMBER:
        while (length < left && sc_is_digit(start[length]))
            length++;
        break;
    case SC_VALUE_TEXT:
        length = left > 1 && start[0] == '-';
        break;
    case SC_VALUE_DATE:
        length = left > COMMON_DATE && start[2] == '/' && start[11] == ':' && start[20] == ' '
                     ? COMMON_DATE
                     : 0;
        break;
    default:
        return 0;
    }
    return length < left && start[length] == (stop != '\0' ? stop : ' ') &&
                   (stop != '\0' || step->kind == SC_VALUE_NUMBER)
               ? length
               : 0;
}

/* Where @step's value is first tried, if it begins at @start. Its stop is NULL if it is nowhere. */
static inline Place first_place(Matcher *matcher, const ScLogStep *step, const char *start)
{
    const size_t length = usual_length(step, start, (size_t)(matcher->end - start));

    matcher->budget -= (int64_t)length;
    if (length > 0)
        return (Place){start, start + length, true};
    if (G_UNLIKELY(step->kind == SC_VALUE_STRFTIME))
        return (Place){start, take_time_part(matcher, step, start), true};
    /* Words may be padded, to line up in columns. */
    while (start < matcher->end && *start == ' ' && !may_hold_blanks(matcher, step->kind))
        start++;

    const char *stop = find_stop(matcher, step, start, earliest_stop(matcher, step, start));
    matcher->budget -= stop - start;
    return (Place){start, stop, false};
}

/* Lengthens the value at @place to the next stop, if there is one. */
static bool next_place(Matcher *matcher, const ScLogStep *step, Place *place)
{
    const char *const last = place->stop;

    if (last == NULL || step->kind == SC_VALUE_EMPTY || step->kind == SC_VALUE_STRFTIME ||
        last == matcher->end || matcher->budget < 0 ||
        (sc_is_blank(*last) && !may_hold_blanks(matcher, step->kind)))
        return false;
    place->is_checked = false;
    place->stop = find_stop(matcher, step, place->start, last + 1);
    matcher->budget -=
        COST_OF_A_TRY + (place->stop - (step->kind == SC_VALUE_TEXT ? last : place->start));
    return true;
}

/* Takes the value at @place and the literal after it, and returns what follows; or else NULL. */
static inline const char *take_value(Matcher *matcher, const ScLogStep *step, Place place)
{
    const char *next =
        place.stop != NULL ? skip_literal(step->after, place.stop, matcher->end) : NULL;

    if (next == NULL)
        return NULL;

    const ScSpan value = sc_span_between(place.start, place.stop);
    if (place.is_checked) {
        matcher->fields->of[step->field] = value;
        return next;
    }
    if (G_UNLIKELY(value.length > 0 && place.stop[-1] == '\\' && step->after->str[0] == '"')) {
        matcher->met_escaped_quote = true;
        if (matcher->skips_escaped_quotes)
            return NULL;
    }
    if (!fits(matcher, step->kind, value))
        return NULL;
    if (G_UNLIKELY(step->kind == SC_VALUE_FRACTION))
        matcher->fraction = read_fraction(value);
    matcher->fields->of[step->field] =
        may_hold_blanks(matcher, step->kind) ? sc_span_trim(value) : value;
    return next;
}

/* The end of a quoted text or a client at @start, if it needs no check or trimming; else NULL. */
static inline const char *plain_stop(const ScLogStep *step, const char *start, const char *end)
{
    const char byte = step->after->str[0];
    const char *stop = NULL;

    if (step->kind == SC_VALUE_TEXT && byte == '"')
        stop = memchr(start, '"', (size_t)(end - start));
    else if (step->kind == SC_VALUE_CLIENTS && byte == ' ')
        stop = find_byte_or_blank(start, end, ' ');
    return stop != NULL && stop > start && !sc_is_blank(*start) && !sc_is_blank(stop[-1]) &&
                   stop[-1] != '\\' && stop[-1] != ','
               ? stop
               : NULL;
}

/* A short cut for nearly every value of nearly every line: first_place() and take_value() in one,
 * where the value is of the usual sort and its literal stands exactly as written. Else NULL. */
static inline const char *take_usual(Matcher *matcher, const ScLogStep *step, const char *start,
                                     Place *place)
{
    const size_t length = usual_length(step, start, (size_t)(matcher->end - start));
    const char *const stop = length > 0 ? start + length : plain_stop(step, start, matcher->end);
    const GString *literal = step->after;

    if (stop == NULL || (size_t)(matcher->end - stop) < literal->len)
        return NULL;
    for (size_t i = 0; i < literal->len; i++) {
        if (stop[i] != literal->str[i])
            return NULL;
    }
    matcher->budget -= stop - start;
    matcher->fields->of[step->field] = sc_span_between(start, stop);
    *place = (Place){start, stop, true};
    return stop + literal->len;
}

/* Goes forward while the values fit, and back to the last one that can be longer when they don't.
 */
static bool match_steps(Matcher *matcher, const ScLogStep *first, const char *line)
{
    Place places[SC_MOST_LOG_STEPS + 2];
    Place *place = places;
    const ScLogStep *step = first;

    *place = (Place){line, line, true};
    for (;;) {
        const char *next = take_value(matcher, step, *place);

        for (const char *further;
             next != NULL && step != matcher->last_step &&
             (further = take_usual(matcher, step + 1, next, place + 1)) != NULL;
             step++, place++)
            next = further;
        if (next != NULL && step != matcher->last_step) {
            *++place = first_place(matcher, ++step, next);
            continue;
        }
        if (next != NULL &&
            (next == matcher->end || ((matcher->rules & SC_LOG_OPEN_ENDED) && sc_is_blank(*next))))
            return true;
        for (; !next_place(matcher, step, place); step--, place--) {
            if (step == first) {
                *matcher->fields = (ScFields){0};
                return false;
            }
        }
    }
}

/* Spells the time as seconds since 1970, from the parts that the line has. */
static void join_time(const ScLogFormat *format, Matcher *matcher, ScLogLine *result)
{
    ScSpan *field = &result->fields.of[SC_FIELD_TIME];
    const long zone = matcher->time->tm_gmtoff;
    uint64_t seconds;

    if (format->has_time_parts)
        seconds = (uint64_t)MAX(timegm(matcher->time) - zone, 0);
    else if (field->length > strlen("1700000000") || !sc_number_parse_digits(*field, &seconds))
        return;
    g_snprintf(result->time, sizeof result->time, "%" PRIu64 ".%06ld", seconds,
               MIN(lround(matcher->fraction * G_USEC_PER_SEC), G_USEC_PER_SEC - 1));
    *field = sc_span(result->time);
}

bool sc_log_format_match(const ScLogFormat *format, ScSpan line, unsigned rules, ScLogLine *result)
{
    const ScLogStep *first = (const ScLogStep *)format->steps->data;
    const int64_t budget = BUDGET_FOR_EACH_LINE + BUDGET_FOR_EACH_BYTE * (int64_t)line.length;
    struct tm time = {.tm_year = 70, .tm_mday = 1};
    Matcher matcher = {.last_step = first + format->steps->len - 1,
                       .end = sc_span_end(line),
                       .rules = rules,
                       .skips_escaped_quotes = true,
                       .budget = budget,
                       .fields = &result->fields,
                       .time = &time};

    if (!match_steps(&matcher, first, line.bytes)) {
        /* Old servers escaped nothing, so a quote after a backslash may end a value after all. */
        matcher.skips_escaped_quotes = false;
        matcher.budget = budget;
        if (!matcher.met_escaped_quote || !match_steps(&matcher, first, line.bytes))
            return false;
    }
    if (format->has_time_parts || matcher.fraction > 0)
        join_time(format, &matcher, result);
    return true;
}
