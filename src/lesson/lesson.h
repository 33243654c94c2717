/* A lesson: the pages that a file makes when it is run against the engine. docs/lessons.md has
 * the format. */
#pragma once

#include "src/lesson/stage.h"
#include "src/screen/pane.h"

#include <stdio.h>

#define SC_LESSON_VERSION 1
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

/* What the screen shows at one time. A step makes one page. A step with a question makes two: the
 * first asks, and the second reveals the answer. All text is printable UTF-8, with the figures
 * filled in. */
typedef struct {
    char *heading;
    GString *text; /* one line for each paragraph */
    uint32_t step; /* from 1 */
    uint32_t line; /* where the step begins */

    GStrv choices;    /* NULL unless it asks */
    const char *keys; /* choice i is labelled keys[i]: a letter, or else a digit */
    uint32_t right;   /* the index of the right choice */
    bool reveals;     /* the page before asked */

    const ScPane *panes[SC_MAX_SHOWN + 1]; /* NULL-terminated */
    GPtrArray *table;                      /* rows of fields (GStrv), the headings first */
    uint32_t hidden;                       /* ScHidden flags: what the panes leave out */

    /* To get the page's stage, run the lesson's cues from `first_cue` to `end_cue` - 1. */
    uint32_t first_cue;
    uint32_t end_cue;
} ScPage;

typedef struct {
    const ScCue *cue;
    char *text;
} ScCueLine;

typedef struct {
    char *title;
    char *summary;
    uint64_t minutes; /* 0 when it does not say */
    uint32_t steps;
    GPtrArray *pages; /* ScPage; at least one, unless only the head was read */
    GArray *cues;     /* ScCueLine */
} ScLesson;

/* Reads and checks any @length bytes at @text, which messages call @name. A mistake is reported
 * with its line. With @head_only it stops before the first step, and so runs nothing. */
ScLesson *sc_lesson_parse(const char *name, const char *text, size_t length, bool head_only,
                          GError **error);

/* The same for the whole file, with a smaller @budget of work than SC_LESSON_BUDGET. */
ScLesson *sc_lesson_parse_within(const char *name, ScSpan text, uint64_t budget, GError **error);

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

/* A new stage, as @page shows it. */
ScStage *sc_lesson_stage(const ScLesson *lesson, const ScPage *page, GError **error);

/* Writes the lesson as Markdown, with its panes as text. Without @answers, it leaves out the pages
 * that reveal one. */
bool sc_lesson_print(const ScLesson *lesson, bool answers, FILE *file, GError **error);
