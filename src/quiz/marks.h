/* A student's answers, read and marked. */
#pragma once

#include "src/quiz/replies.h"

typedef enum {
    SC_MARK_BLANK,
    SC_MARK_RIGHT,
    SC_MARK_WRONG,
    SC_MARK_UNCLEAR, /* the words could not be understood */
    SC_MARK_TWICE,   /* two lines give different answers */
} ScMarkKind;

typedef struct {
    ScMarkKind kind;
    uint32_t line; /* from 1; 0 when the question was left out */
    char *given;   /* folded, and not escaped; NULL when it was left out */
} ScMark;

typedef struct {
    ScMark *marks; /* one for each question */
    uint32_t count;
    uint32_t score;
    uint32_t stray_line;  /* the first that answers a question which the sheet lacks, or 0 */
    uint32_t unread_line; /* the first that was not read and may have cost a mark, or 0 */
} ScMarks;

/* Marks any @length bytes at @text, which messages call @name. Fails when they hold no answers that
 * can be matched to the questions, or say that they belong to another sheet. */
ScMarks *sc_marks_new(const ScSheet *sheet, const char *name, const char *text, size_t length,
                      GError **error);
void sc_marks_free(ScMarks *marks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScMarks, sc_marks_free)

/* What to tell the student about question @index, safe to show: "right", "WRONG: ..." */
char *sc_marks_describe(const ScMarks *marks, const ScSheet *sheet, uint32_t index);

/* "right", "wrong", "blank", "unclear" or "twice". */
const char *sc_mark_name(ScMarkKind kind);
