/* Who is in the class, from a list of IDs or from a table that a course system exported. */
#pragma once

#include "src/homework/roster-table.h"

#define SC_MAX_STUDENTS 20000

typedef struct {
    char *id;
    char *name;       /* "" when the roster has none */
    GStrv aliases;    /* the student's other IDs, such as a login and an email address */
    uint32_t redraws; /* the sheets that were passed over for being another's too */
} ScStudent;

ScStudent *sc_student_from_row(const ScRosterTable *table, const ScGridRow *row);
void sc_student_free(ScStudent *student);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScStudent, sc_student_free)

/* An empty array that frees the ScStudents put in it. */
GPtrArray *sc_students_new(void);

/* Whether @id may be a student's. The message names no file. */
bool sc_student_check_id(const char *id, GError **error);

/* What two IDs have in common when they differ only in letter case, in Brightspace's "#" before
 * them, or in a spreadsheet's ".0" after them. */
char *sc_student_fold_id(const char *id);

/* @id as the name of a file, with what is unsafe there written as %XX. */
char *sc_student_file_name(const char *id);

/* Lets @key, which it takes over, lead to @student in @table. A key that is empty, or that several
 * students share, leads to NULL. */
void sc_student_index(GHashTable *table, char *key, const ScStudent *student);

/* The students in the file at @path, at least one. @id_column is a column's name or its number from
 * 1, or NULL to look for one. @heading gets the name of the column that was used, if it has one. */
GPtrArray *sc_roster_read(const char *path, const char *id_column, char **heading, GError **error);
