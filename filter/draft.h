/* The one way that a file is written, by the library and by the commands.
 *
 * The bytes go to a draft: a file with no name, which vanishes with the process however that ends.
 * Only a finished draft takes the place of the old file, whose owner, group and permissions it
 * keeps. Symbolic links are followed, even to a file that is not there yet.
 *
 * A device, a pipe or an open descriptor (/dev/stderr, /dev/fd/3) cannot be replaced. It is written
 * directly, after whatever it already holds. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct ScFileDraft ScFileDraft;

ScFileDraft *sc_file_draft_open(const char *path, GError **error);

/* Write here; sc_file_draft_commit() checks for errors. */
FILE *sc_file_draft_stream(const ScFileDraft *draft);

/* Whether the stream is the destination itself, as for a pipe or a device. */
bool sc_file_draft_is_direct(const ScFileDraft *draft);

/* Puts the file in place. */
bool sc_file_draft_commit(ScFileDraft *draft, GError **error);

/* Without a commit, whatever was at the path stays as it was. */
void sc_file_draft_free(ScFileDraft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScFileDraft, sc_file_draft_free)

/* Sets @error to "cannot write @name: " and the words for errno. Returns false. */
bool sc_fail_to_write(const char *name, GError **error);
