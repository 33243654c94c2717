#include "src/cli/homework.h"

#include "src/homework/feedback.h"
#include "src/homework/folder.h"
#include "src/homework/record.h"

static bool run_key(ScArgs *args, GError **error)
{
    const char *const *operands = sc_args_operands(args);
    g_autoptr(ScAssignment) assignment = sc_folder_load(operands[0], error);
    if (assignment == NULL)
        return false;

    const ScStudent *student = sc_assignment_find(assignment, operands[1]);
    if (student == NULL) {
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                    "no student in %s has the ID \"%s\"; the IDs are like \"%s\"", operands[0],
                    operands[1], ((const ScStudent *)assignment->students->pdata[0])->id);
        return false;
    }

    g_autoptr(ScSheet) sheet = sc_assignment_sheet(assignment, student);

    sc_sheet_print(sheet, true, stdout);
    return true;
}

typedef struct {
    const ScAssignment *assignment;
    ScGradebook *book;
    const char *operand; /* that is being read */
    uint32_t strangers;
} Marking;

/* File names are the students' to choose, so even their line breaks are escaped. */
static void warn_about(const char *subject, const char *what, const char *detail)
{
    g_autofree char *line =
        g_strconcat(subject, ": ", what, *detail != '\0' ? ": " : "", detail, NULL);
    g_autofree char *shown = sc_text_escape(line, strlen(line), false);

    sc_warn("%s", shown);
}

static void take_file(const ScHandedIn *file, void *data)
{
    Marking *marking = data;

    /* The assignment's folder may be inside the one that was named. Nobody handed that in. */
    if (sc_folder_owns(marking->assignment, file->path) &&
        !sc_folder_owns(marking->assignment, marking->operand))
        return;
    if (sc_gradebook_add(marking->book, file))
        return;
    marking->strangers++;
    warn_about(file->path, "from nobody on the roster",
               file->problem != NULL ? file->problem : "to have it marked, put an ID in its name");
}

static void report(const ScAssignment *assignment, const Marking *marking,
                   const ScGradebook *earlier)
{
    g_autofree char *feedback = g_build_filename(assignment->folder, SC_FEEDBACK_FOLDER, NULL);
    uint32_t counts[SC_STATUSES] = {0};
    const ScGrade *grade = NULL;

    for (size_t i = 0; (grade = sc_gradebook_grade(marking->book, i)) != NULL; i++) {
        const ScGrade *before = sc_gradebook_grade(earlier, i);

        counts[grade->status]++;
        if (before->status == SC_STATUS_MARKED && sc_grade_score(before) != sc_grade_score(grade)) {
            g_autofree char *change =
                g_strdup_printf("the score has changed from %u to %u", sc_grade_score(before),
                                sc_grade_score(grade));

            warn_about(grade->student->id, change, "");
        }
        if (grade->best == NULL) {
            warn_about(grade->student->id, sc_status_name(grade->status), "");
        } else if (*grade->note != '\0') {
            g_autofree char *detail = g_strconcat(grade->best->path, ": ", grade->note, NULL);

            warn_about(grade->student->id, sc_status_name(grade->status), detail);
        }
    }
    sc_warn("%u marked, %u to review, %u missing, %u unreadable, %u from nobody on the roster; "
            "feedback is in %s",
            counts[SC_STATUS_MARKED], counts[SC_STATUS_REVIEW], counts[SC_STATUS_MISSING],
            counts[SC_STATUS_UNREADABLE], marking->strangers, feedback);
}

static bool run_mark(ScArgs *args, GError **error)
{
    const char *const *operands = sc_args_operands(args);
    g_autoptr(ScAssignment) assignment = sc_folder_load_locked(operands[0], error);
    g_autoptr(ScGradebook) earlier = assignment != NULL ? sc_record_load(assignment, error) : NULL;
    if (earlier == NULL)
        return false;

    g_autoptr(ScGradebook) book = sc_gradebook_new(assignment);
    Marking marking = {.assignment = assignment, .book = book};

    for (const char *const *path = operands + 1; *path != NULL; path++) {
        marking.operand = *path;
        if (!sc_inbox_read(*path, take_file, &marking, error))
            return false;
    }
    sc_gradebook_close(book, earlier);
    if (!sc_gradebook_write_feedback(assignment, book, earlier, error) ||
        !sc_record_save(assignment, book, error))
        return false;
    sc_gradebook_print(assignment, book, stdout);
    fflush(stdout);
    report(assignment, &marking, earlier);
    return true;
}

static const ScCommand key = {
    .name = "key",
    .summary = "print one student's worked key",
    .operands = "DIR ID",
    .example = "homework key week3 s1042",
    .run = run_key,
};

static const ScCommand mark = {
    .name = "mark",
    .summary = "mark a class: a gradebook, and a page of feedback each",
    .operands = "DIR SUBMISSIONS...",
    .example = "homework mark week3 submissions.zip > marks.csv",
    .details =
        "SUBMISSIONS are files, folders, or the zip that Moodle or Canvas gives. Prints a CSV "
        "with a row for each student on the roster, whose status is marked, review, missing "
        "or unreadable, and writes DIR/feedback/ID.txt. DIR remembers the marks, so a late or "
        "mended file can be marked alone. Whatever needs a look is also named "
        "on standard error.",
    .run = run_mark,
};

const ScCommand sc_command_homework = {
    .name = "homework",
    .summary = "set and mark a different worksheet for each student",
    .example = "homework set week3 --roster class.csv --topic eviction,bloom",
    .subcommands = (const ScCommand *const[]){&sc_command_homework_set, &key, &mark,
                                              &sc_command_homework_export, NULL},
};
