#include "src/session/tree-text.h"

#include "cache/request.h"
#include "filter/error.h"
#include "src/session/label.h"

typedef struct {
    const char *at;
    ScKeyOrder order;
    GPtrArray *keys;
    ScUrl *last; /* from left to right */
    GError **error;
} Parser;

static bool take(Parser *parser, char sign)
{
    parser->at += strspn(parser->at, " \t");
    if (*parser->at != sign)
        return false;
    parser->at += sign != '\0';
    return true;
}

static bool refuse(const Parser *parser, const char *wanted)
{
    g_set_error(parser->error, SC_ERROR, SC_ERROR_INVALID,
                "%s is missing %s%.20s%s; write a tree as 50(30(20,40),70) or 50(,70)", wanted,
                *parser->at != '\0' ? "before \"" : "at the end", parser->at,
                *parser->at != '\0' ? "\"" : "");
    return false;
}

static bool follows_last(Parser *parser, const char *key)
{
    g_autofree ScUrl *before = g_steal_pointer(&parser->last);

    parser->last = sc_loose_url(key, strlen(key));
    if (before == NULL || sc_url_compare_in(parser->order, before, parser->last) < 0)
        return true;
    g_set_error(parser->error, SC_ERROR, SC_ERROR_INVALID,
                "this is no search tree: %.40s is to the left of %.40s, and is not smaller",
                before->text, key);
    return false;
}

/* It goes no deeper than there may be keys. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static bool parse_subtree(Parser *parser)
{
    parser->at += strspn(parser->at, " \t");

    const size_t length = strcspn(parser->at, "(), \t");
    if (length == 0)
        return true;
    if (parser->keys->len == SC_MAX_GIVEN_KEYS || length > SC_LABEL_COLUMNS) {
        g_set_error(parser->error, SC_ERROR, SC_ERROR_INVALID,
                    "a given tree has at most %d keys, of %d bytes", SC_MAX_GIVEN_KEYS,
                    SC_LABEL_COLUMNS);
        return false;
    }

    char *key = g_strndup(parser->at, length);
    g_ptr_array_add(parser->keys, key);
    parser->at += length;
    if (!take(parser, '('))
        return follows_last(parser, key);
    if (!parse_subtree(parser) || !follows_last(parser, key) ||
        (take(parser, ',') && !parse_subtree(parser)))
        return false;
    return take(parser, ')') || refuse(parser, "a \")\"");
}

GPtrArray *sc_tree_parse(const char *text, ScKeyOrder order, GError **error)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    Parser parser = {.at = text, .order = order, .keys = keys, .error = error};
    const bool parsed = parse_subtree(&parser) && (keys->len > 0 || refuse(&parser, "a key")) &&
                        (take(&parser, '\0') || refuse(&parser, "the tree's end"));

    g_free(parser.last);
    return parsed ? g_steal_pointer(&keys) : NULL;
}

bool sc_tree_is_likely(const char *text)
{
    const char *end = text;

    while (g_ascii_isalnum(*end) || (*end != '\0' && strchr("(), ", *end) != NULL))
        end++;
    return *end == '\0' && strchr(text, '(') != NULL && strchr(text, ',') != NULL;
}

char *sc_tree_spell(const ScTree *tree)
{
    GString *text = g_string_new(NULL);

    /* A walk with no stack: the node that we came from tells us where to go next. */
    for (ScSlot at = tree->root, from = SC_NO_SLOT; at != SC_NO_SLOT;) {
        const ScNode *node = &tree->nodes[at];
        const bool is_leaf =
            node->child[SC_LEFT] == SC_NO_SLOT && node->child[SC_RIGHT] == SC_NO_SLOT;
        ScSlot to = SC_NO_SLOT;

        if (from == node->parent) {
            g_string_append_printf(text, "%s%s", tree->urls[at]->text, is_leaf ? "" : "(");
            to = node->child[SC_LEFT];
        }
        if (!is_leaf && to == SC_NO_SLOT &&
            (from == node->parent || from == node->child[SC_LEFT])) {
            g_string_append_c(text, ',');
            to = node->child[SC_RIGHT];
        }
        if (!is_leaf && to == SC_NO_SLOT)
            g_string_append_c(text, ')');
        from = at;
        at = to != SC_NO_SLOT ? to : node->parent;
    }
    return g_string_free(text, FALSE);
}

char *sc_tree_spell_keys(const GArray *keys, ScKeyOrder order)
{
    ScTree tree = {.order = order};

    sc_tree_reserve(&tree, keys->len + 1);
    for (guint i = 0; i < keys->len; i++) {
        const ScUrl *url = g_array_index(keys, ScRequest, i).url;
        const ScPlace place = sc_tree_search(&tree, url);

        if (place.node == SC_NO_SLOT)
            sc_tree_attach(&tree, i + 1, url, place);
    }

    char *text = sc_tree_spell(&tree);
    sc_tree_destroy(&tree);
    return text;
}
