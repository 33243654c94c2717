#include "src/chart/plot.h"

#include "filter/error.h"
#include "src/chart/picture.h"
#include "src/util/output.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>

enum { PIXELS_PER_POINT = 2 };

typedef cairo_surface_t *(*NewSurface)(cairo_write_func_t write, void *bytes, double width,
                                       double height);

typedef struct {
    const char *suffix;
    NewSurface new_surface;
} Format;

struct ScPlot {
    const Format *format;
    ScOutput *output;
};

static cairo_surface_t *new_image(G_GNUC_UNUSED cairo_write_func_t write, G_GNUC_UNUSED void *bytes,
                                  double width, double height)
{
    cairo_surface_t *surface = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, (int)width * PIXELS_PER_POINT, (int)height * PIXELS_PER_POINT);

    cairo_surface_set_device_scale(surface, PIXELS_PER_POINT, PIXELS_PER_POINT);
    return surface;
}

static const Format formats[] = {
    {.suffix = ".svg", .new_surface = cairo_svg_surface_create_for_stream},
    {.suffix = ".png", .new_surface = new_image},
    {.suffix = ".pdf", .new_surface = cairo_pdf_surface_create_for_stream},
};
static const Format *const svg = &formats[0];

static const Format *find_format(const char *path)
{
    const char *suffix = strrchr(path, '.');

    for (size_t i = 0; suffix != NULL && i < G_N_ELEMENTS(formats); i++) {
        if (g_ascii_strcasecmp(suffix, formats[i].suffix) == 0)
            return &formats[i];
    }
    return strcmp(path, "-") == 0 ? svg : NULL;
}

static cairo_status_t append(void *bytes, const unsigned char *data, unsigned int length)
{
    g_byte_array_append(bytes, data, length);
    return CAIRO_STATUS_SUCCESS;
}

static GByteArray *render(const Format *format, const ScChart *const *charts, size_t count,
                          GError **error)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    double height = 0;

    for (size_t i = 0; i < count; i++)
        height += sc_picture_height(charts[i]);

    cairo_surface_t *surface = format->new_surface(append, bytes, SC_PICTURE_WIDTH, height);
    cairo_t *cairo = cairo_create(surface);

    for (size_t i = 0; i < count; i++) {
        sc_picture_draw(cairo, charts[i]);
        cairo_translate(cairo, 0, sc_picture_height(charts[i]));
    }

    cairo_status_t status = cairo_status(cairo);

    cairo_destroy(cairo);
    if (status == CAIRO_STATUS_SUCCESS && format->new_surface == new_image)
        status = cairo_surface_write_to_png_stream(surface, append, bytes);
    cairo_surface_finish(surface);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    if (status == CAIRO_STATUS_SUCCESS)
        return g_steal_pointer(&bytes);
    g_set_error(error, SC_ERROR, SC_ERROR_LIMIT, "cannot draw the plot: %s; try fewer lines",
                cairo_status_to_string(status));
    return NULL;
}

ScPlot *sc_plot_open(const char *path, const char *const *inputs, GError **error)
{
    ScPlot plot = {.format = find_format(path)};

    if (plot.format == NULL) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    "--plot: \"%s\" names no format; end it in .svg, .png or .pdf", path);
        return NULL;
    }
    plot.output = sc_output_open(path, inputs, error);
    return plot.output != NULL ? g_memdup2(&plot, sizeof plot) : NULL;
}

void sc_plot_free(ScPlot *plot)
{
    sc_output_free(plot->output);
    g_free(plot);
}

bool sc_plot_write(ScPlot *plot, const ScChart *const *charts, size_t count, GError **error)
{
    g_autoptr(GByteArray) bytes = render(plot->format, charts, count, error);

    if (bytes == NULL)
        return false;
    fwrite(bytes->data, 1, bytes->len, sc_output_file(plot->output));
    return sc_output_commit(plot->output, error);
}

GByteArray *sc_plot_svg(const ScChart *chart, GError **error)
{
    return render(svg, &chart, 1, error);
}
