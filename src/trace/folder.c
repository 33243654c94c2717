#include "src/trace/folder.h"

#include "src/trace/io/members.h"
#include "src/trace/io/scratch.h"
#include "src/trace/io/source.h"
#include "src/util/units.h"

/* An archive's traces may take up FREE_BYTES, and MOST_GROWTH times the archive's own size. */
enum { MOST_MEMBERS = 1 << 20, FREE_BYTES = 256 << 20, MOST_GROWTH = 200, CHUNK = 64 << 10 };

/* Of the last three kinds, only the highest that a folder has is read. Any stray file of words
 * passes for a list of keys, and the files beside a HAR are often the bodies of its responses. */
typedef enum { EMPTY, FAULTY, NO_TRACE, ONLY_SKIPPED, UNTIMED, TIMED, HAR } Kind;

typedef struct {
    char *path;
    char *sort_key;
    Kind kind;
    GError *refusal;
    int64_t first_time;
    int64_t start, end; /* in the temporary file */
} Member;

struct ScFolder {
    ScTraceFile *file;
    GHashTable *seen;
    GPtrArray *members;
    guint opened;
    Kind highest;
    bool only_peeks;
    uint64_t bytes_read;

    ScMembers *archive; /* while it is being unpacked */
    ScScratch unpacked;
};

/* A member of an archive. It is unpacked into the temporary file as it is first read. */
typedef struct {
    ScInput input;
    ScFolder *folder;
    int64_t next, end;
} Packed;

static gssize unpack_some(ScFolder *folder, char *buffer, size_t room, GError **error)
{
    const gssize count = sc_members_read(folder->archive, buffer, room, error);
    const uint64_t limit = FREE_BYTES + MOST_GROWTH * folder->file->findings->info.bytes_read;

    if (count > 0 && (uint64_t)folder->unpacked.length > limit) {
        g_set_error(error, SC_ERROR, SC_ERROR_LIMIT,
                    "the archive unpacks to more than the limit of %s and %d times its size; "
                    "unpack it yourself, and name the folder",
                    sc_format_bytes_exact(FREE_BYTES).text, MOST_GROWTH);
        return -1;
    }
    if (count > 0 && !sc_scratch_append(&folder->unpacked, (ScSpan){buffer, (size_t)count}, error))
        return -1;
    return count;
}

static gssize read_packed(ScInput *input, char *buffer, size_t room, GError **error)
{
    Packed *self = (Packed *)input;
    const size_t count = (size_t)MIN((int64_t)room, self->end - self->next);

    if (self->folder->archive != NULL)
        return unpack_some(self->folder, buffer, room, error);
    if (!sc_scratch_read(&self->folder->unpacked, self->next, buffer, count, error))
        return -1;
    self->next += (int64_t)count;
    return (gssize)count;
}

static ScTraceFile *open_member(ScFolder *folder, const Member *member,
                                const ScReaderOptions *options, ScFindings *findings,
                                GError **error)
{
    const Packed packed = {{.read = read_packed}, folder, member->start, member->end};
    ScInput *input = folder->file->input->is_folder
                         ? sc_source_open(member->path, NULL, &folder->bytes_read, error)
                         : g_memdup2(&packed, sizeof packed);

    if (input != NULL)
        return sc_file_open(member->path, input, options, findings, error);
    g_prefix_error(error, "%s: ", member->path);
    return NULL;
}

/* Reads the start of @member, to tell its kind and its first time. Nothing is counted yet. */
static Kind look_at(ScFolder *folder, Member *member, ScFindings *findings)
{
    g_autoptr(ScBatch) batch = sc_batch_new();
    ScReaderOptions options = *folder->file->options;

    options.keeps_order = false; /* so that the times are read */

    g_autoptr(ScTraceFile) file = open_member(folder, member, &options, findings, &member->refusal);

    if (file != NULL && file->format->read_all != NULL)
        return file->format == &sc_format_har ? HAR : TIMED;
    if (file != NULL && file->format == &sc_format_folder)
        sc_file_refuse_foreign(file,
                               "an archive within a folder or another archive; name it on its own",
                               &member->refusal);
    else if (file != NULL && sc_file_read(file, batch, &member->refusal)) {
        for (uint32_t i = 0; i < batch->count && member->first_time == SC_NO_TIME; i++)
            member->first_time = batch->records[i].time;

        /* JSON has no header, so only its records tell. */
        const bool is_json = file->format == &sc_format_json || file->format == &sc_format_jsonl;
        return (is_json ? member->first_time != SC_NO_TIME : findings->info.has_times) ? TIMED
                                                                                       : UNTIMED;
    }
    if (findings->refusal == SC_REFUSED_AS_EMPTY)
        return file != NULL ? ONLY_SKIPPED : EMPTY;
    return findings->refusal == SC_REFUSED_AS_FAULTY ? FAULTY : NO_TRACE;
}

static Member *add_member(ScFolder *folder, const char *path, GError **error)
{
    if (folder->members->len == MOST_MEMBERS) {
        sc_file_fail(folder->file, error, SC_ERROR_LIMIT,
                     "it holds more files than the limit of %d; name a part of it", MOST_MEMBERS);
        return NULL;
    }

    g_autofree char *valid = g_utf8_make_valid(path, -1);
    Member *member = g_new(Member, 1);
    ScFindings findings;

    *member = (Member){.path = g_strdup(path),
                       .sort_key = g_utf8_collate_key_for_filename(valid, -1),
                       .first_time = SC_NO_TIME,
                       .start = folder->unpacked.length};
    sc_findings_init(&findings);
    member->kind = look_at(folder, member, &findings);
    sc_findings_clear(&findings);
    folder->highest = MAX(folder->highest, member->kind);
    g_ptr_array_add(folder->members, member);
    return member;
}

static bool list_folder(ScFolder *folder, const char *parent, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GDir) entries = g_dir_open(parent, 0, &cause);
    const char *name;

    if (entries == NULL)
        return sc_file_fail(folder->file, error, SC_ERROR_IO, "%s", cause->message);
    while ((name = g_dir_read_name(entries)) != NULL) {
        g_autofree char *path = g_build_filename(parent, name, NULL);

        if (name[0] == '.')
            continue;
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && add_member(folder, path, error) == NULL)
            return false;
        /* A link to a folder could lead round in a circle. */
        if (g_file_test(path, G_FILE_TEST_IS_DIR) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK) &&
            !list_folder(folder, path, error))
            return false;
    }
    return true;
}

static bool supply(void *data, ScSpan *bytes, GError **error)
{
    return sc_file_read_bytes(data, 1, bytes, error);
}

/* The folder that was packed, which is @root, may itself be hidden or in a hidden place. */
static bool is_hidden(const char *name, const char *root)
{
    const char *inside = g_str_has_prefix(name, root) ? name + strlen(root) : name;
    g_auto(GStrv) parts = g_strsplit(inside, "/", -1);

    for (char **part = parts; *part != NULL; part++) {
        if ((*part)[0] == '.' && !sc_span_is_among(sc_span(*part), ". .."))
            return true;
    }
    return false;
}

/* Keeps the member that the archive is at, if its start shows that it is a trace. */
static bool unpack_member(ScFolder *folder, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(sc_file_name(folder->file), name, NULL);
    g_autofree char *chunk = g_malloc(CHUNK);
    Member *member = add_member(folder, path, error);
    gssize count = 0;

    if (member == NULL)
        return false;
    if (member->kind < ONLY_SKIPPED || folder->only_peeks)
        folder->unpacked.length = member->start;
    else
        while ((count = unpack_some(folder, chunk, CHUNK, error)) > 0)
            continue;
    member->end = folder->unpacked.length;
    return count == 0;
}

static bool list_archive(ScFolder *folder, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(ScMembers) archive = sc_members_open(supply, folder->file, &cause);
    g_autofree char *root = NULL;
    const char *name;

    folder->archive = archive;
    while (cause == NULL && !(folder->only_peeks && folder->highest >= TIMED) &&
           sc_members_next(archive, &name, &cause) && name != NULL) {
        const char *slash = strrchr(name, '/');

        if (root == NULL)
            root = g_strndup(name, slash != NULL ? (size_t)(slash + 1 - name) : 0);
        if (strcmp(name, "[Content_Types].xml") == 0 || strcmp(name, "mimetype") == 0)
            sc_file_refuse_foreign(folder->file, SC_SPREADSHEET, &cause);
        else if (!g_str_has_suffix(name, "/") && !is_hidden(name, root))
            unpack_member(folder, name, &cause);
    }
    folder->archive = NULL;
    if (cause == NULL)
        return true;
    if (!g_str_has_prefix(cause->message, sc_file_name(folder->file)))
        g_prefix_error(&cause, "%s: ", sc_file_name(folder->file));
    g_propagate_error(error, g_steal_pointer(&cause));
    return false;
}

static void free_member(void *data)
{
    Member *member = data;

    g_clear_error(&member->refusal);
    g_free(member->path);
    g_free(member->sort_key);
    g_free(member);
}

static ScFolder *list_members(ScTraceFile *file, bool only_peeks, GError **error)
{
    g_autoptr(ScFolder) folder = g_new(ScFolder, 1);

    *folder = (ScFolder){.file = file,
                         .members = g_ptr_array_new_with_free_func(free_member),
                         .only_peeks = only_peeks};
    if (file->input->is_folder ? list_folder(folder, file->path, error)
                               : list_archive(folder, error))
        return g_steal_pointer(&folder);
    return NULL;
}

void sc_folder_free(ScFolder *folder)
{
    g_ptr_array_unref(folder->members);
    sc_scratch_clear(&folder->unpacked);
    g_free(folder);
}

bool sc_folder_has_headers(ScTraceFile *file)
{
    g_autoptr(ScFolder) folder = list_members(file, true, NULL);

    return folder != NULL && folder->highest == HAR;
}

/* By name, as a file manager does, with web2 before web10. Before that, unless the files' order is
 * to be kept, by their first times: where two files meet, their requests may share a second. */
static int compare_members(const void *a, const void *b, void *options)
{
    const Member *first = *(const Member *const *)a;
    const Member *second = *(const Member *const *)b;
    const int names = strcmp(first->sort_key, second->sort_key);

    if (first->first_time != second->first_time && !((const ScReaderOptions *)options)->keeps_order)
        return first->first_time < second->first_time ? -1 : 1;
    return names != 0 ? names : strcmp(first->path, second->path);
}

/* Says why @member is left out, if it is; or fails, if that must not be. */
static bool explain(const ScFolder *folder, const Member *member, GError **error)
{
    ScTraceFile *file = folder->file;
    const GError *refusal = member->refusal;

    if (member->kind == EMPTY || member->kind == ONLY_SKIPPED ||
        (folder->highest == HAR && member->kind != TIMED))
        return true;
    if (member->kind == FAULTY || (member->kind == NO_TRACE && file->options->strict)) {
        g_propagate_error(error, g_error_copy(refusal));
        return false;
    }
    if (member->kind == NO_TRACE && file->first_fault == NULL)
        file->first_fault = g_strdup(refusal->message);
    if (member->kind == NO_TRACE)
        sc_file_warn(file, "left out %.*s", (int)strcspn(refusal->message, "\n"), refusal->message);
    else if (member->kind < folder->highest)
        sc_file_warn(file, "left out %s, which %s", member->path,
                     member->kind == UNTIMED ? "has no times to place it by"
                                             : "is not a HAR like the others; name it on its own");
    return true;
}

ScFolder *sc_folder_open(ScTraceFile *file, GHashTable *seen, GError **error)
{
    g_autoptr(ScFolder) folder = list_members(file, false, error);

    if (folder == NULL)
        return NULL;
    folder->seen = seen;
    g_ptr_array_sort_with_data(folder->members, compare_members, (void *)file->options);
    for (guint i = 0; i < folder->members->len; i++) {
        if (!explain(folder, folder->members->pdata[i], error))
            return NULL;
    }
    if (folder->highest >= ONLY_SKIPPED)
        return g_steal_pointer(&folder);
    g_ptr_array_set_size(file->findings->info.warnings, (int)file->earlier_warnings);
    sc_file_fail(file, error, SC_ERROR_INPUT, "no requests: it holds no trace%s%s",
                 file->first_fault ? "\n" : "", file->first_fault ? file->first_fault : "");
    return NULL;
}

bool sc_folder_next(ScFolder *folder, ScTraceFile **member, GError **error)
{
    const ScTraceFile *file = folder->file;

    *member = NULL;
    while (folder->opened < folder->members->len) {
        const Member *next = folder->members->pdata[folder->opened++];

        if ((next->kind != folder->highest &&
             (next->kind != ONLY_SKIPPED || folder->highest == HAR)) ||
            (file->input->is_folder && !sc_source_is_new(next->path, folder->seen)))
            continue;
        if ((*member = open_member(folder, next, file->options, file->findings, error)) == NULL)
            return false;
        (*member)->is_in_folder = true;
        break;
    }
    return true;
}
