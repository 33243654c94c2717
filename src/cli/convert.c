#include "src/settings/settings.h"
#include "src/trace/write/compress.h"
#include "src/trace/write/writer.h"
#include "src/util/output.h"
#include "src/util/progress.h"

#include <unistd.h>

typedef struct {
    const ScWriter *writer;
    ScReader *reader;
    ScCatalog *catalog;
    ScOutput *output;
    ScSink sink;
    ScProgress progress;
    unsigned met; /* the ScContents that some record has had */
} Job;

/* NULL when the name suits none. */
static const ScWriter *writer_for(const char *path)
{
    g_autofree char *stem = g_strndup(path, strlen(path) - sc_compress_suffix_length(path));
    const ScWriter *writer;

    for (size_t i = 0; (writer = sc_writer_at(i)) != NULL; i++)
        if (writer->suits_name(stem))
            return writer;
    return NULL;
}

static const ScWriter *choose_writer(const ScArgs *args, const char *path, GError **error)
{
    g_autofree char *name = g_path_get_basename(path);
    size_t index = 0;

    if (sc_args_has(args, "to"))
        return sc_args_choice(args, "to", &index, error) ? sc_writer_at(index) : NULL;
    if (writer_for(path) != NULL)
        return writer_for(path);
    name[strlen(name) - sc_compress_suffix_length(name)] = '\0';
    if (strchr(name, '.') == NULL)
        return sc_writer_at(0);

    g_autofree char *names = sc_names_join(sc_writer_name);
    g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                "%s: the name does not say which format to write; choose one with --to: %s", path,
                names);
    return NULL;
}

static void note_contents(Job *job, const ScBatch *batch)
{
    for (const ScRecord *record = batch->records; record < batch->records + batch->count;
         record++) {
        if (record->time != SC_NO_TIME && !(job->met & SC_HAS_TIMES) && job->sink.anonymize)
            job->sink.epoch = record->time;
        job->met |=
            (record->size != SC_NO_SIZE ? SC_HAS_SIZES : 0U) |
            (record->time != SC_NO_TIME ? SC_HAS_TIMES : 0U) |
            (record->client_length > 0 ? SC_HAS_CLIENTS : 0U) |
            (record->ttl > 0 ? SC_HAS_TTLS : 0U) |
            (record->observed != SC_OBSERVED_UNKNOWN ? SC_HAS_OBSERVED : 0U) |
            (record->status != SC_NO_STATUS && record->status != 200 ? SC_HAS_STATUSES : 0U);
    }
}

static bool write_batch(Job *job, const ScBatch *batch, const ScRequest *requests, GError **error)
{
    if (job->catalog->requests == batch->count)
        sc_writer_begin(job->writer, &job->sink, sc_reader_info(job->reader));
    for (uint32_t i = 0; i < batch->count; i++)
        if (!job->writer->write_one(&job->sink, &batch->records[i], &requests[i], error))
            return false;
    /* Whoever reads a live trace through us sees each request as it comes. */
    sc_sink_flush(&job->sink);
    return sc_output_check(job->output, error);
}

/* It takes records rather than a stream, since only they tell a missing size or time from one
 * that was filled in. */
static bool copy_requests(Job *job, GError **error)
{
    g_autoptr(ScRecording) recording = sc_recording_new(job->catalog);
    g_autoptr(ScBatch) batch = sc_batch_new();
    g_autofree ScRequest *requests = g_new(ScRequest, SC_BATCH_ROOM);
    const ScReaderInfo *info = sc_reader_info(job->reader);

    while (sc_reader_read(job->reader, batch, error)) {
        if (batch->count == 0) {
            sc_progress_finish(&job->progress);
            return job->writer->write_all == NULL ||
                   job->writer->write_all(&job->sink, recording, error);
        }
        note_contents(job, batch);
        sc_catalog_add(job->catalog, batch->records, batch->count, requests);
        if (job->writer->write_all != NULL)
            sc_recording_append(recording, requests, batch->count);
        else if (!write_batch(job, batch, requests, error))
            return false;
        if (!job->sink.to_terminal)
            sc_progress_update(&job->progress, info->bytes_read, info->bytes_total,
                               job->catalog->requests);
    }
    return false;
}

static bool copy_packed(Job *job, const char *path, GError **error)
{
    g_autoptr(ScCompressor) compressor = sc_compressor_new(job->sink.file, path);

    if (compressor != NULL) {
        job->sink.compressor = compressor;
        job->sink.file = sc_compressor_stream(compressor);
        if (!copy_requests(job, error))
            return false;
        if (sc_compressor_finish(compressor))
            return true;
    }
    return SC_FAIL(error, SC_ERROR_IO, "%s: cannot compress it; leave the last suffix off the name",
                   path);
}

static void report_skipped(const ScReaderInfo *info)
{
    for (guint i = 0; i < info->warnings->len; i++)
        sc_warn("%s", (const char *)info->warnings->pdata[i]);
    for (size_t i = 0; i < info->skipped_kinds; i++)
        if (info->skipped[i].count > 0)
            sc_warn("skipped %s %s", sc_format_count(info->skipped[i].count).text,
                    info->skipped[i].why);
}

static void report_losses(const Job *job)
{
    static const struct {
        ScContents contents;
        const char *name;
    } parts[] = {
        {SC_HAS_TIMES, "times"},
        {SC_HAS_SIZES, "sizes"},
        {SC_HAS_CLIENTS, "clients"},
        {SC_HAS_STATUSES, "statuses (so errors and ranges will count as whole objects)"},
        {SC_HAS_TTLS, "TTLs"},
        {SC_HAS_OBSERVED, "record of what the real cache did"},
        {SC_HAS_HEADERS, "headers (so no browser's rules will apply)"},
    };
    const unsigned met =
        job->met | (sc_reader_info(job->reader)->has_headers ? SC_HAS_HEADERS : 0U);

    /* A column cannot be added once the header has been written. */
    const unsigned kept =
        job->writer->holds & (SC_HAS_SIZES | SC_HAS_TIMES | SC_HAS_CLIENTS | job->sink.extras);
    g_autoptr(GString) lost = g_string_new(NULL);

    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (met & ~kept & parts[i].contents)
            g_string_append_printf(lost, "%s%s", lost->len > 0 ? ", " : "", parts[i].name);
    }
    if (lost->len > 0)
        sc_warn("this %s output leaves out the trace's %s", job->writer->name, lost->str);
}

static bool convert(Job *job, const char *path, GError **error)
{
    const bool is_binary = job->writer->write_all != NULL;

    job->sink.file = sc_output_file(job->output);
    job->sink.to_terminal = isatty(fileno(job->sink.file));
    if (job->sink.to_terminal && is_binary)
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "%s is binary, and the output is a terminal; name a file with -o",
                       job->writer->name);

    const bool copied = sc_compress_suffix_length(path) > 0 ? copy_packed(job, path, error)
                                                            : copy_requests(job, error);
    sc_progress_finish(&job->progress);
    if (!copied || !sc_output_commit(job->output, error))
        return false;
    report_skipped(sc_reader_info(job->reader));
    report_losses(job);
    return true;
}

static bool run(ScArgs *args, GError **error)
{
    const char *path = sc_args_has(args, "output") ? sc_args_value(args, "output") : "-";
    const ScWriter *writer = choose_writer(args, path, error);
    ScSettings settings;

    sc_settings_init(&settings, 1);
    if (writer == NULL || !sc_settings_read(&settings, args, error))
        return false;

    ScTraceOptions options = sc_settings_trace(&settings);
    options.reader.skip_times = !(writer->holds & SC_HAS_TIMES);
    if (sc_args_has(args, "cache-status"))
        sc_warn("--cache-status has no effect here: convert keeps every request");
    if (sc_args_has(args, "exact-sizes") && !sc_args_has(args, "anonymize"))
        sc_warn("--exact-sizes has no effect here: only --anonymize rounds sizes");

    g_autoptr(ScReader) reader = sc_reader_open(sc_args_operands(args), &options.reader, error);
    g_autoptr(ScOutput) output =
        reader != NULL ? sc_output_open(path, sc_args_operands(args), error) : NULL;
    if (output == NULL)
        return false;

    g_autoptr(ScCatalog) catalog = sc_catalog_new(&options);
    Job job = {
        .writer = writer,
        .reader = reader,
        .catalog = catalog,
        .output = output,
        .sink = {.catalog = catalog, .anonymize = sc_args_has(args, "anonymize")},
    };
    job.sink.rounds_sizes = job.sink.anonymize && !sc_args_has(args, "exact-sizes");
    catalog->options.skip_clients = !job.sink.anonymize;
    return convert(&job, path, error);
}

static const ScOption options[] = {
    {.name = "output",
     .letter = 'o',
     .value = "FILE",
     .help = "write here, not to standard output"},
    {.name = "to", .value = "FORMAT", .help = "what to write", .choices = sc_writer_name},
    {.name = "anonymize", .help = "label URLs and clients, round sizes, start times at 0"},
    {.name = "exact-sizes", .help = "with --anonymize: keep the sizes, which may tell the URLs"},
    {0},
};

const ScCommand sc_command_convert = {
    .name = "convert",
    .summary = "rewrite traces as CSV, a URL list or oracleGeneral",
    .operands = "TRACE...",
    .example = "convert access.log.gz --anonymize -o shareable.csv.zst",
    .details = "Without --to, the output's name chooses: .csv, .txt or .oracleGeneral, and CSV if "
               "it has none. A further .gz, .zst, .xz or .bz2 compresses it.",
    .options = {options, sc_trace_options},
    .run = run,
};
