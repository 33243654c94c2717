#include "src/revisit/diagnosis.h"

#include "src/util/units.h"

#define NO_VALIDATOR "no ETag or Last-Modified"
#define HALF_A_YEAR (182 * G_TIME_SPAN_DAY)

typedef struct {
    const ScBrowser *browser;
    const ScResource *resource;
    const ScExchange *exchange;
    ScContent content;
    const char *personal; /* the sign of that, or NULL */
    ScDiagnosis result;
} Case;

void sc_blame(ScDiagnosis *result, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *clause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (result->blame[0] != '\0')
        g_strlcat(result->blame, "; ", sizeof result->blame);
    g_strlcat(result->blame, g_strdelimit(clause, "\n", ','), sizeof result->blame);
}

static ScLabel format_span(int64_t time)
{
    return sc_format_duration((double)time / G_USEC_PER_SEC);
}

static void blame_lifetime(ScDiagnosis *result, const ScStored *stored)
{
    const ScFreshness *freshness = &stored->freshness;
    const char *control = sc_headers_get(stored->response, "cache-control");
    if (freshness->basis == SC_BY_PRAGMA)
        sc_blame(result, "Pragma: no-cache");
    else if (freshness->basis == SC_BY_EXPIRES || freshness->basis == SC_BY_BAD_EXPIRES)
        sc_blame(result, "Expires: %.40s (lasts %s)", sc_headers_get(stored->response, "expires"),
                 format_span(freshness->lifetime).text);
    else if (freshness->basis == SC_BY_HEURISTIC)
        sc_blame(result, "no max-age, so %s guessed from Last-Modified",
                 format_span(freshness->lifetime).text);
    else if (freshness->basis == SC_BY_ASSUMPTION)
        sc_blame(result, "no headers in the HAR");
    else if (control == NULL)
        sc_blame(result, "no Cache-Control");
    else
        sc_blame(result, "Cache-Control: %.80s%s", control,
                 freshness->basis == SC_BY_NOTHING ? " (no max-age)" : "");

    if (freshness->lifetime > 0 &&
        freshness->initial_age >= MAX(freshness->lifetime / 4, G_TIME_SPAN_MINUTE))
        sc_blame(result, "already %s old on arrival", format_span(freshness->initial_age).text);
    if (stored->status >= 300)
        sc_blame(result, "status %u", stored->status);
}

static Case open_case(const ScBrowser *browser, const ScResource *resource,
                      const ScExchange *exchange)
{
    return (Case){
        .browser = browser,
        .resource = resource,
        .exchange = exchange,
        .content = sc_resource_content(resource, exchange),
        .personal = resource->personal != NULL ? resource->personal : sc_personal_sign(exchange),
    };
}

/* Whether the headers say in as many words that it is not to be used without a check. */
static bool is_always_checked(const ScFreshness *freshness)
{
    return freshness->lifetime == 0 && freshness->basis != SC_BY_NOTHING &&
           freshness->basis != SC_BY_HEURISTIC && freshness->basis != SC_BY_BAD_MAX_AGE;
}

/* The cause, where the kind of response settles it; else SC_CAUSE_COUNT. */
static ScCauseId cause_by_content(const Case *found, const ScFreshness *freshness)
{
    const uint16_t status = found->exchange->status;
    switch (found->content) {
    case SC_CONTENT_WORKER:
        return SC_CAUSE_WORKER;
    case SC_CONTENT_BEACON:
        return SC_CAUSE_BEACON;
    case SC_CONTENT_REDIRECT:
        return found->personal != NULL || is_always_checked(freshness) ? SC_CAUSE_PERSONAL
                                                                       : SC_CAUSE_REDIRECT;
    case SC_CONTENT_ERROR:
        if (found->resource->is_fixed && status == 404)
            return SC_CAUSE_FIXED_NAME;
        return status == 401 || status == 403 ? SC_CAUSE_PERSONAL : SC_CAUSE_BROKEN_LINK;
    default:
        return SC_CAUSE_COUNT;
    }
}

/* Why an unchanged body comes again in full; SC_CAUSE_COUNT if a 304 saves it. */
static ScCauseId cause_of_download(Case *found, const ScStored *stored, ScState state)
{
    if (!sc_stored_can_validate(stored, found->browser)) {
        sc_blame(&found->result, "a %u is never revalidated", stored->status);
        return SC_CAUSE_UNUSABLE_VALIDATOR;
    }
    if (!sc_validators_any(sc_stored_validators(stored, found->browser, state))) {
        if (stored->old_protocol) {
            sc_blame(&found->result, "HTTP/1.0, and no Last-Modified");
            return SC_CAUSE_UNUSABLE_VALIDATOR;
        }
        sc_blame(&found->result, state == SC_STATE_OTHER_VARIANT ? "no ETag" : NO_VALIDATOR);
        return found->personal != NULL ? SC_CAUSE_NO_VALIDATOR_PERSONAL : SC_CAUSE_NO_VALIDATOR;
    }
    if (found->resource->new_etags) {
        sc_blame(&found->result, "each response had another ETag");
        return SC_CAUSE_NEW_ETAG;
    }
    if (!found->exchange->ignores_validators)
        return SC_CAUSE_COUNT;
    sc_blame(&found->result, "the server never answers 304");
    return SC_CAUSE_IGNORED_VALIDATOR;
}

/* Only versioned code can be so plainly a file of the build that its headers are
 * worth doubting. */
static bool is_bundle(const Case *found)
{
    return found->content == SC_CONTENT_CODE && found->resource->version == SC_VERSIONED;
}

static ScCauseId cause_of_expiry(Case *found, const ScStored *stored)
{
    const ScFreshness *freshness = &stored->freshness;
    const ScCauseId download = cause_of_download(found, stored, SC_STATE_STALE);
    const bool checked = is_always_checked(freshness);
    const bool guarded = found->personal != NULL || found->resource->no_store;
    const bool long_lived = freshness->lifetime - freshness->initial_age >= HALF_A_YEAR;

    if (guarded && is_bundle(found) && !long_lived)
        return SC_CAUSE_VERSIONED_PERSONAL;
    if (guarded)
        return download != SC_CAUSE_COUNT ? download : SC_CAUSE_PERSONAL;
    if (freshness->basis == SC_BY_BAD_MAX_AGE)
        return SC_CAUSE_BAD_MAX_AGE;
    if (found->resource->version == SC_VERSIONED && !long_lived) {
        sc_blame(&found->result, "versioned, as %s", found->resource->evidence);
        /* max-age=0 is what many servers send when nobody has chosen anything. */
        return checked && freshness->basis != SC_BY_MAX_AGE ? SC_CAUSE_VERSIONED_CHECKED
                                                            : SC_CAUSE_VERSIONED;
    }
    if (found->resource->version == SC_MAYBE_VERSIONED && !long_lived)
        return SC_CAUSE_MAYBE_VERSIONED;
    if (download != SC_CAUSE_COUNT)
        return download;
    if (long_lived)
        return SC_CAUSE_LONG_LIVED;
    if (found->content == SC_CONTENT_PAGE || found->content == SC_CONTENT_DATA)
        return SC_CAUSE_CURRENT;
    if (found->resource->is_fixed)
        return SC_CAUSE_FIXED_NAME;
    return checked ? SC_CAUSE_UNVERSIONED_CHECKED : SC_CAUSE_UNVERSIONED;
}

static ScCauseId cause_of_absence(Case *found, const ScStored *response)
{
    if (response->freshness.basis == SC_BY_NO_STORE) {
        blame_lifetime(&found->result, response);
        if (is_bundle(found))
            return SC_CAUSE_VERSIONED_PERSONAL;
        return found->personal != NULL ? SC_CAUSE_PERSONAL : SC_CAUSE_NO_STORE;
    }
    if (response->status == 206 && !sc_stored_is_resumable(response, found->browser)) {
        sc_blame(&found->result, "a range with no strong validator");
        return SC_CAUSE_UNUSABLE_VALIDATOR;
    }
    sc_blame(&found->result, found->exchange->cut_short
                                 ? "the page stops reading it before its end"
                                 : "it was too large, evicted, or dropped by a write");
    return SC_CAUSE_NOT_KEPT;
}

/* The request asks for more than the entry's own state does. */
static ScCauseId cause_of_demand(Case *found, const ScStored *stored,
                                 const ScRequestDirectives *directives)
{
    if (directives->header != NULL)
        sc_blame(&found->result, "the request's %s", directives->header);
    else
        sc_blame(&found->result, directives->reloads ? "a reload" : "the request's Authorization");
    if (stored != NULL &&
        (directives->demand == SC_DEMAND_VALIDATE || directives->demand == SC_DEMAND_NOTHING)) {
        const ScCauseId download = cause_of_download(found, stored, SC_STATE_DOUBTED);
        if (download != SC_CAUSE_COUNT)
            return download;
    }
    if (directives->demand == SC_DEMAND_CONDITIONAL || directives->demand == SC_DEMAND_PASS)
        return SC_CAUSE_NOT_KEPT;
    if (found->content != SC_CONTENT_DATA)
        return SC_CAUSE_RELOAD;
    return found->personal != NULL ? SC_CAUSE_PERSONAL : SC_CAUSE_REQUEST_HEADER;
}

static ScCauseId cause_of_variant(Case *found, const ScStored *stored, ScSpan varied)
{
    sc_blame(&found->result, "Vary: %.*s", (int)MIN(varied.length, 80), varied.bytes);
    if (found->personal == NULL)
        return SC_CAUSE_VARY;
    const ScCauseId download = cause_of_download(found, stored, SC_STATE_OTHER_VARIANT);
    return download != SC_CAUSE_COUNT ? download : SC_CAUSE_PERSONAL;
}

/* For a GET of a page, data, code or media. */
static ScCauseId cause_by_entry(Case *found, const ScStored *stored, const ScStored *response,
                                int64_t now)
{
    const ScExchange *exchange = found->exchange;
    const ScRequestDirectives directives = sc_request_directives(found->browser, exchange);
    const bool goes_past =
        directives.demand != SC_DEMAND_NOTHING && directives.demand != SC_DEMAND_VALIDATE;
    if (goes_past && response->freshness.storable)
        return cause_of_demand(found, stored, &directives);
    if (stored == NULL)
        return cause_of_absence(found, response);

    if (stored->wipes & found->browser->wipes) {
        sc_blame(&found->result, "Clear-Site-Data, or a write to another URL, removed it");
        return SC_CAUSE_NOT_KEPT;
    }

    ScSpan varied = {"", 0};
    const ScState state = sc_stored_state(stored, exchange, &SC_NO_DIRECTIVES, now, &varied);
    if (state == SC_STATE_OTHER_VARIANT)
        return cause_of_variant(found, stored, varied);
    /* A request that only asks for a check is not to blame for one that was due anyway. */
    const ScState asked = sc_stored_state(stored, exchange, &directives, now, &varied);
    if (state != SC_STATE_STALE && (asked == SC_STATE_DOUBTED || asked == SC_STATE_RELOADED))
        return cause_of_demand(found, stored, &directives);
    if (state != SC_STATE_STALE && state != SC_STATE_GRACE) {
        sc_blame(&found->result, stored->held != NULL ? "only other ranges of it are stored"
                                                      : "the browser would not use its entry");
        return SC_CAUSE_NOT_KEPT;
    }
    blame_lifetime(&found->result, stored);
    const bool is_in_background = asked == SC_STATE_GRACE || exchange->is_refresh;
    return is_in_background ? SC_CAUSE_BACKGROUND : cause_of_expiry(found, stored);
}

static ScCauseId find_cause(Case *found, const ScFetch *fetch, const ScStored *stored, int64_t now)
{
    if (!sc_exchange_is(found->exchange, "GET")) {
        sc_blame(&found->result, "the method, %s", found->exchange->method);
        return SC_CAUSE_METHOD;
    }
    g_autoptr(ScStored) response = sc_stored_new(found->browser, found->exchange, now);
    const ScCauseId by_content = cause_by_content(found, &response->freshness);
    if (by_content != SC_CAUSE_COUNT) {
        blame_lifetime(&found->result, response);
        return by_content;
    }
    /* What is both personal and no-store is left as it is, buster and all. */
    const bool no_store = response->freshness.basis == SC_BY_NO_STORE;
    if (found->resource->unbusted != NULL && !(no_store && found->personal != NULL)) {
        sc_blame(&found->result, "a cache-buster in its query%s", no_store ? "; no-store" : "");
        return SC_CAUSE_BUSTED;
    }
    if (found->resource->is_signed && !no_store) {
        sc_blame(&found->result, "a signature and an expiry in its query");
        return SC_CAUSE_SIGNED;
    }
    const bool is_outdated = (fetch->changed || fetch->rebuilt) && stored != NULL &&
                             !sc_validators_come_from(sc_response_validators(stored->response),
                                                      sc_response_validators(response->response));
    if (is_outdated && fetch->rebuilt) {
        sc_blame(&found->result, "the same size, but new validators");
        return SC_CAUSE_REBUILT;
    }
    if (is_outdated || (fetch->is_new && stored == NULL && response->freshness.storable)) {
        sc_blame(&found->result, is_outdated ? "it has changed" : "its URL is new");
        return SC_CAUSE_DEPLOYED;
    }
    return cause_by_entry(found, stored, response, now);
}

ScDiagnosis sc_diagnose(const ScBrowser *browser, const ScFetch *fetch, const ScStored *stored,
                        int64_t now)
{
    Case found = open_case(browser, fetch->resource, &fetch->exchange);
    ScDiagnosis *result = &found.result;
    result->cause = find_cause(&found, fetch, stored, now);
    result->shortfalls = sc_shortfalls_of(&fetch->exchange);
    if (found.personal != NULL && result->cause != SC_CAUSE_BROKEN_LINK)
        sc_blame(result, "looks personal (%s)", found.personal);
    if (fetch->resource->third_party)
        g_strlcat(result->blame, " (from another site)", sizeof result->blame);
    return *result;
}

ScDiagnosis sc_diagnose_lifetime(const ScBrowser *browser, const ScExchange *response)
{
    g_autoptr(ScStored) stored = sc_stored_new(browser, response, 0);
    ScDiagnosis result = {.cause = SC_CAUSE_COUNT, .shortfalls = sc_shortfalls_of(response)};
    blame_lifetime(&result, stored);
    return result;
}
