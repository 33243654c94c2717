#include "cache/fast/backlog.h"

#include "cache/fast/tree.h"

/* Piles of changes go round a ring. One has room for half as many as the tree has slots, which pays
 * for what is done once for each node, and is never so small that waking a thread would tell. */
enum { RING = 3, SMALLEST_PILE = 1 << 15 };

typedef struct {
    ScTreeChanges changes;
    size_t room;
} Pile;

struct ScBacklog {
    Pile ring[RING];
    Pile *open;
    ScTree *tree;
    GThread *thread;

    /* For whoever makes the changes. */
    ScSortedKeys *keys;
    ScTreeTally tally;

    GMutex lock; /* for all below */
    GCond changed;
    uint64_t closed;
    uint64_t made;
    bool ended;
};

static void make_changes(ScBacklog *backlog, ScTreeChanges *changes)
{
    g_autofree ScNeighbours *neighbours = g_new(ScNeighbours, changes->url_count);

    sc_find_neighbours(backlog->keys, changes, backlog->tree->slots, neighbours);
    sc_fast_change(backlog->tree, changes, neighbours, &backlog->tally);
    changes->count = changes->url_count = 0;
}

static void *run_thread(void *data)
{
    ScBacklog *backlog = data;

    g_mutex_lock(&backlog->lock);
    while (!backlog->ended) {
        if (backlog->made == backlog->closed) {
            g_cond_wait(&backlog->changed, &backlog->lock);
            continue;
        }
        g_mutex_unlock(&backlog->lock);
        make_changes(backlog, &backlog->ring[backlog->made % RING].changes);
        g_mutex_lock(&backlog->lock);
        backlog->made++;
        g_cond_signal(&backlog->changed);
    }
    g_mutex_unlock(&backlog->lock);
    return NULL;
}

ScBacklog *sc_backlog_new(ScTree *tree, bool threaded)
{
    ScBacklog *backlog = g_new0(ScBacklog, 1);

    backlog->open = backlog->ring;
    backlog->tree = tree;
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
    }
    sc_sorted_keys_free(backlog->keys);
    g_cond_clear(&backlog->changed);
    g_mutex_clear(&backlog->lock);
    g_free(backlog);
}

/* Hands the open pile over, and waits until no more than @most_left piles are unmade. */
static void close_pile(ScBacklog *backlog, uint32_t most_left)
{
    if (backlog->thread == NULL) {
        make_changes(backlog, &backlog->open->changes);
        return;
    }
    g_mutex_lock(&backlog->lock);
    backlog->open = &backlog->ring[++backlog->closed % RING];
    g_cond_signal(&backlog->changed);
    while (backlog->closed - backlog->made > most_left)
        g_cond_wait(&backlog->changed, &backlog->lock);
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
