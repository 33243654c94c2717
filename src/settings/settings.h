/* The settings of a run, by name: the same for the command line, the screen and lessons. */
#pragma once

#include "src/settings/capacity.h"
#include "src/settings/command.h"
#include "src/trace/stream.h"

#define SC_BROWSER_HINT "hint: --browser chromium applies this HAR's Cache-Control headers too"

/* A plain value: copy it freely. Read it through the functions below, which fill in what follows
 * from other settings. */
struct ScSettings {
    ScCacheConfig cache;
    ScCapacityChoice capacity;
    bool capacity_given;
    bool policy_given;
    bool no_partition;
    ScTraceOptions trace;
};

/* --capacity, --policy, --filter... and --format, --url-column, --strict... */
extern const ScOption sc_cache_options[];
extern const ScOption sc_trace_options[];

/* The values of --policy, --filter, --hash and --admit, as ScNames. */
const char *sc_policy_names(size_t index);
const char *sc_filter_names(size_t index);
const char *sc_hash_names(size_t index);
const char *sc_admit_names(size_t index);

/* The defaults, with a capacity of @entries. */
void sc_settings_init(ScSettings *settings, uint64_t entries);

/* Applies one option of the two lists, as ("capacity", "64MiB") or ("strict", NULL). @value must
 * outlive @settings. */
bool sc_settings_set(ScSettings *settings, const char *name, const char *value, GError **error);

/* Applies every setting that @args has, except those that the command hides behind options of its
 * own, and loads the blocklist. */
bool sc_settings_read(ScSettings *settings, ScArgs *args, GError **error);

/* The files that a command with these options reads, which it must not write over. */
GStrv sc_settings_inputs(const ScArgs *args);

/* How to read the trace for these settings. */
ScTraceOptions sc_settings_trace(const ScSettings *settings);

/* The engine's configuration. @distinct_urls matters only to a capacity given with %. */
ScCacheConfig sc_settings_cache(const ScSettings *settings, uint64_t distinct_urls);
