/* The files that a class handed in, wherever they are: in folders, in zips, or in both. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *path;    /* for people; a zip's members follow its name, as a folder's do */
    const char *tail;    /* the end of that path, where a student's name or ID may be */
    const GString *text; /* NULL when it cannot be read */
    const char *digest;  /* of its bytes; "" when those could not be had */
    const char *problem; /* then: why not, and the way out */
} ScHandedIn;

/* Calls @take with each file at or under @path, but not with the litter of operating systems. A
 * file that cannot be read is passed on too. Fails only when @path itself cannot be read. */
bool sc_inbox_read(const char *path, void (*take)(const ScHandedIn *file, void *data), void *data,
                   GError **error);
