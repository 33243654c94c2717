/* One file, from its bytes to its records, in the file's own order. */
#pragma once

#include "src/trace/file.h"

/* Takes over @input, and decompresses it. The other arguments must outlive the file. */
ScTraceFile *sc_file_new(const char *path, ScInput *input, const ScReaderOptions *options,
                         ScFindings *findings, GError **error);

/* The same, and finds the format. If that is sc_format_folder, folder.h does the rest. */
ScTraceFile *sc_file_open(const char *path, ScInput *input, const ScReaderOptions *options,
                          ScFindings *findings, GError **error);
void sc_file_free(ScTraceFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScTraceFile, sc_file_free)

/* Fills the empty @batch. It stays empty only at the end, or if the file's deadline passes. */
bool sc_file_read(ScTraceFile *file, ScBatch *batch, GError **error);
