/* `filter info`. */
#include "src/cli/filter.h"

#include "filter/scalable.h"
#include "src/cli/datafile.h"
#include "src/util/json.h"
#include "src/util/units.h"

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

static void print_json(const Survey *survey)
{
    const ScFilter *filter = survey->filter;
    g_autoptr(ScJson) json = sc_json_new(stdout);

    sc_json_begin_object(json, NULL);
    sc_json_count(json, "schema", 1);
    sc_json_string(json, "kind", survey->kind);
    sc_json_count(json, "capacity", sc_filter_capacity(filter));
    sc_json_count(json, "size", survey->bytes);
    sc_json_count(json, "filters", survey->layers);
    sc_json_count(json, "items", sc_filter_items(filter));
    sc_json_count(json, "expansion", filter->expansion);
    sc_json_number(json, "fill", survey->fill);
    sc_json_number(json, "fp_rate", sc_filter_fp_rate(filter));
    sc_json_number(json, "error_rate", filter->error_rate);
    sc_json_count(json, "seed", filter->seed);
    sc_json_begin_array(json, "layers");
    for (uint32_t i = 0; i < survey->layers; i++) {
        const ScLayer *layer = filter->layers[i];

        sc_json_begin_object(json, NULL);
        sc_json_count(json, "capacity", layer->capacity);
        sc_json_count(json, "items", layer->items);
        sc_json_count(json, "cells", layer->shape.cells);
        sc_json_count(json, "hashes", layer->shape.hashes);
        sc_json_number(json, "fill", survey->layer_fill[i]);
        sc_json_number(json, "error_rate", sc_filter_layer_rate(filter, i));
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
    sc_json_end_object(json);
}

static void print_text(const Survey *survey)
{
    const ScFilter *filter = survey->filter;

    printf("Kind                      %s\n", survey->kind);
    printf("Capacity                  %s\n", sc_format_count(sc_filter_capacity(filter)).text);
    printf("Size                      %s\n", sc_format_bytes(survey->bytes).text);
    printf("Number of filters         %u\n", survey->layers);
    printf("Number of items inserted  %s\n", sc_format_count(sc_filter_items(filter)).text);
    printf("Expansion rate            %s\n",
           filter->expansion == 0 ? "none (non-scaling)" : sc_format_count(filter->expansion).text);
    printf("Fill                      %s\n", sc_format_percent(survey->fill).text);
    printf("False-positive rate       %.3g now, %g asked for\n", sc_filter_fp_rate(filter),
           filter->error_rate);

    printf("\nLayer %15s %15s %17s %7s %8s\n", "Capacity", "Items", "Cells", "Hashes", "Fill");
    for (uint32_t i = 0; i < survey->layers; i++) {
        const ScLayer *layer = filter->layers[i];

        printf("%5u %15s %15s %17s %7u %7.1f%%\n", i + 1, sc_format_count(layer->capacity).text,
               sc_format_count(layer->items).text, sc_format_count(layer->shape.cells).text,
               layer->shape.hashes, 100 * survey->layer_fill[i]);
    }
}

static bool run_info(ScArgs *args, GError **error)
{
    g_autoptr(ScFilter) filter =
        sc_datafile_read(&sc_filter_codec, sc_args_operands(args)[0], error);
    if (filter == NULL)
        return false;

    const Survey survey = survey_of(filter);
    (sc_args_has(args, "json") ? print_json : print_text)(&survey);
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
