#include "filter/scalable.h"

#include "filter/concurrent.h"
#include "filter/item.h"

#include <inttypes.h>
#include <math.h>

/* The layers' rates sum to 0.4 + 0.2 + 0.1 + ... = 0.8 of the rate asked for. Starting at 0.5 would
 * leave nothing for chance, or for the rounding of k. */
static const double FIRST_SHARE = 0.4;
static const double TIGHTENING = 0.5;

ScLayer *sc_layer_new(ScCells cells, const ScShape *shape, uint64_t capacity, GError **error)
{
    ScLayer layer = {.shape = *shape, .capacity = capacity};
    const bool made = cells == SC_CELLS_BITS ? sc_bloom_init(&layer.bloom, shape, error)
                                             : sc_counting_init(&layer.counting, shape, error);

    return made ? g_memdup2(&layer, sizeof layer) : NULL;
}

static void layer_free(ScLayer *layer)
{
    sc_bloom_destroy(&layer->bloom);
    sc_counting_destroy(&layer->counting);
    g_free(layer);
}

uint64_t sc_layer_bytes(ScCells cells, const ScShape *shape)
{
    const uint64_t per_word = cells == SC_CELLS_BITS ? 64 : 8;

    return (shape->cells + per_word - 1) / per_word * 8;
}

double sc_layer_fill(const ScLayer *layer)
{
    const uint64_t used = layer->bloom.words != NULL ? sc_bloom_used(&layer->bloom)
                                                     : sc_counting_used(&layer->counting);

    return (double)used / (double)layer->shape.cells;
}

static bool layer_contains(const ScLayer *layer, ScHash hash)
{
    return layer->bloom.words != NULL ? sc_bloom_contains_concurrent(&layer->bloom, hash)
                                      : sc_counting_contains_concurrent(&layer->counting, hash);
}

/* Returns whether @hash is new to the layer. */
static bool layer_add(ScLayer *layer, ScHash hash, bool concurrent)
{
    const uint32_t hashes = layer->shape.hashes;

    if (layer->bloom.words != NULL)
        return (concurrent ? sc_bloom_add_concurrent : sc_bloom_add)(&layer->bloom, hash) < hashes;
    return (concurrent ? sc_counting_add_concurrent : sc_counting_add)(&layer->counting, hash) <
           hashes;
}

static ScLayer *layer_at(const ScFilter *filter, uint32_t index)
{
    return __atomic_load_n(&filter->layers[index], __ATOMIC_ACQUIRE);
}

uint32_t sc_filter_layer_count(const ScFilter *filter)
{
    uint32_t count = 0;

    while (layer_at(filter, count) != NULL)
        count++;
    return count;
}

double sc_filter_layer_rate(const ScFilter *filter, uint32_t index)
{
    if (filter->expansion == 0)
        return filter->error_rate;
    return filter->error_rate * FIRST_SHARE * pow(TIGHTENING, index);
}

static bool add_layer(ScFilter *filter, uint32_t index, uint64_t capacity, GError **error)
{
    ScShape shape = {.kind = SC_HASH_MURMUR3};

    if (!sc_shape_complete(&shape, capacity, sc_filter_layer_rate(filter, index), error))
        return false;

    /* The formula gives the mean rate, and a layer of a hundred items strays from it by 13%. About
     * sqrt(m) more cells make up for each standard deviation. */
    if (filter->expansion != 0)
        shape.cells = MIN(shape.cells + (uint64_t)(2 * sqrt((double)shape.cells)), SC_MAX_CELLS);

    ScLayer *layer = sc_layer_new(filter->cells, &shape, capacity, error);
    if (layer == NULL)
        return false;

    /* Of the threads that race to add this layer, one wins and the rest use the winner's. */
    ScLayer *none = NULL;
    if (!__atomic_compare_exchange_n(&filter->layers[index], &none, layer, false, __ATOMIC_RELEASE,
                                     __ATOMIC_RELAXED))
        layer_free(layer);
    return true;
}

/* Makes sure that there are more than @count layers. */
static bool grow(ScFilter *filter, uint32_t count, GError **error)
{
    const uint64_t last = layer_at(filter, count - 1)->capacity;

    if (filter->expansion == 0)
        return SC_FAIL(error, SC_ERROR_LIMIT,
                       "the non-scaling filter is full at its capacity of %" PRIu64, last);
    if (count == SC_MAX_LAYERS)
        return SC_FAIL(error, SC_ERROR_LIMIT, "the filter is full at the limit of %d layers",
                       SC_MAX_LAYERS);
    return add_layer(filter, count, MIN(last * filter->expansion, SC_MAX_FILTER_CAPACITY), error);
}

ScFilter *sc_filter_new(ScCells cells, double error_rate, uint64_t capacity, uint32_t expansion,
                        uint32_t seed, GError **error)
{
    if (!sc_shape_check_rate(error_rate, error))
        return NULL;
    if (capacity == 0 || capacity > SC_MAX_FILTER_CAPACITY || expansion > SC_MAX_EXPANSION) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    "a filter has a capacity of 1 to 2^40, and an expansion of at most %d",
                    SC_MAX_EXPANSION);
        return NULL;
    }

    g_autoptr(ScFilter) filter = g_new(ScFilter, 1);
    *filter = (ScFilter){.cells = cells,
                         .error_rate = error_rate,
                         .expansion = expansion,
                         .seed = seed,
                         .path = sc_vector_path_at(0)};
    return add_layer(filter, 0, capacity, error) ? g_steal_pointer(&filter) : NULL;
}

void sc_filter_free(ScFilter *filter)
{
    for (uint32_t i = 0; filter != NULL && filter->layers[i] != NULL; i++)
        layer_free(filter->layers[i]);
    g_free(filter);
}

/* The first layer that matches @hash, other than @except. */
static ScLayer *find_match(const ScFilter *filter, ScHash hash, const ScLayer *except)
{
    ScLayer *layer;

    for (uint32_t i = 0; (layer = layer_at(filter, i)) != NULL; i++) {
        if (layer != except && layer_contains(layer, hash))
            break;
    }
    return layer;
}

bool sc_filter_contains_hash(const ScFilter *filter, ScHash hash)
{
    return find_match(filter, hash, NULL) != NULL;
}

bool sc_filter_contains(const ScFilter *filter, const void *item, size_t length)
{
    return length <= SC_MAX_ITEM_LENGTH &&
           sc_filter_contains_hash(filter, sc_filter_hash(filter, item, length));
}

/* Sets @index to that of the first layer with room or, returning NULL, to the number of layers. */
static ScLayer *find_room(const ScFilter *filter, uint32_t *index)
{
    ScLayer *layer;

    for (*index = 0; (layer = layer_at(filter, *index)) != NULL; ++*index) {
        if (__atomic_load_n(&layer->items, __ATOMIC_RELAXED) < layer->capacity)
            break;
    }
    return layer;
}

ScLayer *sc_filter_open_layer(const ScFilter *filter)
{
    uint32_t index;

    return find_room(filter, &index);
}

static void count_item(ScLayer *layer, bool concurrent)
{
    if (concurrent)
        __atomic_fetch_add(&layer->items, 1, __ATOMIC_RELAXED);
    else
        layer->items++;
}

/* Counters take even an item that seems to be there: if that is a false positive, removing it later
 * would otherwise take counts that belong to other items. */
static void add_again(const ScFilter *filter, ScLayer *match, ScHash hash, bool concurrent)
{
    if (filter->cells == SC_CELLS_BITS)
        return;
    layer_add(match, hash, concurrent);
    count_item(match, concurrent);
}

bool sc_filter_place(ScFilter *filter, ScLayer *open, ScHash hash, bool concurrent)
{
    ScLayer *match = find_match(filter, hash, open);

    if (match != NULL) {
        add_again(filter, match, hash, concurrent);
        return false;
    }

    const bool is_new = layer_add(open, hash, concurrent);
    if (filter->cells == SC_CELLS_COUNTERS && !is_new)
        count_item(open, concurrent);
    return is_new;
}

static ScAddResult add(ScFilter *filter, ScHash hash, bool concurrent, GError **error)
{
    ScLayer *open;
    uint32_t index;

    while ((open = find_room(filter, &index)) == NULL) {
        ScLayer *match = find_match(filter, hash, NULL);

        if (match != NULL) {
            add_again(filter, match, hash, concurrent);
            return SC_ADD_PRESENT;
        }
        if (!grow(filter, index, error))
            return SC_ADD_FAILED;
    }
    if (!sc_filter_place(filter, open, hash, concurrent))
        return SC_ADD_PRESENT;
    count_item(open, concurrent);
    return SC_ADD_NEW;
}

ScAddResult sc_filter_add_hash(ScFilter *filter, ScHash hash, GError **error)
{
    return add(filter, hash, false, error);
}

static ScAddResult add_item(ScFilter *filter, const void *item, size_t length, bool concurrent,
                            GError **error)
{
    if (!sc_item_check_length(length, error))
        return SC_ADD_FAILED;
    return add(filter, sc_filter_hash(filter, item, length), concurrent, error);
}

ScAddResult sc_filter_add(ScFilter *filter, const void *item, size_t length, GError **error)
{
    return add_item(filter, item, length, false, error);
}

ScAddResult sc_filter_add_concurrent(ScFilter *filter, const void *item, size_t length,
                                     GError **error)
{
    return add_item(filter, item, length, true, error);
}

bool sc_filter_can_remove(const ScFilter *filter, GError **error)
{
    if (filter->cells == SC_CELLS_COUNTERS)
        return true;
    return SC_FAIL(
        error, SC_ERROR_INVALID,
        "only a counting filter can remove: items share bits, so clearing one item's bits "
        "would make the filter forget others");
}

ScRemoveResult sc_filter_remove(ScFilter *filter, const void *item, size_t length, GError **error)
{
    if (!sc_filter_can_remove(filter, error))
        return SC_REMOVE_FAILED;
    if (length > SC_MAX_ITEM_LENGTH)
        return SC_REMOVE_ABSENT;

    const ScHash hash = sc_filter_hash(filter, item, length);
    ScLayer *match = find_match(filter, hash, NULL);

    if (match == NULL)
        return SC_REMOVE_ABSENT;
    if (find_match(filter, hash, match) != NULL)
        return SC_REMOVE_KEPT;
    sc_counting_remove(&match->counting, hash);
    match->items -= match->items != 0;
    return SC_REMOVE_DONE;
}

uint64_t sc_filter_capacity(const ScFilter *filter)
{
    uint64_t capacity = 0;

    for (uint32_t i = 0; filter->layers[i] != NULL; i++)
        capacity += filter->layers[i]->capacity;
    return capacity;
}

uint64_t sc_filter_items(const ScFilter *filter)
{
    uint64_t items = 0;

    for (uint32_t i = 0; filter->layers[i] != NULL; i++)
        items += filter->layers[i]->items;
    return items;
}

double sc_filter_fp_rate(const ScFilter *filter)
{
    double rate = 0;

    for (uint32_t i = 0; filter->layers[i] != NULL; i++) {
        const ScLayer *layer = filter->layers[i];

        rate += (1 - rate) * pow(sc_layer_fill(layer), layer->shape.hashes);
    }
    return rate;
}
