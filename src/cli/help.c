#include "src/cli/help.h"

#include "src/cli/commands.h"
#include "src/settings/args.h"

#include <stdio.h>

enum { WIDTH = 79, OPTION_INDENT = 23, COMMAND_INDENT = 12 };

void sc_help_print_row(const char *term, uint32_t indent, const char *text)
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
            sc_help_print_row(indented, OPTION_INDENT, text);
        } else if (g_str_has_suffix(option->name, "-column") && strstr(minor->str, "-column")) {
            continue; /* the first stands for its siblings, to keep the help to one screen */
        } else if (!g_str_has_prefix(option->name, "help")) {
            g_string_append_printf(minor, " --%s", option->name);
        }
    }
    if (minor->len > 0) {
        g_string_prepend(minor, "More (see --help-all):");
        sc_help_print_row("", 0, minor->str);
    }
}

static void print_subcommands(const ScCommand *parent)
{
    for (const ScCommand *const *command = parent->subcommands; *command != NULL; command++) {
        g_autofree char *term = g_strconcat("  ", (*command)->name, NULL);
        sc_help_print_row(term, COMMAND_INDENT, (*command)->summary);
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
    sc_help_print_row("", 0, about);
    putchar('\n');
    if (group) {
        print_subcommands(command);
        printf("%s COMMAND --help shows a command's options.\n", path);
    } else {
        print_options(command, all);
    }
}
