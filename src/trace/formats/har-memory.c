/* In front of its HTTP cache a browser keeps the parts of recent pages in memory. Mostly that
 * obeys the same headers. This marks the requests for which it does not. */
#include "src/trace/formats/har.h"

static bool is_image(const ScHarEntry *entry)
{
    ScSpan accept = sc_first_line(sc_har_request_header(entry, "accept"));
    ScSpan type = sc_first_line(sc_har_response_header(entry, "content-type"));
    return sc_span_skip(&accept, "image/") || sc_span_skip(&type, "image/");
}

static bool is_same_document(const ScHarEntry *a, const ScHarEntry *b)
{
    return a->opener != NULL && a->opener == b->opener && a->frame == b->frame &&
           g_strcmp0(sc_har_request_header(a, "referer"), sc_har_request_header(b, "referer")) == 0;
}

void sc_har_find_reuse(const ScHar *har)
{
    g_autoptr(GHashTable) latest = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < har->entries->len; i++) {
        const ScHarEntry *entry = sc_har_entry(har, i);
        const ScHarEntry *earlier = g_hash_table_lookup(latest, entry->slot);
        ScExchange *exchange = entry->record.http;
        g_hash_table_insert(latest, (void *)entry->slot, (void *)entry);
        if (earlier == NULL || exchange->is_refresh)
            continue;
        if (entry->is_icon)
            exchange->reuse |= SC_REUSE_ICON;
        if (entry->purpose == SC_FOR_PART && earlier->purpose == SC_FOR_PART) {
            if (entry->stay != NULL && entry->stay == earlier->stay && !sc_har_is_redirect(earlier))
                exchange->reuse |= SC_REUSE_PART;
            if (is_image(entry) && is_same_document(entry, earlier))
                exchange->reuse |= SC_REUSE_IMAGE;
        }
        earlier->record.http->next_reuse = exchange->reuse;
    }
}
