/* The body of a filter file. */
#include "filter/container.h"
#include "filter/scalable.h"
#include "filter/storage.h"

enum { AT_CELL_BITS, AT_ERROR_RATE, AT_EXPANSION, AT_LAYERS, FILTER_WORDS };
enum { AT_CAPACITY, AT_ITEMS, AT_CELLS, AT_HASHES, LAYER_WORDS };

typedef union {
    double number;
    uint64_t word;
} Rate;

static void write_filter(const void *object, FILE *file)
{
    const ScFilter *filter = object;
    const uint32_t count = sc_filter_layer_count(filter);
    const uint64_t head[FILTER_WORDS] = {
        [AT_CELL_BITS] = filter->cells == SC_CELLS_BITS ? 1 : 8,
        [AT_ERROR_RATE] = (Rate){.number = filter->error_rate}.word,
        [AT_EXPANSION] = filter->expansion,
        [AT_LAYERS] = count,
    };
    uint64_t words = FILTER_WORDS;

    for (uint32_t i = 0; i < count; i++)
        words += LAYER_WORDS + sc_layer_bytes(filter->cells, &filter->layers[i]->shape) / 8;

    ScWordWriter *writer = sc_container_begin(file, SC_CONTAINER_FILTER, filter->seed, words);
    sc_container_put_words(writer, head, FILTER_WORDS);
    for (uint32_t i = 0; i < count; i++) {
        const ScLayer *layer = filter->layers[i];
        const uint64_t layer_head[LAYER_WORDS] = {
            [AT_CAPACITY] = layer->capacity,
            [AT_ITEMS] = layer->items,
            [AT_CELLS] = layer->shape.cells,
            [AT_HASHES] = layer->shape.hashes,
        };

        sc_container_put_words(writer, layer_head, LAYER_WORDS);
        if (filter->cells == SC_CELLS_BITS)
            sc_container_put_words(writer, layer->bloom.words,
                                   sc_layer_bytes(filter->cells, &layer->shape) / 8);
        else
            sc_container_put_bytes(writer, layer->counting.counts, layer->shape.cells);
    }
    sc_container_end(writer);
}

static bool within(uint64_t value, uint64_t least, uint64_t most)
{
    return value >= least && value <= most;
}

static bool parse_layer(ScWordReader *reader, ScCells cells, ScLayer **layer, GError **error)
{
    uint64_t head[LAYER_WORDS];

    if (!sc_container_take_words(reader, head, LAYER_WORDS) ||
        !within(head[AT_CAPACITY], 1, SC_MAX_FILTER_CAPACITY) ||
        !within(head[AT_CELLS], SC_MIN_CELLS, SC_MAX_CELLS) ||
        !within(head[AT_HASHES], 1, SC_MAX_HASHES))
        return sc_container_refuse("layer", error);

    const ScShape shape = {
        .cells = head[AT_CELLS], .hashes = (uint32_t)head[AT_HASHES], .kind = SC_HASH_MURMUR3};
    const uint64_t words = sc_layer_bytes(cells, &shape) / 8;

    if (words > reader->left)
        return sc_container_refuse("number of cells", error);
    *layer = sc_layer_new(cells, &shape, head[AT_CAPACITY], error);
    if (*layer == NULL)
        return false;
    (*layer)->items = head[AT_ITEMS];
    if (cells == SC_CELLS_COUNTERS)
        return sc_container_take_bytes(reader, (*layer)->counting.counts, shape.cells);

    uint64_t *bits = (*layer)->bloom.words;
    sc_container_take_words(reader, bits, words);
    return shape.cells % 64 == 0 || bits[words - 1] >> (shape.cells % 64) == 0 ||
           sc_container_refuse("padding", error);
}

static bool parse_body(ScWordReader *reader, ScFilter *filter, GError **error)
{
    uint64_t head[FILTER_WORDS];

    if (!sc_container_take_words(reader, head, FILTER_WORDS) ||
        (head[AT_CELL_BITS] != 1 && head[AT_CELL_BITS] != 8) ||
        !sc_shape_check_rate((Rate){.word = head[AT_ERROR_RATE]}.number, NULL) ||
        head[AT_EXPANSION] > SC_MAX_EXPANSION ||
        !within(head[AT_LAYERS], 1, head[AT_EXPANSION] == 0 ? 1 : SC_MAX_LAYERS))
        return sc_container_refuse("header", error);

    filter->cells = head[AT_CELL_BITS] == 1 ? SC_CELLS_BITS : SC_CELLS_COUNTERS;
    filter->error_rate = (Rate){.word = head[AT_ERROR_RATE]}.number;
    filter->expansion = (uint32_t)head[AT_EXPANSION];
    filter->seed = reader->seed;
    for (uint64_t i = 0; i < head[AT_LAYERS]; i++) {
        if (!parse_layer(reader, filter->cells, &filter->layers[i], error))
            return false;
    }
    return reader->left == 0 || sc_container_refuse("length", error);
}

static void *parse_filter(const void *bytes, size_t length, GError **error)
{
    ScWordReader reader;

    if (!sc_container_open(&reader, SC_CONTAINER_FILTER, bytes, length, error))
        return NULL;

    g_autoptr(ScFilter) filter = g_new0(ScFilter, 1);
    filter->path = sc_vector_path_at(0);
    return parse_body(&reader, filter, error) ? g_steal_pointer(&filter) : NULL;
}

const ScCodec sc_filter_codec = {.parse = parse_filter, .write = write_filter};

ScFilter *sc_filter_load(const char *path, GError **error)
{
    return sc_storage_load(&sc_filter_codec, path, error);
}

bool sc_filter_save(const ScFilter *filter, const char *path, GError **error)
{
    return sc_storage_save(&sc_filter_codec, filter, path, error);
}
