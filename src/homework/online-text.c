/* The text that a browser would show of some HTML. */
#include "src/homework/document.h"

#define START "^\\s*<(?:!doctype|!--|html|head|meta|body|p|div|span|br|ol|ul|table|pre|h\\d)\\b"

/* A comment; a tag, with its slash, name and attributes; an entity's name; or other text. */
#define TOKEN "<!--.*?(?:-->|$)|<(/?)([!a-z]\\w*+)([^<>]*+)>|&(#?\\w{1,8});|[^<&]++|."

#define UNSEEN "head script style svg s strike del"
#define BLOCKS "p div br li ol ul pre blockquote h1 h2 h3 h4 h5 h6 td th"

enum { LEVELS = 10 };

typedef struct {
    GString *text;
    size_t line;     /* where the last one starts */
    char unseen[16]; /* the element whose text is not taken; or "" */
    int in_unseen;   /* how many of that name are open */
    bool in_pre;
    bool in_row;
    uint32_t lists;        /* that are open */
    uint32_t next[LEVELS]; /* the next number of each, or 0 for bullets */
    uint32_t number;       /* that the last line is to get, or 0 */
} Page;

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

bool sc_is_online_text(const char *text)
{
    return matches(START, sc_span_drop_mark(sc_span(text)).bytes);
}

static uint32_t number_in(const char *attributes, const char *name, uint32_t usual)
{
    const char *found = strstr(attributes, name);

    if (found == NULL)
        return usual;
    found += strlen(name);
    return (uint32_t)g_ascii_strtoull(found + strspn(found, "\"'"), NULL, 10);
}

static void end_line(Page *page, char end)
{
    g_autofree char *label = g_strdup_printf("%u. ", page->number);

    if (page->number != 0 && !matches(SC_TYPED_NUMBER, page->text->str + page->line))
        g_string_insert(page->text, (gssize)page->line, label);
    if (page->text->len > page->line || (end == '\n' && page->in_row))
        g_string_append_c(page->text, end);
    page->number = 0;
    page->line = page->text->len;
}

static void take_list_tag(Page *page, ScSpan name, bool opens, const char *attributes)
{
    if (opens && sc_span_is_among(name, "ol ul")) {
        const bool counts =
            sc_span_is(name, "ol") && !matches("type=.?[ai]|alpha|roman", attributes);

        page->next[++page->lists % LEVELS] = counts ? number_in(attributes, "start=", 1) : 0;
    } else if (page->lists > 0 && sc_span_is_among(name, "ol ul")) {
        page->lists--;
    } else if (opens && sc_span_is(name, "li") && page->next[page->lists % LEVELS] != 0) {
        page->number = number_in(attributes, "value=", page->next[page->lists % LEVELS]);
        page->next[page->lists % LEVELS] = page->number + 1;
    }
}

static void take_tag(Page *page, const char *tag, bool opens, const char *attributes)
{
    const ScSpan name = sc_span(tag);

    if (page->in_unseen > 0) {
        page->in_unseen += !sc_span_is(name, page->unseen) ? 0 : opens ? 1 : -1;
        return;
    }

    /* An item's text may be in a paragraph of its own. */
    const bool begins_item = opens && page->text->len == page->line && !sc_span_is(name, "li");

    if (sc_span_is(name, "tr")) {
        end_line(page, '\n');
        page->in_row = opens;
    } else if (sc_span_is_among(name, BLOCKS) && !begins_item) {
        end_line(page, page->in_row ? '\t' : '\n');
    }
    take_list_tag(page, name, opens, attributes);
    if (sc_span_is(name, "pre"))
        page->in_pre = opens;
    if (opens && (sc_span_is_among(name, UNSEEN) || matches("line-through", attributes))) {
        g_strlcpy(page->unseen, tag, sizeof page->unseen);
        page->in_unseen = 1;
    }
}

/* Answers have no use for the other names, which stand for spaces, signs and accented letters. */
static gunichar read_entity(const char *name)
{
    static const char signs[] = "&<>\"'--->";
    const int known = sc_span_find(sc_span(name), "amp lt gt quot apos ndash mdash minus rarr");
    const bool is_hex = g_ascii_tolower(name[1]) == 'x';
    const gunichar c = (gunichar)g_ascii_strtoull(name + 1 + is_hex, NULL, is_hex ? 16 : 10);

    if (*name == '#')
        return c >= ' ' && g_unichar_validate(c) ? c : ' ';
    return known >= 0 ? (gunichar)signs[known] : ' ';
}

static void take_text(Page *page, char *text)
{
    if (!page->in_pre)
        g_strdelimit(text, "\r\n", ' ');
    g_string_append(page->text, page->text->len == page->line ? g_strchug(text) : text);
}

GString *sc_online_text(const char *html)
{
    g_autoptr(GRegex) token =
        g_regex_new(TOKEN, G_REGEX_CASELESS | G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    Page page = {.text = g_string_new(NULL)};

    for (g_regex_match(token, html, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        const guint count = g_strv_length(parts);

        if (count == 4)
            take_tag(&page, parts[2], *parts[1] == '\0', parts[3]);
        else if (page.in_unseen == 0 && count == 5)
            g_string_append_unichar(page.text, read_entity(parts[4]));
        else if (page.in_unseen == 0 && !g_str_has_prefix(parts[0], "<!--"))
            take_text(&page, parts[0]);
    }
    end_line(&page, '\n');
    return page.text;
}
