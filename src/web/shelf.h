/* The files that the page has been given: those built in by a teacher, and those dropped on it.
 * They are kept in a file system in memory, so that the usual readers can open them. */
#pragma once

#include "src/lesson/lesson.h"

/* Puts @length @bytes on the shelf, in place of any file of that @name. */
bool sc_shelf_add(const char *name, const char *bytes, size_t length, GError **error);

/* The path of the file @name, as a new string. Fails when there is none. */
char *sc_shelf_path(const char *name, GError **error);

/* The names of all the files, sorted. */
GPtrArray *sc_shelf_list(void);

/* A built-in lesson, or else the one in the file @name on the shelf. */
ScLesson *sc_shelf_lesson(const char *name, bool head_only, GError **error);
