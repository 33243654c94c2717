/* The table of settings, and how each one reads its value. */
#include "src/settings/settings.h"

#include "src/trace/text/log-format.h"

enum { MAX_THREADS = 1024, TIER_ENTRIES = 1000 };

/* Names in the order of their enums. */
#define NAME_AT(index, ...) ((const char *const[]){__VA_ARGS__, NULL}[index])

const char *sc_hash_names(size_t index)
{
    return NAME_AT(index, "murmur3", "fnv-murmur");
}

const char *sc_admit_names(size_t index)
{
    return NAME_AT(index, "all", "second-visit", "size:BYTES", "chance:SHARE");
}

static const char *index_name(size_t index)
{
    return NAME_AT(index, "splay", "hash");
}

static const char *sort_name(size_t index)
{
    return NAME_AT(index, "text", "numbers");
}

static const char *date_order_name(size_t index)
{
    return NAME_AT(index, "dmy", "mdy");
}

const char *sc_policy_names(size_t index)
{
    return sc_policy_at(index) != NULL ? sc_policy_at(index)->name : NULL;
}

const char *sc_filter_names(size_t index)
{
    return index <= SC_FILTER_NONE ? sc_filter_kind_name((ScFilterKind)index) : NULL;
}

/* The profiles, and then "none". */
static const char *browser_name(size_t index)
{
    if (sc_browser_at(index) != NULL)
        return sc_browser_name(sc_browser_at(index));
    return sc_browser_at(index - 1) != NULL ? "none" : NULL;
}

static const char *order_name(size_t index)
{
    return NAME_AT(index, "time", "file");
}

static const char *format_name(size_t index)
{
    return index == 0 ? "auto" : sc_format_name(index - 1);
}

/* Defines a setter for a setting whose value is one of @names; @value_of sees its `index`. */
#define CHOICE(function, names, noun, field, value_of)                                             \
    static bool function(ScSettings *settings, const char *value, GError **error)                  \
    {                                                                                              \
        size_t index;                                                                              \
        if (!sc_names_find(names, noun, value, &index, error))                                     \
            return false;                                                                          \
        settings->field = (value_of);                                                              \
        return true;                                                                               \
    }

CHOICE(set_filter, sc_filter_names, "filter", cache.gate.kind, (ScFilterKind)index)
CHOICE(set_hash, sc_hash_names, "hash", cache.gate.shape.kind, (ScHashKind)index)
CHOICE(set_index, index_name, "index", cache.index, (ScIndex)index)
CHOICE(set_sort, sort_name, "order", cache.sort, (ScKeyOrder)index)
CHOICE(choose_browser, browser_name, "browser", cache.browser, sc_browser_at(index))
CHOICE(set_order, order_name, "order", trace.reader.keeps_order, index == 1)
CHOICE(set_format, format_name, "format", trace.reader.format, format_name(index))
CHOICE(set_date_order, date_order_name, "order", trace.reader.date_order, date_order_name(index))

#define COUNT(function, field, type, min, max)                                                     \
    static bool function(ScSettings *settings, const char *value, GError **error)                  \
    {                                                                                              \
        uint64_t count;                                                                            \
        if (!sc_parse_count(value, min, max, &count, error))                                       \
            return false;                                                                          \
        settings->field = (type)count;                                                             \
        return true;                                                                               \
    }

COUNT(set_cells, cache.gate.shape.cells, uint64_t, SC_MIN_CELLS, SC_MAX_CELLS)
COUNT(set_hashes, cache.gate.shape.hashes, uint32_t, 1, SC_MAX_HASHES)
COUNT(set_seed, cache.seed, uint64_t, 0, UINT64_MAX)
COUNT(set_threads, trace.threads, uint32_t, 1, MAX_THREADS)

/* For flags, and for text that is taken as it is. */
#define PLAIN(function, field, new_value)                                                          \
    static bool function(ScSettings *settings, const char *value G_GNUC_UNUSED,                    \
                         GError **error G_GNUC_UNUSED)                                             \
    {                                                                                              \
        settings->field = (new_value);                                                             \
        return true;                                                                               \
    }

PLAIN(set_per_client, cache.per_client, true)
PLAIN(set_no_partition, no_partition, true)
PLAIN(set_raw_urls, trace.raw_urls, true)
PLAIN(set_strict, trace.reader.strict, true)
PLAIN(set_url_column, trace.reader.columns[SC_COLUMN_URL], value)
PLAIN(set_size_column, trace.reader.columns[SC_COLUMN_SIZE], value)
PLAIN(set_time_column, trace.reader.columns[SC_COLUMN_TIME], value)
PLAIN(set_method_column, trace.reader.columns[SC_COLUMN_METHOD], value)
PLAIN(set_status_column, trace.reader.columns[SC_COLUMN_STATUS], value)
PLAIN(set_ttl_column, trace.reader.columns[SC_COLUMN_TTL], value)
PLAIN(set_client_column, trace.reader.columns[SC_COLUMN_CLIENT], value)
PLAIN(set_host_column, trace.reader.columns[SC_COLUMN_HOST], value)
PLAIN(set_query_column, trace.reader.columns[SC_COLUMN_QUERY], value)

static bool set_browser(ScSettings *settings, const char *value, GError **error)
{
    if (!choose_browser(settings, value, error))
        return false;
    settings->browser_given = true;
    return true;
}

static bool set_log_format(ScSettings *settings, const char *value, GError **error)
{
    g_autoptr(ScLogFormat) format = sc_log_format_new(value, false, error);

    settings->trace.reader.log_format = format != NULL ? value : settings->trace.reader.log_format;
    return format != NULL;
}

static bool set_capacity(ScSettings *settings, const char *value, GError **error)
{
    ScCapacityChoice choice;

    if (!sc_parse_capacity(value, &choice, error))
        return false;
    settings->capacity = choice;
    settings->capacity_given = true;
    return true;
}

static bool set_policy(ScSettings *settings, const char *value, GError **error)
{
    ScPolicyChoice choice;

    if (!sc_policy_choose(value, &choice, error))
        return false;
    settings->cache.policy = choice;
    settings->policy_given = true;
    return true;
}

static bool set_fp_rate(ScSettings *settings, const char *value, GError **error)
{
    double rate;

    if (!sc_parse_share(value, &rate, error))
        return false;
    if (rate < 1e-18 || rate >= 1)
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "\"%s\" is not a rate from 1e-18 up to, but not including, 1", value);
    settings->cache.gate.fp_rate = rate;
    return true;
}

static bool set_admit(ScSettings *settings, const char *value, GError **error)
{
    ScCacheConfig *config = &settings->cache;
    ScSpan rest = sc_span(value);
    uint64_t bytes;
    double share;
    size_t index;

    if (sc_span_skip(&rest, "size:")) {
        if (!sc_parse_bytes(rest.bytes, &bytes, error))
            return false;
        config->admit = SC_ADMIT_SIZE;
        config->admit_value = (double)bytes;
    } else if (sc_span_skip(&rest, "chance:")) {
        if (!sc_parse_share(rest.bytes, &share, NULL) || share < 0 || share > 1)
            return sc_parse_refuse(rest.bytes, "a chance from 0 to 100%, such as 10%", error);
        config->admit = SC_ADMIT_CHANCE;
        config->admit_value = share;
    } else if (sc_names_find(sc_admit_names, "admission rule", value, &index, error)) {
        config->admit = (ScAdmit)index;
    } else {
        return false;
    }
    return true;
}

ScLabel sc_admit_label(const ScCacheConfig *config)
{
    if (config->admit == SC_ADMIT_SIZE)
        return sc_label("size:%s", sc_format_bytes_exact((uint64_t)config->admit_value).text);
    if (config->admit == SC_ADMIT_CHANCE)
        return sc_label("chance:%.10g%%", config->admit_value * 100);
    return sc_label("%s", sc_admit_names(config->admit));
}

static bool set_ignored_query(ScSettings *settings, const char *value, GError **error)
{
    if (value[strspn(value, ", ")] == '\0' || strpbrk(value, "?&=") != NULL)
        return sc_parse_refuse(value, "\"all\", or names of parameters such as 'utm_*,fbclid'",
                               error);

    const char *earlier = settings->trace.ignored_query;
    g_autofree char *both = earlier != NULL ? g_strconcat(earlier, ",", value, NULL) : NULL;

    if (earlier == NULL || sc_span_is(sc_span(value), "all"))
        settings->trace.ignored_query = value;
    else if (!sc_span_is(sc_span(earlier), "all"))
        settings->trace.ignored_query = g_intern_string(both);
    return true;
}

static bool add_statuses(ScSettings *settings, const char *value, GError **error)
{
    g_auto(GStrv) items = g_strsplit(*value != '\0' ? value : " ", ",", -1);
    ScStatusSet set = settings->trace.cached_statuses;

    for (char **item = items; *item != NULL; item++) {
        uint64_t status;

        if (sc_span_is(sc_span(g_strstrip(*item)), "all")) {
            for (uint32_t each = 0; each < SC_STATUS_LIMIT; each++)
                sc_status_set_add(&set, each);
        } else if (sc_parse_count(*item, 100, SC_STATUS_LIMIT - 1, &status, NULL)) {
            sc_status_set_add(&set, (uint32_t)status);
        } else {
            return sc_parse_refuse(*item, "an HTTP status; write a list as 200,301,304, or all",
                                   error);
        }
    }
    settings->trace.cached_statuses = set;
    return true;
}

/* A time above 0, or "none", which is SC_NO_EXPIRY. */
static bool parse_lifetime(const char *value, int64_t *length, GError **error)
{
    *length = SC_NO_EXPIRY;
    if (g_ascii_strcasecmp(value, "none") != 0 && !sc_parse_duration(value, length, error))
        return false;
    return *length != 0 ||
           sc_parse_refuse(value, "a time above 0; for no expiry, write none", error);
}

static bool set_ttl(ScSettings *settings, const char *value, GError **error)
{
    int64_t length;

    if (!parse_lifetime(value, &length, error))
        return false;
    settings->cache.ttl = length;
    return true;
}

static bool set_inactive(ScSettings *settings, const char *value, GError **error)
{
    int64_t length;

    if (!parse_lifetime(value, &length, error))
        return false;
    settings->cache.inactive = sc_is_lifetime(length) ? length : 0;
    return true;
}

static const char *tier_setting_name(size_t index)
{
    return (const char *const[]){"capacity", "policy", "ttl", "inactive", "admit", NULL}[index];
}

/* Takes in one "name=value", which it may alter. @given has a bit for each name so far. */
static bool set_in_tier(ScSettings *tier, char *setting, uint32_t *given, GError **error)
{
    char *value = strchr(setting, '=');
    size_t index;

    if (value == NULL)
        return sc_parse_refuse(
            setting, "NAME=VALUE; write a tier as capacity=10GB,policy=s3fifo,ttl=1h", error);
    *value++ = '\0';
    if (!sc_names_find(tier_setting_name, "setting", g_strstrip(setting), &index, error))
        return false;
    if (*given & 1U << index)
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "%s is given twice; give --then again for one more tier", setting);
    *given |= 1U << index;
    return sc_settings_set(tier, tier_setting_name(index), g_strstrip(value), error);
}

static bool add_tier(ScSettings *settings, const char *value, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(*value != '\0' ? value : " ", ",", -1);
    ScCacheConfig *config = &settings->cache;
    ScSettings tier;
    uint32_t given = 0;

    if (g_ascii_strcasecmp(value, "none") == 0) {
        config->then_count = 0;
        return true;
    }
    if (config->then_count == G_N_ELEMENTS(config->then))
        return SC_FAIL(error, SC_ERROR_INVALID, "more than the limit of %d tiers in all",
                       SC_MAX_TIERS);
    sc_settings_init(&tier, TIER_ENTRIES);
    for (char **part = parts; *part != NULL; part++) {
        if (!set_in_tier(&tier, *part, &given, error))
            return false;
    }
    settings->tier_capacities[config->then_count] = tier.capacity;
    config->then[config->then_count++] = (ScTierConfig){
        .policy = tier.cache.policy,
        .admit = tier.cache.admit,
        .admit_value = tier.cache.admit_value,
        .ttl = tier.cache.ttl,
        .inactive = tier.cache.inactive,
    };
    return true;
}

static bool set_warm_up(ScSettings *settings, const char *value, GError **error)
{
    ScWarmUp warm_up = {0};
    const bool read =
        strchr(value, '%') != NULL
            ? sc_parse_share(value, &warm_up.share, NULL) && warm_up.share >= 0 && warm_up.share < 1
            : sc_parse_count(value, 0, UINT64_MAX, &warm_up.requests, NULL) ||
                  (*value != '\0' && g_ascii_isalpha(value[strlen(value) - 1]) &&
                   sc_parse_duration(value, &warm_up.time, NULL));

    if (!read)
        return sc_parse_refuse(
            value, "a number of requests (100000), a share below 100% (10%) or a time (1h)", error);
    settings->trace.warm_up = warm_up;
    return true;
}

static bool set_sample(ScSettings *settings, const char *value, GError **error)
{
    double rate;

    if (!sc_parse_share(value, &rate, NULL) || rate < 1e-6 || rate > 1)
        return sc_parse_refuse(value, "a share from 0.0001% to 100%, such as 1%", error);
    settings->trace.sample = rate < 1 ? rate : 0;
    return true;
}

/* clang-format off */
const ScOption sc_cache_options[] = {
    {.name = "capacity", .value = "SIZE", .apply = set_capacity,
     .help = "entries (1000), bytes (64MiB) or a share of URLs (10%)"},
    {.name = "policy", .value = "NAME", .apply = set_policy, .choices = sc_policy_names,
     .help = "who is evicted"},
    {.name = "filter", .value = "KIND", .apply = set_filter, .choices = sc_filter_names,
     .help = "the gate before the tree"},
    {.name = "browser", .value = "NAME", .apply = set_browser, .choices = browser_name,
     .help = "a HAR's rules"},
    {.name = "per-client", .apply = set_per_client,
     .help = "give each client in a log a cache of its own"},
    {.name = "fp-rate", .value = "RATE", .apply = set_fp_rate, .minor = true,
     .help = "the gate's false-positive rate (0.01), from which its cells and hashes follow"},
    {.name = "filter-cells", .value = "M", .apply = set_cells, .minor = true,
     .help = "the gate's cells, from 8 to 2^40"},
    {.name = "hashes", .value = "K", .apply = set_hashes, .minor = true,
     .help = "the gate's probes for each URL, from 1 to 64"},
    {.name = "hash", .value = "NAME", .apply = set_hash, .choices = sc_hash_names, .minor = true,
     .help = "the gate's hash"},
    {.name = "index", .value = "KIND", .apply = set_index, .choices = index_name, .minor = true,
     .help = "find entries in the tree or, faster, without it"},
    {.name = "sort", .value = "ORDER", .apply = set_sort, .choices = sort_name, .minor = true,
     .help = "the tree's order: all keys by their bytes, or whole numbers first, by value"},
    {.name = "admit", .value = "RULE", .apply = set_admit, .choices = sc_admit_names, .minor = true,
     .help = "which misses are stored"},
    {.name = "no-partition", .apply = set_no_partition, .minor = true,
     .help = "with --browser: let all top-level sites share entries"},
    {.name = "blocklist", .value = "FILE", .minor = true,
     .help = "refuse the URLs and hosts in this list or filter file"},
    {.name = "seed", .value = "N", .apply = set_seed, .minor = true,
     .help = "for policies that draw lots (0)"},
    {0},
};

const ScOption sc_trace_options[] = {
    {.name = "format", .value = "NAME", .apply = set_format, .choices = format_name, .minor = true,
     .help = "the trace's format"},
    {.name = "log-format", .value = "STRING", .apply = set_log_format, .minor = true,
     .help = "the format string of the server's log, as nginx or Apache has it"},
    {.name = "order", .value = "ORDER", .apply = set_order, .choices = order_name, .minor = true,
     .help = "play requests in order of time, or as their lines and files are given"},
    {.name = "strict", .apply = set_strict, .minor = true,
     .help = "stop at a malformed line instead of skipping it"},
    {.name = "raw-urls", .apply = set_raw_urls, .minor = true,
     .help = "take URLs as written: keep fragments, capitals and default ports"},
    {.name = "cache-status", .value = "LIST", .apply = add_statuses, .minor = true, .repeats = true,
     .help = "the statuses that stand for the object (200,203,304), or all"},
    {.name = "ignore-query", .value = "NAMES", .apply = set_ignored_query, .minor = true,
     .repeats = true,
     .help = "leave these query parameters out of keys: 'utm_*,fbclid', or all"},
    {.name = "url-column", .value = "NAME", .apply = set_url_column, .minor = true,
     .help = "the column of URLs, by name or by number from 1"},
    {.name = "host-column", .value = "NAME", .apply = set_host_column, .minor = true,
     .help = "the column of the sites' hosts, if the URLs are paths"},
    {.name = "query-column", .value = "NAME", .apply = set_query_column, .minor = true,
     .help = "the column of queries, if the URLs lack them"},
    {.name = "size-column", .value = "NAME", .apply = set_size_column, .minor = true,
     .help = "the column of sizes in bytes"},
    {.name = "time-column", .value = "NAME", .apply = set_time_column, .minor = true,
     .help = "the column of times"},
    {.name = "method-column", .value = "NAME", .apply = set_method_column, .minor = true,
     .help = "the column of HTTP methods"},
    {.name = "status-column", .value = "NAME", .apply = set_status_column, .minor = true,
     .help = "the column of HTTP status codes"},
    {.name = "client-column", .value = "NAME", .apply = set_client_column, .minor = true,
     .help = "the column of clients"},
    {.name = "ttl-column", .value = "NAME", .apply = set_ttl_column, .minor = true,
     .help = "the column of lifetimes in seconds"},
    {.name = "date-order", .value = "ORDER", .apply = set_date_order, .choices = date_order_name,
     .minor = true, .help = "how to read a date such as 01/02/2024"},
    {.name = "threads", .value = "N", .apply = set_threads, .minor = true,
     .help = "use at most this many (one for each core)"},
    {0},
};

const ScOption sc_tier_options[] = {
    {.name = "ttl", .value = "TIME", .apply = set_ttl,
     .help = "entries expire this long after they are stored: 10m"},
    {.name = "inactive", .value = "TIME", .apply = set_inactive, .minor = true,
     .help = "entries expire this long after they were last used, as in nginx: 10m"},
    {.name = "then", .value = "TIER", .apply = add_tier, .repeats = true,
     .help = "send misses on to capacity=10GB,policy=s3fifo,ttl=1h"},
    {0},
};

const ScOption sc_warm_up_options[] = {
    {.name = "warm-up", .value = "LENGTH", .apply = set_warm_up, .minor = true,
     .help = "leave the start out of the figures: requests (100000), a share (10%) or a time (1h)"},
    {0},
};

const ScOption sc_sample_options[] = {
    {.name = "sample", .value = "SHARE", .apply = set_sample, .minor = true,
     .help = "estimate from this share of the URLs (1%), in less time and memory"},
    {0},
};
/* clang-format on */
