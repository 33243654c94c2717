/* Figures as files: SVG, PNG, PDF or TikZ. */
#pragma once

#include "src/figure/figure.h"

/* Whether @path ends in .svg, .png, .pdf or .tex, in any letter case. "-" is SVG too. */
bool sc_picture_check_name(const char *path, GError **error);

/* Writes @figure to @file, in the format of that @path. It takes the room that it needs, up to
 * @room. A zero size is the usual one. */
bool sc_picture_write(const ScFigure *figure, ScSize room, const char *path, FILE *file,
                      GError **error);

/* @figure as an element of an HTML page, at most @width wide. */
char *sc_picture_element(const ScFigure *figure, double width);
