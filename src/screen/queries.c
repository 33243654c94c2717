#include "src/screen/queries.h"

#include "cache/describe.h"

enum { FILL_SAMPLE = 1 << 18, ROWS_AHEAD = 256 };

struct ScQueryCache {
    uint64_t version;
    uint32_t step;

    bool knows_victim;
    const ScUrl *victim;
    ScPolicyState *policy;

    uint32_t *sizes;
    uint32_t height;

    bool knows_fill;
    double fill;

    GPtrArray *entries; /* the first matches, for this order and search */
    uint32_t matches;
    ScEntryOrder order;
    char *search;
};

static void forget(ScQueryCache *queries)
{
    g_clear_pointer(&queries->policy, sc_state_free);
    g_free(queries->sizes);
    g_clear_pointer(&queries->entries, g_ptr_array_unref);
    g_free(queries->search);
    *queries = (ScQueryCache){0};
}

ScQueryCache *sc_query_cache_new(void)
{
    return g_new0(ScQueryCache, 1);
}

void sc_query_cache_free(ScQueryCache *queries)
{
    forget(queries);
    g_free(queries);
}

static ScQueryCache *current(ScView *view)
{
    const uint64_t version = sc_session_version(view->session);

    if (view->queries->version != version || view->queries->step != view->step) {
        forget(view->queries);
        view->queries->version = version;
        view->queries->step = view->step;
    }
    return view->queries;
}

/* ARC moves its target when a ghost returns, and only then chooses. */
static bool victim_depends_on_request(ScView *view)
{
    const ScStore *store = sc_cache_store(sc_view_cache(view));
    bool has_ghosts = false;

    if (!sc_session_config(view->session)->policy.policy->learns_from_miss)
        return false;
    for (guint i = 0;
         store->residents <= SC_MOST_ENTRIES_PICTURED && i < sc_query_policy(view)->lists->len; i++)
        has_ghosts |= sc_state_list(sc_query_policy(view), i)->ghosts &&
                      sc_state_list(sc_query_policy(view), i)->entries->len > 0;
    return has_ghosts || store->residents > SC_MOST_ENTRIES_PICTURED;
}

const ScUrl *sc_query_victim(ScView *view)
{
    ScQueryCache *queries = current(view);

    if (view->hide_victim || sc_view_moment(view) != NULL || !sc_view_is_full(view))
        return NULL;
    if (!queries->knows_victim) {
        const ScCache *cache = sc_session_cache(view->session);
        const ScSlot slot =
            victim_depends_on_request(view) ? SC_NO_SLOT : sc_cache_next_victim(cache);

        queries->victim = slot != SC_NO_SLOT ? sc_cache_detail(cache, slot)->url : NULL;
        queries->knows_victim = true;
    }
    return queries->victim;
}

const ScPolicyState *sc_query_policy(ScView *view)
{
    ScQueryCache *queries = current(view);
    const ScMoment *moment = sc_view_moment(view);

    if (moment != NULL && moment->policy != NULL)
        return moment->policy;
    if (queries->policy == NULL)
        queries->policy = sc_cache_describe(sc_session_cache(view->session));
    return queries->policy;
}

uint32_t *sc_tree_sizes(const ScTree *tree, uint32_t *height)
{
    uint32_t *sizes = g_new0(uint32_t, (size_t)tree->slots + 1);
    g_autofree ScSlot *order = g_new(ScSlot, (size_t)tree->slots + 1);
    uint32_t count = 0;

    *height = 0;
    if (tree->root != SC_NO_SLOT)
        order[count++] = tree->root;
    for (uint32_t i = 0, level_end = 0; i < count; i++) {
        if (i == level_end) {
            level_end = count;
            ++*height;
        }
        for (int side = SC_LEFT; side <= SC_RIGHT; side++)
            if (tree->nodes[order[i]].child[side] != SC_NO_SLOT)
                order[count++] = tree->nodes[order[i]].child[side];
    }
    while (count-- > 0) {
        const ScSlot slot = order[count];

        sizes[slot]++;
        if (count > 0)
            sizes[tree->nodes[slot].parent] += sizes[slot];
    }
    return sizes;
}

const uint32_t *sc_query_sizes(ScView *view)
{
    ScQueryCache *queries = current(view);

    if (queries->sizes == NULL)
        queries->sizes = sc_tree_sizes(sc_view_tree(view), &queries->height);
    return queries->sizes;
}

uint32_t sc_query_height(ScView *view)
{
    sc_query_sizes(view);
    return view->queries->height;
}

double sc_query_fill(ScView *view)
{
    ScQueryCache *queries = current(view);

    if (!queries->knows_fill) {
        const ScGate *gate = sc_view_gate(view);

        /* Probes fall evenly, so the first cells are as fair a sample as any. */
        const uint64_t sample = MIN(sc_gate_shape(gate)->cells, FILL_SAMPLE);
        uint64_t used = 0;

        for (uint64_t cell = 0; cell < sample; cell++)
            used += sc_gate_cell(gate, cell) != 0;
        queries->fill = (double)used / (double)sample;
        queries->knows_fill = true;
    }
    return queries->fill;
}

static int compare_entries(const void *a, const void *b, void *order)
{
    const ScDetail *first = *(const ScDetail *const *)a;
    const ScDetail *second = *(const ScDetail *const *)b;

    if (*(const ScEntryOrder *)order == SC_BY_VISITS && first->visits != second->visits)
        return first->visits > second->visits ? -1 : 1;
    if (first->last_visit == second->last_visit) /* as in a given tree */
        return (first < second) - (first > second);
    return first->last_visit < second->last_visit ? 1 : -1;
}

static bool matches_search(const ScView *view, const ScDetail *detail)
{
    return view->search == NULL || sc_span_mentions(sc_span(detail->url->text), view->search);
}

static void keep_first(ScQueryCache *queries, guint count)
{
    g_ptr_array_sort_with_data(queries->entries, compare_entries, &queries->order);
    if (queries->entries->len > count)
        g_ptr_array_set_size(queries->entries, (gint)count);
}

/* Keeps the first @count matches in order. One that would follow the last kept is skipped. */
static void list_entries(ScView *view, ScQueryCache *queries, guint count)
{
    const ScCache *cache = sc_view_cache(view);
    const ScDetail *last = NULL;

    g_clear_pointer(&queries->entries, g_ptr_array_unref);
    queries->entries = g_ptr_array_new();
    queries->matches = 0;
    queries->order = view->order;
    g_free(queries->search);
    queries->search = g_strdup(view->search);
    for (ScSlot slot = sc_cache_next(cache, SC_NO_SLOT); slot != SC_NO_SLOT;
         slot = sc_cache_next(cache, slot)) {
        const ScDetail *detail = sc_cache_detail(cache, slot);

        if (!matches_search(view, detail))
            continue;
        queries->matches++;
        if (last == NULL || compare_entries(&detail, &last, &queries->order) < 0)
            g_ptr_array_add(queries->entries, (void *)detail);
        if (queries->entries->len == 2 * count) {
            keep_first(queries, count);
            last = queries->entries->pdata[count - 1];
        }
    }
    keep_first(queries, count);
}

const ScDetail *sc_query_entry(ScView *view, uint32_t row)
{
    ScQueryCache *queries = current(view);

    if (queries->entries == NULL || queries->order != view->order ||
        g_strcmp0(queries->search, view->search) != 0 ||
        (row >= queries->entries->len && row < queries->matches))
        list_entries(view, queries, row + ROWS_AHEAD);
    return row < queries->entries->len ? queries->entries->pdata[row] : NULL;
}

uint32_t sc_query_matches(ScView *view)
{
    sc_query_entry(view, 0);
    return view->queries->matches;
}

uint32_t sc_query_row_of(ScView *view, const ScUrl *url)
{
    const ScCache *cache = sc_view_cache(view);
    const ScSlot own = url != NULL ? sc_cache_find(cache, url) : SC_NO_SLOT;
    const ScDetail *sought = own != SC_NO_SLOT ? sc_cache_detail(cache, own) : NULL;
    uint32_t row = 0;

    if (sought == NULL || !matches_search(view, sought))
        return 0;
    for (ScSlot slot = sc_cache_next(cache, SC_NO_SLOT); slot; slot = sc_cache_next(cache, slot)) {
        const ScDetail *detail = sc_cache_detail(cache, slot);

        row += matches_search(view, detail) && compare_entries(&detail, &sought, &view->order) < 0;
    }
    return row;
}
