/* Inside one file being read: for the reader, and for formats that work on its window. */
#pragma once

#include "src/trace/format.h"
#include "src/trace/io/input.h"
#include "src/trace/operations.h"

/* Why the last file was refused, for a folder, which passes over some kinds. */
typedef enum { SC_REFUSED_AS_FAULTY, SC_REFUSED_AS_EMPTY, SC_REFUSED_AS_NO_TRACE } ScRefusal;

/* What has been learnt from all the files of one trace. */
typedef struct {
    ScReaderInfo info;
    ScSkipped skipped[SC_SKIP_COUNT];
    GPtrArray *columns;  /* each different description */
    GStringChunk *texts; /* that the info points to */
    ScRecord first_record;
    ScSpan first_site; /* of those that SC_FIELD_SITE has named; absent until then */
    ScRefusal refusal;
} ScFindings;

void sc_findings_init(ScFindings *findings);
void sc_findings_clear(ScFindings *findings);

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
    const char *dialect; /* whose log it is, if `open` can tell; it must last as long as the file */
    bool is_in_folder;
    bool skips_times; /* neither the run, nor the order, nor TTLs need them */
    bool is_parsed;   /* to its end */
    int64_t deadline; /* on GLib's monotonic clock, for a silent pipe; or 0 to wait for ever */

    ScBatch *batch;
    ScCollection *collection; /* of a format that reads all at once */
    ScOperations *operations; /* of a key-value store's trace */
    uint64_t records;
    uint64_t skipped[SC_SKIP_COUNT];
    char *first_fault;
    guint earlier_warnings; /* about the files before this one */
};

/* Lengthens the window, which may move, or else sets at_end. */
bool sc_file_fill(ScTraceFile *file, GError **error);

/* The same, until the window has @wanted bytes. */
bool sc_file_fill_to(ScTraceFile *file, size_t wanted, GError **error);

/* The start of the window. */
ScHead sc_file_head(const ScTraceFile *file);

/* Gives the batch the buffer that its records point into, and moves the window to another. */
void sc_file_trade_buffers(ScTraceFile *file);

/* Moves the start of the window up to @position. */
static inline void sc_file_consume(ScTraceFile *file, const char *position)
{
    file->window = sc_span_between(position, sc_span_end(file->window));
}

static inline bool sc_file_is_batch_full(const ScTraceFile *file)
{
    return file->batch->count == SC_BATCH_ROOM;
}

/* The batch's next record, for the caller to fill in. */
static inline ScRecord *sc_file_add(ScTraceFile *file)
{
    return &file->batch->records[file->batch->count++];
}

/* Adds a record that has only a @key, which must last as long as the batch. */
static inline void sc_file_add_key(ScTraceFile *file, ScSpan key)
{
    *sc_file_add(file) = (ScRecord){.url = key.bytes,
                                    .url_length = (uint32_t)key.length,
                                    .size = SC_NO_SIZE,
                                    .time = SC_NO_TIME};
}

/* Keeps @line, and the batch's first record, for `describe` to show. */
void sc_file_keep_first(ScTraceFile *file, ScSpan line);

/* Call this after each line that may have added a record. */
static inline void sc_file_note_line(ScTraceFile *file, ScSpan line)
{
    if (G_UNLIKELY(file->findings->info.first_record == NULL) && file->batch->count > 0)
        sc_file_keep_first(file, line);
}

/* Adds the file's format, dialect and wrapper to the findings. */
void sc_file_note_format(ScTraceFile *file);

/* A NUL-terminated copy of @text that lasts as long as the batch's records. */
static inline ScSpan sc_file_keep(ScTraceFile *file, ScSpan text)
{
    return sc_span_copy(text, file->batch->copies);
}

/* Fails, naming the limit on a line. */
bool sc_file_refuse_long_line(const ScTraceFile *file, GError **error);

/* Fails, saying why the file gave no requests. */
bool sc_file_refuse_no_requests(ScTraceFile *file, GError **error);

/* Sets the file's format to the one that the options choose, or else to the one that it is in. For
 * a format made of lines it fills @sample, using the array of ScLine @lines. The outcome does not
 * depend on how the bytes arrive, except that a silent pipe is judged by the lines so far. */
bool sc_detect_format(ScTraceFile *file, GArray *lines, ScSample *sample, GError **error);

/* Only the first step of that, which leaves the format NULL unless the first bytes show it. */
bool sc_detect_head(ScTraceFile *file, GError **error);

/* Why a file that begins with @head is not a trace, and what to do; NULL if it may be one. */
const char *sc_foreign_kind(ScSpan head);

/* The same for text that begins with @head, whose first line that is no comment is @line. */
const char *sc_foreign_text_kind(ScSpan line, ScSpan head);

#define SC_SPREADSHEET "a spreadsheet or another Office document; save it as CSV"

/* Fails, saying what the file is instead of a trace: "this is " and @kind. */
bool sc_file_refuse_foreign(ScTraceFile *file, const char *kind, GError **error);

/* Whether @line is in some format that only an option can name. If so it sets @error, with that
 * option. */
bool sc_file_refuse_with_advice(ScTraceFile *file, ScSpan line, GError **error);
