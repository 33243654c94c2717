/* Compressing what we write, when a file's name asks for that. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

/* The length of the .gz, .zst, .xz or .bz2 that @path ends with, or 0. */
size_t sc_compress_suffix_length(const char *path);

typedef struct ScCompressor ScCompressor;

/* Compresses into @file as @path's suffix says; NULL if it cannot be set up. A failure to write
 * stays on @file, for its owner to find with ferror(). */
ScCompressor *sc_compressor_new(FILE *file, const char *path);
void sc_compressor_free(ScCompressor *compressor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScCompressor, sc_compressor_free)

/* Write the plain bytes here. They wait in memory for the next flush. */
FILE *sc_compressor_stream(const ScCompressor *compressor);
void sc_compressor_flush(ScCompressor *compressor);

/* Compresses the rest and ends the data. Returns whether all of the compressing went well. */
bool sc_compressor_finish(ScCompressor *compressor);
