/* The summary as JSON. */
#include "src/report/summary.h"

#include "src/report/rows.h"
#include "src/settings/settings.h"

enum { JSON_TOP_URLS = 10 };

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

void sc_json_simulation(ScJson *json, const ScSimulation *simulation)
{
    const ScCacheConfig *config = sc_simulation_config(simulation);
    const ScCounters *counters = sc_simulation_counters(simulation);
    const ScShape shape = sc_simulation_gate_shape(simulation);

    sc_json_string(json, "policy", config->policy.label);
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

uint64_t sc_skipped_total(const ScReaderInfo *info)
{
    uint64_t total = 0;

    for (size_t i = 0; i < info->skipped_kinds; i++)
        total += info->skipped[i].count;
    return total;
}

void sc_json_skipped(ScJson *json, const ScReaderInfo *info)
{
    sc_json_begin_object(json, "skipped");
    sc_json_count(json, "total", sc_skipped_total(info));
    for (size_t i = 0; i < info->skipped_kinds; i++)
        sc_json_count(json, info->skipped[i].name, info->skipped[i].count);
    sc_json_end_object(json);
}

void sc_json_top_urls(ScJson *json, const ScCatalog *catalog, uint32_t count)
{
    sc_json_ranking(json, "top_urls", "url", catalog->urls, count);
}

static void write_tiers(ScJson *json, const ScSimulation *first)
{
    const ScTraffic origin = sc_simulation_origin(first);

    sc_json_begin_array(json, "tiers");
    for (const ScSimulation *tier = first; tier != NULL; tier = sc_simulation_next(tier)) {
        sc_json_begin_object(json, NULL);
        sc_json_simulation(json, tier);
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
    sc_json_count(json, "origin_requests", origin.requests);
    sc_json_count(json, "origin_bytes", origin.bytes);
}

void sc_summary_print_json(const ScSummary *summary, FILE *file)
{
    g_autoptr(ScJson) json = sc_json_new(file);

    sc_json_begin_object(json, NULL);
    sc_json_count(json, "schema", 1);
    sc_json_string(json, "format", summary->info->format);
    sc_json_count(json, "distinct_urls", sc_catalog_counted_urls(summary->catalog));
    if (sc_simulation_config(summary->simulation)->per_client)
        sc_json_count(json, "clients", sc_urls_count(summary->catalog->clients));
    sc_json_simulation(json, summary->simulation);
    if (sc_simulation_next(summary->simulation) != NULL)
        write_tiers(json, summary->simulation);
    sc_json_skipped(json, summary->info);
    sc_json_top_urls(json, summary->catalog, JSON_TOP_URLS);
    sc_json_end_object(json);
}
