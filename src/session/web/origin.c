#include "src/session/web/origin.h"

#include "cache/http/date.h"
#include "src/revisit/name.h"

enum { NOT_FOUND_BYTES = 150 };

/* What has become of one file. */
typedef struct {
    const ScSiteFile *file;
    char *name; /* its URL, with this release's hash */
    uint32_t release;
    int64_t deployed_at;
    ScHeaders *headers;
} Hosted;

struct ScOrigin {
    const ScSites *sites;
    ScSites *served;
    GHashTable *by_file; /* from a ScSiteFile to its Hosted */
    GHashTable *by_name;
    GPtrArray *responses;
    GStringChunk *texts;
};

static void free_hosted(void *data)
{
    Hosted *hosted = data;

    sc_headers_unref(hosted->headers);
    g_free(hosted->name);
    g_free(hosted);
}

static void free_response(void *data)
{
    ScResponse *response = data;

    sc_headers_unref(response->headers);
    g_ptr_array_unref(response->uses);
    g_array_unref(response->links);
    g_free(response);
}

/* Gives @hosted the name of its release. No two releases share one, as the factor is odd. */
static void rename_file(ScOrigin *origin, Hosted *hosted)
{
    GString *name = g_string_new(hosted->file->url);
    const uint32_t hash = (g_str_hash(hosted->file->url) + 40503 * hosted->release) & 0xffff;

    g_string_replace(name, SC_HASH_IN_NAME, sc_label("%04x", hash).text, 0);
    if (hosted->name != NULL)
        g_hash_table_remove(origin->by_name, hosted->name);
    g_free(hosted->name);
    hosted->name = g_string_free(name, FALSE);
    g_hash_table_replace(origin->by_name, hosted->name, hosted);
}

static void host(ScOrigin *origin, const ScSiteFile *file)
{
    Hosted *hosted = g_hash_table_lookup(origin->by_file, file);

    if (hosted == NULL) {
        hosted = g_new0(Hosted, 1);
        g_hash_table_insert(origin->by_file, (void *)file, hosted);
    }
    hosted->file = file;
    sc_headers_unref(hosted->headers);
    hosted->headers = sc_headers_ref(file->response);
    rename_file(origin, hosted);
}

ScOrigin *sc_origin_new(const ScSites *sites)
{
    ScOrigin *origin = g_new(ScOrigin, 1);

    *origin = (ScOrigin){
        .sites = sites,
        .served = sc_sites_new(),
        .by_file = g_hash_table_new_full(NULL, NULL, NULL, free_hosted),
        .by_name = g_hash_table_new(g_str_hash, g_str_equal),
        .responses = g_ptr_array_new_with_free_func(free_response),
        .texts = g_string_chunk_new(1024),
    };
    for (guint i = 0; i < sites->files->len; i++)
        host(origin, sites->files->pdata[i]);
    return origin;
}

void sc_origin_free(ScOrigin *origin)
{
    g_ptr_array_unref(origin->responses);
    g_hash_table_unref(origin->by_name);
    g_hash_table_unref(origin->by_file);
    g_string_chunk_free(origin->texts);
    sc_sites_free(origin->served);
    g_free(origin);
}

const ScSiteFile *sc_origin_find(const ScOrigin *origin, const char *url)
{
    const Hosted *hosted = g_hash_table_lookup(origin->by_name, url);

    return hosted != NULL ? hosted->file : NULL;
}

/* @url is as a site file has it. */
static Hosted *find_mentioned(const ScOrigin *origin, const char *url)
{
    return g_hash_table_lookup(origin->by_file, g_hash_table_lookup(origin->sites->by_url, url));
}

static const char *name_now(ScOrigin *origin, const char *url)
{
    return g_string_chunk_insert_const(origin->texts, find_mentioned(origin, url)->name);
}

static void set_header(ScHeaders **headers, const char *line)
{
    g_autofree char *name = g_ascii_strdown(line, (gssize)strcspn(line, ":"));
    g_autoptr(ScHeaders) change = sc_headers_parse(line, strlen(line), NULL);
    g_autoptr(ScHeaders) before = *headers;

    if (sc_first_line(sc_headers_get(change, name)).length > 0)
        *headers = sc_headers_merge(before, change, NULL);
    else
        *headers = sc_headers_merge(NULL, before, (const char *const[]){name, NULL});
}

static void set_date(ScHeaders **headers, const char *name, int64_t time)
{
    g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc(time / G_USEC_PER_SEC);
    g_autofree char *format = g_strconcat(name, ": %a, %d %b %Y %H:%M:%S GMT", NULL);
    g_autofree char *line = date != NULL ? g_date_time_format(date, format) : NULL;

    if (line != NULL)
        set_header(headers, line);
}

static bool read_date(const ScHeaders *headers, const char *name, int64_t *time)
{
    return sc_http_date_parse(sc_first_line(sc_headers_get(headers, name)), true, time);
}

/* A recorded response is sent as if it were new: its dates move on with the clock. */
static ScHeaders *headers_at(const Hosted *hosted, int64_t now)
{
    ScHeaders *headers = sc_headers_ref(hosted->headers);
    const char *etag = sc_headers_get(headers, "etag");
    int64_t recorded_at = hosted->file->recorded_at;
    int64_t expires = 0;

    if (hosted->release > 0 && etag != NULL) {
        const bool quoted = g_str_has_suffix(etag, "\"");
        g_autofree char *line = g_strdup_printf("ETag: %.*s-%u%s", (int)strlen(etag) - quoted, etag,
                                                hosted->release + 1, quoted ? "\"" : "");

        set_header(&headers, line);
    }
    if (hosted->release > 0 && read_date(headers, "last-modified", &(int64_t){0}))
        set_date(&headers, "Last-Modified", hosted->deployed_at);
    if (recorded_at != 0)
        read_date(headers, "date", &recorded_at);
    if (recorded_at != 0 && read_date(headers, "expires", &expires))
        set_date(&headers, "Expires", expires + now - recorded_at);
    if (recorded_at != 0 || sc_headers_get(headers, "date") == NULL)
        set_date(&headers, "Date", now);
    return headers;
}

const ScResponse *sc_origin_answer(ScOrigin *origin, const char *url, int64_t now)
{
    const Hosted *hosted = g_hash_table_lookup(origin->by_name, url);
    ScResponse *response = g_new(ScResponse, 1);

    *response = (ScResponse){
        .url = g_string_chunk_insert_const(origin->texts, url),
        .status = 404,
        .size = NOT_FOUND_BYTES,
        .uses = g_ptr_array_new(),
        .links = g_array_new(FALSE, FALSE, sizeof(ScSiteLink)),
    };
    g_ptr_array_add(origin->responses, response);
    if (hosted == NULL) {
        set_date(&response->headers, "Date", now);
        return response;
    }

    const ScSiteFile *file = hosted->file;
    response->file = file;
    response->release = hosted->release;
    response->status = file->status;
    response->size = file->size;
    response->headers = headers_at(hosted, now);
    for (guint i = 0; i < file->uses->len; i++)
        g_ptr_array_add(response->uses, (void *)name_now(origin, file->uses->pdata[i]));
    for (guint i = 0; i < file->links->len; i++) {
        ScSiteLink link = g_array_index(file->links, ScSiteLink, i);

        link.url = name_now(origin, link.url);
        g_array_append_val(response->links, link);
    }
    return response;
}

bool sc_origin_has_replaced(const ScOrigin *origin, const ScResponse *response)
{
    const Hosted *hosted = g_hash_table_lookup(origin->by_file, response->file);

    return hosted != NULL && hosted->release != response->release;
}

/* A pattern is as for `revisit`, or a host for all of its files. */
static GHashTable *find_matching(const ScOrigin *origin, const char *pattern)
{
    g_autofree char *whole_host = g_strconcat(pattern, "/*", NULL);
    GHashTable *found = g_hash_table_new(NULL, NULL);
    GHashTableIter all;
    Hosted *hosted = NULL;

    for (g_hash_table_iter_init(&all, origin->by_file);
         g_hash_table_iter_next(&all, NULL, (void **)&hosted);)
        if (sc_name_matches(pattern, hosted->name) || sc_name_matches(whole_host, hosted->name))
            g_hash_table_add(found, hosted);
    return found;
}

static bool gets_new_name(const ScOrigin *origin, const char *url, GHashTable *changed)
{
    return strstr(url, SC_HASH_IN_NAME) != NULL &&
           g_hash_table_contains(changed, find_mentioned(origin, url));
}

static bool names_a_new_hash(const ScOrigin *origin, const ScSiteFile *file, GHashTable *changed)
{
    bool found = false;

    for (guint i = 0; i < file->uses->len; i++)
        found |= gets_new_name(origin, file->uses->pdata[i], changed);
    for (guint i = 0; i < file->links->len; i++)
        found |= gets_new_name(origin, g_array_index(file->links, ScSiteLink, i).url, changed);
    return found;
}

uint32_t sc_origin_deploy(ScOrigin *origin, const char *pattern, int64_t now)
{
    g_autoptr(GHashTable) changed = find_matching(origin, pattern);
    GHashTableIter all;
    Hosted *hosted = NULL;

    for (guint before = 0; before != g_hash_table_size(changed);) {
        before = g_hash_table_size(changed);
        for (guint i = 0; i < origin->sites->files->len; i++)
            if (names_a_new_hash(origin, origin->sites->files->pdata[i], changed))
                g_hash_table_add(
                    changed, g_hash_table_lookup(origin->by_file, origin->sites->files->pdata[i]));
    }
    for (g_hash_table_iter_init(&all, changed);
         g_hash_table_iter_next(&all, (void **)&hosted, NULL);) {
        hosted->release++;
        /* A date counts whole seconds, and two releases must not share one. */
        hosted->deployed_at = MAX(now, hosted->deployed_at + G_USEC_PER_SEC);
        rename_file(origin, hosted);
    }
    return g_hash_table_size(changed);
}

uint32_t sc_origin_set_header(ScOrigin *origin, const char *pattern, const char *line)
{
    g_autoptr(GHashTable) found = find_matching(origin, pattern);
    GHashTableIter all;
    Hosted *hosted = NULL;

    for (g_hash_table_iter_init(&all, found); g_hash_table_iter_next(&all, (void **)&hosted, NULL);)
        set_header(&hosted->headers, line);
    return g_hash_table_size(found);
}

void sc_origin_serve(ScOrigin *origin, const char *url, uint64_t size, const char *headers)
{
    ScSiteFile *file = sc_sites_add(origin->served, url);

    file->size = size;
    if (headers[0] != '\0')
        file->response = sc_headers_parse(headers, strlen(headers), sc_response_fields);
    host(origin, file);
}

bool sc_origin_serves(const ScOrigin *origin, const char *url)
{
    return g_hash_table_contains(origin->served->by_url, url);
}
