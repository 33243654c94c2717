/* How big a cache should be, what it leaves to the origin, and which URLs cost the most. */
#pragma once

#include "src/compare/sweep.h"

/* Runs more caches of the usual policy over the trace of the finished @sweep, whose workload is
 * SC_FOR_ANSWER. Adds their findings to @report, and the member "answer". */
bool sc_report_answer(ScReport *report, const ScSweep *sweep, GError **error);
