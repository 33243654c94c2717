#include "src/compare/lists.h"

char *sc_list_given(const ScArgs *args, const char *option)
{
    const char *const *values = sc_args_values(args, option);

    return values != NULL ? g_strjoinv(",", (char **)values) : NULL;
}

static bool is_digits(const char *text, size_t length)
{
    return length > 0 && strspn(text, "0123456789") == length;
}

static bool add_value(GPtrArray *values, const char *value, GError **error)
{
    if (g_ptr_array_find_with_equal_func(values, value, g_str_equal, NULL))
        return true;
    if (values->len == SC_MAX_LIST_LENGTH)
        return SC_FAIL(error, SC_ERROR_INVALID, "more than the limit of %s values",
                       sc_format_count(SC_MAX_LIST_LENGTH).text);
    g_ptr_array_add(values, g_strdup(value));
    return true;
}

static bool add_range(GPtrArray *values, const char *item, const char *dots, GError **error)
{
    g_autofree char *start = g_strndup(item, (size_t)(dots - item));
    uint64_t first;
    uint64_t last;

    if (!sc_parse_count(start, 0, INT64_MAX, &first, NULL) ||
        !sc_parse_count(dots + 2, first, INT64_MAX, &last, NULL))
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "\"%s\" is not a rising range of whole numbers, such as 1..8", item);
    for (uint64_t number = first; number <= last; number++) {
        g_autofree char *value = g_strdup_printf("%" G_GUINT64_FORMAT, number);

        if (!add_value(values, value, error))
            return false;
    }
    return true;
}

static bool add_item(GPtrArray *values, const char *item, GError **error)
{
    const char *dots = strstr(item, "..");

    if (*item == '\0')
        return SC_FAIL(error, SC_ERROR_INVALID, "a value is missing; write a list as A,B,C");
    if (values->len > 0 && *item == '0' && is_digits(item, 3))
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "a comma starts a new value, here \"%s\"; write a thousand as 1000", item);

    /* The path of a plug-in may have two dots as well. */
    if (dots != NULL && g_ascii_isdigit(*item) && strchr(item, '/') == NULL)
        return add_range(values, item, dots, error);
    return add_value(values, item, error);
}

GStrv sc_list_split(const char *option, const char *text, GError **error)
{
    g_auto(GStrv) items = g_strsplit(*text != '\0' ? text : " ", ",", -1);
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);

    for (char **item = items; *item != NULL; item++) {
        if (!add_item(values, g_strstrip(*item), error)) {
            g_prefix_error(error, "--%s: ", option);
            return NULL;
        }
    }
    g_ptr_array_add(values, NULL);
    return (GStrv)g_ptr_array_steal(values, NULL);
}

GArray *sc_capacities_parse(const char *text, GError **error)
{
    g_auto(GStrv) values = sc_list_split("capacity", text, error);
    g_autoptr(GArray) capacities = g_array_new(false, false, sizeof(ScCapacityChoice));

    if (values == NULL)
        return NULL;
    for (char **value = values; *value != NULL; value++) {
        ScCapacityChoice choice;

        if (!sc_parse_capacity(*value, &choice, error)) {
            g_prefix_error(error, "--capacity: ");
            return NULL;
        }
        g_array_append_val(capacities, choice);
    }
    return g_steal_pointer(&capacities);
}

/* The next of 1, 2, 3, 4..., of 1, 2, 5, 10... or of 1, 3, 10, 30..., whichever suits @top. */
static uint64_t next_round(uint64_t amount, uint64_t top, bool is_steep)
{
    uint64_t decade = 1;

    while (decade * 10 <= amount)
        decade *= 10;
    if (top <= SC_SPREAD_LENGTH)
        return amount + 1;
    if (amount == decade)
        return amount * (is_steep ? 3 : 2);
    return decade * (amount == 2 * decade ? 5 : 10);
}

GArray *sc_capacities_spread(ScCapacity everything, bool is_skewed)
{
    GArray *capacities = g_array_new(false, false, sizeof(ScCapacity));
    const uint64_t limit = everything.in_bytes ? SC_MAX_CAPACITY_BYTES : SC_MAX_ENTRIES;

    /* Near the point where everything fits, all policies are alike. */
    const uint64_t most =
        everything.amount - (everything.amount > SC_SPREAD_LENGTH) * everything.amount / 3;
    const uint64_t top = CLAMP(most, 1, limit);
    const bool is_steep = everything.in_bytes ? is_skewed : top >= 30000;

    for (uint64_t amount = 1; amount <= top; amount = next_round(amount, top, is_steep)) {
        const ScCapacity capacity = {amount, everything.in_bytes};

        if (capacities->len == SC_SPREAD_LENGTH)
            g_array_remove_index(capacities, 0);
        g_array_append_val(capacities, capacity);
    }
    return capacities;
}

/* The last @count parts of an absolute @path. */
static char *end_of_path(const char *path, uint32_t count)
{
    const char *at = path + strlen(path) - g_str_has_suffix(path, "/");

    if (!g_path_is_absolute(path))
        return g_strdup(path);
    while (at > path && count > 0)
        count -= *--at == '/';
    return g_strdup(at + 1);
}

GStrv sc_trace_names(const char *const *paths)
{
    enum { MOST_PARTS = 8 };

    for (uint32_t parts = 1;; parts++) {
        g_autoptr(GHashTable) owners = g_hash_table_new(g_str_hash, g_str_equal);
        g_auto(GStrv) names = g_new0(char *, g_strv_length((char **)paths) + 1);
        bool clash = false;

        for (size_t i = 0; paths[i] != NULL; i++) {
            names[i] = end_of_path(paths[i], parts);

            const char *owner = g_hash_table_lookup(owners, names[i]);
            clash |= owner != NULL && strcmp(owner, paths[i]) != 0 && g_path_is_absolute(owner) &&
                     g_path_is_absolute(paths[i]);
            g_hash_table_insert(owners, names[i], (void *)paths[i]);
        }
        if (!clash || parts == MOST_PARTS)
            return g_steal_pointer(&names);
    }
}
