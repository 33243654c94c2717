#include "cache/key.h"

#include <glib.h>
#include <stdint.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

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
#ifdef __SSE2__
    for (; i + 16 <= length; i += 16) {
        const __m128i bytes = _mm_loadu_si128((const __m128i *)(url + i));
        const __m128i stops =
            _mm_or_si128(_mm_cmpeq_epi8(bytes, _mm_set1_epi8('/')),
                         _mm_and_si128(_mm_cmpgt_epi8(bytes, _mm_set1_epi8('9')),
                                       _mm_cmplt_epi8(bytes, _mm_set1_epi8('['))));
        const uint32_t found = (uint32_t)_mm_movemask_epi8(stops);
        if (found != 0)
            return i + (size_t)__builtin_ctz(found);
    }
#endif
    while (i < length && url[i] != '/' && (url[i] <= '9' || url[i] > 'Z'))
        i++;
    return i;
}

#ifdef __SSE2__
static inline __m128i marks_in(const char *bytes)
{
    return _mm_cmpeq_epi8(_mm_loadu_si128((const __m128i *)bytes), _mm_set1_epi8('#'));
}
#endif

/* Most URLs are too short for a call to memchr() to pay. */
static inline bool has_fragment(const char *url, size_t length)
{
#ifdef __SSE2__
    if (length >= 16 && length <= 128) {
        const char *const last = url + length - 16;
        __m128i found = _mm_setzero_si128();

#pragma GCC unroll 4
        for (size_t at = 0; at < 64; at += 16) {
            const size_t offset = length >= 64 ? at : MIN(at, length - 16);

            found |= marks_in(url + offset) | marks_in(last - offset);
        }
        return _mm_movemask_epi8(found) != 0;
    }
#endif
    return memchr(url, '#', length) != NULL;
}

bool sc_key_is_normal(const char *url, size_t length)
{
    if (has_fragment(url, length))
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
