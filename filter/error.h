/* SC_ERROR, the one GError domain of filter/, cache/ and src/. The library's users need it too, so
 * the installed header declares it. */
#pragma once

#include "filter/splaycache-filter.h"

/* Sets @error to an ScError and a printf() message, and is false: `return SC_FAIL(...)`. */
#define SC_FAIL(error, code, ...) (g_set_error(error, SC_ERROR, code, __VA_ARGS__), false)

/* The same for an @error that is set already: puts its place, such as "--ttl: ", in front. */
#define SC_FAIL_AT(error, ...) (g_prefix_error(error, __VA_ARGS__), false)
