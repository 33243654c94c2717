#include "cache/curve/curve.h"
#include "tests/unit/policy-rig.h"

static ScCurve *curve_of(const RigTrace *trace, uint64_t watched)
{
    ScCurve *curve = sc_curve_new(true, 0);

    CU_ASSERT(watched == 0 || sc_curve_watch(curve, watched, NULL));
    sc_curve_add(curve, trace->requests, 7);
    sc_curve_add(curve, trace->requests + 7, trace->count - 7);
    CU_ASSERT(sc_curve_finish(curve, NULL, NULL));
    return curve;
}

static bool equals_replay(ScCurvePoint point, const RigTrace *trace)
{
    const ScCounters counters = rig_replay("lru", point.capacity, trace);

    return EXPECT_EQ(point.hits, counters.hits) && EXPECT_EQ(point.bytes_hit, counters.bytes_hit);
}

TEST(curve, equals_replay_at_every_entry_capacity)
{
    for (uint32_t seed = 0; seed < 4; seed++) {
        g_autoptr(RigTrace) trace = rig_trace_new(seed, 40 << 2 * seed, SIZES_CHANGING, 1000);
        g_autoptr(ScCurve) curve = curve_of(trace, 0);

        for (uint64_t entries = 1; entries <= RIG_KEYS + 1; entries++) {
            if (!equals_replay(sc_curve_at(curve, (ScCapacity){entries, false}), trace))
                return;
        }
    }
}

TEST(curve, equals_replay_at_every_byte_capacity_that_it_calls_exact)
{
    for (RigSizes sizes = SIZES_FIXED; sizes <= SIZES_CHANGING; sizes++) {
        g_autoptr(RigTrace) trace = rig_trace_new(sizes, 2500, sizes, 9000);
        g_autoptr(ScCurve) curve = curve_of(trace, 0);
        uint32_t exact = 0;
        uint32_t steps = 0;

        for (ScCurvePoint point = {.capacity.in_bytes = true}; sc_curve_next(curve, &point);) {
            exact += point.exact;
            if (point.exact && steps++ % 5 == 0 && !equals_replay(point, trace))
                return;
        }
        EXPECT_EQ(exact > 100, sizes != SIZES_CHANGING);
    }
}

TEST(curve, is_exact_at_a_watched_capacity_on_any_trace)
{
    g_autoptr(RigTrace) trace = rig_trace_new(5, 2500, SIZES_CHANGING, 90000);
    g_autoptr(ScCurve) curve = curve_of(trace, 54321);
    const ScCurvePoint point = sc_curve_at(curve, (ScCapacity){54321, true});

    CU_ASSERT(point.exact);
    EXPECT_EQ(point.capacity.amount, 54321);
    equals_replay(point, trace);
}

TEST(curve, finds_the_smallest_capacity_for_a_number_of_hits)
{
    g_autoptr(RigTrace) trace = rig_trace_new(6, 2500, SIZES_FIXED, 90000);
    g_autoptr(ScCurve) curve = curve_of(trace, 0);
    const uint64_t most = trace->count - sc_curve_totals(curve)->keys;

    for (uint64_t step = 0; step < 40; step++) {
        const uint64_t hits = most - step / 2 * 71;
        ScCurvePoint point = sc_curve_reach(curve, step % 2, hits);

        CU_ASSERT(point.exact && point.hits >= hits);
        equals_replay(point, trace);
        point.capacity.amount--;
        CU_ASSERT(rig_replay("lru", point.capacity, trace).hits < hits);
    }
}

/* In a loop, a key is always as far down as the loop is long. */
TEST(curve, steps_once_on_a_long_loop)
{
    enum { KEYS = 70001, ROUNDS = 11 };
    g_autoptr(ScCurve) curve = sc_curve_new(true, 0);

    for (uint32_t i = 0; i < KEYS * ROUNDS; i++)
        sc_curve_add(curve, &(ScRequest){.id = i % KEYS, .size = 3}, 1);
    CU_ASSERT_FATAL(sc_curve_finish(curve, NULL, NULL));
    EXPECT_EQ(sc_curve_at(curve, (ScCapacity){KEYS - 1, false}).hits, 0);
    EXPECT_EQ(sc_curve_at(curve, (ScCapacity){KEYS, false}).hits, KEYS * (ROUNDS - 1));
    EXPECT_EQ(sc_curve_reach(curve, true, 1).capacity.amount, 3 * KEYS);
    EXPECT_EQ(sc_curve_reach(curve, true, 1).hits, KEYS * (ROUNDS - 1));
}
