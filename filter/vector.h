/* Hashing and probing many items at once. Where the processor has vector instructions, several
 * items go through side by side. The results are always those of the plain functions. */
#pragma once

#include "filter/bloom.h"
#include "filter/splaycache-filter.h"

/* One way to do the work. Each function is optional, and is called only through those below, with
 * a multiple of SC_VECTOR_GROUP items and a murmur3 filter of fewer than 2^32 cells. */
typedef struct {
    const char *name;
    bool (*is_usable)(void);
    void (*hash_many)(const ScItem *items, size_t count, size_t known, uint32_t seed,
                      ScHash *hashes);
    void (*find_many)(const ScBloom *filter, const ScHash *hashes, size_t count, bool *found);
    void (*add_many)(ScBloom *filter, const ScHash *hashes, size_t count, bool *found);
} ScVectorPath;

enum { SC_VECTOR_GROUP = 8 };

/* The paths that this processor can run, fastest first; NULL past the last, which is plain C. */
const ScVectorPath *sc_vector_path_at(size_t index);

/* The murmur3 sc_hash() of the first @count of the @known items. The rest will be wanted next, and
 * are fetched from memory meanwhile. */
void sc_vector_hash(const ScVectorPath *path, const ScItem *items, size_t count, size_t known,
                    uint32_t seed, ScHash *hashes);

/* Sets @found for each hash that sc_bloom_contains(), and leaves the rest of it alone. */
void sc_vector_find(const ScVectorPath *path, const ScBloom *filter, const ScHash *hashes,
                    size_t count, bool *found);

/* sc_bloom_add(), in order, of each hash that is not yet @found. Sets @found for each of those
 * whose cells were all set already. */
void sc_vector_add(const ScVectorPath *path, ScBloom *filter, const ScHash *hashes, size_t count,
                   bool *found);

/* sc_vector_hash() by the fastest path. */
void sc_hash_many(const ScItem *items, size_t count, uint32_t seed, ScHash *hashes);

/* The cells that one item's probes land on. */
typedef struct {
    ScHash hash;
    uint64_t cells[SC_MAX_HASHES];
} ScProbes;

/* Sets the cells of each of the @count @probes from its hash, to each sc_shape_probe(). */
void sc_shape_probe_all(const ScShape *shape, ScProbes *probes, size_t count);
