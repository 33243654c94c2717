/* What a URL's name tells about how it is cached. All of it is a guess from common habits. */
#pragma once

#include "filter/span.h"

#include <glib.h>

/* How much a name looks as if it changed with the content, from least to most. */
typedef enum {
    SC_LOOK_PLAIN,   /* "app.js" */
    SC_LOOK_ROOMY,   /* "index-qvtkxbzr.js", which has room for a hash, but may be words */
    SC_LOOK_RELEASE, /* "a.css?ver=6.4", which often stays the same when the file is edited */
    SC_LOOK_HASHED,  /* "index-DqWzRtkp.js", "/3.7.1/jquery.js", "a.css?v=3f9a1c2e" */
    SC_LOOK_BUILT,   /* in a folder that a framework keeps for such files: "/_next/static/" */
} ScNameLook;

/* The patterns, compiled. */
typedef struct ScNameRules ScNameRules;

ScNameRules *sc_name_rules_new(void);
void sc_name_rules_free(ScNameRules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScNameRules, sc_name_rules_free)

/* Each @target is a URL from its path on. */

ScNameLook sc_name_look(const ScNameRules *rules, const char *target);

/* @target with its version blanked out, which is the same from one release to the next. */
char *sc_name_without_version(const ScNameRules *rules, const char *target);

typedef struct {
    bool personal;  /* it names something like an account, or carries something like a token */
    bool worker;    /* one of the usual names of a service worker's script */
    bool is_fixed;  /* browsers ask for it by this name, as for /favicon.ico */
    bool is_signed; /* it has a signature that expires, so a later page must name another URL */
} ScNameSigns;

ScNameSigns sc_name_signs(const ScNameRules *rules, const char *target);

/* @url without its cache-busters, or NULL if it has none. A cache-buster is a parameter that the
 * page makes anew each time, from chance or from the clock; @time is when the request was made. */
char *sc_name_without_busters(const ScNameRules *rules, const char *url, int64_t time);

/* The part of @url from its path on. */
const char *sc_name_target(const char *url);

/* Whether @pattern, in which only * is special, matches the end of @url from one of its slashes,
 * or all of it. A pattern that begins with / is for the whole path. The query is left out unless
 * the pattern has a ?. */
bool sc_name_matches(const char *pattern, const char *url);

/* Whether one of the patterns in @globs does, which are NULL-terminated, or NULL. */
bool sc_name_matches_any(const char *const *globs, const char *url);
