/* What goes to a course system. */
#pragma once

#include "src/homework/gradebook.h"

/* A zip of the sheets, and of the pages if there are any. */
bool sc_export_sheets(const ScAssignment *assignment, FILE *file, GError **error);

/* A zip with the feedback of each student who handed something in, under the name that takes it
 * back to that student when it is uploaded to Moodle or Canvas. */
bool sc_export_feedback(const ScAssignment *assignment, FILE *file, GError **error);

/* The gradebook that a course system exported, to be filled in and uploaded again. Its importer is
 * strict about the header and the columns, so every byte but the marks stays as it was. */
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

/* Questions for a course system that does the marking. Each part of the sheet becomes one question
 * with many blanks, in a pool of variants for the system to draw from. */
typedef struct {
    char *name;
    GPtrArray *variants; /* ScSheet, each different, at least one */
} ScPool;

/* The ScPools of @assignment, with up to @variants in each. */
GPtrArray *sc_pools_new(const ScAssignment *assignment, uint32_t variants);

/* Moodle XML, with a category for each pool. */
void sc_export_moodle(const char *title, const GPtrArray *pools, FILE *file);

/* A zip of QTI 1.2 as Canvas writes it: one quiz, with a group for each pool. @id tells this quiz
 * from others, and has only letters and digits. */
void sc_export_qti(const char *title, const char *id, const GPtrArray *pools, FILE *file);

/* For those two. */

/* The ways to type the answer that a course system is to accept, the key's first. */
GStrv sc_export_spellings(const ScQuestion *question);

/* @sheet as HTML. @blank gives the markup for the blank of question @index. */
char *sc_export_question(const ScSheet *sheet,
                         char *(*blank)(const ScQuestion *question, guint index));

/* The worked key of @sheet as HTML. */
char *sc_export_working(const ScSheet *sheet);

/* fprintf(), with each argument escaped for XML. */
void sc_xml_print(FILE *file, const char *format, ...) G_GNUC_PRINTF(2, 3);
