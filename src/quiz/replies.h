/* Which part of a student's file answers which question. */
#pragma once

#include "src/quiz/sheet.h"

typedef struct {
    uint32_t index;       /* of the question */
    uint32_t line;        /* from 1 */
    char *text;           /* folded; without the question's number, its prompt or a reason */
    char *remark;         /* that reason, or "" */
    uint32_t unread_line; /* the first line below it that was left unread, or 0 */
} ScReply;

/* The ScReplies in any @length bytes at @text, which messages call @name, in their order: at least
 * one, and any number to a question. @stray_line gets the first line that answers a question which
 * the sheet lacks, or 0. */
GArray *sc_replies_find(const ScSheet *sheet, const char *name, const char *text, size_t length,
                        uint32_t *stray_line, GError **error);
