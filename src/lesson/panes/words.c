/* What the teacher says: a heading, a few sentences, and a question or its answer. */
#include "src/lesson/panes.h"

/* Longer lines than this are hard to follow, however wide the terminal. */
#define LONGEST_LINE 100
#define CHOICE_GAP 3

static int line_width(int width)
{
    return CLAMP(width - 2, 1, LONGEST_LINE);
}

bool sc_page_choices_fit_a_row(const ScPage *page, int width)
{
    int total = -CHOICE_GAP;

    for (char **choice = page->choices; *choice != NULL; choice++)
        total += (int)strlen("[a] ") + (int)sc_text_width(*choice) + CHOICE_GAP;
    return total <= width;
}

/* Puts the choices side by side if they fit, or else one to a row. */
static void draw_choices(ScArea area, int y, const ScPage *page)
{
    const int count = (int)g_strv_length(page->choices);
    const bool side_by_side = sc_page_choices_fit_a_row(page, area.width);

    for (int i = 0, x = 0; i < count; i++) {
        const int row = side_by_side ? y : y + i;

        x = sc_area_printf(area, side_by_side ? x : 0, row, SC_ROLE_CURRENT, "[%c]", page->keys[i]);
        x = sc_area_write(area, x + 1, row, SC_ROLE_STRONG, page->choices[i]) + CHOICE_GAP;
    }
}

int sc_page_rows(const ScPage *page, int width)
{
    const int rows = page->reveals + sc_wrapped_rows(page->text->str, line_width(width));

    if (page->choices == NULL)
        return rows;
    return rows + (sc_page_choices_fit_a_row(page, line_width(width))
                       ? 1
                       : (int)g_strv_length(page->choices));
}

/* The words get the same height on every page, so that the panes below do not jump. */
static int rows(ScView *view, int width)
{
    const ScPage *page = ((const ScScene *)view->data)->page;
    const bool spacious = view->roomy || page->panes[0] == NULL;

    return 1 + MAX(spacious ? 2 * SC_TEXT_ROWS - 1 : SC_TEXT_ROWS, sc_page_rows(page, width));
}

static void draw_heading(const ScView *view, ScArea line)
{
    const ScScene *scene = view->data;
    const bool left = sc_scene_is_left(view);
    g_autofree char *place =
        left ? g_strdup(" Esc to resume ")
             : g_strdup_printf(" step %u of %u ", scene->page->step, scene->lesson->steps);

    sc_area_fill(line, SC_ROLE_FAINT, U'─');
    sc_area_write_before(line, line.width - 1, 0, left ? SC_ROLE_ODD : SC_ROLE_FAINT, place);
    sc_area_printf(line, 1, 0, SC_ROLE_TITLE, " %s ", scene->page->heading);
}

static void draw_reveal(const ScScene *scene, ScArea line)
{
    const char *right = scene->question->choices[scene->question->right];
    int x = 0;

    if (scene->chosen == SC_NOT_ANSWERED)
        x = sc_area_write(line, 0, 0, SC_ROLE_CURRENT, " ANSWER ");
    else if (scene->chosen == (int)scene->question->right)
        x = sc_area_write(line, 0, 0, SC_ROLE_GOOD_BADGE, " RIGHT ");
    else
        x = sc_area_write(line, sc_area_write(line, 0, 0, SC_ROLE_BAD_BADGE, " NOT QUITE "), 0,
                          SC_ROLE_PLAIN, " The answer:");
    sc_area_write(line, x + 1, 0, SC_ROLE_STRONG, right);
}

static void draw(ScView *view, ScArea area)
{
    const ScScene *scene = view->data;
    const ScPage *page = scene->page;
    const ScArea body = sc_area_part(area, 1, 1, line_width(area.width), area.height);

    draw_heading(view, sc_area_part(area, 0, 0, area.width, 1));
    if (page->reveals)
        draw_reveal(scene, body);

    /* Paragraphs and choices get a blank row between them when all of that fits. */
    g_auto(GStrv) paragraphs = g_strsplit(page->text->str, "\n", -1);
    const int gaps = (int)g_strv_length(paragraphs) - (page->choices == NULL);
    const int gap = sc_page_rows(page, area.width) + gaps <= body.height;
    int y = page->reveals;

    for (char **paragraph = paragraphs; *paragraph != NULL; paragraph++)
        y += sc_area_wrap(body, y, SC_ROLE_PLAIN, *paragraph) + gap;
    if (page->choices != NULL)
        draw_choices(body, y, page);
}

const ScPane sc_pane_words = {
    .name = "words",
    .placement = SC_PLACE_ABOVE,
    .rows = rows,
    .draw = draw,
};
