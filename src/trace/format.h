/* What a trace format is, and what it may ask of the file that it parses. To add one, write a file
 * that defines an ScFormat, and give it a row in the table in format.c. */
#pragma once

#include "filter/error.h"
#include "src/trace/reader.h"
#include "src/trace/text/words.h"

typedef struct ScFormat ScFormat;

/* One file being read. */
typedef struct ScTraceFile ScTraceFile;

enum { SC_HEAD_BYTES = 64 << 10 };

/* The start of a file, up to SC_HEAD_BYTES, after decompression and any byte order mark. */
typedef struct {
    const char *path;
    const ScReaderOptions *options;
    ScSpan bytes;
    bool complete; /* no more will be shown: the file has ended, or this is plenty */
} ScHead;

typedef enum { SC_MATCH_NO, SC_MATCH_YES, SC_MATCH_NEED_MORE } ScMatch;

typedef struct {
    ScSpan text; /* without its line end, and not blank */
    uint64_t number;
} ScLine;

/* A file's first lines. */
typedef struct {
    const ScReaderOptions *options;
    const ScFormat *candidate; /* the format that is being tried */
    const ScLine *lines;
    size_t count;
    bool complete;        /* false on a slow pipe: if nobody claims these, more will be shown */
    bool was_wrapped;     /* by a container or a system logger, whose own text has come off */
    bool has_no_comments; /* in a table, a line that begins with "#" is a row like any other */
} ScSample;

struct ScFormat {
    const char *name;
    const char *summary;
    bool has_columns; /* --url-column and its siblings apply */
    bool is_sequence; /* a research trace, which is played in its own order */

    /* A format is made of lines unless it has the first of these, and with neither it is never
     * guessed. Every format's head test comes before any format's sample test. */
    ScMatch (*recognize_head)(const ScHead *head);
    bool (*recognize_sample)(const ScSample *sample);

    /* Optional, but `open` is where a format whose records have sizes, times or clients calls
     * sc_file_declare(). The state is zeroed, and @sample (NULL unless the format is made of lines)
     * lasts only for the call. `close` is called even if `open` failed. */
    size_t state_size;
    bool (*open)(ScTraceFile *file, void *state, const ScSample *sample, GError **error);
    void (*close)(void *state);

    /* One of these three. `read_line` gets each line that is not blank, and adds at most one
     * record (or see ScTraceFile.line_is_unfinished). `read_window` takes what it can from the
     * file's window (see file.h). `read_all` reads to the end and adds to the file's collection,
     * whose records come out in order of time. */
    bool (*read_line)(ScTraceFile *file, void *state, ScSpan line, GError **error);
    bool (*read_window)(ScTraceFile *file, void *state, GError **error);
    bool (*read_all)(ScTraceFile *file, GError **error);
};

extern const ScFormat sc_format_urls, sc_format_csv, sc_format_clf, sc_format_squid, sc_format_w3c,
    sc_format_log, sc_format_jsonl, sc_format_json, sc_format_har, sc_format_history,
    sc_format_oracle_general, sc_format_webcachesim, sc_format_twitter, sc_format_lirs,
    sc_format_arc;

/* Not in the table, since it is never chosen: a folder or an archive of files in any format. */
extern const ScFormat sc_format_folder;

/* Row @index of the format table, or NULL past its end. */
const ScFormat *sc_format_at(size_t index);

/* For messages: the path, or "standard input". */
const char *sc_file_name(const ScTraceFile *file);

/* The next bytes of the file, which last until the next call: at least @wanted of them unless the
 * file ends first, and none only at its end. */
bool sc_file_read_bytes(ScTraceFile *file, size_t wanted, ScSpan *bytes, GError **error);

typedef enum {
    SC_HAS_SIZES = 1 << 0,
    SC_HAS_TIMES = 1 << 1,
    SC_HAS_CLIENTS = 1 << 2,
    SC_HAS_HEADERS = 1 << 3,
    SC_HAS_TTLS = 1 << 4,
    SC_HAS_OBSERVED = 1 << 5,
    SC_HAS_STATUSES = 1 << 6,
} ScContents;

/* Says what the records can hold (ScContents, or'ed) and, unless NULL, what was recognised. */
void sc_file_declare(ScTraceFile *file, unsigned contents, const char *columns);

typedef enum {
    SC_SKIP_MALFORMED,
    SC_SKIP_NOT_GET,
    SC_SKIP_NOT_HTTP,
    SC_SKIP_NO_RESPONSE,
    SC_SKIP_MESSAGE,
    SC_SKIP_NOT_A_VISIT,
    SC_SKIP_ZERO_SIZE,
    SC_SKIP_NOT_A_CLIENT,
    SC_SKIP_COUNT,
} ScSkip;

/* Counts an entry that is sound but is not a request. */
void sc_file_skip(ScTraceFile *file, ScSkip cause);

/* Counts @line if it is one of a server's own messages, and says whether it was. */
bool sc_file_skip_message(ScTraceFile *file, ScSpan line);

/* Each of the next four puts "name:line: " before its message, or "name: " at line 0. */

/* Counts a malformed entry and warns of the first few. Under --strict it fails instead. */
bool sc_file_malformed(ScTraceFile *file, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* The same, as `cause: "text"`. */
bool sc_file_malformed_text(ScTraceFile *file, GError **error, const char *cause, ScSpan text);

/* Keeps a warning, unless there are plenty already. */
void sc_file_warn(ScTraceFile *file, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Sets @error and returns false. */
bool sc_file_fail(const ScTraceFile *file, GError **error, ScError code, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Whether @url begins with http:// or https://, in any letter case. */
bool sc_is_http_url(ScSpan url);

/* Whether @line is for people: it begins with "#", or is the fence around pasted text. */
static inline bool sc_is_comment(ScSpan line)
{
    line = sc_span_trim(line);
    return sc_span_starts(line, "#") || sc_span_starts(line, "```");
}

/* Whether a line of a list that holds just @key is read back as @key. */
bool sc_list_can_hold(ScSpan key, bool is_first);

/* Whether --url-column or any of its siblings was given. */
bool sc_columns_are_chosen(const ScReaderOptions *options);

/* The first line that is not a comment, or NULL. */
const ScLine *sc_sample_first(const ScSample *sample);

/* For ScFormat.recognize_sample: whether @matched lines are a quarter or more of those that are
 * neither comments nor a server's messages. */
bool sc_sample_is_enough(const ScSample *sample, size_t matched);

/* The same, for the lines that @matches holds for. */
bool sc_sample_matches(const ScSample *sample, bool (*matches)(ScSpan line));
