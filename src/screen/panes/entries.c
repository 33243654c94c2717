/* The cache's entries, with their visits; who has just gone, and who goes next. */
#include "src/screen/narrate.h"
#include "src/screen/pane.h"
#include "src/screen/queries.h"

/* A long list is given a page at a time. Any shorter page divides this one. */
enum { PAGE = 240, MOST_ROWS_ASKED = 32 };

static void add_entry(ScView *view, ScFigure *table, const ScDetail *entry, bool has_sizes)
{
    ScPieces *row = sc_figure_row(table, NULL);

    row->marks = sc_view_add_key(view, table, entry->url)->marks & SC_AS_PICKED;
    if (has_sizes)
        sc_figure_add(table, SC_ROLE_FAINT, "%s", sc_format_bytes(entry->size).text);
    sc_figure_add(table, SC_ROLE_PLAIN, "%s", sc_format_count(entry->visits).text);
}

static void add_line(ScView *view, ScFigure *words, const char *name, const ScUrl *url)
{
    sc_figure_row(words, NULL)->one_line = true;
    sc_figure_add(words, SC_ROLE_FAINT, "%s: ", name);
    sc_view_add_key(view, words, url)->marks &= SC_AS_EVICTED | SC_AS_NEXT_OUT;
}

static const char *caption_of(ScView *view, ScFigure *figure)
{
    const ScStore *store = sc_cache_store(sc_view_cache(view));

    if (view->search != NULL)
        return sc_figure_text(figure, "%s with /%s", sc_format_count(sc_query_matches(view)).text,
                              sc_view_escape(view, figure, view->search));
    if (store->in_bytes)
        return sc_figure_text(figure, "%s", sc_format_bytes(store->used).text);
    return sc_figure_text(figure, "%s/%s", sc_format_count(store->used).text,
                          sc_format_count(store->capacity).text);
}

static void make(ScView *view, ScFigure *figure)
{
    const uint32_t matches = sc_query_matches(view);
    const uint32_t first = sc_query_row_of(view, view->picked) / PAGE * PAGE;
    const ScUrl *evicted[SC_RECEIPT_EVICTED];

    figure->caption = caption_of(view, figure);
    if (matches == 0) {
        sc_figure_say(figure, view->search != NULL ? "No match." : "Empty.");
        return;
    }

    ScFigure *table = sc_figure_add_part(figure, sc_figure_new(&sc_kind_table));
    ScFigure *words = sc_figure_add_part(figure, sc_figure_new(&sc_kind_words));
    const bool has_sizes = sc_script_catalog(sc_session_script(view->session))->has_sizes;

    figure->most_rows = MOST_ROWS_ASKED;
    figure->note = view->order == SC_BY_VISITS ? "most visits first" : "latest first, with visits";
    sc_figure_column(table, (ScTableColumn){.stretches = true});
    if (has_sizes)
        sc_figure_column(table, (ScTableColumn){.right = true, .optional = true});
    sc_figure_column(table, (ScTableColumn){.right = true});
    for (uint32_t row = first; row < MIN(matches, first + PAGE); row++)
        add_entry(view, table, sc_query_entry(view, row), has_sizes);
    if (sc_view_evicted(view, evicted) > 0)
        add_line(view, words, "evicted", evicted[0]);
    if (sc_query_victim(view) != NULL)
        add_line(view, words, "next out", sc_query_victim(view));
}

const ScPane sc_pane_entries = {
    .name = "entries",
    .title = "Cache",
    .summary = "the entries, with their visits",
    .kind = &sc_kind_stack,
    .placement = SC_PLACE_RIGHT,
    .make = make,
};
