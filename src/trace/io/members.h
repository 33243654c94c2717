/* The files in a folder, or in a tar or zip archive. Each can be opened any number of times. */
#pragma once

#include "src/trace/file.h"

typedef struct ScMembers ScMembers;

/* Lists the folder that @file is, with its subfolders; or unpacks the archive that it is into one
 * nameless temporary file. Hidden files are left out. */
ScMembers *sc_members_new(ScTraceFile *file, GError **error);
void sc_members_free(ScMembers *members);

size_t sc_members_count(const ScMembers *members);

/* Such as "logs/access.log.1" or "logs.zip/access.log.1". */
const char *sc_members_path(const ScMembers *members, size_t index);

/* The input must be freed before @members. */
ScInput *sc_members_open(ScMembers *members, size_t index, GError **error);
