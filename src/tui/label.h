/* URLs in few columns. All of it is escaped, hides passwords, and takes no longer for a long URL.
 */
#pragma once

#include "cache/urls.h"

/* The widest label, in columns. */
#define SC_LABEL_COLUMNS 240

/* By value, like ScLabel. */
typedef struct {
    char text[4 * SC_LABEL_COLUMNS + 1];
} ScName;

/* The whole URL, less its middle if that does not fit @width. */
ScName sc_url_in_full(const ScUrl *url, int width, bool ascii);

/* The most telling part that fits @width: host and path, or else an initial and the file's name. */
ScName sc_url_in_short(const ScUrl *url, int width, bool ascii);

/* A record of @text that belongs to no table, to be hashed or shown. Free it with g_free(). */
ScUrl *sc_loose_url(const char *text, size_t length);
