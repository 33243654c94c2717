/* A batch goes through cache/fast/, and a single request through the plain pipeline and tree. Both
 * must leave the same events and counters, the same cells in the filter and the same tree. */
#include "cache/simulation.h"
#include "filter/random.h"
#include "tests/unit/requests.h"

/* Slots may differ between the two, so nodes are told by their keys. */
static int64_t id_at(const ScTree *tree, ScSlot slot)
{
    return slot == SC_NO_SLOT ? -1 : (int64_t)tree->urls[slot]->id;
}

static bool have_same_tree(const ScTree *a, const ScTree *b)
{
    bool same = a == NULL || EXPECT_EQ(id_at(a, a->root), id_at(b, b->root));

    for (ScSlot x = 0, y = 0; a != NULL && same && (x = sc_tree_next(a, x)) != SC_NO_SLOT;) {
        y = sc_tree_next(b, y);
        same = EXPECT_EQ(id_at(a, x), id_at(b, y)) &&
               EXPECT_EQ(id_at(a, a->nodes[x].parent), id_at(b, b->nodes[y].parent));
    }
    return same;
}

static bool have_same_gate(const ScGate *a, const ScGate *b)
{
    if (a == NULL)
        return true;

    const uint64_t cells = sc_gate_shape(a)->cells;
    bool same = EXPECT_EQ(a->held, b->held) && EXPECT_EQ(cells, sc_gate_shape(b)->cells);
    uint64_t cell = 0;

    while (same && cell < cells && sc_gate_cell(a, cell) == sc_gate_cell(b, cell))
        cell++;
    return same && EXPECT_EQ(cell, cells);
}

static bool have_same_figures(const ScSimulation *a, const ScSimulation *b)
{
    bool same = true;

    for (; a != NULL; a = sc_simulation_next(a), b = sc_simulation_next(b)) {
        for (size_t i = 0; same && sc_counter_at(i) != NULL; i++) {
            if (sc_counter_at(i)->ratio == NULL)
                same = EXPECT_EQ(sc_counter_value(sc_counter_at(i), sc_simulation_counters(a)),
                                 sc_counter_value(sc_counter_at(i), sc_simulation_counters(b)));
        }
        EXPECT_NEAR(sc_simulation_counters(a)->predicted_false_positives,
                    sc_simulation_counters(b)->predicted_false_positives, 1e-9);
    }
    return same;
}

/* An ScEventTaker that adds a digest of each event to an array. */
static void note_event(const ScEvent *event, void *digests)
{
    const uint64_t fields[] = {event->n,          event->request->id,   event->outcome,
                               event->gate,       event->fate,          event->expired,
                               event->sent_on,    event->passed,        event->evicted_count,
                               event->collisions, event->nodes_visited, event->rotations};
    uint64_t digest = event->reason != NULL ? g_str_hash(event->reason) : 0;

    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        digest = sc_hash_mix(digest) + fields[i];
    for (size_t i = 0; i < event->evicted_count; i++)
        digest = sc_hash_mix(digest) + event->evicted[i]->id;
    g_array_append_vals(digests, &digest, 1);
}

static bool have_same_events(const GArray *a, const GArray *b)
{
    guint same = 0;

    while (same < MIN(a->len, b->len) &&
           g_array_index(a, uint64_t, same) == g_array_index(b, uint64_t, same))
        same++;
    return EXPECT_EQ(same, a->len) && EXPECT_EQ(same, b->len);
}

/* Serves @requests one by one, and in batches of odd sizes: as a sweep does, as a replay does, as
 * one does with a thread for the tree, and as one does with events. Returns the counters. */
static ScCounters serve_every_way(ScCacheConfig config, const ScRequest *requests, size_t count)
{
    enum { SWEEP, REPLAY, THREADED, WITH_EVENTS };
    g_autoptr(ScSimulation) single = sc_simulation_new(&config, NULL);
    g_autoptr(GArray) plain_events = g_array_new(false, false, sizeof(uint64_t));
    g_autoptr(GArray) tuned_events = g_array_new(false, false, sizeof(uint64_t));
    ScRandom random = {count};

    for (size_t i = 0; i < count; i++) {
        ScEvent event;

        sc_simulation_request(single, &requests[i], &event);
        note_event(&event, plain_events);
    }
    for (int way = SWEEP; way <= WITH_EVENTS; way++) {
        config.may_lag = way >= REPLAY;
        config.tree_has_thread = way >= THREADED;

        g_autoptr(ScSimulation) batch = sc_simulation_new(&config, NULL);
        if (way == WITH_EVENTS)
            sc_simulation_tell(batch, (ScEventTaker){note_event, tuned_events});
        for (size_t done = 0, run; done < count; done += run) {
            run = 1 + sc_random_below(&random, 1 + sc_random_below(&random, 4096));
            sc_simulation_count(batch, requests + done, run = MIN(run, count - done));
        }
        sc_simulation_catch_up(batch);

        const ScCache *tuned = sc_simulation_cache(batch, 0);
        const ScCache *plain = sc_simulation_cache(single, 0);
        if (!have_same_figures(batch, single) ||
            !have_same_gate(sc_cache_gate(tuned), sc_cache_gate(plain)) ||
            !have_same_tree(sc_cache_tree(tuned), sc_cache_tree(plain)))
            break;
    }
    have_same_events(tuned_events, plain_events);
    return *sc_simulation_counters(single);
}

/* Sorted runs make deep paths, the long padding makes excerpts tie, and a late scheme shortens the
 * prefix that all keys share. */
static ScRequest *make_requests(ScUrls *urls, uint64_t seed, int count, int distinct)
{
    ScRequest *requests = g_new(ScRequest, count);
    ScRandom random = {seed};

    for (int i = 0; i < count; i++) {
        int pick = i / 500 % 3 == 1 ? i : (int)sc_random_below(&random, 1 + i % distinct);

        requests[i] =
            request_for(urls, "%s://%d/%0*d", i > count / 2 && pick % 7 == 0 ? "ws" : "http",
                        seed % 3 == 0 ? pick % 5 : 0, seed % 2 ? 70 : 5, pick);
        requests[i].size = pick % 50 == 0 ? sc_random_below(&random, 900) : 1U + pick % 2;
        requests[i].time = i;
    }
    return requests;
}

/* Tells each request where the next one for its key is, as the policies that know the future ask.
 */
static void foresee(ScRequest *requests, size_t count, const ScUrls *urls)
{
    g_autofree uint64_t *next = g_new0(uint64_t, sc_urls_count(urls));

    for (size_t i = count; i-- > 0;) {
        requests[i].next = next[requests[i].id] != 0 ? next[requests[i].id] : SC_NEVER;
        next[requests[i].id] = i;
    }
}

/* Each policy meets a capacity in entries and one in bytes, first plain and then with admission,
 * a TTL or a cache for each client. */
TEST(fast, every_policy_counts_as_the_plain_path_does)
{
    enum { COUNT = 5000, ROUNDS = 5 };

    for (uint64_t seed = 0; sc_policy_at(seed / ROUNDS) != NULL; seed++) {
        ScRandom random = {seed};
        g_autoptr(ScUrls) urls = sc_urls_new();
        g_autofree ScRequest *requests = make_requests(urls, seed, COUNT, 900);
        ScCacheConfig config =
            config_of(sc_policy_at(seed / ROUNDS)->name, 300 + seed * 5, seed % ROUNDS % 2);

        foresee(requests, COUNT, urls);
        config.gate.kind = sc_random_below(&random, 3);
        config.gate.shape.kind = sc_random_below(&random, 4) == 0;
        config.index = sc_random_below(&random, 4) == 0 ? SC_INDEX_HASH : SC_INDEX_SPLAY;
        if (seed % ROUNDS < 2) {
            config.gate.kind = SC_FILTER_COUNTING;
            config.index = SC_INDEX_SPLAY;
        } else {
            config.capacity.amount = 1 + sc_random_below(&random, 900);
            config.admit = sc_random_below(&random, 4);
            config.admit_value = config.admit == SC_ADMIT_SIZE ? 2 : 0.5;
            config.ttl = (int64_t)sc_random_below(&random, 2) * 300;
            config.per_client = sc_random_below(&random, 4) == 0;
        }
        serve_every_way(config, requests, COUNT);
    }
}

/* The tape, with each thing that it has to cope with: a gate whose counters saturate, a warm-up, a
 * tier behind it, and a TTL that turns up halfway. */
TEST(fast, lru_in_entries_counts_as_the_plain_path_does)
{
    static const uint64_t capacities[] = {1, 2, 63, 64, 700, 5000, 100000};
    enum { COUNT = 9000 };

    for (uint64_t seed = 0; seed < 56; seed++) {
        ScRandom random = {seed};
        g_autoptr(ScUrls) urls = sc_urls_new();
        g_autofree ScRequest *requests = make_requests(urls, seed, COUNT, seed % 2 ? 90 : 2000);
        ScCacheConfig config = config_of("lru", capacities[seed % 7], false);
        const size_t warm_up = sc_random_below(&random, 2) * sc_random_below(&random, COUNT);
        const size_t first_ttl = sc_random_below(&random, 2 * (uint64_t)COUNT);

        config.gate.kind = sc_random_below(&random, 3) ? SC_FILTER_COUNTING : SC_FILTER_NONE;
        config.index = sc_random_below(&random, 3) ? SC_INDEX_SPLAY : SC_INDEX_HASH;
        if (sc_random_below(&random, 3) == 0)
            config.gate.shape = (ScShape){.cells = 20, .hashes = 7};
        config.then[0] = (ScTierConfig){.capacity.amount = 800, .policy = config.policy};
        config.then_count = sc_random_below(&random, 2);
        for (size_t i = 0; i < COUNT; i++) {
            requests[i].warming = i < warm_up;
            requests[i].ttl = i >= first_ttl ? 200 : 0;
        }
        serve_every_way(config, requests, COUNT);
    }
}

/* Errors, ranges and inactivity; and whole numbers that turn up late among the keys. */
TEST(fast, statuses_inactivity_and_numbers_count_as_the_plain_path_does)
{
    static const char *const policies[] = {"lru", "splay", "lru", "arc", "lru"};
    enum { COUNT = 6000 };

    for (uint64_t seed = 0; seed < 48; seed++) {
        ScRandom random = {seed};
        g_autoptr(ScUrls) urls = sc_urls_new();
        g_autofree ScRequest *requests = make_requests(urls, seed, COUNT, 900);
        ScCacheConfig config = config_of(policies[seed % 5], 200 + seed * 10, seed % 4 == 0);

        config.sort = SC_SORT_NUMBERS;
        config.gate.kind = sc_random_below(&random, 3);
        config.index = sc_random_below(&random, 4) == 0 ? SC_INDEX_HASH : SC_INDEX_SPLAY;
        config.inactive = sc_random_below(&random, 3) == 0 ? 300 : 0;
        config.then[0] = (ScTierConfig){.capacity.amount = 800, .policy = config.policy};
        config.then_count = sc_random_below(&random, 2);
        for (size_t i = 0; i < COUNT; i++) {
            const int width = (int)sc_random_below(&random, 2) * 40;

            if (i > COUNT / 3 && i % 4 == 0)
                requests[i] = request_for(urls, "%0*d", width, (int)sc_random_below(&random, 200));
            requests[i].time = (int64_t)i;
            requests[i].reply = sc_random_below(&random, 4) == 0 ? 1 + i % 2 : SC_REPLY_WHOLE;
        }

        const ScCounters counters = serve_every_way(config, requests, COUNT);
        CU_ASSERT(counters.uncacheable > 0 && counters.ranges > 0 && counters.hits > 0);
    }
}

TEST(fast, a_blocklist_counts_as_the_plain_path_does)
{
    static const char list[] = "1\nhttp://2/00007\n";
    enum { COUNT = 4000 };
    g_autoptr(ScBlocklist) blocklist = sc_blocklist_parse("list", list, strlen(list), NULL);
    g_autoptr(ScUrls) urls = sc_urls_new();
    g_autofree ScRequest *requests = make_requests(urls, 0, COUNT, 900);
    ScCacheConfig config = config_of("lru", 200, false);

    config.blocklist = blocklist;
    config.then[0] = (ScTierConfig){.capacity.amount = 800, .policy = config.policy};
    config.then_count = 1;
    EXPECT_NEAR((double)serve_every_way(config, requests, COUNT).blocked / COUNT, 0.2, 0.03);
}

/* Long enough for every pile, and the log of events, to be used again. */
TEST(fast, large_trees_on_threads)
{
    static const char *const policies[] = {"lru", "fifo", "splay"};
    enum { COUNT = 140000 };

    for (uint64_t seed = 0; seed < G_N_ELEMENTS(policies); seed++) {
        g_autoptr(ScUrls) urls = sc_urls_new();
        g_autofree ScRequest *requests = make_requests(urls, seed, COUNT, COUNT);
        const ScCounters counters =
            serve_every_way(config_of(policies[seed], 10000, false), requests, COUNT);

        CU_ASSERT(counters.hits > 10000 && counters.evictions > 40000);
    }
}

/* With few keys and many misses, the tape's positions start again from 1 several times. */
TEST(fast, the_tape_rewinds)
{
    enum { COUNT = 100000 };
    g_autofree ScRequest *requests = g_new(ScRequest, COUNT);
    g_autoptr(ScUrls) urls = sc_urls_new();
    ScRandom random = {1};

    for (int i = 0; i < COUNT; i++)
        requests[i] = request_for(urls, "/%d", (int)sc_random_below(&random, 40));
    EXPECT_NEAR((double)serve_every_way(config_of("lru", 10, false), requests, COUNT).hits / COUNT,
                0.25, 0.01);
}

/* Sorted keys, each visited twice, make one long path. New keys then all fail at its far end. */
TEST(fast, failed_searches_cut_a_long_path_short)
{
    enum { KEYS = 5000, COUNT = 3 * KEYS };
    g_autofree ScRequest *requests = g_new(ScRequest, COUNT);
    g_autoptr(ScUrls) urls = sc_urls_new();
    ScCacheConfig config = config_of("lru", COUNT, false);

    for (int i = 0; i < COUNT; i++)
        requests[i] =
            i < 2 * KEYS ? request_for(urls, "/b%07d", i / 2) : request_for(urls, "/a%d", i);
    config.admit = SC_ADMIT_SECOND_VISIT;
    config.gate.kind = SC_FILTER_NONE;

    const ScCounters counters = serve_every_way(config, requests, COUNT);
    EXPECT_EQ(counters.hits, 0);
    CU_ASSERT(counters.nodes_visited < 40 * (uint64_t)COUNT);
}
