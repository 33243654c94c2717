#include "src/revisit/causes.h"

#define CHECKED "private, no-cache"
#define NEEDS_NEW_URLS                                                                             \
    "one copy serves everyone for a year, even if the file changes under that URL"
#define VERSION_FIRST "have the build version its URL, and only then give it a long lifetime"
#define MAY_BE_DELIBERATE "the check may be deliberate: without it, " NEEDS_NEW_URLS

/* Pages, data and redirects are never given a lifetime here, as nothing in a HAR can show that
 * they are the same for everyone. */
static const ScCause causes[SC_CAUSE_COUNT] = {
    [SC_CAUSE_BUSTED] =
        {
            .name = "cache_buster",
            .title = "A cache-buster makes the URL new on every visit",
            .risk = "someone wanted it never to be reused; leave it if the server reads the "
                    "parameter, or if the response is too confidential to stay on the disk",
            .advice = "drop the parameter, and set Cache-Control: " CHECKED,
            .fix = {.cache_control = CHECKED, .validator = true, .no_buster = true},
        },
    [SC_CAUSE_SIGNED] =
        {
            .name = "signed_url",
            .title = "Signed URLs, which expire and so are new on a later visit",
            .advice = "give it a URL that stays, and sign a cookie instead; or round the "
                      "signature's time, so that visits share a URL",
            .risk = "whoever has the URL or the cookie can use it for longer",
            .fix = {.no_buster = true},
        },
    [SC_CAUSE_NEW_ETAG] =
        {
            .name = "new_etag",
            .title = "An ETag that is new each time, so there is never a 304",
            .advice = "keep what differs each time, such as a nonce or a token, out of the body",
            .risk = "a nonce or a token that is used twice no longer protects anything",
            .fix = {.validator = true},
        },
    [SC_CAUSE_REBUILT] =
        {
            .name = "rebuilt",
            .title = "Sent again after each deploy, though unchanged",
            .advice = "make the ETag from the content, or keep the dates of unchanged files, as "
                      "rsync --checksum does",
        },
    [SC_CAUSE_MAYBE_VERSIONED] =
        {
            .name = "maybe_versioned",
            .title = "Files whose names look versioned, which nothing proves",
            .advice = "if every change gives it a new URL, say so with --versioned PATTERN, or "
                      "show it with --against and an earlier release",
            .risk = "an ID, a word or the number of another program looks just the same",
            .fix = {.cache_control = SC_A_YEAR},
        },
    [SC_CAUSE_VERSIONED] =
        {
            .name = "versioned",
            .title = "Versioned files that expire",
            .risk = NEEDS_NEW_URLS,
            .advice = "set Cache-Control: " SC_A_YEAR,
            .by_config = true,
            .fix = {.cache_control = SC_A_YEAR},
        },
    [SC_CAUSE_VERSIONED_CHECKED] =
        {
            .name = "versioned_checked",
            .title = "Versioned files that are checked at every use",
            .risk = MAY_BE_DELIBERATE,
            .advice = "set Cache-Control: " SC_A_YEAR,
            .by_config = true,
            .fix = {.cache_control = SC_A_YEAR},
        },
    [SC_CAUSE_VERSIONED_PERSONAL] =
        {
            .name = "versioned_personal",
            .title = "Versioned code that is served as if it were personal",
            .risk = "its headers say that it is personal or must not be stored; if that is true, "
                    "leave it, or it stays on the disk and in use after a logout",
            .advice = "only if it is a plain file of the build, set "
                      "Cache-Control: private, " SC_A_YEAR,
            .fix = {.cache_control = "private, " SC_A_YEAR},
        },
    [SC_CAUSE_UNVERSIONED] =
        {
            .name = "unversioned",
            .title = "Unversioned files that expire",
            .risk = NEEDS_NEW_URLS,
            .advice = VERSION_FIRST,
            .fix = {.cache_control = SC_A_YEAR},
        },
    [SC_CAUSE_UNVERSIONED_CHECKED] =
        {
            .name = "unversioned_checked",
            .title = "Unversioned files that are checked at every use",
            .risk = MAY_BE_DELIBERATE,
            .advice = VERSION_FIRST,
            .fix = {.cache_control = SC_A_YEAR},
        },
    [SC_CAUSE_NO_VALIDATOR] =
        {
            .name = "no_validator",
            .title = "Sent again in full, for want of an ETag",
            .advice = "send an ETag made from the body, so that an unchanged one costs a 304",
            .fix = {.validator = true},
        },
    [SC_CAUSE_NO_VALIDATOR_PERSONAL] =
        {
            .name = "no_validator_personal",
            .title = "Personal, and sent again in full",
            .risk = "it looks personal: give it no longer life, keep it out of shared caches with "
                    "private, and check who is asking before answering 304",
            .advice = "send an ETag made from the body, so that it differs between visitors",
            .fix = {.validator = true},
        },
    [SC_CAUSE_NO_STORE] =
        {
            .name = "no_store",
            .title = "Never stored",
            .risk = "no-store is usually deliberate; without it the response stays on the disk, "
                    "and Back can show it after a logout",
            .advice =
                "only if it is neither personal nor confidential, set Cache-Control: " CHECKED,
            .fix = {.cache_control = CHECKED, .validator = true},
        },
    [SC_CAUSE_BAD_MAX_AGE] =
        {
            .name = "bad_max_age",
            .title = "A max-age that the browser cannot read",
            .risk = "it will then be used for that long without a check, even after a deploy",
            .advice = "write max-age as a bare number of seconds, such as max-age=3600",
            .fix = {.cache_control = "max-age=3600"},
        },
    [SC_CAUSE_IGNORED_VALIDATOR] =
        {
            .name = "ignored_validator",
            .title = "The server never answers 304",
            .advice = "make the server honour If-None-Match; compression often breaks it",
            .fix = {.validator = true},
        },
    [SC_CAUSE_UNUSABLE_VALIDATOR] =
        {
            .name = "unusable_validator",
            .title = "Responses that the browser cannot revalidate",
            .advice = "answer 200 (or 206) over HTTP/1.1 or later, with an ETag that has no W/",
            .fix = {.validator = true},
        },
    [SC_CAUSE_VARY] =
        {
            .name = "vary",
            .title = "Vary keeps the stored response from being used",
            .risk = "if the response does depend on that header, visitors would get the wrong "
                    "variant, or one another's",
            .advice = "give each variant its own URL, then take the header out of Vary",
            .fix = {.no_vary = true},
        },
    [SC_CAUSE_REQUEST_HEADER] =
        {
            .name = "request_header",
            .title = "The page's own request goes past the cache",
            .risk = "the script may need a current answer, and would get one as old as the "
                    "response's lifetime",
            .advice = "drop that header, or the cache option of fetch(), from the request",
            .fix = {.plain_request = true},
        },
    [SC_CAUSE_REDIRECT] =
        {
            .name = "redirect",
            .title = "Redirects",
            .risk = "a redirect may depend on who asks, or on when; if so, leave it",
            .advice = "if it always leads to the same place, link to that place",
            .fix = {.no_request = true},
        },
    [SC_CAUSE_BROKEN_LINK] =
        {
            .name = "broken_link",
            .title = "Errors",
            .advice = "mend the link, or remove it if nothing needs it",
            .fix = {.no_request = true},
        },

    [SC_CAUSE_CURRENT] = {"current", "pages and data that a 304 keeps current", SC_FINE,
                          .advice = "fine: a 304 keeps it current"},
    [SC_CAUSE_PERSONAL] = {"personal", "answers that depend on who asks", SC_FINE,
                           .advice = "fine: it seems to depend on who asks, so leave it as it is"},
    [SC_CAUSE_WORKER] = {"service_worker", "service workers", SC_FINE,
                         .advice = "fine: a service worker must keep its URL and be checked, or "
                                   "visitors never get the next release"},
    [SC_CAUSE_BEACON] = {"beacon", "beacons", SC_FINE,
                         .advice = "fine: it looks like a beacon, which is meant to reach the "
                                   "server"},
    [SC_CAUSE_METHOD] = {"method", "methods other than GET", SC_FINE,
                         .advice = "fine: only the response to a GET is stored"},
    [SC_CAUSE_RELOAD] = {"reload", "reloads in the recording", SC_FINE,
                         .advice = "fine: a reload asked for this; record a plain visit instead"},
    [SC_CAUSE_BACKGROUND] = {"background", "refreshes that nobody waits for", SC_FINE,
                             .advice = "fine: nobody waits, as it is refreshed in the background"},
    [SC_CAUSE_LONG_LIVED] = {"long_lived", "files that already last half a year", SC_FINE,
                             .advice = "fine: few browsers keep anything for so long"},
    [SC_CAUSE_FIXED_NAME] =
        {"fixed_name", "files that browsers ask for by name", SC_FINE,
         .advice = "fine: browsers ask for it by this URL, whether it is linked or not"},
    [SC_CAUSE_DEPLOYED] = {"deployed", "files that were deployed anew", SC_FINE,
                           .advice = "fine: it is new, so it has to be fetched"},
    [SC_CAUSE_NOT_KEPT] = {"not_kept", "responses that no header would keep", SC_FINE,
                           .advice = "no header helps"},

    [SC_CAUSE_STALE_DATA] =
        {
            .name = "stale_data",
            .title = "Data and manifests that stay stale",
            .standing = SC_HAZARD,
            .advice = "set Cache-Control: no-cache",
            .risk =
                "visitors see old data, and an app that looks here for a new release finds none",
            .by_config = true,
            .fix = {.cache_control = "no-cache", .validator = true},
        },
    [SC_CAUSE_STALE_PAGE] =
        {
            .name = "stale_page",
            .title = "Pages that stay stale after a deploy",
            .standing = SC_HAZARD,
            .advice = "set Cache-Control: no-cache",
            .risk =
                "visitors keep the old page, which goes blank if it asks for files that are gone",
            .by_config = true,
            .fix = {.cache_control = "no-cache", .validator = true},
        },
    [SC_CAUSE_STALE_CODE] =
        {
            .name = "stale_code",
            .title = "Unversioned scripts and styles that stay stale after a deploy",
            .standing = SC_HAZARD,
            .advice = "unless every change gives it a new URL (say so with --versioned), set "
                      "Cache-Control: no-cache",
            .risk = "visitors run old code with new pages, and no deploy can call it back",
            .by_config = true,
            .fix = {.cache_control = "no-cache", .validator = true},
        },
    [SC_CAUSE_STALE_WORKER] =
        {
            .name = "stale_worker",
            .title = "Service workers with a long lifetime",
            .standing = SC_HAZARD,
            .advice = "keep its URL, and set Cache-Control: no-cache",
            .risk = "a CDN that keeps the old worker keeps visitors on the old release",
            .by_config = true,
            .fix = {.cache_control = "no-cache", .validator = true},
        },
    [SC_CAUSE_FIXED_DATE] =
        {
            .name = "fixed_date",
            .title = "Dates that no build changes",
            .standing = SC_HAZARD,
            .advice = "make the ETag from the content, or touch the files at each build; in nginx, "
                      "etag off and if_modified_since off also end it",
            .risk = "the server answers 304 for new content, so visitors keep the old for good",
        },
    [SC_CAUSE_NO_VARY] =
        {
            .name = "no_vary",
            .title = "Two types under one URL, with no Vary",
            .standing = SC_HAZARD,
            .advice = "name the request header that chooses between them in Vary, or give each its "
                      "own URL",
            .risk = "a visitor gets one in place of the other, such as raw data after Back",
        },
    [SC_CAUSE_MISSING_CODE] =
        {
            .name = "missing_code",
            .title = "Scripts and styles that the server does not have",
            .standing = SC_HAZARD,
            .advice = "deploy the file, or take it out of the page",
            .risk = "the page runs without it, or not at all",
        },
    [SC_CAUSE_KEPT_ERROR] =
        {
            .name = "kept_error",
            .title = "Errors that are kept",
            .standing = SC_HAZARD,
            .advice = "send the lifetime only with a success; in nginx, take always off add_header",
            .risk = "whoever asks during a deploy keeps the error after the file has come",
            .by_config = true,
        },
    [SC_CAUSE_PAGE_FOR_CODE] =
        {
            .name = "page_for_code",
            .title = "A page is sent in place of a script or a style",
            .standing = SC_HAZARD,
            .advice = "deploy the file, and answer 404 for missing files where the fallback to "
                      "index.html now answers",
            .risk = "the browser refuses it and the page goes blank, while the logs show 200",
        },
    [SC_CAUSE_GONE] =
        {
            .name = "gone",
            .title = "A cached page asks for files that the deploy replaced",
            .standing = SC_HAZARD,
            .advice =
                "give pages Cache-Control: no-cache, and keep the last release's files on the "
                "server while its pages are cached; no visit shows that they are kept, so "
                "then say so with --allow",
            .risk = "the page goes blank when it needs one that the browser does not have",
        },
    [SC_CAUSE_EXPOSED] =
        {
            .name = "exposed",
            .title = "--set lets caches reuse what looks personal or was never to be stored",
            .standing = SC_HAZARD,
            .risk = "the next user of the browser, or of a CDN, may be given someone else's data",
            .advice = "narrow the pattern, or give these Cache-Control: no-store",
            .fix = {.cache_control = "no-store"},
        },
};

const ScCause *sc_cause(ScCauseId id)
{
    return &causes[id];
}

uint32_t sc_shortfalls_of(const ScExchange *exchange)
{
    const bool has_validator = sc_validators_any(sc_response_validators(exchange->response));
    const bool has_pragma = sc_list_has(sc_headers_get(exchange->response, "pragma"), "no-cache");
    return (has_validator ? 0 : SC_LACKS_VALIDATOR) | (has_pragma ? SC_HAS_PRAGMA : 0);
}

char *sc_cause_advice(const ScCause *cause, bool third_party, uint32_t shortfalls)
{
    const bool may_be_theirs = third_party && cause->standing != SC_FINE;
    const bool sets_header = strstr(cause->advice, "set Cache-Control") != NULL;
    const bool needs_etag = cause->fix.validator && (shortfalls & SC_LACKS_VALIDATOR);
    const bool needs_no_pragma = !cause->fix.validator && (shortfalls & SC_HAS_PRAGMA);
    return g_strconcat(may_be_theirs ? "if that site is yours, " : "",
                       sets_header && needs_etag ? "send an ETag; " : "",
                       sets_header && needs_no_pragma ? "drop Pragma; " : "", cause->advice, NULL);
}

static void give_validator(ScVisits *visits, ScFetch *fetch)
{
    ScExchange *exchange = &fetch->exchange;
    ScSpan etag =
        fetch->resource->new_etags ? sc_span("") : sc_response_validators(exchange->response).etag;
    sc_span_skip(&etag, "W/");
    g_autofree char *strong = etag.length > 0 ? g_strndup(etag.bytes, etag.length)
                                              : g_strdup(fetch->changed ? "\"new\"" : "\"same\"");
    sc_visits_set_header(visits, &exchange->response, "etag", strong);
    exchange->ignores_validators = false;
    exchange->old_protocol = false;
    if (exchange->status < 300 && exchange->status != 206)
        exchange->status = 200;
}

void sc_cause_fix(const ScCause *cause, ScVisits *visits, ScFetch *fetch)
{
    const ScFix *fix = &cause->fix;
    ScExchange *exchange = &fetch->exchange;
    if (fix->cache_control != NULL) {
        sc_visits_set_header(visits, &exchange->response, "cache-control", fix->cache_control);
        sc_visits_set_header(visits, &exchange->response, "pragma", "");
    }
    if (fix->validator)
        give_validator(visits, fetch);
    if (fix->no_buster) {
        const ScResource *resource = fetch->resource;
        const char *lasting = resource->unbusted != NULL ? resource->unbusted : resource->url;
        sc_fetch_rename(fetch, sc_visits_key(visits, sc_span(lasting), fetch->request.url));
    }
    if (fix->no_vary)
        sc_visits_set_header(visits, &exchange->response, "vary", "");
    if (fix->plain_request) {
        sc_visits_set_header(visits, &exchange->request, "cache-control", "");
        sc_visits_set_header(visits, &exchange->request, "pragma", "");
    }
    fetch->left_out |= fix->no_request;
}
