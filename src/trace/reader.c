#include "src/trace/reader.h"

#include "cache/http/exchange.h"
#include "src/trace/folder.h"
#include "src/trace/io/source.h"
#include "src/trace/sorter.h"

/* Whoever watches a slow pipe waits this long for its requests, in microseconds. */
enum { PATIENCE = 300000 };

#define OUT_OF_ORDER g_quark_from_static_string("splaycache-out-of-order")

struct ScReader {
    char **paths;
    size_t next_path;
    ScReaderOptions options;
    GCancellable *cancellable;
    ScFindings findings;
    GHashTable *seen; /* the files so far, for sc_source_is_new() */

    ScTraceFile *container; /* the folder or archive that is being read, or NULL */
    ScFolder *folder;
    ScTraceFile *file;
    bool has_ended;
    bool has_met[2]; /* a file without headers; one with them */

    bool is_pipe;          /* all of the trace comes through one */
    ScSorter *sorter;      /* from the first record that has to be held */
    int64_t latest;        /* of the times that were given out */
    int64_t sequence_time; /* the latest in a research trace */
    bool had_ttls;         /* when the last record was given out */
    bool has_warned;

    /* For a pipe that is watched. */
    int64_t deadline; /* for the records that are held, or 0 */
    uint64_t held;    /* since that was set */
    bool is_live;     /* a deadline has passed */
};

static void name_trace(ScReader *reader)
{
    const guint count = g_strv_length(reader->paths);
    g_autoptr(GString) name = g_string_new(count > 0 ? sc_source_name(reader->paths[0]) : "");

    if (count > 1)
        g_string_append_printf(name, " and %u more", count - 1);
    reader->findings.info.name = g_string_chunk_insert(reader->findings.texts, name->str);
}

ScReader *sc_reader_open(const char *const *paths, const ScReaderOptions *options, GError **error)
{
    g_autoptr(ScReader) reader = g_new0(ScReader, 1);
    bool sizes_known = true;
    uint64_t total = 0;

    reader->paths = g_strdupv((char **)paths);
    reader->options = *options;
    reader->cancellable = g_cancellable_new();
    reader->seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    reader->is_pipe = paths[0] != NULL && paths[1] == NULL && sc_source_is_pipe(paths[0]);
    reader->latest = reader->sequence_time = SC_NO_TIME;
    reader->options.is_disordered |= !options->is_batch || !sc_trace_can_reread(paths);
    sc_findings_init(&reader->findings);
    for (; *paths != NULL; paths++) {
        uint64_t size = 0;

        if (!sc_source_check(*paths, &size, error)) {
            g_prefix_error(error, "%s: ", sc_source_name(*paths));
            return NULL;
        }
        sizes_known &= size > 0;
        total += size;
    }
    name_trace(reader);
    reader->findings.info.bytes_total = sizes_known ? total : 0;
    return g_steal_pointer(&reader);
}

void sc_reader_free(ScReader *reader)
{
    if (reader == NULL)
        return;
    sc_file_free(reader->file);
    g_clear_pointer(&reader->folder, sc_folder_free);
    sc_file_free(reader->container);
    g_clear_pointer(&reader->sorter, sc_sorter_free);
    g_hash_table_unref(reader->seen);
    sc_findings_clear(&reader->findings);
    g_object_unref(reader->cancellable);
    g_strfreev(reader->paths);
    g_free(reader);
}

/* A file that is reached again under another name counts once. One that is named twice in the same
 * words is meant to be played twice. */
static bool is_wanted(ScReader *reader, size_t index)
{
    bool is_wanted = sc_source_is_new(reader->paths[index], reader->seen);

    for (size_t i = 0; i < index && !is_wanted; i++)
        is_wanted = strcmp(reader->paths[i], reader->paths[index]) == 0;
    return is_wanted;
}

static bool open_path(ScReader *reader, const char *path, GError **error)
{
    ScInput *input = sc_source_open_with(path, reader->options.pipe_start, reader->cancellable,
                                         &reader->findings.info.bytes_read, error);

    if (input == NULL) {
        g_prefix_error(error, "%s: ", sc_source_name(path));
        return false;
    }
    reader->file = sc_file_open(path, input, &reader->options, &reader->findings, error);
    if (reader->file == NULL || reader->file->format != &sc_format_folder)
        return reader->file != NULL;
    reader->is_pipe = false;
    reader->container = g_steal_pointer(&reader->file);
    reader->folder = sc_folder_open(reader->container, reader->seen, error);
    return reader->folder != NULL;
}

/* Takes one step towards the next file: into a path or a folder, out of a folder, or to the end. */
static bool move_on(ScReader *reader, GError **error)
{
    if (reader->folder == NULL) {
        const size_t index = reader->next_path++;

        reader->has_ended = reader->paths[index] == NULL;
        return reader->has_ended || !is_wanted(reader, index) ||
               open_path(reader, reader->paths[index], error);
    }
    if (!sc_folder_next(reader->folder, &reader->file, error))
        return false;
    if (reader->file == NULL) {
        g_clear_pointer(&reader->folder, sc_folder_free);
        g_clear_pointer(&reader->container, sc_file_free);
    }
    return true;
}

/* Where HTTP's rules apply, every request must have headers, or for a later tier none may. */
static bool check_headers(ScReader *reader, GError **error)
{
    const ScTraceFile *file = reader->file;
    const bool has_headers = file->format == &sc_format_har;

    reader->has_met[has_headers] = true;
    if (reader->options.http && !reader->options.keep_plain && !has_headers)
        g_set_error(
            error, SC_ERROR, SC_ERROR_INPUT,
            "%s: a browser's rules need response headers, and a %s trace has none; give a HAR",
            sc_file_name(file), file->format->name);
    else if (reader->options.http && reader->has_met[!has_headers])
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                    "a later tier obeys headers, and only some of these files have them; give the "
                    "HAR files alone, or `convert` them to CSV first");
    else
        return true;
    return false;
}

/* Fills @batch in the order of the files. It stays empty at the end, or at the deadline. */
static bool read_as_given(ScReader *reader, ScBatch *batch, GError **error)
{
    while (!reader->has_ended) {
        if (g_cancellable_set_error_if_cancelled(reader->cancellable, error))
            return false;
        if (reader->file == NULL) {
            if (!move_on(reader, error))
                return false;
            continue;
        }
        reader->file->deadline = reader->deadline;
        if (!check_headers(reader, error) || !sc_file_read(reader->file, batch, error))
            return false;
        if (batch->count > 0 || !reader->file->is_parsed)
            break;
        g_clear_pointer(&reader->file, sc_file_free);
    }
    return true;
}

/* Follows the times of @batch, and returns whether none is before one that was given out. */
static bool is_in_order(ScReader *reader, const ScBatch *batch)
{
    int64_t latest = reader->latest;
    bool is_late = false;

    for (const ScRecord *record = batch->records; record < batch->records + batch->count;
         record++) {
        is_late |= record->time < latest && record->time != SC_NO_TIME;
        latest = MAX(latest, record->time);
    }
    reader->latest = latest;
    return !is_late;
}

/* For files that were taken to be in order. A late first TTL also changes the earlier requests. */
static bool check_files(ScReader *reader, const ScBatch *batch, GError **error)
{
    const bool ttls_are_late =
        reader->findings.info.has_ttls && !reader->had_ttls && reader->latest != SC_NO_TIME;

    reader->had_ttls = reader->findings.info.has_ttls;
    if (is_in_order(reader, batch) && !ttls_are_late)
        return true;
    g_set_error_literal(error, OUT_OF_ORDER, 0, "the trace has to be sorted first");
    return false;
}

static bool check_pipe(ScReader *reader, const ScBatch *batch, GError **error)
{
    static const char cause[] = "its times are too far out of order to sort on a pipe";
    const ScReaderInfo *info = &reader->findings.info;

    if (is_in_order(reader, batch) || reader->has_warned)
        return true;
    if (!reader->is_live && (reader->options.times_decide || info->has_ttls)) {
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                    "%s: %s; save it to a file and name that, or add --order file", info->name,
                    cause);
        return false;
    }
    reader->has_warned = true;
    g_ptr_array_add(
        info->warnings,
        g_strdup_printf("%s: %s, so some requests are played late; a file is sorted whole",
                        info->name, cause));
    return true;
}

/* Whether @batch may go out at once, as nothing that follows can come before it. */
static bool needs_no_sorting(ScReader *reader, const ScBatch *batch)
{
    bool has_time = false;

    for (uint32_t i = 0; i < batch->count && !has_time; i++)
        has_time = batch->records[i].time != SC_NO_TIME;
    return reader->sorter == NULL && (!has_time || reader->file->format->is_sequence);
}

/* A research trace keeps its order, so where its times run back they are made to stand still. */
static void steady_times(ScReader *reader, const ScBatch *batch)
{
    int64_t latest = reader->sequence_time;

    for (ScRecord *record = batch->records; record < batch->records + batch->count; record++) {
        if (record->time != SC_NO_TIME)
            latest = record->time = MAX(latest, record->time);
    }
    reader->sequence_time = latest;
}

/* A pipe that brings less than a batch before the deadline is live, and is not kept waiting. */
static bool hold(ScReader *reader, const ScBatch *batch, GError **error)
{
    reader->held += batch->count;
    if (reader->is_pipe && !reader->options.is_batch &&
        (reader->deadline == 0 || reader->held >= SC_BATCH_ROOM)) {
        reader->deadline = g_get_monotonic_time() + PATIENCE;
        reader->held = 0;
    }
    if (reader->sorter == NULL)
        reader->sorter = sc_sorter_new(!reader->is_pipe);
    return sc_sorter_add(reader->sorter, batch, error);
}

static bool read_in_order(ScReader *reader, ScBatch *batch, GError **error)
{
    for (;;) {
        if (reader->sorter != NULL && !sc_sorter_take(reader->sorter, batch, error))
            return false;
        if (batch->count > 0 || reader->has_ended)
            return !reader->is_pipe || check_pipe(reader, batch, error);
        if (!read_as_given(reader, batch, error))
            return false;
        if (batch->count == 0) {
            reader->is_live |= !reader->has_ended;
            reader->deadline = 0;
            if (reader->sorter != NULL)
                sc_sorter_release(reader->sorter);
            continue;
        }
        if (reader->file->format->is_sequence)
            steady_times(reader, batch);
        if (!reader->options.is_disordered)
            return check_files(reader, batch, error);
        if (needs_no_sorting(reader, batch))
            return true;

        const bool is_held = hold(reader, batch, error);
        sc_batch_empty(batch);
        if (!is_held)
            return false;
    }
}

bool sc_reader_read(ScReader *reader, ScBatch *batch, GError **error)
{
    g_autoptr(GError) cause = NULL;

    sc_batch_empty(batch);
    if (reader->options.keeps_order ? read_as_given(reader, batch, &cause)
                                    : read_in_order(reader, batch, &cause))
        return true;
    for (; batch->count > 0; batch->count--)
        g_clear_pointer(&batch->records[batch->count - 1].http, sc_exchange_free);
    if (g_cancellable_is_cancelled(reader->cancellable))
        return true;
    g_propagate_error(error, g_steal_pointer(&cause));
    return false;
}

bool sc_reader_must_start_over(ScReaderOptions *options, GError **error)
{
    if (!g_error_matches(*error, OUT_OF_ORDER, 0))
        return false;
    g_clear_error(error);
    options->is_disordered = true;
    return true;
}

static bool has_headers(const char *path, const ScReaderOptions *options, ScPipeStart *start,
                        ScFindings *findings)
{
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(ScInput) input =
        sc_source_open_with(path, start, cancellable, &findings->info.bytes_read, NULL);

    if (input == NULL || !sc_input_wait(input, options->is_batch ? -1 : PATIENCE / 1000))
        return false;

    g_autoptr(ScTraceFile) file =
        sc_file_new(path, g_steal_pointer(&input), options, findings, NULL);
    return file != NULL && sc_detect_head(file, NULL) &&
           (file->format == &sc_format_har ||
            (file->format == &sc_format_folder && sc_folder_has_headers(file)));
}

bool sc_trace_has_headers(const char *const *paths, const ScReaderOptions *options)
{
    bool all_have = paths[0] != NULL;
    ScFindings findings;

    sc_findings_init(&findings);
    for (size_t i = 0; all_have && paths[i] != NULL; i++) {
        if (sc_trace_can_reread((const char *const[]){paths[i], NULL}))
            all_have = has_headers(paths[i], options, NULL, &findings);
        else if (i == 0)
            all_have = options->pipe_start != NULL &&
                       has_headers(paths[i], options, options->pipe_start, &findings);
    }
    sc_findings_clear(&findings);
    return all_have;
}

void sc_reader_cancel(ScReader *reader)
{
    g_cancellable_cancel(reader->cancellable);
}

const ScReaderInfo *sc_reader_info(const ScReader *reader)
{
    return &reader->findings.info;
}
