#include "src/session/address.h"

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

bool sc_address_is_sequence(ScSpan typed)
{
    for (size_t i = 0; i < typed.length; i++) {
        const char here = typed.bytes[i];
        const bool joined = i > 0 && typed.bytes[i - 1] != ' ';

        if (here != ' ' && !(joined ? g_ascii_isdigit(here) && g_ascii_isdigit(typed.bytes[i - 1])
                                    : g_ascii_isalnum(here)))
            return false;
    }
    return memchr(typed.bytes, ' ', typed.length) != NULL;
}
