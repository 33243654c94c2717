/* LeCaR (Vietri and others, 2018). Two advisers, LRU and LFU, each name a victim, and a weighted
 * coin picks between them. When a victim comes back, the adviser who named it loses weight, and the
 * sooner it comes back, the more. */
#include "cache/policy/heap.h"
#include "cache/policy/segment.h"
#include "filter/random.h"

enum { RATE, GHOST };
enum { BOTH, LRU, LFU, ADVISERS };

/* What is left of the regret for a victim that stays away for as many requests as there are
 * entries. */
#define LATE_REGRET 0.005

/* An adviser whose weight reached 0 could never win any back. */
#define LEAST_WEIGHT 1e-10

typedef struct {
    ScHeap by_uses;             /* those used more than once, whose ScEntry.uses is 1 */
    ScQueue used_once;          /* LFU names these first, and most victims are among them */
    ScSegment ghosts[ADVISERS]; /* the victims that LRU alone, and LFU alone, named */
    uint64_t ghost_limit;
    double lru_weight; /* LFU has the rest of 1 */
    double rate;
    uint64_t clock;
    ScRandom random;
    uint8_t adviser; /* who named the latest victim */
} Lecar;

/* Those two have taken the entries' own links, so the order of use is a ring through their extras.
 * Slot 0 closes it. A ghost's ScEntry.value is the time of its eviction. */
typedef struct {
    ScSlot older;
    ScSlot newer;
} Links;

static const char *const names[] = {[LRU] = "LRU", [LFU] = "LFU"};

static void init(ScStore *store, const ScPolicyChoice *choice, uint64_t seed)
{
    Lecar *lecar = store->state;

    *lecar = (Lecar){.ghost_limit = sc_share_of(store, choice->values[GHOST]),
                     .lru_weight = 0.5,
                     .rate = choice->values[RATE],
                     .random = {seed}};
}

static void link_as_newest(Links *ring, ScSlot slot)
{
    ring[slot] = (Links){.older = ring[SC_NO_SLOT].older, .newer = SC_NO_SLOT};
    ring[ring[slot].older].newer = slot;
    ring[SC_NO_SLOT].older = slot;
}

static void take_out(Links *ring, ScSlot slot)
{
    ring[ring[slot].older].newer = ring[slot].newer;
    ring[ring[slot].newer].older = ring[slot].older;
}

static double weight_of(const Lecar *lecar, uint8_t adviser)
{
    return adviser == LRU ? lecar->lru_weight : 1 - lecar->lru_weight;
}

static void regret(ScStore *store, ScSlot slot, const ScRequest *request G_GNUC_UNUSED)
{
    Lecar *lecar = store->state;
    const uint8_t adviser = store->entries[slot].queue;

    if (adviser == BOTH) /* a new entry: only one adviser's victims become ghosts */
        return;

    const double away = (double)(lecar->clock - store->entries[slot].value);
    const double penalty = exp(-lecar->rate * pow(LATE_REGRET, away / MAX(store->residents, 1)));
    const double lru = weight_of(lecar, LRU) * (adviser == LRU ? penalty : 1);
    const double lfu = weight_of(lecar, LFU) * (adviser == LFU ? penalty : 1);

    lecar->lru_weight = CLAMP(lru / (lru + lfu), LEAST_WEIGHT, 1 - LEAST_WEIGHT);
    SC_TELL(store, slot, "it was evicted on %s's advice, so %s's weight falls to %.2f",
            names[adviser], names[adviser], weight_of(lecar, adviser));
    sc_segment_remove(store, lecar->ghosts, slot);
}

static uint64_t uses_of(const ScStore *store, ScSlot slot)
{
    return store->entries[slot].uses == 0 ? 1 : sc_heap_key(store, store->state, slot);
}

static void insert(ScStore *store, ScSlot slot, const ScRequest *request G_GNUC_UNUSED)
{
    Lecar *lecar = store->state;

    store->entries[slot].uses = 0;
    sc_queue_push(store, &lecar->used_once, slot);
    link_as_newest(store->extras, slot);
    lecar->clock++;
}

static void hit(ScStore *store, ScSlot slot, const ScRequest *request G_GNUC_UNUSED)
{
    Lecar *lecar = store->state;

    if (store->entries[slot].uses == 0) {
        store->entries[slot].uses = 1;
        sc_queue_remove(store, &lecar->used_once, slot);
        sc_heap_push(store, &lecar->by_uses, slot, 2);
    } else {
        sc_heap_update(store, &lecar->by_uses, slot, uses_of(store, slot) + 1);
    }
    take_out(store->extras, slot);
    link_as_newest(store->extras, slot);
    lecar->clock++;
}

static ScSlot take_advice(ScStore *store, int64_t now)
{
    Lecar *lecar = store->state;
    const Links *ring = store->extras;
    const ScSlot least_recent = ring[SC_NO_SLOT].newer;
    const ScSlot least_used = lecar->used_once.oldest != SC_NO_SLOT ? lecar->used_once.oldest
                                                                    : sc_heap_victim(store, now);

    if (least_recent == least_used) {
        lecar->adviser = BOTH;
        return SC_BECAUSE(store, least_used, "LRU and LFU both name it");
    }
    lecar->adviser = sc_random_unit(&lecar->random) < lecar->lru_weight ? LRU : LFU;

    const ScSlot slot = lecar->adviser == LRU ? least_recent : least_used;
    return SC_BECAUSE(store, slot, "%s names it, and won the toss with a weight of %.2f",
                      names[lecar->adviser], weight_of(lecar, lecar->adviser));
}

static bool evict(ScStore *store, ScSlot slot, bool evicted)
{
    Lecar *lecar = store->state;
    const uint64_t charge = sc_charge(store->entries[slot].weight);

    if (store->entries[slot].uses == 0)
        sc_queue_remove(store, &lecar->used_once, slot);
    else
        sc_heap_remove(store, &lecar->by_uses, slot);
    take_out(store->extras, slot);
    if (!evicted || lecar->adviser == BOTH || charge > lecar->ghost_limit)
        return false;
    sc_segment_trim(store, lecar->ghosts, lecar->adviser, lecar->ghost_limit - charge);
    sc_segment_push(store, lecar->ghosts, lecar->adviser, slot);
    store->entries[slot].value = lecar->clock;
    return true;
}

static void describe(const ScStore *store, ScPolicyState *state)
{
    const Lecar *lecar = store->state;
    const Links *ring = store->extras;

    sc_state_legend(state, "least recent first, with its uses");
    sc_state_note(state, "weights: LRU %.2f, LFU %.2f", weight_of(lecar, LRU),
                  weight_of(lecar, LFU));
    sc_state_begin(state, "entries", false);
    for (ScSlot slot = ring[SC_NO_SLOT].newer; slot != SC_NO_SLOT; slot = ring[slot].newer)
        sc_state_add(state, store, slot, (double)uses_of(store, slot));
    sc_state_begin(state, "LRU's ghosts", true);
    sc_queue_describe(store, &lecar->ghosts[LRU].queue, NULL, state);
    sc_state_begin(state, "LFU's ghosts", true);
    sc_queue_describe(store, &lecar->ghosts[LFU].queue, NULL, state);
}

const ScPolicy sc_policy_lecar = {
    .name = "lecar",
    .summary = "evict as lru or as lfu, learning which to trust",
    .parameters = {[RATE] = {.name = "rate",
                             .summary = "how much a mistake costs an adviser",
                             .fallback = 0.45,
                             .max = 10},
                   [GHOST] = {.name = "ghost",
                              .summary = "each adviser's ghosts, as a share of the capacity",
                              .fallback = 0.5,
                              .max = 5}},
    .learns_from_miss = true,
    .state_size = sizeof(Lecar),
    .extra_size = sizeof(Links),
    .init = init,
    .destroy = sc_heap_destroy,
    .unshare = sc_heap_unshare,
    .on_miss = regret,
    .on_insert = insert,
    .on_hit = hit,
    .victim = take_advice,
    .on_evict = evict,
    .describe = describe,
};
