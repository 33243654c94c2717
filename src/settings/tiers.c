/* The settings for what stands behind a browser: expiry, further tiers, and long traces. */
#include "src/settings/settings.h"

enum { TIER_ENTRIES = 1000 };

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
