/* A lesson while it is being read: what parse.c, which reads lines, shares with directives.c. */
#pragma once

#include "src/lesson/lesson.h"

typedef struct {
    ScLesson *lesson;
    ScPage *page;   /* the last one; NULL before the first step */
    ScPage *asking; /* the page whose @answer is still to come, or NULL */
    ScStage *stage; /* NULL until the version has been read */
    uint64_t budget;
    GHashTable *saved; /* by @let */
    bool in_paragraph; /* the next line of text goes on with the last one */
    uint32_t media;    /* that the next paragraph is for */
    uint32_t line;     /* the one that a mistake is reported at */
} ScLessonParser;

/* Carries out "@name text". */
bool sc_parser_direct(ScLessonParser *parser, const char *name, const char *text, GError **error);

/* Starts a paragraph on the last page. */
ScParagraph *sc_parser_begin_paragraph(ScLessonParser *parser);

/* Starts a page that carries on from the one before, with its panes and its table. */
void sc_parser_begin_page(ScLessonParser *parser, const char *heading, uint32_t line);

/* Checks the page, and fixes the state of the stage that it shows. */
bool sc_parser_end_page(ScLessonParser *parser, GError **error);
