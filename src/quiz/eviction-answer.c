/* An answer may name two URLs, the one that comes in and the one that goes, in either order. So
 * each word is first given a role, and the roles together say what is meant. */
#include "src/quiz/eviction-answer.h"

/* The roles, a letter each so that an answer's roles make a string. A word's role is the first
 * letter of its meaning below. */
#define HIT "h"
#define MISS "m"
#define OUT "o"       /* "evict B", "B is evicted" */
#define PUSHES "p"    /* "A replaces B" */
#define IN "i"        /* "add A", "A is stored" */
#define NONE "n"      /* "nothing is evicted" */
#define REQUESTED "R" /* the URL that the question is about */
#define OTHER "V"     /* any other URL: a possible victim */

/* The requested URL is said to go, or the other to come in. */
#define BACK_TO_FRONT                                                                              \
    "(?<!" OTHER ")" OUT REQUESTED "|" PUSHES REQUESTED "|(?<!" REQUESTED ")" IN OTHER             \
    "|" OTHER IN "(?!" REQUESTED ")|" OTHER IN REQUESTED OUT

#define URL_LIST "(?:\\d+|[a-z])(?:[, ]+(?:\\d+|[a-z]))+"

const ScForm sc_eviction_form = {
    .kind = SC_FORM_LIST,
    .phrases =
        (const ScPhrase[]){
            {"hit|a hit|hits|a cache hit", "hit"},
            {"miss|a miss|misses|a cache miss|a cold miss|a compulsory miss|a capacity miss|fault|"
             "a fault|page fault|a page fault|not cached|not in cache|not in the cache",
             "miss"},
            {"missa", "miss A"},
            {"missb", "miss B"},
            {"missc", "miss C"},
            {"missd", "miss D"},
            {"misse", "miss E"},
            {"evict|evicted|eviction|evictions|victim|goes|out|leaves|remove|removed|drop|dropped|"
             "replace|replaced|kick|kicked|delete|deleted|discard|discarded|swap|swapped",
             "out"},
            {"evicts|evicting|removes|removing|drops|dropping|replaces|replacing|kicks|kicks out|"
             "pushes out|instead of|in place of|takes the place of",
             "pushes"},
            {"in|goes in|comes in|enters|add|adds|added|adding|insert|inserts|inserted|inserting|"
             "store|stores|stored|storing|load|loads|loaded|loading|bring in|put|put in",
             "in"},
            {"none|nothing|nobody|no one|no eviction|no evictions|no victim|n a|na|room|no change|"
             "not full|free slot|a free slot|empty slot|an empty slot|free space",
             "none"},
            {"cache|in cache|in the cache|cached|already|cold|compulsory|capacity|request|with|by|"
             "for|to|into|from|there|full|make room|make room for|oldest|lru|fifo|lfu|opt|"
             "least recently used|entry|item|page|url|element|block",
             ""},
            {0},
        },
    .letters = SC_ALL_LETTERS,
    .has_numbers = true,

    /* What the cache then holds: "[A C D]", "(acd)", "cache: A, C, D". */
    .aside = "(?:[[{(](?:" URL_LIST "|[a-gjkl]{2,})[]})]|"
             "\\b(?:cache|now|contents|state)(?: now| is| holds)*[ :=[]+" URL_LIST ")\\W*$",
    .hint = "\"hit\", \"miss\" or \"miss, evict B\"",
};

static char *spell_eviction(const char *url)
{
    return g_strconcat("miss, evict ", url, NULL);
}

GStrv sc_eviction_choices(const ScUrls *urls)
{
    GStrv choices = g_new0(char *, sc_urls_count(urls) + 3);

    choices[0] = g_strdup("hit");
    choices[1] = g_strdup("miss");
    for (uint32_t id = 0; id < sc_urls_count(urls); id++)
        choices[id + 2] = spell_eviction(sc_urls_get(urls, id)->text);
    return choices;
}

static bool is_on_sheet(const ScQuestion *question, const char *url)
{
    g_autofree char *choice = spell_eviction(url);

    return g_strv_contains((const char *const *)question->choices, choice);
}

/* The role of each word in @list, and in @other the one URL that they name besides the requested
 * one. NULL when they name several, or one that is not on the sheet. */
static char *find_roles(const ScQuestion *question, char **list, const char **other)
{
    g_autofree char *roles = g_malloc0(g_strv_length(list) + 1);

    for (size_t i = 0; list[i] != NULL; i++) {
        const char first = list[i][0];
        const bool is_initial =
            (first == 'H' || first == 'M') && (i == 0 || !is_on_sheet(question, list[i]));

        if (g_ascii_islower(first) || is_initial) {
            roles[i] = g_ascii_tolower(first);
        } else if (g_str_equal(list[i], question->subject)) {
            roles[i] = *REQUESTED;
        } else if (is_on_sheet(question, list[i]) &&
                   (*other == NULL || g_str_equal(*other, list[i]))) {
            roles[i] = *OTHER;
            *other = list[i];
        } else {
            return NULL;
        }
    }
    return g_steal_pointer(&roles);
}

static bool has(const char *roles, const char *any_of)
{
    return strpbrk(roles, any_of) != NULL;
}

char *sc_eviction_choose(const ScQuestion *question, const char *words)
{
    g_auto(GStrv) list = g_strsplit(words, " ", -1);
    const char *other = NULL;
    g_autofree char *roles = find_roles(question, list, &other);

    if (roles == NULL)
        return NULL;

    const bool evicts = has(roles, OUT PUSHES) && !has(roles, NONE);

    if (has(roles, HIT))
        return has(roles, MISS OTHER) || evicts ? NULL : g_strdup("hit");
    if (other == NULL && evicts)
        return g_str_has_suffix(roles, OUT REQUESTED) ? spell_eviction(question->subject) : NULL;
    if (other == NULL)
        return has(roles, MISS IN) ? g_strdup("miss") : NULL;

    /* With no verb, "miss, A B" may as well be what the cache holds. */
    if (has(roles, NONE) || (!evicts && has(roles + 1, REQUESTED)) ||
        g_regex_match_simple(BACK_TO_FRONT, roles, 0, 0))
        return NULL;
    return spell_eviction(other);
}
