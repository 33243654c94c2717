/* Charts as SVG, PNG or PDF files. */
#pragma once

#include "src/chart/chart.h"

typedef struct ScPlot ScPlot;

/* Call it before the work: it fails on a name that does not end in .svg, .png or .pdf, and as
 * sc_output_open() does. "-" is SVG on standard output. */
ScPlot *sc_plot_open(const char *path, const char *const *inputs, GError **error);
void sc_plot_free(ScPlot *plot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScPlot, sc_plot_free)

/* Draws the @count charts one above the other, and puts the file in place. */
bool sc_plot_write(ScPlot *plot, const ScChart *const *charts, size_t count, GError **error);

/* @chart as an SVG document. Its letters are outlines, so it holds none of the chart's text. */
GByteArray *sc_plot_svg(const ScChart *chart, GError **error);
