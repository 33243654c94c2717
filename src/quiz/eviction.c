/* Follow a dozen requests through a cache of three entries. */
#include "cache/cache.h"
#include "src/quiz/sheet.h"

#define CAPACITY 3
#define URLS 5
#define REQUESTS 12

/* What a student keeps track of for a URL. The first three are numbers of requests, from 1. */
typedef enum { LAST_USE, STORED_AT, NEXT_USE, VISITS, FACTS } Fact;
#define NEVER 0

typedef struct {
    const char *policy;
    const char *rule;
    Fact fact; /* the one that decides */
    const char *fact_name;
    Fact tie_break; /* the same as `fact` when there can be no tie */
} Rule;

static const Rule rules[] = {
    {"lru", "LRU: the entry that was used longest ago goes. Both a hit and\nbeing stored are uses.",
     LAST_USE, "Last used at request", LAST_USE},
    {"fifo", "FIFO: the entry that was stored longest ago goes. A hit changes\nnothing.", STORED_AT,
     "Stored at request", STORED_AT},
    {"lfu",
     "LFU: the entry with the fewest visits goes, and among equals the\none used longest ago. An "
     "entry starts at 1 visit each time it is stored.",
     VISITS, "Visits", LAST_USE},
    {"opt",
     "OPT, which knows the future: the entry whose next request is\nfurthest away goes, and "
     "\"never again\" is the furthest of all.",
     NEXT_USE, "Next needed at request", NEXT_USE},
};

/* Naming who goes implies a miss, so that "evict B" is a whole answer. */
static const ScForm form = {
    .kind = SC_FORM_SET,
    .phrases =
        (const ScPhrase[]){
            {"hit|h|a hit|hits|a cache hit", "hit"},
            {"miss|m|a miss|misses|a cache miss|fault", "miss"},
            {"a|evict a|evicts a|evicting a|missa|ma", "miss A"},
            {"b|missb|mb", "miss B"},
            {"c|missc|mc", "miss C"},
            {"d|missd|md", "miss D"},
            {"e|misse|me", "miss E"},
            {"evict|evicts|evicted|evicting|eviction|evictions|victim|goes|out|leaves|remove|"
             "removes|removed|drop|drops|dropped|replace|replaces|replaced|replacing|kick|kicked",
             ""},
            {"none|nothing|nobody|no one|no eviction|no evictions|no victim|n a|na|room|there", ""},
            {"cache|cold|compulsory|capacity|request|with", ""},
            {0},
        },
    .aside = "[[{(][a-e](?:[, ]*[a-e]){1,2}[]})]\\W*$", /* what the cache then holds */
    .hint = "\"hit\", \"miss\" or \"miss, evict B\"",
};

typedef struct {
    const Rule *rule;
    char letters[REQUESTS + 1];
    bool cached[URLS];
    unsigned facts[URLS][FACTS];
} Run;

static const char *policy_name(size_t index)
{
    return index < G_N_ELEMENTS(rules) ? rules[index].policy : NULL;
}

static void append_facts(GString *out, const Run *run, const char *name, Fact fact)
{
    const char *between = ": ";

    g_string_append_printf(out, "\n%s", name);
    for (int url = 0; url < URLS; url++) {
        if (!run->cached[url])
            continue;
        if (run->facts[url][fact] == NEVER)
            g_string_append_printf(out, "%s%c never", between, 'A' + url);
        else
            g_string_append_printf(out, "%s%c %u", between, 'A' + url, run->facts[url][fact]);
        between = ", ";
    }
    g_string_append_c(out, '.');
}

/* Says why @victim went. False when the rule as the sheet states it would leave a choice. */
static bool explain_eviction(GString *out, const Run *run, int victim)
{
    const Rule *rule = run->rule;
    bool tied = false;

    for (int url = 0; url < URLS; url++)
        tied |= url != victim && run->cached[url] &&
                run->facts[url][rule->fact] == run->facts[victim][rule->fact];

    g_string_append(out, " The cache is full.");
    append_facts(out, run, rule->fact_name, rule->fact);
    if (tied)
        append_facts(out, run, "Last used at request", rule->tie_break);
    g_string_append_printf(out, " So %c goes.", 'A' + victim);
    return !tied || rule->tie_break != rule->fact;
}

static void note_request(Run *run, const ScEvent *event)
{
    const int url = event->request->url->text[0] - 'A';
    unsigned *facts = run->facts[url];

    if (event->evicted_count > 0)
        run->cached[event->evicted[0]->text[0] - 'A'] = false;
    if (event->outcome == SC_MISS) {
        facts[STORED_AT] = (unsigned)event->n;
        facts[VISITS] = 0;
    }
    run->cached[url] = true;
    facts[VISITS]++;
    facts[LAST_USE] = (unsigned)event->n;
    facts[NEXT_USE] = event->request->next == SC_NEVER ? NEVER : (unsigned)event->request->next + 1;
}

static bool ask(ScSheet *sheet, Run *run, const ScEvent *event)
{
    const char *letter = event->request->url->text;
    GString *answer = g_string_new(sc_outcome_name(event->outcome));
    GString *working = g_string_new(letter);
    bool clear = true;

    g_string_append(working,
                    event->outcome == SC_HIT ? " is cached: a hit." : " is not cached: a miss.");
    if (event->evicted_count > 0) {
        g_string_append_printf(answer, ", evict %s", event->evicted[0]->text);
        clear = explain_eviction(working, run, event->evicted[0]->text[0] - 'A');
    } else if (event->outcome == SC_MISS) {
        g_string_append(working, " There is room.");
    }

    note_request(run, event);
    g_string_append(working, "\nThe cache now holds");
    for (int url = 0; url < URLS; url++) {
        if (run->cached[url])
            g_string_append_printf(working, " %c", 'A' + url);
    }
    g_string_append_c(working, '.');

    sc_sheet_ask(sheet, (ScQuestion){
                            .form = &form,
                            .prompt = g_strdup_printf("Request %s", letter),
                            .subject = g_ascii_strdown(letter, -1),
                            .answer = g_string_free(answer, FALSE),
                            .working = g_string_free(working, FALSE),
                        });
    return clear;
}

static bool play(ScSheet *sheet, Run *run)
{
    ScCacheConfig config = {.capacity = {.amount = CAPACITY}, .gate = {.kind = SC_FILTER_NONE}};
    g_autoptr(ScUrls) urls = sc_urls_new();
    ScCounters counters = {0};
    bool clear = true;

    if (!sc_policy_choose(run->rule->policy, &config.policy, NULL))
        g_error("the quiz has a rule for %s, which is no policy", run->rule->policy);

    g_autoptr(ScCache) cache = sc_cache_new(&config, &counters, NULL);

    for (const char *letter = run->letters; *letter != '\0'; letter++) {
        const ScUrl *url = sc_urls_intern(urls, letter, 1);
        const char *again = strchr(letter + 1, *letter);
        const ScRequest request = {
            .url = url,
            .id = url->id,
            .next = again != NULL ? (uint64_t)(again - run->letters) : SC_NEVER,
        };
        ScEvent event;

        sc_cache_request(cache, &request, &event);
        clear &= ask(sheet, run, &event);
    }
    return clear && counters.hits >= 3 && counters.evictions >= 3;
}

static bool draw(ScSheet *sheet, ScRandom *random)
{
    Run run = {.rule = rules};

    while (!g_str_equal(run.rule->policy, sheet->policy))
        run.rule++;

    g_string_append_printf(
        sheet->text,
        "A cache holds %d entries and starts empty. A request for a cached URL is a hit.\n"
        "Any other is a miss, and its URL is then stored; if the cache is full, one\n"
        "entry is evicted first.\n\nThe policy is %s\n\nThe requests, in order:\n\n   ",
        CAPACITY, run.rule->rule);

    /* Never the same URL twice running, which would ask nothing. */
    for (uint64_t i = 0, url = sc_random_below(random, URLS); i < REQUESTS; i++) {
        url = (url + 1 + sc_random_below(random, URLS - 1)) % URLS;
        run.letters[i] = (char)('A' + url);
        g_string_append_printf(sheet->text, " %c", run.letters[i]);
    }
    g_string_append(sheet->text, "\n\nAnswer each with \"hit\", with \"miss\" if nothing is "
                                 "evicted, or else in the form\n\"miss, evict X\".\n");
    return play(sheet, &run);
}

const ScTopic sc_topic_eviction = {
    .name = "eviction",
    .title = "Who gets evicted",
    .summary = "hits, misses and victims under a named policy",
    .policies = policy_name,
    .draw = draw,
};
