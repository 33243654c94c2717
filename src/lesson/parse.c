/* From the lines of a lesson file to its pages. */
#include "src/lesson/draft.h"
#include "src/lesson/figures.h"
#include "src/lesson/panes.h"
#include "src/util/slurp.h"

#define MAGIC "splaycache-lesson"

#define MAX_STEPS 100
#define MAX_HEADING 56

static void free_page(void *data)
{
    ScPage *page = data;

    g_free(page->heading);
    g_string_free(page->text, TRUE);
    g_strfreev(page->choices);
    g_ptr_array_unref(page->table);
    g_free(page);
}

static void clear_cue(void *line)
{
    g_free(((ScCueLine *)line)->text);
}

void sc_draft_begin_page(ScDraft *draft, const char *heading, uint32_t line)
{
    const ScPage *before = draft->page;
    ScPage *page = g_new0(ScPage, 1);

    page->heading = g_strdup(heading);
    page->text = g_string_new(NULL);
    page->step = draft->lesson->steps;
    page->line = line;
    page->table = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    if (before != NULL) {
        memcpy(page->panes, before->panes, sizeof page->panes);
        page->hidden = before->hidden;
        page->first_cue = before->first_cue;
        for (guint i = 0; i < before->table->len; i++)
            g_ptr_array_add(page->table, g_strdupv(before->table->pdata[i]));
    }
    g_ptr_array_add(draft->lesson->pages, page);
    draft->page = page;
}

/* Why the page cannot be shown, as a new string; or NULL. */
static char *find_fault(const ScDraft *draft)
{
    const ScPage *page = draft->page;
    const int rows = sc_page_rows(page, SC_LESSON_COLUMNS);

    if (draft->asking != NULL)
        return g_strdup("this step has an @ask and no @answer");
    if (page->text->len == 0 && !page->reveals)
        return g_strdup("this step has no text (a question's comes before its @ask)");
    if (rows > SC_TEXT_ROWS)
        return g_strdup_printf("this step's %s takes %d rows of an 80x24 screen, and %d fit; "
                               "shorten it or split the step",
                               page->reveals ? "answer" : "text", rows, SC_TEXT_ROWS);
    if (sc_page_shows(page, &sc_pane_table) && page->table->len == 0)
        return g_strdup("this step shows the table, and no @table has made one");
    if (sc_page_shows(page, &sc_pane_iblt) && draft->stage->peeling.cells == 0)
        return g_strdup("this step shows the iblt, and no @iblt has made one");
    if (draft->stage->probed != NULL &&
        (sc_page_shows(page, &sc_pane_verdict) || !sc_page_shows(page, &sc_pane_filter) ||
         sc_cache_gate(sc_session_cache(draft->stage->session)) == NULL))
        return g_strdup("a step that ends on a @probe needs a filter, and `filter` but not "
                        "`verdict` in its @show");

    const int pane_rows = sc_page_pane_rows(page, draft->stage);

    if (pane_rows > SC_PANE_ROWS)
        return g_strdup_printf("this step's panes take %d rows of an 80x24 screen, and %d fit; "
                               "show fewer",
                               pane_rows, SC_PANE_ROWS);
    return NULL;
}

/* Each page is set up again when it is shown or printed, from the last @reset on. */
static bool charge_for_showing(const ScPage *page, ScStage *stage, GError **error)
{
    stage->settled = false;
    if (!sc_stage_settle(stage, error) || !sc_stage_charge(stage, stage->setup_work, error))
        return false;
    if (!sc_page_shows(page, &sc_pane_two_trees))
        return true;

    g_autoptr(ScRotated) rotated = sc_stage_rotate(stage, error);

    return rotated != NULL;
}

bool sc_draft_end_page(ScDraft *draft, GError **error)
{
    ScPage *page = draft->page;

    g_string_truncate(page->text, strlen(g_strchomp(page->text->str)));
    page->end_cue = draft->lesson->cues->len;

    if (charge_for_showing(page, draft->stage, error)) {
        g_autofree char *fault = find_fault(draft);

        if (fault == NULL)
            return true;
        sc_lesson_fail(error, "%s", fault);
    }
    draft->line = page->line;
    return false;
}

static bool begin_step(ScDraft *draft, const char *heading, GError **error)
{
    if (draft->page != NULL && !sc_draft_end_page(draft, error))
        return false;
    if (*heading == '\0' || sc_text_width(heading) > MAX_HEADING)
        return sc_lesson_fail(
            error, "a step needs a heading of 1 to %d columns after its ==", MAX_HEADING);
    if (++draft->lesson->steps > MAX_STEPS)
        return sc_lesson_fail(error, "over the limit of %d steps", MAX_STEPS);
    sc_draft_begin_page(draft, heading, draft->line);
    return true;
}

static bool add_text(ScDraft *draft, const char *line, GError **error)
{
    if (draft->page == NULL)
        return *line == '\0' ||
               sc_lesson_fail(error, "text belongs in a step; begin one with \"== Heading\"");

    GString *text = draft->page->text;
    g_autofree char *filled = sc_lesson_fill(line, draft->stage, draft->saved, error);

    if (filled == NULL)
        return false;
    if (text->len > 0 && text->str[text->len - 1] != '\n')
        g_string_append_c(text, *line == '\0' ? '\n' : ' ');
    g_string_append(text, filled);
    return true;
}

static bool read_line(ScDraft *draft, char *line, GError **error)
{
    if (line[0] == '#')
        return true;
    if (g_str_has_prefix(line, "=="))
        return begin_step(draft, g_strchug(line + strspn(line, "=")), error);
    if (line[0] != '@')
        return add_text(draft, line + (line[0] == '\\'), error);

    g_autofree char *name = g_strndup(line + 1, strcspn(line + 1, " "));

    return sc_draft_direct(draft, name, line + 1 + strlen(name), error);
}

static bool read_version(const char *line, GError **error)
{
    g_auto(GStrv) words = sc_lesson_words(line);
    uint64_t version = 0;

    if (g_strv_length(words) != 2 || !g_str_equal(words[0], MAGIC) ||
        !sc_parse_count(words[1], 1, UINT32_MAX, &version, NULL))
        return sc_lesson_fail(error, "not a lesson, which begins with the line \"" MAGIC " %d\"",
                              SC_LESSON_VERSION);
    if (version > SC_LESSON_VERSION)
        return sc_lesson_fail(error, "this lesson is of version %s, and needs a newer splaycache",
                              words[1]);
    return true;
}

/* The line without the space around it. Fails if it has a byte that is not safe to show. */
static char *clean_line(const char *bytes, size_t length, GError **error)
{
    if (!g_utf8_validate_len(bytes, length, NULL)) {
        sc_lesson_fail(error, "not UTF-8 text; save the file as UTF-8");
        return NULL;
    }

    g_autofree char *line = g_strstrip(g_strdelimit(g_strndup(bytes, length), "\t", ' '));
    g_autofree char *escaped = sc_text_escape(line, strlen(line), false);

    if (!g_str_equal(line, escaped)) {
        g_autofree char *shown = sc_text_shorten(escaped, 200);

        sc_lesson_fail(error, "take out the control or invisible character in \"%s\"", shown);
        return NULL;
    }
    return g_steal_pointer(&line);
}

static bool read_lines(ScDraft *draft, ScSpan text, bool head_only, GError **error)
{
    bool begun = false;

    for (; text.length > 0; draft->line++) {
        const ScSpan raw = sc_span_take_line(&text, SC_LINES_OF_TEXT);
        g_autofree char *line = clean_line(raw.bytes, raw.length, error);

        if (line == NULL)
            return false;
        if (head_only && g_str_has_prefix(line, "=="))
            return true;
        if (!begun && line[0] != '\0' && line[0] != '#') {
            if (!read_version(line, error))
                return false;
            begun = true;
        } else if (!read_line(draft, line, error)) {
            return false;
        }
    }

    draft->line = 1;
    if (!begun)
        return read_version("", error);
    if (draft->lesson->title == NULL)
        return sc_lesson_fail(error, "the lesson has no @title");
    if (draft->page == NULL)
        return sc_lesson_fail(error, "the lesson has no steps; begin each with \"== Heading\"");
    return sc_draft_end_page(draft, error);
}

static ScLesson *parse(const char *name, ScSpan text, bool head_only, uint64_t budget,
                       GError **error)
{
    if (text.length > SC_MAX_LESSON_SIZE) {
        g_set_error(error, SC_ERROR, SC_ERROR_LIMIT, "%s: over the limit of 64 KiB for a lesson",
                    name);
        return NULL;
    }

    g_autoptr(ScLesson) lesson = g_new0(ScLesson, 1);
    g_autoptr(GHashTable) saved = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GError) mistake = NULL;
    ScDraft draft = {.lesson = lesson, .stage = sc_stage_new(), .saved = saved, .line = 1};

    draft.stage->budget = budget;
    lesson->pages = g_ptr_array_new_with_free_func(free_page);
    lesson->cues = g_array_new(FALSE, FALSE, sizeof(ScCueLine));
    g_array_set_clear_func(lesson->cues, clear_cue);

    const bool read = read_lines(&draft, sc_span_drop_mark(text), head_only, &mistake);

    sc_stage_free(draft.stage);
    if (read)
        return g_steal_pointer(&lesson);

    /* A bad @set gives a usage error. But the mistake is in the file, so it is bad input. */
    g_set_error(error, SC_ERROR, SC_ERROR_INPUT, "%s:%u: %s", name, draft.line, mistake->message);
    return NULL;
}

ScLesson *sc_lesson_parse(const char *name, const char *text, size_t length, bool head_only,
                          GError **error)
{
    return parse(name, (ScSpan){text, length}, head_only, SC_LESSON_BUDGET, error);
}

ScLesson *sc_lesson_parse_within(const char *name, ScSpan text, uint64_t budget, GError **error)
{
    return parse(name, text, false, budget, error);
}
