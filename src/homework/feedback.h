/* What marking gives back: a table for the teacher, and a page for each student. */
#pragma once

#include "src/homework/gradebook.h"

/* Writes each student's page of feedback into the assignment's folder. */
bool sc_gradebook_write_feedback(const ScAssignment *assignment, const ScGradebook *book,
                                 GError **error);

/* The gradebook as CSV, with a row for each student on the roster. */
void sc_gradebook_print(const ScAssignment *assignment, const ScGradebook *book, FILE *file);
