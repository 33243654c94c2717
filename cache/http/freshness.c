#include "cache/http/freshness.h"

#include "cache/http/date.h"
#include "cache/http/loose-control.h"

#include <inttypes.h>

#define MAX_SECONDS (UINT64_C(1) << 40)

static bool read_seconds(ScSpan text, uint64_t max, int64_t *time)
{
    uint64_t seconds;
    if (!sc_value_number(text, max, &seconds))
        return false;
    *time = (int64_t)seconds * G_USEC_PER_SEC;
    return true;
}

ScPresence sc_directive_time(const ScBrowser *browser, const char *list, const char *name,
                             int64_t *time)
{
    ScPresence presence = SC_ABSENT;
    for (ScSpan member; sc_list_next(&list, &member);) {
        if (!sc_span_skip(&member, name) ||
            (member.length > 0 && strchr("= \t", member.bytes[0]) == NULL))
            continue;
        presence = SC_UNREADABLE;
        if (!sc_span_skip(&member, "="))
            continue;
        if (browser->quoted_arguments && member.length >= 2 &&
            member.bytes[member.length - 1] == '"' && sc_span_skip(&member, "\""))
            member.length--;
        while (sc_span_skip(&member, " "))
            continue;
        if (read_seconds(member, MAX_SECONDS, time))
            return SC_PRESENT;
    }
    return presence;
}

char *sc_control_of(const ScBrowser *browser, const ScHeaders *headers)
{
    const char *value = sc_headers_get(headers, "cache-control");
    return browser->loose_control ? sc_loose_control_respell(value) : g_strdup(value);
}

ScPresence sc_header_date(const ScBrowser *browser, const ScHeaders *headers, const char *name,
                          int64_t *time)
{
    const char *value = sc_headers_get(headers, name);
    if (value == NULL)
        return SC_ABSENT;
    if (!sc_http_date_parse(sc_first_line(value), browser->lenient_dates, time))
        return SC_UNREADABLE;
    if (browser->seconds_in_32_bits)
        *time = MAX(*time, 0) % ((INT64_C(1) << 32) * G_USEC_PER_SEC);
    return SC_PRESENT;
}

typedef struct {
    const ScBrowser *browser;
    uint16_t status;
    const ScHeaders *headers;
    const char *control;
    int64_t date;
} Response;

static bool says(const Response *response, const char *directive)
{
    return sc_list_has(response->control, directive);
}

static bool forbids_storing(const Response *response)
{
    if (response->browser->must_understand && says(response, "must-understand")) {
        static const uint16_t understood[] = {200, 203, 204, 206, 300, 301, 302, 303,
                                              307, 308, 404, 405, 410, 414, 501, 0};
        return !sc_status_in(understood, response->status);
    }
    return says(response, "no-store");
}

static bool is_marked(const Response *response)
{
    return says(response, "public") || says(response, "private");
}

/* Whether a shared cache must keep out of it, because it is for one person (RFC 9111, 3.5). */
static bool is_personal(const Response *response, const ScExchange *exchange)
{
    int64_t unused;

    return response->browser->shared &&
           (says(response, "private") ||
            (sc_headers_get(exchange->request, "authorization") != NULL &&
             !says(response, "public") && !says(response, "must-revalidate") &&
             sc_directive_time(response->browser, response->control, "s-maxage", &unused) !=
                 SC_PRESENT));
}

/* The directive that gives this cache its lifetime. */
static const char *age_directive(const Response *response)
{
    int64_t unused;

    return response->browser->shared && sc_directive_time(response->browser, response->control,
                                                          "s-maxage", &unused) != SC_ABSENT
               ? "s-maxage"
               : "max-age";
}

static bool is_cacheable(const Response *response)
{
    const ScBrowser *browser = response->browser;
    int64_t unused;
    return browser->stores_any_status || is_marked(response) ||
           sc_status_in(browser->heuristic_statuses, response->status) ||
           sc_status_in(browser->permanent_statuses, response->status) ||
           sc_headers_get(response->headers, "expires") != NULL ||
           sc_directive_time(browser, response->control, age_directive(response), &unused) !=
               SC_ABSENT;
}

static ScBasis stated_lifetime(const Response *response, int64_t *lifetime)
{
    const ScBrowser *browser = response->browser;
    ScPresence max_age =
        sc_directive_time(browser, response->control, age_directive(response), lifetime);
    if (max_age == SC_PRESENT)
        return SC_BY_MAX_AGE;
    if (max_age == SC_UNREADABLE && browser->bad_max_age_is_stale)
        return SC_BY_BAD_MAX_AGE;

    int64_t expiry;
    ScPresence expires = sc_header_date(browser, response->headers, "expires", &expiry);
    if (expires == SC_PRESENT) {
        *lifetime = MAX(expiry - response->date, 0);
        return SC_BY_EXPIRES;
    }
    if (sc_span_is(sc_first_line(sc_headers_get(response->headers, "expires")), "0"))
        return SC_BY_EXPIRES;
    return expires == SC_UNREADABLE && browser->bad_expires_is_stale ? SC_BY_BAD_EXPIRES
                                                                     : SC_BY_NOTHING;
}

static ScBasis guessed_lifetime(const Response *response, int64_t *lifetime)
{
    const ScBrowser *browser = response->browser;
    bool allowed = (sc_status_in(browser->heuristic_statuses, response->status) ||
                    (browser->heuristic_if_marked && is_marked(response))) &&
                   !(browser->must_revalidate_no_heuristic && says(response, "must-revalidate"));
    int64_t modified;
    if (allowed &&
        sc_header_date(browser, response->headers, "last-modified", &modified) == SC_PRESENT &&
        modified <= response->date) {
        *lifetime = (response->date - modified) / 10;
        if (browser->heuristic_limit > 0)
            *lifetime = MIN(*lifetime, browser->heuristic_limit);
        return SC_BY_HEURISTIC;
    }
    if (sc_status_in(browser->permanent_statuses, response->status)) {
        *lifetime = SC_FOREVER;
        return SC_BY_STATUS;
    }
    int64_t unused;
    if (sc_directive_time(browser, response->control, "max-age", &unused) == SC_UNREADABLE)
        return SC_BY_BAD_MAX_AGE;
    return SC_BY_NOTHING;
}

static int64_t initial_age(const Response *response, const ScExchange *exchange)
{
    int64_t age = 0;
    ScSpan text = sc_list_first(sc_headers_get(response->headers, "age"));
    if (response->browser->seconds_in_32_bits) {
        /* As by C's atoi() into an unsigned number, so that a negative age is enormous. */
        bool negative = sc_span_skip(&text, "-");
        sc_span_skip(&text, "+");
        text = negative ? sc_span("4294967295") : sc_value_digits(text);
    }
    read_seconds(text, UINT32_MAX, &age);
    return MAX(exchange->answered - response->date, age + exchange->answered - exchange->asked);
}

static int64_t grace_of(const Response *response, const ScFreshness *freshness)
{
    const ScBrowser *browser = response->browser;
    int64_t grace = 0;
    int64_t expiry = 0;
    if (sc_directive_time(browser, response->control, "stale-while-revalidate", &grace) !=
            SC_PRESENT ||
        !browser->grace_from_arrival)
        return grace;
    if (freshness->basis != SC_BY_MAX_AGE && sc_headers_get(response->headers, "date") != NULL &&
        sc_header_date(browser, response->headers, "expires", &expiry) != SC_ABSENT &&
        expiry < response->date)
        return 0;
    return grace + MAX(freshness->initial_age - freshness->lifetime, 0);
}

ScFreshness sc_freshness_of(const ScBrowser *browser, uint16_t status, const ScHeaders *headers,
                            const ScExchange *exchange)
{
    if (headers == NULL && exchange->response_unknown)
        return (ScFreshness){.basis = SC_BY_ASSUMPTION, .lifetime = SC_FOREVER, .storable = true};

    g_autofree char *control = sc_control_of(browser, headers);
    Response response = {browser, status, headers, control, exchange->answered};
    sc_header_date(browser, headers, "date", &response.date);
    ScFreshness freshness = {
        .initial_age = initial_age(&response, exchange),
        .never_stale = true,
        .storable = !forbids_storing(&response) && !is_personal(&response, exchange) &&
                    is_cacheable(&response),
    };
    if (forbids_storing(&response)) {
        freshness.basis = SC_BY_NO_STORE;
    } else if (browser->reused_statuses[0] != 0 &&
               !sc_status_in(browser->reused_statuses, status)) {
        freshness.basis = SC_BY_UNUSABLE_STATUS;
    } else if (says(&response, "no-cache")) {
        freshness.basis = SC_BY_NO_CACHE;
    } else if (browser->response_pragma &&
               sc_list_has(sc_headers_get(headers, "pragma"), "no-cache")) {
        freshness.basis = SC_BY_PRAGMA;
    } else {
        freshness.basis = stated_lifetime(&response, &freshness.lifetime);
        if (freshness.basis == SC_BY_NOTHING)
            freshness.basis = guessed_lifetime(&response, &freshness.lifetime);
        freshness.never_stale = says(&response, "must-revalidate");
        if (!freshness.never_stale)
            freshness.grace = grace_of(&response, &freshness);
    }
    return freshness;
}

void sc_freshness_describe(const ScFreshness *freshness, char *text, size_t size)
{
    static const char *const words[] = {
        [SC_BY_NOTHING] = "no max-age or Expires",
        [SC_BY_NO_STORE] = "no-store",
        [SC_BY_NO_CACHE] = "no-cache",
        [SC_BY_PRAGMA] = "Pragma: no-cache",
        [SC_BY_BAD_MAX_AGE] = "max-age is not a plain number",
        [SC_BY_EXPIRES] = "Expires is not after Date",
        [SC_BY_BAD_EXPIRES] = "Expires is not a date",
        [SC_BY_STATUS] = "its status is permanent",
        [SC_BY_UNUSABLE_STATUS] = "its status is never fresh",
        [SC_BY_ASSUMPTION] = "no headers known, so taken never to expire",
    };
    int64_t seconds = freshness->lifetime / G_USEC_PER_SEC;
    if (freshness->basis == SC_BY_MAX_AGE)
        g_snprintf(text, size, "max-age=%" PRId64, seconds);
    else if (freshness->basis == SC_BY_HEURISTIC)
        g_snprintf(text, size, "%" PRId64 " s guessed from Last-Modified", seconds);
    else if (freshness->basis == SC_BY_EXPIRES && seconds > 0)
        g_snprintf(text, size, "Expires after %" PRId64 " s", seconds);
    else
        g_strlcpy(text, words[freshness->basis], size);
}
