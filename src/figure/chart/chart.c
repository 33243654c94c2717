#include "src/figure/chart/chart.h"

#include "src/util/text.h"

static char *escape(const char *text)
{
    return text != NULL ? sc_text_escape(text, strlen(text), false) : NULL;
}

static void free_series(void *data)
{
    ScSeries *series = data;

    g_free(series->name);
    g_array_unref(series->points);
    g_free(series);
}

ScChart *sc_chart_new(const char *title, const char *subtitle, ScAxis x, ScAxis y)
{
    ScChart *chart = g_new(ScChart, 1);

    *chart = (ScChart){
        .title = escape(title),
        .subtitle = escape(subtitle),
        .x = x,
        .y = y,
        .series = g_ptr_array_new_with_free_func(free_series),
    };
    return chart;
}

ScChart *sc_chart_copy(const ScChart *chart, const char *title)
{
    ScChart *copy = title != NULL ? sc_chart_new(title, NULL, chart->x, chart->y)
                                  : sc_chart_new(chart->title, chart->subtitle, chart->x, chart->y);

    g_ptr_array_unref(copy->series);
    copy->series = g_ptr_array_ref(chart->series);
    return copy;
}

void sc_chart_free(ScChart *chart)
{
    g_free(chart->title);
    g_free(chart->subtitle);
    g_ptr_array_unref(chart->series);
    g_free(chart);
}

ScSeries *sc_chart_add(ScChart *chart, const char *name, ScSeriesKind kind)
{
    ScSeries *series = g_new(ScSeries, 1);

    *series = (ScSeries){
        .name = escape(name),
        .kind = kind,
        .points = g_array_new(false, false, sizeof(ScPoint)),
    };
    for (guint i = 0; i < chart->series->len; i++) {
        const ScSeries *earlier = chart->series->pdata[i];

        if (earlier->kind == SC_SERIES_MEASURED)
            series->style = earlier->style + (kind == SC_SERIES_MEASURED);
    }
    g_ptr_array_add(chart->series, series);
    return series;
}

void sc_series_add(ScSeries *series, double x, double y)
{
    const ScPoint point = {.x = x, .y = y};
    guint place = series->points->len;

    while (place > 0 && g_array_index(series->points, ScPoint, place - 1).x > x)
        place--;
    g_array_insert_val(series->points, place, point);
}

bool sc_chart_has_predictions(const ScChart *chart)
{
    for (guint i = 0; i < chart->series->len; i++) {
        if (((const ScSeries *)chart->series->pdata[i])->kind == SC_SERIES_PREDICTED)
            return true;
    }
    return false;
}
