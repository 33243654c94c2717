#include "src/session/frames.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CELLS_PICTURED = 1 << 16, MOST_EVICTIONS_PICTURED = 3 };

typedef struct {
    ScTree tree;
    uint8_t *cells;
    ScShape shape;
} Picture;

/* A deep tree takes as many splay steps as it has nodes, so those get no pictures of their own:
 * they are taken again, on a copy of the picture before them. */
typedef struct {
    ScStep step;
    uint32_t picture;
    uint32_t lifts; /* splay steps since that picture, this one included */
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

    ScFrame frame;
    ScTree lifted; /* picture `lifted_picture` after `lifts` steps; none while `lifts` is 0 */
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

ScFrames *sc_frames_new(void)
{
    ScFrames *frames = g_new0(ScFrames, 1);

    frames->path = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    frames->steps = g_array_new(FALSE, FALSE, sizeof(Step));
    frames->pictures = g_array_new(FALSE, FALSE, sizeof(Picture));
    g_array_set_clear_func(frames->pictures, destroy_picture);
    return frames;
}

void sc_frames_free(ScFrames *frames)
{
    destroy_copy(&frames->lifted);
    g_array_unref(frames->path);
    g_array_unref(frames->steps);
    g_array_unref(frames->pictures);
    g_free(frames);
}

void sc_frames_reset(ScFrames *frames, const ScUrl *url, bool with_pictures)
{
    frames->url = url;
    frames->with_pictures = with_pictures;
    frames->probe_count = frames->evictions = frames->lifts = 0;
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

static void take_picture(ScFrames *frames, const ScTree *tree, const ScGate *gate)
{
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

void sc_frames_observe(const ScCache *cache, const ScStep *step, void *data)
{
    ScFrames *frames = data;
    const ScTree *tree = sc_cache_tree(cache);
    const ScGate *gate = sc_cache_gate(cache);
    Step kept = {.step = *step};

    if (step->kind == SC_STEP_PROBED && gate == NULL)
        return;
    if (step->kind == SC_STEP_PROBED)
        note_probes(frames, gate);
    /* The search is made again when an eviction took the node that it ended at. */
    if (step->kind == SC_STEP_SEARCHED && tree != NULL)
        note_path(frames, tree, step->slot);
    if (!frames->with_pictures ||
        (step->kind == SC_STEP_EVICTED && ++frames->evictions > MOST_EVICTIONS_PICTURED))
        return;

    if (step->kind == SC_STEP_SPLAYED && frames->steps->len > 0)
        kept.lifts = g_array_index(frames->steps, Step, frames->steps->len - 1).lifts + 1;
    else
        take_picture(frames, tree, gate);
    kept.picture = frames->pictures->len - 1;
    g_array_append_val(frames->steps, kept);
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

bool sc_frames_have_pictures(const ScFrames *frames)
{
    return frames->with_pictures;
}

uint32_t sc_frames_count(const ScFrames *frames)
{
    return frames->steps->len;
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
    for (; frames->lifts < step->lifts; frames->lifts++) {
        const ScSlot parent = tree->nodes[step->step.slot].parent;
        const ScSlot grandparent = tree->nodes[parent].parent;

        frames->passed[0] = tree->urls[parent];
        frames->passed[1] = grandparent != SC_NO_SLOT ? tree->urls[grandparent] : NULL;
        sc_tree_splay_step(tree, step->step.slot);
    }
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
    };
    if (step->lifts > 0) {
        lift(frames, step, picture);
        frames->frame.tree = &frames->lifted;
        memcpy(frames->frame.passed, frames->passed, sizeof frames->passed);
    }
    return &frames->frame;
}
