/* A lesson's page. A link names it by its step, and holds each prediction as answer=STEP:KEY. */
#include "src/util/page-bundle.h"
#include "src/web/output.h"

static bool open_lesson(ScLinked *linked, const char *name, GError **error)
{
    size_t index = 0;

    if (g_strcmp0(name, linked->lesson_name) == 0)
        return true;
    if (!sc_lesson_find(name, &index) &&
        !(sc_is_lesson_file(name) ? sc_link_check_file(name, error)
                                  : sc_names_find(sc_lesson_name, "lesson", name, &index, error)))
        return false;

    ScLesson *lesson = sc_lesson_open(name, false, error);
    if (lesson == NULL)
        return false;
    g_clear_pointer(&linked->lesson, sc_lesson_free);
    g_free(linked->lesson_name);
    linked->lesson = lesson;
    linked->lesson_name = g_strdup(name);
    return true;
}

/* The step after the last is the closing page, whose stage is the last page's. */
static bool find_page(const ScLesson *lesson, const ScLink *link, uint32_t *index, GError **error)
{
    uint64_t step = 1;
    uint64_t reveal = 0;

    if (!sc_link_count(link, "step", 1, lesson->steps + 1, &step, error) ||
        !sc_link_count(link, "reveal", 0, 1, &reveal, error))
        return false;
    for (*index = 0; *index < lesson->pages->len; ++*index) {
        if (sc_lesson_page(lesson, *index)->step == step) {
            *index += reveal && sc_lesson_page(lesson, *index)->choices != NULL;
            break;
        }
    }
    return true;
}

static bool move_slider(ScLinked *linked, const ScLink *link, GError **error)
{
    const ScSlider slider = linked->scene.page->slider;
    const char *value = slider.name != NULL ? sc_link_value(link, slider.name) : NULL;
    uint64_t count = 0;

    return value == NULL ||
           (sc_link_count(link, slider.name, slider.least, slider.most, &count, error) &&
            sc_session_set(linked->view.session, slider.name, value, error));
}

bool sc_linked_open_lesson(ScLinked *linked, const ScLink *link, GError **error)
{
    if (!open_lesson(linked, sc_link_value(link, "lesson"), error) ||
        !find_page(linked->lesson, link, &linked->page, error))
        return false;

    const ScLesson *lesson = linked->lesson;
    const ScPage *page = sc_lesson_page(lesson, MIN(linked->page, lesson->pages->len - 1));

    linked->stage = sc_lesson_stage(lesson, page, error);
    if (linked->stage == NULL)
        return false;
    linked->scene = (ScScene){.lesson = lesson, .page = page, .stage = linked->stage};
    sc_view_init(&linked->view, linked->stage->session);
    sc_scene_show(&linked->scene, &linked->view);
    return move_slider(linked, link, error);
}

/* The choice made on the page that asks @question, from 0. */
static int chosen_on(const ScPage *question, const ScLink *link)
{
    const char *key = sc_link_answer(link, question->step);

    return key != NULL && strlen(key) == 1 ? sc_page_choice(question, key[0]) : SC_NOT_ANSWERED;
}

static void write_question(ScJson *json, const ScPage *question, bool revealed, const ScLink *link)
{
    sc_json_begin_object(json, "question");
    sc_json_begin_array(json, "choices");
    for (char **choice = question->choices; *choice != NULL; choice++)
        sc_json_string(json, NULL, *choice);
    sc_json_end_array(json);
    sc_json_string(json, "keys", question->keys);
    sc_json_number(json, "chosen", chosen_on(question, link));
    if (revealed) {
        g_autoptr(ScFigure) words = sc_figure_new(&sc_kind_words);

        sc_page_add_words(question, SC_ON_WEB_PAGE, words);
        sc_write_words(json, "words", words);
        sc_json_count(json, "right", question->right);
    }
    sc_json_end_object(json);
}

static void write_score(ScJson *json, const ScLinked *linked, const ScLink *link)
{
    uint32_t asked = 0;
    uint32_t right = 0;

    for (guint i = 0; i < linked->lesson->pages->len; i++) {
        const ScPage *page = sc_lesson_page(linked->lesson, i);
        const int chosen = page->choices != NULL ? chosen_on(page, link) : SC_NOT_ANSWERED;

        asked += chosen != SC_NOT_ANSWERED;
        right += chosen == (int)page->right;
    }
    sc_json_begin_object(json, "score");
    sc_json_count(json, "asked", asked);
    sc_json_count(json, "right", right);
    sc_json_end_object(json);
}

/* How a link names page @index. */
static void write_place(ScJson *json, const char *key, const ScLesson *lesson, uint32_t index)
{
    const ScPage *page = index < lesson->pages->len ? sc_lesson_page(lesson, index) : NULL;

    sc_json_begin_object(json, key);
    sc_json_count(json, "step", page != NULL ? page->step : lesson->steps + 1);
    sc_json_bool(json, "reveal", page != NULL && page->reveals);
    sc_json_end_object(json);
}

static void write_page(ScJson *json, const ScLinked *linked, const ScLink *link)
{
    const ScPage *page = linked->scene.page;
    g_autoptr(ScFigure) words = sc_figure_new(&sc_kind_words);

    write_place(json, "after", linked->lesson, linked->page + 1);
    sc_json_string(json, "heading", page->heading);
    sc_page_add_words(page, SC_ON_WEB_PAGE, words);
    sc_write_words(json, "words", words);
    if (page->choices != NULL || page->reveals)
        write_question(json, sc_lesson_page(linked->lesson, linked->page - page->reveals),
                       page->reveals, link);
    if (page->slider.name != NULL) {
        sc_json_begin_object(json, "slider");
        sc_json_string(json, "name", page->slider.name);
        sc_json_count(json, "least", page->slider.least);
        sc_json_count(json, "most", page->slider.most);
        sc_json_end_object(json);
    }
}

void sc_write_lesson(ScJson *json, ScLinked *linked, const ScLink *link)
{
    const ScLesson *lesson = linked->lesson;
    const ScPage *page = linked->scene.page;
    const bool ended = linked->page == lesson->pages->len;
    const ScPane *panes[SC_MAX_SHOWN + 3] = {NULL};
    size_t count = 0;

    sc_json_begin_object(json, "lesson");
    sc_json_string(json, "title", lesson->title);
    sc_json_count(json, "steps", lesson->steps);
    sc_json_bool(json, "hasSteps",
                 !ended && page->choices == NULL &&
                     (sc_page_shows(page, &sc_pane_tree) || sc_page_shows(page, &sc_pane_policy) ||
                      sc_page_shows(page, &sc_pane_story)));
    write_place(json, "place", lesson, linked->page);
    if (linked->page > 0)
        write_place(json, "before", lesson, linked->page - 1);
    if (ended)
        write_score(json, linked, link);
    else
        write_page(json, linked, link);
    sc_json_end_object(json);
    sc_write_in_force(json, &linked->view);

    for (; page->panes[count] != NULL; count++)
        panes[count] = page->panes[count];
    /* What the student visits or takes apart gets a verdict, whether or not the page has one. */
    if ((linked->acted > 0 || sc_link_value(link, "frame") != NULL) &&
        !sc_page_shows(page, &sc_pane_verdict))
        panes[count++] = &sc_pane_verdict;
    if (linked->view.picked != NULL || linked->view.cell != SC_NO_CELL)
        panes[count] = sc_page_shows(page, &sc_pane_owners) ? NULL : &sc_pane_owners;
    sc_write_scene(json, &linked->view, panes);
}
