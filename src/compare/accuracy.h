/* The filter's false positives, measured beside predicted. */
#pragma once

#include "src/compare/sweep.h"
#include "src/figure/chart/chart.h"
#include "src/report/table.h"

/* A row for each run with a filter, in the results of one trace; NULL when there is none. */
ScTable *sc_accuracy_table(const ScResults *results);

/* The rate against whichever number has the longest list; NULL when no run had a filter. */
ScChart *sc_accuracy_chart(const ScSweep *sweep, const char *subtitle);
