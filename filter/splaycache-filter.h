/* libsplaycache-filter: Bloom filters (plain, counting, scalable, concurrent) and invertible Bloom
 * lookup tables, with the files of `splaycache filter` and `splaycache iblt`.
 *
 *     cc program.c $(pkg-config --cflags --libs splaycache-filter)
 *
 * Nothing here prints. A function that fails sets its GError, unless that is NULL. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

G_BEGIN_DECLS

#define SC_ERROR (sc_error_quark())

typedef enum {
    SC_ERROR_INVALID, /* an argument or setting that makes no sense */
    SC_ERROR_INPUT,   /* a file that is damaged or not what it should be */
    SC_ERROR_IO,      /* the system refused a read or a write */
    SC_ERROR_LIMIT,   /* past a stated limit, or more memory than there is */
} ScError;

GQuark sc_error_quark(void);

/* An item, a key or a value is any bytes, up to this many. */
#define SC_MAX_ITEM_LENGTH ((size_t)2 << 20)

typedef struct {
    const char *bytes;
    size_t length;
} ScItem;

/* Filters: sets that may answer "maybe" wrongly, and "no" never. */

typedef struct ScFilter ScFilter;

typedef enum {
    SC_CELLS_BITS,
    SC_CELLS_COUNTERS, /* eight times the size, and items can be removed */
} ScCells;

typedef enum {
    SC_ADD_FAILED = -1,
    SC_ADD_PRESENT, /* it was there already, or is a false positive */
    SC_ADD_NEW,
} ScAddResult;

typedef enum {
    SC_REMOVE_FAILED = -1,
    SC_REMOVE_ABSENT,
    SC_REMOVE_DONE,
    SC_REMOVE_KEPT, /* two layers match it, and taking it from the wrong one would lose others */
} ScRemoveResult;

/* A filter for @capacity items at false-positive @error_rate. When full it adds a layer @expansion
 * times as large as the last, and stays under the rate; with an @expansion of 0 it refuses. */
ScFilter *sc_filter_new(ScCells cells, double error_rate, uint64_t capacity, uint32_t expansion,
                        uint32_t seed, GError **error);
void sc_filter_free(ScFilter *filter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScFilter, sc_filter_free)

/* Fails with SC_ERROR_LIMIT when the item is too long, or is new and finds no room. Counters count
 * every add, new or not, so each add takes room and needs a remove of its own. */
ScAddResult sc_filter_add(ScFilter *filter, const void *item, size_t length, GError **error);

/* The same without locks, for any number of threads that call only this and sc_filter_contains().
 * Threads that race may each be told that one item is new, and may each take the last place. */
ScAddResult sc_filter_add_concurrent(ScFilter *filter, const void *item, size_t length,
                                     GError **error);

/* False: never added. True: added, or a false positive. */
bool sc_filter_contains(const ScFilter *filter, const void *item, size_t length);

/* sc_filter_add() of each item, faster, setting its place in @is_new. Returns how many it added,
 * from the first on: fewer than @count means an error. More @threads than 1 change only which items
 * meet a false positive; an item that comes twice is still new at most once, the first time. */
size_t sc_filter_add_many(ScFilter *filter, const ScItem *items, size_t count, uint32_t threads,
                          bool *is_new, GError **error);

/* sc_filter_contains() of each item, faster. Not while another thread adds. */
void sc_filter_contains_many(const ScFilter *filter, const ScItem *items, size_t count,
                             bool *found);

/* Undoes one add. Fails unless the cells are counters. Remove only what was added: removing a false
 * positive takes its counts from other items, which may then be missed. */
ScRemoveResult sc_filter_remove(ScFilter *filter, const void *item, size_t length, GError **error);

/* Over all layers: the items that fit before it must grow, and the items counted. */
uint64_t sc_filter_capacity(const ScFilter *filter);
uint64_t sc_filter_items(const ScFilter *filter);

/* The chance of a false positive now, from the cells in use. Reads the whole filter. */
double sc_filter_fp_rate(const ScFilter *filter);

ScFilter *sc_filter_load(const char *path, GError **error);

/* Writes @path whole or not at all. Follows symbolic links, and keeps an old file's owner, group
 * and mode. It takes no lock: of two writers, the later wins. */
bool sc_filter_save(const ScFilter *filter, const char *path, GError **error);

/* Invertible Bloom lookup tables: key-value pairs in a fixed number of cells. Any number may go in,
 * and they can be listed whenever few enough remain (with 4 hashes, allow 2 cells a key plus 30;
 * a very large table needs only 1.3 a key). */

typedef struct ScIblt ScIblt;

typedef struct {
    GBytes *key;
    GBytes *value; /* NULL when the key has three values or more, which cannot be told apart */
    int64_t count; /* inserts less deletes: negative for what was deleted and never inserted */
} ScIbltEntry;

/* An empty table with one subtable for each of 1 to 16 @hashes. */
ScIblt *sc_iblt_new(uint64_t cells, uint32_t hashes, uint32_t seed, GError **error);
void sc_iblt_free(ScIblt *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScIblt, sc_iblt_free)

/* Each undoes the other, in either order. They fail only on a key or value that is too long. */
bool sc_iblt_insert(ScIblt *table, const void *key, size_t key_length, const void *value,
                    size_t value_length, GError **error);
bool sc_iblt_delete(ScIblt *table, const void *key, size_t key_length, const void *value,
                    size_t value_length, GError **error);

/* Deletes from @table all that @other holds. Fails unless they agree in cells, hashes and seed. */
bool sc_iblt_subtract(ScIblt *table, const ScIblt *other, GError **error);

/* The entries of @key, from its own cells alone: an array of ScIbltEntry for g_array_unref(). It is
 * empty when the key is absent, and NULL when other keys crowd those cells and hide the answer. */
GArray *sc_iblt_get(const ScIblt *table, const void *key, size_t key_length);

/* The entries that can be recovered, in no useful order, as an array like that of sc_iblt_get().
 * Sets @complete to whether they are all there is, values included. Takes linear time. */
GArray *sc_iblt_list(const ScIblt *table, bool *complete);

ScIblt *sc_iblt_load(const char *path, GError **error);

/* As sc_filter_save(). */
bool sc_iblt_save(const ScIblt *table, const char *path, GError **error);

G_END_DECLS
