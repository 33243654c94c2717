/* Progress goes to the page, which draws its own bar. */
#include "src/util/progress.h"

/* In ../build/library.js. A @share below 0 is unknown. */
void sc_page_progress(double share, double requests);

void sc_progress_update(ScProgress *progress, uint64_t done, uint64_t total, uint64_t requests)
{
    const int64_t now = g_get_monotonic_time();

    if (now < progress->due)
        return;
    progress->due = now + 100 * G_TIME_SPAN_MILLISECOND;
    sc_page_progress(total > 0 ? (double)done / (double)total : -1, (double)requests);
}
