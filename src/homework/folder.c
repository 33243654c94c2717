#include "src/homework/folder.h"

#include "filter/error.h"
#include "src/util/slurp.h"

#include <errno.h>
#include <sys/random.h>
#include <sys/stat.h>

enum { VERSION = 1, SECRET_BYTES = 32 };

#define GROUP "assignment"

static bool fail(const char *path, GError **error)
{
    g_set_error(error, SC_ERROR, SC_ERROR_IO, "cannot write %s: %s", path, g_strerror(errno));
    return false;
}

/* These can be made again, so they are not worth a wait for the disk each. */
bool sc_folder_write_page(const ScAssignment *assignment, const char *subfolder,
                          const ScStudent *student, void (*print)(FILE *file, const void *data),
                          const void *data, GError **error)
{
    g_autofree char *plain = sc_student_file_name(student->id);
    g_autofree char *name =
        g_str_equal(subfolder, SC_PAGES_FOLDER)
            ? g_strdup_printf("%.*s.html", (int)(strrchr(plain, '.') - plain), plain)
            : g_strdup(plain);
    g_autofree char *folder = g_build_filename(assignment->folder, subfolder, NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    FILE *file = g_mkdir_with_parents(folder, 0777) == 0 ? fopen(path, "we") : NULL;

    if (file == NULL)
        return fail(path, error);
    print(file, data);

    const bool printed = !ferror(file);

    return (fclose(file) == 0 && printed) || fail(path, error);
}

static void print_sheet(FILE *file, const void *sheet)
{
    sc_sheet_print(sheet, false, file);
}

/* Tells this assignment's secret from another's. */
static char *fingerprint(const ScAssignment *assignment)
{
    return sc_assignment_derive(assignment, "fingerprint", "");
}

static void set_list(GKeyFile *manifest, const char *group, const char *key, GStrv list)
{
    g_key_file_set_string_list(manifest, group, key, (const char *const *)list,
                               g_strv_length(list));
}

static bool write_manifest(const ScAssignment *assignment, GError **error)
{
    g_autofree char *path = g_build_filename(assignment->folder, SC_MANIFEST_FILE, NULL);
    g_autofree char *print = fingerprint(assignment);
    g_autoptr(GKeyFile) manifest = g_key_file_new();

    g_key_file_set_integer(manifest, GROUP, "version", VERSION);
    g_key_file_set_string(manifest, GROUP, "title", assignment->title);
    g_key_file_set_string(manifest, GROUP, "fingerprint", print);
    set_list(manifest, GROUP, "parts", assignment->parts);
    g_key_file_set_uint64(manifest, GROUP, "capacity", assignment->capacity);
    g_key_file_set_uint64(manifest, GROUP, "length", assignment->length);
    if (assignment->sequence != NULL)
        g_key_file_set_string(manifest, GROUP, "sequence", assignment->sequence);
    for (guint i = 0; i < assignment->students->len; i++) {
        const ScStudent *student = assignment->students->pdata[i];
        g_autofree char *group = g_strdup_printf("student %u", i + 1);

        g_key_file_set_string(manifest, group, "id", student->id);
        g_key_file_set_string(manifest, group, "name", student->name);
        set_list(manifest, group, "aliases", student->aliases);
    }
    return g_key_file_save_to_file(manifest, path, error);
}

bool sc_folder_save(const ScAssignment *assignment, guint first, GError **error)
{
    for (guint i = first; i < assignment->students->len; i++) {
        const ScStudent *student = assignment->students->pdata[i];
        g_autoptr(ScSheet) sheet = sc_assignment_sheet(assignment, student);

        if (!sc_folder_write_page(assignment, SC_SHEETS_FOLDER, student, print_sheet, sheet, error))
            return false;
    }
    return write_manifest(assignment, error);
}

static bool write_secret(ScAssignment *assignment, GError **error)
{
    g_autofree char *path = g_build_filename(assignment->folder, SC_SECRET_FILE, NULL);
    uint8_t bytes[SECRET_BYTES];

    if (getentropy(bytes, sizeof bytes) != 0)
        return fail(path, error);
    assignment->secret = g_compute_checksum_for_data(G_CHECKSUM_SHA256, bytes, sizeof bytes);

    g_autofree char *line = g_strconcat(assignment->secret, "\n", NULL);

    return g_file_set_contents_full(
        path, line, -1, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600, error);
}

bool sc_folder_create(ScAssignment *assignment, GError **error)
{
    static const char *const own[] = {SC_MANIFEST_FILE, SC_SECRET_FILE, SC_SHEETS_FOLDER};
    g_autofree char *sheets = g_build_filename(assignment->folder, SC_SHEETS_FOLDER, NULL);

    for (size_t i = 0; i < G_N_ELEMENTS(own); i++) {
        g_autofree char *path = g_build_filename(assignment->folder, own[i], NULL);

        if (g_file_test(path, G_FILE_TEST_EXISTS)) {
            g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                        "%s exists, and sheets that were handed out cannot be marked without it; "
                        "choose a new folder, or give late students theirs with --add",
                        path);
            return false;
        }
    }

    /* Of two runs at once, only one can make the folder of sheets. */
    if (g_mkdir_with_parents(assignment->folder, 0777) != 0 || mkdir(sheets, 0777) != 0)
        return fail(sheets, error);
    return write_secret(assignment, error) && sc_folder_save(assignment, 0, error);
}

static bool read_student(ScAssignment *assignment, GKeyFile *manifest, const char *group)
{
    ScStudent *student = g_new(ScStudent, 1);

    student->id = g_key_file_get_string(manifest, group, "id", NULL);
    student->name = g_key_file_get_string(manifest, group, "name", NULL);
    student->aliases = g_key_file_get_string_list(manifest, group, "aliases", NULL, NULL);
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
    for (char **group = groups; *group != NULL; group++) {
        if (!g_str_equal(*group, GROUP) && !read_student(assignment, manifest, *group))
            return false;
    }
    return assignment->title != NULL && assignment->parts != NULL &&
           assignment->students->len > 0 && sc_assignment_check(assignment, NULL);
}

static bool read_secret(ScAssignment *assignment, GKeyFile *manifest, GError **error)
{
    g_autofree char *path = g_build_filename(assignment->folder, SC_SECRET_FILE, NULL);
    GString *secret = sc_slurp(path, 4 * SECRET_BYTES, error);

    if (secret == NULL) {
        g_prefix_error(error, "there are no keys without the secret that `homework set` made: ");
        return false;
    }
    assignment->secret = g_strstrip(g_string_free(secret, FALSE));

    g_autofree char *wanted = g_key_file_get_string(manifest, GROUP, "fingerprint", NULL);
    g_autofree char *found = fingerprint(assignment);

    if (g_strcmp0(found, wanted) == 0)
        return true;
    g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                "%s is not the secret that these sheets were made with; put that one back", path);
    return false;
}

ScAssignment *sc_folder_load(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, SC_MANIFEST_FILE, NULL);
    g_autoptr(ScAssignment) assignment = sc_assignment_new(folder);
    g_autoptr(GKeyFile) manifest = g_key_file_new();
    g_autoptr(GError) cause = NULL;

    if (!g_key_file_load_from_file(manifest, path, G_KEY_FILE_NONE, &cause))
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                    "%s: %s; name a folder that `homework set` made", path, cause->message);
    else if (g_key_file_get_integer(manifest, GROUP, "version", NULL) > VERSION)
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                    "%s was written by a newer splaycache; use that one", path);
    else if (!read_manifest(assignment, manifest))
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT, "%s is damaged; put back a copy of it", path);
    else if (read_secret(assignment, manifest, error))
        return g_steal_pointer(&assignment);
    return NULL;
}
