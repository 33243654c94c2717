#include "src/session/web/visitor.h"

#include "cache/key.h"
#include "src/trace/site.h"

#define MAX_SERVED_BYTES UINT64_C(1000000000000)
#define LONGEST_VISIT (INT64_C(100) * 366 * G_TIME_SPAN_DAY)

enum { MOST_REDIRECTS = 20 };

typedef struct {
    const char *url;
    bool from_elsewhere; /* a link on another site led to it */
} Place;

struct ScVisitor {
    const ScSites *sites;
    ScOrigin *origin;
    ScCatalog *catalog;
    ScSimulation *simulation;
    bool partitioned;
    int64_t now;

    GArray *history;    /* of Place */
    guint shown;        /* the place of the page in it, from 1; 0 for a blank tab */
    GPtrArray *running; /* the ScResponses that make up that page */
    const char *missing;
    GHashTable *copies; /* from a key to the ScResponse that the origin last sent for it */

    GPtrArray *deeds;
    GPtrArray *visits; /* the ScLoadedFiles of plain visits */
    GStringChunk *texts;
};

/* How the requests of one move are made. */
typedef struct {
    ScNavigation came_by;
    bool is_hard;
    const char *site;  /* of the page, which partitions the cache */
    const char *frame; /* the site of the frame that asks; NULL for the page's own request */
    bool by_link;      /* a link on another site led to the page */
} Manner;

static void free_file(void *data)
{
    ScLoadedFile *file = data;

    sc_headers_unref(file->exchange.request);
    g_free(file);
}

static void free_deed(void *data)
{
    g_ptr_array_unref(((ScDeed *)data)->files);
    g_free(data);
}

ScVisitor *sc_visitor_new(const ScSites *sites, ScCatalog *catalog, const ScCacheConfig *config,
                          bool partitioned)
{
    ScCacheConfig own = *config;

    /* Neither the gate nor the tree changes what is cached, and nobody knows this future. */
    own.gate.kind = SC_FILTER_NONE;
    own.index = SC_INDEX_HASH;
    own.then_count = 0;
    if (own.policy.policy->needs & SC_NEEDS_FUTURE)
        sc_policy_choose("lru", &own.policy, NULL);

    const ScVisitor visitor = {
        .sites = sites,
        .origin = sc_origin_new(sites),
        .catalog = catalog,
        .simulation = sc_simulation_new(&own, NULL), /* with no gate, it is past no limit */
        .partitioned = partitioned && config->browser != NULL,
        .now = sites->start,
        .history = g_array_new(FALSE, FALSE, sizeof(Place)),
        .running = g_ptr_array_new(),
        .copies = g_hash_table_new(NULL, NULL),
        .deeds = g_ptr_array_new_with_free_func(free_deed),
        .visits = g_ptr_array_new_with_free_func(free_file),
        .texts = g_string_chunk_new(256),
    };
    return g_memdup2(&visitor, sizeof visitor);
}

void sc_visitor_free(ScVisitor *visitor)
{
    sc_simulation_free(visitor->simulation);
    g_ptr_array_unref(visitor->deeds);
    g_ptr_array_unref(visitor->visits);
    g_ptr_array_unref(visitor->running);
    g_hash_table_unref(visitor->copies);
    g_array_unref(visitor->history);
    g_string_chunk_free(visitor->texts);
    sc_origin_free(visitor->origin);
    g_free(visitor);
}

G_GNUC_PRINTF(2, 3) static const char *keep(ScVisitor *visitor, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert_const(visitor->texts, text);
}

static bool refuse(GError **error, const char *message)
{
    g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID, message);
    return false;
}

static const ScBrowser *browser_of(const ScVisitor *visitor)
{
    return sc_simulation_config(visitor->simulation)->browser;
}

static const ScResponse *page_of(const ScVisitor *visitor)
{
    return visitor->running->len > 0 ? visitor->running->pdata[0] : NULL;
}

/* "https://example.com" for "https://www.example.com/a". */
static const char *site_of(ScVisitor *visitor, const char *url)
{
    ScUrlParts parts = {0};

    sc_key_split(url, strlen(url), &parts);

    g_autofree char *host = g_strndup(url + parts.host, parts.port - parts.host);
    return keep(visitor, "%.*s%s", (int)parts.authority, url, sc_site_of_host(host));
}

/* Requests. */

static ScLoadedFile *new_file(ScVisitor *visitor, const char *url)
{
    ScLoadedFile *file = g_new0(ScLoadedFile, 1);

    file->answer = sc_origin_answer(visitor->origin, url, visitor->now);
    file->exchange = (ScExchange){
        .method = "GET",
        .status = file->answer->status,
        .response = file->answer->headers,
        .size = file->answer->size,
        .asked = visitor->now,
        .answered = visitor->now,
    };
    return file;
}

/* Has the visitor's own cache serve @file, to learn which release of it the page gets. */
static void serve(ScVisitor *visitor, ScLoadedFile *file)
{
    const ScUrl *key = file->request.url;
    ScEvent event;

    sc_simulation_request(visitor->simulation, &file->request, &event);
    file->used = event.outcome != SC_MISS && file->held != NULL ? file->held : file->answer;
    file->is_old = sc_origin_has_replaced(visitor->origin, file->used);
    if (browser_of(visitor) != NULL)
        file->request.size = file->used->size; /* the origin may no longer have the file */
    if (event.sent_on)
        g_hash_table_insert(visitor->copies, (void *)key, (void *)file->answer);
}

static bool is_chromium(const ScVisitor *visitor)
{
    return browser_of(visitor) != NULL &&
           strcmp(sc_browser_name(browser_of(visitor)), "chromium") == 0;
}

static bool is_document(const ScSiteFile *file)
{
    return file != NULL && (file->title != NULL || file->is_frame);
}

/* The names are those that a HAR's requests get. */
static const char *partition_of(ScVisitor *visitor, const char *url, const Manner *manner)
{
    if (!visitor->partitioned)
        return NULL;

    const unsigned keying = sc_browser_keying(browser_of(visitor));
    if (manner->frame == NULL && manner->by_link && (keying & SC_KEY_INITIATOR))
        return keep(visitor, "a link to %s", manner->site);
    if (manner->frame == NULL || !(keying & SC_KEY_FRAME))
        return manner->site;
    if (is_document(sc_origin_find(visitor->origin, url)))
        return keep(visitor, "a frame of %s in %s", site_of(visitor, url), manner->site);
    return manner->frame == manner->site ? manner->site
                                         : keep(visitor, "%s in %s", manner->frame, manner->site);
}

/* Says how the browser asks for @file. */
static void word_request(ScVisitor *visitor, ScLoadedFile *file, Manner manner)
{
    const ScSiteFile *listed = file->answer->file;
    ScExchange *exchange = &file->exchange;
    const char *lines = "";

    exchange->loads_frame = manner.frame != NULL && is_document(listed);
    exchange->navigation = manner.frame == NULL || exchange->loads_frame;
    file->frame = exchange->navigation ? site_of(visitor, file->answer->url) : manner.frame;

    /* A move's rules end when its page has loaded. A reload does not reach another site's frame. */
    if (listed != NULL && listed->is_late)
        manner = (Manner){0};
    if (manner.came_by != SC_NAVIGATION_RELOAD || file->frame == manner.site)
        exchange->came_by = manner.came_by;

    if (manner.is_hard)
        lines = "Cache-Control: no-cache\nPragma: no-cache";
    else if (is_chromium(visitor) && exchange->came_by == SC_NAVIGATION_RELOAD &&
             manner.frame == NULL && file->held != NULL &&
             sc_list_has(sc_headers_get(file->held->headers, "cache-control"), "immutable"))
        lines = "Cache-Control: max-age=0"; /* with which it reloads even such a page */

    g_autoptr(ScHeaders) added = sc_headers_parse(lines, strlen(lines), NULL);
    exchange->request = sc_headers_merge(listed != NULL ? listed->request : NULL, added, NULL);
}

static ScLoadedFile *fetch(ScVisitor *visitor, ScDeed *deed, const char *url, const Manner *manner)
{
    ScLoadedFile *file = new_file(visitor, url);
    const ScRecord record = {
        .url = url,
        .url_length = (uint32_t)strlen(url),
        .size = (int64_t)file->answer->size,
        .time = visitor->now,
        .partition = partition_of(visitor, url, manner),
    };

    sc_catalog_add(visitor->catalog, &record, 1, &file->request);
    file->request.time = visitor->now;
    file->request.http = &file->exchange;
    file->held = g_hash_table_lookup(visitor->copies, file->request.url);
    file->asked_by = (int)deed->files->len - 1;
    g_ptr_array_add(deed->files, file);
    word_request(visitor, file, *manner);
    serve(visitor, file);
    if (file->used->file == NULL)
        visitor->missing = file->used->url;
    return file;
}

/* Fetches what the deed's last file uses, then what those use, and so on. A page or frame asks for
 * each URL once. */
static void fetch_the_rest(ScVisitor *visitor, ScDeed *deed, Manner manner)
{
    const guint first = deed->files->len - 1;
    g_autoptr(GHashTable) asked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    g_hash_table_add(asked, g_strjoin(" ", sc_deed_file(deed, first)->frame,
                                      sc_deed_file(deed, first)->answer->url, NULL));
    for (guint i = first; i < deed->files->len; i++) {
        const ScResponse *user = sc_deed_file(deed, i)->used;

        manner.frame = sc_deed_file(deed, i)->frame;
        g_ptr_array_add(visitor->running, (void *)user);
        for (guint j = 0; j < user->uses->len && deed->files->len < SC_MAX_FILES; j++)
            if (g_hash_table_add(asked, g_strjoin(" ", manner.frame, user->uses->pdata[j], NULL)))
                fetch(visitor, deed, user->uses->pdata[j], &manner)->asked_by = (int)i;
    }
}

static const char *redirect_of(ScVisitor *visitor, const ScResponse *response)
{
    const char *location = sc_headers_get(response->headers, "location");
    g_autofree char *url = response->status / 100 == 3 && location != NULL
                               ? sc_url_resolve(response->url, location)
                               : NULL;

    return url != NULL && sc_origin_find(visitor->origin, url) != NULL ? keep(visitor, "%s", url)
                                                                       : NULL;
}

/* Loads the page at the present place of the history. */
static void load(ScVisitor *visitor, ScDeed *deed, Manner manner)
{
    Place *place = &g_array_index(visitor->history, Place, visitor->shown - 1);

    manner.by_link = place->from_elsewhere;
    g_ptr_array_set_size(visitor->running, 0);
    visitor->missing = NULL;
    for (const char *url = place->url; url != NULL && deed->files->len < MOST_REDIRECTS;) {
        place->url = url;
        manner.site = site_of(visitor, url);
        url = redirect_of(visitor, fetch(visitor, deed, url, &manner)->used);
    }
    fetch_the_rest(visitor, deed, manner);
}

/* Moves. Each fails before it has changed anything. */

static void go_to(ScVisitor *visitor, ScDeed *deed, Place place)
{
    const bool is_same = page_of(visitor) != NULL && strcmp(page_of(visitor)->url, place.url) == 0;

    if (!is_same) {
        g_array_set_size(visitor->history, visitor->shown++);
        g_array_append_val(visitor->history, place);
    }
    load(visitor, deed, (Manner){.came_by = SC_NAVIGATION_PLAIN});
}

char *sc_visitor_find(const ScVisitor *visitor, const char *typed)
{
    static const char *const starts[] = {"", "https://", "http://"};
    const GPtrArray *homes = visitor->sites->homes;
    const char *base = page_of(visitor) != NULL ? page_of(visitor)->url
                       : homes->len > 0         ? ((const ScSiteFile *)homes->pdata[0])->url
                                                : NULL;

    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        g_autofree char *whole = g_strconcat(starts[i], typed, NULL);
        g_autofree char *url = sc_url_resolve(typed[0] == '/' ? base : NULL, whole);

        if (url != NULL && sc_origin_find(visitor->origin, url) != NULL &&
            !sc_origin_serves(visitor->origin, url))
            return g_steal_pointer(&url);
    }
    return NULL;
}

static bool open_url(ScVisitor *visitor, ScDeed *deed, GError **error)
{
    g_autofree char *url = sc_visitor_find(visitor, deed->argument);
    g_autoptr(GString) homes = g_string_new(NULL);

    if (url != NULL) {
        go_to(visitor, deed, (Place){.url = keep(visitor, "%s", url)});
        return true;
    }
    for (guint i = 0; i < MIN(visitor->sites->homes->len, 8); i++)
        g_string_append_printf(homes, "%s%s", i > 0 ? ", " : "",
                               ((const ScSiteFile *)visitor->sites->homes->pdata[i])->url);
    return refuse(
        error, keep(visitor, "no site has \"%.200s\"; open one of %s", deed->argument, homes->str));
}

static bool click(ScVisitor *visitor, ScDeed *deed, GError **error)
{
    const ScResponse *page = page_of(visitor);
    uint64_t number = 0;

    if (page->links->len == 0)
        return refuse(error, "this page has no links");
    if (!sc_parse_count(deed->argument, 1, page->links->len, &number, NULL))
        return refuse(
            error, keep(visitor, "this page's links are numbered from 1 to %u", page->links->len));

    const char *url = g_array_index(page->links, ScSiteLink, number - 1).url;
    const char *listed = g_array_index(page->file->links, ScSiteLink, number - 1).url;
    const char *site = site_of(visitor, page->url);
    const Manner manner = {.site = site, .frame = site};

    if (((const ScSiteFile *)g_hash_table_lookup(visitor->sites->by_url, listed))->title != NULL) {
        go_to(visitor, deed, (Place){url, site_of(visitor, url) != site});
    } else {
        /* A link to a file loads it into the page, as an app does with its parts. */
        fetch(visitor, deed, url, &manner);
        fetch_the_rest(visitor, deed, manner);
    }
    return true;
}

static bool go_through_history(ScVisitor *visitor, ScDeed *deed, GError **error)
{
    const bool back = deed->kind == SC_MOVE_BACK;

    if (back ? visitor->shown < 2 : visitor->shown == visitor->history->len)
        return refuse(error, back ? "there is no page to go back to"
                                  : "there is no page to go forward to");
    visitor->shown = back ? visitor->shown - 1 : visitor->shown + 1;
    load(visitor, deed, (Manner){.came_by = SC_NAVIGATION_HISTORY});
    return true;
}

static bool reload(ScVisitor *visitor, ScDeed *deed, G_GNUC_UNUSED GError **error)
{
    const bool hard = deed->kind == SC_MOVE_HARD_RELOAD;

    load(visitor, deed,
         (Manner){.came_by = hard ? SC_NAVIGATION_PLAIN : SC_NAVIGATION_RELOAD, .is_hard = hard});
    return true;
}

static bool restart(ScVisitor *visitor, ScDeed *deed, G_GNUC_UNUSED GError **error)
{
    g_array_set_size(visitor->history, 0);
    g_ptr_array_set_size(visitor->running, 0);
    visitor->shown = 0;
    visitor->missing = NULL;
    deed->said =
        "The tab and its history are gone. The cache is on the disk, so it is still there.";
    return true;
}

static bool pass_time(ScVisitor *visitor, ScDeed *deed, GError **error)
{
    int64_t time = 0;

    if (strcmp(deed->argument, "0") != 0 && !sc_parse_duration(deed->argument, &time, error))
        return false;
    if (time > visitor->sites->start + LONGEST_VISIT - visitor->now)
        return refuse(error, "that would take the clock past its limit of 100 years");
    visitor->now += time;
    deed->said = keep(visitor, "The clock moves on by %s, and every copy in the cache grows older.",
                      sc_format_duration((double)time / G_USEC_PER_SEC).text);
    return true;
}

static bool refuse_pattern(ScVisitor *visitor, const char *pattern, GError **error)
{
    return refuse(error,
                  keep(visitor, "no file matches \"%.200s\"; try a host, *.css or *", pattern));
}

static bool deploy(ScVisitor *visitor, ScDeed *deed, GError **error)
{
    const uint32_t count = sc_origin_deploy(visitor->origin, deed->argument, visitor->now);

    deed->said =
        keep(visitor, "The server now has a new version of %u file%s. Nobody tells the browser.",
             count, count == 1 ? "" : "s");
    return count > 0 || refuse_pattern(visitor, deed->argument, error);
}

static bool change_header(ScVisitor *visitor, ScDeed *deed, GError **error)
{
    ScSpan rest = sc_span(deed->argument);
    const ScSpan word = sc_span_next_word(&rest);
    const char *line = sc_span_skip_blanks(rest).bytes;
    g_autofree char *pattern = g_strndup(word.bytes, word.length);

    if (strchr(line, ':') == NULL)
        return refuse(error,
                      "write a pattern and a header, as in: header *.png Cache-Control: no-cache");
    if (!sc_site_check_header(line, error))
        return false;

    const uint32_t count = sc_origin_set_header(visitor->origin, pattern, line);
    deed->said =
        keep(visitor, "The server %s \"%s\" with %u file%s. Cached copies keep their old headers.",
             strchr(line, ':')[1] != '\0' ? "now sends" : "no longer sends", line, count,
             count == 1 ? "" : "s");
    return count > 0 || refuse_pattern(visitor, pattern, error);
}

static bool serve_file(ScVisitor *visitor, ScDeed *deed, GError **error)
{
    g_auto(GStrv) fields = g_strsplit(deed->argument, "|", -1);
    ScSpan rest = sc_span(fields[0]);
    const ScSpan url = sc_span_next_word(&rest);
    g_autofree char *size_text = g_strstrip(g_strdup(rest.bytes));
    uint64_t size = 0;

    if (size_text[0] == '\0' || strchr(size_text, ' ') != NULL)
        return refuse(error, "write a URL and its size first, as in \"serve a.css 9KB\"");
    if (!sc_parse_bytes(size_text, &size, error))
        return false;
    if (size > MAX_SERVED_BYTES)
        return refuse(error,
                      keep(visitor, "%s is over the limit of 1TB for a response", size_text));
    for (char **header = fields + 1; *header != NULL; header++)
        if (strchr(g_strstrip(*header), ':') == NULL)
            return refuse(error,
                          keep(visitor, "\"%s\" is not a header; write \"Name: value\"", *header));

    g_autofree char *headers = g_strjoinv("\n", fields + 1);
    sc_origin_serve(visitor->origin, sc_catalog_key(visitor->catalog, url.bytes, url.length)->text,
                    size, headers);
    deed->said = "The server has this file now.";
    return true;
}

static const struct {
    bool (*make)(ScVisitor *visitor, ScDeed *deed, GError **error);
    bool needs_page;
} moves[] = {
    [SC_MOVE_OPEN] = {open_url, false},          [SC_MOVE_CLICK] = {click, true},
    [SC_MOVE_BACK] = {go_through_history, true}, [SC_MOVE_FORWARD] = {go_through_history, true},
    [SC_MOVE_RELOAD] = {reload, true},           [SC_MOVE_HARD_RELOAD] = {reload, true},
    [SC_MOVE_RESTART] = {restart, false},        [SC_MOVE_WAIT] = {pass_time, false},
    [SC_MOVE_DEPLOY] = {deploy, false},          [SC_MOVE_HEADER] = {change_header, false},
    [SC_MOVE_SERVE] = {serve_file, false},
};

static ScDeed *begin_deed(ScVisitor *visitor, ScBrowserMove kind, const char *argument)
{
    const ScDeed deed = {.kind = kind,
                         .argument = keep(visitor, "%s", argument),
                         .files = g_ptr_array_new_with_free_func(free_file)};

    return g_memdup2(&deed, sizeof deed);
}

static const ScDeed *end_deed(ScVisitor *visitor, ScDeed *deed)
{
    deed->page = page_of(visitor);
    deed->missing = visitor->missing;
    deed->can_go_back = visitor->shown > 1;
    deed->can_go_forward = visitor->shown < visitor->history->len;
    deed->time = visitor->now;
    for (guint i = 0; i < visitor->running->len; i++)
        deed->runs_old_code |= sc_origin_has_replaced(visitor->origin, visitor->running->pdata[i]);
    g_ptr_array_add(visitor->deeds, deed);
    return deed;
}

const ScDeed *sc_visitor_move(ScVisitor *visitor, ScBrowserMove kind, const char *argument,
                              GError **error)
{
    ScDeed *deed = begin_deed(visitor, kind, argument);

    if (moves[kind].needs_page && page_of(visitor) == NULL)
        refuse(error, "no page is open; open one first");
    else if (moves[kind].make(visitor, deed, error))
        return end_deed(visitor, deed);
    free_deed(deed);
    return NULL;
}

const ScDeed *sc_visitor_skip(ScVisitor *visitor, ScBrowserMove kind, const char *argument,
                              const GError *why)
{
    ScDeed *deed = begin_deed(visitor, kind, argument);

    deed->said = keep(visitor, "After the change, this move does nothing: %s.", why->message);
    return end_deed(visitor, deed);
}

const ScDeed *sc_visitor_deed(const ScVisitor *visitor)
{
    return visitor->deeds->len > 0 ? visitor->deeds->pdata[visitor->deeds->len - 1] : NULL;
}

void sc_visitor_prepare(ScVisitor *visitor, ScRequest *request)
{
    request->time = visitor->now;
    request->http = NULL;
    if (request->url == NULL || !sc_origin_serves(visitor->origin, request->url->text))
        return;

    ScLoadedFile *file = new_file(visitor, request->url->text);
    g_ptr_array_add(visitor->visits, file);
    request->size = file->exchange.size;

    /* Among plain keys, one that is served with no headers has only a size. */
    const ScCacheConfig *config = sc_simulation_config(visitor->simulation);
    const bool has_headers = file->answer->file->response != NULL;
    if (config->browser != NULL && (has_headers || !config->takes_plain_keys))
        request->http = &file->exchange;
}

ScSimulation *sc_visitor_simulation(const ScVisitor *visitor)
{
    return visitor->simulation;
}
