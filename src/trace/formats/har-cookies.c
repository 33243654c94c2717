/* A first visit begins with no cookies and ends with some. A visitor who returns sends those, so a
 * response with Vary: Cookie no longer matches, though the same pages are asked for. */
#include "cache/http/date.h"
#include "cache/key.h"
#include "src/trace/formats/har.h"

/* As many as a browser keeps for one site. */
enum { MAX_COOKIES = 180 };

typedef struct {
    ScSpan name;
    ScSpan pair;   /* "name=value"; empty once the cookie is deleted */
    ScSpan domain; /* a host, whose subdomains get the cookie too if `wide` */
    bool wide;
    ScSpan path;
} Cookie;

/* The host and the path of a request. */
typedef struct {
    ScSpan host;
    ScSpan path;
} Target;

static Target target_of(const ScHarEntry *entry)
{
    const char *key = entry->key;
    ScUrlParts parts = {0};
    sc_key_split(key, strlen(key), &parts);
    return (Target){{key + parts.host, parts.port - parts.host},
                    {key + parts.path, strcspn(key + parts.path, "?")}};
}

static ScSpan name_of(ScSpan pair)
{
    return sc_span_take_until(&pair, '=');
}

static bool applies(const Cookie *cookie, Target target)
{
    ScSpan host = target.host;
    size_t extra = host.length - MIN(host.length, cookie->domain.length);
    if (cookie->wide && extra > 0 && host.bytes[extra - 1] == '.')
        host = sc_span_after(host, extra);
    target.path.length = MIN(target.path.length, cookie->path.length);
    return host.length == cookie->domain.length &&
           g_ascii_strncasecmp(host.bytes, cookie->domain.bytes, host.length) == 0 &&
           sc_span_equal(target.path, cookie->path);
}

/* The cookie of that name which is sent to @target, or NULL. */
static Cookie *find(GArray *jar, ScSpan name, Target target)
{
    for (guint i = 0; i < jar->len; i++) {
        Cookie *cookie = &g_array_index(jar, Cookie, i);
        if (sc_span_equal(cookie->name, name) && applies(cookie, target))
            return cookie;
    }
    return NULL;
}

static void keep(GArray *jar, Cookie cookie)
{
    Cookie *old = find(jar, cookie.name, (Target){cookie.domain, cookie.path});
    if (old != NULL)
        old->pair = cookie.pair;
    else if (jar->len < MAX_COOKIES && cookie.name.length > 0)
        g_array_append_val(jar, cookie);
}

/* A Cookie header also shows the cookies that scripts have set. */
static void keep_sent(GArray *jar, const ScHarEntry *entry)
{
    Target target = target_of(entry);
    for (ScSpan rest = sc_first_line(sc_har_request_header(entry, "cookie")); rest.length > 0;) {
        ScSpan pair = sc_span_take_until(&rest, ';');
        Cookie *known = find(jar, name_of(pair), target);
        if (known != NULL)
            known->pair = pair;
        else
            keep(jar, (Cookie){name_of(pair), pair, target.host, false, sc_span("/")});
    }
}

static void keep_set(GArray *jar, const ScHarEntry *entry, ScSpan line)
{
    Target target = target_of(entry);
    ScSpan pair = sc_span_take_until(&line, ';');
    Cookie cookie = {name_of(pair), pair, target.host, false, target.path};
    while (cookie.path.length > 1 && cookie.path.bytes[--cookie.path.length] != '/')
        continue;
    while (line.length > 0) {
        ScSpan part = sc_span_take_until(&line, ';');
        int64_t expiry;
        if (sc_span_skip(&part, "domain=")) {
            sc_span_skip(&part, ".");
            cookie.domain = part;
            cookie.wide = true;
        } else if (sc_span_skip(&part, "path=")) {
            cookie.path = part;
        } else if (sc_span_is(part, "max-age=0") || sc_span_skip(&part, "max-age=-") ||
                   (sc_span_skip(&part, "expires=") && sc_http_date_parse(part, true, &expiry) &&
                    expiry < entry->started)) {
            cookie.pair.length = 0;
        }
    }
    keep(jar, cookie);
}

static void keep_all(GArray *jar, const ScHarEntry *entry)
{
    if (entry->record.http->seen == SC_SEEN_HIT)
        return;
    keep_sent(jar, entry);
    const char *lines = sc_har_response_header(entry, "set-cookie");
    for (ScSpan rest = sc_span(lines != NULL ? lines : ""); rest.length > 0;)
        keep_set(jar, entry, sc_span_take_line(&rest, SC_LINES_OF_ITEMS));
}

/* Gives the request the cookies in @jar, unless they are the ones that it has. */
static void prepare_return(GArray *jar, const ScHarEntry *entry)
{
    ScExchange *exchange = entry->record.http;
    Target target = target_of(entry);
    g_autoptr(GString) line = g_string_new("Cookie:");
    guint held = 0;
    for (guint i = 0; i < jar->len; i++) {
        const Cookie *cookie = &g_array_index(jar, Cookie, i);
        if (cookie->pair.length > 0 && applies(cookie, target))
            g_string_append_printf(line, "%s%.*s", held++ > 0 ? "; " : "", (int)cookie->pair.length,
                                   cookie->pair.bytes);
    }
    guint sent = 0;
    bool same = true;
    for (ScSpan rest = sc_first_line(sc_har_request_header(entry, "cookie")); rest.length > 0;
         sent++) {
        ScSpan pair = sc_span_take_until(&rest, ';');
        const Cookie *cookie = find(jar, name_of(pair), target);
        same &= cookie != NULL && sc_span_equal(cookie->pair, pair);
    }
    if (same && sent == held)
        return;
    g_autoptr(ScHeaders) cookies = sc_headers_parse(line->str, line->len, NULL);
    exchange->request_on_return = sc_headers_merge(exchange->request, cookies, NULL);
}

static bool varies_by(const ScHarEntry *entry, const char *header)
{
    return sc_list_has(sc_har_response_header(entry, "vary"), header) &&
           !sc_list_has(sc_har_response_header(entry, "cache-control"), "no-store");
}

void sc_har_follow_cookies(const ScHar *har)
{
    guint varying = 0;
    bool shows_cookies = false;
    for (guint i = 0; i < har->entries->len; i++) {
        const ScHarEntry *entry = sc_har_entry(har, i);
        varying += varies_by(entry, "cookie");
        shows_cookies |= sc_har_request_header(entry, "cookie") != NULL ||
                         sc_har_response_header(entry, "set-cookie") != NULL;
    }
    if (varying > 0 && !shows_cookies)
        sc_file_warn(har->file,
                     "%u %s Vary: Cookie, which cannot be judged, as the file has no cookies; hits "
                     "may be overstated; in DevTools, export the HAR \"with sensitive data\"",
                     varying, varying == 1 ? "response has" : "responses have");
    if (varying == 0 || !shows_cookies)
        return;

    /* A jar for each top-level site, as browsers keep a third party's cookies apart or refuse them.
     */
    g_autoptr(GHashTable) jars =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < har->entries->len; i++) {
        const ScHarEntry *entry = sc_har_entry(har, i);
        if (!g_hash_table_contains(jars, entry->site))
            g_hash_table_insert(jars, (void *)entry->site,
                                g_array_new(false, false, sizeof(Cookie)));
        keep_all(g_hash_table_lookup(jars, entry->site), entry);
    }
    for (guint i = 0; i < har->entries->len; i++) {
        const ScHarEntry *entry = sc_har_entry(har, i);
        if (varies_by(entry, "cookie") && !entry->record.http->request_abridged)
            prepare_return(g_hash_table_lookup(jars, entry->site), entry);
    }
}
