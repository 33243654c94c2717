/* What follows from the settings: how the trace is read, and the engine's configuration. */
#include "src/settings/settings.h"

static ScCapacityChoice capacity_of(const ScSettings *settings)
{
    const ScBrowser *browser = settings->cache.browser;

    if (browser == NULL || settings->capacity_given)
        return settings->capacity;
    return (ScCapacityChoice){.capacity = {sc_browser_capacity(browser), .in_bytes = true}};
}

ScTraceOptions sc_settings_trace(const ScSettings *settings)
{
    ScTraceOptions options = settings->trace;

    options.reader.http = settings->cache.browser != NULL;
    options.reader.partition = options.reader.http && !settings->no_partition;
    options.reader.keying = options.reader.http ? sc_browser_keying(settings->cache.browser) : 0;
    /* Later tiers obey the headers of a trace that has them, whatever the first one does. */
    options.reader.keep_plain = !options.reader.http && settings->cache.then_count > 0;
    options.reader.http |= options.reader.keep_plain;
    /* A HAR whose entries all lack a size is still one that a browser's rules apply to. */
    options.needs_sizes = settings->capacity.capacity.in_bytes;
    options.needs_clients = settings->cache.per_client;
    options.needs_sizes |= settings->cache.admit == SC_ADMIT_SIZE;
    options.needs_times = options.warm_up.time > 0 || sc_config_any_tier_expires(&settings->cache);
    options.reader.times_decide = options.needs_times || settings->cache.browser != NULL;
    for (uint32_t i = 0; i < settings->cache.then_count; i++) {
        options.needs_sizes |= settings->tier_capacities[i].capacity.in_bytes ||
                               settings->cache.then[i].admit == SC_ADMIT_SIZE;
    }
    return options;
}

ScTraceOptions sc_settings_batch_trace(const ScSettings *settings)
{
    const ScCacheConfig config = sc_settings_cache(settings, 1);
    ScTraceOptions options = sc_settings_trace(settings);

    options.skip_clients = !options.needs_clients;
    options.reader.skip_times = !options.needs_times && !(sc_config_needs(&config) & SC_NEEDS_TIME);
    return options;
}

bool sc_settings_need_distinct_urls(const ScSettings *settings)
{
    for (uint32_t i = 0; i < settings->cache.then_count; i++) {
        if (settings->tier_capacities[i].share > 0)
            return true;
    }
    return settings->capacity.share > 0;
}

bool sc_settings_count(ScSettings *settings, const char *const *paths, ScTraceTotals *totals,
                       GError **error)
{
    const ScTraceOptions options = sc_settings_trace(settings);
    ScWarmUp *warm_up = &settings->trace.warm_up;

    if (!sc_trace_count(paths, &options, warm_up->share > 0 ? "--warm-up" : "--capacity", totals,
                        error))
        return false;
    if (warm_up->share > 0)
        *warm_up = (ScWarmUp){.requests = sc_share_of_count(warm_up->share, totals->requests)};
    return true;
}

ScCacheConfig sc_settings_cache(const ScSettings *settings, uint64_t distinct_urls)
{
    ScCacheConfig config = settings->cache;

    config.capacity = sc_capacity_resolve(capacity_of(settings), distinct_urls);
    for (uint32_t i = 0; i < config.then_count; i++) {
        config.then[i].capacity = sc_capacity_resolve(settings->tier_capacities[i], distinct_urls);

        /* --ttl none sets the trace's own TTLs aside for every tier. */
        if (config.ttl == SC_NO_EXPIRY && config.then[i].ttl == 0)
            config.then[i].ttl = SC_NO_EXPIRY;
    }
    if (config.browser != NULL && !settings->policy_given)
        sc_policy_choose(sc_browser_policy(config.browser), &config.policy, NULL);
    return config;
}
