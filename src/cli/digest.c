#include "src/cli/digest.h"

#include "cache/key.h"
#include "filter/iblt.h"
#include "src/cli/datafile.h"
#include "src/util/text.h"

/* Those of `iblt create`, and never the run's --seed, so that any two runs can be compared. */
enum { HASHES = 4, SEED = 0 };

bool sc_digest_write(ScSimulation *simulation, const char *path, uint64_t cells, GError **error)
{
    const ScCache *cache = sc_simulation_cache(simulation, 0);
    g_autoptr(ScIblt) table = sc_iblt_new(cells, HASHES, SEED, error);
    g_autoptr(GString) key = g_string_new(NULL);

    if (table == NULL)
        return false;
    for (ScSlot slot = SC_NO_SLOT; (slot = sc_cache_next(cache, slot)) != SC_NO_SLOT;) {
        const ScUrl *url = sc_cache_detail(cache, slot)->url;
        ScUrlParts parts;
        const size_t host = sc_key_split(url->text, url->url_length, &parts) ? parts.host : 0;

        /* A digest is made to be sent elsewhere. From the host on, the bytes stay as they are. */
        sc_text_append_masked(g_string_truncate(key, 0), url->text, host, false);
        g_string_append_len(key, url->text + host, (gssize)(url->length - host));
        sc_iblt_apply(table, key->str, key->len, "", 0, 1);
    }
    return sc_datafile_write(&sc_iblt_codec, table, path, error);
}
