#include "src/homework/grade/trial.h"

#include "cache/cache.h"

ScLabel sc_trial_key_name(uint32_t key)
{
    const char letter = (char)('A' + key % 26);

    return key < 26 ? sc_label("%c", letter) : sc_label("%c%u", letter, key / 26);
}

void sc_trial_renumber(ScTrial *trial)
{
    g_autofree uint16_t *rank_of = g_new0(uint16_t, UINT16_MAX + 1); /* from 1; 0 is unseen */
    uint16_t seen = 0;

    for (uint16_t *key = trial->keys; key < trial->keys + trial->length; key++) {
        if (rank_of[*key] == 0)
            rank_of[*key] = ++seen;
        *key = rank_of[*key] - 1;
    }
}

static void list_contents(const ScCache *cache, const ScUrls *urls, ScHeldKeys *contents)
{
    contents->count = 0;
    for (uint32_t key = 0; key < sc_urls_count(urls); key++) {
        if (sc_cache_find(cache, sc_urls_get(urls, key)) != SC_NO_SLOT)
            contents->keys[contents->count++] = (uint16_t)key;
    }
}

/* Returns a hash of who went. */
static uint64_t request(ScCache *cache, ScUrls *urls, uint32_t key, uint32_t second)
{
    /* A policy that sorts by URL must sort as the numbers do, which are all that a student sees. */
    const ScLabel name = sc_label("%05u", key);
    const ScUrl *url = sc_urls_intern(urls, name.text, strlen(name.text));
    const ScRequest request = {.url = url, .id = url->id, .time = (int64_t)second * G_USEC_PER_SEC};
    uint64_t evicted = 0;
    ScEvent event;

    sc_cache_request(cache, &request, &event);
    for (uint32_t i = 0; i < event.evicted_count; i++)
        evicted += sc_url_hash(event.evicted[i]).h1;
    return evicted;
}

bool sc_trial_play(const ScTrial *trial, uint32_t length, const ScPolicyChoice *policy,
                   const ScPlay *expected, ScPlay *play, GError **error)
{
    const ScCacheConfig config = {.capacity = {.amount = trial->capacity},
                                  .policy = *policy,
                                  .gate = {.kind = SC_FILTER_NONE},
                                  .seed = trial->seed};
    g_autoptr(ScUrls) urls = sc_urls_new();
    ScCounters counters = {0};

    play->begun = 0;
    play->differs = false;

    g_autoptr(ScCache) cache = sc_cache_new(&config, &counters, error);
    if (cache == NULL)
        return false;

    for (uint32_t i = 0; i < length && !play->differs; i++) {
        play->begun = i + 1;
        play->evicted[i] = request(cache, urls, trial->keys[i], i);
        if (!sc_cache_check(cache, error))
            return false;
        play->differs = expected != NULL && play->evicted[i] != expected->evicted[i];
    }
    list_contents(cache, urls, &play->contents);
    return true;
}
