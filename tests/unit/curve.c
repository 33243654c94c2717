#include "cache/curve/curve.h"
#include "tests/unit/policy-rig.h"

TEST(curve, equals_replay_at_every_capacity)
{
    for (uint32_t seed = 0; seed < 4; seed++) {
        g_autoptr(RigTrace) trace = rig_trace_new(seed, 40 << 2 * seed, SIZES_CHANGING, 1000);
        g_autoptr(ScCurve) curve = sc_curve_new();

        sc_curve_add(curve, trace->requests, 7);
        sc_curve_add(curve, trace->requests + 7, trace->count - 7);
        sc_curve_finish(curve, &(ScSampling){0});
        for (uint64_t entries = 1; entries <= RIG_KEYS + 1; entries++) {
            const ScCounters counters = rig_replay("lru", (ScCapacity){.amount = entries}, trace);
            const ScCurveTally hit = sc_curve_hits(curve, entries);

            if (!EXPECT_EQ(hit.requests, counters.hits) ||
                !EXPECT_EQ(hit.bytes, counters.bytes_hit))
                return;
        }
    }
}

/* In a loop, a key is always as far down as the loop is long. */
TEST(curve, steps_once_on_a_long_loop)
{
    enum { KEYS = 70001, ROUNDS = 11 };
    g_autoptr(ScCurve) curve = sc_curve_new();

    for (uint32_t i = 0; i < KEYS * ROUNDS; i++)
        sc_curve_add(curve, &(ScRequest){.id = i % KEYS, .size = 3}, 1);
    sc_curve_finish(curve, &(ScSampling){0});
    EXPECT_EQ(sc_curve_hits(curve, KEYS - 1).requests, 0);
    EXPECT_EQ(sc_curve_hits(curve, KEYS).requests, KEYS * (ROUNDS - 1));
}
