#include "src/trace/text/number.h"

#include "src/trace/reader.h"
#include "src/util/units.h"

#include <math.h>

enum { LONGEST = 63 };

bool sc_number_parse_real(ScSpan text, double *number)
{
    char copy[LONGEST + 1];

    if (text.length == 0 || text.length > LONGEST || sc_span_has(text, '\0'))
        return false;
    *sc_span_put(copy, text) = '\0';
    return sc_parse_number(copy, number, NULL);
}

bool sc_number_has_separators(ScSpan text)
{
    static const char *const marks[] = {",", ".", " ", "'", "_", "\u00a0", "\u202f", "\u2019"};
    uint64_t group;

    if (!sc_number_take_digits(&text, &group) || group == 0 || group > 999)
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        if (sc_span_skip(&text, marks[i])) {
            const size_t length = text.length;

            return sc_number_take_digits(&text, &group) && length - text.length == 3;
        }
    }
    return false;
}

bool sc_number_parse_size(ScSpan text, int64_t *size)
{
    ScSpan rest = text;
    uint64_t bytes;
    double number;

    *size = SC_NO_SIZE;
    if (sc_span_is_nothing(text) || sc_span_is_among(text, "n/a na nan null none unknown \\N #n/a"))
        return true;
    if (sc_number_take_digits(&rest, &bytes) && rest.length == 0) {
        *size = (int64_t)bytes;
        return bytes <= INT64_MAX;
    }
    if (sc_number_parse_real(text, &number)) {
        /* 1.000 is a thousand in much of the world. */
        const bool is_doubtful = rest.length == strlen(".000") && sc_number_has_separators(text);

        if (is_doubtful || number >= 0x1p63 || (number > 0 && number != floor(number)))
            return false;
        *size = number < 0 ? SC_NO_SIZE : (int64_t)number;
        return true;
    }

    g_autoptr(GString) spelt = g_string_new_len(text.bytes, (gssize)text.length);
    g_string_replace(spelt, "bytes", "b", 1);
    g_string_replace(spelt, " ", "", 1);
    if (text.length > LONGEST || sc_span_has(text, '\0') ||
        !g_ascii_isalpha(sc_span_end(text)[-1]) || !sc_parse_bytes(spelt->str, &bytes, NULL))
        return false;
    *size = (int64_t)bytes;
    return bytes <= INT64_MAX;
}
