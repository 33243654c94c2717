#include "src/settings/capacity.h"

#include <inttypes.h>
#include <math.h>

G_STATIC_ASSERT(SC_MAX_BYTES <= SC_MAX_CAPACITY_BYTES);

bool sc_parse_capacity(const char *text, ScCapacityChoice *choice, GError **error)
{
    double number;
    const char *rest = sc_parse_leading_number(text, &number);

    *choice = (ScCapacityChoice){0};
    if (rest != NULL && strcmp(rest, "%") == 0) {
        choice->share = number / 100;
        return (number > 0 && number <= 100) ||
               sc_parse_refuse(text, "a share above 0% and up to 100%", error);
    }
    if (rest == NULL)
        return sc_parse_refuse(
            text, "a capacity; give entries (1000), bytes (64MiB) or a share (10%)", error);
    if (!g_ascii_isalpha(*rest))
        return sc_parse_count(text, 1, SC_MAX_ENTRIES, &choice->capacity.amount, error);

    choice->capacity.in_bytes = true;
    return sc_parse_bytes(text, &choice->capacity.amount, error) &&
           (choice->capacity.amount > 0 || sc_parse_refuse(text, "at least one byte", error));
}

uint64_t sc_share_of_count(double share, uint64_t count)
{
    /* Rounded down, but not by the error in a product such as 0.29 * 100. */
    return (uint64_t)floor(share * (double)count * (1 + 1e-12));
}

ScCapacity sc_capacity_resolve(ScCapacityChoice choice, uint64_t distinct_urls)
{
    if (choice.share == 0)
        return choice.capacity;
    return (ScCapacity){.amount = MAX(sc_share_of_count(choice.share, distinct_urls), 1)};
}

ScLabel sc_format_capacity(ScCapacity capacity)
{
    if (capacity.in_bytes)
        return sc_format_bytes(capacity.amount);
    return sc_label("%s %s", sc_format_count(capacity.amount).text,
                    capacity.amount == 1 ? "entry" : "entries");
}

ScLabel sc_format_capacity_exact(ScCapacity capacity)
{
    return capacity.in_bytes ? sc_format_bytes_exact(capacity.amount)
                             : sc_label("%" PRIu64, capacity.amount);
}
