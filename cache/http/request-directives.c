#include "cache/http/request-directives.h"

#include "cache/http/range.h"

/* The first that a request has decides. */
static const struct {
    const char *name;
    const char *member; /* NULL for any value */
    ScDemand demand;
    const char *header;
} rules[] = {
    {"if-match", NULL, SC_DEMAND_PASS, "If-Match"},
    {"if-unmodified-since", NULL, SC_DEMAND_PASS, "If-Unmodified-Since"},
    {"if-range", NULL, SC_DEMAND_PASS, "If-Range"},
    {"if-none-match", NULL, SC_DEMAND_CONDITIONAL, "If-None-Match"},
    {"if-modified-since", NULL, SC_DEMAND_CONDITIONAL, "If-Modified-Since"},
    {"cache-control", "no-cache", SC_DEMAND_REFETCH, "Cache-Control: no-cache"},
    {"pragma", "no-cache", SC_DEMAND_REFETCH, "Pragma: no-cache"},
    {"cache-control", "max-age=0", SC_DEMAND_VALIDATE, "Cache-Control: max-age=0"},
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

static void read_range(const ScExchange *exchange, ScRequestDirectives *directives)
{
    const char *header = sc_headers_get(exchange->request, "range");
    if (header == NULL || directives->demand == SC_DEMAND_PASS)
        return;
    ScRange range;
    if (directives->demand != SC_DEMAND_CONDITIONAL && sc_exchange_is(exchange, "GET") &&
        sc_range_parse(sc_first_line(header), INT64_MAX, &range)) {
        directives->range = sc_first_line(header);
    } else {
        directives->demand = SC_DEMAND_PASS;
        directives->header = "Range";
    }
}

ScRequestDirectives sc_request_directives(const ScBrowser *browser, const ScExchange *exchange)
{
    ScRequestDirectives directives = SC_NO_DIRECTIVES;
    if (browser->request_directives)
        read_directives(browser, sc_headers_get(exchange->request, "cache-control"), &directives);
    for (size_t i = 0; i < G_N_ELEMENTS(rules) && directives.demand == SC_DEMAND_NOTHING; i++) {
        const char *value = sc_headers_get(exchange->request, rules[i].name);
        if (value != NULL && (rules[i].member == NULL || sc_list_has(value, rules[i].member))) {
            directives.demand = rules[i].demand;
            directives.header = rules[i].header;
        }
    }
    if (directives.demand == SC_DEMAND_REFETCH && !browser->no_cache_refetches)
        directives.demand = SC_DEMAND_VALIDATE;
    read_range(exchange, &directives);
    return directives;
}
