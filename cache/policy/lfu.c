/* LFU in constant time (Shah, Mitra and Matani, 2010): a sorted list of the counts in use, each
 * with a queue of its entries. An entry's count is forgotten when it is evicted. */
#include "cache/policy/queue.h"

typedef struct {
    ScQueue queue;
    uint64_t uses;
    uint32_t lower;
    uint32_t higher;
} Bucket;

/* Bucket 0, for no uses, is always there and closes the list into a ring. Each entry's bucket is in
 * its ScEntry.value. */
typedef struct {
    Bucket *buckets;
    uint32_t count;
    uint32_t room;
    uint32_t first_free;
} Lfu;

static void init(ScStore *store, const ScPolicyChoice *choice G_GNUC_UNUSED,
                 uint64_t seed G_GNUC_UNUSED)
{
    Lfu *lfu = store->state;

    *lfu = (Lfu){.buckets = g_new0(Bucket, 2), .count = 1, .room = 2};
}

static void destroy(ScStore *store)
{
    const Lfu *lfu = store->state;

    g_free(lfu->buckets);
}

static void own_memory(ScStore *store)
{
    Lfu *lfu = store->state;

    lfu->buckets = g_memdup2(lfu->buckets, lfu->room * sizeof *lfu->buckets);
}

static uint32_t take_bucket(Lfu *lfu)
{
    const uint32_t index = lfu->first_free;

    if (index != 0) {
        lfu->first_free = lfu->buckets[index].higher;
        return index;
    }
    if (lfu->count == lfu->room) {
        lfu->room *= 2;
        lfu->buckets = g_renew(Bucket, lfu->buckets, lfu->room);
    }
    return lfu->count++;
}

/* The bucket for one use more than @lower's, made if there is none. */
static uint32_t bucket_above(Lfu *lfu, uint32_t lower)
{
    const uint32_t higher = lfu->buckets[lower].higher;
    const uint64_t uses = lfu->buckets[lower].uses + 1;

    if (lfu->buckets[higher].uses == uses)
        return higher;

    const uint32_t index = take_bucket(lfu);

    lfu->buckets[index] = (Bucket){.uses = uses, .lower = lower, .higher = higher};
    lfu->buckets[lower].higher = lfu->buckets[higher].lower = index;
    return index;
}

static void join(ScStore *store, ScSlot slot, uint32_t index)
{
    const Lfu *lfu = store->state;

    store->entries[slot].value = index;
    sc_queue_push(store, &lfu->buckets[index].queue, slot);
}

static bool leave(ScStore *store, ScSlot slot, bool evicted G_GNUC_UNUSED)
{
    Lfu *lfu = store->state;
    const uint32_t index = (uint32_t)store->entries[slot].value;
    Bucket *bucket = &lfu->buckets[index];

    sc_queue_remove(store, &bucket->queue, slot);
    if (bucket->queue.oldest == SC_NO_SLOT) {
        lfu->buckets[bucket->lower].higher = bucket->higher;
        lfu->buckets[bucket->higher].lower = bucket->lower;
        bucket->higher = lfu->first_free;
        lfu->first_free = index;
    }
    return false;
}

static void insert(ScStore *store, ScSlot slot, const ScRequest *request G_GNUC_UNUSED)
{
    join(store, slot, bucket_above(store->state, 0));
}

static void hit(ScStore *store, ScSlot slot, const ScRequest *request G_GNUC_UNUSED)
{
    const uint32_t index = bucket_above(store->state, (uint32_t)store->entries[slot].value);

    leave(store, slot, false);
    join(store, slot, index);
}

static double uses_of(const ScStore *store, ScSlot slot)
{
    const Lfu *lfu = store->state;

    return (double)lfu->buckets[store->entries[slot].value].uses;
}

static ScSlot least_used(ScStore *store, int64_t now G_GNUC_UNUSED)
{
    const Lfu *lfu = store->state;
    const ScSlot slot = lfu->buckets[lfu->buckets[0].higher].queue.oldest;

    return SC_BECAUSE(store, slot,
                      "it has the fewest uses, %.0f, and among equals was used longest ago",
                      uses_of(store, slot));
}

static void describe(const ScStore *store, ScPolicyState *state)
{
    const Lfu *lfu = store->state;

    sc_state_legend(state, "with its uses, fewest first");
    sc_state_begin(state, "entries", false);
    for (uint32_t index = lfu->buckets[0].higher; index != 0; index = lfu->buckets[index].higher)
        sc_queue_describe(store, &lfu->buckets[index].queue, uses_of, state);
}

const ScPolicy sc_policy_lfu = {
    .name = "lfu",
    .summary = "evict the entry used least often since it was stored",
    .state_size = sizeof(Lfu),
    .init = init,
    .destroy = destroy,
    .unshare = own_memory,
    .on_insert = insert,
    .on_hit = hit,
    .victim = least_used,
    .on_evict = leave,
    .describe = describe,
};
