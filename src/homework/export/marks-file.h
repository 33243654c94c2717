/* The gradebook that a course system exported, to be filled in and uploaded again. Its importer is
 * strict about the header and the columns, so every byte but the marks stays as it was. */
#pragma once

#include "src/homework/gradebook.h"

typedef struct ScMarksFile ScMarksFile;

/* @column is a heading, the start of one, or a number from 1; with NULL, only one may fit. */
ScMarksFile *sc_marks_file_read(const char *path, const char *column,
                                const ScAssignment *assignment, GError **error);
void sc_marks_file_free(ScMarksFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScMarksFile, sc_marks_file_free)

/* Prints it with the final marks of @book, and says on standard error what it has left out. Fails,
 * and prints nothing, when it has none of the class. */
bool sc_marks_file_print(const ScMarksFile *file, const ScGradebook *book, FILE *out,
                         GError **error);
