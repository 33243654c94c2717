#include "src/revisit/resource.h"

#include "cache/key.h"
#include "src/trace/site.h"
#include "src/util/secrets.h"
#include "src/util/text.h"

enum { LARGEST_PIXEL = 100 }; /* bytes */

/* The endings are for responses that have no Content-Type, such as a 304. */
static const struct {
    const char *types[5];
    const char *endings;
    ScContent content;
} contents[] = {
    {{"html"}, "html htm", SC_CONTENT_PAGE},
    {{"css", "script", "wasm"}, "css js mjs wasm", SC_CONTENT_CODE},
    {{"image/", "font", "video/", "audio/"},
     "png jpg jpeg gif webp avif svg ico woff woff2 ttf otf mp4 webm mp3",
     SC_CONTENT_MEDIA},
};

static ScSpan ending_of(const char *url)
{
    const char *path = sc_name_target(url);
    const char *end = path + strcspn(path, "?");
    const char *dot = sc_span_last(sc_span_between(path, end), '.');
    return sc_span_between(dot != NULL ? dot + 1 : end, end);
}

static ScContent content_of_body(const char *url, const ScExchange *exchange)
{
    const char *type = sc_headers_get(exchange->response, "content-type");
    const bool typed = type != NULL && !sc_span_mentions(sc_span(type), "octet-stream");
    for (size_t i = 0; i < G_N_ELEMENTS(contents); i++) {
        if (!typed && sc_span_is_among(ending_of(url), contents[i].endings))
            return contents[i].content;
        for (const char *const *word = contents[i].types; typed && *word != NULL; word++)
            if (sc_span_mentions(sc_span(type), *word))
                return contents[i].content;
    }
    return exchange->navigation ? SC_CONTENT_PAGE : SC_CONTENT_DATA;
}

ScContent sc_resource_content(const ScResource *resource, const ScExchange *exchange)
{
    if (exchange->status >= 400)
        return SC_CONTENT_ERROR;
    if (exchange->status >= 300 && exchange->status != 304)
        return SC_CONTENT_REDIRECT;
    if (resource->worker)
        return SC_CONTENT_WORKER;

    const ScContent content = content_of_body(resource->url, exchange);
    const bool is_pixel = content == SC_CONTENT_MEDIA && exchange->size <= LARGEST_PIXEL &&
                          resource->look < SC_LOOK_RELEASE && strchr(resource->url, '?') != NULL;
    return is_pixel || exchange->status == 204 ? SC_CONTENT_BEACON : content;
}

bool sc_resource_is_for_code(const ScResource *resource, const ScExchange *exchange)
{
    const char *destination = sc_headers_get(exchange->request, "sec-fetch-dest");
    return !exchange->navigation &&
           (sc_span_is_among(sc_first_line(destination), "script style worker serviceworker") ||
            sc_span_is_among(ending_of(resource->url), "css js mjs wasm"));
}

ScSpan sc_response_type(const ScExchange *exchange)
{
    const char *type = sc_headers_get(exchange->response, "content-type");
    return type != NULL ? sc_span_trim((ScSpan){type, strcspn(type, ";\n")}) : sc_span("");
}

/* nginx, Apache and Express make a file's ETag of its date and its size, in hexadecimal. */
bool sc_response_is_dated(const ScExchange *exchange)
{
    const char *etag = sc_headers_get(exchange->response, "etag");
    return sc_headers_get(exchange->response, "last-modified") != NULL &&
           (etag == NULL ||
            g_regex_match_simple("^(W/)?\"[0-9a-f]{1,16}(-[0-9a-f]{1,16}){1,2}(-gzip|-br)?\"$",
                                 etag, G_REGEX_RAW, 0));
}

const char *sc_personal_sign(const ScExchange *exchange)
{
    const char *vary = sc_headers_get(exchange->response, "vary");
    if (sc_list_has(sc_headers_get(exchange->response, "cache-control"), "private"))
        return "private";
    if (sc_headers_get(exchange->request, "authorization") != NULL)
        return "Authorization";
    if (sc_list_has(vary, "cookie") || sc_list_has(vary, "authorization"))
        return "it varies with who asks";
    if (sc_headers_get(exchange->response, "set-cookie") != NULL)
        return "Set-Cookie";
    return NULL;
}

/* The registrable domain of the URL that @text begins with, which ends at a space. */
static char *domain_of(const char *text)
{
    ScUrlParts parts;
    if (!sc_key_split(text, strcspn(text, " "), &parts))
        return NULL;
    g_autofree char *host = g_strndup(text + parts.host, parts.port - parts.host);
    return g_strdup(sc_site_of_host(host));
}

/* In a partitioned cache, the top-level site is the last word of the key. */
static bool is_third_party(const ScUrl *key, const ScUrl *page)
{
    const char *space =
        sc_span_last((ScSpan){key->text + key->url_length, key->length - key->url_length}, ' ');
    g_autofree char *own = domain_of(key->text);
    g_autofree char *top = domain_of(space != NULL ? space + 1 : page->text);
    return top != NULL && g_strcmp0(own, top) != 0;
}

ScResource *sc_resource_new(const ScNameRules *rules, const ScRequest *request, const ScUrl *page)
{
    g_autoptr(GString) masked =
        sc_secrets_mask_url(NULL, (ScSpan){request->url->text, request->url->url_length});
    ScResource *resource = g_new0(ScResource, 1);
    resource->key = request->url;
    resource->shown = sc_text_escape(masked->str, masked->len, false);
    resource->url = sc_text_url(request->url, false);
    resource->unbusted = sc_name_without_busters(rules, resource->url, request->time);
    resource->third_party = is_third_party(request->url, page);

    const char *target =
        sc_name_target(resource->unbusted != NULL ? resource->unbusted : resource->url);
    const ScContent content = content_of_body(resource->url, request->http);
    if (content != SC_CONTENT_PAGE)
        resource->look = sc_name_look(rules, target);
    /* The names of data are full of IDs, which stay when the data changes. */
    if (content == SC_CONTENT_DATA && resource->look < SC_LOOK_HASHED)
        resource->look = SC_LOOK_PLAIN;
    const ScNameSigns signs = sc_name_signs(rules, target);
    resource->is_fixed = signs.is_fixed;
    resource->is_signed = signs.is_signed;
    resource->worker = signs.worker;
    /* A bundler names its files after the parts of a site, such as /account/main.3f9a1c2e.js. */
    const bool is_bundle = content == SC_CONTENT_CODE && resource->look >= SC_LOOK_HASHED;
    if (!is_bundle && signs.personal)
        resource->personal = "by its URL";
    return resource;
}

void sc_resource_free(ScResource *resource)
{
    g_free(resource->shown);
    g_free(resource->url);
    g_free(resource->unbusted);
    g_free(resource);
}

void sc_resource_observe(ScResource *resource, const ScExchange *exchange)
{
    const char *sign = sc_personal_sign(exchange);
    if (sign != NULL)
        resource->personal = sign;
    resource->no_store |=
        sc_list_has(sc_headers_get(exchange->response, "cache-control"), "no-store");
    resource->worker |=
        sc_headers_get(exchange->request, "service-worker") != NULL ||
        sc_list_has(sc_headers_get(exchange->request, "sec-fetch-dest"), "serviceworker");
}
