/* The changes that a tree has yet to make. Nothing waits for them but its own counters, so they
 * gather in thousands and are then made together, on a thread of their own if there is one. */
#pragma once

#include "cache/fast/changes.h"

/* For an empty @tree. From then on its links and its root change only through here. The
 * ScSearchCost of each search is added to @costs, unless that is NULL. */
ScBacklog *sc_backlog_new(ScTree *tree, bool threaded, GArray *costs);
void sc_backlog_free(ScBacklog *backlog);

/* Takes @count @changes, at most SC_MAX_CHANGES, of the kinds that an ScTreeChanges holds. */
void sc_backlog_add(ScBacklog *backlog, const ScChange *changes, size_t count);

/* Waits until the tree has made them all, and adds what they cost to @counters. Only then may the
 * tree be read, or be given more room. */
void sc_backlog_clear(ScBacklog *backlog, ScCounters *counters);
