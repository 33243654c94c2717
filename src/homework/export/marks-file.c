/* Finds the column for the marks in an exported gradebook, and each student's row. */
#include "filter/error.h"
#include "src/homework/export/export.h"
#include "src/util/text.h"

#include <math.h>

/* Moodle's "Grade", which its "Maximum grade" follows. */
#define MOODLE_GRADE "^(grade|bewertung|note|calificaci.+n|valutazione|cijfer|nota|ocena|betyg)$"
#define MOODLE_MAXIMUM "maxim|m.+xima|bestwert|massim|maksym"

/* An assignment's column in Canvas, in Brightspace, in Blackboard and in Moodle's gradebook. */
#define ASSIGNMENT "\\(\\d+\\)$|Points Grade <|\\[Total Pts|^Assignment: "

/* The last two give its points in its heading. */
#define POINTS "(?:MaxPoints:|Total Pts: (?:up to )?)([\\d.,]+)"

struct ScMarksFile {
    const ScAssignment *assignment;
    const char *path;
    ScRosterTable *table;
    int column;
};

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static const char *heading_of(const ScMarksFile *file, int column)
{
    return sc_roster_cell(file->table->header, column);
}

static bool holds_students(const ScRosterTable *table, int column)
{
    for (guint i = 0; i < table->id_columns->len; i++) {
        if (g_array_index(table->id_columns, int, i) == column)
            return true;
    }
    return column == table->full_name || column == table->first_name || column == table->last_name;
}

/* The one column whose heading has @pattern in it; or -1. */
static int find_only(const ScMarksFile *file, const char *pattern)
{
    int found = -1;

    for (int column = 0; (size_t)column < file->table->header->count; column++) {
        if (holds_students(file->table, column) || !matches(pattern, heading_of(file, column)))
            continue;
        if (found >= 0)
            return -1;
        found = column;
    }
    return found;
}

/* "Week 3" names "Week 3 (771)", but not "Week 30" or "Week 3 quiz (772)". */
static int find_named(const ScMarksFile *file, const char *name)
{
    g_autofree char *escaped = g_regex_escape_string(name, -1);
    g_autofree char *whole = g_strdup_printf("^%s$", escaped);
    g_autofree char *start = g_strdup_printf("^(Assignment: )?%s( [(\\[]| Points Grade)", escaped);
    const int column = find_only(file, whole);

    return column >= 0 ? column : find_only(file, start);
}

/* Moodle's gradebook has a dash where there is no mark. */
static bool has_mark(const ScGridRow *row, int column)
{
    const char *cell = sc_roster_cell(row, column);

    return *cell != '\0' && !g_str_equal(cell, "-");
}

/* The only assignment's column, unless it has marks: those may be of other work. Or -1. */
static int find_unused(const ScMarksFile *file)
{
    const int column = find_only(file, ASSIGNMENT);

    for (guint i = 0; column >= 0 && i < file->table->rows->len; i++) {
        if (has_mark(file->table->rows->pdata[i], column))
            return -1;
    }
    return column;
}

static int find_column(const ScMarksFile *file, const char *name)
{
    int column = name != NULL ? find_named(file, name) : find_only(file, MOODLE_GRADE);
    guint64 number = 0;

    if (column < 0 && name == NULL)
        column = find_named(file, file->assignment->title);
    if (column < 0 && name == NULL)
        column = find_unused(file);
    if (column < 0 && name != NULL &&
        g_ascii_string_to_unsigned(name, 10, 1, file->table->header->count, &number, NULL) &&
        !holds_students(file->table, (int)number - 1))
        column = (int)number - 1;
    return column;
}

ScMarksFile *sc_marks_file_read(const char *path, const char *column,
                                const ScAssignment *assignment, GError **error)
{
    g_autoptr(ScMarksFile) file = g_new(ScMarksFile, 1);

    *file = (ScMarksFile){assignment, path, sc_roster_table_read(path, NULL, NULL), -1};
    if (file->table == NULL)
        file->table = sc_roster_table_read(path, assignment->id_column, error);
    if (file->table == NULL)
        return NULL;
    if (file->table->header == NULL) {
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                    "%s: it has no header; export the gradebook from the course system", path);
        return NULL;
    }
    file->column = find_column(file, column);
    if (file->column >= 0)
        return g_steal_pointer(&file);

    g_autofree char *headings = sc_roster_list_cells(file->table->header);

    g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                "%s: which of \"%.2000s\" is for the marks of \"%s\"? Give its name or number with "
                "--column",
                path, headings, assignment->title);
    return NULL;
}

void sc_marks_file_free(ScMarksFile *file)
{
    g_clear_pointer(&file->table, sc_roster_table_free);
    g_free(file);
}

/* What the column is out of, or 0 when the file does not say. */
static double find_points(const ScMarksFile *file, const ScGridRow *row)
{
    g_auto(GStrv) around =
        g_regex_split_simple(POINTS, heading_of(file, file->column), G_REGEX_RAW, 0);
    const char *cell = "";

    if (g_strv_length(around) > 1)
        cell = around[1];
    else if (file->table->points != NULL)
        cell = sc_roster_cell(file->table->points, file->column);
    else if (matches(MOODLE_MAXIMUM, heading_of(file, file->column + 1)))
        cell = sc_roster_cell(row, file->column + 1);

    g_autoptr(GString) number = g_string_new(cell);

    g_string_replace(number, ",", strchr(cell, '.') != NULL ? "" : ".", 0);

    const double points = g_ascii_strtod(number->str, NULL);

    return isfinite(points) && points > 0 ? points : 0;
}

/* For each row, its ScStudent or NULL. A name alone counts only if no other row has it. */
static GPtrArray *find_students(const ScRosterTable *table, const ScOwnerIndex *owners)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) shared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GPtrArray *students = g_ptr_array_new();

    for (guint i = 0; i < table->rows->len; i++) {
        if (!g_hash_table_add(names, sc_roster_name(table, table->rows->pdata[i])))
            g_hash_table_add(shared, sc_roster_name(table, table->rows->pdata[i]));
    }
    for (guint i = 0; i < table->rows->len; i++) {
        g_autoptr(ScStudent) listed = sc_student_from_row(table, table->rows->pdata[i]);
        const bool trusts_name = !g_hash_table_contains(shared, listed->name);

        g_ptr_array_add(students, (void *)sc_owner_of_row(owners, listed, trusts_name));
    }
    return students;
}

/* Adds the file's bytes from @copied up to the mark of @row, and then that mark. */
static void fill_in(const ScMarksFile *file, const ScGridRow *row, double mark, GString *out,
                    const char **copied)
{
    uint32_t lacking = 0;
    const ScSpan cell = sc_roster_raw_cell(file->table, row, file->column, &lacking);

    g_string_append_len(out, *copied, cell.bytes - *copied);
    for (; lacking > 0; lacking--)
        g_string_append_c(out, file->table->layout->separator);
    g_string_append_printf(out, "%.15g", round(100 * mark) / 100);
    *copied = sc_span_end(cell);
}

static void report(const ScMarksFile *file, const ScGradebook *book, GHashTable *entered)
{
    for (const ScGrade *grade = book->grades; grade < book->end; grade++) {
        if (grade->status == SC_STATUS_MARKED && !g_hash_table_contains(entered, grade))
            sc_warn("%s: no row of %s is surely this student's; enter the mark by hand",
                    grade->student->id, file->path);
    }
    sc_warn("%u of %u rows are filled in under \"%s\"; those with no final mark are as they were",
            g_hash_table_size(entered), file->table->rows->len, heading_of(file, file->column));
}

bool sc_marks_file_print(const ScMarksFile *file, const ScGradebook *book, FILE *out,
                         GError **error)
{
    const ScRosterTable *table = file->table;
    const double out_of = sc_assignment_out_of(file->assignment);
    g_autoptr(GPtrArray) students = find_students(table, book->owners);
    g_autoptr(GHashTable) entered = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) filled = g_string_new(NULL);
    const char *copied = table->text->str;
    bool knows_any = false;
    uint32_t replaced = 0;
    double points = 0;

    for (guint i = 0; i < table->rows->len; i++) {
        const ScGrade *grade = sc_gradebook_grade_of(book, students->pdata[i]);

        knows_any |= grade != NULL;
        if (grade == NULL || grade->status != SC_STATUS_MARKED)
            continue;
        replaced += has_mark(table->rows->pdata[i], file->column);
        points = find_points(file, table->rows->pdata[i]);
        fill_in(file, table->rows->pdata[i],
                sc_grade_score(grade) * (points > 0 ? points / out_of : 1), filled, &copied);
        g_hash_table_add(entered, (void *)grade);
    }
    if (!knows_any)
        return SC_FAIL(error, SC_ERROR_INPUT,
                       "%s has nobody on the roster; export the gradebook of this class",
                       file->path);
    fprintf(out, "%s%s", filled->str, copied);
    if (points > 0 && points != out_of)
        sc_warn("the column is out of %g and the sheet out of %g, so the marks are scaled", points,
                out_of);
    report(file, book, entered);
    if (replaced > 0)
        sc_warn("%u of them had a mark already, which is replaced", replaced);
    return true;
}
