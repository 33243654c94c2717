/* `filter size`: from some of n, p, m and k to the rest. */
#include "src/cli/filter.h"

#include "filter/scalable.h"
#include "src/util/json.h"
#include "src/util/units.h"

#include <math.h>

/* Each is 0 until it is known. */
typedef struct {
    uint64_t items;
    double rate;
    ScShape shape;
} Sizing;

static bool parse_cells(const char *text, uint64_t *cells, GError **error)
{
    uint64_t bytes;

    if (!g_str_has_suffix(text, "B") && !g_str_has_suffix(text, "b"))
        return sc_parse_count(text, SC_MIN_CELLS, SC_MAX_CELLS, cells, error);
    if (!sc_parse_bytes(text, &bytes, error))
        return false;
    if (bytes == 0 || bytes > SC_MAX_CELLS / 8) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    "%s is outside the limit of 8 to 2^40 cells (1 B to 128 GiB)", text);
        return false;
    }
    *cells = 8 * bytes;
    return true;
}

static bool read_options(const ScArgs *args, Sizing *sizing, GError **error)
{
    const char *rate = sc_args_value(args, "fp-rate");
    const char *cells = sc_args_value(args, "cells");
    uint64_t hashes = 0;

    if (!sc_args_count(args, "items", 1, SC_MAX_FILTER_CAPACITY, &sizing->items, error) ||
        !sc_args_count(args, "hashes", 1, SC_MAX_HASHES, &hashes, error))
        return false;
    sizing->shape.hashes = (uint32_t)hashes;
    if (rate != NULL &&
        !(sc_parse_share(rate, &sizing->rate, error) && sc_shape_check_rate(sizing->rate, error))) {
        g_prefix_error(error, "--fp-rate: ");
        return false;
    }
    if (cells != NULL && !parse_cells(cells, &sizing->shape.cells, error)) {
        g_prefix_error(error, "--cells: ");
        return false;
    }
    return true;
}

static bool solve(Sizing *sizing, GError **error)
{
    ScShape *shape = &sizing->shape;
    const int sizes = (sizing->items != 0) + (shape->cells != 0);

    if (sizes == 0 || (sizes == 1 && sizing->rate == 0 && shape->hashes == 0)) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    "give two or more of --items (-n), --fp-rate (-p), --cells (-m) and --hashes "
                    "(-k), with the items or the cells among them");
        return false;
    }

    /* k hashes are the best number when half the cells are set, where the rate is 2^-k. */
    const double rate = sizing->rate != 0 ? sizing->rate : pow(0.5, shape->hashes);
    if (sizing->items == 0)
        sizing->items = sc_shape_capacity(shape, rate);
    if (sizing->items == 0) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    "%s cells are too few for even one item at a rate of %g",
                    sc_format_count(shape->cells).text, rate);
        return false;
    }
    return sc_shape_complete(shape, sizing->items, rate, error);
}

static void print_json(const Sizing *sizing, uint64_t bytes, double rate)
{
    g_autoptr(ScJson) json = sc_json_new(stdout);

    sc_json_begin_object(json, NULL);
    sc_json_count(json, "schema", 1);
    sc_json_count(json, "items", sizing->items);
    sc_json_number(json, "fp_rate", rate);
    sc_json_count(json, "cells", sizing->shape.cells);
    sc_json_count(json, "hashes", sizing->shape.hashes);
    sc_json_count(json, "bytes", bytes);
    sc_json_number(json, "bits_per_item", (double)sizing->shape.cells / (double)sizing->items);
    sc_json_end_object(json);
}

static void print_text(const Sizing *sizing, uint64_t bytes, double rate)
{
    const uint64_t cells = sizing->shape.cells;

    printf("n  items                %s\n", sc_format_count(sizing->items).text);
    printf("p  false-positive rate  %.4g", rate);
    if (rate < 0.5 && rate > 1e-18)
        printf(" (1 in %s)", sc_format_count((uint64_t)llround(1 / rate)).text);
    printf("\nm  cells                %s (%.2f an item)\n", sc_format_count(cells).text,
           (double)cells / (double)sizing->items);
    printf("k  hashes               %u\n", sizing->shape.hashes);
    printf("   memory               %s, or %s with counters\n", sc_format_bytes(bytes).text,
           sc_format_bytes(cells).text);
}

static bool run_size(ScArgs *args, GError **error)
{
    Sizing sizing = {0};

    if (!read_options(args, &sizing, error) || !solve(&sizing, error))
        return false;

    const double rate = sc_shape_predict(&sizing.shape, sizing.items);
    (sc_args_has(args, "json") ? print_json : print_text)(&sizing, (sizing.shape.cells + 7) / 8,
                                                          rate);
    if (sizing.rate != 0 && rate > 1.1 * sizing.rate)
        sc_warn("this misses the rate of %g that was asked for; leave out --cells or --items to "
                "see what would reach it",
                sizing.rate);
    return true;
}

static const ScOption options[] = {
    {.name = "items", .letter = 'n', .value = "N", .help = "how many it holds"},
    {.name = "fp-rate", .letter = 'p', .value = "P", .help = "false positives: 0.01 or 1%"},
    {.name = "cells", .letter = 'm', .value = "M", .help = "bits, or memory with a unit: 64KiB"},
    {.name = "hashes", .letter = 'k', .value = "K", .help = "probes for each item"},
    {.name = "json", .help = "print one JSON object"},
    {0},
};

const ScCommand sc_command_filter_size = {
    .name = "size",
    .summary = "work out items, rate, cells and hashes from one another",
    .operands = "",
    .example = "filter size -n 1000000 -p 0.01",
    .details = "Give any two or more, with the items or the cells among them. The rate shown is "
               "the one that the whole numbers give: p = (1 - e^(-kn/m))^k.",
    .options = {options},
    .run = run_size,
};
