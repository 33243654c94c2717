#include "cache/http/profile.h"

static const ScBrowser profiles[] = {
    {
        .name = "chromium",
        .policy = "chromium",
        .capacity = UINT64_C(320) << 20,
        .keying = SC_KEY_FRAME | SC_KEY_INITIATOR | SC_KEY_NO_VARY_SEARCH,
        .lenient_dates = true,
        .response_pragma = true,
        .heuristic_statuses = {200, 203, 206},
        .must_revalidate_no_heuristic = true,
        .permanent_statuses = {300, 301, 308, 410},
        .stores_any_status = true,
        .validated_statuses = {200, 206},
        .request_pragma = true,
        .no_cache_refetches = true,
        .hard_reload_refetches = true,
        .caches_ranges = true,
        .follows_navigation = true,
        .reuse = SC_REUSE_PART | SC_REUSE_IMAGE,
        .invalidation = SC_INVALIDATE_FOUR_METHODS,
        .wipes = SC_WIPE_SITE_DATA | SC_WIPE_OTHER_SITE,
    },
    {
        .name = "firefox",
        .policy = "firefox",
        .capacity = UINT64_C(1) << 30,
        .keying = SC_KEY_HEAD,
        .lenient_dates = true,
        .loose_control = true,
        .seconds_in_32_bits = true,
        .bad_expires_is_stale = true,
        .response_pragma = true,
        .heuristic_statuses = {200, 203, 204, 206, 300, 301, 308},
        .heuristic_if_marked = true,
        .heuristic_limit = 7 * G_TIME_SPAN_DAY,
        .permanent_statuses = {410},
        .grace_from_arrival = true,
        .stores_any_status = true,
        .reused_statuses = {200, 203, 204, 206, 300, 301, 302, 303, 307, 308, 410},
        .redirect_needs_location = true,
        .validated_statuses = {200, 201, 202, 203, 204, 205, 206},
        .validates_old_protocol = true,
        .hard_reload_refetches = true,
        .request_directives = true,
        .no_store_bypasses = true,
        .authorization_validates = true,
        .ignores_own_304 = true,
        .follows_navigation = true,
        .reload_validates_frames = true,
        .grace_for_pages = true,
        .reuse = SC_REUSE_IMAGE | SC_REUSE_ICON,
        .invalidation = SC_INVALIDATE_ALWAYS,
        .wipes = SC_WIPE_SITE_DATA | SC_WIPE_LOCATION,
    },
    {
        .name = "rfc9111",
        .policy = "lru",
        .capacity = UINT64_C(320) << 20,
        .keying = SC_KEY_FRAME | SC_KEY_INITIATOR | SC_KEY_NO_VARY_SEARCH,
        .quoted_arguments = true,
        .bad_max_age_is_stale = true,
        .bad_expires_is_stale = true,
        .must_understand = true,
        .heuristic_statuses = {200, 203, 204, 206, 300, 301, 308, 404, 405, 410, 414, 501},
        .heuristic_if_marked = true,
        .validated_statuses = {200, 201, 202, 203, 204, 205, 206},
        .request_pragma = true,
        .request_directives = true,
        .caches_ranges = true,
        .follows_navigation = true,
        .invalidation = SC_INVALIDATE_ON_SUCCESS,
        .wipes = SC_WIPE_SITE_DATA,
    },
};

const ScBrowser *sc_browser_at(size_t index)
{
    return index < G_N_ELEMENTS(profiles) ? &profiles[index] : NULL;
}

const char *sc_browser_name(const ScBrowser *browser)
{
    return browser->name;
}

const char *sc_browser_policy(const ScBrowser *browser)
{
    return browser->policy;
}

uint64_t sc_browser_capacity(const ScBrowser *browser)
{
    return browser->capacity;
}

unsigned sc_browser_keying(const ScBrowser *browser)
{
    return browser->keying;
}

bool sc_status_in(const uint16_t *statuses, uint16_t status)
{
    for (; *statuses != 0; statuses++)
        if (*statuses == status)
            return true;
    return false;
}
