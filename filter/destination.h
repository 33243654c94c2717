/* Where a path leads when it is written to. */
#pragma once

#include <stdbool.h>

/* The path at the end of @path's symbolic links, which need not exist. It stops at the name of an
 * open descriptor, such as /dev/fd/3. Free it with g_free(). */
char *sc_destination_resolve(const char *path);

/* Whether @path leads to the name of a descriptor that this or another process has open. */
bool sc_destination_is_descriptor(const char *path);

/* The descriptor of this process that @path leads to, or -1: 3 for /dev/fd/3, and 2 for
 * /dev/stderr or for the very file that standard error was sent to. */
int sc_destination_descriptor(const char *path);

/* Whether @descriptor is open on the file at @path. */
bool sc_destination_is_open_as(const char *path, int descriptor);
