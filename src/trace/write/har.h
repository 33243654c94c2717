/* A HAR that can be passed on. It has no bodies, no cookies and no secrets, and only the fields and
 * headers that bear on caching, so it gives the same hits and misses as the whole one. */
#pragma once

#include "filter/span.h"

#include <stdio.h>

/* Writes to @file that part of @har, which is the JSON text of an HTTP Archive. Where a private
 * value matters, as a cookie does under "Vary: Cookie", a numbered mask stands for it (see
 * src/util/secrets.h). Fails only if @har is not JSON. */
bool sc_har_write(FILE *file, ScSpan har, GError **error);
