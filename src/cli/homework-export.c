#include "src/cli/homework.h"
#include "src/homework/export/export.h"
#include "src/homework/folder.h"
#include "src/util/output.h"

enum { USUAL_VARIANTS = 50, MAX_VARIANTS = 1000, ID_DIGITS = 16 };

typedef struct {
    const ScAssignment *assignment;
    const GPtrArray *pools;
} Export;

static bool write_file(const Export *export, const char *path, bool as_qti, GError **error)
{
    const ScAssignment *assignment = export->assignment;
    g_autofree char *title = sc_text_escape(assignment->title, strlen(assignment->title), false);
    g_autofree char *id = sc_assignment_derive(assignment, "export", "");
    g_autoptr(ScOutput) output = sc_output_open(path, NULL, error);

    if (output == NULL)
        return false;
    id[ID_DIGITS] = '\0';
    if (!as_qti)
        sc_export_moodle(title, export->pools, sc_output_file(output));
    else if (!sc_export_qti(title, id, export->pools, sc_output_file(output), error))
        return false;
    return sc_output_commit(output, error);
}

/* @path may be NULL. An export holds answers, so it may not even lie beside the sheets. */
static bool check_path(const ScAssignment *assignment, const char *path, GError **error)
{
    if (path == NULL || !sc_folder_owns(assignment, path))
        return true;
    g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                "%s is among the assignment's own files, which are also an input; choose another "
                "file",
                path);
    return false;
}

static bool run(ScArgs *args, GError **error)
{
    const char *moodle = sc_args_value(args, "moodle");
    const char *qti = sc_args_value(args, "qti");
    uint64_t variants = USUAL_VARIANTS;

    if (g_strcmp0(moodle, qti) == 0) {
        g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID,
                            moodle == NULL ? "give --moodle FILE.xml or --qti FILE.zip"
                                           : "--moodle and --qti name the same file");
        return false;
    }
    if (!sc_args_count(args, "variants", 1, MAX_VARIANTS, &variants, error))
        return false;

    g_autoptr(ScAssignment) assignment = sc_folder_load(sc_args_operands(args)[0], error);
    if (assignment == NULL || !check_path(assignment, moodle, error) ||
        !check_path(assignment, qti, error))
        return false;

    g_autoptr(GPtrArray) pools = sc_pools_new(assignment, (uint32_t)variants);
    const Export export = {assignment, pools};

    return (moodle == NULL || write_file(&export, moodle, false, error)) &&
           (qti == NULL || write_file(&export, qti, true, error));
}

static const ScOption options[] = {
    {.name = "moodle", .value = "FILE", .help = "write Moodle XML, for the question bank"},
    {.name = "qti", .value = "FILE", .help = "write a zip of QTI 1.2, for Canvas"},
    {.name = "variants", .value = "N", .help = "versions of each part (50)"},
    {0},
};

const ScCommand sc_command_homework_export = {
    .name = "export",
    .summary = "write the questions for Moodle or Canvas to set and mark",
    .operands = "DIR",
    .example = "homework export week3 --moodle week3.xml",
    .details = "Each part of the sheet becomes one question in many variants, none of which is a "
               "student's sheet. The files hold the answers.",
    .options = {options},
    .run = run,
};
