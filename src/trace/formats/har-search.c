/* No-Vary-Search lets a response stand for other URLs that differ only in their query. Such a
 * request is given the URL under which the response is stored. */
#include "cache/http/browser.h"
#include "cache/http/no-vary-search.h"
#include "src/trace/formats/har.h"

typedef struct {
    const ScHar *har;
    GHashTable *rules;   /* the ScSearchRule of the last response, for each path in a partition */
    GHashTable *holders; /* for each set of equivalent URLs, the first one that was stored */
} Joiner;

static const char *in_partition(const ScHar *har, const ScHarEntry *entry, ScSpan url)
{
    const char *partition = entry->record.partition;
    return sc_har_intern(har, "%.*s %s", (int)url.length, url.bytes,
                         partition != NULL ? partition : "");
}

/* The same for all URLs with this @path that @rule makes equivalent to the entry's. */
static const char *set_of(const ScHar *har, const ScHarEntry *entry, const char *path,
                          const ScSearchRule *rule)
{
    const char *mark = strchr(entry->key, '?');
    g_autofree char *query = sc_search_rule_apply(rule, mark != NULL ? mark + 1 : "");
    return sc_har_intern(har, "%s?%s", path, query);
}

static void join(const Joiner *joiner, ScHarEntry *entry)
{
    const ScHar *har = joiner->har;
    const char *header = sc_har_response_header(entry, "no-vary-search");
    if (header == NULL && g_hash_table_size(joiner->rules) == 0)
        return;
    const char *path = in_partition(har, entry, (ScSpan){entry->key, strcspn(entry->key, "?")});
    const ScSearchRule *rule = g_hash_table_lookup(joiner->rules, path);
    const char *holder =
        rule != NULL ? g_hash_table_lookup(joiner->holders, set_of(har, entry, path, rule)) : NULL;

    if (entry->status == 200 && entry->has_headers) {
        bool stored = !sc_list_has(sc_har_response_header(entry, "cache-control"), "no-store");
        ScSearchRule *next = stored ? sc_search_rule_parse(header) : NULL;
        if (next != NULL)
            g_hash_table_insert(joiner->holders, (void *)set_of(har, entry, path, next),
                                (void *)(holder != NULL ? holder : entry->key));
        g_hash_table_insert(joiner->rules, (void *)path, next);
    }
    if (holder == NULL || holder == entry->key)
        return;
    entry->key = holder;
    if (har->file->options->keying & SC_KEY_NO_VARY_SEARCH) {
        entry->record.url = holder;
        entry->record.url_length = (uint32_t)strlen(holder);
        entry->record.http->other_query = true;
    }
}

void sc_har_join_queries(const ScHar *har)
{
    g_autoptr(GHashTable) rules =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)sc_search_rule_free);
    g_autoptr(GHashTable) holders = g_hash_table_new(NULL, NULL);
    const Joiner joiner = {har, rules, holders};
    for (guint i = 0; i < har->entries->len; i++) {
        ScHarEntry *entry = sc_har_entry(har, i);
        if (sc_exchange_is(entry->record.http, "GET"))
            join(&joiner, entry);
        const char *url = sc_har_key(har, (ScSpan){entry->record.url, entry->record.url_length});
        entry->slot = in_partition(har, entry, sc_span(url));
    }
}
