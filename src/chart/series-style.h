/* The look of a series. No two differ by colour alone, so a plot can be read in grey. */
#pragma once

#include "src/chart/chart.h"

#include <cairo.h>

/* @colour is 0xRRGGBB. */
void sc_style_colour(cairo_t *cairo, uint32_t colour);

/* Strokes the current path as the line of @series. */
void sc_style_stroke(cairo_t *cairo, const ScSeries *series);

void sc_style_marker(cairo_t *cairo, const ScSeries *series, ScPoint at);
