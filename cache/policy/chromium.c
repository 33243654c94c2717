/* Chromium's simple cache: from 95% full down to 90%, evict the highest idle seconds x size.
 *
 * Each score grows at its own rate, so no fixed order exists, and Chromium sorts every time. Here
 * the slots form a kinetic tournament (Basch, Guibas and Hershberger, 1997): slot s plays the
 * winners of 2s and 2s + 1, and the result stands until a loser is due to overtake. */
#include "cache/policy/policy.h"

#define SMALLEST_SIZE_LIMIT (UINT64_C(5) << 20)
#define SIZE_STEP 256
#define OVERHEAD 512

/* In ScEntry.value is the number of its last use, which breaks ties. */
typedef struct {
    uint64_t last_used; /* seconds */
    uint64_t rate;      /* score a second, in units of SIZE_STEP */
    uint64_t expires;   /* when the match must be played again; 0 after a change below it */
    ScSlot winner;
} Player;

typedef struct {
    uint64_t clock; /* seconds; it stands still while a trace's times go backwards */
    uint64_t uses;
} Chromium;

static void init(ScStore *store, const ScPolicyChoice *choice G_GNUC_UNUSED,
                 uint64_t seed G_GNUC_UNUSED)
{
    const uint64_t margin = store->capacity / 20;

    store->high_water = store->capacity - margin;
    store->low_water = store->capacity - 2 * margin;
    if (store->in_bytes)
        store->largest = MIN(MAX(store->capacity / 8, SMALLEST_SIZE_LIMIT), store->high_water);
}

static void call_rematch(ScStore *store, ScSlot slot)
{
    Player *players = store->extras;

    players[slot].expires = 0;
    for (slot /= 2; slot != SC_NO_SLOT && players[slot].expires != 0; slot /= 2)
        players[slot].expires = 0;
}

static void arrive(ScStore *store, ScSlot slot, const ScRequest *request)
{
    Chromium *chromium = store->state;

    /* The offset keeps times before 1970 positive. */
    const uint64_t seconds = (uint64_t)(request->time / G_USEC_PER_SEC + (INT64_C(1) << 44));

    chromium->clock = MAX(chromium->clock, seconds);
    call_rematch(store, slot);
}

static void use(ScStore *store, ScSlot slot, const ScRequest *request)
{
    Chromium *chromium = store->state;
    Player *player = (Player *)store->extras + slot;
    const uint64_t size = store->in_bytes ? store->entries[slot].weight : request->size;

    arrive(store, slot, request);
    player->last_used = chromium->clock;
    player->rate = size / SIZE_STEP + (size % SIZE_STEP != 0) + OVERHEAD / SIZE_STEP;
    store->entries[slot].value = chromium->uses++;
}

/* Plays @challenger against the winner so far of @match. */
static void play(const ScStore *store, Player *match, ScSlot challenger, uint64_t now)
{
    const Player *players = store->extras;
    const ScSlot slots[2] = {match->winner, challenger};

    if (slots[0] == SC_NO_SLOT || slots[1] == SC_NO_SLOT) {
        match->winner = slots[0] | slots[1];
        return;
    }

    __uint128_t scores[2];
    for (size_t i = 0; i < 2; i++)
        scores[i] = (__uint128_t)(now - players[slots[i]].last_used) * players[slots[i]].rate;

    const bool won = scores[0] != scores[1]
                         ? scores[1] > scores[0]
                         : store->entries[slots[1]].value < store->entries[slots[0]].value;
    const uint64_t winning_rate = players[slots[won]].rate;
    const uint64_t losing_rate = players[slots[!won]].rate;

    match->winner = slots[won];
    if (losing_rate > winning_rate) {
        const __uint128_t wait = (scores[won] - scores[!won]) / (losing_rate - winning_rate);

        match->expires = (uint64_t)MIN(match->expires, now + MAX(wait, 1));
    }
}

/* Recurses at most 32 deep. */
static const Player *settle(ScStore *store, ScSlot slot, uint64_t now)
{
    Player *match = (Player *)store->extras + slot;

    if (match->expires > now)
        return match;
    match->winner = store->entries[slot].resident ? slot : SC_NO_SLOT;
    match->expires = UINT64_MAX;
    for (uint64_t below = 2 * (uint64_t)slot; below / 2 == slot && below < store->next_unused;
         below++) {
        const Player *result = settle(store, (ScSlot)below, now);

        match->expires = MIN(match->expires, result->expires);
        play(store, match, result->winner, now);
    }
    return match;
}

/* Idle seconds times size in KiB, overhead included. */
static double score_of(const ScStore *store, ScSlot slot)
{
    const Chromium *chromium = store->state;
    const Player *player = (const Player *)store->extras + slot;

    return (double)(chromium->clock - player->last_used) * (double)player->rate * SIZE_STEP / 1024;
}

static ScSlot highest_score(ScStore *store, int64_t now G_GNUC_UNUSED)
{
    const Chromium *chromium = store->state;
    const ScSlot slot = settle(store, 1, chromium->clock)->winner;

    return SC_BECAUSE(store, slot, "it has the highest idle seconds x KiB, %.1f",
                      score_of(store, slot));
}

static bool evict(ScStore *store, ScSlot slot, bool evicted G_GNUC_UNUSED)
{
    call_rematch(store, slot);
    return false;
}

static double last_use(const ScStore *store, ScSlot slot)
{
    return (double)store->entries[slot].value;
}

static void describe(const ScStore *store, ScPolicyState *state)
{
    sc_state_legend(state, "by idle seconds x KiB, highest first");
    sc_state_begin(state, "entries", false);
    sc_state_add_residents(state, store, last_use);
    sc_state_sort(state, false);
    sc_state_mark(state, store, score_of);
    sc_state_sort(state, true);
}

const ScPolicy sc_policy_chromium = {
    .name = "chromium",
    .summary = "evict the highest idle time x size, from 95% full to 90%",
    .needs = SC_NEEDS_TIME,
    .state_size = sizeof(Chromium),
    .extra_size = sizeof(Player),
    .init = init,
    .on_miss = arrive,
    .on_insert = use,
    .on_hit = use,
    .victim = highest_score,
    .on_evict = evict,
    .describe = describe,
};
