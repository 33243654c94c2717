/* The text of a .docx or .odt document. */
#include "filter/error.h"
#include "src/homework/document.h"
#include "src/trace/io/members.h"

enum { LEVELS = 10 };

typedef struct Page Page;

/* An element as it starts. */
typedef struct {
    const char *name;
    const char **attributes;
    const char **values;
} Element;

/* The file is a zip of XML members. Each of the last five fields lists elements. */
typedef struct {
    const char *members[3]; /* in the order to read them; the text is in the last */
    void (*start)(Page *page, const Element *element);
    const char *text;       /* hold the text */
    const char *unseen;     /* hold what is no part of the page */
    const char *spaces;     /* stand for a space */
    const char *line_ends;  /* end a line, except in a table */
    const char *table_rows; /* make one line */
} Format;

struct Page {
    const Format *format;
    GString *text;

    /* What the styles say, and how far each list has come. A key is a word and two names. */
    GHashTable *facts;
    char owner[100]; /* the style or list that is being defined */
    uint32_t level;  /* of the list, from 0 */
    char list[100];  /* that the paragraph is in; or "" */
    bool is_item;    /* the line has yet to get its number... */
    size_t line;     /* ...which belongs at this place in the text */

    int depth;
    int unseen_from; /* the depth of the element whose text is not taken; or 0 */
    int in_text;     /* how many elements of this kind are open */
    int in_row;
    int in_list;
};

static bool is(const Element *element, const char *names)
{
    return sc_span_is_among(sc_span(element->name), names);
}

/* "" when there is none. */
static const char *attribute(const Element *element, const char *name)
{
    for (size_t i = 0; element->attributes[i] != NULL; i++) {
        if (g_str_equal(element->attributes[i], name))
            return element->values[i];
    }
    return "";
}

static void note(Page *page, const char *word, const char *owner, uint32_t level, const char *value)
{
    g_hash_table_insert(page->facts, g_strdup_printf("%s %s %u", word, owner, level),
                        g_strdup(value));
}

/* "" when nothing is known. */
static const char *recall(const Page *page, const char *word, const char *owner, uint32_t level)
{
    g_autofree char *key = g_strdup_printf("%s %s %u", word, owner, level);
    const char *value = g_hash_table_lookup(page->facts, key);

    return value != NULL ? value : "";
}

static uint32_t level_from(const char *digits)
{
    return (uint32_t)MIN(g_ascii_strtoull(digits, NULL, 10), LEVELS);
}

static void hide(Page *page, int depth)
{
    if (page->unseen_from == 0)
        page->unseen_from = depth;
}

/* Word's lists share a definition, and with it a count, unless one is told to start again. */
static void start_in_word(Page *page, const Element *element)
{
    const char *value = attribute(element, "w:val");
    const bool in_paragraph = page->depth > 2 && *page->owner == '\0';

    if (is(element, "w:abstractNum w:num w:style"))
        g_snprintf(page->owner, sizeof page->owner, "%s%s%s%s", is(element, "w:num") ? "#" : "",
                   attribute(element, "w:abstractNumId"), attribute(element, "w:numId"),
                   attribute(element, "w:styleId"));
    else if (is(element, "w:lvl w:lvlOverride"))
        page->level = level_from(attribute(element, "w:ilvl"));
    else if (is(element, "w:numFmt"))
        note(page, "counts", page->owner, page->level,
             g_str_has_prefix(value, "decimal") ? "yes" : "");
    else if (is(element, "w:start w:startOverride"))
        note(page, is(element, "w:start") ? "start" : "restart", page->owner, page->level, value);
    else if (is(element, "w:abstractNumId"))
        note(page, "shares", page->owner, 0, value);
    else if (is(element, "w:numId") && !in_paragraph)
        note(page, "list", page->owner, 0, value);
    else if (is(element, "w:p"))
        page->level = 0;
    else if (is(element, "w:ilvl"))
        page->level = level_from(value);
    else if (is(element, "w:numId w:pStyle") && in_paragraph) {
        g_snprintf(page->list, sizeof page->list, "#%s",
                   is(element, "w:numId") ? value : recall(page, "list", value, 0));
        page->is_item = true;
    }
}

/* These are properties of a run, two levels up; but a paragraph's mark has them too. */
static void start_word_element(Page *page, const Element *element, const GSList *open)
{
    const char *grandparent = page->depth > 2 ? open->next->next->data : "";

    if (is(element, "w:strike w:dstrike w:vanish") && g_str_equal(grandparent, "w:r") &&
        !sc_span_is_among(sc_span(attribute(element, "w:val")), "0 false off"))
        hide(page, page->depth - 2);
    else if (is(element, "w:del w:moveFrom") && g_str_equal(grandparent, "w:pPr"))
        page->is_item = false;
}

static void start_odf_list(Page *page, const Element *element)
{
    if (page->in_list == 1)
        g_strlcpy(page->list, attribute(element, "text:style-name"), sizeof page->list);
    if (*attribute(element, "text:continue-list") == '\0' &&
        !g_str_equal(attribute(element, "text:continue-numbering"), "true"))
        note(page, "next", page->list, (uint32_t)page->in_list - 1, "");
}

static void start_in_odf(Page *page, const Element *element)
{
    const char *strike = attribute(element, "style:text-line-through-style");
    const uint32_t level = level_from(attribute(element, "text:level")) - 1;

    if (is(element, "style:style text:list-style")) {
        g_strlcpy(page->owner, attribute(element, "style:name"), sizeof page->owner);
    } else if (*strike != '\0' && !g_str_equal(strike, "none")) {
        note(page, "struck", page->owner, 0, "yes");
    } else if (is(element, "text:list-level-style-number")) {
        note(page, "counts", page->owner, level,
             g_ascii_isdigit(*attribute(element, "style:num-format")) ? "yes" : "");
        note(page, "start", page->owner, level, attribute(element, "text:start-value"));
    } else if (is(element, "text:list")) {
        start_odf_list(page, element);
    } else if (is(element, "text:list-item")) {
        page->level = (uint32_t)MAX(page->in_list - 1, 0);
        page->is_item = true;
        note(page, "restart", page->list, page->level, attribute(element, "text:start-value"));
    } else if (is(element, "text:span text:p") &&
               *recall(page, "struck", attribute(element, "text:style-name"), 0) != '\0') {
        hide(page, page->depth);
    }
}

static const Format formats[] = {
    {{"word/numbering.xml", "word/styles.xml", "word/document.xml"},
     start_in_word,
     "w:t m:t",
     "w:del w:moveFrom w:pPrChange w:rPrChange w:tabs mc:Fallback",
     "w:tab w:noBreakHyphen",
     "w:p w:br w:cr",
     "w:tr"},
    {{"", "styles.xml", "content.xml"},
     start_in_odf,
     "text:p text:h",
     "text:tracked-changes office:annotation office:master-styles",
     "text:s text:tab",
     "text:p text:h text:line-break",
     "table:table-row"},
};

/* Puts the item's number before its line, unless the student has typed one there too. */
static void number_line(Page *page)
{
    const char *shared = recall(page, "shares", page->list, 0);
    const char *list = *shared != '\0' ? shared : page->list;
    const char *const choices[] = {recall(page, "restart", page->list, page->level),
                                   recall(page, "next", list, page->level),
                                   recall(page, "start", list, page->level), "1"};
    const char *const *choice = choices;

    while (**choice == '\0')
        choice++;

    const unsigned number = (unsigned)g_ascii_strtoull(*choice, NULL, 10);
    g_autofree char *label = g_strdup_printf("%u. ", number);
    g_autofree char *next = g_strdup_printf("%u", number + 1);

    note(page, "restart", page->list, page->level, "");
    note(page, "next", list, page->level, next);
    note(page, "next", list, page->level + 1, "");
    if (*recall(page, "counts", list, page->level) != '\0' &&
        !g_regex_match_simple(SC_TYPED_NUMBER, page->text->str + page->line, G_REGEX_RAW, 0))
        g_string_insert(page->text, (gssize)page->line, label);
}

static void count_element(Page *page, ScSpan name, int change)
{
    page->depth += change;
    page->in_text += sc_span_is_among(name, page->format->text) ? change : 0;
    page->in_row += sc_span_is_among(name, page->format->table_rows) ? change : 0;
    page->in_list += sc_span_is(name, "text:list") ? change : 0;
}

static void on_start(GMarkupParseContext *context, const char *name, const char **attributes,
                     const char **values, void *data, GError **error G_GNUC_UNUSED)
{
    const Element element = {name, attributes, values};
    Page *page = data;

    count_element(page, sc_span(name), 1);
    if (page->unseen_from != 0)
        return;
    start_word_element(page, &element, g_markup_parse_context_get_element_stack(context));
    page->format->start(page, &element);
    if (is(&element, page->format->unseen))
        hide(page, page->depth);
}

static void on_end(GMarkupParseContext *context G_GNUC_UNUSED, const char *name, void *data,
                   GError **error G_GNUC_UNUSED)
{
    Page *page = data;
    const ScSpan element = sc_span(name);

    if (page->unseen_from == page->depth)
        page->unseen_from = 0;
    count_element(page, element, -1);
    if (page->unseen_from != 0)
        return;
    if (sc_span_is_among(element, page->format->spaces)) {
        g_string_append_c(page->text, ' ');
    } else if (sc_span_is_among(element, page->format->line_ends) ||
               sc_span_is_among(element, page->format->table_rows)) {
        if (page->is_item)
            number_line(page);
        g_string_append_c(page->text, page->in_row > 0 ? '\t' : '\n');
        page->is_item = false;
        page->line = page->text->len;
    }
}

static void on_text(GMarkupParseContext *context G_GNUC_UNUSED, const char *text, gsize length,
                    void *data, GError **error G_GNUC_UNUSED)
{
    Page *page = data;

    if (page->in_text > 0 && page->unseen_from == 0)
        g_string_append_len(page->text, text, (gssize)length);
}

static bool parse(Page *page, const GString *member)
{
    static const GMarkupParser parser = {
        .start_element = on_start, .end_element = on_end, .text = on_text};
    const ScSpan xml = sc_span_drop_mark((ScSpan){member->str, member->len});
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&parser, G_MARKUP_TREAT_CDATA_AS_TEXT, page, NULL);

    *page->owner = '\0';
    return g_markup_parse_context_parse(context, xml.bytes, (gssize)xml.length, NULL) &&
           g_markup_parse_context_end_parse(context, NULL);
}

static GString *read_page(const Format *format, GHashTable *members, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GHashTable) facts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Page page = {.format = format, .text = text, .facts = facts};

    for (size_t i = 0; i < G_N_ELEMENTS(format->members); i++) {
        const GString *member = g_hash_table_lookup(members, format->members[i]);

        if (member != NULL && !parse(&page, member)) {
            g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                        "a damaged document; save it again, or as plain text (.txt)");
            return NULL;
        }
    }
    return g_steal_pointer(&text);
}

/* @name as the table of formats has it; NULL for a member that is of no use. */
static const char *find_member(const char *name)
{
    for (const Format *format = formats; format < formats + G_N_ELEMENTS(formats); format++) {
        for (size_t i = 0; i < G_N_ELEMENTS(format->members); i++) {
            if (g_str_equal(name, format->members[i]))
                return format->members[i];
        }
    }
    return NULL;
}

static void free_member(void *bytes)
{
    g_string_free(bytes, TRUE);
}

/* Puts those members of the zip in @bytes that are of use into @members. */
static bool unpack(ScSpan bytes, GHashTable *members, GError **error)
{
    g_autoptr(ScMembers) zip = sc_members_open_zip(NULL, bytes, error);
    const char *name = NULL;

    while (zip != NULL && sc_members_next(zip, &name, error)) {
        if (name == NULL)
            return true;
        if ((name = find_member(name)) == NULL || g_hash_table_contains(members, name))
            continue;

        GString *member = sc_members_slurp(zip, SC_MAX_DOCUMENT_SIZE, error);
        if (member == NULL)
            return false;
        g_hash_table_insert(members, (char *)name, member);
        if (!sc_document_check_size(member->len, error))
            return false;
    }
    return false;
}

GString *sc_office_text(ScSpan bytes, GError **error)
{
    g_autoptr(GHashTable) members =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_member);

    if (!unpack(bytes, members, error))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (g_hash_table_contains(members, formats[i].members[2]))
            return read_page(&formats[i], members, error);
    }
    g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                "not a .docx or .odt document; save the answers as plain text (.txt)");
    return NULL;
}
