/* The directives that shape a lesson's pages. Those that act on the engine are in cues.c. */
#include "src/lesson/panes.h"
#include "src/lesson/parser.h"
#include "src/lesson/quote.h"
#include "src/quiz/sheet.h"

#define MAX_TITLE 50
#define MAX_CHOICE 54
#define MAX_TABLE_ROWS (SC_PANE_ROWS - 2)

typedef struct {
    const char *name;
    const char *usage;
    bool (*run)(ScLessonParser *parser, const char *text, GError **error);
    bool in_head;  /* it belongs before the first step, and nowhere else */
    bool unfilled; /* it fills in its own figures */
} Directive;

/* The fields of @text, split at "|", each without the spaces around it. */
static GStrv split_fields(const char *text)
{
    GStrv fields = g_strsplit(text, "|", -1);

    for (char **field = fields; *field != NULL; field++)
        g_strstrip(*field);
    return fields;
}

static bool set_title(ScLessonParser *parser, const char *text, GError **error)
{
    if (sc_text_width(text) > MAX_TITLE)
        return sc_lesson_fail(error, "a title has at most %d columns", MAX_TITLE);
    g_free(parser->lesson->title);
    parser->lesson->title = g_strdup(text);
    return true;
}

static bool set_summary(ScLessonParser *parser, const char *text, G_GNUC_UNUSED GError **error)
{
    g_free(parser->lesson->summary);
    parser->lesson->summary = g_strdup(text);
    return true;
}

static bool set_minutes(ScLessonParser *parser, const char *text, GError **error)
{
    return sc_parse_count(text, 1, 600, &parser->lesson->minutes, error);
}

static bool show(ScLessonParser *parser, const char *text, GError **error)
{
    g_auto(GStrv) names = sc_lesson_words(text);
    ScPage *page = parser->page;

    memset(page->panes, 0, sizeof page->panes);
    for (size_t i = 0; names[i] != NULL; i++) {
        const ScPane *pane = sc_lesson_pane_find(names[i], error);

        if (pane == NULL)
            return false;
        if (sc_page_shows(page, pane))
            return sc_lesson_fail(error, "%s is named twice", names[i]);
        if (i == SC_MAX_SHOWN)
            return sc_lesson_fail(error, "a step has room for %d panes at most", SC_MAX_SHOWN);
        page->panes[i] = pane;
    }
    return true;
}

/* Sets a bit of @flags for each of the @names in @text. */
static bool read_flags(const char *text, ScNames names, const char *noun, uint32_t *flags,
                       GError **error)
{
    g_auto(GStrv) words = sc_lesson_words(text);
    size_t index = 0;

    *flags = 0;
    for (char **word = words; *word != NULL; word++) {
        if (!sc_names_find(names, noun, *word, &index, error))
            return false;
        *flags |= 1U << index;
    }
    return true;
}

/* In the order of the ScHidden flags. */
static const char *hidden_name(size_t index)
{
    return (const char *const[]){"collisions", "lookup", NULL}[index];
}

static bool hide(ScLessonParser *parser, const char *text, GError **error)
{
    return read_flags(text, hidden_name, "detail", &parser->page->hidden, error);
}

static bool reset(ScLessonParser *parser, G_GNUC_UNUSED const char *text, GError **error)
{
    const uint64_t work = parser->stage->work;

    sc_stage_free(parser->stage);
    parser->stage = sc_stage_new(parser->lesson->version, parser->budget);
    parser->page->first_cue = parser->lesson->cues->len;
    return sc_stage_charge(parser->stage, work + 1000, error);
}

/* The first choice that equals @text in any letter case. If none does, the list's final NULL. */
static char **find_choice(const ScPage *page, const char *text)
{
    char **choice = page->choices;

    while (*choice != NULL && g_ascii_strcasecmp(*choice, text) != 0)
        choice++;
    return choice;
}

/* Many choices are numbers, so the labels are letters. But "[a] b  [b] a" would confuse too. */
static const char *choose_keys(char **choices)
{
    bool letter = false;
    bool digit = false;

    for (char **choice = choices; *choice != NULL; choice++) {
        letter |= strlen(*choice) == 1 && g_ascii_isalpha(**choice);
        digit |= strlen(*choice) == 1 && g_ascii_isdigit(**choice);
    }
    return letter && !digit ? "123456" : "abcdef";
}

static bool ask(ScLessonParser *parser, const char *text, GError **error)
{
    ScPage *page = parser->page;

    if (page->reveals)
        return sc_lesson_fail(error, "a step asks one question at most; begin another with ==");
    page->choices = split_fields(text);
    page->keys = choose_keys(page->choices);

    const guint count = g_strv_length(page->choices);

    if (count < 2 || count > SC_MAX_CHOICES)
        return sc_lesson_fail(error, "give 2 to %d choices, as in \"@ask hit | miss\"",
                              SC_MAX_CHOICES);
    for (char **choice = page->choices; *choice != NULL; choice++) {
        if (**choice == '\0' || sc_text_width(*choice) > MAX_CHOICE)
            return sc_lesson_fail(error, "a choice has 1 to %d columns", MAX_CHOICE);
        if (find_choice(page, *choice) != choice)
            return sc_lesson_fail(error, "two of the choices are \"%s\"", *choice);
    }
    if (!sc_parser_end_page(parser, error))
        return false;
    sc_parser_begin_page(parser, page->heading, page->line);
    parser->page->reveals = true;
    parser->asking = page;
    return true;
}

static bool answer(ScLessonParser *parser, const char *text, GError **error)
{
    ScPage *page = g_steal_pointer(&parser->asking);

    if (page == NULL)
        return sc_lesson_fail(error, "there is no @ask that this could answer");
    page->right = (uint32_t)(find_choice(page, text) - page->choices);
    if (page->choices[page->right] != NULL)
        return true;

    g_autofree char *choices = g_strjoinv(" | ", page->choices);

    return sc_lesson_fail(error, "the answer is \"%s\", which is not one of the choices: %s", text,
                          choices);
}

static bool expect(ScLessonParser *parser, const char *text, GError **error)
{
    return sc_lesson_expect(text, parser->stage, parser->saved, error);
}

static bool let(ScLessonParser *parser, const char *text, GError **error)
{
    g_auto(GStrv) sides = g_strsplit(text, "=", 2);

    if (sides[1] == NULL || !g_regex_match_simple("^\\w+$", g_strstrip(sides[0]), 0, 0))
        return sc_lesson_fail(error, "write a name and a value, as in \"@let before = {hits}\"");
    if (sc_names_find(sc_lesson_figure_name, "figure", sides[0], &(size_t){0}, NULL))
        return sc_lesson_fail(error, "{%s} is the engine's figure; choose another name", sides[0]);
    g_hash_table_insert(parser->saved, g_strdup(sides[0]), g_strdup(g_strstrip(sides[1])));
    return true;
}

static bool add_row(ScLessonParser *parser, const char *text, GError **error)
{
    GPtrArray *table = parser->page->table;
    GStrv fields = split_fields(text);

    g_ptr_array_add(table, fields);
    if (g_strv_length(fields) != g_strv_length(table->pdata[0]))
        return sc_lesson_fail(error, "the table has %u columns, and this row has %u",
                              g_strv_length(table->pdata[0]), g_strv_length(fields));
    if (table->len > MAX_TABLE_ROWS + 1 || sc_table_width(table) > SC_TEXT_COLUMNS)
        return sc_lesson_fail(error, "a table fits in %d rows and %d columns of text",
                              MAX_TABLE_ROWS, SC_TEXT_COLUMNS);
    return true;
}

static bool begin_table(ScLessonParser *parser, const char *text, GError **error)
{
    g_ptr_array_set_size(parser->page->table, 0);
    if (!add_row(parser, text, error))
        return false;
    parser->page->barred = g_strv_length(parser->page->table->pdata[0]) - 1;
    return true;
}

static bool choose_bars(ScLessonParser *parser, const char *text, GError **error)
{
    ScPage *page = parser->page;

    for (guint i = 0; page->table->len > 0 && i < g_strv_length(page->table->pdata[0]); i++) {
        if (g_str_equal(((char **)page->table->pdata[0])[i], text)) {
            page->barred = i;
            return true;
        }
    }
    return sc_lesson_fail(error, "the table has no heading \"%s\"", text);
}

/* In the order of the ScMedium flags. */
static const char *medium_name(size_t index)
{
    return (const char *const[]){"terminal", "page", "paper", NULL}[index];
}

static bool choose_media(ScLessonParser *parser, const char *text, GError **error)
{
    parser->in_paragraph = false;
    return read_flags(text, medium_name, "medium", &parser->media, error);
}

static bool offer_practice(ScLessonParser *parser, const char *text, GError **error)
{
    size_t index = 0;

    if (!sc_names_find(sc_topic_name, "topic", text, &index, error))
        return false;

    ScParagraph *paragraph = sc_parser_begin_paragraph(parser);
    g_string_append(paragraph->text, sc_topic_name(index));
    paragraph->is_exercise = true;
    parser->in_paragraph = false;
    return true;
}

static const char *slider_name(size_t index)
{
    return (const char *const[]){"hashes", "filter-cells", "capacity", NULL}[index];
}

static bool offer_slider(ScLessonParser *parser, const char *text, GError **error)
{
    g_auto(GStrv) words = sc_lesson_words(text);
    ScSlider *slider = &parser->page->slider;
    size_t index = 0;

    if (g_strv_length(words) != 3)
        return sc_lesson_fail(error,
                              "write a setting and its range, as in \"@slider hashes 1 20\"");
    if (!sc_names_find(slider_name, "setting", words[0], &index, error))
        return false;
    slider->name = slider_name(index);
    return sc_parse_count(words[1], 1, SC_STAGE_MAX_REQUESTS, &slider->least, error) &&
           sc_parse_count(words[2], slider->least, SC_STAGE_MAX_REQUESTS, &slider->most, error);
}

static bool continue_table(ScLessonParser *parser, const char *text, GError **error)
{
    if (parser->page->table->len == 0)
        return sc_lesson_fail(error, "there is no table yet; give its headings with @table");
    return add_row(parser, text, error);
}

static const Directive directives[] = {
    {.name = "title", .usage = "TEXT", .run = set_title, .in_head = true},
    {.name = "summary", .usage = "TEXT", .run = set_summary, .in_head = true},
    {.name = "minutes", .usage = "N", .run = set_minutes, .in_head = true},
    {.name = "show", .usage = "[PANE...]", .run = show},
    {.name = "hide", .usage = "[DETAIL...]", .run = hide},
    {.name = "reset", .usage = "", .run = reset},
    {.name = "ask", .usage = "CHOICE | CHOICE...", .run = ask},
    {.name = "answer", .usage = "CHOICE", .run = answer},
    {.name = "expect", .usage = "A = B", .run = expect, .unfilled = true},
    {.name = "let", .usage = "NAME = VALUE", .run = let},
    {.name = "table", .usage = "HEADING | HEADING...", .run = begin_table},
    {.name = "row", .usage = "FIELD | FIELD...", .run = continue_table},
    {.name = "bars", .usage = "HEADING", .run = choose_bars},
    {.name = "on", .usage = "MEDIUM...", .run = choose_media},
    {.name = "practise", .usage = "TOPIC", .run = offer_practice},
    {.name = "slider", .usage = "SETTING LEAST MOST", .run = offer_slider},
};

/* The directives here, and then the cues. */
static const char *directive_name(size_t index)
{
    if (index < G_N_ELEMENTS(directives))
        return directives[index].name;

    const ScCue *cue = sc_cue_at(index - G_N_ELEMENTS(directives));

    return cue != NULL ? cue->name : NULL;
}

static bool check_form(const ScLessonParser *parser, const Directive *directive, const char *text,
                       GError **error)
{
    const char *name = directive->name;
    const char *usage = directive->usage;

    if (directive->in_head && parser->page != NULL)
        return sc_lesson_fail(error, "@%s belongs before the first step", name);
    if (!directive->in_head && parser->page == NULL)
        return sc_lesson_fail(error, "@%s belongs in a step; begin one with \"== Heading\"", name);
    if (*text == '\0' && *usage != '\0' && *usage != '[')
        return sc_lesson_fail(error, "write \"@%s %s\"", name, usage);
    if (*text != '\0' && *usage == '\0')
        return sc_lesson_fail(error, "@%s takes nothing after it", name);
    return true;
}

bool sc_parser_direct(ScLessonParser *parser, const char *name, const char *text, GError **error)
{
    size_t index = 0;

    if (!sc_names_find(directive_name, "directive", name, &index, error))
        return false;

    const ScCue *cue =
        index >= G_N_ELEMENTS(directives) ? sc_cue_at(index - G_N_ELEMENTS(directives)) : NULL;
    const Directive directive =
        cue != NULL ? (Directive){.name = cue->name, .usage = cue->usage} : directives[index];
    g_autofree char *filled = directive.unfilled
                                  ? g_strdup(text)
                                  : sc_lesson_fill(text, parser->stage, parser->saved, error);

    if (filled == NULL || !check_form(parser, &directive, g_strstrip(filled), error))
        return false;
    if (cue == NULL)
        return directive.run(parser, filled, error);

    g_array_append_vals(parser->lesson->cues, &(ScCueLine){cue, g_strdup(filled)}, 1);
    return sc_stage_run(parser->stage, cue, filled, error);
}
