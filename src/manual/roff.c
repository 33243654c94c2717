#include "src/manual/manual.h"

#include "src/cli/help.h"
#include "src/settings/settings.h"

#include <stdio.h>

/* Prints @request (or nothing), and then @text as a line that roff takes literally. */
static void print_text(const char *request, const char *text)
{
    g_autoptr(GString) line = g_string_new(text);

    g_string_replace(line, "\\", "\\e", 0);
    g_string_replace(line, "-", "\\-", 0);
    g_string_replace(line, "\n", " ", 0);
    printf("%s\\&%s\n", request, line->str);
}

static void print_option(const ScOption *option)
{
    g_autofree char *term = sc_option_term(option);
    g_autofree char *text = sc_option_text(option);

    print_text(".TP\n.B ", term);
    print_text("", text);
}

static void print_list(const char *heading, const ScOption *options)
{
    printf(".SH %s\n", heading);
    for (; options->name != NULL; options++)
        print_option(options);
}

void sc_manual_print_roff(const ScCommand *command, const char *path)
{
    if (*path == '\0') {
        print_list("CACHE OPTIONS", sc_cache_options);
        print_list("TRACE OPTIONS", sc_trace_options);
        puts(".SH COMMANDS");
    }
    if (command->run == NULL)
        return;

    g_autofree char *heading =
        g_strconcat("splaycache ", path, *path != '\0' ? " " : "", command->operands, NULL);
    g_autofree char *about = sc_command_about(command);
    g_autofree char *example = g_strconcat("Example: splaycache ", command->example, NULL);

    print_text(".SS ", heading);
    print_text("", about);
    for (size_t i = 0; i < G_N_ELEMENTS(command->options); i++) {
        if (command->options[i] == sc_cache_options || command->options[i] == sc_trace_options)
            printf("Takes the %s options.\n",
                   command->options[i] == sc_cache_options ? "cache" : "trace");
    }
    print_text(".PP\n", example);

    for (size_t i = 0; i < G_N_ELEMENTS(command->options); i++) {
        const ScOption *option = command->options[i];
        if (option == sc_cache_options || option == sc_trace_options)
            continue;
        for (; option != NULL && option->name != NULL; option++)
            print_option(option);
    }
}
