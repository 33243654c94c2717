/* Words with figures among them, as a task or a working has. It is shown as text or as HTML. */
#pragma once

#include "src/figure/figure.h"

typedef struct ScPassage ScPassage;

/* Takes over @words, which may be NULL. */
ScPassage *sc_passage_new(char *words);
void sc_passage_free(ScPassage *passage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScPassage, sc_passage_free)

/* Adds words. A blank line ends a paragraph, and one that is indented keeps its layout. */
void sc_passage_say(ScPassage *passage, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Takes over @figure. In text, @stand_in takes its place; with NULL, it is drawn in characters. */
void sc_passage_show(ScPassage *passage, ScFigure *figure, const char *stand_in);

char *sc_passage_text(const ScPassage *passage);

/* Paragraphs and inline SVG. A line break in it means no more than a space. */
char *sc_passage_html(const ScPassage *passage);
