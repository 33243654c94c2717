/* What has been marked so far. The folder keeps it, so that a class can be marked in parts. */
#pragma once

#include "src/homework/gradebook.h"

/* A closed gradebook; in a folder that was never marked, every student is missing. */
ScGradebook *sc_record_load(const ScAssignment *assignment, GError **error);

bool sc_record_save(const ScGradebook *book, GError **error);

/* Writes the page of each student for whom @book has other feedback than the @earlier one had.
 * Lines that a teacher has added to a page are kept. */
bool sc_feedback_write(const ScGradebook *book, const ScGradebook *earlier, GError **error);

/* Enters the scores on the pages of feedback into @book, for a folder that has no other record. */
void sc_feedback_read(ScGradebook *book);
