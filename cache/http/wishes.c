#include "cache/http/wishes.h"

#include "cache/http/range.h"

/* The first that a request has decides. */
static const struct {
    const char *name;
    const char *member; /* NULL for any value */
    ScWish wish;
    const char *header;
} rules[] = {
    {"if-match", NULL, SC_WISH_PASS, "If-Match"},
    {"if-unmodified-since", NULL, SC_WISH_PASS, "If-Unmodified-Since"},
    {"if-range", NULL, SC_WISH_PASS, "If-Range"},
    {"if-none-match", NULL, SC_WISH_CONDITIONAL, "If-None-Match"},
    {"if-modified-since", NULL, SC_WISH_CONDITIONAL, "If-Modified-Since"},
    {"cache-control", "no-cache", SC_WISH_REFETCH, "Cache-Control: no-cache"},
    {"pragma", "no-cache", SC_WISH_REFETCH, "Pragma: no-cache"},
    {"cache-control", "max-age=0", SC_WISH_VALIDATE, "Cache-Control: max-age=0"},
};

static void read_directives(const ScBrowser *browser, const char *control, ScWishes *wishes)
{
    wishes->no_store = sc_list_has(control, "no-store");
    if (sc_list_has(control, "max-stale"))
        wishes->max_stale = SC_FOREVER;
    sc_directive_time(browser, control, "max-stale", &wishes->max_stale);
    if (sc_directive_time(browser, control, "min-fresh", &wishes->min_fresh) == SC_PRESENT)
        wishes->header = "Cache-Control: min-fresh";
    if (sc_directive_time(browser, control, "max-age", &wishes->max_age) == SC_PRESENT)
        wishes->header = "Cache-Control: max-age";
}

static void read_range(const ScExchange *exchange, ScWishes *wishes)
{
    const char *header = sc_headers_get(exchange->request, "range");
    if (header == NULL || wishes->wish == SC_WISH_PASS)
        return;
    ScRange range;
    if (wishes->wish != SC_WISH_CONDITIONAL && sc_exchange_is(exchange, "GET") &&
        sc_range_parse(sc_first_line(header), INT64_MAX, &range)) {
        wishes->range = sc_first_line(header);
    } else {
        wishes->wish = SC_WISH_PASS;
        wishes->header = "Range";
    }
}

ScWishes sc_wishes_of(const ScBrowser *browser, const ScExchange *exchange)
{
    ScWishes wishes = SC_NO_WISHES;
    if (browser->request_directives)
        read_directives(browser, sc_headers_get(exchange->request, "cache-control"), &wishes);
    for (size_t i = 0; i < G_N_ELEMENTS(rules) && wishes.wish == SC_WISH_NOTHING; i++) {
        const char *value = sc_headers_get(exchange->request, rules[i].name);
        if (value != NULL && (rules[i].member == NULL || sc_list_has(value, rules[i].member))) {
            wishes.wish = rules[i].wish;
            wishes.header = rules[i].header;
        }
    }
    if (wishes.wish == SC_WISH_REFETCH && !browser->no_cache_refetches)
        wishes.wish = SC_WISH_VALIDATE;
    read_range(exchange, &wishes);
    return wishes;
}
