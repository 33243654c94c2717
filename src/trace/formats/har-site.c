/* Browsers keep a cache for each top-level site, which a HAR does not name. It follows from the
 * entries that load a page, and each recorder gives other signs of those. */
#include "cache/key.h"
#include "src/trace/formats/har.h"
#include "src/trace/site.h"

/* A tab, as far as the file tells them apart. */
typedef struct {
    const char *site; /* NULL until its first entry */
    const char *main_frame;
    bool redirected; /* its last navigation is still under way */
} Page;

typedef struct {
    ScHar *har;
    GHashTable *pages;
    GHashTable *used_by; /* for each site, the top-level site that last used it */
} Finder;

/* The scheme and the registrable domain, so that equal sites are the same pointer; or NULL. */
static const char *site_of(const Finder *finder, const char *url)
{
    ScUrlParts parts;
    if (url == NULL || !sc_is_http_url(sc_span(url)) || !sc_key_split(url, strlen(url), &parts))
        return NULL;
    g_autofree char *scheme = g_ascii_strdown(url, (gssize)parts.authority);
    g_autofree char *host = g_ascii_strdown(url + parts.host, (gssize)(parts.port - parts.host));
    g_autofree char *site = g_strconcat(scheme, sc_site_of_host(host), NULL);
    return g_string_chunk_insert_const(finder->har->text, site);
}

static bool starts_with(const ScHeaders *headers, const char *name, const char *prefix)
{
    ScSpan value = sc_first_line(sc_headers_get(headers, name));
    return sc_span_skip(&value, prefix);
}

typedef enum { LOADS_PAGE, LOADS_FRAME, LOADS_EITHER, LOADS_PART, LOADS_UNKNOWN } Load;

static Load load_of(const ScHarEntry *entry, const Page *page)
{
    const ScExchange *exchange = entry->record.http;
    ScSpan destination = sc_first_line(sc_headers_get(exchange->request, "sec-fetch-dest"));
    if (sc_span_is(destination, "document"))
        return LOADS_PAGE;
    if (sc_span_is(destination, "iframe") || sc_span_is(destination, "frame"))
        return LOADS_FRAME;
    if (destination.length > 0 || entry->load == SC_LOADS_OTHER)
        return LOADS_PART;
    if (entry->load == SC_LOADS_DOCUMENT && entry->frame != NULL && page->main_frame != NULL)
        return entry->frame == page->main_frame ? LOADS_PAGE : LOADS_FRAME;
    if (entry->load == SC_LOADS_DOCUMENT || starts_with(exchange->request, "accept", "text/html"))
        return LOADS_EITHER;
    return LOADS_UNKNOWN;
}

/* Where nothing tells a page from a frame or a part: a recorder begins each page with its
 * document, and a frame has a Referer. */
static bool is_page(const ScHarEntry *entry, const Page *page, Load load, const char *title)
{
    const ScExchange *exchange = entry->record.http;
    if (load != LOADS_EITHER && load != LOADS_UNKNOWN)
        return load == LOADS_PAGE;
    bool referred = sc_headers_get(exchange->request, "referer") != NULL;
    bool html =
        load == LOADS_EITHER || starts_with(exchange->response, "content-type", "text/html");
    if (page->redirected)
        return true;
    if (page->site == NULL)
        return html || (title == NULL && !referred);
    if (entry->page == NULL)
        return load == LOADS_EITHER || (html && !referred);
    return load == LOADS_EITHER && !referred;
}

/* The top-level site of an entry that is not a page. */
static const char *site_around(const Finder *finder, const ScHarEntry *entry, const Page *page,
                               const char *title)
{
    if (page->site != NULL && entry->page != NULL)
        return page->site;
    if (title != NULL)
        return title;
    const char *referrer = site_of(finder, sc_headers_get(entry->record.http->request, "referer"));
    if (referrer == NULL)
        return page->site;
    const char *user = g_hash_table_lookup(finder->used_by, referrer);
    return user != NULL ? user : referrer;
}

static const char *follow(const Finder *finder, const ScHarEntry *entry)
{
    Page *page = g_hash_table_lookup(finder->pages, entry->page);
    if (page == NULL) {
        page = g_new0(Page, 1);
        g_hash_table_insert(finder->pages, (void *)entry->page, page);
    }
    const char *title = NULL;
    if (entry->page != NULL && page->site == NULL)
        title = site_of(finder, g_hash_table_lookup(finder->har->titles, entry->page));

    Load load = load_of(entry, page);
    bool opens_page = is_page(entry, page, load, title);
    const char *own = site_of(finder, entry->record.url);
    const char *around = opens_page ? NULL : site_around(finder, entry, page, title);
    page->site = around != NULL ? around : own;
    if (opens_page) {
        page->main_frame = entry->frame;
        page->redirected = entry->status > 300 && entry->status <= 308 && entry->status != 304;
    }
    /* A site that has been a page stays its own: another page may link to it. */
    if (opens_page || g_hash_table_lookup(finder->used_by, own) != own)
        g_hash_table_insert(finder->used_by, (void *)own, (void *)page->site);
    entry->record.http->navigation = load != LOADS_PART && load != LOADS_UNKNOWN;
    return page->site;
}

void sc_har_find_sites(ScHar *har, bool partition)
{
    g_autoptr(GHashTable) pages = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) used_by = g_hash_table_new(NULL, NULL);
    const Finder finder = {har, pages, used_by};
    for (guint i = 0; i < har->entries->len; i++) {
        ScHarEntry *entry = &g_array_index(har->entries, ScHarEntry, i);
        const char *site = follow(&finder, entry);
        if (partition)
            entry->record.partition = site;
    }
}
