#include "src/compare/jobs.h"

#include "config.h"
#include "src/trace/io/stamp.h"
#include "src/util/output.h"
#include "src/util/shell.h"

#include <errno.h>
#include <sys/stat.h>

#define RESULTS "results"

enum { NAME_LENGTH = 20 };

typedef struct yajl_val_s Tree;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tree, yajl_tree_free)

static char *result_path(const char *folder, const char *name)
{
    g_autofree char *file = g_strconcat(name, ".json", NULL);

    return g_build_filename(folder, RESULTS, file, NULL);
}

/* NULL with no error when the file is there but is not ours. */
static Tree *read_tree(const char *path, GError **error)
{
    g_autofree char *text = NULL;

    if (!g_file_get_contents(path, &text, NULL, error))
        return NULL;

    g_autoptr(Tree) tree = yajl_tree_parse(text, NULL, 0);
    yajl_val schema = sc_json_member(tree, "schema", yajl_t_number);

    return schema != NULL && strcmp(schema->u.number.r, "1") == 0 ? g_steal_pointer(&tree) : NULL;
}

bool sc_jobs_read(const char *folder, GStrv *traces, GStrv *results)
{
    g_autofree char *path = g_build_filename(folder, SC_JOBS_PLAN, NULL);
    g_autoptr(Tree) tree = read_tree(path, NULL);
    yajl_val jobs = sc_json_member(tree, "jobs", yajl_t_array);
    const size_t count = jobs != NULL ? jobs->u.array.len : 0;

    *traces = g_new0(char *, count + 1);
    *results = g_new0(char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        yajl_val trace = sc_json_member(jobs->u.array.values[i], "trace", yajl_t_string);
        yajl_val name = sc_json_member(jobs->u.array.values[i], "result", yajl_t_string);

        if (trace == NULL || name == NULL)
            return false;
        (*traces)[i] = g_strdup(trace->u.string);
        (*results)[i] = result_path(folder, name->u.string);
    }
    return count > 0;
}

ScResults *sc_jobs_read_result(const char *path, GError **error)
{
    g_autoptr(Tree) tree = read_tree(path, error);

    return tree != NULL ? sc_results_read(tree) : NULL;
}

static void print_plan(const char *const *traces, GStrv names, FILE *file)
{
    g_autoptr(ScJson) json = sc_json_new(file);

    sc_json_begin_object(json, NULL);
    sc_json_count(json, "schema", 1);
    sc_json_begin_array(json, "jobs");
    for (guint i = 0; traces[i] != NULL; i++) {
        sc_json_begin_object(json, NULL);
        sc_json_string(json, "trace", traces[i]);
        sc_json_string(json, "result", names[i]);
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
    sc_json_end_object(json);
}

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

/* The name of each trace's result. */
static GStrv name_results(const char *const *traces, const char *const *inputs,
                          const char *settings, GError **error)
{
    g_autoptr(GString) stamp = g_string_new(PACKAGE_STRING);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();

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
        g_strv_builder_add(names, name);
    }
    return g_strv_builder_end(names);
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
    g_autofree char *results = g_build_filename(folder, RESULTS, NULL);
    g_autofree char *commands = g_build_filename(folder, SC_JOBS_COMMANDS, NULL);
    g_autofree char *plan = g_build_filename(folder, SC_JOBS_PLAN, NULL);
    g_auto(GStrv) earlier_traces = NULL;
    g_auto(GStrv) earlier_results = NULL;
    const char *in_the_way = g_file_test(plan, G_FILE_TEST_EXISTS) ? plan : commands;

    if (*folder == '\0')
        return SC_FAIL(error, SC_ERROR_INVALID, "--jobs: the folder's name is empty");
    if (!sc_jobs_read(folder, &earlier_traces, &earlier_results) &&
        g_file_test(in_the_way, G_FILE_TEST_EXISTS))
        return SC_FAIL(
            error, SC_ERROR_INVALID,
            "--jobs: %s is not from an earlier --jobs; move it, or choose another folder",
            in_the_way);
    if (g_mkdir_with_parents(results, 0777) != 0)
        return SC_FAIL(error, SC_ERROR_IO, "cannot make the folder %s: %s", results,
                       g_strerror(errno));
    return true;
}

static ScOutput *open_in(const char *folder, const char *name, GStrv inputs, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);

    return sc_output_open(path, (const char *const *)inputs, error);
}

/* A job may start in any folder, with any PATH and shell. It takes one core unless told otherwise,
 * since whatever runs the jobs gives each core one. Returns how many are done already. */
static uint32_t print_commands(const char *folder, const ScArgs *args, const char *settings,
                               uint32_t threads, GStrv names, FILE *file)
{
    const char *const *traces = sc_args_operands(args);
    g_autofree char *here = g_get_current_dir();
    g_autofree char *found = g_find_program_in_path(sc_args_words(args)[0]);
    uint32_t done = 0;

    for (uint32_t i = 0; traces[i] != NULL; i++) {
        g_autofree char *result = result_path(folder, names[i]);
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

    g_auto(GStrv) names = name_results(traces, (const char *const *)inputs, settings->str, error);
    g_autoptr(ScOutput) listing = NULL;
    g_autoptr(ScOutput) commands = NULL;

    if (names == NULL || !check_words(sc_args_words(args), error) || !make_folder(folder, error) ||
        (listing = open_in(folder, SC_JOBS_PLAN, inputs, error)) == NULL ||
        (commands = open_in(folder, SC_JOBS_COMMANDS, inputs, error)) == NULL)
        return false;
    print_plan(traces, names, sc_output_file(listing));

    const uint32_t done = print_commands(folder, args, settings->str, grid->base.trace.threads,
                                         names, sc_output_file(commands));

    if (!sc_output_commit(listing, error) || !sc_output_commit(commands, error))
        return false;
    print_next_steps(folder, g_strv_length(names), done);
    return true;
}
