#include "src/homework/document.h"

#include "filter/error.h"
#include "src/util/slurp.h"

enum { MAX_TEXT = 256 << 10, MAX_ONLINE_TEXT = 4 << 20 /* with any pictures in it */ };

#define PICTURE "a picture; type the answers into a plain text file"

static const struct {
    const char *start; /* in any letter case */
    const char *advice;
} foreign_files[] = {
    {"{\\rtf", "rich text (RTF); save it as plain text (in TextEdit: Format > Make Plain Text)"},
    {"%PDF-", "a PDF; save the answers as plain text (.txt)"},
    {"\xd0\xcf\x11\xe0", "an old or locked Office file; save it as .docx or as plain text (.txt)"},
    {"\x89PNG", PICTURE},
    {"\xff\xd8\xff", PICTURE},
};

/* No editor writes these, while any other kind of file soon has one. */
static bool has_control_bytes(ScSpan bytes)
{
    for (size_t i = 0; i < bytes.length; i++) {
        const uint8_t byte = (uint8_t)bytes.bytes[i];

        if (byte < '\a' || (byte > '\r' && byte < '\x1a'))
            return true;
    }
    return false;
}

/* Fails with what @bytes are instead, and with how to get plain text. */
static bool check_plain_text(ScSpan bytes, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(foreign_files); i++) {
        ScSpan start = sc_span_drop_mark(bytes);

        if (sc_span_skip(&start, foreign_files[i].start))
            return SC_FAIL(error, SC_ERROR_INPUT, "%s", foreign_files[i].advice);
    }
    if (bytes.length > MAX_TEXT)
        return SC_FAIL(error, SC_ERROR_LIMIT, "over the limit of 256 KiB for answers");
    if (has_control_bytes(bytes))
        return SC_FAIL(error, SC_ERROR_INPUT, "not plain text; save it as UTF-8 text (.txt)");
    return true;
}

bool sc_document_check_size(size_t length, GError **error)
{
    return length <= SC_MAX_DOCUMENT_SIZE ||
           SC_FAIL(error, SC_ERROR_LIMIT,
                   "over the limit of 256 KiB for answers, and of 16 MiB for a whole document");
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

    if (text == NULL || !check_plain_text((ScSpan){text->str, text->len}, error))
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
