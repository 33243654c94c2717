#include "src/revisit/revisit.h"
#include "src/cli/record.h"
#include "src/compare/lists.h"
#include "src/report/outputs.h"
#include "src/revisit/servers.h"
#include "src/trace/browser/watch.h"
#include "src/trace/format.h"
#include "src/util/units.h"

#include <errno.h>

enum { DEFAULT_TOP = 10, MAX_ABSENCES = 100 };

/* An array of ScAbsence, whose labels last as long as @args. */
static GArray *read_absences(ScArgs *args, GError **error)
{
    g_autofree char *list = sc_list_given(args, "after");
    GStrv labels = g_strsplit(list != NULL ? list : "10m,1d,7d", ",", -1);
    sc_args_keep(args, labels, (GDestroyNotify)g_strfreev);
    if (labels[0] == NULL || g_strv_length(labels) > MAX_ABSENCES) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    "--after takes from 1 to %d times, such as 10m,1d,7d", MAX_ABSENCES);
        return NULL;
    }
    g_autoptr(GArray) absences = g_array_new(false, false, sizeof(ScAbsence));
    for (size_t i = 0; labels[i] != NULL; i++) {
        ScAbsence absence = {.label = g_strstrip(labels[i])};
        if (!sc_parse_duration(absence.label, &absence.length, error)) {
            g_prefix_error(error, "--after: ");
            return NULL;
        }
        g_array_append_val(absences, absence);
    }
    return g_steal_pointer(&absences);
}

/* An array of ScSettings, one for each browser. */
static GArray *read_settings(ScArgs *args, GError **error)
{
    static const char *const names[] = {"capacity", "no-partition", "strict"};
    ScSettings settings;
    sc_settings_init(&settings, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (sc_args_has(args, names[i]) &&
            !sc_settings_set(&settings, names[i], sc_args_value(args, names[i]), error))
            return NULL;

    const char *given = sc_args_value(args, "browser");
    g_autofree char *list =
        g_ascii_strdown(given != NULL ? given : sc_browser_name(sc_browser_at(0)), -1);
    g_auto(GStrv) browsers = sc_list_split("browser", list, error);
    if (browsers == NULL)
        return NULL;
    g_autoptr(GArray) all = g_array_new(false, false, sizeof(ScSettings));
    for (char **browser = browsers; *browser != NULL; browser++) {
        if (!sc_settings_set(&settings, "browser", *browser, error))
            return NULL;
        g_array_append_val(all, settings);
    }
    return g_steal_pointer(&all);
}

static bool read_limits(const ScArgs *args, ScRevisitQuestion *question, GError **error)
{
    const char *bytes = sc_args_value(args, "max-bytes");
    if (bytes != NULL && !sc_parse_bytes(bytes, &question->budget.bytes, error))
        return SC_FAIL_AT(error, "--max-bytes: ");
    return sc_args_choice(args, "fail-on", &(size_t){0}, error) &&
           sc_args_choice(args, "server", &question->server, error) &&
           sc_args_count(args, "max-requests", 0, INT64_MAX, &question->budget.requests, error) &&
           sc_args_count(args, "top", 0, UINT32_MAX, &question->top, error);
}

static bool is_pipe(const char *path)
{
    return strcmp(path, "-") == 0 ||
           (g_file_test(path, G_FILE_TEST_EXISTS) &&
            !g_file_test(path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR));
}

/* @inputs are all the files to be read. */
static bool check_question(const ScRevisitQuestion *question, const char *const *inputs,
                           GError **error)
{
    for (const char *const *path = inputs; *path != NULL; path++) {
        if (question->settings->len > 1 && is_pipe(*path))
            return SC_FAIL(
                error, SC_ERROR_INVALID,
                "each browser reads the HAR anew, so save it to a file rather than a pipe");
        if (!is_pipe(*path) && !sc_is_http_url(sc_span(*path)) && strstr(*path, ".har") == NULL &&
            !g_file_test(*path, G_FILE_TEST_EXISTS))
            return SC_FAIL(error, SC_ERROR_IO,
                           "%s: there is no such file, and a URL begins with http:// or https://",
                           *path);
    }
    if (question->against != NULL && question->changed != NULL)
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "--against finds what changed by itself; leave out --changed");
    return true;
}

static void close_file(void *file)
{
    fclose(file);
}

/* Records a visit to @urls, and returns the path of its HAR, which lasts as long as @args. */
static const char *record(ScArgs *args, const char *const *urls, GError **error)
{
    FILE *file = tmpfile();
    if (file != NULL)
        sc_args_keep(args, file, close_file);
    if (file != NULL && !sc_record(args, urls, file, error))
        return NULL;
    if (file == NULL || fflush(file) != 0) {
        g_set_error(error, SC_ERROR, SC_ERROR_IO, "cannot keep the visit in a temporary file: %s",
                    g_strerror(errno));
        return NULL;
    }
    char *path = sc_path_of_temporary(file);
    sc_args_keep(args, path, g_free);
    return path;
}

/* Puts recordings in place of the URLs in @question. @recorded has room for a path and a NULL. */
static bool record_urls(ScArgs *args, ScRevisitQuestion *question, const char **recorded,
                        GError **error)
{
    if (sc_is_http_url(sc_span(question->paths[0]))) {
        recorded[0] = record(args, question->paths, error);
        question->paths = recorded;
        if (recorded[0] == NULL)
            return false;
    }
    if (question->against == NULL || !sc_is_http_url(sc_span(question->against)))
        return true;
    question->against = record(args, (const char *const[]){question->against, NULL}, error);
    return question->against != NULL;
}

static bool answer(const ScRevisitQuestion *question, ScOutputs *outputs, GError **error)
{
    g_autoptr(ScRevisit) revisit = sc_revisit_new(question, error);
    if (revisit == NULL)
        return false;
    g_autoptr(ScReport) report = sc_revisit_report(revisit);
    if (!sc_outputs_write(outputs, report, error))
        return false;
    g_autofree char *failure = sc_revisit_failure(revisit);
    if (failure != NULL)
        g_set_error_literal(error, SC_OVER_BUDGET, 0, failure);
    return failure == NULL;
}

static bool run(ScArgs *args, GError **error)
{
    g_autoptr(GArray) absences = read_absences(args, error);
    g_autoptr(GArray) settings = absences != NULL ? read_settings(args, error) : NULL;
    ScRevisitQuestion question = {
        .paths = sc_args_operands(args),
        .against = sc_args_value(args, "against"),
        .sets = sc_args_values(args, "set"),
        .changed = sc_args_values(args, "changed"),
        .versioned = sc_args_values(args, "versioned"),
        .allowed = sc_args_values(args, "allow"),
        .fail_on_hazards = sc_args_has(args, "fail-on"),
        .settings = settings,
        .absences = absences,
        .budget = {SC_NO_BUDGET, SC_NO_BUDGET},
        .top = DEFAULT_TOP,
    };
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)question.paths);
    g_strv_builder_add_many(builder, question.against, NULL);
    g_auto(GStrv) files = g_strv_builder_end(builder);
    const char *const *inputs = (const char *const *)files;
    if (settings == NULL || !read_limits(args, &question, error) ||
        !check_question(&question, inputs, error))
        return false;

    g_autoptr(ScOutputs) outputs = sc_outputs_open(args, inputs, error);
    const char *recorded[2] = {NULL};
    return outputs != NULL && record_urls(args, &question, recorded, error) &&
           answer(&question, outputs, error);
}

static const char *check_names(size_t index)
{
    return index == 0 ? "hazards" : NULL;
}

static const char *browser_names(size_t index)
{
    return sc_browser_at(index) != NULL ? sc_browser_name(sc_browser_at(index)) : NULL;
}

static const ScOption options[] = {
    {.name = "after", .value = "TIMES", .help = "how long the visitor stays away (10m,1d,7d)"},
    {.name = "browser", .value = "A,B", .help = "whose rules apply", .choices = browser_names},
    {.name = "set", .value = "RULE", .help = "try a header: '*.js Cache-Control: max-age=3600'"},
    {.name = "changed", .value = "PATTERN", .help = "these were deployed anew between the visits"},
    {.name = "against", .value = "FILE", .help = "an earlier release: its HAR, or its URL"},
    {.name = "versioned", .value = "PATTERN", .help = "every change gives these a new URL"},
    {.name = "server", .value = "NAME", .help = "whose lines to print", .choices = sc_server_name},
    {.name = "fail-on", .value = "WHAT", .help = "exit with 3 on any", .choices = check_names},
    {.name = "allow", .value = "PATTERN", .help = "accept the hazards and unknowns of these URLs"},
    {.name = "max-bytes", .value = "SIZE", .help = "exit with 3 if a return visit fetches more"},
    {.name = "max-requests",
     .value = "N",
     .help = "exit with 3 if it makes more requests",
     .minor = true},
    {.name = "top", .value = "N", .help = "how many URLs each list shows (10)", .minor = true},
    {.name = "capacity",
     .value = "SIZE",
     .help = "of the cache (the browser's own)",
     .minor = true},
    {.name = "no-partition", .help = "let all top-level sites share entries", .minor = true},
    {.name = "strict", .help = "stop at a malformed entry", .minor = true},
    {0},
};

const ScCommand sc_command_revisit = {
    .name = "revisit",
    .summary = "what a returning visitor would fetch again, and why",
    .operands = "FILE.har|URL...",
    .example = "revisit http://localhost:8080/ --fail-on hazards",
    .details = "Plays a HAR through a browser's cache, waits, and plays it again; URLs are first "
               "recorded in a headless Chromium. It names what could leave a visitor with a stale "
               "or broken site, what to set instead, what that risks and what it saves.",
    .options = {options, sc_report_options, sc_record_options},
    .run = run,
};
