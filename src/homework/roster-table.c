#include "src/homework/roster-table.h"

#include "filter/error.h"
#include "src/homework/document.h"
#include "src/homework/roster.h"
#include "src/trace/table/cells.h"
#include "src/util/csv.h"
#include "src/util/slurp.h"

enum {
    MAX_SIZE = 16 << 20,
    TOP_ROWS = 20,                   /* the header is among these, below any titles */
    MAX_LINES = 5 * SC_MAX_STUDENTS, /* a cell may have several */
    MAX_CELL = 1000,
};

/* Headings, without their spaces and punctuation. Of the IDs, the first that every student has is
 * taken. Canvas's "ID" and Moodle's "Identifier" are what their gradebooks import. */
#define ID_HEADINGS                                                                                \
    "id identifier identifiant identificador identificativo identificatie identyfikator "          \
    "studentid studentnumber studentno studentnr studentidnumber idnumber sid "                    \
    "matriculationnumber matrikelnummer matrikelnr idnummer numérodidentification "               \
    "numérod’identification numéroétudiant "                                                  \
    "númerodeid matrícula matricola studentnummer rollnumber rollno candidatenumber 学号 "     \
    "学籍番号 학번 "                                                                         \
    "orgdefinedid sisuserid userid uid netid username anmeldename login loginid sisloginid "       \
    "email emailaddress emailadresse emailadres mail adressedecourriel courriel "                  \
    "direccióndecorreo "                                                                          \
    "correoelectrónico indirizzoemail endereçodeemail"
#define FULL_NAME_HEADINGS                                                                         \
    "fullname name studentname student vollständigername nomcomplet nombrecompleto nomecompleto " \
    "volledigenaam 姓名 氏名 이름"
#define FIRST_NAME_HEADINGS "firstname givenname forename first vorname prénom nombre nome voornaam"
#define LAST_NAME_HEADINGS                                                                         \
    "lastname surname familyname last nachname nom nomdefamille apellido apellidos cognome "       \
    "sobrenome achternaam"

/* The first cells of rows that describe the assignments, in Canvas and Google Classroom. */
#define POINTS_LABELS "pointspossible points"
#define OTHER_LABELS "date classaverage"
#define STAFF_ROLES "instructor teacher ta teachingassistant reader grader observer designer"

const char *sc_roster_cell(const ScGridRow *row, int column)
{
    const bool has_it = row != NULL && column >= 0 && (size_t)column < row->count;

    return has_it ? row->cells[column].bytes : "";
}

char *sc_roster_list_cells(const ScGridRow *row)
{
    GString *list = g_string_new(NULL);

    for (size_t i = 0; row != NULL && i < row->count; i++)
        g_string_append_printf(list, "%s%s", i > 0 ? "\", \"" : "", row->cells[i].bytes);
    return g_string_free(list, FALSE);
}

ScSpan sc_roster_raw_cell(const ScRosterTable *table, const ScGridRow *row, int column,
                          uint32_t *lacking)
{
    const char ends[] = {table->layout->separator, '\r', '\n', '\0'};
    const char *start = row->line.text.bytes;

    for (*lacking = (uint32_t)column;; --*lacking) {
        const char *end = start + strspn(start, " ");

        /* A doubled quote closes the text and opens it again. */
        while (*end == '"' && strchr(end + 1, '"') != NULL)
            end = strchr(end + 1, '"') + 1;
        end += strcspn(end, ends);
        if (*lacking == 0 || *end != table->layout->separator)
            return sc_span_between(*lacking == 0 ? start : end, end);
        start = end + 1;
    }
}

char *sc_roster_name(const ScRosterTable *table, const ScGridRow *row)
{
    if (table->first_name < 0 || table->last_name < 0)
        return g_strdup(sc_roster_cell(row, table->full_name));
    return g_strstrip(g_strconcat(sc_roster_cell(row, table->first_name), " ",
                                  sc_roster_cell(row, table->last_name), NULL));
}

/* A cell without the spaces of any kind around it, or the apostrophe that kept it text. */
static char *copy_cell(ScSpan cell)
{
    const size_t guard = sc_csv_is_guarded(cell.bytes, cell.length);
    g_autofree char *valid =
        g_utf8_make_valid(cell.bytes + guard, (gssize)MIN(cell.length - guard, MAX_CELL));
    GString *text = g_string_new(valid);

    g_string_replace(text, "\u00a0", " ", 0);
    g_string_replace(text, "\u200b", "", 0);
    g_string_replace(text, "\ufeff", "", 0);
    return g_strstrip(g_string_free(text, FALSE));
}

/* Makes each cell a string, and ends each row at its last cell that holds something. */
static void tidy(ScLayout *layout)
{
    for (ScGridRow *row = layout->rows; row < layout->rows + layout->count; row++) {
        for (size_t i = 0; i < row->count; i++) {
            g_autofree char *cell = copy_cell(row->cells[i]);

            row->cells[i] = sc_span(g_string_chunk_insert(layout->copies, cell));
        }
        while (row->count > 0 && row->cells[row->count - 1].length == 0)
            row->count--;
    }
}

/* The ScLines of @text that hold something. A spreadsheet may add thousands that do not. */
static GArray *list_lines(ScSpan text)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(ScLine));

    for (uint64_t number = 1; text.length > 0 && lines->len < MAX_LINES; number++) {
        const ScLine line = {sc_span_take_line(&text, SC_LINES_OF_TEXT), number};
        const ScSpan start = sc_span_trim(line.text);

        if (strspn(line.text.bytes, ",; \t") < line.text.length && !sc_span_starts(start, "# ") &&
            !sc_span_starts(start, "```"))
            g_array_append_val(lines, line);
    }
    return lines;
}

/* Where @heading is among @headings, or -1. */
static int rank_heading(const char *heading, const char *headings)
{
    g_autofree char *lower = g_utf8_strdown(heading, -1);
    g_autoptr(GString) word = g_string_new(NULL);

    for (const char *at = lower; *at != '\0'; at++) {
        if (g_ascii_isalnum(*at) || (*at & 0x80) != 0)
            g_string_append_c(word, *at);
        else if (*at == '#')
            g_string_append(word, "number");
    }
    return sc_span_find(sc_span(word->str), headings);
}

/* The same among ID_HEADINGS. A school's own, such as "Campus ID", ranks with "User ID". */
static int rank_id_heading(const char *heading)
{
    const int rank = rank_heading(heading, ID_HEADINGS);
    const bool is_own =
        rank < 0 && g_regex_match_simple("^(?!course|class|section|group|term)\\w+[ _]id$", heading,
                                         G_REGEX_CASELESS, 0);

    return is_own ? rank_heading("userid", ID_HEADINGS) : rank;
}

static bool has_id_heading(const ScGridRow *row)
{
    for (size_t column = 0; column < row->count; column++) {
        if (rank_id_heading(row->cells[column].bytes) >= 0)
            return true;
    }
    return false;
}

static int find_column(const ScGridRow *row, const char *headings)
{
    for (size_t column = 0; row != NULL && column < row->count; column++) {
        if (rank_heading(row->cells[column].bytes, headings) >= 0)
            return (int)column;
    }
    return -1;
}

static int find_named_column(const ScGridRow *row, const char *name)
{
    if (row == NULL || name == NULL || sc_span_is_digits(sc_span(name)))
        return -1;
    for (size_t column = 0; column < row->count; column++) {
        if (g_ascii_strcasecmp(row->cells[column].bytes, name) == 0)
            return (int)column;
    }
    return -1;
}

/* The index of the header among the rows, or -1: the widest row that names a column. A title such
 * as "Name: Caching 101" may come first, but is narrower. */
static int find_header(const ScLayout *layout, const char *id_column)
{
    size_t widest = 0;
    int header = -1;

    for (size_t i = 0; i < MIN(layout->count, TOP_ROWS); i++) {
        const ScGridRow *row = &layout->rows[i];

        /* Below a title, "sid" or "student" on a line of its own may be somebody's login. */
        const bool may_be_header = i == 0 || row->count > 1 ||
                                   find_column(row, "id studentid studentnumber idnumber") >= 0;

        if (row->count > widest && may_be_header &&
            (has_id_heading(row) ||
             find_column(row, FULL_NAME_HEADINGS " " LAST_NAME_HEADINGS) >= 0 ||
             find_named_column(row, id_column) >= 0)) {
            header = (int)i;
            widest = row->count;
        }
    }
    return header;
}

static bool looks_like_id(const char *cell)
{
    return strpbrk(cell, "0123456789@") != NULL;
}

/* In a language that we do not know, the first row is a header if it alone has no ID in @column. */
static bool has_foreign_header(const ScLayout *layout, const char *column)
{
    const int index =
        column != NULL ? (int)MIN(g_ascii_strtoull(column, NULL, 10), SC_MAX_ROW_CELLS) - 1 : -1;

    for (size_t i = 0; i < layout->count; i++) {
        if (looks_like_id(sc_roster_cell(&layout->rows[i], index)) != (i > 0))
            return false;
    }
    return layout->count > 1 && layout->rows[0].count > 1;
}

/* The best separator splits the header, or with no header the first row, into the most cells. A
 * comma wins a tie, so that a table below a title is not taken for a list of IDs. */
static size_t rate_as_roster(ScLayout *layout, const void *id_column)
{
    if (layout->separator == SC_BLANKS)
        return 1; /* names have spaces in them, so only if a "sep=" line says so */
    tidy(layout);

    const int header = find_header(layout, id_column);
    const size_t width = layout->count > 0 ? layout->rows[MAX(header, 0)].count : 0;

    return 2 * (1 + width + (header >= 0 ? SC_MAX_ROW_CELLS : 0)) + (layout->separator == ',');
}

static bool is_header_again(const ScGridRow *row, const ScGridRow *header)
{
    bool is_same = header != NULL && row->count == header->count;

    for (size_t i = 0; is_same && i < row->count; i++)
        is_same = sc_span_equal(row->cells[i], header->cells[i]);
    return is_same;
}

/* Canvas has rows about the assignments under its header, and a made-up student at the end.
 * Gradescope lists the staff too. */
static bool is_student(const ScRosterTable *table, const ScGridRow *row)
{
    g_autofree char *name = sc_roster_name(table, row);
    bool has_id = table->id_columns->len == 0;

    for (guint i = 0; i < table->id_columns->len; i++)
        has_id |= *sc_roster_cell(row, g_array_index(table->id_columns, int, i)) != '\0';

    const char *role = sc_roster_cell(row, find_column(table->header, "role"));
    const bool is_label = *name == '\0' || rank_heading(name, POINTS_LABELS " " OTHER_LABELS) >= 0;

    return (has_id || !is_label) && !is_header_again(row, table->header) &&
           rank_heading(role, STAFF_ROLES) < 0 && rank_heading(name, "pointspossible") < 0 &&
           !g_str_equal(name, "Student, Test") && !g_str_equal(name, "Test Student");
}

static int compare_id_columns(const void *a, const void *b, void *header)
{
    return rank_id_heading(sc_roster_cell(header, *(const int *)a)) -
           rank_id_heading(sc_roster_cell(header, *(const int *)b));
}

static void find_columns(ScRosterTable *table, const char *id_column)
{
    const ScGridRow *header = table->header;
    guint64 number = 0;

    table->full_name = find_column(header, FULL_NAME_HEADINGS);
    table->first_name = find_column(header, FIRST_NAME_HEADINGS);
    table->last_name = find_column(header, LAST_NAME_HEADINGS);
    for (int column = 0; header != NULL && (size_t)column < header->count; column++) {
        if (rank_id_heading(header->cells[column].bytes) >= 0)
            g_array_append_val(table->id_columns, column);
    }
    g_array_sort_with_data(table->id_columns, compare_id_columns, (void *)header);

    table->id = find_named_column(header, id_column);
    if (table->id < 0 && id_column != NULL &&
        g_ascii_string_to_unsigned(id_column, 10, 1, SC_MAX_ROW_CELLS, &number, NULL))
        table->id = (int)number - 1;
    if (table->id >= 0)
        g_array_prepend_val(table->id_columns, table->id);
}

static bool is_filled(const ScRosterTable *table, int column)
{
    for (guint i = 0; i < table->rows->len; i++) {
        if (*sc_roster_cell(table->rows->pdata[i], column) == '\0')
            return false;
    }
    return true;
}

/* The column to take when none is named, or -1. */
static int choose_id(const ScRosterTable *table)
{
    for (guint i = 0; i < table->id_columns->len; i++) {
        if (is_filled(table, g_array_index(table->id_columns, int, i)))
            return g_array_index(table->id_columns, int, i);
    }
    return table->id_columns->len > 0 ? g_array_index(table->id_columns, int, 0) : -1;
}

static bool has_one_column(const ScRosterTable *table)
{
    for (guint i = 0; i < table->rows->len; i++) {
        if (((const ScGridRow *)table->rows->pdata[i])->count > 1)
            return false;
    }
    return true;
}

static bool refuse_columns(const ScRosterTable *table, const char *path, GError **error)
{
    const ScGridRow *row = table->header;

    for (guint i = 0; table->header == NULL && i < table->rows->len; i++) {
        if (row == NULL || row->count == 1)
            row = table->rows->pdata[i];
    }

    g_autofree char *cells = sc_roster_list_cells(row);

    return SC_FAIL(error, SC_ERROR_INPUT,
                   "%s:%u: no ID column among \"%.300s\"; give its name or number with --id-column",
                   path, row != NULL ? (unsigned)row->line.number : 1, cells);
}

/* Brightspace puts a "#" before each ID. */
static void drop_hashes(const ScRosterTable *table, const ScGridRow *row)
{
    for (size_t i = 0; i < row->count; i++) {
        if (rank_id_heading(sc_roster_cell(table->header, (int)i)) >= 0)
            sc_span_skip(&row->cells[i], "#");
    }
}

/* Takes what it needs of the rows, from index @first on. */
static void take_rows(ScRosterTable *table, size_t first)
{
    const bool has_hashes = find_column(table->header, "endoflineindicator") >= 0;

    for (size_t i = first; i < table->layout->count; i++) {
        ScGridRow *row = &table->layout->rows[i];

        if (has_hashes)
            drop_hashes(table, row);
        if (row->count > 0 && is_student(table, row))
            g_ptr_array_add(table->rows, row);
        else if (table->points == NULL && find_column(row, POINTS_LABELS) >= 0)
            table->points = row;
    }
}

/* The separator is chosen by the top of the table. None is rated 0, so there always is one. */
static ScLayout *split(const GArray *lines, const char *id_column)
{
    ScSample sample = {.lines = (const ScLine *)lines->data,
                       .count = MIN(lines->len, 2 * TOP_ROWS),
                       .has_no_comments = true};
    g_autoptr(ScLayout) top = sc_layout_choose(&sample, rate_as_roster, id_column, 0);

    sample.count = lines->len;

    ScLayout *whole = sc_layout_split(&sample, top->separator);

    tidy(whole);
    return whole;
}

static bool fill_table(ScRosterTable *table, const char *path, const char *id_column,
                       GError **error)
{
    g_autoptr(GArray) lines = list_lines(sc_span_drop_mark(sc_span(table->text->str)));
    const ScLayout *layout = table->layout = split(lines, id_column);
    const int header =
        MAX(find_header(layout, id_column), has_foreign_header(layout, id_column) ? 0 : -1);

    for (const ScGridRow *row = layout->rows; row < layout->rows + layout->count; row++) {
        if (row->has_open_quote)
            return SC_FAIL(error, SC_ERROR_INPUT, "%s:%u: a quote is never closed; close it", path,
                           (unsigned)row->line.number);
    }
    table->header = header >= 0 ? &layout->rows[header] : NULL;
    find_columns(table, id_column);
    take_rows(table, (size_t)header + 1);
    if (lines->len == MAX_LINES || table->rows->len > SC_MAX_STUDENTS)
        return SC_FAIL(error, SC_ERROR_LIMIT, "%s: over the limit of %d students", path,
                       SC_MAX_STUDENTS);
    if (id_column == NULL)
        table->id = choose_id(table);
    if (table->id < 0 && has_one_column(table))
        table->id = 0;
    return table->id >= 0 || refuse_columns(table, path, error);
}

static GString *read_text(const char *path, GError **error)
{
    g_autoptr(GString) bytes = sc_slurp(path, MAX_SIZE, error);
    if (bytes == NULL)
        return NULL;

    g_autoptr(GString) text = sc_document_decode((ScSpan){bytes->str, bytes->len}, NULL);

    if (bytes->len > MAX_SIZE)
        g_set_error(error, SC_ERROR, SC_ERROR_LIMIT, "%s: over the limit of 16 MiB for a roster",
                    path);
    else if (text == NULL || !g_utf8_validate_len(text->str, text->len, NULL) ||
             g_str_has_prefix(text->str, "{\\rtf"))
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                    "%s: not plain UTF-8 text; save it as \"CSV UTF-8\"", path);
    else
        return g_steal_pointer(&text);
    return NULL;
}

ScRosterTable *sc_roster_table_read(const char *path, const char *id_column, GError **error)
{
    g_autoptr(GString) text = read_text(path, error);
    if (text == NULL)
        return NULL;

    g_autoptr(ScRosterTable) table = g_new0(ScRosterTable, 1);

    table->text = g_steal_pointer(&text);
    table->rows = g_ptr_array_new();
    table->id_columns = g_array_new(FALSE, FALSE, sizeof(int));
    if (!fill_table(table, path, id_column, error))
        return NULL;
    return g_steal_pointer(&table);
}

void sc_roster_table_free(ScRosterTable *table)
{
    g_string_free(table->text, TRUE);
    sc_layout_free(table->layout);
    g_ptr_array_unref(table->rows);
    g_array_unref(table->id_columns);
    g_free(table);
}
