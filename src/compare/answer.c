/* How big a cache should be, what it leaves to the origin, and which URLs cost the most. */
#include "src/compare/comparison.h"

#include "src/compare/sizing.h"

#include <math.h>

/* Past the answer, no cache gains more than this share of the requests. */
#define LITTLE 0.01

enum { COSTLIEST = 5, SECONDS_A_DAY = 86400, RUNGS_BELOW = 3 };

/* A shorter trace says too little about a day. */
enum { SHORTEST_SPAN = 3600 };

typedef struct {
    ScReport *report;
    ScSizing *sizing;
    GArray *ladder;
    bool has_sizes;
    guint rung;      /* past which few more requests hit */
    guint byte_rung; /* past which few more bytes do */
    ScResult result; /* at `rung` */

    /* Of one more run at that capacity. */
    ScSimulation *simulation;
    GArray *costs; /* of ScTraffic, by id: what each URL took from the origin */
    int64_t first_time;
    int64_t last_time;
    double days; /* 0 when the figures are for the whole trace, and not for a day */
} Answer;

static void clear_answer(Answer *answer)
{
    g_clear_pointer(&answer->simulation, sc_simulation_free);
    g_clear_pointer(&answer->sizing, sc_sizing_free);
    g_clear_pointer(&answer->ladder, g_array_unref);
    g_clear_pointer(&answer->costs, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Answer, clear_answer)

static ScResult result_at(const Answer *answer, guint rung)
{
    return sc_sizing_at(answer->sizing, g_array_index(answer->ladder, ScCapacity, rung));
}

/* The last rung is no size that anyone could choose. */
static guint find_knee(const Answer *answer, const ScMetric *metric)
{
    const double top = sc_sizing_top_score(answer->sizing, answer->ladder, metric);
    const guint rung = sc_sizing_first_rung(answer->sizing, answer->ladder, metric, top - LITTLE);

    return result_at(answer, rung).capacity == SC_MAX_CAPACITY_BYTES ? rung - 1 : rung;
}

static void charge_urls(const ScRequest *requests, size_t count, void *data)
{
    Answer *answer = data;

    for (const ScRequest *request = requests; request < requests + count; request++) {
        const ScTraffic before = sc_simulation_origin(answer->simulation);
        ScEvent event;

        sc_simulation_request(answer->simulation, request, &event);
        if (request->warming)
            continue;
        if (request->id >= answer->costs->len)
            g_array_set_size(answer->costs, request->id + 1);

        const ScTraffic after = sc_simulation_origin(answer->simulation);
        ScTraffic *cost = &g_array_index(answer->costs, ScTraffic, request->id);

        cost->requests += after.requests - before.requests;
        cost->bytes += after.bytes - before.bytes;
        answer->first_time = MIN(answer->first_time, request->time);
        answer->last_time = MAX(answer->last_time, request->time);
    }
}

static bool find_costs(Answer *answer, GError **error)
{
    ScWorkload *workload = answer->sizing->workload;
    g_autoptr(GArray) cells = sc_grid_cells(answer->sizing->line, error);
    if (cells == NULL)
        return false;

    ScCacheConfig config = sc_settings_cache(&g_array_index(cells, ScGridCell, 0).settings,
                                             workload->totals.distinct_urls);

    config.capacity = sc_result_capacity(&answer->result);
    answer->costs = g_array_new(false, true, sizeof(ScTraffic));
    answer->first_time = INT64_MAX;
    answer->last_time = INT64_MIN;
    if ((answer->simulation = sc_simulation_new(&config, error)) == NULL ||
        !sc_workload_rewind(workload, error) ||
        !sc_workload_play(workload, charge_urls, answer, error))
        return false;

    const double seconds =
        ((double)answer->last_time - (double)answer->first_time) / G_USEC_PER_SEC;
    if (workload->catalog->has_times && seconds >= SHORTEST_SPAN)
        answer->days = seconds / SECONDS_A_DAY;
    return sc_simulation_check(answer->simulation, error);
}

static uint64_t daily(const Answer *answer, uint64_t amount)
{
    return answer->days > 0 ? (uint64_t)fmin(round((double)amount / answer->days), 0x1p63) : amount;
}

static const char *period(const Answer *answer)
{
    return answer->days > 0 ? "a day" : "in all";
}

/* "1,200 requests and 3.4 MB". */
static char *describe_traffic(const Answer *answer, uint64_t requests, uint64_t bytes)
{
    return g_strconcat(sc_counted(daily(answer, requests), "request").text,
                       answer->has_sizes ? " and " : NULL,
                       sc_format_bytes(daily(answer, bytes)).text, NULL);
}

static void add_verdict(const Answer *answer)
{
    ScReport *report = answer->report;
    const ScResult *result = &answer->result;
    const ScResult for_bytes = result_at(answer, answer->byte_rung);
    const ScLabel size = sc_format_capacity(sc_result_capacity(result));
    const double top =
        sc_sizing_top_score(answer->sizing, answer->ladder, &sc_metrics[SC_METRIC_HITS]);
    g_autofree char *label = sc_result_label(result);
    g_autofree char *left = describe_traffic(answer, result->origin_requests, result->origin_bytes);
    g_autofree char *all = describe_traffic(answer, result->requests, result->bytes_requested);

    sc_report_headline(report, size.text, "is enough for %s", label);
    sc_report_headline(report, sc_format_percent(result->hit_ratio).text, "of requests hit");
    if (answer->has_sizes)
        sc_report_headline(report, sc_format_percent(result->byte_hit_ratio).text, "of bytes hit");
    sc_report_headline(report, sc_format_count(daily(answer, result->origin_requests)).text,
                       "requests %s reach the origin", period(answer));
    if (answer->has_sizes)
        sc_report_headline(report, sc_format_bytes(daily(answer, result->origin_bytes)).text,
                           "%s come from the origin", period(answer));

    if (top <= LITTLE)
        sc_report_say(report, "No size helps much: %s hits %s of requests at the most.", label,
                      sc_format_percent(top).text);
    else
        sc_report_say(report,
                      "Little is gained past %s: there %s hits %s of requests, and at no "
                      "size more than %s.",
                      size.text, label, sc_format_percent(result->hit_ratio).text,
                      sc_format_percent(top).text);
    sc_report_note(report, "The origin then serves %s %s, out of %s.", left, period(answer), all);
    if (answer->days > 0)
        sc_report_note(report, "A day's figures are scaled from the trace's %s.",
                       sc_format_duration(answer->days * SECONDS_A_DAY).text);
    if (answer->byte_rung > answer->rung)
        sc_report_note(report, "If bytes matter most, take %s: that hits %s of them, against %s.",
                       sc_format_capacity(sc_result_capacity(&for_bytes)).text,
                       sc_format_percent(for_bytes.byte_hit_ratio).text,
                       sc_format_percent(result->byte_hit_ratio).text);
}

/* Where keeping the huge objects out gains the most. */
static void add_trial(ScReport *report, const ScSweep *sweep)
{
    const ScResult *const first = sc_results_at(sweep->results, 0, 0);
    const ScResult *const end = first + sweep->results->rows->len;
    const ScResult *with = NULL;
    const ScResult *without = NULL;
    double gain = LITTLE;

    for (const ScResult *trial = first; sweep->grid->trial_size != 0 && trial < end; trial++) {
        for (const ScResult *plain = first; trial->admit != first->admit && plain < trial;
             plain++) {
            if (plain->policy == trial->policy && plain->capacity == trial->capacity &&
                plain->ttl == trial->ttl && trial->hit_ratio - plain->hit_ratio > gain) {
                gain = trial->hit_ratio - plain->hit_ratio;
                with = trial;
                without = plain;
            }
        }
    }
    if (with != NULL)
        sc_report_note(report,
                       "A few huge objects push the rest out. At %s, --admit %s lifts the "
                       "hits from %s to %s.",
                       sc_format_bytes(with->capacity).text, with->admit,
                       sc_format_percent(without->hit_ratio).text,
                       sc_format_percent(with->hit_ratio).text);
}

static void add_savings(const Answer *answer)
{
    const char *const titles[] = {"capacity", "requests saved", "origin requests", "bytes saved",
                                  "origin bytes"};
    const size_t columns = answer->has_sizes ? G_N_ELEMENTS(titles) : 3;
    const guint last = MIN(MAX(answer->rung, answer->byte_rung) + 1, answer->ladder->len - 1);
    ScTable *table = sc_table_new();

    for (size_t i = 0; i < columns; i++)
        sc_table_column(table, titles[i], SC_ALIGN_RIGHT);
    for (guint rung = answer->rung - MIN(answer->rung, RUNGS_BELOW); rung <= last; rung++) {
        const ScResult result = result_at(answer, rung);
        const ScLabel cells[] = {
            sc_format_percent(1 - sc_metrics[SC_METRIC_ORIGIN].of(&result)),
            sc_format_count(daily(answer, result.origin_requests)),
            sc_format_percent(1 - sc_metrics[SC_METRIC_ORIGIN_BYTES].of(&result)),
            sc_format_bytes(daily(answer, result.origin_bytes)),
        };

        sc_table_cell(table, result.capacity == SC_MAX_CAPACITY_BYTES
                                 ? "no limit"
                                 : sc_format_capacity(sc_result_capacity(&result)).text);
        if (rung == answer->rung)
            sc_table_mark(table);
        sc_table_labels(table, cells, columns - 1);
    }
    sc_report_section(answer->report, "What each size saves, and leaves to the origin %s",
                      period(answer));
    sc_report_table(answer->report, table);
}

/* A URL or a path, and what it took from the origin. */
typedef struct {
    ScSpan name;
    ScTraffic traffic;
    double weight; /* its share of the origin's requests, plus its share of the bytes */
} Cost;

/* Keeps the COSTLIEST in @top, from the heaviest. */
static void rank(const Answer *answer, GArray *top, ScSpan name, ScTraffic traffic)
{
    const ScResult *all = &answer->result;
    const Cost cost = {name, traffic,
                       (double)traffic.requests / (double)MAX(all->origin_requests, 1) +
                           (double)traffic.bytes / (double)MAX(all->origin_bytes, 1)};
    guint place = top->len;

    while (place > 0 && g_array_index(top, Cost, place - 1).weight < cost.weight)
        place--;
    if (traffic.requests > 0)
        g_array_insert_val(top, place, cost);
    g_array_set_size(top, MIN(top->len, COSTLIEST));
}

static void add_costliest(const Answer *answer, const GArray *top, const char *key,
                          const char *member, const char *noun)
{
    ScJson *json = sc_report_json(answer->report);
    g_autoptr(ScTable) table = sc_table_new();

    sc_table_column(table, "requests", SC_ALIGN_RIGHT);
    if (answer->has_sizes)
        sc_table_column(table, "bytes", SC_ALIGN_RIGHT);
    sc_table_column(table, noun, SC_ALIGN_URL);
    sc_json_begin_array(json, key);
    for (guint i = 0; i < top->len; i++) {
        const Cost *cost = &g_array_index(top, Cost, i);
        const char *name = sc_report_url(answer->report, cost->name);

        sc_table_cell(table, sc_format_count(cost->traffic.requests).text);
        if (answer->has_sizes)
            sc_table_cell(table, sc_format_bytes(cost->traffic.bytes).text);
        sc_table_cell(table, name);
        sc_json_begin_object(json, NULL);
        sc_json_string(json, member, name);
        sc_json_count(json, "origin_requests", cost->traffic.requests);
        sc_json_count(json, "origin_bytes", cost->traffic.bytes);
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
    if (top->len == 0)
        return;
    sc_report_section(answer->report, "The costliest %ss at %s, over the whole trace", noun,
                      sc_format_capacity(sc_result_capacity(&answer->result)).text);
    sc_report_table(answer->report, g_steal_pointer(&table));
}

/* Up to the end of the first folder: "https://a.example/images/". Empty when it has no slash. */
static ScSpan path_of(ScSpan url)
{
    const char *const end = url.bytes + MIN(strcspn(url.bytes, "?"), url.length);
    const char *scheme_end = g_strstr_len(url.bytes, end - url.bytes, "://");
    const char *at = scheme_end != NULL ? scheme_end + 3 : url.bytes;
    ScSpan path = {url.bytes, 0};

    for (int slashes = 0; at < end && slashes < 2; at++) {
        if (*at == '/') {
            path = sc_span_between(url.bytes, at + 1);
            slashes++;
        }
    }
    return path;
}

static void add_costs(const Answer *answer)
{
    g_autoptr(GArray) top_urls = g_array_new(false, false, sizeof(Cost));
    g_autoptr(GArray) top_paths = g_array_new(false, false, sizeof(Cost));
    g_autoptr(ScUrls) paths = sc_urls_new(); /* whose visits and size are the origin's */

    for (guint id = 0; id < answer->costs->len; id++) {
        const ScUrl *url = sc_urls_get(answer->sizing->workload->catalog->urls, id);
        const ScTraffic traffic = g_array_index(answer->costs, ScTraffic, id);
        const ScSpan name = {url->text, url->url_length};
        const ScSpan folder = path_of(name);

        rank(answer, top_urls, name, traffic);
        if (folder.length > 0) {
            ScUrl *path = sc_urls_intern(paths, folder.bytes, folder.length);

            path->visits += traffic.requests;
            path->size += traffic.bytes;
        }
    }
    for (uint32_t id = 0; id < sc_urls_count(paths); id++) {
        const ScUrl *path = sc_urls_get(paths, id);

        rank(answer, top_paths, (ScSpan){path->text, path->length},
             (ScTraffic){path->visits, path->size});
    }
    add_costliest(answer, top_urls, "costliest_urls", "url", "URL");
    add_costliest(answer, top_paths, "costliest_paths", "path", "path");
}

static void write_figures(const Answer *answer, ScJson *json)
{
    const ScResult *result = &answer->result;
    const double days = answer->days > 0 ? answer->days : (double)NAN;

    sc_json_string(json, "policy", result->policy);
    sc_json_count(json, "capacity", result->capacity);
    sc_json_count(json, "capacity_for_bytes", result_at(answer, answer->byte_rung).capacity);
    sc_json_string(json, "capacity_unit", result->capacity_unit);
    sc_json_number(json, "hit_ratio", result->hit_ratio);
    sc_json_number(json, "byte_hit_ratio", result->byte_hit_ratio);
    sc_json_count(json, "origin_requests", result->origin_requests);
    sc_json_count(json, "origin_bytes", result->origin_bytes);
    sc_json_number(json, "origin_requests_per_day", (double)result->origin_requests / days);
    sc_json_number(json, "origin_bytes_per_day", (double)result->origin_bytes / days);
}

bool sc_report_answer(ScReport *report, const ScSweep *sweep, GError **error)
{
    const bool in_bytes = sc_result_capacity(sc_results_at(sweep->results, 0, 0)).in_bytes;
    ScJson *json = sc_report_json(report);
    g_auto(Answer) answer = {
        .report = report,
        .sizing = sc_sizing_new(sweep->workload, sc_grid_usual_line(sweep->grid), NULL),
        .has_sizes = sc_results_at(sweep->results, 0, 0)->bytes_requested > 0,
    };

    if ((answer.ladder = sc_sizing_climb(answer.sizing, in_bytes, false, error)) == NULL)
        return false;
    answer.rung = find_knee(&answer, &sc_metrics[SC_METRIC_HITS]);
    answer.byte_rung = find_knee(&answer, &sc_metrics[SC_METRIC_BYTES]);
    answer.result = result_at(&answer, answer.rung);
    if (!find_costs(&answer, error))
        return false;

    add_verdict(&answer);
    add_trial(report, sweep);
    add_savings(&answer);
    sc_json_begin_object(json, "answer");
    write_figures(&answer, json);
    if (answer.result.exact) /* a sample leaves out most URLs */
        add_costs(&answer);
    sc_json_end_object(json);
    return true;
}
