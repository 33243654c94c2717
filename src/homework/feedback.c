/* The page that each student gets back. */
#include "filter/draft.h"
#include "src/homework/folder.h"
#include "src/homework/record.h"
#include "src/util/text.h"

#define UNTIL_REVIEWED ", until your teacher has looked at it"
#define NOTES_HEADING "Notes, kept from the earlier page:"

/* The top of a page that names a file. Its groups are the name, why it could not be read, the
 * score, and whether that is still to be reviewed. */
#define PAGE_TOP                                                                                   \
    "^File: (.*)\\R(?:It could not be read: (.*)\\.|Score: "                                       \
    "(\\d\\d?(?:\\.\\d\\d?)?)/\\d+(" UNTIL_REVIEWED ")?)?"

/* What a page says of one question, with any hint, answer and working below it. */
#define VERDICT                                                                                    \
    "^ ?\\d+\\. .*: (?:right|NO ANSWER|WRONG: \".*\"|ANSWERED TWICE.*answer|NOT "                  \
    "UNDERSTOOD.*\\n.*)\\n"                                                                        \
    "(?:    The answer is: .*\\n(?:    .*\\n)*)?"

/* It names no other student, and shows nothing of a file that may be another's. */
static char *page_text(const ScSheet *sheet, const ScGrade *grade)
{
    const ScAttempt *best = grade->best;
    GString *page = g_string_new(NULL);

    g_string_append_printf(page, "%s: feedback\n\n", sheet->title);
    if (best == NULL || best->is_doubtful) {
        g_string_append(page, best == NULL
                                  ? "No file from you was found.\n"
                                  : "Your teacher will look at a file that may be yours.\n");
        return g_string_free(page, FALSE);
    }

    g_autofree char *base = g_path_get_basename(best->path);
    g_autofree char *name = sc_text_escape(base, strlen(base), false);
    g_autofree char *problem = sc_text_escape(best->note, strlen(best->note), false);

    if (best->is_late)
        g_string_append(page, "This was handed in late.\n");
    if (*best->path != '\0')
        g_string_append_printf(page, "File: %s\n", name);
    if (grade->status == SC_STATUS_UNREADABLE)
        g_string_append_printf(page, "It could not be read: %s.\n", problem);
    else if (best->verdicts == NULL)
        g_string_append(
            page, "It could not be matched to your questions, so your teacher will look at it.\n");
    else
        g_string_append_printf(page, "Score: %g/%u%s\n\n%s", best->score, sheet->questions->len,
                               grade->status == SC_STATUS_REVIEW ? UNTIL_REVIEWED : "",
                               best->verdicts);
    return g_string_free(page, FALSE);
}

/* The lines of @found that are not among @ours, which a teacher must have written. */
static GString *find_notes(ScSpan found, const char *ours)
{
    g_auto(GStrv) our_lines = g_strsplit(ours, "\n", -1);
    GString *notes = g_string_new(NULL);

    while (found.length > 0) {
        const ScSpan line = sc_span_take_line(&found, SC_LINES_OF_ITEMS);
        bool is_ours = false;

        for (char **our_line = our_lines; *our_line != NULL; our_line++)
            is_ours |= sc_span_equal(line, sc_span(*our_line));
        if (!is_ours)
            g_string_append_c(g_string_append_len(notes, line.bytes, (gssize)line.length), '\n');
    }
    return notes;
}

static bool update_page(const char *path, const char *old_page, const char *new_page,
                        GError **error)
{
    const bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
    g_autofree char *found = NULL;
    gsize length = 0;

    if (exists && g_str_equal(old_page, new_page))
        return true;
    if (exists && !g_file_get_contents(path, &found, &length, error))
        return false;

    g_autofree char *ours = g_strconcat(old_page, new_page, NOTES_HEADING, NULL);
    g_autoptr(GString) notes = find_notes((ScSpan){found, length}, ours);

    if (notes->len > 0)
        g_string_prepend(notes, "\n" NOTES_HEADING "\n");

    const GString *whole = g_string_prepend(notes, new_page);

    return g_file_set_contents(path, whole->str, (gssize)whole->len, error);
}

bool sc_feedback_write(const ScGradebook *book, const ScGradebook *earlier, GError **error)
{
    const ScAssignment *assignment = book->assignment;
    g_autofree char *folder = g_build_filename(assignment->folder, SC_FEEDBACK_FOLDER, NULL);

    if (g_mkdir_with_parents(folder, 0777) != 0)
        return sc_fail_to_write(folder, error);
    for (const ScGrade *grade = book->grades; grade < book->end; grade++) {
        g_autoptr(ScSheet) sheet = sc_assignment_sheet(assignment, grade->student);
        g_autofree char *path = sc_folder_page_path(assignment, SC_FEEDBACK_FOLDER, grade->student);
        g_autofree char *old_page =
            page_text(sheet, sc_gradebook_grade_of(earlier, grade->student));
        g_autofree char *new_page = page_text(sheet, grade);

        if (!update_page(path, old_page, new_page, error))
            return false;
    }
    return true;
}

static char *read_verdicts(const char *page)
{
    g_autoptr(GRegex) regex = g_regex_new(VERDICT, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GString *verdicts = g_string_new(NULL);

    for (g_regex_match(regex, page, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *verdict = g_match_info_fetch(match, 0);

        g_string_append(verdicts, verdict);
    }
    return g_string_free(verdicts, FALSE);
}

/* @top is a match of PAGE_TOP. */
static void read_attempt(const GMatchInfo *top, ScAttempt *attempt)
{
    g_autofree char *problem = g_match_info_fetch(top, 2);
    g_autofree char *score = g_match_info_fetch(top, 3);
    g_autofree char *until = g_match_info_fetch(top, 4);
    const bool has_score = score != NULL && *score != '\0';

    attempt->path = g_match_info_fetch(top, 1);
    attempt->score = has_score ? g_ascii_strtod(score, NULL) : 0;
    attempt->verdicts = has_score ? read_verdicts(g_match_info_get_string(top)) : NULL;
    if (problem != NULL && *problem != '\0') {
        attempt->status = SC_STATUS_UNREADABLE;
        attempt->note = g_steal_pointer(&problem);
    } else if (has_score && (until == NULL || *until == '\0')) {
        attempt->status = SC_STATUS_MARKED;
        attempt->note = g_strdup("");
    } else {
        attempt->status = SC_STATUS_REVIEW;
        attempt->note = g_strdup("mark this file again to see why");
    }
}

void sc_feedback_read(ScGradebook *book)
{
    g_autoptr(GRegex) regex = g_regex_new(PAGE_TOP, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);

    for (const ScGrade *grade = book->grades; grade < book->end; grade++) {
        g_autofree char *path =
            sc_folder_page_path(book->assignment, SC_FEEDBACK_FOLDER, grade->student);
        g_autofree char *page = NULL;
        g_autoptr(GMatchInfo) top = NULL;

        if (g_file_get_contents(path, &page, NULL, NULL) && g_regex_match(regex, page, 0, &top))
            read_attempt(top, sc_gradebook_enter(book, grade->student));
    }
}
