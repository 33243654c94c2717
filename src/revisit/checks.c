/* What fails a check besides a hazard: a return over the budget, and what the recording does not
 * tell. */
#include "src/revisit/revisit.h"

#include "src/trace/formats/har.h"

static void clear_overrun(void *data)
{
    g_ptr_array_unref(((ScOverrun *)data)->culprits);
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

static void check_budget(ScTraffic budget, const ScStudy *study, bool is_upgrade, GArray *overruns)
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

typedef enum { NO_RESPONSE, ERROR_PAGE, NO_HEADERS, NO_SIZE, WORKER, KIND_COUNT } Kind;

static const ScUnknown kinds[KIND_COUNT] = {
    [NO_RESPONSE] = {"no_response",
                     .what = "the request got no response, so nothing is known of it, or "
                             "of what it would have loaded; record again"},
    [ERROR_PAGE] = {"error_page",
                    .what = "the server answered with an error, so the site itself was not "
                            "seen; record again"},
    [NO_HEADERS] = {"no_headers",
                    .what = "the HAR has no headers for it, so it is taken never to expire; "
                            "record again with an empty cache"},
    [NO_SIZE] = {"no_size",
                 .what = "the HAR has no size for it, so the bytes are too few; record again "
                         "with sizes, as splaycache record does"},
    [WORKER] = {"service_worker",
                .what = "a service worker may answer from a cache of its own and keep an "
                        "old release, whatever the headers say; try a deploy in a browser"},
};

static bool is_unmeasured(const ScStudy *study, const ScResource *resource)
{
    for (guint i = 0; study != NULL && i < study->absences->len; i++)
        if (sc_played_cost(sc_study_return(study, i), resource)->unmeasured)
            return true;
    return false;
}

/* KIND_COUNT if enough is known. */
static Kind kind_of(const ScRevisit *revisit, const ScResource *resource,
                    const ScExchange *response, bool has_worker)
{
    if (resource->worker ||
        (!has_worker && g_strcmp0(response->intercepted, SC_HAR_BY_WORKER) == 0))
        return WORKER;
    if (response->response_unknown)
        return NO_HEADERS;
    if (response->status >= 400 && (resource->id == 0 || response->status >= 500 ||
                                    (response->navigation && !response->loads_frame)))
        return ERROR_PAGE;
    /* Each browser has read the same file, so their resources have the same ids. */
    for (guint i = 0; i < revisit->browsers->len; i++) {
        const ScBrowserAnswer *answer = revisit->browsers->pdata[i];
        if (resource->id < answer->site->resources->len &&
            (is_unmeasured(answer->study, resource) || is_unmeasured(answer->upgrade, resource)))
            return NO_SIZE;
    }
    return KIND_COUNT;
}

/* Hazards are looked for only in the site's own headers. */
static bool fails_check(const ScRevisit *revisit, Kind kind, const ScResource *resource)
{
    if (kind == NO_SIZE)
        return revisit->question.budget.bytes != SC_NO_BUDGET;
    return sc_revisit_has_budget(revisit) ||
           (revisit->question.fail_on_hazards && !resource->third_party);
}

static void add(const ScRevisit *revisit, ScUnknown *found, Kind kind, const ScResource *resource)
{
    if (kind == KIND_COUNT || sc_name_matches_any(revisit->question.allowed, resource->url))
        return;
    if (found[kind].resources == NULL) {
        found[kind] = kinds[kind];
        found[kind].resources = g_ptr_array_new();
    }
    g_ptr_array_add(found[kind].resources, (void *)resource);
    found[kind].fails |= fails_check(revisit, kind, resource);
}

static void clear_unknown(void *data)
{
    g_ptr_array_unref(((ScUnknown *)data)->resources);
}

/* Without the URLs that --allow names. */
static GArray *find_unknowns(const ScRevisit *revisit)
{
    const ScRecordedSite *site = ((const ScBrowserAnswer *)revisit->browsers->pdata[0])->site;
    g_autofree const ScExchange **responses =
        sc_recorded_site_responses(site, site->visits, SC_FIRST);
    ScUnknown found[KIND_COUNT] = {0};
    bool has_worker = false;

    for (guint id = 0; id < site->resources->len; id++)
        has_worker |= ((const ScResource *)site->resources->pdata[id])->worker;
    for (guint id = 0; id < site->resources->len; id++) {
        const ScResource *resource = site->resources->pdata[id];
        add(revisit, found, kind_of(revisit, resource, responses[id], has_worker), resource);
    }
    for (guint i = 0; i < site->unanswered->len; i++)
        add(revisit, found, NO_RESPONSE, site->unanswered->pdata[i]);

    GArray *unknowns = g_array_new(false, false, sizeof(ScUnknown));
    g_array_set_clear_func(unknowns, clear_unknown);
    for (Kind kind = NO_RESPONSE; kind < KIND_COUNT; kind++)
        if (found[kind].resources != NULL)
            g_array_append_val(unknowns, found[kind]);
    return unknowns;
}

void sc_revisit_check(ScRevisit *revisit)
{
    revisit->overruns = g_array_new(false, false, sizeof(ScOverrun));
    g_array_set_clear_func(revisit->overruns, clear_overrun);
    for (guint i = 0; i < revisit->browsers->len; i++) {
        const ScBrowserAnswer *answer = revisit->browsers->pdata[i];
        check_budget(revisit->question.budget, answer->study, false, revisit->overruns);
        if (answer->upgrade != NULL)
            check_budget(revisit->question.budget, answer->upgrade, true, revisit->overruns);
    }
    revisit->unknowns = find_unknowns(revisit);
}
