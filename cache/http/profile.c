#include "cache/http/profile.h"

static const ScBrowser profiles[] = {
    {
        .name = "chromium",
        .summary = "the HTTP cache of Chromium, Chrome and Edge",
        .policy = "chromium",
        .capacity = UINT64_C(320) << 20,
        .lenient_dates = true,
        .response_pragma = true,
        .heuristic_statuses = {200, 203, 206},
        .must_revalidate_no_heuristic = true,
        .permanent_statuses = {300, 301, 308, 410},
        .stores_any_status = true,
        .validated_statuses = {200, 206},
        .no_cache_refetches = true,
    },
    {
        .name = "rfc9111",
        .summary = "a private cache as the standard describes it",
        .policy = "lru",
        .capacity = UINT64_C(320) << 20,
        .quoted_arguments = true,
        .invalid_is_stale = true,
        .must_understand = true,
        .heuristic_statuses = {200, 203, 204, 206, 300, 301, 308, 404, 405, 410, 414, 501},
        .heuristic_if_marked = true,
        .validated_statuses = {200, 201, 202, 203, 204, 205, 206},
        .request_directives = true,
        .any_unsafe_method = true,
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

const char *sc_browser_summary(const ScBrowser *browser)
{
    return browser->summary;
}

const char *sc_browser_policy(const ScBrowser *browser)
{
    return browser->policy;
}

uint64_t sc_browser_capacity(const ScBrowser *browser)
{
    return browser->capacity;
}

bool sc_status_in(const uint16_t *statuses, uint16_t status)
{
    for (; *statuses != 0; statuses++)
        if (*statuses == status)
            return true;
    return false;
}
