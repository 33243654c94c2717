/* A HAR as sites. Each page that it loaded uses the files that were asked for while that page was
 * open. A HAR does not say where links lead, so each page links to all the others. */
#include "cache/key.h"
#include "src/session/web/sites.h"

enum { MOST_LINKED_PAGES = 50 };

static bool shows_origin(const ScExchange *exchange)
{
    return !exchange->response_unknown && exchange->status != 304;
}

static void note_response(ScSiteFile *file, const ScExchange *exchange)
{
    sc_headers_unref(file->response);
    file->response = sc_headers_ref(exchange->response);
    file->status = exchange->status != 304 ? exchange->status : 200;
    file->size = exchange->size;
    file->recorded_at = exchange->answered;
}

static void add_use(ScSiteFile *page, const ScSiteFile *file)
{
    if (page != NULL && page != file && !g_ptr_array_find(page->uses, file->url, NULL))
        g_ptr_array_add(page->uses, (void *)file->url);
}

/* Returns the page that is open after @request. */
static ScSiteFile *take_request(ScSites *sites, ScSiteFile *page, const ScRequest *request,
                                bool *reloading)
{
    const ScExchange *exchange = request->http;
    g_autofree char *url = g_strndup(request->url->text, request->url->url_length);
    const bool is_page = (exchange->navigation && !exchange->loads_frame) || page == NULL;
    ScSiteFile *file = g_hash_table_lookup(sites->by_url, url);

    /* What a reload adds to a request is the visitor's doing, and not the page's. */
    if (is_page)
        *reloading = sc_headers_get(exchange->request, "cache-control") != NULL;
    if (file == NULL) {
        file = sc_sites_add(sites, url);
        file->request = *reloading ? NULL : sc_headers_ref(exchange->request);
        note_response(file, exchange);
    } else if (shows_origin(exchange) && file->response == NULL) {
        note_response(file, exchange);
    }
    if (!is_page) {
        add_use(page, file);
        return page;
    }

    ScUrlParts parts = {0};
    sc_key_split(url, strlen(url), &parts);
    sc_sites_make_page(sites, file, url + parts.host);
    return file;
}

static bool is_shown(const ScSiteFile *file)
{
    return file->title != NULL && file->status / 100 != 3;
}

static void link_pages(const ScSites *sites)
{
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(ScSiteLink));

    for (guint i = 0; i < sites->files->len && all->len < MOST_LINKED_PAGES; i++) {
        const ScSiteFile *file = sites->files->pdata[i];

        if (is_shown(file))
            g_array_append_vals(all, &(ScSiteLink){file->url, file->title}, 1);
    }
    for (guint i = 0; i < sites->files->len; i++) {
        const ScSiteFile *file = sites->files->pdata[i];

        g_array_set_size(file->links, 0);
        for (guint j = 0; is_shown(file) && j < all->len; j++)
            if (g_array_index(all, ScSiteLink, j).url != file->url)
                g_array_append_val(file->links, g_array_index(all, ScSiteLink, j));
    }
}

bool sc_sites_read_har(ScSites *sites, const char *path, GError **error)
{
    const ScTraceOptions options = {.reader = {.http = true}, .threads = 1};
    g_autoptr(ScCatalog) catalog = sc_catalog_new(&options);
    g_autoptr(ScStream) stream =
        sc_stream_open((const char *const[]){path, NULL}, &options, catalog, error);
    ScSiteFile *page = NULL;
    bool reloading = false;
    ScRequest *requests = NULL;

    for (size_t count = 1; count > 0;) {
        if (stream == NULL || !sc_stream_next(stream, &requests, &count, error))
            return false;
        for (size_t i = 0; i < count; i++)
            if (sc_exchange_is(requests[i].http, "GET"))
                page = take_request(sites, page, &requests[i], &reloading);
    }
    link_pages(sites);
    sites->start = catalog->first_time;
    sites->is_recorded = true;
    return true;
}
