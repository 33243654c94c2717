/* A lesson while it is being read: what parse.c, which reads lines, shares with directives.c. */
#pragma once

#include "src/lesson/lesson.h"

typedef struct {
    ScLesson *lesson;
    ScPage *page;   /* the last one; NULL before the first step */
    ScPage *asking; /* the page whose @answer is still to come, or NULL */
    ScStage *stage;
    GHashTable *saved; /* by @let */
    uint32_t line;     /* the one that a mistake is reported at */
} ScDraft;

/* Carries out "@name text". */
bool sc_draft_direct(ScDraft *draft, const char *name, const char *text, GError **error);

/* Starts a page that carries on from the one before, with its panes and its table. */
void sc_draft_begin_page(ScDraft *draft, const char *heading, uint32_t line);

/* Checks the page, and fixes the state of the stage that it shows. */
bool sc_draft_end_page(ScDraft *draft, GError **error);
