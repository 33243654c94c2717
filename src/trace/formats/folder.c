/* A folder, a tar or a zip of logs, read as one trace in order of time. A first look at each file
 * finds when it begins. The rotations of one log (access.log.2.gz, access.log.1, access.log) then
 * form a series, read one after another, and different series are merged by their times. */
#include "cache/http/exchange.h"
#include "src/trace/collection.h"
#include "src/trace/io/members.h"

enum { TAR_MARK_AT = 257, MOST_OPEN = 500, LEAST_DATE = 100000 };

typedef struct {
    size_t index; /* among the members */
    char *series; /* its path, without the endings that rotation adds */
    int64_t age;  /* the larger, the older its name says it is */
    int64_t start;
    bool is_list;
} Part;

typedef struct {
    const Part *next, *end; /* the parts that are yet to be opened */
    ScTraceFile *file;
    ScBatch *batch;
    uint32_t taken; /* of the batch's records */
    int64_t time;   /* of the next record */
} Series;

typedef struct {
    ScMembers *members;
    ScReaderOptions options; /* the file's, but with times */
    GArray *parts;
    GArray *series; /* by their first times */
    guint started;  /* how many of them */
    GPtrArray *open;
} Folder;

static ScMatch recognize(const ScHead *head)
{
    const ScSpan bytes = head->bytes;

    if (sc_span_starts(bytes, "PK\3\4"))
        return SC_MATCH_YES;
    if (bytes.length < TAR_MARK_AT + strlen("ustar"))
        return sc_span_has(bytes, '\n') || sc_span_has(bytes, '\r') ? SC_MATCH_NO
                                                                    : SC_MATCH_NEED_MORE;
    return sc_span_starts(sc_span_after(bytes, TAR_MARK_AT), "ustar") &&
                   sc_span_has((ScSpan){bytes.bytes, TAR_MARK_AT}, '\0')
               ? SC_MATCH_YES
               : SC_MATCH_NO;
}

/* logrotate adds ".2", counting up with age, or a date such as "-20240301"; then perhaps ".gz". */
static void read_name(Part *part, const char *path)
{
    const char *dot = strrchr(path, '.');
    const bool is_packed = dot != NULL && sc_span_is_among(sc_span(dot), ".gz .zst .xz .bz2");
    const char *const end = is_packed ? dot : path + strlen(path);
    const char *digits = end;

    while (digits > path && sc_is_digit(digits[-1]))
        digits--;

    const bool is_rotated = digits < end && digits - path > 1 && strchr(".-", digits[-1]) != NULL &&
                            g_ascii_isalpha(digits[-2]);
    const int64_t number = is_rotated ? g_ascii_strtoll(digits, NULL, 10) : 0;
    part->series = g_strndup(path, (size_t)((is_rotated ? digits - 1 : end) - path));
    part->age = !is_rotated ? INT64_MIN : number < LEAST_DATE ? number : -number;
}

static ScTraceFile *open_member(Folder *folder, size_t index, const ScReaderOptions *options,
                                ScFindings *findings, GError **error)
{
    const char *path = sc_members_path(folder->members, index);
    ScInput *input = sc_members_open(folder->members, index, error);

    if (input == NULL) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    return sc_file_open(path, input, options, findings, error);
}

/* Reads the start of a member, and lists it if it is a trace. Nothing is counted yet. */
static bool look_at(ScTraceFile *file, Folder *folder, size_t index, ScBatch *batch, GError **error)
{
    ScReaderOptions options = folder->options;
    g_autoptr(GError) cause = NULL;
    ScFindings findings;

    options.http = false;
    sc_findings_init(&findings);
    findings.is_first_look = true;
    batch->count = 0;
    g_string_chunk_clear(((ScBatchMemory *)batch)->copies);

    ScTraceFile *member = open_member(folder, index, &options, &findings, &cause);
    const bool has_requests =
        member != NULL && sc_file_read(member, (ScBatchMemory *)batch, &cause);
    const ScRefusal refusal = findings.refusal;
    if (has_requests || (member != NULL && refusal == SC_REFUSED_AS_EMPTY)) {
        Part part = {.index = index,
                     .start = SC_NO_TIME,
                     .is_list = has_requests && member->format == &sc_format_urls};

        for (uint32_t i = 0; has_requests && i < batch->count && part.start == SC_NO_TIME; i++)
            part.start = batch->records[i].time;
        read_name(&part, member->path);
        g_array_append_val(folder->parts, part);
    }
    sc_file_free(member);
    sc_findings_clear(&findings);
    if (has_requests || refusal == SC_REFUSED_AS_EMPTY)
        return true;
    if (refusal == SC_REFUSED_AS_FAULTY || options.strict) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    if (file->first_fault == NULL)
        file->first_fault = g_strdup(cause->message);
    sc_file_warn(file, "left out %.*s", (int)strcspn(cause->message, "\n"), cause->message);
    return true;
}

/* Any stray file of words passes for a list of keys, so among logs a list is left out. */
static void drop_lists_among_logs(ScTraceFile *file, Folder *folder)
{
    bool has_times = false;

    for (guint i = 0; i < folder->parts->len; i++)
        has_times |= g_array_index(folder->parts, Part, i).start != SC_NO_TIME;
    for (guint i = folder->parts->len; has_times && i > 0; i--) {
        const Part *part = &g_array_index(folder->parts, Part, i - 1);

        if (part->is_list) {
            sc_file_warn(file, "left out %s, which has no times to place it by",
                         sc_members_path(folder->members, part->index));
            g_array_remove_index_fast(folder->parts, i - 1);
        }
    }
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static char *sort_key(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);

    return g_utf8_collate_key_for_filename(valid, -1);
}

/* As a file manager does, with web2 before web10. */
static int compare_names(const char *a, const char *b)
{
    if (strcmp(a, b) == 0)
        return 0;

    g_autofree char *first = sort_key(a);
    g_autofree char *second = sort_key(b);
    const int order = strcmp(first, second);
    return order != 0 ? order : strcmp(a, b);
}

static int by_series_then_time(const void *a, const void *b)
{
    const Part *first = a;
    const Part *second = b;
    const int names = compare_names(first->series, second->series);

    if (names != 0)
        return names;
    return first->start != second->start ? COMPARE(first->start, second->start)
                                         : COMPARE(second->age, first->age);
}

static int by_time(const void *a, const void *b)
{
    return COMPARE(((const Series *)a)->time, ((const Series *)b)->time);
}

static void form_series(Folder *folder)
{
    g_array_sort(folder->parts, by_series_then_time);

    const Part *const end = (const Part *)folder->parts->data + folder->parts->len;
    for (const Part *part = (const Part *)folder->parts->data; part < end;) {
        Series series = {.next = part, .time = part->start};

        while (part < end && strcmp(part->series, series.next->series) == 0)
            part++;
        series.end = part;
        g_array_append_val(folder->series, series);
    }
    g_array_sort(folder->series, by_time);
}

static void clear_part(void *part)
{
    g_free(((Part *)part)->series);
}

static void clear_series(void *data)
{
    Series *series = data;

    for (uint32_t i = series->taken; series->batch != NULL && i < series->batch->count; i++)
        g_clear_pointer(&series->batch->records[i].http, sc_exchange_free);
    g_clear_pointer(&series->file, sc_file_free);
    g_clear_pointer(&series->batch, sc_batch_free);
}

static bool open_folder(ScTraceFile *file, void *state, const ScSample *sample G_GNUC_UNUSED,
                        GError **error)
{
    g_autoptr(ScBatch) batch = sc_batch_new();
    Folder *folder = state;

    folder->options = *file->options;
    folder->options.skip_times = false;
    folder->parts = g_array_new(false, false, sizeof(Part));
    folder->series = g_array_new(false, false, sizeof(Series));
    folder->open = g_ptr_array_new();
    g_array_set_clear_func(folder->parts, clear_part);
    g_array_set_clear_func(folder->series, clear_series);
    if (file->findings->is_first_look)
        return sc_file_refuse_foreign(
            file, "an archive within a folder or another archive; name it on its own", error);
    if ((folder->members = sc_members_new(file, error)) == NULL)
        return false;
    for (size_t i = 0; i < sc_members_count(folder->members); i++)
        if (!look_at(file, folder, i, batch, error))
            return false;
    if (folder->parts->len == 0) {
        g_ptr_array_set_size(file->findings->info.warnings, (int)file->earlier_warnings);
        return sc_file_fail(file, error, SC_ERROR_INPUT, "no requests: it holds no trace%s%s",
                            file->first_fault ? "\n" : "",
                            file->first_fault ? file->first_fault : "");
    }
    drop_lists_among_logs(file, folder);
    form_series(folder);
    return true;
}

static void close_folder(void *state)
{
    Folder *folder = state;

    g_ptr_array_unref(folder->open);
    g_array_unref(folder->series);
    g_array_unref(folder->parts);
    sc_members_free(folder->members);
}

/* Brings @series to its next record, and notes that one's time. At its end, closes it. */
static bool advance(ScTraceFile *file, Folder *folder, Series *series, GError **error)
{
    while (series->taken == series->batch->count) {
        ScBatchMemory *memory = (ScBatchMemory *)series->batch;

        series->taken = series->batch->count = 0;
        if (series->file == NULL && series->next == series->end) {
            clear_series(series);
            g_ptr_array_remove(folder->open, series);
            return true;
        }
        if (series->file == NULL) {
            series->file =
                open_member(folder, series->next++->index, &folder->options, file->findings, error);
            if (series->file == NULL)
                return false;
            series->file->is_in_folder = true;
        }
        g_string_chunk_clear(memory->copies);
        if (!sc_file_read(series->file, memory, error))
            return false;
        if (series->batch->count == 0)
            g_clear_pointer(&series->file, sc_file_free);
    }
    if (series->batch->records[series->taken].time != SC_NO_TIME)
        series->time = series->batch->records[series->taken].time;
    return true;
}

/* The open series whose next record is the earliest, or NULL. The first opened wins a tie. */
static Series *earliest(const Folder *folder)
{
    Series *best = NULL;

    for (guint i = 0; i < folder->open->len; i++) {
        Series *series = folder->open->pdata[i];

        best = best == NULL || series->time < best->time ? series : best;
    }
    return best;
}

static bool read_window(ScTraceFile *file, void *state, GError **error)
{
    Folder *folder = state;

    while (!sc_file_is_batch_full(file)) {
        Series *series = earliest(folder);
        Series *waiting = folder->started < folder->series->len
                              ? &g_array_index(folder->series, Series, folder->started)
                              : NULL;

        if (waiting != NULL && (series == NULL || waiting->time < series->time)) {
            if (folder->open->len == MOST_OPEN)
                return sc_file_fail(file, error, SC_ERROR_LIMIT,
                                    "more logs cover the same time than the limit of %d; name a "
                                    "part of it",
                                    MOST_OPEN);
            series = waiting;
            series->batch = sc_batch_new();
            g_ptr_array_add(folder->open, series);
            folder->started++;
        } else if (series != NULL) {
            *sc_file_add(file) =
                sc_record_copy(&series->batch->records[series->taken++], file->batch->copies);
        } else {
            break;
        }
        if (!advance(file, folder, series, error))
            return false;
    }
    return true;
}

const ScFormat sc_format_folder = {
    .name = "a folder",
    .recognize_head = recognize,
    .state_size = sizeof(Folder),
    .open = open_folder,
    .close = close_folder,
    .read_window = read_window,
};
