#include "src/util/units.h"

#include "filter/error.h"
#include "filter/span.h"

#include <inttypes.h>
#include <math.h>

typedef struct {
    const char *name;
    uint64_t bytes;
} Unit;

/* Largest first. */
static const Unit units[] = {
    {"PiB", UINT64_C(1) << 50},
    {"PB", UINT64_C(1000000000000000)},
    {"TiB", UINT64_C(1) << 40},
    {"TB", UINT64_C(1000000000000)},
    {"GiB", 1 << 30},
    {"GB", 1000000000},
    {"MiB", 1 << 20},
    {"MB", 1000000},
    {"KiB", 1 << 10},
    {"KB", 1000},
    {"B", 1},
};

const char *sc_parse_leading_number(const char *text, double *number)
{
    char *end;

    *number = g_ascii_strtod(text, &end);
    if (end == text || !isfinite(*number) || strcspn(text, "xX") < (size_t)(end - text))
        return NULL;
    return end + strspn(end, " ");
}

bool sc_parse_refuse(const char *text, const char *expected, GError **error)
{
    g_set_error(error, SC_ERROR, SC_ERROR_INVALID, "\"%s\" is not %s", text, expected);
    return false;
}

bool sc_parse_number(const char *text, double *number, GError **error)
{
    const char *rest = sc_parse_leading_number(text, number);

    return (rest != NULL && *rest == '\0') || sc_parse_refuse(text, "a number", error);
}

static bool read_count(const char *text, uint64_t *count)
{
    g_autoptr(GString) digits = g_string_new(text);
    double number;

    g_string_replace(digits, "_", "", 0);
    if (g_ascii_string_to_unsigned(digits->str, 10, 0, UINT64_MAX, count, NULL))
        return true;

    /* A point without an exponent is refused, since in many countries "1.000" is a thousand. */
    if (strpbrk(text, "eE") == NULL || !sc_parse_number(text, &number, NULL) || number < 0 ||
        number >= 0x1p64 || number != floor(number))
        return false;
    *count = (uint64_t)number;
    return true;
}

bool sc_parse_count(const char *text, uint64_t min, uint64_t max, uint64_t *count, GError **error)
{
    uint64_t value;

    if (!read_count(text, &value) || value < min || value > max) {
        g_autofree char *expected = g_strdup_printf(
            "a whole number from %s to %s", sc_format_count(min).text, sc_format_count(max).text);
        return sc_parse_refuse(text, expected, error);
    }
    *count = value;
    return true;
}

bool sc_parse_share(const char *text, double *share, GError **error)
{
    const char *rest = sc_parse_leading_number(text, share);

    if (rest != NULL && strcmp(rest, "%") == 0)
        *share /= 100;
    else if (rest == NULL || *rest != '\0')
        return sc_parse_refuse(text, "a share, such as 0.01 or 1%", error);
    return true;
}

bool sc_parse_bytes(const char *text, uint64_t *bytes, GError **error)
{
    double number;
    const char *rest = sc_parse_leading_number(text, &number);

    for (size_t i = 0; rest != NULL && number >= 0 && i < G_N_ELEMENTS(units); i++) {
        if (g_ascii_strcasecmp(*rest != '\0' ? rest : "B", units[i].name) != 0)
            continue;

        const double total = round(number * (double)units[i].bytes);
        if (total > (double)SC_MAX_BYTES)
            return sc_parse_refuse(text, "within the limit of 64 PiB", error);
        *bytes = (uint64_t)total;
        return true;
    }
    return sc_parse_refuse(
        text, "a size; give bytes with a unit: B, KB, MB, GB, TB, KiB, MiB, GiB or TiB", error);
}

ScLabel sc_label(const char *format, ...)
{
    ScLabel result;
    va_list arguments;

    va_start(arguments, format);
    g_vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

ScLabel sc_format_count(uint64_t count)
{
    const ScLabel digits = sc_label("%" PRIu64, count);
    ScLabel result = {{0}};
    char *out = result.text;

    for (size_t i = 0, left = strlen(digits.text); left > 0; i++, left--) {
        if (i > 0 && left % 3 == 0)
            *out++ = ',';
        *out++ = digits.text[i];
    }
    return result;
}

/* The largest unit that divides @bytes. */
static const Unit *exact_unit(uint64_t bytes)
{
    const Unit *unit = units;

    while (unit->bytes > 1 && (bytes < unit->bytes || bytes % unit->bytes != 0))
        unit++;
    return unit;
}

ScLabel sc_format_bytes(uint64_t bytes)
{
    const Unit *unit = exact_unit(bytes);
    if (bytes / unit->bytes < 1000)
        return sc_label("%" PRIu64 " %s", bytes / unit->bytes, unit->name);

    for (unit = units; unit->bytes % 1000 != 0 || bytes + unit->bytes / 20000 < unit->bytes;)
        unit++;
    return sc_label("%.1f %s", (double)bytes / (double)unit->bytes, unit->name);
}

ScLabel sc_format_bytes_exact(uint64_t bytes)
{
    const Unit *unit = exact_unit(bytes);

    return sc_label("%" PRIu64 "%s", bytes / unit->bytes, unit->name);
}

ScLabel sc_format_percent(double share)
{
    const double percent = share * 100;

    return percent > 0 && percent < 0.1 ? sc_label("%.2g%%", percent) : sc_label("%.2f%%", percent);
}

ScLabel sc_format_exact(double number)
{
    ScLabel result = sc_label("%.15g", number);

    for (int digits = 16; digits <= 17 && g_ascii_strtod(result.text, NULL) != number; digits++)
        result = sc_label("%.*g", digits, number);
    return strpbrk(result.text, ".en") != NULL ? result : sc_label("%s.0", result.text);
}

ScLabel sc_format_duration(double seconds)
{
    static const struct {
        const char *name;
        double seconds;
    } spans[] = {{"years", 365.25 * 86400},
                 {"days", 86400},
                 {"hours", 3600},
                 {"minutes", 60},
                 {"seconds", 1}};
    size_t unit = 0;
    ScLabel label;

    while (unit + 1 < G_N_ELEMENTS(spans) && seconds < 2 * spans[unit].seconds)
        unit++;

    const double count = round(10 * seconds / spans[unit].seconds) / 10;
    g_snprintf(label.text, sizeof label.text, "%.10g %s", count,
               count == 1 ? "second" : spans[unit].name);
    return label;
}

static const struct {
    const char *names; /* the first is the one that is written */
    int64_t length;
} time_units[] = {
    {"y year years", 365 * G_TIME_SPAN_DAY},
    {"w week weeks", 7 * G_TIME_SPAN_DAY},
    {"d day days", G_TIME_SPAN_DAY},
    {"h hour hours", G_TIME_SPAN_HOUR},
    {"m min mins minute minutes", G_TIME_SPAN_MINUTE},
    {"s sec secs second seconds", G_TIME_SPAN_SECOND},
};

bool sc_parse_duration(const char *text, int64_t *time, GError **error)
{
    double count;
    const char *unit = sc_parse_leading_number(text, &count);

    /* "M" may be months, so it is no minute. */
    for (size_t i = 0; unit != NULL && strcmp(unit, "M") != 0 && i < G_N_ELEMENTS(time_units);
         i++) {
        const double total = round(count * (double)time_units[i].length);

        if (sc_span_is_among(sc_span(*unit != '\0' ? unit : "s"), time_units[i].names) &&
            total >= 0 && total <= (double)(SC_MAX_YEARS * time_units[0].length)) {
            *time = (int64_t)total;
            return true;
        }
    }
    return sc_parse_refuse(
        text,
        "a time from 0 to " G_STRINGIFY(SC_MAX_YEARS) "y; write it like 30s, 10m, 1.5h, 7d or 2w",
        error);
}

ScLabel sc_format_duration_exact(int64_t time)
{
    size_t unit = 2; /* days: few would write 1w for 7d */

    while (unit + 1 < G_N_ELEMENTS(time_units) && time % time_units[unit].length != 0)
        unit++;
    return sc_label("%.15g%c", (double)time / (double)time_units[unit].length,
                    time_units[unit].names[0]);
}

ScLabel sc_counted(uint64_t count, const char *noun)
{
    return sc_label("%s %s%s", sc_format_count(count).text, noun, count == 1 ? "" : "s");
}
