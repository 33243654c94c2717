#include "cache/curve/curve.h"

#include "cache/curve/distance.h"
#include "cache/simulation.h"
#include "filter/error.h"

#define BATCH 1024
#define LOOKAHEAD 24
#define MAX_REPEATS (UINT32_C(1) << 22)

/* Bytes are binned by four significant digits: one bin each up to this, then 9,000 a decade. */
#define FINE_BINS UINT64_C(10000)
#define DECADE_BINS UINT64_C(9000)

typedef struct {
    uint64_t hits;
    uint64_t bytes;
} Tally;

typedef struct {
    uint64_t distance;
    uint64_t size;
} Repeat;

struct ScCurve {
    ScDistances *distances;
    ScCurveTotals totals;
    ScSampling sampling;
    bool overflowed;
    GPtrArray *watched; /* of ScSimulation */

    /* Of Tally, by bin: for entries, and (or NULL) for bytes. Once finished, running totals. */
    GArray *tallies[2];

    /* Of Repeat: the byte distances unrounded; NULL once they are too many. */
    GArray *repeats;
};

/* The first bin whose capacity is at least @amount. */
static uint64_t bin_of(uint64_t amount, bool in_bytes)
{
    uint64_t skipped = 0;

    for (; in_bytes && amount > FINE_BINS; skipped += DECADE_BINS)
        amount = (amount - 1) / 10 + 1;
    return skipped + amount;
}

static uint64_t capacity_of(uint64_t bin, bool in_bytes)
{
    uint64_t scale = 1;

    for (; in_bytes && bin > FINE_BINS; bin -= DECADE_BINS)
        scale *= 10;
    return bin * scale;
}

static GArray *new_tallies(void)
{
    return g_array_set_size(g_array_new(false, true, sizeof(Tally)), 2);
}

ScCurve *sc_curve_new(bool in_bytes, double rate)
{
    ScCurve *curve = g_new0(ScCurve, 1);

    curve->sampling.rate = rate;
    curve->distances = sc_distances_new(in_bytes);
    curve->watched = g_ptr_array_new_with_free_func((GDestroyNotify)sc_simulation_free);
    curve->tallies[false] = new_tallies();
    if (in_bytes) {
        curve->tallies[true] = new_tallies();
        curve->repeats = rate == 0 ? g_array_new(false, false, sizeof(Repeat)) : NULL;
    }
    return curve;
}

void sc_curve_free(ScCurve *curve)
{
    sc_distances_free(curve->distances);
    g_ptr_array_unref(curve->watched);
    g_array_unref(curve->tallies[false]);
    g_clear_pointer(&curve->tallies[true], g_array_unref);
    g_clear_pointer(&curve->repeats, g_array_unref);
    g_free(curve);
}

bool sc_curve_watch(ScCurve *curve, uint64_t bytes, GError **error)
{
    ScCacheConfig config = {
        .capacity = sc_sampled_capacity((ScCapacity){bytes, true}, curve->sampling.rate),
        .gate.kind = SC_FILTER_NONE,
        .index = SC_INDEX_HASH};

    if (curve->watched->len == SC_MAX_WATCHED) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID, "more than the limit of %d byte capacities",
                    SC_MAX_WATCHED);
        return false;
    }

    ScSimulation *simulation =
        sc_policy_choose("lru", &config.policy, error) ? sc_simulation_new(&config, error) : NULL;
    if (simulation == NULL)
        return false;
    g_ptr_array_add(curve->watched, simulation);
    return true;
}

static void tally(GArray *tallies, uint64_t bin, uint64_t size)
{
    if (G_UNLIKELY(bin >= tallies->len))
        g_array_set_size(tallies, (guint)bin + 1);
    g_array_index(tallies, Tally, bin).hits++;
    g_array_index(tallies, Tally, bin).bytes += size;
}

static void tally_bytes(ScCurve *curve, const ScDistance *distance, uint64_t size)
{
    /* No capacity is below one byte, and none above the limit. */
    const Repeat repeat = {CLAMP(distance->bytes, 1, SC_MAX_CAPACITY_BYTES + 1), size};

    tally(curve->tallies[true], bin_of(repeat.distance, true), size);
    if (curve->repeats != NULL && curve->repeats->len == MAX_REPEATS)
        g_clear_pointer(&curve->repeats, g_array_unref);
    if (curve->repeats != NULL)
        g_array_append_val(curve->repeats, repeat);
}

/* Only the requests for whole objects go on the curve. The others count as misses. */
static size_t keep_whole(ScCurve *curve, const ScRequest *requests, size_t count, ScRequest *whole)
{
    size_t kept = 0;

    for (const ScRequest *request = requests; request < requests + count; request++) {
        curve->totals.ranges += request->reply == SC_REPLY_RANGE;
        if (request->reply == SC_REPLY_WHOLE)
            whole[kept++] = *request;
        if (request->warming)
            continue;
        curve->totals.requests++;
        curve->overflowed |= !g_uint64_checked_add(&curve->totals.bytes_requested,
                                                   curve->totals.bytes_requested, request->size);
    }
    return kept;
}

static void add_batch(ScCurve *curve, const ScRequest *requests, size_t count)
{
    GArray *tallies = curve->tallies[false];
    ScDistance distances[BATCH];

    sc_distances_measure(curve->distances, requests, count, distances);
    for (size_t i = 0; i < count; i++) {
        if (i + LOOKAHEAD < count && distances[i + LOOKAHEAD].entries < tallies->len)
            __builtin_prefetch(&g_array_index(tallies, Tally, distances[i + LOOKAHEAD].entries));
        if (distances[i].entries == 0) {
            curve->totals.keys++;
            curve->totals.key_bytes += requests[i].size;
        }
        if (!requests[i].warming)
            tally(tallies, distances[i].entries, requests[i].size);
    }
    for (size_t i = 0; curve->tallies[true] != NULL && i < count; i++) {
        curve->totals.largest = MAX(curve->totals.largest, requests[i].size);
        curve->totals.shrinkings += distances[i].shrank;
        if (distances[i].entries != 0 && !requests[i].warming)
            tally_bytes(curve, &distances[i], requests[i].size);
    }
}

void sc_curve_add(ScCurve *curve, const ScRequest *requests, size_t count)
{
    ScRequest whole[BATCH];

    for (size_t done = 0; done < count; done += BATCH)
        add_batch(curve, whole,
                  keep_whole(curve, requests + done, MIN(count - done, BATCH), whole));
    for (guint i = 0; i < curve->watched->len; i++)
        sc_simulation_count(curve->watched->pdata[i], requests, count);
}

/* Turns each bin into the hits at its capacity, in the whole trace. */
static void accumulate(const ScCurve *curve, bool in_bytes)
{
    GArray *tallies = curve->tallies[in_bytes];
    const ScSampling *whole = &curve->sampling;
    Tally *bins = &g_array_index(tallies, Tally, 0);

    bins[0] = (Tally){0};
    for (guint i = 1; i < tallies->len; i++) {
        bins[i].hits += bins[i - 1].hits;
        bins[i].bytes += bins[i - 1].bytes;
    }
    for (guint i = 1; whole->rate > 0 && i < tallies->len; i++) {
        const ScCapacity capacity = {sc_scale_up(capacity_of(i, in_bytes), whole->rate), in_bytes};
        const double share = sc_sampling_miss_share(whole, capacity);
        const uint64_t hits =
            sc_estimate_hits(whole->requests, curve->totals.requests - bins[i].hits, share);
        const uint64_t bytes =
            sc_estimate_hits(whole->bytes, curve->totals.bytes_requested - bins[i].bytes, share);

        /* The share drifts with the capacity, but LRU never does worse with more room. */
        bins[i] = (Tally){MAX(hits, bins[i - 1].hits), MAX(bytes, bins[i - 1].bytes)};
    }
}

bool sc_curve_finish(ScCurve *curve, const ScSampling *sampling, GError **error)
{
    ScCurveTotals *totals = &curve->totals;
    const GArray *by_entries = curve->tallies[false];

    if (curve->overflowed) {
        g_set_error(error, SC_ERROR, SC_ERROR_LIMIT,
                    "the sizes add up to more than the limit of 2^64 bytes; check the size column");
        return false;
    }
    if (curve->sampling.rate > 0)
        curve->sampling = *sampling;
    accumulate(curve, false);
    if (curve->tallies[true] != NULL)
        accumulate(curve, true);
    totals->most_hits = g_array_index(by_entries, Tally, by_entries->len - 1).hits;
    if (curve->sampling.rate > 0) {
        totals->requests = sampling->requests;
        totals->bytes_requested = sampling->bytes;
        totals->keys = sc_scale_up(totals->keys, sampling->rate);
        totals->key_bytes = sc_scale_up(totals->key_bytes, sampling->rate);
    }
    for (guint i = 0; i < curve->watched->len; i++) {
        if (!sc_simulation_check(curve->watched->pdata[i], error))
            return false;
    }
    return true;
}

const ScCurveTotals *sc_curve_totals(const ScCurve *curve)
{
    return &curve->totals;
}

static bool is_exact(const ScCurve *curve, ScCapacity capacity)
{
    return curve->sampling.rate == 0 && curve->totals.ranges == 0 &&
           (!capacity.in_bytes ||
            (curve->totals.shrinkings == 0 && capacity.amount >= curve->totals.largest));
}

static ScCurvePoint point_of(const ScCurve *curve, uint64_t bin, bool in_bytes)
{
    const GArray *tallies = curve->tallies[in_bytes];
    const Tally *total = &g_array_index(tallies, Tally, MIN(bin, tallies->len - 1));
    const ScCapacity capacity = {sc_scale_up(capacity_of(bin, in_bytes), curve->sampling.rate),
                                 in_bytes};

    return (ScCurvePoint){capacity, total->hits, total->bytes, is_exact(curve, capacity)};
}

/* The last bin whose capacity is at most @capacity. */
static uint64_t bin_below(ScCapacity capacity)
{
    return bin_of(capacity.amount + 1, capacity.in_bytes) - 1;
}

ScCurvePoint sc_curve_at(const ScCurve *curve, ScCapacity capacity)
{
    const bool sampled = curve->sampling.rate > 0;
    const ScCapacity scaled = sc_sampled_capacity(capacity, curve->sampling.rate);

    for (guint i = 0; capacity.in_bytes && i < curve->watched->len; i++) {
        const ScSimulation *watched = curve->watched->pdata[i];

        if (sc_simulation_config(watched)->capacity.amount == scaled.amount) {
            const ScCounters whole =
                sc_estimate_counters(&curve->sampling, capacity, sc_simulation_counters(watched));

            return (ScCurvePoint){capacity, whole.hits, whole.bytes_hit, !sampled};
        }
    }

    ScCurvePoint point = point_of(curve, bin_below(scaled), capacity.in_bytes);
    if (sampled)
        point.capacity = capacity;
    return point;
}

/* The first bin from 1 with at least @hits, or the last. */
static uint64_t bin_reaching(const GArray *tallies, uint64_t hits)
{
    uint64_t low = 1;
    uint64_t high = tallies->len - 1;

    while (low < high) {
        const uint64_t middle = low + (high - low) / 2;

        if (g_array_index(tallies, Tally, middle).hits < hits)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool sc_curve_next(const ScCurve *curve, ScCurvePoint *point)
{
    const ScCapacity last = point->capacity;

    if (!last.in_bytes) {
        *point = point_of(
            curve,
            last.amount == 0 ? 1 : sc_sampled_capacity(last, curve->sampling.rate).amount + 1,
            false);
        return last.amount < curve->totals.keys;
    }
    *point = point_of(curve, bin_reaching(curve->tallies[true], point->hits + 1), true);
    return point->capacity.amount > last.amount;
}

static int by_distance(const void *a, const void *b)
{
    const uint64_t first = ((const Repeat *)a)->distance;
    const uint64_t second = ((const Repeat *)b)->distance;

    return (first > second) - (first < second);
}

/* Finds the byte, inside @bin, at which the curve reaches @hits. */
static ScCurvePoint refine(const ScCurve *curve, uint64_t bin, uint64_t hits)
{
    g_autoptr(GArray) inside = g_array_new(false, false, sizeof(Repeat));
    ScCurvePoint point = point_of(curve, bin - 1, true);

    for (guint i = 0; i < curve->repeats->len; i++) {
        const Repeat *repeat = &g_array_index(curve->repeats, Repeat, i);

        if (bin_of(repeat->distance, true) == bin)
            g_array_append_vals(inside, repeat, 1);
    }
    g_array_sort(inside, by_distance);
    for (guint i = 0; i < inside->len; i++) {
        const Repeat *repeat = &g_array_index(inside, Repeat, i);

        if (point.hits >= hits && repeat->distance > point.capacity.amount)
            break;
        point.capacity.amount = repeat->distance;
        point.hits++;
        point.bytes_hit += repeat->size;
    }
    point.exact = is_exact(curve, point.capacity);
    return point;
}

ScCurvePoint sc_curve_reach(const ScCurve *curve, bool in_bytes, uint64_t hits)
{
    const uint64_t bin = bin_reaching(curve->tallies[in_bytes], hits);

    return in_bytes && bin > FINE_BINS && curve->repeats != NULL ? refine(curve, bin, hits)
                                                                 : point_of(curve, bin, in_bytes);
}
