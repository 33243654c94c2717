/* URLs and hosts that are refused before the cache sees them. */
#pragma once

#include "cache/urls.h"

typedef struct ScBlocklist ScBlocklist;

typedef enum {
    SC_BLOCK_CLEAR,
    SC_BLOCK_FALSE_ALARM, /* the filter said "maybe" and the list said no */
    SC_BLOCK_LISTED,      /* confirmed against the list */
    SC_BLOCK_PROBABLE,    /* the filter said "maybe" and there is no list to ask */
} ScBlockAnswer;

/* Reads a plain list (see blocklist-line.h) or a filter file. */
ScBlocklist *sc_blocklist_load(const char *path, GError **error);
void sc_blocklist_free(ScBlocklist *blocklist);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScBlocklist, sc_blocklist_free)

/* The same from memory. Errors call it @name. */
ScBlocklist *sc_blocklist_parse(const char *name, const void *bytes, size_t length, GError **error);

/* Whether there is a list to confirm the filter's answers. */
bool sc_blocklist_is_exact(const ScBlocklist *blocklist);

/* Whether it is a list with no entries. */
bool sc_blocklist_is_empty(const ScBlocklist *blocklist);

/* How many rules of an ad blocker's list were left out. */
uint64_t sc_blocklist_unused_rules(const ScBlocklist *blocklist);

/* Checks @url and its host. Any number of threads may call this at once. */
ScBlockAnswer sc_blocklist_check(const ScBlocklist *blocklist, const ScUrl *url);
