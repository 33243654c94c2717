#include "src/revisit/run.h"

/* One visit under way. */
typedef struct {
    ScSimulation *simulation;
    ScPlayed *played;
    bool explain;
    GHashTable *refreshed; /* the keys that have reached the network in this visit */
    bool page_is_old;      /* the page on show came from the cache, unchecked since the deploy */
} Player;

static void clear_cost(void *data)
{
    ScCost *cost = data;
    if (cost->why != NULL)
        g_free(cost->why->reason);
    g_free(cost->why);
}

static void free_played(void *data)
{
    ScPlayed *played = data;
    g_array_unref(played->costs);
    g_free(played);
}

static ScPlayed *new_played(const GPtrArray *resources)
{
    ScPlayed *played = g_new0(ScPlayed, 1);
    played->costs = g_array_sized_new(false, false, sizeof(ScCost), resources->len);
    g_array_set_clear_func(played->costs, clear_cost);
    for (guint id = 0; id < resources->len; id++)
        g_array_append_vals(played->costs, &(ScCost){.resource = resources->pdata[id]}, 1);
    return played;
}

static const ScStored *find_stored(const Player *player, const ScRequest *request)
{
    const ScCache *cache = sc_simulation_cache(player->simulation, request->client);
    const ScSlot slot = sc_cache_find(cache, request->url);
    return slot != SC_NO_SLOT ? sc_cache_detail(cache, slot)->stored : NULL;
}

static void keep_explanation(ScCost *cost, const ScEvent *event, uint64_t bytes,
                             const ScDiagnosis *diagnosis)
{
    if (cost->why != NULL && bytes <= cost->why->bytes)
        return;
    clear_cost(cost);
    cost->why = g_new(ScExplanation, 1);
    *cost->why = (ScExplanation){bytes, event->outcome, g_strdup(event->reason), *diagnosis};
}

static void note_staleness(Player *player, const ScFetch *fetch, const ScEvent *event, ScCost *cost)
{
    const ScRequest *request = event->request;
    const bool is_old =
        event->outcome == SC_HIT && !g_hash_table_contains(player->refreshed, request->url);
    if (request->url == fetch->old_key) {
        cost->staleness = SC_STALE_BY_PAGE;
    } else if (fetch->changed && event->outcome == SC_REVALIDATED &&
               !g_hash_table_contains(player->refreshed, request->url)) {
        cost->staleness = SC_STALE_CHECKED;
    } else if (is_old && fetch->changed && cost->staleness == SC_NOT_STALE) {
        /* Under stale-while-revalidate the entry has just been replaced. */
        const ScStored *stored = find_stored(player, request);
        cost->staleness = SC_STALE_COPY;
        if (stored != NULL && stored->arrived < request->time)
            cost->stale_for =
                MAX(stored->freshness.lifetime - sc_stored_age(stored, request->time), 0);
    }
    if (!fetch->resource->third_party &&
        sc_resource_content(fetch->resource, &fetch->exchange) == SC_CONTENT_PAGE)
        player->page_is_old = is_old;
}

static void play_fetch(Player *player, ScFetch fetch, int64_t delay)
{
    const ScCounters *counters = sc_simulation_counters(player->simulation);
    ScRequest *request = &fetch.request;
    request->http = &fetch.exchange;
    request->time += delay;
    if (fetch.old_key != NULL && player->page_is_old)
        sc_fetch_rename(&fetch, fetch.old_key);

    /* The entry is to blame as it is now, before the request changes it. */
    ScDiagnosis diagnosis;
    if (player->explain)
        diagnosis = sc_diagnose(sc_simulation_config(player->simulation)->browser, &fetch,
                                find_stored(player, request), request->time);
    const ScTraffic before = {counters->network_requests, counters->network_bytes};
    ScEvent event;
    sc_simulation_request(player->simulation, request, &event);
    if (fetch.resource == NULL)
        return;

    ScCost *cost = &g_array_index(player->played->costs, ScCost, fetch.resource->id);
    note_staleness(player, &fetch, &event, cost);
    const ScTraffic traffic = {counters->network_requests - before.requests,
                               counters->network_bytes - before.bytes};
    if (traffic.requests == 0)
        return;
    g_hash_table_add(player->refreshed, (void *)request->url);
    sc_traffic_add(&cost->traffic, traffic);
    cost->unmeasured |=
        event.outcome == SC_MISS && fetch.exchange.size_unknown && fetch.exchange.status == 200;
    player->played->unmeasured |= cost->unmeasured;
    if (player->explain)
        keep_explanation(cost, &event, traffic.bytes, &diagnosis);
}

static void play_visit(Player player, const GArray *fetches, int64_t delay)
{
    const ScCounters *counters = sc_simulation_counters(player.simulation);
    const ScCounters before = *counters;
    g_autoptr(GHashTable) refreshed = g_hash_table_new(NULL, NULL);
    player.refreshed = refreshed;
    SC_EACH_FETCH (fetch, fetches) {
        if (!fetch->left_out)
            play_fetch(&player, *fetch, delay);
    }
    player.played->counters = (ScCounters){
        .requests = counters->requests - before.requests,
        .hits = counters->hits - before.hits,
        .revalidated = counters->revalidated - before.revalidated,
        .misses = counters->misses - before.misses,
        .network_requests = counters->network_requests - before.network_requests,
        .network_bytes = counters->network_bytes - before.network_bytes,
    };
}

/* The delay that makes the return visit begin just as the first ends. */
static int64_t delay_to_follow(const ScVisits *visits)
{
    int64_t end = INT64_MIN;
    int64_t start = INT64_MAX;
    SC_EACH_FETCH (fetch, visits->fetches[SC_FIRST]) {
        end = MAX(end, fetch->request.time);
    }
    SC_EACH_FETCH (fetch, visits->fetches[SC_RETURN]) {
        start = MIN(start, fetch->request.time);
    }
    return end - start;
}

GPtrArray *sc_visits_play(const ScRecordedSite *site, const ScVisits *visits,
                          const GArray *absences, bool explain, GError **error)
{
    g_autoptr(ScSimulation) after_first = sc_simulation_new(&site->config, error);
    if (after_first == NULL)
        return NULL;
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(free_played);
    g_ptr_array_add(all, new_played(site->resources));
    play_visit((Player){.simulation = after_first, .played = all->pdata[0]},
               visits->fetches[SC_FIRST], 0);

    const int64_t delay = delay_to_follow(visits);
    for (guint i = 0; i < absences->len; i++) {
        g_autoptr(ScSimulation) simulation = sc_simulation_copy(after_first);
        ScPlayed *played = new_played(site->resources);
        played->absence = g_array_index(absences, ScAbsence, i);
        g_ptr_array_add(all, played);
        play_visit((Player){.simulation = simulation, .played = played, .explain = explain},
                   visits->fetches[SC_RETURN], delay + played->absence.length);
        if (!sc_simulation_check(simulation, error))
            return NULL;
    }
    return g_steal_pointer(&all);
}

int sc_traffic_compare(ScTraffic a, ScTraffic b)
{
    if (a.bytes != b.bytes)
        return a.bytes < b.bytes ? 1 : -1;
    return (a.requests < b.requests) - (a.requests > b.requests);
}

void sc_traffic_add(ScTraffic *sum, ScTraffic more)
{
    sum->requests += more.requests;
    sum->bytes += more.bytes;
}

ScTraffic sc_played_sum(const ScPlayed *played, const GPtrArray *resources)
{
    ScTraffic sum = {0};
    for (guint i = 0; i < resources->len; i++)
        sc_traffic_add(&sum, sc_played_cost(played, resources->pdata[i])->traffic);
    return sum;
}

static int compare_costs(const void *a, const void *b)
{
    return sc_traffic_compare((*(const ScCost *const *)a)->traffic,
                              (*(const ScCost *const *)b)->traffic);
}

GPtrArray *sc_played_ranking(const ScPlayed *played)
{
    GPtrArray *ranking = g_ptr_array_new();
    for (guint id = 0; id < played->costs->len; id++)
        if (g_array_index(played->costs, ScCost, id).traffic.requests > 0)
            g_ptr_array_add(ranking, &g_array_index(played->costs, ScCost, id));
    g_ptr_array_sort(ranking, compare_costs);
    return ranking;
}
