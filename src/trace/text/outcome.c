#include "src/trace/text/outcome.h"

#include "src/trace/text/number.h"

uint16_t sc_status_parse(ScSpan text)
{
    ScSpan rest = text;
    uint64_t digits;
    double number;

    sc_number_take_digits(&rest, &digits);
    if (text.length - rest.length == 3)
        number = (double)digits;
    else if (!sc_number_parse_real(text, &number))
        return SC_NO_STATUS;
    if (number == 0 || number == -1)
        return SC_UNANSWERED;
    return number >= 100 && number < SC_STATUS_LIMIT ? (uint16_t)number : SC_NO_STATUS;
}

ScObserved sc_observed_parse(ScSpan text)
{
    static const struct {
        const char *part;
        ScObserved observed;
    } parts[] = {{"refresh", SC_OBSERVED_MISS}, {"revalidated", SC_OBSERVED_MISS},
                 {"hit", SC_OBSERVED_HIT},      {"miss", SC_OBSERVED_MISS},
                 {"expired", SC_OBSERVED_MISS}, {"pass", SC_OBSERVED_MISS},
                 {"dynamic", SC_OBSERVED_MISS}, {"stale", SC_OBSERVED_HIT},
                 {"updating", SC_OBSERVED_HIT}};
    char lower[48] = "";

    for (size_t i = 0; i < MIN(text.length, sizeof lower - 1); i++)
        lower[i] = g_ascii_tolower(text.bytes[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (strstr(lower, parts[i].part) != NULL)
            return parts[i].observed;
    return SC_OBSERVED_UNKNOWN;
}
