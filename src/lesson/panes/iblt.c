/* The IBLT's cells, a column for each hash: a cell's number, its count, and the sum of its keys. */
#include "src/lesson/panes.h"

#define SUM_AT 9 /* the column, within a cell's own */

static const ScPeelingPlan *plan_of(const ScView *view)
{
    return &((const ScScene *)view->data)->stage->peeling;
}

static int cell_rows(const ScPeelingPlan *plan)
{
    return (int)((plan->cells + plan->hashes - 1) / plan->hashes);
}

char *sc_peeling_spell_sum(const ScPeeling *peeling, uint64_t cell, uint32_t subtable, int width,
                           bool ascii)
{
    GString *sum = g_string_new(NULL);

    for (guint i = 0; i < peeling->left->len; i++) {
        const ScPeelingKey *key = &g_array_index(peeling->left, ScPeelingKey, i);
        const size_t before = sum->len;

        if (sc_peeling_probe(peeling, key->url, subtable) != cell)
            continue;
        g_string_append(sum, key->sign < 0 ? "-" : before > 0 ? "+" : "");
        sc_text_append_url(sum, key->url, ascii);
        if ((int)sc_text_width(sum->str) > width - 1) {
            g_string_append(g_string_truncate(sum, before), "…");
            break;
        }
    }
    return g_string_free(sum, FALSE);
}

static void draw_cell(const ScView *view, ScArea line, const ScPeeling *peeling, uint64_t cell,
                      uint32_t subtable)
{
    const ScIbltCell *sums = &peeling->table->cells[cell];
    const bool pure = sc_iblt_cell_is_pure(sums);
    const ScRole filled = pure ? SC_ROLE_GOOD : SC_ROLE_STRONG;
    const ScRole role = sc_iblt_cell_is_empty(sums) ? SC_ROLE_FAINT : filled;
    g_autofree char *sum =
        sc_peeling_spell_sum(peeling, cell, subtable, line.width - SUM_AT, view->ascii);

    sc_area_printf(line, 0, 0, SC_ROLE_FAINT, "%3u", (unsigned)cell);
    sc_area_printf(line, 3, 0, role, "%5d", (int)sc_iblt_cell_count(sums));

    const int end = sc_area_write(line, SUM_AT + 1, 0, role, sum);

    if (pure)
        sc_area_write(line, end + 1, 0, SC_ROLE_GOOD, "(pure)");
}

GString *sc_peeling_spell_finding(const ScPeeling *peeling, int sign, bool ascii)
{
    GString *text = g_string_new(sign > 0 ? "Found only in ours:   " : "Found only in theirs: ");

    sc_peeling_append_peeled(text, peeling, sign, ascii);
    return text;
}

static void draw_finding(const ScView *view, ScArea line, const ScPeeling *peeling, int sign)
{
    g_autoptr(GString) text = sc_peeling_spell_finding(peeling, sign, view->ascii);
    g_autofree char *shown = sc_text_shorten(text->str, (uint32_t)MAX(line.width - 2, 4));

    sc_area_write(line, 1, 0, SC_ROLE_STRONG, shown);
}

static void draw(ScView *view, ScArea area)
{
    const ScPeelingPlan *plan = plan_of(view);
    g_autoptr(ScPeeling) peeling = sc_peeling_new(plan, sc_session_cache(view->session));
    const int width = MIN((area.width - 1) / (int)plan->hashes, 40);

    for (uint32_t i = 0; i < plan->hashes; i++) {
        const ScArea column = sc_area_part(area, 1 + (int)i * width, 0, width, area.height);
        const uint64_t first = sc_iblt_subtable(peeling->table, i);

        sc_area_write(column, 0, 0, SC_ROLE_FAINT, "cell count sum");
        for (uint64_t cell = first; cell < sc_iblt_subtable(peeling->table, i + 1); cell++)
            draw_cell(view, sc_area_part(column, 0, 1 + (int)(cell - first), width, 1), peeling,
                      cell, i);
    }
    if (plan->peels > 0) {
        draw_finding(view, sc_area_part(area, 0, cell_rows(plan) + 2, area.width, 1), peeling, 1);
        draw_finding(view, sc_area_part(area, 0, cell_rows(plan) + 3, area.width, 1), peeling, -1);
    }
}

static int rows(ScView *view, G_GNUC_UNUSED int width)
{
    return 1 + cell_rows(plan_of(view)) + (plan_of(view)->peels > 0 ? 3 : 0);
}

static void caption(ScView *view, GString *out)
{
    const ScPeelingPlan *plan = plan_of(view);

    g_string_printf(out, "%s, %u cells, %u hashes",
                    plan->peer != NULL ? "ours minus theirs" : "of our cache", plan->cells,
                    plan->hashes);
}

const ScPane sc_pane_iblt = {
    .name = "iblt",
    .title = "IBLT",
    .placement = SC_PLACE_ABOVE,
    .rows = rows,
    .caption = caption,
    .draw = draw,
};
