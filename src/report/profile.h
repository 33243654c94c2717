/* What a trace holds, whatever the cache: the report of `describe`. */
#pragma once

#include "cache/id-map.h"
#include "src/trace/stream.h"

#include <stdio.h>

typedef struct {
    const ScCatalog *catalog;
    const ScReaderInfo *info;
    uint32_t top; /* how many URLs and sites to list */

    /* Of a cache with room for everything. */
    ScIdMap stored;
    uint64_t best_hits;
    uint64_t best_bytes_hit;
    uint64_t uncacheable;
} ScProfile;

void sc_profile_clear(ScProfile *profile);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScProfile, sc_profile_clear)

/* Every request, in order. The catalog and the info are read only when printing. */
void sc_profile_add(ScProfile *profile, const ScRequest *requests, size_t count);

void sc_profile_print(const ScProfile *profile, FILE *file);
void sc_profile_print_json(const ScProfile *profile, FILE *file);
