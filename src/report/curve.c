#include "src/report/curve.h"

#include "src/report/table.h"
#include "src/settings/capacity.h"
#include "src/util/digits.h"
#include "src/util/text.h"

#include <inttypes.h>

#define CHART_DETAIL 128 /* a chart's points are a 128th apart */
#define MOST_TIDY_ROWS 50000

static double ratio(uint64_t part, uint64_t whole)
{
    return whole > 0 ? (double)part / (double)whole : 0;
}

static double hit_ratio(const ScCurveReport *report, const ScCurvePoint *point)
{
    return ratio(point->hits, sc_curve_totals(report->curve)->requests);
}

static double byte_hit_ratio(const ScCurveReport *report, const ScCurvePoint *point)
{
    return ratio(point->bytes_hit, sc_curve_totals(report->curve)->bytes_requested);
}

static const char *unit_of(const ScCurvePoint *point)
{
    return point->capacity.in_bytes ? "bytes" : "entries";
}

static ScCurvePoint summit(const ScCurveReport *report)
{
    const ScCurveTotals *totals = sc_curve_totals(report->curve);

    return sc_curve_reach(report->curve, report->in_bytes, totals->most_hits);
}

ScChart *sc_curve_chart(const ScCurveReport *report, const char *subtitle)
{
    const bool in_bytes = report->in_bytes;
    const ScCurveTotals *totals = sc_curve_totals(report->curve);
    const uint64_t everything = in_bytes ? totals->key_bytes : totals->keys;
    const uint64_t most = MAX(summit(report).capacity.amount, everything);
    const uint64_t last = CLAMP(most, 1, SC_MAX_CAPACITY_BYTES);

    /* A cache that is smaller than the average object is of no interest. */
    const uint64_t first = CLAMP(everything / MAX(totals->keys, 1), 1, last);
    const ScAxis x = {in_bytes ? "Capacity in bytes" : "Capacity in entries",
                      in_bytes ? SC_UNIT_BYTES : SC_UNIT_COUNT, last >= 30 * first};
    ScChart *chart = sc_chart_new("LRU hit ratio at every capacity", subtitle, x,
                                  (ScAxis){"Hit ratio", SC_UNIT_SHARE, false});
    ScSeries *series = sc_chart_add(chart, "lru", SC_SERIES_MEASURED);

    series->unmarked = first < last;
    if (report->has_target && report->reached) {
        g_autofree char *name = g_strdup_printf("%.10g%% at %s", 100 * report->target,
                                                sc_format_capacity(report->answer.capacity).text);

        sc_series_add(sc_chart_add(chart, name, SC_SERIES_MEASURED),
                      (double)report->answer.capacity.amount, hit_ratio(report, &report->answer));
    }
    for (uint64_t amount = first;; amount = MIN(amount + 1 + amount / CHART_DETAIL, last)) {
        const ScCurvePoint point = sc_curve_at(report->curve, (ScCapacity){amount, in_bytes});

        sc_series_add(series, (double)amount, hit_ratio(report, &point));
        if (amount == last)
            return chart;
    }
}

static void print_table(const ScCurveReport *report, FILE *file)
{
    static const char *const titles[] = {"capacity", "hits", "misses", "hit ratio", "of bytes"};
    const ScCurveTotals *totals = sc_curve_totals(report->curve);
    const size_t columns = G_N_ELEMENTS(titles) - (totals->bytes_requested == 0);
    g_autoptr(ScTable) table = sc_table_new();

    for (size_t column = 0; column < columns; column++)
        sc_table_column(table, titles[column], SC_ALIGN_RIGHT);
    for (guint i = 0; i < report->points->len; i++) {
        const ScCurvePoint *point = &g_array_index(report->points, ScCurvePoint, i);
        const ScLabel cells[] = {
            sc_format_capacity(point->capacity),
            sc_format_count(point->hits),
            sc_format_count(totals->requests - point->hits),
            sc_format_percent(hit_ratio(report, point)),
            sc_format_percent(byte_hit_ratio(report, point)),
        };

        for (size_t column = 0; column < columns; column++) {
            g_autofree char *text =
                g_strconcat(point->exact || column == 0 ? "" : "~", cells[column].text, NULL);

            sc_table_cell(table, text);
        }
    }
    sc_table_print(table, sc_terminal_width(file), file);
}

static void print_exactness(const ScCurveReport *report, FILE *file)
{
    const ScCurveTotals *totals = sc_curve_totals(report->curve);

    if (totals->shrinkings > 0)
        fprintf(file,
                "\nThe byte curve is not exact (~), as %s found an object smaller than before.\n",
                totals->shrinkings == 1 ? "a request" : "some requests");
    else
        fprintf(file,
                "\nThe byte curve is not exact (~) below %s, the size of the largest object.\n",
                sc_format_bytes(totals->largest).text);
    fputs("Capacities that are named with --capacity are always exact.\n", file);
}

char *sc_curve_answer(const ScCurveReport *report)
{
    const ScCurvePoint *answer = &report->answer;
    const ScLabel rounded = sc_format_capacity(answer->capacity);
    const ScLabel score = sc_format_percent(hit_ratio(report, answer));
    g_autofree char *capacity = answer->capacity.in_bytes && answer->capacity.amount >= 1000
                                    ? g_strdup_printf("%s (%s bytes)", rounded.text,
                                                      sc_format_count(answer->capacity.amount).text)
                                    : g_strdup(rounded.text);
    const char *about = answer->exact ? "" : "about ";

    if (report->reached)
        return g_strdup_printf("The smallest capacity that reaches %.10g%% is %s%s, with %s.",
                               100 * report->target, about, capacity, score.text);
    return g_strdup_printf("No capacity reaches %.10g%%: first visits always miss, so the most is "
                           "%s,\nfrom %s%s up.",
                           100 * report->target, score.text, about, capacity);
}

void sc_curve_print(const ScCurveReport *report, FILE *file)
{
    g_autoptr(ScChart) chart = sc_curve_chart(report, NULL);

    fputc('\n', file);
    print_table(report, file);
    fputc('\n', file);
    sc_chart_print(chart, file);
    if (report->in_bytes && !report->sampled)
        print_exactness(report, file);
    if (report->has_target) {
        g_autofree char *answer = sc_curve_answer(report);

        fprintf(file, "\n%s\n", answer);
    }
}

/* These add a comma and a field to a row. A whole curve has a row for each distinct URL, and
 * printf() would take a quarter of the run. */

static char *put_text(char *out, const char *text)
{
    *out++ = ',';
    return stpcpy(out, text);
}

static char *put_count(char *out, uint64_t count)
{
    *out++ = ',';
    return sc_put_digits(out, count);
}

/* With @tidy, the shortest digits that read back the same. Without it, 17 places, which is several
 * times as fast. */
static char *put_ratio(char *out, uint64_t part, uint64_t whole, bool tidy)
{
    const uint64_t scale = UINT64_C(100000000000000000);

    if (tidy || part == 0 || part >= whole)
        return put_text(out, sc_format_exact(ratio(part, whole)).text);

    /* The 1 of `scale` keeps the leading zeroes, and is then overwritten by the point. */
    char *point = put_text(out, "0");
    out = sc_put_digits(point, scale + (uint64_t)((__uint128_t)part * scale / whole));
    *point = '.';
    return out;
}

static void print_row(const ScCurveReport *report, const ScCurvePoint *point, bool tidy, FILE *file)
{
    const ScCurveTotals *totals = sc_curve_totals(report->curve);
    char row[11 * sizeof(ScLabel)];
    char *out = stpcpy(row, "lru");

    out = put_count(out, point->capacity.amount);
    out = put_count(out, totals->requests);
    out = put_count(out, point->hits);
    out = put_count(out, totals->requests - point->hits);
    out = put_ratio(out, point->hits, totals->requests, tidy);
    out = put_text(out, unit_of(point));
    out = put_count(out, totals->bytes_requested);
    out = put_count(out, point->bytes_hit);
    out = put_ratio(out, point->bytes_hit, totals->bytes_requested, tidy);
    out = put_text(out, point->exact ? "true\n" : "false\n");
    fwrite(row, 1, (size_t)(out - row), file);
}

void sc_curve_print_csv(const ScCurveReport *report, bool whole, FILE *file)
{
    const bool tidy = sc_curve_totals(report->curve)->keys <= MOST_TIDY_ROWS;
    ScCurvePoint point = {.capacity.in_bytes = report->in_bytes};

    fputs("policy,capacity,requests,hits,misses,hit_ratio,capacity_unit,bytes_requested,bytes_hit,"
          "byte_hit_ratio,exact\n",
          file);
    while (whole && !ferror(file) && sc_curve_next(report->curve, &point))
        print_row(report, &point, tidy, file);
    for (guint i = 0; !whole && i < report->points->len; i++)
        print_row(report, &g_array_index(report->points, ScCurvePoint, i), true, file);
}

static void write_point(ScJson *json, const char *key, const ScCurveReport *report,
                        const ScCurvePoint *point)
{
    const ScCurveTotals *totals = sc_curve_totals(report->curve);

    sc_json_begin_object(json, key);
    sc_json_string(json, "policy", "lru");
    sc_json_count(json, "capacity", point->capacity.amount);
    sc_json_count(json, "requests", totals->requests);
    sc_json_count(json, "hits", point->hits);
    sc_json_count(json, "misses", totals->requests - point->hits);
    sc_json_number(json, "hit_ratio", hit_ratio(report, point));
    sc_json_string(json, "capacity_unit", unit_of(point));
    sc_json_count(json, "bytes_requested", totals->bytes_requested);
    sc_json_count(json, "bytes_hit", point->bytes_hit);
    sc_json_number(json, "byte_hit_ratio", byte_hit_ratio(report, point));
    sc_json_bool(json, "exact", point->exact);
    sc_json_end_object(json);
}

void sc_json_curve(ScJson *json, const ScCurveReport *report)
{
    const ScCurvePoint best = summit(report);

    sc_json_begin_array(json, "results");
    for (guint i = 0; i < report->points->len; i++)
        write_point(json, NULL, report, &g_array_index(report->points, ScCurvePoint, i));
    sc_json_end_array(json);
    write_point(json, "best", report, &best);
    if (!report->has_target)
        return;
    sc_json_begin_object(json, "target");
    sc_json_number(json, "hit_ratio", report->target);
    sc_json_bool(json, "reached", report->reached);
    if (report->reached)
        sc_json_count(json, "capacity", report->answer.capacity.amount);
    else
        sc_json_string(json, "capacity", NULL);
    sc_json_string(json, "capacity_unit", unit_of(&report->answer));
    sc_json_bool(json, "exact", report->answer.exact);
    sc_json_end_object(json);
}
