/* Whose a file is: by the name that a course system or the student gave it, or by what it holds. */
#pragma once

#include "src/homework/assignment.h"

typedef struct ScOwners ScOwners;

/* @assignment must outlive it. */
ScOwners *sc_owners_new(const ScAssignment *assignment);
void sc_owners_free(ScOwners *owners);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScOwners, sc_owners_free)

/* Each gives NULL when it points to nobody on the roster, or to more than one. */

/* The student whom the names in @path point to. */
const ScStudent *sc_owner_by_path(const ScOwners *owners, const char *path);

/* The student whose sheet's code is in @text. */
const ScStudent *sc_owner_by_code(const ScOwners *owners, const char *text);

/* The student on a line of @text such as "ID: s1042" or "Name: Ann Lee". */
const ScStudent *sc_owner_by_signature(const ScOwners *owners, const char *text);

/* The student whose ID is the number that Moodle put in @path. That number is usually one of
 * Moodle's own, so this is the weakest sign. */
const ScStudent *sc_owner_by_participant(const ScOwners *owners, const char *path);
