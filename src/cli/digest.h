/* What a cache holds, as an IBLT file for `iblt diff`. */
#pragma once

#include "cache/simulation.h"

/* Writes a table of @cells to @path: each entry's key, less any password, with an empty value. Two
 * digests can be compared whenever their @cells agree. The simulation has one cache, which was not
 * run by sc_simulation_count(). */
bool sc_digest_write(ScSimulation *simulation, const char *path, uint64_t cells, GError **error);
