/* Compressing what we write, when a file's name asks for that. */
#pragma once

#include <stddef.h>
#include <stdio.h>

/* The length of the .gz, .zst, .xz or .bz2 that @path ends with, or 0. */
size_t sc_compress_suffix_length(const char *path);

/* A stream that compresses into @file as @path's suffix says; NULL if it cannot be set up.
 * fclose() finishes it, and leaves @file open. */
FILE *sc_compress_open(FILE *file, const char *path);
