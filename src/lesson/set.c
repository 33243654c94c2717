/* @set: the engine's settings, as far as a lesson may choose them. */
#include "src/lesson/stage.h"

#define CLEARING "clearing"

static const char *setting_name(size_t index)
{
    static const char *const names[] = {"capacity", "policy", "filter", "fp-rate",  "filter-cells",
                                        "hashes",   "hash",   "admit",  "seed",     "browser",
                                        "ttl",      "then",   "sort",   "inactive", "network"};

    return index < G_N_ELEMENTS(names) ? names[index] : NULL;
}

/* Any other name could be a plug-in or a program, and opening a lesson must never run code. */
static bool check_built_in(const char *policies, GError **error)
{
    g_auto(GStrv) choices = g_strsplit(policies, ",", -1);
    size_t index = 0;

    if (strchr(policies, '/') != NULL || strstr(policies, ".so") != NULL)
        return sc_lesson_fail(error, "a lesson may use the built-in policies, but no plug-in");
    for (char **choice = choices; *choice != NULL; choice++) {
        (*choice)[strcspn(*choice, ":")] = '\0';
        if (!sc_names_find(sc_policy_names, "policy", *choice, &index, error))
            return false;
    }
    return true;
}

/* The same for the policy in "capacity=4,policy=fifo". Reading the tier would already load it. */
static bool check_tier_policy(const char *tier, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(tier, ",", -1);

    for (char **part = parts; *part != NULL; part++) {
        g_auto(GStrv) pair = g_strsplit(*part, "=", 2);
        size_t index = 0;

        if (g_strv_length(pair) == 2 &&
            sc_names_find(setting_name, "setting", pair[0], &index, NULL) &&
            g_str_equal(setting_name(index), "policy") && !check_built_in(pair[1], error))
            return false;
    }
    return true;
}

static bool check_cache_size(ScStage *stage, ScCapacity capacity, ScGateConfig gate, GError **error)
{
    const uint64_t entries = capacity.in_bytes ? SC_STAGE_MAX_REQUESTS : capacity.amount;

    if (entries > SC_STAGE_MAX_REQUESTS)
        return sc_lesson_fail(error, "a lesson's cache holds at most %s entries",
                              sc_format_count(SC_STAGE_MAX_REQUESTS).text);
    if (!sc_shape_complete(&gate.shape, entries, gate.fp_rate, error))
        return false;
    if (gate.shape.cells > SC_STAGE_MAX_CELLS)
        return sc_lesson_fail(error, "a lesson's filter has at most %s cells, and this needs %s",
                              sc_format_count(SC_STAGE_MAX_CELLS).text,
                              sc_format_count(gate.shape.cells).text);
    return sc_stage_charge(stage, (entries + gate.shape.cells) / SC_CELLS_A_REQUEST, error);
}

static bool check_size(ScStage *stage, const ScSettings *settings, GError **error)
{
    const ScCacheConfig config = sc_settings_cache(settings, SC_STAGE_MAX_REQUESTS);

    for (uint32_t i = 0; i < config.then_count; i++) {
        if (!check_cache_size(stage, config.then[i].capacity, config.gate, error))
            return false;
    }
    return check_cache_size(stage, config.capacity, config.gate, error);
}

static bool set(ScStage *stage, const char *text, GError **error)
{
    g_auto(GStrv) words = sc_lesson_words(text);
    ScSettings settings = *sc_session_settings(stage->session);
    size_t index = 0;

    if (!sc_names_find(setting_name, "setting", words[0], &index, error))
        return false;
    if (g_strv_length(words) != 2)
        return sc_lesson_fail(
            error, "write one setting and a value with no spaces, as in \"@set capacity 4\"");

    const char *name = setting_name(index);
    const char *value = words[1];

    if (g_str_equal(name, "policy"))
        return check_built_in(value, error) && check_size(stage, &settings, error) &&
               sc_session_set(stage->session, name, value, error);

    if (g_str_equal(name, "network"))
        return sc_session_set(stage->session, name, value, error);
    if (g_str_equal(name, "browser") && sc_script_length(sc_session_script(stage->session)) > 0)
        return sc_lesson_fail(error, "choose the browser before any URL, or after a @reset");
    if (g_str_equal(name, "then") && !check_tier_policy(value, error))
        return false;
    if (g_str_equal(name, "filter") && g_ascii_strcasecmp(value, CLEARING) == 0)
        settings.cache.gate.kind = SC_FILTER_CLEARING;
    else if (!sc_settings_set(&settings, name, value, error))
        return false;
    return check_size(stage, &settings, error) &&
           sc_session_configure(stage->session, &settings, error);
}

/* A new setting can change how many files a page asks for, so the goal is counted from the end. */
bool sc_cue_set(ScStage *stage, const char *text, GError **error)
{
    const ScScript *script = sc_session_script(stage->session);
    const uint64_t waiting = sc_script_length(script) - stage->goal;
    const bool done = set(stage, text, error);

    stage->goal = sc_script_length(script) - MIN(waiting, sc_script_length(script));
    return done;
}
