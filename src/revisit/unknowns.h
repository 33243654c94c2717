/* What a recording does not tell. A check never passes on that. */
#pragma once

#include "src/revisit/revisit.h"

/* An array of ScUnknown, without the URLs that --allow names. */
GArray *sc_unknowns_find(const ScRevisit *revisit);
