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

static void repeat(ScRevisit *revisit, ScSimulation *simulation, ScRequest request, int64_t shift)
{
    const ScBrowser *browser = sc_simulation_config(simulation)->browser;
    const ScCounters *counters = sc_simulation_counters(simulation);
    ScExchange exchange = *request.http;
    /* What aged in the recording browser's cache would come new from the origin. */
    if (exchange.warm &&
        sc_header_date(browser, exchange.response, "date", &exchange.answered) == SC_PRESENT)
        exchange.asked = exchange.answered;
    exchange.seen = SC_SEEN_NOTHING;
    exchange.warm = false;
    request.http = &exchange;
    request.time += shift;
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
    ScRequest request;
    int64_t earliest = INT64_MAX;
    int64_t latest = INT64_MIN;
    for (uint64_t at = 0; sc_recording_read(recording, at, &request, 1) > 0; at++) {
        ScEvent event;
        sc_simulation_request(simulation, &request, &event);
        earliest = MIN(earliest, request.time);
        latest = MAX(latest, request.time);
    }
    const ScCounters first = revisit->first = *counters;
    for (uint64_t at = 0; sc_recording_read(recording, at, &request, 1) > 0; at++)
        repeat(revisit, simulation, request, latest - earliest + after);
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
