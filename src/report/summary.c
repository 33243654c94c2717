#include "src/report/summary.h"

#include "src/settings/settings.h"

enum { TOP_URLS = 5, JSON_TOP_URLS = 10 };

/* For programs: the settings, and every row of the table of counters. */

static void write_figures(ScJson *json, const ScCounters *counters, const char *group)
{
    for (size_t i = 0; sc_counter_at(i) != NULL; i++) {
        const ScCounterRow *figure = sc_counter_at(i);

        if (g_strcmp0(figure->group, group) != 0)
            continue;
        if (figure->ratio != NULL)
            sc_json_number(json, figure->name, figure->ratio(counters));
        else
            sc_json_count(json, figure->name, sc_counter_value(figure, counters));
    }
}

static void write_group(ScJson *json, const ScCounters *counters, const char *group)
{
    sc_json_begin_object(json, group);
    write_figures(json, counters, group);
    sc_json_end_object(json);
}

static void write_simulation(ScJson *json, const ScSimulation *simulation)
{
    const ScCacheConfig *config = sc_simulation_config(simulation);
    const ScCounters *counters = sc_simulation_counters(simulation);
    const ScShape shape = sc_simulation_gate_shape(simulation);
    g_autofree char *policy = sc_secrets_hide_folders(config->policy.label);

    sc_json_string(json, "policy", policy);
    if (sc_config_caveat(config) != NULL)
        sc_json_string(json, "caveat", sc_config_caveat(config));
    sc_json_count(json, "capacity", config->capacity.amount);
    sc_json_string(json, "capacity_unit", config->capacity.in_bytes ? "bytes" : "entries");
    sc_json_string(json, "admit", sc_admit_label(config).text);
    if (sc_is_lifetime(config->ttl))
        sc_json_number(json, "ttl", (double)config->ttl / G_USEC_PER_SEC);
    if (config->inactive != 0)
        sc_json_number(json, "inactive", (double)config->inactive / G_USEC_PER_SEC);
    sc_json_bool(json, "per_client", config->per_client);
    write_figures(json, counters, NULL);

    sc_json_begin_object(json, "filter");
    sc_json_string(json, "kind", sc_filter_kind_name(config->gate.kind));
    sc_json_string(json, "hash", sc_hash_names(config->gate.shape.kind));
    sc_json_count(json, "cells", shape.cells);
    sc_json_count(json, "hashes", shape.hashes);
    write_figures(json, counters, "filter");
    sc_json_end_object(json);

    write_group(json, counters, "tree");
    if (sc_simulation_has_ttl(simulation))
        write_group(json, counters, "expiry");
    if (counters->observed_requests > 0)
        write_group(json, counters, "observed");
    if (config->browser != NULL) {
        sc_json_begin_object(json, "browser");
        sc_json_string(json, "name", sc_browser_name(config->browser));
        write_figures(json, counters, "browser");
        sc_json_end_object(json);
    }
    if (config->blocklist != NULL) {
        sc_json_begin_object(json, "blocklist");
        sc_json_bool(json, "exact", sc_blocklist_is_exact(config->blocklist));
        sc_json_count(json, "unused_rules", sc_blocklist_unused_rules(config->blocklist));
        write_figures(json, counters, "blocklist");
        sc_json_end_object(json);
    }
}

static void write_tiers(ScJson *json, const ScSimulation *first)
{
    const ScTraffic origin = sc_simulation_origin(first);

    sc_json_begin_array(json, "tiers");
    for (const ScSimulation *tier = first; tier != NULL; tier = sc_simulation_next(tier)) {
        sc_json_begin_object(json, NULL);
        write_simulation(json, tier);
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
    sc_json_count(json, "origin_requests", origin.requests);
    sc_json_count(json, "origin_bytes", origin.bytes);
}

/* For people: the counters that have something to say. */

static ScLabel percent(uint64_t part, uint64_t whole)
{
    return sc_format_percent((double)part / (double)MAX(whole, 1));
}

static void add_count(ScReport *report, const char *label, uint64_t count, const char *remark)
{
    sc_report_count(report, NULL, label, count);
    sc_report_remark(report, "%s", remark);
}

static void add_outcome(ScReport *report, const char *label, uint64_t count, uint64_t requests)
{
    add_count(report, label, count, sc_label("%7s", percent(count, requests).text).text);
}

/* The kinds of miss, and what would cure the commonest. */
static void add_kinds_of_miss(ScReport *report, const ScCacheConfig *config,
                              const ScCounters *counters)
{
    const uint64_t other = counters->misses - counters->expired - counters->first_time_misses -
                           counters->capacity_misses - counters->uncacheable;
    const uint64_t most = MAX(MAX(counters->expired, other),
                              MAX(counters->first_time_misses, counters->capacity_misses));

    sc_report_note(report, "The misses, by cause:");
    add_outcome(report, "  first-time", counters->first_time_misses, counters->requests);
    add_outcome(report, "  capacity", counters->capacity_misses, counters->requests);
    add_outcome(report, "  expired", counters->expired, counters->requests);
    if (counters->uncacheable > 0)
        add_outcome(report, "  uncacheable", counters->uncacheable, counters->requests);
    if (other > 0)
        add_outcome(report, "  other", other, counters->requests);
    if (most == 0)
        return;
    if (most == other)
        sc_report_note(report, "The commonest are none of the three: HTTP's headers forced them, "
                               "or they came before the trace's TTLs began.");
    else if (most == counters->expired)
        sc_report_note(report, "Attack the expired misses first: try a longer TTL%s.",
                       config->inactive != 0 ? " or --inactive" : "");
    else if (most == counters->capacity_misses)
        sc_report_note(report,
                       "Attack the capacity misses first: try more room, or another policy.");
    else
        sc_report_note(report,
                       "Attack the first-time misses first. No room or TTL cures them: try "
                       "fewer distinct URLs (--ignore-query), or a warm start (--warm-up).");
}

/* "lru, 1,000 entries, TTL 10m". */
static char *describe_cache(const ScSimulation *tier, const ScCatalog *catalog)
{
    const ScCacheConfig *config = sc_simulation_config(tier);
    g_autofree char *policy = sc_secrets_hide_folders(config->policy.label);
    GString *text = g_string_new(policy);

    g_string_append_printf(text, ", %s", sc_format_capacity(config->capacity).text);
    if (config->per_client)
        g_string_append_printf(text, " for each of %s clients",
                               sc_format_count(sc_urls_count(catalog->clients)).text);
    if (sc_is_lifetime(config->ttl))
        g_string_append_printf(text, ", TTL %s", sc_format_duration_exact(config->ttl).text);
    else if (config->ttl == 0 && catalog->has_ttls && sc_simulation_has_ttl(tier))
        g_string_append(text, ", the trace's own TTLs");
    if (config->inactive != 0)
        g_string_append_printf(text, ", inactive %s",
                               sc_format_duration_exact(config->inactive).text);
    return g_string_free(text, false);
}

/* A @number of 0 is the only cache. */
static void add_cache(ScReport *report, const ScSimulation *tier, uint32_t number,
                      const ScCatalog *catalog)
{
    const ScCacheConfig *config = sc_simulation_config(tier);
    const ScCounters *counters = sc_simulation_counters(tier);
    g_autofree char *description = describe_cache(tier, catalog);

    sc_report_section(report, "%s: %s", number == 0 ? "Cache" : sc_label("Tier %u", number).text,
                      description);
    if (sc_config_caveat(config) != NULL)
        sc_report_note(report, "(%s)", sc_config_caveat(config));
    if (number > 1)
        add_count(report, "requests", counters->requests, "");
    add_outcome(report, "hits", counters->hits, counters->requests);
    if (config->browser != NULL || counters->revalidated > 0)
        add_outcome(report, "revalidated", counters->revalidated, counters->requests);
    add_outcome(report, "misses", counters->misses, counters->requests);
    if (counters->uncacheable > 0) {
        sc_report_count(report, NULL, "uncacheable", counters->uncacheable);
        sc_report_remark(report, "%7s errors and redirects, among the misses",
                         percent(counters->uncacheable, counters->requests).text);
    }
    if (counters->ranges > 0)
        add_count(report, "ranges", counters->ranges, "hits if the object is cached; never stored");
    if (config->blocklist != NULL)
        add_outcome(report, "blocked", counters->blocked, counters->requests);
    if (catalog->has_sizes) {
        sc_report_bytes(report, NULL, "bytes hit", counters->bytes_hit);
        sc_report_remark(report, "%7s of %s", sc_format_percent(sc_byte_hit_ratio(counters)).text,
                         sc_format_bytes(counters->bytes_requested).text);
    }
    add_count(report, "evictions", counters->evictions, "");
    if (counters->too_large > 0)
        add_count(report, "too large", counters->too_large, "not stored");
    if (config->admit == SC_ADMIT_SECOND_VISIT)
        add_count(report, "first visits", counters->first_visits, "noted, and not stored");
    else if (config->admit != SC_ADMIT_ALL)
        add_count(report, "not admitted", counters->not_admitted,
                  sc_label("by %s", sc_admit_label(config).text).text);
    if (sc_simulation_has_ttl(tier))
        add_kinds_of_miss(report, config, counters);
}

static void add_tiers(ScReport *report, const ScSimulation *first, const ScCatalog *catalog)
{
    const ScCounters *counters = sc_simulation_counters(first);
    const ScTraffic origin = sc_simulation_origin(first);
    uint32_t number = 0;

    for (const ScSimulation *tier = first; tier != NULL; tier = sc_simulation_next(tier))
        add_cache(report, tier, ++number, catalog);
    sc_report_section(report, "Origin");
    add_outcome(report, "requests", origin.requests, counters->requests);
    if (catalog->has_sizes) {
        sc_report_bytes(report, NULL, "bytes", origin.bytes);
        sc_report_remark(report, "%7s", percent(origin.bytes, counters->bytes_requested).text);
    }
    write_tiers(sc_report_json(report), first);
}

static void add_observed(ScReport *report, const ScCounters *counters)
{
    sc_report_section(report, "The real cache, as the log records it");
    add_outcome(report, "observed hits", counters->observed_hits, counters->observed_requests);
    sc_report_share(report, NULL, "agreement", sc_observed_agreement(counters));
    sc_report_remark(report, "the same outcome for %s of %s requests",
                     sc_format_count(counters->observed_agreed).text,
                     sc_format_count(counters->observed_requests).text);
}

static void add_browser(ScReport *report, const ScCacheConfig *config, const ScCounters *counters)
{
    sc_report_section(report, "Browser: %s", sc_browser_name(config->browser));
    add_outcome(report, "network requests", counters->network_requests, counters->requests);
    sc_report_bytes(report, NULL, "network bytes", counters->network_bytes);
    add_count(report, "unusable", counters->unusable, "cached, but fetched again");
    add_count(report, "bypassed", counters->bypassed, "not looked up");
    if (counters->recorded == 0)
        return;
    sc_report_share(report, NULL, "agreement", sc_agreement(counters));
    sc_report_remark(report, "with the recording: %s of %s requests",
                     sc_format_count(counters->agreed).text,
                     sc_format_count(counters->recorded).text);
}

static void add_blocklist(ScReport *report, const ScCacheConfig *config, const ScCounters *counters)
{
    if (!sc_blocklist_is_exact(config->blocklist)) {
        sc_report_say(report, "Blocklist: a filter with no list to confirm it, so blocks are "
                              "probable, not certain");
        return;
    }
    sc_report_section(report,
                      "Blocklist: each \"maybe\" of its filter was confirmed against the list");
    add_count(report, "false alarms", counters->false_alarms, "\"maybe\", and not on the list");
}

/* With tiers, the gate and the tree that are shown are the first one's. */
static const char *whose(const ScCacheConfig *config)
{
    return config->then_count > 0 ? " of tier 1" : "";
}

static void add_gate(ScReport *report, const ScSimulation *simulation)
{
    const ScCacheConfig *config = sc_simulation_config(simulation);
    const ScCounters *counters = sc_simulation_counters(simulation);
    const ScShape shape = sc_simulation_gate_shape(simulation);

    sc_report_section(report, "Gate%s: %s filter, %s cells, %u %s", whose(config),
                      sc_filter_kind_name(config->gate.kind), sc_format_count(shape.cells).text,
                      shape.hashes, shape.hashes == 1 ? "hash" : "hashes");
    add_count(report, "negatives", counters->negatives, "\"definitely not\": no lookup");
    sc_report_count(report, NULL, "false positives", counters->false_positives);
    sc_report_remark(report, "%s measured, %s predicted",
                     sc_format_percent(sc_fp_rate(counters)).text,
                     sc_format_percent(sc_predicted_fp_rate(counters)).text);
    if (counters->stale_positives > 0)
        add_count(report, "of which stale", counters->stale_positives,
                  "evicted, but the filter cannot forget");
    add_count(report, "collisions", counters->collisions, "probes that landed on a cell in use");
}

static void add_tree(ScReport *report, const ScCacheConfig *config, const ScCounters *counters)
{
    sc_report_section(report, "Splay tree%s", whose(config));
    sc_report_count(report, NULL, "nodes visited", counters->nodes_visited);
    sc_report_remark(report, "%.1f comparisons a search", sc_mean_depth(counters));
    add_count(report, "rotations", counters->rotations, "");
    if (config->gate.kind != SC_FILTER_NONE && config->admit == SC_ADMIT_ALL &&
        config->browser == NULL) {
        sc_report_note(
            report, "The gate saves no tree work here: a miss is stored by the search it skipped.");
        sc_report_note(report, "It pays with --admit second-visit.");
    }
}

static void add_trace(ScReport *report, const ScSimulation *simulation, const ScCatalog *catalog,
                      const ScReaderInfo *info)
{
    const ScCounters *counters = sc_simulation_counters(simulation);
    const ScTraffic origin = sc_simulation_origin(simulation);
    g_autofree char *name = sc_secrets_hide_folders(info->name);
    g_autofree char *format = sc_format_and_dialect(info);

    sc_report_headline(report, percent(counters->hits, counters->requests).text, "of requests hit");
    if (catalog->has_sizes)
        sc_report_headline(report, sc_format_percent(sc_byte_hit_ratio(counters)).text,
                           "of bytes hit");
    sc_report_headline(report, sc_format_count(origin.requests).text, "requests reach the origin");
    if (catalog->has_sizes)
        sc_report_headline(report, sc_format_bytes(origin.bytes).text, "come from the origin");

    sc_json_string(sc_report_json(report), "format", info->format);
    sc_report_fact(report, "Trace", "%s, read as %s", name, format);
    if (info->columns != NULL)
        sc_report_fact(report, "  fields", "%s", info->columns);
    add_count(report, "requests", counters->requests, "");
    sc_report_count(report, "distinct_urls", "distinct URLs", sc_catalog_counted_urls(catalog));
    if (sc_simulation_config(simulation)->per_client)
        sc_report_count(report, "clients", "clients", sc_urls_count(catalog->clients));
    if (counters->warm_up > 0)
        add_count(report, "warm-up", counters->warm_up, "more requests, left out of every figure");
}

ScReport *sc_summary_report(const ScSimulation *simulation, const ScCatalog *catalog,
                            const ScReaderInfo *info)
{
    const ScCacheConfig *config = sc_simulation_config(simulation);
    const ScCounters *counters = sc_simulation_counters(simulation);
    ScReport *report = sc_report_new("What the cache did");

    add_trace(report, simulation, catalog, info);
    write_simulation(sc_report_json(report), simulation);
    if (config->then_count > 0)
        add_tiers(report, simulation, catalog);
    else
        add_cache(report, simulation, 0, catalog);
    if (counters->observed_requests > 0)
        add_observed(report, counters);
    if (config->browser != NULL)
        add_browser(report, config, counters);
    if (config->blocklist != NULL)
        add_blocklist(report, config, counters);
    if (config->gate.kind != SC_FILTER_NONE)
        add_gate(report, simulation);
    if (sc_config_has_tree(config))
        add_tree(report, config, counters);
    sc_report_ranking(report, "Most visited", catalog->urls, TOP_URLS);
    sc_report_ranking_json(report, "top_urls", "url", catalog->urls, JSON_TOP_URLS);
    sc_report_skipped(report, info);
    return report;
}
