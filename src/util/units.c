#include "src/util/units.h"

#include "filter/error.h"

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

/* Reads a decimal number and returns what follows it, or NULL. */
static const char *read_number(const char *text, double *number)
{
    char *end;

    *number = g_ascii_strtod(text, &end);
    if (end == text || !isfinite(*number) || strcspn(text, "xX") < (size_t)(end - text))
        return NULL;
    return end + strspn(end, " ");
}

static bool refuse(const char *text, const char *expected, GError **error)
{
    g_set_error(error, SC_ERROR, SC_ERROR_INVALID, "\"%s\" is not %s", text, expected);
    return false;
}

bool sc_parse_number(const char *text, double *number, GError **error)
{
    const char *rest = read_number(text, number);

    return (rest != NULL && *rest == '\0') || refuse(text, "a number", error);
}

static bool read_count(const char *text, uint64_t *count)
{
    g_autoptr(GString) digits = g_string_new(text);
    double number;

    g_string_replace(digits, "_", "", 0);
    if (g_ascii_string_to_unsigned(digits->str, 10, 0, UINT64_MAX, count, NULL))
        return true;

    /* A point without an exponent is refused: "1.000" is a thousand to half the world. */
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
        return refuse(text, expected, error);
    }
    *count = value;
    return true;
}

bool sc_parse_share(const char *text, double *share, GError **error)
{
    const char *rest = read_number(text, share);

    if (rest != NULL && strcmp(rest, "%") == 0)
        *share /= 100;
    else if (rest == NULL || *rest != '\0')
        return refuse(text, "a share, such as 0.01 or 1%", error);
    return true;
}

bool sc_parse_bytes(const char *text, uint64_t *bytes, GError **error)
{
    double number;
    const char *rest = read_number(text, &number);

    for (size_t i = 0; rest != NULL && number >= 0 && i < G_N_ELEMENTS(units); i++) {
        if (g_ascii_strcasecmp(*rest != '\0' ? rest : "B", units[i].name) != 0)
            continue;

        const double total = round(number * (double)units[i].bytes);
        if (total > (double)SC_MAX_CAPACITY_BYTES)
            return refuse(text, "within the limit of 64 PiB", error);
        *bytes = (uint64_t)total;
        return true;
    }
    return refuse(text, "a size; give bytes with a unit: B, KB, MB, GB, TB, KiB, MiB, GiB or TiB",
                  error);
}

bool sc_parse_capacity(const char *text, ScCapacityChoice *choice, GError **error)
{
    double number;
    const char *rest = read_number(text, &number);

    *choice = (ScCapacityChoice){0};
    if (rest != NULL && strcmp(rest, "%") == 0) {
        choice->share = number / 100;
        return (number > 0 && number <= 100) ||
               refuse(text, "a share above 0% and up to 100%", error);
    }
    if (rest == NULL)
        return refuse(text, "a capacity; give entries (1000), bytes (64MiB) or a share (10%)",
                      error);
    if (!g_ascii_isalpha(*rest))
        return sc_parse_count(text, 1, SC_MAX_ENTRIES, &choice->capacity.amount, error);

    choice->capacity.in_bytes = true;
    return sc_parse_bytes(text, &choice->capacity.amount, error) &&
           (choice->capacity.amount > 0 || refuse(text, "at least one byte", error));
}

ScCapacity sc_capacity_resolve(ScCapacityChoice choice, uint64_t distinct_urls)
{
    if (choice.share == 0)
        return choice.capacity;

    /* Rounded down, but not by the error in a product such as 0.29 * 100. */
    const double entries = floor(choice.share * (double)distinct_urls * (1 + 1e-12));
    return (ScCapacity){.amount = MAX((uint64_t)entries, 1)};
}

G_GNUC_PRINTF(1, 2) static ScLabel label(const char *format, ...)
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
    const ScLabel digits = label("%" PRIu64, count);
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
        return label("%" PRIu64 " %s", bytes / unit->bytes, unit->name);

    for (unit = units; unit->bytes % 1000 != 0 || bytes + unit->bytes / 20000 < unit->bytes;)
        unit++;
    return label("%.1f %s", (double)bytes / (double)unit->bytes, unit->name);
}

ScLabel sc_format_percent(double share)
{
    const double percent = share * 100;

    return percent > 0 && percent < 0.1 ? label("%.2g%%", percent) : label("%.2f%%", percent);
}

ScLabel sc_format_capacity(ScCapacity capacity)
{
    if (capacity.in_bytes)
        return sc_format_bytes(capacity.amount);
    return label("%s %s", sc_format_count(capacity.amount).text,
                 capacity.amount == 1 ? "entry" : "entries");
}

ScLabel sc_format_exact(double number)
{
    ScLabel result = label("%.15g", number);

    for (int digits = 16; digits <= 17 && g_ascii_strtod(result.text, NULL) != number; digits++)
        result = label("%.*g", digits, number);
    return strpbrk(result.text, ".en") != NULL ? result : label("%s.0", result.text);
}

ScLabel sc_format_capacity_exact(ScCapacity capacity)
{
    const Unit *unit = exact_unit(capacity.amount);

    return capacity.in_bytes ? label("%" PRIu64 "%s", capacity.amount / unit->bytes, unit->name)
                             : label("%" PRIu64, capacity.amount);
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
