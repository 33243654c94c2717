/* `filter info`. */
#include "src/cli/filter.h"

#include "filter/scalable.h"
#include "src/cli/datafile.h"
#include "src/report/report.h"

typedef struct {
    const ScFilter *filter;
    const char *kind;
    uint32_t layers;
    uint64_t bytes;
    uint64_t cells;
    double fill;
    double layer_fill[SC_MAX_LAYERS];
} Survey;

static Survey survey_of(const ScFilter *filter)
{
    Survey survey = {.filter = filter,
                     .kind = filter->cells == SC_CELLS_BITS ? "bloom" : "counting",
                     .layers = sc_filter_layer_count(filter)};
    double used = 0;

    for (uint32_t i = 0; i < survey.layers; i++) {
        const ScLayer *layer = filter->layers[i];

        survey.layer_fill[i] = sc_layer_fill(layer);
        survey.bytes += sc_layer_bytes(filter->cells, &layer->shape);
        survey.cells += layer->shape.cells;
        used += survey.layer_fill[i] * (double)layer->shape.cells;
    }
    survey.fill = used / (double)survey.cells;
    return survey;
}

static void add_layers(ScReport *report, const Survey *survey)
{
    static const char *const titles[] = {"Layer", "Capacity", "Items", "Cells", "Hashes", "Fill"};
    ScJson *json = sc_report_json(report);
    ScTable *table = sc_table_new();

    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        sc_table_column(table, titles[i], SC_ALIGN_RIGHT);
    sc_json_begin_array(json, "layers");
    for (uint32_t i = 0; i < survey->layers; i++) {
        const ScLayer *layer = survey->filter->layers[i];
        const uint64_t counts[] = {i + 1, layer->capacity, layer->items, layer->shape.cells,
                                   layer->shape.hashes};

        for (size_t column = 0; column < G_N_ELEMENTS(counts); column++)
            sc_table_cell(table, sc_format_count(counts[column]).text);
        sc_table_cell(table, sc_format_percent(survey->layer_fill[i]).text);
        sc_json_begin_object(json, NULL);
        sc_json_count(json, "capacity", layer->capacity);
        sc_json_count(json, "items", layer->items);
        sc_json_count(json, "cells", layer->shape.cells);
        sc_json_count(json, "hashes", layer->shape.hashes);
        sc_json_number(json, "fill", survey->layer_fill[i]);
        sc_json_number(json, "error_rate", sc_filter_layer_rate(survey->filter, i));
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
    sc_report_table(report, table);
}

static ScReport *new_report(const ScFilter *filter)
{
    const Survey survey = survey_of(filter);
    ScReport *report = sc_report_new("Filter");
    ScJson *json = sc_report_json(report);

    sc_json_string(json, "kind", survey.kind);
    sc_report_field(report, "Kind", survey.kind);
    sc_report_count(report, "capacity", "Capacity", sc_filter_capacity(filter));
    sc_report_bytes(report, "size", "Size", survey.bytes);
    sc_report_count(report, "filters", "Number of filters", survey.layers);
    sc_report_count(report, "items", "Number of items inserted", sc_filter_items(filter));
    sc_report_count(report, "expansion", "Expansion rate", filter->expansion);
    if (filter->expansion == 0)
        sc_report_remark(report, "non-scaling");
    sc_report_share(report, "fill", "Fill", survey.fill);
    sc_report_share(report, "fp_rate", "False-positive rate", sc_filter_fp_rate(filter));
    sc_report_remark(report, "now; %g%% was asked for", 100 * filter->error_rate);
    sc_json_number(json, "error_rate", filter->error_rate);
    sc_json_count(json, "seed", filter->seed);
    add_layers(report, &survey);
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
