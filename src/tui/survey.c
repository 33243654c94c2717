#include "src/tui/survey.h"

#include <string.h>

enum { FILL_SAMPLE = 1 << 18, ROWS_AHEAD = 256 };

struct ScSurvey {
    uint64_t version;

    bool knows_victim;
    const ScUrl *victim;

    uint32_t *sizes; /* of frame `sizes_frame` */
    uint32_t sizes_frame;
    uint32_t height;

    bool knows_fill;
    double fill;

    GPtrArray *entries; /* the first matches, for this order and search */
    uint32_t matches;
    ScOrder order;
    char *search;

    ScOwners *owners; /* of these cells */
    uint64_t cells[SC_MAX_HASHES];
    uint32_t cell_count;
};

static void forget(ScSurvey *survey)
{
    g_free(survey->sizes);
    g_clear_pointer(&survey->entries, g_ptr_array_unref);
    g_free(survey->search);
    g_free(survey->owners);
    *survey = (ScSurvey){0};
}

ScSurvey *sc_survey_new(void)
{
    return g_new0(ScSurvey, 1);
}

void sc_survey_free(ScSurvey *survey)
{
    forget(survey);
    g_free(survey);
}

static ScSurvey *current(ScView *view)
{
    const uint64_t version = sc_session_version(view->session);

    if (view->survey->version != version) {
        forget(view->survey);
        view->survey->version = version;
    }
    return view->survey;
}

const ScUrl *sc_survey_victim(ScView *view)
{
    ScSurvey *survey = current(view);

    if (view->hide_victim)
        return NULL;
    if (!survey->knows_victim) {
        const ScCache *cache = sc_session_cache(view->session);
        const ScSlot slot = sc_cache_next_victim(cache);

        survey->victim = slot != SC_NO_SLOT ? sc_cache_detail(cache, slot)->url : NULL;
        survey->knows_victim = true;
    }
    return survey->victim;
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

const uint32_t *sc_survey_sizes(ScView *view)
{
    ScSurvey *survey = current(view);

    if (survey->sizes == NULL || survey->sizes_frame != view->frame) {
        g_free(survey->sizes);
        survey->sizes = sc_tree_sizes(sc_view_tree(view), &survey->height);
        survey->sizes_frame = view->frame;
    }
    return survey->sizes;
}

uint32_t sc_survey_height(ScView *view)
{
    sc_survey_sizes(view);
    return view->survey->height;
}

double sc_survey_fill(ScView *view)
{
    ScSurvey *survey = current(view);

    if (!survey->knows_fill) {
        const ScGate *gate = sc_cache_gate(sc_session_cache(view->session));

        /* Probes fall evenly, so the first cells are as fair a sample as any. */
        const uint64_t sample = MIN(sc_gate_shape(gate)->cells, FILL_SAMPLE);
        uint64_t used = 0;

        for (uint64_t cell = 0; cell < sample; cell++)
            used += sc_gate_cell(gate, cell) != 0;
        survey->fill = (double)used / (double)sample;
        survey->knows_fill = true;
    }
    return survey->fill;
}

static int compare_entries(const void *a, const void *b, void *order)
{
    const ScDetail *first = *(const ScDetail *const *)a;
    const ScDetail *second = *(const ScDetail *const *)b;

    if (*(const ScOrder *)order == SC_BY_VISITS && first->visits != second->visits)
        return first->visits > second->visits ? -1 : 1;
    return (first->last_visit < second->last_visit) - (first->last_visit > second->last_visit);
}

static void keep_first(ScSurvey *survey, guint count)
{
    g_ptr_array_sort_with_data(survey->entries, compare_entries, &survey->order);
    if (survey->entries->len > count)
        g_ptr_array_set_size(survey->entries, (gint)count);
}

/* Sorts only as much as it must: whatever follows the last of @count kept so far is out. */
static void list_entries(ScView *view, ScSurvey *survey, guint count)
{
    const ScCache *cache = sc_session_cache(view->session);
    const ScDetail *last = NULL;

    g_clear_pointer(&survey->entries, g_ptr_array_unref);
    survey->entries = g_ptr_array_new();
    survey->matches = 0;
    survey->order = view->order;
    g_free(survey->search);
    survey->search = g_strdup(view->search);
    for (ScSlot slot = sc_cache_next(cache, SC_NO_SLOT); slot != SC_NO_SLOT;
         slot = sc_cache_next(cache, slot)) {
        const ScDetail *detail = sc_cache_detail(cache, slot);

        if (view->search != NULL && strcasestr(detail->url->text, view->search) == NULL)
            continue;
        survey->matches++;
        if (last == NULL || compare_entries(&detail, &last, &survey->order) < 0)
            g_ptr_array_add(survey->entries, (void *)detail);
        if (survey->entries->len == 2 * count) {
            keep_first(survey, count);
            last = survey->entries->pdata[count - 1];
        }
    }
    keep_first(survey, count);
}

const ScDetail *sc_survey_entry(ScView *view, uint32_t row)
{
    ScSurvey *survey = current(view);

    if (survey->entries == NULL || survey->order != view->order ||
        g_strcmp0(survey->search, view->search) != 0 ||
        (row >= survey->entries->len && row < survey->matches))
        list_entries(view, survey, row + ROWS_AHEAD);
    return row < survey->entries->len ? survey->entries->pdata[row] : NULL;
}

uint32_t sc_survey_matches(ScView *view)
{
    sc_survey_entry(view, 0);
    return view->survey->matches;
}

static void note_owner(ScSurvey *survey, const ScShape *shape, const ScUrl *url, ScHash hash)
{
    uint64_t noted = 0;

    for (uint32_t probe = 0; probe < shape->hashes; probe++) {
        const uint64_t cell = sc_shape_probe(shape, hash, probe);

        for (uint32_t i = 0; i < survey->cell_count; i++) {
            ScOwners *owners = &survey->owners[i];

            if (survey->cells[i] != cell || (noted >> i & 1))
                continue;
            noted |= UINT64_C(1) << i;
            if (owners->count++ < SC_OWNERS_NAMED)
                owners->urls[owners->count - 1] = url;
        }
    }
}

const ScOwners *sc_survey_owners(ScView *view, const uint64_t *cells, uint32_t count)
{
    ScSurvey *survey = current(view);
    const ScCache *cache = sc_session_cache(view->session);
    const ScGate *gate = sc_cache_gate(cache);

    if (survey->owners != NULL && survey->cell_count == count &&
        memcmp(survey->cells, cells, count * sizeof *cells) == 0)
        return survey->owners;
    g_free(survey->owners);
    survey->owners = g_new0(ScOwners, count);
    survey->cell_count = count;
    memcpy(survey->cells, cells, count * sizeof *cells);
    for (ScSlot slot = sc_cache_next(cache, SC_NO_SLOT); slot != SC_NO_SLOT;
         slot = sc_cache_next(cache, slot)) {
        const ScDetail *detail = sc_cache_detail(cache, slot);

        note_owner(survey, sc_gate_shape(gate), detail->url, detail->hash);
    }
    for (guint i = 0; gate->stale != NULL && i < gate->stale->len; i++) {
        const ScUrl *url = gate->stale->pdata[i];

        note_owner(survey, sc_gate_shape(gate), url, sc_gate_hash(gate, url));
    }
    return survey->owners;
}
