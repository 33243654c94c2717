/* From a URL as written to the key that a browser would cache it under. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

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
