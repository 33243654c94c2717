/* Delete three keys from a splay tree as textbooks do: splay, take out, join. */
#include "cache/by-hand.h"
#include "src/quiz/trees.h"
#include "src/session/moments.h"

enum { KEYS = 9, ROUNDS = 3, LOWEST_KEY = 2, HIGHEST_KEY = 120 };

/* What is seen of one deletion. */
typedef struct {
    GString *steps;     /* that lift the key */
    ScPassage *lifting; /* the working for those */
    ScPassage *joining;
    bool is_lifted;
} Deletion;

static void watch(const ScCache *cache, const ScStep *step, void *data)
{
    Deletion *deletion = data;
    const ScTree *tree = sc_cache_tree(cache);

    if (step->kind == SC_STEP_SPLAYED && !deletion->is_lifted) {
        const bool is_first = deletion->steps->len == 0;
        const char *name = sc_splay_step_name(step->splay);

        g_string_append_printf(deletion->steps, "%s%s", is_first ? "" : ", ", name);
        sc_passage_say(deletion->lifting, "%s a %s gives:", is_first ? "First," : "\nThen", name);
        sc_quiz_tree_show(tree, deletion->lifting);
    } else if (step->kind == SC_STEP_SPLIT) {
        deletion->is_lifted = true;
    } else if (step->kind == SC_STEP_JOINED && step->slot == SC_NO_SLOT) {
        sc_passage_say(deletion->joining, "Nothing is to the left of %s, so R is the tree.\n",
                       step->url->text);
    } else if (step->kind == SC_STEP_JOINED) {
        sc_passage_say(deletion->joining,
                       "The largest key of L is %s. It is splayed to the top of L, and takes R.\n",
                       tree->urls[step->slot]->text);
    }
}

/* Returns whether it took a step to lift @key. */
static bool ask(ScSheet *sheet, ScCache *cache, const ScUrl *key)
{
    Deletion deletion = {g_string_new(NULL), sc_passage_new(NULL), sc_passage_new(NULL), false};

    sc_cache_observe(cache, watch, &deletion);
    sc_cache_delete(cache, key);
    sc_cache_observe(cache, NULL, NULL);

    const bool has_steps = deletion.steps->len > 0;

    sc_quiz_ask_steps(sheet, g_strdup_printf("Delete %s. The steps that lift it", key->text),
                      g_string_free(deletion.steps, FALSE), deletion.lifting);
    sc_quiz_ask_tree(sheet, sc_cache_tree(cache), deletion.joining);
    return has_steps;
}

/* Puts the keys in @urls, each parent before its children. */
static void draw_keys(ScUrls *urls, const char *own_tree, ScRandom *random)
{
    g_autoptr(GPtrArray) own = own_tree != NULL ? sc_quiz_tree_keys(own_tree, NULL) : NULL;

    for (guint i = 0; own != NULL && i < own->len; i++)
        sc_urls_intern(urls, own->pdata[i], strlen(own->pdata[i]));
    while (own == NULL && sc_urls_count(urls) < KEYS) {
        g_autofree char *key = g_strdup_printf(
            "%u", LOWEST_KEY + (unsigned)sc_random_below(random, HIGHEST_KEY - LOWEST_KEY + 1));

        sc_urls_intern(urls, key, strlen(key));
    }
}

static bool draw(ScSheet *sheet, const ScSheetOptions *options, ScRandom *random)
{
    g_autoptr(ScUrls) urls = sc_urls_new();

    draw_keys(urls, options->tree, random);

    const uint32_t count = sc_urls_count(urls);
    ScCacheConfig config = {
        .capacity = {.amount = count}, .gate = {.kind = SC_FILTER_NONE}, .sort = SC_SORT_NUMBERS};
    ScCounters counters = {0};
    g_autofree ScRequest *keys = g_new(ScRequest, count);
    g_autofree char *order = g_malloc(count);
    bool fair = true;

    sc_policy_choose("lru", &config.policy, NULL);

    g_autoptr(ScCache) cache = sc_cache_new(&config, &counters, NULL);

    for (uint32_t id = 0; id < count; id++) {
        keys[id] = (ScRequest){.url = sc_urls_get(urls, id), .id = id};
        order[id] = (char)id;
    }
    sc_cache_plant(cache, keys, count, 0);
    sc_passage_say(
        sheet->givens,
        "To delete x from a splay tree, lift it to the root from the bottom up, by these\n"
        "steps (mirror images have the same names):\n\n" SC_SPLAY_RULES
        "Take x out, which leaves a left tree L and a right tree R. Splay the largest\n"
        "key of L to the top of L, and hang R as its right child. If L is empty, R is\n"
        "the result.\n\n");
    sc_quiz_tree_give(sheet, sc_cache_tree(cache));
    sc_sheet_shuffle(order, count, random);
    for (size_t round = 0; round < ROUNDS; round++)
        fair &= ask(sheet, cache, keys[(size_t)order[round]].url);
    return fair;
}

const ScTopic sc_topic_deletion = {
    .name = "deletion",
    .title = "Deleting from a splay tree",
    .summary = "splay the key, take it out, and join the two trees",
    .options = "tree",
    .check = sc_quiz_tree_check,
    .draw = draw,
};
