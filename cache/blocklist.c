#include "cache/blocklist.h"

#include "cache/blocklist-line.h"
#include "cache/key.h"
#include "filter/container.h"
#include "filter/scalable.h"
#include "filter/storage.h"

#include <inttypes.h>

static const double LIST_FP_RATE = 0.01;

/* The longest name that DNS allows is 253 bytes. */
enum { USUAL_HOST = 256 };

struct ScBlocklist {
    ScFilter *filter;
    ScUrls *list;     /* NULL when there is only the filter */
    bool has_domains; /* some entries are ".host", which stands for its subdomains */
    uint64_t unused_rules;
};

static bool is_ad_blocker_list(ScSpan text)
{
    while (text.length > 0)
        if (sc_blocklist_is_ad_blocker_line(sc_span_take_line(&text, SC_LINES_OF_ITEMS)))
            return true;
    return false;
}

static bool parse_list(ScBlocklist *blocklist, ScSpan text, uint64_t *number, GError **error)
{
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(g_free);

    *number = 1;
    if (!sc_item_skip_mark(&text, error))
        return false;

    const bool has_rules = is_ad_blocker_list(text);
    const bool is_declared = sc_span_starts(text, "[");
    for (; text.length > 0; ++*number) {
        const ScSpan line = sc_span_take_line(&text, SC_LINES_OF_ITEMS);

        if (has_rules)
            blocklist->unused_rules += !sc_blocklist_parse_rule(line, is_declared, entries);
        else if (!sc_blocklist_parse_line(line, entries, error))
            return false;
        for (guint i = 0; i < entries->len; i++) {
            const char *entry = entries->pdata[i];

            sc_urls_intern(blocklist->list, entry, strlen(entry));
            blocklist->has_domains |= entry[0] == '.';
        }
        g_ptr_array_set_size(entries, 0);
    }
    return true;
}

static ScFilter *filter_of(const ScUrls *list, GError **error)
{
    const uint32_t count = sc_urls_count(list);
    ScFilter *filter = sc_filter_new(SC_CELLS_BITS, LIST_FP_RATE, MAX(count, 1), 0, 0, error);

    for (uint32_t id = 0; filter != NULL && id < count; id++)
        sc_filter_add_hash(filter, sc_url_hash(sc_urls_get(list, id)), NULL);
    return filter;
}

ScBlocklist *sc_blocklist_parse(const char *name, const void *bytes, size_t length, GError **error)
{
    g_autoptr(ScBlocklist) blocklist = g_new0(ScBlocklist, 1);
    uint64_t line;

    if (sc_container_sniff(bytes, length)) {
        blocklist->filter = sc_filter_codec.parse(bytes, length, error);
    } else {
        blocklist->list = sc_urls_new();
        if (!parse_list(blocklist, (ScSpan){bytes, length}, &line, error)) {
            g_prefix_error(error, "%s:%" PRIu64 ": ", name, line);
            return NULL;
        }
        blocklist->filter = filter_of(blocklist->list, error);
    }
    if (blocklist->filter == NULL) {
        g_prefix_error(error, "%s: ", name);
        return NULL;
    }
    return g_steal_pointer(&blocklist);
}

ScBlocklist *sc_blocklist_load(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = sc_storage_read(path, error);

    if (bytes == NULL)
        return NULL;
    return sc_blocklist_parse(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

void sc_blocklist_free(ScBlocklist *blocklist)
{
    if (blocklist == NULL)
        return;
    g_clear_pointer(&blocklist->list, sc_urls_free);
    sc_filter_free(blocklist->filter);
    g_free(blocklist);
}

bool sc_blocklist_is_exact(const ScBlocklist *blocklist)
{
    return blocklist->list != NULL;
}

bool sc_blocklist_is_empty(const ScBlocklist *blocklist)
{
    return blocklist->list != NULL && sc_urls_count(blocklist->list) == 0;
}

uint64_t sc_blocklist_unused_rules(const ScBlocklist *blocklist)
{
    return blocklist->unused_rules;
}

static ScBlockAnswer ask(const ScBlocklist *blocklist, const char *text, size_t length)
{
    if (!sc_filter_contains_hash(blocklist->filter,
                                 sc_filter_hash(blocklist->filter, text, length)))
        return SC_BLOCK_CLEAR;
    if (blocklist->list == NULL)
        return SC_BLOCK_PROBABLE;
    return sc_urls_find(blocklist->list, text, length) != NULL ? SC_BLOCK_LISTED
                                                               : SC_BLOCK_FALSE_ALARM;
}

/* The answers are declared from the mildest to the gravest. */
static ScBlockAnswer graver(ScBlockAnswer a, ScBlockAnswer b)
{
    return MAX(a, b);
}

static ScBlockAnswer ask_host(const ScBlocklist *blocklist, const char *host, size_t length)
{
    length -= length > 0 && host[length - 1] == '.';

    ScBlockAnswer answer = length > 0 ? ask(blocklist, host, length) : SC_BLOCK_CLEAR;
    for (size_t at = length > USUAL_HOST ? length - USUAL_HOST : 1;
         blocklist->has_domains && at < length; at++)
        if (host[at] == '.')
            answer = graver(answer, ask(blocklist, host + at, length - at));
    return answer;
}

/* A log that names the site but no scheme gives keys like "Host:8080/path", in any letter case. */
static ScBlockAnswer ask_bare_host(const ScBlocklist *blocklist, const char *key, size_t length)
{
    char host[USUAL_HOST];
    size_t end = 0;
    bool bracketed = false;

    for (; end < length && key[end] != '/' && key[end] != '?'; end++) {
        if (key[end] == ':' && !bracketed)
            break;
        if (end == USUAL_HOST)
            return SC_BLOCK_CLEAR;
        bracketed = key[end] == '[' || (bracketed && key[end] != ']');
        host[end] = g_ascii_tolower(key[end]);
    }
    return ask_host(blocklist, host, end);
}

static ScBlockAnswer check_key(const ScBlocklist *blocklist, const char *key, size_t length)
{
    ScBlockAnswer answer = ask(blocklist, key, length);
    ScUrlParts parts;

    if (!sc_key_split(key, length, &parts))
        return graver(answer, ask_bare_host(blocklist, key, length));

    /* A filter that was filled with lines as they stood may have a front page without its "/". */
    if (blocklist->list == NULL && parts.path == length - 1)
        answer = graver(answer, ask(blocklist, key, length - 1));
    return graver(answer, ask_host(blocklist, key + parts.host, parts.port - parts.host));
}

ScBlockAnswer sc_blocklist_check(const ScBlocklist *blocklist, const ScUrl *url)
{
    if (sc_key_is_normal(url->text, url->url_length))
        return check_key(blocklist, url->text, url->url_length);

    /* Keeping URLs raw changes what the cache takes for one object, not what is blocked. */
    g_autofree char *key = g_malloc(url->url_length + 1);
    return check_key(blocklist, key, sc_key_normalize(url->text, url->url_length, key));
}
