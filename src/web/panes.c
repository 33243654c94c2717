/* Panes for the page: words as HTML, and the names of those that it is to ask for as SVG. */
#include "src/figure/plot.h"
#include "src/web/output.h"

void sc_write_lines(ScJson *json, const char *key, const char *text)
{
    g_autofree char *trimmed = g_strchomp(g_strdup(text));
    g_auto(GStrv) lines = g_strsplit(trimmed, "\n", -1);

    sc_json_begin_array(json, key);
    for (char **line = lines; *line != NULL; line++)
        sc_json_string(json, NULL, *line);
    sc_json_end_array(json);
}

void sc_write_words(ScJson *json, const char *key, const ScFigure *words)
{
    g_autofree char *html = sc_words_html(words);

    sc_write_lines(json, key, html);
}

static void write_steps(ScJson *json, ScView *view)
{
    uint32_t place = 0;

    sc_json_begin_object(json, "steps");
    sc_json_count(json, "count", sc_view_count_steps(view, &place));
    sc_json_count(json, "before", sc_view_next_step(view, false));
    sc_json_count(json, "after", sc_view_next_step(view, true));
    sc_json_end_object(json);
}

/* These have places of their own on the page. The owners have one only while something is picked,
 * as it lies over the picture. */
static bool is_told(const ScView *view, const ScPane *pane)
{
    return pane == &sc_pane_verdict || pane == &sc_pane_page ||
           (pane == &sc_pane_owners && (view->picked != NULL || view->cell != SC_NO_CELL));
}

void sc_write_scene(ScJson *json, ScView *view, const ScPane *const *panes)
{
    sc_json_begin_object(json, "scene");
    for (const ScPane *const *pane = panes; *pane != NULL; pane++) {
        if (!is_told(view, *pane))
            continue;

        g_autoptr(ScFigure) figure = sc_pane_figure(*pane, view);
        sc_json_begin_object(json, (*pane)->name);
        if (figure->title != NULL) {
            sc_figure_row(figure, NULL);
            sc_figure_add(figure, SC_ROLE_TITLE, "%s %s", figure->title,
                          figure->caption != NULL ? figure->caption : "");
            g_ptr_array_insert(figure->rows, 0,
                               g_ptr_array_steal_index(figure->rows, figure->rows->len - 1));
        }
        sc_write_words(json, "html", figure);
        sc_json_string(json, "note", figure->note != NULL ? figure->note : "");
        sc_json_end_object(json);
    }
    sc_json_begin_array(json, "pictures");
    for (const ScPane *const *pane = panes; *pane != NULL; pane++)
        if (!is_told(view, *pane))
            sc_json_string(json, NULL, (*pane)->name);
    sc_json_end_array(json);
    write_steps(json, view);
    sc_json_end_object(json);
}
