#include "src/trace/write/writer.h"

#include "src/trace/formats/oracle.h"
#include "src/trace/text/date.h"
#include "src/util/csv.h"
#include "src/util/text.h"
#include "src/util/units.h"

#include <inttypes.h>

enum { BLOCK = 1024 };

/* Above this a number of seconds would be read back as milliseconds. */
#define LATEST_IN_SECONDS (INT64_C(100000000000) * G_USEC_PER_SEC)

void sc_sink_flush(const ScSink *sink)
{
    if (sink->compressor != NULL)
        sc_compressor_flush(sink->compressor);
    else
        fflush(sink->file);
}

static bool has_extension(const char *path, const char *extensions)
{
    const char *dot = strrchr(path, '.');

    return dot != NULL && sc_span_is_among(sc_span(dot + 1), extensions);
}

static bool suits_csv(const char *path)
{
    return has_extension(path, "csv");
}

static bool suits_list(const char *path)
{
    return has_extension(path, "txt urls list lst");
}

static void write_plainly(FILE *file, const char *bytes, size_t length)
{
    fwrite(bytes, 1, length, file);
}

typedef void (*WriteText)(FILE *file, const char *bytes, size_t length);

static void write_text(const ScSink *sink, WriteText write, ScSpan text, const char *label,
                       uint32_t id)
{
    if (sink->anonymize) {
        fprintf(sink->file, "%s%" PRIu64, label, (uint64_t)id + 1);
    } else if (sink->to_terminal) {
        g_autoptr(GString) shown = g_string_new(NULL);

        sc_text_append_masked(shown, text.bytes, text.length, sc_text_is_ascii_locale());
        write(sink->file, shown->str, shown->len);
    } else {
        write(sink->file, text.bytes, text.length);
    }
}

static void write_time(FILE *file, int64_t time)
{
    const int64_t fraction = time % G_USEC_PER_SEC;

    if (time < 0 || time >= LATEST_IN_SECONDS)
        fputs(sc_date_format(time).text, file);
    else if (fraction == 0)
        fprintf(file, "%" PRId64, time / G_USEC_PER_SEC);
    else if (fraction % 1000 == 0)
        fprintf(file, "%" PRId64 ".%03" PRId64, time / G_USEC_PER_SEC, fraction / 1000);
    else
        fprintf(file, "%" PRId64 ".%06" PRId64, time / G_USEC_PER_SEC, fraction);
}

/* Few files have the same exact size, so that would tell which one a label stands for. */
static uint64_t shown_size(const ScSink *sink, uint64_t size)
{
    uint64_t step = 1;

    while (sink->rounds_sizes && size / step >= 100)
        step *= 10;
    return MIN((size + step / 2) / step, INT64_MAX / step) * step;
}

void sc_writer_begin(const ScWriter *writer, ScSink *sink, const ScReaderInfo *info)
{
    if (writer->header == NULL)
        return;
    sink->extras = (info->has_statuses ? SC_HAS_STATUSES : 0U) |
                   (info->has_ttls ? SC_HAS_TTLS : 0U) |
                   (info->has_observed ? SC_HAS_OBSERVED : 0U);
    fprintf(sink->file, "%.*s%s%s%s\n", (int)strcspn(writer->header, "\n"), writer->header,
            info->has_statuses ? ",status" : "", info->has_ttls ? ",ttl" : "",
            info->has_observed ? ",cache_status" : "");
}

static void write_extras(const ScSink *sink, const ScRecord *record)
{
    static const char *const observed[] = {
        [SC_OBSERVED_UNKNOWN] = ",", [SC_OBSERVED_HIT] = ",HIT", [SC_OBSERVED_MISS] = ",MISS"};

    if (sink->extras & SC_HAS_STATUSES) {
        putc_unlocked(',', sink->file);
        if (record->status != SC_NO_STATUS)
            fprintf(sink->file, "%d", record->status == SC_UNANSWERED ? 0 : record->status);
    }
    if (sink->extras & SC_HAS_TTLS) {
        putc_unlocked(',', sink->file);
        if (record->ttl > 0)
            write_time(sink->file, record->ttl);
    }
    if (sink->extras & SC_HAS_OBSERVED)
        fputs(observed[record->observed], sink->file);
}

static bool write_row(const ScSink *sink, const ScRecord *record, const ScRequest *request,
                      GError **error G_GNUC_UNUSED)
{
    const ScUrl *url = request->url;

    if (record->time != SC_NO_TIME)
        write_time(sink->file, record->time - sink->epoch);
    putc_unlocked(',', sink->file);
    if (record->client_length > 0)
        write_text(sink, sc_csv_write, (ScSpan){record->client, record->client_length}, "client",
                   request->client);
    putc_unlocked(',', sink->file);
    /* An empty cell is no URL, but a bare fragment has the empty key. */
    write_text(sink, sc_csv_write,
               url->length > 0 ? (ScSpan){url->text, url->length} : sc_span("#"), "url", url->id);
    putc_unlocked(',', sink->file);
    if (record->size != SC_NO_SIZE)
        fprintf(sink->file, "%" PRIu64, shown_size(sink, (uint64_t)record->size));
    write_extras(sink, record);
    putc_unlocked('\n', sink->file);
    return true;
}

static bool write_line(const ScSink *sink, const ScRecord *record G_GNUC_UNUSED,
                       const ScRequest *request, GError **error)
{
    const ScSpan key = {request->url->text, request->url->length};

    if (!sink->anonymize && !sc_list_can_hold(key, request->id == 0)) {
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                    "the key %s would not read back from a list; use --to csv, or --anonymize",
                    sc_span_quote(key).text);
        return false;
    }
    write_text(sink, write_plainly, key, "url", request->id);
    putc_unlocked('\n', sink->file);
    return true;
}

static bool check_oracle_limits(const ScRequest *request, GError **error)
{
    const ScSpan key = {request->url->text, request->url->length};

    if (request->size > UINT32_MAX)
        g_set_error(error, SC_ERROR, SC_ERROR_LIMIT,
                    "%s has %s bytes, past oracleGeneral's limit of 32 bits; use --to csv",
                    sc_span_quote(key).text, sc_format_count(request->size).text);
    else if (request->time < 0 || request->time / G_USEC_PER_SEC > UINT32_MAX)
        g_set_error(error, SC_ERROR, SC_ERROR_LIMIT,
                    "%s has the time %s, outside oracleGeneral's limit of 1970 to 2106; use --to "
                    "csv",
                    sc_span_quote(key).text, sc_date_format(request->time).text);
    else
        return true;
    return false;
}

static bool write_oracle(const ScSink *sink, ScRecording *recording, GError **error)
{
    ScRequest block[BLOCK];
    uint64_t sizeless = 0;
    size_t count;

    sc_recording_foresee(recording, false);
    for (uint64_t at = 0; (count = sc_recording_read(recording, at, block, BLOCK)) > 0;
         at += count) {
        for (ScRequest *request = block; request < block + count; request++) {
            request->time -= sink->epoch;
            request->size = shown_size(sink, request->size);

            const ScOracleRecord record = {
                .time = GUINT32_TO_LE((uint32_t)(request->time / G_USEC_PER_SEC)),
                .id = GUINT64_TO_LE((uint64_t)request->id + 1),
                .size = GUINT32_TO_LE((uint32_t)MAX(request->size, 1)),
                .next = GINT64_TO_LE(request->next == SC_NEVER ? -1 : (int64_t)request->next + 1),
            };

            if (!check_oracle_limits(request, error))
                return false;
            sizeless += request->size == 0;
            fwrite(&record, sizeof record, 1, sink->file);
        }
        sc_sink_flush(sink);
    }
    if (!sink->catalog->has_times)
        sc_warn("oracleGeneral must have times, so these count up by a second");
    if (!sink->catalog->has_sizes)
        sc_warn("oracleGeneral must have sizes, so these are all 1");
    else if (sizeless > 0)
        sc_warn("libCacheSim passes over requests of size 0, so these have size 1 (%s in all)",
                sc_format_count(sizeless).text);
    return true;
}

static const ScWriter writers[] = {
    {.name = "csv",
     .suits_name = suits_csv,
     .holds = ~(unsigned)SC_HAS_HEADERS,
     .header = "time,client,url,size\n",
     .write_one = write_row},
    {.name = "urls", .suits_name = suits_list, .write_one = write_line},
    {.name = "oracle-general",
     .suits_name = sc_is_oracle_name,
     .holds = SC_HAS_SIZES | SC_HAS_TIMES,
     .write_all = write_oracle},
};

const ScWriter *sc_writer_at(size_t index)
{
    return index < G_N_ELEMENTS(writers) ? &writers[index] : NULL;
}

const char *sc_writer_name(size_t index)
{
    return index < G_N_ELEMENTS(writers) ? writers[index].name : NULL;
}
