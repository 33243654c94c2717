#include "src/compare/results.h"

#include "src/settings/settings.h"
#include "src/util/csv.h"

#include <math.h>

typedef enum { TEXT, COUNT, NUMBER } Type;

typedef struct {
    const char *name;
    size_t offset;
    Type type;
    uint32_t group;
} Column;

#define COLUMN(field, kind, with)                                                                  \
    {                                                                                              \
        .name = #field, .offset = offsetof(ScResult, field), .type = (kind), .group = (with)       \
    }

/* A column that is named after one of the engine's figures is filled in from it. */
static const Column columns[] = {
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
    {"tier2_hits", offsetof(ScResult, tier_hits[0]), COUNT, SC_WITH_TIERS},
    {"tier3_hits", offsetof(ScResult, tier_hits[1]), COUNT, SC_WITH_TIERS << 1},
    {"tier4_hits", offsetof(ScResult, tier_hits[2]), COUNT, SC_WITH_TIERS << 2},
    COLUMN(origin_requests, COUNT, SC_WITH_TIERS),
    COLUMN(origin_bytes, COUNT, SC_WITH_TIERS),
    COLUMN(observed_requests, COUNT, SC_WITH_OBSERVED),
    COLUMN(observed_hits, COUNT, SC_WITH_OBSERVED),
    COLUMN(observed_agreed, COUNT, SC_WITH_OBSERVED),
    COLUMN(sample, NUMBER, SC_WITH_SAMPLE),
    COLUMN(uncacheable, COUNT, SC_WITH_UNCACHEABLE),
};
static const Column *const columns_end = columns + G_N_ELEMENTS(columns);

#define FIELD(type, result, column) G_STRUCT_MEMBER(type, result, (column)->offset)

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
    ScResult result = {
        .trace = intern(trace),
        .policy = intern(config->policy.label),
        .admit = intern(sc_admit_label(config).text),
        .optimality = intern(optimality_of(config, counters)),
        .ttl = sc_is_lifetime(config->ttl) ? (double)config->ttl / G_USEC_PER_SEC : 0,
        .observed_requests = counters->observed_requests,
        .observed_hits = counters->observed_hits,
        .observed_agreed = counters->observed_agreed,
        .sample = sampling->rate,
        .capacity = capacity.amount,
        .capacity_unit = intern(config->capacity.in_bytes ? "bytes" : "entries"),
        .capacity_share = share,
        .filter = intern(sc_filter_kind_name(config->gate.kind)),
        .hash = intern(sc_hash_names(config->gate.shape.kind)),
        .cells = shape.cells,
        .hashes = shape.hashes,
    };

    for (const Column *column = columns; column < columns_end; column++) {
        const ScCounterRow *figure = sc_counter_find(column->name);

        if (figure != NULL && column->type == COUNT)
            FIELD(uint64_t, &result, column) = sc_counter_value(figure, counters);
        else if (figure != NULL)
            FIELD(double, &result, column) = figure->ratio(counters);
    }
    add_tiers(&result, simulation, sampling);
    return result;
}

bool sc_results_share_line(const ScResult *a, const ScResult *b)
{
    return a->policy == b->policy && a->admit == b->admit && a->ttl == b->ttl;
}

ScCapacity sc_result_capacity(const ScResult *result)
{
    return (ScCapacity){result->capacity, strcmp(result->capacity_unit, "bytes") == 0};
}

char *sc_result_label(const ScResult *result)
{
    const bool admits_all = strcmp(result->admit, "all") == 0;
    const ScLabel ttl = sc_format_duration_exact((int64_t)llround(result->ttl * G_USEC_PER_SEC));

    return g_strconcat(result->policy,
                       strcmp(result->optimality, "heuristic") == 0 ? " (heuristic)" : "",
                       admits_all ? "" : ", ", admits_all ? "" : result->admit,
                       result->ttl > 0 ? ", ttl " : "", result->ttl > 0 ? ttl.text : "", NULL);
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
    return sc_results_share_line(a, b) && a->sample == b->sample &&
           a->capacity_unit == b->capacity_unit && a->capacity_share == b->capacity_share &&
           (a->capacity_share > 0 || a->capacity == b->capacity);
}

bool sc_results_join(ScResults *results, const ScResults *more)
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
    g_array_append_vals(results->rows, more->rows->data, more->rows->len);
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

static bool is_written(const Column *column, const ScResults *results)
{
    return (column->group & ~results->groups) == 0;
}

static void print_field(const ScResult *result, const Column *column, FILE *file)
{
    if (column->type == COUNT)
        fprintf(file, "%" G_GUINT64_FORMAT, FIELD(uint64_t, result, column));
    else if (column->type == NUMBER)
        fputs(sc_format_exact(FIELD(double, result, column)).text, file);
    else
        sc_csv_write(file, FIELD(char *, result, column), strlen(FIELD(char *, result, column)));
}

void sc_results_print_csv(const ScResults *results, FILE *file)
{
    for (guint line = 0; line <= results->rows->len; line++) {
        for (const Column *column = columns; column < columns_end; column++) {
            if (!is_written(column, results))
                continue;
            if (column > columns)
                fputc(',', file);
            if (line == 0)
                fputs(column->name, file);
            else
                print_field(&g_array_index(results->rows, ScResult, line - 1), column, file);
        }
        fputc('\n', file);
    }
}

void sc_json_results(ScJson *json, const ScResults *results)
{
    sc_json_begin_array(json, "results");
    for (guint i = 0; i < results->rows->len; i++) {
        const ScResult *result = &g_array_index(results->rows, ScResult, i);

        sc_json_begin_object(json, NULL);
        for (const Column *column = columns; column < columns_end; column++) {
            if (!is_written(column, results))
                continue;
            if (column->type == COUNT)
                sc_json_count(json, column->name, FIELD(uint64_t, result, column));
            else if (column->type == NUMBER)
                sc_json_number(json, column->name, FIELD(double, result, column));
            else
                sc_json_string(json, column->name, FIELD(char *, result, column));
        }
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
}

yajl_val sc_json_member(yajl_val object, const char *key, yajl_type type)
{
    return yajl_tree_get(object, (const char *[]){key, NULL}, type);
}

static bool read_field(yajl_val row, const Column *column, ScResult *result)
{
    yajl_val value =
        sc_json_member(row, column->name, column->type == TEXT ? yajl_t_string : yajl_t_number);

    if (value == NULL)
        return false;
    if (column->type == TEXT) {
        FIELD(const char *, result, column) = intern(value->u.string);
        return true;
    }

    /* From the digits, as yajl's own integers stop at 63 bits. */
    if (column->type == COUNT)
        return sc_parse_count(value->u.number.r, 0, UINT64_MAX, &FIELD(uint64_t, result, column),
                              NULL);

    double *share = &FIELD(double, result, column);

    return sc_parse_number(value->u.number.r, share, NULL) && *share >= 0 &&
           (*share <= 1 || share == &result->capacity_share ||
            (share == &result->ttl && *share < (double)SC_NO_EXPIRY / G_USEC_PER_SEC));
}

ScResults *sc_results_read(yajl_val object, const char *trace)
{
    yajl_val rows = sc_json_member(object, "results", yajl_t_array);
    g_autoptr(ScResults) results = sc_results_new();

    if (rows == NULL || rows->u.array.len == 0)
        return NULL;
    results->traces = 1;
    for (const Column *column = columns; column < columns_end; column++) {
        if (sc_json_member(rows->u.array.values[0], column->name, yajl_t_any) != NULL)
            results->groups |= column->group;
    }
    for (size_t i = 0; i < rows->u.array.len; i++) {
        ScResult result = {.trace = intern(trace)};

        for (const Column *column = columns; column < columns_end; column++) {
            if (is_written(column, results) &&
                !read_field(rows->u.array.values[i], column, &result))
                return NULL;
        }
        g_array_append_val(results->rows, result);
    }
    return g_steal_pointer(&results);
}
