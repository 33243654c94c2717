#include "src/compare/jobs.h"

#include "config.h"
#include "src/compare/plan.h"
#include "src/settings/args.h"
#include "src/trace/io/stamp.h"
#include "src/util/output.h"
#include "src/util/shell.h"

#include <errno.h>
#include <sys/stat.h>

enum { NAME_LENGTH = 20 };

/* The settings that were given, and the usual values of the lists that were not. */
static void append_settings(GString *line, const ScArgs *args, const ScGrid *grid)
{
    g_autoptr(GPtrArray) options = sc_command_options(sc_args_command(args));

    for (guint i = 0; i < options->len; i++) {
        const char *name = ((const ScOption *)options->pdata[i])->name;
        g_autofree char *value = g_strdup(sc_args_value(args, name));

        for (ScDimension list = 0; list < SC_DIMENSIONS; list++) {
            if (options->pdata[i] == &sc_grid_options[list] && grid->values[list] != NULL) {
                g_free(value);
                value = g_strjoinv(",", grid->values[list]);
            }
        }
        if ((value == NULL && !sc_args_has(args, name)) ||
            g_strv_contains((const char *[]){"each", "jobs", "threads", NULL}, name))
            continue;
        for (const char *const *earlier = sc_args_values(args, name);
             ((const ScOption *)options->pdata[i])->repeats && earlier[1] != NULL; earlier++) {
            g_string_append_printf(line, " --%s", name);
            sc_shell_append(line, *earlier);
        }
        g_string_append_printf(line, " --%s", name);
        if (value != NULL)
            sc_shell_append(line, value);
    }
}

/* Tells one version of the file at @path from another, without reading it. */
static bool append_stamp(GString *stamp, const char *path, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    struct stat status = {0};

    if (strcmp(path, "-") != 0 && stat(path, &status) != 0)
        return SC_FAIL(error, SC_ERROR_IO, "cannot read %s: %s", path, g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "--jobs: %s is not a file that a job could read later; name files", path);

    g_autofree char *version = sc_file_stamp(path);
    g_string_append_printf(stamp, "\n%s\n%s", absolute, version != NULL ? version : "");
    return true;
}

static ScPlan *make_plan(const char *const *traces, const char *const *inputs, const char *settings,
                         GError **error)
{
    g_autoptr(GString) stamp = g_string_new(PACKAGE_STRING);
    g_autoptr(ScPlan) plan = sc_plan_new();

    g_string_append(stamp, settings);
    for (inputs += g_strv_length((char **)traces); *inputs != NULL; inputs++) {
        if (!append_stamp(stamp, *inputs, error))
            return NULL;
    }
    for (const size_t shared = stamp->len; *traces != NULL; traces++) {
        if (!append_stamp(g_string_truncate(stamp, shared), *traces, error))
            return NULL;

        g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, stamp->str, -1);
        name[NAME_LENGTH] = '\0';
        sc_plan_add(plan, *traces, name);
    }
    return g_steal_pointer(&plan);
}

static bool check_words(const char *const *words, GError **error)
{
    for (; *words != NULL; words++) {
        if (g_str_has_suffix(*words, "\n")) {
            g_autofree char *shown = sc_text_escape(*words, strlen(*words), false);

            return SC_FAIL(
                error, SC_ERROR_INVALID,
                "--jobs: \"%s\" ends in a line break, which a command on one line cannot "
                "pass on; rename it",
                shown);
        }
    }
    return true;
}

static bool make_folder(const char *folder, GError **error)
{
    g_autofree char *results = g_build_filename(folder, SC_JOBS_RESULTS, NULL);
    g_autofree char *commands = g_build_filename(folder, SC_JOBS_COMMANDS, NULL);
    g_autofree char *plan = g_build_filename(folder, SC_JOBS_PLAN, NULL);
    g_autoptr(ScPlan) earlier = sc_plan_read(plan);
    const char *in_the_way = g_file_test(plan, G_FILE_TEST_EXISTS) ? plan : commands;

    if (*folder == '\0')
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID, "--jobs: the folder's name is empty");
    else if (earlier == NULL && g_file_test(in_the_way, G_FILE_TEST_EXISTS))
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    "--jobs: %s is not from an earlier --jobs; move it, or choose another folder",
                    in_the_way);
    else if (g_mkdir_with_parents(results, 0777) != 0)
        g_set_error(error, SC_ERROR, SC_ERROR_IO, "cannot make the folder %s: %s", results,
                    g_strerror(errno));
    else
        return true;
    return false;
}

static ScOutput *open_in(const char *folder, const char *name, GStrv inputs, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);

    return sc_output_open(path, (const char *const *)inputs, error);
}

/* A job may start in any folder, with any PATH and shell. It takes one core unless told otherwise,
 * since whatever runs the jobs gives each core one. Returns how many are done already. */
static uint32_t print_commands(const char *folder, const ScArgs *args, const char *settings,
                               uint32_t threads, const ScPlan *plan, FILE *file)
{
    const char *const *traces = sc_args_operands(args);
    g_autofree char *here = g_get_current_dir();
    g_autofree char *found = g_find_program_in_path(sc_args_words(args)[0]);
    uint32_t done = 0;

    for (uint32_t i = 0; traces[i] != NULL; i++) {
        g_autofree char *result = sc_plan_result_path(plan, folder, i);
        g_autoptr(GString) line = g_string_new("cd");

        sc_shell_append(line, here);
        sc_shell_append(g_string_append(line, " && { test -e"), result);
        sc_shell_append(g_string_append(line, " ||"), found != NULL ? found : "splaycache");
        g_string_append_printf(line, " compare%s --threads %u --json", settings, MAX(threads, 1));
        sc_shell_append(g_string_append(line, " --output"), result);
        sc_shell_append(g_string_append(line, " --"), traces[i]);

        g_autofree char *command = sc_shell_for_any_shell(g_string_append(line, "; }")->str);
        fprintf(file, "%s\n", command);
        done += g_file_test(result, G_FILE_TEST_EXISTS) != 0;
    }
    return done;
}

static void print_next_steps(const char *folder, uint32_t count, uint32_t done)
{
    g_autofree char *path = g_build_filename(folder, SC_JOBS_COMMANDS, NULL);
    g_autofree char *commands = sc_shell_join((const char *[]){path, NULL});
    g_autofree char *merge = sc_shell_join((const char *[]){"splaycache", "merge", folder, NULL});

    printf("Wrote %s job%s to %s", sc_format_count(count).text, count == 1 ? "" : "s", commands);
    if (done > 0)
        printf(" (%s done already)", sc_format_count(done).text);
    printf(", a line each. Next:\n  parallel < %s\n  %s\n", commands, merge);
}

bool sc_jobs_write(const char *folder, const ScArgs *args, const ScGrid *grid, GError **error)
{
    const char *const *traces = sc_args_operands(args);
    g_auto(GStrv) inputs = sc_settings_inputs(args);
    g_autoptr(GString) settings = g_string_new(NULL);

    append_settings(settings, args, grid);

    g_autoptr(ScPlan) plan = make_plan(traces, (const char *const *)inputs, settings->str, error);
    g_autoptr(ScOutput) listing = NULL;
    g_autoptr(ScOutput) commands = NULL;

    if (plan == NULL || !check_words(sc_args_words(args), error) || !make_folder(folder, error) ||
        (listing = open_in(folder, SC_JOBS_PLAN, inputs, error)) == NULL ||
        (commands = open_in(folder, SC_JOBS_COMMANDS, inputs, error)) == NULL)
        return false;
    sc_plan_print(plan, sc_output_file(listing));

    const uint32_t done = print_commands(folder, args, settings->str, grid->base.trace.threads,
                                         plan, sc_output_file(commands));

    if (!sc_output_commit(listing, error) || !sc_output_commit(commands, error))
        return false;
    print_next_steps(folder, plan->traces->len, done);
    return true;
}
