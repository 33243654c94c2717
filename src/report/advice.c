#include "src/report/advice.h"

#include "cache/key.h"

#include <inttypes.h>

#define FOR_A_YEAR "Cache-Control: max-age=31536000, immutable"

typedef enum {
    KIND_PAGE, /* or data: its URL must stay while its content changes */
    KIND_FILE,
    KIND_VERSIONED,
    KIND_REDIRECT,
    KIND_ERROR,
} Kind;

/* By kind, and by whether a 304 already saves the body. */
static const char *const remedies[][2] = {
    [KIND_PAGE] = {"send an ETag, so that an unchanged body costs a 304",
                   "fine if it must be current; else a longer max-age saves the round trip"},
    [KIND_FILE] = {"send an ETag; better, version its URL and set " FOR_A_YEAR,
                   "version its URL, then set " FOR_A_YEAR},
    [KIND_VERSIONED] = {"its URL looks versioned; if so, set " FOR_A_YEAR,
                        "its URL looks versioned; if so, set " FOR_A_YEAR},
    [KIND_REDIRECT] = {"link to its target, or give the redirect Cache-Control: max-age=86400"},
    [KIND_ERROR] = {"mend or remove the link; an error is kept only for its max-age"},
};

/* A fingerprint ("app.3f9a1c2e.js"), a release ("/1.12.4/") or a query such as "?v=7". */
static bool looks_versioned(const ScUrl *url)
{
    ScUrlParts parts = {0};
    sc_key_split(url->text, url->url_length, &parts);
    g_autofree char *path =
        g_strndup(url->text + parts.path, MIN(url->url_length - parts.path, 512));
    return g_regex_match_simple("[./_-](?=[0-9]*[a-f])(?=[a-f]*[0-9])[0-9a-f]{8,}[._-]"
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
    if (request->http->status >= 400)
        return KIND_ERROR;
    if (request->http->status >= 300)
        return KIND_REDIRECT;
    if (!is_file(request->http))
        return KIND_PAGE;
    return looks_versioned(request->url) ? KIND_VERSIONED : KIND_FILE;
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

static ScAdvice blame_lifetime(const ScStored *stored, const char *remedy)
{
    const ScFreshness *freshness = &stored->freshness;
    const char *control = sc_headers_get(stored->response, "cache-control");
    int64_t seconds = freshness->lifetime / G_USEC_PER_SEC;
    switch (freshness->basis) {
    case SC_BY_PRAGMA:
        return advice(remedy, "Pragma: no-cache");
    case SC_BY_EXPIRES:
    case SC_BY_BAD_EXPIRES:
        return advice(remedy, "Expires: %.40s (lasts %" PRId64 " s)",
                      sc_headers_get(stored->response, "expires"), seconds);
    case SC_BY_HEURISTIC:
        return advice(remedy, "no max-age, so %" PRId64 " s guessed from Last-Modified", seconds);
    case SC_BY_BAD_MAX_AGE:
        return advice("write max-age as a bare number, such as max-age=3600",
                      "Cache-Control: %.80s", control);
    default:
        break;
    }
    if (control == NULL)
        return advice(remedy, "no Cache-Control");
    if (freshness->basis == SC_BY_NOTHING)
        return advice(remedy, "Cache-Control: %.80s (no max-age)", control);
    if (seconds > 0 && freshness->initial_age >= freshness->lifetime / 2 + G_TIME_SPAN_MINUTE)
        return advice(remedy, "Cache-Control: %.80s (already %" PRId64 " s old on arrival)",
                      control, freshness->initial_age / G_USEC_PER_SEC);
    return advice(remedy, "Cache-Control: %.80s", control);
}

static ScAdvice advise_stale(const ScBrowser *browser, const ScRequest *request,
                             const ScStored *stored)
{
    const ScExchange *exchange = request->http;
    ScValidators offered = sc_stored_validators(stored, browser, SC_STATE_STALE);
    bool matches = sc_validators_match(offered, sc_response_validators(exchange->response));
    Kind kind = kind_of(request);
    const char *remedy = remedies[kind][matches && kind < KIND_REDIRECT];
    const char *aside = "";
    if (kind < KIND_REDIRECT && !sc_validators_any(offered)) {
        aside = "; no ETag or Last-Modified";
    } else if (kind < KIND_REDIRECT && !matches) {
        aside = "; its validator changed within the recording";
        remedy = "if the body was the same, derive the ETag from it, alike on every server";
    } else if (exchange->ignores_validators) {
        aside = "; the server never answers 304";
        remedy = "make the server honour If-None-Match; compression often breaks it";
    }
    ScAdvice result = blame_lifetime(stored, remedy);
    g_strlcat(result.blame, aside, sizeof result.blame);
    return result;
}

static ScAdvice advise_absent(const ScBrowser *browser, const ScRequest *request)
{
    const ScExchange *exchange = request->http;
    g_autoptr(ScStored) response = sc_stored_new(browser, exchange, request->time);
    Kind kind = kind_of(request);
    if (!response->freshness.storable && kind == KIND_PAGE)
        return blame_lifetime(response, "unless it must stay off the disk, set Cache-Control: "
                                        "private, no-cache and an ETag");
    if (!response->freshness.storable)
        return blame_lifetime(response, remedies[kind][kind < KIND_REDIRECT]);
    if (sc_exchange_is(exchange, "HEAD"))
        return advice("use GET, whose response is stored", "the method, HEAD");
    if (kind == KIND_ERROR)
        return advice(remedies[kind][0], "status %u", exchange->status);
    if (exchange->status == 206 && !sc_stored_is_resumable(response, browser))
        return advice("send an ETag without W/", "a range with no strong validator");
    return advice("no header helps",
                  "it was too large, evicted, or dropped after a write to its URL");
}

ScAdvice sc_advise(const ScBrowser *browser, const ScRequest *request, const ScStored *stored)
{
    const ScExchange *exchange = request->http;
    if (sc_exchange_is(exchange, "OPTIONS"))
        return advice("Access-Control-Max-Age keeps a preflight, in a cache not modelled here",
                      "the method, OPTIONS");
    if (!sc_exchange_is(exchange, "GET") && !sc_exchange_is(exchange, "HEAD"))
        return advice("use GET if it only reads", "the method, %s", exchange->method);

    ScWishes wishes = sc_wishes_of(browser, exchange);
    ScValue varied = {"", 0};
    ScState state = stored != NULL
                        ? sc_stored_state(stored, exchange, &wishes, request->time, &varied)
                        : SC_STATE_STALE;
    if (wishes.wish != SC_WISH_NOTHING || state == SC_STATE_DOUBTED)
        return advice("no response header helps: a reload or the page's script asked for this",
                      "the request's %s", wishes.header);
    if (stored == NULL)
        return advise_absent(browser, request);
    if (state == SC_STATE_OTHER_VARIANT)
        return advice("take it out of Vary, or give each variant its own URL", "Vary: %.*s",
                      (int)MIN(varied.length, 80), varied.text);
    if (state == SC_STATE_GRACE)
        return blame_lifetime(stored, "fine: nobody waits, as it is refreshed in the background");
    if (state != SC_STATE_STALE)
        return advice("no header helps", "only other ranges of it are stored");
    return advise_stale(browser, request, stored);
}
