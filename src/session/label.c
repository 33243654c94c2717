#include "src/session/label.h"

#include "cache/key.h"
#include "src/util/text.h"

#include <string.h>

/* No label shows more bytes than this from either end of a URL. */
enum { REACH = 4 * SC_LABEL_COLUMNS };

enum { MOST_LABELS_KEPT = 10000 };

ScUrl *sc_loose_url(const char *text, size_t length)
{
    ScUrl *url = g_malloc0(sizeof *url + length + 1);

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

static size_t stem_length(const char *file)
{
    const char *dot = strrchr(file, '.');
    const bool has_extension = dot != NULL && dot > file && g_ascii_isalpha(dot[1]) &&
                               strlen(dot) <= sizeof ".woff2" && strchr(dot, '/') == NULL;

    return has_extension ? (size_t)(dot - file) : strlen(file);
}

/* The longest name in @host but the last: "wikipedia" of en.wikipedia.org. An address is whole. */
static char *site_of(const char *host, size_t length)
{
    g_autofree char *whole = g_strndup(host, length);
    g_auto(GStrv) names = g_strsplit(whole, ".", -1);
    size_t longest = 0;

    if (length == 0 || g_hostname_is_ip_address(whole))
        return g_steal_pointer(&whole);
    for (size_t i = 1; names[i] != NULL && names[i + 1] != NULL; i++)
        longest = strlen(names[i]) > strlen(names[longest]) ? i : longest;
    return g_strdup(names[longest]);
}

/* Writes the first of ever shorter forms that fits, or else the last. */
static void abridge(GString *out, const char *site, const char *path, uint32_t width)
{
    const char *file = last_segment(path, strcspn(path, "?"));
    const char *slash = site[0] != '\0' ? "/" : "";
    const size_t whole = strlen(site);
    const size_t initial = whole > 0 ? (size_t)(g_utf8_next_char(site) - site) : 0;
    const struct {
        size_t site;
        size_t file;
    } forms[] = {
        {whole, strlen(file)},
        {whole, stem_length(file)},
        {initial, strlen(file)},
        {initial, stem_length(file)},
    };

    g_string_printf(out, "%s%s", site, path);
    for (size_t i = 0; file != path && i < G_N_ELEMENTS(forms) && sc_text_width(out->str) > width;
         i++)
        g_string_printf(out, "%.*s%s%.*s", (int)forms[i].site, site, slash, (int)forms[i].file,
                        file);
    if (file == path && sc_text_width(out->str) > width)
        g_string_truncate(out, whole + stem_length(path));
}

/* Splits escaped @text, and returns where its host starts, less any "www.". */
static const char *split(const char *text, ScUrlParts *parts)
{
    if (sc_key_split(text, strlen(text), parts) && g_str_has_prefix(text + parts->host, "www."))
        parts->host += strlen("www.");
    return text[parts->host] != '\0' ? text + parts->host : text;
}

/* .com and .org tell hosts apart, but an ending that is reserved for examples can be left out. */
static bool has_example_ending(const char *host, size_t length)
{
    g_autofree char *name = g_strndup(host, length);

    return g_str_has_suffix(name, ".example") || g_str_has_suffix(name, ".test");
}

bool sc_url_fits(const ScUrl *url, int width, bool ascii)
{
    g_autofree char *text = showable(url, ascii);

    return sc_text_width(split(text, &(ScUrlParts){0})) <= columns(width);
}

ScName sc_url_label(const ScUrl *url, ScLabelStart start, int width, bool ascii)
{
    g_autofree char *text = showable(url, ascii);
    ScUrlParts parts = {0};
    g_autoptr(GString) label = g_string_new(split(text, &parts));

    if (start == SC_FROM_PATH || sc_text_width(label->str) > columns(width) ||
        (start == SC_FROM_SITE && has_example_ending(text + parts.host, parts.port - parts.host))) {
        const bool bare = start == SC_FROM_PATH && text[parts.path] != '\0';
        g_autofree char *site = site_of(text + parts.host, bare ? 0 : parts.port - parts.host);

        if (site[0] != '\0' || text[parts.path] != '\0')
            abridge(label, site, text + parts.path, columns(width));
    }
    squeeze(label, columns(width), ascii);
    return name_of(label->str);
}

typedef struct {
    const ScUrl *owner;
    uint32_t rivals; /* the other keys that wanted it */
} Claim;

typedef struct {
    uint32_t value;
    bool only_when_cut; /* its clash came from a shortened path, so a whole one needs no number */
} Number;

struct ScLabels {
    GHashTable *claims;  /* from a label to its Claim */
    GHashTable *numbers; /* from a ScUrl to its Number, if it has needed one */
};

ScLabels *sc_labels_new(void)
{
    ScLabels *labels = g_new(ScLabels, 1);

    labels->claims = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    labels->numbers = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    return labels;
}

void sc_labels_free(ScLabels *labels)
{
    g_hash_table_unref(labels->claims);
    g_hash_table_unref(labels->numbers);
    g_free(labels);
}

void sc_labels_trim(ScLabels *labels)
{
    if (g_hash_table_size(labels->claims) > MOST_LABELS_KEPT) {
        g_hash_table_remove_all(labels->claims);
        g_hash_table_remove_all(labels->numbers);
    }
}

/* The claim on @label, which goes to @url if there was none. */
static Claim *claim(ScLabels *labels, const char *label, const ScUrl *url)
{
    Claim *found = g_hash_table_lookup(labels->claims, label);

    if (found == NULL) {
        found = g_memdup2(&(Claim){.owner = url}, sizeof *found);
        g_hash_table_insert(labels->claims, g_strdup(label), found);
    }
    return found;
}

static bool has_whole_path(const char *label, const ScUrl *url, bool ascii)
{
    g_autofree char *text = showable(url, ascii);
    ScUrlParts parts = {0};

    split(text, &parts);
    return g_str_has_suffix(label, text + parts.path);
}

ScName sc_labels_get(ScLabels *labels, const ScUrl *url, ScLabelStart start, int width, bool ascii)
{
    ScName name = sc_url_label(url, start, width, ascii);
    Number *number = g_hash_table_lookup(labels->numbers, url);

    if (number == NULL || (number->only_when_cut && has_whole_path(name.text, url, ascii))) {
        Claim *plain = claim(labels, name.text, url);

        if (plain->owner == url)
            return name;
        if (number == NULL) {
            number = g_new(Number, 1);
            number->value = ++plain->rivals + 1;
            g_hash_table_insert(labels->numbers, (void *)url, number);
        }
        number->only_when_cut = !has_whole_path(name.text, url, ascii);
    }
    for (;; number->value++) {
        g_autofree char *suffix = g_strdup_printf("#%u", number->value);

        name = sc_url_label(url, start, width - (int)strlen(suffix), ascii);
        g_strlcat(name.text, suffix, sizeof name.text);
        if (claim(labels, name.text, url)->owner == url ||
            strlen(name.text) + 1 == sizeof name.text)
            return name;
    }
}
