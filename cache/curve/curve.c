#include "cache/curve/curve.h"

#include "cache/curve/distance.h"

enum { BATCH = 1024, LOOKAHEAD = 24 };

struct ScCurve {
    ScDistances *distances;
    ScCurveTally all;
    double rate;

    /* Of ScCurveTally: the requests at each distance. Once finished, those at that or less. */
    GArray *tallies;
};

ScCurve *sc_curve_new(void)
{
    ScCurve *curve = g_new0(ScCurve, 1);

    curve->distances = sc_distances_new();
    curve->tallies = g_array_set_size(g_array_new(false, true, sizeof(ScCurveTally)), 2);
    return curve;
}

void sc_curve_free(ScCurve *curve)
{
    g_clear_pointer(&curve->distances, sc_distances_free);
    g_array_unref(curve->tallies);
    g_free(curve);
}

static void count_in(ScCurveTally *tally, const ScRequest *request)
{
    tally->requests += !request->warming;
    tally->bytes += request->warming ? 0 : request->size;
}

static void add_batch(ScCurve *curve, const ScRequest *requests, size_t count)
{
    GArray *tallies = curve->tallies;
    uint32_t distances[BATCH];

    sc_distances_measure(curve->distances, requests, count, distances);
    for (size_t i = 0; i < count; i++) {
        if (i + LOOKAHEAD < count && distances[i + LOOKAHEAD] < tallies->len)
            __builtin_prefetch(&g_array_index(tallies, ScCurveTally, distances[i + LOOKAHEAD]));
        if (distances[i] >= tallies->len)
            g_array_set_size(tallies, distances[i] + 1);
        count_in(&g_array_index(tallies, ScCurveTally, distances[i]), &requests[i]);
        count_in(&curve->all, &requests[i]);
    }
}

void sc_curve_add(ScCurve *curve, const ScRequest *requests, size_t count)
{
    for (size_t done = 0; done < count; done += BATCH)
        add_batch(curve, requests + done, MIN(count - done, BATCH));
}

static void scale_up(ScCurve *curve, const ScSampling *whole)
{
    ScCurveTally *hit = &g_array_index(curve->tallies, ScCurveTally, 0);

    for (guint i = 1; i < curve->tallies->len; i++) {
        const ScCapacity capacity = {.amount = sc_scale_up(i, whole->rate)};
        const double share = sc_sampling_miss_share(whole, capacity);
        const uint64_t requests =
            sc_estimate_hits(whole->requests, curve->all.requests - hit[i].requests, share);
        const uint64_t bytes =
            sc_estimate_hits(whole->bytes, curve->all.bytes - hit[i].bytes, share);

        /* The share drifts with the capacity, but LRU never does worse with more room. */
        hit[i] = (ScCurveTally){MAX(requests, hit[i - 1].requests), MAX(bytes, hit[i - 1].bytes)};
    }
}

void sc_curve_finish(ScCurve *curve, const ScSampling *sampling)
{
    ScCurveTally *hit = &g_array_index(curve->tallies, ScCurveTally, 0);

    g_clear_pointer(&curve->distances, sc_distances_free);
    hit[0] = (ScCurveTally){0};
    for (guint i = 1; i < curve->tallies->len; i++) {
        hit[i].requests += hit[i - 1].requests;
        hit[i].bytes += hit[i - 1].bytes;
    }
    curve->rate = sampling->rate;
    if (curve->rate > 0)
        scale_up(curve, sampling);
}

ScCurveTally sc_curve_hits(const ScCurve *curve, uint64_t entries)
{
    const uint64_t distance =
        sc_sampled_capacity((ScCapacity){.amount = entries}, curve->rate).amount;

    return g_array_index(curve->tallies, ScCurveTally, MIN(distance, curve->tallies->len - 1));
}
