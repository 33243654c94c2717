/* The files that the page has been given: those built in by a teacher, and those dropped on it.
 * The script keeps them in the working folder, in memory, where the usual readers can open them. */
#pragma once

#include "src/lesson/lesson.h"

/* Fails when there is no file of that @name. */
bool sc_shelf_has(const char *name, GError **error);

/* The names of all the files, sorted. */
GPtrArray *sc_shelf_list(void);

/* A built-in lesson, or else the one in the file @name on the shelf. */
ScLesson *sc_shelf_lesson(const char *name, bool head_only, GError **error);
