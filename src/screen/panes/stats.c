/* The statistics: all of them as a list, or the main ones in two rows. */
#include "src/screen/narrate.h"
#include "src/screen/pane.h"
#include "src/screen/queries.h"

enum { SPARKS = 20 };

static ScLabel percent(double share)
{
    return sc_label("%.1f%%", 100 * share);
}

/* The hit ratio over time, as a row of bars. */
static const char *sparkline(ScView *view, ScFigure *figure)
{
    static const gunichar bars[] = U"▁▂▃▄▅▆▇█";
    const ScJournal *journal = sc_session_journal(view->session, sc_session_lane(view->session));
    const uint32_t slices = (uint32_t)MIN(journal->requests, SPARKS);
    g_autoptr(GString) line = g_string_new(NULL);

    for (uint32_t i = 0; i < slices; i++)
        g_string_append_unichar(line, bars[lround(7 * sc_journal_hit_ratio(journal, i, slices))]);
    return sc_figure_text(figure, "%s", line->str);
}

static bool has_revalidations(ScView *view)
{
    return sc_session_obeys_headers(view->session) || sc_view_counters(view)->revalidated > 0;
}

static void add(ScFigure *figure, const char *name, const char *value)
{
    sc_figure_row(figure, NULL);
    sc_figure_add(figure, SC_ROLE_PLAIN, "%s", name);
    sc_figure_add(figure, SC_ROLE_STRONG, "%s", value);
}

static void add_count(ScFigure *figure, const char *name, uint64_t count)
{
    add(figure, name, sc_format_count(count).text);
}

static void add_unless_zero(ScFigure *figure, const char *name, uint64_t count)
{
    if (count > 0)
        add_count(figure, name, count);
}

static void list_outcomes(ScView *view, ScFigure *figure, const ScCounters *counters)
{
    add_unless_zero(figure, "Warm-up, not counted", counters->warm_up);
    add_count(figure, "Hits", counters->hits);
    if (has_revalidations(view))
        add_count(figure, "Revalidated", counters->revalidated);
    add_count(figure, "Misses", counters->misses);
    add_unless_zero(figure, "  expired", counters->expired);
    add_unless_zero(figure, "  uncacheable", counters->uncacheable);
    if (sc_session_config(view->session)->blocklist != NULL)
        add_count(figure, "Blocked", counters->blocked);
    add(figure, "Hit ratio", sc_format_percent(sc_hit_ratio(counters)).text);
    add(figure, "  over time", sparkline(view, figure));
    if (counters->bytes_requested > 0)
        add(figure, "Byte hit ratio", sc_format_percent(sc_byte_hit_ratio(counters)).text);
    if (has_revalidations(view) || sc_view_deed(view) != NULL)
        add(figure, "From the network", sc_format_bytes(counters->network_bytes).text);
    add_count(figure, "Evictions", counters->evictions);
    add_unless_zero(figure, "Too large to store", counters->too_large);
    add_unless_zero(figure, "First visits not stored", counters->first_visits);
    add_unless_zero(figure, "Not admitted", counters->not_admitted);
    add_unless_zero(figure, "Blocklist false alarms", counters->false_alarms);
}

/* With the root at 1. A node at depth d is in d subtrees, so the sizes add up to the same as the
 * depths. */
static double mean_depth(ScView *view)
{
    const ScTree *tree = sc_view_tree(view);
    const uint32_t *sizes = sc_query_sizes(view);
    uint64_t total = 0;

    for (uint32_t slot = 0; slot < tree->slots; slot++)
        total += sizes[slot];
    return (double)total / MAX(sizes[tree->root], 1);
}

static void make_list(ScView *view, ScFigure *figure)
{
    const ScCounters *counters = sc_view_counters(view);

    figure->flows = true;
    sc_figure_column(figure, (ScTableColumn){.stretches = true});
    sc_figure_column(figure, (ScTableColumn){.right = true});
    list_outcomes(view, figure, counters);
    if (sc_view_gate(view) != NULL) {
        add_count(figure, "Negatives", counters->negatives);
        add_count(figure, "False positives", counters->false_positives);
        add_unless_zero(figure, "  once cached", counters->stale_positives);
        add(figure, "  measured", sc_format_percent(sc_fp_rate(counters)).text);
        add(figure, "  predicted", sc_label("%.2f%%", 100 * sc_predicted_fp_rate(counters)).text);
        add_unless_zero(figure, "False negatives", counters->false_negatives);
        add_count(figure, "Collisions", counters->collisions);
        add(figure, "Filter fill", percent(sc_query_fill(view)).text);
    }
    if (sc_view_tree(view) != NULL) {
        add(figure, "Mean tree depth", sc_label("%.2f", mean_depth(view)).text);
        add(figure, "Comparisons a search", sc_label("%.2f", sc_mean_depth(counters)).text);
        add_count(figure, "Rotations", counters->rotations);
    }
}

const ScPane sc_pane_stats = {
    .name = "stats",
    .title = "Statistics",
    .summary = "every counter",
    .kind = &sc_kind_table,
    .placement = SC_PLACE_RIGHT,
    .make = make_list,
};

static void put(ScFigure *figure, const char *name, ScRole role, const char *value)
{
    const bool is_first = sc_figure_row_at(figure, figure->rows->len - 1)->pieces->len == 0;

    sc_figure_add(figure, role, "%s%s", is_first ? "" : "  ", name)->detail =
        sc_figure_text(figure, "%s", value);
}

static void put_outcomes(ScView *view, ScFigure *figure, const ScCounters *counters)
{
    put(figure, "Hits", SC_ROLE_GOOD, sc_format_count(counters->hits).text);
    if (has_revalidations(view))
        put(figure, "Revalidated", SC_ROLE_STRONG, sc_format_count(counters->revalidated).text);
    put(figure, "Misses", SC_ROLE_BAD, sc_format_count(counters->misses).text);
    if (counters->expired > 0)
        put(figure, "expired", SC_ROLE_BAD, sc_format_count(counters->expired).text);
    if (sc_session_config(view->session)->blocklist != NULL)
        put(figure, "Blocked", SC_ROLE_ODD, sc_format_count(counters->blocked).text);
    put(figure, "Hit ratio", SC_ROLE_STRONG, percent(sc_hit_ratio(counters)).text);
    if (counters->bytes_requested > 0)
        put(figure, "by bytes", SC_ROLE_STRONG, percent(sc_byte_hit_ratio(counters)).text);
    if (counters->requests > SPARKS)
        put(figure, "", SC_ROLE_GOOD, sparkline(view, figure));
}

static void put_gate(ScFigure *figure, const ScCounters *counters)
{
    if (counters->false_negatives > 0)
        put(figure, "False negatives", SC_ROLE_ODD,
            sc_format_count(counters->false_negatives).text);
    put(figure, "False positives", SC_ROLE_ODD,
        sc_figure_text(
            figure, "%s (%s, predicted %s)", sc_format_count(counters->false_positives).text,
            percent(sc_fp_rate(counters)).text, percent(sc_predicted_fp_rate(counters)).text));
    put(figure, "Collisions", SC_ROLE_STRONG, sc_format_count(counters->collisions).text);
    put(figure, "Negatives", SC_ROLE_STRONG, sc_format_count(counters->negatives).text);
}

static void make_summary(ScView *view, ScFigure *figure)
{
    const ScCounters *counters = sc_view_counters(view);

    figure->least_rows = 2;
    figure->caption =
        sc_figure_text(figure, "%s, %s%s%s", sc_counted(counters->requests, "request").text,
                       sc_counted(counters->evictions, "eviction").text,
                       counters->warm_up > 0 ? ", after a warm-up of " : "",
                       counters->warm_up > 0 ? sc_format_count(counters->warm_up).text : "");
    sc_figure_row(figure, NULL)->one_line = true;
    put_outcomes(view, figure, counters);
    if (sc_view_gate(view) != NULL) {
        sc_figure_row(figure, NULL)->one_line = true;
        put_gate(figure, counters);
    }
}

const ScPane sc_pane_summary = {
    .name = "summary",
    .title = "Statistics",
    .summary = "hits, misses, false positives and collisions",
    .kind = &sc_kind_words,
    .placement = SC_PLACE_BELOW,
    .make = make_summary,
};
