/* Filters and IBLTs to and from files. */
#pragma once

#include "filter/error.h"

#include <stdio.h>
#include <sys/types.h>

/* How one kind of object is stored. */
typedef struct {
    /* Takes any bytes. Leaves the file's name in an error to the caller. */
    void *(*parse)(const void *bytes, size_t length, GError **error);

    /* Leaves checking @file for errors to the caller. */
    void (*write)(const void *object, FILE *file);
} ScCodec;

extern const ScCodec sc_filter_codec;
extern const ScCodec sc_iblt_codec;

/* read(), tried again if a signal interrupts it. */
ssize_t sc_storage_read_some(int descriptor, void *buffer, size_t room);

/* The bytes of a file, or of a pipe up to 1 GiB. A NULL @path is standard input. */
GBytes *sc_storage_read(const char *path, GError **error);

/* Reads and parses @path, and names it in any error. */
void *sc_storage_load(const ScCodec *codec, const char *path, GError **error);

/* Writes @path whole or not at all; see filter/draft.h. */
bool sc_storage_save(const ScCodec *codec, const void *object, const char *path, GError **error);

/* Sets @error to "@path: " and the words for errno. Returns false. */
bool sc_storage_fail(const char *path, GError **error);
