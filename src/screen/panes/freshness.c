/* How long each entry stays fresh, on a timeline with the clock as a line across it. */
#include "cache/http/stored.h"
#include "src/screen/narrate.h"
#include "src/screen/pane.h"
#include "src/screen/queries.h"

enum { MOST_LISTED = 100 };

typedef struct {
    const ScUrl *url;
    int64_t from;  /* when it came, or was last found unchanged */
    int64_t until; /* when it goes stale */
    char basis[64];
} Life;

static int64_t time_now(ScView *view)
{
    const ScReceipt *receipt = sc_session_receipt(view->session);

    return receipt != NULL ? receipt->action.request.time : sc_session_sites(view->session)->start;
}

static GArray *list_lives(ScView *view)
{
    GArray *lives = g_array_new(FALSE, FALSE, sizeof(Life));

    for (uint32_t row = 0; row < MIN(sc_query_matches(view), MOST_LISTED); row++) {
        const ScDetail *entry = sc_query_entry(view, row);
        const ScStored *stored = entry->stored;

        if (stored == NULL)
            continue;

        Life life = {.url = entry->url, .from = stored->arrived};
        life.until = life.from + MAX(stored->freshness.lifetime - stored->freshness.initial_age, 0);
        sc_freshness_describe(&stored->freshness, life.basis, sizeof life.basis);
        g_array_append_val(lives, life);
    }
    return lives;
}

static void add_life(ScView *view, ScFigure *figure, const Life *life, int64_t start, double span)
{
    const int64_t now = time_now(view);
    const double left = (double)(life->until - now) / G_USEC_PER_SEC;
    const double until = fmin((double)(life->until - start) / span, 1);

    sc_figure_row(figure, NULL);
    sc_figure_add(figure, SC_ROLE_PLAIN, "%s", sc_view_label(view, life->url).text);
    if (left > 0)
        sc_figure_add(figure, SC_ROLE_GOOD, "fresh, %s left", sc_format_duration(left).text);
    else
        sc_figure_add(figure, SC_ROLE_ODD, life->until == life->from ? "always asks" : "stale");
    sc_figure_add(figure, SC_ROLE_FAINT, "%s", sc_view_escape(view, figure, life->basis));

    ScPiece *bar = sc_figure_add(figure, SC_ROLE_GOOD, "%s", "");
    bar->bar = (ScStretch){(double)(life->from - start) / span, until};
    bar->pale = (ScStretch){until, 1};
}

static void make(ScView *view, ScFigure *figure)
{
    g_autoptr(GArray) lives = list_lives(view);
    const int64_t now = time_now(view);
    int64_t start = now;
    int64_t next_expiry = INT64_MAX;

    if (lives->len == 0) {
        sc_figure_say(figure, "No entry has headers.");
        return;
    }
    for (guint i = 0; i < lives->len; i++) {
        const Life *life = &g_array_index(lives, Life, i);

        start = MIN(start, life->from);
        next_expiry = life->until > now ? MIN(next_expiry, life->until) : next_expiry;
    }

    /* It reaches past the next entry to go stale, unless that would leave the past no room. */
    const double past = (double)(now - start);
    const double ahead = next_expiry == INT64_MAX ? 0 : (double)(next_expiry - now);
    const double span =
        fmax(1.3 * (past + (past > 0 ? fmin(ahead, past) : ahead)), G_TIME_SPAN_MINUTE);

    figure->caption = sc_figure_text(figure, "over %s; the line is now",
                                     sc_format_duration(span / G_USEC_PER_SEC).text);
    figure->note = "solid while fresh";
    sc_figure_column(figure, (ScTableColumn){.stretches = true});
    sc_figure_column(figure, (ScTableColumn){0});
    sc_figure_column(figure, (ScTableColumn){.optional = true});
    sc_figure_column(figure, (ScTableColumn){.bars = true, .now = fmax(past / span, 0.001)});
    for (guint i = 0; i < lives->len; i++)
        add_life(view, figure, &g_array_index(lives, Life, i), start, span);
}

const ScPane sc_pane_freshness = {
    .name = "freshness",
    .title = "Freshness",
    .summary = "how long each copy may be used without asking",
    .kind = &sc_kind_table,
    .make = make,
};
