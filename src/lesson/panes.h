/* The panes that only lessons have. Each finds an ScScene in its view's data. */
#pragma once

#include "src/lesson/lesson.h"

#define SC_NOT_ANSWERED (-1)

typedef struct {
    const ScLesson *lesson;
    const ScPage *page;
    const ScStage *stage;
    const ScPage *question; /* on a reveal, the page that asked... */
    int chosen;             /* ...and the choice that was made there, from 0 */
    uint64_t script_length; /* before the student visited anything */
} ScScene;

extern const ScPane sc_pane_words;   /* the page's text, and its question or answer */
extern const ScPane sc_pane_outcome; /* the verdict, unasked, once the student has left the page */
extern const ScPane sc_pane_table;
extern const ScPane sc_pane_iblt;

/* One of the screen's panes, or "table" or "iblt". Fails with the valid names. */
const ScPane *sc_lesson_pane_find(const char *name, GError **error);

/* Points @view, which is of the stage's session, at @scene as the lesson left it. */
void sc_scene_show(ScScene *scene, ScView *view);

/* Whether the student has picked a pane, or called up steps or a URL that the page does not show.
 * And whether they have left the page in any way: by that, or by changing the cache. */
bool sc_scene_is_inspected(const ScView *view);
bool sc_scene_is_left(const ScView *view);

bool sc_page_shows(const ScPage *page, const ScPane *pane);

/* The rows that the words of @page take in @width columns. */
int sc_page_rows(const ScPage *page, int width);

/* The least rows that its panes need at 80 columns, on its settled @stage. */
int sc_page_pane_rows(const ScPage *page, const ScStage *stage);

/* The columns that @table, as in ScPage, takes. */
int sc_table_width(const GPtrArray *table);
