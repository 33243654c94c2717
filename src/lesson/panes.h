/* The panes that only lessons have. Each finds an ScScene in its view's data. */
#pragma once

#include "src/lesson/lesson.h"

#define SC_NOT_ANSWERED (-1)

/* The page that is being shown. */
typedef struct {
    const ScLesson *lesson;
    const ScPage *page;
    const ScStage *stage;
    const ScPage *question; /* on a reveal, the page that asked... */
    int chosen;             /* ...and the choice that was made there, from 0 */
    const char *closing;    /* after the last page: what is said in place of its words */
    uint64_t script_length; /* before the student visited anything */
} ScScene;

extern const ScPane sc_pane_words;   /* the page's text, and its question or answer */
extern const ScPane sc_pane_outcome; /* the verdict on a request that the student made */
extern const ScPane sc_pane_table;
extern const ScPane sc_pane_iblt;
extern const ScPane sc_pane_two_trees;

/* One of the screen's panes, or one that only lessons have. Fails with the valid names. */
const ScPane *sc_lesson_pane_find(const char *name, GError **error);

/* Makes @view, a view of the stage's session, show @scene without the student's changes. */
void sc_scene_show(ScScene *scene, ScView *view);

/* For handouts and slides: sets each page up, and calls @print. Without @answers, it leaves out the
 * pages that reveal one. */
typedef void (*ScPagePrinter)(const ScScene *scene, ScView *view, void *data);
bool sc_lesson_each_page(const ScLesson *lesson, bool answers, ScPagePrinter print, void *data,
                         GError **error);

/* Whether the student is looking at something that the page does not show: a picked pane, the
 * steps of a request, or another URL's cells. */
bool sc_scene_is_inspected(const ScView *view);

/* Whether the screen differs from the page at all: it is inspected, or the cache was changed. */
bool sc_scene_is_left(const ScView *view);

bool sc_page_shows(const ScPage *page, const ScPane *pane);

/* The rows that the words of @page take in @width columns. */
int sc_page_rows(const ScPage *page, int width);

/* Adds the choices of @page, which asks, to the words in @figure: side by side if they fit @width
 * columns. */
void sc_page_add_choices(const ScPage *page, int width, ScFigure *figure);

/* All the words of the page for a slide or a handout, with its choices or its answer. */
ScFigure *sc_scene_words_on_paper(const ScScene *scene, bool is_slide);

/* The bytes of the "- " or "1. " that @line begins with, or 0. */
size_t sc_bullet_length(const char *line);

/* The least rows that its panes need at 80 columns, on its settled @stage. */
int sc_page_pane_rows(const ScPage *page, const ScStage *stage);

/* The columns that @table, as in ScPage, takes. */
int sc_table_width(const GPtrArray *table);
