#include "cache/simulation.h"

#include "filter/memory.h"

struct ScSimulation {
    ScCacheConfig config;
    ScCounters counters;
    GPtrArray *caches; /* by client */
    GError *error;
};

ScSimulation *sc_simulation_new(const ScCacheConfig *config, GError **error)
{
    g_autoptr(ScSimulation) simulation = g_new0(ScSimulation, 1);

    simulation->config = *config;
    simulation->caches = g_ptr_array_new_with_free_func((GDestroyNotify)sc_cache_free);

    ScCache *first = sc_cache_new(&simulation->config, &simulation->counters, error);
    if (first == NULL)
        return NULL;
    g_ptr_array_add(simulation->caches, first);
    return g_steal_pointer(&simulation);
}

void sc_simulation_free(ScSimulation *simulation)
{
    g_ptr_array_unref(simulation->caches);
    g_clear_error(&simulation->error);
    g_free(simulation);
}

ScSimulation *sc_simulation_copy(const ScSimulation *simulation)
{
    ScSimulation *copy = g_memdup2(simulation, sizeof *simulation);

    copy->caches = g_ptr_array_new_with_free_func((GDestroyNotify)sc_cache_free);
    for (uint32_t i = 0; i < simulation->caches->len; i++)
        g_ptr_array_add(copy->caches, sc_cache_copy(simulation->caches->pdata[i], &copy->config,
                                                    &copy->counters));
    return copy;
}

uint64_t sc_simulation_copy_bytes(const ScSimulation *simulation)
{
    uint64_t bytes = simulation->error == NULL ? sizeof *simulation : UINT64_MAX;

    for (uint32_t i = 0; i < simulation->caches->len; i++) {
        if (!g_uint64_checked_add(&bytes, bytes, sc_cache_copy_bytes(simulation->caches->pdata[i])))
            return UINT64_MAX;
    }
    return bytes;
}

static bool add_cache(ScSimulation *simulation)
{
    /* Filters whose cells were set outright cannot start small. */
    const ScGateConfig *gate = &simulation->config.gate;
    const uint64_t filter_bytes = gate->kind == SC_FILTER_NONE       ? 0
                                  : gate->kind == SC_FILTER_COUNTING ? gate->shape.cells
                                                                     : gate->shape.cells / 8;
    if (!sc_memory_check(filter_bytes * (simulation->caches->len + 1),
                         "a filter of that many cells for each client", &simulation->error))
        return false;

    ScCache *cache = sc_cache_new(&simulation->config, &simulation->counters, &simulation->error);
    if (cache != NULL)
        g_ptr_array_add(simulation->caches, cache);
    return cache != NULL;
}

ScCache *sc_simulation_cache(ScSimulation *simulation, uint32_t client)
{
    if (!simulation->config.per_client)
        client = 0;
    while (client >= simulation->caches->len) {
        /* The run is lost; sc_simulation_check() will say so. */
        if (simulation->error != NULL || !add_cache(simulation))
            client = 0;
    }
    return simulation->caches->pdata[client];
}

void sc_simulation_request(ScSimulation *simulation, const ScRequest *request, ScEvent *event)
{
    sc_cache_request(sc_simulation_cache(simulation, request->client), request, event);
}

void sc_simulation_count(ScSimulation *simulation, const ScRequest *requests, size_t count)
{
    const size_t run = simulation->config.per_client ? 1 : count;

    for (size_t i = 0; i < count; i += run)
        sc_cache_count(sc_simulation_cache(simulation, requests[i].client), &requests[i], run);
}

bool sc_simulation_check(const ScSimulation *simulation, GError **error)
{
    if (simulation->error != NULL) {
        g_propagate_error(error, g_error_copy(simulation->error));
        return false;
    }
    for (uint32_t i = 0; i < simulation->caches->len; i++) {
        if (!sc_cache_check(simulation->caches->pdata[i], error))
            return false;
    }
    return true;
}

const ScCacheConfig *sc_simulation_config(const ScSimulation *simulation)
{
    return &simulation->config;
}

const ScCounters *sc_simulation_counters(const ScSimulation *simulation)
{
    return &simulation->counters;
}

ScShape sc_simulation_gate_shape(const ScSimulation *simulation)
{
    ScShape largest = {0};

    for (uint32_t i = 0; i < simulation->caches->len; i++) {
        const ScGate *gate = sc_cache_gate(simulation->caches->pdata[i]);
        if (gate != NULL && sc_gate_shape(gate)->cells > largest.cells)
            largest = *sc_gate_shape(gate);
    }
    return largest;
}
