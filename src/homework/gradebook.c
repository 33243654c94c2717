#include "src/homework/gradebook.h"

#include "src/homework/upload.h"

/* A homework page puts this line in the file that it saves. */
#define SAVED_AT "^Saved: (\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d)"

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

static void clear_attempt(void *data)
{
    ScAttempt *attempt = data;

    g_free(attempt->path);
    g_free(attempt->digests);
    g_free(attempt->text);
    g_free(attempt->verdicts);
    g_free(attempt->note);
}

static void release_attempt(void *attempt)
{
    g_rc_box_release_full(attempt, clear_attempt);
}

ScGradebook *sc_gradebook_new(const ScAssignment *assignment)
{
    ScGradebook *book = g_new(ScGradebook, 1);

    book->assignment = assignment;
    book->owners = sc_owner_index_new(assignment);
    book->grades = g_new0(ScGrade, assignment->students->len);
    book->end = book->grades + assignment->students->len;
    book->grade_of = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < assignment->students->len; i++) {
        book->grades[i].student = assignment->students->pdata[i];
        book->grades[i].attempts = g_ptr_array_new_with_free_func(release_attempt);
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

/* Adds to @doubts why a person should look at these marks. */
static void find_doubts(const ScMarks *marks, GString *doubts)
{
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
        g_string_append(next_item(doubts),
                        "no answer is filled in below \"" SC_ANSWERS_HEADING "\"");
    else if (marks->stray_line != 0 && marks->score < marks->count)
        g_string_append_printf(next_item(doubts), "line %u has a number that no question has",
                               marks->stray_line);
    else if (marks->unread_line != 0)
        g_string_append_printf(next_item(doubts),
                               "line %u has no question's number, and was not read",
                               marks->unread_line);
}

/* Only a question that was tried earns its answer, and only once the mark is final. Otherwise an
 * empty sheet would fetch the key, to be handed in again. */
static char *describe_marks(const ScSheet *sheet, const ScMarks *marks, bool is_final)
{
    char *text = NULL;
    size_t length = 0;
    FILE *memory = open_memstream(&text, &length);

    for (uint32_t i = 0; i < marks->count; i++) {
        const ScQuestion *question = sc_sheet_question(sheet, i);
        g_autofree char *verdict = sc_marks_describe(marks, sheet, i);

        fprintf(memory, "%2u. %s: %s\n", i + 1, question->prompt, verdict);
        if (is_final && marks->marks[i].kind != SC_MARK_RIGHT &&
            marks->marks[i].kind != SC_MARK_BLANK) {
            fprintf(memory, "    The answer is: %s\n", question->answer);
            sc_sheet_print_working(question->working, memory);
        }
    }
    fclose(memory);
    return text;
}

static void mark(ScAttempt *attempt, const ScSheet *sheet, const GString *text, GString *doubts)
{
    g_autofree char *name = g_path_get_basename(attempt->path);
    g_autoptr(GError) error = NULL;
    g_autoptr(ScMarks) marks = sc_marks_new(sheet, name, text->str, text->len, &error);

    if (marks == NULL) {
        g_string_append(next_item(doubts), error->message);
        return;
    }
    find_doubts(marks, doubts);
    attempt->score = marks->score;
    attempt->verdicts = describe_marks(sheet, marks, doubts->len == 0);
}

/* References are counted, since a gradebook shares attempts with the one before it. */
ScAttempt *sc_gradebook_enter(ScGradebook *book, const ScStudent *student)
{
    ScAttempt *attempt = g_rc_box_new0(ScAttempt);

    g_ptr_array_add(sc_gradebook_grade_of(book, student)->attempts, attempt);
    return attempt;
}

/* Times are written so that they compare as text. */
static bool shows_lateness(const ScHandedIn *file, const char *due)
{
    g_autoptr(ScUpload) upload = sc_upload_parse(file->tail);
    g_auto(GStrv) around = g_regex_split_simple(SAVED_AT, file->text != NULL ? file->text->str : "",
                                                G_REGEX_MULTILINE | G_REGEX_RAW, 0);
    const char *time =
        *upload->time == '\0' && g_strv_length(around) > 1 ? around[1] : upload->time;

    /* Canvas knows of extensions and time zones, so its word is the last. */
    return upload->system == SC_BY_CANVAS ? upload->is_late : due != NULL && strcmp(time, due) > 0;
}

bool sc_gradebook_add(ScGradebook *book, const ScHandedIn *file, bool is_late)
{
    const ScOwner owner =
        sc_owner_find(book->owners, file->tail, file->text != NULL ? file->text->str : "");
    if (owner.student == NULL)
        return false;

    g_autofree char *doubt = owner.doubt;
    GString *doubts = g_string_new(doubt);
    ScAttempt *attempt = sc_gradebook_enter(book, owner.student);

    attempt->path = g_strdup(file->path);
    attempt->digests = g_strdup(file->digest);
    attempt->text = file->text != NULL ? g_strdup(file->text->str) : NULL;
    attempt->is_late = is_late || shows_lateness(file, book->assignment->due);
    attempt->is_named = owner.is_named;
    attempt->is_doubtful = doubt != NULL;
    if (file->text == NULL) {
        g_string_append(next_item(doubts), file->problem);
    } else if (!owner.has_other_sheet) {
        g_autoptr(ScSheet) sheet = sc_assignment_sheet(book->assignment, owner.student);

        mark(attempt, sheet, file->text, doubts);
    }
    attempt->status = file->text == NULL ? SC_STATUS_UNREADABLE
                      : doubts->len > 0  ? SC_STATUS_REVIEW
                                         : SC_STATUS_MARKED;
    attempt->note = g_string_free(doubts, FALSE);
    return true;
}

/* Counts the questions of @decision as right, and returns how many were not already. */
static uint32_t overrule(ScMarks *marks, const ScDecision *decision, uint32_t count)
{
    uint32_t gained = 0;

    for (uint32_t i = 0; i < count; i++) {
        gained += decision->is_right[i] && (marks == NULL || marks->marks[i].kind != SC_MARK_RIGHT);
        if (marks != NULL && decision->is_right[i])
            marks->marks[i].kind = SC_MARK_RIGHT;
    }
    return gained;
}

/* Whether the path of @attempt names @student beyond doubt, whoever's sheet is in the file. */
static bool has_own_path(const ScGradebook *book, const ScAttempt *attempt,
                         const ScStudent *student)
{
    const ScOwner owner = sc_owner_find(book->owners, attempt->path, "");
    g_autofree char *doubt = owner.doubt;

    return owner.student == student && doubt == NULL;
}

bool sc_decision_is_empty(const ScDecision *decision)
{
    return !decision->has_score &&
           memchr(decision->is_right, true, sizeof decision->is_right) == NULL;
}

void sc_gradebook_decide(ScGradebook *book, const ScGrade *earlier, const ScDecision *decision)
{
    const ScAttempt *best = earlier->best != NULL ? earlier->best : &(ScAttempt){.path = ""};
    const char *text = best->text != NULL ? best->text : "";
    g_autoptr(ScSheet) sheet = sc_assignment_sheet(book->assignment, earlier->student);
    g_autoptr(ScMarks) marks = sc_marks_new(sheet, "", text, strlen(text), NULL);
    const uint32_t gained = overrule(marks, decision, sheet->questions->len);

    /* A second decision starts from the file again, unless it only lets the first one stand. */
    const bool stands = best->is_settled && sc_decision_is_empty(decision);
    const double read = !best->is_settled || stands ? best->score
                        : marks != NULL             ? marks->score
                                                    : 0;
    GString *digests = g_string_new(NULL);

    for (guint i = 0; i < earlier->attempts->len; i++) {
        const ScAttempt *seen = earlier->attempts->pdata[i];

        if (seen->digests != NULL)
            g_string_append_printf(digests, "%s ", seen->digests);
    }
    *sc_gradebook_enter(book, earlier->student) = (ScAttempt){
        .path = g_strdup(best->path),
        .is_named =
            best->is_named && (!best->is_doubtful || has_own_path(book, best, earlier->student)),
        .is_late = best->is_late,
        .is_settled = true,
        .digests = g_string_free(digests, FALSE),
        .text = g_strdup(best->text),
        .status = SC_STATUS_MARKED,
        .score = decision->has_score ? decision->score : MIN(read + gained, sheet->questions->len),
        .verdicts = stands          ? g_strdup(best->verdicts)
                    : marks != NULL ? describe_marks(sheet, marks, true)
                                    : g_strdup(""),
        .note = g_strdup(""),
    };
}

/* Higher is better: a file that could be marked, then one that is surely the student's, then one
 * under the student's name, then a score. */
static double merit(const ScAttempt *attempt)
{
    const uint32_t trust = attempt->is_doubtful ? 0 : attempt->is_named ? 2 : 1;

    if (attempt->verdicts == NULL)
        return attempt->status != SC_STATUS_UNREADABLE;
    return 2 + trust * (SC_MAX_QUESTIONS + 1) + attempt->score;
}

/* Whether @attempt, from this run, takes the place of one from an @earlier run. A final mark is
 * lost only to the same file, or to another final mark that is as surely the student's. A
 * teacher's decision is lost only to another. */
static bool replaces(const ScAttempt *attempt, const ScAttempt *earlier)
{
    g_autofree char *name = g_path_get_basename(attempt->path);
    g_autofree char *earlier_name = g_path_get_basename(earlier->path);
    const bool is_as_sure = attempt->is_named || !earlier->is_named;

    if (attempt->is_settled)
        return true;
    if (earlier->is_settled)
        return false;
    if (g_str_equal(attempt->path, earlier->path))
        return true;
    if (earlier->status == SC_STATUS_MARKED)
        return attempt->status == SC_STATUS_MARKED && is_as_sure;
    if (earlier->verdicts == NULL)
        return !attempt->is_doubtful || g_str_equal(name, earlier_name);
    return attempt->status == SC_STATUS_MARKED ||
           (g_str_equal(name, earlier_name) && attempt->verdicts != NULL && !attempt->is_doubtful);
}

/* A file that is marked again is as late as it was, and stays settled if it was that. */
static void recognise_files(ScGrade *grade, const ScAttempt *old)
{
    for (guint i = grade->attempts->len; old->digests != NULL && i-- > 0;) {
        ScAttempt *attempt = grade->attempts->pdata[i];
        const bool is_same = *attempt->digests != '\0'
                                 ? strstr(old->digests, attempt->digests) != NULL
                                 : g_str_equal(attempt->path, old->path);

        if (attempt->is_settled || !is_same)
            continue;
        attempt->is_late = old->is_late;
        if (old->is_settled)
            g_ptr_array_remove_index(grade->attempts, i);
    }
}

static void carry_over(ScGrade *grade, const ScGrade *earlier)
{
    for (guint i = 0; i < earlier->attempts->len; i++)
        recognise_files(grade, earlier->attempts->pdata[i]);

    const guint new_files = grade->attempts->len;

    for (guint i = 0; i < earlier->attempts->len; i++) {
        ScAttempt *old = earlier->attempts->pdata[i];
        bool is_replaced = false;

        for (guint j = 0; j < new_files; j++)
            is_replaced |= replaces(grade->attempts->pdata[j], old);
        if (!is_replaced)
            g_ptr_array_add(grade->attempts, g_rc_box_acquire(old));
    }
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
    if (grade->best != NULL && grade->best->is_late)
        g_string_append(note, "late");
    if (grade->best != NULL && *grade->best->note != '\0')
        g_string_append(next_item(note), grade->best->note);

    for (guint i = 0; i < grade->attempts->len; i++) {
        const ScAttempt *other = grade->attempts->pdata[i];

        if (other == grade->best)
            continue;
        g_string_append_printf(next_item(note), "%s %s",
                               other->is_named ? "also handed in" : "the same sheet is in",
                               other->path);
        if (other->verdicts != NULL)
            g_string_append_printf(note, " (scores %g)", other->score);
        else
            g_string_append_printf(note, " (%s)", other->note);

        /* A copy under a stranger's name, with the same score, changes nothing for this student. */
        const bool is_copy = grade->best->is_named && !other->is_named && other->verdicts != NULL &&
                             other->score == sc_grade_score(grade);

        if (grade->status == SC_STATUS_MARKED && !is_copy)
            grade->status = SC_STATUS_REVIEW;
    }
    grade->note = g_string_free(note, FALSE);
}

void sc_gradebook_close(ScGradebook *book, const ScGradebook *earlier)
{
    for (guint i = 0; i < book->assignment->students->len; i++) {
        if (earlier != NULL)
            carry_over(&book->grades[i], &earlier->grades[i]);
        settle(&book->grades[i]);
    }
}

const ScGrade *sc_gradebook_grade_of(const ScGradebook *book, const ScStudent *student)
{
    return g_hash_table_lookup(book->grade_of, student);
}

double sc_grade_score(const ScGrade *grade)
{
    return grade->best != NULL ? grade->best->score : 0;
}
