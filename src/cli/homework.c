#include "src/homework/folder.h"
#include "src/settings/command.h"

extern const ScCommand sc_command_homework_set, sc_command_homework_mark,
    sc_command_homework_settle, sc_command_homework_export;

static bool run_key(ScArgs *args, GError **error)
{
    const char *const *operands = sc_args_operands(args);
    g_autoptr(ScAssignment) assignment = sc_folder_load(operands[0], error);
    if (assignment == NULL)
        return false;

    const ScStudent *student = sc_assignment_find(assignment, operands[1], error);
    if (student == NULL)
        return false;

    g_autoptr(ScSheet) sheet = sc_assignment_sheet(assignment, student);

    sc_sheet_print(sheet, true, stdout);
    return true;
}

static const ScCommand key = {
    .name = "key",
    .summary = "print one student's worked key",
    .operands = "DIR ID",
    .example = "homework key week3 s1042",
    .run = run_key,
};

const ScCommand sc_command_homework = {
    .name = "homework",
    .summary = "set and mark a different worksheet for each student",
    .example = "homework set week3 --roster class.csv --topic eviction,bloom",
    .details = "A DIR whose name ends in .zip is the same folder, kept as one zip file.",
    .subcommands =
        (const ScCommand *const[]){&sc_command_homework_set, &key, &sc_command_homework_mark,
                                   &sc_command_homework_settle, &sc_command_homework_export, NULL},
};
