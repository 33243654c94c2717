#include "cache/sampling.h"

#include <math.h>

ScCapacity sc_sampled_capacity(ScCapacity capacity, double rate)
{
    if (rate > 0)
        capacity.amount = (uint64_t)fmax(round((double)capacity.amount * rate), 1);
    return capacity;
}

uint64_t sc_scale_up(uint64_t count, double rate)
{
    return rate > 0 ? (uint64_t)fmin(round((double)count / rate), 0x1p63) : count;
}

uint64_t sc_estimate_hits(uint64_t whole, uint64_t missed, double rate)
{
    return whole - MIN(sc_scale_up(missed, rate), whole);
}

ScCounters sc_estimate_counters(const ScSampling *sampling, const ScCounters *sampled)
{
    const double rate = sampling->rate;
    ScCounters whole = *sampled;

    if (rate == 0)
        return whole;
    for (size_t i = 0; sc_figure_at(i) != NULL; i++) {
        if (sc_figure_at(i)->ratio == NULL)
            G_STRUCT_MEMBER(uint64_t, &whole, sc_figure_at(i)->offset) =
                sc_scale_up(sc_figure_count(sc_figure_at(i), sampled), rate);
    }
    whole.predicted_false_positives /= rate;
    whole.requests = sampling->requests;
    whole.blocked = MIN(whole.blocked, whole.requests);
    whole.revalidated = MIN(whole.revalidated, whole.requests - whole.blocked);
    whole.misses = MIN(whole.misses, whole.requests - whole.blocked - whole.revalidated);
    whole.hits = whole.requests - whole.blocked - whole.revalidated - whole.misses;
    whole.bytes_requested = sampling->bytes;
    whole.bytes_hit =
        sc_estimate_hits(sampling->bytes, sampled->bytes_requested - sampled->bytes_hit, rate);
    return whole;
}
