/* What has been marked so far. The folder keeps it, so that a class can be marked in parts. */
#pragma once

#include "src/homework/gradebook.h"

/* A closed gradebook; in a folder that was never marked, every student is missing. */
ScGradebook *sc_record_load(const ScAssignment *assignment, GError **error);

bool sc_record_save(const ScAssignment *assignment, const ScGradebook *book, GError **error);
