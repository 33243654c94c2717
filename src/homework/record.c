#include "src/homework/record.h"

#include "filter/error.h"
#include "src/homework/folder.h"
#include "src/util/units.h"

enum { VERSION = 1 };

#define GROUP "record"

/* A key file holds UTF-8 only, and a file's name may be any bytes. NULL is left out. */
static void set_text(GKeyFile *record, const char *group, const char *key, const char *text)
{
    if (text == NULL)
        return;

    g_autofree char *escaped = g_uri_escape_string(text, "/ ,:;()\"'\n", TRUE);

    g_key_file_set_string(record, group, key, escaped);
}

/* NULL when it is missing. */
static char *get_text(GKeyFile *record, const char *group, const char *key)
{
    g_autofree char *escaped = g_key_file_get_string(record, group, key, NULL);

    return g_uri_unescape_string(escaped, NULL);
}

static void write_attempt(GKeyFile *record, const char *group, const ScAttempt *attempt)
{
    set_text(record, group, "path", attempt->path);
    g_key_file_set_boolean(record, group, "named", attempt->is_named);
    g_key_file_set_boolean(record, group, "doubtful", attempt->is_doubtful);
    set_text(record, group, "status", sc_status_name(attempt->status));
    g_key_file_set_double(record, group, "score", attempt->score);
    set_text(record, group, "note", attempt->note);
    g_key_file_set_boolean(record, group, "late", attempt->is_late);
    g_key_file_set_boolean(record, group, "settled", attempt->is_settled);
    set_text(record, group, "digests", attempt->digests);
    set_text(record, group, "text", attempt->text);
    set_text(record, group, "verdicts", attempt->verdicts);
}

bool sc_record_save(const ScGradebook *book, GError **error)
{
    g_autofree char *path = g_build_filename(book->assignment->folder, SC_RECORD_FILE, NULL);
    g_autofree char *fingerprint = sc_assignment_fingerprint(book->assignment);
    g_autoptr(GKeyFile) record = g_key_file_new();
    uint32_t files = 0;

    for (const ScGrade *grade = book->grades; grade < book->end; grade++) {
        for (guint j = 0; j < grade->attempts->len; j++) {
            g_autofree char *group = g_strdup_printf("file %u", ++files);

            set_text(record, group, "student", grade->student->id);
            write_attempt(record, group, grade->attempts->pdata[j]);
        }
    }

    /* This group comes last, so a record that was cut short cannot pass for a whole one. */
    g_key_file_set_integer(record, GROUP, "version", VERSION);
    g_key_file_set_string(record, GROUP, "fingerprint", fingerprint);
    return g_key_file_save_to_file(record, path, error);
}

/* False when something is missing or makes no sense. */
static bool read_attempt(GKeyFile *record, const char *group, ScAttempt *attempt)
{
    g_autofree char *status = get_text(record, group, "status");
    g_autofree char *digits = get_text(record, group, "score");

    if (digits == NULL || !sc_parse_number(digits, &attempt->score, NULL) || attempt->score < 0 ||
        attempt->score > SC_MAX_QUESTIONS)
        return false;
    attempt->path = get_text(record, group, "path");
    attempt->is_named = g_key_file_get_boolean(record, group, "named", NULL);
    attempt->is_doubtful = g_key_file_get_boolean(record, group, "doubtful", NULL);
    attempt->is_late = g_key_file_get_boolean(record, group, "late", NULL);
    attempt->is_settled = g_key_file_get_boolean(record, group, "settled", NULL);
    attempt->digests = get_text(record, group, "digests");
    attempt->text = get_text(record, group, "text");
    attempt->note = get_text(record, group, "note");
    attempt->verdicts = get_text(record, group, "verdicts");
    while (attempt->status < SC_STATUSES && g_strcmp0(status, sc_status_name(attempt->status)) != 0)
        attempt->status++;
    return attempt->path != NULL && attempt->note != NULL && attempt->status < SC_STATUSES;
}

static bool read_attempts(GKeyFile *record, ScGradebook *book)
{
    g_auto(GStrv) groups = g_key_file_get_groups(record, NULL);
    g_autoptr(GHashTable) students = g_hash_table_new(g_str_hash, g_str_equal);

    for (const ScGrade *grade = book->grades; grade < book->end; grade++)
        g_hash_table_insert(students, grade->student->id, (void *)grade->student);
    for (char **group = groups; *group != NULL; group++) {
        if (g_str_equal(*group, GROUP))
            continue;

        g_autofree char *id = get_text(record, *group, "student");
        const ScStudent *student = id != NULL ? g_hash_table_lookup(students, id) : NULL;

        if (student == NULL || !read_attempt(record, *group, sc_gradebook_enter(book, student)))
            return false;
    }
    return true;
}

static bool read_record(const char *path, ScGradebook *book, GError **error)
{
    g_autoptr(GKeyFile) record = g_key_file_new();
    const bool loaded = g_key_file_load_from_file(record, path, G_KEY_FILE_NONE, NULL);
    g_autofree char *wanted = sc_assignment_fingerprint(book->assignment);
    g_autofree char *found = g_key_file_get_string(record, GROUP, "fingerprint", NULL);

    if (g_key_file_get_integer(record, GROUP, "version", NULL) > VERSION)
        return SC_FAIL(error, SC_ERROR_INPUT, "%s was written by a newer splaycache; use that one",
                       path);
    if (!loaded || g_strcmp0(found, wanted) != 0 || !read_attempts(record, book))
        return SC_FAIL(
            error, SC_ERROR_INPUT,
            "%s is damaged, or is another assignment's; put back a copy of it, or remove "
            "it and mark all the files again",
            path);
    return true;
}

ScGradebook *sc_record_load(const ScAssignment *assignment, GError **error)
{
    g_autofree char *path = g_build_filename(assignment->folder, SC_RECORD_FILE, NULL);
    g_autoptr(ScGradebook) book = sc_gradebook_new(assignment);

    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        sc_feedback_read(book);
    else if (!read_record(path, book, error))
        return NULL;
    sc_gradebook_close(book, NULL);
    return g_steal_pointer(&book);
}
