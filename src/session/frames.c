#include "src/session/frames.h"

#include "cache/describe.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CELLS_PICTURED = 1 << 16, MOST_EVICTIONS_PICTURED = 3, MOST_REMARKS = 64 };

typedef struct {
    ScTree tree;
    uint8_t *cells;
    ScShape shape;
} Picture;

/* A deep tree takes as many rotations as it has nodes, so those get no pictures of their own:
 * they are made again, on a copy of the picture before them. */
typedef struct {
    ScStep step;
    uint32_t picture;
    uint32_t lifts; /* rotations since that picture, this one included */
    uint32_t rotation;
    const ScRemark *remark;
    ScPolicyState *policy;
} Step;

struct ScFrames {
    const ScUrl *url;
    bool with_pictures;
    ScProbe probes[SC_MAX_HASHES];
    uint32_t probe_count;
    GArray *path; /* URL ids */
    bool path_sorted;
    GArray *steps;
    GArray *pictures;
    uint32_t evictions;

    const ScCache *cache; /* that is being watched */
    const ScPolicy *policy;
    ScPolicyListener listener;
    ScRemark remarks[MOST_REMARKS + MOST_EVICTIONS_PICTURED];
    uint32_t remark_count;
    uint64_t untold;
    ScRemark reason; /* for the coming eviction, if it has a text */
    GStringChunk *texts;

    ScFrame frame;
    ScTree lifted; /* picture `lifted_picture` after `lifts` rotations; none while `lifts` is 0 */
    uint32_t lifted_picture;
    uint32_t lifts;
    const ScUrl *passed[2];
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

static void destroy_picture(void *data)
{
    Picture *picture = data;

    destroy_copy(&picture->tree);
    g_free(picture->cells);
}

static void destroy_step(void *data)
{
    g_clear_pointer(&((Step *)data)->policy, sc_state_free);
}

ScFrames *sc_frames_new(void)
{
    ScFrames *frames = g_new0(ScFrames, 1);

    frames->path = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    frames->steps = g_array_new(FALSE, FALSE, sizeof(Step));
    frames->pictures = g_array_new(FALSE, FALSE, sizeof(Picture));
    frames->texts = g_string_chunk_new(256);
    g_array_set_clear_func(frames->steps, destroy_step);
    g_array_set_clear_func(frames->pictures, destroy_picture);
    return frames;
}

void sc_frames_free(ScFrames *frames)
{
    destroy_copy(&frames->lifted);
    g_array_unref(frames->path);
    g_array_unref(frames->steps);
    g_array_unref(frames->pictures);
    g_string_chunk_free(frames->texts);
    g_free(frames);
}

void sc_frames_reset(ScFrames *frames, const ScUrl *url, bool with_pictures)
{
    frames->url = url;
    frames->with_pictures = with_pictures;
    frames->probe_count = frames->evictions = frames->remark_count = frames->lifts = 0;
    frames->untold = 0;
    frames->reason.text = NULL;
    g_string_chunk_clear(frames->texts);
    frames->path_sorted = false;
    g_array_set_size(frames->path, 0);
    g_array_set_size(frames->steps, 0);
    g_array_set_size(frames->pictures, 0);
}

static void note_probes(ScFrames *frames, const ScGate *gate)
{
    const ScShape *shape = sc_gate_shape(gate);
    const ScHash hash = sc_gate_hash(gate, frames->url);

    frames->probe_count = shape->hashes;
    for (uint32_t i = 0; i < shape->hashes; i++) {
        const uint64_t cell = sc_shape_probe(shape, hash, i);

        frames->probes[i] = (ScProbe){.cell = cell, .value = sc_gate_cell(gate, cell)};
    }
}

static void note_path(ScFrames *frames, const ScTree *tree, ScSlot slot)
{
    for (; slot != SC_NO_SLOT; slot = tree->nodes[slot].parent)
        g_array_append_val(frames->path, tree->urls[slot]->id);
}

static void take_picture(ScFrames *frames)
{
    const ScTree *tree = sc_cache_tree(frames->cache);
    const ScGate *gate = sc_cache_gate(frames->cache);
    Picture picture = {0};

    if (tree != NULL)
        picture.tree = copy_tree(tree);
    if (gate != NULL && sc_gate_shape(gate)->cells <= MOST_CELLS_PICTURED) {
        picture.shape = *sc_gate_shape(gate);
        picture.cells = g_malloc(picture.shape.cells);
        for (uint64_t cell = 0; cell < picture.shape.cells; cell++)
            picture.cells[cell] = (uint8_t)sc_gate_cell(gate, cell);
    }
    g_array_append_val(frames->pictures, picture);
}

static const Step *last_step(const ScFrames *frames)
{
    return frames->steps->len > 0 ? &g_array_index(frames->steps, Step, frames->steps->len - 1)
                                  : NULL;
}

static void add_step(ScFrames *frames, const ScStep *step, const ScRemark *remark,
                     const ScStore *store)
{
    const Step *last = last_step(frames);
    Step kept = {.step = *step, .remark = remark};

    /* While the policy is choosing, the tree and the filter stand still. */
    if (last == NULL || last->remark == NULL || last->remark->evicted || remark == NULL ||
        remark->evicted)
        take_picture(frames);
    kept.picture = frames->pictures->len - 1;
    if (store->residents <= SC_MOST_ENTRIES_PICTURED)
        kept.policy = sc_policy_describe(frames->policy, store);
    g_array_append_val(frames->steps, kept);
}

static void add_rotations(ScFrames *frames, const ScStep *step)
{
    for (uint32_t rotation = 1; rotation <= (step->splay == SC_ZIG ? 1 : 2); rotation++) {
        const Step *last = last_step(frames);
        const Step kept = {.step = *step,
                           .picture = last->picture,
                           .lifts = last->lifts + 1,
                           .rotation = rotation};

        g_array_append_val(frames->steps, kept);
    }
}

static const ScRemark *add_remark(ScFrames *frames, ScRemark remark)
{
    remark.untold = frames->untold;
    frames->untold = 0;
    frames->remarks[frames->remark_count] = remark;
    return &frames->remarks[frames->remark_count++];
}

static void hear(void *data, const ScStore *store, ScSlot slot, bool is_victim, const char *text)
{
    ScFrames *frames = data;
    ScRemark remark = {.id = store->entries[slot].id, .evicted = is_victim};

    if (frames->evictions >= MOST_EVICTIONS_PICTURED)
        return;
    if (!is_victim && frames->remark_count >= MOST_REMARKS) {
        frames->untold++;
        return;
    }
    remark.text = g_string_chunk_insert(frames->texts, text);
    if (is_victim) {
        frames->reason = remark;
        return;
    }

    const ScRemark *kept = add_remark(frames, remark);
    if (frames->with_pictures)
        add_step(frames, &(ScStep){.kind = SC_STEP_EVICTED, .slot = slot}, kept, store);
}

static const ScRemark *note_eviction(ScFrames *frames, const ScUrl *url)
{
    const char *reason = frames->reason.id == url->id ? frames->reason.text : NULL;

    frames->reason.text = NULL;
    return add_remark(frames, (ScRemark){.id = url->id, .evicted = true, .text = reason});
}

static void observe(const ScCache *cache, const ScStep *step, void *data)
{
    ScFrames *frames = data;
    const ScTree *tree = sc_cache_tree(cache);
    const ScGate *gate = sc_cache_gate(cache);

    if (step->kind == SC_STEP_PROBED && gate == NULL)
        return;
    if (step->kind == SC_STEP_PROBED)
        note_probes(frames, gate);
    /* The search is made again when an eviction took the node that it ended at. */
    if (step->kind == SC_STEP_SEARCHED && tree != NULL)
        note_path(frames, tree, step->slot);
    if (step->kind == SC_STEP_EVICTED && ++frames->evictions > MOST_EVICTIONS_PICTURED)
        return;

    const ScRemark *remark =
        step->kind == SC_STEP_EVICTED ? note_eviction(frames, step->url) : NULL;
    if (!frames->with_pictures)
        return;
    if (step->kind != SC_STEP_SPLAYED)
        add_step(frames, step, remark, sc_cache_store(cache));
    else if (last_step(frames) != NULL)
        add_rotations(frames, step);
}

void sc_frames_watch(ScFrames *frames, ScCache *cache, const ScPolicy *policy)
{
    if (frames != NULL) {
        frames->cache = cache;
        frames->policy = policy;
        frames->listener = (ScPolicyListener){.hear = hear, .data = frames};
    }
    sc_cache_observe(cache, frames != NULL ? observe : NULL, frames);
    sc_cache_listen(cache, frames != NULL ? &frames->listener : NULL);
}

const ScUrl *sc_frames_url(const ScFrames *frames)
{
    return frames->url;
}

const ScProbe *sc_frames_probes(const ScFrames *frames, uint32_t *count)
{
    *count = frames->probe_count;
    return frames->probes;
}

const ScProbe *sc_frames_empty_probe(const ScFrames *frames)
{
    for (uint32_t i = 0; i < frames->probe_count; i++)
        if (frames->probes[i].value == 0)
            return &frames->probes[i];
    return NULL;
}

static int compare_ids(const void *a, const void *b)
{
    const uint32_t first = *(const uint32_t *)a;
    const uint32_t second = *(const uint32_t *)b;

    return (first > second) - (first < second);
}

bool sc_frames_on_path(ScFrames *frames, const ScUrl *url)
{
    if (!frames->path_sorted)
        g_array_sort(frames->path, compare_ids);
    frames->path_sorted = true;
    return g_array_binary_search(frames->path, &url->id, compare_ids, NULL);
}

const ScRemark *sc_frames_remarks(const ScFrames *frames, uint32_t *count)
{
    *count = frames->remark_count;
    return frames->remarks;
}

bool sc_frames_have_pictures(const ScFrames *frames)
{
    return frames->with_pictures;
}

uint32_t sc_frames_count(const ScFrames *frames)
{
    return frames->steps->len;
}

/* Only a zig-zig starts with the parent: that is what makes it differ from two zigs. */
static void rotate(ScFrames *frames, const Step *step)
{
    ScTree *tree = &frames->lifted;
    const ScSlot parent = tree->nodes[step->step.slot].parent;
    const ScSlot grandparent = tree->nodes[parent].parent;

    if (step->rotation == 1) {
        frames->passed[0] = tree->urls[parent];
        frames->passed[1] = grandparent != SC_NO_SLOT ? tree->urls[grandparent] : NULL;
    }
    sc_tree_rotate(tree, step->rotation == 1 && step->step.splay == SC_ZIG_ZIG ? parent
                                                                               : step->step.slot);
}

static void lift(ScFrames *frames, const Step *step, const Picture *picture)
{
    ScTree *tree = &frames->lifted;

    if (frames->lifts == 0 || frames->lifts > step->lifts ||
        frames->lifted_picture != step->picture) {
        destroy_copy(tree);
        *tree = copy_tree(&picture->tree);
        frames->lifted_picture = step->picture;
        frames->lifts = 0;
    }
    while (frames->lifts < step->lifts)
        rotate(frames, step - (step->lifts - ++frames->lifts));
}

const ScFrame *sc_frames_get(ScFrames *frames, uint32_t index)
{
    const Step *step = &g_array_index(frames->steps, Step, index);
    const Picture *picture = &g_array_index(frames->pictures, Picture, step->picture);

    frames->frame = (ScFrame){
        .step = step->step,
        .tree = picture->tree.nodes != NULL ? &picture->tree : NULL,
        .cells = picture->cells,
        .shape = picture->shape,
        .remark = step->remark,
        .policy = step->policy,
        .rotation = step->rotation,
    };
    if (step->lifts > 0) {
        lift(frames, step, picture);
        frames->frame.tree = &frames->lifted;
        memcpy(frames->frame.passed, frames->passed, sizeof frames->passed);
    }
    return &frames->frame;
}
