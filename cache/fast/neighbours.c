/* The work goes in rounds. A round sorts the keys that are to come in among those that are there,
 * which gives each a rank. It then follows the changes in a set of ranks, and keeps what is left.
 */
#include "cache/fast/neighbours.h"

#include "cache/fast/excerpt.h"
#include "cache/pool.h"
#include "cache/splay.h"

/* A round costs time for each key that is there, so it takes new keys in proportion. */
enum { OLD_FOR_EACH_NEW = 3, FEWEST_NEW = 8 };

/* The excerpts of this many keys no longer stay in the processor's cache by themselves. */
enum { FAR_SIZE = 8192 };

enum { SEARCHES_AT_ONCE = 32, LEAD = 16, MOVES_A_KEY = 4 };

/* A set of small numbers that finds the nearest member on either side of a number in a few steps.
 *
 * Level 0 has a bit for each number. Each level above has a bit for each word of the one below,
 * which is set when that word is not zero. */

enum { RANK_LEVELS = 6 }; /* 64^6 is more than 2^32 */

/* Zeroed at first. The owner frees `words`. */
typedef struct {
    uint64_t *words;
    size_t starts[RANK_LEVELS]; /* of each level in `words` */
    uint32_t levels;
} RankSet;

/* Makes every number below @count a member. The first and the last must stay so. */
static inline void rank_set_fill(RankSet *set, size_t count)
{
    size_t words = 0;

    for (set->levels = 0; count > 1; set->levels++) {
        count = (count + 63) / 64;
        set->starts[set->levels] = words;
        words += count;
    }
    set->words = g_renew(uint64_t, set->words, words);
    memset(set->words, 0xff, words * sizeof(uint64_t));
}

static inline bool rank_set_has(const RankSet *set, size_t rank)
{
    return set->words[rank / 64] >> rank % 64 & 1;
}

static inline void rank_set_add(RankSet *set, size_t rank)
{
    for (uint32_t level = 0; level < set->levels; level++, rank /= 64) {
        uint64_t *word = &set->words[set->starts[level] + rank / 64];
        const uint64_t before = *word;

        *word = before | UINT64_C(1) << rank % 64;
        if (G_LIKELY(before != 0))
            return;
    }
}

static inline void rank_set_remove(RankSet *set, size_t rank)
{
    for (uint32_t level = 0; level < set->levels; level++, rank /= 64) {
        if (G_LIKELY(set->words[set->starts[level] + rank / 64] &= ~(UINT64_C(1) << rank % 64)))
            return;
    }
}

/* The nearest member on @side of @rank, which lies between the first member and the last. */
static inline size_t rank_set_beside(const RankSet *set, size_t rank, ScSide side)
{
    const uint64_t *words = set->words;
    uint32_t level = 0;
    uint64_t word;

    /* Up to a word that has a member on that side, and then down to the nearest such. */
    for (;; rank /= 64) {
        word = words[rank / 64] &
               (side == SC_RIGHT ? ~UINT64_C(1) << rank % 64 : (UINT64_C(1) << rank % 64) - 1);
        if (G_LIKELY(word != 0))
            break;
        words = set->words + set->starts[++level];
    }
    for (rank /= 64;; word = set->words[set->starts[--level] + rank]) {
        rank = rank * 64 +
               (size_t)(side == SC_RIGHT ? __builtin_ctzll(word) : 63 - __builtin_clzll(word));
        if (G_LIKELY(level == 0))
            return rank;
    }
}

struct ScSortedKeys {
    uint32_t slots;
    ScExcerpt *excerpts; /* by slot */
    uint32_t *rank_of;   /* by slot */
    ScSlot *sorted;      /* the tree's `size` nodes from index 1, with SC_NO_SLOT at each end */
    uint32_t size;
    ScKeyOrder tree_order;
    ScExcerptFrame frame;

    /* For one round. Gap g is the place after sorted[g]. */
    ScExcerpt *fresh;
    uint32_t *fresh_ranks; /* their gaps, at first */
    uint32_t *in_order;    /* indices into `fresh` */
    uint32_t *before_gap;  /* how many new keys come before each gap */
    ScSlot *by_rank;
    RankSet present;
};

ScSortedKeys *sc_sorted_keys_new(ScKeyOrder order)
{
    ScSortedKeys *keys = g_new0(ScSortedKeys, 1);

    keys->tree_order = order;
    return keys;
}

void sc_sorted_keys_free(ScSortedKeys *keys)
{
    void *const pools[] = {keys->excerpts, keys->rank_of,    keys->sorted,  keys->fresh,
                           keys->in_order, keys->before_gap, keys->by_rank, keys->fresh_ranks};

    for (size_t i = 0; i < G_N_ELEMENTS(pools); i++)
        sc_pool_free(pools[i]);
    g_free(keys->present.words);
    g_free(keys);
}

static uint32_t round_length(uint32_t size)
{
    return size / OLD_FOR_EACH_NEW + FEWEST_NEW;
}

static void reserve(ScSortedKeys *keys, uint32_t slots)
{
    const size_t fresh = round_length(slots);

    keys->excerpts = sc_pool_grow(keys->excerpts, keys->slots, slots, sizeof(ScExcerpt));
    keys->sorted = sc_pool_grow(keys->sorted, keys->slots, (size_t)slots + 2, sizeof(ScSlot));
    keys->sorted[0] = keys->sorted[keys->size + 1] = SC_NO_SLOT;
    keys->slots = slots;
    keys->rank_of = sc_pool_grow(keys->rank_of, 0, slots, sizeof(uint32_t));
    keys->fresh = sc_pool_grow(keys->fresh, 0, fresh, sizeof(ScExcerpt));
    keys->fresh_ranks = sc_pool_grow(keys->fresh_ranks, 0, fresh, sizeof(uint32_t));
    keys->in_order = sc_pool_grow(keys->in_order, 0, fresh, sizeof(uint32_t));
    keys->before_gap = sc_pool_grow(keys->before_gap, 0, (size_t)slots + 2, sizeof(uint32_t));
    keys->by_rank = sc_pool_grow(keys->by_rank, 0, slots + fresh + 2, sizeof(ScSlot));
}

static void take_excerpts(ScSortedKeys *keys, const ScUrl *const *urls, uint32_t count)
{
    ScExcerptFrame *frame = &keys->frame;
    bool has_changed = false;

    for (uint32_t i = 0; i < count; i++) {
        const ScUrl *later = urls[MIN(i + LEAD, count - 1)];

        __builtin_prefetch(&later->length);
        __builtin_prefetch(
            (const void *)((uintptr_t)later->text + frame->shared + SC_EXCERPT_BYTES - 1));
        has_changed |= sc_excerpt_frame_widen(frame, urls[i], keys->tree_order);
        sc_excerpt_take(&keys->fresh[i], urls[i], frame);
    }
    if (!has_changed)
        return;
    for (uint32_t i = 0; i < count; i++)
        sc_excerpt_take(&keys->fresh[i], urls[i], frame);
    for (uint32_t i = 1; i <= keys->size; i++) {
        ScExcerpt *excerpt = &keys->excerpts[keys->sorted[i]];

        sc_excerpt_take(excerpt, excerpt->url, frame);
    }
}

/* Binary searches by the excerpts alone, a step of each in turn. */
SC_STAGE void search_excerpts(const ScSortedKeys *keys, const ScExcerpt *fresh, uint32_t count,
                              bool is_far, uint32_t *gaps)
{
    const ScExcerpt *const excerpts = keys->excerpts;

    memset(gaps, 0, count * sizeof *gaps);
    for (uint32_t left = keys->size + 1; left > 1;) {
        const uint32_t half = left / 2;
        const ScSlot *const middles = keys->sorted + half;
        const ScSlot *const next_middles = keys->sorted + (left -= half) / 2;

#pragma GCC unroll 4
        for (uint32_t i = 0; i < count; i++) {
            gaps[i] += half & sc_excerpt_borrow(&excerpts[middles[gaps[i]]], &fresh[i]);
            if (is_far) {
                __builtin_prefetch(&excerpts[next_middles[gaps[i]]]);
                __builtin_prefetch(&excerpts[next_middles[gaps[i]]].words[SC_EXCERPT_WORDS - 1]);
            }
        }
    }
}

/* The gap of @key, which is @gap or a later one. The steps double and then halve, since the keys
 * that tie with it are usually few. */
static uint32_t break_tie(const ScSortedKeys *keys, const ScExcerpt *key, uint32_t gap)
{
    bool doubling = true;

    for (uint64_t step = 1; step > 0; step = doubling ? step * 2 : step / 2) {
        if (gap + step <= keys->size &&
            sc_excerpt_is_before(keys->frame.order, &keys->excerpts[keys->sorted[gap + step]], key))
            gap += (uint32_t)step;
        else
            doubling = false;
    }
    return gap;
}

static void find_gaps(const ScSortedKeys *keys, const ScExcerpt *fresh, uint32_t count,
                      uint32_t *gaps)
{
    if (keys->size >= FAR_SIZE)
        search_excerpts(keys, fresh, count, true, gaps);
    else
        search_excerpts(keys, fresh, count, false, gaps);
    for (uint32_t i = 0; i < count; i++) {
        if (gaps[i] < keys->size &&
            G_UNLIKELY(sc_excerpts_tie(&fresh[i], &keys->excerpts[keys->sorted[gaps[i] + 1]])))
            gaps[i] = break_tie(keys, &fresh[i], gaps[i]);
    }
}

static int by_key(const void *a, const void *b, void *data)
{
    const ScSortedKeys *keys = data;
    const ScExcerpt *first = &keys->fresh[*(const uint32_t *)a];
    const ScExcerpt *second = &keys->fresh[*(const uint32_t *)b];

    return sc_excerpt_is_before(keys->frame.order, second, first) -
           sc_excerpt_is_before(keys->frame.order, first, second);
}

/* Sorts the @count new keys of one gap. There are seldom more than two or three, unless keys come
 * nearly in order, as numbers do. An insertion sort suits both, and gives up on anything else. */
static void sort_run(ScSortedKeys *keys, uint32_t *run, uint32_t count)
{
    const ScExcerpt *fresh = keys->fresh;
    uint64_t moves = 0;

    for (uint32_t i = 1; i < count; i++) {
        const uint32_t moving = run[i];
        uint32_t at = i;

        for (;
             at > 0 && sc_excerpt_is_before(keys->frame.order, &fresh[moving], &fresh[run[at - 1]]);
             at--)
            run[at] = run[at - 1];
        run[at] = moving;
        moves += i - at;
        if (moves > (uint64_t)MOVES_A_KEY * count) {
            g_qsort_with_data(run, (int)count, sizeof *run, by_key, keys);
            return;
        }
    }
}

/* Ranks the old keys and the @count new ones together, by a counting sort on the gaps. A key that
 * leaves and comes back has two ranks, side by side. */
static void rank(ScSortedKeys *keys, uint32_t count)
{
    uint32_t *const gaps = keys->fresh_ranks;
    uint32_t *const before_gap = keys->before_gap;
    uint32_t *const in_order = keys->in_order;
    const uint32_t ends = keys->size + 2;

    memset(before_gap, 0, ends * sizeof *before_gap);
    for (uint32_t i = 0; i < count; i++)
        before_gap[gaps[i] + 1]++;
    for (uint32_t i = 0, before = 0; i < ends; i++) {
        const ScSlot slot = keys->sorted[i];

        before_gap[i] = before += before_gap[i];
        keys->rank_of[slot] = i + before;
        keys->by_rank[i + before] = slot;
    }
    for (uint32_t i = 0; i < count; i++)
        in_order[before_gap[gaps[i]]++] = i;

    rank_set_fill(&keys->present, (size_t)ends + count);
    for (uint32_t i = 0; i < count;) {
        const uint32_t gap = gaps[in_order[i]];
        const uint32_t end = before_gap[gap];

        if (end - i > 1)
            sort_run(keys, &in_order[i], end - i);
        for (; i < end; i++) {
            keys->fresh_ranks[in_order[i]] = gap + i + 1;
            rank_set_remove(&keys->present, gap + i + 1);
        }
    }
}

/* Follows the changes from number @at up to the one that needs more than @count new keys, and
 * returns that one's number. */
static size_t follow(ScSortedKeys *keys, const ScTreeChanges *changes, size_t at, uint32_t count,
                     ScNeighbours *neighbours)
{
    RankSet *const present = &keys->present;
    ScSlot *const by_rank = keys->by_rank;

    for (uint32_t used = 0; at < changes->count; at++) {
        const ScChangeKind kind = changes->kinds[at];
        const ScSlot slot = changes->slots[at];

        if (kind == SC_CHANGE_REMOVAL)
            rank_set_remove(present, keys->rank_of[slot]);
        if (kind < SC_CHANGE_STORE)
            continue;
        if (used == count)
            break;

        const uint32_t rank = keys->fresh_ranks[used];
        if (keys->size >= FAR_SIZE) {
            const ScSlot later = changes->slots[MIN(at + 2 * LEAD, changes->count - 1)];

            __builtin_prefetch(&by_rank[keys->fresh_ranks[MIN(used + LEAD, count - 1)]], 1);
            __builtin_prefetch(&keys->excerpts[later], 1);
            __builtin_prefetch(&keys->rank_of[later], 1);
        }
        neighbours[used] = (ScNeighbours){{by_rank[rank_set_beside(present, rank, SC_LEFT)],
                                           by_rank[rank_set_beside(present, rank, SC_RIGHT)]}};
        if (kind == SC_CHANGE_STORE) {
            rank_set_add(present, rank);
            by_rank[rank] = slot;
            keys->rank_of[slot] = rank;
            keys->excerpts[slot] = keys->fresh[used];
        }
        used++;
    }
    return at;
}

static void keep_present(ScSortedKeys *keys, uint32_t ranks)
{
    uint32_t kept = 0;

    for (uint32_t rank = 0; rank < ranks; rank++) {
        keys->sorted[kept] = keys->by_rank[rank];
        kept += rank_set_has(&keys->present, rank);
    }
    keys->size = kept - 2;
}

void sc_find_neighbours(ScSortedKeys *keys, const ScTreeChanges *changes, uint32_t slots,
                        ScNeighbours *neighbours)
{
    if (slots > keys->slots)
        reserve(keys, slots);
    for (size_t at = 0, done = 0; at < changes->count;) {
        const uint32_t count = (uint32_t)MIN(round_length(keys->size), changes->url_count - done);

        take_excerpts(keys, changes->urls + done, count);
        for (uint32_t i = 0; i < count; i += SEARCHES_AT_ONCE)
            find_gaps(keys, keys->fresh + i, MIN(SEARCHES_AT_ONCE, count - i),
                      keys->fresh_ranks + i);
        rank(keys, count);
        at = follow(keys, changes, at, count, neighbours + done);
        keep_present(keys, keys->size + 2 + count);
        done += count;
    }
}
