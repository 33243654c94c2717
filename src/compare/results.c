#include "src/compare/results.h"

#include "src/settings/settings.h"
#include "src/util/secrets.h"

#include <math.h>

#define COLUMN SC_RESULT_COLUMN

/* A column that is named after one of the engine's figures is filled in from it. */
static const ScRecordColumn columns[] = {
    COLUMN(policy, TEXT, 0),
    COLUMN(capacity, COUNT, 0),
    COLUMN(requests, COUNT, 0),
    COLUMN(hits, COUNT, 0),
    COLUMN(misses, COUNT, 0),
    COLUMN(hit_ratio, NUMBER, 0),
    COLUMN(capacity_unit, TEXT, 0),
    COLUMN(capacity_share, NUMBER, 0),
    COLUMN(admit, TEXT, 0),
    COLUMN(optimality, TEXT, 0),
    COLUMN(revalidated, COUNT, 0),
    COLUMN(blocked, COUNT, 0),
    COLUMN(evictions, COUNT, 0),
    COLUMN(bytes_requested, COUNT, 0),
    COLUMN(bytes_hit, COUNT, 0),
    COLUMN(byte_hit_ratio, NUMBER, 0),
    COLUMN(network_requests, COUNT, SC_WITH_BROWSER),
    COLUMN(network_bytes, COUNT, SC_WITH_BROWSER),
    COLUMN(filter, TEXT, SC_WITH_FILTER),
    COLUMN(hash, TEXT, SC_WITH_FILTER),
    COLUMN(cells, COUNT, SC_WITH_FILTER),
    COLUMN(hashes, COUNT, SC_WITH_FILTER),
    COLUMN(negatives, COUNT, SC_WITH_FILTER),
    COLUMN(false_positives, COUNT, SC_WITH_FILTER),
    COLUMN(stale_positives, COUNT, SC_WITH_FILTER),
    COLUMN(fp_rate, NUMBER, SC_WITH_FILTER),
    COLUMN(predicted_fp_rate, NUMBER, SC_WITH_FILTER),
    COLUMN(collisions, COUNT, SC_WITH_FILTER),
    COLUMN(trace, TEXT, SC_WITH_TRACE),
    COLUMN(ttl, NUMBER, SC_WITH_TTL),
    COLUMN(expired, COUNT, SC_WITH_TTL),
    COLUMN(first_time_misses, COUNT, SC_WITH_TTL),
    COLUMN(capacity_misses, COUNT, SC_WITH_TTL),
    {"tier2_hits", offsetof(ScResult, tier_hits[0]), SC_COUNT_COLUMN, SC_WITH_TIERS},
    {"tier3_hits", offsetof(ScResult, tier_hits[1]), SC_COUNT_COLUMN, SC_WITH_TIERS << 1},
    {"tier4_hits", offsetof(ScResult, tier_hits[2]), SC_COUNT_COLUMN, SC_WITH_TIERS << 2},
    COLUMN(origin_requests, COUNT, SC_WITH_TIERS),
    COLUMN(origin_bytes, COUNT, SC_WITH_TIERS),
    COLUMN(observed_requests, COUNT, SC_WITH_OBSERVED),
    COLUMN(observed_hits, COUNT, SC_WITH_OBSERVED),
    COLUMN(observed_agreed, COUNT, SC_WITH_OBSERVED),
    COLUMN(sample, NUMBER, SC_WITH_SAMPLE),
    COLUMN(uncacheable, COUNT, SC_WITH_UNCACHEABLE),
    COLUMN(then_capacity, COUNT, SC_WITH_THEN_CAPACITY),
    COLUMN(then_capacity_unit, TEXT, SC_WITH_THEN_CAPACITY),
    {0},
};

/* Text is escaped once, here, so that it reads back from JSON as it was. */
static const char *intern(const char *text)
{
    g_autofree char *escaped = sc_text_escape(text, strlen(text), false);

    return g_intern_string(escaped);
}

static const char *optimality_of(const ScCacheConfig *config, const ScCounters *counters)
{
    if ((config->policy.policy->needs & SC_NEEDS_FUTURE) == 0)
        return "";
    return config->capacity.in_bytes || config->admit != SC_ADMIT_ALL || config->browser != NULL ||
                   sc_config_expires(config) || counters->expired > 0 || counters->ranges > 0
               ? "heuristic"
               : "optimal";
}

/* A tier's hits are the misses of the one before it, less its own. */
static void add_tiers(ScResult *result, const ScSimulation *tier, const ScSampling *sampling)
{
    double share = sc_sampling_miss_share(sampling, sc_result_capacity(result));
    const ScTraffic origin = sc_simulation_origin(tier);

    for (uint64_t *hits = result->tier_hits; (tier = sc_simulation_next(tier)) != NULL; hits++) {
        const ScCounters *counters = sc_simulation_counters(tier);
        const uint64_t arrived = sc_scale_up(counters->requests, share);
        ScCapacity capacity = sc_simulation_config(tier)->capacity;

        capacity.amount = sc_scale_up(capacity.amount, sampling->rate);
        share = sc_sampling_miss_share(sampling, capacity);
        *hits = sc_estimate_hits(arrived, counters->requests - counters->hits, share);
    }
    result->origin_requests = MIN(sc_scale_up(origin.requests, share), result->requests);
    result->origin_bytes = sc_scale_up(origin.bytes, share);
}

ScResult sc_result_of(const ScSimulation *simulation, const char *trace, ScCapacity capacity,
                      double share, const ScSampling *sampling)
{
    const ScCacheConfig *config = sc_simulation_config(simulation);
    const ScCounters whole =
        sc_estimate_counters(sampling, capacity, sc_simulation_counters(simulation));
    const ScCounters *counters = &whole;
    const ScShape shape = sc_simulation_gate_shape(simulation);
    g_autofree char *policy = sc_secrets_hide_folders(config->policy.label);
    ScResult result = {
        .trace = intern(trace),
        .policy = intern(policy),
        .admit = intern(sc_admit_label(config).text),
        .optimality = intern(optimality_of(config, counters)),
        .ttl = sc_is_lifetime(config->ttl) ? (double)config->ttl / G_USEC_PER_SEC : 0,
        .observed_requests = counters->observed_requests,
        .observed_hits = counters->observed_hits,
        .observed_agreed = counters->observed_agreed,
        .sample = sampling->rate,
        .exact = sampling->rate == 0,
        .capacity = capacity.amount,
        .capacity_unit = sc_capacity_unit(capacity),
        .capacity_share = share,
        .filter = intern(sc_filter_kind_name(config->gate.kind)),
        .hash = intern(sc_hash_names(config->gate.shape.kind)),
        .cells = shape.cells,
        .hashes = shape.hashes,
    };

    for (const ScRecordColumn *column = columns; column->name != NULL; column++) {
        const ScCounterRow *figure = sc_counter_find(column->name);

        if (figure != NULL && column->type == SC_COUNT_COLUMN)
            SC_COLUMN_OF(uint64_t, &result, column) = sc_counter_value(figure, counters);
        else if (figure != NULL)
            SC_COLUMN_OF(double, &result, column) = figure->ratio(counters);
    }
    add_tiers(&result, simulation, sampling);
    return result;
}

static bool share_capacity(const ScResult *a, const ScResult *b)
{
    return a->capacity_unit == b->capacity_unit && a->capacity_share == b->capacity_share &&
           (a->capacity_share > 0 || a->capacity == b->capacity);
}

bool sc_results_share_line(const ScResult *a, const ScResult *b)
{
    return a->policy == b->policy && a->admit == b->admit && a->ttl == b->ttl &&
           (a->then_capacity == 0 || share_capacity(a, b));
}

ScCapacity sc_result_capacity(const ScResult *result)
{
    return (ScCapacity){result->capacity, strcmp(result->capacity_unit, "bytes") == 0};
}

ScCapacity sc_result_swept_capacity(const ScResult *result)
{
    if (result->then_capacity == 0)
        return sc_result_capacity(result);
    return (ScCapacity){result->then_capacity, strcmp(result->then_capacity_unit, "bytes") == 0};
}

const char *sc_capacity_unit(ScCapacity capacity)
{
    return g_intern_static_string(capacity.in_bytes ? "bytes" : "entries");
}

char *sc_result_label(const ScResult *result)
{
    const int64_t ttl = (int64_t)llround(result->ttl * G_USEC_PER_SEC);
    GString *label = g_string_new(result->policy);

    if (strcmp(result->optimality, "heuristic") == 0)
        g_string_append(label, " (heuristic)");
    if (strcmp(result->admit, "all") != 0)
        g_string_append_printf(label, ", %s", result->admit);
    if (ttl > 0)
        g_string_append_printf(label, ", ttl %s", sc_format_duration_exact(ttl).text);
    if (result->then_capacity != 0)
        g_string_append_printf(label, ", first tier %s",
                               result->capacity_share > 0
                                   ? sc_label("%g%%", 100 * result->capacity_share).text
                                   : sc_format_capacity(sc_result_capacity(result)).text);
    return g_string_free(label, false);
}

ScResults *sc_results_new(void)
{
    ScResults *results = g_new0(ScResults, 1);

    results->rows = g_array_new(false, true, sizeof(ScResult));
    return results;
}

void sc_results_free(ScResults *results)
{
    g_array_unref(results->rows);
    g_free(results);
}

uint32_t sc_results_runs(const ScResults *results)
{
    return results->traces > 0 ? results->rows->len / results->traces : 0;
}

const ScResult *sc_results_at(const ScResults *results, uint32_t trace, uint32_t run)
{
    return &g_array_index(results->rows, ScResult, trace * sc_results_runs(results) + run);
}

static bool is_same_run(const ScResult *a, const ScResult *b)
{
    return sc_results_share_line(a, b) && share_capacity(a, b) && a->sample == b->sample &&
           a->then_capacity == b->then_capacity;
}

bool sc_results_join(ScResults *results, const ScResults *more, const char *name)
{
    /* These follow from what a trace records, and not only from the settings. */
    const uint32_t optional = SC_WITH_TRACE | SC_WITH_TTL | SC_WITH_OBSERVED | SC_WITH_UNCACHEABLE;

    if (results->traces > 0) {
        if (more->rows->len != sc_results_runs(results) ||
            (more->groups | optional) != (results->groups | optional))
            return false;
        for (uint32_t run = 0; run < more->rows->len; run++) {
            if (!is_same_run(sc_results_at(results, 0, run), sc_results_at(more, 0, run)))
                return false;
        }
    }
    for (uint32_t run = 0; run < more->rows->len; run++) {
        ScResult result = *sc_results_at(more, 0, run);

        result.trace = intern(name);
        g_array_append_val(results->rows, result);
    }
    results->groups |= more->groups | SC_WITH_TRACE;
    results->traces++;
    return true;
}

ScResults *sc_results_pick(const ScResults *results, uint32_t trace)
{
    ScResults *one = sc_results_new();

    g_array_append_vals(one->rows, sc_results_at(results, trace, 0), sc_results_runs(results));
    one->groups = results->groups;
    one->traces = 1;
    return one;
}

static const void *result_at(void *rows, uint64_t index)
{
    return index < ((GArray *)rows)->len ? &g_array_index((GArray *)rows, ScResult, index) : NULL;
}

ScRecords sc_results_records(const ScResults *results)
{
    return (ScRecords){columns, results->groups, result_at, results->rows};
}

yajl_val sc_json_member(yajl_val object, const char *key, yajl_type type)
{
    return yajl_tree_get(object, (const char *[]){key, NULL}, type);
}

static bool read_field(yajl_val row, const ScRecordColumn *column, ScResult *result)
{
    yajl_val value = sc_json_member(row, column->name,
                                    column->type == SC_TEXT_COLUMN ? yajl_t_string : yajl_t_number);

    if (value == NULL)
        return false;
    if (column->type == SC_TEXT_COLUMN) {
        SC_COLUMN_OF(const char *, result, column) = intern(value->u.string);
        return true;
    }

    /* From the digits, as yajl's own integers stop at 63 bits. */
    if (column->type == SC_COUNT_COLUMN)
        return sc_parse_count(value->u.number.r, 0, UINT64_MAX,
                              &SC_COLUMN_OF(uint64_t, result, column), NULL);

    double *share = &SC_COLUMN_OF(double, result, column);

    return sc_parse_number(value->u.number.r, share, NULL) && *share >= 0 &&
           (*share <= 1 || share == &result->capacity_share ||
            (share == &result->ttl && *share < (double)SC_NO_EXPIRY / G_USEC_PER_SEC));
}

ScResults *sc_results_read(yajl_val object)
{
    yajl_val rows = sc_json_member(object, "results", yajl_t_array);
    g_autoptr(ScResults) results = sc_results_new();

    if (rows == NULL || rows->u.array.len == 0)
        return NULL;
    results->traces = 1;
    for (const ScRecordColumn *column = columns; column->name != NULL; column++) {
        if (sc_json_member(rows->u.array.values[0], column->name, yajl_t_any) != NULL)
            results->groups |= column->group;
    }
    for (size_t i = 0; i < rows->u.array.len; i++) {
        ScResult result = {0};

        for (const ScRecordColumn *column = columns; column->name != NULL; column++) {
            if ((column->group & ~results->groups) == 0 &&
                !read_field(rows->u.array.values[i], column, &result))
                return NULL;
        }
        g_array_append_val(results->rows, result);
    }
    return g_steal_pointer(&results);
}
