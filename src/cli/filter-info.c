/* `filter info`. */
#include "filter/scalable.h"
#include "src/cli/datafile.h"
#include "src/report/report.h"
#include "src/settings/command.h"

static void add_count(ScJson *json, ScTable *table, const char *key, uint64_t count)
{
    sc_table_cell(table, sc_format_count(count).text);
    sc_json_count(json, key, count);
}

static void add_layers(ScReport *report, const ScFilter *filter, const double *fills)
{
    static const char *const titles[] = {"Layer", "Capacity", "Items", "Cells", "Hashes", "Fill"};
    ScJson *json = sc_report_json(report);
    ScTable *table = sc_table_new();

    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        sc_table_column(table, titles[i], SC_ALIGN_RIGHT);
    sc_json_begin_array(json, "layers");
    for (uint32_t i = 0; filter->layers[i] != NULL; i++) {
        const ScLayer *layer = filter->layers[i];

        sc_json_begin_object(json, NULL);
        sc_table_cell(table, sc_format_count(i + 1).text);
        add_count(json, table, "capacity", layer->capacity);
        add_count(json, table, "items", layer->items);
        add_count(json, table, "cells", layer->shape.cells);
        add_count(json, table, "hashes", layer->shape.hashes);
        sc_table_cell(table, sc_format_percent(fills[i]).text);
        sc_json_number(json, "fill", fills[i]);
        sc_json_number(json, "error_rate", sc_filter_layer_rate(filter, i));
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
    sc_report_table(report, table);
}

static ScReport *new_report(const ScFilter *filter)
{
    const char *kind = filter->cells == SC_CELLS_BITS ? "bloom" : "counting";
    ScReport *report = sc_report_new("Filter");
    ScJson *json = sc_report_json(report);
    double fills[SC_MAX_LAYERS] = {0};
    uint64_t bytes = 0;
    double cells = 0;
    double used = 0;

    for (uint32_t i = 0; filter->layers[i] != NULL; i++) {
        const ScShape *shape = &filter->layers[i]->shape;

        fills[i] = sc_layer_fill(filter->layers[i]);
        bytes += sc_layer_bytes(filter->cells, shape);
        cells += (double)shape->cells;
        used += fills[i] * (double)shape->cells;
    }
    sc_json_string(json, "kind", kind);
    sc_report_field(report, "Kind", kind);
    sc_report_count(report, "capacity", "Capacity", sc_filter_capacity(filter));
    sc_report_bytes(report, "size", "Size", bytes);
    sc_report_count(report, "filters", "Number of filters", sc_filter_layer_count(filter));
    sc_report_count(report, "items", "Number of items inserted", sc_filter_items(filter));
    sc_report_count(report, "expansion", "Expansion rate", filter->expansion);
    if (filter->expansion == 0)
        sc_report_remark(report, "non-scaling");
    sc_report_share(report, "fill", "Fill", used / cells);
    sc_report_share(report, "fp_rate", "False-positive rate", sc_filter_fp_rate(filter));
    sc_report_remark(report, "now; %g%% was asked for", 100 * filter->error_rate);
    sc_json_number(json, "error_rate", filter->error_rate);
    sc_json_count(json, "seed", filter->seed);
    add_layers(report, filter, fills);
    return report;
}

static bool run_info(ScArgs *args, GError **error)
{
    g_autoptr(ScFilter) filter =
        sc_datafile_read(&sc_filter_codec, sc_args_operands(args)[0], error);
    if (filter == NULL)
        return false;

    g_autoptr(ScReport) report = new_report(filter);
    if (sc_args_has(args, "json"))
        sc_report_print_json(report, stdout);
    else
        sc_report_print_text(report, stdout);
    return true;
}

static const ScOption options[] = {
    {.name = "json", .help = "print one JSON object"},
    {0},
};

const ScCommand sc_command_filter_info = {
    .name = "info",
    .summary = "show a filter's capacity, size, fill and present error rate",
    .operands = "FILE",
    .example = "filter info names.bf",
    .options = {options},
    .run = run_info,
};
