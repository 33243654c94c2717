/* The screen's panes as JSON. One that the table here lacks is given as the text that it draws. */
#include "src/screen/narrate.h"
#include "src/session/label.h"
#include "src/web/output.h"

static const struct {
    const ScPane *pane;
    const char *kind; /* which of the script's drawings it is for */
    void (*write)(const ScSketch *sketch);
} writers[] = {
    {&sc_pane_filter, "filter", sc_write_filter},
    {&sc_pane_tree, "tree", sc_write_tree},
    {&sc_pane_entries, "entries", sc_write_entries},
    {&sc_pane_owners, "owners", sc_write_owners},
    {&sc_pane_stats, "stats", sc_write_stats},
    {&sc_pane_summary, "stats", sc_write_summary},
    {&sc_pane_policy, "queues", sc_write_queues},
    {&sc_pane_race, "race", sc_write_race},
    {&sc_pane_log, "log", sc_write_log},
    {&sc_pane_table, "table", sc_write_table},
    {&sc_pane_iblt, "table", sc_write_iblt},
    {&sc_pane_tiers, "table", sc_write_tiers},
    {&sc_pane_two_trees, "trees", sc_write_two_trees},
};

static void write_verdict(ScView *view, const ScVerdictText *text, void *data)
{
    ScJson *json = data;

    sc_json_begin_object(json, "verdict");
    sc_json_string(json, "word", text->word);
    sc_write_tone(json, text->badge);
    sc_json_string(json, "url",
                   text->url != NULL ? sc_url_in_full(text->url, SC_LABEL_COLUMNS, false).text
                                     : "");
    sc_json_string(json, "note", text->note);
    sc_write_lines(json, "sentences", text->sentence);
    sc_json_count(json, "frame", sc_view_moment(view) != NULL ? view->step : 0);
    sc_json_count(
        json, "frames",
        sc_view_request(view) != NULL ? sc_moments_count(sc_session_moments(view->session)) : 0);
    sc_json_end_object(json);
}

/* The caption, without the legend of the terminal's marks. */
static void write_caption(const ScSketch *sketch, const ScPane *pane)
{
    g_autoptr(GString) caption = g_string_new(NULL);

    if (pane->caption != NULL)
        pane->caption(sketch->view, caption);
    g_string_truncate(caption, strcspn(caption->str, "\t"));
    sc_json_string(sketch->json, "caption", caption->str);
}

static void write_body(const ScSketch *sketch, const ScPane *pane)
{
    for (size_t i = 0; i < G_N_ELEMENTS(writers); i++) {
        if (writers[i].pane == pane) {
            sc_json_string(sketch->json, "kind", writers[i].kind);
            writers[i].write(sketch);
            return;
        }
    }

    g_autoptr(ScCanvas) canvas =
        sc_canvas_new(SC_LESSON_COLUMNS, pane->rows(sketch->view, SC_LESSON_COLUMNS), false);

    pane->draw(sketch->view, sc_canvas_area(canvas));

    g_autofree char *text = sc_canvas_text(canvas);

    sc_json_string(sketch->json, "kind", "text");
    sc_write_lines(sketch->json, "lines", text);
}

void sc_write_panes(const ScSketch *sketch, const ScPane *const *panes)
{
    ScJson *json = sketch->json;

    for (const ScPane *const *pane = panes; *pane != NULL; pane++) {
        if (*pane == &sc_pane_verdict)
            sc_view_tell(sketch->view, write_verdict, json);
    }
    sc_write_pick(sketch);
    sc_json_begin_array(json, "panes");
    for (const ScPane *const *pane = panes; *pane != NULL; pane++) {
        if (*pane == &sc_pane_verdict)
            continue;
        sc_json_begin_object(json, NULL);
        sc_json_string(json, "name", (*pane)->name);
        sc_json_string(json, "title", (*pane)->title != NULL ? (*pane)->title : "");
        write_caption(sketch, *pane);
        write_body(sketch, *pane);
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
}
