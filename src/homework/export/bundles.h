/* A file for each student, in one zip. */
#pragma once

#include "src/homework/gradebook.h"

/* The sheets, and the pages if there are any. */
bool sc_export_sheets(const ScAssignment *assignment, FILE *file, GError **error);

/* The feedback of each student who handed something in, under the name that takes it back to that
 * student when the zip is uploaded to Moodle or Canvas. */
bool sc_export_feedback(const ScAssignment *assignment, FILE *file, GError **error);
