#include "src/lesson/peeling.h"

#include "src/util/text.h"
#include "src/util/units.h"

static void add_key(ScPeeling *peeling, const ScUrl *url, int sign, bool cancels)
{
    sc_iblt_apply(peeling->table, url->text, url->length, "", 0, sign);
    if (!cancels)
        g_array_append_vals(peeling->left, &(ScPeelingKey){url, sign}, 1);
}

static int compare_keys(const void *a, const void *b)
{
    return sc_url_compare(((const ScPeelingKey *)a)->url, ((const ScPeelingKey *)b)->url);
}

static void note_peeled(ScPeeling *peeling, const ScIbltEntry *entry)
{
    for (guint i = 0; i < peeling->left->len; i++) {
        const ScUrl *url = g_array_index(peeling->left, ScPeelingKey, i).url;
        g_autoptr(GBytes) key = g_bytes_new_static(url->text, url->length);

        if (g_bytes_equal(key, entry->key)) {
            g_array_append_vals(peeling->peeled, &(ScPeelingKey){url, (int)entry->count}, 1);
            g_array_remove_index(peeling->left, i);
            return;
        }
    }
}

static bool peel(ScPeeling *peeling)
{
    g_autoptr(GArray) entries = sc_iblt_entries_new();
    ScHash hash;

    for (uint64_t cell = 0; cell < peeling->table->cell_count; cell++) {
        if (sc_iblt_peel(peeling->table, cell, entries, &hash)) {
            note_peeled(peeling, &g_array_index(entries, ScIbltEntry, 0));
            return true;
        }
    }
    return false;
}

ScPeeling *sc_peeling_new(const ScPeelingPlan *plan, const ScCache *cache)
{
    g_autoptr(GHashTable) theirs = g_hash_table_new(NULL, NULL);
    ScPeeling *peeling = g_new(ScPeeling, 1);

    peeling->table = sc_iblt_new(plan->cells, plan->hashes, 0, NULL);
    peeling->left = g_array_new(FALSE, FALSE, sizeof(ScPeelingKey));
    peeling->peeled = g_array_new(FALSE, FALSE, sizeof(ScPeelingKey));

    for (guint i = 0; plan->peer != NULL && i < plan->peer->len; i++) {
        const ScUrl *url = plan->peer->pdata[i];

        g_hash_table_add(theirs, plan->peer->pdata[i]);
        add_key(peeling, url, -1, sc_cache_find(cache, url) != SC_NO_SLOT);
    }
    for (ScSlot slot = SC_NO_SLOT; (slot = sc_cache_next(cache, slot)) != SC_NO_SLOT;) {
        const ScUrl *url = sc_cache_detail(cache, slot)->url;

        add_key(peeling, url, 1, g_hash_table_contains(theirs, url));
    }
    g_array_sort(peeling->left, compare_keys);

    while (peeling->peeled->len < plan->peels && peel(peeling))
        continue;
    return peeling;
}

void sc_peeling_free(ScPeeling *peeling)
{
    sc_iblt_free(peeling->table);
    g_array_unref(peeling->left);
    g_array_unref(peeling->peeled);
    g_free(peeling);
}

double sc_peeling_stuck_rate(ScPeelingLoad load, uint32_t hashes)
{
    uint32_t stuck = 0;

    for (uint32_t seed = 0; seed < SC_PEELING_TRIALS; seed++) {
        g_autoptr(ScIblt) table = sc_iblt_new(load.cells, hashes, seed, NULL);
        bool complete = false;

        for (uint64_t key = 0; key < load.keys; key++) {
            const ScLabel name = sc_format_count(key);

            sc_iblt_apply(table, name.text, strlen(name.text), "", 0, 1);
        }
        g_array_unref(sc_iblt_drain(table, &complete));
        stuck += !complete;
    }
    return (double)stuck / SC_PEELING_TRIALS;
}

uint64_t sc_peeling_probe(const ScPeeling *peeling, const ScUrl *url, uint32_t i)
{
    return sc_iblt_probe(peeling->table, sc_iblt_hash(peeling->table, url->text, url->length), i);
}

void sc_peeling_append_peeled(GString *out, const ScPeeling *peeling, int sign, bool ascii)
{
    const size_t start = out->len;

    for (guint i = 0; i < peeling->peeled->len; i++) {
        const ScPeelingKey *key = &g_array_index(peeling->peeled, ScPeelingKey, i);

        if (key->sign != sign)
            continue;
        g_string_append(out, out->len > start ? " " : "");
        sc_text_append_url(out, key->url, ascii);
    }
    if (out->len == start)
        g_string_append(out, "nothing");
}
