#include "src/homework/folder.h"

#include "filter/draft.h"
#include "filter/error.h"
#include "src/homework/packed.h"
#include "src/util/slurp.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/random.h>
#include <unistd.h>

/* Since version 2, sheets resist guessing. */
enum { VERSION = 2, SECRET_BYTES = 32 };

#define GROUP "assignment"
#define LOCK_FILE ".lock"
#define OR_ADD ", or give late students theirs with --add"

char *sc_folder_page_path(const ScAssignment *assignment, const char *subfolder,
                          const ScStudent *student)
{
    g_autofree char *plain = sc_student_file_name(student->id);
    g_autofree char *name =
        g_str_equal(subfolder, SC_PAGES_FOLDER)
            ? g_strdup_printf("%.*s.html", (int)(strrchr(plain, '.') - plain), plain)
            : g_strdup(plain);

    return g_build_filename(assignment->folder, subfolder, name, NULL);
}

/* These can be made again, so they are not worth a wait for the disk each. */
bool sc_folder_write_pages(const ScAssignment *assignment, const char *subfolder, guint first,
                           ScStudentPrinter print, GError **error)
{
    for (guint i = first; i < assignment->students->len; i++) {
        const ScStudent *student = assignment->students->pdata[i];
        g_autofree char *path = sc_folder_page_path(assignment, subfolder, student);
        g_autofree char *folder = g_path_get_dirname(path);
        FILE *file = g_mkdir_with_parents(folder, 0777) == 0 ? fopen(path, "we") : NULL;

        if (file == NULL)
            return sc_fail_to_write(path, error);
        print(assignment, student, file);

        const bool printed = !ferror(file);

        if (fclose(file) != 0 || !printed)
            return sc_fail_to_write(path, error);
    }
    return true;
}

bool sc_folder_has_pages(const ScAssignment *assignment)
{
    g_autofree char *folder = g_build_filename(assignment->folder, SC_PAGES_FOLDER, NULL);

    return g_file_test(folder, G_FILE_TEST_IS_DIR);
}

static void set_list(GKeyFile *manifest, const char *group, const char *key, GStrv list)
{
    g_key_file_set_string_list(manifest, group, key, (const char *const *)list,
                               g_strv_length(list));
}

static void set_if_any(GKeyFile *manifest, const char *key, const char *text)
{
    if (text != NULL)
        g_key_file_set_string(manifest, GROUP, key, text);
}

bool sc_folder_write_manifest(const ScAssignment *assignment, GError **error)
{
    g_autofree char *path = g_build_filename(assignment->folder, SC_MANIFEST_FILE, NULL);
    g_autofree char *print = sc_assignment_fingerprint(assignment);
    g_autoptr(GKeyFile) manifest = g_key_file_new();

    g_key_file_set_integer(manifest, GROUP, "version", assignment->resists_guessing ? VERSION : 1);
    g_key_file_set_string(manifest, GROUP, "title", assignment->title);
    g_key_file_set_string(manifest, GROUP, "fingerprint", print);
    set_list(manifest, GROUP, "parts", assignment->parts);
    g_key_file_set_uint64(manifest, GROUP, "capacity", assignment->capacity);
    g_key_file_set_uint64(manifest, GROUP, "length", assignment->length);
    set_if_any(manifest, "sequence", assignment->sequence);
    set_if_any(manifest, "tree", assignment->tree);
    set_if_any(manifest, "due", assignment->due);
    set_if_any(manifest, "id-column", assignment->id_column);
    for (guint i = 0; i < assignment->students->len; i++) {
        const ScStudent *student = assignment->students->pdata[i];
        g_autofree char *group = g_strdup_printf("student %u", i + 1);

        g_key_file_set_string(manifest, group, "id", student->id);
        g_key_file_set_string(manifest, group, "name", student->name);
        set_list(manifest, group, "aliases", student->aliases);
        if (student->redraws > 0)
            g_key_file_set_uint64(manifest, group, "redraws", student->redraws);
    }
    return g_key_file_save_to_file(manifest, path, error);
}

/* The lock goes when its file is closed, however the run ends. The web page has no locks, and no
 * need of them. */
static bool lock_folder(ScAssignment *assignment, GError **error)
{
    g_autofree char *path = g_build_filename(assignment->folder, LOCK_FILE, NULL);

    assignment->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    return (assignment->lock >= 0 && (flock(assignment->lock, LOCK_EX) == 0 || errno == ENOSYS)) ||
           sc_fail_to_write(path, error);
}

static bool read_secret(ScAssignment *assignment, const char *path, GError **error)
{
    GString *secret = sc_slurp(path, 4 * SECRET_BYTES, error);

    if (secret == NULL)
        return false;
    assignment->secret = g_strstrip(g_string_free(secret, FALSE));
    return true;
}

static bool make_secret(ScAssignment *assignment, const char *path, GError **error)
{
    uint8_t bytes[SECRET_BYTES];

    if (getentropy(bytes, sizeof bytes) != 0)
        return sc_fail_to_write(path, error);
    assignment->secret = g_compute_checksum_for_data(G_CHECKSUM_SHA256, bytes, sizeof bytes);

    g_autofree char *line = g_strconcat(assignment->secret, "\n", NULL);

    return g_file_set_contents_full(
        path, line, -1, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600, error);
}

static bool refuse_to_overwrite(const char *path, const char *way_out, GError **error)
{
    return SC_FAIL(
        error, SC_ERROR_INPUT,
        "%s exists, and may belong to sheets that were handed out; choose a new folder%s", path,
        way_out);
}

/* Whether the file at @path is missing, or is all or the start of the sheet of @student. */
static bool may_write_sheet(const ScAssignment *assignment, const ScStudent *student,
                            const char *path)
{
    g_autofree char *found = NULL;
    if (!g_file_get_contents(path, &found, NULL, NULL))
        return true;

    g_autofree char *wanted = NULL;
    size_t length = 0;
    FILE *memory = open_memstream(&wanted, &length);

    sc_assignment_print_sheet(assignment, student, memory);
    fclose(memory);
    return g_str_has_prefix(wanted, found);
}

/* An interrupted run left a secret, and perhaps some sheets. None of those may change. */
static bool take_up(ScAssignment *assignment, const char *secret, GError **error)
{
    if (!read_secret(assignment, secret, error))
        return false;
    if (!g_regex_match_simple("^[0-9a-f]{64}$", assignment->secret, G_REGEX_RAW, 0))
        return refuse_to_overwrite(secret, "", error);
    sc_assignment_tell_apart(assignment, 0);
    for (guint i = 0; i < assignment->students->len; i++) {
        const ScStudent *student = assignment->students->pdata[i];
        g_autofree char *path = sc_folder_page_path(assignment, SC_SHEETS_FOLDER, student);

        if (!may_write_sheet(assignment, student, path))
            return refuse_to_overwrite(
                path, ", or finish this one with the options that it was begun with", error);
    }
    return true;
}

/* Moves the folder of a zip to a temporary place. */
static bool make_scratch(ScAssignment *assignment, GError **error)
{
    assignment->zip = g_steal_pointer(&assignment->folder);
    assignment->scratch = g_dir_make_tmp("splaycache-XXXXXX", error);
    return assignment->scratch != NULL;
}

bool sc_folder_commit(const ScAssignment *assignment, GError **error)
{
    return assignment->zip == NULL || sc_packed_save(assignment->zip, assignment->scratch, error);
}

bool sc_folder_create(ScAssignment *assignment, GError **error)
{
    if (sc_packed_is_named(assignment->folder)) {
        if (g_file_test(assignment->folder, G_FILE_TEST_EXISTS))
            return refuse_to_overwrite(assignment->folder, OR_ADD, error);
        if (!make_scratch(assignment, error))
            return false;
        assignment->folder = g_strdup(assignment->scratch);
    }

    g_autofree char *manifest = g_build_filename(assignment->folder, SC_MANIFEST_FILE, NULL);
    g_autofree char *secret = g_build_filename(assignment->folder, SC_SECRET_FILE, NULL);
    g_autofree char *sheets = g_build_filename(assignment->folder, SC_SHEETS_FOLDER, NULL);

    if (g_mkdir_with_parents(assignment->folder, 0777) != 0)
        return sc_fail_to_write(assignment->folder, error);
    if (assignment->zip == NULL && !lock_folder(assignment, error))
        return false;
    if (g_file_test(manifest, G_FILE_TEST_EXISTS))
        return refuse_to_overwrite(manifest, OR_ADD, error);
    if (g_file_test(secret, G_FILE_TEST_EXISTS))
        return take_up(assignment, secret, error);
    if (g_file_test(sheets, G_FILE_TEST_EXISTS))
        return refuse_to_overwrite(sheets, "", error);
    if (!make_secret(assignment, secret, error))
        return false;
    sc_assignment_tell_apart(assignment, 0);
    return true;
}

static bool read_student(ScAssignment *assignment, GKeyFile *manifest, const char *group)
{
    ScStudent *student = g_new(ScStudent, 1);

    student->id = g_key_file_get_string(manifest, group, "id", NULL);
    student->name = g_key_file_get_string(manifest, group, "name", NULL);
    student->aliases = g_key_file_get_string_list(manifest, group, "aliases", NULL, NULL);
    student->redraws = (uint32_t)g_key_file_get_integer(manifest, group, "redraws", NULL);
    g_ptr_array_add(assignment->students, student);
    return student->id != NULL && student->name != NULL && student->aliases != NULL &&
           sc_student_check_id(student->id, NULL);
}

/* False when something is missing or makes no sense. */
static bool read_manifest(ScAssignment *assignment, GKeyFile *manifest)
{
    g_auto(GStrv) groups = g_key_file_get_groups(manifest, NULL);

    assignment->title = g_key_file_get_string(manifest, GROUP, "title", NULL);
    assignment->parts = g_key_file_get_string_list(manifest, GROUP, "parts", NULL, NULL);
    assignment->capacity = (uint32_t)g_key_file_get_integer(manifest, GROUP, "capacity", NULL);
    assignment->length = (uint32_t)g_key_file_get_integer(manifest, GROUP, "length", NULL);
    assignment->sequence = g_key_file_get_string(manifest, GROUP, "sequence", NULL);
    assignment->tree = g_key_file_get_string(manifest, GROUP, "tree", NULL);
    assignment->due = g_key_file_get_string(manifest, GROUP, "due", NULL);
    assignment->resists_guessing = g_key_file_get_integer(manifest, GROUP, "version", NULL) > 1;
    assignment->id_column = g_key_file_get_string(manifest, GROUP, "id-column", NULL);
    for (char **group = groups; *group != NULL; group++) {
        if (!g_str_equal(*group, GROUP) && !read_student(assignment, manifest, *group))
            return false;
    }
    return assignment->title != NULL && assignment->parts != NULL &&
           assignment->students->len > 0 && sc_assignment_check(assignment, NULL);
}

static bool load_secret(ScAssignment *assignment, GKeyFile *manifest, GError **error)
{
    g_autofree char *path = g_build_filename(assignment->folder, SC_SECRET_FILE, NULL);

    if (!read_secret(assignment, path, error)) {
        g_prefix_error(error, "there are no keys without the secret that `homework set` made: ");
        return false;
    }

    g_autofree char *wanted = g_key_file_get_string(manifest, GROUP, "fingerprint", NULL);
    g_autofree char *found = sc_assignment_fingerprint(assignment);

    if (g_strcmp0(found, wanted) == 0)
        return true;
    return SC_FAIL(error, SC_ERROR_INPUT,
                   "%s is not the secret that these sheets were made with; put that one back",
                   path);
}

ScAssignment *sc_folder_load(const char *folder, GError **error)
{
    g_autoptr(ScAssignment) assignment = sc_assignment_new(folder);

    if (sc_packed_is_named(folder) && make_scratch(assignment, error))
        assignment->folder = sc_packed_open(folder, assignment->scratch, SC_MANIFEST_FILE, error);
    if (assignment->folder == NULL)
        return NULL;

    g_autofree char *path = g_build_filename(assignment->folder, SC_MANIFEST_FILE, NULL);
    g_autoptr(GKeyFile) manifest = g_key_file_new();
    g_autoptr(GError) cause = NULL;

    if (!g_key_file_load_from_file(manifest, path, G_KEY_FILE_NONE, &cause))
        g_set_error(
            error, SC_ERROR, SC_ERROR_INPUT,
            "%s: %s; name a folder that `homework set` made; if that was interrupted, run it again",
            path, cause->message);
    else if (g_key_file_get_integer(manifest, GROUP, "version", NULL) > VERSION)
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                    "%s was written by a newer splaycache; use that one", path);
    else if (!read_manifest(assignment, manifest))
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT, "%s is damaged; put back a copy of it", path);
    else if (load_secret(assignment, manifest, error))
        return g_steal_pointer(&assignment);
    return NULL;
}

ScAssignment *sc_folder_load_locked(const char *folder, GError **error)
{
    if (sc_packed_is_named(folder))
        return sc_folder_load(folder, error);

    /* The first look keeps the lock's file out of a folder that holds no assignment. */
    g_autoptr(ScAssignment) first_look = sc_folder_load(folder, error);
    if (first_look == NULL || !lock_folder(first_look, error))
        return NULL;

    ScAssignment *assignment = sc_folder_load(folder, error);

    if (assignment != NULL)
        assignment->lock = g_steal_fd(&first_look->lock);
    return assignment;
}

/* @path without links and "..", and with a "/" at its end. Its last part need not exist. */
static char *resolve(const char *path)
{
    g_autofree char *whole = realpath(path, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *real_folder = realpath(folder, NULL);
    g_autofree char *name = g_path_get_basename(path);

    if (whole != NULL)
        return g_build_filename(whole, "/", NULL);
    return g_build_filename(real_folder != NULL ? real_folder : folder, name, "/", NULL);
}

bool sc_folder_owns(const ScAssignment *assignment, const char *path)
{
    static const char *const names[] = {SC_SHEETS_FOLDER, SC_PAGES_FOLDER,  SC_FEEDBACK_FOLDER,
                                        SC_SECRET_FILE,   SC_MANIFEST_FILE, SC_RECORD_FILE,
                                        LOCK_FILE};
    g_autofree char *real_path = resolve(path);

    /* A zip's members follow its name, as a folder's do. */
    if (assignment->zip != NULL) {
        g_auto(GStrv) parts = g_regex_split_simple("(?<=\\.zip)/", path, G_REGEX_RAW, 0);
        g_autofree char *real_outer = resolve(parts[0] != NULL ? parts[0] : path);
        g_autofree char *real_zip = resolve(assignment->zip);

        return g_str_equal(real_outer, real_zip);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *own = g_build_filename(assignment->folder, names[i], NULL);
        g_autofree char *real_own = resolve(own);

        if (g_str_has_prefix(real_path, real_own))
            return true;
    }
    return false;
}
