/* An eviction policy of your own, for `splaycache replay --policy ./mine.so`.
 *
 * Define `const ScPlugin sc_plugin`, and build with
 *     cc -shared -fPIC $(pkg-config --cflags splaycache-policy) -o mine.so mine.c
 *
 * Many caches may run at once, on many threads, so keep nothing in global variables: splaycache
 * provides the memory, for each cache and for each entry. */
#ifndef SPLAYCACHE_POLICY_H
#define SPLAYCACHE_POLICY_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SC_PLUGIN_VERSION 1

typedef struct {
    void *state; /* state_size bytes, zero at first */

    /* An array, entry_size bytes an entry. It moves as it grows, so keep entry numbers, never
     * pointers. Numbers start at 1 and are reused; element 0 is spare, zero at first, and yours. */
    void *entries;

    uint64_t capacity; /* in entries or in bytes, as weights are */
    uint64_t seed;     /* --seed */
} ScPluginCache;

typedef struct {
    uint64_t key;    /* a number that stands for the URL throughout the run */
    uint64_t weight; /* its share of the capacity: 1, or its size in bytes; a hit may change it */
    int64_t time;    /* microseconds since 1970 */
} ScPluginRequest;

typedef struct {
    uint32_t version; /* SC_PLUGIN_VERSION */
    size_t state_size;
    size_t entry_size;

    /* A miss is stored as @entry, whose memory is zero. Room has been made already. */
    void (*insert)(const ScPluginCache *cache, uint32_t entry, const ScPluginRequest *request);

    /* Optional. */
    void (*hit)(const ScPluginCache *cache, uint32_t entry, const ScPluginRequest *request);

    /* The entry to evict; there is at least one. This may write to `state` and `entries` but to
     * nothing else, as the screen shows the next victim by running it on a copy of those two. */
    uint32_t (*victim)(const ScPluginCache *cache);

    /* @entry leaves: the victim, or any other that is taken out. */
    void (*remove)(const ScPluginCache *cache, uint32_t entry);

    /* Optional. The cache is done with: free whatever you allocated. */
    void (*destroy)(const ScPluginCache *cache);
} ScPlugin;

__attribute__((visibility("default"))) extern const ScPlugin sc_plugin;

/* Optional: to show your policy's insides on the screen, also define `const ScPluginView
 * sc_plugin_view`. It changes no result, and a splaycache that predates it ignores it. */

#define SC_PLUGIN_VIEW_VERSION 1

/* What you call to describe your state. Text is copied. A @mark is a bit, a count or a score to
 * show beside the URL, or NAN (from <math.h>) for none. */
typedef struct ScPluginLists ScPluginLists;
struct ScPluginLists {
    /* Each starts a list: of cached entries, or of keys that you remember evicting. */
    void (*list)(const ScPluginLists *lists, const char *name);
    void (*ghost_list)(const ScPluginLists *lists, const char *name);

    /* Each adds to the list that was started last. */
    void (*entry)(const ScPluginLists *lists, uint32_t entry, double mark);
    void (*ghost)(const ScPluginLists *lists, uint64_t key, double mark);

    void (*hand)(const ScPluginLists *lists, uint32_t entry);
    void (*legend)(const ScPluginLists *lists, const char *text); /* the order, and the marks */
    void (*note)(const ScPluginLists *lists, const char *text);   /* anything else */
};

/* What you call to explain an eviction. */
typedef struct ScPluginStory ScPluginStory;
struct ScPluginStory {
    /* What you have just done with @entry, such as clearing its bit. */
    void (*step)(const ScPluginStory *story, uint32_t entry, const char *text);

    /* Why @entry is the victim. */
    void (*reason)(const ScPluginStory *story, uint32_t entry, const char *text);
};

typedef struct {
    uint32_t version; /* SC_PLUGIN_VIEW_VERSION */

    /* Optional. Puts every cached entry in one list, and changes nothing. */
    void (*describe)(const ScPluginCache *cache, const ScPluginLists *lists);

    /* Optional. Does what victim() is about to do, on a copy of `state` and `entries`, and tells
     * @story as it goes. */
    void (*explain)(const ScPluginCache *cache, const ScPluginStory *story);
} ScPluginView;

__attribute__((visibility("default"))) extern const ScPluginView sc_plugin_view;

#ifdef __cplusplus
}
#endif

#endif
