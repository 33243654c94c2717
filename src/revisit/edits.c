#include "src/revisit/edits.h"

#include "cache/http/freshness.h"
#include "src/revisit/hazards.h"
#include "src/revisit/versions.h"

/* The headers whose effect can be simulated by changing one response. */
static const char *header_names(size_t index)
{
    static const char *const names[] = {
        "Cache-Control", "ETag", "Last-Modified", "Expires", "Pragma", "Vary", "Age", "Date", NULL};
    return names[index];
}

bool sc_edit_set(ScVisits *visits, const char *rule, bool *matched, GError **error)
{
    ScSpan rest = sc_span(rule);
    const ScSpan word = sc_span_next_word(&rest);
    const char *colon = memchr(rest.bytes, ':', rest.length);
    if (colon == NULL || strpbrk(rule, "\r\n") != NULL)
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "--set: \"%s\" is not a pattern and one header; write it like "
                       "'*.js Cache-Control: max-age=3600'",
                       rule);
    g_autofree char *pattern = g_strndup(word.bytes, word.length);
    g_autofree char *name = g_strstrip(g_strndup(rest.bytes, (size_t)(colon - rest.bytes)));
    g_autofree char *value = g_strstrip(g_strdup(colon + 1));
    size_t index;
    if (!sc_names_find(header_names, "caching header", name, &index, error))
        return SC_FAIL_AT(error, "--set: ");

    for (ScVisit visit = SC_FIRST; visit < SC_VISIT_COUNT; visit++) {
        SC_EACH_FETCH (fetch, visits->fetches[visit]) {
            if (!sc_name_matches(pattern, fetch->resource->url))
                continue;
            sc_visits_set_header(visits, &fetch->exchange.response, name, value);
            *matched = true;
        }
    }
    return true;
}

/* Last-Modified moves by only a second, so that a lifetime guessed from it stays as recorded. */
static void change_validators(ScVisits *visits, const ScBrowser *browser, ScHeaders **response)
{
    const ScValidators old = sc_response_validators(*response);
    if (old.etag.length > 0) {
        g_autofree char *etag = g_strdup_printf("%.*s-new", (int)old.etag.length, old.etag.bytes);
        sc_visits_set_header(visits, response, "etag", etag);
    }
    if (old.modified.length == 0)
        return;
    int64_t time = 0;
    sc_header_date(browser, *response, "last-modified", &time);
    g_autoptr(GDateTime) later = g_date_time_new_from_unix_utc(time / G_USEC_PER_SEC + 1);
    g_autofree char *date =
        later != NULL ? g_date_time_format(later, "%a, %d %b %Y %H:%M:%S GMT") : g_strdup("new");
    sc_visits_set_header(visits, response, "last-modified", date);
}

/* A new service worker fills its cache again. */
static void reinstall_worker(ScVisits *visits)
{
    bool is_new = false;
    SC_EACH_FETCH (fetch, visits->fetches[SC_RETURN]) {
        is_new |= fetch->resource->worker && (fetch->changed || fetch->is_new);
        if (fetch->is_precache && is_new)
            fetch->left_out = false;
    }
}

bool sc_edit_deploy(ScVisits *visits, const ScBrowser *browser, const char *pattern)
{
    bool matched = false;
    SC_EACH_FETCH (fetch, visits->fetches[SC_RETURN]) {
        if (!sc_name_matches(pattern, fetch->resource->url))
            continue;
        matched = true;
        if (fetch->changed || fetch->is_new)
            continue;
        if (fetch->resource->version != SC_UNVERSIONED) {
            fetch->is_new = true;
            fetch->old_key = fetch->request.url;
            sc_fetch_rename(fetch, sc_visits_new_key(visits, fetch->old_key));
        } else {
            fetch->changed = true;
            if (!sc_has_fixed_date(browser, &fetch->exchange))
                change_validators(visits, browser, &fetch->exchange.response);
        }
    }
    reinstall_worker(visits);
    return matched;
}

ScVisits *sc_edit_upgrade(const ScRecordedSite *old, const ScRecordedSite *site,
                          const ScResource *const *partners, const ScVisits *visits)
{
    ScVisits *upgrade = sc_visits_copy(old->visits, visits);
    g_autofree const ScExchange **responses =
        sc_recorded_site_responses(old, old->visits, SC_FIRST);

    SC_EACH_FETCH (fetch, upgrade->fetches[SC_FIRST]) {
        fetch->resource = NULL;
    }
    SC_EACH_FETCH (fetch, upgrade->fetches[SC_RETURN]) {
        const ScUrl *key = fetch->request.url;
        const ScResource *resource = fetch->resource;
        const ScResource *partner =
            resource->unbusted == NULL && !resource->is_signed ? partners[resource->id] : NULL;
        sc_fetch_rename(fetch, sc_visits_key(upgrade, (ScSpan){key->text, key->url_length}, key));
        if (partner == NULL || strcmp(sc_recorded_site_local_url(site, resource->url),
                                      sc_recorded_site_local_url(old, partner->url)) != 0) {
            fetch->is_new = true;
            fetch->old_key = partner != NULL ? partner->key : NULL;
            continue;
        }
        /* The old site was recorded at another origin, which is taken to be the same. */
        if (fetch->request.url->visits == 0)
            sc_fetch_rename(fetch, partner->key);
        const ScBodyChange change =
            sc_body_change(resource, responses[partner->id], &fetch->exchange);
        fetch->changed = change == SC_BODY_CHANGED || resource->same_date;
        fetch->rebuilt = change == SC_BODY_REBUILT;
    }
    reinstall_worker(upgrade);
    return upgrade;
}
