/* The advice as lines to paste into the configuration of a web server. */
#pragma once

#include "src/revisit/study.h"

/* "nginx", "apache"...; NULL past the end. */
const char *sc_server_name(size_t index);

/* Where the lines go. */
const char *sc_server_place(size_t index);

/* Whether a block would change anything that @study advises. */
bool sc_server_has_block(const ScStudy *study);

/* The whole policy for the origin where the recording began, so that it can take the place of the
 * present one. NULL unless sc_server_has_block(). */
char *sc_server_block(size_t index, const ScStudy *study);

/* The visits of @study, as they would be with that block in place. */
ScVisits *sc_server_visits(const ScStudy *study);
