/* From the lines of a lesson file to its pages. */
#include "src/lesson/panes.h"
#include "src/lesson/parser.h"
#include "src/lesson/quote.h"
#include "src/util/slurp.h"

#define MAGIC "splaycache-lesson"

#define MAX_STEPS 100
#define MAX_HEADING 56

static void free_page(void *data)
{
    ScPage *page = data;

    g_free(page->heading);
    g_array_unref(page->paragraphs);
    g_strfreev(page->choices);
    g_ptr_array_unref(page->table);
    g_free(page);
}

static void clear_paragraph(void *paragraph)
{
    g_string_free(((ScParagraph *)paragraph)->text, TRUE);
}

ScParagraph *sc_parser_begin_paragraph(ScLessonParser *parser)
{
    GArray *paragraphs = parser->page->paragraphs;

    g_array_append_vals(paragraphs,
                        &(ScParagraph){.text = g_string_new(NULL), .media = parser->media}, 1);
    parser->media = SC_EVERY_MEDIUM;
    return &g_array_index(paragraphs, ScParagraph, paragraphs->len - 1);
}

static void clear_cue(void *line)
{
    g_free(((ScCueLine *)line)->text);
}

void sc_parser_begin_page(ScLessonParser *parser, const char *heading, uint32_t line)
{
    const ScPage *before = parser->page;
    ScPage *page = g_new0(ScPage, 1);

    page->heading = g_strdup(heading);
    page->paragraphs = g_array_new(FALSE, FALSE, sizeof(ScParagraph));
    g_array_set_clear_func(page->paragraphs, clear_paragraph);
    page->has_markup = parser->lesson->version >= 2;
    parser->in_paragraph = false;
    page->step = parser->lesson->steps;
    page->line = line;
    page->table = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    if (before != NULL) {
        memcpy(page->panes, before->panes, sizeof page->panes);
        page->hidden = before->hidden;
        page->barred = before->barred;
        page->first_cue = before->first_cue;
        for (guint i = 0; i < before->table->len; i++)
            g_ptr_array_add(page->table, g_strdupv(before->table->pdata[i]));
    }
    g_ptr_array_add(parser->lesson->pages, page);
    parser->page = page;
}

/* Why the page cannot be shown, as a new string; or NULL. */
static char *find_fault(const ScLessonParser *parser)
{
    const ScPage *page = parser->page;
    const int rows = sc_page_rows(page, SC_LESSON_COLUMNS);

    if (parser->asking != NULL)
        return g_strdup("this step has an @ask and no @answer");
    if (page->paragraphs->len == 0 && !page->reveals)
        return g_strdup("this step has no text (a question's comes before its @ask)");
    if (rows > SC_TEXT_ROWS)
        return g_strdup_printf("this step's %s takes %d rows of an 80x24 screen, and %d fit; "
                               "shorten it or split the step",
                               page->reveals ? "answer" : "text", rows, SC_TEXT_ROWS);
    if (sc_page_shows(page, &sc_pane_table) && page->table->len == 0)
        return g_strdup("this step shows the table, and no @table has made one");
    if (sc_page_shows(page, &sc_pane_iblt) && parser->stage->peeling.cells == 0)
        return g_strdup("this step shows the iblt, and no @iblt has made one");
    if (parser->stage->probed != NULL &&
        (sc_page_shows(page, &sc_pane_verdict) || !sc_page_shows(page, &sc_pane_filter) ||
         sc_cache_gate(sc_session_cache(parser->stage->session)) == NULL))
        return g_strdup("a step that ends on a @probe needs a filter, and `filter` but not "
                        "`verdict` in its @show");

    const int pane_rows = sc_page_pane_rows(page, parser->stage);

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

bool sc_parser_end_page(ScLessonParser *parser, GError **error)
{
    ScPage *page = parser->page;

    page->end_cue = parser->lesson->cues->len;

    if (charge_for_showing(page, parser->stage, error)) {
        g_autofree char *fault = find_fault(parser);

        if (fault == NULL)
            return true;
        sc_lesson_fail(error, "%s", fault);
    }
    parser->line = page->line;
    return false;
}

static bool begin_step(ScLessonParser *parser, const char *heading, GError **error)
{
    if (parser->page != NULL && !sc_parser_end_page(parser, error))
        return false;
    if (*heading == '\0' || sc_text_width(heading) > MAX_HEADING)
        return sc_lesson_fail(
            error, "a step needs a heading of 1 to %d columns after its ==", MAX_HEADING);
    if (++parser->lesson->steps > MAX_STEPS)
        return sc_lesson_fail(error, "over the limit of %d steps", MAX_STEPS);
    sc_parser_begin_page(parser, heading, parser->line);
    return true;
}

static bool add_text(ScLessonParser *parser, const char *line, GError **error)
{
    if (parser->page == NULL)
        return *line == '\0' ||
               sc_lesson_fail(error, "text belongs in a step; begin one with \"== Heading\"");

    GArray *paragraphs = parser->page->paragraphs;
    g_autofree char *filled = sc_lesson_fill(line, parser->stage, parser->saved, error);
    const bool goes_on =
        parser->in_paragraph && !(parser->page->has_markup && sc_bullet_length(line) > 0);

    parser->in_paragraph = *line != '\0';
    if (filled == NULL || *line == '\0')
        return filled != NULL;
    if (goes_on)
        g_string_append_printf(g_array_index(paragraphs, ScParagraph, paragraphs->len - 1).text,
                               " %s", filled);
    else
        g_string_append(sc_parser_begin_paragraph(parser)->text, filled);
    return true;
}

static bool read_line(ScLessonParser *parser, char *line, GError **error)
{
    if (line[0] == '#')
        return true;
    if (g_str_has_prefix(line, "=="))
        return begin_step(parser, g_strchug(line + strspn(line, "=")), error);
    if (line[0] != '@')
        return add_text(parser, line + (line[0] == '\\'), error);

    g_autofree char *name = g_strndup(line + 1, strcspn(line + 1, " "));

    return sc_parser_direct(parser, name, line + 1 + strlen(name), error);
}

static bool read_version(ScLessonParser *parser, const char *line, GError **error)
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

    parser->lesson->version = (uint32_t)version;
    parser->stage = sc_stage_new(parser->lesson->version, parser->budget);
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

static bool read_lines(ScLessonParser *parser, ScSpan text, bool head_only, GError **error)
{
    for (; text.length > 0; parser->line++) {
        const ScSpan raw = sc_span_take_line(&text, SC_LINES_OF_TEXT);
        g_autofree char *line = clean_line(raw.bytes, raw.length, error);

        if (line == NULL)
            return false;
        if (head_only && g_str_has_prefix(line, "=="))
            return true;

        const bool is_first = parser->stage == NULL && line[0] != '\0' && line[0] != '#';
        if (!(is_first ? read_version(parser, line, error) : read_line(parser, line, error)))
            return false;
    }

    parser->line = 1;
    if (parser->stage == NULL)
        return read_version(parser, "", error);
    if (parser->lesson->title == NULL)
        return sc_lesson_fail(error, "the lesson has no @title");
    if (parser->page == NULL)
        return sc_lesson_fail(error, "the lesson has no steps; begin each with \"== Heading\"");
    return sc_parser_end_page(parser, error);
}

ScLesson *sc_lesson_parse(const char *name, ScSpan text, bool head_only, uint64_t budget,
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
    ScLessonParser parser = {
        .lesson = lesson, .budget = budget, .saved = saved, .media = SC_EVERY_MEDIUM, .line = 1};

    lesson->pages = g_ptr_array_new_with_free_func(free_page);
    lesson->cues = g_array_new(FALSE, FALSE, sizeof(ScCueLine));
    g_array_set_clear_func(lesson->cues, clear_cue);

    const bool read = read_lines(&parser, sc_span_drop_mark(text), head_only, &mistake);

    g_clear_pointer(&parser.stage, sc_stage_free);
    if (read)
        return g_steal_pointer(&lesson);

    /* A bad @set gives a usage error. But the mistake is in the file, so it is bad input. */
    g_set_error(error, SC_ERROR, SC_ERROR_INPUT, "%s:%u: %s", name, parser.line, mistake->message);
    return NULL;
}
