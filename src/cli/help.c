/* --help, and `splaycache help`, which also prints the program's tables. */
#include "src/cli/help.h"

#include "cache/cache.h"
#include "src/cli/commands.h"
#include "src/trace/reader.h"

enum { WIDTH = 79, OPTION_INDENT = 23, COMMAND_INDENT = 12 };

static void print_row(const char *term, uint32_t indent, const char *text)
{
    sc_text_print_wrapped(stdout, term, indent, text, WIDTH);
}

char *sc_option_term(const ScOption *option)
{
    GString *term = g_string_new(NULL);

    if (option->letter != '\0')
        g_string_append_printf(term, "-%c, ", option->letter);
    g_string_append_printf(term, "--%s", option->name);
    if (option->value != NULL)
        g_string_append_printf(term, " %s", option->value);
    return g_string_free(term, false);
}

char *sc_option_text(const ScOption *option)
{
    if (option->choices == NULL)
        return g_strdup(option->help);

    g_autofree char *choices = sc_names_join(option->choices);
    return g_strdup_printf("%s: %s", option->help, choices);
}

char *sc_command_about(const ScCommand *command)
{
    return g_strdup_printf("%c%s. %s", g_ascii_toupper(command->summary[0]), command->summary + 1,
                           command->details != NULL ? command->details : "");
}

static void print_options(const ScCommand *command, bool all)
{
    g_autoptr(GPtrArray) options = sc_command_options(command);
    g_autoptr(GString) minor = g_string_new(NULL);

    for (uint32_t i = 0; i < options->len; i++) {
        const ScOption *option = options->pdata[i];

        if (all || !option->minor) {
            g_autofree char *term = sc_option_term(option);
            g_autofree char *indented = g_strconcat("  ", term, NULL);
            g_autofree char *text = sc_option_text(option);
            print_row(indented, OPTION_INDENT, text);
        } else if (g_str_has_suffix(option->name, "-column") && strstr(minor->str, "-column")) {
            continue; /* the first stands for its siblings, to keep the help to one screen */
        } else if (!g_str_has_prefix(option->name, "help")) {
            g_string_append_printf(minor, " --%s", option->name);
        }
    }
    if (minor->len > 0) {
        g_string_prepend(minor, "More (see --help-all):");
        print_row("", 0, minor->str);
    }
}

static void print_subcommands(const ScCommand *parent)
{
    for (const ScCommand *const *command = parent->subcommands; *command != NULL; command++) {
        g_autofree char *term = g_strconcat("  ", (*command)->name, NULL);
        print_row(term, COMMAND_INDENT, (*command)->summary);
    }
}

void sc_help_print(const ScCommand *command, const char *path, bool all)
{
    const bool group = command->subcommands != NULL;
    const char *operands = group ? "COMMAND" : command->operands;
    g_autofree char *about = sc_command_about(command);

    printf("Example: splaycache %s\n", command->example);
    if (group && command == &sc_program) {
        /* Its commands fill the rest of a screen. */
        printf("Usage:   %s COMMAND [--help], or for the screen [TRACE...] [--help-all]\n", path);
        print_subcommands(command);
        return;
    }
    printf("Usage:   %s%s%s [OPTION...]\n", path, operands != NULL && *operands != '\0' ? " " : "",
           operands != NULL ? operands : "");
    print_row("", 0, about);
    putchar('\n');
    if (group) {
        print_subcommands(command);
        printf("%s COMMAND --help shows a command's options.\n", path);
    } else {
        print_options(command, all);
    }
}

static void print_policies(void)
{
    for (size_t i = 0; sc_policy_at(i) != NULL; i++) {
        const ScPolicy *policy = sc_policy_at(i);

        print_row(policy->name, 10, policy->summary);
        for (size_t j = 0; j < SC_MAX_PARAMETERS && policy->parameters[j].name != NULL; j++) {
            const ScParameter *parameter = &policy->parameters[j];
            g_autofree char *term =
                g_strdup_printf("          :%s=%.15g", parameter->name, parameter->fallback);
            print_row(term, 28, parameter->summary);
        }
    }
}

static void print_formats(void)
{
    for (size_t i = 0; sc_format_name(i) != NULL; i++)
        print_row(sc_format_name(i), 16, sc_format_summary(i));
}

static void print_counters(void)
{
    for (size_t i = 0; sc_counter_at(i) != NULL; i++) {
        const ScCounterRow *figure = sc_counter_at(i);
        g_autofree char *name = figure->group != NULL
                                    ? g_strjoin(".", figure->group, figure->name, NULL)
                                    : g_strdup(figure->name);
        print_row(name, 26, figure->meaning);
    }
}

static const struct {
    const char *name;
    void (*print)(void);
} topics[] = {
    {"policies", print_policies},
    {"formats", print_formats},
    {"counters", print_counters},
};

/* The topics, and then the commands. */
static const char *subject_name(size_t index)
{
    if (index < G_N_ELEMENTS(topics))
        return topics[index].name;

    const ScCommand *command = sc_program.subcommands[index - G_N_ELEMENTS(topics)];
    return command != NULL ? command->name : NULL;
}

static bool run(ScArgs *args, GError **error)
{
    const char *const *words = sc_args_operands(args);
    size_t index;

    if (words[0] == NULL) {
        sc_help_print(&sc_program, sc_program.name, false);
        return true;
    }
    if (!sc_names_find(subject_name, "topic", words[0], &index, error))
        return false;
    if (index < G_N_ELEMENTS(topics)) {
        topics[index].print();
        return true;
    }

    const ScCommand *command = sc_program.subcommands[index - G_N_ELEMENTS(topics)];
    const ScCommand *inner = words[1] != NULL ? sc_command_find(command, words[1]) : NULL;
    g_autofree char *path =
        g_strjoin(" ", sc_program.name, command->name, inner != NULL ? inner->name : NULL, NULL);
    sc_help_print(inner != NULL ? inner : command, path, true);
    return true;
}

const ScCommand sc_command_help = {
    .name = "help",
    .summary = "explain a command, or list the policies, formats or counters",
    .operands = "[TOPIC...]",
    .example = "help policies",
    .operand_choices = subject_name,
    .run = run,
};
