#include "src/quiz/trees.h"

#include "filter/error.h"
#include "src/screen/pane.h"
#include "src/session/tree-text.h"

enum { FEWEST_KEYS = 5, MOST_KEYS = 15 };

/* Some books give the mirror images names of their own. */
static const ScForm steps_form = {
    .kind = SC_FORM_LIST,
    .phrases = (const ScPhrase[]){{"zig|zag", "zig"},
                                  {"zig zig|zigzig|zag zag|zagzag", "zig-zig"},
                                  {"zig zag|zigzag|zag zig|zagzig", "zig-zag"},
                                  {"a|step|steps|first|followed by|finally|left|right", ""},
                                  {0}},
    .hint = "the steps in order, as in \"zig-zag, zig-zig, zig\"",
};

static char *read_brackets(const char *text);

static const ScPhrase tree_words[] = {{"root", ""}, {0}};

/* The fewer letters a form takes, the fewer names and remarks can pass for answers. */
enum { NUMBERS, FIRST_LETTERS, ALL_LETTERS };

#define LETTERS_HINT "the keys level by level, as in \"D B F A C E G\""

static const ScForm tree_forms[] = {
    [NUMBERS] = {.phrases = tree_words,
                 .has_numbers = true,
                 .rewrite = read_brackets,
                 .hint = "the keys level by level, as in \"50 30 70 20 40\""},
    [FIRST_LETTERS] = {.phrases = tree_words,
                       .letters = "abcdefgh",
                       .rewrite = read_brackets,
                       .hint = LETTERS_HINT},
    [ALL_LETTERS] = {.phrases = tree_words,
                     .letters = SC_ALL_LETTERS,
                     .rewrite = read_brackets,
                     .hint = LETTERS_HINT},
};

GPtrArray *sc_quiz_tree_keys(const char *text, GError **error)
{
    g_autofree char *upper = g_ascii_strup(text, -1);
    g_autoptr(GPtrArray) keys = sc_tree_parse(upper, SC_SORT_NUMBERS, error);

    if (keys == NULL)
        return NULL;
    if (keys->len >= FEWEST_KEYS && keys->len <= MOST_KEYS &&
        g_regex_match_simple(
            "^(?:[(), \\t]|\\b[A-Z]\\b)+$|^(?:[(), \\t]|\\b(?:0|[1-9]\\d{0,2})\\b)+$", upper,
            G_REGEX_RAW, 0))
        return g_steal_pointer(&keys);
    g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                "a sheet's tree has %d to %d keys, which are all single letters or all numbers up "
                "to 999",
                FEWEST_KEYS, MOST_KEYS);
    return NULL;
}

bool sc_quiz_tree_check(const ScSheetOptions *options, GError **error)
{
    g_autoptr(GPtrArray) keys =
        options->tree != NULL ? sc_quiz_tree_keys(options->tree, error) : NULL;

    return options->tree == NULL || keys != NULL;
}

ScQuizTree sc_quiz_tree_new(void)
{
    return (ScQuizTree){.tree = {.order = SC_SORT_NUMBERS}, .keys = sc_urls_new()};
}

void sc_quiz_tree_clear(ScQuizTree *grown)
{
    sc_tree_destroy(&grown->tree);
    sc_urls_free(grown->keys);
}

ScSlot sc_quiz_tree_place(ScQuizTree *grown, const char *key)
{
    const ScUrl *url = sc_urls_intern(grown->keys, key, strlen(key));
    const ScPlace place = sc_tree_search(&grown->tree, url);

    if (place.node != SC_NO_SLOT)
        return place.node;
    sc_tree_reserve(&grown->tree, MAX(grown->tree.slots, url->id + 2));
    sc_tree_attach(&grown->tree, url->id + 1, url, place);
    return url->id + 1;
}

bool sc_quiz_tree_read(ScQuizTree *grown, const char *text, GError **error)
{
    g_autoptr(GPtrArray) keys = sc_tree_parse(text, SC_SORT_NUMBERS, error);

    for (guint i = 0; keys != NULL && i < keys->len; i++)
        sc_quiz_tree_place(grown, keys->pdata[i]);
    return keys != NULL;
}

static char *list_by_level(const ScTree *tree)
{
    GString *list = g_string_new(NULL);
    g_autofree ScSlot *queue = g_new(ScSlot, tree->slots);

    queue[0] = tree->root;
    for (size_t next = 0, count = 1; next < count; next++) {
        g_string_append_printf(list, "%s%s", next > 0 ? " " : "", tree->urls[queue[next]]->text);
        for (ScSide side = SC_LEFT; side <= SC_RIGHT; side++) {
            if (tree->nodes[queue[next]].child[side] != SC_NO_SLOT)
                queue[count++] = tree->nodes[queue[next]].child[side];
        }
    }
    return g_string_free(list, FALSE);
}

/* An answer may also be written as the screen takes a tree: 50(30(20,40),70). */
static char *read_brackets(const char *text)
{
    g_auto(ScQuizTree) grown = sc_quiz_tree_new();

    return sc_quiz_tree_read(&grown, text, NULL) ? list_by_level(&grown.tree) : g_strdup(text);
}

void sc_quiz_tree_show(const ScTree *tree, ScPassage *passage)
{
    ScFigure *figure = sc_figure_new(&sc_kind_tree);

    sc_tree_show(tree, figure);
    figure->flush = true;
    sc_passage_show(passage, figure, NULL);
}

void sc_quiz_tree_give(ScSheet *sheet, const ScTree *tree)
{
    g_autofree char *levels = list_by_level(tree);

    sc_passage_say(sheet->givens,
                   "Start from this tree. Each operation works on the result of the one before.");
    sc_quiz_tree_show(tree, sheet->givens);
    sc_passage_say(
        sheet->givens,
        "\nGive the steps in order, with commas between. Give a tree level by level, each\n"
        "level from left to right: the one above is %s.\n",
        levels);
}

void sc_quiz_ask_steps(ScSheet *sheet, char *prompt, char *steps, ScPassage *working)
{
    sc_sheet_ask(
        sheet,
        (ScQuestion){.form = &steps_form, .prompt = prompt, .answer = steps, .working = working});
}

void sc_quiz_ask_tree(ScSheet *sheet, const ScTree *tree, ScPassage *working)
{
    char *levels = list_by_level(tree);
    const int form = g_ascii_isdigit(*levels)                      ? NUMBERS
                     : levels[strspn(levels, "ABCDEFGH ")] == '\0' ? FIRST_LETTERS
                                                                   : ALL_LETTERS;

    sc_passage_say(working, "Read each level from left to right, the root first.");
    sc_quiz_tree_show(tree, working);
    sc_sheet_ask(sheet, (ScQuestion){
                            .form = &tree_forms[form],
                            .prompt = g_strdup("The tree now, level by level"),
                            .answer = levels,
                            .working = working,
                        });
}
