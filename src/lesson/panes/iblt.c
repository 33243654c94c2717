/* The IBLT's cells, a table for each hash: a cell's number, its count, and the sum of its keys. */
#include "src/lesson/panes.h"

#define SUM_COLUMNS 14

/* "a+b-c", with "…" after the terms that fit. */
static GString *spell_sum(const ScView *view, const ScPeeling *peeling, uint64_t cell,
                          uint32_t subtable)
{
    GString *sum = g_string_new(NULL);

    for (guint i = 0; i < peeling->left->len; i++) {
        const ScPeelingKey *key = &g_array_index(peeling->left, ScPeelingKey, i);
        const size_t before = sum->len;

        if (sc_peeling_probe(peeling, key->url, subtable) != cell)
            continue;
        g_string_append(sum, key->sign < 0 ? "-" : before > 0 ? "+" : "");
        sc_text_append_url(sum, key->url, view->ascii);
        if (before > 0 && sc_text_width(sum->str) >= SUM_COLUMNS)
            return g_string_append(g_string_truncate(sum, before), "…");
    }
    return sum;
}

static void add_subtable(const ScView *view, const ScPeeling *peeling, uint32_t index,
                         ScFigure *table)
{
    sc_figure_column(table, (ScTableColumn){.title = "cell", .right = true});
    sc_figure_column(table, (ScTableColumn){.title = "count", .right = true});
    sc_figure_column(table, (ScTableColumn){.title = "sum", .stretches = true});
    for (uint64_t cell = sc_iblt_subtable(peeling->table, index);
         cell < sc_iblt_subtable(peeling->table, index + 1); cell++) {
        const ScIbltCell *sums = &peeling->table->cells[cell];
        const bool pure = sc_iblt_cell_is_pure(sums);
        const ScRole role = pure                          ? SC_ROLE_GOOD
                            : sc_iblt_cell_is_empty(sums) ? SC_ROLE_FAINT
                                                          : SC_ROLE_STRONG;
        g_autoptr(GString) sum = spell_sum(view, peeling, cell, index);

        sc_figure_row(table, NULL);
        sc_figure_add(table, SC_ROLE_FAINT, "%u", (unsigned)cell);
        sc_figure_add(table, role, "%d", (int)sc_iblt_cell_count(sums));
        sc_figure_add(table, role, "%s%s", sum->str, pure ? " (pure)" : "");
    }
}

static void add_finding(const ScView *view, const ScPeeling *peeling, int sign, ScFigure *words)
{
    g_autoptr(GString) keys = g_string_new(NULL);

    sc_peeling_append_peeled(keys, peeling, sign, view->ascii);
    sc_figure_row(words, NULL)->one_line = true;
    sc_figure_add(words, SC_ROLE_STRONG, "Found only in %s: %s", sign > 0 ? "ours" : "theirs",
                  keys->str);
}

static void make(ScView *view, ScFigure *figure)
{
    const ScPeelingPlan *plan = &((const ScScene *)view->data)->stage->peeling;
    g_autoptr(ScPeeling) peeling = sc_peeling_new(plan, sc_view_cache(view));
    ScFigure *tables = sc_figure_add_part(figure, sc_figure_new(&sc_kind_abreast));

    figure->caption = sc_figure_text(figure, "%s, %u cells, %u hashes",
                                     plan->peer != NULL ? "ours minus theirs" : "of our cache",
                                     plan->cells, plan->hashes);
    for (uint32_t i = 0; i < plan->hashes; i++)
        add_subtable(view, peeling, i, sc_figure_add_part(tables, sc_figure_new(&sc_kind_table)));
    if (plan->peels > 0) {
        ScFigure *words = sc_figure_add_part(figure, sc_figure_new(&sc_kind_words));

        add_finding(view, peeling, 1, words);
        add_finding(view, peeling, -1, words);
    }
}

const ScPane sc_pane_iblt = {.name = "iblt", .title = "IBLT", .kind = &sc_kind_stack, .make = make};
