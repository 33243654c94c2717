/* An assignment's files. */
#pragma once

#include "src/homework/assignment.h"

#define SC_SHEETS_FOLDER "sheets"
#define SC_PAGES_FOLDER "pages"
#define SC_FEEDBACK_FOLDER "feedback"
#define SC_SECRET_FILE "secret"
#define SC_MANIFEST_FILE "assignment.ini"
#define SC_RECORD_FILE "marked.ini"

/* In all of these, a folder whose name ends in .zip is kept as one zip file (see packed.h). */

/* Makes the folder, locks it, and gives @assignment a secret. Refuses a folder that holds an
 * assignment, but takes up one whose setting was interrupted. */
bool sc_folder_create(ScAssignment *assignment, GError **error);

/* This comes last: until the manifest names a student, the same command can be run again. */
bool sc_folder_write_manifest(const ScAssignment *assignment, GError **error);

/* Ends a run that has changed the folder: a zip is written only now. */
bool sc_folder_commit(const ScAssignment *assignment, GError **error);

ScAssignment *sc_folder_load(const char *folder, GError **error);

/* The same, for a run that will change the folder. It waits for any other such run to end. */
ScAssignment *sc_folder_load_locked(const char *folder, GError **error);

/* Whether @path, which need not exist, is one of the files above or is in one of the folders. */
bool sc_folder_owns(const ScAssignment *assignment, const char *path);

/* The file of @student in @subfolder. Its name ends in .txt, or in .html among the pages. */
char *sc_folder_page_path(const ScAssignment *assignment, const char *subfolder,
                          const ScStudent *student);

typedef void (*ScStudentPrinter)(const ScAssignment *assignment, const ScStudent *student,
                                 FILE *file);

/* Writes that file for each student from index @first on. */
bool sc_folder_write_pages(const ScAssignment *assignment, const char *subfolder, guint first,
                           ScStudentPrinter print, GError **error);

/* Whether pages/ has been written. */
bool sc_folder_has_pages(const ScAssignment *assignment);
