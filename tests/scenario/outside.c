/* A program that knows only the installed header. It reads in.bf and writes out.bf and out.iblt. */
#include <splaycache-filter.h>

#include <stdio.h>

static bool use_filter(GError **error)
{
    g_autoptr(ScFilter) filter = sc_filter_load("in.bf", error);

    if (filter == NULL)
        return false;
    printf("%d %d\n", sc_filter_contains(filter, "ada", 3), sc_filter_contains(filter, "bob", 3));
    return sc_filter_add(filter, "bob", 3, error) == SC_ADD_NEW &&
           sc_filter_save(filter, "out.bf", error);
}

static bool use_table(GError **error)
{
    g_autoptr(ScIblt) table = sc_iblt_new(100, 4, 0, error);

    return table != NULL && sc_iblt_insert(table, "a\0b", 3, "value", 5, error) &&
           sc_iblt_save(table, "out.iblt", error);
}

int main(void)
{
    g_autoptr(GError) error = NULL;

    if (use_filter(&error) && use_table(&error))
        return 0;
    fprintf(stderr, "%s\n", error->message);
    return g_error_matches(error, SC_ERROR, SC_ERROR_IO) ? 3 : 1;
}
