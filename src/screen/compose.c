/* The whole screen: which panes it shows, and the lines above and below them. */
#include "src/screen/narrate.h"
#include "src/screen/private.h"

enum { ROOMY_WIDTH = 110, ROOMY_HEIGHT = 36, TALL = 30, MOST_MESSAGE_ROWS = 3 };

/* For the top line, the bar, the verdict, a small tree, the statistics and the footer. */
enum { OTHER_ROWS = 15 };

/* The list of entries already shows LRU's order, and the tree shows that of policy splay. */
static bool policy_has_more_to_show(ScView *view)
{
    const ScPolicy *policy = sc_session_config(view->session)->policy.policy;

    return strcmp(policy->name, "lru") != 0 && !(policy->needs & SC_NEEDS_TREE) &&
           sc_cache_store(sc_session_cache(view->session))->residents <= SC_MOST_ENTRIES_PICTURED;
}

static int rows_of(const ScPane *pane, ScView *view, int width)
{
    return pane->rows(view, width) + (pane->title != NULL);
}

/* Adds the race, the tiers, the filter and the policy, or as many of them as there is room for.
 * Takes the policy's rows off *@height. */
static size_t add_strips(ScView *view, const ScPane **panes, int width, int *height)
{
    const ScFrame *frame = sc_view_frame(view);
    const bool racing = sc_session_lanes(view->session) > 1;
    const bool probing = view->suspect != NULL || view->focus == &sc_pane_filter || view->heat ||
                         (frame != NULL && frame->step.kind == SC_STEP_PROBED);
    const bool tiered = sc_session_config(view->session)->then_count > 0;
    const int taken = (racing ? rows_of(&sc_pane_race, view, width) : 0) +
                      (tiered ? rows_of(&sc_pane_tiers, view, width) : 0);
    const int policy_rows =
        policy_has_more_to_show(view) ? rows_of(&sc_pane_policy, view, width) : 0;
    const int room = *height - OTHER_ROWS - taken;
    const bool both_fit = policy_rows + rows_of(&sc_pane_filter, view, width) <= room;
    const bool policy = policy_rows > 0 && (both_fit || (!probing && policy_rows <= room));
    size_t count = 0;

    if (racing)
        panes[count++] = &sc_pane_race;
    if (tiered)
        panes[count++] = &sc_pane_tiers;
    if (probing || (policy || tiered ? both_fit : !racing || frame != NULL || *height >= TALL))
        panes[count++] = &sc_pane_filter;
    if (policy)
        panes[count++] = &sc_pane_policy;
    *height -= policy ? policy_rows : 0;
    return count;
}

static size_t add_usual_panes(ScScreen *screen, const ScPane **panes, int width, int height)
{
    ScView *view = &screen->view;
    const bool racing = sc_session_lanes(view->session) > 1;
    const bool inspecting = view->suspect != NULL || view->focus == &sc_pane_filter;
    size_t count = add_strips(view, panes, width, &height);

    panes[count++] = inspecting && !view->roomy ? &sc_pane_owners : &sc_pane_tree;
    /* The list shows the end of the request, so it would contradict a step in the middle. */
    if (view->frame == 0 || view->focus == &sc_pane_entries)
        panes[count++] = &sc_pane_entries;
    panes[count++] = view->roomy && view->frame == 0 ? &sc_pane_stats : &sc_pane_summary;
    if (inspecting && view->roomy)
        panes[count++] = &sc_pane_owners;
    else if (!inspecting && sc_intro_is_due(view, height))
        panes[count++] = &sc_pane_intro;
    else if (!inspecting && view->frame == 0 && height >= (racing ? ROOMY_HEIGHT : TALL))
        panes[count++] = view->roomy ? &sc_pane_log : &sc_pane_short_log;
    return count;
}

static void choose_panes(ScScreen *screen, int width, int height)
{
    const ScPane *const *chosen = screen->overlay->panes;
    const bool asking = screen->mode == SC_MODE_PREDICT || screen->mode == SC_MODE_PICK;
    size_t count = 0;

    /* While the user is in a pane that the overlay lacks, the usual panes are shown instead. */
    bool shows_focus = screen->view.focus == NULL;
    for (size_t i = 0; chosen != NULL && chosen[i] != NULL; i++)
        shows_focus |= chosen[i] == screen->view.focus;

    const bool usual = chosen == NULL || !shows_focus || screen->zoom != NULL;
    screen->view.number_cells = usual;
    if (usual) {
        screen->panes[count++] = asking ? &sc_pane_question : &sc_pane_verdict;
        if (screen->zoom != NULL)
            screen->panes[count++] = screen->zoom;
        else
            count += add_usual_panes(screen, screen->panes + count, width, height);
    } else {
        for (; chosen[count] != NULL && count < SC_MAX_PANES; count++)
            screen->panes[count] = chosen[count];
    }
    screen->panes[count] = NULL;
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
    else if (screen->playing)
        g_string_append_printf(out, "▶ %g/s", sc_play_rate(screen));
    else if (sc_session_is_running(session))
        g_string_append(out, live ? "▶ live" : "▶ running");
    else
        g_string_append(
            out, !open && sc_session_goal(session) == sc_screen_length(screen) ? "end" : "paused");
}

static void draw_top(ScScreen *screen, ScArea line)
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
    const int cursor = sc_editor_draw(screen->editor, field,
                                      screen->question != NULL ? screen->hint
                                      : focused                ? "type an address and press Enter"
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

    const int rows = CLAMP(sc_wrapped_rows(text, all.width - 1), 1, MOST_MESSAGE_ROWS);
    const ScArea area = sc_area_part(all, 0, all.height - rows, all.width, rows);
    sc_area_fill(area, SC_ROLE_PLAIN, ' ');
    sc_area_wrap(sc_area_part(area, 1, 0, area.width, rows), 0,
                 screen->message != NULL ? screen->message_role : SC_ROLE_BAD, text);
}

int sc_screen_draw(ScScreen *screen, ScCanvas *canvas)
{
    const ScArea all = sc_canvas_area(canvas);
    int cursor = -1;

    screen->changed = false;
    screen->drawn_version = sc_session_version(screen->view.session);
    screen->drawn_length = sc_screen_length(screen);
    screen->view.roomy = all.width >= ROOMY_WIDTH && all.height >= ROOMY_HEIGHT;
    if (!screen->overlay->fixed_script)
        screen->view.hide_victim = screen->predictions.on;
    sc_labels_trim(screen->view.labels);
    choose_panes(screen, all.width, all.height);
    draw_top(screen, sc_area_part(all, 0, 0, all.width, 1));
    if (screen->mode == SC_MODE_HELP) {
        sc_help_draw(screen, sc_area_part(all, 0, 1, all.width, all.height - 2));
    } else {
        cursor = draw_bar(screen, sc_area_part(all, 0, SC_BAR_ROW, all.width, 1));
        sc_panes_draw(screen->panes, &screen->view,
                      sc_area_part(all, 0, SC_BAR_ROW + 1, all.width, all.height - 3),
                      screen->areas);
    }
    if (all.height > 2)
        draw_bottom(screen, all);
    return cursor;
}
