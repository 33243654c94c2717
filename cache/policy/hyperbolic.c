/* Hyperbolic caching (Blankstein, Sen and Freedman, 2017). An entry is worth its uses divided by
 * the time since it was stored, and time is counted in requests. */
#include "cache/policy/lottery.h"
#include "cache/policy/segment.h"

enum { SAMPLES, BY_SIZE };

typedef struct {
    ScLottery lottery;
    int64_t clock;
    uint32_t samples;
    bool by_size;
} Hyperbolic;

/* An entry's extra. */
typedef struct {
    int64_t uses;
    int64_t stored_at;
} Entry;

static void init(ScStore *store, const ScPolicyChoice *choice, uint64_t seed)
{
    Hyperbolic *hyperbolic = store->state;

    sc_lottery_init(store, choice, seed);
    hyperbolic->samples = (uint32_t)choice->values[SAMPLES];
    hyperbolic->by_size = choice->values[BY_SIZE] != 0 && store->in_bytes;
}

static void use(ScStore *store, ScSlot slot, const ScRequest *request G_GNUC_UNUSED)
{
    Hyperbolic *hyperbolic = store->state;
    Entry *entries = store->extras;

    entries[slot].uses++;
    hyperbolic->clock++;
}

static void insert(ScStore *store, ScSlot slot, const ScRequest *request)
{
    const Hyperbolic *hyperbolic = store->state;
    Entry *entries = store->extras;

    sc_lottery_on_insert(store, slot, request);
    entries[slot].stored_at = hyperbolic->clock;
    use(store, slot, request);
}

static double uses_of(const ScStore *store, ScSlot slot)
{
    const Entry *entries = store->extras;

    return (double)entries[slot].uses;
}

/* At least 1. */
static double age_of(const ScStore *store, ScSlot slot)
{
    const Hyperbolic *hyperbolic = store->state;
    const Entry *entries = store->extras;

    return (double)(hyperbolic->clock - entries[slot].stored_at);
}

static inline double worth(const ScStore *store, ScSlot slot)
{
    const Hyperbolic *hyperbolic = store->state;
    const ScEntry *entry = &store->entries[slot];
    const double size = hyperbolic->by_size ? (double)sc_charge(entry->weight) : 1;

    return uses_of(store, slot) / (age_of(store, slot) * size);
}

static ScSlot lowest(ScStore *store, int64_t now G_GNUC_UNUSED)
{
    Hyperbolic *hyperbolic = store->state;
    const ScSlot slot = sc_lottery_lowest(store, &hyperbolic->lottery, hyperbolic->samples, worth);

    return SC_BECAUSE(
        store, slot, "its uses over its age, %.0f/%.0f, are the lowest%s of " SC_SAMPLE_FORMAT,
        uses_of(store, slot), age_of(store, slot), hyperbolic->by_size ? " for each byte" : "",
        SC_SAMPLE(store->residents, hyperbolic->samples));
}

static void describe(const ScStore *store, ScPolicyState *state)
{
    const Hyperbolic *hyperbolic = store->state;

    sc_state_legend(state, hyperbolic->by_size ? "by uses / age / size, lowest first"
                                               : "by uses / age, lowest first");
    sc_state_note(state, "age: requests since it was stored");
    sc_lottery_describe(store, worth, state);
    sc_state_sort(state, false);
}

const ScPolicy sc_policy_hyperbolic = {
    .name = "hyperbolic",
    .summary = "evict the entry with fewest uses for its time in the cache",
    .parameters = {[SAMPLES] = SC_SAMPLES(64),
                   [BY_SIZE] = {.name = "by-size",
                                .summary = "1 divides an entry's worth by its size",
                                .max = 1,
                                .whole = true}},
    .state_size = sizeof(Hyperbolic),
    .extra_size = sizeof(Entry),
    .init = init,
    .destroy = sc_lottery_destroy,
    .unshare = sc_lottery_unshare,
    .on_insert = insert,
    .on_hit = use,
    .victim = lowest,
    .on_evict = sc_lottery_on_evict,
    .describe = describe,
};
