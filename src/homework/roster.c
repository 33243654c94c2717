#include "src/homework/roster.h"

#include "filter/error.h"

/* Written as %XX throughout, an ID of this length still fits a file's name. */
#define MAX_ID_LENGTH 80

void sc_student_free(ScStudent *student)
{
    if (student == NULL)
        return;
    g_free(student->id);
    g_free(student->name);
    g_strfreev(student->aliases);
    g_free(student);
}

GPtrArray *sc_students_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)sc_student_free);
}

bool sc_student_check_id(const char *id, GError **error)
{
    if (*id == '\0')
        return SC_FAIL(
            error, SC_ERROR_INPUT,
            "a student has no ID; fill it in, or choose another column with --id-column");
    if (strlen(id) > MAX_ID_LENGTH)
        return SC_FAIL(error, SC_ERROR_LIMIT, "an ID is over the limit of %d bytes", MAX_ID_LENGTH);
    if (g_regex_match_simple("^\\d[.,]\\d+E\\+\\d+$", id, G_REGEX_CASELESS, 0))
        return SC_FAIL(error, SC_ERROR_INPUT,
                       "a spreadsheet has rounded the ID to %s; export the roster again", id);
    if (g_regex_match_simple("\\p{Cc}", id, 0, 0))
        return SC_FAIL(error, SC_ERROR_INPUT,
                       "an ID has a line break or a control character in it; take that out");
    return true;
}

char *sc_student_fold_id(const char *id)
{
    g_autofree char *valid = g_utf8_make_valid(id, -1);
    g_autofree char *composed = g_utf8_normalize(valid, -1, G_NORMALIZE_NFC);
    const char *bare = composed + (composed[0] == '#' && composed[1] != '\0');
    const char *point = bare + strspn(bare, "0123456789");
    const bool has_zeroes =
        point > bare && g_str_has_prefix(point, ".0") && point[1 + strspn(point + 1, "0")] == '\0';

    return g_utf8_casefold(bare, has_zeroes ? point - bare : -1);
}

char *sc_student_file_name(const char *id)
{
    g_autofree char *name = g_uri_escape_string(id, " @+',=", TRUE);

    /* A dot would hide the file, and a hyphen would make it look like an option. */
    if (name[0] == '.' || name[0] == '-')
        return g_strdup_printf("%%%02X%s.txt", (unsigned)name[0], name + 1);
    return g_strconcat(name, ".txt", NULL);
}

void sc_student_index(GHashTable *table, char *key, const ScStudent *student)
{
    void *earlier = NULL;
    const bool shared =
        g_hash_table_lookup_extended(table, key, NULL, &earlier) && earlier != student;

    g_hash_table_insert(table, key, shared || *key == '\0' ? NULL : (void *)student);
}

ScStudent *sc_student_from_row(const ScRosterTable *table, const ScGridRow *row)
{
    g_autoptr(GStrvBuilder) aliases = g_strv_builder_new();
    ScStudent *student = g_new0(ScStudent, 1);

    student->id = g_strdup(sc_roster_cell(row, table->id));
    student->name = sc_roster_name(table, row);
    for (guint i = 0; i < table->id_columns->len; i++) {
        const int column = g_array_index(table->id_columns, int, i);

        if (column != table->id && *sc_roster_cell(row, column) != '\0')
            g_strv_builder_add(aliases, sc_roster_cell(row, column));
    }
    student->aliases = g_strv_builder_end(aliases);
    return student;
}

/* A student in two groups may be listed twice, and is taken once. */
static bool check_twin(const ScStudent *student, const ScStudent *earlier, GError **error)
{
    if (earlier == NULL ||
        (g_str_equal(earlier->id, student->id) && g_str_equal(earlier->name, student->name)))
        return true;
    return SC_FAIL(error, SC_ERROR_INPUT,
                   "the ID \"%s\" is taken by %s, higher up; IDs must differ by more than letter "
                   "case, so correct it or choose another column with --id-column",
                   student->id, *earlier->name != '\0' ? earlier->name : earlier->id);
}

GPtrArray *sc_roster_read(const char *path, const char *id_column, char **heading, GError **error)
{
    g_autoptr(ScRosterTable) table = sc_roster_table_read(path, id_column, error);
    if (table == NULL)
        return NULL;

    g_autoptr(GPtrArray) students = sc_students_new();
    g_autoptr(GHashTable) by_id = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < table->rows->len; i++) {
        const ScGridRow *row = table->rows->pdata[i];
        g_autoptr(ScStudent) student = sc_student_from_row(table, row);
        g_autofree char *id = sc_student_fold_id(student->id);
        const ScStudent *earlier = g_hash_table_lookup(by_id, id);

        if (!sc_student_check_id(student->id, error) || !check_twin(student, earlier, error)) {
            g_prefix_error(error, "%s:%u: ", path, (unsigned)row->line.number);
            return NULL;
        }
        if (earlier == NULL) {
            g_hash_table_insert(by_id, g_steal_pointer(&id), student);
            g_ptr_array_add(students, g_steal_pointer(&student));
        }
    }
    if (students->len == 0) {
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT, "%s: there is no student in it", path);
        return NULL;
    }
    *heading = table->header != NULL ? g_strdup(sc_roster_cell(table->header, table->id)) : NULL;
    return g_steal_pointer(&students);
}
