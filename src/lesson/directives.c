/* The directives that shape a lesson's pages. Those that act on the engine are in cues.c. */
#include "src/lesson/draft.h"
#include "src/lesson/figures.h"
#include "src/lesson/panes.h"

#define MAX_TITLE 50
#define MAX_CHOICE 54
#define MAX_TABLE_ROWS (SC_PANE_ROWS - 2)

typedef struct {
    const char *name;
    const char *usage;
    bool (*run)(ScDraft *draft, const char *text, GError **error);
    bool in_head;  /* it belongs before the first step, and nowhere else */
    bool unfilled; /* it fills in its own figures */
} Directive;

static bool set_title(ScDraft *draft, const char *text, GError **error)
{
    if (sc_text_width(text) > MAX_TITLE)
        return sc_lesson_fail(error, "a title has at most %d columns", MAX_TITLE);
    g_free(draft->lesson->title);
    draft->lesson->title = g_strdup(text);
    return true;
}

static bool set_summary(ScDraft *draft, const char *text, G_GNUC_UNUSED GError **error)
{
    g_free(draft->lesson->summary);
    draft->lesson->summary = g_strdup(text);
    return true;
}

static bool set_minutes(ScDraft *draft, const char *text, GError **error)
{
    return sc_parse_count(text, 1, 600, &draft->lesson->minutes, error);
}

static bool show(ScDraft *draft, const char *text, GError **error)
{
    g_auto(GStrv) names = sc_lesson_words(text);
    const ScPane **panes = draft->page->panes;
    size_t count = 0;

    for (char **name = names; *name != NULL; name++) {
        const ScPane *pane = sc_lesson_pane_find(*name, error);

        if (pane == NULL)
            return false;
        for (size_t i = 0; i < count; i++) {
            if (panes[i] == pane)
                return sc_lesson_fail(error, "%s is named twice", *name);
        }
        if (count == SC_MAX_SHOWN)
            return sc_lesson_fail(error, "a step has room for %d panes at most", SC_MAX_SHOWN);
        panes[count++] = pane;
    }
    panes[count] = NULL;
    return true;
}

/* In the order of the ScHidden flags. */
static const char *hidden_name(size_t index)
{
    static const char *const names[] = {"collisions", "lookup"};

    return index < G_N_ELEMENTS(names) ? names[index] : NULL;
}

static bool hide(ScDraft *draft, const char *text, GError **error)
{
    g_auto(GStrv) names = sc_lesson_words(text);
    size_t index = 0;

    draft->page->hidden = 0;
    for (char **name = names; *name != NULL; name++) {
        if (!sc_names_find(hidden_name, "detail", *name, &index, error))
            return false;
        draft->page->hidden |= 1U << index;
    }
    return true;
}

static bool reset(ScDraft *draft, G_GNUC_UNUSED const char *text, GError **error)
{
    const uint64_t work = draft->stage->work;
    const uint64_t budget = draft->stage->budget;

    sc_stage_free(draft->stage);
    draft->stage = sc_stage_new();
    draft->stage->budget = budget;
    draft->page->first_cue = draft->lesson->cues->len;
    return sc_stage_charge(draft->stage, work + 1000, error);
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

static bool ask(ScDraft *draft, const char *text, GError **error)
{
    ScPage *page = draft->page;

    if (page->reveals)
        return sc_lesson_fail(error, "a step asks one question at most; begin another with ==");
    page->choices = sc_lesson_fields(text);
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
    if (!sc_draft_end_page(draft, error))
        return false;
    sc_draft_begin_page(draft, page->heading, page->line);
    draft->page->reveals = true;
    draft->asking = page;
    return true;
}

static bool answer(ScDraft *draft, const char *text, GError **error)
{
    ScPage *page = g_steal_pointer(&draft->asking);

    if (page == NULL)
        return sc_lesson_fail(error, "there is no @ask that this could answer");
    page->right = (uint32_t)(find_choice(page, text) - page->choices);
    if (page->choices[page->right] != NULL)
        return true;

    g_autofree char *choices = g_strjoinv(" | ", page->choices);

    return sc_lesson_fail(error, "the answer is \"%s\", which is not one of the choices: %s", text,
                          choices);
}

static bool expect(ScDraft *draft, const char *text, GError **error)
{
    return sc_lesson_expect(text, draft->stage, draft->saved, error);
}

static bool let(ScDraft *draft, const char *text, GError **error)
{
    g_auto(GStrv) sides = g_strsplit(text, "=", 2);

    if (sides[1] == NULL || !g_regex_match_simple("^\\w+$", g_strstrip(sides[0]), 0, 0))
        return sc_lesson_fail(error, "write a name and a value, as in \"@let before = {hits}\"");
    if (sc_names_find(sc_lesson_figure_name, "figure", sides[0], &(size_t){0}, NULL))
        return sc_lesson_fail(error, "{%s} is the engine's figure; choose another name", sides[0]);
    g_hash_table_insert(draft->saved, g_strdup(sides[0]), g_strdup(g_strstrip(sides[1])));
    return true;
}

static bool add_row(ScDraft *draft, const char *text, GError **error)
{
    GPtrArray *table = draft->page->table;
    GStrv fields = sc_lesson_fields(text);

    g_ptr_array_add(table, fields);
    if (g_strv_length(fields) != g_strv_length(table->pdata[0]))
        return sc_lesson_fail(error, "the table has %u columns, and this row has %u",
                              g_strv_length(table->pdata[0]), g_strv_length(fields));
    if (table->len > MAX_TABLE_ROWS + 1 || sc_table_width(table) > SC_TEXT_COLUMNS)
        return sc_lesson_fail(error, "a table fits in %d rows and %d columns of text",
                              MAX_TABLE_ROWS, SC_TEXT_COLUMNS);
    return true;
}

static bool begin_table(ScDraft *draft, const char *text, GError **error)
{
    g_ptr_array_set_size(draft->page->table, 0);
    return add_row(draft, text, error);
}

static bool continue_table(ScDraft *draft, const char *text, GError **error)
{
    if (draft->page->table->len == 0)
        return sc_lesson_fail(error, "there is no table yet; give its headings with @table");
    return add_row(draft, text, error);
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
};

/* The directives here, and then the cues. */
static const char *directive_name(size_t index)
{
    if (index < G_N_ELEMENTS(directives))
        return directives[index].name;

    const ScCue *cue = sc_cue_at(index - G_N_ELEMENTS(directives));

    return cue != NULL ? cue->name : NULL;
}

static bool check_form(const ScDraft *draft, const Directive *directive, const char *text,
                       GError **error)
{
    const char *name = directive->name;
    const char *usage = directive->usage;

    if (directive->in_head && draft->page != NULL)
        return sc_lesson_fail(error, "@%s belongs before the first step", name);
    if (!directive->in_head && draft->page == NULL)
        return sc_lesson_fail(error, "@%s belongs in a step; begin one with \"== Heading\"", name);
    if (*text == '\0' && *usage != '\0' && *usage != '[')
        return sc_lesson_fail(error, "write \"@%s %s\"", name, usage);
    if (*text != '\0' && *usage == '\0')
        return sc_lesson_fail(error, "@%s takes nothing after it", name);
    return true;
}

bool sc_draft_direct(ScDraft *draft, const char *name, const char *text, GError **error)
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
                                  : sc_lesson_fill(text, draft->stage, draft->saved, error);

    if (filled == NULL || !check_form(draft, &directive, g_strstrip(filled), error))
        return false;
    if (cue == NULL)
        return directive.run(draft, filled, error);

    g_array_append_vals(draft->lesson->cues, &(ScCueLine){cue, g_strdup(filled)}, 1);
    return sc_stage_run(draft->stage, cue, filled, error);
}
