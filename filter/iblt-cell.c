#include "filter/iblt-cell.h"

#include "filter/splaycache-filter.h"

enum { KEY_ROW, VALUE_ROW, SECOND_VALUE_ROW };

static uint64_t nonzero(uint64_t hash)
{
    return 1 + hash % (SC_PRIME - 1);
}

static uint64_t check_of(ScHash key_hash)
{
    return nonzero(key_hash.h1 + sc_hash_mix(key_hash.h2));
}

static uint64_t tag_of(ScHash key_hash, const void *value, size_t length, uint32_t seed)
{
    const ScHash value_hash = sc_hash(SC_HASH_MURMUR3, value, length, seed);

    return nonzero(sc_hash_mix(key_hash.h2 + sc_hash_mix(key_hash.h1 + value_hash.h1)));
}

void sc_iblt_cell_clear(ScIbltCell *cell)
{
    for (int i = 0; i < SC_ROW_SUMS; i++)
        sc_sum_clear(&cell->rows[i]);
    *cell = (ScIbltCell){0};
}

ScIbltCell sc_iblt_cell_of_pair(ScHash key_hash, const void *key, size_t key_length,
                                const void *value, size_t value_length, uint32_t seed)
{
    const uint64_t tag = tag_of(key_hash, value, value_length, seed);
    const uint64_t check = check_of(key_hash);
    g_auto(ScSum) key_row = sc_sum_from_bytes(key, key_length);
    g_auto(ScSum) value_row = sc_sum_from_bytes(value, value_length);
    ScIbltCell cell = {.tags = {1}};

    for (int i = 1; i < SC_TAG_SUMS; i++)
        cell.tags[i] = sc_field_multiply(cell.tags[i - 1], tag);
    cell.checks[0] = sc_field_multiply(tag, check);
    cell.checks[1] = sc_field_multiply(cell.checks[0], check);
    sc_sum_add(&cell.rows[KEY_ROW], &key_row, tag);
    sc_sum_add(&cell.rows[VALUE_ROW], &value_row, tag);
    sc_sum_add(&cell.rows[SECOND_VALUE_ROW], &value_row, cell.tags[2]);
    return cell;
}

void sc_iblt_cell_add(ScIbltCell *cell, const ScIbltCell *other, int sign)
{
    const uint64_t factor = sign < 0 ? SC_PRIME - 1 : 1;

    for (int i = 0; i < SC_TAG_SUMS; i++)
        cell->tags[i] = sc_field_add(cell->tags[i], sc_field_multiply(other->tags[i], factor));
    for (int i = 0; i < SC_CHECK_SUMS; i++)
        cell->checks[i] =
            sc_field_add(cell->checks[i], sc_field_multiply(other->checks[i], factor));
    for (int i = 0; i < SC_ROW_SUMS; i++)
        sc_sum_add(&cell->rows[i], &other->rows[i], factor);
}

bool sc_iblt_cell_is_empty(const ScIbltCell *cell)
{
    uint64_t any = 0;

    for (int i = 0; i < SC_TAG_SUMS; i++)
        any |= cell->tags[i];
    for (int i = 0; i < SC_CHECK_SUMS; i++)
        any |= cell->checks[i];
    for (int i = 0; i < SC_ROW_SUMS; i++)
        any |= cell->rows[i].length;
    return any == 0;
}

/* The determinant a d - b c. */
static uint64_t determinant(uint64_t a, uint64_t b, uint64_t c, uint64_t d)
{
    return sc_field_subtract(sc_field_multiply(a, d), sc_field_multiply(b, c));
}

/* With one key the sums of t, t h and t h^2 are w, w h and w h^2: a geometric series. */
bool sc_iblt_cell_is_pure(const ScIbltCell *cell)
{
    return cell->tags[1] != 0 &&
           determinant(cell->tags[1], cell->checks[0], cell->checks[0], cell->checks[1]) == 0;
}

bool sc_iblt_cell_may_hold(const ScIbltCell *cell, const ScIbltCell *part)
{
    for (int i = 0; i < SC_ROW_SUMS; i++) {
        if (cell->rows[i].length < part->rows[i].length)
            return false;
    }
    return !sc_iblt_cell_is_empty(cell);
}

GBytes *sc_iblt_cell_key(const ScIbltCell *cell, uint32_t seed, ScHash *key_hash)
{
    if (!sc_iblt_cell_is_pure(cell))
        return NULL;

    g_autoptr(GBytes) key = sc_sum_to_bytes(&cell->rows[KEY_ROW], sc_field_invert(cell->tags[1]));
    if (key == NULL)
        return NULL;

    *key_hash = sc_hash(SC_HASH_MURMUR3, g_bytes_get_data(key, NULL), g_bytes_get_size(key), seed);
    if (sc_field_multiply(cell->tags[1], check_of(*key_hash)) != cell->checks[0])
        return NULL;
    return g_steal_pointer(&key);
}

/* Fills in @entry from @row, which should be @weight = c t times a value, and from @count = c. */
static bool solve_value(ScIbltEntry *entry, const ScSum *row, uint64_t weight, uint64_t count,
                        ScHash key_hash, uint32_t seed)
{
    g_autoptr(GBytes) value = sc_sum_to_bytes(row, row->length > 0 ? sc_field_invert(weight) : 1);
    if (value == NULL || count == 0)
        return false;

    const uint64_t tag =
        tag_of(key_hash, g_bytes_get_data(value, NULL), g_bytes_get_size(value), seed);
    if (sc_field_multiply(count, tag) != weight)
        return false;
    entry->value = g_steal_pointer(&value);
    entry->count = sc_field_signed(count);
    return true;
}

/* Prony's method. If two tags a and b make up the sums s0 to s3, then s[i+2] = (a + b) s[i+1] -
 * a b s[i]. That is two linear equations for a + b and a b, and so a quadratic for a and b. */
static void solve_tags(const uint64_t s[SC_TAG_SUMS], uint64_t tags[2])
{
    const uint64_t scale = sc_field_invert(determinant(s[0], s[1], s[1], s[2]));
    const uint64_t sum = sc_field_multiply(determinant(s[0], s[1], s[2], s[3]), scale);
    const uint64_t product = sc_field_multiply(determinant(s[1], s[2], s[2], s[3]), scale);
    const uint64_t gap = sc_field_root(determinant(sum, 4, product, sum));

    tags[0] = sc_field_multiply(sc_field_add(sum, gap), (SC_PRIME + 1) / 2);
    tags[1] = sc_field_subtract(sum, tags[0]);
}

/* The entry with @tag, of a cell that has only that and @other: taking @other times each sum from
 * the next one leaves (@tag - @other) times the terms of @tag alone. */
static bool solve_one_of_two(ScIbltEntry *entry, const ScIbltCell *cell, uint64_t tag,
                             uint64_t other, ScHash key_hash, uint32_t seed)
{
    const uint64_t scale = sc_field_invert(sc_field_subtract(tag, other));
    const uint64_t count =
        sc_field_multiply(determinant(cell->tags[1], other, cell->tags[0], 1), scale);
    g_auto(ScSum) row = {0};

    sc_sum_add(&row, &cell->rows[SECOND_VALUE_ROW], scale);
    sc_sum_add(&row, &cell->rows[VALUE_ROW], sc_field_subtract(0, sc_field_multiply(other, scale)));
    return solve_value(entry, &row, sc_field_multiply(count, tag), count, key_hash, seed);
}

/* Returns how many of @found it filled in. */
static guint solve(const ScIbltCell *cell, ScHash key_hash, uint32_t seed, ScIbltEntry found[2])
{
    uint64_t tags[2];

    if (solve_value(&found[0], &cell->rows[VALUE_ROW], cell->tags[1], cell->tags[0], key_hash,
                    seed))
        return 1;

    solve_tags(cell->tags, tags);
    if (solve_one_of_two(&found[0], cell, tags[0], tags[1], key_hash, seed) &&
        solve_one_of_two(&found[1], cell, tags[1], tags[0], key_hash, seed))
        return 2;

    g_clear_pointer(&found[0].value, g_bytes_unref);
    found[0].count = sc_iblt_cell_count(cell);
    return 1;
}

void sc_iblt_cell_entries(const ScIbltCell *cell, GBytes *key, ScHash key_hash, uint32_t seed,
                          GArray *entries)
{
    ScIbltEntry found[2] = {0};
    const guint count = solve(cell, key_hash, seed, found);

    for (guint i = 0; i < count; i++)
        found[i].key = g_bytes_ref(key);
    g_array_append_vals(entries, found, count);
}
