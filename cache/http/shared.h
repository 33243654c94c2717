/* A cache that many browsers share, such as a CDN or a proxy (RFC 9111, 3 and 3.5). */
#pragma once

#include "cache/http/browser.h"

/* The standard's rules for one. A response whose headers give no lifetime is kept for as long as
 * the tier's TTL allows, as a CDN's default TTL would keep it. */
const ScBrowser *sc_shared_cache_profile(void);

/* A browser keeps a URL once for each top-level site, and a shared cache keeps it once. These are
 * the keys without their sites. Copies of a simulation share them, on one thread. */
typedef struct ScSharedKeys ScSharedKeys;

ScSharedKeys *sc_shared_keys_new(void);
ScSharedKeys *sc_shared_keys_ref(ScSharedKeys *keys);
void sc_shared_keys_unref(ScSharedKeys *keys);

/* Gives @request the key of its URL alone. */
void sc_shared_keys_rekey(ScSharedKeys *keys, ScRequest *request);
