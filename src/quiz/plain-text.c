#include "src/quiz/plain-text.h"

#include "filter/error.h"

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

bool sc_check_plain_text(ScSpan bytes, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(foreign_files); i++) {
        ScSpan start = sc_span_drop_mark(bytes);

        if (sc_span_skip(&start, foreign_files[i].start)) {
            g_set_error_literal(error, SC_ERROR, SC_ERROR_INPUT, foreign_files[i].advice);
            return false;
        }
    }
    if (bytes.length > SC_MAX_ANSWERS_SIZE) {
        g_set_error(error, SC_ERROR, SC_ERROR_LIMIT, "over the limit of 256 KiB for answers");
        return false;
    }
    if (has_control_bytes(bytes)) {
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                    "not plain text; save it as UTF-8 text (.txt)");
        return false;
    }
    return true;
}
