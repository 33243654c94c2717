/* The keys of a batch of records. Making them reads nothing but the records, so one thread can do
 * it while another numbers the batch before. */
#pragma once

#include "src/trace/catalog.h"

struct ScKeys {
    ScSpan *keys;         /* both arrays are the caller's, with room for every record */
    ScHash *hashes;       /* only with a sample, which goes by them */
    GPtrArray *rewritten; /* the few keys that are not their records' own bytes; or NULL */
};

void sc_keys_make(ScKeys *keys, const ScTraceOptions *options, const ScRecord *records,
                  size_t count);

/* Frees what the last sc_keys_make() made. */
void sc_keys_clear(ScKeys *keys);
