/* Several policies on the same requests: a row each, with its latest outcomes. */
#include "src/screen/narrate.h"
#include "src/screen/pane.h"

enum { MOST_NAME_COLUMNS = 20 };

static const char *name_of(const ScView *view, uint32_t lane)
{
    return sc_simulation_config(sc_session_simulation(view->session, lane))->policy.label;
}

static const ScCounters *counters_of(const ScView *view, uint32_t lane)
{
    return sc_simulation_counters(sc_session_simulation(view->session, lane));
}

static int rows(ScView *view, int width)
{
    (void)width;
    return (int)sc_session_lanes(view->session);
}

/* Oldest on the left. Where the policies agree it is faint, and in lower case. */
static void draw_outcomes(const ScView *view, ScArea line, uint32_t lane)
{
    const ScJournal *journal = sc_session_journal(view->session, lane);
    const int count = (int)MIN(MIN(journal->count, SC_JOURNAL_TURNS), (uint64_t)line.width);

    for (int age = 0; age < count; age++) {
        const ScTurn *turn = sc_journal_turn(journal, (uint64_t)age);
        const bool differ = sc_session_lanes_differ(view->session, (uint64_t)age);
        const char letter = sc_outcome_name(turn->outcome)[0];

        if (turn->action.kind != SC_ACTION_VISIT)
            sc_area_put(line, count - 1 - age, 0, SC_ROLE_FAINT, U'│');
        else if (differ)
            sc_area_put(line, count - 1 - age, 0,
                        turn->outcome == SC_MISS ? SC_ROLE_BAD_BADGE : SC_ROLE_GOOD_BADGE,
                        (gunichar)g_ascii_toupper(letter));
        else
            sc_area_put(line, count - 1 - age, 0, SC_ROLE_FAINT,
                        turn->outcome == SC_MISS ? U'·' : (gunichar)letter);
    }
}

static void draw(ScView *view, ScArea area)
{
    const uint32_t lanes = sc_session_lanes(view->session);
    uint64_t most_hits = 0;
    int name_width = 0;

    for (uint32_t lane = 0; lane < lanes; lane++) {
        most_hits = MAX(most_hits, counters_of(view, lane)->hits);
        name_width = MAX(name_width, MIN((int)strlen(name_of(view, lane)), MOST_NAME_COLUMNS));
    }
    for (uint32_t lane = 0; lane < lanes; lane++) {
        const ScCounters *counters = counters_of(view, lane);
        const ScArea line = sc_area_part(area, 0, (int)lane, area.width, 1);
        const ScTurn *turn = sc_journal_turn(sc_session_journal(view->session, lane), 0);
        const bool shown = lane == sc_session_lane(view->session);
        g_autofree char *name =
            sc_text_escape(name_of(view, lane), strlen(name_of(view, lane)), view->ascii);
        const int word = area.width - (int)strlen(" REVALIDATED");

        sc_area_printf(sc_area_part(line, 0, 0, name_width + 1, 1), 0, 0,
                       shown ? SC_ROLE_TITLE : SC_ROLE_PLAIN, "%s%s", shown ? "▸" : " ", name);

        const int x = sc_area_printf(
            line, name_width + 2, 0, counters->hits == most_hits ? SC_ROLE_GOOD : SC_ROLE_PLAIN,
            "%*s hit%-1s %5.1f%%", (int)strlen(sc_format_count(most_hits).text),
            sc_format_count(counters->hits).text, sc_plural(counters->hits),
            100 * sc_hit_ratio(counters));
        draw_outcomes(view, sc_area_part(line, x + 2, 0, word - x - 3, 1), lane);
        if (turn != NULL && turn->action.kind == SC_ACTION_VISIT) {
            g_autofree char *outcome = g_ascii_strup(sc_outcome_name(turn->outcome), -1);

            sc_area_write(line, MAX(word, x + 1), 0,
                          turn->outcome == SC_MISS ? SC_ROLE_BAD : SC_ROLE_GOOD, outcome);
        }
    }
}

static void caption(ScView *view, GString *out)
{
    (void)view;
    g_string_assign(out, "on the same requests\th hit  · miss  H M they disagree");
}

static void click(ScView *view, ScArea area, int x, int y)
{
    (void)area;
    (void)x;
    sc_view_return(view);
    sc_session_show_lane(view->session, (uint32_t)y);
}

const ScPane sc_pane_race = {
    .name = "race",
    .title = "Race",
    .placement = SC_PLACE_ABOVE,
    .rows = rows,
    .caption = caption,
    .draw = draw,
    .click = click,
};
