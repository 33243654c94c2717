/* Filter and IBLT files as commands use them. Readers take no lock, since a file is only ever
 * replaced whole; writers take turns, so that none overwrites what another has added. */
#pragma once

#include "filter/storage.h"

/* "-" is standard input. */
void *sc_datafile_read(const ScCodec *codec, const char *path, GError **error);

/* Replaces @path atomically. "-" is standard output. */
bool sc_datafile_write(const ScCodec *codec, const void *object, const char *path, GError **error);

/* The same, for a file that must not exist yet. */
bool sc_datafile_create(const ScCodec *codec, const void *object, const char *path, GError **error);

typedef struct {
    bool held;
    bool exists; /* which holds for as long as the lock does */
    int descriptor;
    char *stand_in;
} ScLock;

/* Waits for the sole right to write @path, which need not exist. Takes a zeroed @lock. */
bool sc_lock_take(ScLock *lock, const char *path, GError **error);
void sc_lock_release(ScLock *lock);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScLock, sc_lock_release)
