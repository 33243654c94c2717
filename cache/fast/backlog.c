#include "cache/fast/backlog.h"

#include "cache/fast/tree.h"

/* Piles of changes go round a ring, through three stages: filled, placed (their neighbours found)
 * and made. The caller fills and the tree's thread makes. Placing falls to whichever of the two
 * would otherwise wait.
 *
 * Placing a pile takes some time for each node of the tree, so a pile holds half as many changes as
 * the tree has slots. It has a least size too, because waking a thread takes time. */
enum { RING = 3, SMALLEST_PILE = 1 << 15 };

typedef struct {
    ScTreeChanges changes;
    ScNeighbours *neighbours;
    size_t room;
} Pile;

struct ScBacklog {
    Pile ring[RING];
    Pile *open;
    ScTree *tree;
    GThread *thread;

    ScSortedKeys *keys; /* for whoever is placing */
    ScTreeTally tally;  /* for whoever is making */

    GMutex lock; /* for all below */
    GCond changed;
    uint64_t filled;
    uint64_t placed;
    uint64_t made;
    bool is_placing;
    bool ended;
};

/* The next two are called with the lock held, and release it while they work. */

static bool try_place(ScBacklog *backlog)
{
    if (backlog->is_placing || backlog->placed == backlog->filled)
        return false;

    const Pile *pile = &backlog->ring[backlog->placed % RING];

    backlog->is_placing = true;
    g_mutex_unlock(&backlog->lock);
    sc_find_neighbours(backlog->keys, &pile->changes, backlog->tree->slots, pile->neighbours);
    g_mutex_lock(&backlog->lock);
    backlog->is_placing = false;
    backlog->placed++;
    g_cond_signal(&backlog->changed);
    return true;
}

static bool try_make(ScBacklog *backlog)
{
    if (backlog->made == backlog->placed)
        return false;

    Pile *pile = &backlog->ring[backlog->made % RING];

    g_mutex_unlock(&backlog->lock);
    sc_fast_change(backlog->tree, &pile->changes, pile->neighbours, &backlog->tally);
    pile->changes.count = pile->changes.url_count = 0;
    g_mutex_lock(&backlog->lock);
    backlog->made++;
    g_cond_signal(&backlog->changed);
    return true;
}

static void *run_thread(void *data)
{
    ScBacklog *backlog = data;

    g_mutex_lock(&backlog->lock);
    while (!backlog->ended) {
        if (!try_make(backlog) && !try_place(backlog))
            g_cond_wait(&backlog->changed, &backlog->lock);
    }
    g_mutex_unlock(&backlog->lock);
    return NULL;
}

ScBacklog *sc_backlog_new(ScTree *tree, bool threaded, GArray *costs)
{
    ScBacklog *backlog = g_new0(ScBacklog, 1);

    backlog->open = backlog->ring;
    backlog->tree = tree;
    backlog->tally.costs = costs;
    backlog->keys = sc_sorted_keys_new(tree->order);
    g_mutex_init(&backlog->lock);
    g_cond_init(&backlog->changed);
    if (threaded)
        backlog->thread = g_thread_try_new("tree", run_thread, backlog, NULL);
    return backlog;
}

void sc_backlog_free(ScBacklog *backlog)
{
    if (backlog->thread != NULL) {
        g_mutex_lock(&backlog->lock);
        backlog->ended = true;
        g_cond_signal(&backlog->changed);
        g_mutex_unlock(&backlog->lock);
        g_thread_join(backlog->thread);
    }
    for (size_t i = 0; i < RING; i++) {
        g_free(backlog->ring[i].changes.kinds);
        g_free(backlog->ring[i].changes.slots);
        g_free(backlog->ring[i].changes.urls);
        g_free(backlog->ring[i].neighbours);
    }
    sc_sorted_keys_free(backlog->keys);
    g_cond_clear(&backlog->changed);
    g_mutex_clear(&backlog->lock);
    g_free(backlog);
}

/* Hands the open pile over, and waits until no more than @most_left piles are unmade. */
static void close_pile(ScBacklog *backlog, uint32_t most_left)
{
    g_mutex_lock(&backlog->lock);
    backlog->open = &backlog->ring[++backlog->filled % RING];
    g_cond_signal(&backlog->changed);
    if (backlog->thread == NULL) {
        try_place(backlog);
        try_make(backlog);
    }
    while (backlog->filled - backlog->made > most_left) {
        if (!try_place(backlog))
            g_cond_wait(&backlog->changed, &backlog->lock);
    }
    g_mutex_unlock(&backlog->lock);
}

static ScTreeChanges *room_for(ScBacklog *backlog, size_t count)
{
    const size_t room = MAX(backlog->tree->slots / 2, SMALLEST_PILE);

    if (backlog->open->changes.count + count > room)
        close_pile(backlog, RING - 1);

    Pile *pile = backlog->open;
    if (pile->room < room) {
        pile->room = room;
        pile->neighbours = g_renew(ScNeighbours, pile->neighbours, room);
        pile->changes.kinds = g_renew(uint8_t, pile->changes.kinds, room);
        pile->changes.slots = g_renew(ScSlot, pile->changes.slots, room);
        pile->changes.urls = g_renew(const ScUrl *, pile->changes.urls, room);
    }
    return &pile->changes;
}

void sc_backlog_add(ScBacklog *backlog, const ScChange *changes, size_t count)
{
    ScTreeChanges *open = room_for(backlog, count);
    ScTreeChanges pile = *open;

    for (const ScChange *change = changes; change < changes + count; change++) {
        pile.kinds[pile.count] = (uint8_t)change->kind;
        pile.slots[pile.count++] = change->slot;
        pile.urls[pile.url_count] = change->url;
        pile.url_count += change->kind >= SC_CHANGE_STORE;
    }
    *open = pile;
}

void sc_backlog_clear(ScBacklog *backlog, ScCounters *counters)
{
    close_pile(backlog, 0);
    sc_tree_tally_move(&backlog->tally, counters);
}
