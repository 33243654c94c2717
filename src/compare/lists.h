/* Options that take several values, and the capacities to try when none are given. */
#pragma once

#include "src/settings/capacity.h"
#include "src/settings/command.h"

#define SC_MAX_LIST_LENGTH 10000
#define SC_SPREAD_LENGTH 8

/* All that was given for --@option, however many times, as one list; NULL when nothing was. */
char *sc_list_given(const ScArgs *args, const char *option);

/* The values in @text, the argument of --@option: "a,b, c", where "1..4" stands for 1,2,3,4. A
 * value that is repeated counts once. Fails with SC_ERROR_INVALID. */
GStrv sc_list_split(const char *option, const char *text, GError **error);

/* The argument of --capacity as ScCapacityChoice, in the order given. */
GArray *sc_capacities_parse(const char *text, GError **error);

/* Up to eight round capacities, as ScCapacity, that rise by even factors towards one that
 * holds @everything: a trace's distinct URLs, or their bytes. Where a few huge objects
 * make those bytes @is_skewed, the capacities reach further down. */
GArray *sc_capacities_spread(ScCapacity everything, bool is_skewed);

/* Names for the traces at @paths that can be passed on. Of an absolute path only the end is kept:
 * as little as tells all of them apart. */
GStrv sc_trace_names(const char *const *paths);
