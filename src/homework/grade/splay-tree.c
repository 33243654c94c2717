/* A student's splay tree, as a program: its shape is compared with ours after every operation. */
#include "cache/by-hand.h"
#include "filter/random.h"
#include "src/homework/grade/verdict.h"
#include "src/quiz/trees.h"
#include "src/session/tree-text.h"
#include "src/util/text.h"

enum {
    MOST_KEYS = 400,
    LONGEST_TREE = 8 * MOST_KEYS,
    MOST_RUNS = 400,
    LONGEST_ENUMERATED = 4,
    MOST_DRAWN = 20
};

typedef enum { INSERT, FIND, DELETE, CLEAR } Verb;

static const char *const verbs[] = {"insert", "find", "delete", "clear"};

typedef struct {
    Verb verb;
    uint32_t key;
} Operation;

static const struct {
    const char *name;
    const char *verbs; /* to draw from, as digits; one that is there twice is twice as likely */
    uint32_t keys;
    uint32_t length; /* of each sequence */
    uint32_t sequences;
} parts[] = {
    {"insert", "0", 20, 15, 20},
    {"find", "011", 12, 30, 20},
    {"delete", "002", 12, 30, 20},
    {"all three, on large trees", "00012", MOST_KEYS - 1, 1200, 1},
};

typedef struct {
    const ScGradeTask *task;
    GArray *operations;
} Run;

/* As of the last operation that was begun. */
typedef struct {
    uint32_t begun;
    bool differs;
    char before[LONGEST_TREE];
    char expected[LONGEST_TREE];
    char got[LONGEST_TREE];
} Progress;

typedef struct {
    const ScGradeTask *task;
    GArray *operations; /* the fewest so far that go wrong */
    ScChildResult result;
    Progress progress;
    uint32_t runs_left;
} Search;

static Operation operation_at(const GArray *operations, guint index)
{
    return g_array_index(operations, Operation, index);
}

static GArray *new_operations(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Operation));
}

/* Books disagree on what a missing key or a second insertion does, so neither is ever asked. */
static void drop_idle(GArray *operations)
{
    bool is_in[MOST_KEYS] = {0};
    guint kept = 0;

    for (guint i = 0; i < operations->len; i++) {
        const Operation each = operation_at(operations, i);

        if (each.verb == CLEAR)
            memset(is_in, 0, sizeof is_in);
        else if (is_in[each.key] == (each.verb == INSERT))
            continue;
        is_in[each.key] = each.verb == INSERT || each.verb == FIND;
        g_array_index(operations, Operation, kept++) = each;
    }
    g_array_set_size(operations, kept);
}

static char *spell_operation(Operation operation)
{
    return operation.verb == CLEAR ? g_strdup(verbs[CLEAR])
                                   : g_strdup_printf("%s %u", verbs[operation.verb], operation.key);
}

static void apply(ScCache *cache, ScUrls *urls, Operation operation)
{
    g_autofree char *name = g_strdup_printf("%u", operation.key);
    const ScUrl *url = sc_urls_intern(urls, name, strlen(name));
    const ScTree *tree = sc_cache_tree(cache);

    if (operation.verb == INSERT || operation.verb == FIND)
        sc_cache_request(cache, &(ScRequest){.url = url, .id = url->id}, &(ScEvent){0});
    else if (operation.verb == DELETE)
        sc_cache_delete(cache, url);
    while (operation.verb == CLEAR && tree->root != SC_NO_SLOT)
        sc_cache_delete(cache, tree->urls[tree->root]);
}

/* Builds the tree that @text spells, where "-" is the empty one. */
static bool read_tree(ScQuizTree *grown, const char *text, GError **error)
{
    return sc_span_is_nothing(sc_span(text)) || sc_quiz_tree_read(grown, text, error);
}

/* There is more than one way to write a leaf, or a missing right child. */
static bool is_same_tree(const char *answer, const char *expected)
{
    g_auto(ScQuizTree) grown = sc_quiz_tree_new();
    g_autofree char *spelt = read_tree(&grown, answer, NULL) ? sc_tree_spell(&grown.tree) : NULL;

    return g_strcmp0(spelt, expected) == 0;
}

static bool play(const void *data, void *shared, GError **error)
{
    const Run *run = data;
    Progress *progress = shared;
    g_autoptr(ScPipe) pipe = sc_grade_start(run->task, error);
    ScCacheConfig config = {.capacity = {.amount = MOST_KEYS},
                            .gate = {.kind = SC_FILTER_NONE},
                            .sort = SC_SORT_NUMBERS};
    g_autoptr(ScUrls) urls = sc_urls_new();
    ScCounters counters = {0};

    sc_policy_choose("lru", &config.policy, NULL);

    g_autoptr(ScCache) cache = sc_cache_new(&config, &counters, NULL);

    while (pipe != NULL && progress->begun < run->operations->len && !progress->differs) {
        const Operation operation = operation_at(run->operations, progress->begun++);

        apply(cache, urls, operation);

        g_autofree char *expected = sc_tree_spell(sc_cache_tree(cache));
        g_autofree char *line = spell_operation(operation);

        g_strlcpy(progress->before, progress->expected, LONGEST_TREE);
        g_strlcpy(progress->expected, expected, LONGEST_TREE);

        g_autofree char *answer = sc_pipe_ask(pipe, line, "tree ", error);
        if (answer == NULL)
            return false;
        g_strlcpy(progress->got, answer, LONGEST_TREE);
        progress->differs = !g_str_equal(answer, expected) && !is_same_tree(answer, expected);
    }
    return pipe != NULL;
}

/* Runs @operations. If they go wrong, and in the same way as any before them, it keeps them up to
 * that point, and sets @is_kept. */
static bool try_operations(Search *search, GArray *operations, bool *is_kept, GError **error)
{
    g_autofree Progress *progress = g_new0(Progress, 1);
    const ScChildWork work = {play, &(Run){search->task, operations}, progress, sizeof *progress};
    ScChildResult result;

    drop_idle(operations);
    if (!sc_child_run(&work, search->task->limits, &result, error))
        return false;
    result.request = progress->begun;
    if (progress->differs)
        result.verdict = SC_GRADE_DIFFERS;
    *is_kept = result.verdict != SC_GRADE_SAME && (search->result.verdict == SC_GRADE_SAME ||
                                                   search->result.verdict == result.verdict);
    if (*is_kept || search->result.verdict == SC_GRADE_SAME) {
        search->result = result;
        search->progress = *progress;
        g_array_append_vals(g_array_set_size(search->operations, 0), operations->data,
                            progress->begun);
    }
    return true;
}

static bool try_shorter(Search *search, GArray *operations)
{
    bool is_kept = false;

    if (search->runs_left == 0)
        return false;
    search->runs_left--;
    return try_operations(search, operations, &is_kept, NULL) && is_kept;
}

static bool try_without(Search *search, guint first, guint count)
{
    g_autoptr(GArray) fewer = g_array_copy(search->operations);

    return try_shorter(search, g_array_remove_range(fewer, first, count));
}

/* Takes out all before the last sequence; then halves, quarters, and at last single operations. */
static void drop_operations(Search *search)
{
    const GArray *best = search->operations;
    guint start = best->len;

    while (start > 0 && operation_at(best, start - 1).verb != CLEAR)
        start--;
    if (start > 0 && start < best->len)
        try_without(search, 0, start);
    for (guint before = G_MAXUINT; best->len < before;) {
        before = best->len;
        for (guint size = best->len / 2; size > 0; size /= 2) {
            for (guint at = 0; at + size < best->len;)
                at += try_without(search, at, size) ? 0 : size;
        }
    }
}

/* Every sequence of @length, one after another. Each is a number, with a digit for an operation. */
static GArray *enumerate(uint32_t length)
{
    const uint32_t base = CLEAR * length;
    GArray *all = new_operations();
    uint32_t count = 1;

    for (uint32_t i = 0; i < length; i++)
        count *= base;
    for (uint32_t number = 0; number < count; number++) {
        g_autoptr(GArray) one = new_operations();

        for (uint32_t i = 0, rest = number; i < length; i++, rest /= base)
            g_array_append_vals(one, &(Operation){rest % base % CLEAR, 1 + rest % base / CLEAR}, 1);
        drop_idle(one);
        if (one->len == length)
            g_array_append_vals(g_array_append_vals(all, one->data, length), &(Operation){CLEAR, 0},
                                1);
    }
    return all;
}

static void shrink(Search *search)
{
    search->runs_left = MOST_RUNS;
    drop_operations(search);
    for (uint32_t length = 1; length < search->operations->len && length <= LONGEST_ENUMERATED;
         length++) {
        g_autoptr(GArray) all = enumerate(length);

        if (try_shorter(search, all))
            drop_operations(search);
    }
}

static GArray *draw_part(size_t part, ScRandom *random)
{
    GArray *operations = new_operations();

    for (uint32_t i = 0; i < parts[part].sequences * parts[part].length; i++) {
        const char verb = parts[part].verbs[sc_random_below(random, strlen(parts[part].verbs))];
        const Operation operation = {(Verb)(verb - '0'),
                                     1 + (uint32_t)sc_random_below(random, parts[part].keys)};

        if (i > 0 && i % parts[part].length == 0)
            g_array_append_vals(operations, &(Operation){CLEAR, 0}, 1);
        g_array_append_val(operations, operation);
    }
    return operations;
}

static void tell_tree(ScGrading *grading, const char *fact, const char *heading, const char *text)
{
    g_auto(ScQuizTree) grown = sc_quiz_tree_new();
    g_autoptr(ScPassage) passage = sc_passage_new(NULL);
    g_autofree char *shown = sc_text_escape(text, strlen(text), false);
    g_autoptr(GError) fault = NULL;

    sc_passage_say(passage, "\n%s: %s", heading, *shown != '\0' ? shown : "-");
    if (!read_tree(&grown, shown, &fault))
        sc_passage_say(
            passage,
            "\nThat cannot be drawn: %s.\nIf it is a remark, print it to "
            "standard error: a line that begins with \"tree\" is taken for the answer.\n",
            fault->message);
    else if (grown.tree.root != SC_NO_SLOT && sc_urls_count(grown.keys) <= MOST_DRAWN)
        sc_quiz_tree_show(&grown.tree, passage);
    else
        sc_passage_say(passage, "\n");

    g_autofree char *told = sc_passage_text(passage);

    g_string_append(grading->story, told);
    sc_grading_add_fact(grading, fact, g_strsplit(text, "\n", 1));
}

static void tell(ScGrading *grading, const Search *search)
{
    const GArray *operations = search->operations;
    GStrv lines = g_new0(char *, operations->len + 1);

    for (guint i = 0; i < operations->len; i++)
        lines[i] = spell_operation(operation_at(operations, i));

    g_autofree char *all = g_strjoinv(", ", lines);

    sc_grading_add_fact(grading, "trace", lines);
    g_string_printf(grading->headline, " at operation %u", operations->len);
    g_string_printf(grading->story, "\nFrom an empty tree: %s\n", all);
    tell_tree(grading, "before", "Before the last of them, both trees are",
              search->progress.before);
    tell_tree(grading, "expected", "After it, the tree should be", search->progress.expected);
    if (search->result.verdict == SC_GRADE_DIFFERS)
        tell_tree(grading, "got", "Yours is", search->progress.got);
}

bool sc_grade_splay_tree(const ScGradeTask *task, ScGrading *grading, GError **error)
{
    ScRandom random = {task->seed};
    bool cannot_insert = false; /* every other part needs that */

    for (size_t part = 0; part < G_N_ELEMENTS(parts); part++) {
        g_autoptr(GArray) operations = draw_part(part, &random);
        g_autoptr(GArray) kept = new_operations();
        Search search = {.task = task, .operations = kept};
        bool has_failed = cannot_insert;

        if (!has_failed && !try_operations(&search, operations, &has_failed, error))
            return false;
        sc_grading_add_part(grading, parts[part].name, !has_failed);
        cannot_insert |= has_failed && part == 0;
        if (grading->result.verdict != SC_GRADE_SAME)
            continue;

        /* Each try at a timeout would take the whole time limit. */
        if (has_failed && search.result.verdict != SC_GRADE_TIMEOUT)
            shrink(&search);
        if (has_failed)
            tell(grading, &search);
        grading->result = search.result;
    }
    if (grading->result.verdict == SC_GRADE_SAME)
        g_string_assign(grading->headline, " as a bottom-up splay tree, after every operation");
    return true;
}
