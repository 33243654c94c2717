/* Notices when requests are bare paths while the rest of each line names one of several sites. The
 * name is not used, since nothing says that it is the host, but the user is told. */
#pragma once

#include "src/trace/format.h"
#include "src/trace/table/fields.h"

/* Zeroed, it is ready. */
typedef struct {
    size_t lines;
    size_t lines_with_names;
    ScSpan names[2]; /* the first, and one that differs from it */
} ScHostWatch;

/* @fields are those that were taken from @line, which must last until the warning. */
void sc_host_watch_add(ScHostWatch *watch, ScSpan line, const ScFields *fields);

void sc_host_watch_warn(const ScHostWatch *watch, ScTraceFile *file);
