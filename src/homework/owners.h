/* Whose a file is: by the name that a course system or the student gave it, and by what it holds.
 */
#pragma once

#include "src/homework/assignment.h"

typedef struct ScOwnerIndex ScOwnerIndex;

/* @assignment must outlive it. */
ScOwnerIndex *sc_owner_index_new(const ScAssignment *assignment);
void sc_owner_index_free(ScOwnerIndex *owners);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScOwnerIndex, sc_owner_index_free)

typedef struct {
    const ScStudent *student; /* the likeliest; NULL when no sign points to anyone on the roster */
    bool is_named;            /* the path says so, and not just the text */
    bool has_other_sheet;     /* the text answers the questions of another student */
    char *doubt;              /* why it may be someone else's, for the caller to free; or NULL */
} ScOwner;

/* Weighs all the signs in a file's @path and @text. */
ScOwner sc_owner_find(const ScOwnerIndex *owners, const char *path, const char *text);

/* Who a gradebook's row is for, which is @listed there; NULL unless that is sure. With no ID that
 * is known, the name counts if it @trusts_name. */
const ScStudent *sc_owner_of_row(const ScOwnerIndex *owners, const ScStudent *listed,
                                 bool trusts_name);
