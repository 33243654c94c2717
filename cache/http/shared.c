#include "cache/http/shared.h"

#include "cache/http/profile.h"

struct ScSharedKeys {
    ScUrls *urls;
};

const ScBrowser *sc_shared_cache_profile(void)
{
    static const ScBrowser profile = {
        .name = "shared",
        .shared = true,
        .quoted_arguments = true,
        .bad_max_age_is_stale = true,
        .bad_expires_is_stale = true,
        .permanent_statuses = {200, 203, 204, 206, 301, 308, 410},
        .caches_ranges = true,
        .validated_statuses = {200, 206},
        .grace_for_pages = true,
        .invalidation = SC_INVALIDATE_ON_SUCCESS,
    };

    return &profile;
}

ScSharedKeys *sc_shared_keys_new(void)
{
    ScSharedKeys *keys = g_rc_box_new(ScSharedKeys);

    keys->urls = sc_urls_new();
    return keys;
}

ScSharedKeys *sc_shared_keys_ref(ScSharedKeys *keys)
{
    return g_rc_box_acquire(keys);
}

static void clear_keys(void *keys)
{
    sc_urls_free(((ScSharedKeys *)keys)->urls);
}

void sc_shared_keys_unref(ScSharedKeys *keys)
{
    g_rc_box_release_full(keys, clear_keys);
}

void sc_shared_keys_rekey(ScSharedKeys *keys, ScRequest *request)
{
    request->url = sc_urls_intern(keys->urls, request->url->text, request->url->url_length);
    request->id = request->url->id;
}
