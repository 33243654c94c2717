#include "src/compare/sizing.h"

#include <math.h>

/* A search runs this many caches at once. It is not the number of cores, since a larger cache can
 * do worse, and then the answer depends on where the search looks. */
enum { PROBES = 4 };

/* A ladder spans this factor at most. Up to so many entries, a fine one has every number. */
enum { LADDER_SPAN = 1000000, MOST_UNBROKEN = 64 };

ScSizing *sc_sizing_new(ScWorkload *workload, ScGrid *line, ScCurve *curve)
{
    ScSizing *sizing = g_new(ScSizing, 1);

    *sizing = (ScSizing){workload, line, curve, g_array_new(false, false, sizeof(ScResult))};
    return sizing;
}

void sc_sizing_free(ScSizing *sizing)
{
    g_clear_pointer(&sizing->curve, sc_curve_free);
    g_array_unref(sizing->results);
    sc_grid_free(sizing->line);
    g_free(sizing);
}

static bool is_on_curve(const ScSizing *sizing, ScCapacity capacity)
{
    return sizing->curve != NULL && !capacity.in_bytes;
}

static const ScResult *find_result(const ScSizing *sizing, ScCapacity capacity)
{
    for (guint i = 0; i < sizing->results->len; i++) {
        const ScResult *result = &g_array_index(sizing->results, ScResult, i);

        if (result->capacity == capacity.amount &&
            sc_result_capacity(result).in_bytes == capacity.in_bytes)
            return result;
    }
    return NULL;
}

bool sc_sizing_run(ScSizing *sizing, const GArray *capacities, GError **error)
{
    g_autoptr(GArray) missing = g_array_new(false, false, sizeof(ScCapacity));

    for (guint i = 0; i < capacities->len; i++) {
        const ScCapacity capacity = g_array_index(capacities, ScCapacity, i);

        if (!is_on_curve(sizing, capacity) && find_result(sizing, capacity) == NULL)
            g_array_append_val(missing, capacity);
    }
    if (missing->len == 0)
        return true;
    sc_grid_set_capacities(sizing->line, missing);

    g_autoptr(ScSweep) sweep = sc_sweep_run(sizing->workload, sizing->line, error);
    if (sweep != NULL)
        g_array_append_vals(sizing->results, sweep->results->rows->data, sweep->results->rows->len);
    return sweep != NULL;
}

ScResult sc_sizing_at(const ScSizing *sizing, ScCapacity capacity)
{
    if (!is_on_curve(sizing, capacity))
        return *find_result(sizing, capacity);

    const ScSampling whole = sc_catalog_sampling(sizing->workload->catalog);
    const ScCurveTally hit = sc_curve_hits(sizing->curve, capacity.amount);

    return (ScResult){
        .policy = "lru",
        .capacity = capacity.amount,
        .capacity_unit = "entries",
        .requests = whole.requests,
        .hits = hit.requests,
        .misses = whole.requests - hit.requests,
        .hit_ratio = (double)hit.requests / (double)MAX(whole.requests, 1),
        .bytes_requested = whole.bytes,
        .bytes_hit = hit.bytes,
        .byte_hit_ratio = (double)hit.bytes / (double)MAX(whole.bytes, 1),
        .exact = whole.rate == 0,
    };
}

/* The first of 1, 2, 5, 10... or of 1, 2, 3, 5, 7, 10, 15, 20... that is above @amount. */
static uint64_t next_rung(uint64_t amount, bool is_fine)
{
    static const uint64_t tenths[] = {10, 15, 20, 30, 50, 70};

    for (uint64_t decade = 1;; decade *= 10) {
        for (size_t i = 0; i < G_N_ELEMENTS(tenths); i += is_fine ? 1 : 2) {
            if (decade * tenths[i] / 10 > amount)
                return decade * tenths[i] / 10;
        }
    }
}

GArray *sc_sizing_climb(ScSizing *sizing, bool in_bytes, bool is_fine, GError **error)
{
    const uint64_t limit = in_bytes ? SC_MAX_CAPACITY_BYTES : SC_MAX_ENTRIES;
    const uint64_t everything = CLAMP(sizing->workload->everything[in_bytes], 1, limit / 4);
    const bool is_unbroken = is_fine && !in_bytes && everything <= MOST_UNBROKEN;
    g_autoptr(GArray) ladder = g_array_new(false, false, sizeof(ScCapacity));
    const uint64_t smallest = in_bytes ? CLAMP(sizing->workload->smallest, 1, everything) : 1;
    ScCapacity rung = {MAX(everything / LADDER_SPAN, smallest - 1), in_bytes};

    while (rung.amount < everything) {
        rung.amount = is_unbroken ? rung.amount + 1 : next_rung(rung.amount, is_fine);
        rung.amount = MIN(rung.amount, in_bytes ? limit : everything);
        g_array_append_val(ladder, rung);
    }

    /* Objects may have been larger than they are in the end. */
    rung.amount = limit;
    g_array_append_vals(ladder, &rung, in_bytes);
    return sc_sizing_run(sizing, ladder, error) ? g_steal_pointer(&ladder) : NULL;
}

static int compare_capacities(const void *first, const void *second)
{
    const uint64_t a = ((const ScCapacity *)first)->amount;
    const uint64_t b = ((const ScCapacity *)second)->amount;

    return (a > b) - (a < b);
}

/* Between two rungs: the smallest object, and the one that takes the most bytes in all. */
typedef struct {
    const ScUrl *smallest;
    const ScUrl *heaviest;
} Gap;

static double weight_of(const ScUrl *url)
{
    return (double)url->size * (double)url->visits;
}

bool sc_sizing_add_peaks(ScSizing *sizing, GArray *ladder, GError **error)
{
    const ScUrls *urls = sizing->workload->catalog->urls;
    const guint rungs = ladder->len;
    g_autofree Gap *gaps = g_new0(Gap, rungs);

    for (uint32_t id = 0; id < sc_urls_count(urls); id++) {
        const ScUrl *url = sc_urls_get(urls, id);
        guint rung = 0;

        while (rung < rungs && g_array_index(ladder, ScCapacity, rung).amount < url->size)
            rung++;
        if (rung == 0 || rung == rungs ||
            g_array_index(ladder, ScCapacity, rung - 1).amount + 1 == url->size)
            continue;
        if (gaps[rung].smallest == NULL || url->size < gaps[rung].smallest->size)
            gaps[rung].smallest = url;
        if (gaps[rung].heaviest == NULL || weight_of(url) > weight_of(gaps[rung].heaviest))
            gaps[rung].heaviest = url;
    }
    for (const Gap *gap = gaps; gap < gaps + rungs; gap++) {
        if (gap->smallest == NULL)
            continue;

        const ScCapacity peaks[] = {{gap->smallest->size - 1, true},
                                    {gap->heaviest->size - 1, true}};
        g_array_append_vals(ladder, peaks, peaks[0].amount == peaks[1].amount ? 1 : 2);
    }
    g_array_sort(ladder, compare_capacities);
    return sc_sizing_run(sizing, ladder, error);
}

static double score(const ScSizing *sizing, const GArray *capacities, guint index,
                    const ScMetric *metric)
{
    const ScResult result = sc_sizing_at(sizing, g_array_index(capacities, ScCapacity, index));

    return metric->of(&result);
}

double sc_sizing_top_score(const ScSizing *sizing, const GArray *ladder, const ScMetric *metric)
{
    double top = 0;

    for (guint i = 0; i < ladder->len; i++)
        top = fmax(top, score(sizing, ladder, i, metric));
    return top;
}

guint sc_sizing_first_rung(const ScSizing *sizing, const GArray *ladder, const ScMetric *metric,
                           double goal)
{
    guint rung = 0;

    while (rung < ladder->len && score(sizing, ladder, rung, metric) < goal)
        rung++;
    return rung;
}

/* Capacities above @low and below @high: evenly spaced, or doubling where @high is far away. */
static GArray *new_probes(uint64_t low, ScCapacity high)
{
    GArray *probes = g_array_new(false, false, sizeof(ScCapacity));
    const uint64_t step = MAX((high.amount - low) / (PROBES + 1), 1);
    ScCapacity probe = {low, high.in_bytes};

    while (probes->len < PROBES && probe.amount + 1 < high.amount) {
        probe.amount += low > 0 ? MIN(step, probe.amount) : step;
        g_array_append_val(probes, probe);
    }
    return probes;
}

bool sc_sizing_reach(ScSizing *sizing, const GArray *ladder, const ScMetric *metric, double goal,
                     double tolerance, ScResult *result, GError **error)
{
    g_autoptr(GArray) tried = g_array_copy((GArray *)ladder);
    ScCapacity high = g_array_index(ladder, ScCapacity, ladder->len - 1);
    uint64_t low = 0;

    for (;;) {
        const guint first = sc_sizing_first_rung(sizing, tried, metric, goal);

        if (first > 0)
            low = g_array_index(tried, ScCapacity, first - 1).amount;
        if (first < tried->len)
            high = g_array_index(tried, ScCapacity, first);
        if ((double)(high.amount - low) <= fmax((double)high.amount * tolerance, 1))
            break;
        g_array_unref(tried);
        tried = new_probes(low, high);
        if (!sc_sizing_run(sizing, tried, error))
            return false;
    }
    *result = sc_sizing_at(sizing, high);
    return true;
}
