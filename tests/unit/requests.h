/* Configurations and requests for the tests of the engine. */
#pragma once

#include "cache/cache.h"
#include "tests/unit/harness.h"

static inline ScCacheConfig config_of(const char *policy, uint64_t capacity, bool in_bytes)
{
    ScCacheConfig config = {.capacity = {capacity, in_bytes}, .gate.fp_rate = 0.01};
    CU_ASSERT(sc_policy_choose(policy, &config.policy, NULL));
    return config;
}

G_GNUC_PRINTF(2, 3) static inline ScRequest request_for(ScUrls *urls, const char *format, ...)
{
    char text[200];
    va_list arguments;
    va_start(arguments, format);
    int length = g_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    const ScUrl *url = sc_urls_intern(urls, text, length);
    return (ScRequest){.url = url, .id = url->id, .size = 1};
}
