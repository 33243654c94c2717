#include "src/session/moments.h"

#include "cache/describe.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_EVICTIONS_PICTURED = 3, MOST_REMARKS = 64 };

/* A deep tree takes as many rotations as it has nodes, so those get no pictures of their own:
 * they are made again, on a copy of the picture before them. */
typedef struct {
    ScStep step;
    uint32_t picture;
    uint32_t lifts; /* rotations since that picture, this one included */
    uint32_t rotation;
    const ScRemark *remark;
    ScPolicyState *policy;
    uint32_t remarks;
    bool is_split;
} Step;

struct ScMoments {
    const ScUrl *url;
    bool with_pictures;
    ScProbe probes[SC_MAX_HASHES];
    uint32_t probe_count;
    GArray *path; /* URL ids */
    bool path_sorted;
    GArray *steps;
    GPtrArray *pictures; /* of ScCache */
    ScCounters counters;
    uint32_t evictions;

    const ScCache *cache; /* that is being watched */
    const ScPolicy *policy;
    ScPolicyListener listener;
    ScRemark remarks[MOST_REMARKS + MOST_EVICTIONS_PICTURED];
    uint32_t remark_count;
    uint64_t untold;
    ScRemark reason; /* for the coming eviction, if it has a text */
    GStringChunk *texts;

    ScMoment moment;
    ScTree lifted; /* picture `lifted_picture` after `lifts` rotations; none while `lifts` is 0 */
    uint32_t lifted_picture;
    uint32_t lifts;
    const ScUrl *passed[2];
    ScSlot risen;
    bool turned_right;
};

const char *sc_splay_step_name(ScSplayStep step)
{
    return step == SC_ZIG ? "zig" : step == SC_ZIG_ZIG ? "zig-zig" : "zig-zag";
}

static ScTree copy_tree(const ScTree *tree)
{
    ScTree copy = *tree;

    copy.nodes = g_memdup2(tree->nodes, tree->slots * sizeof *tree->nodes);
    copy.urls = g_memdup2(tree->urls, tree->slots * sizeof *tree->urls);
    return copy;
}

static void destroy_copy(ScTree *copy)
{
    g_clear_pointer(&copy->nodes, g_free);
    g_clear_pointer(&copy->urls, g_free);
}

static void destroy_step(void *data)
{
    g_clear_pointer(&((Step *)data)->policy, sc_state_free);
}

ScMoments *sc_moments_new(void)
{
    ScMoments *moments = g_new0(ScMoments, 1);

    moments->path = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    moments->steps = g_array_new(FALSE, FALSE, sizeof(Step));
    moments->pictures = g_ptr_array_new_with_free_func((GDestroyNotify)sc_cache_free);
    moments->texts = g_string_chunk_new(256);
    g_array_set_clear_func(moments->steps, destroy_step);
    return moments;
}

void sc_moments_free(ScMoments *moments)
{
    destroy_copy(&moments->lifted);
    g_array_unref(moments->path);
    g_array_unref(moments->steps);
    g_ptr_array_unref(moments->pictures);
    g_string_chunk_free(moments->texts);
    g_free(moments);
}

void sc_moments_reset(ScMoments *moments, const ScUrl *url, bool with_pictures)
{
    moments->url = url;
    moments->with_pictures = with_pictures;
    moments->probe_count = moments->evictions = moments->remark_count = moments->lifts = 0;
    moments->untold = 0;
    moments->reason.text = NULL;
    g_string_chunk_clear(moments->texts);
    moments->path_sorted = false;
    g_array_set_size(moments->path, 0);
    g_array_set_size(moments->steps, 0);
    g_ptr_array_set_size(moments->pictures, 0);
}

static void note_probes(ScMoments *moments, const ScGate *gate)
{
    const ScShape *shape = sc_gate_shape(gate);
    const ScHash hash = sc_gate_hash(gate, moments->url);

    moments->probe_count = shape->hashes;
    for (uint32_t i = 0; i < shape->hashes; i++) {
        const uint64_t cell = sc_shape_probe(shape, hash, i);

        moments->probes[i] = (ScProbe){.cell = cell, .value = sc_gate_cell(gate, cell)};
    }
}

static void note_path(ScMoments *moments, const ScTree *tree, ScSlot slot)
{
    for (; slot != SC_NO_SLOT; slot = tree->nodes[slot].parent)
        g_array_append_val(moments->path, tree->urls[slot]->id);
}

static const Step *last_step(const ScMoments *moments)
{
    return moments->steps->len > 0 ? &g_array_index(moments->steps, Step, moments->steps->len - 1)
                                   : NULL;
}

static void add_step(ScMoments *moments, const ScStep *step, const ScRemark *remark,
                     const ScStore *store)
{
    const Step *last = last_step(moments);
    Step kept = {.step = *step,
                 .remark = remark,
                 .remarks = moments->remark_count,
                 .is_split = step->kind == SC_STEP_SPLIT};

    /* While the policy is choosing, the tree and the filter stand still. */
    if (last == NULL || last->remark == NULL || last->remark->evicted || remark == NULL ||
        remark->evicted)
        g_ptr_array_add(moments->pictures, sc_cache_picture(moments->cache));
    kept.picture = moments->pictures->len - 1;
    if (store->residents <= SC_MOST_ENTRIES_PICTURED)
        kept.policy = sc_policy_describe(moments->policy, store);
    g_array_append_val(moments->steps, kept);
}

static void add_rotations(ScMoments *moments, const ScStep *step)
{
    for (uint32_t rotation = 1; rotation <= (step->splay == SC_ZIG ? 1 : 2); rotation++) {
        const Step *last = last_step(moments);
        const Step kept = {.step = *step,
                           .picture = last->picture,
                           .lifts = last->lifts + 1,
                           .rotation = rotation,
                           .remarks = last->remarks,
                           .is_split = last->is_split};

        g_array_append_val(moments->steps, kept);
    }
}

static const ScRemark *add_remark(ScMoments *moments, ScRemark remark)
{
    remark.untold = moments->untold;
    moments->untold = 0;
    moments->remarks[moments->remark_count] = remark;
    return &moments->remarks[moments->remark_count++];
}

static void hear(void *data, const ScStore *store, ScSlot slot, bool is_victim, const char *text)
{
    ScMoments *moments = data;
    ScRemark remark = {.id = store->entries[slot].id, .evicted = is_victim};

    if (moments->evictions >= MOST_EVICTIONS_PICTURED)
        return;
    if (!is_victim && moments->remark_count >= MOST_REMARKS) {
        moments->untold++;
        return;
    }
    remark.text = g_string_chunk_insert(moments->texts, text);
    if (is_victim) {
        moments->reason = remark;
        return;
    }

    const ScRemark *kept = add_remark(moments, remark);
    if (moments->with_pictures)
        add_step(moments, &(ScStep){.kind = SC_STEP_EVICTED, .slot = slot}, kept, store);
}

static const ScRemark *note_eviction(ScMoments *moments, const ScUrl *url)
{
    const char *reason = moments->reason.id == url->id ? moments->reason.text : NULL;

    moments->reason.text = NULL;
    return add_remark(moments, (ScRemark){.id = url->id, .evicted = true, .text = reason});
}

static void observe(const ScCache *cache, const ScStep *step, void *data)
{
    ScMoments *moments = data;
    const ScTree *tree = sc_cache_tree(cache);
    const ScGate *gate = sc_cache_gate(cache);

    if (step->kind == SC_STEP_PROBED && gate == NULL)
        return;
    if (step->kind == SC_STEP_PROBED)
        note_probes(moments, gate);
    /* The search is made again when an eviction took the node that it ended at. */
    if (step->kind == SC_STEP_SEARCHED && tree != NULL)
        note_path(moments, tree, step->slot);
    if (step->kind == SC_STEP_EVICTED && ++moments->evictions > MOST_EVICTIONS_PICTURED)
        return;

    const ScRemark *remark =
        step->kind == SC_STEP_EVICTED ? note_eviction(moments, step->url) : NULL;
    if (!moments->with_pictures)
        return;
    if (step->kind != SC_STEP_SPLAYED)
        add_step(moments, step, remark, sc_cache_store(cache));
    else if (last_step(moments) != NULL)
        add_rotations(moments, step);
}

void sc_moments_watch(ScMoments *moments, ScCache *cache, const ScSimulation *simulation)
{
    if (moments != NULL) {
        moments->cache = cache;
        moments->policy = sc_simulation_config(simulation)->policy.policy;
        moments->counters = *sc_simulation_counters(simulation);
        moments->listener = (ScPolicyListener){.hear = hear, .data = moments};
    }
    sc_cache_observe(cache, moments != NULL ? observe : NULL, moments);
    sc_cache_listen(cache, moments != NULL ? &moments->listener : NULL);
}

const ScCounters *sc_moments_counters(const ScMoments *moments)
{
    return &moments->counters;
}

const ScUrl *sc_moments_url(const ScMoments *moments)
{
    return moments->url;
}

const ScProbe *sc_moments_probes(const ScMoments *moments, uint32_t *count)
{
    *count = moments->probe_count;
    return moments->probes;
}

const ScProbe *sc_moments_empty_probe(const ScMoments *moments)
{
    for (uint32_t i = 0; i < moments->probe_count; i++)
        if (moments->probes[i].value == 0)
            return &moments->probes[i];
    return NULL;
}

static int compare_ids(const void *a, const void *b)
{
    const uint32_t first = *(const uint32_t *)a;
    const uint32_t second = *(const uint32_t *)b;

    return (first > second) - (first < second);
}

bool sc_moments_on_path(ScMoments *moments, const ScUrl *url)
{
    if (!moments->path_sorted)
        g_array_sort(moments->path, compare_ids);
    moments->path_sorted = true;
    return g_array_binary_search(moments->path, &url->id, compare_ids, NULL);
}

const ScRemark *sc_moments_remarks(const ScMoments *moments, uint32_t *count)
{
    *count = moments->remark_count;
    return moments->remarks;
}

bool sc_moments_have_pictures(const ScMoments *moments)
{
    return moments->with_pictures;
}

uint32_t sc_moments_count(const ScMoments *moments)
{
    return moments->steps->len;
}

ScStepKind sc_moments_kind(const ScMoments *moments, uint32_t index)
{
    return g_array_index(moments->steps, Step, index).step.kind;
}

/* Only a zig-zig starts with the parent: that is what makes it differ from two zigs. */
static void rotate(ScMoments *moments, const Step *step)
{
    ScTree *tree = &moments->lifted;
    const ScSlot parent = tree->nodes[step->step.slot].parent;
    const ScSlot grandparent = tree->nodes[parent].parent;

    if (step->rotation == 1) {
        moments->passed[0] = tree->urls[parent];
        moments->passed[1] = grandparent != SC_NO_SLOT ? tree->urls[grandparent] : NULL;
    }
    moments->risen =
        step->rotation == 1 && step->step.splay == SC_ZIG_ZIG ? parent : step->step.slot;
    moments->turned_right =
        tree->nodes[tree->nodes[moments->risen].parent].child[SC_LEFT] == moments->risen;
    sc_tree_rotate(tree, moments->risen);
}

static void lift(ScMoments *moments, const Step *step, const ScTree *pictured)
{
    ScTree *tree = &moments->lifted;

    if (moments->lifts == 0 || moments->lifts > step->lifts ||
        moments->lifted_picture != step->picture) {
        destroy_copy(tree);
        *tree = copy_tree(pictured);
        moments->lifted_picture = step->picture;
        moments->lifts = 0;
    }
    while (moments->lifts < step->lifts)
        rotate(moments, step - (step->lifts - ++moments->lifts));
}

const ScMoment *sc_moments_get(ScMoments *moments, uint32_t index)
{
    const Step *step = &g_array_index(moments->steps, Step, index);
    const ScCache *picture = moments->pictures->pdata[step->picture];
    ScMoment *moment = &moments->moment;

    *moment = (ScMoment){
        .step = step->step,
        .remark = step->remark,
        .cache = picture,
        .tree = sc_cache_tree(picture),
        .policy = (step - step->lifts)->policy,
        .remarks = step->remarks,
        .is_split = step->is_split,
        .rotation = step->rotation,
    };
    if (step->lifts > 0) {
        lift(moments, step, moment->tree);
        moment->tree = &moments->lifted;
        memcpy(moment->passed, moments->passed, sizeof moments->passed);
        moment->risen = moments->risen;
        moment->turned_right = moments->turned_right;
    }
    return moment;
}
