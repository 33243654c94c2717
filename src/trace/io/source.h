/* Where a trace's bytes come from: a file, a pipe, or the program's own data. */
#pragma once

#include "src/trace/io/input.h"

#include <gio/gio.h>

/* Whether @path can be read, without opening it. @size is 0 unless it is a file on disk. */
bool sc_source_check(const char *path, uint64_t *size, GError **error);

/* "-" is standard input. Adds what it reads to @bytes_read. Once @cancellable is cancelled, reads
 * fail, even one that is waiting. */
ScInput *sc_source_open(const char *path, GCancellable *cancellable, uint64_t *bytes_read,
                        GError **error);

/* For messages. */
const char *sc_source_name(const char *path);
