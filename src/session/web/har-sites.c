/* A HAR as sites. Each page that it loaded uses the files that were asked for while that page was
 * first open. A HAR does not say where links lead, so each page links to all the others. */
#include "cache/http/browser.h"
#include "cache/key.h"
#include "src/session/web/sites.h"

/* A script that asks for something after this much quiet is taken to run after the page's load. */
#define QUIET (250 * G_TIME_SPAN_MILLISECOND)

enum { MOST_LINKED_PAGES = 50 };

typedef struct {
    ScSites *sites;
    ScSiteFile *page;   /* the one that is open */
    bool reloading;     /* it was reloaded */
    bool is_repeat;     /* it had been open before */
    int64_t answered;   /* when its last part came */
    GHashTable *frames; /* from a partition to the last frame whose parts are kept in it */
} Reader;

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

static bool is_made_by_script(const ScExchange *exchange)
{
    const char *destination = sc_headers_get(exchange->request, "sec-fetch-dest");
    const char *type = sc_headers_get(exchange->response, "content-type");

    return destination != NULL ? sc_list_has(destination, "empty")
                               : type != NULL && strstr(type, "json") != NULL;
}

/* Has the open page use @file; or a frame, where the partition of @request names one. */
static void take_part(Reader *reader, ScSiteFile *file, const ScRequest *request)
{
    const ScUrl *key = request->url;
    ScSpan partition = sc_span(key->text + MIN(key->url_length + 1, key->length));
    const ScSiteFile *user = NULL;

    if (request->http->loads_frame && sc_span_skip(&partition, "a frame of ")) {
        file->is_frame = true;
        g_hash_table_insert(reader->frames, (void *)partition.bytes, file);
    } else {
        user = g_hash_table_lookup(reader->frames, partition.bytes);
    }
    if (user == NULL)
        user = reader->page;
    if (user != file && !g_ptr_array_find(user->uses, file->url, NULL))
        g_ptr_array_add(user->uses, (void *)file->url);
}

/* What a reload or a stored copy adds to a request is the visitor's doing, and not the page's. */
static ScHeaders *own_headers(const Reader *reader, const ScExchange *exchange)
{
    static const char *const validators[] = {"if-none-match", "if-modified-since", NULL};

    return reader->reloading ? NULL : sc_headers_merge(NULL, exchange->request, validators);
}

static void take_request(Reader *reader, const ScRequest *request)
{
    const ScExchange *exchange = request->http;
    g_autofree char *url = g_strndup(request->url->text, request->url->url_length);
    const bool is_page = (exchange->navigation && !exchange->loads_frame) || reader->page == NULL;
    const bool by_script = !is_page && is_made_by_script(exchange);
    ScSiteFile *file = g_hash_table_lookup(reader->sites->by_url, url);
    ScUrlParts parts = {0};

    if (is_page) {
        reader->reloading = sc_headers_get(exchange->request, "cache-control") != NULL;
        reader->is_repeat = file != NULL && file->title != NULL;
    }
    if (file == NULL) {
        file = sc_sites_add(reader->sites, url);
        file->request = own_headers(reader, exchange);
        file->is_late = by_script && exchange->asked > reader->answered + QUIET;
        note_response(file, exchange);
    } else if (shows_origin(exchange) && file->response == NULL) {
        note_response(file, exchange);
    }
    if (!by_script)
        reader->answered = MAX(reader->answered, exchange->answered);
    if (!is_page) {
        if (!reader->is_repeat)
            take_part(reader, file, request);
        return;
    }
    sc_key_split(url, strlen(url), &parts);
    sc_sites_make_page(reader->sites, file, url + parts.host);
    file->is_late = false;
    reader->page = file;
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

static bool refuse(const char *path, const char *why, GError **error)
{
    g_set_error(error, SC_ERROR, SC_ERROR_INPUT, "%s: %s", path, why);
    return false;
}

bool sc_sites_read_har(ScSites *sites, const char *path, GError **error)
{
    const ScTraceOptions options = {
        .reader = {.http = true, .partition = true, .keying = SC_KEY_FRAME}, .threads = 1};
    g_autoptr(ScCatalog) catalog = sc_catalog_new(&options);
    g_autoptr(ScStream) stream =
        sc_stream_open((const char *const[]){path, NULL}, &options, catalog, error);
    g_autoptr(GHashTable) frames = g_hash_table_new(g_str_hash, g_str_equal);
    Reader reader = {.sites = sites, .frames = frames};
    ScRequest *requests = NULL;

    for (size_t count = 1; count > 0;) {
        if (stream == NULL || !sc_stream_next(stream, &requests, &count, error))
            return false;
        for (size_t i = 0; i < count; i++) {
            if (!sc_exchange_is(requests[i].http, "GET") || requests[i].http->is_refresh)
                continue;
            take_request(&reader, &requests[i]);
            if (reader.page->uses->len >= SC_MAX_FILES)
                return refuse(path, "a page in it is over the limit of 1,000 files", error);
        }
    }
    if (reader.page == NULL)
        return refuse(path, "no page was loaded in it, so there is nothing to browse", error);
    link_pages(sites);
    sites->start = catalog->first_time;
    sites->is_recorded = true;
    return true;
}
