/* Follow requests through a small cache: usually a dozen, through three entries. */
#include "cache/describe.h"
#include "src/quiz/eviction-answer.h"
#include "src/quiz/paging.h"

enum {
    REQUESTS_AN_ENTRY = 4,
    SPARE_URLS = 2,    /* a drawn sheet has this many more URLs than fit... */
    URLS_AN_ENTRY = 3, /* ...or, to resist guessing, this many times as many */
    MOST_CHANGES = 1000,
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
             "finds a 0. That entry goes, the new one takes its place, and the hand moves on.\n\n"
             "Note: some books, such as Stallings', store an entry with its bit at 1. That is\n"
             "clock:insert=1, and is not what this sheet asks for."},
    {.policy = "sieve",
     .rule = "SIEVE: the entries form a queue, and a new one joins at its end.\n"
             "Each has a bit, which is 0 when it is stored and which a hit sets to 1. A hand\n"
             "starts at the oldest. To evict, it clears each 1 and moves on, until it finds\n"
             "a 0. It moves on once more, that entry goes, and then the new one joins. To\n"
             "move on is to go to the next newer entry, or from the newest to the oldest."},
    {.policy = "clock:insert=1",
     .rule = "CLOCK: the entries form a ring in the order they were stored, and\n"
             "a hand starts at the first. Each has a use bit, which is 1 when it is stored and\n"
             "which a hit sets to 1. To evict, the hand clears each 1 and moves on, until it\n"
             "finds a 0. That entry goes, the new one takes its place, and the hand moves on.\n\n"
             "Note: this is CLOCK as Stallings has it. Our plain clock stores an entry with\n"
             "its bit at 0."},
};

typedef struct {
    const Rule *rule;
    ScReference reference;
    uint32_t given;   /* the first requests, which fill the cache and are not asked about */
    bool allows_ties; /* the sheet says how to break one */
    bool cached[SC_PAGING_MAX_LENGTH]; /* by a URL's id, as are the facts */
    unsigned facts[SC_PAGING_MAX_LENGTH][FACTS];
    GString *hand; /* where a policy's hand and bits were before the request, and what it did */
} Run;

const char *sc_quiz_policy_name(size_t index)
{
    return index < G_N_ELEMENTS(rules) ? rules[index].policy : NULL;
}

static const char *name_of(const Run *run, uint32_t id)
{
    return sc_urls_get(run->reference.pages, id)->text;
}

static void say_facts(ScPassage *out, const Run *run, const char *name, Fact fact)
{
    const char *between = ": ";

    sc_passage_say(out, "\n%s", name);
    for (uint32_t id = 0; id < G_N_ELEMENTS(run->cached); id++) {
        if (!run->cached[id])
            continue;
        sc_passage_say(out, "%s%s%s", between, name_of(run, id),
                       g_ascii_isdigit(*name_of(run, id)) ? " -> " : " ");
        if (run->facts[id][fact] == NEVER)
            sc_passage_say(out, "never");
        else
            sc_passage_say(out, "%u", run->facts[id][fact]);
        between = ", ";
    }
    sc_passage_say(out, ".");
}

/* Says why @victim went. False when the rule as the sheet states it would leave a choice. */
static bool explain_eviction(ScPassage *out, const Run *run, const ScUrl *victim)
{
    const Rule *rule = run->rule;
    bool tied = false;

    for (uint32_t id = 0; id < G_N_ELEMENTS(run->cached); id++)
        tied |= id != victim->id && run->cached[id] &&
                run->facts[id][rule->fact] == run->facts[victim->id][rule->fact];

    sc_passage_say(out, " The cache is full.");
    if (rule->fact_name == NULL) {
        sc_passage_say(out, "%s So %s goes.", run->hand->str, victim->text);
        return true;
    }
    say_facts(out, run, rule->fact_name, rule->fact);
    if (tied)
        say_facts(out, run, "Last used at request", LAST_USE);
    sc_passage_say(out, " So %s goes.", victim->text);
    return !tied || run->allows_ties;
}

static void note_step(void *data, const ScStore *store, ScSlot slot, bool is_victim G_GNUC_UNUSED,
                      const char *text)
{
    Run *run = data;

    g_string_append_printf(run->hand, "\nAt %s, %s.", name_of(run, store->entries[slot].id), text);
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

static void note_request(Run *run, const ScEvent *event)
{
    const uint64_t next = event->request->next;
    unsigned *facts = run->facts[event->request->id];

    if (event->evicted_count > 0)
        run->cached[event->evicted[0]->id] = false;
    if (event->outcome == SC_MISS) {
        facts[STORED_AT] = (unsigned)event->n;
        facts[VISITS] = 0;
    }
    run->cached[event->request->id] = true;
    facts[VISITS]++;
    facts[LAST_USE] = (unsigned)event->n;
    facts[NEXT_USE] = next >= run->reference.length ? NEVER : (unsigned)next + 1;
}

static bool ask(ScSheet *sheet, const Run *run, const ScPager *pager, const ScEvent *event)
{
    const char *url = event->request->url->text;
    const bool is_new = run->facts[event->request->id][LAST_USE] == NEVER;
    GString *answer = g_string_new(sc_outcome_name(event->outcome));
    ScPassage *working = sc_passage_new(g_strdup(url));
    ScPassage *so_far = sc_passage_new(
        g_strdup("\nThe frames table, with F at each page fault (miss) and * at its page:"));
    g_autofree char *contents = sc_pager_contents(pager, &run->reference);
    bool clear = true;

    if (event->outcome == SC_HIT)
        sc_passage_say(working, " is cached: a hit.");
    else
        sc_passage_say(working, is_new ? " is new: a compulsory miss." : " is not cached: a miss.");
    if (event->evicted_count > 0) {
        g_string_append_printf(answer, ", evict %s", event->evicted[0]->text);
        clear = explain_eviction(working, run, event->evicted[0]);
    } else if (event->outcome == SC_MISS) {
        sc_passage_say(working, " There is room.");
    }
    sc_passage_say(working, "\nThe cache now holds%s.", contents);
    sc_pager_show(pager, so_far);
    sc_sheet_ask(sheet, (ScQuestion){
                            .form = &sc_eviction_form,
                            .choices = sc_eviction_choices(run->reference.pages),
                            .choose = sc_eviction_choose,
                            .prompt = g_strdup_printf("Request %s", url),
                            .subject = g_strdup(url),
                            .answer = g_string_free(answer, FALSE),
                            .working = working,
                            .so_far = so_far,
                        });
    return clear;
}

/* Asks about each request. False when that makes a sheet that is unclear or too easy. */
static bool play(ScSheet *sheet, Run *run)
{
    const ScReference *reference = &run->reference;
    g_autoptr(ScPager) pager = sc_pager_new(run->rule->policy, reference->frames);
    g_autoptr(GString) hand = g_string_new(NULL);
    const ScPolicyListener listener = {note_step, run};
    const uint32_t enough =
        run->given > 0 ? 0 : MIN(3, (reference->length - reference->frames) / 3);
    bool clear = true;

    run->hand = hand;
    pager->listener = &listener;
    for (uint32_t i = 0; i < reference->length; i++) {
        if (run->rule->fact_name == NULL)
            note_bits(run, pager->cache);

        const ScEvent event = sc_pager_step(pager, reference);

        if (i >= run->given)
            clear &= ask(sheet, run, pager, &event);
        note_request(run, &event);
    }
    return clear && pager->counters.hits >= enough && pager->counters.evictions >= enough;
}

/* How far the hits are from a quarter to under a third of the requests that are asked about. A
 * string that does not begin by filling the cache, or that repeats a URL at once, is furthest of
 * all. */
static uint64_t measure_imbalance(const Run *run)
{
    const ScReference *reference = &run->reference;
    g_autoptr(ScPager) pager = sc_pager_new(run->rule->policy, reference->frames);
    const uint64_t most = (reference->length - run->given - 1) / 3;
    const uint64_t fewest = (reference->length - run->given) / 4;
    uint64_t flaws = 0;

    pager->table->most_columns = 0; /* nobody sees this one */
    for (uint32_t i = 0; i < reference->length; i++) {
        const bool hits = sc_pager_step(pager, reference).outcome == SC_HIT;

        flaws += hits && (i < run->given || reference->requests[i] == reference->requests[i - 1]);
    }

    const uint64_t hits = pager->counters.hits;

    return flaws * SC_PAGING_MAX_LENGTH + (hits > most ? hits - most : fewest - MIN(hits, fewest));
}

/* "hit" is the likeliest answer, so hits are made scarce: one request after another is changed, and
 * each change is kept unless it makes things worse. */
static bool balance(Run *run, ScRandom *random)
{
    ScReference *reference = &run->reference;
    uint64_t imbalance = measure_imbalance(run);

    for (int changes = 0; imbalance > 0 && changes < MOST_CHANGES; changes++) {
        const ScUrl **request = &reference->requests[sc_random_below(random, reference->length)];
        const ScUrl *before = *request;
        const uint64_t other = sc_random_below(random, sc_urls_count(reference->pages));

        *request = sc_urls_get(reference->pages, (uint32_t)other);

        const uint64_t after = measure_imbalance(run);

        if (after <= imbalance)
            imbalance = after;
        else
            *request = before;
    }
    return imbalance == 0;
}

static bool draw_requests(Run *run, bool resists_guessing, ScRandom *random)
{
    ScReference *reference = &run->reference;
    const uint32_t urls =
        resists_guessing ? URLS_AN_ENTRY * reference->frames : reference->frames + SPARE_URLS;

    for (uint32_t i = 0; i < urls; i++) {
        g_autofree char *name = urls <= strlen(DRAWN_URLS) ? g_strdup_printf("%c", DRAWN_URLS[i])
                                                           : g_strdup_printf("%u", i + 1);

        sc_reference_add_page(reference, name);
    }

    /* The first misses in an empty cache are the same on every sheet, so they are given. */
    run->given = resists_guessing ? reference->frames : 0;
    reference->length += run->given;
    sc_reference_draw(reference, random);
    return !resists_guessing || balance(run, random);
}

static void describe(ScPassage *givens, const Run *run, bool has_books_words)
{
    const bool adds_tie_break = run->allows_ties && run->rule->fact == NEXT_USE;

    sc_passage_say(
        givens,
        "A cache holds %u entries and starts empty. A request for a cached URL is a hit.\n"
        "Any other is a miss, and its URL is then stored; if the cache is full, one\n"
        "entry is evicted first.%s\n\nThe policy is %s%s\n\n",
        run->reference.frames,
        has_books_words ? " (Books on operating systems call a URL a page, its\nplace in the cache "
                          "a frame, and a miss a page fault.)"
                        : "",
        run->rule->rule, adds_tie_break ? "\nAmong equals, the one used longest ago goes." : "");
    if (run->given > 0) {
        sc_passage_say(givens, "Requests 1 to %u fill the cache:", run->given);
        for (uint32_t i = 0; i < run->given; i++)
            sc_passage_say(givens, " %s", run->reference.requests[i]->text);
        sc_passage_say(givens, ". ");
    }
    sc_passage_say(givens,
                   run->given > 0 ? "Then come these, in order:\n" : "The requests, in order:\n");
    sc_reference_show(&run->reference, run->given, givens);
    sc_passage_say(givens,
                   run->given > 0
                       ? "\n\nAnswer each of them with \"hit\", or in the form \"miss, evict X\".\n"
                       : "\n\nAnswer each with \"hit\", with \"miss\" if nothing is evicted, or "
                         "else in the form\n\"miss, evict X\".\n");
}

static bool draw(ScSheet *sheet, const ScSheetOptions *options, ScRandom *random)
{
    const bool is_own = options->sequence != NULL;
    Run run = {.rule = rules};

    while (!g_str_equal(run.rule->policy, sheet->policy))
        run.rule++;
    sc_reference_plan(&run.reference, options, REQUESTS_AN_ENTRY, NULL);

    /* The usual sheet is drawn again until it has no tie. Other shapes may always have one. */
    run.allows_ties = run.rule->states_tie_break || is_own || options->capacity != 0 ||
                      options->length != 0 || options->resists_guessing;

    bool is_good = is_own || draw_requests(&run, options->resists_guessing, random);

    describe(sheet->givens, &run, options->resists_guessing);
    is_good &= play(sheet, &run) || is_own;
    sc_reference_clear(&run.reference);
    return is_good;
}

const ScTopic sc_topic_eviction = {
    .name = "eviction",
    .title = "Who gets evicted",
    .summary = "hits, misses and victims under a named policy",
    .policies = sc_quiz_policy_name,
    .options = "policy capacity length sequence",
    .check = sc_reference_check,
    .draw = draw,
};
