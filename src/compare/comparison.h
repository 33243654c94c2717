/* Everything that a comparison has found, and its forms for a terminal, a program and a browser. */
#pragma once

#include "src/compare/pivot.h"
#include "src/compare/sweep.h"

typedef struct {
    const ScResults *results;
    const ScSweep *sweep;     /* NULL when the traces were run one by one... */
    const GPtrArray *missing; /* ...and then the names of those with no results */
    const ScMetric *metric;
    const char *description; /* one line, escaped */
} ScComparison;

void sc_comparison_print(const ScComparison *comparison, FILE *file);
void sc_comparison_print_json(const ScComparison *comparison, FILE *file);

/* One page that needs no other file. @words is the command line that made it. */
bool sc_comparison_print_page(const ScComparison *comparison, const char *const *words, FILE *file,
                              GError **error);
