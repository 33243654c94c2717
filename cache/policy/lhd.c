/* LHD, least hit density (Beckmann, Chen and Cidon, 2018). It records at what ages entries are hit
 * or evicted, and from that learns how many hits an entry of each age can still expect for the room
 * and time that it will take. The constants are those of the authors' simulator, but for two.
 * Theirs learns once in a million requests, which is never in a short trace. This one learns early,
 * and then less and less often, until it reaches their interval. */
#include "cache/policy/lottery.h"
#include "cache/policy/segment.h"

enum { INTERVAL, STEP };

enum {
    CLASSES = 16, /* entries are told apart by the ages of their last two hits */
    AGES = 20000, /* in steps of some number of requests; the last stands for all older */
    SUSPECTS = 8, /* the latest newcomers that looked worse than a usual victim */
    EXPLORER_ODDS = 32,
    EARLY_ROUNDS = 50, /* of learning, in which it explores and takes smaller samples */
    EARLY_SAMPLES = 8,
    SAMPLES = 32,
    SHORTEST_INTERVAL = 1000,
    LONGEST_INTERVAL = 1000000,
    PAST_FOR_EACH_INTERVAL = 16, /* between those, an interval is this part of the past */
};

#define EXPLORERS_SHARE 0.01
#define DECAY 0.9 /* what is left of the past in each running average */

/* What is known of one class at one age. */
typedef struct {
    float hits;
    float evictions;
    float density;
} Record;

typedef struct {
    Record of[CLASSES];
} Age;

typedef struct {
    ScLottery lottery;
    Age *ages; /* only as far as an entry has reached, so that a small cache stays small */
    uint32_t age_count;
    uint32_t step_bits; /* an age step is 2^this requests */
    uint64_t clock;
    uint64_t interval; /* 0 if it grows with the trace */
    uint64_t next_round;
    uint64_t rounds;
    double explorer_room;
    double usual_victim;         /* a running average of the victims' densities */
    uint32_t suspects[SUSPECTS]; /* key ids, plus 1 */
    uint32_t next_suspect;
} Lhd;

/* An entry's extra. The time of its last use is in its ScEntry.value, and its class in .queue.
 * Its .uses is 1 while it is an explorer, so that scoring it need not read this. */
typedef struct {
    uint32_t last_hit_age;
    double explorer_weight; /* above 0 while it is spared, to learn what older entries do */
} Entry;

static void plan_next_round(Lhd *lhd)
{
    const uint64_t grown =
        CLAMP(lhd->clock / PAST_FOR_EACH_INTERVAL, SHORTEST_INTERVAL, LONGEST_INTERVAL);

    lhd->next_round = lhd->clock + (lhd->interval != 0 ? lhd->interval : grown);
}

static void init(ScStore *store, const ScPolicyChoice *choice, uint64_t seed)
{
    Lhd *lhd = store->state;

    sc_lottery_init(store, choice, seed);
    lhd->interval = (uint64_t)choice->values[INTERVAL];
    plan_next_round(lhd);
    lhd->step_bits = g_bit_storage((gulong)choice->values[STEP]) - 1;
    lhd->explorer_room = (double)sc_share_of(store, EXPLORERS_SHARE);
}

static void destroy(ScStore *store)
{
    const Lhd *lhd = store->state;

    g_free(lhd->ages);
    sc_lottery_destroy(store);
}

static void own_memory(ScStore *store)
{
    Lhd *lhd = store->state;

    lhd->ages = g_memdup2(lhd->ages, lhd->age_count * sizeof *lhd->ages);
    sc_lottery_unshare(store);
}

static uint32_t age_of(const ScStore *store, ScSlot slot)
{
    const Lhd *lhd = store->state;

    return (uint32_t)MIN((lhd->clock - store->entries[slot].value) >> lhd->step_bits, AGES - 1);
}

/* Class 0 has had no hit. Each class above it had its last two hits about twice as quickly. */
static uint8_t class_for(uint32_t two_ages)
{
    uint8_t class = 0;

    while (class < CLASSES - 1 && two_ages << class < AGES)
        class ++;
    return class;
}

static Age *age_at(Lhd *lhd, uint32_t age)
{
    if (age >= lhd->age_count) {
        const uint32_t count = MIN(2 * age + 1, AGES);

        lhd->ages = g_renew(Age, lhd->ages, count);
        memset(lhd->ages + lhd->age_count, 0, (count - lhd->age_count) * sizeof *lhd->ages);
        lhd->age_count = count;
    }
    return &lhd->ages[age];
}

static inline double density_of(const ScStore *store, ScSlot slot)
{
    const Lhd *lhd = store->state;
    const uint32_t age = age_of(store, slot);
    const uint8_t class = store->entries[slot].queue;
    double density = 0;

    if (lhd->rounds == 0) /* a guess: the young are worth most, and quick hits nearly double that */
        density = (CLASSES + class + 1.0) / (age + 1.0);
    else if (age < lhd->age_count && age < AGES - 1)
        density = lhd->ages[age].of[class].density;
    return density / (double)sc_charge(store->entries[slot].weight) + store->entries[slot].uses;
}

/* The step in which the ages span a hundred times the entries. */
static uint32_t step_bits_for(uint32_t residents)
{
    uint32_t bits = 1;

    while ((uint64_t)AGES << bits < UINT64_C(100) * residents)
        bits++;
    return bits;
}

/* Takes the step that suits the entries, and moves the records to it. */
static void change_step(Lhd *lhd, uint32_t residents)
{
    g_autofree Age *old = g_steal_pointer(&lhd->ages);
    const uint64_t old_count = lhd->age_count;
    const uint32_t old_bits = lhd->step_bits;

    lhd->age_count = 0;
    lhd->step_bits = step_bits_for(residents);
    for (uint64_t age = 0; age < old_count; age++) {
        const uint64_t first = MIN(age << old_bits >> lhd->step_bits, AGES - 1);
        const uint64_t last = MIN((((age + 1) << old_bits) - 1) >> lhd->step_bits, AGES - 1);

        for (uint64_t part = first; part <= last; part++) {
            Record *records = age_at(lhd, (uint32_t)part)->of;

            for (uint32_t class = 0; class < CLASSES; class ++) {
                records[class].hits += old[age].of[class].hits / (float)(last - first + 1);
                records[class].evictions +=
                    old[age].of[class].evictions / (float)(last - first + 1);
            }
        }
    }
}

/* The density at an age is the hits that came at that age or later, over the time that all the
 * entries that reached it went on to stay. Both are sums from the oldest age down. */
static void learn(Lhd *lhd, uint32_t residents)
{
    double hits[CLASSES] = {0};
    double reached[CLASSES] = {0};
    double time[CLASSES] = {0};

    if (lhd->rounds == 5 || lhd->rounds == 25 ||
        (lhd->interval == 0 && step_bits_for(residents) > lhd->step_bits))
        change_step(lhd, residents);
    lhd->rounds++;
    for (uint32_t age = lhd->age_count; age-- > 0;) {
        for (uint32_t class = 0; class < CLASSES; class ++) {
            Record *record = &lhd->ages[age].of[class];

            record->hits *= (float)DECAY;
            record->evictions *= (float)DECAY;
            hits[class] += record->hits;
            reached[class] += record->hits + record->evictions;
            time[class] += reached[class];
            record->density = reached[class] > 1e-5 ? (float)(hits[class] / time[class]) : 0;
        }
    }
}

/* Ends the entry's wait, at a hit or an eviction. Returns the record in which to count that. */
static Record *end_wait(ScStore *store, ScSlot slot)
{
    Lhd *lhd = store->state;
    Entry *entries = store->extras;

    lhd->explorer_room += entries[slot].explorer_weight;
    entries[slot].explorer_weight = 0;
    store->entries[slot].uses = 0;
    return &age_at(lhd, age_of(store, slot))->of[store->entries[slot].queue];
}

static void begin_wait(ScStore *store, ScSlot slot)
{
    Lhd *lhd = store->state;
    Entry *entries = store->extras;

    store->entries[slot].value = lhd->clock;
    if (lhd->rounds < EARLY_ROUNDS && lhd->explorer_room > 0 &&
        sc_random_below(&lhd->lottery.random, EXPLORER_ODDS) == 0) {
        entries[slot].explorer_weight = (double)sc_charge(store->entries[slot].weight);
        store->entries[slot].uses = 1;
        lhd->explorer_room -= entries[slot].explorer_weight;
        SC_TELL(store, slot, "it becomes an explorer, favoured so as to learn what old entries do");
    }
    if (++lhd->clock == lhd->next_round) {
        plan_next_round(lhd);
        learn(lhd, store->residents);
        SC_TELL(store, slot, "the densities are learnt again from the hits and evictions so far");
    }
}

static void insert(ScStore *store, ScSlot slot, const ScRequest *request)
{
    Lhd *lhd = store->state;

    sc_lottery_on_insert(store, slot, request);
    begin_wait(store, slot);
    if (density_of(store, slot) < lhd->usual_victim)
        lhd->suspects[lhd->next_suspect++ % SUSPECTS] = request->id + 1;
}

static void hit(ScStore *store, ScSlot slot, const ScRequest *request G_GNUC_UNUSED)
{
    Entry *entries = store->extras;
    const uint32_t age = age_of(store, slot);

    end_wait(store, slot)->hits++;
    store->entries[slot].queue = class_for(age + entries[slot].last_hit_age);
    entries[slot].last_hit_age = age;
    begin_wait(store, slot);
}

/* Every miss is stored, so a large and useless newcomer would stay until a sample found it. The
 * suspects therefore join every sample. */
static ScSlot least_dense(ScStore *store, int64_t now G_GNUC_UNUSED)
{
    Lhd *lhd = store->state;
    const uint32_t samples = lhd->rounds <= EARLY_ROUNDS ? EARLY_SAMPLES : SAMPLES;
    ScSlot victim = sc_lottery_lowest(store, &lhd->lottery, samples, density_of);

    for (uint32_t i = 0; i < SUSPECTS && lhd->suspects[i] != 0; i++) {
        const ScSlot slot = sc_store_find_resident(store, lhd->suspects[i] - 1);

        if (slot != SC_NO_SLOT && density_of(store, slot) < density_of(store, victim))
            victim = slot;
    }
    lhd->usual_victim = DECAY * lhd->usual_victim + (1 - DECAY) * density_of(store, victim);
    return SC_BECAUSE(store, victim,
                      "its %s hit density, %.3g, is no higher than that of " SC_SAMPLE_FORMAT,
                      lhd->rounds == 0 ? "guessed" : "learnt", density_of(store, victim),
                      SC_SAMPLE(store->residents, samples));
}

static bool evict(ScStore *store, ScSlot slot, bool evicted)
{
    end_wait(store, slot)->evictions++;
    return sc_lottery_on_evict(store, slot, evicted);
}

static void describe(const ScStore *store, ScPolicyState *state)
{
    const Lhd *lhd = store->state;

    sc_state_legend(state, "by hit density, lowest first");
    sc_state_note(state, "%s in %.0f requests",
                  lhd->rounds == 0 ? "a guess; learns" : "learns again",
                  (double)(lhd->next_round - lhd->clock));
    sc_lottery_describe(store, density_of, state);
    sc_state_sort(state, false);
}

const ScPolicy sc_policy_lhd = {
    .name = "lhd",
    .summary = "evict the entry expected to earn fewest hits for its room",
    .parameters = {[INTERVAL] = {.name = "interval",
                                 .summary =
                                     "requests between rounds of learning; 0 suits the trace",
                                 .max = 1e9,
                                 .whole = true},
                   [STEP] = {.name = "step",
                             .summary = "requests in one step of age, at first",
                             .fallback = 1,
                             .min = 1,
                             .max = 65536,
                             .whole = true}},
    .state_size = sizeof(Lhd),
    .extra_size = sizeof(Entry),
    .init = init,
    .destroy = destroy,
    .unshare = own_memory,
    .on_insert = insert,
    .on_hit = hit,
    .victim = least_dense,
    .on_evict = evict,
    .describe = describe,
};
