/* From a URL as written to the key that a browser would cache it under. */
#pragma once

#include "filter/span.h"

/* A quick test that most URLs pass: true only when sc_key_normalize() would change nothing. */
bool sc_key_is_normal(const char *url, size_t length);

/* Writes the key of @url to @key, which has room for @length + 1 bytes, and returns its length:
 * no fragment, scheme and host in lower case, no default port, "/" for an empty path. Path and
 * query never change, and text with no "scheme://" only loses its fragment. */
size_t sc_key_normalize(const char *url, size_t length, char *key);

/* Offsets into a URL: scheme://[user[:password]@]host[:port]path. Each part ends where the next
 * begins, and a missing part is empty. */
typedef struct {
    size_t authority; /* just after "://" */
    size_t host;
    size_t port; /* at its colon */
    size_t path;
} ScUrlParts;

/* False when @url does not begin with "scheme://". */
bool sc_key_split(const char *url, size_t length, ScUrlParts *parts);

/* The query of @key, without its "?" or any fragment; absent when there is no "?". */
ScSpan sc_key_query(ScSpan key);

/* Takes the first "name=value" off @query, which is not empty, and returns it. Sets its @name. */
ScSpan sc_query_take_parameter(ScSpan *query, ScSpan *name);

/* Takes out of @key, in place, the parameters whose names are in @names, and returns its new
 * length. @names is "all", or a list such as "utm_*,fbclid". The "?" goes with the last one. */
size_t sc_key_drop_parameters(char *key, size_t length, const char *names);
