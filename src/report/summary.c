/* The summary as text. */
#include "src/report/summary.h"

#include "src/report/rows.h"
#include "src/settings/settings.h"

enum { TOP_URLS = 5 };

static void print_outcome(FILE *file, const char *name, uint64_t count, uint64_t requests)
{
    sc_print_row(file, name, sc_format_count(count), "%7s",
                 sc_format_percent((double)count / (double)MAX(requests, 1)).text);
}

/* The three kinds of miss, and what would cure the commonest. */
static void print_kinds_of_miss(const ScCacheConfig *config, const ScCounters *counters, FILE *file)
{
    const uint64_t other = counters->misses - counters->expired - counters->first_time_misses -
                           counters->capacity_misses - counters->uncacheable;
    const uint64_t most = MAX(MAX(counters->expired, other),
                              MAX(counters->first_time_misses, counters->capacity_misses));

    print_outcome(file, "  first-time", counters->first_time_misses, counters->requests);
    print_outcome(file, "  capacity", counters->capacity_misses, counters->requests);
    print_outcome(file, "  expired", counters->expired, counters->requests);
    if (counters->uncacheable > 0)
        print_outcome(file, "  uncacheable", counters->uncacheable, counters->requests);
    if (other > 0)
        print_outcome(file, "  other", other, counters->requests);
    if (most == 0)
        return;
    if (most == other)
        fputs("  The commonest are none of the three: HTTP's headers forced them, or they came\n"
              "  before the trace's TTLs began.\n",
              file);
    else if (most == counters->expired)
        fprintf(file, "  Attack the expired misses first: try a longer TTL%s.\n",
                config->inactive != 0 ? " or --inactive" : "");
    else if (most == counters->capacity_misses)
        fputs("  Attack the capacity misses first: try more room, or another policy.\n", file);
    else
        fputs("  Attack the first-time misses first. No room or TTL cures them: try fewer\n"
              "  distinct URLs (--ignore-query), or a warm start (--warm-up).\n",
              file);
}

static void print_cache(const ScSummary *summary, const ScSimulation *tier, const char *title,
                        FILE *file)
{
    const ScCacheConfig *config = sc_simulation_config(tier);
    const ScCounters *counters = sc_simulation_counters(tier);
    g_autofree char *policy = sc_text_escape(config->policy.label, strlen(config->policy.label),
                                             sc_text_is_ascii_locale());

    fprintf(file, "\n%s: %s, %s", title, policy, sc_format_capacity(config->capacity).text);
    if (config->per_client)
        fprintf(file, " for each of %s clients",
                sc_format_count(sc_urls_count(summary->catalog->clients)).text);
    if (sc_is_lifetime(config->ttl))
        fprintf(file, ", TTL %s", sc_format_duration_exact(config->ttl).text);
    else if (config->ttl == 0 && summary->catalog->has_ttls && sc_simulation_has_ttl(tier))
        fputs(", the trace's own TTLs", file);
    if (config->inactive != 0)
        fprintf(file, ", inactive %s", sc_format_duration_exact(config->inactive).text);
    fputc('\n', file);
    if (sc_config_caveat(config) != NULL)
        fprintf(file, "  (%s)\n", sc_config_caveat(config));

    if (tier != summary->simulation)
        sc_print_count(file, "requests", counters->requests, "");
    print_outcome(file, "hits", counters->hits, counters->requests);
    if (config->browser != NULL || counters->revalidated > 0)
        print_outcome(file, "revalidated", counters->revalidated, counters->requests);
    print_outcome(file, "misses", counters->misses, counters->requests);
    if (counters->uncacheable > 0)
        sc_print_row(
            file, "uncacheable", sc_format_count(counters->uncacheable),
            "%7s errors and redirects, among the misses",
            sc_format_percent((double)counters->uncacheable / (double)counters->requests).text);
    if (counters->ranges > 0)
        sc_print_count(file, "ranges", counters->ranges,
                       "hits if the object is cached; never stored");
    if (config->blocklist != NULL)
        print_outcome(file, "blocked", counters->blocked, counters->requests);
    if (summary->catalog->has_sizes)
        sc_print_row(file, "bytes hit", sc_format_bytes(counters->bytes_hit), "%7s of %s",
                     sc_format_percent(sc_byte_hit_ratio(counters)).text,
                     sc_format_bytes(counters->bytes_requested).text);
    sc_print_count(file, "evictions", counters->evictions, "");
    if (counters->too_large > 0)
        sc_print_count(file, "too large", counters->too_large, "not stored");
    if (config->admit == SC_ADMIT_SECOND_VISIT)
        sc_print_count(file, "first visits", counters->first_visits, "noted, and not stored");
    else if (config->admit != SC_ADMIT_ALL)
        sc_print_row(file, "not admitted", sc_format_count(counters->not_admitted), "by %s",
                     sc_admit_label(config).text);
    if (sc_simulation_has_ttl(tier)) {
        fputs("  The misses, by cause:\n", file);
        print_kinds_of_miss(config, counters, file);
    }
}

static void print_tiers(const ScSummary *summary, FILE *file)
{
    const ScCounters *first = sc_simulation_counters(summary->simulation);
    const ScTraffic origin = sc_simulation_origin(summary->simulation);
    uint32_t number = 0;

    if (sc_simulation_next(summary->simulation) == NULL) {
        print_cache(summary, summary->simulation, "Cache", file);
        return;
    }
    for (const ScSimulation *tier = summary->simulation; tier; tier = sc_simulation_next(tier))
        print_cache(summary, tier, sc_label("Tier %u", ++number).text, file);
    fputs("\nOrigin\n", file);
    print_outcome(file, "requests", origin.requests, first->requests);
    if (summary->catalog->has_sizes)
        sc_print_row(
            file, "bytes", sc_format_bytes(origin.bytes), "%7s",
            sc_format_percent((double)origin.bytes / (double)MAX(first->bytes_requested, 1)).text);
}

static void print_observed(const ScCounters *counters, FILE *file)
{
    fputs("\nThe real cache, as the log records it\n", file);
    print_outcome(file, "observed hits", counters->observed_hits, counters->observed_requests);
    sc_print_row(file, "agreement", sc_format_percent(sc_observed_agreement(counters)),
                 "the same outcome for %s of %s requests",
                 sc_format_count(counters->observed_agreed).text,
                 sc_format_count(counters->observed_requests).text);
}

static void print_browser(const ScCacheConfig *config, const ScCounters *counters, FILE *file)
{
    fprintf(file, "\nBrowser: %s\n", sc_browser_name(config->browser));
    print_outcome(file, "network requests", counters->network_requests, counters->requests);
    sc_print_row(file, "network bytes", sc_format_bytes(counters->network_bytes), "%s", "");
    sc_print_count(file, "unusable", counters->unusable, "cached, but fetched again");
    sc_print_count(file, "bypassed", counters->bypassed, "not looked up");
    if (counters->recorded > 0)
        sc_print_row(file, "agreement", sc_format_percent(sc_agreement(counters)),
                     "with the recording: %s of %s requests",
                     sc_format_count(counters->agreed).text,
                     sc_format_count(counters->recorded).text);
}

static void print_blocklist(const ScCacheConfig *config, const ScCounters *counters, FILE *file)
{
    if (!sc_blocklist_is_exact(config->blocklist)) {
        fputs("\nBlocklist: a filter with no list to confirm it, so blocks are probable, not "
              "certain\n",
              file);
        return;
    }
    fputs("\nBlocklist: each \"maybe\" of its filter was confirmed against the list\n", file);
    sc_print_count(file, "false alarms", counters->false_alarms, "\"maybe\", and not on the list");
}

/* With tiers, the gate and the tree that are shown are the first one's. */
static const char *whose(const ScCacheConfig *config)
{
    return config->then_count > 0 ? " of tier 1" : "";
}

static void print_gate(const ScSimulation *simulation, FILE *file)
{
    const ScCounters *counters = sc_simulation_counters(simulation);
    const ScShape shape = sc_simulation_gate_shape(simulation);

    fprintf(file, "\nGate%s: %s filter, %s cells, %u %s\n", whose(sc_simulation_config(simulation)),
            sc_filter_kind_name(sc_simulation_config(simulation)->gate.kind),
            sc_format_count(shape.cells).text, shape.hashes, shape.hashes == 1 ? "hash" : "hashes");
    sc_print_count(file, "negatives", counters->negatives, "\"definitely not\": no lookup");
    sc_print_row(file, "false positives", sc_format_count(counters->false_positives),
                 "%s measured, %s predicted", sc_format_percent(sc_fp_rate(counters)).text,
                 sc_format_percent(sc_predicted_fp_rate(counters)).text);
    if (counters->stale_positives > 0)
        sc_print_count(file, "of which stale", counters->stale_positives,
                       "evicted, but the filter cannot forget");
    sc_print_count(file, "collisions", counters->collisions, "probes that landed on a cell in use");
}

static void print_tree(const ScCacheConfig *config, const ScCounters *counters, FILE *file)
{
    fprintf(file, "\nSplay tree%s\n", whose(config));
    sc_print_row(file, "nodes visited", sc_format_count(counters->nodes_visited),
                 "%.1f comparisons a search", sc_mean_depth(counters));
    sc_print_count(file, "rotations", counters->rotations, "");
    if (config->gate.kind != SC_FILTER_NONE && config->admit == SC_ADMIT_ALL &&
        config->browser == NULL)
        fputs("  The gate saves no tree work here: storing a miss takes the same search that\n"
              "  it skipped. It pays with --admit second-visit.\n",
              file);
}

void sc_print_escaped(FILE *file, const char *label, const char *text)
{
    if (text == NULL)
        return;

    g_autofree char *shown = sc_text_escape(text, strlen(text), sc_text_is_ascii_locale());
    fprintf(file, "%s: %s\n", label, shown);
}

char *sc_format_and_dialect(const ScReaderInfo *info)
{
    return g_strconcat(info->format, info->dialect != NULL ? " (" : NULL, info->dialect, ")", NULL);
}

static void print_reading(FILE *file, const ScReaderInfo *info)
{
    g_autofree char *format = sc_format_and_dialect(info);
    g_autofree char *trace = g_strdup_printf("%s, read as %s", info->name, format);

    sc_print_escaped(file, "Trace", trace);
    sc_print_escaped(file, "  fields", info->columns);
}

void sc_print_skipped(FILE *file, const ScReaderInfo *info)
{
    if (sc_skipped_total(info) > 0)
        fputs("\nSkipped\n", file);
    for (size_t i = 0; i < info->skipped_kinds; i++) {
        if (info->skipped[i].count > 0)
            fprintf(file, "  %13s  %s\n", sc_format_count(info->skipped[i].count).text,
                    info->skipped[i].why);
    }
}

void sc_print_top_urls(FILE *file, const ScCatalog *catalog, uint32_t count)
{
    sc_print_ranking(file, "Most visited", catalog->urls, count);
}

void sc_summary_print(const ScSummary *summary, FILE *file)
{
    const ScCacheConfig *config = sc_simulation_config(summary->simulation);
    const ScCounters *counters = sc_simulation_counters(summary->simulation);

    print_reading(file, summary->info);
    sc_print_count(file, "requests", counters->requests, "");
    sc_print_count(file, "distinct URLs", sc_catalog_counted_urls(summary->catalog), "");
    if (counters->warm_up > 0)
        sc_print_count(file, "warm-up", counters->warm_up,
                       "more requests, left out of every figure");
    print_tiers(summary, file);
    if (counters->observed_requests > 0)
        print_observed(counters, file);
    if (config->browser != NULL)
        print_browser(config, counters, file);
    if (config->blocklist != NULL)
        print_blocklist(config, counters, file);
    if (config->gate.kind != SC_FILTER_NONE)
        print_gate(summary->simulation, file);
    if (sc_config_has_tree(config))
        print_tree(config, counters, file);
    sc_print_top_urls(file, summary->catalog, TOP_URLS);
    sc_print_skipped(file, summary->info);
}
