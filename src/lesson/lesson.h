/* A lesson: the pages that a file makes when it is run against the engine. docs/lessons.md has
 * the format. */
#pragma once

#include "src/lesson/stage.h"
#include "src/screen/screen.h"

#include <stdio.h>

#define SC_LESSON_VERSION 2
#define SC_MAX_LESSON_SIZE (64 * 1024)
#define SC_MAX_CHOICES 6
#define SC_MAX_SHOWN 4

/* Every page must fit an 80x24 screen, whose rows its words and its panes share like this. */
#define SC_LESSON_COLUMNS 80
#define SC_TEXT_COLUMNS (SC_LESSON_COLUMNS - 2)
#define SC_TEXT_ROWS 7
#define SC_PANE_ROWS 13

/* What @hide can take out of the panes, because a lesson has not taught it yet. */
typedef enum { SC_HIDE_COLLISIONS = 1 << 0, SC_HIDE_LOOKUP = 1 << 1 } ScHidden;

/* Where a lesson is being read. */
typedef enum { SC_IN_TERMINAL = 1 << 0, SC_ON_WEB_PAGE = 1 << 1, SC_ON_PAPER = 1 << 2 } ScMedium;
#define SC_EVERY_MEDIUM (SC_IN_TERMINAL | SC_ON_WEB_PAGE | SC_ON_PAPER)

typedef struct {
    GString *text;
    uint32_t media;   /* the ScMediums that it is for */
    bool is_exercise; /* its text is the name of a topic to practise */
} ScParagraph;

/* A setting that the reader of the web page may move. */
typedef struct {
    const char *name; /* static; NULL when there is none */
    uint64_t least;
    uint64_t most;
} ScSlider;

/* What the screen shows at one time. A step makes one page. A step with a question makes two: the
 * first asks, and the second reveals the answer. All text is printable UTF-8, with the figures
 * filled in. */
typedef struct {
    char *heading;
    GArray *paragraphs;
    bool has_markup; /* **bold**, lists and $formulas$ */
    uint32_t step;   /* from 1 */
    uint32_t line;   /* where the step begins */

    GStrv choices;    /* NULL unless it asks */
    const char *keys; /* choice i is labelled keys[i]: a letter, or else a digit */
    uint32_t right;   /* the index of the right choice */
    bool reveals;     /* the page before asked */

    const ScPane *panes[SC_MAX_SHOWN + 1]; /* NULL-terminated */
    GPtrArray *table;                      /* rows of fields (GStrv), the headings first */
    guint barred;                          /* the column of it that gets bars */
    ScSlider slider;
    uint32_t hidden; /* ScHidden flags: what the panes leave out */

    /* To get the page's stage, run the lesson's cues from `first_cue` to `end_cue` - 1. */
    uint32_t first_cue;
    uint32_t end_cue;
} ScPage;

typedef struct {
    const ScCue *cue;
    char *text;
} ScCueLine;

typedef struct {
    uint32_t version;
    char *title;
    char *summary;
    uint64_t minutes; /* 0 when it does not say */
    uint32_t steps;
    GPtrArray *pages; /* ScPage; at least one, unless only the head was read */
    GArray *cues;     /* ScCueLine */
} ScLesson;

/* Reads and checks any bytes in @text, which messages call @name. A mistake is reported
 * with its line. With @head_only it stops before the first step, and so runs nothing. @budget is
 * the most work that it may ask for, usually SC_LESSON_BUDGET. */
ScLesson *sc_lesson_parse(const char *name, ScSpan text, bool head_only, uint64_t budget,
                          GError **error);

void sc_lesson_free(ScLesson *lesson);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScLesson, sc_lesson_free)

/* The name of built-in lesson @index, in teaching order; NULL past the last. */
const char *sc_lesson_name(size_t index);

/* Whether @name is the name or the number (from 1) of a built-in lesson, and which. */
bool sc_lesson_find(const char *name, size_t *index);

/* A built-in lesson, or else the file @name. */
ScLesson *sc_lesson_open(const char *name, bool head_only, GError **error);

/* The text of its file. */
GString *sc_lesson_source(const char *name, GError **error);

const ScPage *sc_lesson_page(const ScLesson *lesson, uint32_t index);

/* Which choice of @page, which asks, the student means by typing @key; or -1. */
int sc_page_choice(const ScPage *page, char key);

/* Adds the paragraphs of @page that are for @medium to the words in @figure. */
void sc_page_add_words(const ScPage *page, ScMedium medium, ScFigure *figure);

/* A new stage, as @page shows it. */
ScStage *sc_lesson_stage(const ScLesson *lesson, const ScPage *page, GError **error);

/* Puts the lesson, which was opened by @name, on a screen, and has a front end @run that. */
bool sc_lesson_play(const ScLesson *lesson, const char *name,
                    bool (*run)(ScScreen *screen, GError **error), GError **error);

/* Writes the lesson as Markdown, with its panes as text. Without @answers, it leaves out the pages
 * that reveal one. */
bool sc_lesson_print(const ScLesson *lesson, bool answers, FILE *file, GError **error);

/* The same as one HTML file, with its panes as pictures. */
bool sc_lesson_print_html(const ScLesson *lesson, bool answers, FILE *file, GError **error);

/* The same as PDF slides: a title, and a slide for each page. */
bool sc_lesson_slides(const ScLesson *lesson, bool answers, FILE *file, GError **error);
