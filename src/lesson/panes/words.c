/* What the teacher says in a terminal: a heading, a few sentences, and a question or its answer. */
#include "src/lesson/panes.h"

#define CHOICE_GAP "   "

void sc_page_add_choices(const ScPage *page, int width, ScFigure *figure)
{
    int total = -(int)strlen(CHOICE_GAP);

    for (char **choice = page->choices; *choice != NULL; choice++)
        total += (int)(strlen("[a] " CHOICE_GAP) + sc_text_width(*choice));
    for (int i = 0; page->choices[i] != NULL; i++) {
        const bool follows = i > 0 && total <= width;

        if (total > width)
            sc_figure_row(figure, sc_label("[%c]", page->keys[i]).text);
        else if (!follows)
            sc_figure_row(figure, NULL);
        if (total <= width)
            sc_figure_add(figure, SC_ROLE_KEY, "%s[%c] ", follows ? CHOICE_GAP : "", page->keys[i]);
        sc_figure_add(figure, SC_ROLE_STRONG, "%s", page->choices[i]);
    }
}

static void add_page(const ScPage *page, ScFigure *figure)
{
    sc_page_add_words(page, SC_IN_TERMINAL, figure);
    if (page->choices != NULL)
        sc_page_add_choices(page, SC_TEXT_COLUMNS, figure);
}

int sc_page_rows(const ScPage *page, int width)
{
    g_autoptr(ScFigure) figure = sc_figure_new(&sc_kind_words);

    add_page(page, figure);
    figure->spacious = false;
    return page->reveals + sc_figure_rows(figure, width);
}

static void add_reveal(const ScScene *scene, ScFigure *figure)
{
    const bool wrong =
        scene->chosen != SC_NOT_ANSWERED && scene->chosen != (int)scene->question->right;

    sc_figure_row(figure, NULL)->one_line = true;
    if (scene->chosen == SC_NOT_ANSWERED)
        sc_figure_add(figure, SC_ROLE_CURRENT, "ANSWER");
    else
        sc_figure_add(figure, wrong ? SC_ROLE_BAD_BADGE : SC_ROLE_GOOD_BADGE,
                      wrong ? "NOT QUITE" : "RIGHT");
    sc_figure_add(figure, SC_ROLE_PLAIN, wrong ? " The answer: " : " ");
    sc_figure_add(figure, SC_ROLE_STRONG, "%s", scene->question->choices[scene->question->right]);
}

static void make(ScView *view, ScFigure *figure)
{
    const ScScene *scene = view->data;
    const ScPage *page = scene->page;

    figure->title = page->heading;
    figure->note = sc_scene_is_left(view)
                       ? "Esc to resume"
                       : sc_figure_text(figure, "step %u of %u", page->step, scene->lesson->steps);

    /* The words get the same height on every page, so that the panes below do not jump. */
    figure->least_rows = figure->most_rows =
        view->roomy || page->panes[0] == NULL ? 2 * SC_TEXT_ROWS - 1 : SC_TEXT_ROWS;
    if (page->reveals)
        add_reveal(scene, figure);
    add_page(page, figure);
    if (scene->closing != NULL)
        sc_figure_add_lines(figure, SC_ROLE_PLAIN, scene->closing);
}

const ScPane sc_pane_words = {.name = "words", .kind = &sc_kind_words, .make = make};
