#include "filter/item.h"

bool sc_item_check_length(size_t length, GError **error)
{
    if (length <= SC_MAX_ITEM_LENGTH)
        return true;
    return SC_FAIL(error, SC_ERROR_LIMIT,
                   "longer than the limit of 2 MiB for an item, a key or a value");
}

bool sc_item_skip_mark(ScItem *text, GError **error)
{
    if (sc_span_starts(*text, "\xff\xfe") || sc_span_starts(*text, "\xfe\xff"))
        return SC_FAIL(error, SC_ERROR_INPUT,
                       "the text is UTF-16; convert it with `iconv -f UTF-16 -t UTF-8`");
    *text = sc_span_drop_mark(*text);
    return true;
}
