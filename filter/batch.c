#include "filter/batch.h"

#include "filter/scalable.h"

#include <pthread.h>

/* Fewer items than this take less time than starting a thread does. */
enum { WORTH_A_THREAD = 1024 };

typedef struct {
    ScFilter *filter;
    ScLayer *open;
    const ScItem *items;
    ScHash *hashes;
    bool *is_new;
    size_t count;
    uint32_t threads;
} Round;

typedef struct {
    const Round *round;
    uint32_t index;
    pthread_t thread;
    bool started;
} Worker;

static void *hash_share(void *data)
{
    const Worker *worker = data;
    const Round *round = worker->round;
    const size_t end = round->count * (worker->index + 1) / round->threads;

    for (size_t i = round->count * worker->index / round->threads; i < end; i++)
        round->hashes[i] =
            sc_filter_hash(round->filter, round->items[i].bytes, round->items[i].length);
    return NULL;
}

/* Shared out by hash, so that the repeats of an item stay on one thread and in their order. */
static void *place_share(void *data)
{
    const Worker *worker = data;
    const Round round = *worker->round;

    for (size_t i = 0; i < round.count; i++) {
        if (sc_hash_scale(round.hashes[i].h2, round.threads) == worker->index)
            round.is_new[i] = sc_filter_place(round.filter, round.open, round.hashes[i], true);
    }
    return NULL;
}

/* POSIX threads, not GLib's, whose own locks ThreadSanitizer cannot see. The share of a thread that
 * the system refuses is done on this one. */
static void run(const Round *round, void *(*share)(void *))
{
    Worker workers[SC_MAX_FILTER_THREADS];
    const uint32_t threads = round->threads;

    for (uint32_t i = 0; i < threads; i++) {
        Worker *worker = &workers[i];

        *worker = (Worker){.round = round, .index = i};
        worker->started = i > 0 && pthread_create(&worker->thread, NULL, share, worker) == 0;
    }
    for (uint32_t i = 0; i < threads; i++) {
        if (workers[i].started)
            pthread_join(workers[i].thread, NULL);
        else
            share(&workers[i]);
    }
}

static uint32_t threads_for(size_t count, uint32_t wanted)
{
    return (uint32_t)CLAMP(count / WORTH_A_THREAD, 1, CLAMP(wanted, 1, SC_MAX_FILTER_THREADS));
}

/* Adds no more items than the open layer has room for, so that none can be refused and no thread
 * needs to know what the others did. Returns how many: 0 when that is too few to share. */
static size_t place_together(Round round)
{
    if (round.threads == 1 || (round.open = sc_filter_open_layer(round.filter)) == NULL)
        return 0;
    round.count = MIN(round.count, round.open->capacity - round.open->items);
    round.threads = threads_for(round.count, round.threads);
    if (round.threads == 1)
        return 0;

    run(&round, place_share);
    for (size_t i = 0; i < round.count; i++)
        round.open->items += round.is_new[i];
    return round.count;
}

size_t sc_filter_add_batch(ScFilter *filter, const ScItem *items, size_t count, uint32_t threads,
                           bool *is_new, GError **error)
{
    g_autofree ScHash *hashes = g_new(ScHash, count);
    Round round = {.filter = filter,
                   .items = items,
                   .hashes = hashes,
                   .count = count,
                   .threads = threads_for(count, threads)};

    run(&round, hash_share);
    for (size_t done = 0; done < count;) {
        round.hashes = hashes + done;
        round.is_new = is_new + done;
        round.count = count - done;

        const size_t placed = place_together(round);
        done += placed;
        if (placed > 0)
            continue;

        const ScAddResult result = sc_filter_add_hash(filter, hashes[done], error);
        if (result == SC_ADD_FAILED)
            return done;
        is_new[done++] = result == SC_ADD_NEW;
    }
    return count;
}
