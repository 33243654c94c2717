/* From key ids to 32-bit values, where 0 means absent. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Zeroed, it is an empty array indexed by id: fastest, but as large as the highest id. With
 * `sparse` set first it is a hash table, as large as what it holds. */
typedef struct {
    bool sparse;
    uint32_t room;
    uint32_t count; /* sparse only */
    uint32_t *values;
    uint32_t *ids; /* sparse only */
} ScIdMap;

void sc_id_map_destroy(ScIdMap *map);

/* Turns an array into a hash table with the same contents. */
void sc_id_map_make_sparse(ScIdMap *map);

uint32_t sc_id_map_get_slowly(const ScIdMap *map, uint32_t id);
void sc_id_map_set_slowly(ScIdMap *map, uint32_t id, uint32_t value);

static inline uint32_t sc_id_map_get(const ScIdMap *map, uint32_t id)
{
    return G_LIKELY(!map->sparse && id < map->room) ? map->values[id]
                                                    : sc_id_map_get_slowly(map, id);
}

static inline void sc_id_map_set(ScIdMap *map, uint32_t id, uint32_t value)
{
    if (G_LIKELY(!map->sparse && id < map->room))
        map->values[id] = value;
    else
        sc_id_map_set_slowly(map, id, value);
}

/* Unless it is inlined at once, GCC sees a function with no effect and drops the call. */
static inline __attribute__((always_inline)) void sc_id_map_prefetch(const ScIdMap *map,
                                                                     uint32_t id)
{
    if (!map->sparse && id < map->room)
        __builtin_prefetch(&map->values[id]);
}
