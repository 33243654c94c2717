#include "cache/doorkeeper.h"

#define RATE 0.01
enum { VISITS_AN_ENTRY = 10, MOST_WAITING = 256 };

struct ScDoorkeeper {
    ScBloom filter;
    uint64_t room;
    uint64_t held;
    uint64_t offered;
    uint64_t offered_bytes;

    /* A plain list of the first few hashes, used instead of the filter to save memory. A filter
     * under 1/32 full errs less than once in 10^11 times, so the answers are the same. */
    GArray *waiting;
};

static bool make_filter(ScDoorkeeper *doorkeeper, uint64_t room, GError **error)
{
    ScShape shape = {.kind = SC_HASH_MURMUR3};
    ScBloom filter;

    if (!sc_shape_complete(&shape, room, RATE, error) || !sc_bloom_init(&filter, &shape, error))
        return false;

    sc_bloom_destroy(&doorkeeper->filter);
    doorkeeper->filter = filter;
    doorkeeper->room = room;
    return true;
}

ScDoorkeeper *sc_doorkeeper_new(uint64_t entries, bool frugal, GError **error)
{
    g_autofree ScDoorkeeper *doorkeeper = g_new0(ScDoorkeeper, 1);

    doorkeeper->room = entries * VISITS_AN_ENTRY;
    if (frugal)
        doorkeeper->waiting = g_array_new(false, false, sizeof(ScHash));
    else if (!make_filter(doorkeeper, doorkeeper->room, error))
        return NULL;
    return g_steal_pointer(&doorkeeper);
}

ScDoorkeeper *sc_doorkeeper_copy(const ScDoorkeeper *doorkeeper)
{
    ScDoorkeeper *copy = g_memdup2(doorkeeper, sizeof *doorkeeper);

    sc_bloom_unshare(&copy->filter);
    copy->waiting = copy->waiting != NULL ? g_array_copy(copy->waiting) : NULL;
    return copy;
}

void sc_doorkeeper_free(ScDoorkeeper *doorkeeper)
{
    sc_bloom_destroy(&doorkeeper->filter);
    g_clear_pointer(&doorkeeper->waiting, g_array_unref);
    g_free(doorkeeper);
}

void sc_doorkeeper_offer(ScDoorkeeper *doorkeeper, uint64_t size)
{
    doorkeeper->offered++;
    doorkeeper->offered_bytes += size;
}

uint64_t sc_doorkeeper_mean_size(const ScDoorkeeper *doorkeeper, uint64_t otherwise)
{
    return doorkeeper != NULL && doorkeeper->offered > 0
               ? doorkeeper->offered_bytes / doorkeeper->offered
               : otherwise;
}

bool sc_doorkeeper_knows(const ScDoorkeeper *doorkeeper, ScHash hash)
{
    if (doorkeeper->waiting == NULL)
        return sc_bloom_contains(&doorkeeper->filter, hash);

    for (uint32_t i = 0; i < doorkeeper->waiting->len; i++) {
        const ScHash known = g_array_index(doorkeeper->waiting, ScHash, i);
        if (known.h1 == hash.h1 && known.h2 == hash.h2)
            return true;
    }
    return false;
}

static bool stop_waiting(ScDoorkeeper *doorkeeper, GError **error)
{
    if (!make_filter(doorkeeper, doorkeeper->room, error))
        return false;
    for (uint32_t i = 0; i < doorkeeper->waiting->len; i++)
        sc_bloom_add(&doorkeeper->filter, g_array_index(doorkeeper->waiting, ScHash, i));
    g_clear_pointer(&doorkeeper->waiting, g_array_unref);
    return true;
}

bool sc_doorkeeper_note(ScDoorkeeper *doorkeeper, ScHash hash, uint64_t entries, GError **error)
{
    if (doorkeeper->waiting != NULL &&
        doorkeeper->held >= MIN(doorkeeper->room / 32, MOST_WAITING) &&
        !stop_waiting(doorkeeper, error))
        return false;

    if (doorkeeper->held == doorkeeper->room) {
        if (!make_filter(doorkeeper, entries * VISITS_AN_ENTRY, error))
            return false;
        doorkeeper->held = 0;
    }

    doorkeeper->held++;
    if (doorkeeper->waiting != NULL)
        g_array_append_val(doorkeeper->waiting, hash);
    else
        sc_bloom_add(&doorkeeper->filter, hash);
    return true;
}
