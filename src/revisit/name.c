#include "src/revisit/name.h"

#include "cache/key.h"

#include <fnmatch.h>

/* Pieces of regular expressions. */
#define HEX(count) "(?=[0-9]*[a-f])(?=[a-f]*[0-9])[0-9a-f]{" count ",64}"
#define WORDS "(?:(?=[A-Z]?[a-z]*[aeiouy]|[AEIOU][a-z])[A-Z]?[a-z]++|[-_])+(?:\\d+|[A-Z]{2,3})?\\."
#define NO_WORDS "(?!" WORDS ")(?![\\w-]{0,3}[a-z]{5})"
#define MIXED_CASE NO_WORDS "(?=[\\w-]{0,7}[A-Z])(?=[\\w-]{0,7}[a-z])[\\w-]{8}"
#define THEN_ENDING "(?=(?:\\.\\w+){1,3}$)"
#define THEN_CODE "(?=(?:\\.\\w+){0,2}\\.(?:m?js|css|wasm|woff2?)$)"
#define TIMESTAMP "[12]\\d{9}(?:\\d{3})?"

typedef enum {
    BUILD_FOLDER,
    PATH_VERSION,
    QUERY_HASH,
    QUERY_VERSION,
    ROOM,
    PERSONAL,
    WORKER,
    FIXED,
    SIGNED,
    BUSTER,
    STAMP,
    RULE_COUNT,
} Rule;

/* An image's name may hold the ID of a person or a product, which stays when the image changes. So
 * the looser forms count as a version only in the names of code. */
/* clang-format off */
static const char *const patterns[RULE_COUNT] = {
    [BUILD_FOLDER] =
        "/(?:_next/static|_app/immutable|_astro)/(?!development/)"
        "|/_next/image\\?url=%2F_next%2Fstatic%2F",                 /* resized from one of those */
    [PATH_VERSION] =
        "(?<=[\\w~][._~-])(?<!-[0-9a-f]{4}-)" HEX("8") THEN_ENDING  /* logo.3f9a1c2e.png */
        "|(?<=[.-])" MIXED_CASE THEN_ENDING                         /* index-DqWzRtkp.js */
        "|(?<=/)" MIXED_CASE THEN_CODE                              /* DqWzRtkp.js */
        "|(?<=[./_~-])(?:" HEX("6") "|\\d{8,20})" THEN_CODE         /* 3f9a1c.js */
        "|(?<=[.-])(?![A-Z]*[AEIOU][A-Z]*[AEIOU][A-Z]*\\.)[A-Z2-7]{8}" THEN_CODE /* a-5JQ2XKZP.js */
        "|(?<=/)" HEX("8") "(?=/.{0,200}\\.(?:m?js|css|wasm|woff2?)$)" /* /3f9a1c2e/app.js */
        "|(?<=/_next/static/)[\\w-]{21}(?=/)"                       /* Next.js's build ID */
        "|(?<=[/@v-])\\d+\\.\\d+\\.\\d+(?=[./-])",                  /* jquery-3.7.1.js */
    [QUERY_HASH] =
        "[?&](?:(?:_?v|ver|version|hash|rev|build|dpl)=)?(?=[\\w-]*\\d)(?=[\\w-]*[a-z])[\\w-]{8,}$"
        "|[?&](?:v|ver|t|ts|m|mtime|cb)=" TIMESTAMP "(?:&|$)",
    [QUERY_VERSION] =
        "(?<=[?&])(?:_?v|ver|version|hash|rev|build|dpl)=[^&]+"     /* ?ver=6.4.2 */
        "|(?<=[?&])(?:t|ts|m|mtime|cb)=" TIMESTAMP "(?=&|$)"        /* the file's date */
        "|(?<=\\?)(?:v?\\d[\\d.]*|(?:id=)?" HEX("6") ")$",          /* ?2022.1 */
    [ROOM] =
        "(?<=[.-])[\\w-]{8}" THEN_ENDING                            /* Vite, esbuild */
        "|(?<=\\.)[a-z0-9]{10}" THEN_ENDING                         /* .NET */
        "|(?<=[/.~-])(?=[a-zA-Z_]*\\d)\\w{7,}(?=[/.])",             /* anything with a digit */
    [PERSONAL] =
        "(?i)/(?:me|my|account|profile|session|avatar|invoice|inbox|cart|checkout|log-?in|log-?out"
        "|sign-?in|o?auth|sso|csrf|token)s?(?:[/.?]|$)"
        "|[?&_-](?:token|sig|signature|session|sid|auth|user|uid)(?:_?id)?=",
    [WORKER] =
        "(?i)[/.-](?:sw|service[_-]?worker|ngsw-worker)(?:\\.min)?\\.m?js(?:\\?|$)",
    [FIXED] =
        "^/(?:favicon\\.ico|apple-touch-icon[^/]*|\\.well-known/.*)$",
    [SIGNED] =
        "(?i)^(?=.*[?&](?:x-(?:amz|goog)-signature|signature|sig|hmac|token|md5)=)"
        ".*[?&](?:x-(?:amz|goog)-expires|expires?|exp|se|policy)=",

    /* The last two are for one parameter. */
    [BUSTER] =
        "(?i)^(?:_|_dc|no_?cache|cache_?bust(?:er)?|rand|random|rnd|ord)=[\\d.]{6,}$"
        "|^(?:(?!lat|lon|lng)\\w+=)?0\\.\\d{12,}$",                 /* Math.random() */
    [STAMP] =
        "^(?:([^=]*)=)?(" TIMESTAMP ")$",
};
/* clang-format on */

struct ScNameRules {
    GRegex *compiled[RULE_COUNT];
};

ScNameRules *sc_name_rules_new(void)
{
    ScNameRules *rules = g_new(ScNameRules, 1);
    for (size_t i = 0; i < RULE_COUNT; i++)
        rules->compiled[i] = g_regex_new(patterns[i], G_REGEX_RAW, 0, NULL);
    return rules;
}

void sc_name_rules_free(ScNameRules *rules)
{
    for (size_t i = 0; i < RULE_COUNT; i++)
        g_regex_unref(rules->compiled[i]);
    g_free(rules);
}

/* Longer names are data, such as a beacon's, and would only make the patterns slow. */
static bool is_short(const char *text)
{
    enum { LONGEST = 2048 };
    return strnlen(text, LONGEST) < LONGEST;
}

static bool has(const ScNameRules *rules, Rule rule, const char *text)
{
    return is_short(text) && g_regex_match(rules->compiled[rule], text, 0, NULL);
}

static char *blank_out(const ScNameRules *rules, Rule rule, const char *text)
{
    if (!has(rules, rule, text))
        return g_strdup(text);
    return g_regex_replace_literal(rules->compiled[rule], text, -1, 0, "*", 0, NULL);
}

static char *without_query(const char *url)
{
    return g_strndup(url, strcspn(url, "?"));
}

ScNameLook sc_name_look(const ScNameRules *rules, const char *target)
{
    g_autofree char *path = without_query(target);
    const char *query = target + strlen(path);
    if (has(rules, BUILD_FOLDER, target) && (has(rules, ROOM, path) || *query != '\0'))
        return SC_LOOK_BUILT;
    if (has(rules, PATH_VERSION, path) || has(rules, QUERY_HASH, query))
        return SC_LOOK_HASHED;
    if (has(rules, QUERY_VERSION, query))
        return SC_LOOK_RELEASE;
    return has(rules, ROOM, path) ? SC_LOOK_ROOMY : SC_LOOK_PLAIN;
}

char *sc_name_without_version(const ScNameRules *rules, const char *target)
{
    g_autofree char *path = without_query(target);
    g_autofree char *plain_path =
        blank_out(rules, has(rules, PATH_VERSION, path) ? PATH_VERSION : ROOM, path);
    g_autofree char *plain_query = blank_out(rules, QUERY_VERSION, target + strlen(path));
    return g_strconcat(plain_path, plain_query, NULL);
}

ScNameSigns sc_name_signs(const ScNameRules *rules, const char *target)
{
    return (ScNameSigns){
        .personal = has(rules, PERSONAL, target),
        .worker = has(rules, WORKER, target),
        .is_fixed = has(rules, FIXED, target),
        .is_signed = has(rules, SIGNED, target),
    };
}

/* Whether @parameter is the clock's reading at about @time. A version may be the time of a build,
 * which in CI was only a moment ago, so it has to be closer. */
static bool is_clock_reading(const ScNameRules *rules, const char *parameter, int64_t time)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(rules->compiled[STAMP], parameter, 0, &match))
        return false;
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_autofree char *digits = g_match_info_fetch(match, 2);
    const int64_t unit = strlen(digits) == 10 ? G_TIME_SPAN_SECOND : G_TIME_SPAN_MILLISECOND;
    const int64_t reading = g_ascii_strtoll(digits, NULL, 10) * unit;
    const bool is_version = sc_span_is_among(sc_span(name), "v ver version build");
    const int64_t margin = is_version ? 5 * G_TIME_SPAN_SECOND : G_TIME_SPAN_MINUTE;
    return time >= reading - margin && time <= reading + margin;
}

char *sc_name_without_busters(const ScNameRules *rules, const char *url, int64_t time)
{
    const char *query = strchr(url, '?');
    if (query == NULL || !is_short(query))
        return NULL;

    g_auto(GStrv) parameters = g_strsplit(query + 1, "&", -1);
    g_autoptr(GString) rest = g_string_new_len(url, query - url);
    const char *separator = "?";
    bool found = false;
    for (char **parameter = parameters; *parameter != NULL; parameter++) {
        if (has(rules, BUSTER, *parameter) || is_clock_reading(rules, *parameter, time)) {
            found = true;
        } else {
            g_string_append(g_string_append(rest, separator), *parameter);
            separator = "&";
        }
    }
    return found ? g_strdup(rest->str) : NULL;
}

const char *sc_name_target(const char *url)
{
    ScUrlParts parts;
    return sc_key_split(url, strlen(url), &parts) ? url + parts.path : url;
}

bool sc_name_matches(const char *pattern, const char *url)
{
    const bool for_path = pattern[0] == '/';
    const char *start = for_path ? sc_name_target(url) : url;
    g_autofree char *subject =
        strchr(pattern, '?') != NULL ? g_strdup(start) : without_query(start);

    g_autoptr(GString) glob = g_string_new("*/");
    for (const char *letter = pattern; *letter != '\0'; letter++) {
        if (strchr("?[\\", *letter) != NULL)
            g_string_append_c(glob, '\\');
        g_string_append_c(glob, *letter);
    }
    return fnmatch(glob->str + strlen("*/"), subject, 0) == 0 ||
           (!for_path && fnmatch(glob->str, subject, 0) == 0);
}

bool sc_name_matches_any(const char *const *globs, const char *url)
{
    for (; globs != NULL && *globs != NULL; globs++)
        if (sc_name_matches(*globs, url))
            return true;
    return false;
}
