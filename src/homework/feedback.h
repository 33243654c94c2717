/* What marking gives back: a table for the teacher, and a page for each student. */
#pragma once

#include "src/homework/gradebook.h"

/* Writes the page of each student for whom @book has other feedback than the @earlier one had.
 * Lines that a teacher has added to a page are kept. */
bool sc_gradebook_write_feedback(const ScAssignment *assignment, const ScGradebook *book,
                                 const ScGradebook *earlier, GError **error);

/* Enters the scores on the pages of feedback into @book, for a folder that has no other record. */
void sc_gradebook_read_feedback(const ScAssignment *assignment, ScGradebook *book);

/* The gradebook as CSV, with a row for each student on the roster. */
void sc_gradebook_print(const ScAssignment *assignment, const ScGradebook *book, FILE *file);
