/* A plug-in policy: evict the most recently used entry. It is poor for browsing, and close to the
 * best there is for a loop that is longer than the cache. */
#include <splaycache-policy.h>

/* Entries form a ring in order of use, closed by the spare element 0. */
typedef struct {
    uint32_t older;
    uint32_t newer;
} Link;

static void insert(const ScPluginCache *cache, uint32_t entry, const ScPluginRequest *request)
{
    Link *ring = cache->entries;

    (void)request;
    ring[entry] = (Link){.older = ring[0].older, .newer = 0};
    ring[ring[0].older].newer = entry;
    ring[0].older = entry;
}

static void take_out(const ScPluginCache *cache, uint32_t entry)
{
    Link *ring = cache->entries;

    ring[ring[entry].older].newer = ring[entry].newer;
    ring[ring[entry].newer].older = ring[entry].older;
}

static void hit(const ScPluginCache *cache, uint32_t entry, const ScPluginRequest *request)
{
    take_out(cache, entry);
    insert(cache, entry, request);
}

static uint32_t newest(const ScPluginCache *cache)
{
    return ((const Link *)cache->entries)[0].older;
}

const ScPlugin sc_plugin = {
    .version = SC_PLUGIN_VERSION,
    .entry_size = sizeof(Link),
    .insert = insert,
    .hit = hit,
    .victim = newest,
    .remove = take_out,
};
