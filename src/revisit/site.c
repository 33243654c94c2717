#include "src/revisit/site.h"

#include "cache/http/stored.h"
#include "src/util/units.h"

static void list_first_visit(ScRecordedSite *site)
{
    g_autoptr(GHashTable) by_url = g_hash_table_new(g_str_hash, g_str_equal);
    const ScUrl *page = sc_urls_get(site->catalog->urls, 0);
    ScRequest request;
    for (uint64_t at = 0; sc_recording_read(site->recording, at, &request, 1) > 0; at++) {
        g_autofree char *url = sc_text_url(request.url, false);
        ScResource *resource = g_hash_table_lookup(by_url, url);
        if (resource == NULL) {
            resource = sc_resource_new(site->rules, &request, page);
            resource->id = site->resources->len;
            g_ptr_array_add(site->resources, resource);
            g_hash_table_insert(by_url, resource->url, resource);
        }
        sc_resource_observe(resource, request.http);
        const ScFetch fetch = {.resource = resource, .request = request, .exchange = *request.http};
        g_array_append_val(site->visits->fetches[SC_FIRST], fetch);
    }
}

/* Whether Vary names a header that could choose between two bodies. */
static bool has_variants(const ScExchange *exchange)
{
    const char *vary = sc_headers_get(exchange->response, "vary");
    for (ScSpan name; sc_list_next(&vary, &name);)
        if (!sc_span_is_among(name, "accept-encoding origin"))
            return true;
    return false;
}

static bool is_same_variant(const ScBrowser *browser, const ScExchange *last,
                            const ScExchange *next)
{
    g_autoptr(ScStored) stored = sc_stored_new(browser, last, 0);
    ScSpan varied;
    return sc_stored_state(stored, next, &SC_NO_DIRECTIVES, 0, &varied) != SC_STATE_OTHER_VARIANT;
}

/* Takes in what two responses for @resource show together. */
static void compare_responses(ScResource *resource, const ScExchange *last, const ScExchange *next,
                              bool same_variant, bool is_first_pair)
{
    const ScSpan etags[] = {sc_response_validators(last->response).etag,
                            sc_response_validators(next->response).etag};
    const ScSpan types[] = {sc_response_type(last), sc_response_type(next)};
    const bool other_type =
        types[0].length > 0 && types[1].length > 0 && !sc_span_equal(types[0], types[1]);
    const bool other_etag = etags[0].length > 0 && etags[1].length > 0 &&
                            !sc_span_equal(etags[0], etags[1]) && !other_type && same_variant;
    resource->two_types |= other_type && !has_variants(last);
    resource->new_etags = other_etag && (is_first_pair || resource->new_etags);
}

static void compare_repeats(ScRecordedSite *site)
{
    g_autofree const ScExchange **last = g_new0(const ScExchange *, site->resources->len);
    g_autofree uint32_t *pairs = g_new0(uint32_t, site->resources->len);
    SC_EACH_FETCH (fetch, site->visits->fetches[SC_FIRST]) {
        const uint32_t id = fetch->resource->id;
        if (!sc_exchange_is(&fetch->exchange, "GET") || fetch->exchange.status != 200 ||
            fetch->exchange.intercepted != NULL)
            continue;
        if (last[id] != NULL && fetch->exchange.seen != SC_SEEN_HIT)
            compare_responses(site->resources->pdata[id], last[id], &fetch->exchange,
                              is_same_variant(site->config.browser, last[id], &fetch->exchange),
                              pairs[id]++ == 0);
        last[id] = &fetch->exchange;
    }
}

/* A worker's own requests have its script as their Referer; those that it passes on for a page
 * keep the page's. */
static void mark_precache(ScRecordedSite *site)
{
    g_autoptr(GHashTable) workers = g_hash_table_new(g_str_hash, g_str_equal);
    SC_EACH_FETCH (fetch, site->visits->fetches[SC_FIRST]) {
        const char *referer = sc_headers_get(fetch->exchange.request, "referer");
        if (fetch->resource->worker)
            g_hash_table_add(workers, fetch->resource->url);
        else
            fetch->is_precache = referer != NULL && g_hash_table_contains(workers, referer);
    }
}

/* Nothing has changed since the first visit ended, so a URL that changed within it is answered as
 * it was the @last time (which may be NULL), unless that was for another variant. */
static void take_last_response(const ScBrowser *browser, ScExchange *exchange,
                               const ScExchange *last)
{
    if (last == NULL || !sc_exchange_is(exchange, "GET") ||
        sc_headers_get(exchange->request, "range") != NULL ||
        !is_same_variant(browser, last, exchange))
        return;
    exchange->status = last->status;
    exchange->response = last->response;
    exchange->response_unknown = last->response_unknown;
    exchange->size = last->size;
    exchange->size_unknown = last->size_unknown;
    exchange->cut_short = last->cut_short;
    exchange->asked = last->asked;
    exchange->answered = last->answered;
    exchange->ignores_validators = last->ignores_validators;
    exchange->warm = last->warm;
}

/* What aged in the recording browser's cache would come new from the origin. */
static void make_new(const ScBrowser *browser, ScExchange *exchange)
{
    if (exchange->warm &&
        sc_header_date(browser, exchange->response, "date", &exchange->answered) == SC_PRESENT)
        exchange->asked = exchange->answered;
    exchange->warm = false;
}

static void list_return_visit(ScRecordedSite *site)
{
    const ScBrowser *browser = site->config.browser;
    g_autoptr(GHashTable) last = g_hash_table_new(NULL, NULL);
    SC_EACH_FETCH (fetch, site->visits->fetches[SC_FIRST]) {
        if (sc_fetch_shows_origin(fetch))
            g_hash_table_insert(last, (void *)fetch->request.url, (void *)fetch->request.http);
    }
    SC_EACH_FETCH (fetch, site->visits->fetches[SC_FIRST]) {
        ScFetch again = *fetch;
        if (again.exchange.request_on_return != NULL)
            again.exchange.request = again.exchange.request_on_return;
        take_last_response(browser, &again.exchange, g_hash_table_lookup(last, fetch->request.url));
        make_new(browser, &again.exchange);
        make_new(browser, &fetch->exchange);
        again.exchange.seen = SC_SEEN_NOTHING;
        again.request.size = again.exchange.size;
        again.left_out = fetch->is_precache;
        if (fetch->resource->new_etags)
            sc_visits_set_header(
                site->visits, &again.exchange.response, "etag",
                sc_label("\"new %u\"", site->visits->fetches[SC_RETURN]->len).text);
        if (fetch->resource->unbusted != NULL || fetch->resource->is_signed)
            sc_fetch_rename(&again, sc_visits_new_key(site->visits, fetch->request.url));
        site->unknown += again.exchange.response_unknown;
        g_array_append_val(site->visits->fetches[SC_RETURN], again);
    }
}

/* A reader's @warning begins with the path of a file. Reports are passed on, so they do not say
 * where on this machine @paths are. A file descriptor's number would tell nobody anything. */
static const char *without_folders(const char *warning, const char *const *paths)
{
    const char *rest = warning;
    if (g_str_has_prefix(warning, "/dev/fd/") && strchr(warning, ' ') != NULL)
        return strchr(warning, ' ') + 1;
    for (; *paths != NULL; paths++) {
        g_autofree char *folder = g_path_get_dirname(*paths);
        if (g_path_is_absolute(*paths) && g_str_has_prefix(warning, *paths))
            rest = MAX(rest, warning + strlen(folder));
    }
    return rest + strspn(rest, "/");
}

/* A request that was cut off and then made again is no loss. */
static void list_unanswered(ScRecordedSite *site, const GPtrArray *keys)
{
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint id = 0; id < site->resources->len; id++)
        g_hash_table_add(known, ((ScResource *)site->resources->pdata[id])->url);
    const ScUrl *page = sc_urls_get(site->catalog->urls, 0);
    for (guint i = 0; i < keys->len; i++) {
        const char *key = keys->pdata[i];
        if (!g_hash_table_add(known, (void *)key))
            continue;
        const ScRequest request = {.url = sc_urls_intern(site->catalog->urls, key, strlen(key)),
                                   .http = &(ScExchange){.method = "GET"}};
        g_ptr_array_add(site->unanswered, sc_resource_new(site->rules, &request, page));
    }
}

ScRecordedSite *sc_recorded_site_read(const char *const *paths, const ScSettings *settings,
                                      GError **error)
{
    ScTraceOptions options = sc_settings_trace(settings);
    g_autoptr(ScRecordedSite) site = g_new0(ScRecordedSite, 1);
    site->catalog = sc_catalog_new(&options);
    site->recording = sc_recording_new(site->catalog);
    site->rules = sc_name_rules_new();
    site->resources = g_ptr_array_new_with_free_func((GDestroyNotify)sc_resource_free);
    site->unanswered = g_ptr_array_new_with_free_func((GDestroyNotify)sc_resource_free);
    site->visits = sc_visits_new(site->catalog->urls);
    site->warnings = g_ptr_array_new_with_free_func(g_free);

    g_autoptr(ScStream) stream = sc_stream_open(paths, &options, site->catalog, error);
    if (stream == NULL || !sc_recording_append_stream(site->recording, stream, error))
        return NULL;
    site->config = sc_settings_cache(settings, sc_catalog_distinct_urls(site->catalog));
    /* Neither the tree nor the gate changes an outcome, and only outcomes are shown. */
    site->config.index = SC_INDEX_HASH;
    site->config.gate.kind = SC_FILTER_NONE;
    list_first_visit(site);
    compare_repeats(site);
    mark_precache(site);
    list_return_visit(site);

    const ScReaderInfo *info = sc_stream_info(stream);
    list_unanswered(site, info->unanswered);
    for (guint i = 0; i < info->warnings->len; i++)
        g_ptr_array_add(site->warnings, g_strdup(without_folders(info->warnings->pdata[i], paths)));
    return g_steal_pointer(&site);
}

void sc_recorded_site_free(ScRecordedSite *site)
{
    g_ptr_array_unref(site->warnings);
    sc_visits_free(site->visits);
    g_ptr_array_unref(site->unanswered);
    g_ptr_array_unref(site->resources);
    sc_name_rules_free(site->rules);
    sc_recording_free(site->recording);
    sc_catalog_free(site->catalog);
    g_free(site);
}

const char *sc_recorded_site_local_url(const ScRecordedSite *site, const char *url)
{
    const char *home = ((const ScResource *)site->resources->pdata[0])->url;
    const size_t origin_length = (size_t)(sc_name_target(home) - home);
    const bool is_home = strncmp(url, home, origin_length) == 0 && url[origin_length] == '/';
    return is_home ? url + origin_length : url;
}

static char *pairing_name(const ScRecordedSite *site, const ScResource *resource, bool exact)
{
    if (exact)
        return g_strdup(sc_recorded_site_local_url(site, resource->url));
    const char *url = sc_recorded_site_local_url(
        site, resource->unbusted != NULL ? resource->unbusted : resource->url);
    if (resource->is_signed)
        return g_strndup(url, strcspn(url, "?"));
    if (resource->look == SC_LOOK_PLAIN)
        return g_strdup(url);
    const char *target = sc_name_target(url);
    g_autofree char *plain = sc_name_without_version(site->rules, target);
    return g_strdup_printf("%.*s%s", (int)(target - url), url, plain);
}

/* Pairs those still without a partner. Several of one name are paired in order of request. */
static void pair_by_name(const ScRecordedSite *site, const ScRecordedSite *other, bool exact,
                         const ScResource **partners, bool *taken)
{
    g_autoptr(GHashTable) waiting =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_queue_free);
    for (guint id = 0; id < other->resources->len; id++) {
        if (taken[id])
            continue;
        g_autofree char *name = pairing_name(other, other->resources->pdata[id], exact);
        if (!g_hash_table_contains(waiting, name))
            g_hash_table_insert(waiting, g_strdup(name), g_queue_new());
        g_queue_push_tail(g_hash_table_lookup(waiting, name), other->resources->pdata[id]);
    }
    for (guint id = 0; id < site->resources->len; id++) {
        if (partners[id] != NULL)
            continue;
        g_autofree char *name = pairing_name(site, site->resources->pdata[id], exact);
        GQueue *queue = g_hash_table_lookup(waiting, name);
        partners[id] = queue != NULL ? g_queue_pop_head(queue) : NULL;
        if (partners[id] != NULL)
            taken[partners[id]->id] = true;
    }
}

const ScResource **sc_recorded_site_pair(const ScRecordedSite *site, const ScRecordedSite *other)
{
    const ScResource **partners = g_new0(const ScResource *, site->resources->len);
    g_autofree bool *taken = g_new0(bool, other->resources->len);
    pair_by_name(site, other, true, partners, taken);
    pair_by_name(site, other, false, partners, taken);
    return partners;
}

const ScExchange **sc_recorded_site_responses(const ScRecordedSite *site, const ScVisits *visits,
                                              ScVisit visit)
{
    const ScExchange **responses = g_new0(const ScExchange *, site->resources->len);
    SC_EACH_FETCH (fetch, visits->fetches[visit]) {
        if (responses[fetch->resource->id] == NULL || sc_fetch_shows_origin(fetch))
            responses[fetch->resource->id] = &fetch->exchange;
    }
    return responses;
}
