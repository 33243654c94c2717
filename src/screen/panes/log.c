/* The latest requests, newest first. */
#include "src/screen/narrate.h"
#include "src/screen/private.h"
#include "src/session/label.h"

enum { ROWS_ASKED = 10, FEW_ROWS = 5, WORD_COLUMNS = 15 };

static const ScJournal *journal_of(const ScView *view)
{
    return sc_session_journal(view->session, sc_session_lane(view->session));
}

static int rows(ScView *view, int width)
{
    (void)width;
    return view->roomy ? ROWS_ASKED : (int)CLAMP(journal_of(view)->count, 1, ROWS_ASKED);
}

static void draw_remark(ScView *view, ScArea area, const ScTurn *turn)
{
    g_autoptr(GString) remark = g_string_new(NULL);

    if (turn->action.kind == SC_ACTION_VISIT && turn->evicted_count > 0) {
        g_string_append(remark, "evicted ");
        sc_narrate_evicted(view, turn, area.width - (int)remark->len, remark);
        g_string_append(remark, "  ");
    }
    sc_text_append_escaped(remark, turn->reason, strlen(turn->reason), view->ascii);
    sc_area_write(area, 0, 0, SC_ROLE_FAINT, remark->str);
}

static void draw(ScView *view, ScArea area)
{
    const ScJournal *journal = journal_of(view);
    const int word = (int)strlen(sc_format_count(journal->visits).text) + 2;
    const int url = word + WORD_COLUMNS;
    const int room = (area.width - url) * (sc_session_config(view->session)->browser ? 4 : 5) / 9;

    if (journal->count == 0)
        sc_area_write(area, 1, 0, SC_ROLE_FAINT, "None yet.");
    for (int y = 0; y < area.height; y++) {
        const ScTurn *turn = sc_journal_turn(journal, (uint64_t)y);

        if (turn == NULL)
            return;

        const ScHeadline headline = sc_turn_headline(turn);
        if (turn->action.kind == SC_ACTION_VISIT)
            sc_area_write_before(area, word - 1, y, SC_ROLE_FAINT, sc_format_count(turn->n).text);
        sc_area_write(area, word, y, headline.role, headline.word);
        if (turn->action.request.url != NULL)
            sc_area_write(area, url, y, y == 0 ? SC_ROLE_STRONG : SC_ROLE_PLAIN,
                          sc_view_label(view, turn->action.request.url, SC_FROM_HOST, room).text);
        draw_remark(view, sc_area_part(area, url + room + 1, y, area.width, 1), turn);
    }
}

const ScPane sc_pane_log = {
    .name = "log",
    .title = "Recent requests",
    .placement = SC_PLACE_LEFT,
    .rows = rows,
    .draw = draw,
};

static int few_rows(ScView *view, int width)
{
    (void)view;
    (void)width;
    return FEW_ROWS;
}

const ScPane sc_pane_short_log = {
    .name = "short-log",
    .title = "Recent requests",
    .placement = SC_PLACE_LEFT,
    .rows = few_rows,
    .draw = draw,
};
