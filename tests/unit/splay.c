/* The tree's shape against Sleator and Tarjan's pictures, and against a recursive pointer tree. */
#include "cache/splay.h"
#include "filter/random.h"
#include "tests/unit/harness.h"

static void draw(const ScTree *tree, ScSlot slot, GString *out)
{
    if (slot == SC_NO_SLOT)
        return;
    g_string_append_c(out, '(');
    draw(tree, tree->nodes[slot].child[SC_LEFT], out);
    g_string_append(out, tree->urls[slot]->text);
    draw(tree, tree->nodes[slot].child[SC_RIGHT], out);
    g_string_append_c(out, ')');
}

static bool has_shape(const ScTree *tree, const char *shape)
{
    g_autoptr(GString) out = g_string_new(NULL);
    draw(tree, tree->root, out);
    return EXPECT_STR(out->str, shape);
}

/* Finds or attaches the key, without splaying. */
static ScSlot place(ScTree *tree, ScUrls *urls, const char *key, size_t length)
{
    const ScUrl *url = sc_urls_intern(urls, key, length);
    ScPlace found = sc_tree_search(tree, url);

    if (found.node == SC_NO_SLOT)
        sc_tree_attach(tree, url->id + 1, url, found);
    return url->id + 1;
}

static void check_step(const char *keys, ScSplayStep kind, const char *shape, uint32_t height)
{
    g_autoptr(ScUrls) urls = sc_urls_new();
    ScTree tree = {0};
    ScSlot last = SC_NO_SLOT;

    sc_tree_reserve(&tree, 16);
    for (; *keys; keys++)
        last = place(&tree, urls, keys, 1);
    EXPECT_EQ(sc_tree_splay_step(&tree, last), kind);
    has_shape(&tree, shape);
    EXPECT_EQ(sc_tree_height(&tree), height);
    sc_tree_destroy(&tree);
}

TEST(splay, the_three_steps)
{
    check_step("dbeacb", SC_ZIG, "((a)b((c)d(e)))", 3);
    check_step("fdgbeacb", SC_ZIG_ZIG, "((a)b((c)d((e)f(g))))", 4);
    check_step("fbgadced", SC_ZIG_ZAG, "(((a)b(c))d((e)f(g)))", 3);
    check_step("abc", SC_ZIG_ZIG, "(((a)b)c)", 3);
    check_step("acb", SC_ZIG_ZAG, "((a)b(c))", 2);
}

typedef struct Node {
    struct Node *child[2];
    const char *key;
} Node;

static Node *lift(Node *top, int side)
{
    Node *child = top->child[side];
    top->child[side] = child->child[!side];
    child->child[!side] = top;
    return child;
}

static int depth_of(Node **link, Node *node)
{
    if (*link == NULL)
        *link = node;
    return *link == node ? 0
                         : 1 + depth_of(&(*link)->child[strcmp(node->key, (*link)->key) > 0], node);
}

/* Pairs of levels are counted from the bottom, so an odd depth leaves its zig for the top. */
static Node *splay(Node *top, const char *key, int depth)
{
    if (depth == 0)
        return top;
    int first = strcmp(key, top->key) > 0;
    Node *middle = top->child[first];
    if (depth % 2 == 1) {
        top->child[first] = splay(middle, key, depth - 1);
        return lift(top, first);
    }
    int second = strcmp(key, middle->key) > 0;
    middle->child[second] = splay(middle->child[second], key, depth - 2);
    if (first == second)
        return lift(lift(top, first), first);
    top->child[first] = lift(middle, second);
    return lift(top, first);
}

static void draw_model(const Node *node, GString *out)
{
    if (node == NULL)
        return;
    g_string_append_c(out, '(');
    draw_model(node->child[0], out);
    g_string_append(out, node->key);
    draw_model(node->child[1], out);
    g_string_append_c(out, ')');
}

TEST(splay, same_shapes_as_a_recursive_tree)
{
    g_autoptr(ScUrls) urls = sc_urls_new();
    ScTree tree = {0};
    Node nodes[200] = {0};
    Node *root = NULL;
    ScRandom random = {3};
    bool good = true;

    sc_tree_reserve(&tree, G_N_ELEMENTS(nodes));
    for (int i = 0; good && i < 3000; i++) {
        /* Keys that tie on their abbreviations, and a shared prefix that keeps shrinking. */
        int pick = (int)sc_random_below(&random, MIN(i + 1, 150));
        g_autofree char *key = g_strdup_printf("%.*s%d", 40 - pick / 4,
                                               "https://shop.example/catalogue/item/000000", pick);
        ScSlot slot = place(&tree, urls, key, strlen(key));
        nodes[slot].key = tree.urls[slot]->text;

        int depth = depth_of(&root, &nodes[slot]);
        root = splay(root, key, depth);
        g_autoptr(GString) shape = g_string_new(NULL);
        draw_model(root, shape);
        good = EXPECT_EQ(sc_tree_splay(&tree, slot), depth) && has_shape(&tree, shape->str);
    }
    sc_tree_destroy(&tree);
}

TEST(splay, a_rotation_lifts_one_level)
{
    g_autoptr(ScUrls) urls = sc_urls_new();
    ScTree tree = {0};
    ScSlot last = SC_NO_SLOT;

    sc_tree_reserve(&tree, 16);
    for (const char *key = "fdgbeacb"; *key; key++)
        last = place(&tree, urls, key, 1);
    sc_tree_rotate(&tree, last);
    has_shape(&tree, "(((a)b((c)d(e)))f(g))");
    sc_tree_destroy(&tree);
}

TEST(splay, keys_are_ordered_as_unsigned_bytes)
{
    static const struct {
        const char *text;
        size_t length;
    } sorted[] = {{"", 0}, {"a", 1}, {"a\0", 2}, {"a\0\0", 3}, {"a\1", 2}, {"b", 1}, {"\xff", 1}};
    g_autoptr(ScUrls) urls = sc_urls_new();
    ScTree tree = {0};
    ScSlot slots[7];

    sc_tree_reserve(&tree, 8);
    for (int i = 0; i < 7; i++) {
        int pick = (i * 3 + 2) % 7;
        slots[pick] = place(&tree, urls, sorted[pick].text, sorted[pick].length);
    }
    for (int i = 0; i < 7; i++)
        EXPECT_EQ(sc_tree_next(&tree, i > 0 ? slots[i - 1] : SC_NO_SLOT), slots[i]);
    sc_tree_destroy(&tree);
}

TEST(splay, whole_numbers_come_first_by_value)
{
    static const char *const keys[] = {"0", "007", "7",  "9", "10", "100000000000000000000000",
                                       "",  "-1",  "1a", "a"};
    g_autoptr(ScUrls) urls = sc_urls_new();

    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        sc_urls_intern(urls, keys[i], strlen(keys[i]));
    for (uint32_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        for (uint32_t j = 0; j < G_N_ELEMENTS(keys); j++) {
            const int order =
                sc_url_compare_in(SC_SORT_NUMBERS, sc_urls_get(urls, i), sc_urls_get(urls, j));

            EXPECT_EQ(CLAMP(order, -1, 1), (i > j) - (i < j));
        }
    }
}
