/* Adding and looking up many items at once: in vector lanes, and on threads. */
#include "filter/concurrent.h"
#include "filter/item.h"
#include "filter/scalable.h"

#include <pthread.h>

/* Items are taken a round at a time. A short round's hashes fit the processor's fastest cache. With
 * threads a round is long, so that starting them costs little beside it. */
enum { SHORT_ROUND = 256, LONG_ROUND = 1 << 17 };

/* Fewer items than this take less time than starting a thread does. */
enum { WORTH_A_THREAD = 1024 };

typedef struct {
    ScFilter *filter;
    ScLayer *open;
    const ScItem *items;
    ScHash *hashes;
    bool *found; /* whether each was there before, or seemed to be */
    size_t count;
    size_t known; /* these items and those of later rounds */
    uint32_t threads;
} Round;

typedef struct {
    const Round *round;
    uint32_t index;
    pthread_t thread;
    bool started;
} Worker;

static uint32_t threads_for(size_t count, uint32_t wanted)
{
    return (uint32_t)CLAMP(count / WORTH_A_THREAD, 1, CLAMP(wanted, 1, SC_MAX_FILTER_THREADS));
}

/* Runs @share once for each thread of the round. If the system refuses to start a thread, its share
 * is done on this one. */
static void run(Round round, void *(*share)(void *))
{
    Worker workers[SC_MAX_FILTER_THREADS];
    const uint32_t threads = threads_for(round.count, round.threads);

    round.threads = threads;
    for (uint32_t i = 0; i < threads; i++) {
        Worker *worker = &workers[i];

        *worker = (Worker){.round = &round, .index = i};
        worker->started = i > 0 && pthread_create(&worker->thread, NULL, share, worker) == 0;
    }
    for (uint32_t i = 0; i < threads; i++) {
        if (workers[i].started)
            pthread_join(workers[i].thread, NULL);
        else
            share(&workers[i]);
    }
}

static Round part_of(Round round, size_t start, size_t end)
{
    round.items += start;
    round.hashes += start;
    round.found += start;
    round.count = end - start;
    round.known -= start;
    return round;
}

/* Hashes the items, and looks for them in every layer of bits but the open one. */
static void search(const ScFilter *filter, Round round)
{
    sc_vector_hash(filter->path, round.items, round.count, round.known, filter->seed, round.hashes);
    memset(round.found, false, round.count);
    for (ScLayer *const *layer = filter->layers; *layer != NULL; layer++) {
        if (filter->cells == SC_CELLS_BITS && *layer != round.open)
            sc_vector_find(filter->path, &(*layer)->bloom, round.hashes, round.count, round.found);
    }
}

static void *search_share(void *data)
{
    const Worker *worker = data;
    const Round round = *worker->round;

    search(round.filter, part_of(round, round.count * worker->index / round.threads,
                                 round.count * (worker->index + 1) / round.threads));
    return NULL;
}

/* An item's hash picks its thread, so that the repeats of an item stay on one thread and in order.
 */
static void *add_share(void *data)
{
    const Worker *worker = data;
    const Round round = *worker->round;
    ScBloom *bits = &round.open->bloom;

    for (size_t i = 0; i < round.count; i++) {
        const ScHash hash = round.hashes[i];

        if (sc_hash_scale(hash.h2, round.threads) != worker->index || round.found[i])
            continue;
        if (round.filter->cells == SC_CELLS_BITS)
            round.found[i] = sc_bloom_add_concurrent(bits, hash) == bits->shape.hashes;
        else
            round.found[i] = !sc_filter_place(round.filter, round.open, hash, round.threads > 1);
    }
    return NULL;
}

/* The open layer has room for the whole round, so no item can be refused, and no thread needs to
 * know what the others did. */
static void add_round(Round round)
{
    run(round, search_share);
    if (round.filter->cells == SC_CELLS_BITS && threads_for(round.count, round.threads) == 1)
        sc_vector_add(round.filter->path, &round.open->bloom, round.hashes, round.count,
                      round.found);
    else
        run(round, add_share);
    for (size_t i = 0; i < round.count; i++)
        round.open->items += !round.found[i];
}

/* How many of @items come before the first that is too long. */
static size_t count_short(const ScItem *items, size_t count)
{
    size_t i = 0;

    while (i < count && items[i].length <= SC_MAX_ITEM_LENGTH)
        i++;
    return i;
}

size_t sc_filter_add_many(ScFilter *filter, const ScItem *items, size_t count, uint32_t threads,
                          bool *is_new, GError **error)
{
    const size_t most = MIN(count, threads > 1 ? LONG_ROUND : SHORT_ROUND);
    g_autofree ScHash *hashes = g_new(ScHash, most);

    for (size_t done = 0; done < count;) {
        Round round = {.filter = filter,
                       .open = sc_filter_open_layer(filter),
                       .items = items + done,
                       .hashes = hashes,
                       .found = is_new + done,
                       .known = count - done,
                       .threads = threads};
        const uint64_t room = round.open != NULL ? round.open->capacity - round.open->items : 0;

        round.count = count_short(round.items, MIN(MIN(most, count - done), room));
        if (round.open != NULL && round.count > 0) {
            add_round(round);
            for (const size_t end = done + round.count; done < end; done++)
                is_new[done] = !is_new[done];
            continue;
        }

        /* This one may need a new layer, or be refused. */
        const ScAddResult result =
            sc_filter_add(filter, round.items->bytes, round.items->length, error);
        if (result == SC_ADD_FAILED)
            return done;
        is_new[done++] = result == SC_ADD_NEW;
    }
    return count;
}

void sc_filter_contains_many(const ScFilter *filter, const ScItem *items, size_t count, bool *found)
{
    ScHash hashes[SHORT_ROUND];

    for (size_t done = 0; done < count;) {
        const Round round = {.items = items + done,
                             .hashes = hashes,
                             .found = found + done,
                             .known = count - done,
                             .count = count_short(items + done, MIN(SHORT_ROUND, count - done))};

        search(filter, round);
        for (size_t i = 0; filter->cells == SC_CELLS_COUNTERS && i < round.count; i++)
            round.found[i] = sc_filter_contains_hash(filter, hashes[i]);
        done += round.count;
        if (round.count == 0)
            found[done++] = false;
    }
}
