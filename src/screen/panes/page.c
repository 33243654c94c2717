/* The browser's tab: the page's title and its numbered links; or, in a blank tab, the sites. */
#include "src/screen/narrate.h"
#include "src/screen/pane.h"

enum { MOST_LINKS = 20, MOST_TITLE_COLUMNS = 40 };

static void add_sites(ScView *view, ScFigure *figure)
{
    const GPtrArray *homes = sc_session_sites(view->session)->homes;

    sc_figure_add(figure, SC_ROLE_PLAIN, "Open a site:");
    for (guint i = 0; i < MIN(homes->len, MOST_LINKS); i++) {
        const char *url = ((const ScSiteFile *)homes->pdata[i])->url;
        const char *host = strstr(url, "://") + strlen("://");
        g_autofree char *name =
            g_strndup(host, strlen(host) - (g_str_has_suffix(host, "/") ? 1 : 0));

        sc_figure_add(figure, SC_ROLE_PLAIN, "  ");
        sc_figure_add(figure, SC_ROLE_KEY, "%s", sc_view_escape(view, figure, name))->action =
            sc_figure_text(figure, "do=open %s", url);
    }
}

static void add_page(ScView *view, ScFigure *figure, const ScResponse *page)
{
    const char *title =
        page->file != NULL && page->file->title != NULL ? page->file->title : page->url;
    g_autofree char *shortened =
        sc_text_shorten(sc_view_escape(view, figure, title), MOST_TITLE_COLUMNS);

    sc_figure_add(figure, SC_ROLE_TITLE, "%s", shortened);
    for (guint i = 0; i < MIN(page->links->len, MOST_LINKS); i++) {
        const char *text =
            sc_view_escape(view, figure, g_array_index(page->links, ScSiteLink, i).text);

        sc_figure_add(figure, SC_ROLE_PLAIN, "  ");
        sc_figure_add(figure, SC_ROLE_KEY, "[%u] %s", i + 1, text)->action =
            sc_figure_text(figure, "do=click %u", i + 1);
    }
}

/* "0:10:00" or "day 2, 0:10:00", for @time since the start. */
static ScLabel format_clock(int64_t time)
{
    const int64_t seconds = time / G_USEC_PER_SEC;
    const ScLabel hours = sc_label("%d:%02d:%02d", (int)(seconds / 3600 % 24),
                                   (int)(seconds / 60 % 60), (int)(seconds % 60));

    return time < G_TIME_SPAN_DAY
               ? hours
               : sc_label("day %d, %s", (int)(time / G_TIME_SPAN_DAY) + 1, hours.text);
}

static void make(ScView *view, ScFigure *figure)
{
    const ScDeed *deed = sc_view_deed(view);

    figure->most_rows = view->roomy ? 3 : 2;
    if (deed == NULL || deed->page == NULL)
        add_sites(view, figure);
    else
        add_page(view, figure, deed->page);
    if (deed == NULL)
        return;
    figure->note = sc_figure_text(
        figure, "clock %s", format_clock(deed->time - sc_session_sites(view->session)->start).text);
    if (deed->missing == NULL && !deed->runs_old_code)
        return;
    sc_figure_row(figure, NULL);
    sc_figure_add(figure, deed->missing != NULL ? SC_ROLE_BAD_BADGE : SC_ROLE_ODD_BADGE,
                  deed->missing != NULL ? "BROKEN" : "OLD CODE");
    sc_figure_add(figure, SC_ROLE_PLAIN,
                  deed->missing != NULL
                      ? " This old page asked for a file that the deploy took away."
                      : " The server has a newer version than the visitor is running.");
}

/* Someone who only types keys has no use for it. */
static bool is_due(ScView *view)
{
    const ScScript *script = sc_session_script(view->session);

    return !sc_script_has_trace(script) &&
           (sc_view_deed(view) != NULL || sc_session_position(view->session) == 0);
}

const ScPane sc_pane_page = {
    .name = "page",
    .summary = "the page that is open, with its links",
    .kind = &sc_kind_words,
    .make = make,
    .is_due = is_due,
};
