/* What a URL's name tells about how it is cached. All of it is a guess from common habits. */
#pragma once

#include "filter/span.h"

#include <glib.h>

typedef enum {
    SC_UNVERSIONED,
    SC_VERSION_IN_QUERY, /* "a.css?v=7", which often stays the same when the file is edited */
    SC_VERSION_IN_PATH,  /* "index-DqWzRtkp.js", "/3.7.1/jquery.js" */
} ScVersion;

/* The patterns, compiled. */
typedef struct ScNameRules ScNameRules;

ScNameRules *sc_name_rules_new(void);
void sc_name_rules_free(ScNameRules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScNameRules, sc_name_rules_free)

/* Each @target is a URL from its path on. */

ScVersion sc_name_version(const ScNameRules *rules, const char *target);

/* @target with its version blanked out, which is the same from one release to the next. */
char *sc_name_without_version(const ScNameRules *rules, const char *target);

/* Whether it names something like an account, or carries something like a token. */
bool sc_name_looks_personal(const ScNameRules *rules, const char *target);

/* Whether it is one of the usual names of a service worker's script. */
bool sc_name_is_worker(const ScNameRules *rules, const char *target);

/* @url without its cache-busters, or NULL if it has none. A cache-buster is a parameter that the
 * page makes anew each time, from chance or from the clock; @time is when the request was made. */
char *sc_name_without_busters(const ScNameRules *rules, const char *url, int64_t time);

/* The part of @url from its path on. */
const char *sc_name_target(const char *url);

/* Whether @pattern, in which only * is special, matches the end of @url from one of its slashes,
 * or all of it. A pattern that begins with / is for the whole path. The query is left out unless
 * the pattern has a ?. */
bool sc_name_matches(const char *pattern, const char *url);
