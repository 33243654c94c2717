/* Whose a file is: by the name that a course system or the student gave it, or by what it holds. */
#pragma once

#include "src/homework/assignment.h"

typedef struct ScOwnerIndex ScOwnerIndex;

/* @assignment must outlive it. */
ScOwnerIndex *sc_owner_index_new(const ScAssignment *assignment);
void sc_owner_index_free(ScOwnerIndex *owners);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScOwnerIndex, sc_owner_index_free)

/* Each gives NULL when it points to nobody on the roster, or to more than one. */

/* The student whom the names in @path point to. */
const ScStudent *sc_owner_by_path(const ScOwnerIndex *owners, const char *path);

/* The student whose sheet's code is in @text. */
const ScStudent *sc_owner_by_code(const ScOwnerIndex *owners, const char *text);

/* The student on a line of @text such as "ID: s1042" or "Name: Ann Lee". */
const ScStudent *sc_owner_by_signature(const ScOwnerIndex *owners, const char *text);

/* The student whose ID is the number that Moodle put in @path. That number is usually one of
 * Moodle's own, so this is the weakest sign. */
const ScStudent *sc_owner_by_participant(const ScOwnerIndex *owners, const char *path);
