/* A worksheet, and the topics that make one: a file each, and a row in the table in sheet.c.
 *
 * Homework is marked long after it is set, so the sheet of a topic and a seed must never change.
 * To ask something else, add a topic or an edition. */
#pragma once

#include "filter/random.h"
#include "src/quiz/form.h"
#include "src/quiz/passage.h"

#include <stdio.h>

/* The line that says which sheet it is begins with this. */
#define SC_SHEET_MARK "Sheet:"

/* The answers are on the lines after this one. */
#define SC_ANSWERS_HEADING "Answers"

/* Answers are numbered with two digits at most. */
#define SC_MAX_QUESTIONS 99

typedef struct ScQuestion ScQuestion;

struct ScQuestion {
    const ScForm *form;
    char *prompt;       /* one short line */
    char *answer;       /* as the key gives it */
    ScPassage *working; /* why; lines of at most 72 columns */
    ScPassage *so_far;  /* optional: more working, which gives away the earlier answers too */
    char *subject;      /* optional: what an answer may begin with, and which is no part of it */
    GStrv choices;      /* optional: every answer that makes sense, spelt as the key would */

    /* Optional: the one of `choices` that @words stand for, or NULL when they are unclear. @words
     * come from sc_form_read(), and still have the subject in them. */
    char *(*choose)(const ScQuestion *question, const char *words);
};

/* What a teacher may choose. 0 and NULL ask for the usual. */
typedef struct {
    const char *policy;
    uint32_t capacity;
    uint32_t length;      /* how many requests */
    const char *sequence; /* the requests themselves */
    const char *tree;     /* to start from */

    /* The second edition, for homework: no answer is so likely that it pays to guess it. */
    bool resists_guessing;
} ScSheetOptions;

/* Some givens, and the run of questions about them. */
typedef struct {
    const char *title;
    ScPassage *givens;
    uint32_t first; /* the index of its first question... */
    uint32_t end;   /* ...and of the one after its last */
} ScTask;

typedef struct ScTopic ScTopic;

typedef struct {
    const ScTopic *topic; /* NULL for a sheet that is joined from parts */
    const char *policy;   /* NULL for a topic that has none */
    char *seed;
    char *title;
    char *command;     /* what follows SC_SHEET_MARK, safe to show: for a quiz, its command line */
    GArray *tasks;     /* ScTask: one, unless it is joined */
    ScPassage *givens; /* while a topic draws it: those of that task */
    GArray *questions; /* ScQuestion */
} ScSheet;

struct ScTopic {
    const char *name;
    const char *title;
    const char *summary;
    const char *(*policies)(size_t index); /* optional: the names, the default first */
    const char *options; /* optional: those of ScSheetOptions that it takes, by name */

    /* Optional: refuses options from which no sheet can be drawn. */
    bool (*check)(const ScSheetOptions *options, GError **error);

    /* Fills in the givens and the questions. Returns false when the draw has made a sheet that is
     * trivial or ambiguous, and is then called again on an empty one. */
    bool (*draw)(ScSheet *sheet, const ScSheetOptions *options, ScRandom *random);
};

/* Row @index of the table, and its name; NULL past the end. */
const ScTopic *sc_topic_at(size_t index);
const char *sc_topic_name(size_t index);

/* The policies of the eviction topic, likewise. */
const char *sc_quiz_policy_name(size_t index);

/* @policy may be NULL. @seed is any text; space around it and ASCII case do not count. Fails with
 * SC_ERROR_INVALID. */
ScSheet *sc_sheet_new(const char *topic, const char *policy, const char *seed, GError **error);

/* The same with more choices. Its `command` names those that `quiz` has. */
ScSheet *sc_sheet_draw(const char *topic, const ScSheetOptions *options, const char *seed,
                       GError **error);

/* One sheet with the tasks and questions of all the ScSheets in @parts, numbered straight through.
 * It takes those out of them, and shows nothing of their seeds. */
ScSheet *sc_sheet_join(const char *title, const char *command, GPtrArray *parts);

void sc_sheet_free(ScSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScSheet, sc_sheet_free)

/* For topics. Takes over the strings. */
void sc_sheet_ask(ScSheet *sheet, ScQuestion question);

/* For topics: puts @count bytes in a random order. */
void sc_sheet_shuffle(char *items, size_t count, ScRandom *random);

const ScQuestion *sc_sheet_question(const ScSheet *sheet, size_t index);

const ScTask *sc_sheet_task(const ScSheet *sheet, size_t index);

/* The givens of all its tasks. */
char *sc_sheet_text(const ScSheet *sheet);

/* Its givens and its prompts: equal only for sheets that ask the same. */
char *sc_sheet_spell(const ScSheet *sheet);

/* Whether @topic takes the option called @name. */
bool sc_topic_takes(const ScTopic *topic, const char *name);

/* What the folded @answer means, as sc_form_read() spells it; NULL when it is no answer. */
char *sc_question_read(const ScQuestion *question, const char *answer);

/* The worksheet, or the worked key. Either can be filled in and marked as it is. */
void sc_sheet_print(const ScSheet *sheet, bool key, FILE *file);

/* @working, indented. It may be NULL. */
void sc_sheet_print_working(const ScPassage *working, FILE *file);
