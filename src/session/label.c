#include "src/session/label.h"

#include "cache/key.h"
#include "src/util/secrets.h"
#include "src/util/text.h"

#include <string.h>

/* No label shows more bytes than this from either end of a URL. */
enum { REACH = 4 * SC_LABEL_COLUMNS };

/* A label is shortened only if it is wider than USUAL_COLUMNS. Among more than MOST_COMPARED keys,
 * any part may decide the order, so none is left out. */
enum { USUAL_COLUMNS = 20, WIDEST = 60, MOST_COMPARED = 2048, LONGEST_PART = 14 };

ScUrl *sc_loose_url(const char *text, size_t length)
{
    ScUrl *url = g_malloc0(sizeof *url + length + 1);

    url->length = url->url_length = (uint32_t)length;
    memcpy(url->text, text, length);
    return url;
}

/* The escaped URL; of a very long one, the two ends of what follows any user and password. */
static char *showable(const ScUrl *url, bool ascii)
{
    ScUrlParts parts = {0};

    if (url->url_length <= 4 * REACH) {
        g_autoptr(GString) masked = sc_secrets_mask_url(NULL, (ScSpan){url->text, url->url_length});

        return sc_text_escape(masked->str, masked->len, ascii);
    }

    GString *text = g_string_new(NULL);
    if (sc_key_split(url->text, url->url_length, &parts))
        sc_text_append_escaped(text, url->text, MIN(parts.authority, REACH), ascii);
    const size_t rest = url->url_length - parts.host;
    const size_t head = MIN(rest, REACH);
    const size_t tail = MIN(rest - head, REACH);
    sc_text_append_escaped(text, url->text + parts.host, head, ascii);
    sc_text_append_escaped(text, url->text + url->url_length - tail, tail, ascii);
    return g_string_free(text, FALSE);
}

static ScName name_of(const char *text)
{
    ScName name;
    const char *end = NULL;

    g_strlcpy(name.text, text, sizeof name.text);
    g_utf8_validate(name.text, -1, &end);
    name.text[end - name.text] = '\0';
    return name;
}

static uint32_t columns(int width)
{
    return (uint32_t)CLAMP(width, 1, SC_LABEL_COLUMNS);
}

ScName sc_url_in_full(const ScUrl *url, int width, bool ascii)
{
    g_autofree char *text = showable(url, ascii);
    g_autofree char *shortened = sc_text_shorten(text, columns(width));

    return name_of(shortened);
}

struct ScLabels {
    const ScUrls *keys;
    uint32_t count;         /* of them when the rest was worked out */
    size_t shared;          /* the bytes that they all begin with */
    const ScUrl *first_url; /* the first key with a scheme, or NULL */
    bool schemes_differ;
    GHashTable *made; /* from a ScUrl to its label */
};

ScLabels *sc_labels_new(const ScUrls *keys)
{
    const ScLabels labels = {
        .keys = keys, .shared = SIZE_MAX, .made = g_hash_table_new_full(NULL, NULL, NULL, g_free)};

    return g_memdup2(&labels, sizeof labels);
}

void sc_labels_free(ScLabels *labels)
{
    g_hash_table_unref(labels->made);
    g_free(labels);
}

/* Where two keys first differ, as far as a label reaches. */
static size_t fork_of(const ScUrl *a, const ScUrl *b)
{
    size_t at = 0;

    while (at < MIN(MIN(a->length, b->length), REACH) && a->text[at] == b->text[at])
        at++;
    return at;
}

/* The bytes of the "https://" that @key begins with; 0 for a plain key. */
static size_t scheme_length(const ScUrl *key)
{
    ScUrlParts parts = {0};

    return sc_key_split(key->text, MIN(key->url_length, REACH), &parts) ? parts.authority : 0;
}

static void catch_up(ScLabels *labels)
{
    if (labels->count != sc_urls_count(labels->keys) ||
        g_hash_table_size(labels->made) > 4 * MOST_COMPARED)
        g_hash_table_remove_all(labels->made);
    for (; labels->count < sc_urls_count(labels->keys); labels->count++) {
        const ScUrl *key = sc_urls_get(labels->keys, labels->count);
        const size_t scheme = scheme_length(key);

        labels->shared = MIN(labels->shared, fork_of(sc_urls_get(labels->keys, 0), key));
        if (scheme > 0 && labels->first_url == NULL)
            labels->first_url = key;
        labels->schemes_differ |= scheme > 0 && fork_of(labels->first_url, key) < scheme;
    }
}

/* A key, and the bytes of it that decide its order: where some other key first differs from it. */
typedef struct {
    const ScUrl *url;
    bool decides[REACH + 1];
    bool has_twin; /* another key has the same URL, in another partition */
    bool needs_scheme;
    bool ascii;
    GString *label;
} Work;

static void find_forks(const ScLabels *labels, Work *work)
{
    for (size_t at = labels->shared;
         labels->count > MOST_COMPARED && at < MIN(work->url->url_length, REACH); at++)
        work->decides[at] = true;
    for (uint32_t id = 0; labels->count <= MOST_COMPARED && id < labels->count; id++) {
        const ScUrl *other = sc_urls_get(labels->keys, id);
        const size_t fork = fork_of(work->url, other);

        work->decides[fork] |= other != work->url;
        work->has_twin |=
            other != work->url && fork >= MAX(other->url_length, work->url->url_length);
    }
}

/* Just past the last byte from @from to @to that decides; @from if none does. */
static size_t end_of_forks(const Work *work, size_t from, size_t to)
{
    for (to = MIN(to, REACH + 1); to > from && !work->decides[to - 1];)
        to--;
    return MAX(to, from);
}

static void keep(Work *work, size_t from, size_t to)
{
    sc_text_append_escaped(work->label, work->url->text + from, to - from, work->ascii);
}

static void leave_out(Work *work)
{
    const char *sign = work->ascii ? "~" : "…";

    if (!g_str_has_suffix(work->label->str, sign))
        g_string_append(work->label, sign);
}

/* Where the scheme goes without saying, so does an ending for examples. */
static void add_host(Work *work, const ScUrlParts *parts)
{
    const size_t ending = strlen(".example");
    const bool bare = !work->needs_scheme &&
                      end_of_forks(work, parts->authority, parts->host) == parts->authority;
    size_t end = parts->path;

    if (bare && end > parts->host + ending &&
        memcmp(work->url->text + end - ending, ".example", ending) == 0 &&
        end_of_forks(work, end - ending, end + 1) == end - ending)
        end -= ending;
    keep(work, bare ? parts->host : 0, end);
}

/* Adds a folder's name, a file's or the query; or as little of it as will do. */
static void add_part(Work *work, size_t from, size_t to, bool is_file)
{
    const size_t needed = end_of_forks(work, from, to + 1);
    size_t end = needed > from || is_file ? MAX(needed + 1, from + LONGEST_PART) : from;

    if (end + 2 >= to)
        end = to;
    while (end < to && (work->url->text[end] & 0xc0) == 0x80)
        end++; /* to the end of a letter */
    keep(work, from, end);
    if (end < to)
        leave_out(work);
}

static void add_path(Work *work, size_t from)
{
    const char *text = work->url->text;
    const size_t length = work->url->url_length;
    const char *mark = memchr(text + from, '?', length - from);
    const size_t query = mark != NULL ? (size_t)(mark - text) : length;

    if (sc_text_width(work->label->str) + length - from <= USUAL_COLUMNS) {
        keep(work, from, length);
        return;
    }
    while (from < query) {
        const char *slash = memchr(text + from, '/', query - from);
        const size_t to = slash != NULL ? (size_t)(slash - text) : query;

        add_part(work, from, to, to + 1 >= query);
        from = MIN(to + 1, query);
        keep(work, to, from);
    }
    add_part(work, query, length, false);
}

/* The same URL can be cached once for each site that uses it. */
static void add_partition(Work *work)
{
    const ScUrl *url = work->url;
    const char *name = url->text + url->url_length + 1;
    const char *host = g_strrstr(name, "://");
    const bool is_plain = host != NULL && strchr(name, ' ') == NULL;
    const size_t from = (size_t)((is_plain ? host + strlen("://") : name) - url->text);
    const bool is_example = g_str_has_suffix(name, ".example");

    g_string_append_c(work->label, '@');
    keep(work, from, MAX(url->length - (is_example ? strlen(".example") : 0), from));
}

static char *make_label(const ScLabels *labels, const ScUrl *url, bool needs_scheme, bool ascii)
{
    Work work = {.url = url, .needs_scheme = needs_scheme, .ascii = ascii};
    ScUrlParts parts = {0};
    g_autoptr(GString) label = work.label = g_string_new(NULL);
    g_autoptr(GString) masked =
        sc_secrets_mask_url(NULL, (ScSpan){url->text, MIN(url->url_length, REACH)});

    /* What is masked or out of reach cannot tell two keys apart, so a number does. */
    if (url->length > REACH ||
        !sc_span_equal((ScSpan){masked->str, masked->len}, (ScSpan){url->text, url->url_length}))
        return g_strdup_printf("%s#%u", sc_url_in_full(url, WIDEST, ascii).text, url->id + 1);

    find_forks(labels, &work);
    if (sc_key_split(url->text, url->url_length, &parts))
        add_host(&work, &parts);
    add_path(&work, parts.path);
    if (url->length > url->url_length && work.has_twin)
        add_partition(&work);
    return g_string_free(g_steal_pointer(&label), FALSE);
}

/* As in a browser, "https://" goes without saying. So does another scheme that all URLs share. */
static char *choose_label(const ScLabels *labels, const ScUrl *url, bool ascii)
{
    const bool is_unusual = labels->schemes_differ && !g_str_has_prefix(url->text, "https://");
    g_autofree char *label = make_label(labels, url, is_unusual, ascii);

    /* A plain key may be spelt like this label. */
    return sc_urls_find(labels->keys, label, strlen(label)) != NULL
               ? make_label(labels, url, true, ascii)
               : g_steal_pointer(&label);
}

ScName sc_labels_get(ScLabels *labels, const ScUrl *url, bool ascii)
{
    catch_up(labels);
    if (!g_hash_table_contains(labels->made, url))
        g_hash_table_insert(labels->made, (void *)url, choose_label(labels, url, ascii));
    return name_of(g_hash_table_lookup(labels->made, url));
}
