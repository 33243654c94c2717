/* What an address bar makes of a URL or a key that is typed into it. */
#include "src/session/moves.h"

#include "cache/key.h"

#include <string.h>

#define LONGEST_HOST 253

/* Endings that mean a file, and not a site. */
static const char *const file_endings[] = {
    "avif", "bin", "bmp",  "css",  "csv",  "dat",  "doc",  "gif", "gz",  "htm", "html", "ico",
    "jpeg", "jpg", "js",   "json", "mjs",  "mov",  "otf",  "pdf", "php", "png", "svg",  "tar",
    "ttf",  "txt", "wasm", "wav",  "webm", "webp", "woff", "xml", "zip", NULL,
};

static bool is_host(const char *name)
{
    const char *dot = strrchr(name, '.');

    if (strcmp(name, "localhost") == 0 || (dot != NULL && g_hostname_is_ip_address(name)))
        return true;
    if (dot == NULL || name[0] == '.' || strlen(dot + 1) < 2 ||
        g_strv_contains(file_endings, dot + 1))
        return false;
    for (const char *at = name; *at != '\0'; at++) {
        const bool letter = g_ascii_isalpha(*at) || (guchar)*at > 127;

        if (!letter && (at > dot || !(g_ascii_isdigit(*at) || *at == '-' || *at == '.')))
            return false;
    }
    return true;
}

/* Whether @typed starts with a host, and perhaps a port, that a path or nothing follows. */
static bool starts_with_host(ScSpan typed)
{
    g_autofree char *start =
        g_ascii_strdown(typed.bytes, (gssize)MIN(typed.length, 2 * LONGEST_HOST));

    start[strcspn(start, "/?#")] = '\0';

    char *port = strchr(start, ':');
    if (port != NULL)
        *port++ = '\0';
    return strlen(start) <= LONGEST_HOST && is_host(start) &&
           (port == NULL || g_ascii_string_to_unsigned(port, 10, 0, G_MAXUINT16, NULL, NULL));
}

static GString *with_scheme(const char *scheme, ScSpan typed)
{
    return g_string_append_len(g_string_new(scheme), typed.bytes, (gssize)typed.length);
}

static bool is_known(const ScCatalog *catalog, const char *scheme, ScSpan typed)
{
    g_autoptr(GString) url = with_scheme(scheme, typed);
    g_autofree char *key = g_malloc(url->len + 1);

    return sc_urls_find(catalog->urls, key, sc_key_normalize(url->str, url->len, key)) != NULL;
}

GString *sc_address_complete(const ScSession *session, ScSpan typed)
{
    const ScCatalog *catalog = sc_script_catalog(sc_session_script(session));

    if (catalog->options.raw_urls || !starts_with_host(typed) || is_known(catalog, "", typed))
        return with_scheme("", typed);

    const bool plain = is_known(catalog, "http://", typed) && !is_known(catalog, "https://", typed);
    return with_scheme(plain ? "http://" : "https://", typed);
}

static bool parts_keys(char byte)
{
    return byte == ' ' || byte == '\t' || byte == ',';
}

/* A book's sentence may end with the last key. */
static ScSpan without_full_stop(ScSpan typed)
{
    typed.length -= typed.length > 0 && typed.bytes[typed.length - 1] == '.';
    return typed;
}

bool sc_address_is_sequence(ScSpan typed)
{
    bool several = false;

    typed = without_full_stop(typed);
    for (size_t i = 0; i < typed.length; i++) {
        const char here = typed.bytes[i];
        const bool joined = i > 0 && !parts_keys(typed.bytes[i - 1]);

        several |= parts_keys(here);
        if (!parts_keys(here) &&
            !(joined ? g_ascii_isdigit(here) && g_ascii_isdigit(typed.bytes[i - 1])
                     : g_ascii_isalnum(here)))
            return false;
    }
    return several;
}

/* Takes a last word such as "20KB" off the URL. */
static int64_t take_size(const char *url, size_t *length)
{
    const char *space = sc_span_last((ScSpan){url, *length}, ' ');
    uint64_t bytes = 0;

    if (space == NULL)
        return SC_NO_SIZE;

    g_autofree char *word = g_strndup(space + 1, (size_t)(url + *length - space - 1));
    if (!sc_parse_bytes(word, &bytes, NULL) || bytes > INT64_MAX)
        return SC_NO_SIZE;
    *length = sc_span_trim(sc_span_between(url, space)).length;
    return (int64_t)bytes;
}

static bool needs_sizes(const ScSession *session)
{
    return sc_session_config(session)->capacity.in_bytes && !sc_session_obeys_headers(session);
}

bool sc_address_visit_one(ScSession *session, ScSpan typed, GError **error)
{
    const int64_t size = needs_sizes(session) ? take_size(typed.bytes, &typed.length) : SC_NO_SIZE;
    g_autoptr(GString) url = sc_address_complete(session, typed);

    if (url->len > SC_MAX_URL_LENGTH) {
        g_set_error(error, SC_ERROR, SC_ERROR_LIMIT, "That URL is over the limit of %s.",
                    sc_format_bytes(SC_MAX_URL_LENGTH).text);
        return false;
    }
    if (needs_sizes(session) && size == SC_NO_SIZE &&
        sc_script_key(sc_session_script(session), url->str, url->len)->visits == 0) {
        g_set_error_literal(
            error, SC_ERROR, SC_ERROR_INVALID,
            "The capacity is in bytes, so add the URL's size, as in: logo.png 20KB");
        return false;
    }
    sc_session_visit(session, url->str, url->len, size);
    return true;
}

bool sc_address_visit(ScSession *session, ScSpan typed, GError **error)
{
    if (needs_sizes(session) || !sc_address_is_sequence(typed))
        return sc_address_visit_one(session, typed, error);
    typed = without_full_stop(typed);
    for (size_t start = 0, end = 0; start < typed.length; start = end + 1) {
        for (end = start; end < typed.length && !parts_keys(typed.bytes[end]);)
            end++;
        if (end > start &&
            !sc_address_visit_one(session, (ScSpan){typed.bytes + start, end - start}, error))
            return false;
    }
    return true;
}
