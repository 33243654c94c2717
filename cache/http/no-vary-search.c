#include "cache/http/no-vary-search.h"

#include "cache/http/headers.h"

struct ScSearchRule {
    bool ignores_order;
    bool ignores_most; /* `names` are then the parameters that count, not the ones that do not */
    GHashTable *names;
};

void sc_search_rule_free(ScSearchRule *rule)
{
    if (rule != NULL)
        g_hash_table_unref(rule->names);
    g_free(rule);
}

/* One spelling for "a b", "a+b" and "a%20b". */
static char *respell(ScSpan text)
{
    g_autofree char *spaced = g_strdelimit(g_strndup(text.bytes, text.length), "+", ' ');
    g_autofree char *decoded = g_uri_unescape_string(spaced, NULL);
    return g_uri_escape_string(decoded != NULL ? decoded : spaced, NULL, false);
}

/* Reads a list such as ("a" "b"). */
static bool read_names(ScSpan list, GHashTable *names)
{
    if (!sc_span_skip(&list, "("))
        return false;
    for (list = sc_span_skip_blanks(list); sc_span_skip(&list, "\"");) {
        const char *quote = memchr(list.bytes, '"', list.length);
        if (quote == NULL)
            return false;
        g_hash_table_add(names, respell(sc_span_between(list.bytes, quote)));
        list = sc_span_skip_blanks(sc_span_between(quote + 1, sc_span_end(list)));
    }
    return sc_span_is(list, ")");
}

ScSearchRule *sc_search_rule_parse(const char *header)
{
    ScSearchRule *rule = g_new0(ScSearchRule, 1);
    rule->names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool sound = true;
    bool lists_ignored = false;
    bool lists_exceptions = false;
    for (ScSpan member; sc_list_next(&header, &member);) {
        if (sc_span_is_among(member, "key-order key-order=?1")) {
            rule->ignores_order = true;
        } else if (sc_span_is_among(member, "params params=?1")) {
            rule->ignores_most = true;
        } else if (!sc_span_is(member, "params=?0") && sc_span_skip(&member, "params=")) {
            lists_ignored = true;
            sound &= read_names(member, rule->names);
        } else if (sc_span_skip(&member, "except=")) {
            lists_exceptions = true;
            sound &= read_names(member, rule->names);
        }
    }
    sound &= rule->ignores_most ? !lists_ignored : !lists_exceptions;
    if (!sound || !(rule->ignores_order || rule->ignores_most || lists_ignored))
        g_clear_pointer(&rule, sc_search_rule_free);
    return rule;
}

/* Each is "name=value". */
static int compare_names(const void *a, const void *b)
{
    const char *first = *(const char *const *)a;
    return strncmp(first, *(const char *const *)b, strcspn(first, "=") + 1);
}

char *sc_search_rule_apply(const ScSearchRule *rule, const char *query)
{
    g_autoptr(GPtrArray) kept = g_ptr_array_new_with_free_func(g_free);
    for (size_t length; *query != '\0'; query += length + (query[length] == '&')) {
        length = strcspn(query, "&");
        ScSpan value = {query, length};
        size_t name_length = strcspn(query, "=&");
        g_autofree char *name = respell((ScSpan){query, name_length});
        g_autofree char *rest = respell(sc_span_after(value, MIN(name_length + 1, length)));
        if (length > 0 && (bool)g_hash_table_contains(rule->names, name) == rule->ignores_most)
            g_ptr_array_add(kept, g_strconcat(name, "=", rest, NULL));
    }
    if (rule->ignores_order)
        g_ptr_array_sort(kept, compare_names); /* stable, so a name's values keep their order */
    g_ptr_array_add(kept, NULL);
    return g_strjoinv("&", (char **)kept->pdata);
}
