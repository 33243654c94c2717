/* manual roff|completion < TEMPLATE: copies the template, filling in its line "@COMMANDS@". */
#include "src/manual/manual.h"

#include "src/cli/commands.h"

#include <stdio.h>

typedef void (*Printer)(const ScCommand *command, const char *path);

static void print_commands(Printer print)
{
    ScCommand top = sc_command_screen;

    top.subcommands = sc_program.subcommands;
    print(&top, "");
    for (const ScCommand *const *outer = sc_program.subcommands; *outer != NULL; outer++) {
        print(*outer, (*outer)->name);
        for (const ScCommand *const *inner = (*outer)->subcommands; inner && *inner; inner++) {
            g_autofree char *path = g_strjoin(" ", (*outer)->name, (*inner)->name, NULL);
            print(*inner, path);
        }
    }
}

int main(int argc, char **argv)
{
    const bool roff = argc > 1 && strcmp(argv[1], "roff") == 0;
    g_autofree char *line = NULL;
    size_t room = 0;

    while (getline(&line, &room, stdin) > 0) {
        if (strstr(line, "@COMMANDS@") != NULL)
            print_commands(roff ? sc_manual_print_roff : sc_manual_print_completion);
        else
            fputs(line, stdout);
    }
    return fflush(stdout) != 0;
}
