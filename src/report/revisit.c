#include "src/report/revisit.h"

#include "src/util/text.h"

static void free_cost(void *data)
{
    ScCost *cost = data;
    g_free(cost->url);
    g_free(cost->reason);
    g_free(cost);
}

void sc_revisit_free(ScRevisit *revisit)
{
    g_hash_table_unref(revisit->by_url);
    g_ptr_array_unref(revisit->costs);
    g_free(revisit->label);
    g_free(revisit);
}

static void charge(ScRevisit *revisit, const ScEvent *event, uint64_t bytes, const ScAdvice *advice)
{
    g_autofree char *url = sc_text_url(event->request->url, false);
    ScCost *cost = g_hash_table_lookup(revisit->by_url, url);
    if (cost == NULL) {
        cost = g_new0(ScCost, 1);
        cost->url = g_steal_pointer(&url);
        g_ptr_array_add(revisit->costs, cost);
        g_hash_table_insert(revisit->by_url, cost->url, cost);
    }
    if (cost->requests == 0 || bytes > cost->most_bytes) {
        g_free(cost->reason);
        cost->reason = g_strdup(event->reason);
        cost->outcome = event->outcome;
        cost->most_bytes = bytes;
        cost->advice = *advice;
    }
    cost->requests++;
    cost->bytes += bytes;
}

/* Whether the origin itself gave the whole response to a GET. */
static bool shows_origin(const ScExchange *exchange)
{
    return sc_exchange_is(exchange, "GET") && exchange->seen != SC_SEEN_HIT &&
           exchange->intercepted == NULL && exchange->status != 304 &&
           sc_headers_get(exchange->request, "range") == NULL;
}

/* Nothing has changed since the first visit ended, so a URL that changed within it is answered as
 * it was the @last time (which may be NULL), unless that was for another variant. */
static void take_last_response(const ScBrowser *browser, ScExchange *exchange,
                               const ScExchange *last)
{
    if (last == NULL || !sc_exchange_is(exchange, "GET") ||
        sc_headers_get(exchange->request, "range") != NULL)
        return;
    g_autoptr(ScStored) stored = sc_stored_new(browser, last, 0);
    ScSpan varied;
    if (sc_stored_state(stored, exchange, &SC_NO_DIRECTIVES, 0, &varied) == SC_STATE_OTHER_VARIANT)
        return;
    exchange->status = last->status;
    exchange->response = last->response;
    exchange->response_unknown = last->response_unknown;
    exchange->size = last->size;
    exchange->asked = last->asked;
    exchange->answered = last->answered;
    exchange->ignores_validators = last->ignores_validators;
    exchange->warm = last->warm;
}

static void repeat(ScRevisit *revisit, ScSimulation *simulation, ScRequest request,
                   const ScExchange *last)
{
    const ScBrowser *browser = sc_simulation_config(simulation)->browser;
    const ScCounters *counters = sc_simulation_counters(simulation);
    ScExchange exchange = *request.http;
    take_last_response(browser, &exchange, last);
    /* What aged in the recording browser's cache would come new from the origin. */
    if (exchange.warm &&
        sc_header_date(browser, exchange.response, "date", &exchange.answered) == SC_PRESENT)
        exchange.asked = exchange.answered;
    exchange.seen = SC_SEEN_NOTHING;
    exchange.warm = false;
    request.http = &exchange;
    request.size = exchange.size;
    revisit->unknown += exchange.response_unknown;

    const ScCache *cache = sc_simulation_cache(simulation, request.client);
    ScSlot slot = sc_cache_find(cache, request.url);
    ScAdvice advice = sc_advise(browser, &request,
                                slot != SC_NO_SLOT ? sc_cache_detail(cache, slot)->stored : NULL);
    uint64_t requests = counters->network_requests;
    uint64_t bytes = counters->network_bytes;
    ScEvent event;
    sc_simulation_request(simulation, &request, &event);
    if (counters->network_requests > requests)
        charge(revisit, &event, counters->network_bytes - bytes, &advice);
}

static int compare_costs(const void *a, const void *b)
{
    const ScCost *first = *(const ScCost *const *)a;
    const ScCost *second = *(const ScCost *const *)b;
    if (first->bytes != second->bytes)
        return first->bytes < second->bytes ? 1 : -1;
    return (first->requests < second->requests) - (first->requests > second->requests);
}

void sc_costs_sort(GPtrArray *costs)
{
    g_ptr_array_sort(costs, compare_costs);
}

ScRevisit *sc_revisit_run(const ScCacheConfig *config, const ScRecording *recording,
                          const char *label, int64_t after, GError **error)
{
    g_autoptr(ScSimulation) simulation = sc_simulation_new(config, error);
    if (simulation == NULL)
        return NULL;
    g_autoptr(ScRevisit) revisit = g_new0(ScRevisit, 1);
    revisit->label = g_strdup(label);
    revisit->after = after;
    revisit->costs = g_ptr_array_new_with_free_func(free_cost);
    revisit->by_url = g_hash_table_new(g_str_hash, g_str_equal);

    const ScCounters *counters = sc_simulation_counters(simulation);
    g_autoptr(GHashTable) last = g_hash_table_new(NULL, NULL);
    ScRequest request;
    int64_t earliest = INT64_MAX;
    int64_t latest = INT64_MIN;
    for (uint64_t at = 0; sc_recording_read(recording, at, &request, 1) > 0; at++) {
        ScEvent event;
        sc_simulation_request(simulation, &request, &event);
        if (shows_origin(request.http))
            g_hash_table_insert(last, (void *)request.url, (void *)request.http);
        earliest = MIN(earliest, request.time);
        latest = MAX(latest, request.time);
    }
    const ScCounters first = revisit->first = *counters;
    for (uint64_t at = 0; sc_recording_read(recording, at, &request, 1) > 0; at++) {
        request.time += latest - earliest + after;
        repeat(revisit, simulation, request, g_hash_table_lookup(last, request.url));
    }
    revisit->again = (ScCounters){
        .requests = counters->requests - first.requests,
        .hits = counters->hits - first.hits,
        .revalidated = counters->revalidated - first.revalidated,
        .misses = counters->misses - first.misses,
        .network_requests = counters->network_requests - first.network_requests,
        .network_bytes = counters->network_bytes - first.network_bytes,
    };
    sc_costs_sort(revisit->costs);
    return sc_simulation_check(simulation, error) ? g_steal_pointer(&revisit) : NULL;
}
