/* Lays a chart out on a cairo surface. Lengths are in points. */
#pragma once

#include "src/report/chart.h"

#include <cairo.h>

#define SC_DRAW_WIDTH 800

/* That of a 16:9 slide, unless the labels need more. */
double sc_draw_height(const ScChart *chart);

void sc_draw_chart(cairo_t *cairo, const ScChart *chart);
