/* Predict mode: before each step, "hit or miss, and who goes?" */
#include "src/screen/narrate.h"
#include "src/screen/private.h"

static ScAction next_action(const ScView *view)
{
    return sc_script_get(sc_session_script(view->session), sc_session_goal(view->session));
}

static void make(ScView *view, ScFigure *figure)
{
    const bool picking = view->focus == &sc_pane_entries;

    sc_verdict_show(view, figure, picking ? "WHO GOES?" : "HIT OR MISS?", SC_ROLE_SELECTED,
                    next_action(view).request.url,
                    picking ? "If it is a miss, which entry makes room for it? Pick it with the "
                              "arrows and Enter, or press n for nobody."
                            : "This is the next request. Press h for a hit or m for a miss.");
}

const ScPane sc_pane_question = {.name = "question", .kind = &sc_kind_words, .make = make};

bool sc_predict_ask(ScScreen *screen)
{
    ScView *view = &screen->view;

    if (sc_session_goal(view->session) == sc_screen_length(screen) ||
        next_action(view).kind != SC_ACTION_VISIT || sc_session_is_waiting(view->session))
        return false;
    sc_screen_focus(screen, NULL);
    g_clear_pointer(&view->search, g_free);
    screen->mode = SC_MODE_PREDICT;
    return true;
}

void sc_do_predicting(ScScreen *screen)
{
    const ScPredictions before = screen->predictions;

    if (!before.on && sc_session_goal(screen->view.session) == sc_screen_length(screen)) {
        sc_screen_say(screen, SC_ROLE_STRONG,
                      "There is no next request to predict. Press 0 to go back to the start.");
        return;
    }
    sc_play_halt(screen);
    sc_screen_focus(screen, NULL);
    screen->mode = SC_MODE_KEYS;
    screen->predictions = (ScPredictions){.on = !before.on};
    if (before.on)
        sc_screen_say(screen, SC_ROLE_STRONG, "Final score: %u of %u.", before.right, before.asked);
    else
        sc_do_step(screen);
}

/* Takes the step and marks the predictions; @victim counts only after "miss". */
static void reveal(ScScreen *screen, const ScUrl *victim)
{
    ScSession *session = screen->view.session;

    screen->mode = SC_MODE_KEYS;
    sc_screen_focus(screen, NULL);
    sc_session_seek(session, sc_session_goal(session) + 1);
    sc_session_settle(session);

    const ScReceipt *receipt = sc_session_receipt(session);
    const bool hit = receipt->outcome == SC_HIT || receipt->outcome == SC_REVALIDATED;
    bool right_victim = victim == NULL && receipt->evicted_count == 0;
    for (uint32_t i = 0; i < MIN(receipt->evicted_count, SC_RECEIPT_EVICTED); i++)
        right_victim |= receipt->evicted[i] == victim;

    const bool right = hit == screen->predictions.said_hit && (hit || right_victim);
    g_autoptr(GString) truth =
        g_string_new(receipt->outcome == SC_HIT    ? "a hit"
                     : receipt->outcome == SC_MISS ? "a miss"
                                                   : sc_outcome_name(receipt->outcome));
    if (receipt->outcome == SC_MISS) {
        g_string_append(truth,
                        receipt->evicted_count > 0 ? ", and out went " : ", and nobody went");
        sc_narrate_evicted(&screen->view, receipt, truth);
    }
    screen->predictions.asked++;
    screen->predictions.right += right;
    sc_screen_say(screen, right ? SC_ROLE_GOOD : SC_ROLE_BAD,
                  "%s: %s. Score %u of %u; n asks the next.", right ? "Right" : "Wrong", truth->str,
                  screen->predictions.right, screen->predictions.asked);
}

void sc_do_predict_outcome(ScScreen *screen)
{
    ScView *view = &screen->view;

    screen->predictions.said_hit = screen->key[0] == 'h';
    if (screen->predictions.said_hit ||
        !(sc_view_is_full(view) || sc_session_config(view->session)->capacity.in_bytes)) {
        reveal(screen, NULL);
        return;
    }
    sc_screen_focus(screen, &sc_pane_entries);
    screen->mode = SC_MODE_PICK;
}

void sc_do_predict_victim(ScScreen *screen)
{
    reveal(screen, screen->key[0] == 'n' ? NULL : sc_screen_selection(screen));
}
