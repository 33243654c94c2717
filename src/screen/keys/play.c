/* Moving through the script, and through the steps of one request. */
#include "src/screen/private.h"

#include <math.h>

static const double rates[] = {0.25, 0.5, 1, 2, 4, 8, 16, 64, 250, 1000, 10000, 100000};

/* A page's files are shown in turn at this rate, if they are few. */
enum { FILES_A_SECOND = 3, MOST_FILES_SHOWN = 8 };

double sc_play_rate(const ScScreen *screen)
{
    return screen->load_end != 0 ? FILES_A_SECOND : rates[screen->speed];
}

void sc_play_halt(ScScreen *screen)
{
    screen->playing = false;
    screen->sought = NULL;
    sc_session_stop(screen->view.session);
    sc_view_return(&screen->view);
    if (screen->load_end != 0)
        sc_session_seek(screen->view.session, screen->load_end);
    screen->load_end = 0;
}

void sc_play_load(ScScreen *screen, uint64_t from)
{
    ScSession *session = screen->view.session;
    const uint64_t end = sc_session_goal(session);
    const ScAction last =
        end > from ? sc_script_get(sc_session_script(session), end - 1) : (ScAction){0};

    if (!sc_action_continues_deed(&last) || last.file >= MOST_FILES_SHOWN)
        return;
    sc_session_seek(session, end - (uint64_t)last.file);
    screen->load_end = end;
    screen->playing = true;
    screen->played_at = g_get_monotonic_time();
}

void sc_screen_play(ScScreen *screen, bool playing)
{
    sc_play_halt(screen);
    screen->playing = playing;
    screen->played_at = g_get_monotonic_time() - (int64_t)(G_USEC_PER_SEC / sc_play_rate(screen));
}

int sc_play_tick(ScScreen *screen)
{
    ScSession *session = screen->view.session;
    const int64_t now = g_get_monotonic_time();
    const int64_t interval = (int64_t)(G_USEC_PER_SEC / sc_play_rate(screen));
    const uint64_t goal = sc_session_goal(session);

    if (screen->load_end != 0 && goal >= screen->load_end)
        sc_play_halt(screen);
    if (!screen->playing)
        return -1;
    if (goal == sc_screen_length(screen) || goal != sc_session_position(session) ||
        sc_session_is_waiting(session)) {
        screen->playing =
            goal < sc_screen_length(screen) || sc_script_is_open(sc_session_script(session));
        screen->played_at = MAX(screen->played_at, now - interval);
        return goal != sc_session_position(session) && !sc_session_is_waiting(session) ? 0 : -1;
    }

    /* After a pause or a slow frame, it does not rush to catch up. */
    screen->played_at = MAX(screen->played_at, now - MAX(interval, G_USEC_PER_SEC / 4));
    const int64_t due = (now - screen->played_at) / interval;
    screen->played_at += due * interval;
    if (due > 0)
        sc_session_seek(session, goal + (screen->load_end != 0 ? 1 : (uint64_t)due));
    return (int)MAX((screen->played_at + interval - now) / G_TIME_SPAN_MILLISECOND + 1, 30);
}

static void go(ScScreen *screen, uint64_t position)
{
    sc_play_halt(screen);
    sc_session_seek(screen->view.session, position);
}

static bool is_at_end(ScScreen *screen)
{
    if (sc_session_goal(screen->view.session) < sc_screen_length(screen) ||
        sc_script_is_open(sc_session_script(screen->view.session)))
        return false;
    sc_screen_say(screen, SC_ROLE_STRONG, "There are no more requests.");
    return true;
}

void sc_do_play(ScScreen *screen)
{
    if (screen->playing || sc_session_is_running(screen->view.session))
        sc_play_halt(screen);
    else if (screen->trace_is_live && sc_script_is_open(sc_session_script(screen->view.session)))
        sc_do_end(screen);
    else
        sc_screen_play(screen, !is_at_end(screen));
}

void sc_do_step(ScScreen *screen)
{
    sc_play_halt(screen);
    if (!is_at_end(screen) && !(screen->predictions.on && sc_predict_ask(screen)))
        go(screen, sc_session_goal(screen->view.session) + 1);
}

void sc_do_back(ScScreen *screen)
{
    sc_play_halt(screen);
    go(screen, MAX(sc_session_goal(screen->view.session), 1) - 1);
}

void sc_do_speed(ScScreen *screen)
{
    const int change = strchr("-_", screen->key[0]) != NULL ? -1 : 1;

    screen->speed = CLAMP(screen->speed + change, 0, (int)G_N_ELEMENTS(rates) - 1);
    if (!screen->playing)
        sc_screen_say(screen, SC_ROLE_STRONG, "Space plays at %g a second.", sc_play_rate(screen));
}

void sc_do_start(ScScreen *screen)
{
    go(screen, 0);
}

static void run(ScScreen *screen, ScUntil until, const char *sought)
{
    sc_play_halt(screen);
    screen->sought = sought;
    screen->sought_from = sc_session_goal(screen->view.session);
    sc_session_run(screen->view.session, until);
}

void sc_do_end(ScScreen *screen)
{
    run(screen, SC_UNTIL_END, NULL);
}

void sc_do_false_positive(ScScreen *screen)
{
    run(screen, SC_UNTIL_FALSE_POSITIVE, "false positives");
}

void sc_do_eviction(ScScreen *screen)
{
    run(screen, SC_UNTIL_EVICTION, "evictions");
}

void sc_do_disagreement(ScScreen *screen)
{
    if (sc_session_lanes(screen->view.session) > 1)
        run(screen, SC_UNTIL_DISAGREEMENT, "disagreements");
    else
        sc_screen_say(screen, SC_ROLE_STRONG, "Start a race first: press p, and type lru,fifo,opt");
}

static bool go_to(ScScreen *screen, const char *text, GError **error)
{
    uint64_t position = 0;

    if (!sc_parse_count(text, 0, sc_screen_length(screen), &position, error))
        return false;
    go(screen, position);
    return true;
}

void sc_do_go_to(ScScreen *screen)
{
    sc_screen_ask(screen, "Go to", "the number of a request", go_to);
}

void sc_do_next_step(ScScreen *screen)
{
    ScView *view = &screen->view;
    const uint32_t step = view->step;

    sc_play_halt(screen);
    sc_session_explain(view->session);
    sc_session_settle(view->session);
    view->step = step;
    view->step = sc_view_next_step(view, true);
    if (step == 0 && view->step == 0)
        sc_screen_say(screen, SC_ROLE_STRONG, "There are no steps to show. Visit a URL first.");
}

void sc_do_step_before(ScScreen *screen)
{
    const uint32_t before = sc_view_next_step(&screen->view, false);

    screen->view.step = before != 0 ? before : screen->view.step;
}
