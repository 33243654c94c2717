/* Settings from a command line, and what follows from them. options.c has their table. */
#include "src/settings/settings.h"

#include "cache/policy/exec.h"
#include "cache/policy/plugin.h"

/* Only compare and curve can work from a sample, so the last list is for command lines alone. */
static const ScOption *const lists[] = {sc_cache_options, sc_tier_options, sc_warm_up_options,
                                        sc_trace_options, sc_sample_options};

void sc_settings_init(ScSettings *settings, uint64_t entries)
{
    *settings = (ScSettings){.capacity.capacity.amount = entries,
                             .cache.gate.fp_rate = 0.01,
                             .cache.sort = SC_SORT_NUMBERS};
    sc_policy_choose("lru", &settings->cache.policy, NULL);
}

static bool apply(const ScOption *option, ScSettings *settings, const char *value, GError **error)
{
    if (option->value != NULL && value == NULL)
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID, "a value is missing");
    else if (option->apply(settings, value, error))
        return true;
    return SC_FAIL_AT(error, "--%s: ", option->name);
}

bool sc_settings_set(ScSettings *settings, const char *name, const char *value, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);

    for (size_t i = 0; i + 1 < G_N_ELEMENTS(lists); i++) {
        for (const ScOption *option = lists[i]; option->name != NULL; option++) {
            if (option->apply == NULL)
                continue;
            if (strcmp(option->name, name) == 0)
                return apply(option, settings, value, error);
            g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "", option->name);
        }
    }
    return SC_FAIL(error, SC_ERROR_INVALID, "no setting \"%s\"; choose from %s", name, names->str);
}

static bool apply_given(const ScOption *option, ScSettings *settings, const ScArgs *args,
                        GError **error)
{
    if (!option->repeats)
        return apply(option, settings, sc_args_value(args, option->name), error);
    for (const char *const *value = sc_args_values(args, option->name); *value != NULL; value++) {
        if (!apply(option, settings, *value, error))
            return false;
    }
    return true;
}

/* Why the option @name can change nothing under @settings, or NULL if it can. */
static const char *why_idle(const char *name, const ScSettings *settings, const ScArgs *args)
{
    const ScCacheConfig *cache = &settings->cache;
    const ScSpan option = sc_span(name);

    if (sc_span_is_among(option, "fp-rate filter-cells hashes hash") &&
        g_strcmp0(sc_args_value(args, "filter"), "none") == 0)
        return "--filter none has no filter";
    if (sc_span_is(option, "fp-rate") && sc_args_has(args, "filter-cells"))
        return "--filter-cells sets the filter's size";
    if (sc_span_is(option, "sort") && cache->index == SC_INDEX_HASH && !sc_args_has(args, "policy"))
        return "--index hash keeps no tree";
    if (sc_span_is(option, "no-partition") && cache->browser == NULL)
        return "only a browser's rules have partitions";
    if (sc_span_is(option, "cache-status") && cache->browser != NULL)
        return "a browser's rules decide what is stored; add --browser none";
    if (sc_span_is(option, "format") && settings->trace.reader.log_format != NULL)
        return "--log-format gives the format";
    return NULL;
}

static void warn_of_idle_options(const ScSettings *settings, const ScArgs *args)
{
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (const ScOption *option = lists[i]; option->name != NULL; option++) {
            const char *why =
                sc_args_has(args, option->name) ? why_idle(option->name, settings, args) : NULL;

            if (why != NULL)
                sc_warn("--%s has no effect here: %s", option->name, why);
        }
    }
}

void sc_settings_suit_trace(ScSettings *settings, const char *const *paths)
{
    if (settings->browser_given)
        return;
    settings->trace.found_no_headers = !sc_trace_has_headers(paths, &settings->trace.reader);
    settings->cache.browser = settings->trace.found_no_headers ? NULL : sc_browser_at(0);
}

/* For a command whose operands are traces, and that can apply a browser's rules. */
static void suit_operands(ScSettings *settings, ScArgs *args)
{
    const char *const *paths = sc_args_operands(args);

    if (sc_args_option(args, "browser") == NULL || sc_args_option(args, "format") == NULL ||
        paths[0] == NULL || settings->browser_given)
        return;
    if (!sc_trace_can_reread((const char *const[]){paths[0], NULL})) {
        settings->trace.reader.pipe_start = sc_pipe_start_new();
        sc_args_keep(args, settings->trace.reader.pipe_start, (GDestroyNotify)sc_pipe_start_free);
    }
    sc_settings_suit_trace(settings, paths);
}

bool sc_settings_read(ScSettings *settings, ScArgs *args, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (const ScOption *option = lists[i]; option->name != NULL; option++) {
            if (option->apply != NULL && sc_args_option(args, option->name) == option &&
                sc_args_has(args, option->name) && !apply_given(option, settings, args, error))
                return false;
        }
    }
    suit_operands(settings, args);
    warn_of_idle_options(settings, args);

    if (sc_args_has(args, "blocklist")) {
        ScBlocklist *blocklist = sc_blocklist_load(sc_args_value(args, "blocklist"), error);
        if (blocklist == NULL)
            return false;
        if (sc_blocklist_is_empty(blocklist))
            sc_warn("%s: no entries, so nothing is blocked", sc_args_value(args, "blocklist"));
        if (sc_blocklist_unused_rules(blocklist) > 0)
            sc_warn("%s: left out %s of its rules; only those like ||host^ can be used",
                    sc_args_value(args, "blocklist"),
                    sc_format_count(sc_blocklist_unused_rules(blocklist)).text);
        if (settings->trace.ignored_query != NULL)
            sc_warn("the blocklist sees URLs without the ignored parameters, so a rule that names "
                    "one blocks nothing");
        sc_args_keep(args, blocklist, (GDestroyNotify)sc_blocklist_free);
        settings->cache.blocklist = blocklist;
    }
    return true;
}

/* Adds the files that the @policies name: plug-ins, and the words of a command that are files. */
static void add_policy_files(GStrvBuilder *inputs, const char *const *policies)
{
    for (; policies != NULL && *policies != NULL; policies++) {
        g_auto(GStrv) items = g_strsplit(*policies, ",", -1);

        for (char **item = items; *item != NULL; item++) {
            ScSpan policy = sc_span(g_strstrip(*item));
            g_auto(GStrv) words = NULL;

            sc_span_skip(&policy, "policy="); /* in a tier */
            if (!sc_span_skip(&policy, SC_EXEC_PREFIX)) {
                if (sc_plugin_is_path(policy.bytes))
                    g_strv_builder_add(inputs, policy.bytes);
            } else if (g_shell_parse_argv(policy.bytes, NULL, &words, NULL)) {
                for (char **word = words; *word != NULL; word++) {
                    if (g_file_test(*word, G_FILE_TEST_IS_REGULAR))
                        g_strv_builder_add(inputs, *word);
                }
            }
        }
    }
}

GStrv sc_settings_inputs(const ScArgs *args)
{
    g_autoptr(GStrvBuilder) inputs = g_strv_builder_new();

    g_strv_builder_addv(inputs, (const char **)sc_args_operands(args));
    g_strv_builder_add_many(inputs, sc_args_value(args, "blocklist"), NULL);
    add_policy_files(inputs, sc_args_values(args, "policy"));
    add_policy_files(inputs, sc_args_values(args, "then"));
    return g_strv_builder_end(inputs);
}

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
