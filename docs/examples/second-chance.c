/* A plug-in policy that shows its insides on the screen: FIFO with a second chance. An entry that
 * was hit goes to the back of the queue instead of being evicted. */
#include <splaycache-policy.h>

/* Entries form a ring from oldest to newest, closed by the spare element 0. */
typedef struct {
    uint32_t older;
    uint32_t newer;
    uint32_t used;
} Link;

static void push(Link *ring, uint32_t entry)
{
    ring[entry] = (Link){.older = ring[0].older, .newer = 0, .used = 0};
    ring[ring[0].older].newer = entry;
    ring[0].older = entry;
}

static void insert(const ScPluginCache *cache, uint32_t entry, const ScPluginRequest *request)
{
    (void)request;
    push(cache->entries, entry);
}

static void hit(const ScPluginCache *cache, uint32_t entry, const ScPluginRequest *request)
{
    (void)request;
    ((Link *)cache->entries)[entry].used = 1;
}

static void take_out(const ScPluginCache *cache, uint32_t entry)
{
    Link *ring = cache->entries;

    ring[ring[entry].older].newer = ring[entry].newer;
    ring[ring[entry].newer].older = ring[entry].older;
}

/* One function both chooses and explains, so that the two cannot disagree. */
static uint32_t choose(const ScPluginCache *cache, const ScPluginStory *story)
{
    Link *ring = cache->entries;

    while (ring[ring[0].newer].used) {
        const uint32_t oldest = ring[0].newer;

        take_out(cache, oldest);
        push(ring, oldest);
        if (story != NULL)
            story->step(story, oldest, "was used, so goes to the back for a second chance");
    }
    if (story != NULL)
        story->reason(story, ring[0].newer, "it is the oldest, and has no chance left");
    return ring[0].newer;
}

static uint32_t victim(const ScPluginCache *cache)
{
    return choose(cache, NULL);
}

static void explain(const ScPluginCache *cache, const ScPluginStory *story)
{
    choose(cache, story);
}

static void describe(const ScPluginCache *cache, const ScPluginLists *lists)
{
    const Link *ring = cache->entries;

    lists->legend(lists, "oldest first; 1 if it was used");
    lists->list(lists, "queue");
    for (uint32_t entry = ring[0].newer; entry != 0; entry = ring[entry].newer)
        lists->entry(lists, entry, ring[entry].used);
}

const ScPlugin sc_plugin = {
    .version = SC_PLUGIN_VERSION,
    .entry_size = sizeof(Link),
    .insert = insert,
    .hit = hit,
    .victim = victim,
    .remove = take_out,
};

const ScPluginView sc_plugin_view = {
    .version = SC_PLUGIN_VIEW_VERSION,
    .describe = describe,
    .explain = explain,
};
