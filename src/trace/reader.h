/* Trace files in, records out: decompression, format detection and parsing. */
#pragma once

#include "cache/request.h"

#define SC_NO_TIME INT64_MIN
#define SC_NO_SIZE INT64_C(-1)

/* In place of an HTTP status: the trace gives none; the server's log says that none was sent. */
enum { SC_NO_STATUS = 0, SC_UNANSWERED = 1, SC_STATUS_LIMIT = 1000 };

/* A path that starts with this names a file of data/, built into the program. */
#define SC_BUILT_IN "resource:///splaycache/"

typedef enum {
    SC_COLUMN_URL,
    SC_COLUMN_SIZE,
    SC_COLUMN_TIME,
    SC_COLUMN_METHOD,
    SC_COLUMN_STATUS,
    SC_COLUMN_CLIENT,
    SC_COLUMN_TTL,
    SC_COLUMN_HOST,
    SC_COLUMN_QUERY,
    SC_COLUMN_COUNT,
} ScColumn;

/* What was taken from a pipe to look at its start, for its reader to begin with. */
typedef struct ScPipeStart ScPipeStart;

/* Zeroed, these are the defaults. The strings are borrowed. */
typedef struct {
    const char *format;                   /* NULL or "auto" to recognise each file */
    const char *log_format;               /* the server's own format string, or NULL */
    const char *columns[SC_COLUMN_COUNT]; /* a name or a number from 1; NULL to recognise */
    const char *date_order;               /* "dmy" or "mdy", for dates such as 01/02/2024 */
    bool strict;                          /* a malformed line is an error */
    bool http;                            /* every method is a request, and has an exchange */
    bool keep_plain;   /* with http: still only GETs are requests, and a trace may lack headers */
    bool partition;    /* with http: name each request's partition */
    unsigned keying;   /* with http: the browser's ScKeying */
    bool keeps_order;  /* lines and files are played as given, not in order of time */
    bool skip_times;   /* nobody will read the times: they only put the requests in order */
    bool times_decide; /* hits depend on them, so a pipe that cannot be put in order is an error */

    /* Nothing is shown before the end, so a slow pipe is waited for. Files are taken to be in order
     * until they prove not to be: see sc_reader_must_start_over(), which sets `is_disordered`. */
    bool is_batch;
    bool is_disordered;

    ScPipeStart *pipe_start; /* or NULL */
} ScReaderOptions;

/* What a row of a key-value store's trace does. Only requests leave the reader. */
typedef enum { SC_OPERATION_REQUEST, SC_OPERATION_MISSED, SC_OPERATION_WRITE } ScOperation;

/* The text is as the file has it, not NUL-terminated, and belongs to the batch. */
typedef struct {
    const char *url;
    const char *client;
    uint32_t url_length;
    uint32_t client_length; /* 0 when there is none */
    int64_t size;           /* SC_NO_SIZE for a 304, a "-" on a 200, a negative size or none */
    int64_t time;           /* microseconds since 1970, or SC_NO_TIME */
    int64_t ttl;            /* microseconds for which it may be kept, or 0 when none is given */
    uint8_t observed;       /* an ScObserved */
    uint8_t operation;      /* an ScOperation */
    uint16_t status;        /* below SC_STATUS_LIMIT */
    uint32_t repeats;       /* how many more times it comes; 0 in what leaves the reader */
    const char *partition;  /* NUL-terminated, or NULL */
    ScExchange *http;       /* with ScReaderOptions.http; whoever reads the batch takes it over */
} ScRecord;

/* The most records that a batch holds. */
enum { SC_BATCH_ROOM = 4096 };

typedef struct {
    char *bytes;
    size_t room;
} ScBuffer;

/* Records, and the memory that they point into. To save copying, a full batch takes the buffer that
 * the file was read into, and gives the file its own old buffer in return. */
typedef struct {
    ScRecord *records;
    uint32_t count;
    ScBuffer buffer;
    GStringChunk *copies; /* text that the file does not hold in one piece */
} ScBatch;

ScBatch *sc_batch_new(void);
void sc_batch_free(ScBatch *batch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScBatch, sc_batch_free)

typedef struct {
    const char *name; /* for JSON: "malformed", "not_get"... */
    const char *why;  /* for people: "not a GET" */
    uint64_t count;
} ScSkipped;

/* What the reader has learnt so far. */
typedef struct {
    const char *name;    /* for people: the first file's, and how many more there are */
    const char *format;  /* of the files read; "mixed" when they differ */
    const char *dialect; /* for people: whose log it is, and what it was wrapped in; or NULL */
    const char *columns; /* what was recognised, for people; NULL when there is nothing to say */
    bool has_sizes;      /* whether some record could have one: the format or the header says so */
    bool has_times;
    bool has_clients;
    bool has_headers;
    bool has_ttls;
    bool has_observed;
    bool has_statuses;
    const char *first_line; /* that gave a request, escaped; NULL if the format has no lines */
    const ScRecord *first_record; /* the request that it gave */
    uint64_t bytes_read;          /* of the files as they are on disk */
    uint64_t bytes_total;         /* 0 on a pipe */
    const ScSkipped *skipped;
    size_t skipped_kinds;
    GPtrArray *warnings;   /* "visits.csv:7: ..." for the first few malformed lines, and the like */
    GPtrArray *unanswered; /* with http: the key of each GET in a HAR that got no response */
} ScReaderInfo;

typedef struct ScReader ScReader;

/* Reads the NULL-terminated @paths as one trace, in order of time; "-" is standard input, and a
 * folder or an archive stands for its files. Copies the list, and fails at once on a file that
 * cannot be opened. */
ScReader *sc_reader_open(const char *const *paths, const ScReaderOptions *options, GError **error);
void sc_reader_free(ScReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScReader, sc_reader_free)

/* Refills @batch with a few thousand records; with fewer rather than wait for a slow pipe, and
 * with none only at the end. Other batches stay valid. A file with no requests is an error. */
bool sc_reader_read(ScReader *reader, ScBatch *batch, GError **error);

/* After a batch run has failed with @error: whether that was because its files are out of order.
 * If so it clears @error and changes @options, and the same run will now sort them first. */
bool sc_reader_must_start_over(ScReaderOptions *options, GError **error);

/* Whether all of @paths are HAR files, or hold them. It leaves any error to the reader. Of pipes
 * it looks only at a first path, and only if options->pipe_start is there to keep what it takes. */
bool sc_trace_has_headers(const char *const *paths, const ScReaderOptions *options);

ScPipeStart *sc_pipe_start_new(void);
void sc_pipe_start_free(ScPipeStart *start);

/* From any thread: makes a read that waits on a pipe, and every later one, return soon. */
void sc_reader_cancel(ScReader *reader);

/* Not while another thread is in sc_reader_read(). */
const ScReaderInfo *sc_reader_info(const ScReader *reader);

/* The name in row @index of the format table, or NULL past its end; and its one-line summary. */
const char *sc_format_name(size_t index);
const char *sc_format_summary(size_t index);
