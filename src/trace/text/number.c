#include "src/trace/text/number.h"

#include "src/trace/reader.h"
#include "src/util/units.h"

#include <math.h>

enum { LONGEST = 63 };

bool sc_number_parse_real(ScSpan text, double *number)
{
    char copy[LONGEST + 1];
    char *end;

    if (text.length == 0 || text.length > LONGEST)
        return false;
    /* strtod() alone would take "nan", "inf" and "0x10" too. */
    for (size_t i = 0; i < text.length; i++) {
        const char byte = text.bytes[i];
        const bool signable = i == 0 || (text.bytes[i - 1] | ' ') == 'e';

        if (!sc_is_digit(byte) && byte != '.' && (byte | ' ') != 'e' &&
            !(signable && (byte == '+' || byte == '-')))
            return false;
        copy[i] = byte;
    }
    copy[text.length] = '\0';
    *number = g_ascii_strtod(copy, &end);
    return *end == '\0' && isfinite(*number);
}

/* The length of the separator of thousands that @text begins with, or 0. */
static size_t separator_length(ScSpan text)
{
    static const char *const separators[] = {",", ".", " ", "'", "_", "\u00a0", "\u202f", "\u2019"};

    for (size_t i = 0; i < G_N_ELEMENTS(separators); i++)
        if (sc_span_starts(text, separators[i]))
            return strlen(separators[i]);
    return 0;
}

/* Appends the digits of the "1,234,567" that @text begins with to @plain, and takes it off @text.
 * Returns how many separators it had. */
static size_t take_groups(ScSpan *text, GString *plain)
{
    ScSpan rest = *text;
    uint64_t group;
    size_t count = 0;

    sc_number_take_digits(&rest, &group);

    const ScSpan separator = {rest.bytes, separator_length(rest)};
    const bool may_group = group > 0 && rest.bytes - text->bytes <= 3 && separator.length > 0;
    g_string_append_len(plain, text->bytes, rest.bytes - text->bytes);
    *text = rest;
    while (may_group && rest.length > separator.length &&
           sc_span_equal((ScSpan){rest.bytes, separator.length}, separator)) {
        const ScSpan digits = rest = sc_span_after(rest, separator.length);

        if (!sc_number_take_digits(&rest, &group) || rest.bytes - digits.bytes != 3)
            break;
        g_string_append_len(plain, digits.bytes, 3);
        *text = rest;
        count++;
    }
    return count;
}

/* Rewrites @text with no separators of thousands, a point for any decimal comma, and no blanks. */
static ScSizeKind make_plain(ScSpan text, char thousands, GString *plain)
{
    ScSizeKind kind = SC_SIZE_READ;
    ScSpan rest = text;

    if (take_groups(&rest, plain) == 1 && (rest.length == 0 || !strchr(".,", rest.bytes[0])) &&
        rest.bytes[-4] == (thousands == ',' ? '.' : ',')) {
        /* One decimal mark and three digits: a fraction, unless that would split a byte. */
        const bool whole = rest.length > 0 || memcmp(rest.bytes - 3, "000", 3) == 0;

        if (whole)
            g_string_insert_c(plain, (gssize)plain->len - 3, '.');
        kind = rest.length == 0 ? SC_SIZE_GUESSED : SC_SIZE_READ;
    }
    for (size_t i = 0; i < rest.length; i++) {
        const bool before_unit = i + 1 < rest.length && g_ascii_isalpha(rest.bytes[i + 1]);

        if (rest.bytes[i] != ' ' || !before_unit)
            g_string_append_c(plain, rest.bytes[i] == ',' ? '.' : rest.bytes[i]);
    }
    return kind;
}

static bool parse_plain(GString *plain, int64_t *size)
{
    uint64_t bytes;
    double number;

    if (sc_number_parse_real((ScSpan){plain->str, plain->len}, &number)) {
        if (number >= 0x1p63 || (number > 0 && number != floor(number)))
            return false;
        *size = number < 0 ? SC_NO_SIZE : (int64_t)number;
        return true;
    }
    if (g_str_has_suffix(plain->str, "bytes"))
        g_string_truncate(plain, plain->len - strlen("ytes"));
    if (!sc_parse_bytes(plain->str, &bytes, NULL) || bytes > INT64_MAX)
        return false;
    *size = (int64_t)bytes;
    return true;
}

ScSizeKind sc_number_parse_size(ScSpan text, char thousands, int64_t *size)
{
    ScSpan rest = text;
    uint64_t bytes;

    *size = SC_NO_SIZE;
    if (sc_span_is_nothing(text))
        return SC_SIZE_READ;
    if (sc_number_take_digits(&rest, &bytes) && rest.length == 0 && bytes <= INT64_MAX) {
        *size = (int64_t)bytes;
        return SC_SIZE_READ;
    }
    if (sc_span_is_among(text, "-1 n/a na nan null none unknown \\N #n/a"))
        return SC_SIZE_READ;
    if (text.length > LONGEST || sc_span_has(text, '\0'))
        return SC_SIZE_BAD;

    g_autoptr(GString) plain = g_string_new(NULL);
    const ScSizeKind kind = make_plain(text, thousands, plain);
    return parse_plain(plain, size) ? kind : SC_SIZE_BAD;
}
