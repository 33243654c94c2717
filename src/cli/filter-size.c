/* `filter size`: from some of n, p, m and k to the rest. */
#include "filter/scalable.h"
#include "src/report/report.h"
#include "src/settings/command.h"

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
    if (bytes == 0 || bytes > SC_MAX_CELLS / 8)
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "%s is outside the limit of 8 to 2^40 cells (1 B to 128 GiB)", text);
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
        !(sc_parse_share(rate, &sizing->rate, error) && sc_shape_check_rate(sizing->rate, error)))
        return SC_FAIL_AT(error, "--fp-rate: ");
    if (cells != NULL && !parse_cells(cells, &sizing->shape.cells, error))
        return SC_FAIL_AT(error, "--cells: ");
    return true;
}

static bool solve(Sizing *sizing, GError **error)
{
    ScShape *shape = &sizing->shape;
    const int sizes = (sizing->items != 0) + (shape->cells != 0);

    if (sizes == 0 || (sizes == 1 && sizing->rate == 0 && shape->hashes == 0))
        return SC_FAIL(
            error, SC_ERROR_INVALID,
            "give two or more of --items (-n), --fp-rate (-p), --cells (-m) and --hashes "
            "(-k), with the items or the cells among them");

    /* k hashes are the best number when half the cells are set, where the rate is 2^-k. */
    const double rate = sizing->rate != 0 ? sizing->rate : pow(0.5, shape->hashes);
    if (sizing->items == 0)
        sizing->items = sc_shape_capacity(shape, rate);
    if (sizing->items == 0)
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "%s cells are too few for even one item at a rate of %g",
                       sc_format_count(shape->cells).text, rate);
    return sc_shape_complete(shape, sizing->items, rate, error);
}

static ScReport *new_report(const Sizing *sizing, double rate)
{
    const uint64_t cells = sizing->shape.cells;
    const double cells_an_item = (double)cells / (double)sizing->items;
    ScReport *report = sc_report_new("Filter size");

    sc_report_count(report, "items", "n  items", sizing->items);
    sc_json_number(sc_report_json(report), "fp_rate", rate);
    sc_report_field(report, "p  false-positive rate", sc_label("%.4g", rate).text);
    if (rate < 0.5 && rate > 1e-18)
        sc_report_remark(report, "1 in %s", sc_format_count((uint64_t)llround(1 / rate)).text);
    sc_report_count(report, "cells", "m  cells", cells);
    sc_report_remark(report, "%.2f an item", cells_an_item);
    sc_report_count(report, "hashes", "k  hashes", sizing->shape.hashes);
    sc_report_bytes(report, "bytes", "   memory", (cells + 7) / 8);
    sc_report_remark(report, "or %s with counters", sc_format_bytes(cells).text);
    sc_json_number(sc_report_json(report), "bits_per_item", cells_an_item);
    return report;
}

static bool run_size(ScArgs *args, GError **error)
{
    Sizing sizing = {0};

    if (!read_options(args, &sizing, error) || !solve(&sizing, error))
        return false;

    const double rate = sc_shape_predict(&sizing.shape, sizing.items);
    g_autoptr(ScReport) report = new_report(&sizing, rate);

    if (sc_args_has(args, "json"))
        sc_report_print_json(report, stdout);
    else
        sc_report_print_text(report, stdout);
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
