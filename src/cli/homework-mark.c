#include "src/homework/export/export.h"
#include "src/homework/folder.h"
#include "src/homework/record.h"
#include "src/settings/command.h"
#include "src/util/csv.h"
#include "src/util/json.h"
#include "src/util/units.h"

#include <math.h>

typedef struct {
    ScAssignment *assignment;
    ScGradebook *earlier;
    ScGradebook *book;
    const char *operand; /* that is being read */
    bool is_late;
    GPtrArray *strangers; /* for each file from nobody on the roster: its path, then a note */
} Marking;

static bool begin(Marking *marking, const char *folder, GError **error)
{
    marking->strangers = g_ptr_array_new_with_free_func(g_free);
    marking->assignment = sc_folder_load_locked(folder, error);
    if (marking->assignment == NULL)
        return false;
    marking->book = sc_gradebook_new(marking->assignment);
    marking->earlier = sc_record_load(marking->assignment, error);
    return marking->earlier != NULL;
}

static void clear_marking(Marking *marking)
{
    g_clear_pointer(&marking->book, sc_gradebook_free);
    g_clear_pointer(&marking->earlier, sc_gradebook_free);
    g_clear_pointer(&marking->assignment, sc_assignment_free);
    g_clear_pointer(&marking->strangers, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Marking, clear_marking)

static bool save(const Marking *marking, GError **error)
{
    sc_gradebook_close(marking->book, marking->earlier);
    return sc_feedback_write(marking->book, marking->earlier, error) &&
           sc_record_save(marking->book, error) && sc_folder_commit(marking->assignment, error);
}

/* File names are the students' to choose, so even their line breaks are escaped. */
G_GNUC_PRINTF(1, 2) static void warn(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autofree char *shown = sc_text_escape(line, strlen(line), false);

    sc_warn("%s", shown);
}

static void take_file(const ScHandedIn *file, void *data)
{
    const Marking *marking = data;
    const char *note =
        file->problem != NULL ? file->problem : "to have it marked, put an ID in its name";

    /* The assignment's folder may be inside the one that was named. Nobody handed that in. */
    if (sc_folder_owns(marking->assignment, file->path) &&
        (marking->assignment->zip != NULL ||
         !sc_folder_owns(marking->assignment, marking->operand)))
        return;
    if (sc_gradebook_add(marking->book, file, marking->is_late))
        return;
    g_ptr_array_add(marking->strangers, g_strdup(file->path));
    g_ptr_array_add(marking->strangers, g_strdup(note));
    warn("%s: from nobody on the roster: %s", file->path, note);
}

static void report(const Marking *marking)
{
    const ScAssignment *assignment = marking->assignment;
    g_autofree char *feedback = g_build_filename(assignment->folder, SC_FEEDBACK_FOLDER, NULL);
    uint32_t counts[SC_STATUSES] = {0};

    for (const ScGrade *grade = marking->book->grades; grade < marking->book->end; grade++) {
        const ScGrade *before = sc_gradebook_grade_of(marking->earlier, grade->student);
        const char *id = grade->student->id;

        counts[grade->status]++;
        if (before->status == SC_STATUS_MARKED && sc_grade_score(before) != sc_grade_score(grade))
            warn("%s: the score has changed from %g to %g", id, sc_grade_score(before),
                 sc_grade_score(grade));
        if (grade->best == NULL)
            warn("%s: %s", id, sc_status_name(grade->status));
        else if (*grade->note != '\0')
            warn("%s: %s: %s: %s", id, sc_status_name(grade->status), grade->best->path,
                 grade->note);
    }
    sc_warn("%u marked, %u to review, %u missing, %u unreadable, %u from nobody on the roster; "
            "feedback is in %s",
            counts[SC_STATUS_MARKED], counts[SC_STATUS_REVIEW], counts[SC_STATUS_MISSING],
            counts[SC_STATUS_UNREADABLE], marking->strangers->len / 2,
            assignment->zip != NULL ? assignment->zip : feedback);
}

/* What a teacher needs to settle a review: the file, and each answer beside the key. */
static void write_review(ScJson *json, const ScAssignment *assignment, const ScGrade *grade)
{
    const char *text = grade->best->text != NULL ? grade->best->text : "";
    g_autoptr(ScSheet) sheet = sc_assignment_sheet(assignment, grade->student);
    g_autoptr(ScMarks) marks = sc_marks_new(sheet, "", text, strlen(text), NULL);

    sc_json_begin_array(json, "lines");
    for (ScSpan rest = sc_span(text); rest.length > 0;) {
        const ScSpan line = sc_span_take_line(&rest, SC_LINES_OF_TEXT);
        g_autofree char *copy = g_strndup(line.bytes, line.length);

        sc_json_string(json, NULL, g_strdelimit(copy, "\t", ' '));
    }
    sc_json_end_array(json);
    sc_json_begin_array(json, "answers");
    for (uint32_t i = 0; i < sheet->questions->len; i++) {
        sc_json_begin_object(json, NULL);
        sc_json_count(json, "number", i + 1);
        sc_json_string(json, "prompt", sc_sheet_question(sheet, i)->prompt);
        sc_json_string(json, "given", marks != NULL ? marks->marks[i].given : NULL);
        sc_json_string(json, "answer", sc_sheet_question(sheet, i)->answer);
        sc_json_string(json, "mark",
                       sc_mark_name(marks != NULL ? marks->marks[i].kind : SC_MARK_BLANK));
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
}

static void write_grade(ScJson *json, const ScAssignment *assignment, const ScGrade *grade)
{
    const ScAttempt *best = grade->best;
    const double score = sc_grade_score(grade);

    sc_json_begin_object(json, NULL);
    sc_json_string(json, "id", grade->student->id);
    sc_json_string(json, "name", grade->student->name);
    sc_json_string(json, "status", sc_status_name(grade->status));
    if (score == floor(score))
        sc_json_count(json, "score", (uint64_t)score);
    else
        sc_json_number(json, "score", score);
    sc_json_bool(json, "late", best != NULL && best->is_late);
    sc_json_bool(json, "settled", best != NULL && best->is_settled);
    sc_json_string(json, "file", best != NULL && *best->path != '\0' ? best->path : NULL);
    sc_json_string(json, "note", grade->note);
    if (best != NULL && grade->status == SC_STATUS_REVIEW)
        write_review(json, assignment, grade);
    sc_json_end_object(json);
}

static void print_json(const Marking *marking)
{
    g_autoptr(ScJson) json = sc_json_new(stdout);

    sc_json_begin_object(json, NULL);
    sc_json_count(json, "schema", 1);
    sc_json_string(json, "title", marking->assignment->title);
    sc_json_string(json, "due", marking->assignment->due);
    sc_json_count(json, "out_of", sc_assignment_out_of(marking->assignment));
    sc_json_begin_array(json, "students");
    for (const ScGrade *grade = marking->book->grades; grade < marking->book->end; grade++)
        write_grade(json, marking->assignment, grade);
    sc_json_end_array(json);
    sc_json_begin_array(json, "strangers");
    for (guint i = 0; i < marking->strangers->len; i += 2) {
        sc_json_begin_object(json, NULL);
        sc_json_string(json, "file", marking->strangers->pdata[i]);
        sc_json_string(json, "note", marking->strangers->pdata[i + 1]);
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
    sc_json_end_object(json);
}

static void print_cell(const char *text, char after)
{
    g_autofree char *shown = sc_text_escape(text, strlen(text), false);

    sc_csv_write(stdout, shown, strlen(shown));
    putchar(after);
}

static void print_csv(const ScGradebook *book)
{
    const uint32_t out_of = sc_assignment_out_of(book->assignment);

    puts("id,score,out_of,status,name,file,note");
    for (const ScGrade *grade = book->grades; grade < book->end; grade++) {
        print_cell(grade->student->id, ',');
        printf("%g,%u,%s,", sc_grade_score(grade), out_of, sc_status_name(grade->status));
        print_cell(grade->student->name, ',');
        print_cell(grade->best != NULL ? grade->best->path : "", ',');
        print_cell(grade->note, '\n');
    }
}

static void print_marks(const Marking *marking, const ScArgs *args)
{
    if (sc_args_has(args, "json"))
        print_json(marking);
    else
        print_csv(marking->book);
    fflush(stdout);
}

static bool run_mark(ScArgs *args, GError **error)
{
    const char *const *operands = sc_args_operands(args);
    const char *into = sc_args_value(args, "into");
    g_auto(Marking) marking = {.is_late = sc_args_has(args, "late")};
    g_autoptr(ScMarksFile) upload = NULL;

    if (into == NULL && sc_args_has(args, "column"))
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "--column is of the gradebook; name that with --into");
    if (into != NULL && sc_args_has(args, "json"))
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "--into and --json each print the marks; choose one");
    if (!begin(&marking, operands[0], error) ||
        (into != NULL && (upload = sc_marks_file_read(into, sc_args_value(args, "column"),
                                                      marking.assignment, error)) == NULL))
        return false;
    for (const char *const *path = operands + 1; *path != NULL; path++) {
        marking.operand = *path;
        if (!sc_inbox_read(*path, take_file, &marking, error))
            return false;
    }
    if (!save(&marking, error))
        return false;
    if (upload == NULL)
        print_marks(&marking, args);
    report(&marking);
    return upload == NULL || sc_marks_file_print(upload, marking.book, stdout, error);
}

static bool read_decision(const ScArgs *args, uint32_t out_of, ScDecision *decision, GError **error)
{
    const char *list = sc_args_value(args, "right");
    g_auto(GStrv) numbers = g_strsplit(list != NULL ? list : "", ",", -1);
    const char *score = sc_args_value(args, "score");

    for (char **digits = numbers; *digits != NULL; digits++) {
        guint64 number = 0;

        if (!g_ascii_string_to_unsigned(g_strstrip(*digits), 10, 1, out_of, &number, NULL))
            return SC_FAIL(error, SC_ERROR_INVALID,
                           "--right: \"%s\" is no question; give numbers from 1 to %u, as in 2,7",
                           *digits, out_of);
        decision->is_right[number - 1] = true;
    }
    decision->has_score = score != NULL;
    if (score == NULL ||
        (g_regex_match_simple("^\\d*\\.?\\d\\d?$", score, G_REGEX_RAW, 0) &&
         sc_parse_number(score, &decision->score, NULL) && decision->score <= out_of))
        return true;
    return SC_FAIL(error, SC_ERROR_INVALID,
                   "--score: \"%s\" is no score; give a number from 0 to %u with up to two decimal "
                   "places, as in 2.5",
                   score, out_of);
}

static bool run_settle(ScArgs *args, GError **error)
{
    const char *const *operands = sc_args_operands(args);
    g_auto(Marking) marking = {0};
    const ScStudent *student = NULL;
    ScDecision decision = {0};

    if (!begin(&marking, operands[0], error) ||
        (student = sc_assignment_find(marking.assignment, operands[1], error)) == NULL ||
        !read_decision(args, sc_assignment_out_of(marking.assignment), &decision, error))
        return false;

    const ScGrade *before = sc_gradebook_grade_of(marking.earlier, student);

    if (before->best == NULL && !decision.has_score)
        return SC_FAIL(
            error, SC_ERROR_INVALID,
            "that student has handed nothing in; to give a mark all the same, add --score N");
    sc_gradebook_decide(marking.book, before, &decision);
    if (!save(&marking, error))
        return false;
    if (before->best != NULL && before->best->is_settled && !sc_decision_is_empty(&decision))
        warn("%s: your earlier decision is replaced, not added to: that gave %g, and this gives %g",
             student->id, sc_grade_score(before),
             sc_grade_score(sc_gradebook_grade_of(marking.book, student)));
    print_marks(&marking, args);
    return true;
}

static const ScOption json_option[] = {
    {.name = "json", .help = "print JSON, with each review's answers beside the key"},
    {0},
};

static const ScOption mark_options[] = {
    {.name = "into",
     .value = "FILE",
     .help = "print this exported gradebook, with the marks in it"},
    {.name = "column",
     .value = "NAME",
     .help = "with --into: the column for them, by name or number"},
    {.name = "late", .help = "the files that are new in this run came late"},
    {0},
};

const ScCommand sc_command_homework_mark = {
    .name = "mark",
    .summary = "mark a class: a gradebook, and a page of feedback each",
    .operands = "DIR [SUBMISSIONS...]",
    .example = "homework mark week3 submissions.zip > marks.csv",
    .details =
        "SUBMISSIONS are files, folders, or the zip that a course system gives. Prints a CSV "
        "with a row for each student on the roster, whose status is marked, review, missing "
        "or unreadable, and writes DIR/feedback/ID.txt. DIR remembers the marks, so a late or "
        "mended file can be marked alone. Whatever needs a look is also named "
        "on standard error.",
    .options = {mark_options, json_option},
    .run = run_mark,
};

static const ScOption settle_options[] = {
    {.name = "right", .value = "N,N", .help = "count these questions as right"},
    {.name = "score", .value = "N", .help = "give this score, which may have part marks: 7.5"},
    {0},
};

const ScCommand sc_command_homework_settle = {
    .name = "settle",
    .summary = "make one student's mark final, after a review",
    .operands = "DIR ID",
    .example = "homework settle week3 s1042 --right 4,7",
    .details = "With no option, the score stands. Marking the same files again keeps the decision. "
               "Prints the marks of the class.",
    .options = {settle_options, json_option},
    .run = run_settle,
};
