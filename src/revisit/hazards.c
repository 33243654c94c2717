#include "src/revisit/hazards.h"

#include "src/util/units.h"

/* A longer wait for a deploy to reach everyone is a hazard. */
#define LONGEST_SAFE_LIFETIME G_TIME_SPAN_HOUR

/* Build tools stamp files with a day in 1970, 1980 or 1985, or with the first second of 2000. */
#define YEAR_2000 (INT64_C(946684800) * G_USEC_PER_SEC)
#define YEAR_1990 (INT64_C(631152000) * G_USEC_PER_SEC)

typedef struct {
    const ScBrowser *browser;
    const ScResource *resource;
    const ScExchange *response;
    ScContent content;
    ScFreshness freshness;
    ScDiagnosis result; /* which begins by blaming the lifetime */
} Suspect;

bool sc_has_fixed_date(const ScBrowser *browser, const ScExchange *response)
{
    int64_t date = 0;
    return sc_header_date(browser, response->response, "last-modified", &date) == SC_PRESENT &&
           (date < YEAR_1990 || date == YEAR_2000) && sc_response_is_dated(response);
}

static bool is_private(const ScExchange *exchange)
{
    return sc_list_has(sc_headers_get(exchange->response, "cache-control"), "private");
}

/* Whether --set has let a cache keep it longer, or let shared caches keep it. */
static bool is_exposed(Suspect *suspect, const ScExchange *recorded)
{
    const ScResource *resource = suspect->resource;
    g_autoptr(ScStored) before = sc_stored_new(suspect->browser, recorded, 0);
    const bool lost_private = is_private(recorded) && !is_private(suspect->response);
    if (suspect->freshness.lifetime <= (lost_private ? 0 : before->freshness.lifetime))
        return false;
    if (resource->personal != NULL)
        sc_blame(&suspect->result, "looked personal as recorded (%s)", resource->personal);
    else if (resource->no_store)
        sc_blame(&suspect->result, "it was recorded with no-store");
    return resource->personal != NULL || resource->no_store;
}

/* What is wrong with the response itself, however long it is kept. */
static ScCauseId find_wrong_answer(Suspect *suspect, const ScExchange *recorded)
{
    const ScExchange *response = suspect->response;
    const bool for_code = sc_resource_is_for_code(suspect->resource, response);
    if (suspect->content == SC_CONTENT_ERROR) {
        if (suspect->freshness.lifetime > (for_code ? 0 : LONGEST_SAFE_LIFETIME) &&
            response->status != 410)
            return SC_CAUSE_KEPT_ERROR;
        return for_code ? SC_CAUSE_MISSING_CODE : SC_CAUSE_COUNT;
    }
    if (for_code && response->status == 200 &&
        sc_span_is(sc_response_type(response), "text/html")) {
        sc_blame(&suspect->result, "Content-Type: text/html");
        return SC_CAUSE_PAGE_FOR_CODE;
    }
    const bool sets_vary = g_strcmp0(sc_headers_get(response->response, "vary"),
                                     sc_headers_get(recorded->response, "vary")) != 0;
    if (suspect->resource->two_types && suspect->freshness.storable && !sets_vary) {
        sc_blame(&suspect->result, "its Content-Type differed between requests");
        return SC_CAUSE_NO_VARY;
    }
    return SC_CAUSE_COUNT;
}

/* Data that a script reads, as against a download. */
static bool is_text(const ScExchange *response)
{
    const ScSpan type = sc_response_type(response);
    return sc_span_mentions(type, "json") || sc_span_mentions(type, "xml") ||
           sc_span_mentions(type, "text/") || sc_span_mentions(type, "manifest");
}

/* The hazard that there is if it stays in use after it has changed. */
static ScCauseId harm_of_staleness(const Suspect *suspect)
{
    const ScResource *resource = suspect->resource;
    const bool is_renamed =
        resource->version == SC_VERSIONED ||
        (resource->version == SC_MAYBE_VERSIONED && resource->look != SC_LOOK_RELEASE);
    if (suspect->content == SC_CONTENT_WORKER)
        return SC_CAUSE_STALE_WORKER;
    if (is_renamed || resource->unbusted != NULL || resource->is_signed)
        return SC_CAUSE_COUNT;
    if (suspect->content == SC_CONTENT_PAGE)
        return SC_CAUSE_STALE_PAGE;
    if (suspect->content == SC_CONTENT_CODE)
        return SC_CAUSE_STALE_CODE;
    const bool is_data = is_text(suspect->response) || sc_name_matches("*.json", resource->url) ||
                         sc_name_matches("*.webmanifest", resource->url);
    return suspect->content == SC_CONTENT_DATA && is_data ? SC_CAUSE_STALE_DATA : SC_CAUSE_COUNT;
}

static ScCauseId find_staleness(Suspect *suspect)
{
    const ScCauseId harm = harm_of_staleness(suspect);
    const ScFreshness *freshness = &suspect->freshness;
    const int64_t lifetime = freshness->lifetime + freshness->grace;
    if (harm == SC_CAUSE_COUNT || !freshness->storable)
        return SC_CAUSE_COUNT;
    if (suspect->resource->same_date || sc_has_fixed_date(suspect->browser, suspect->response)) {
        sc_blame(&suspect->result, "Last-Modified: %.40s",
                 sc_headers_get(suspect->response->response, "last-modified"));
        return SC_CAUSE_FIXED_DATE;
    }
    /* A guess is short for a file that was just built, but grows for as long as the file stays. */
    if (freshness->basis == SC_BY_HEURISTIC)
        sc_blame(&suspect->result, "the guess grows with the file's age");
    else if (lifetime > LONGEST_SAFE_LIFETIME)
        sc_blame(&suspect->result, "stale for up to %s",
                 sc_format_duration((double)lifetime / G_USEC_PER_SEC).text);
    else
        return SC_CAUSE_COUNT;
    if (suspect->resource->evidence != NULL)
        sc_blame(&suspect->result, "%s", suspect->resource->evidence);
    return harm;
}

static ScCauseId find_hazard(Suspect *suspect, const ScExchange *recorded)
{
    if (!sc_exchange_is(suspect->response, "GET") || suspect->response->response_unknown)
        return SC_CAUSE_COUNT;
    if (is_exposed(suspect, recorded))
        return SC_CAUSE_EXPOSED;
    if (suspect->resource->third_party)
        return SC_CAUSE_COUNT;
    const ScCauseId wrong = find_wrong_answer(suspect, recorded);
    return wrong != SC_CAUSE_COUNT ? wrong : find_staleness(suspect);
}

ScDiagnosis sc_hazard_of(const ScBrowser *browser, const ScResource *resource,
                         const ScExchange *response, const ScExchange *recorded)
{
    g_autoptr(ScStored) stored = sc_stored_new(browser, response, 0);
    Suspect suspect = {
        .browser = browser,
        .resource = resource,
        .response = response,
        .content = sc_resource_content(resource, response),
        .freshness = stored->freshness,
        .result = sc_diagnose_lifetime(browser, response),
    };
    suspect.result.cause = find_hazard(&suspect, recorded);
    return suspect.result;
}
