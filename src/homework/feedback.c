#include "src/homework/feedback.h"

#include "src/homework/folder.h"
#include "src/util/csv.h"
#include "src/util/text.h"

typedef struct {
    const ScSheet *sheet;
    const ScGrade *grade;
} Page;

static void print_marks(FILE *file, const ScSheet *sheet, const ScMarks *marks)
{
    for (uint32_t i = 0; i < marks->count; i++) {
        const ScQuestion *question = sc_sheet_question(sheet, i);
        g_autofree char *verdict = sc_marks_describe(marks, sheet, i);

        fprintf(file, "%2u. %s: %s\n", i + 1, question->prompt, verdict);
        if (marks->marks[i].kind != SC_MARK_RIGHT) {
            fprintf(file, "    The answer is: %s\n", question->answer);
            sc_sheet_print_working(sheet, i, file);
        }
    }
}

/* It names no other student. One who may yet hand in is shown no answers. */
static void print_page(FILE *file, const void *data)
{
    const Page *page = data;
    const ScGrade *grade = page->grade;
    const ScAttempt *best = grade->best;

    fprintf(file, "%s: feedback\n\n", page->sheet->title);
    if (best == NULL) {
        fputs("No file from you was found.\n", file);
        return;
    }

    g_autofree char *base = g_path_get_basename(best->path);
    g_autofree char *name = sc_text_escape(base, strlen(base), false);

    fprintf(file, "File: %s\n", name);
    if (grade->status == SC_STATUS_UNREADABLE) {
        g_autofree char *problem = sc_text_escape(best->note, strlen(best->note), false);

        fprintf(file, "It could not be read: %s.\n", problem);
    } else if (best->marks == NULL) {
        fputs("It could not be matched to your questions, so your teacher will look at it.\n",
              file);
    } else {
        fprintf(file, "Score: %u/%u%s\n\n", best->marks->score, best->marks->count,
                grade->status == SC_STATUS_REVIEW ? ", until your teacher has looked at it" : "");
        print_marks(file, page->sheet, best->marks);
    }
}

bool sc_gradebook_write_feedback(const ScAssignment *assignment, const ScGradebook *book,
                                 GError **error)
{
    const ScGrade *grade = NULL;

    for (size_t i = 0; (grade = sc_gradebook_grade(book, i)) != NULL; i++) {
        g_autoptr(ScSheet) sheet = sc_assignment_sheet(assignment, grade->student);

        if (!sc_folder_write_page(assignment, SC_FEEDBACK_FOLDER, grade->student, print_page,
                                  &(Page){sheet, grade}, error))
            return false;
    }
    return true;
}

static void print_cell(FILE *file, const char *text, char after)
{
    g_autofree char *shown = sc_text_escape(text, strlen(text), false);

    sc_csv_write(file, shown, strlen(shown));
    fputc(after, file);
}

void sc_gradebook_print(const ScAssignment *assignment, const ScGradebook *book, FILE *file)
{
    /* Every student has the same number of questions. */
    g_autoptr(ScSheet) sheet = sc_assignment_sheet(assignment, assignment->students->pdata[0]);
    const ScGrade *grade = NULL;

    fputs("id,score,out_of,status,name,file,note\n", file);
    for (size_t i = 0; (grade = sc_gradebook_grade(book, i)) != NULL; i++) {
        print_cell(file, grade->student->id, ',');
        fprintf(file, "%u,%u,%s,", sc_grade_score(grade), sheet->questions->len,
                sc_status_name(grade->status));
        print_cell(file, grade->student->name, ',');
        print_cell(file, grade->best != NULL ? grade->best->path : "", ',');
        print_cell(file, grade->note, '\n');
    }
}
