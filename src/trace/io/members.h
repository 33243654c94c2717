/* The files in a tar or a zip, one after another. Errors give a cause but no file name. */
#pragma once

#include "src/trace/io/input.h"

typedef struct ScMembers ScMembers;

/* Sets @bytes to the archive's next bytes, which last until the next call; to none at its end. */
typedef bool (*ScSupply)(void *data, ScSpan *bytes, GError **error);

ScMembers *sc_members_open(ScSupply supply, void *data, GError **error);

/* The zip at @path, or with no @path the one in @bytes. It is read by the index at its end, as a
 * zip that holds other zips must be. A link in it counts as a file. */
ScMembers *sc_members_open_zip(const char *path, ScSpan bytes, GError **error);

void sc_members_free(ScMembers *members);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScMembers, sc_members_free)

/* Moves to the next file or folder, and sets @name to its path until the next call; to NULL at the
 * end. The name of a folder ends in "/". Links are passed over. */
bool sc_members_next(ScMembers *members, const char **name, GError **error);

/* The next bytes of that file, as ScInput.read gives them. */
gssize sc_members_read(ScMembers *members, char *buffer, size_t room, GError **error);

/* All its bytes. As sc_slurp() does, it stops soon after @limit. */
GString *sc_members_slurp(ScMembers *members, size_t limit, GError **error);
