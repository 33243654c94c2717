/* Sheets as web pages to fill in. A page holds only what the sheet shows, so it has no key. */
#pragma once

#include "src/homework/assignment.h"

/* The page of one student. */
void sc_page_print(const ScAssignment *assignment, const ScStudent *student, FILE *file);

/* One page with every sheet, on which a student enters an ID. It holds no name and no ID. */
void sc_class_page_print(const ScAssignment *assignment, FILE *file);
