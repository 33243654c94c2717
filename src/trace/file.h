/* Inside one file being read: for the reader, and for formats that work on its window. */
#pragma once

#include "src/trace/format.h"
#include "src/trace/io/input.h"

typedef struct {
    char *bytes;
    size_t room;
} ScBuffer;

/* An ScBatch with the memory that its records point into. To save copying, a full batch takes the
 * buffer that the file was read into, and gives the file its own old buffer in return. */
typedef struct {
    ScBatch batch;
    ScBuffer buffer;
    GStringChunk *copies; /* text that the file does not hold in one piece */
} ScBatchMemory;

/* Why the last file was refused, for a folder, which passes over some kinds. */
typedef enum { SC_REFUSED_AS_FAULTY, SC_REFUSED_AS_EMPTY, SC_REFUSED_AS_NO_TRACE } ScRefusal;

/* What has been learnt from all the files of one trace. */
typedef struct {
    ScReaderInfo info;
    ScSkipped skipped[SC_SKIP_COUNT];
    GPtrArray *columns; /* each different description, then NULL */
    char *joined_columns;
    GStringChunk *texts; /* that the info points to */
    ScRecord first_record;
    int64_t last_start; /* the first time in the last file that was named, or SC_NO_TIME */
    ScRefusal refusal;
    bool is_first_look; /* at a folder's file, to be thrown away */
} ScFindings;

void sc_findings_init(ScFindings *findings);
void sc_findings_clear(ScFindings *findings);

typedef struct ScCollection ScCollection;

/* Which way a file's times run (see order.h). */
typedef struct {
    bool is_open; /* it may yet turn out to run newest first */
    int64_t first_time, last_time;
    uint64_t records, rises, falls;
    ScCollection *held; /* the records so far, or NULL */
} ScTimeOrder;

struct ScTraceFile {
    const char *path;
    const ScReaderOptions *options;
    ScFindings *findings;
    ScInput *input;
    const ScFormat *format;
    void *state;

    /* Read but not yet parsed. The byte before it stays readable, and in a format made of lines
     * the file's last line is given a line end if it has none. */
    ScSpan window;
    bool at_end; /* nothing follows the window */
    ScBuffer buffer;
    uint64_t line;           /* the one being parsed, or else the last that was */
    bool line_is_unfinished; /* set by `read_line` at a full batch, to be given the line again */
    const char *wrapper;     /* the name of the outermost that came off, or NULL */
    const char *dialect;
    bool is_in_folder;
    bool skips_times; /* as the options say, unless it has TTLs, which need them */
    ScTimeOrder order;

    ScBatchMemory *batch;
    ScCollection *collection;
    uint64_t records;
    uint64_t skipped[SC_SKIP_COUNT];
    char *first_fault;
    guint earlier_warnings; /* about the files before this one */
};

/* Takes over @input, and finds the format. The other arguments must outlive the file. */
ScTraceFile *sc_file_open(const char *path, ScInput *input, const ScReaderOptions *options,
                          ScFindings *findings, GError **error);
void sc_file_free(ScTraceFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScTraceFile, sc_file_free)

/* Fills the empty @batch, and leaves it empty only at the end. */
bool sc_file_read(ScTraceFile *file, ScBatchMemory *batch, GError **error);

/* Lengthens the window, which may move, or else sets at_end. */
bool sc_file_fill(ScTraceFile *file, GError **error);

/* The same, until the window has @wanted bytes. */
bool sc_file_fill_to(ScTraceFile *file, size_t wanted, GError **error);

/* Moves the start of the window up to @position. */
static inline void sc_file_consume(ScTraceFile *file, const char *position)
{
    file->window = sc_span_between(position, sc_span_end(file->window));
}

static inline bool sc_file_is_batch_full(const ScTraceFile *file)
{
    return file->batch->batch.count == SC_BATCH_ROOM;
}

/* The batch's next record, for the caller to fill in. */
static inline ScRecord *sc_file_add(ScTraceFile *file)
{
    ScBatch *batch = &file->batch->batch;

    return &batch->records[batch->count++];
}

/* Keeps @line, and the batch's first record, for `describe` to show. */
void sc_file_keep_first(ScTraceFile *file, ScSpan line);

/* Call this after each line that may have added a record. */
static inline void sc_file_note_line(ScTraceFile *file, ScSpan line)
{
    if (G_UNLIKELY(file->findings->info.first_record == NULL) && file->batch->batch.count > 0)
        sc_file_keep_first(file, line);
}

/* Adds the file's format, dialect and wrapper to the findings. */
void sc_file_note_format(ScTraceFile *file);

/* A NUL-terminated copy of @text that lasts as long as the batch's records. */
ScSpan sc_file_keep(ScTraceFile *file, ScSpan text);

/* Fails, naming the limit on a line. */
bool sc_file_refuse_long_line(const ScTraceFile *file, GError **error);

/* Fails, saying why the file gave no requests. */
bool sc_file_refuse_no_requests(ScTraceFile *file, GError **error);

/* Fails, saying what the file is instead of a trace: "this is " and @kind. */
bool sc_file_refuse_foreign(ScTraceFile *file, const char *kind, GError **error);

/* Whether @line is in some format that only an option can name. If so it sets @error, with that
 * option. */
bool sc_file_refuse_with_advice(ScTraceFile *file, ScSpan line, GError **error);
