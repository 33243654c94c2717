#include "src/revisit/budget.h"

#include "src/util/units.h"

static void clear_overrun(void *data)
{
    g_ptr_array_unref(((ScOverrun *)data)->culprits);
}

GArray *sc_overruns_new(void)
{
    GArray *overruns = g_array_new(false, false, sizeof(ScOverrun));
    g_array_set_clear_func(overruns, clear_overrun);
    return overruns;
}

static int compare_requests(const void *a, const void *b)
{
    const uint64_t first = (*(const ScCost *const *)a)->traffic.requests;
    const uint64_t second = (*(const ScCost *const *)b)->traffic.requests;
    return (first < second) - (first > second);
}

static void check_limit(ScOverrun overrun, GArray *overruns)
{
    if (overrun.used <= overrun.limit)
        return;
    overrun.culprits = sc_played_ranking(overrun.played);
    if (!overrun.of_bytes)
        g_ptr_array_sort(overrun.culprits, compare_requests);
    guint count = 0;
    for (uint64_t left = overrun.used; left > overrun.limit && count < overrun.culprits->len;) {
        const ScTraffic traffic = ((const ScCost *)overrun.culprits->pdata[count++])->traffic;
        left -= overrun.of_bytes ? traffic.bytes : traffic.requests;
    }
    g_ptr_array_set_size(overrun.culprits, (int)count);
    g_array_append_val(overruns, overrun);
}

void sc_budget_check(ScTraffic budget, const ScStudy *study, bool is_upgrade, GArray *overruns)
{
    const ScBrowser *browser = study->site->config.browser;
    for (guint i = 0; i < study->absences->len; i++) {
        const ScPlayed *played = sc_study_return(study, i);
        const uint64_t used = played->counters.network_bytes;
        check_limit((ScOverrun){browser, played, is_upgrade, true, budget.bytes, used, NULL},
                    overruns);
    }
    for (guint i = 0; i < study->absences->len; i++) {
        const ScPlayed *played = sc_study_return(study, i);
        const uint64_t used = played->counters.network_requests;
        check_limit((ScOverrun){browser, played, is_upgrade, false, budget.requests, used, NULL},
                    overruns);
    }
}

char *sc_overrun_describe(const ScOverrun *overrun)
{
    return g_strdup_printf(
        "after %s%s, %s needs %s %s%s, where --max-%s allows %s", overrun->played->absence.label,
        overrun->is_upgrade ? " and the deploy" : "", sc_browser_name(overrun->browser),
        sc_format_count(overrun->used).text, overrun->of_bytes ? "byte" : "network request",
        overrun->used == 1 ? "" : "s", overrun->of_bytes ? "bytes" : "requests",
        sc_format_count(overrun->limit).text);
}
