/* The statistics: all of them as a list, or the main ones in two rows. */
#include "src/screen/narrate.h"
#include "src/screen/pane.h"
#include "src/screen/queries.h"

#include <math.h>

enum { COLUMN_WIDTH = 44 };

typedef struct {
    ScArea area; /* of no size when only counting */
    int count;
    int columns;
    bool without_tree;
    ScStatisticReader read; /* optional */
    void *data;
} List;

static ScLabel percent(double share)
{
    ScLabel label;

    g_snprintf(label.text, sizeof label.text, "%.1f%%", 100 * share);
    return label;
}

static void draw_sparkline(ScView *view, ScArea line)
{
    static const gunichar bars[] = U"▁▂▃▄▅▆▇█";
    const ScJournal *journal = sc_session_journal(view->session, sc_session_lane(view->session));
    const uint32_t slices = (uint32_t)MIN(journal->requests, (uint64_t)line.width);

    for (uint32_t i = 0; i < slices; i++)
        sc_area_put(line, (int)i, 0, SC_ROLE_GOOD,
                    bars[lround(7 * sc_journal_hit_ratio(journal, i, slices))]);
}

static ScArea add_row(List *list, const char *name)
{
    const int height = MAX(list->area.height, 1);
    const int width = list->area.width / list->columns;
    const ScArea line =
        sc_area_part(list->area, list->count / height * width + 1, list->count % height,
                     MIN(width - 2, COLUMN_WIDTH + 12), list->count / height < list->columns);

    list->count++;
    sc_area_write(line, 0, 0, SC_ROLE_PLAIN, name);
    return line;
}

G_GNUC_PRINTF(3, 4) static void add(List *list, const char *name, const char *format, ...)
{
    const ScArea line = add_row(list, name);
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *value = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (list->read != NULL)
        list->read(name, value, list->data);
    sc_area_put(line, sc_area_write_before(line, line.width, 0, SC_ROLE_STRONG, value) - 1, 0,
                SC_ROLE_PLAIN, ' ');
}

static void add_count(List *list, const char *name, uint64_t count)
{
    add(list, name, "%s", sc_format_count(count).text);
}

static void add_unless_zero(List *list, const char *name, uint64_t count)
{
    if (count > 0)
        add_count(list, name, count);
}

static void list_outcomes(ScView *view, List *list, const ScCounters *counters)
{
    const ScCacheConfig *config = sc_session_config(view->session);

    add_unless_zero(list, "Warm-up, not counted", counters->warm_up);
    add_count(list, "Hits", counters->hits);
    if (config->browser != NULL)
        add_count(list, "Revalidated", counters->revalidated);
    add_count(list, "Misses", counters->misses);
    add_unless_zero(list, "  expired", counters->expired);
    if (config->blocklist != NULL)
        add_count(list, "Blocked", counters->blocked);
    add(list, "Hit ratio", "%s", sc_format_percent(sc_hit_ratio(counters)).text);

    const ScArea line = add_row(list, "  over time");
    draw_sparkline(view, sc_area_part(line, 12, 0, line.width, line.height));
    if (counters->bytes_requested > 0)
        add(list, "Byte hit ratio", "%s", sc_format_percent(sc_byte_hit_ratio(counters)).text);
    if (config->browser != NULL)
        add(list, "From the network", "%s", sc_format_bytes(counters->network_bytes).text);
    add_count(list, "Evictions", counters->evictions);
    add_unless_zero(list, "Too large to store", counters->too_large);
    add_unless_zero(list, "First visits not stored", counters->first_visits);
    add_unless_zero(list, "Not admitted", counters->not_admitted);
    add_unless_zero(list, "Blocklist false alarms", counters->false_alarms);
}

static void list_figures(ScView *view, List *list)
{
    const ScCounters *counters = sc_session_counters(view->session);

    list_outcomes(view, list, counters);
    if (sc_view_gate(view) != NULL) {
        add_count(list, "Negatives", counters->negatives);
        add_count(list, "False positives", counters->false_positives);
        add_unless_zero(list, "  once cached", counters->stale_positives);
        add(list, "  measured", "%s", sc_format_percent(sc_fp_rate(counters)).text);
        add(list, "  predicted", "%s", sc_format_percent(sc_predicted_fp_rate(counters)).text);
        add_unless_zero(list, "False negatives", counters->false_negatives);
        add_count(list, "Collisions", counters->collisions);
        add(list, "Filter fill", "%s", percent(sc_query_fill(view)).text);
    }
    if (sc_view_tree(view) != NULL && !list->without_tree) {
        add(list, "Mean tree depth", "%.2f", sc_query_mean_depth(view));
        add(list, "Comparisons a search", "%.2f", sc_mean_depth(counters));
        add_count(list, "Rotations", counters->rotations);
    }
}

void sc_view_list_statistics(ScView *view, bool with_tree, ScStatisticReader read, void *data)
{
    list_figures(view,
                 &(List){.columns = 1, .without_tree = !with_tree, .read = read, .data = data});
}

static int list_rows(ScView *view, int width)
{
    List list = {.columns = MAX(width / (COLUMN_WIDTH - 4), 1)};

    list_figures(view, &list);
    return (list.count - 1) / list.columns + 1;
}

static void draw_list(ScView *view, ScArea area)
{
    list_figures(view, &(List){.area = area, .columns = MAX(area.width / (COLUMN_WIDTH - 4), 1)});
}

const ScPane sc_pane_stats = {
    .name = "stats",
    .title = "Statistics",
    .placement = SC_PLACE_RIGHT,
    .rows = list_rows,
    .draw = draw_list,
};

/* Writes a figure at *@x if all of it fits. */
static void put(ScArea line, int *x, const char *name, ScRole role, const char *value)
{
    if (*x + (int)(strlen(name) + 1 + sc_text_width(value)) > line.width)
        return;
    *x = sc_area_write(line, *x, 0, SC_ROLE_PLAIN, name);
    *x = sc_area_write(line, *x + 1, 0, role, value) + 2;
}

static void draw_outcomes(ScView *view, ScArea line, const ScCounters *counters)
{
    int x = 1;

    put(line, &x, "Hits", SC_ROLE_GOOD, sc_format_count(counters->hits).text);
    if (sc_session_config(view->session)->browser != NULL)
        put(line, &x, "Revalidated", SC_ROLE_STRONG, sc_format_count(counters->revalidated).text);
    put(line, &x, "Misses", SC_ROLE_BAD, sc_format_count(counters->misses).text);
    if (counters->expired > 0)
        put(line, &x, "expired", SC_ROLE_BAD, sc_format_count(counters->expired).text);
    if (sc_session_config(view->session)->blocklist != NULL)
        put(line, &x, "Blocked", SC_ROLE_ODD, sc_format_count(counters->blocked).text);
    put(line, &x, "Hit ratio", SC_ROLE_STRONG, percent(sc_hit_ratio(counters)).text);
    if (counters->bytes_requested > 0)
        put(line, &x, "by bytes", SC_ROLE_STRONG, percent(sc_byte_hit_ratio(counters)).text);
    x = MAX(x, line.width - 1 - (int)MIN(counters->requests, (uint64_t)line.width));
    draw_sparkline(view, sc_area_part(line, x, 0, line.width - x - 1, 1));
}

static void draw_gate(ScView *view, ScArea line, const ScCounters *counters)
{
    int x = 1;

    if (sc_view_gate(view) != NULL) {
        g_autofree char *rates = g_strdup_printf(
            "%s (%s, predicted %s)", sc_format_count(counters->false_positives).text,
            percent(sc_fp_rate(counters)).text, percent(sc_predicted_fp_rate(counters)).text);

        if (counters->false_negatives > 0)
            put(line, &x, "False negatives", SC_ROLE_ODD,
                sc_format_count(counters->false_negatives).text);
        put(line, &x, "Negatives", SC_ROLE_STRONG, sc_format_count(counters->negatives).text);
        put(line, &x, "False positives", SC_ROLE_ODD, rates);
        put(line, &x, "Collisions", SC_ROLE_STRONG, sc_format_count(counters->collisions).text);
    }
}

static void summary_caption(ScView *view, GString *out)
{
    const ScCounters *counters = sc_session_counters(view->session);

    g_string_printf(out, "%s request%s, %s eviction%s", sc_format_count(counters->requests).text,
                    sc_plural(counters->requests), sc_format_count(counters->evictions).text,
                    sc_plural(counters->evictions));
    if (counters->warm_up > 0)
        g_string_append_printf(out, ", after a warm-up of %s",
                               sc_format_count(counters->warm_up).text);
    if (counters->requests > 0)
        g_string_append(out, "\thit ratio over time");
}

static int summary_rows(ScView *view, int width)
{
    (void)view;
    (void)width;
    return 2;
}

static void draw_summary(ScView *view, ScArea area)
{
    const ScCounters *counters = sc_session_counters(view->session);

    draw_outcomes(view, sc_area_part(area, 0, 0, area.width, 1), counters);
    draw_gate(view, sc_area_part(area, 0, 1, area.width, 1), counters);
}

const ScPane sc_pane_summary = {
    .name = "summary",
    .title = "Statistics",
    .placement = SC_PLACE_BELOW,
    .rows = summary_rows,
    .caption = summary_caption,
    .draw = draw_summary,
};
