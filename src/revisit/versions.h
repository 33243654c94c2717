/* Which files get a new URL whenever they change. Only those are safe to keep for a year, and the
 * look of a name does not prove it. */
#pragma once

#include "src/revisit/site.h"

/* Sets the version of each resource of @site. It trusts, in order: the NULL-terminated @patterns;
 * what @other, another release, shows; a server that says immutable of a name that can hold a hash;
 * and a framework's folder for hashed files. @patterns and @other may be NULL. */
void sc_versions_judge(ScRecordedSite *site, const ScRecordedSite *other,
                       const char *const *patterns);

typedef enum {
    SC_BODY_SAME,
    SC_BODY_REBUILT, /* the same, but with new validators */
    SC_BODY_CHANGED,
} ScBodyChange;

/* What became of the body of @resource between two releases that both have its URL. */
ScBodyChange sc_body_change(const ScResource *resource, const ScExchange *before,
                            const ScExchange *after);
