/* The report of one run. */
#pragma once

#include "cache/simulation.h"
#include "src/report/trace.h"

ScReport *sc_summary_report(const ScSimulation *simulation, const ScCatalog *catalog,
                            const ScReaderInfo *info);
