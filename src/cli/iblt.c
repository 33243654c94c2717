/* `iblt`: invertible Bloom lookup tables in files. */
#include "filter/iblt.h"
#include "filter/shape.h"
#include "src/cli/datafile.h"
#include "src/cli/iblt-text.h"
#include "src/cli/items.h"
#include "src/settings/command.h"
#include "src/util/units.h"

/* A key and a value at the limit, each byte written as \xNN, and the tab between them. */
static const size_t LONGEST_LINE = SC_MAX_ITEM_LENGTH * 2 * 4 + 1;

static bool run_create(ScArgs *args, GError **error)
{
    uint64_t cells = 100;
    uint64_t hashes = 4;
    uint64_t seed = 0;

    if (!sc_args_count(args, "hashes", 1, SC_MAX_IBLT_HASHES, &hashes, error) ||
        !sc_args_count(args, "cells", hashes, SC_MAX_CELLS, &cells, error) ||
        !sc_args_count(args, "seed", 0, UINT32_MAX, &seed, error))
        return false;

    g_autoptr(ScIblt) table = sc_iblt_new(cells, (uint32_t)hashes, (uint32_t)seed, error);
    return table != NULL &&
           sc_datafile_create(&sc_iblt_codec, table, sc_args_operands(args)[0], error);
}

static ScIblt *refuse_missing(const char *path, GError **error)
{
    g_set_error(error, SC_ERROR, SC_ERROR_IO,
                "%s: No such file; `iblt create` and `replay --digest` make tables", path);
    return NULL;
}

static ScIblt *read_table(const char *path, GError **error)
{
    if (!g_str_equal(path, "-") && !g_file_test(path, G_FILE_TEST_EXISTS))
        return refuse_missing(path, error);
    return sc_datafile_read(&sc_iblt_codec, path, error);
}

/* The bytes that @text stands for, or NULL. */
static GString *bytes_of(const ScArgs *args, ScSpan text, GError **error)
{
    g_autoptr(GString) bytes = g_string_new_len(text.bytes, (gssize)text.length);

    if (sc_args_has(args, "escaped") && !sc_iblt_text_parse(text, bytes, error))
        return NULL;
    return g_steal_pointer(&bytes);
}

typedef bool (*Change)(ScIblt *table, const void *key, size_t key_length, const void *value,
                       size_t value_length, GError **error);

static bool change_pair(const ScArgs *args, Change change, ScIblt *table, const ScSpan pair[2],
                        GError **error)
{
    g_autoptr(GString) key = bytes_of(args, pair[0], error);
    g_autoptr(GString) value = key != NULL ? bytes_of(args, pair[1], error) : NULL;

    return value != NULL && change(table, key->str, key->len, value->str, value->len, error);
}

static bool change_lines(const ScArgs *args, Change change, ScIblt *table, ScItems *items,
                         GError **error)
{
    while (items->count > 0) {
        for (size_t i = 0; i < items->count; i++) {
            const ScSpan line = items->items[i];
            const char *tab = memchr(line.bytes, '\t', line.length);
            ScSpan pair[2] = {line, {"", 0}};

            if (tab != NULL) {
                pair[0].length = (size_t)(tab - line.bytes);
                pair[1] = (ScSpan){tab + 1, line.length - pair[0].length - 1};
            }
            if (line.length > 0 && !change_pair(args, change, table, pair, error))
                return sc_items_blame(items, i, error);
        }
        if (!sc_items_next(items, error))
            return false;
    }
    return true;
}

static bool run_change(const ScArgs *args, Change change, GError **error)
{
    const char *const *operands = sc_args_operands(args);
    const ScItemOptions options = {.operands = operands + 1, .longest = LONGEST_LINE};
    g_auto(ScItems) items = {0};
    g_auto(ScLock) lock = {0};

    if (!sc_items_open(&items, &options, error))
        return false;
    if (!items.from_input && items.count != 2)
        return SC_FAIL(error, SC_ERROR_INVALID, "a KEY needs a VALUE; for an empty one, give ''");
    if (!sc_lock_take(&lock, operands[0], error))
        return false;

    g_autoptr(ScIblt) table =
        lock.exists ? sc_iblt_load(operands[0], error) : refuse_missing(operands[0], error);
    return table != NULL &&
           (items.from_input ? change_lines(args, change, table, &items, error)
                             : change_pair(args, change, table, items.items, error)) &&
           sc_datafile_update(&sc_iblt_codec, table, operands[0], &lock, error);
}

static bool run_insert(ScArgs *args, GError **error)
{
    return run_change(args, sc_iblt_insert, error);
}

static bool run_delete(ScArgs *args, GError **error)
{
    return run_change(args, sc_iblt_delete, error);
}

/* A key's own cells are often crowded in a table that can still be listed, so the first such key
 * has the table peeled; from then on a key is among the listed entries, or in what is left. */
typedef struct {
    ScIblt *table;
    GArray *listed; /* sorted */
} Finder;

static void finder_clear(Finder *finder)
{
    sc_iblt_free(finder->table);
    g_clear_pointer(&finder->listed, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Finder, finder_clear)

static int compare_keys(const void *a, const void *b)
{
    return g_bytes_compare(((const ScIbltEntry *)a)->key, ((const ScIbltEntry *)b)->key);
}

static GArray *find(Finder *finder, const GString *key)
{
    if (finder->listed == NULL) {
        GArray *entries = sc_iblt_get(finder->table, key->str, key->len);
        bool complete;

        if (entries != NULL)
            return entries;
        finder->listed = sc_iblt_drain(finder->table, &complete);
        sc_iblt_text_sort(finder->listed);
    }

    g_autoptr(GBytes) bytes = g_bytes_new_static(key->str, key->len);
    const ScIbltEntry wanted = {.key = bytes};
    const ScIbltEntry *listed = (ScIbltEntry *)(void *)finder->listed->data;
    guint first;

    if (!g_array_binary_search(finder->listed, &wanted, compare_keys, &first))
        return sc_iblt_get(finder->table, key->str, key->len);
    while (first > 0 && compare_keys(&listed[first - 1], &wanted) == 0)
        first--;

    GArray *borrowed = g_array_new(false, false, sizeof(ScIbltEntry));
    for (guint i = first; i < finder->listed->len && compare_keys(&listed[i], &wanted) == 0; i++)
        g_array_append_val(borrowed, listed[i]);
    return borrowed;
}

static bool run_get(ScArgs *args, GError **error)
{
    const char *const *operands = sc_args_operands(args);
    const ScItemOptions options = {
        .operands = operands + 1, .longest = LONGEST_LINE, .prompt = true};
    g_auto(Finder) finder = {0};
    g_auto(ScItems) items = {0};
    bool all_known = true;

    if (!sc_items_check_apart(operands[0], operands + 1, error))
        return false;
    finder.table = read_table(operands[0], error);
    if (finder.table == NULL || !sc_items_open(&items, &options, error))
        return false;
    while (items.count > 0) {
        for (size_t i = 0; i < items.count; i++) {
            g_autoptr(GString) key = bytes_of(args, items.items[i], error);
            if (key == NULL || !sc_item_check_length(key->len, error))
                return sc_items_blame(&items, i, error);

            g_autoptr(GArray) entries = find(&finder, key);
            if (entries != NULL)
                sc_iblt_text_sort(entries);
            all_known &= sc_iblt_text_print_answer(entries);
        }
        if (!sc_items_flush_and_next(&items, error))
            return false;
    }
    if (!all_known)
        g_set_error(
            error, SC_ERROR, SC_ERROR_INPUT,
            "%s: cannot tell, as other keys crowd the key's cells or it has three values or "
            "more; deleting pairs brings the rest back",
            operands[0]);
    return all_known;
}

static bool list(const ScArgs *args, ScIblt *table, bool difference, GError **error)
{
    bool complete;
    g_autoptr(GArray) entries = sc_iblt_drain(table, &complete);
    const uint64_t stuck = sc_iblt_used(table);

    sc_iblt_text_sort(entries);
    if (sc_args_has(args, "json"))
        sc_iblt_text_print_json(entries, complete);
    else
        sc_iblt_text_print_entries(entries, difference);

    if (stuck > 0)
        g_set_error(
            error, SC_ERROR, SC_ERROR_INPUT,
            "the list is incomplete: %s listed, and more are tangled in %s of the %s cells; "
            "%s",
            sc_format_count(entries->len).text, sc_format_count(stuck).text,
            sc_format_count(table->cell_count).text,
            difference ? "make both again with two cells for each difference, plus 30 "
                         "(--cells, or --digest-cells in replay)"
                       : "delete some pairs, or make a table with two --cells a key, plus 30");
    else if (!complete)
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                    "the list is incomplete: each key marked ? has three values or more, and only "
                    "two can be told apart");
    return complete;
}

static bool run_list(ScArgs *args, GError **error)
{
    g_autoptr(ScIblt) table = read_table(sc_args_operands(args)[0], error);

    return table != NULL && list(args, table, false, error);
}

static bool run_diff(ScArgs *args, GError **error)
{
    const char *const *paths = sc_args_operands(args);
    g_autoptr(ScIblt) first = read_table(paths[0], error);
    g_autoptr(ScIblt) second = first != NULL ? read_table(paths[1], error) : NULL;

    if (second == NULL)
        return false;
    if (!sc_iblt_subtract(first, second, error))
        return SC_FAIL_AT(error, "%s and %s cannot be compared: ", paths[0], paths[1]);
    return list(args, first, true, error);
}

static const ScOption create_options[] = {
    {.name = "cells", .value = "N", .help = "two for each key to be listed, plus 30 (100)"},
    {.name = "hashes", .value = "K", .help = "cells for each key, one in each subtable (4)"},
    {.name = "seed", .value = "N", .help = "the seed of the hash (0)"},
    {0},
};

static const ScOption pair_options[] = {
    {.name = "escaped", .help = "read \\xNN and \\\\ as `iblt list` writes them"},
    {0},
};

static const ScOption list_options[] = {
    {.name = "json", .help = "print one JSON object"},
    {0},
};

static const ScCommand subcommands[] = {
    {
        .name = "create",
        .summary = "make an empty table",
        .operands = "FILE",
        .example = "iblt create pets.iblt --cells 200",
        .details = "A table takes any number of pairs, and can list them whenever few enough "
                   "remain. FILE must not exist.",
        .options = {create_options},
        .run = run_create,
    },
    {
        .name = "insert",
        .summary = "put a key and its value in",
        .operands = "FILE [KEY] [VALUE]",
        .example = "iblt insert pets.iblt rex dog",
        .details = "With no KEY, each line of standard input is a key, a tab and a value.",
        .options = {pair_options},
        .run = run_insert,
    },
    {
        .name = "get",
        .summary = "look a key up: found (and its value), absent or unknown",
        .operands = "FILE [KEY...]",
        .example = "iblt get pets.iblt rex",
        .details = "With no KEY, each line of standard input is one. An overloaded table may not "
                   "know the answer, and then the exit status is 1.",
        .options = {pair_options},
        .run = run_get,
    },
    {
        .name = "delete",
        .summary = "take a key and its value out",
        .operands = "FILE [KEY] [VALUE]",
        .example = "iblt delete pets.iblt rex dog",
        .details = "With no KEY, each line of standard input is a key, a tab and a value. A pair "
                   "that was never inserted stays in the table with a count of -1.",
        .options = {pair_options},
        .run = run_delete,
    },
    {
        .name = "list",
        .summary = "print the count, key and value of every pair",
        .operands = "FILE",
        .example = "iblt list pets.iblt",
        .details = "If the table is too full to list whole, this says so and the exit status is 1.",
        .options = {list_options},
        .run = run_list,
    },
    {
        .name = "diff",
        .summary = "print the pairs that only A (<) or only B (>) holds",
        .operands = "A B",
        .example = "iblt diff lru.iblt fifo.iblt",
        .details = "The tables may hold any number of pairs: only their difference has to fit. "
                   "`replay --digest FILE` writes such a table of a cache's URLs.",
        .options = {list_options},
        .run = run_diff,
    },
};

const ScCommand sc_command_iblt = {
    .name = "iblt",
    .summary = "invertible Bloom lookup tables: list and compare sets",
    .example = "iblt diff lru.iblt fifo.iblt",
    .subcommands =
        (const ScCommand *const[]){&subcommands[0], &subcommands[1], &subcommands[2],
                                   &subcommands[3], &subcommands[4], &subcommands[5], NULL},
};
