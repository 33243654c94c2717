/* The whole screen: which panes it shows, and the lines above and below them. */
#include "src/screen/narrate.h"
#include "src/screen/private.h"
#include "src/screen/queries.h"

enum { ROOMY_WIDTH = 110, ROOMY_HEIGHT = 36, TALL = 30, MOST_MESSAGE_ROWS = 3 };

/* For the top line, the bar, the verdict, a small tree, the statistics and the footer. */
enum { OTHER_ROWS = 15 };

typedef struct {
    ScView *view;
    const ScPane *panes[SC_MAX_PANES + 1];
    size_t count;
    int width;
    int height; /* less what the strips beside the filter take */
} Choice;

static void add(Choice *choice, const ScPane *pane)
{
    if (choice->count < SC_MAX_PANES)
        choice->panes[choice->count++] = pane;
}

static int rows_of(const Choice *choice, const ScPane *pane)
{
    g_autoptr(ScFigure) figure = sc_pane_figure(pane, choice->view);

    return sc_figure_rows(figure, choice->width);
}

/* Adds the panes that are due, the filter and the policy, or as many of them as there is room for.
 */
static void add_strips(Choice *choice)
{
    ScView *view = choice->view;
    const ScMoment *moment = sc_view_moment(view);
    const bool probing = view->suspect != NULL || view->focus == &sc_pane_filter || view->heat ||
                         (moment != NULL && moment->step.kind == SC_STEP_PROBED);
    const bool browsing = sc_pane_is_due(&sc_pane_page, view);
    const bool crowded =
        sc_pane_is_due(&sc_pane_race, view) || sc_pane_is_due(&sc_pane_tiers, view);
    const ScPane *pane = NULL;

    for (size_t i = 0; (pane = sc_pane_at(i)) != NULL; i++) {
        if (pane != &sc_pane_policy && pane != &sc_pane_page && sc_pane_is_due(pane, view)) {
            add(choice, pane);
            choice->height -= rows_of(choice, pane);
        }
    }

    const int policy_rows =
        sc_pane_is_due(&sc_pane_policy, view) ? rows_of(choice, &sc_pane_policy) : 0;
    const int room = choice->height - OTHER_ROWS;
    const bool both_fit = policy_rows + rows_of(choice, &sc_pane_filter) <= room;
    const bool policy =
        policy_rows > 0 &&
        (both_fit || (!probing && sc_view_deed(view) == NULL && policy_rows <= room));

    if (probing || both_fit || (!policy && (browsing || !crowded)))
        add(choice, &sc_pane_filter);
    if (policy)
        add(choice, &sc_pane_policy);
    choice->height -= policy ? policy_rows : 0;
}

/* The intro says what the screen is about, beside the first few requests, until the tree needs its
 * room. The other panes and it take ROWS_TAKEN. */
enum { MOST_ACTIONS = 12, ROWS_TAKEN = 21 };

static bool is_intro_due(ScView *view, int height)
{
    return view->welcome != NULL && view->step == 0 && sc_view_gate(view) != NULL &&
           sc_view_tree(view) != NULL && sc_session_lanes(view->session) == 1 &&
           sc_session_goal(view->session) <= MOST_ACTIONS &&
           (int)MAX(sc_query_height(view), 1) <= height - ROWS_TAKEN;
}

static void make_intro(G_GNUC_UNUSED ScView *view, ScFigure *figure)
{
    figure->note = "to learn more: splaycache lesson";
    sc_figure_add(
        figure, SC_ROLE_PLAIN,
        "Each URL asks the Bloom filter first; only \"maybe\" searches the tree. A visited "
        "URL is splayed up to the root. A full cache evicts one to make room.");
}

static const ScPane intro = {
    .name = "intro",
    .title = "How it works",
    .kind = &sc_kind_words,
    .placement = SC_PLACE_LEFT,
    .make = make_intro,
};

static void add_usual_panes(Choice *choice)
{
    ScView *view = choice->view;
    const bool inspecting = view->suspect != NULL || view->focus == &sc_pane_filter;

    add_strips(choice);
    add(choice, inspecting && !view->roomy ? &sc_pane_owners : &sc_pane_tree);
    add(choice, &sc_pane_entries);
    add(choice, view->roomy ? &sc_pane_stats : &sc_pane_summary);
    if (inspecting && view->roomy)
        add(choice, &sc_pane_owners);
    else if (!inspecting && sc_view_deed(view) == NULL && is_intro_due(view, choice->height))
        add(choice, &intro);
    else if (!inspecting && view->step == 0 && choice->height >= TALL)
        add(choice, sc_pane_is_due(&sc_pane_network, view) ? &sc_pane_headers : &sc_pane_log);
}

static void choose_panes(ScScreen *screen, Choice *choice)
{
    ScView *view = &screen->view;
    const ScPane *const *chosen = screen->overlay->panes;
    const bool asking = screen->mode == SC_MODE_PREDICT || screen->mode == SC_MODE_PICK;

    /* While the user is in a pane that the overlay lacks, the usual panes are shown instead. */
    bool shows_focus = view->focus == NULL;
    for (size_t i = 0; chosen != NULL && chosen[i] != NULL; i++)
        shows_focus |= chosen[i] == view->focus;
    for (size_t i = 0; chosen != NULL && shows_focus && screen->zoom == NULL && chosen[i] != NULL;
         i++)
        add(choice, chosen[i]);
    if (choice->count > 0)
        return;

    /* On a small screen the network pane, which gives each file's outcome, stands for the verdict.
     */
    const bool has_verdict = asking || screen->zoom != NULL || view->suspect != NULL ||
                             choice->height >= TALL || !sc_pane_is_due(&sc_pane_network, view);
    if (has_verdict)
        add(choice, asking ? &sc_pane_question : &sc_pane_verdict);
    if (sc_pane_is_due(&sc_pane_page, view) && view->step == 0 && screen->zoom != &sc_pane_page) {
        add(choice, &sc_pane_page);
        choice->height--;
    }
    if (screen->zoom != NULL)
        add(choice, screen->zoom);
    else
        add_usual_panes(choice);
}

static void describe_progress(ScScreen *screen, GString *out)
{
    const ScSession *session = screen->view.session;
    const bool open = sc_script_is_open(sc_session_script(session));
    const bool live = open && screen->trace_is_live;

    if (screen->trace_name == NULL && sc_session_goal(session) == sc_screen_length(screen))
        return;
    g_string_append_printf(out, "%s/%s%s ", sc_format_count(sc_session_position(session)).text,
                           sc_format_count(sc_screen_length(screen)).text, open ? "+" : "");
    if (screen->trace_was_cut)
        g_string_append(out, "CUT SHORT");
    else if (sc_session_is_waiting(session))
        g_string_append(out, "waiting for the end");
    else if (sc_session_position(session) != sc_session_goal(session) && !screen->playing)
        g_string_append(out, "rerunning");
    else if (screen->predictions.on)
        g_string_append_printf(out, "score %u of %u", screen->predictions.right,
                               screen->predictions.asked);
    else if (screen->load_end != 0)
        g_string_append(out, "loading");
    else if (screen->playing)
        g_string_append_printf(out, "▶ %g/s", sc_play_rate(screen));
    else if (sc_session_is_running(session))
        g_string_append(out, live ? "▶ live" : "▶ running");
    else
        g_string_append(
            out, !open && sc_session_goal(session) == sc_screen_length(screen) ? "end" : "paused");
}

/* The network pane's own note of its line gives way to its totals, so it is also stated here. */
static void describe_network(const Choice *choice, int room, GString *out)
{
    const ScLabel network = sc_format_network(sc_session_network(choice->view->session));

    for (size_t i = 0; i < choice->count; i++)
        if (choice->panes[i] == &sc_pane_network && (int)strlen(network.text) + 3 <= room)
            g_string_append_printf(out, " │ %s", network.text);
}

static void draw_top(ScScreen *screen, const Choice *choice, ScArea line)
{
    const ScCacheConfig *config = sc_session_config(screen->view.session);
    const char *title =
        screen->overlay->title != NULL ? screen->overlay->title : screen->trace_name;
    g_autoptr(GString) right = g_string_new(NULL);

    if (!screen->overlay->fixed_script)
        describe_progress(screen, right);
    if (right->len > 0)
        g_string_append(right, " │ ");
    sc_narrate_config(config, screen->view.ascii, right);
    describe_network(
        choice,
        line.width - 4 -
            (int)(sc_text_width(right->str) + sc_text_width(title != NULL ? title : "splaycache")),
        right);

    sc_area_fill(line, SC_ROLE_BAR, ' ');
    const int room = sc_area_write_before(line, line.width - 1, 0, SC_ROLE_BAR, right->str) - 3;
    g_autofree char *named = g_strconcat("splaycache", title != NULL ? " │ " : NULL, title, NULL);
    g_autofree char *left = sc_text_shorten(
        title == NULL || (int)sc_text_width(named) <= room ? named : title, (uint32_t)MAX(room, 0));
    sc_area_write(line, 1, 0, SC_ROLE_BAR, left);
}

static int draw_bar(ScScreen *screen, ScArea line)
{
    const bool focused = screen->mode == SC_MODE_BAR;
    const char *label = screen->question != NULL ? screen->question : "URL";
    const int x = sc_area_printf(line, 1, 0, focused ? SC_ROLE_KEY : SC_ROLE_FAINT, "%s ▸ ", label);
    const ScArea field = sc_area_part(line, x, 0, line.width, 1);
    const ScUrl *selected = sc_screen_selection(screen);

    if (!focused && selected != NULL) {
        sc_area_write(field, 0, 0, SC_ROLE_PLAIN,
                      sc_url_in_full(selected, field.width - 1, screen->view.ascii).text);
        return -1;
    }

    const char *idle = screen->overlay->bar_hint != NULL ? screen->overlay->bar_hint
                                                         : "press a to type an address";
    const int cursor =
        sc_editor_draw(screen->editor, field,
                       screen->question != NULL ? screen->hint
                       : focused                ? sc_screen_has_page(screen)
                                                      ? "an address, or click 1, back, reload, wait 10m, deploy *"
                                                      : "type an address and press Enter"
                                                : idle);
    return focused ? x + cursor : -1;
}

/* A message takes the footer's place, and more rows above it if it must. */
static void draw_bottom(ScScreen *screen, ScArea all)
{
    const GError *error = sc_session_error(screen->view.session);
    g_autofree char *problem =
        error != NULL ? sc_text_escape(error->message, strlen(error->message), screen->view.ascii)
                      : NULL;
    const char *text = screen->message != NULL ? screen->message : problem;

    if (text == NULL) {
        sc_footer_draw(screen, sc_area_part(all, 0, all.height - 1, all.width, 1));
        return;
    }

    g_autoptr(ScFigure) words = sc_figure_new(&sc_kind_words);
    sc_figure_add(words, screen->message != NULL ? screen->message_role : SC_ROLE_BAD, "%s", text);

    const int rows = MIN(sc_figure_rows(words, all.width), MOST_MESSAGE_ROWS);
    const ScArea area = sc_area_part(all, 0, all.height - rows, all.width, rows);
    sc_area_fill(area, SC_ROLE_PLAIN, ' ');
    sc_figure_print(words, area);
}

const ScCanvas *sc_screen_draw(ScScreen *screen, int width, int height, int *cursor)
{
    g_clear_pointer(&screen->drawn, sc_canvas_free);
    screen->drawn = sc_canvas_new(width, height, screen->view.ascii);

    const ScArea all = sc_canvas_area(screen->drawn);
    Choice choice = {.view = &screen->view, .width = all.width, .height = all.height};

    *cursor = -1;
    screen->changed = false;
    screen->drawn_version = sc_session_version(screen->view.session);
    screen->drawn_length = sc_screen_length(screen);
    screen->view.roomy = all.width >= ROOMY_WIDTH && all.height >= ROOMY_HEIGHT;
    if (!screen->overlay->fixed_script)
        screen->view.hide_victim = screen->predictions.on;
    if (sc_screen_selection(screen) != NULL)
        screen->view.picked = sc_screen_selection(screen);
    choose_panes(screen, &choice);
    draw_top(screen, &choice, sc_area_part(all, 0, 0, all.width, 1));
    if (screen->mode == SC_MODE_HELP) {
        sc_help_draw(screen, sc_area_part(all, 0, 1, all.width, all.height - 2));
    } else {
        *cursor = draw_bar(screen, sc_area_part(all, 0, SC_BAR_ROW, all.width, 1));
        sc_panes_print(choice.panes, &screen->view,
                       sc_area_part(all, 0, SC_BAR_ROW + 1, all.width, all.height - 3));
    }
    if (all.height > 2)
        draw_bottom(screen, all);
    return screen->drawn;
}
