#include "src/manual/manual.h"

#include <stdio.h>

static void print_names(ScNames names)
{
    for (size_t i = 0; names != NULL && names(i) != NULL; i++)
        printf(" %s", names(i));
}

/* Rows of the template's table, whose keys are "path:", "path:-" and "path:--option". */
void sc_manual_print_completion(const ScCommand *command, const char *path)
{
    g_autoptr(GPtrArray) options = sc_command_options(command);

    printf("        ['%s:']='", path);
    for (const ScCommand *const *inner = command->subcommands; inner && *inner; inner++)
        printf(" %s", (*inner)->name);
    print_names(command->operand_choices);

    printf("'\n        ['%s:-']='", path);
    for (uint32_t i = 0; i < options->len; i++)
        printf(" --%s", ((const ScOption *)options->pdata[i])->name);
    puts("'");

    for (uint32_t i = 0; i < options->len; i++) {
        const ScOption *option = options->pdata[i];
        if (option->value == NULL)
            continue;
        printf("        ['%s:--%s']='", path, option->name);
        print_names(option->choices);
        puts("'");
    }
}
