#include "src/util/text.h"

#include "cache/key.h"
#include "filter/error.h"

#include <sys/ioctl.h>

/* The bytes of the printable character at @at, or 0. */
static size_t printable_length(const char *at, size_t left, bool ascii)
{
    if (g_ascii_isprint(*at))
        return 1;
    if (ascii)
        return 0;

    const gunichar character = g_utf8_get_char_validated(at, (gssize)left);
    if (!g_unichar_validate(character) || !g_unichar_isprint(character) ||
        g_unichar_type(character) == G_UNICODE_LINE_SEPARATOR ||
        g_unichar_type(character) == G_UNICODE_PARAGRAPH_SEPARATOR)
        return 0;
    return (size_t)(g_utf8_next_char(at) - at);
}

/* Persian and Indic words are spelt with a zero-width joiner or non-joiner after a letter. */
static size_t joiner_length(const char *bytes, size_t at, size_t length)
{
    const ScSpan rest = {bytes + at, length - at};
    const char *before = g_utf8_find_prev_char(bytes, rest.bytes);

    if (before == NULL || !(sc_span_starts(rest, "\u200c") || sc_span_starts(rest, "\u200d")))
        return 0;

    const gunichar letter = g_utf8_get_char_validated(before, rest.bytes - before);

    return letter >= 0x0600 && letter <= 0x0dff ? strlen("\u200c") : 0; /* Arabic to Sinhala */
}

void sc_text_append_escaped(GString *out, const char *bytes, size_t length, bool ascii)
{
    for (size_t i = 0; i < length; i++) {
        const size_t start = i;
        size_t more;

        while (i < length && bytes[i] >= ' ' && bytes[i] <= '~')
            i++;
        while (i < length && ((more = printable_length(bytes + i, length - i, ascii)) > 0 ||
                              (!ascii && (more = joiner_length(bytes, i, length)) > 0)))
            i += more;
        g_string_append_len(out, bytes + start, (gssize)(i - start));
        if (i < length) {
            const uint8_t byte = (uint8_t)bytes[i];
            const char *digits = "0123456789abcdef";
            const char escape[] = {'\\', 'x', digits[byte >> 4], digits[byte & 15]};

            g_string_append_len(out, escape, sizeof escape);
        }
    }
}

char *sc_text_escape(const char *bytes, size_t length, bool ascii)
{
    GString *out = g_string_new(NULL);

    sc_text_append_escaped(out, bytes, length, ascii);
    return g_string_free(out, false);
}

void sc_text_append_masked(GString *out, const char *url, size_t length, bool ascii)
{
    ScUrlParts parts;
    size_t shown = 0;

    if (sc_key_split(url, length, &parts)) {
        const char *colon = memchr(url + parts.authority, ':', parts.host - parts.authority);
        if (colon != NULL) {
            sc_text_append_escaped(out, url, (size_t)(colon - url), ascii);
            g_string_append(out, ":***");
            shown = parts.host - 1;
        }
    }
    sc_text_append_escaped(out, url + shown, length - shown, ascii);
}

void sc_text_append_url(GString *out, const ScUrl *url, bool ascii)
{
    sc_text_append_masked(out, url->text, url->url_length, ascii);
}

char *sc_text_url(const ScUrl *url, bool ascii)
{
    GString *out = g_string_new(NULL);

    sc_text_append_url(out, url, ascii);
    return g_string_free(out, false);
}

static uint32_t width_at(const char *at)
{
    const gunichar character = g_utf8_get_char(at);

    return character < 0x80                   ? 1
           : g_unichar_iszerowidth(character) ? 0
           : g_unichar_iswide(character)      ? 2
                                              : 1;
}

uint32_t sc_text_width(const char *text)
{
    uint32_t width = 0;

    for (; *text != '\0'; text = g_utf8_next_char(text))
        width += width_at(text);
    return width;
}

char *sc_text_shorten(const char *text, uint32_t width)
{
    if (sc_text_width(text) <= width)
        return g_strdup(text);

    const char *dots = width > 3 ? "..." : "";
    uint32_t left = width - (uint32_t)strlen(dots);
    const uint32_t for_tail = left / 2;

    const char *head = text;
    for (; left >= for_tail + width_at(head); head = g_utf8_next_char(head))
        left -= width_at(head);

    const char *tail = text + strlen(text);
    for (; left >= width_at(g_utf8_prev_char(tail)); tail = g_utf8_prev_char(tail))
        left -= width_at(g_utf8_prev_char(tail));
    return g_strdup_printf("%.*s%s%s", (int)(head - text), text, dots, tail);
}

void sc_text_print_wrapped(FILE *file, const char *term, uint32_t indent, const char *text,
                           uint32_t width)
{
    size_t column = (size_t)fprintf(file, "%s", term);
    bool first = true;

    if (column > 0 && column >= indent) {
        fputc('\n', file);
        column = 0;
    }
    for (text += strspn(text, " "); *text != '\0'; text += strspn(text, " ")) {
        const size_t length = strcspn(text, " \n");

        if (*text == '\n' || (!first && column + 1 + length > width)) {
            fputc('\n', file);
            column = 0;
            first = true;
        }
        if (*text == '\n') {
            text++;
            continue;
        }
        column += (size_t)fprintf(file, "%*s%.*s", first ? (int)(indent - column) : 1, "",
                                  (int)length, text);
        first = false;
        text += length;
    }
    fputc('\n', file);
}

bool sc_text_is_ascii_locale(void)
{
    return !g_get_charset(NULL);
}

void sc_warn(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_auto(GStrv) lines = g_strsplit(message, "\n", -1);
    g_autoptr(GString) out = g_string_new("splaycache: ");
    for (char **line = lines; *line != NULL; line++) {
        sc_text_append_escaped(out, *line, strlen(*line), sc_text_is_ascii_locale());
        g_string_append_c(out, '\n');
    }
    fputs(out->str, stderr);
}

char *sc_names_join(ScNames names)
{
    GString *out = g_string_new(NULL);

    for (size_t i = 0; names(i) != NULL; i++)
        g_string_append_printf(out, "%s%s", i > 0 ? ", " : "", names(i));
    return g_string_free(out, false);
}

bool sc_names_find(ScNames names, const char *noun, const char *name, size_t *index, GError **error)
{
    for (size_t i = 0; names(i) != NULL; i++) {
        if (g_ascii_strcasecmp(names(i), name) == 0) {
            *index = i;
            return true;
        }
    }

    g_autofree char *valid = sc_names_join(names);
    g_set_error(error, SC_ERROR, SC_ERROR_INVALID, "no %s \"%s\"; choose from %s", noun, name,
                valid);
    return false;
}

uint32_t sc_terminal_width(FILE *file)
{
    struct winsize size;

    return ioctl(fileno(file), TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}
