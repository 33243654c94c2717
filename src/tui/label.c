#include "src/tui/label.h"

#include "cache/key.h"
#include "src/util/text.h"

#include <string.h>

/* No label shows more bytes than this from either end of a URL. */
enum { REACH = 4 * SC_LABEL_COLUMNS };

ScUrl *sc_loose_url(const char *text, size_t length)
{
    ScUrl *url = g_malloc0(sizeof *url + length + 1);

    url->hash = sc_hash(SC_HASH_MURMUR3, text, length, 0);
    url->length = url->url_length = (uint32_t)length;
    memcpy(url->text, text, length);
    return url;
}

/* The escaped URL; of a very long one, the two ends of what follows any user and password. */
static char *showable(const ScUrl *url, bool ascii)
{
    ScUrlParts parts = {0};

    if (url->url_length <= 4 * REACH)
        return sc_text_url(url, ascii);

    GString *text = g_string_new(NULL);
    if (sc_key_split(url->text, url->url_length, &parts))
        sc_text_append_escaped(text, url->text, MIN(parts.authority, REACH), ascii);
    const size_t rest = url->url_length - parts.host;
    const size_t head = MIN(rest, REACH);
    const size_t tail = MIN(rest - head, REACH);
    sc_text_append_escaped(text, url->text + parts.host, head, ascii);
    sc_text_append_escaped(text, url->text + url->url_length - tail, tail, ascii);
    return g_string_free(text, FALSE);
}

static ScName name_of(const char *text)
{
    ScName name;
    const char *end = NULL;

    g_strlcpy(name.text, text, sizeof name.text);
    g_utf8_validate(name.text, -1, &end);
    name.text[end - name.text] = '\0';
    return name;
}

static uint32_t columns(int width)
{
    return (uint32_t)CLAMP(width, 1, SC_LABEL_COLUMNS);
}

ScName sc_url_in_full(const ScUrl *url, int width, bool ascii)
{
    g_autofree char *text = showable(url, ascii);
    g_autofree char *shortened = sc_text_shorten(text, columns(width));

    return name_of(shortened);
}

static const char *last_segment(const char *path, size_t length)
{
    size_t start = length;

    while (start > 0 && path[start - 1] == '/')
        start--;
    while (start > 0 && path[start - 1] != '/')
        start--;
    return path + start;
}

/* Keeps the start and the last few characters, where names that begin alike tend to differ. */
static void squeeze(GString *text, uint32_t width, bool ascii)
{
    if (sc_text_width(text->str) <= width)
        return;

    const glong length = g_utf8_strlen(text->str, -1);
    const glong kept = MIN((glong)(width - 1) / 3, length - 1);
    g_autofree char *tail = g_utf8_substring(text->str, length - kept, length);
    g_autofree char *head = g_utf8_substring(text->str, 0, MIN(length - kept, (glong)width));

    while (head[0] != '\0' && sc_text_width(head) + 1 + sc_text_width(tail) > width)
        *g_utf8_prev_char(head + strlen(head)) = '\0';
    g_string_printf(text, "%s%s%s", head, ascii ? "~" : "…", tail);
}

static void drop_extension(GString *text, uint32_t width)
{
    const char *dot = strrchr(text->str, '.');

    if (sc_text_width(text->str) > width && dot != NULL && dot > text->str &&
        g_ascii_isalpha(dot[1]) && strlen(dot) <= sizeof ".woff2" && strchr(dot, '/') == NULL)
        g_string_truncate(text, (size_t)(dot - text->str));
}

/* Writes the shortest form of @place, which is a host and a path, or else (with no @host_length)
 * any text. */
static void abridge(GString *out, const char *place, size_t host_length, uint32_t width)
{
    const char *path = place + host_length;
    const char *file = last_segment(path, strcspn(path, "?"));
    const size_t site_length = MIN(strcspn(place, ".:"), host_length);

    if (host_length > 0 && file == path) {
        g_string_printf(out, "%.*s%s", (int)site_length, place, path);
        return;
    }
    if (host_length > 0) {
        g_string_printf(out, "%.*s/%s", (int)site_length, place, file);
        if (sc_text_width(out->str) > width)
            g_string_printf(out, "%.*s/%s", (int)(g_utf8_next_char(place) - place), place, file);
    } else {
        g_string_assign(out, file);
    }
    drop_extension(out, width);
}

ScName sc_url_in_short(const ScUrl *url, int width, bool ascii)
{
    g_autofree char *text = showable(url, ascii);
    ScUrlParts parts = {0};

    if (sc_key_split(text, strlen(text), &parts) && g_str_has_prefix(text + parts.host, "www."))
        parts.host += strlen("www.");

    const char *place = text[parts.host] != '\0' ? text + parts.host : text;
    g_autoptr(GString) label = g_string_new(place);
    if (sc_text_width(place) > columns(width))
        abridge(label, place, parts.path - parts.host, columns(width));
    squeeze(label, columns(width), ascii);
    return name_of(label->str);
}
