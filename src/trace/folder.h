/* The traces in a folder with its subfolders, or in a tar or a zip. A first look at each file tells
 * whether it is one. Hidden files, and those in hidden folders, are left out. */
#pragma once

#include "src/trace/parse.h"

typedef struct ScFolder ScFolder;

/* @file is in sc_format_folder, and must outlive the folder. @seen is for sc_source_is_new(). */
ScFolder *sc_folder_open(ScTraceFile *file, GHashTable *seen, GError **error);
void sc_folder_free(ScFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScFolder, sc_folder_free)

/* Opens the next trace as @member, which must be freed first; or sets that to NULL at the end. */
bool sc_folder_next(ScFolder *folder, ScTraceFile **member, GError **error);

/* Whether the traces in @file are HAR files. It reads an archive only as far as the first trace. */
bool sc_folder_has_headers(ScTraceFile *file);
