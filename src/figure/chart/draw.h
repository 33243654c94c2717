#pragma once

#include "src/figure/figure.h"

/* The `draw` of sc_kind_chart, whose `print` is in print.c. */
void sc_chart_draw(const ScFigure *figure, ScDrawing *drawing, ScSize room);
