#include "src/lesson/panes.h"

/* What sc_panes_print() keeps for the panes that stand side by side. */
#define COLUMN_ROWS 6

static const ScPane *const own_panes[] = {&sc_pane_table, &sc_pane_iblt, &sc_pane_two_trees};

static const char *pane_name(size_t index)
{
    return index < G_N_ELEMENTS(own_panes) ? own_panes[index]->name
                                           : sc_pane_name(index - G_N_ELEMENTS(own_panes));
}

const ScPane *sc_lesson_pane_find(const char *name, GError **error)
{
    size_t index = 0;

    if (!sc_names_find(pane_name, "pane", name, &index, error))
        return NULL;
    return index < G_N_ELEMENTS(own_panes) ? own_panes[index]
                                           : sc_pane_at(index - G_N_ELEMENTS(own_panes));
}

void sc_scene_show(ScScene *scene, ScView *view)
{
    const ScUrl *probed = scene->stage->probed;

    scene->script_length = sc_script_length(sc_session_script(scene->stage->session));
    view->data = scene;
    view->step = scene->stage->step;
    g_free(view->suspect);
    view->suspect = probed != NULL ? sc_loose_url(probed->text, probed->length) : NULL;

    /* Beside the answer to "who goes?", the next one to go would be taken for it. */
    view->hide_victim =
        scene->page->choices != NULL || (scene->page->reveals && sc_view_request(view) != NULL &&
                                         sc_session_receipt(view->session)->evicted_count > 0);
    view->hide_answerer = scene->page->choices != NULL;
    view->hide_collisions = (scene->page->hidden & SC_HIDE_COLLISIONS) != 0;
    view->hide_lookup = (scene->page->hidden & SC_HIDE_LOOKUP) != 0;
}

bool sc_lesson_each_page(const ScLesson *lesson, bool answers, ScPagePrinter print, void *data,
                         GError **error)
{
    for (guint i = 0; i < lesson->pages->len; i++) {
        const ScPage *page = sc_lesson_page(lesson, i);

        if (page->reveals && !answers)
            continue;

        g_autoptr(ScStage) stage = sc_lesson_stage(lesson, page, error);
        ScScene scene = {.lesson = lesson,
                         .page = page,
                         .stage = stage,
                         .question = sc_lesson_page(lesson, i - page->reveals)};
        ScView view;

        if (stage == NULL)
            return false;
        sc_view_init(&view, stage->session);
        sc_scene_show(&scene, &view);
        print(&scene, &view, data);
        sc_view_destroy(&view);
    }
    return true;
}

static bool has_own_actions(const ScScene *scene)
{
    return sc_script_length(sc_session_script(scene->stage->session)) != scene->script_length;
}

bool sc_scene_is_inspected(const ScView *view)
{
    const ScScene *scene = view->data;
    const ScUrl *probed = scene->stage->probed;

    if (view->suspect != NULL && (probed == NULL || sc_url_compare(view->suspect, probed) != 0))
        return true;
    return view->focus != NULL ||
           (view->step != 0 && (view->step != scene->stage->step || has_own_actions(scene)));
}

bool sc_scene_is_left(const ScView *view)
{
    const ScScene *scene = view->data;

    return sc_scene_is_inspected(view) || has_own_actions(scene) ||
           view->step != scene->stage->step;
}

bool sc_page_shows(const ScPage *page, const ScPane *pane)
{
    for (const ScPane *const *shown = page->panes; *shown != NULL; shown++) {
        if (*shown == pane)
            return true;
    }
    return false;
}

int sc_page_pane_rows(const ScPage *page, const ScStage *stage)
{
    ScScene scene = {.page = page, .stage = stage};
    int strips = 0;
    int columns = 0;
    ScView view;

    sc_view_init(&view, stage->session);
    sc_scene_show(&scene, &view);
    for (const ScPane *const *pane = page->panes; *pane != NULL; pane++) {
        g_autoptr(ScFigure) figure = sc_pane_figure(*pane, &view);

        if ((*pane)->placement == SC_PLACE_LEFT || (*pane)->placement == SC_PLACE_RIGHT)
            columns = COLUMN_ROWS;
        else
            strips += sc_figure_rows(figure, SC_LESSON_COLUMNS);
    }
    sc_view_destroy(&view);
    return strips + columns;
}

static void make_outcome(ScView *view, ScFigure *figure)
{
    const ScScene *scene = view->data;

    if (sc_scene_is_left(view) && !sc_page_shows(scene->page, &sc_pane_verdict))
        sc_pane_verdict.make(view, figure);
}

const ScPane sc_pane_outcome = {.name = "outcome", .kind = &sc_kind_words, .make = make_outcome};
