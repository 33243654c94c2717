#include "cache/sampling.h"

#include <math.h>

/* A pilot is a table of sets, each a little LRU cache of four 16-bit tags in one word. A key's set
 * follows from h2, so the sample's keys have the first sets to themselves. Of a large pilot only
 * the first MOST_SETS are kept, which is sample enough. */
enum { SMALLEST_BITS = 12, BITS_A_PILOT = 2, WAY_BITS = 2, MOST_SETS = 1 << 15 };

struct ScPilots {
    double rate;
    uint64_t misses[SC_PILOTS];
    uint64_t sampled_misses[SC_PILOTS];
    uint64_t sets[SC_PILOTS][MOST_SETS];
};

static uint32_t set_bits(uint32_t pilot)
{
    return SMALLEST_BITS + BITS_A_PILOT * pilot - WAY_BITS;
}

ScPilots *sc_pilots_new(double rate)
{
    ScPilots *pilots = g_new0(ScPilots, 1);

    pilots->rate = rate;
    return pilots;
}

/* Moves @tag to the front of @set, pushing the last one out if it was not there. True if it was. */
static inline bool use_tag(uint64_t *set, uint64_t tag)
{
    const uint64_t ones = UINT64_C(0x0001000100010001);
    const uint64_t difference = *set ^ tag * ones;
    const uint64_t found = (difference - ones) & ~difference & ones << 15;
    const uint64_t up_to_it = found ^ (found - 1); /* all four, if none was found */

    *set = (*set & ~up_to_it) | (*set << 16 & up_to_it) | tag;
    return found != 0;
}

void sc_pilots_see(ScPilots *pilots, ScHash hash, bool counts)
{
    const bool sampled = sc_is_sampled(hash, pilots->rate);

    for (uint32_t i = 0; i < SC_PILOTS && hash.h2 >> (64 - set_bits(i)) < MOST_SETS; i++) {
        const bool missed =
            !use_tag(&pilots->sets[i][hash.h2 >> (64 - set_bits(i))], (hash.h1 & 0xffff) | 1);

        pilots->misses[i] += missed & counts;
        pilots->sampled_misses[i] += missed & counts & sampled;
    }
}

void sc_pilots_report(const ScPilots *pilots, ScSampling *sampling)
{
    for (uint32_t i = 0; i < SC_PILOTS; i++) {
        const double kept = fmin(ldexp(MOST_SETS, -(int)set_bits(i)), 1);

        sampling->miss_shares[i] =
            kept > pilots->rate && pilots->sampled_misses[i] > 0
                ? kept * (double)pilots->sampled_misses[i] / (double)pilots->misses[i]
                : pilots->rate;
    }
}

double sc_sampling_entries(const ScSampling *sampling, ScCapacity capacity)
{
    const double mean_size = (double)MAX(sampling->bytes, 1) / (double)MAX(sampling->requests, 1);

    return (double)capacity.amount / (capacity.in_bytes ? mean_size : 1);
}

double sc_sampling_miss_share(const ScSampling *sampling, ScCapacity capacity)
{
    const double bits = log2(fmax(sc_sampling_entries(sampling, capacity), 1));
    const double place = CLAMP((bits - SMALLEST_BITS) / BITS_A_PILOT, 0, SC_PILOTS - 1);
    const uint32_t below = MIN((uint32_t)place, SC_PILOTS - 2);
    const double *shares = &sampling->miss_shares[below];

    return shares[0] + (shares[1] - shares[0]) * (place - below);
}

ScCapacity sc_sampled_capacity(ScCapacity capacity, double rate)
{
    if (rate > 0)
        capacity.amount = (uint64_t)fmax(round((double)capacity.amount * rate), 1);
    return capacity;
}

uint64_t sc_scale_up(uint64_t count, double share)
{
    return share > 0 ? (uint64_t)fmin(round((double)count / share), 0x1p63) : count;
}

uint64_t sc_estimate_hits(uint64_t whole, uint64_t missed, double miss_share)
{
    return whole - MIN(sc_scale_up(missed, miss_share), whole);
}

ScCounters sc_estimate_counters(const ScSampling *sampling, ScCapacity capacity,
                                const ScCounters *sampled)
{
    const double rate = sc_sampling_miss_share(sampling, capacity);
    ScCounters whole = *sampled;

    if (rate == 0)
        return whole;
    for (size_t i = 0; sc_counter_at(i) != NULL; i++) {
        if (sc_counter_at(i)->ratio == NULL)
            G_STRUCT_MEMBER(uint64_t, &whole, sc_counter_at(i)->offset) =
                sc_scale_up(sc_counter_value(sc_counter_at(i), sampled), rate);
    }
    whole.predicted_false_positives =
        sc_predicted_fp_rate(sampled) * (double)(whole.negatives + whole.false_positives);
    whole.requests = sampling->requests;
    whole.observed_requests =
        (uint64_t)round((double)sampled->observed_requests / (double)MAX(sampled->requests, 1) *
                        (double)whole.requests);
    whole.observed_hits = sc_estimate_hits(
        whole.observed_requests, sampled->observed_requests - sampled->observed_hits, rate);
    whole.observed_agreed = sc_estimate_hits(
        whole.observed_requests, sampled->observed_requests - sampled->observed_agreed, rate);
    whole.blocked = MIN(whole.blocked, whole.requests);
    whole.revalidated = MIN(whole.revalidated, whole.requests - whole.blocked);
    whole.misses = MIN(whole.misses, whole.requests - whole.blocked - whole.revalidated);
    whole.hits = whole.requests - whole.blocked - whole.revalidated - whole.misses;
    whole.bytes_requested = sampling->bytes;
    whole.bytes_hit =
        sc_estimate_hits(sampling->bytes, sampled->bytes_requested - sampled->bytes_hit, rate);
    return whole;
}
