/* The figures that a lesson's text quotes, as {hits} or {level a}, and its claims about them. */
#pragma once

#include "src/lesson/stage.h"

/* Appends the figure @name as the stage now has it. @argument is NULL when there is none. */
bool sc_reading_append(GString *out, ScStage *stage, const char *name, const char *argument,
                       GError **error);

/* The name of figure @index, the engine's counters included; NULL past the last. */
const char *sc_lesson_figure_name(size_t index);

/* @text with each {figure} filled in, from the names in @saved first; "{{" gives "{". */
char *sc_lesson_fill(const char *text, ScStage *stage, GHashTable *saved, GError **error);

/* Reads a figure as it is shown ("1,234", "84.39%", "9 KB"), or a product of them. */
bool sc_lesson_number(const char *text, double *value);

/* Fails unless @claim, such as "{hits} > 2 * {before}", holds. */
bool sc_lesson_expect(const char *claim, ScStage *stage, GHashTable *saved, GError **error);
