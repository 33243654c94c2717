/* The settings of a run, by name: the same for the command line, the screen and lessons. */
#pragma once

#include "src/settings/capacity.h"
#include "src/settings/command.h"
#include "src/trace/stream.h"

/* A plain value: copy it freely. Read it through the functions below, which fill in what follows
 * from other settings. */
struct ScSettings {
    ScCacheConfig cache;
    ScCapacityChoice capacity;
    ScCapacityChoice tier_capacities[SC_MAX_TIERS - 1];
    bool capacity_given;
    bool policy_given;
    bool browser_given;
    bool no_partition;
    ScTraceOptions trace;
};

/* --capacity, --policy, --filter... and --format, --url-column, --strict... */
extern const ScOption sc_cache_options[];
extern const ScOption sc_trace_options[];

/* --ttl, --inactive and --then; --warm-up; --sample. */
extern const ScOption sc_tier_options[];
extern const ScOption sc_warm_up_options[];
extern const ScOption sc_sample_options[];

/* The values of --policy, --filter, --hash and --admit, as ScNames. */
const char *sc_policy_names(size_t index);
const char *sc_filter_names(size_t index);
const char *sc_hash_names(size_t index);
const char *sc_admit_names(size_t index);

/* The value of --admit that gives @config's rule: "all", "size:1MB"... */
ScLabel sc_admit_label(const ScCacheConfig *config);

/* The defaults, with a capacity of @entries. */
void sc_settings_init(ScSettings *settings, uint64_t entries);

/* Applies one option of the lists above but --sample, as ("capacity", "64MiB") or ("strict", NULL).
 * @value must outlive @settings. */
bool sc_settings_set(ScSettings *settings, const char *name, const char *value, GError **error);

/* Applies every setting that @args has, except those that the command hides behind options of its
 * own, and loads the blocklist. If the operands are traces, it suits the settings to them. */
bool sc_settings_read(ScSettings *settings, ScArgs *args, GError **error);

/* Chooses the usual browser if @paths are HAR files, unless --browser was given. */
void sc_settings_suit_trace(ScSettings *settings, const char *const *paths);

/* The files that a command with these options reads, which it must not write over. */
GStrv sc_settings_inputs(const ScArgs *args);

/* How to read the trace for these settings. */
ScTraceOptions sc_settings_trace(const ScSettings *settings);

/* The same for a run that only counts: times and clients are left unread unless it needs them. */
ScTraceOptions sc_settings_batch_trace(const ScSettings *settings);

/* Whether any capacity was given with %. */
bool sc_settings_need_distinct_urls(const ScSettings *settings);

/* Reads @paths once to find their @totals, and turns a warm-up in % into requests. */
bool sc_settings_count(ScSettings *settings, const char *const *paths, ScTraceTotals *totals,
                       GError **error);

/* The engine's configuration. @distinct_urls matters only to a capacity given with %. */
ScCacheConfig sc_settings_cache(const ScSettings *settings, uint64_t distinct_urls);
