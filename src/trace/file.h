/* Inside one file being read: for the reader, and for formats that work on its window. */
#pragma once

#include "src/trace/format.h"
#include "src/trace/io/input.h"

typedef struct {
    char *bytes;
    size_t room;
} ScBuffer;

/* What an ScBatch is the start of. Records point straight into the buffer that the file was read
 * into, which the file then trades for the batch's old one. */
typedef struct {
    ScBatch batch;
    ScBuffer buffer;
    GStringChunk *copies; /* text that the file does not hold in one piece */
} ScBatchMemory;

/* What the files of one trace add up to. */
typedef struct {
    ScReaderInfo info;
    ScSkipped skipped[SC_SKIP_COUNT];
    GPtrArray *columns; /* each different description, then NULL */
    char *joined_columns;
} ScFindings;

void sc_findings_init(ScFindings *findings);
void sc_findings_clear(ScFindings *findings);

typedef struct ScCollection ScCollection;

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
    uint64_t line; /* the one being parsed, or else the last that was */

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

/* A NUL-terminated copy of @text that lasts as long as the batch's records. */
ScSpan sc_file_keep(ScTraceFile *file, ScSpan text);

/* Fails, naming the limit on a line. */
bool sc_file_refuse_long_line(const ScTraceFile *file, GError **error);

/* Fails, saying why the file gave no requests. */
bool sc_file_refuse_no_requests(ScTraceFile *file, GError **error);
