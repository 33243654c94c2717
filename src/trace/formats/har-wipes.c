/* Two kinds of response remove the entries of other URLs. A cache sees one key at a time, so each
 * request is told here whether such a response comes before the next request for its key. */
#include "src/trace/formats/har.h"

/* The entries are read from last to first. Each table holds the nearest later entry of a kind. */
typedef struct {
    const ScHar *har;
    GHashTable *requests; /* by slot */
    GHashTable *clears;   /* by origin, and by origin and top-level site */
    GHashTable *writes;   /* by the key that they name */
} Future;

static const char *origin_of(const ScHar *har, const char *key)
{
    return sc_har_intern(har, "%.*s", (int)sc_har_origin(key).length, key);
}

/* Browsers obey the header only where the connection is safe from tampering. */
static bool clears_cache(const ScHarEntry *entry, const char *origin)
{
    const char *types = sc_har_response_header(entry, "clear-site-data");
    return (sc_list_has(types, "\"cache\"") || sc_list_has(types, "\"*\"")) &&
           entry->record.http->seen != SC_SEEN_HIT &&
           g_regex_match_simple("^(https:.*|http://(localhost|127\\.0\\.0\\.1|\\[::1\\])(:\\d+)?)$",
                                origin, 0, 0);
}

static void note_write(const Future *future, const ScHarEntry *entry, const char *header)
{
    const char *location = sc_har_response_header(entry, header);
    g_autofree char *url =
        location != NULL ? g_uri_resolve_relative(entry->key, location, G_URI_FLAGS_ENCODED, NULL)
                         : NULL;
    const char *key = url != NULL ? sc_har_key(future->har, sc_span(url)) : NULL;
    if (key != NULL && sc_span_equal(sc_har_origin(key), sc_har_origin(entry->key)))
        g_hash_table_insert(future->writes, (void *)key, (void *)entry);
}

static bool comes_before(const ScHarEntry *wipe, const ScHarEntry *next_request)
{
    return wipe != NULL && (next_request == NULL || wipe < next_request);
}

void sc_har_find_wipes(const ScHar *har)
{
    g_autoptr(GHashTable) requests = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) clears = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) writes = g_hash_table_new(NULL, NULL);
    const Future future = {har, requests, clears, writes};
    for (guint i = har->entries->len; i-- > 0;) {
        ScHarEntry *entry = sc_har_entry(har, i);
        ScExchange *exchange = entry->record.http;
        const char *origin = origin_of(har, entry->key);
        const ScHarEntry *next = g_hash_table_lookup(requests, entry->slot);
        const char *in_site = sc_har_intern(har, "%s %s", origin, entry->site);
        if (comes_before(g_hash_table_lookup(clears, in_site), next))
            exchange->wipes |= SC_WIPE_SITE_DATA;
        else if (comes_before(g_hash_table_lookup(clears, origin), next))
            exchange->wipes |= SC_WIPE_OTHER_SITE;
        if (comes_before(g_hash_table_lookup(writes, entry->key), next))
            exchange->wipes |= SC_WIPE_LOCATION;

        g_hash_table_insert(requests, (void *)entry->slot, entry);
        if (clears_cache(entry, origin)) {
            g_hash_table_insert(clears, (void *)origin, entry);
            g_hash_table_insert(clears, (void *)in_site, entry);
        }
        if (!sc_exchange_is_safe(exchange)) {
            note_write(&future, entry, "location");
            note_write(&future, entry, "content-location");
        }
    }
}
