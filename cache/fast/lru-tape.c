#include "cache/fast/lru-tape.h"

#include "cache/entries.h"

/* The tape is a ring with this much room for each entry, and then some. When the part in use would
 * overrun it, the holes are squeezed out. */
enum { ROOM_AN_ENTRY = 3, SPARE_ROOM = 2048, WORD_BITS = 64 };

/* Requests are served in blocks whose changes are sure to fit in one list. */
enum { BLOCK = SC_MAX_CHANGES / 3 };

/* Together these keep positions within 32 bits. */
#define MOST_ENTRIES (UINT32_C(1) << 28)
#define LATEST_START (UINT32_C(1) << 31)

/* A key's position is fetched from memory this many requests ahead. */
enum { LEAD = 32 };

extern const ScPolicy sc_policy_lru;

struct ScLruTape {
    ScIdMap position_of; /* by id */
    uint32_t start;      /* keys at earlier positions have been evicted */
    uint32_t end;        /* the next position to be taken */
    uint32_t entries;

    /* By position, modulo the room, which is a power of two. */
    uint32_t room;
    uint64_t *holes; /* a bit each, and then a word of scratch */
    uint32_t *ids;
    ScSlot *slots; /* only with a gate or a tree */
};

bool sc_lru_tape_suits(const ScFastCache *fast)
{
    const ScCache *cache = fast->cache;
    const ScCacheConfig *config = cache->config;

    return fast->lags && cache->policy == &sc_policy_lru && !config->capacity.in_bytes &&
           config->capacity.amount <= MOST_ENTRIES && config->admit == SC_ADMIT_ALL &&
           config->blocklist == NULL && fast->log == NULL;
}

ScLruTape *sc_lru_tape_new(void)
{
    ScLruTape *tape = g_new0(ScLruTape, 1);

    tape->start = tape->end = 1;
    return tape;
}

static void free_ring(const ScLruTape *tape)
{
    g_free(tape->holes);
    g_free(tape->ids);
    g_free(tape->slots);
}

void sc_lru_tape_free(ScLruTape *tape)
{
    free_ring(tape);
    sc_id_map_destroy(&tape->position_of);
    g_free(tape);
}

static inline uint32_t in_ring(const ScLruTape *tape, uint32_t position)
{
    return position & (tape->room - 1);
}

/* Moves the start of @tape, which has an entry, up to the entry used longest ago. */
static inline void skip_holes(ScLruTape *tape)
{
    uint64_t kept;

    while (G_UNLIKELY((kept = ~tape->holes[in_ring(tape, tape->start) / WORD_BITS] >>
                              tape->start % WORD_BITS) == 0))
        tape->start = (tape->start / WORD_BITS + 1) * WORD_BITS;
    tape->start += (uint32_t)__builtin_ctzll(kept);
}

/* Takes that entry off, and returns where in the ring it was. */
static uint32_t take_oldest(ScLruTape *tape)
{
    skip_holes(tape);
    return in_ring(tape, tape->start++);
}

/* Makes key @id the entry used last, and returns where in the ring it is. */
static inline uint32_t put_newest(ScLruTape *tape, uint32_t id)
{
    const uint32_t at = in_ring(tape, tape->end);

    tape->position_of.values[id] = tape->end++;
    tape->ids[at] = id;
    return at;
}

/* Whether positions are to start again from 1. That costs time for every id, so it waits until
 * many requests have been served for each. */
static bool is_due_to_rewind(const ScLruTape *tape)
{
    return tape->start > MIN(LATEST_START, (uint64_t)16 * tape->position_of.room + SPARE_ROOM);
}

static void squeeze(ScLruTape *tape, bool has_slots)
{
    ScLruTape old = *tape;

    if (is_due_to_rewind(tape)) {
        memset(tape->position_of.values, 0, tape->position_of.room * sizeof(uint32_t));
        tape->start = 1;
    }
    tape->end = tape->start;
    tape->room = UINT32_C(1) << g_bit_storage(ROOM_AN_ENTRY * tape->entries + SPARE_ROOM);
    tape->holes = g_new0(uint64_t, tape->room / WORD_BITS + 1);
    tape->ids = g_new(uint32_t, tape->room);
    tape->slots = has_slots ? g_new(ScSlot, tape->room) : NULL;
    for (uint32_t i = 0; i < tape->entries; i++) {
        const uint32_t from = take_oldest(&old);
        const uint32_t to = put_newest(tape, old.ids[from]);

        if (has_slots)
            tape->slots[to] = old.slots[from];
    }
    free_ring(&old);
}

/* Makes room for @count @requests, so that serving them has nothing to check. */
static void make_room(ScFastCache *fast, bool has_slots, const ScRequest *requests, size_t count)
{
    const ScStore *store = &fast->cache->store;
    ScLruTape *tape = fast->tape;
    uint32_t highest = 0;

    for (size_t i = 0; i < count; i++)
        highest = MAX(highest, requests[i].id);
    if (highest >= tape->position_of.room)
        sc_id_map_set(&tape->position_of, highest, 0);
    if (tape->end - tape->start + count + 2 * WORD_BITS > tape->room || is_due_to_rewind(tape))
        squeeze(tape, has_slots);
    for (size_t ahead = WORD_BITS - 1; ahead < count + WORD_BITS; ahead += WORD_BITS)
        tape->holes[in_ring(tape, tape->end + (uint32_t)ahead) / WORD_BITS] = 0;
    while (has_slots && store->slots <= MIN(store->capacity, tape->entries + count))
        sc_fast_cache_grow(fast);
}

/* Lists the changes of one request. Each is written whether it is wanted or not, and is then kept
 * or written over, so that there is no branch on hit or miss. */
static inline ScChange *list_changes(ScChange *next, const ScCache *cache, const ScUrl *url,
                                     ScSlot slot, bool hit, bool evicts)
{
    *next = (ScChange){.url = url, .kind = SC_CHANGE_LOOKUP};
    next += !hit & cache->has_gate;
    *next = (ScChange){.slot = slot, .kind = SC_CHANGE_REMOVAL};
    next += evicts;
    *next = (ScChange){.url = url, .slot = slot, .kind = hit ? SC_CHANGE_HIT : SC_CHANGE_STORE};
    return next + (!hit | cache->has_tree);
}

/* Whether @request leaves the tape as it is: it is uncacheable, or a range of a key not cached. */
static inline bool passes_by(const ScLruTape *tape, const ScRequest *request)
{
    return request->reply == SC_REPLY_UNCACHEABLE ||
           (request->reply == SC_REPLY_RANGE &&
            tape->position_of.values[request->id] < tape->start);
}

/* Lists the changes of a range that is looked up in vain. */
static inline ScChange *list_refusal(ScChange *next, const ScCache *cache, const ScUrl *url)
{
    if (cache->has_gate)
        *next++ = (ScChange){.url = url, .kind = SC_CHANGE_LOOKUP};
    *next = (ScChange){.url = url, .kind = SC_CHANGE_REFUSAL};
    return next + 1;
}

/* Returns whether it is a hit, and with @has_slots sets its @slot. Slots are taken in turn from 1,
 * and after that a new entry takes its victim's. */
SC_STAGE bool serve(ScLruTape *tape, bool is_full, uint32_t id, bool has_slots, ScSlot *slot)
{
    const uint32_t position = tape->position_of.values[id];
    bool hit = false;

    if (G_UNLIKELY(!is_full) && position < tape->start) {
        *slot = ++tape->entries;
    } else {
        skip_holes(tape);
        hit = position >= tape->start;

        const uint32_t left = in_ring(tape, MAX(position, tape->start));
        tape->holes[sc_choose(hit, left, tape->room) / WORD_BITS] |= UINT64_C(1)
                                                                     << left % WORD_BITS;
        tape->start += !hit;
        *slot = has_slots ? tape->slots[left] : SC_NO_SLOT;
    }

    const uint32_t at = put_newest(tape, id);
    if (has_slots)
        tape->slots[at] = *slot;
    return hit;
}

/* Serves the first @count of the @known @requests, and sets the @hits. */
SC_STAGE void serve_block(ScFastCache *fast, ScChanges *changes, const ScRequest *requests,
                          size_t count, size_t known, bool *hits)
{
    make_room(fast, changes != NULL, requests, MIN(known, count + LEAD));

    const ScCache *const cache = fast->cache;
    ScLruTape tape = *fast->tape; /* a copy, which can stay in registers */
    const uint32_t *const positions = tape.position_of.values;
    const uint64_t capacity = cache->store.capacity;
    ScChange *next = changes != NULL ? changes->list : NULL;

    for (size_t i = 0; i < count; i++) {
        const bool is_full = tape.entries == capacity;
        ScSlot slot;

        if (G_LIKELY(i + LEAD < known)) {
            __builtin_prefetch(&positions[requests[i + LEAD].id], 1);
            if (changes != NULL)
                __builtin_prefetch(&tape.slots[in_ring(
                    &tape, MAX(positions[requests[i + LEAD / 3].id], tape.start))]);
        }
        if (G_UNLIKELY(passes_by(&tape, &requests[i]))) {
            hits[i] = false;
            if (changes != NULL && requests[i].reply == SC_REPLY_RANGE)
                next = list_refusal(next, cache, requests[i].url);
            continue;
        }
        hits[i] = serve(&tape, is_full, requests[i].id, changes != NULL, &slot);
        if (changes != NULL)
            next = list_changes(next, cache, requests[i].url, slot, hits[i], is_full & !hits[i]);
    }
    *fast->tape = tape;
    if (changes != NULL) {
        changes->count = (size_t)(next - changes->list);
        sc_changes_apply(changes);
    }
}

static void count_outcomes(ScCounters *counters, const ScRequest *requests, const bool *hits,
                           size_t count, uint32_t new_entries)
{
    ScCounters sums = *counters;
    uint64_t not_stored = 0;

    for (size_t i = 0; i < count; i++) {
        sc_count_outcome(&sums, &requests[i], hits[i] ? SC_HIT : SC_MISS);
        if (G_UNLIKELY(requests[i].reply != SC_REPLY_WHOLE)) {
            sc_count_reply(&sums, &requests[i]);
            not_stored += !hits[i];
        }
    }

    const uint64_t misses = sums.misses - counters->misses;
    sums.evictions += misses - not_stored - new_entries;
    sums.network_requests += misses;
    sums.network_bytes +=
        (sums.bytes_requested - counters->bytes_requested) - (sums.bytes_hit - counters->bytes_hit);
    *counters = sums;
}

size_t sc_lru_tape_serve(ScFastCache *fast, ScChanges *changes, const ScRequest *requests,
                         size_t count, ScRequest *onward)
{
    size_t sent = 0;

    for (size_t block; count > 0; requests += block, count -= block) {
        const uint32_t entries = fast->tape->entries;
        bool hits[BLOCK];

        block = MIN(BLOCK, count);
        if (changes != NULL)
            serve_block(fast, changes, requests, block, count, hits);
        else
            serve_block(fast, NULL, requests, block, count, hits);
        count_outcomes(fast->cache->counters, requests, hits, block, fast->tape->entries - entries);
        for (size_t i = 0; onward != NULL && i < block; i++) {
            if (!hits[i])
                onward[sent++] = requests[i];
        }
    }
    return sent;
}

void sc_lru_tape_give_way(ScFastCache *fast)
{
    ScLruTape *tape = g_steal_pointer(&fast->tape);
    ScCache *cache = fast->cache;
    ScStore *store = &cache->store;

    while (store->slots <= tape->entries)
        sc_fast_cache_grow(fast);
    for (uint32_t i = 1; i <= tape->entries; i++) {
        const uint32_t at = take_oldest(tape);
        const ScRequest request = {.id = tape->ids[at]};

        store->next_unused = tape->slots != NULL ? tape->slots[at] : i;

        const ScSlot slot = sc_store_add(store, request.id);
        sc_entry_store(cache, slot, &request, 1);
        cache->policy->on_insert(store, slot, &request);
    }
    store->next_unused = tape->entries + 1;
    sc_lru_tape_free(tape);
}
