#include "cache/key.h"

#include <glib.h>
#include <stdint.h>

static const struct {
    const char *scheme;
    const char *port;
} default_ports[] = {
    {"http://", "80"}, {"https://", "443"}, {"ws://", "80"}, {"wss://", "443"}, {"ftp://", "21"},
};

static size_t scheme_length(const char *url, size_t length)
{
    size_t i = 0;

    if (length == 0 || !g_ascii_isalpha(url[0]))
        return 0;
    while (i < length &&
           (g_ascii_isalnum(url[i]) || url[i] == '+' || url[i] == '-' || url[i] == '.'))
        i++;
    return length - i >= 3 && memcmp(url + i, "://", 3) == 0 ? i + 3 : 0;
}

bool sc_key_split(const char *url, size_t length, ScUrlParts *parts)
{
    const size_t authority = scheme_length(url, length);
    if (authority == 0)
        return false;

    size_t host = authority;
    size_t port = 0;
    size_t i = authority;
    for (; i < length && url[i] != '/' && url[i] != '?' && url[i] != '#'; i++) {
        if (url[i] == '@')
            host = i + 1;
        /* A colon before an "@" starts a password, and one before a "]" is in an IPv6 address. */
        if (url[i] == '@' || url[i] == ']')
            port = 0;
        else if (url[i] == ':' && port == 0)
            port = i;
    }
    *parts = (ScUrlParts){.authority = authority, .host = host, .port = port ? port : i, .path = i};
    return true;
}

/* @port starts at its colon. An empty port is the default one too. */
static bool is_default_port(const char *scheme, size_t scheme_size, const char *port, size_t size)
{
    size_t start = 1;

    while (start + 1 < size && port[start] == '0')
        start++;
    for (size_t i = 0; i < G_N_ELEMENTS(default_ports); i++) {
        if (strlen(default_ports[i].scheme) == scheme_size &&
            g_ascii_strncasecmp(scheme, default_ports[i].scheme, scheme_size) == 0)
            return size == 1 || (size - start == strlen(default_ports[i].port) &&
                                 memcmp(port + start, default_ports[i].port, size - start) == 0);
    }
    return false;
}

static char *append_lower(char *out, const char *from, const char *to)
{
    while (from < to)
        *out++ = g_ascii_tolower(*from++);
    return out;
}

size_t sc_key_normalize(const char *url, size_t length, char *key)
{
    const char *fragment = memchr(url, '#', length);
    ScUrlParts parts;

    if (fragment != NULL)
        length = (size_t)(fragment - url);
    if (!sc_key_split(url, length, &parts)) {
        memcpy(key, url, length);
        return length;
    }

    char *out = append_lower(key, url, url + parts.authority);
    out = sc_span_put(out, (ScSpan){url + parts.authority, parts.host - parts.authority});
    out = append_lower(out, url + parts.host, url + parts.port);
    if (!is_default_port(url, parts.authority, url + parts.port, parts.path - parts.port))
        out = sc_span_put(out, (ScSpan){url + parts.port, parts.path - parts.port});
    if (parts.path == length || url[parts.path] != '/')
        *out++ = '/';
    out = sc_span_put(out, (ScSpan){url + parts.path, length - parts.path});
    return (size_t)(out - key);
}

/* Bytes from "/" to "Z" are the digits, which are harmless, and all that end a host or ask for
 * work in it: / : ? @ and the capitals. Returns the first at or after @i, or @length. */
static size_t skip_plain_host(const char *url, size_t i, size_t length)
{
    while (i < length && url[i] != '/' && (url[i] <= '9' || url[i] > 'Z'))
        i++;
    return i;
}

bool sc_key_is_normal(const char *url, size_t length)
{
    if (memchr(url, '#', length) != NULL)
        return false;

    const size_t host = length < 8                        ? 0
                        : memcmp(url, "https://", 8) == 0 ? 8
                        : memcmp(url, "http://", 7) == 0  ? 7
                                                          : 0;
    if (host == 0)
        return scheme_length(url, length) == 0;

    const size_t end = skip_plain_host(url, host, length);
    return end < length && url[end] == '/';
}
