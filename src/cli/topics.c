/* `splaycache help`: a command's help, or one of the program's tables. */
#include "cache/cache.h"
#include "src/cli/commands.h"
#include "src/cli/help.h"
#include "src/trace/reader.h"

#include <stdio.h>

static void print_policies(void)
{
    for (size_t i = 0; sc_policy_at(i) != NULL; i++) {
        const ScPolicy *policy = sc_policy_at(i);

        sc_help_print_row(policy->name, 10, policy->summary);
        for (size_t j = 0; j < SC_MAX_PARAMETERS && policy->parameters[j].name != NULL; j++) {
            const ScParameter *parameter = &policy->parameters[j];
            g_autofree char *term =
                g_strdup_printf("          :%s=%.15g", parameter->name, parameter->fallback);
            sc_help_print_row(term, 28, parameter->summary);
        }
    }
}

static void print_formats(void)
{
    for (size_t i = 0; sc_format_name(i) != NULL; i++)
        sc_help_print_row(sc_format_name(i), 16, sc_format_summary(i));
}

static void print_counters(void)
{
    for (size_t i = 0; sc_counter_at(i) != NULL; i++) {
        const ScCounterRow *figure = sc_counter_at(i);
        g_autofree char *name = figure->group != NULL
                                    ? g_strjoin(".", figure->group, figure->name, NULL)
                                    : g_strdup(figure->name);
        sc_help_print_row(name, 26, figure->meaning);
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
