#include "src/homework/document.h"

#include "filter/error.h"
#include "src/homework/office.h"
#include "src/homework/online-text.h"
#include "src/quiz/plain-text.h"
#include "src/util/slurp.h"

/* Of HTML, with any pictures in it. */
enum { MAX_ONLINE_TEXT = 4 << 20 };

bool sc_document_check_size(size_t length, GError **error)
{
    if (length > SC_MAX_DOCUMENT_SIZE)
        g_set_error(error, SC_ERROR, SC_ERROR_LIMIT,
                    "over the limit of 256 KiB for answers, and of 16 MiB for a whole document");
    return length <= SC_MAX_DOCUMENT_SIZE;
}

GString *sc_document_decode(ScSpan bytes, GError **error)
{
    if (!sc_span_starts(bytes, "\xff\xfe") && !sc_span_starts(bytes, "\xfe\xff"))
        return g_string_new_len(bytes.bytes, (gssize)bytes.length);

    const char *encoding = bytes.bytes[0] == '\xff' ? "UTF-16LE" : "UTF-16BE";
    gsize length = 0;
    g_autofree char *text = g_convert(bytes.bytes + 2, (gssize)bytes.length - 2, "UTF-8", encoding,
                                      NULL, &length, NULL);

    if (text != NULL)
        return g_string_new_len(text, (gssize)length);
    g_set_error(error, SC_ERROR, SC_ERROR_INPUT, "damaged UTF-16 text; save it as UTF-8");
    return NULL;
}

static GString *read_text(ScSpan bytes, GError **error)
{
    g_autoptr(GString) text = sc_document_decode(bytes, error);

    if (text == NULL || !sc_is_online_text(text->str))
        return g_steal_pointer(&text);
    if (strstr(text->str, ">" SC_SAVE_BUTTON "<") != NULL)
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                    "the homework page itself; hand in the file that \"" SC_SAVE_BUTTON "\" makes");
    else if (text->len > MAX_ONLINE_TEXT)
        g_set_error(error, SC_ERROR, SC_ERROR_LIMIT, "over the limit of 4 MiB for a web page");
    else
        return sc_online_text(text->str);
    return NULL;
}

GString *sc_document_text(ScSpan bytes, GError **error)
{
    if (!sc_document_check_size(bytes.length, error))
        return NULL;

    g_autoptr(GString) text =
        sc_span_starts(bytes, "PK\3\4") ? sc_office_text(bytes, error) : read_text(bytes, error);

    if (text == NULL || !sc_check_plain_text((ScSpan){text->str, text->len}, error))
        return NULL;
    if (strspn(text->str, " \t\r\n") < text->len)
        return g_steal_pointer(&text);
    g_set_error(error, SC_ERROR, SC_ERROR_INPUT, "there is no text in it; type the answers in");
    return NULL;
}

GString *sc_document_read(const char *path, GError **error)
{
    g_autoptr(GString) bytes = sc_slurp(path, SC_MAX_DOCUMENT_SIZE, error);
    if (bytes == NULL)
        return NULL;

    GString *text = sc_document_text((ScSpan){bytes->str, bytes->len}, error);

    if (text == NULL)
        g_prefix_error(error, "%s: ", path);
    return text;
}
