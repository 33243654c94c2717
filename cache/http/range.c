#include "cache/http/range.h"

#include <string.h>

/* Splits @text at its first @mark. */
static bool split(ScSpan text, char mark, ScSpan *before, ScSpan *after)
{
    const char *at = memchr(text.bytes, mark, text.length);
    if (at == NULL)
        return false;
    size_t length = (size_t)(at - text.bytes);
    *before = sc_span_trim((ScSpan){text.bytes, length});
    *after = sc_span_trim((ScSpan){at + 1, text.length - length - 1});
    return true;
}

static bool read_offset(ScSpan text, uint64_t *offset)
{
    return sc_value_number(text, INT64_MAX, offset);
}

bool sc_range_parse(ScSpan header, uint64_t total, ScRange *range)
{
    ScSpan unit, rest, from, to;
    if (!split(header, '=', &unit, &rest) || !sc_span_is(unit, "bytes") ||
        !split(rest, '-', &from, &to))
        return false;
    uint64_t first = 0;
    uint64_t last = INT64_MAX;
    if (from.length == 0) {
        uint64_t suffix;
        if (!read_offset(to, &suffix) || suffix == 0)
            return false;
        first = total - MIN(suffix, total);
    } else if (!read_offset(from, &first) || (to.length > 0 && !read_offset(to, &last)) ||
               last < first) {
        return false;
    }
    *range = (ScRange){MIN(first, total), MIN(last + 1, total)};
    return true;
}

bool sc_content_range_parse(ScSpan header, ScRange *range, uint64_t *total)
{
    ScSpan unit, rest, bounds, size, from, to;
    if (!split(header, ' ', &unit, &rest) || !sc_span_is(unit, "bytes") ||
        !split(rest, '/', &bounds, &size) || !split(bounds, '-', &from, &to) ||
        !read_offset(from, &range->start) || !read_offset(to, &range->end) ||
        !read_offset(size, total))
        return false;
    range->end++;
    return range->start < range->end && range->end <= *total;
}

/* The index of the first range that ends at or after @offset. */
static guint find(const GArray *held, uint64_t offset)
{
    guint low = 0;
    for (guint high = held->len; low < high;) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(held, ScRange, middle).end < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void sc_ranges_add(GArray *held, ScRange range)
{
    guint first = find(held, range.start);
    guint next = first;
    for (; next < held->len && g_array_index(held, ScRange, next).start <= range.end; next++) {
        range.start = MIN(range.start, g_array_index(held, ScRange, next).start);
        range.end = MAX(range.end, g_array_index(held, ScRange, next).end);
    }
    g_array_remove_range(held, first, next - first);
    g_array_insert_val(held, first, range);
}

uint64_t sc_ranges_overlap(const GArray *held, ScRange range)
{
    uint64_t bytes = 0;
    for (guint i = find(held, range.start); i < held->len; i++) {
        ScRange part = g_array_index(held, ScRange, i);
        if (part.start >= range.end)
            break;
        bytes += MIN(part.end, range.end) - MAX(part.start, range.start);
    }
    return bytes;
}
