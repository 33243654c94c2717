/* A lesson as slides. */
#include "src/lesson/panes.h"

/* In points, on a 16:9 slide. */
enum {
    WIDTH = 960,
    HEIGHT = 540,
    MARGIN = 40,
    TOP = 78,
    BOTTOM = 505,
    GAP = 22,
    WORDS_WIDTH = 330
};
#define WORDS_ZOOM 1.6
#define MOST_ZOOM 2.8

static ScDrawing *new_slide(void)
{
    ScDrawing *slide = sc_drawing_new();

    slide->size = (ScSize){WIDTH, HEIGHT};
    return slide;
}

static void place_words(ScDrawing *slide, const char *text, ScRole role, ScRect place, double zoom)
{
    g_autoptr(ScFigure) words = sc_figure_new(&sc_kind_words);

    sc_figure_add(words, role, "%s", text);

    g_autoptr(ScDrawing) drawn = sc_figure_fit(words, (ScSize){place.width, place.height}, zoom);
    sc_drawing_place(slide, drawn, (ScPoint){place.x, place.y}, 1);
}

static ScDrawing *draw_title(const ScLesson *lesson)
{
    ScDrawing *slide = new_slide();

    sc_drawing_box(slide, (ScRect){MARGIN, 170, 8, 190}, 4, (ScPen){.fill = SC_INK_ACCENT});
    place_words(slide, lesson->title, SC_ROLE_PATH,
                (ScRect){2 * MARGIN, 175, WIDTH - 4 * MARGIN, 100}, 3.2);
    if (lesson->summary != NULL)
        place_words(slide, lesson->summary, SC_ROLE_FAINT,
                    (ScRect){2 * MARGIN, 275, WIDTH - 4 * MARGIN, 120}, 1.8);
    return slide;
}

/* Larger is better, and words that had to shrink count heavily against it. */
static double merit_of(const ScDrawing *panes, const ScDrawing *words)
{
    return panes->zoom * (panes->is_cut ? 0.5 : 1) * words->zoom * words->zoom;
}

/* A pane of text is to be about as large as the words. */
static double most_zoom_for(const ScPage *page)
{
    for (const ScPane *const *pane = page->panes; *pane != NULL; pane++)
        if ((*pane)->kind == &sc_kind_table || (*pane)->kind == &sc_kind_words)
            return 1.1 * WORDS_ZOOM;
    return MOST_ZOOM;
}

/* The panes go beside the words or below them, wherever they come out larger. */
static void place_body(ScDrawing *slide, const ScFigure *words, const ScPage *page, ScView *view)
{
    const ScSize room = {WIDTH - 2 * MARGIN, BOTTOM - TOP};
    const bool has_panes = page->panes[0] != NULL;
    g_autoptr(ScDrawing) above =
        sc_figure_fit(words, (ScSize){room.width, has_panes ? 0.62 * room.height : room.height},
                      has_panes ? WORDS_ZOOM : 2);
    const ScSize below_room = {room.width, room.height - above->size.height - GAP};
    const ScSize right_room = {room.width - WORDS_WIDTH - GAP, room.height};
    g_autoptr(ScDrawing) left =
        sc_figure_fit(words, (ScSize){WORDS_WIDTH, room.height}, WORDS_ZOOM);
    g_autoptr(ScDrawing) below =
        has_panes ? sc_panes_draw(page->panes, view, below_room, most_zoom_for(page)) : NULL;
    g_autoptr(ScDrawing) right =
        has_panes ? sc_panes_draw(page->panes, view, right_room, most_zoom_for(page)) : NULL;
    const bool beside = has_panes && merit_of(right, left) > merit_of(below, above);

    sc_drawing_place(slide, beside ? left : above, (ScPoint){MARGIN, TOP}, 1);
    if (beside)
        sc_drawing_place(
            slide, right,
            (ScPoint){WIDTH - MARGIN - (right_room.width + right->size.width) / 2, TOP}, 1);
    else if (has_panes)
        sc_drawing_place(slide, below,
                         (ScPoint){(WIDTH - below->size.width) / 2,
                                   BOTTOM - (below_room.height + below->size.height) / 2},
                         1);
}

static void add_slide(const ScScene *scene, ScView *view, void *slides)
{
    const ScLesson *lesson = scene->lesson;
    const ScPage *page = scene->page;
    const ScFont small = {.size = 11, .ink = SC_INK_FAINT};
    g_autoptr(ScFigure) words = sc_scene_words_on_paper(scene, true);
    ScDrawing *slide = new_slide();

    place_words(slide, page->heading, SC_ROLE_PATH, (ScRect){MARGIN, 22, WIDTH - 2 * MARGIN, 46},
                2.1);
    place_body(slide, words, page, view);
    sc_drawing_text(slide, (ScPoint){MARGIN, HEIGHT - 16}, small, lesson->title);
    sc_drawing_text(slide, (ScPoint){WIDTH - MARGIN, HEIGHT - 16},
                    (ScFont){.size = 11, .ink = SC_INK_FAINT, .align = 1},
                    sc_label("step %u of %u", page->step, lesson->steps).text);
    g_ptr_array_add(slides, slide);
}

bool sc_lesson_slides(const ScLesson *lesson, bool answers, FILE *file, GError **error)
{
    g_autoptr(GPtrArray) slides = g_ptr_array_new_with_free_func((GDestroyNotify)sc_drawing_free);

    g_ptr_array_add(slides, draw_title(lesson));
    return sc_lesson_each_page(lesson, answers, add_slide, slides, error) &&
           sc_drawing_pdf((const ScDrawing *const *)slides->pdata, slides->len, lesson->title, file,
                          error);
}
