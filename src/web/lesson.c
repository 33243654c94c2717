/* A lesson's page. A link names it by its step, and holds each prediction as answer=STEP:KEY. */
#include "src/web/output.h"
#include "src/web/shelf.h"

static bool open_lesson(ScLinked *moment, const char *name, GError **error)
{
    if (g_strcmp0(name, moment->lesson_name) == 0)
        return true;

    ScLesson *lesson = sc_shelf_lesson(name, false, error);

    if (lesson == NULL)
        return false;
    g_clear_pointer(&moment->lesson, sc_lesson_free);
    g_free(moment->lesson_name);
    moment->lesson = lesson;
    moment->lesson_name = g_strdup(name);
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

bool sc_linked_open_lesson(ScLinked *moment, const ScLink *link, GError **error)
{
    if (!open_lesson(moment, sc_link_value(link, "lesson"), error) ||
        !find_page(moment->lesson, link, &moment->page, error))
        return false;

    const ScLesson *lesson = moment->lesson;
    const ScPage *page = sc_lesson_page(lesson, MIN(moment->page, lesson->pages->len - 1));

    moment->stage = sc_lesson_stage(lesson, page, error);
    if (moment->stage == NULL)
        return false;
    moment->scene = (ScScene){.lesson = lesson, .page = page, .stage = moment->stage};
    sc_view_init(&moment->view, moment->stage->session);
    sc_scene_show(&moment->scene, &moment->view);
    return true;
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
    if (revealed)
        sc_json_count(json, "right", question->right);
    sc_json_end_object(json);
}

static void write_score(ScJson *json, const ScLinked *moment, const ScLink *link)
{
    uint32_t asked = 0;
    uint32_t right = 0;

    for (guint i = 0; i < moment->lesson->pages->len; i++) {
        const ScPage *page = sc_lesson_page(moment->lesson, i);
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

void sc_write_lesson(const ScSketch *sketch, const ScLinked *moment, const ScLink *link)
{
    const ScLesson *lesson = moment->lesson;
    const ScPage *page = moment->scene.page;
    const bool ended = moment->page == lesson->pages->len;
    const ScPane *panes[SC_MAX_SHOWN + 2] = {&sc_pane_verdict};
    ScJson *json = sketch->json;

    sc_json_begin_object(json, "lesson");
    sc_json_string(json, "title", lesson->title);
    sc_json_count(json, "steps", lesson->steps);
    sc_json_bool(json, "hasSteps",
                 !ended && page->choices == NULL && sc_view_request(sketch->view) != NULL &&
                     (sc_page_shows(page, &sc_pane_tree) || sc_page_shows(page, &sc_pane_policy)));
    write_place(json, "place", lesson, moment->page);
    if (moment->page > 0)
        write_place(json, "before", lesson, moment->page - 1);
    if (ended) {
        write_score(json, moment, link);
    } else {
        write_place(json, "after", lesson, moment->page + 1);
        sc_json_string(json, "heading", page->heading);
        sc_write_lines(json, "paragraphs", page->text->str);
        if (page->choices != NULL || page->reveals)
            write_question(json, sc_lesson_page(lesson, moment->page - page->reveals),
                           page->reveals, link);
    }
    sc_json_end_object(json);

    /* What the student visits or takes apart gets a verdict, whether or not the page has one. */
    const bool strayed = moment->acted > 0 || sc_link_value(link, "frame") != NULL;

    memcpy(&panes[1], page->panes, sizeof page->panes);
    sc_write_panes(sketch, panes + (!strayed || sc_page_shows(page, &sc_pane_verdict)));
}
