#include "src/homework/gradebook.h"

#include "src/homework/owners.h"

struct ScGradebook {
    const ScAssignment *assignment;
    ScOwnerIndex *owners;
    ScGrade *grades;      /* in the roster's order */
    GHashTable *grade_of; /* ScStudent -> ScGrade */
};

const char *sc_status_name(ScStatus status)
{
    static const char *const names[] = {
        [SC_STATUS_MARKED] = "marked",
        [SC_STATUS_REVIEW] = "review",
        [SC_STATUS_MISSING] = "missing",
        [SC_STATUS_UNREADABLE] = "unreadable",
    };

    return names[status];
}

static void free_attempt(void *data)
{
    ScAttempt *attempt = data;

    g_free(attempt->path);
    g_clear_pointer(&attempt->marks, sc_marks_free);
    g_free(attempt->note);
    g_free(attempt);
}

ScGradebook *sc_gradebook_new(const ScAssignment *assignment)
{
    ScGradebook *book = g_new(ScGradebook, 1);

    book->assignment = assignment;
    book->owners = sc_owner_index_new(assignment);
    book->grades = g_new0(ScGrade, assignment->students->len);
    book->grade_of = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < assignment->students->len; i++) {
        book->grades[i].student = assignment->students->pdata[i];
        book->grades[i].attempts = g_ptr_array_new_with_free_func(free_attempt);
        g_hash_table_insert(book->grade_of, assignment->students->pdata[i], &book->grades[i]);
    }
    return book;
}

void sc_gradebook_free(ScGradebook *book)
{
    for (guint i = 0; i < book->assignment->students->len; i++) {
        g_ptr_array_unref(book->grades[i].attempts);
        g_free(book->grades[i].note);
    }
    sc_owner_index_free(book->owners);
    g_hash_table_unref(book->grade_of);
    g_free(book->grades);
    g_free(book);
}

/* Starts another item of a list. */
static GString *next_item(GString *list)
{
    return g_string_append(list, list->len > 0 ? "; " : "");
}

/* Why a person should look at these marks, or NULL. */
static char *find_doubts(const ScMarks *marks)
{
    GString *doubts = g_string_new(NULL);
    uint32_t blanks = 0;

    for (uint32_t i = 0; i < marks->count; i++) {
        const ScMark *mark = &marks->marks[i];

        blanks += mark->kind == SC_MARK_BLANK;
        if (mark->kind == SC_MARK_UNCLEAR)
            g_string_append_printf(next_item(doubts), "question %u not understood", i + 1);
        else if (mark->kind == SC_MARK_TWICE)
            g_string_append_printf(next_item(doubts), "question %u answered twice", i + 1);
    }
    if (blanks == marks->count)
        g_string_append(doubts, "no answer is filled in below \"" SC_ANSWERS_HEADING "\"");
    else if (marks->stray_line != 0 && marks->score < marks->count)
        g_string_append_printf(next_item(doubts), "line %u has a number that no question has",
                               marks->stray_line);
    else if (marks->unread_line != 0)
        g_string_append_printf(next_item(doubts),
                               "line %u has no question's number, and was not read",
                               marks->unread_line);
    return g_string_free(doubts, doubts->len == 0);
}

static void mark(ScAttempt *attempt, const ScSheet *sheet, const GString *text)
{
    g_autofree char *name = g_path_get_basename(attempt->path);
    g_autoptr(GError) error = NULL;

    attempt->marks = sc_marks_new(sheet, name, text->str, text->len, &error);
    attempt->note = attempt->marks != NULL ? find_doubts(attempt->marks) : g_strdup(error->message);
    attempt->status = attempt->note != NULL ? SC_STATUS_REVIEW : SC_STATUS_MARKED;
}

bool sc_gradebook_add(ScGradebook *book, const ScHandedIn *file)
{
    const char *text = file->text != NULL ? file->text->str : "";
    const ScStudent *named = sc_owner_by_path(book->owners, file->tail);
    const ScStudent *coded = sc_owner_by_code(book->owners, text);
    const ScStudent *student = named != NULL ? named : coded;

    if (student == NULL)
        student = sc_owner_by_signature(book->owners, text);
    if (student == NULL)
        student = sc_owner_by_participant(book->owners, file->tail);
    if (student == NULL)
        return false;

    const ScGrade *grade = g_hash_table_lookup(book->grade_of, student);
    ScAttempt *attempt = g_new0(ScAttempt, 1);

    attempt->path = g_strdup(file->path);
    attempt->is_named = named != NULL;
    if (file->text == NULL) {
        attempt->status = SC_STATUS_UNREADABLE;
        attempt->note = g_strdup(file->problem);
    } else if (coded != NULL && coded != student) {
        attempt->status = SC_STATUS_REVIEW;
        attempt->note = g_strdup_printf("this is the sheet that was set for %s", coded->id);
    } else {
        g_autoptr(ScSheet) sheet = sc_assignment_sheet(book->assignment, student);

        mark(attempt, sheet, file->text);
    }
    g_ptr_array_add(grade->attempts, attempt);
    return true;
}

/* Higher is better: a file that could be marked, then one under the student's name, then a score.
 */
static uint32_t merit(const ScAttempt *attempt)
{
    if (attempt->marks == NULL)
        return attempt->status != SC_STATUS_UNREADABLE;
    return 2 + attempt->marks->score + (attempt->is_named ? SC_MAX_QUESTIONS + 1 : 0);
}

static void settle(ScGrade *grade)
{
    GString *note = g_string_new(NULL);

    for (guint i = 0; i < grade->attempts->len; i++) {
        const ScAttempt *attempt = grade->attempts->pdata[i];

        if (grade->best == NULL || merit(attempt) > merit(grade->best))
            grade->best = attempt;
    }
    grade->status = grade->best != NULL ? grade->best->status : SC_STATUS_MISSING;
    if (grade->best != NULL && grade->best->note != NULL)
        g_string_append(note, grade->best->note);

    for (guint i = 0; i < grade->attempts->len; i++) {
        const ScAttempt *other = grade->attempts->pdata[i];

        if (other == grade->best)
            continue;
        g_string_append_printf(next_item(note), "%s %s",
                               other->is_named ? "also handed in" : "the same sheet is in",
                               other->path);
        if (other->marks != NULL)
            g_string_append_printf(note, " (scores %u)", other->marks->score);
        else
            g_string_append_printf(note, " (%s)", other->note);

        /* A copy under a stranger's name, with the same score, changes nothing for this student. */
        const bool is_copy = grade->best->is_named && !other->is_named && other->marks != NULL &&
                             other->marks->score == sc_grade_score(grade);

        if (grade->status == SC_STATUS_MARKED && !is_copy)
            grade->status = SC_STATUS_REVIEW;
    }
    grade->note = g_string_free(note, FALSE);
}

void sc_gradebook_close(ScGradebook *book)
{
    for (guint i = 0; i < book->assignment->students->len; i++)
        settle(&book->grades[i]);
}

const ScGrade *sc_gradebook_grade(const ScGradebook *book, size_t index)
{
    return index < book->assignment->students->len ? &book->grades[index] : NULL;
}

uint32_t sc_grade_score(const ScGrade *grade)
{
    return grade->best != NULL && grade->best->marks != NULL ? grade->best->marks->score : 0;
}
