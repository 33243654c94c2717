#include "src/report/advice.h"

#include "cache/key.h"
#include "src/trace/site.h"
#include "src/util/units.h"

#define FOR_A_YEAR "Cache-Control: max-age=31536000, immutable"
#define NO_VALIDATOR "no ETag or Last-Modified"
#define YEAR (365 * G_TIME_SPAN_DAY)

enum { LARGEST_PIXEL = 100 }; /* bytes */

typedef enum {
    KIND_PAGE, /* or data: its URL must stay while its content changes */
    KIND_FILE,
    KIND_VERSIONED,
    KIND_REDIRECT,
    KIND_ERROR,
    KIND_BEACON,
} Kind;

/* By kind, and by whether a 304 already saves the body. */
static const char *const remedies[][2] = {
    [KIND_PAGE] = {"send an ETag, so that an unchanged body costs a 304",
                   "fine if it must be current; else give it a longer life with max-age"},
    [KIND_FILE] = {"send an ETag; better, version its URL and set " FOR_A_YEAR,
                   "version its URL, then set " FOR_A_YEAR},
    [KIND_VERSIONED] = {"its URL looks versioned; if so, set " FOR_A_YEAR,
                        "its URL looks versioned; if so, set " FOR_A_YEAR},
    [KIND_REDIRECT] = {"link to its target, or give the redirect Cache-Control: max-age=86400"},
    [KIND_ERROR] = {"mend or remove the link; an error is kept only for its max-age"},
    [KIND_BEACON] = {"fine: it looks like a beacon, whose purpose is to reach the server"},
};

/* A fingerprint ("app.3f9a1c2e.js", "index-Bx3kQ_9a.js"), a release ("/1.12.4/") or a query such as
 * "?v=7". */
static bool looks_versioned(const ScUrl *url)
{
    ScUrlParts parts = {0};
    sc_key_split(url->text, url->url_length, &parts);
    g_autofree char *path =
        g_strndup(url->text + parts.path, MIN(url->url_length - parts.path, 512));
    return g_regex_match_simple("[./_-](?=[0-9]*[a-f])(?=[a-f]*[0-9])[0-9a-f]{8,}[._-]"
                                "|[.-](?=[\\w-]*[0-9])(?=[\\w-]+[A-Z])[\\w-]{8}\\.(m?js|css)\\b"
                                "|[/@v-][0-9]+\\.[0-9]+\\.[0-9]+[./-]"
                                "|[?&](v|ver|version|hash|rev)=[^&]",
                                path, G_REGEX_RAW, 0);
}

static bool is_file(const ScExchange *exchange)
{
    static const char *const types[] = {"css",    "script", "image/", "font",
                                        "video/", "audio/", "wasm"};
    const char *type = sc_headers_get(exchange->response, "content-type");
    for (size_t i = 0; type != NULL && i < G_N_ELEMENTS(types); i++)
        if (strcasestr(type, types[i]) != NULL)
            return true;
    return false;
}

static Kind kind_of(const ScRequest *request)
{
    const ScExchange *exchange = request->http;
    const char *control = sc_headers_get(exchange->response, "cache-control");
    const char *type = sc_headers_get(exchange->response, "content-type");
    bool has_query = memchr(request->url->text, '?', request->url->url_length) != NULL;
    bool is_pixel =
        type != NULL && strcasestr(type, "image/gif") != NULL && exchange->size <= LARGEST_PIXEL;
    if (exchange->status >= 400)
        return KIND_ERROR;
    if (exchange->status >= 300)
        return KIND_REDIRECT;
    if (has_query && (exchange->status == 204 || is_pixel))
        return KIND_BEACON;
    if (!is_file(exchange))
        return KIND_PAGE;
    if (looks_versioned(request->url))
        return KIND_VERSIONED;
    /* A script or an image that is made for each user or each request must not be kept a year. */
    bool is_generated =
        sc_list_has(control, "private") || (has_query && sc_list_has(control, "no-store"));
    return is_generated ? KIND_PAGE : KIND_FILE;
}

/* Whether the host is not of the top-level site, which ends the key after its scheme. */
static bool is_third_party(const ScUrl *url)
{
    ScUrlParts parts;
    if (url->length == url->url_length || !sc_key_split(url->text, url->url_length, &parts))
        return false;
    g_autofree char *host = g_strndup(url->text + parts.host, parts.port - parts.host);
    g_autofree char *ending = g_strconcat("//", sc_site_of_host(host), NULL);
    g_autofree char *partition =
        g_strndup(url->text + url->url_length, url->length - url->url_length);
    return !g_str_has_suffix(partition, ending);
}

static ScLabel format_span(int64_t time)
{
    return sc_format_duration((double)time / G_USEC_PER_SEC);
}

G_GNUC_PRINTF(2, 3) static ScAdvice advice(const char *remedy, const char *format, ...)
{
    ScAdvice result = {.remedy = remedy};
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(result.blame, sizeof result.blame, format, arguments);
    va_end(arguments);
    g_strdelimit(result.blame, "\n", ',');
    return result;
}

static ScAdvice blame_header(const ScStored *stored, const char *remedy)
{
    const ScFreshness *freshness = &stored->freshness;
    const char *control = sc_headers_get(stored->response, "cache-control");
    switch (freshness->basis) {
    case SC_BY_PRAGMA:
        return advice(remedy, "Pragma: no-cache");
    case SC_BY_EXPIRES:
    case SC_BY_BAD_EXPIRES:
        return advice(remedy, "Expires: %.40s (lasts %s)",
                      sc_headers_get(stored->response, "expires"),
                      format_span(freshness->lifetime).text);
    case SC_BY_HEURISTIC:
        return advice(remedy, "no max-age, so %s guessed from Last-Modified",
                      format_span(freshness->lifetime).text);
    case SC_BY_BAD_MAX_AGE:
        return advice("write max-age as a bare number, such as max-age=3600",
                      "Cache-Control: %.80s", control);
    default:
        break;
    }
    if (control == NULL)
        return advice(remedy, "no Cache-Control");
    return advice(remedy, "Cache-Control: %.80s%s", control,
                  freshness->basis == SC_BY_NOTHING ? " (no max-age)" : "");
}

G_GNUC_PRINTF(2, 3) static void add_blame(ScAdvice *result, const char *format, ...)
{
    size_t used = strlen(result->blame);
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(result->blame + used, sizeof result->blame - used, format, arguments);
    va_end(arguments);
}

static ScAdvice blame_response(const ScStored *stored, const char *remedy)
{
    const ScFreshness *freshness = &stored->freshness;
    ScAdvice result = blame_header(stored, remedy);
    if (freshness->lifetime > 0 &&
        freshness->initial_age >= MAX(freshness->lifetime / 4, G_TIME_SPAN_MINUTE))
        add_blame(&result, "; already %s old on arrival", format_span(freshness->initial_age).text);
    if (stored->status >= 300)
        add_blame(&result, "; status %u", stored->status);
    return result;
}

static ScAdvice advise_stale(const ScBrowser *browser, const ScRequest *request,
                             const ScStored *stored)
{
    bool has_validator = sc_validators_any(sc_stored_validators(stored, browser, SC_STATE_STALE));
    Kind kind = kind_of(request);
    if (kind >= KIND_REDIRECT)
        return blame_response(stored, remedies[kind][0]);

    ScAdvice result = blame_response(stored, remedies[kind][has_validator]);
    if (!sc_stored_can_validate(stored, browser)) {
        add_blame(&result, "; a %u is never revalidated", stored->status);
        result.remedy = "answer 200 with an ETag, or set a longer max-age";
    } else if (!has_validator) {
        add_blame(&result,
                  stored->old_protocol ? "; HTTP/1.0, and no Last-Modified" : "; " NO_VALIDATOR);
    } else if (request->http->ignores_validators) {
        add_blame(&result, "; the server never answers 304");
        result.remedy = "make the server honour If-None-Match; compression often breaks it";
    } else if (stored->freshness.lifetime - stored->freshness.initial_age >= YEAR / 2) {
        result.remedy = "fine: few browsers keep anything for so long";
    }
    return result;
}

static ScAdvice advise_absent(const ScBrowser *browser, const ScRequest *request)
{
    const ScExchange *exchange = request->http;
    g_autoptr(ScStored) response = sc_stored_new(browser, exchange, request->time);
    Kind kind = kind_of(request);
    if (!response->freshness.storable && kind == KIND_PAGE)
        return blame_response(response, "unless it must stay off the disk, set Cache-Control: "
                                        "private, no-cache and an ETag");
    if (!response->freshness.storable)
        return blame_response(response, remedies[kind][kind < KIND_REDIRECT]);
    if (sc_exchange_is(exchange, "HEAD"))
        return advice("use GET, whose response is stored", "the method, HEAD");
    if (kind == KIND_ERROR)
        return advice(remedies[kind][0], "status %u", exchange->status);
    if (exchange->status == 206 && !sc_stored_is_resumable(response, browser))
        return advice("send an ETag without W/", "a range with no strong validator");
    return advice("no header helps",
                  "it was too large, evicted, or dropped after a write to its URL");
}

static ScAdvice find_cause(const ScBrowser *browser, const ScRequest *request,
                           const ScStored *stored)
{
    const ScExchange *exchange = request->http;
    if (sc_exchange_is(exchange, "OPTIONS"))
        return advice("Access-Control-Max-Age keeps a preflight, in a cache not modelled here",
                      "the method, OPTIONS");
    if (!sc_exchange_is(exchange, "GET") && !sc_exchange_is(exchange, "HEAD"))
        return advice("use GET if it only reads", "the method, %s", exchange->method);

    ScRequestDirectives directives = sc_request_directives(browser, exchange);
    ScSpan varied = {"", 0};
    ScState state = stored != NULL ? sc_stored_state(stored, exchange, &SC_NO_DIRECTIVES,
                                                     request->time, &varied)
                                   : SC_STATE_STALE;
    /* A request that only asks for a check is not to blame for one that was due anyway. */
    bool is_doubted =
        state != SC_STATE_STALE &&
        sc_stored_state(stored, exchange, &directives, request->time, &varied) == SC_STATE_DOUBTED;
    if (is_doubted && !sc_validators_any(sc_stored_validators(stored, browser, state)))
        return advice(remedies[KIND_PAGE][0], "the request's %s; " NO_VALIDATOR, directives.header);
    if (is_doubted ||
        (directives.demand != SC_DEMAND_NOTHING && directives.demand != SC_DEMAND_VALIDATE))
        return advice(
            "a reload or a script asked for this; if a reload, record a plain visit instead",
            "the request's %s", directives.header);
    if (stored == NULL)
        return advise_absent(browser, request);
    if (state == SC_STATE_OTHER_VARIANT)
        return advice("take it out of Vary, or give each variant its own URL", "Vary: %.*s",
                      (int)MIN(varied.length, 80), varied.bytes);
    if (state == SC_STATE_GRACE)
        return blame_response(stored, "fine: nobody waits, as it is refreshed in the background");
    if (state != SC_STATE_STALE)
        return advice("no header helps", "only other ranges of it are stored");
    return advise_stale(browser, request, stored);
}

ScAdvice sc_advise(const ScBrowser *browser, const ScRequest *request, const ScStored *stored)
{
    ScAdvice result = find_cause(browser, request, stored);
    if (is_third_party(request->url))
        add_blame(&result, " (from another site)");
    return result;
}
