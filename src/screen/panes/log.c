/* The latest requests, newest first. */
#include "src/screen/narrate.h"
#include "src/screen/pane.h"

enum { MOST_LISTED = 60, ROWS_ASKED = 10 };

static void add_receipt(ScView *view, ScFigure *figure, const ScReceipt *receipt)
{
    const ScHeadline headline = sc_receipt_headline(receipt);
    const ScAction *action = &receipt->action;
    g_autoptr(GString) remark = g_string_new(NULL);

    sc_figure_row(figure, NULL);
    sc_figure_add(figure, SC_ROLE_FAINT, "%s",
                  action->kind == SC_ACTION_VISIT ? sc_format_count(receipt->n).text : "");
    sc_figure_add(figure, headline.role, "%s", headline.word);
    if (action->request.url != NULL)
        sc_figure_add(figure, figure->rows->len == 1 ? SC_ROLE_STRONG : SC_ROLE_PLAIN, "%s",
                      sc_view_label(view, action->request.url).text);
    else
        sc_figure_add(figure, SC_ROLE_PLAIN, "%s",
                      action->kind == SC_ACTION_NOTE
                          ? sc_view_escape(view, figure, action->deed->argument)
                          : "");
    if (action->kind == SC_ACTION_VISIT && receipt->evicted_count > 0) {
        g_string_append(remark, "evicted ");
        sc_narrate_evicted(view, receipt, remark);
        g_string_append(remark, receipt->reason[0] != '\0' ? "; " : "");
    }
    sc_figure_add(figure, SC_ROLE_FAINT, "%s%s", remark->str,
                  sc_view_escape(view, figure, receipt->reason));
}

static void make(ScView *view, ScFigure *figure)
{
    const uint32_t lane = sc_session_lane(view->session);

    sc_figure_column(figure, (ScTableColumn){.right = true});
    sc_figure_column(figure, (ScTableColumn){0});
    sc_figure_column(figure, (ScTableColumn){.stretches = true});
    sc_figure_column(figure, (ScTableColumn){.stretches = true});
    for (uint64_t age = 0; age < MOST_LISTED && sc_view_receipt(view, lane, age) != NULL; age++)
        add_receipt(view, figure, sc_view_receipt(view, lane, age));
    if (figure->rows->len == 0)
        sc_figure_say(figure, "None yet.");
    figure->most_rows = ROWS_ASKED;
    figure->least_rows = view->roomy ? ROWS_ASKED : 1;
}

const ScPane sc_pane_log = {
    .name = "log",
    .title = "Recent requests",
    .summary = "the latest requests, and what they evicted",
    .kind = &sc_kind_table,
    .placement = SC_PLACE_LEFT,
    .make = make,
};
