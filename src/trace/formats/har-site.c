/* Browsers keep a cache for each top-level site, which a HAR does not name. It follows from the
 * entries that load a page, and each recorder gives other signs of those. */
#include "cache/http/browser.h"
#include "cache/key.h"
#include "src/trace/formats/har.h"
#include "src/trace/site.h"

/* A page and its frames are requested in one burst. A document after this much quiet is a page. */
#define QUIET G_TIME_SPAN_SECOND

/* What a `pageref` stands for: one page load, or with some recorders a whole tab. */
typedef struct {
    const char *site; /* NULL until its first entry */
    const char *main_frame;
    ScHarEntry *opener;
    bool redirected; /* its last navigation is still under way */
} Page;

typedef struct {
    const ScHar *har;
    bool one_page;           /* the recorder puts every navigation into the same page */
    GHashTable *pages;       /* by pageref */
    GHashTable *used_by;     /* for each site, the top-level site that last used it */
    GHashTable *frame_sites; /* by Playwright's name for the frame */
    GHashTable *framed_by;   /* for each site, the opener of the last page that had it as a frame */
    GHashTable *visited;     /* for each key, the last page that had it */
    const ScHarEntry *previous;
} Finder;

/* The scheme and the registrable domain, so that equal sites are the same pointer; or NULL. */
static const char *site_of(const Finder *finder, const char *url)
{
    ScUrlParts parts;
    if (url == NULL || !sc_is_http_url(sc_span(url)) || !sc_key_split(url, strlen(url), &parts))
        return NULL;
    g_autofree char *scheme = g_ascii_strdown(url, (gssize)parts.authority);
    g_autofree char *host = g_ascii_strdown(url + parts.host, (gssize)(parts.port - parts.host));
    return sc_har_intern(finder->har, "%s%s", scheme, sc_site_of_host(host));
}

static const char *referring_site(const Finder *finder, const ScHarEntry *entry)
{
    return site_of(finder, sc_har_request_header(entry, "referer"));
}

static bool starts_with(const ScHeaders *headers, const char *name, const char *prefix)
{
    ScSpan value = sc_first_line(sc_headers_get(headers, name));
    return sc_span_skip(&value, prefix);
}

typedef enum { LOADS_PAGE, LOADS_FRAME, LOADS_EITHER, LOADS_PART, LOADS_UNKNOWN } Load;

static Load load_of(const ScHarEntry *entry, const Page *page)
{
    ScSpan destination = sc_first_line(sc_har_request_header(entry, "sec-fetch-dest"));
    if (sc_span_is(destination, "document"))
        return LOADS_PAGE;
    if (sc_span_is_among(destination, "iframe frame"))
        return LOADS_FRAME;
    if (destination.length > 0 ||
        (entry->purpose != SC_FOR_DOCUMENT && entry->purpose != SC_FOR_UNKNOWN))
        return LOADS_PART;
    if (entry->purpose == SC_FOR_DOCUMENT && entry->frame != NULL && page->main_frame != NULL)
        return entry->frame == page->main_frame ? LOADS_PAGE : LOADS_FRAME;
    if (entry->purpose == SC_FOR_DOCUMENT ||
        starts_with(entry->record.http->request, "accept", "text/html"))
        return LOADS_EITHER;
    return LOADS_UNKNOWN;
}

/* For a recorder that does not say. */
static ScHarPurpose guess_purpose(const ScHarEntry *entry, Load load)
{
    const char *destination = sc_har_request_header(entry, "sec-fetch-dest");
    if (load != LOADS_PART && load != LOADS_UNKNOWN)
        return SC_FOR_DOCUMENT;
    if (destination != NULL)
        return sc_list_has(destination, "empty") ? SC_FOR_SCRIPT : SC_FOR_PART;
    /* Plain HTTP has no Sec-Fetch-Dest. */
    const ScExchange *exchange = entry->record.http;
    const char *type = sc_har_response_header(entry, "content-type");
    if (starts_with(exchange->request, "accept", "image/") ||
        starts_with(exchange->request, "accept", "text/css"))
        return SC_FOR_PART;
    return type != NULL && strstr(type, "json") != NULL ? SC_FOR_SCRIPT : SC_FOR_UNKNOWN;
}

/* No header marks the request for a tab's icon, so this goes by the customary names. */
static bool is_icon(const ScHarEntry *entry)
{
    const char *end = entry->key + strcspn(entry->key, "?");
    const char *name = end;
    while (name > entry->key && name[-1] != '/')
        name--;
    return entry->purpose != SC_FOR_UNKNOWN && entry->purpose != SC_FOR_SCRIPT &&
           (g_str_has_prefix(name, "favicon") || g_str_has_prefix(name, "apple-touch-icon") ||
            (end - name > 4 && g_str_has_prefix(end - 4, ".ico")));
}

/* Where no header tells a page from a frame or a part, two habits do: a recorder begins each page
 * with its document, and a frame has a Referer. */
static bool is_page(const Finder *finder, const ScHarEntry *entry, const Page *page, Load load,
                    const char *title)
{
    if (load != LOADS_EITHER && load != LOADS_UNKNOWN)
        return load == LOADS_PAGE;
    bool referred = sc_har_request_header(entry, "referer") != NULL;
    bool html = load == LOADS_EITHER ||
                starts_with(entry->record.http->response, "content-type", "text/html");
    if (page->redirected)
        return true;
    if (page->site == NULL)
        return html || (title == NULL && !referred);
    bool after_quiet =
        finder->previous != NULL && entry->started - QUIET >= finder->previous->ended;
    if (entry->page == NULL && g_hash_table_size(finder->har->pages) == 0)
        return load == LOADS_EITHER || (html && !referred);
    return load == LOADS_EITHER &&
           (!referred || (after_quiet && (finder->one_page || entry->page == NULL)));
}

/* The opener of the page that has a frame from @site, if @entry may belong to that frame. DevTools
 * gives such a request no pageref, and it can come after the next page has begun. */
static const ScHarEntry *framer_of(const Finder *finder, const ScHarEntry *entry, const char *site)
{
    const ScHarEntry *framer = g_hash_table_lookup(finder->framed_by, site);
    bool is_stray = entry->page == NULL && g_hash_table_size(finder->har->pages) > 0;
    return framer == entry->opener || is_stray ? framer : NULL;
}

/* The earlier page of the same origin that @entry names as its Referer, or NULL. If that is not
 * the page last loaded, the back/forward cache has brought it back, with no request to show it. */
static const ScHarEntry *referring_page(const Finder *finder, const ScHarEntry *entry)
{
    const char *referer = sc_har_request_header(entry, "referer");
    if (referer == NULL || !sc_span_equal(sc_har_origin(referer), sc_har_origin(entry->key)))
        return NULL;
    return g_hash_table_lookup(finder->visited, referer);
}

/* The top-level site of an entry that is not a page. */
static const char *site_around(const Finder *finder, const ScHarEntry *entry, const Page *page,
                               const char *title)
{
    const ScHarEntry *source = entry->referring_page;
    if (source != NULL && source->frame == entry->frame &&
        framer_of(finder, entry, source->site) == NULL)
        return source->site;
    if (page->site != NULL && entry->page != NULL)
        return page->site;
    if (title != NULL)
        return title;
    const char *referrer = referring_site(finder, entry);
    if (referrer == NULL)
        return page->site;
    const ScHarEntry *framer = framer_of(finder, entry, referrer);
    if (framer != NULL)
        return framer->site;
    const char *user = g_hash_table_lookup(finder->used_by, referrer);
    return user != NULL ? user : referrer;
}

/* The site of the frame that made a request: by Playwright's name for it, or else by Referer. */
static const char *frame_site(const Finder *finder, const ScHarEntry *entry)
{
    const char *site = entry->frame != NULL ? g_hash_table_lookup(finder->frame_sites, entry->frame)
                                            : referring_site(finder, entry);
    return framer_of(finder, entry, site) != NULL ? site : entry->site;
}

static bool comes_from_another_site(const Finder *finder, const ScHarEntry *entry)
{
    const char *referrer = referring_site(finder, entry);
    return referrer != NULL
               ? referrer != entry->site
               : sc_list_has(sc_har_request_header(entry, "sec-fetch-site"), "cross-site");
}

/* Each name ends with the top-level site. */
static const char *partition_of(const Finder *finder, const ScHarEntry *entry, const char *own)
{
    unsigned keying = finder->har->file->options->keying;
    if (entry->loads_page && (keying & SC_KEY_INITIATOR) && comes_from_another_site(finder, entry))
        return sc_har_intern(finder->har, "a link to %s", entry->site);
    if (entry->loads_page || !(keying & SC_KEY_FRAME))
        return entry->site;
    if (entry->record.http->loads_frame)
        return sc_har_intern(finder->har, "a frame of %s in %s", own, entry->site);
    const char *frame = frame_site(finder, entry);
    return frame == entry->site ? frame
                                : sc_har_intern(finder->har, "%s in %s", frame, entry->site);
}

static Page *page_of(const Finder *finder, const ScHarEntry *entry)
{
    Page *page = g_hash_table_lookup(finder->pages, entry->page);
    if (page == NULL) {
        page = g_new0(Page, 1);
        g_hash_table_insert(finder->pages, (void *)entry->page, page);
    }
    return page;
}

static void follow(const Finder *finder, ScHarEntry *entry)
{
    const ScHarEntry *previous = finder->previous;
    ScExchange *exchange = entry->record.http;
    Page *page = page_of(finder, entry);
    const ScHarPage *listed = g_hash_table_lookup(finder->har->pages, entry->page);
    const char *title =
        listed != NULL && page->site == NULL ? site_of(finder, listed->title) : NULL;
    const char *own = site_of(finder, entry->record.url);
    Load load = load_of(entry, page);

    entry->loads_page = is_page(finder, entry, page, load, title);
    entry->referring_page = referring_page(finder, entry);
    if (entry->loads_page) {
        g_hash_table_insert(finder->visited, (void *)entry->key, entry);
        page->opener = page->redirected ? page->opener : entry;
        page->main_frame = entry->frame;
        page->redirected = sc_har_is_redirect(entry);
    }
    /* DevTools gives no pageref to the requests of a frame from another site. */
    bool is_stray = entry->page == NULL && !entry->loads_page && previous != NULL;
    entry->opener = is_stray ? previous->opener : page->opener;
    const char *around = entry->loads_page ? NULL : site_around(finder, entry, page, title);
    entry->site = page->site = around != NULL ? around : own;
    /* Redirects may lead to another site, and the whole page load belongs to the last. */
    if (entry->loads_page)
        page->opener->site = own;
    /* A site that has been a page stays its own: another page may link to it. */
    if (entry->loads_page || g_hash_table_lookup(finder->used_by, own) != own)
        g_hash_table_insert(finder->used_by, (void *)own, (void *)page->site);

    exchange->navigation = load != LOADS_PART && load != LOADS_UNKNOWN;
    exchange->loads_frame = exchange->navigation && !entry->loads_page;
    entry->is_foreign_frame = exchange->loads_frame && own != entry->site;
    if (exchange->loads_frame) {
        g_hash_table_insert(finder->frame_sites, (void *)entry->frame, (void *)own);
        g_hash_table_insert(finder->framed_by, (void *)own, (void *)entry->opener);
    }
    if (entry->purpose == SC_FOR_UNKNOWN)
        entry->purpose = guess_purpose(entry, load);
    entry->is_icon = !exchange->navigation && is_icon(entry);
    if (entry->is_icon)
        entry->purpose = SC_FOR_BROWSER;

    const ScReaderOptions *options = finder->har->file->options;
    const char *partition = options->partition ? partition_of(finder, entry, own) : NULL;
    if ((options->keying & SC_KEY_HEAD) && sc_exchange_is(exchange, "HEAD"))
        partition = sc_har_intern(finder->har, "HEAD %s", partition != NULL ? partition : "");
    entry->record.partition = partition;
}

void sc_har_find_sites(const ScHar *har)
{
    g_autoptr(GHashTable) pages = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) used_by = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) frame_sites = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) framed_by = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) visited = g_hash_table_new(g_str_hash, g_str_equal);
    Finder finder = {
        .har = har,
        .one_page = har->recorder != SC_RECORDER_OTHER && g_hash_table_size(har->pages) == 1,
        .pages = pages,
        .used_by = used_by,
        .frame_sites = frame_sites,
        .framed_by = framed_by,
        .visited = visited,
    };
    for (guint i = 0; i < har->entries->len; i++) {
        follow(&finder, sc_har_entry(har, i));
        finder.previous = sc_har_entry(har, i);
    }
}
