#include "filter/item.h"

bool sc_item_check_length(size_t length, GError **error)
{
    if (length <= SC_MAX_ITEM_LENGTH)
        return true;
    g_set_error(error, SC_ERROR, SC_ERROR_LIMIT,
                "longer than the limit of 2 MiB for an item, a key or a value");
    return false;
}

static bool begins_with(const ScItem *text, const char *mark)
{
    return text->length >= strlen(mark) && memcmp(text->bytes, mark, strlen(mark)) == 0;
}

bool sc_item_skip_mark(ScItem *text, GError **error)
{
    if (begins_with(text, "\xff\xfe") || begins_with(text, "\xfe\xff")) {
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                    "the text is UTF-16; convert it with `iconv -f UTF-16 -t UTF-8`");
        return false;
    }
    if (begins_with(text, "\xef\xbb\xbf"))
        *text = (ScItem){text->bytes + 3, text->length - 3};
    return true;
}

ScItem sc_item_take_line(ScItem *text)
{
    const char *newline = memchr(text->bytes, '\n', text->length);
    ScItem line = {text->bytes, newline != NULL ? (size_t)(newline - text->bytes) : text->length};
    const size_t taken = line.length + (newline != NULL);

    *text = (ScItem){text->bytes + taken, text->length - taken};
    line.length -= line.length > 0 && line.bytes[line.length - 1] == '\r';
    return line;
}
