#include "src/compare/grid.h"

#include "cache/simulation.h"
#include "src/compare/lists.h"

enum { USUAL_ENTRIES = 1000 };

const ScOption sc_grid_options[] = {
    [SC_VARY_POLICY] = {.name = "policy",
                        .value = "A,B",
                        .help = "those to run (default: all)",
                        .choices = sc_policy_names},
    [SC_VARY_ADMIT] = {.name = "admit",
                       .value = "A,B",
                       .help = "which misses are stored",
                       .choices = sc_admit_names,
                       .minor = true},
    [SC_VARY_TTL] = {.name = "ttl",
                     .value = "X,Y",
                     .help = "times after which entries expire: 1m,1h,1d",
                     .minor = true},
    [SC_VARY_CAPACITY] = {.name = "capacity",
                          .value = "X,Y",
                          .help = "as 1000, 64MiB or 10% (default: to suit the trace)"},
    [SC_VARY_THEN] = {.name = "then-capacity",
                      .value = "X,Y",
                      .help = "capacities for the last tier of --then: 1GB,10GB",
                      .minor = true},
    [SC_VARY_FILTER] = {.name = "filter",
                        .value = "A,B",
                        .help = "filters whose false positives to measure",
                        .choices = sc_filter_names,
                        .minor = true},
    [SC_VARY_HASH] = {.name = "hash",
                      .value = "A,B",
                      .help = "the filter's hashes",
                      .choices = sc_hash_names,
                      .minor = true},
    [SC_VARY_FP_RATE] = {.name = "fp-rate",
                         .value = "X,Y",
                         .help = "false-positive rates to size the filter for",
                         .minor = true},
    [SC_VARY_CELLS] = {.name = "filter-cells",
                       .value = "X,Y",
                       .help = "numbers of cells in the filter",
                       .minor = true},
    [SC_VARY_HASHES] = {.name = "hashes",
                        .value = "X,Y",
                        .help = "numbers of hashes, such as 1..8",
                        .minor = true},
    [SC_DIMENSIONS] = {0},
};

ScGrid *sc_grid_copy(const ScGrid *grid)
{
    ScGrid *copy = g_memdup2(grid, sizeof *grid);

    for (size_t i = 0; i < SC_DIMENSIONS; i++)
        copy->values[i] = g_strdupv(grid->values[i]);
    return copy;
}

void sc_grid_free(ScGrid *grid)
{
    for (size_t i = 0; i < SC_DIMENSIONS; i++)
        g_strfreev(grid->values[i]);
    g_free(grid);
}

bool sc_grid_set(ScGrid *grid, ScDimension dimension, const char *text, GError **error)
{
    g_strfreev(grid->values[dimension]);
    grid->values[dimension] = sc_list_split(sc_grid_options[dimension].name, text, error);
    return grid->values[dimension] != NULL;
}

void sc_grid_set_capacities(ScGrid *grid, const GArray *capacities)
{
    GStrv values = g_new0(char *, capacities->len + 1);

    for (guint i = 0; i < capacities->len; i++)
        values[i] =
            g_strdup(sc_format_capacity_exact(g_array_index(capacities, ScCapacity, i)).text);
    g_strfreev(grid->values[SC_VARY_CAPACITY]);
    grid->values[SC_VARY_CAPACITY] = values;
}

/* The policy that an answer is about: a browser's own or lru if it is in @grid, and otherwise the
 * first that does not look ahead. */
static const char *usual_policy(const ScGrid *grid)
{
    const ScBrowser *browser = grid->base.cache.browser;
    const char *usual = browser != NULL ? sc_browser_policy(browser) : "lru";
    const char *const *policies = (const char *const *)grid->values[SC_VARY_POLICY];

    for (const char *const *name = policies; !g_strv_contains(policies, usual) && *name; name++) {
        ScPolicyChoice choice;

        if (sc_policy_choose(*name, &choice, NULL) && (choice.policy->needs & SC_NEEDS_FUTURE) == 0)
            return *name;
    }
    return usual;
}

ScGrid *sc_grid_usual_line(const ScGrid *grid)
{
    ScGrid *line = g_new0(ScGrid, 1);

    line->base = grid->base;
    for (ScDimension i = 0; i < SC_VARY_FILTER; i++) {
        if (grid->values[i] != NULL)
            line->values[i] = g_strdupv((char *[]){
                i == SC_VARY_POLICY ? (char *)usual_policy(grid) : grid->values[i][0], NULL});
    }
    return line;
}

uint32_t sc_grid_count(const ScGrid *grid, ScDimension dimension)
{
    return grid->values[dimension] != NULL ? g_strv_length(grid->values[dimension]) : 0;
}

bool sc_grid_is_gated(const ScGrid *grid)
{
    for (size_t i = SC_VARY_FILTER; i < SC_DIMENSIONS; i++) {
        if (grid->values[i] != NULL)
            return true;
    }
    return false;
}

static bool check_size(const ScGrid *grid, GError **error)
{
    g_autoptr(GString) factors = g_string_new(NULL);
    double cells = 1;

    for (ScDimension i = 0; i < SC_DIMENSIONS; i++) {
        const bool to_come = i == SC_VARY_CAPACITY && grid->values[i] == NULL;
        const uint32_t count = to_come ? SC_SPREAD_LENGTH : sc_grid_count(grid, i);

        if (count > 1) {
            g_string_append_printf(factors, "%s%u of --%s", factors->len > 0 ? " x " : "", count,
                                   sc_grid_options[i].name);
            cells *= count;
        }
    }
    if (cells <= SC_MAX_GRID_CELLS)
        return true;
    return SC_FAIL(error, SC_ERROR_INVALID,
                   "%s is more than the limit of %s runs; give shorter lists", factors->str,
                   sc_format_count(SC_MAX_GRID_CELLS).text);
}

static bool set_value(ScSettings *settings, ScDimension dimension, const char *value,
                      GError **error)
{
    if (dimension != SC_VARY_THEN)
        return sc_settings_set(settings, sc_grid_options[dimension].name, value, error);

    ScCapacityChoice *choice = &settings->tier_capacities[settings->cache.then_count - 1];

    if (sc_parse_capacity(value, choice, error) &&
        (choice->share == 0 || sc_parse_refuse(value, "a number of entries or bytes", error)))
        return true;
    return SC_FAIL_AT(error, "--then-capacity: ");
}

/* Gives each of @cells every value of @dimension in turn. */
static GArray *multiply(const GArray *cells, ScDimension dimension, GStrv values, GError **error)
{
    g_autoptr(GArray) product = g_array_new(false, false, sizeof(ScGridCell));

    for (guint i = 0; i < cells->len; i++) {
        for (char **value = values; *value != NULL; value++) {
            ScGridCell cell = g_array_index(cells, ScGridCell, i);

            if (!set_value(&cell.settings, dimension, *value, error))
                return NULL;
            cell.values[dimension] = *value;

            /* With no filter, its other settings would only repeat the same run. */
            if (dimension <= SC_VARY_FILTER || value == values ||
                cell.settings.cache.gate.kind != SC_FILTER_NONE)
                g_array_append_val(product, cell);
        }
    }
    return g_steal_pointer(&product);
}

static void add_trial(const ScGrid *grid, GArray *cells)
{
    const char *policy = usual_policy(grid);

    for (guint i = 0, count = cells->len; i < count; i++) {
        ScGridCell cell = g_array_index(cells, ScGridCell, i);

        cell.settings.cache.admit = SC_ADMIT_SIZE;
        cell.settings.cache.admit_value = (double)grid->trial_size;
        g_array_append_vals(cells, &cell, strcmp(cell.values[SC_VARY_POLICY], policy) == 0);
    }
}

GArray *sc_grid_cells(const ScGrid *grid, GError **error)
{
    ScGridCell first = {.settings = grid->base};

    if (!check_size(grid, error))
        return NULL;
    if (!sc_grid_is_gated(grid))
        first.settings.cache.gate.kind = SC_FILTER_NONE;

    GArray *cells = g_array_new(false, false, sizeof(ScGridCell));

    g_array_append_val(cells, first);
    for (ScDimension i = 0; i < SC_DIMENSIONS && cells != NULL; i++) {
        if (grid->values[i] != NULL) {
            g_autoptr(GArray) fewer = cells;

            cells = multiply(fewer, i, grid->values[i], error);
        }
    }
    if (cells != NULL && grid->trial_size != 0)
        add_trial(grid, cells);
    return cells;
}

/* A gate past a limit, or a tier that cannot run, is refused now, not after an hour of reading. */
static bool check_cells(const ScGrid *grid, GError **error)
{
    g_autoptr(GArray) cells = sc_grid_cells(grid, error);

    for (guint i = 0; cells != NULL &&
                      (sc_grid_is_gated(grid) || grid->base.cache.then_count > 0) && i < cells->len;
         i++) {
        const ScGridCell *cell = &g_array_index(cells, ScGridCell, i);
        const ScCacheConfig config = sc_settings_cache(&cell->settings, 1);
        g_autoptr(ScSimulation) simulation = sc_simulation_new(&config, error);

        if (simulation == NULL)
            return false;
    }
    return cells != NULL;
}

/* "all" among the policies stands for every built-in one. */
static bool expand_all(ScGrid *grid, GError **error)
{
    g_autofree char *all = sc_names_join(sc_policy_names);
    g_autoptr(GString) list = g_string_new(NULL);

    for (char **value = grid->values[SC_VARY_POLICY]; *value != NULL; value++)
        g_string_append_printf(list, ",%s", g_ascii_strcasecmp(*value, "all") == 0 ? all : *value);
    return sc_grid_set(grid, SC_VARY_POLICY, list->str + 1, error);
}

static const char *usual_values(const ScGrid *grid, ScDimension dimension, bool several_traces)
{
    if (dimension == SC_VARY_POLICY)
        return sc_grid_is_gated(grid) || sc_grid_count(grid, SC_VARY_TTL) > 1 ||
                       grid->values[SC_VARY_THEN] != NULL
                   ? "lru"
                   : "all";
    if (dimension != SC_VARY_CAPACITY)
        return NULL;
    if (grid->values[SC_VARY_THEN] != NULL)
        return grid->base.cache.browser != NULL ? "100MB" : "1000";
    if (several_traces)
        return grid->base.cache.browser != NULL ? "1MB,10MB,100MB" : "0.1%,1%,10%";

    /* When a list of filter sizes is swept, the plot runs along that, so one capacity is enough. */
    for (ScDimension i = SC_VARY_FP_RATE; i < SC_DIMENSIONS; i++) {
        if (sc_grid_count(grid, i) > 1)
            return "1000";
    }
    return NULL;
}

ScGrid *sc_grid_read(ScArgs *args, bool several_traces, GError **error)
{
    g_autoptr(ScGrid) grid = g_new0(ScGrid, 1);

    sc_settings_init(&grid->base, USUAL_ENTRIES);
    grid->base.cache.index = SC_INDEX_HASH;
    grid->base.trace.reader.is_batch = true;
    if (!sc_settings_read(&grid->base, args, error))
        return NULL;
    if (sc_args_has(args, "then-capacity") && grid->base.cache.then_count == 0 &&
        !sc_settings_set(&grid->base, "then", "policy=lru", error))
        return NULL;

    /* Backwards, as the usual policies and capacities depend on the filter's settings. */
    for (ScDimension i = SC_DIMENSIONS; i-- > 0;) {
        g_autofree char *given = sc_list_given(args, sc_grid_options[i].name);
        const char *text = given != NULL ? given : usual_values(grid, i, several_traces);

        if (text != NULL && !sc_grid_set(grid, i, text, error))
            return NULL;
    }
    return expand_all(grid, error) && check_cells(grid, error) ? g_steal_pointer(&grid) : NULL;
}
