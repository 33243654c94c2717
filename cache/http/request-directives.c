#include "cache/http/request-directives.h"

#include "cache/http/range.h"

/* The first of these headers that a request has decides. */
static const struct {
    const char *name;
    ScDemand demand;
} conditions[] = {
    {"If-Match", SC_DEMAND_PASS},
    {"If-Unmodified-Since", SC_DEMAND_PASS},
    {"If-Range", SC_DEMAND_PASS},
    {"If-None-Match", SC_DEMAND_CONDITIONAL},
    {"If-Modified-Since", SC_DEMAND_CONDITIONAL},
};

static void read_directives(const ScBrowser *browser, const char *control,
                            ScRequestDirectives *directives)
{
    directives->no_store = sc_list_has(control, "no-store");
    if (sc_list_has(control, "max-stale"))
        directives->max_stale = SC_FOREVER;
    sc_directive_time(browser, control, "max-stale", &directives->max_stale);
    if (sc_directive_time(browser, control, "min-fresh", &directives->min_fresh) == SC_PRESENT)
        directives->header = "Cache-Control: min-fresh";
    if (sc_directive_time(browser, control, "max-age", &directives->max_age) == SC_PRESENT)
        directives->header = "Cache-Control: max-age";
}

static void demand(ScRequestDirectives *directives, ScDemand what, const char *header)
{
    directives->demand = what;
    directives->header = header;
}

static void read_demand(const ScBrowser *browser, const ScHeaders *request, const char *control,
                        ScRequestDirectives *directives)
{
    for (size_t i = 0; i < G_N_ELEMENTS(conditions); i++) {
        if (sc_headers_get(request, conditions[i].name) != NULL) {
            demand(directives, conditions[i].demand, conditions[i].name);
            return;
        }
    }
    bool pragma = sc_list_has(sc_headers_get(request, "pragma"), "no-cache");
    bool refetch = browser->no_cache_refetches || (pragma && browser->hard_reload_refetches);
    ScDemand on_no_cache = refetch ? SC_DEMAND_REFETCH : SC_DEMAND_VALIDATE;
    if (directives->no_store && browser->no_store_bypasses)
        demand(directives, SC_DEMAND_PASS, "Cache-Control: no-store");
    else if (sc_list_has(control, "no-cache"))
        demand(directives, on_no_cache, "Cache-Control: no-cache");
    else if (pragma && browser->request_pragma)
        demand(directives, on_no_cache, "Pragma: no-cache");
    else if (sc_list_has(control, "max-age=0"))
        demand(directives, SC_DEMAND_VALIDATE, "Cache-Control: max-age=0");
}

static void read_range(const ScBrowser *browser, const ScExchange *exchange,
                       ScRequestDirectives *directives)
{
    const char *header = sc_headers_get(exchange->request, "range");
    if (header == NULL || directives->demand == SC_DEMAND_PASS ||
        (!browser->caches_ranges && strcmp(header, "bytes=0-") == 0))
        return;
    ScRange range;
    if (browser->caches_ranges && directives->demand != SC_DEMAND_CONDITIONAL &&
        sc_exchange_is(exchange, "GET") && sc_range_parse(sc_first_line(header), INT64_MAX, &range))
        directives->range = sc_first_line(header);
    else
        demand(directives, SC_DEMAND_PASS, "Range");
}

ScRequestDirectives sc_request_directives(const ScBrowser *browser, const ScExchange *exchange)
{
    ScRequestDirectives directives = SC_NO_DIRECTIVES;
    g_autofree char *control = sc_control_of(browser, exchange->request);
    if (browser->request_directives)
        read_directives(browser, control, &directives);
    if (!browser->shared)
        read_demand(browser, exchange->request, control, &directives);
    read_range(browser, exchange, &directives);
    directives.allows_grace = sc_exchange_is(exchange, "GET") && !exchange->is_refresh &&
                              (!exchange->navigation || browser->grace_for_pages);
    ScNavigation came_by = browser->follows_navigation ? exchange->came_by : SC_NAVIGATION_PLAIN;
    directives.from_history = came_by == SC_NAVIGATION_HISTORY;
    directives.reloads = came_by == SC_NAVIGATION_RELOAD && exchange->navigation &&
                         (!exchange->loads_frame || browser->reload_validates_frames);
    directives.from_memory =
        (exchange->reuse & browser->reuse & (SC_REUSE_IMAGE | SC_REUSE_ICON)) != 0;
    directives.authorized = browser->authorization_validates &&
                            sc_headers_get(exchange->request, "authorization") != NULL;
    if (directives.authorized && directives.header == NULL)
        directives.header = "Authorization";
    return directives;
}
