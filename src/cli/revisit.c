#include "src/report/revisit.h"
#include "src/settings/settings.h"

enum { DEFAULT_TOP = 10, MAX_ABSENCES = 100, MAX_YEARS = 100 };

static const struct {
    const char *names[4];
    int64_t length;
} units[] = {
    {{"s", "", "sec", "second"}, G_TIME_SPAN_SECOND},
    {{"m", "min", "minute"}, G_TIME_SPAN_MINUTE},
    {{"h", "hour"}, G_TIME_SPAN_HOUR},
    {{"d", "day"}, G_TIME_SPAN_DAY},
    {{"w", "week"}, 7 * G_TIME_SPAN_DAY},
    {{"y", "year"}, 365 * G_TIME_SPAN_DAY},
};

/* 0 when @text names no unit. "M" may be months and "ms" is no plural, so neither is a minute. */
static int64_t unit_length(const char *text)
{
    g_autofree char *name = g_ascii_strdown(text, -1);
    if (strlen(name) > 3 && g_str_has_suffix(name, "s"))
        name[strlen(name) - 1] = '\0';
    for (size_t i = 0; i < G_N_ELEMENTS(units) && strcmp(text, "M") != 0; i++)
        for (size_t j = 0; j < G_N_ELEMENTS(units[i].names); j++)
            if (g_strcmp0(units[i].names[j], name) == 0)
                return units[i].length;
    return 0;
}

static bool parse_absence(const char *text, int64_t *time, GError **error)
{
    size_t digits = strspn(text, "0123456789.");
    g_autofree char *amount = g_strndup(text, digits);
    int64_t unit = unit_length(text + digits + strspn(text + digits, " "));
    double count;
    if (unit == 0 || !sc_parse_number(amount, &count, NULL) ||
        count * (double)unit > (double)(G_TIME_SPAN_DAY * 365 * MAX_YEARS)) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    "--after: \"%s\" is not a time from 0 to %dy; write it like 30s, 10m, 1.5h, "
                    "7d or 2w",
                    text, MAX_YEARS);
        return false;
    }
    *time = (int64_t)(count * (double)unit);
    return true;
}

/* Sets @times to the lengths of the labels that it returns. */
static GStrv read_absences(const ScArgs *args, int64_t times[MAX_ABSENCES], GError **error)
{
    g_autofree char *list = g_strdup("10m,1d,7d");
    if (sc_args_has(args, "after")) {
        g_free(list);
        list = g_strjoinv(",", (char **)sc_args_values(args, "after"));
    }
    g_auto(GStrv) labels = g_strsplit(list, ",", -1);
    if (labels[0] == NULL || g_strv_length(labels) > MAX_ABSENCES) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    "--after takes from 1 to %d times, such as 10m,1d,7d", MAX_ABSENCES);
        return NULL;
    }
    for (size_t i = 0; labels[i] != NULL; i++)
        if (!parse_absence(g_strstrip(labels[i]), &times[i], error))
            return NULL;
    return g_steal_pointer(&labels);
}

static bool read_settings(ScArgs *args, ScSettings *settings, GError **error)
{
    static const char *const names[] = {"browser", "capacity", "no-partition", "strict"};
    sc_settings_init(settings, 1);
    settings->cache.browser = sc_browser_at(0);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (sc_args_has(args, names[i]) &&
            !sc_settings_set(settings, names[i], sc_args_value(args, names[i]), error))
            return false;
    return true;
}

static bool run(ScArgs *args, GError **error)
{
    ScSettings settings;
    uint64_t top = DEFAULT_TOP;
    int64_t times[MAX_ABSENCES] = {0};
    g_auto(GStrv) labels = read_absences(args, times, error);
    if (labels == NULL || !read_settings(args, &settings, error) ||
        !sc_args_count(args, "top", 0, UINT32_MAX, &top, error))
        return false;

    ScTraceOptions options = sc_settings_trace(&settings);
    g_autoptr(ScCatalog) catalog = sc_catalog_new(&options);
    g_autoptr(ScRecording) recording = sc_recording_new(catalog);
    g_autoptr(ScStream) stream = sc_stream_open(sc_args_operands(args), &options, catalog, error);
    if (stream == NULL || !sc_recording_append_stream(recording, stream, error))
        return false;

    const ScCacheConfig config = sc_settings_cache(&settings, sc_catalog_distinct_urls(catalog));
    g_autoptr(GPtrArray) revisits = g_ptr_array_new_with_free_func((GDestroyNotify)sc_revisit_free);
    for (size_t i = 0; labels[i] != NULL; i++) {
        ScRevisit *revisit = sc_revisit_run(&config, recording, labels[i], times[i], error);
        if (revisit == NULL)
            return false;
        g_ptr_array_add(revisits, revisit);
    }
    if (sc_args_has(args, "json"))
        sc_revisits_print_json(revisits, config.browser, stdout);
    else
        sc_revisits_print(revisits, config.browser, top, stdout);
    return true;
}

static const char *browser_names(size_t index)
{
    return sc_browser_at(index) != NULL ? sc_browser_name(sc_browser_at(index)) : NULL;
}

static const ScOption options[] = {
    {.name = "after", .value = "TIMES", .help = "how long the visitor stays away (10m,1d,7d)"},
    {.name = "top", .value = "N", .help = "how many URLs to explain (10)"},
    {.name = "json", .help = "print one JSON object, with every URL"},
    {.name = "browser", .value = "NAME", .help = "whose rules apply", .choices = browser_names},
    {.name = "capacity", .value = "SIZE", .help = "of the cache (the browser's own)"},
    {.name = "no-partition", .help = "let all top-level sites share entries"},
    {.name = "strict", .help = "stop at a malformed entry"},
    {0},
};

const ScCommand sc_command_revisit = {
    .name = "revisit",
    .summary = "what a returning visitor would fetch again, and why",
    .operands = "FILE.har...",
    .example = "revisit site.har --after 10m,1d,7d",
    .details = "Plays the HAR through a browser's cache, waits, and plays it again as if nothing "
               "on the site had changed. For the URLs that cost the most it names the header to "
               "blame, and what to set instead.",
    .options = {options},
    .run = run,
};
