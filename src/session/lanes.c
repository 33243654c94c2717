#include "src/session/lanes.h"

#include "cache/by-hand.h"

/* Collisions by cell take eight times the filter's own memory. */
#define MOST_CELLS_COUNTED (UINT64_C(1) << 26)

static size_t size_of(uint32_t count)
{
    return sizeof(ScLanes) + count * sizeof(ScJournal);
}

static ScSimulation *start(ScCacheConfig config, const ScPolicyChoice *policy, GError **error)
{
    config.policy = *policy;

    ScSimulation *plain = sc_simulation_new(&config, error);
    if (plain == NULL || sc_simulation_gate_shape(plain).cells > MOST_CELLS_COUNTED)
        return plain;
    sc_simulation_free(plain);
    config.gate.count_by_cell = true;
    return sc_simulation_new(&config, error);
}

ScLanes *sc_lanes_new(const ScCacheConfig *config, const ScPolicyChoice *policies, uint32_t count,
                      GError **error)
{
    ScLanes *lanes = g_malloc0(size_of(count));

    for (; lanes->count < count; lanes->count++) {
        lanes->simulations[lanes->count] = start(*config, &policies[lanes->count], error);
        if (lanes->simulations[lanes->count] == NULL) {
            sc_lanes_free(lanes);
            return NULL;
        }
    }
    return lanes;
}

void sc_lanes_free(ScLanes *lanes)
{
    for (uint32_t lane = 0; lane < lanes->count; lane++)
        sc_simulation_free(lanes->simulations[lane]);
    g_free(lanes);
}

ScLanes *sc_lanes_copy(const ScLanes *lanes)
{
    ScLanes *copy = g_memdup2(lanes, size_of(lanes->count));

    for (uint32_t lane = 0; lane < lanes->count; lane++)
        copy->simulations[lane] = sc_simulation_copy(lanes->simulations[lane]);
    return copy;
}

uint64_t sc_lanes_copy_bytes(const ScLanes *lanes)
{
    uint64_t bytes = size_of(lanes->count);

    for (uint32_t lane = 0; lane < lanes->count; lane++)
        if (!g_uint64_checked_add(&bytes, bytes,
                                  sc_simulation_copy_bytes(lanes->simulations[lane])))
            return UINT64_MAX;
    return bytes;
}

static uint32_t clear(ScCache *cache)
{
    g_autoptr(GPtrArray) urls = g_ptr_array_new();

    for (ScSlot slot = sc_cache_next(cache, SC_NO_SLOT); slot != SC_NO_SLOT;
         slot = sc_cache_next(cache, slot))
        g_ptr_array_add(urls, (void *)sc_cache_detail(cache, slot)->url);
    for (guint i = 0; i < urls->len; i++)
        sc_cache_remove(cache, urls->pdata[i]);
    return urls->len;
}

uint32_t sc_action_run(const ScAction *action, ScSimulation *simulation, ScEvent *event)
{
    ScCache *cache = sc_simulation_cache(simulation, action->request.client);
    uint32_t removed = 0;

    if (action->kind == SC_ACTION_VISIT)
        sc_simulation_request(simulation, &action->request, event);
    if (action->kind == SC_ACTION_REMOVE)
        removed = sc_cache_delete(cache, action->request.url);
    if (action->kind == SC_ACTION_CLEAR || action->kind == SC_ACTION_PLANT)
        removed = clear(cache);
    if (action->kind == SC_ACTION_PLANT)
        sc_cache_plant(cache, (const ScRequest *)(void *)action->keys->data, action->keys->len,
                       action->request.time);
    return removed;
}

static void act(ScSimulation *simulation, ScJournal *journal, const ScAction *action,
                ScMoments *moments)
{
    ScCache *cache = sc_simulation_cache(simulation, action->request.client);
    const ScCounters *counters = sc_simulation_counters(simulation);
    const uint64_t bytes_before = counters->network_bytes;
    const bool was_cached =
        action->kind == SC_ACTION_VISIT && sc_cache_find(cache, action->request.url) != SC_NO_SLOT;
    ScEvent event;

    sc_moments_watch(action->request.url != NULL ? moments : NULL, cache, simulation);

    const uint32_t removed = sc_action_run(action, simulation, &event);
    sc_moments_watch(NULL, cache, NULL);
    if (action->kind != SC_ACTION_VISIT) {
        sc_journal_add_other(journal, action, removed);
        return;
    }

    ScReceipt *receipt = sc_journal_add_visit(journal, action, &event);
    receipt->was_cached = was_cached;
    receipt->network_bytes = counters->network_bytes - bytes_before;
}

void sc_lanes_act(ScLanes *lanes, const ScAction *action, uint32_t shown, ScMoments *moments)
{
    for (uint32_t lane = 0; lane < lanes->count; lane++)
        act(lanes->simulations[lane], &lanes->journals[lane], action,
            lane == shown ? moments : NULL);
    lanes->client = action->request.client;
    lanes->position++;
}
