#include "src/report/outputs.h"

#include "src/figure/plot.h"
#include "src/report/blocks.h"
#include "src/util/output.h"

enum { PLOT_WIDTH = 800, SMALLEST_SIDE = 200, LARGEST_SIDE = 4000 };

/* clang-format off */
const ScOption sc_report_options[] = {
    {.name = "json", .help = "print one JSON object"},
    {.name = "report", .value = "FILE", .help = "write everything as one HTML page"},
    {.name = "output", .letter = 'o', .value = "FILE", .minor = true,
     .help = "print to this file, which appears whole or not at all"},
    {0},
};

const ScOption sc_plot_options[] = {
    {.name = "csv", .help = "print a row for each result"},
    {.name = "plot", .value = "FILE", .help = "draw the curves as .svg, .png, .pdf or .tex"},
    {.name = "plot-title", .value = "TEXT", .minor = true,
     .help = "the plot's only heading; '' for none"},
    {.name = "plot-size", .value = "WxH", .minor = true,
     .help = "the size of each chart in the plot, in points: 480x300"},
    {0},
};
/* clang-format on */

struct ScOutputs {
    const ScArgs *args;
    ScOutput *printed; /* NULL when another output has taken standard output */
    ScOutput *page;    /* or NULL */
    ScOutput *plot;    /* or NULL */
    ScSize plot_size;
};

static bool parse_size(const char *text, ScSize *size, GError **error)
{
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", -1);
    uint64_t width;
    uint64_t height;

    if (g_strv_length(sides) != 2 ||
        !sc_parse_count(sides[0], SMALLEST_SIDE, LARGEST_SIDE, &width, NULL) ||
        !sc_parse_count(sides[1], SMALLEST_SIDE, LARGEST_SIDE, &height, NULL))
        return sc_parse_refuse(text, "a width and a height from 200 to 4000, such as 480x300",
                               error);
    *size = (ScSize){(double)width, (double)height};
    return true;
}

static bool read_plot_options(const ScArgs *args, ScSize *size, GError **error)
{
    const char *path = sc_args_value(args, "plot");
    const char *size_text = sc_args_value(args, "plot-size");

    if (path == NULL && (size_text != NULL || sc_args_has(args, "plot-title")))
        sc_warn("--plot-%s has no effect here: there is no --plot",
                size_text != NULL ? "size" : "title");
    if (path != NULL && !sc_picture_check_name(path, error))
        return SC_FAIL_AT(error, "--plot: ");
    if (size_text != NULL && !parse_size(size_text, size, error))
        return SC_FAIL_AT(error, "--plot-size: ");
    return true;
}

static bool open_if_named(const char *path, const char *const *inputs, ScOutput **output,
                          GError **error)
{
    return path == NULL || (*output = sc_output_open(path, inputs, error)) != NULL;
}

ScOutputs *sc_outputs_open(const ScArgs *args, const char *const *inputs, GError **error)
{
    const char *format = sc_args_has(args, "csv") ? "csv" : "json";
    const char *printed = sc_args_value(args, "output");
    const bool is_piped = sc_args_has(args, format) && printed == NULL &&
                          g_strcmp0(sc_args_value(args, "events"), "-") != 0;

    /* The last two are replay's, which writes them itself. */
    const ScOutputName names[] = {
        {is_piped ? format : "output", is_piped ? "-" : printed},
        {"plot", sc_args_value(args, "plot")},
        {"report", sc_args_value(args, "report")},
        {"digest", sc_args_value(args, "digest")},
        {"events", sc_args_value(args, "events")},
    };
    g_autoptr(ScOutputs) outputs = g_new0(ScOutputs, 1);
    bool is_taken = false;

    if (sc_args_has(args, "csv") && sc_args_has(args, "json")) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID, "give only one of --csv and --json");
        return NULL;
    }
    for (size_t i = 1; i < G_N_ELEMENTS(names); i++)
        is_taken |= !g_strcmp0(names[i].path, "-") || !g_strcmp0(names[i].path, "/dev/stdout");
    if (printed == NULL && !is_taken)
        printed = "-";
    outputs->args = args;
    if (!sc_outputs_are_apart(names, G_N_ELEMENTS(names), error) ||
        !read_plot_options(args, &outputs->plot_size, error) ||
        !open_if_named(printed, inputs, &outputs->printed, error) ||
        !open_if_named(sc_args_value(args, "plot"), inputs, &outputs->plot, error) ||
        !open_if_named(sc_args_value(args, "report"), inputs, &outputs->page, error))
        return NULL;
    return g_steal_pointer(&outputs);
}

void sc_outputs_spare_files(ScOutputs *outputs)
{
    if (outputs->printed != NULL && sc_output_file(outputs->printed) != stdout)
        g_clear_pointer(&outputs->printed, sc_output_free);
    g_clear_pointer(&outputs->plot, sc_output_free);
    g_clear_pointer(&outputs->page, sc_output_free);
}

void sc_outputs_free(ScOutputs *outputs)
{
    g_clear_pointer(&outputs->printed, sc_output_free);
    sc_outputs_spare_files(outputs);
    g_free(outputs);
}

/* The charts, one above the other. */
static bool write_plot(const ScOutputs *outputs, const ScReport *report, GError **error)
{
    const char *title = sc_args_value(outputs->args, "plot-title");
    g_autoptr(GPtrArray) blocks = sc_report_blocks(report, SC_IN_PLOT);
    g_autoptr(ScFigure) stack = sc_figure_new(&sc_kind_stack);

    for (guint i = 0; i < blocks->len; i++) {
        ScChart *chart = sc_chart_copy(((const ScBlock *)blocks->pdata[i])->figure->chart,
                                       title != NULL && i > 0 ? "" : title);

        chart->size = outputs->plot_size;
        sc_figure_add_part(stack, sc_figure_of_chart(chart));
    }
    return sc_picture_write(stack, (ScSize){MAX(PLOT_WIDTH, 2 * outputs->plot_size.width), 0},
                            sc_args_value(outputs->args, "plot"), sc_output_file(outputs->plot),
                            error) &&
           sc_output_commit(outputs->plot, error);
}

static bool write_page(const ScOutputs *outputs, const ScReport *report, GError **error)
{
    sc_report_print_page(report, sc_args_words(outputs->args), sc_output_file(outputs->page));
    return sc_output_commit(outputs->page, error);
}

/* The files come first, as a pipe that closes early ends the program. The figures are printed even
 * if one of those fails. */
bool sc_outputs_write(ScOutputs *outputs, ScReport *report, GError **error)
{
    const bool written = (outputs->plot == NULL || write_plot(outputs, report, error)) &&
                         (outputs->page == NULL || write_page(outputs, report, error));

    if (outputs->printed == NULL)
        return written;

    FILE *file = sc_output_file(outputs->printed);

    if (sc_args_has(outputs->args, "csv"))
        sc_records_print_csv(&report->records, file);
    else if (sc_args_has(outputs->args, "json"))
        sc_report_print_json(report, file);
    else
        sc_report_print_text(report, file);
    return sc_output_commit(outputs->printed, written ? error : NULL) && written;
}
