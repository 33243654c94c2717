#include "cache/id-map.h"

#include "filter/memory.h"

/* A table is kept half empty, but a small one fuller: there may be one for each of many clients. */
enum { FIRST_ROOM = 8, SMALL_ROOM = 64 };

void sc_id_map_destroy(ScIdMap *map)
{
    g_free(map->values);
    g_free(map->ids);
}

/* Multiplying by 2^64 / the golden ratio spreads neighbouring ids far apart. */
static uint32_t home_of(const ScIdMap *map, uint32_t id)
{
    return (uint32_t)(id * UINT64_C(0x9e3779b97f4a7c15) >> 32) & (map->room - 1);
}

/* Linear probing: the bucket of @id, or the empty one where it belongs. */
static uint32_t locate(const ScIdMap *map, uint32_t id)
{
    uint32_t bucket = home_of(map, id);

    while (map->values[bucket] != 0 && map->ids[bucket] != id)
        bucket = (bucket + 1) & (map->room - 1);
    return bucket;
}

uint32_t sc_id_map_get_slowly(const ScIdMap *map, uint32_t id)
{
    return map->sparse && map->count > 0 ? map->values[locate(map, id)] : 0;
}

static void grow_array(ScIdMap *map, uint32_t id)
{
    const uint32_t room = (uint32_t)MAX(FIRST_ROOM, MIN((uint64_t)id + id / 4 + 1, UINT32_MAX));

    map->values = g_renew(uint32_t, map->values, room);
    sc_memory_advise_random(map->values, room * sizeof(uint32_t));
    memset(map->values + map->room, 0, (room - map->room) * sizeof(uint32_t));
    map->room = room;
}

static void grow_table(ScIdMap *map)
{
    ScIdMap old = *map;

    map->room = MAX(FIRST_ROOM, old.room * 2);
    map->values = g_new0(uint32_t, map->room);
    map->ids = g_new(uint32_t, map->room);
    for (uint32_t i = 0; i < old.room; i++) {
        if (old.values[i] != 0) {
            const uint32_t bucket = locate(map, old.ids[i]);
            map->ids[bucket] = old.ids[i];
            map->values[bucket] = old.values[i];
        }
    }
    sc_id_map_destroy(&old);
}

/* Moves later members of the run back over @hole, so that no search stops short at it. */
static void close_hole(ScIdMap *map, uint32_t hole)
{
    const uint32_t mask = map->room - 1;

    for (uint32_t next = (hole + 1) & mask; map->values[next] != 0; next = (next + 1) & mask) {
        if (((next - home_of(map, map->ids[next])) & mask) >= ((next - hole) & mask)) {
            map->ids[hole] = map->ids[next];
            map->values[hole] = map->values[next];
            hole = next;
        }
    }
    map->values[hole] = 0;
}

void sc_id_map_set_slowly(ScIdMap *map, uint32_t id, uint32_t value)
{
    if (!map->sparse) {
        grow_array(map, id);
        map->values[id] = value;
        return;
    }
    if (map->count >= (map->room <= SMALL_ROOM ? map->room / 4 * 3 : map->room / 2))
        grow_table(map);

    const uint32_t bucket = locate(map, id);
    const bool present = map->values[bucket] != 0;
    if (value != 0) {
        map->ids[bucket] = id;
        map->values[bucket] = value;
        map->count += !present;
    } else if (present) {
        close_hole(map, bucket);
        map->count--;
    }
}

void sc_id_map_make_sparse(ScIdMap *map)
{
    ScIdMap array = *map;

    *map = (ScIdMap){.sparse = true};
    for (uint32_t id = 0; id < array.room; id++) {
        if (array.values[id] != 0)
            sc_id_map_set(map, id, array.values[id]);
    }
    sc_id_map_destroy(&array);
}
