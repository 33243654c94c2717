#include "cache/simulation.h"

#include "cache/fast/fast.h"
#include "cache/http/shared.h"
#include "filter/error.h"
#include "filter/memory.h"

enum { BLOCK = 512 };

struct ScSimulation {
    ScCacheConfig config;
    ScCounters counters;
    GPtrArray *caches;  /* by client */
    ScFastCache *fast;  /* for the one cache of a run that only counts; else NULL */
    ScEventTaker taker; /* unless that cache gives out the events, or nobody wants them */
    GError *error;
    ScSimulation *next; /* or NULL */
    ScSharedKeys *keys; /* in a tier that stands behind a browser; else NULL */
};

/* The tier behind @config has the same kind of gate and tree, and is shared by all clients. */
static ScCacheConfig next_tier_of(const ScCacheConfig *config)
{
    const ScTierConfig *tier = &config->then[0];
    ScCacheConfig next = *config;

    next.capacity = tier->capacity;
    next.policy = tier->policy;
    next.admit = tier->admit;
    next.admit_value = tier->admit_value;
    next.ttl = tier->ttl;
    next.inactive = tier->inactive;
    next.per_client = false;
    next.tree_has_thread = false;
    next.blocklist = NULL;
    next.browser = NULL;
    next.shared = true;
    next.then_count--;
    memcpy(next.then, config->then + 1, next.then_count * sizeof *next.then);
    return next;
}

static bool add_next_tier(ScSimulation *simulation, GError **error)
{
    const ScCacheConfig config = next_tier_of(&simulation->config);

    if (config.policy.policy->needs & SC_NEEDS_FUTURE) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    "%s needs the future, and a later tier cannot know which requests will reach "
                    "it; use it in the first tier only",
                    config.policy.label);
        return false;
    }
    simulation->next = sc_simulation_new(&config, error);
    if (simulation->next != NULL && simulation->config.browser != NULL)
        simulation->next->keys = sc_shared_keys_new();
    return simulation->next != NULL;
}

ScSimulation *sc_simulation_new(const ScCacheConfig *config, GError **error)
{
    g_autoptr(ScSimulation) simulation = g_new0(ScSimulation, 1);

    simulation->config = *config;
    simulation->caches = g_ptr_array_new_with_free_func((GDestroyNotify)sc_cache_free);

    ScCache *first = sc_cache_new(&simulation->config, &simulation->counters, error);
    if (first == NULL)
        return NULL;
    g_ptr_array_add(simulation->caches, first);
    if (config->may_lag && !config->per_client)
        simulation->fast = sc_fast_cache_new(first);
    if (config->then_count > 0 && !add_next_tier(simulation, error))
        return NULL;
    return g_steal_pointer(&simulation);
}

void sc_simulation_free(ScSimulation *simulation)
{
    g_clear_pointer(&simulation->fast, sc_fast_cache_free);
    g_ptr_array_unref(simulation->caches);
    g_clear_error(&simulation->error);
    g_clear_pointer(&simulation->next, sc_simulation_free);
    g_clear_pointer(&simulation->keys, sc_shared_keys_unref);
    g_free(simulation);
}

ScSimulation *sc_simulation_copy(const ScSimulation *simulation)
{
    g_assert(simulation->fast == NULL);

    ScSimulation *copy = g_memdup2(simulation, sizeof *simulation);

    copy->caches = g_ptr_array_new_with_free_func((GDestroyNotify)sc_cache_free);
    for (uint32_t i = 0; i < simulation->caches->len; i++)
        g_ptr_array_add(copy->caches, sc_cache_copy(simulation->caches->pdata[i], &copy->config,
                                                    &copy->counters));
    copy->next = simulation->next != NULL ? sc_simulation_copy(simulation->next) : NULL;
    copy->keys = simulation->keys != NULL ? sc_shared_keys_ref(simulation->keys) : NULL;
    return copy;
}

uint64_t sc_simulation_copy_bytes(const ScSimulation *simulation)
{
    uint64_t bytes = simulation->error == NULL ? sizeof *simulation : UINT64_MAX;

    for (uint32_t i = 0; i < simulation->caches->len; i++) {
        if (!g_uint64_checked_add(&bytes, bytes, sc_cache_copy_bytes(simulation->caches->pdata[i])))
            return UINT64_MAX;
    }
    if (simulation->next != NULL &&
        !g_uint64_checked_add(&bytes, bytes, sc_simulation_copy_bytes(simulation->next)))
        return UINT64_MAX;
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

/* Leaves the requests so far, which were part of the warm-up, out of the figures. */
static void forget_figures(ScSimulation *simulation)
{
    simulation->counters = (ScCounters){.warm_up = sc_requests_served(&simulation->counters)};
}

/* Makes @request, which the tier before sent on, one of @tier's own. */
static void receive(const ScSimulation *tier, ScRequest *request)
{
    request->observed = SC_OBSERVED_UNKNOWN;
    if (tier->keys != NULL)
        sc_shared_keys_rekey(tier->keys, request);
}

void sc_simulation_request(ScSimulation *simulation, const ScRequest *request, ScEvent *event)
{
    sc_cache_request(sc_simulation_cache(simulation, request->client), request, event);
    event->passed = event->sent_on;
    if (event->sent_on && simulation->next != NULL) {
        ScRequest onward = *request;
        ScEvent behind;

        receive(simulation->next, &onward);
        sc_simulation_request(simulation->next, &onward, &behind);
        event->passed += behind.passed;
    }
    if (request->warming)
        forget_figures(simulation);
}

void sc_simulation_tell(ScSimulation *simulation, ScEventTaker taker)
{
    /* An event says which tier served it, and the tuned paths serve one tier at a time. */
    if (simulation->fast != NULL && simulation->next == NULL)
        sc_fast_cache_tell(simulation->fast, taker);
    else
        simulation->taker = taker;
}

static size_t serve_many(ScSimulation *simulation, const ScRequest *requests, size_t count,
                         ScRequest *onward)
{
    ScCache *cache = sc_simulation_cache(simulation, requests->client);

    if (simulation->config.per_client)
        return sc_cache_serve_many(cache, requests, count, onward);
    if (simulation->fast == NULL)
        simulation->fast = sc_fast_cache_new(cache);
    return sc_fast_cache_serve(simulation->fast, requests, count, onward);
}

/* Serves requests that all go to one cache, and are all part of the warm-up or all after it. */
static void count_run(ScSimulation *simulation, const ScRequest *requests, size_t count)
{
    if (simulation->taker.take != NULL) {
        for (const ScRequest *request = requests; request < requests + count; request++) {
            ScEvent event;

            sc_simulation_request(simulation, request, &event);
            simulation->taker.take(&event, simulation->taker.data);
        }
    } else if (simulation->next == NULL) {
        serve_many(simulation, requests, count, NULL);
    } else {
        ScRequest onward[BLOCK];
        const size_t sent = serve_many(simulation, requests, count, onward);

        for (size_t i = 0; i < sent; i++)
            receive(simulation->next, &onward[i]);
        sc_simulation_count(simulation->next, onward, sent);
    }
    if (requests->warming) {
        sc_simulation_catch_up(simulation);
        forget_figures(simulation);
    }
}

void sc_simulation_count(ScSimulation *simulation, const ScRequest *requests, size_t count)
{
    const size_t longest = simulation->config.per_client ? 1
                           : simulation->next != NULL    ? BLOCK
                                                         : SC_LONGEST_TOLD_BATCH;

    for (size_t done = 0, run; done < count; done += run) {
        run = MIN(longest, count - done);
        while (requests[done + run - 1].warming != requests[done].warming)
            run--;
        count_run(simulation, &requests[done], run);
    }
}

void sc_simulation_catch_up(ScSimulation *simulation)
{
    for (; simulation != NULL; simulation = simulation->next) {
        if (simulation->fast != NULL)
            sc_fast_cache_catch_up(simulation->fast);
    }
}

bool sc_simulation_has_ttl(const ScSimulation *simulation)
{
    const ScCounters *counters = &simulation->counters;

    return sc_config_expires(&simulation->config) ||
           counters->expired + counters->first_time_misses + counters->capacity_misses > 0;
}

const ScSimulation *sc_simulation_next(const ScSimulation *simulation)
{
    return simulation->next;
}

ScTraffic sc_simulation_origin(const ScSimulation *simulation)
{
    while (simulation->next != NULL)
        simulation = simulation->next;
    return (ScTraffic){simulation->counters.network_requests, simulation->counters.network_bytes};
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
    return simulation->next == NULL || sc_simulation_check(simulation->next, error);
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
