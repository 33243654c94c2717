/* Follow requests through a small cache: usually a dozen, through three entries. */
#include "cache/describe.h"
#include "filter/error.h"
#include "src/quiz/eviction-answer.h"

enum {
    USUAL_CAPACITY = 3,
    MAX_CAPACITY = 8,
    REQUESTS_AN_ENTRY = 4,
    MAX_REQUESTS = 60,
    REQUESTS_A_LINE = 30,
    SPARE_URLS = 2, /* a drawn sheet has this many more URLs than fit */
    URLS = 'Z' + 1, /* a URL is one capital letter or digit, which is also its place in arrays */
};

/* There is no H, which students write for "hit", and no I. */
#define DRAWN_URLS "ABCDEFGJKL"

/* What a student keeps track of for a URL. The first three are numbers of requests, from 1. */
typedef enum { LAST_USE, STORED_AT, NEXT_USE, VISITS, FACTS } Fact;
#define NEVER 0

typedef struct {
    const char *policy;
    const char *rule;
    Fact fact;             /* the one that decides */
    const char *fact_name; /* NULL for a policy with a hand, which explains itself */
    bool states_tie_break; /* among equals, the entry used longest ago goes */
} Rule;

static const Rule rules[] = {
    {"lru", "LRU: the entry that was used longest ago goes. Both a hit and\nbeing stored are uses.",
     LAST_USE, "Last used at request", false},
    {"fifo", "FIFO: the entry that was stored longest ago goes. A hit changes\nnothing.", STORED_AT,
     "Stored at request", false},
    {"lfu",
     "LFU: the entry with the fewest visits goes, and among equals the\none used longest ago. An "
     "entry starts at 1 visit each time it is stored.",
     VISITS, "Visits", true},
    {"opt",
     "OPT, which knows the future: the entry whose next request is\nfurthest away goes, and "
     "\"never again\" is the furthest of all.",
     NEXT_USE, "Next needed at request", false},
    {.policy = "clock",
     .rule = "CLOCK: the entries form a ring in the order they were stored, and\n"
             "a hand starts at the first. Each has a bit, which is 0 when it is stored and\n"
             "which a hit sets to 1. To evict, the hand clears each 1 and moves on, until it\n"
             "finds a 0. That entry goes, the new one takes its place, and the hand moves on."},
    {.policy = "sieve",
     .rule = "SIEVE: the entries form a queue, and a new one joins at its end.\n"
             "Each has a bit, which is 0 when it is stored and which a hit sets to 1. A hand\n"
             "starts at the oldest. To evict, it clears each 1 and moves on, until it finds\n"
             "a 0. It moves on once more, that entry goes, and then the new one joins. To\n"
             "move on is to go to the next newer entry, or from the newest to the oldest."},
};

typedef struct {
    const Rule *rule;
    uint32_t capacity;
    uint32_t length;
    bool allows_ties; /* the sheet says how to break one */
    char letters[MAX_REQUESTS + 1];
    char urls[URLS]; /* those that an answer may name, as a string */
    bool cached[URLS];
    unsigned facts[URLS][FACTS];
    GString *hand; /* where a policy's hand and bits were before the request, and what it did */
    const ScUrls *interned;
} Run;

const char *sc_quiz_policy_name(size_t index)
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
        g_string_append_printf(out, "%s%c%s", between, url, g_ascii_isdigit(url) ? " -> " : " ");
        if (run->facts[url][fact] == NEVER)
            g_string_append(out, "never");
        else
            g_string_append_printf(out, "%u", run->facts[url][fact]);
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
    if (rule->fact_name == NULL) {
        g_string_append_printf(out, "%s So %c goes.", run->hand->str, victim);
        return true;
    }
    append_facts(out, run, rule->fact_name, rule->fact);
    if (tied)
        append_facts(out, run, "Last used at request", LAST_USE);
    g_string_append_printf(out, " So %c goes.", victim);
    return !tied || run->allows_ties;
}

static const char *name_of(const Run *run, uint32_t id)
{
    return sc_urls_get(run->interned, id)->text;
}

static void note_bits(Run *run, const ScCache *cache)
{
    g_autoptr(ScPolicyState) state = sc_cache_describe(cache);
    const ScPolicyList *list = sc_state_list(state, 0);

    g_string_assign(run->hand, "\nIn order, with their bits:");
    for (uint32_t i = 0; i < list->entries->len; i++)
        g_string_append_printf(run->hand, " %s=%.0f", name_of(run, sc_list_entry(list, i)->id),
                               sc_list_entry(list, i)->mark);
    g_string_append_c(run->hand, '.');
}

static void note_step(void *data, const ScStore *store, ScSlot slot, bool is_victim G_GNUC_UNUSED,
                      const char *text)
{
    Run *run = data;

    g_string_append_printf(run->hand, "\nAt %s, %s.", name_of(run, store->entries[slot].id), text);
}

static void note_request(Run *run, const ScEvent *event)
{
    const int url = (uint8_t)event->request->url->text[0];
    unsigned *facts = run->facts[url];

    if (event->evicted_count > 0)
        run->cached[(uint8_t)event->evicted[0]->text[0]] = false;
    if (event->outcome == SC_MISS) {
        facts[STORED_AT] = (unsigned)event->n;
        facts[VISITS] = 0;
    }
    run->cached[url] = true;
    facts[VISITS]++;
    facts[LAST_USE] = (unsigned)event->n;
    facts[NEXT_USE] =
        event->request->next >= run->length ? NEVER : (unsigned)event->request->next + 1;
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
        clear = explain_eviction(working, run, event->evicted[0]->text[0]);
    } else if (event->outcome == SC_MISS) {
        g_string_append(working, " There is room.");
    }

    note_request(run, event);
    g_string_append(working, "\nThe cache now holds");
    for (int url = 0; url < URLS; url++) {
        if (run->cached[url])
            g_string_append_printf(working, " %c", url);
    }
    g_string_append_c(working, '.');

    sc_sheet_ask(sheet, (ScQuestion){
                            .form = &sc_eviction_form,
                            .choices = sc_eviction_choices(run->urls),
                            .choose = sc_eviction_choose,
                            .prompt = g_strdup_printf("Request %s", letter),
                            .subject = g_strdup(letter),
                            .answer = g_string_free(answer, FALSE),
                            .working = g_string_free(working, FALSE),
                        });
    return clear;
}

/* Asks about each request. False when that makes a sheet that is unclear or too easy. */
static bool play(ScSheet *sheet, Run *run)
{
    ScCacheConfig config = {.capacity = {.amount = run->capacity},
                            .gate = {.kind = SC_FILTER_NONE}};
    g_autoptr(ScUrls) urls = sc_urls_new();
    g_autoptr(GString) hand = g_string_new(NULL);
    const ScPolicyListener listener = {note_step, run};
    ScCounters counters = {0};
    bool clear = true;

    if (!sc_policy_choose(run->rule->policy, &config.policy, NULL))
        g_error("the quiz has a rule for %s, which is no policy", run->rule->policy);

    g_autoptr(ScCache) cache = sc_cache_new(&config, &counters, NULL);

    run->hand = hand;
    run->interned = urls;
    for (const char *letter = run->letters; *letter != '\0'; letter++) {
        const ScUrl *url = sc_urls_intern(urls, letter, 1);
        const char *again = strchr(letter + 1, *letter);

        /* Of two URLs that never come again, the one used earlier counts as further away. */
        const uint64_t never = 2 * run->length - (uint64_t)(letter - run->letters);
        const ScRequest request = {
            .url = url,
            .id = url->id,
            .next = again != NULL ? (uint64_t)(again - run->letters) : never,
        };
        ScEvent event;

        if (run->rule->fact_name == NULL) {
            sc_cache_listen(cache, NULL);
            note_bits(run, cache);
            sc_cache_listen(cache, &listener);
        }
        sc_cache_request(cache, &request, &event);
        clear &= ask(sheet, run, &event);
    }

    const uint32_t enough = MIN(3, (run->length - run->capacity) / 3);

    return clear && counters.hits >= enough && counters.evictions >= enough;
}

/* Reads "A B C", "a,b,c" or "ABC" into the run. */
static bool read_sequence(Run *run, const char *sequence, GError **error)
{
    if (!g_regex_match_simple("^[\\s,;]*(?:[A-Z0-9]+|[A-Z0-9](?:[\\s,;]+[A-Z0-9])+)[\\s,;]*$",
                              sequence, G_REGEX_CASELESS | G_REGEX_RAW, 0)) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    "each request of a sequence is one letter or one digit, as in \"A B C A\" or "
                    "\"7,0,1,2\"");
        return false;
    }
    run->length = 0;
    for (const char *at = sequence; *at != '\0'; at++) {
        if (g_ascii_isalnum(*at) && run->length++ < MAX_REQUESTS)
            run->letters[run->length - 1] = g_ascii_toupper(*at);
    }
    for (int url = '0'; url < URLS; url++) {
        if (strchr(run->letters, url) != NULL)
            run->urls[strlen(run->urls)] = (char)url;
    }
    return true;
}

/* Fills in what the options decide. */
static bool plan(Run *run, const ScSheetOptions *options, GError **error)
{
    run->capacity = options->capacity != 0 ? options->capacity : USUAL_CAPACITY;
    if (run->capacity < 2 || run->capacity > MAX_CAPACITY) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID, "a sheet's cache holds 2 to %d entries",
                    MAX_CAPACITY);
        return false;
    }

    const uint32_t fewest = run->capacity + (options->sequence != NULL ? 1 : 3);

    run->length = options->length != 0 ? options->length : REQUESTS_AN_ENTRY * run->capacity;
    if (options->sequence == NULL)
        memcpy(run->urls, DRAWN_URLS, run->capacity + SPARE_URLS);
    else if (!read_sequence(run, options->sequence, error))
        return false;
    if (run->length < fewest || run->length > MAX_REQUESTS) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    "a sheet for %u entries has %u to %d requests, not %u", run->capacity, fewest,
                    MAX_REQUESTS, run->length);
        return false;
    }
    return true;
}

static bool check(const ScSheetOptions *options, GError **error)
{
    return plan(&(Run){0}, options, error);
}

/* Never the same URL twice running, which would ask nothing. */
static void draw_requests(Run *run, ScRandom *random)
{
    const uint64_t urls = strlen(run->urls);

    for (uint64_t i = 0, url = sc_random_below(random, urls); i < run->length; i++) {
        url = (url + 1 + sc_random_below(random, urls - 1)) % urls;
        run->letters[i] = run->urls[url];
    }
}

static void describe(GString *text, const Run *run)
{
    const bool adds_tie_break = run->allows_ties && run->rule->fact == NEXT_USE;

    g_string_append_printf(
        text,
        "A cache holds %u entries and starts empty. A request for a cached URL is a hit.\n"
        "Any other is a miss, and its URL is then stored; if the cache is full, one\n"
        "entry is evicted first.\n\nThe policy is %s%s\n\nThe requests, in order:\n",
        run->capacity, run->rule->rule,
        adds_tie_break ? "\nAmong equals, the one used longest ago goes." : "");
    for (uint32_t i = 0; i < run->length; i++)
        g_string_append_printf(text, "%s %c", i % REQUESTS_A_LINE == 0 ? "\n   " : "",
                               run->letters[i]);
    g_string_append(text, "\n\nAnswer each with \"hit\", with \"miss\" if nothing is "
                          "evicted, or else in the form\n\"miss, evict X\".\n");
}

static bool draw(ScSheet *sheet, const ScSheetOptions *options, ScRandom *random)
{
    const bool is_own = options->sequence != NULL;
    Run run = {.rule = rules};

    while (!g_str_equal(run.rule->policy, sheet->policy))
        run.rule++;
    plan(&run, options, NULL);

    /* The usual sheet is drawn again until it has no tie. Other shapes may always have one. */
    run.allows_ties =
        run.rule->states_tie_break || is_own || options->capacity != 0 || options->length != 0;
    if (!is_own)
        draw_requests(&run, random);
    describe(sheet->text, &run);
    return play(sheet, &run) || is_own;
}

const ScTopic sc_topic_eviction = {
    .name = "eviction",
    .title = "Who gets evicted",
    .summary = "hits, misses and victims under a named policy",
    .policies = sc_quiz_policy_name,
    .check = check,
    .draw = draw,
};
