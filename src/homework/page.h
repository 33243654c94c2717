/* Sheets as web pages to fill in. A page holds only what the sheet shows, so it has no key. */
#pragma once

#include "src/homework/assignment.h"

/* Writes pages/ID.html for every student. */
bool sc_pages_write(const ScAssignment *assignment, GError **error);

/* Whether that has been done before. */
bool sc_pages_exist(const ScAssignment *assignment);

/* One page with every sheet, on which a student enters an ID. It holds no name and no ID. */
void sc_class_page_print(const ScAssignment *assignment, FILE *file);
