/* An assignment's files. */
#pragma once

#include "src/homework/assignment.h"

#define SC_SHEETS_FOLDER "sheets"
#define SC_PAGES_FOLDER "pages"
#define SC_FEEDBACK_FOLDER "feedback"
#define SC_SECRET_FILE "secret"
#define SC_MANIFEST_FILE "assignment.ini"

/* Gives @assignment a secret, and writes its folder. Refuses one that holds an assignment. */
bool sc_folder_create(ScAssignment *assignment, GError **error);

/* Writes the sheets of the students from index @first on, and then the manifest. */
bool sc_folder_save(const ScAssignment *assignment, guint first, GError **error);

ScAssignment *sc_folder_load(const char *folder, GError **error);

/* Writes a file for @student into @subfolder, with what @print prints when it is given @data.
 * Its name ends in .txt, or in .html among the pages. */
bool sc_folder_write_page(const ScAssignment *assignment, const char *subfolder,
                          const ScStudent *student, void (*print)(FILE *file, const void *data),
                          const void *data, GError **error);
