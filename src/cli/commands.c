#include "src/cli/commands.h"

#include "config.h"
#include "src/cli/help.h"
#include "src/util/output.h"

extern const ScCommand sc_command_demo, sc_command_browse, sc_command_figure, sc_command_replay,
    sc_command_compare, sc_command_curve, sc_command_revisit, sc_command_record, sc_command_live,
    sc_command_describe, sc_command_convert, sc_command_generate, sc_command_merge,
    sc_command_filter, sc_command_iblt, sc_command_lesson, sc_command_quiz, sc_command_web,
    sc_command_homework, sc_command_grade, sc_command_help;

static const ScCommand *const commands[] = {
    &sc_command_demo,     &sc_command_browse,
    &sc_command_live,     &sc_command_replay,
    &sc_command_compare,  &sc_command_curve,
    &sc_command_revisit,  &sc_command_record,
    &sc_command_describe, &sc_command_convert,
    &sc_command_generate, &sc_command_merge,
    &sc_command_filter,   &sc_command_iblt,
    &sc_command_lesson,   &sc_command_quiz,
    &sc_command_figure,   &sc_command_web,
    &sc_command_homework, &sc_command_grade,
    &sc_command_help,     NULL,
};

const ScCommand sc_program = {
    .name = "splaycache",
    .summary = "a browser URL cache simulator: Bloom filter, splay tree and all",
    .example = "demo",
    .subcommands = commands,
};

const ScCommand *sc_command_find(const ScCommand *parent, const char *name)
{
    for (const ScCommand *const *command = parent->subcommands; command && *command; command++) {
        if (strcmp((*command)->name, name) == 0)
            return *command;
    }
    return NULL;
}

static bool refuse_name(const ScCommand *parent, const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);

    for (const ScCommand *const *command = parent->subcommands; *command != NULL; command++)
        g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "", (*command)->name);
    if (name == NULL)
        return SC_FAIL(error, SC_ERROR_INVALID, "%s needs one of %s", parent->name, names->str);
    return SC_FAIL(error, SC_ERROR_INVALID, "no command %s\"%s\"; choose from %s",
                   parent == &sc_program ? "or file " : "", name, names->str);
}

static bool is_help(const char *word)
{
    return g_strcmp0(word, "--help") == 0 || g_strcmp0(word, "-h") == 0;
}

/* Whether @word is for the screen, being an option or a trace, and not a misspelt command. */
static bool is_for_screen(const char *word)
{
    return word == NULL || word[0] == '-' || strpbrk(word, "./") != NULL ||
           g_file_test(word, G_FILE_TEST_EXISTS);
}

static bool run(const ScCommand *command, const char *const *words, size_t first, const char *path,
                GError **error)
{
    g_autoptr(ScArgs) args = sc_args_parse(command, words, first, error);
    if (args == NULL)
        return false;

    if (sc_args_has(args, "help") || sc_args_has(args, "help-all")) {
        sc_help_print(command, path, sc_args_has(args, "help-all"));
        return true;
    }
    return sc_args_check_operands(args, error) && command->run(args, error);
}

static bool dispatch(const char *const *words, GError **error)
{
    g_autoptr(GString) path = g_string_new("splaycache");
    const ScCommand *command = &sc_program;
    size_t next = 1;

    if (g_strcmp0(words[1], "--version") == 0) {
        puts(PACKAGE_STRING);
        return true;
    }
    for (; command->run == NULL; next++) {
        const char *word = words[next];
        const ScCommand *found = word != NULL ? sc_command_find(command, word) : NULL;

        if (is_help(word)) {
            sc_help_print(command, path->str, false);
            return true;
        }
        if (found == NULL && command == &sc_program && is_for_screen(word))
            return run(&sc_command_screen, words, next, path->str, error);
        if (found == NULL)
            return refuse_name(command, word, error);
        command = found;
        g_string_append_printf(path, " %s", word);
    }
    return run(command, words, next, path->str, error);
}

int sc_commands_run(const char *const *words)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ScOutput) standard = sc_output_open("-", NULL, NULL);

    if (dispatch(words, &error) && sc_output_commit(standard, &error))
        return 0;
    if (error == NULL)
        return 1;
    sc_warn("%s", error->message);
    if (error->domain == SC_OVER_BUDGET)
        return 3;
    return g_error_matches(error, SC_ERROR, SC_ERROR_INVALID) ? 2 : 1;
}
