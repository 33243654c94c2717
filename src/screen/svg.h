/* The view's tree and filter as pictures for slides. Each fails when there is none to draw. */
#pragma once

#include "src/screen/view.h"

bool sc_svg_tree(ScView *view, FILE *file, GError **error);
bool sc_svg_filter(ScView *view, FILE *file, GError **error);
