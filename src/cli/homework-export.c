#include "src/homework/export/export.h"
#include "src/homework/folder.h"
#include "src/homework/page.h"
#include "src/homework/record.h"
#include "src/settings/command.h"
#include "src/util/output.h"

enum { USUAL_VARIANTS = 50, MAX_VARIANTS = 1000, ID_DIGITS = 16 };

typedef enum { PAGE, SHEETS, FEEDBACK, MOODLE, QTI, KINDS } Kind;

static const ScOption options[] = {
    [PAGE] = {.name = "page",
              .value = "FILE",
              .help = "write one web page for the class, to hand out"},
    [SHEETS] = {.name = "sheets", .value = "FILE", .help = "write a zip of the students' sheets"},
    [FEEDBACK] = {.name = "feedback",
                  .value = "FILE",
                  .help = "write the zip of feedback for Moodle or Canvas"},
    [MOODLE] = {.name = "moodle",
                .value = "FILE",
                .help = "write Moodle XML, for the question bank"},
    [QTI] = {.name = "qti",
             .value = "FILE",
             .help = "write a zip of QTI 1.2, for a quiz in Canvas"},
    {.name = "variants", .value = "N", .help = "--moodle, --qti: versions of each part (50)"},
    {0},
};

static void print_questions(const ScAssignment *assignment, Kind kind, uint32_t variants,
                            FILE *file)
{
    g_autofree char *title = sc_text_escape(assignment->title, strlen(assignment->title), false);
    g_autofree char *id = sc_assignment_derive(assignment, "export", "");
    g_autoptr(GPtrArray) pools = sc_pools_new(assignment, variants);

    id[ID_DIGITS] = '\0';
    if (kind == MOODLE)
        sc_export_moodle(title, pools, file);
    else
        sc_export_qti(title, id, pools, file);
}

static bool write_file(const ScAssignment *assignment, Kind kind, uint32_t variants,
                       const char *path, GError **error)
{
    g_autoptr(ScOutput) output = sc_output_open(path, NULL, error);
    if (output == NULL)
        return false;

    FILE *file = sc_output_file(output);

    if (kind == PAGE)
        sc_class_page_print(assignment, file);
    else if (kind == MOODLE || kind == QTI)
        print_questions(assignment, kind, variants, file);
    else if (!(kind == SHEETS ? sc_export_sheets : sc_export_feedback)(assignment, file, error))
        return false;
    return sc_output_commit(output, error);
}

/* The files that have been marked, and the zips that they came in. */
static GStrv list_submissions(const ScAssignment *assignment)
{
    g_autoptr(ScGradebook) book = sc_record_load(assignment, NULL);
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();

    if (book == NULL)
        return NULL;
    for (const ScGrade *grade = book->grades; grade < book->end; grade++) {
        for (guint j = 0; j < grade->attempts->len; j++) {
            const ScAttempt *attempt = grade->attempts->pdata[j];
            g_autofree char *path = g_strdup(attempt->path);
            char *slash = NULL;

            /* A zip's members follow its name. */
            while (!g_file_test(path, G_FILE_TEST_EXISTS) && (slash = strrchr(path, '/')) != NULL)
                *slash = '\0';
            if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
                g_strv_builder_add(paths, path);
        }
    }
    return g_strv_builder_end(paths);
}

/* @path may be NULL. An export may hold answers, so it may not even lie beside the sheets. */
static bool check_path(const ScAssignment *assignment, const char *path, GError **error)
{
    if (path == NULL)
        return true;
    if (!sc_folder_owns(assignment, path)) {
        g_auto(GStrv) submissions = list_submissions(assignment);

        return sc_output_check_path(path, (const char *const *)submissions, error);
    }
    return SC_FAIL(
        error, SC_ERROR_INVALID,
        "%s is among the assignment's own files, which are also an input; choose another "
        "file",
        path);
}

static bool run(ScArgs *args, GError **error)
{
    ScOutputName outputs[KINDS];
    uint64_t variants = USUAL_VARIANTS;
    bool has_any = false;

    for (Kind kind = 0; kind < KINDS; kind++) {
        outputs[kind] = (ScOutputName){options[kind].name, sc_args_value(args, options[kind].name)};
        has_any |= outputs[kind].path != NULL;
    }
    if (!has_any)
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "give --page FILE.html, --sheets FILE.zip, --feedback FILE.zip, --moodle "
                       "FILE.xml or --qti FILE.zip");
    if (!sc_outputs_are_apart(outputs, KINDS, error) ||
        !sc_args_count(args, "variants", 1, MAX_VARIANTS, &variants, error))
        return false;

    g_autoptr(ScAssignment) assignment = sc_folder_load(sc_args_operands(args)[0], error);
    bool is_well = assignment != NULL;

    for (Kind kind = 0; is_well && kind < KINDS; kind++)
        is_well = check_path(assignment, outputs[kind].path, error);
    for (Kind kind = 0; is_well && kind < KINDS; kind++) {
        if (outputs[kind].path != NULL)
            is_well = write_file(assignment, kind, (uint32_t)variants, outputs[kind].path, error);
    }
    return is_well;
}

const ScCommand sc_command_homework_export = {
    .name = "export",
    .summary = "write what goes to a course system: sheets, feedback or a quiz",
    .operands = "DIR",
    .example = "homework export week3 --page week3.html",
    .details = "On the page each student enters an ID; it holds no key and no name. With --moodle "
               "and --qti, each part of the sheet becomes one question in many variants, none of "
               "which is a student's sheet. Those two files hold the answers.",
    .options = {options},
    .run = run,
};
