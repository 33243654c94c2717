/* Where a trace's bytes come from: a file, a pipe, or the program's own data. */
#pragma once

#include "src/trace/io/input.h"
#include "src/trace/reader.h"

#include <gio/gio.h>

/* Whether @path can be read, without opening it. @size is 0 unless it is a file on disk. */
bool sc_source_check(const char *path, uint64_t *size, GError **error);

/* Whether @path is a pipe or a terminal, whose bytes come when they come. */
bool sc_source_is_pipe(const char *path);

/* Whether @paths can be read twice, as files can and standard input or a pipe cannot. */
bool sc_trace_can_reread(const char *const *paths);

/* Adds the file at @path to the set of strings @seen. False if it was there, under any name. */
bool sc_source_is_new(const char *path, GHashTable *seen);

/* "-" is standard input. Adds what it reads to @bytes_read. Once @cancellable is cancelled, reads
 * fail, even one that is waiting. */
ScInput *sc_source_open(const char *path, GCancellable *cancellable, uint64_t *bytes_read,
                        GError **error);

/* The same. A new @start keeps the pipe open, with all that is read from it; a second source for
 * that path then begins with those bytes. @start may be NULL. */
ScInput *sc_source_open_with(const char *path, ScPipeStart *start, GCancellable *cancellable,
                             uint64_t *bytes_read, GError **error);

/* For messages. */
const char *sc_source_name(const char *path);
