#include "src/cli/screen.h"
#include "src/figure/plot.h"
#include "src/screen/narrate.h"
#include "src/screen/pane.h"
#include "src/session/moves.h"
#include "src/session/tree-text.h"
#include "src/util/json.h"
#include "src/util/output.h"

enum { TEXT_COLUMNS = 100, COLUMNS_A_REQUEST = 6, WIDEST = 20000, MOST_FRAMES_LISTED = 1000 };

static const ScOption options[] = {
    {.name = "output",
     .letter = 'o',
     .value = "FILE",
     .help = "write .svg, .png, .pdf, or TikZ in .tex"},
    {.name = "clean", .help = "leave out the title and the marks, as for an exam"},
    {.name = "steps", .help = "show each step of the last move, in a row", .minor = true},
    {.name = "step", .value = "N", .help = "show only that step of it", .minor = true},
    {.name = "at",
     .value = "N",
     .help = "stop the trace after N requests, not at its end",
     .minor = true},
    {.name = "width",
     .value = "N",
     .help = "the most columns of text, or pixels of a picture",
     .minor = true},
    {.name = "json", .help = "print the tree, or the frames table, as JSON", .minor = true},
    {0},
};

static void write_frames(ScJson *json, ScView *view)
{
    g_autoptr(ScFrameTable) table = sc_view_frame_table(view, UINT32_MAX);

    sc_json_count(json, "misses", table->faults);
    sc_json_begin_array(json, "frames");
    for (const GList *link = table->columns.head; link != NULL; link = link->next) {
        const GArray *frames = ((const ScFrameColumn *)link->data)->frames;
        guint used = frames->len;

        while (used > 0 && g_array_index(frames, ScFrame, used - 1).url == NULL)
            used--;
        sc_json_begin_array(json, NULL);
        for (guint i = 0; i < used; i++) {
            const ScUrl *url = g_array_index(frames, ScFrame, i).url;

            sc_json_string(json, NULL,
                           url != NULL ? sc_url_in_full(url, SC_LABEL_COLUMNS, false).text : NULL);
        }
        sc_json_end_array(json);
    }
    sc_json_end_array(json);
}

static bool print_json(const ScPane *pane, ScView *view, GError **error)
{
    if (pane != &sc_pane_frames && (pane != &sc_pane_tree || sc_view_tree(view) == NULL))
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "--json is for the panes frames and tree, and a tree needs --index splay");
    if (pane == &sc_pane_frames &&
        sc_cache_store(sc_view_cache(view))->residents > MOST_FRAMES_LISTED)
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "--json lists at most 1,000 frames; lower the capacity");

    g_autoptr(ScJson) json = sc_json_new(stdout);
    sc_json_begin_object(json, NULL);
    sc_json_count(json, "schema", 1);
    if (pane == &sc_pane_frames) {
        write_frames(json, view);
    } else {
        g_autofree char *tree = sc_tree_spell(sc_view_tree(view));

        sc_json_string(json, "tree", tree);
    }
    sc_json_end_object(json);
    return true;
}

/* Steps that do not fit a line of text go below each other. */
static void print_text(ScFigure *figure, bool steps, int width, bool ascii)
{
    if (steps)
        figure->kind = &sc_kind_stack;
    if (figure->kind == &sc_kind_tree)
        figure->most_rows = 0;

    g_autofree char *text = sc_figure_to_text(figure, width, ascii);
    fputs(text, stdout);
}

/* In a race, each policy has its own. */
static ScFigure *make_figure(const ScPane *pane, ScView *view, bool steps)
{
    ScSession *session = view->session;

    if (sc_session_lanes(session) == 1 || pane == &sc_pane_race)
        return steps ? sc_pane_steps(pane, view) : sc_pane_figure(pane, view);

    ScFigure *all = sc_figure_new(&sc_kind_stack);
    for (uint32_t lane = 0; lane < sc_session_lanes(session); lane++) {
        sc_session_show_lane(session, lane);
        sc_session_explain(session);
        sc_session_settle(session);

        ScFigure *part = sc_figure_add_part(all, sc_pane_figure(pane, view));
        if (pane != &sc_pane_frames && pane != &sc_pane_policy)
            part->caption = sc_view_escape(view, part, sc_session_config(session)->policy.label);
    }
    return all;
}

static bool write_figure(const ScPane *pane, ScView *view, ScArgs *args, GError **error)
{
    const char *path = sc_args_value(args, "output");
    const bool steps = sc_args_has(args, "steps");
    uint64_t width = path == NULL ? TEXT_COLUMNS : 0;

    /* A book's reference string is to be seen whole. */
    if (path == NULL && pane == &sc_pane_frames)
        width = CLAMP(COLUMNS_A_REQUEST * (sc_view_counters(view)->requests + 2), TEXT_COLUMNS,
                      4 * TEXT_COLUMNS);
    view->ascii = path == NULL && sc_text_is_ascii_locale();

    g_autoptr(ScFigure) figure = make_figure(pane, view, steps);
    if (!sc_args_count(args, "width", path == NULL ? 20 : 200, WIDEST, &width, error))
        return false;
    if (sc_args_has(args, "clean"))
        sc_figure_unmark(figure);
    if (path == NULL) {
        print_text(figure, steps, (int)width, view->ascii);
        return true;
    }

    g_auto(GStrv) inputs = sc_settings_inputs(args);
    g_autoptr(ScOutput) output = sc_output_open(path, (const char *const *)inputs, error);
    return output != NULL &&
           sc_picture_write(figure, (ScSize){(double)width, 0}, path, sc_output_file(output),
                            error) &&
           sc_output_commit(output, error);
}

static bool show(const ScPane *pane, ScView *view, ScArgs *args, GError **error)
{
    uint64_t step = 0;

    if (sc_session_lanes(view->session) > 1 &&
        (sc_args_has(args, "json") || sc_args_has(args, "steps") || sc_args_has(args, "step")))
        return SC_FAIL(error, SC_ERROR_INVALID, "--json, --steps and --step are for one policy");
    sc_session_explain(view->session);
    sc_session_settle(view->session);
    if (sc_session_error(view->session) != NULL) {
        g_propagate_error(error, g_error_copy(sc_session_error(view->session)));
        return false;
    }
    if (!sc_args_count(args, "step", 0, sc_moments_count(sc_session_moments(view->session)), &step,
                       error))
        return false;
    view->step = (uint32_t)step;
    view->roomy = true;
    return sc_args_has(args, "json") ? print_json(pane, view, error)
                                     : write_figure(pane, view, args, error);
}

static bool run(ScArgs *args, GError **error)
{
    const ScPane *pane = sc_pane_find(sc_args_operands(args)[0], error);
    const ScShowing showing = {.paths = sc_args_operands(args) + 1};
    const char *path = sc_args_value(args, "output");
    uint64_t at = UINT64_MAX;
    ScSettings settings;

    sc_settings_init(&settings, SC_SCREEN_ENTRIES);
    if (pane == NULL || (path != NULL && !sc_picture_check_name(path, error)) ||
        !sc_args_count(args, "at", 0, UINT64_MAX, &at, error) ||
        !sc_settings_read(&settings, args, error))
        return false;
    if (sc_args_has(args, "json") &&
        (path != NULL || sc_args_has(args, "steps") || sc_args_has(args, "clean")))
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "--json prints data, so it takes no -o, --steps or --clean");
    if (showing.paths[0] == NULL && !sc_args_has(args, "do") && !sc_args_has(args, "tree"))
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "there is nothing to draw; give a trace, --tree, or moves such as --do "
                       "'visit 7,0,1,2'");
    if (showing.paths[0] != NULL && sc_address_is_sequence(sc_span(showing.paths[0])) &&
        !g_file_test(showing.paths[0], G_FILE_TEST_EXISTS))
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "a reference string goes in a move: --do 'visit 7,0,1,2'");
    sc_settings_suit_trace(&settings, showing.paths);

    g_autoptr(ScSession) session = sc_screen_session(args, &settings, &showing, error);
    if (session == NULL || !sc_screen_prepare(session, args, &showing, at, error))
        return false;

    ScView view;
    sc_view_init(&view, session);

    const bool shown = show(pane, &view, args, error);
    sc_view_destroy(&view);
    return shown;
}

const ScCommand sc_command_figure = {
    .name = "figure",
    .summary = "draw one pane for an exam or a slide",
    .operands = "PANE [TRACE...]",
    .example = "figure frames --capacity 3 --do 'visit 7,0,1,2,0,3'",
    .details = "PANE is tree, frames, filter or any other. --tree comes first, then the trace, "
               "then --do. With no -o, it is text.",
    .options = {options, sc_screen_options, sc_cache_options, sc_tier_options, sc_trace_options},
    .operand_choices = sc_pane_name,
    .run = run,
};
