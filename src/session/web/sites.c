#include "src/session/web/sites.h"

#include "cache/key.h"
#include "src/util/slurp.h"

#include <gio/gio.h>

#define MAGIC "splaycache-site"
#define MAX_FILE_BYTES UINT64_C(1000000000000)
#define MAX_HEADER_BYTES 4096
#define TOO_MANY_FILES "over the limit of 1,000 pages and files for a site"

/* Each is data/sites/NAME.site. */
static const char *const names[] = {"shop", "news", "bank", "app", "cdn"};

static void free_file(void *data)
{
    ScSiteFile *file = data;

    sc_headers_unref(file->response);
    sc_headers_unref(file->request);
    g_ptr_array_unref(file->uses);
    g_array_unref(file->links);
    g_free(file);
}

ScSites *sc_sites_new(void)
{
    ScSites *sites = g_new0(ScSites, 1);

    sites->files = g_ptr_array_new_with_free_func(free_file);
    sites->by_url = g_hash_table_new(g_str_hash, g_str_equal);
    sites->homes = g_ptr_array_new();
    sites->start = SC_START_OF_BROWSING;
    sites->texts = g_string_chunk_new(1024);
    return sites;
}

void sc_sites_free(ScSites *sites)
{
    g_ptr_array_unref(sites->files);
    g_hash_table_unref(sites->by_url);
    g_ptr_array_unref(sites->homes);
    g_string_chunk_free(sites->texts);
    g_free(sites);
}

ScSiteFile *sc_sites_add(ScSites *sites, const char *url)
{
    ScSiteFile *file = g_hash_table_lookup(sites->by_url, url);

    if (file == NULL) {
        file = g_new0(ScSiteFile, 1);
        file->url = g_string_chunk_insert(sites->texts, url);
        file->uses = g_ptr_array_new();
        file->links = g_array_new(FALSE, FALSE, sizeof(ScSiteLink));
        g_ptr_array_add(sites->files, file);
        g_hash_table_insert(sites->by_url, (void *)file->url, file);
    }
    file->status = 200;
    g_clear_pointer(&file->response, sc_headers_unref);
    g_ptr_array_set_size(file->uses, 0);
    g_array_set_size(file->links, 0);
    return file;
}

void sc_sites_make_page(ScSites *sites, ScSiteFile *file, const char *title)
{
    ScUrlParts parts = {0};
    bool is_home = true;

    file->title = g_string_chunk_insert(sites->texts, title);
    sc_key_split(file->url, strlen(file->url), &parts);
    for (guint i = 0; i < sites->homes->len; i++)
        is_home &=
            strncmp(((ScSiteFile *)sites->homes->pdata[i])->url, file->url, parts.path + 1) != 0;
    if (is_home)
        g_ptr_array_add(sites->homes, file);
}

char *sc_url_resolve(const char *base, const char *reference)
{
    ScUrlParts parts;
    g_autofree char *url = NULL;

    if (sc_key_split(reference, strlen(reference), &parts))
        url = g_strdup(reference);
    else if (base != NULL)
        url = g_uri_resolve_relative(base, reference,
                                     G_URI_FLAGS_ENCODED | G_URI_FLAGS_PARSE_RELAXED, NULL);
    if (url == NULL)
        return NULL;

    char *key = g_malloc(strlen(url) + 2);
    key[sc_key_normalize(url, strlen(url), key)] = '\0';
    return key;
}

static const char *header_name(size_t index)
{
    static const char *const headers[] = {
        "Cache-Control", "ETag",   "Last-Modified", "Expires",      "Age",
        "Date",          "Pragma", "Vary",          "Content-Type", NULL,
    };

    return headers[index];
}

bool sc_site_check_header(const char *line, GError **error)
{
    g_autofree char *name = g_strndup(line, strcspn(line, ":"));

    return sc_names_find(header_name, "caching header", name, &(size_t){0}, error);
}

/* Reading a site file. */

typedef struct {
    ScSites *sites;
    ScSiteFile *file;     /* the one that lines are about; NULL before the first */
    GHashTable *mentions; /* from each URL that is used or linked to, to its first such line */
    GHashTable *begun;    /* the files that it has described */
    GString *headers;     /* the lines of `file` */
    uint32_t line;
} Reader;

G_GNUC_PRINTF(2, 3) static bool refuse(GError **error, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(SC_ERROR, SC_ERROR_INPUT, format, arguments));
    va_end(arguments);
    return false;
}

static const char *take_url(Reader *reader, ScSpan *rest, GError **error)
{
    const ScSpan word = sc_span_next_word(rest);
    g_autofree char *reference = g_strndup(word.bytes, word.length);
    g_autofree char *url =
        sc_url_resolve(reader->file != NULL ? reader->file->url : NULL, reference);

    if (url != NULL && word.length > 0)
        return g_string_chunk_insert(reader->sites->texts, url);
    refuse(error, "\"%s\" is no URL; write the first one whole, as in https://shop.example/",
           reference);
    return NULL;
}

static const char *take_mention(Reader *reader, ScSpan *rest, GError **error)
{
    const char *url = take_url(reader, rest, error);

    if (url != NULL && !g_hash_table_contains(reader->mentions, url))
        g_hash_table_insert(reader->mentions, (void *)url, GUINT_TO_POINTER(reader->line));
    if (g_hash_table_size(reader->mentions) <= SC_MAX_FILES)
        return url;
    refuse(error, TOO_MANY_FILES);
    return NULL;
}

static char *rest_of(ScSpan rest)
{
    return g_strstrip(g_strndup(rest.bytes, rest.length));
}

static bool begin_file(Reader *reader, ScSpan rest, bool is_page, GError **error)
{
    const char *url = take_url(reader, &rest, error);
    g_autofree char *size = rest_of(rest);

    if (url == NULL)
        return false;
    reader->file = sc_sites_add(reader->sites, url);
    g_string_truncate(reader->headers, 0);
    if (!g_hash_table_add(reader->begun, reader->file))
        return refuse(error, "%s is described twice", url);
    if (g_hash_table_size(reader->begun) > SC_MAX_FILES)
        return refuse(error, TOO_MANY_FILES);
    if (is_page)
        sc_sites_make_page(reader->sites, reader->file, url);
    if (!sc_parse_bytes(size, &reader->file->size, NULL) || reader->file->size > MAX_FILE_BYTES)
        return refuse(error, "write a URL and then a size of up to 1TB, as in \"file /a.css 9KB\"");
    return true;
}

static bool read_header(Reader *reader, ScSpan line, GError **error)
{
    g_autofree char *text = rest_of(line);

    if (!sc_site_check_header(text, error))
        return false;
    g_string_append_printf(reader->headers, "%s\n", text);
    if (reader->headers->len > MAX_HEADER_BYTES)
        return refuse(error, "over the limit of 4 KiB for a file's headers");
    sc_headers_unref(reader->file->response);
    reader->file->response = sc_headers_parse(reader->headers->str, reader->headers->len, NULL);
    return true;
}

static bool read_line(Reader *reader, ScSpan line, GError **error)
{
    ScSpan rest = line;
    const ScSpan word = sc_span_next_word(&rest);
    ScSiteFile *file = reader->file;

    if (sc_span_is_among(word, "page file"))
        return begin_file(reader, rest, sc_span_is(word, "page"), error);
    if (file == NULL)
        return refuse(error, "begin with a line such as \"page https://shop.example/ 12KB\"");
    if (sc_span_has(word, ':'))
        return read_header(reader, line, error);
    if (sc_span_is(word, "title") && file->title != NULL) {
        g_autofree char *title = rest_of(rest);

        file->title = g_string_chunk_insert(reader->sites->texts, title);
    } else if (sc_span_is(word, "link") && file->title != NULL) {
        ScSiteLink link = {.url = take_mention(reader, &rest, error)};
        g_autofree char *text = rest_of(rest);

        if (link.url == NULL)
            return false;
        link.text = text[0] != '\0' ? g_string_chunk_insert(reader->sites->texts, text) : link.url;
        g_array_append_val(file->links, link);
    } else if (sc_span_is(word, "uses")) {
        while (sc_span_trim(rest).length > 0) {
            const char *url = take_mention(reader, &rest, error);

            if (url == NULL)
                return false;
            if (!g_ptr_array_find_with_equal_func(file->uses, url, g_str_equal, NULL))
                g_ptr_array_add(file->uses, (void *)url);
        }
    } else {
        return refuse(error,
                      "a line begins with page, file, uses or a header's \"Name:\"; or, under "
                      "a page, with title or link");
    }
    return true;
}

static bool read_version(ScSpan line, GError **error)
{
    uint64_t version = 0;
    const bool named = sc_span_is(sc_span_next_word(&line), MAGIC);
    g_autofree char *number = rest_of(line);

    if (!named || !sc_parse_count(number, 1, UINT32_MAX, &version, NULL))
        return refuse(error, "not a site, which begins with the line \"" MAGIC " %d\"",
                      SC_SITE_VERSION);
    return version <= SC_SITE_VERSION ||
           refuse(error, "this site is of version %s, and needs a newer splaycache", number);
}

static bool read_lines(Reader *reader, ScSpan text, GError **error)
{
    GHashTableIter mentions;
    void *url = NULL;
    void *line_number = NULL;
    bool begun = false;

    for (reader->line = 1; text.length > 0; reader->line++) {
        const ScSpan line = sc_span_trim(sc_span_take_line(&text, SC_LINES_OF_TEXT));

        if (line.length == 0 || line.bytes[0] == '#')
            continue;
        if (!g_utf8_validate(line.bytes, (gssize)line.length, NULL))
            return refuse(error, "this is not text in UTF-8");
        if (!(begun ? read_line(reader, line, error) : read_version(line, error)))
            return false;
        begun = true;
    }
    for (g_hash_table_iter_init(&mentions, reader->mentions);
         g_hash_table_iter_next(&mentions, &url, &line_number);) {
        reader->line = GPOINTER_TO_UINT(line_number);
        if (!g_hash_table_contains(reader->sites->by_url, url))
            return refuse(error, "no page or file has the URL %s", (const char *)url);
    }
    reader->line = 1;
    return begun || read_version(sc_span(""), error);
}

/* Adds what the @text of a site file has. Messages call it @name. */
static bool parse(ScSites *sites, const char *name, ScSpan text, GError **error)
{
    g_autoptr(GHashTable) mentions = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) begun = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) headers = g_string_new(NULL);
    g_autoptr(GError) mistake = NULL;
    Reader reader = {.sites = sites, .mentions = mentions, .begun = begun, .headers = headers};

    return read_lines(&reader, sc_span_drop_mark(text), &mistake) ||
           refuse(error, "%s:%u: %s", name, reader.line, mistake->message);
}

const char *sc_site_name(size_t index)
{
    return index < G_N_ELEMENTS(names) ? names[index] : NULL;
}

GBytes *sc_site_source(const char *name)
{
    g_autofree char *path = g_strdup_printf("/splaycache/sites/%s.site", name);

    return g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}

ScSites *sc_sites_built_in(void)
{
    const size_t count = G_N_ELEMENTS(names);
    ScSites *sites = sc_sites_new();

    /* The last comes first, since the others use it. */
    for (size_t i = 0; i < count; i++) {
        const char *name = names[(i + count - 1) % count];
        g_autoptr(GBytes) source = sc_site_source(name);

        parse(sites, name, (ScSpan){g_bytes_get_data(source, NULL), g_bytes_get_size(source)},
              NULL);
    }
    return sites;
}

bool sc_sites_read(ScSites *sites, const char *path, GError **error)
{
    g_autoptr(GString) text = sc_slurp(path, SC_MAX_SITE_SIZE + 1, error);

    if (text != NULL && text->len > SC_MAX_SITE_SIZE)
        return refuse(error, "%s: over the limit of 1 MiB for a site", path);
    return text != NULL && parse(sites, path, (ScSpan){text->str, text->len}, error);
}
