/* The cache's entries, with their visits, and who goes next. */
#include "src/screen/pane.h"
#include "src/screen/queries.h"
#include "src/session/label.h"

enum { MOST_ROWS_ASKED = 32, WIDTH_FOR_SIZES = 44, SIZE_COLUMNS = 10, VISITS_COLUMNS = 7 };

static int rows(ScView *view, int width)
{
    (void)width;
    return (int)MIN(sc_query_matches(view), MOST_ROWS_ASKED) + 1;
}

/* The list turns a page at a time, to the one with the cursor. */
static uint32_t first_row(ScView *view, int page)
{
    return view->focus == &sc_pane_entries ? view->row - view->row % (uint32_t)MAX(page, 1) : 0;
}

static int label_width(ScArea area, const ScDetail *entry)
{
    const int visits = (int)strlen(sc_format_count(entry->visits).text);

    if (area.width >= WIDTH_FOR_SIZES && entry->size > 0)
        return area.width - MAX(visits + 2, VISITS_COLUMNS) - SIZE_COLUMNS;
    return area.width - MAX(visits, 2) - 3;
}

static void draw_entry(ScView *view, ScArea line, const ScDetail *entry, ScLabelStart start,
                       bool selected)
{
    const bool is_victim = entry->url == sc_query_victim(view);
    const ScRole role = selected                              ? SC_ROLE_SELECTED
                        : entry->url == sc_view_request(view) ? SC_ROLE_PATH
                        : is_victim                           ? SC_ROLE_BAD
                                                              : SC_ROLE_PLAIN;
    const ScLabel visits = sc_format_count(entry->visits);

    sc_area_fill(line, selected ? role : SC_ROLE_PLAIN, ' ');
    sc_area_put(line, 0, 0, selected || is_victim ? role : SC_ROLE_PLAIN,
                selected    ? U'▸'
                : is_victim ? U'×'
                            : ' ');

    const int width = label_width(line, entry);
    sc_area_write_before(line, line.width - 1, 0, role, visits.text);
    if (line.width >= WIDTH_FOR_SIZES && entry->size > 0)
        sc_area_write_before(line, width + SIZE_COLUMNS, 0, selected ? role : SC_ROLE_FAINT,
                             sc_format_bytes(entry->size).text);
    sc_area_write(line, 1, 0, role, sc_view_label(view, entry->url, start, width).text);
}

static void draw_victim(ScView *view, ScArea line, ScLabelStart start)
{
    const ScUrl *victim = sc_query_victim(view);

    if (victim == NULL)
        return;

    const int x = sc_area_write(line, 0, 0, SC_ROLE_BAD, "×next out: ");
    sc_area_write(line, x, 0, SC_ROLE_BAD, sc_view_label(view, victim, start, line.width - x).text);
}

static void draw(ScView *view, ScArea area)
{
    const uint32_t matches = sc_query_matches(view);
    const int page = MAX(area.height - 1, 1);

    if (matches == 0) {
        sc_area_write(area, 1, 0, SC_ROLE_FAINT, view->search != NULL ? "No match." : "Empty.");
        return;
    }
    view->row = MIN(view->row, matches - 1);

    const uint32_t first = first_row(view, page);
    const int shown = (int)MIN(matches - first, (uint32_t)page);
    ScLabelStart start = SC_FROM_HOST;
    for (int y = 0; y < shown; y++) {
        const ScDetail *entry = sc_query_entry(view, first + (uint32_t)y);

        if (!sc_url_fits(entry->url, label_width(area, entry), view->ascii))
            start = SC_FROM_SITE;
    }
    for (int y = 0; y < shown; y++)
        draw_entry(view, sc_area_part(area, 0, y, area.width, 1),
                   sc_query_entry(view, first + (uint32_t)y), start,
                   view->focus == &sc_pane_entries && first + (uint32_t)y == view->row);
    draw_victim(view, sc_area_part(area, 0, shown, area.width, 1), start);
}

static void caption(ScView *view, GString *out)
{
    const ScStore *store = sc_cache_store(sc_session_cache(view->session));

    if (view->search != NULL) {
        g_string_printf(out, "%s with /", sc_format_count(sc_query_matches(view)).text);
        sc_text_append_escaped(out, view->search, strlen(view->search), view->ascii);
    } else if (store->in_bytes) {
        g_string_printf(out, "%s", sc_format_bytes(store->used).text);
    } else {
        g_string_printf(out, "%s/%s", sc_format_count(store->used).text,
                        sc_format_count(store->capacity).text);
    }
    if (view->roomy)
        g_string_append(out, view->order == SC_BY_VISITS ? ", top first" : ", latest first");
    g_string_append(out, view->order == SC_BY_VISITS ? "\tvisits↓" : "\tvisits");
}

static void click(ScView *view, ScArea area, int x, int y)
{
    (void)x;
    view->row = first_row(view, area.height - 1) + (uint32_t)y;
}

const ScPane sc_pane_entries = {
    .name = "entries",
    .title = "Cache",
    .placement = SC_PLACE_RIGHT,
    .rows = rows,
    .caption = caption,
    .draw = draw,
    .click = click,
};
