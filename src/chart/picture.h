/* Lays a chart out on a cairo surface. Lengths are in points. */
#pragma once

#include "src/chart/chart.h"

#include <cairo.h>

#define SC_PICTURE_WIDTH 800

/* That of a 16:9 slide, unless the labels need more. */
double sc_picture_height(const ScChart *chart);

void sc_picture_draw(cairo_t *cairo, const ScChart *chart);
