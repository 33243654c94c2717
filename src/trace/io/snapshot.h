/* A private copy of an SQLite database. A running browser holds a lock on its own, and even a
 * reader would write beside it; the copy needs no lock, and leaves the original untouched. */
#pragma once

#include "src/trace/file.h"

#include <sqlite3.h>

/* Copies the rest of @file, with the -wal or -journal file beside it, and opens the copy, which
 * has no name on disk. */
sqlite3 *sc_snapshot_open(ScTraceFile *file, GError **error);

/* Fails with SQLite's last error on @database. */
bool sc_snapshot_fail(const ScTraceFile *file, sqlite3 *database, GError **error);
