#include "src/revisit/visits.h"

ScVisits *sc_visits_new(ScUrls *keys)
{
    ScVisits *visits = g_new0(ScVisits, 1);
    for (ScVisit visit = SC_FIRST; visit < SC_VISIT_COUNT; visit++)
        visits->fetches[visit] = g_array_new(false, false, sizeof(ScFetch));
    visits->keys = keys;
    visits->made = g_ptr_array_new_with_free_func((GDestroyNotify)sc_headers_unref);
    return visits;
}

ScVisits *sc_visits_copy(const ScVisits *first, const ScVisits *again)
{
    ScVisits *copy = sc_visits_new(first->keys);
    for (ScVisit visit = SC_FIRST; visit < SC_VISIT_COUNT; visit++) {
        const GArray *fetches = (visit == SC_FIRST ? first : again)->fetches[visit];
        g_array_append_vals(copy->fetches[visit], fetches->data, fetches->len);
    }
    return copy;
}

void sc_visits_free(ScVisits *visits)
{
    for (ScVisit visit = SC_FIRST; visit < SC_VISIT_COUNT; visit++)
        g_array_unref(visits->fetches[visit]);
    g_ptr_array_unref(visits->made);
    g_free(visits);
}

void sc_visits_set_header(ScVisits *visits, ScHeaders **headers, const char *name,
                          const char *value)
{
    if (*value != '\0') {
        g_autofree char *line = g_strconcat(name, ":", value, NULL);
        g_autoptr(ScHeaders) change = sc_headers_parse(line, strlen(line), NULL);
        *headers = sc_headers_merge(*headers, change, NULL);
    } else if (sc_headers_get(*headers, name) != NULL) {
        *headers = sc_headers_merge(NULL, *headers, (const char *const[]){name, NULL});
    } else {
        return;
    }
    g_ptr_array_add(visits->made, *headers);
}

const ScUrl *sc_visits_key(ScVisits *visits, ScSpan url, const ScUrl *key)
{
    g_autoptr(GString) text = g_string_new_len(url.bytes, (gssize)url.length);
    g_string_append_len(text, key->text + key->url_length, key->length - key->url_length);
    ScUrl *made = sc_urls_intern(visits->keys, text->str, text->len);
    made->url_length = (uint32_t)url.length;
    return made;
}

/* No recorded key has a fragment. */
const ScUrl *sc_visits_new_key(ScVisits *visits, const ScUrl *key)
{
    g_autoptr(GString) url = g_string_new_len(key->text, key->url_length);
    g_string_append(url, "#new");
    return sc_visits_key(visits, (ScSpan){url->str, url->len}, key);
}

void sc_fetch_rename(ScFetch *fetch, const ScUrl *key)
{
    fetch->request.url = key;
    fetch->request.id = key->id;
}

bool sc_fetch_shows_origin(const ScFetch *fetch)
{
    const ScExchange *exchange = &fetch->exchange;
    return sc_exchange_is(exchange, "GET") && exchange->seen != SC_SEEN_HIT &&
           exchange->intercepted == NULL && exchange->status != 304 &&
           sc_headers_get(exchange->request, "range") == NULL;
}
