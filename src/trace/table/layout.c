#include "src/trace/table/layout.h"

#include "src/trace/table/cells.h"
#include "src/trace/table/fields.h"

enum { COPIES_BLOCK = 16 << 10 };

/* Where two fit equally well the first wins, so those that cells seldom hold come first. */
static const char separators[] = {'\t', ';', '|', ',', SC_BLANKS, '\0'};

static bool is_empty(const ScSplitter *cells)
{
    for (guint i = 0; i < cells->spans->len; i++)
        if (sc_cells_data(cells)[i].length > 0)
            return false;
    return true;
}

/* Excel reads a first line of "sep=;" as the separator. */
static char declared_separator(const ScSample *sample)
{
    const ScSpan line = sample->count > 0 ? sample->lines[0].text : sc_span("");

    if (line.length != strlen("sep=;") || !sc_span_starts(line, "sep="))
        return '\0';
    return line.bytes[line.length - 1];
}

ScLayout *sc_layout_split(const ScSample *sample, char separator)
{
    ScLayout *layout = g_new(ScLayout, 1);
    g_auto(ScSplitter) cells;

    sc_cells_init(&cells);
    *layout = (ScLayout){.separator = separator,
                         .rows = g_new(ScGridRow, sample->count + 1), /* never NULL */
                         .url_column = -1,
                         .other_url_column = -1,
                         .method_column = -1,
                         .time_column = -1,
                         .copies = g_string_chunk_new(COPIES_BLOCK)};
    for (size_t i = declared_separator(sample) != '\0'; i < sample->count; i++) {
        const ScLine line = sample->lines[i];
        const bool is_comment = !sample->has_no_comments && sc_is_comment(line.text);
        const ScSpan text =
            is_comment ? sc_span_after(sc_span_trim(line.text), 1)
                       : sc_span_between(line.text.bytes,
                                         sc_span_end(sample->lines[sample->count - 1].text));

        if (sc_span_trim(text).length == 0 || (cells.end != NULL && line.text.bytes < cells.end))
            continue;

        const bool is_open =
            sc_cells_split(&cells, text, separator, layout->copies) != SC_SPLIT_DONE;
        if (is_open)
            sc_cells_split_plainly(&cells, line.text, separator);
        if (!is_empty(&cells))
            layout->rows[layout->count++] = (ScGridRow){
                .cells = g_memdup2(cells.spans->data, cells.spans->len * sizeof(ScSpan)),
                .count = cells.spans->len,
                .line = line,
                .is_comment = is_comment,
                .has_open_quote = is_open,
            };
    }
    return layout;
}

void sc_layout_free(ScLayout *layout)
{
    if (layout == NULL)
        return;
    for (size_t i = 0; i < layout->count; i++)
        g_free(layout->rows[i].cells);
    g_free(layout->rows);
    g_string_chunk_free(layout->copies);
    g_free(layout);
}

size_t sc_layout_header_score(const ScSpan *cells, size_t count, const ScReaderOptions *options)
{
    const char *choice = options->columns[SC_COLUMN_URL];
    bool names_url = false;
    bool has_number = false;
    size_t known = 0;

    for (size_t i = 0; i < count; i++)
        if (sc_span_is_url(cells[i]))
            return 0;
    for (size_t i = 0; i < count; i++) {
        const ScField field = sc_field_meaning(cells[i], options).field;

        names_url |= field == SC_FIELD_URL || field == SC_FIELD_REQUEST;
        has_number |= sc_span_is_digits(cells[i]);
        known += field != SC_FIELD_NONE;
    }
    if (choice != NULL && sc_span_is_digits(sc_span(choice)))
        names_url = !has_number;
    return names_url && (known > 1 || !has_number) ? known : 0;
}

bool sc_is_lone_header(ScSpan line, const ScReaderOptions *options)
{
    const ScSpan name = sc_span_trim(line);

    for (size_t i = 0; i < name.length; i++)
        if (!g_ascii_isalpha(name.bytes[i]) && !strchr("\"_- ", name.bytes[i]))
            return false;
    return sc_layout_header_score(&name, 1, options) > 0;
}

static const ScGridRow *row_after(const ScLayout *layout, size_t index)
{
    while (++index < layout->count)
        if (!layout->rows[index].is_comment)
            return &layout->rows[index];
    return NULL;
}

/* How many known names row @index has, if it could be the header; else 0. A title can hold a word
 * such as "request" too, so a row with only one known name must be as wide as the row under it. */
static size_t score_as_header(const ScLayout *layout, size_t index, const ScSample *sample)
{
    const ScGridRow *row = &layout->rows[index];
    const ScGridRow *next = row_after(layout, index);
    const size_t score =
        row->count < 2 ? 0 : sc_layout_header_score(row->cells, row->count, sample->options);
    const bool is_prose = layout->separator == SC_BLANKS || row->is_comment;
    const bool is_chosen = sample->options->columns[SC_COLUMN_URL] != NULL;

    if (score == 0 || (is_prose && !is_chosen && (score < 2 || score * 2 < row->count)))
        return 0;
    if (next == NULL)
        return !row->is_comment && (score > 1 || sample->complete) ? score : 0;
    if (sc_layout_header_score(next->cells, next->count, sample->options) + row->is_comment > score)
        return 0;
    return next->count == row->count || (score > 1 && !is_prose) ? score : 0;
}

static size_t find_header(ScLayout *layout, const ScSample *sample)
{
    for (size_t i = 0; i < layout->count; i++) {
        const size_t score = score_as_header(layout, i, sample);

        if (score > 0) {
            layout->first = i;
            layout->has_header = true;
            layout->width = layout->rows[i].count;
            return score;
        }
    }
    return 0;
}

/* Higher is better, and a header that we know beats any guess. */
static size_t rate_as_trace(ScLayout *layout, const void *data)
{
    const ScSample *sample = data;
    const size_t score = find_header(layout, sample);

    if (score > 0)
        return SC_TABLE_WITH_URLS + score;
    if (layout->count == 0 || sc_is_lone_header(layout->rows[0].line.text, sample->options))
        return SC_TABLE_NONE;

    const ScTableShape shape = sc_layout_guess(layout, sample->options);
    /* On a slow pipe, a title may be all that has come so far. */
    return shape == SC_TABLE_COLUMNS && !sample->complete && layout->count < 3 ? SC_TABLE_NONE
                                                                               : shape;
}

static ScLayout *one_column(const ScSample *sample)
{
    ScLayout *layout = sc_layout_split(sample, ',');

    while (layout->first < layout->count && layout->rows[layout->first].is_comment)
        layout->first++;
    layout->width = 1;
    layout->url_column = 0;
    layout->has_header = layout->first < layout->count &&
                         sc_is_lone_header(layout->rows[layout->first].line.text, sample->options);
    return layout;
}

ScLayout *sc_layout_choose(const ScSample *sample,
                           size_t (*rate)(ScLayout *layout, const void *data), const void *data,
                           size_t least)
{
    const char declared[] = {declared_separator(sample), '\0'};
    ScLayout *best = NULL;
    size_t best_rating = least;

    for (const char *separator = declared[0] ? declared : separators; *separator; separator++) {
        g_autoptr(ScLayout) layout = sc_layout_split(sample, *separator);
        const size_t rating = rate(layout, data);

        if (rating > best_rating) {
            sc_layout_free(best);
            best = g_steal_pointer(&layout);
            best_rating = rating;
        }
    }
    return best;
}

ScLayout *sc_layout_find(const ScSample *sample, bool insist)
{
    ScLayout *best =
        sc_layout_choose(sample, rate_as_trace, sample, insist ? SC_TABLE_NONE : SC_TABLE_LIST);

    return best == NULL && insist ? one_column(sample) : best;
}
