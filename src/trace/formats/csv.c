/* Tables. Rows with no quoted cell, which is nearly all of them, are split in place. */
#include "src/util/csv.h"
#include "src/trace/table/cells.h"
#include "src/trace/table/hosts.h"
#include "src/trace/table/layout.h"
#include "src/trace/table/row.h"
#include "src/trace/text/number.h"
#include "src/trace/text/scan.h"
#include "src/util/units.h"

#include <inttypes.h>

typedef struct {
    ScRowReader reader;
    ScSplitter cells;
    char separator;
    ScColumns columns;
    ScField url_field;
    uint64_t header_line; /* 0 when there is none */
    char *url_name;
    bool has_plain_urls;
    uint64_t unjoinable_until; /* a quote left open ran this far: do not join lines before it */
} Table;

/* A row as it is split. */
typedef struct {
    ScFields fields;
    ScSpan text;
    size_t count;
    bool overflows; /* it holds something past the last column */
} Row;

static bool recognize(const ScSample *sample)
{
    const bool is_asked_for =
        sc_columns_are_chosen(sample->options) && sc_sample_first(sample) != NULL;
    g_autoptr(ScLayout) layout = sc_layout_find(sample, is_asked_for);

    return layout != NULL;
}

static inline void put_cell(const Table *table, Row *row, size_t column, ScSpan cell)
{
    if (G_LIKELY(column < table->reader.width))
        row->fields.of[table->reader.field_of[column]] = cell;
    else
        row->overflows |= cell.length > 0;
}

static void put_cells(const Table *table, Row *row, const ScSpan *cells, size_t count)
{
    *row = (Row){.text = row->text, .count = count};
    for (size_t i = 0; i < count; i++)
        put_cell(table, row, i, cells[i]);
}

static bool open_table(ScTraceFile *file, void *state, const ScSample *sample, GError **error)
{
    g_autoptr(ScLayout) layout = sc_layout_find(sample, true);
    Table *table = state;
    ScHostWatch hosts = {0};

    sc_row_reader_init(&table->reader, file);
    sc_cells_init(&table->cells);
    if (!sc_layout_apply(layout, file, &table->columns, error))
        return false;
    table->separator = layout->separator;
    table->url_field = table->columns.of[SC_FIELD_URL] >= 0 ? SC_FIELD_URL : SC_FIELD_REQUEST;
    sc_row_use_columns(&table->reader, &table->columns,
                       layout->has_header ? layout->rows[layout->first].cells : NULL,
                       layout->width);

    if (layout->has_header) {
        const ScGridRow *header = &layout->rows[layout->first];
        const ScSpan name = header->cells[table->columns.of[table->url_field]];

        table->header_line = header->line.number;
        table->url_name = g_strndup(name.bytes, name.length);
    }
    for (size_t i = layout->first + layout->has_header; i < layout->count; i++) {
        Row row = {0};

        put_cells(table, &row, layout->rows[i].cells, layout->rows[i].count);
        sc_row_learn_date_order(&table->reader, &row.fields);
        if (!layout->has_header)
            sc_host_watch_add(&hosts, layout->rows[i].line.text, &row.fields);
    }
    sc_host_watch_warn(&hosts, file);
    return true;
}

static void close_table(void *state)
{
    Table *table = state;

    sc_row_reader_clear(&table->reader);
    sc_cells_clear(&table->cells);
    g_free(table->url_name);
}

static bool is_empty(const Table *table, ScSpan text)
{
    for (size_t i = 0; i < text.length; i++)
        if (text.bytes[i] != table->separator && text.bytes[i] != '"' &&
            !sc_is_blank(text.bytes[i]))
            return false;
    return true;
}

/* Files that were joined with cat repeat their header, which is fine unless it differs. */
static bool check_for_header(ScTraceFile *file, Table *table, ScSpan text, bool *found,
                             GError **error)
{
    ScSplitter *cells = &table->cells;
    ScColumns columns;

    text = sc_span_drop_mark(text);
    *found =
        sc_span_trim(text).length > 0 &&
        sc_cells_split(cells, text, table->separator, file->batch->copies) == SC_SPLIT_DONE &&
        sc_layout_header_score(sc_cells_data(cells), cells->spans->len, file->options) > 0 &&
        sc_columns_find(sc_cells_data(cells), cells->spans->len, file->options, &columns, NULL);
    if (*found && table->columns.of[SC_FIELD_METHOD] < 0 && columns.of[SC_FIELD_METHOD] >= 0 &&
        sc_method_name_is_vague(sc_cells_data(cells)[columns.of[SC_FIELD_METHOD]], file->options))
        columns.of[SC_FIELD_METHOD] = -1;
    if (!*found || memcmp(&columns, &table->columns, sizeof columns) == 0)
        return true;
    *found = sc_layout_header_score(sc_cells_data(cells), cells->spans->len, file->options) > 1;
    return !*found || sc_file_fail(file, error, SC_ERROR_INPUT,
                                   "another header begins here, with other columns; keep each "
                                   "table in a file of its own, and name them all");
}

static void drop_guard(ScSpan *cell)
{
    if (cell->length > 0 && cell->bytes[0] == '\'' && sc_csv_is_guarded(cell->bytes, cell->length))
        *cell = sc_span_after(*cell, 1);
}

/* A row of the wrong width, or with something other than a plain URL where one should be. */
G_GNUC_NO_INLINE static bool read_unusual_row(ScTraceFile *file, Table *table, Row *row,
                                              GError **error)
{
    ScSpan *url = &row->fields.of[table->url_field];
    const bool fits = row->count >= table->reader.least_width && !row->overflows &&
                      (row->count > 1 || table->reader.width == 1 || sc_span_is_url(*url));
    bool is_header = false;

    if (is_empty(table, row->text) ||
        (sc_is_comment(row->text) && (!fits || sc_span_starts(row->text, "# "))))
        return true;
    if (table->header_line > 0 && url->length > 0 && !sc_is_digit(url->bytes[0]) &&
        (table->has_plain_urls || sc_span_is(sc_span_drop_mark(*url), table->url_name)) &&
        !sc_span_is_url(*url) && !check_for_header(file, table, row->text, &is_header, error))
        return false;
    if (is_header)
        return true;
    if (!fits)
        return sc_file_malformed(file, error, "%zu field%s where the table has %zu%s", row->count,
                                 row->count == 1 ? "" : "s", table->reader.width,
                                 row->overflows ? " (a cell that holds the separator needs quotes)"
                                                : "");
    if (table->has_plain_urls &&
        (sc_span_is_among(*url, "total totals total: sum") || sc_span_is(*url, "grand total")))
        return sc_file_malformed(file, error, "a row of totals");
    if (table->url_field == SC_FIELD_URL && sc_span_is_nothing(*url))
        url->length = 0;
    drop_guard(url);
    return sc_row_read(&table->reader, &row->fields, error);
}

static inline bool read_row(ScTraceFile *file, Table *table, Row *row, GError **error)
{
    const ScSpan url = row->fields.of[table->url_field];

    if (G_UNLIKELY(row->text.length > SC_MAX_URL_LENGTH))
        return sc_file_refuse_long_line(file, error);
    drop_guard(&row->fields.of[SC_FIELD_CLIENT]);
    if (G_UNLIKELY(row->count != table->reader.width || row->text.bytes[0] == '#' ||
                   !(sc_span_starts(url, "http") || sc_span_starts(url, "/"))))
        return read_unusual_row(file, table, row, error);
    table->has_plain_urls = true;
    return sc_row_read(&table->reader, &row->fields, error);
}

/* Up to the last line end in the window, within the limit on a line. */
static ScSpan joinable_text(const ScTraceFile *file, const char *start)
{
    ScSpan text = {start, MIN((size_t)(sc_span_end(file->window) - start), SC_MAX_URL_LENGTH + 1)};

    while (text.length > 0 && !sc_is_line_end(text.bytes[text.length - 1]))
        text.length--;
    return text;
}

/* Whether @line, with its quotes taken as plain characters, is a whole row. Sets @has_url. */
static bool is_whole_row(const Table *table, ScSplitter *cells, ScSpan line, bool *has_url)
{
    sc_cells_split_plainly(cells, line, table->separator);
    if (cells->spans->len != table->reader.width)
        return false;

    ScSpan url = sc_cells_data(cells)[table->columns.of[table->url_field]];
    sc_span_skip(&url, "\"");
    *has_url = sc_span_is_url(url);
    return *has_url || table->reader.width > 1;
}

/* Two stray quotes make one cell of all the rows between them. The lines of a real cell are not
 * rows themselves. */
static bool swallows_rows(const Table *table, ScSpan record)
{
    g_auto(ScSplitter) cells;
    bool first_has_url = false;
    size_t lines = 0;
    size_t rows = 0;

    sc_cells_init(&cells);
    is_whole_row(table, &cells, sc_span_take_line(&record, SC_LINES_OF_TEXT), &first_has_url);
    if (cells.spans->len < table->reader.width)
        return false;
    for (bool has_url = false; record.length > 0; lines++)
        rows +=
            is_whole_row(table, &cells, sc_span_take_line(&record, SC_LINES_OF_TEXT), &has_url) &&
            (has_url || !first_has_url);
    return rows * 2 > lines;
}

/* Reads the record that begins with the line row->text, and widens row->text to cover all its
 * lines. If some of them have yet to be read, it sets row->text.bytes to NULL instead. */
G_GNUC_NO_INLINE static bool read_quoted_row(ScTraceFile *file, Table *table, Row *row,
                                             GError **error)
{
    const char *const start = row->text.bytes;
    ScSplitter *cells = &table->cells;
    ScSplit split = sc_cells_split(cells, row->text, table->separator, file->batch->copies);

    if (split == SC_SPLIT_OPEN && file->line >= table->unjoinable_until &&
        row->text.length <= SC_MAX_URL_LENGTH && !sc_is_comment(row->text)) {
        split = sc_cells_split(cells, joinable_text(file, start), table->separator,
                               file->batch->copies);
        if (split == SC_SPLIT_OPEN && !file->at_end &&
            sc_span_end(file->window) - start <= SC_MAX_URL_LENGTH) {
            row->text.bytes = NULL;
            return true;
        }
        if (split == SC_SPLIT_DONE && swallows_rows(table, sc_span_between(start, cells->end)))
            split = SC_SPLIT_BROKEN;
        if (split != SC_SPLIT_DONE)
            table->unjoinable_until = file->line + cells->more_lines;
    }
    /* Programs that write tabs seldom quote, so a quote there is only a character. */
    if (split != SC_SPLIT_DONE && table->separator == '\t')
        sc_cells_split_plainly(cells, row->text, '\t');
    else if (split != SC_SPLIT_DONE)
        return sc_is_comment(row->text) ||
               sc_file_malformed(file, error, "a quote that is not closed (the limit is %s)",
                                 sc_format_bytes(SC_MAX_URL_LENGTH).text);

    const uint32_t more_lines = cells->more_lines;
    row->text = sc_span_between(start, cells->end);
    put_cells(table, row, sc_cells_data(cells), cells->spans->len);
    if (file->line != table->header_line && !read_row(file, table, row, error))
        return false;
    file->line += more_lines;
    return true;
}

/* Whether only blanks lie between @start and @end. Looking backwards stops at the first other byte,
 * so a cell with many quotes is not read again for each. */
static bool is_blank_run(const char *start, const char *end)
{
    while (end > start && sc_is_blank(end[-1]))
        end--;
    return end == start;
}

/* Splits the line at @start into @row, and returns its end; NULL if the window has no more whole
 * lines. Where a cell opens with a quote it sets @is_quoted, and @row is of no use. */
static inline const char *split_line(const Table *table, ScScanner *scanner, const char *start,
                                     Row *row, bool *is_quoted)
{
    const char separator = table->separator;
    const char *mark;
    size_t count = 0;

    row->overflows = false;
    while ((mark = sc_scanner_next(scanner)) != NULL) {
        const char byte = *mark;

        if (G_UNLIKELY(mark < start))
            continue;

        if (G_UNLIKELY(byte == '"')) {
            *is_quoted = *is_quoted || is_blank_run(start, mark);
            continue;
        }
        put_cell(table, row, count++, sc_span_trim(sc_span_between(start, mark)));
        start = mark + 1;
        if (byte != separator)
            break;
    }
    row->count = count;
    return mark;
}

/* Cell number @column of the line at @start, whose cells end at these @marks of @slice. */
static inline ScSpan cell_at(const char *slice, const uint16_t *marks, const char *start,
                             size_t column)
{
    return sc_span_between(column == 0 ? start : slice + marks[column - 1] + 1,
                           slice + marks[column]);
}

static inline bool read_simple_time(Table *table, ScSpan text, int64_t *time)
{
    return sc_date_parse_seconds(text, time) ||
           sc_date_parse(&table->reader.times, sc_span_trim(text), time) > SC_DATE_AMBIGUOUS;
}

/* split_line() and read_row(), tuned for the rows that sc_row_is_simple() is about. It reads from
 * @start until the scanner's slice ends or a row is in any way unusual, and returns where that is.
 */
static const char *read_simple_rows(ScTraceFile *file, Table *table, ScScanner *scanner,
                                    const char *start)
{
    const char *const slice = scanner->slice;
    const size_t last = table->reader.width - 1;
    const int url_column = table->columns.of[SC_FIELD_URL];
    const int size_column = table->columns.of[SC_FIELD_SIZE];
    const int time_column = file->skips_times ? -1 : table->columns.of[SC_FIELD_TIME];
    const char separator = table->separator;
    ScBatch *const batch = file->batch;
    ScRecord *record = &batch->records[batch->count];
    const ScRecord *const first = record;
    const uint16_t *marks = scanner->next;

    /* A line that began in an earlier slice may be too long, and one more mark may be a line feed.
     */
    if (marks == scanner->last || start < slice || slice + *marks < start)
        return start;
    for (; marks + last + 1 < scanner->last && record < batch->records + SC_BATCH_ROOM; record++) {
        const char *end = slice + marks[last];
        const ScSpan url = cell_at(slice, marks, start, (size_t)url_column);
        uint64_t size = (uint64_t)SC_NO_SIZE;
        int64_t time = SC_NO_TIME;
        size_t column = 0;

        while (column < last && slice[marks[column]] == separator)
            column++;
        if (column < last || !sc_is_line_end(*end) || *start == '#' ||
            !(sc_span_starts(url, "http") || sc_span_starts(url, "/")) ||
            sc_is_blank(url.bytes[url.length - 1]) ||
            (size_column >= 0 &&
             !sc_number_parse_digits(cell_at(slice, marks, start, (size_t)size_column), &size)) ||
            (time_column >= 0 &&
             !read_simple_time(table, cell_at(slice, marks, start, (size_t)time_column), &time)))
            break;
        *record = (ScRecord){.url = url.bytes,
                             .url_length = (uint32_t)url.length,
                             .size = (int64_t)size,
                             .time = time};

        const bool has_line_feed = sc_completes_line_end(end + 1);
        marks += last + 1 + has_line_feed;
        start = end + 1 + has_line_feed;
    }
    file->line += (uint64_t)(record - first);
    batch->count += (uint32_t)(record - first);
    scanner->next = marks;
    return start;
}

static bool read_window(ScTraceFile *file, void *state, GError **error)
{
    Table *table = state;
    ScDelimiters marks;
    ScScanner scanner = sc_scanner_start(&marks, file->window, table->separator, '"');
    const char *start = file->window.bytes;
    const bool is_simple = file->records > 0 && table->has_plain_urls &&
                           table->separator != SC_BLANKS &&
                           sc_row_is_simple(&table->reader, &table->columns);
    Row row = {0};

    while (!sc_file_is_batch_full(file)) {
        bool is_quoted = table->separator == SC_BLANKS;

        /* sc_row_read() may have filled these two from a request line. Each other field is either
         * a column, which the next row overwrites, or is never set. */
        row.fields.of[SC_FIELD_URL] = row.fields.of[SC_FIELD_METHOD] = (ScSpan){0};

        const char *end = split_line(table, &scanner, start, &row, &is_quoted);
        if (end == NULL)
            break;
        row.text = sc_span_between(start, end);
        file->line += end > start || !sc_completes_line_end(end);
        if (G_UNLIKELY(is_quoted) && end > start) {
            if (!read_quoted_row(file, table, &row, error))
                return false;
            if (row.text.bytes == NULL) {
                file->line--;
                break;
            }
            end = sc_span_end(row.text);
        } else if (end > start && file->line != table->header_line &&
                   !read_row(file, table, &row, error)) {
            return false;
        }
        sc_file_note_line(file, row.text);
        start = is_simple ? read_simple_rows(file, table, &scanner, end + 1) : end + 1;
    }
    sc_file_consume(file, start);
    return true;
}

const ScFormat sc_format_csv = {
    .name = "csv",
    .summary = "a table split by commas, semicolons, tabs, bars or blanks",
    .has_columns = true,
    .recognize_sample = recognize,
    .state_size = sizeof(Table),
    .open = open_table,
    .close = close_table,
    .read_window = read_window,
};
