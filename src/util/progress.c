#include "src/util/progress.h"

#include "src/util/units.h"

#include <stdio.h>
#include <unistd.h>

enum { FIRST_DELAY = 500000, INTERVAL = 100000, BAR_WIDTH = 30 };

void sc_progress_update(ScProgress *progress, uint64_t done, uint64_t total, uint64_t requests)
{
    const int64_t now = g_get_monotonic_time();

    if (progress->due == 0)
        progress->due = isatty(STDERR_FILENO) ? now + FIRST_DELAY : INT64_MAX;
    if (now < progress->due)
        return;

    g_autoptr(GString) line = g_string_new("\r");
    if (total > 0) {
        const double share = MIN((double)done / (double)total, 1);

        g_string_append_c(line, '[');
        for (uint32_t i = 0; i < BAR_WIDTH; i++)
            g_string_append_c(line, i < share * BAR_WIDTH ? '#' : '.');
        g_string_append_printf(line, "] %3.0f%%  ", share * 100);
    }
    fprintf(stderr, "%s%s requests\033[K", line->str, sc_format_count(requests).text);
    progress->due = now + INTERVAL;
    progress->shown = true;
}

void sc_progress_finish(ScProgress *progress)
{
    if (progress->shown)
        fputs("\r\033[K", stderr);
    progress->shown = false;
}
