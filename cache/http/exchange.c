#include "cache/http/exchange.h"

const char *const sc_response_fields[] = {
    "accept-ranges",
    "age",
    "cache-control",
    "clear-site-data",
    "content-encoding",
    "content-location",
    "content-range",
    "content-type",
    "date",
    "etag",
    "expires",
    "last-modified",
    "location",
    "no-vary-search",
    "pragma",
    "set-cookie",
    "vary",
    NULL,
};

void sc_exchange_free(ScExchange *exchange)
{
    if (exchange == NULL)
        return;
    sc_headers_unref(exchange->request);
    sc_headers_unref(exchange->request_on_return);
    sc_headers_unref(exchange->response);
    g_free(exchange);
}

bool sc_exchange_is(const ScExchange *exchange, const char *method)
{
    return g_ascii_strcasecmp(exchange->method, method) == 0;
}

bool sc_exchange_is_safe(const ScExchange *exchange)
{
    return sc_span_is_among(sc_span(exchange->method), "GET HEAD OPTIONS TRACE");
}

ScHeaders *sc_response_update(const ScHeaders *stored, const ScHeaders *news)
{
    static const char *const about_the_body[] = {"content-encoding", "content-range",
                                                 "content-type", "etag", NULL};
    return sc_headers_merge(stored, news, about_the_body);
}

ScValidators sc_response_validators(const ScHeaders *response)
{
    return (ScValidators){sc_list_first(sc_headers_get(response, "etag")),
                          sc_first_line(sc_headers_get(response, "last-modified"))};
}

ScValidators sc_request_validators(const ScHeaders *request)
{
    return (ScValidators){sc_first_line(sc_headers_get(request, "if-none-match")),
                          sc_first_line(sc_headers_get(request, "if-modified-since"))};
}

bool sc_validators_any(ScValidators validators)
{
    return validators.etag.length > 0 || validators.modified.length > 0;
}

const char *sc_validators_name(ScValidators offered)
{
    return offered.etag.length > 0 ? "ETag" : "Last-Modified";
}

bool sc_validators_match(ScValidators offered, ScValidators current)
{
    if (offered.etag.length == 0)
        return offered.modified.length > 0 && sc_span_equal(offered.modified, current.modified);
    sc_span_skip(&offered.etag, "W/");
    sc_span_skip(&current.etag, "W/");
    return sc_span_equal(offered.etag, current.etag);
}

bool sc_validators_come_from(ScValidators offered, ScValidators stored)
{
    return (offered.etag.length == 0 || sc_span_equal(offered.etag, stored.etag)) &&
           (offered.modified.length == 0 || sc_span_equal(offered.modified, stored.modified));
}
