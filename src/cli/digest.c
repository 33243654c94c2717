#include "src/cli/digest.h"

#include "filter/iblt.h"
#include "src/cli/datafile.h"
#include "src/util/secrets.h"

/* Those of `iblt create`, and never the run's --seed, so that any two runs can be compared. */
enum { HASHES = 4, SEED = 0 };

bool sc_digest_write(ScSimulation *simulation, const char *path, uint64_t cells, GError **error)
{
    const ScCache *cache = sc_simulation_cache(simulation, 0);
    g_autoptr(ScIblt) table = sc_iblt_new(cells, HASHES, SEED, error);
    g_autoptr(GHashTable) added =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);

    if (table == NULL)
        return false;
    for (ScSlot slot = SC_NO_SLOT; (slot = sc_cache_next(cache, slot)) != SC_NO_SLOT;) {
        const ScUrl *url = sc_cache_detail(cache, slot)->url;
        /* A digest is made to be sent elsewhere. */
        g_autoptr(GString) key = sc_secrets_mask_url(NULL, (ScSpan){url->text, url->url_length});

        g_string_append_len(key, url->text + url->url_length,
                            (gssize)(url->length - url->url_length));
        /* URLs that differ only in a secret are now alike, and a table cannot list a key twice. */
        if (g_hash_table_add(added, g_bytes_new(key->str, key->len)))
            sc_iblt_apply(table, key->str, key->len, "", 0, 1);
    }
    return sc_datafile_write(&sc_iblt_codec, table, path, error);
}
