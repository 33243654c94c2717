/* What a trace holds, whatever the cache: the report of `describe`. */
#pragma once

#include "src/trace/stream.h"

#include <stdio.h>

typedef struct {
    const ScCatalog *catalog;
    const ScReaderInfo *info;
    uint32_t top; /* how many URLs and sites to list */

    uint32_t seen;        /* distinct URLs so far */
    uint64_t first_bytes; /* of each URL's first request, which no cache can serve */
} ScProfile;

/* Every request, in order. The catalog and the info are read only when printing. */
void sc_profile_add(ScProfile *profile, const ScRequest *requests, size_t count);

void sc_profile_print(const ScProfile *profile, FILE *file);
void sc_profile_print_json(const ScProfile *profile, FILE *file);
