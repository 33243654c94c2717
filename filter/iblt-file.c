/* The body of an IBLT file. */
#include "filter/container.h"
#include "filter/iblt.h"
#include "filter/storage.h"

enum { AT_CELLS, AT_HASHES, TABLE_WORDS };
enum { EMPTY_CELL_WORDS = SC_TAG_SUMS + SC_CHECK_SUMS + SC_ROW_SUMS };

/* Room for a URL and the name of its partition, each at the limit, many times over. */
enum { MAX_DIGITS = 1 << 24 };

static void write_table(const void *object, FILE *file)
{
    const ScIblt *table = object;
    const uint64_t head[TABLE_WORDS] = {
        [AT_CELLS] = table->cell_count, [AT_HASHES] = table->hashes};
    uint64_t words = TABLE_WORDS + table->cell_count * EMPTY_CELL_WORDS;

    for (uint64_t i = 0; i < table->cell_count; i++) {
        for (int row = 0; row < SC_ROW_SUMS; row++)
            words += table->cells[i].rows[row].length;
    }

    ScWordWriter *writer = sc_container_begin(file, SC_CONTAINER_IBLT, table->seed, words);
    sc_container_put_words(writer, head, TABLE_WORDS);
    for (uint64_t i = 0; i < table->cell_count; i++) {
        const ScIbltCell *cell = &table->cells[i];

        sc_container_put_words(writer, cell->tags, SC_TAG_SUMS);
        sc_container_put_words(writer, cell->checks, SC_CHECK_SUMS);
        for (int row = 0; row < SC_ROW_SUMS; row++) {
            sc_container_put_words(writer, &(uint64_t){cell->rows[row].length}, 1);
            sc_container_put_words(writer, cell->rows[row].digits, cell->rows[row].length);
        }
    }
    sc_container_end(writer);
}

static bool parse_numbers(ScWordReader *reader, uint64_t *numbers, uint64_t count)
{
    bool valid = sc_container_take_words(reader, numbers, count);

    for (uint64_t i = 0; valid && i < count; i++)
        valid = numbers[i] < SC_PRIME;
    return valid;
}

static bool parse_row(ScWordReader *reader, ScSum *row)
{
    uint64_t length;

    if (!sc_container_take_words(reader, &length, 1) || length > MIN(reader->left, MAX_DIGITS))
        return false;
    *row = (ScSum){.digits = g_new(uint64_t, length), .length = length};
    return parse_numbers(reader, row->digits, length) &&
           (length == 0 || row->digits[length - 1] != 0);
}

static bool parse_cells(ScWordReader *reader, ScIblt *table)
{
    bool valid = true;

    for (uint64_t i = 0; valid && i < table->cell_count; i++) {
        ScIbltCell *cell = &table->cells[i];

        valid = parse_numbers(reader, cell->tags, SC_TAG_SUMS) &&
                parse_numbers(reader, cell->checks, SC_CHECK_SUMS);
        for (int row = 0; valid && row < SC_ROW_SUMS; row++)
            valid = parse_row(reader, &cell->rows[row]);
    }
    return valid && reader->left == 0;
}

static void *parse_table(const void *bytes, size_t length, GError **error)
{
    ScWordReader reader;
    uint64_t head[TABLE_WORDS];

    if (!sc_container_open(&reader, SC_CONTAINER_IBLT, bytes, length, error))
        return NULL;
    if (!sc_container_take_words(&reader, head, TABLE_WORDS) || head[AT_HASHES] == 0 ||
        head[AT_HASHES] > MIN(SC_MAX_IBLT_HASHES, head[AT_CELLS]) ||
        head[AT_CELLS] > reader.left / EMPTY_CELL_WORDS) {
        sc_container_refuse("header", error);
        return NULL;
    }

    g_autoptr(ScIblt) table =
        sc_iblt_new(head[AT_CELLS], (uint32_t)head[AT_HASHES], reader.seed, error);
    if (table != NULL && !parse_cells(&reader, table)) {
        sc_container_refuse("cell", error);
        return NULL;
    }
    return g_steal_pointer(&table);
}

const ScCodec sc_iblt_codec = {.parse = parse_table, .write = write_table};

ScIblt *sc_iblt_load(const char *path, GError **error)
{
    return sc_storage_load(&sc_iblt_codec, path, error);
}

bool sc_iblt_save(const ScIblt *table, const char *path, GError **error)
{
    return sc_storage_save(&sc_iblt_codec, table, path, error);
}
