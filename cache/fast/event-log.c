#include "cache/fast/event-log.h"

#include "cache/fast/tree.h"

/* Each wait for the tree costs some time for each of its nodes, so a large tree has a long log. */
enum { SHORTEST_LOG = 1 << 17, SLOTS_AN_EVENT = 4 };

/* The taker will read an event's URLs, so they are fetched from memory this many events ahead. */
enum { LEAD = 12, LINE = 64 };

/* In place of an event's nodes_visited. */
#define AWAITS_TREE UINT32_MAX

ScEventLog *sc_event_log_new(ScEventTaker taker)
{
    ScEventLog *log = g_new0(ScEventLog, 1);

    log->taker = taker;
    log->evicted = g_ptr_array_new();
    log->costs = g_array_new(false, false, sizeof(ScSearchCost));
    return log;
}

void sc_event_log_free(ScEventLog *log)
{
    g_free(log->requests);
    g_free(log->events);
    g_ptr_array_unref(log->evicted);
    g_array_unref(log->costs);
    g_free(log);
}

ScEvent *sc_event_log_begin(ScFastCache *fast, const ScRequest *requests, size_t count)
{
    const ScCache *cache = fast->cache;
    ScEventLog *log = fast->log;

    if (log->count + count > log->room) {
        sc_fast_cache_catch_up(fast);
        log->room = MAX(SHORTEST_LOG, cache->store.slots / SLOTS_AN_EVENT);
        log->requests = g_renew(ScRequest, log->requests, log->room);
        log->events = g_renew(ScEvent, log->events, log->room);
    }

    const ScRequest *copies =
        memcpy(log->requests + log->count, requests, count * sizeof *requests);
    ScEvent *events = log->events + log->count;

    /* The gate is asked only about keys that are not there, and so corrects this for those. */
    for (size_t i = 0; i < count; i++)
        events[i] = (ScEvent){.n = sc_requests_served(cache->counters) + i + 1,
                              .request = &copies[i],
                              .gate = cache->has_gate ? SC_GATE_POSITIVE : SC_GATE_NONE};
    log->count += count;
    return events;
}

void sc_event_log_follow(ScEventLog *log, const ScChanges *changes)
{
    for (const ScChange *change = changes->list; change < changes->list + changes->count;
         change++) {
        ScEvent *event = &changes->events[change->request];

        if (change->kind == SC_CHANGE_REMOVAL) {
            if (event->expired && change->url == event->request->url)
                continue;
            g_ptr_array_add(log->evicted, (void *)change->url);
            event->evicted_count++;
        } else if (changes->is_in_step && change->kind == SC_CHANGE_REFUSAL) {
            event->nodes_visited = change->slot;
        } else if (!changes->is_in_step && changes->fast->cache->has_tree) {
            event->nodes_visited = AWAITS_TREE;
        }
    }
}

/* Fills in what follows from the rest of @event. */
static void complete(ScEvent *event)
{
    const ScReplyKind reply = event->request->reply;

    event->passed = event->sent_on = event->outcome == SC_MISS;
    if (event->outcome == SC_BLOCKED || reply == SC_REPLY_UNCACHEABLE) {
        event->gate = SC_GATE_BYPASSED;
        event->fate = SC_NOT_STORED;
    }
    if (event->outcome != SC_MISS)
        return;
    if (event->fate != SC_NOT_STORED)
        event->reason = event->expired ? SC_REASON_EXPIRED : NULL;
    else if (reply == SC_REPLY_WHOLE)
        event->reason = SC_REASON_NOT_ADMITTED;
    else
        event->reason = reply == SC_REPLY_RANGE ? SC_REASON_RANGE : SC_REASON_STATUS;
}

SC_STAGE void prefetch_url(const ScUrl *url)
{
    for (uintptr_t offset = 0; offset <= 2 * LINE; offset += LINE)
        __builtin_prefetch((const void *)((uintptr_t)url + offset));
}

void sc_event_log_hand_over(ScEventLog *log)
{
    const ScUrl *const *evicted = (const ScUrl *const *)log->evicted->pdata;
    guint evictions = 0;
    guint searches = 0;

    for (size_t i = 0; i < log->count; i++) {
        ScEvent *event = &log->events[i];

        prefetch_url(log->requests[MIN(i + LEAD, log->count - 1)].url);
        if (evictions + LEAD < log->evicted->len)
            prefetch_url(evicted[evictions + LEAD]);
        if (event->nodes_visited == AWAITS_TREE) {
            const ScSearchCost cost = g_array_index(log->costs, ScSearchCost, searches++);

            event->nodes_visited = cost.nodes_visited;
            event->rotations = cost.rotations;
        }
        event->evicted = event->evicted_count > 0 ? &evicted[evictions] : NULL;
        evictions += event->evicted_count;
        complete(event);
        log->taker.take(event, log->taker.data);
    }
    g_assert(searches == log->costs->len);
    log->count = 0;
    g_ptr_array_set_size(log->evicted, 0);
    g_array_set_size(log->costs, 0);
}
