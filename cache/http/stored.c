#include "cache/http/stored.h"

/* no-cache="A, B" lets all be reused but those two headers. Chromium heeds only this spelling. */
static void forget_listed_headers(ScStored *stored)
{
    g_autoptr(ScHeaders) whole = sc_headers_ref(stored->response);
    const char *control = sc_headers_get(whole, "cache-control");
    for (ScSpan member; sc_list_next(&control, &member);) {
        if (!g_str_has_prefix(member.bytes, "no-cache") || !sc_span_skip(&member, "no-cache=\"") ||
            member.length == 0 || member.bytes[member.length - 1] != '"')
            continue;
        g_autofree char *list = g_strndup(member.bytes, member.length - 1);
        g_auto(GStrv) names = g_strsplit_set(list, ", \t", -1);
        g_autoptr(ScHeaders) old = stored->response;
        stored->response = sc_headers_merge(NULL, old, (const char *const *)names);
    }
}

static void take_arrival(ScStored *stored, const ScBrowser *browser, const ScExchange *exchange,
                         int64_t now)
{
    if (!browser->loose_control)
        forget_listed_headers(stored);
    stored->freshness = sc_freshness_of(browser, stored->status, stored->response, exchange);
    stored->arrived = now + (exchange->answered - exchange->asked);
    g_clear_pointer(&stored->request, sc_headers_unref);
    if (sc_headers_get(stored->response, "vary") != NULL)
        stored->request = sc_headers_ref(exchange->request);
    stored->authorized |= sc_headers_get(exchange->request, "authorization") != NULL;
    stored->request_abridged = exchange->request_abridged;
}

ScStored *sc_stored_new(const ScBrowser *browser, const ScExchange *exchange, int64_t now)
{
    ScStored *stored = g_new0(ScStored, 1);
    stored->status = exchange->status;
    stored->response = sc_headers_ref(exchange->response);
    stored->old_protocol = exchange->old_protocol;
    if (exchange->status == 206 && browser->caches_ranges)
        stored->held = g_array_new(false, false, sizeof(ScRange));
    else
        stored->size = stored->total = exchange->size;
    take_arrival(stored, browser, exchange, now);
    return stored;
}

ScStored *sc_stored_copy(const ScStored *stored)
{
    ScStored *copy = g_memdup2(stored, sizeof *stored);

    copy->response = sc_headers_ref(stored->response);
    copy->request = stored->request != NULL ? sc_headers_ref(stored->request) : NULL;
    copy->held = stored->held != NULL ? g_array_copy(stored->held) : NULL;
    return copy;
}

void sc_stored_free(ScStored *stored)
{
    if (stored == NULL)
        return;
    sc_headers_unref(stored->response);
    sc_headers_unref(stored->request);
    g_clear_pointer(&stored->held, g_array_unref);
    g_free(stored);
}

void sc_stored_refresh(ScStored *stored, const ScBrowser *browser, const ScExchange *exchange,
                       int64_t now)
{
    g_autoptr(ScHeaders) old = stored->response;
    stored->response = sc_response_update(old, exchange->response);
    take_arrival(stored, browser, exchange, now);
}

void sc_stored_hold(ScStored *stored, ScRange range)
{
    stored->size += range.end - range.start - sc_ranges_overlap(stored->held, range);
    sc_ranges_add(stored->held, range);
}

int64_t sc_stored_age(const ScStored *stored, int64_t now)
{
    return stored->freshness.initial_age + MAX(now - stored->arrived, 0);
}

static bool find_varied(const ScStored *stored, const ScExchange *exchange, ScSpan *varied)
{
    const char *vary = sc_headers_get(stored->response, "vary");
    bool comparable = !stored->request_abridged && !exchange->request_abridged;
    while (sc_list_next(&vary, varied)) {
        if (sc_span_is(*varied, "*"))
            return true;
        g_autofree char *name = g_strndup(varied->bytes, varied->length);
        const char *then = sc_headers_get(stored->request, name);
        const char *now = sc_headers_get(exchange->request, name);
        if (comparable && strcmp(then != NULL ? then : "", now != NULL ? now : "") != 0)
            return true;
    }
    return false;
}

ScState sc_stored_state(const ScStored *stored, const ScExchange *exchange,
                        const ScRequestDirectives *directives, int64_t now, ScSpan *varied)
{
    if (find_varied(stored, exchange, varied))
        return SC_STATE_OTHER_VARIANT;
    const ScFreshness *freshness = &stored->freshness;
    int64_t age = sc_stored_age(stored, now);
    int64_t left = freshness->lifetime - age;
    if (directives->demand == SC_DEMAND_VALIDATE || age > directives->max_age ||
        (directives->authorized && !stored->authorized) ||
        (directives->min_fresh > 0 && left < directives->min_fresh))
        return SC_STATE_DOUBTED;
    if (directives->reloads &&
        !sc_list_has(sc_headers_get(stored->response, "cache-control"), "immutable"))
        return SC_STATE_RELOADED;
    if (left > 0)
        return SC_STATE_FRESH;
    if (directives->from_memory)
        return SC_STATE_IN_MEMORY;
    if (!freshness->never_stale && left + directives->max_stale > 0)
        return SC_STATE_ACCEPTED;
    if (directives->from_history && freshness->storable)
        return SC_STATE_HISTORY;
    if (left + freshness->grace > 0 && directives->allows_grace)
        return SC_STATE_GRACE;
    return SC_STATE_STALE;
}

bool sc_stored_can_validate(const ScStored *stored, const ScBrowser *browser)
{
    return stored->freshness.storable && sc_status_in(browser->validated_statuses, stored->status);
}

ScValidators sc_stored_validators(const ScStored *stored, const ScBrowser *browser, ScState state)
{
    ScValidators validators = sc_response_validators(stored->response);
    bool can_validate = sc_stored_can_validate(stored, browser);
    if (!can_validate || (stored->old_protocol && !browser->validates_old_protocol))
        validators.etag.length = 0;
    /* Two variants can have the same Last-Modified, so only an ETag tells them apart. */
    if (!can_validate || state == SC_STATE_OTHER_VARIANT)
        validators.modified.length = 0;
    return validators;
}

bool sc_stored_is_resumable(const ScStored *stored, const ScBrowser *browser)
{
    if (stored->old_protocol)
        return false;
    ScSpan etag = sc_response_validators(stored->response).etag;
    if (etag.length > 0 && !sc_span_skip(&etag, "W/"))
        return true;
    int64_t modified, date;
    return sc_header_date(browser, stored->response, "last-modified", &modified) == SC_PRESENT &&
           sc_header_date(browser, stored->response, "date", &date) == SC_PRESENT &&
           date - modified >= G_TIME_SPAN_MINUTE;
}
