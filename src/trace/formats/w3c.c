/* The W3C Extended Log File Format, as IIS and CloudFront write it. A #Fields line names the
 * columns of the rows under it, and may come again with others. */
#include "src/trace/table/cells.h"
#include "src/trace/table/row.h"

typedef struct {
    ScRowReader reader;
    ScSplitter cells;
    char *date;       /* from #Date, for rows that have only a time of day */
    bool has_dates;   /* the rows have their own */
    int64_t earliest; /* that the next such row can be, or SC_NO_TIME */
} Log;

/* What follows the directive @name, or else nothing. */
static ScSpan directive(ScSpan line, const char *name)
{
    line = sc_span_trim(line);
    return sc_span_skip(&line, name) ? sc_span_trim(line) : (ScSpan){0};
}

static bool recognize(const ScSample *sample)
{
    /* A table's comment may begin "#Fields:" too, but then lists them with commas. */
    for (size_t i = 0; i < sample->count; i++) {
        const ScSpan names = directive(sample->lines[i].text, "#Fields:");

        if (names.length > 0 && !sc_span_has(names, ','))
            return true;
    }
    return false;
}

static bool open_log(ScTraceFile *file, void *state, const ScSample *sample G_GNUC_UNUSED,
                     GError **error G_GNUC_UNUSED)
{
    Log *log = state;

    sc_row_reader_init(&log->reader, file);
    sc_cells_init(&log->cells);
    log->earliest = SC_NO_TIME;
    return true;
}

static void close_log(void *state)
{
    Log *log = state;

    sc_row_reader_clear(&log->reader);
    sc_cells_clear(&log->cells);
    g_free(log->date);
}

static bool read_fields(ScTraceFile *file, Log *log, ScSpan text, GError **error)
{
    g_autoptr(GError) cause = NULL;
    ScColumns columns;

    sc_cells_split(&log->cells, text, SC_BLANKS, NULL);

    const size_t width = log->cells.spans->len;
    const ScSpan *names = sc_cells_data(&log->cells);
    if (!sc_columns_find(names, width, file->options, &columns, &cause))
        return sc_file_fail(file, error, SC_ERROR_INPUT, "%s", cause->message);
    if (!sc_columns_have_url(&columns)) {
        g_autofree char *list = sc_columns_list(names, width);

        return sc_file_fail(file, error, SC_ERROR_INPUT,
                            "no cs-uri-stem or cs-uri among %s; choose a field with --url-column",
                            list);
    }

    sc_row_use_columns(&log->reader, &columns, names, width);
    log->has_dates = columns.of[SC_FIELD_DATE] >= 0;
    return true;
}

static bool read_directive(ScTraceFile *file, Log *log, ScSpan line, GError **error)
{
    const ScSpan fields = directive(line, "#Fields:");
    ScSpan date = directive(line, "#Date:");

    if (date.length > 0) {
        int64_t time;

        log->earliest = sc_date_parse(&log->reader.times, date, &time) == SC_DATE_CALENDAR
                            ? time - 12 * G_TIME_SPAN_HOUR
                            : SC_NO_TIME;

        const ScSpan day = sc_span_next_word(&date);
        g_free(log->date);
        log->date = g_strndup(day.bytes, day.length);
    }
    return fields.length == 0 || read_fields(file, log, fields, error);
}

/* A time of day that is well before the last one belongs to the next day. */
static void pass_midnight(Log *log, ScRecord *record)
{
    if (record->time == SC_NO_TIME)
        return;
    if (log->earliest != SC_NO_TIME && record->time < log->earliest)
        record->time += (log->earliest - record->time + G_TIME_SPAN_DAY - 1) / G_TIME_SPAN_DAY *
                        G_TIME_SPAN_DAY;
    log->earliest = record->time - G_TIME_SPAN_HOUR;
}

static bool read_line(ScTraceFile *file, void *state, ScSpan line, GError **error)
{
    Log *log = state;
    ScFields row = {0};

    if (sc_is_comment(line))
        return read_directive(file, log, line, error);
    if (log->reader.field_of == NULL)
        return sc_file_malformed(file, error, "no #Fields line above it names its columns");

    /* Between tabs a cell cannot slip into the next column, so unused ones may be missing. */
    sc_cells_split_plainly(&log->cells, line, '\t');
    if (log->cells.spans->len < MAX(log->reader.least_width, 2) ||
        log->cells.spans->len * 2 < log->reader.width) {
        sc_cells_split(&log->cells, line, SC_BLANKS, NULL);
        if (log->cells.spans->len != log->reader.width)
            return sc_file_malformed(file, error, "%u fields where #Fields names %zu",
                                     log->cells.spans->len, log->reader.width);
    }
    if (log->date != NULL)
        row.of[SC_FIELD_DATE] = sc_span(log->date);
    for (size_t i = 0; i < log->reader.least_width; i++)
        row.of[log->reader.field_of[i]] = sc_cells_data(&log->cells)[i];
    if (sc_span_is_nothing(row.of[SC_FIELD_URL]))
        row.of[SC_FIELD_URL].length = 0;

    ScBatch *batch = file->batch;
    const uint32_t index = batch->count;
    if (!sc_row_read(&log->reader, &row, error))
        return false;
    if (batch->count > index && !log->has_dates && log->reader.times.last_kind == SC_DATE_CLOCK)
        pass_midnight(log, &batch->records[index]);
    return true;
}

const ScFormat sc_format_w3c = {
    .name = "w3c",
    .summary = "a W3C extended log, as from IIS or CloudFront",
    .has_columns = true,
    .recognize_sample = recognize,
    .state_size = sizeof(Log),
    .open = open_log,
    .close = close_log,
    .read_line = read_line,
};
