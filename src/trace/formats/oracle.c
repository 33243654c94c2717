#include "src/trace/formats/oracle.h"

#include "src/trace/file.h"
#include "src/util/digits.h"

#include <inttypes.h>

bool sc_is_oracle_name(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    g_auto(GStrv) parts = g_strsplit(name, ".", -1);
    bool found = false;

    /* A later ending wins: "web.oracleGeneral.csv" is a table that was converted from one. */
    for (char **part = parts; *part != NULL; part++) {
        found |= sc_span_is_among(sc_span(*part), "oraclegeneral oracle-general oraclegeneralbin");
        found &= !sc_span_is_among(sc_span(*part), "csv tsv txt log json jsonl har urls");
    }
    return found;
}

static ScMatch recognize(const ScHead *head)
{
    return sc_is_oracle_name(head->path) ? SC_MATCH_YES : SC_MATCH_NO;
}

static bool open_trace(ScTraceFile *file, void *state G_GNUC_UNUSED,
                       const ScSample *sample G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    sc_file_declare(file, SC_HAS_SIZES | SC_HAS_TIMES, "time, id, size");
    return true;
}

/* Writes @id in decimal over the record at the window's start, which has been read and has room. */
static ScSpan spell_id(ScTraceFile *file, uint64_t id)
{
    char *const start = (char *)file->window.bytes;

    return sc_span_between(start, sc_put_digits(start, id));
}

/* The format has no signature, so an impossible position is how a wrong file is noticed. Positions
 * may run past the end, since traces get cut and sampled, and some tools write "never" as the
 * largest number. */
static bool is_position(int64_t next)
{
    return (next >= -2 && next < INT64_C(1) << 48) || next == INT64_MAX;
}

static bool read_window(ScTraceFile *file, void *state G_GNUC_UNUSED, GError **error)
{
    ScOracleRecord record;

    while (file->window.length >= sizeof record && !sc_file_is_batch_full(file)) {
        memcpy(&record, file->window.bytes, sizeof record);
        if (!is_position(GINT64_FROM_LE(record.next)))
            return sc_file_fail(file, error, SC_ERROR_INPUT,
                                "record %" PRIu64 " is not oracleGeneral, so the file is corrupt "
                                "or in another format; choose that with --format",
                                file->records + file->skipped[SC_SKIP_ZERO_SIZE] +
                                    file->batch->count + 1);

        const ScSpan key = spell_id(file, GUINT64_FROM_LE(record.id));
        if (record.size == 0) /* as libCacheSim does */
            sc_file_skip(file, SC_SKIP_ZERO_SIZE);
        else
            *sc_file_add(file) = (ScRecord){
                .url = key.bytes,
                .url_length = (uint32_t)key.length,
                .size = GUINT32_FROM_LE(record.size),
                .time = (int64_t)GUINT32_FROM_LE(record.time) * G_USEC_PER_SEC,
            };
        file->window = sc_span_after(file->window, sizeof record);
    }
    if (file->at_end && file->window.length > 0 && file->window.length < sizeof record)
        return sc_file_fail(file, error, SC_ERROR_INPUT,
                            "truncated, or not oracleGeneral: its last record has %zu of %zu "
                            "bytes; get a whole copy of the file",
                            file->window.length, sizeof record);
    return true;
}

const ScFormat sc_format_oracle_general = {
    .name = "oracle-general",
    .summary = "libCacheSim's binary trace, known by its file name",
    .is_sequence = true,
    .recognize_head = recognize,
    .open = open_trace,
    .read_window = read_window,
};
