#include "cache/blocklist-line.h"

#include "cache/key.h"

static const char BLANKS[] = " \t";

/* The addresses that hosts files give to names that are to lead nowhere. */
static const char *const sinks[] = {"0.0.0.0", "127.0.0.1", "0", "::", "::0", "::1", NULL};

/* Every hosts file begins by naming the machine itself, which is not meant as a block. */
static const char *const own_names[] = {
    "localhost",
    "localhost.localdomain",
    "localhost4",
    "localhost4.localdomain4",
    "localhost6",
    "localhost6.localdomain6",
    "local",
    "broadcasthost",
    "0.0.0.0",
    "ip6-localhost",
    "ip6-loopback",
    "ip6-localnet",
    "ip6-mcastprefix",
    "ip6-allnodes",
    "ip6-allrouters",
    "ip6-allhosts",
    NULL,
};

static bool refuse(const char *reason, GError **error)
{
    g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                "%s; a line is one URL, one host, or `0.0.0.0 HOST`, and # begins a comment",
                reason);
    return false;
}

static bool is_host(const char *host, size_t length)
{
    const bool bracketed = length > 2 && host[0] == '[' && host[length - 1] == ']';

    if (bracketed) {
        g_autofree char *address = g_strndup(host + 1, length - 2);
        return g_hostname_is_ip_address(address);
    }
    for (size_t i = 0; i < length; i++) {
        const bool letter = g_ascii_isalnum(host[i]) || (guchar)host[i] > 127;

        if (!letter && host[i] != '-' && host[i] != '_' && (host[i] != '.' || i == 0))
            return false;
    }
    return length > 0 && g_utf8_validate_len(host, length, NULL);
}

static bool check_host(const char *host, size_t length, GError **error)
{
    if (is_host(host, length))
        return true;
    if (length > 0 && (strchr("|@.", host[0]) != NULL || memchr(host, '*', length) != NULL))
        return refuse("wildcards and ad-blocker rules are not supported", error);
    return refuse("this is not a URL or a host", error);
}

static bool add_host(const char *name, GPtrArray *entries, GError **error)
{
    const bool bare_ipv6 = strchr(name, ':') != NULL && g_hostname_is_ip_address(name);
    g_autofree char *written = g_strdup_printf(bare_ipv6 ? "[%s]" : "%s", name);
    size_t length = strlen(written);

    length -= written[length - 1] == '.';
    if (!check_host(written, length, error))
        return false;

    char *host = g_ascii_strdown(written, (gssize)length);
    g_ptr_array_add(entries, host);

    /* Browsers and logs write an international name in Punycode. */
    char *encoded = g_str_is_ascii(host) ? NULL : g_hostname_to_ascii(host);
    if (encoded != NULL)
        g_ptr_array_add(entries, encoded);
    return true;
}

/* Adds the key of @scheme followed by @rest, less its first @skip bytes. */
static bool add_url(const char *scheme, const char *rest, size_t skip, GPtrArray *entries,
                    GError **error)
{
    g_autofree char *url = g_strconcat(scheme, rest, NULL);
    const size_t length = strlen(url);
    g_autofree char *key = g_malloc(length + 1);
    ScUrlParts parts;

    if (sc_key_split(url, length, &parts)) {
        const bool hostless = parts.host == parts.port && url[parts.path] == '/';

        if (!hostless && !check_host(url + parts.host, parts.port - parts.host, error))
            return false;
    }

    const size_t key_length = sc_key_normalize(url, length, key) - skip;
    g_ptr_array_add(entries, g_strndup(key + skip, key_length));
    return sc_item_check_length(key_length, error);
}

static bool add_word(const char *word, GPtrArray *entries, GError **error)
{
    ScUrlParts parts;

    if (word[0] == '/' || sc_key_split(word, strlen(word), &parts))
        return add_url("", word, 0, entries, error);
    if (strchr(word, '/') == NULL)
        return add_host(word, entries, error);

    /* "host/path" stands for both schemes, and for the key of a log that names no scheme. */
    if (strstr(word, "://") == strchr(word, '/') - 1 || strcspn(word, "@#") < strcspn(word, "/"))
        return refuse("this is not a URL or a host", error);
    if (strspn(word, "0123456789./") == strlen(word) && !g_str_has_suffix(word, "/"))
        return refuse("address ranges are not supported", error);
    return add_url("http://", word, 0, entries, error) &&
           add_url("https://", word, 0, entries, error) &&
           add_url("http://", word, strlen("http://"), entries, error);
}

static bool add_hosts_line(char *text, GPtrArray *entries, GError **error)
{
    char *rest = NULL;

    text[strcspn(text, "#")] = '\0';

    const char *address = strtok_r(text, BLANKS, &rest);
    for (const char *name; (name = strtok_r(NULL, BLANKS, &rest)) != NULL;) {
        g_autofree char *lower = g_ascii_strdown(name, -1);

        if (g_strv_contains(own_names, lower))
            continue;
        if (!g_strv_contains(sinks, address) && !g_str_has_prefix(address, "127."))
            return refuse(g_hostname_is_ip_address(address)
                              ? "this gives a host a real address, which does not block it"
                              : "there is more than one word here",
                          error);
        if (!add_host(name, entries, error))
            return false;
    }
    return true;
}

bool sc_blocklist_is_hosts_line(ScSpan line)
{
    for (const char *const *sink = sinks; *sink != NULL; sink++) {
        const size_t length = strlen(*sink);

        if (length > 1 && line.length > length && memcmp(line.bytes, *sink, length) == 0 &&
            g_ascii_isspace(line.bytes[length]))
            return true;
    }
    return false;
}

bool sc_blocklist_parse_line(ScSpan line, GPtrArray *entries, GError **error)
{
    if (!sc_item_check_length(line.length, error))
        return false;
    for (size_t i = 0; i < line.length; i++) {
        if (g_ascii_iscntrl(line.bytes[i]) && line.bytes[i] != '\t') {
            g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                        "control byte 0x%02x: a blocklist is a filter file, or uncompressed text "
                        "with LF or CRLF line ends",
                        (guchar)line.bytes[i]);
            return false;
        }
    }

    g_autofree char *text = g_strstrip(g_strndup(line.bytes, line.length));
    if (text[0] == '\0' || strchr("#!;", text[0]) != NULL)
        return true;

    const size_t end = strcspn(text, BLANKS);
    const char after = text[end + strspn(text + end, BLANKS)];
    if (after != '\0' && after != '#')
        return strcspn(text, "#/") < end ? refuse("there is more than one word here", error)
                                         : add_hosts_line(text, entries, error);
    text[end] = '\0';
    return add_word(text, entries, error);
}

bool sc_blocklist_is_ad_blocker_line(ScSpan line)
{
    line = sc_span_trim(line);
    return sc_span_skip(&line, "[Adblock") || sc_span_starts(line, "||") ||
           sc_span_starts(line, "@@");
}

/* The "host^" of a rule. Most options narrow a rule in ways that a URL alone cannot decide. */
static bool add_domain(ScSpan rule, GPtrArray *entries)
{
    const char *caret = rule.length > 0 ? memchr(rule.bytes, '^', rule.length) : NULL;
    const guint first = entries->len;

    if (caret == NULL || caret == rule.bytes || sc_span_has(rule, '\0') ||
        !sc_span_is_among(sc_span_between(caret, sc_span_end(rule)), "^ ^| ^$important ^$all"))
        return false;

    g_autofree char *host = g_strndup(rule.bytes, (size_t)(caret - rule.bytes));
    if (!add_host(host, entries, NULL))
        return false;
    for (guint i = first, end = entries->len; i < end; i++)
        g_ptr_array_add(entries, g_strconcat(".", entries->pdata[i], NULL));
    return true;
}

bool sc_blocklist_parse_rule(ScSpan line, bool is_declared, GPtrArray *entries)
{
    line = sc_span_trim(line);
    if (line.length == 0 || line.bytes[0] == '!' || sc_span_skip(&line, "[Adblock"))
        return true;
    if (sc_span_skip(&line, "||"))
        return add_domain(line, entries);
    /* "## heading" is a comment, but "##.banner" and "###ad" hide parts of pages. */
    if (line.bytes[0] == '#') {
        const bool may_hide = line.length > 2 && strchr("#@?$", line.bytes[1]) != NULL;

        while (line.length > 0 && line.bytes[0] == '#')
            line = sc_span_after(line, 1);
        return !may_hide || line.length == 0 || sc_is_blank(line.bytes[0]);
    }
    for (const char *special = "*^$|"; *special != '\0'; special++)
        if (sc_span_has(line, *special))
            return false;
    return (!is_declared || sc_blocklist_is_hosts_line(line)) &&
           sc_blocklist_parse_line(line, entries, NULL);
}
