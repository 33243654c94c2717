/* Where a command's report goes: text, CSV or JSON, and a plot and a page beside it. */
#pragma once

#include "src/report/report.h"
#include "src/settings/command.h"

/* --json, --report and --output; and --csv, --plot, --plot-title and --plot-size. */
extern const ScOption sc_report_options[];
extern const ScOption sc_plot_options[];

typedef struct ScOutputs ScOutputs;

/* Opens what @args name of those options. Call it before the work, so that a mistake costs nothing.
 * No output may replace one of the NULL-terminated @inputs. */
ScOutputs *sc_outputs_open(const ScArgs *args, const char *const *inputs, GError **error);
void sc_outputs_free(ScOutputs *outputs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScOutputs, sc_outputs_free)

/* Gives up all but standard output, so that no file is replaced. */
void sc_outputs_spare_files(ScOutputs *outputs);

/* Writes @report to each of them. Until then, any older files stay as they are. */
bool sc_outputs_write(ScOutputs *outputs, ScReport *report, GError **error);
