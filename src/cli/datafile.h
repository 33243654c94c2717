/* Filter and IBLT files as commands use them. Writers take turns, so that none overwrites what
 * another has added. Readers do not wait for them, since a file is only ever replaced whole. */
#pragma once

#include "filter/storage.h"

/* "-" is standard input. Not for the holder of the file's lock, who uses sc_storage_load(). */
void *sc_datafile_read(const ScCodec *codec, const char *path, GError **error);

/* Writes @path whole or not at all. "-" is standard output. */
bool sc_datafile_write(const ScCodec *codec, const void *object, const char *path, GError **error);

/* The same, for a file that must not exist yet. */
bool sc_datafile_create(const ScCodec *codec, const void *object, const char *path, GError **error);

typedef struct {
    bool held;
    bool exists; /* whether the file does; no other writer can change that meanwhile */
    int descriptor;
} ScLock;

/* Waits for the sole right to write @path, which need not exist. Takes a zeroed @lock. */
bool sc_lock_take(ScLock *lock, const char *path, GError **error);
void sc_lock_release(ScLock *lock);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScLock, sc_lock_release)

/* sc_datafile_write(), by the holder of the file's @lock. */
bool sc_datafile_update(const ScCodec *codec, const void *object, const char *path,
                        const ScLock *lock, GError **error);
