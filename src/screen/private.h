/* The screen's state, shared by the files that make it up. */
#pragma once

#include "src/screen/editor.h"
#include "src/screen/screen.h"

typedef struct {
    bool on;
    bool said_hit;
    uint32_t asked;
    uint32_t right;
} ScPredictions;

/* Gets the text, trimmed, when Enter is pressed. With false, @error is shown and the question
 * stays. It may ask another. */
typedef bool (*ScAnswer)(ScScreen *screen, const char *text, GError **error);

struct ScScreen {
    ScView view;
    const ScOverlay *overlay;
    ScHost host;
    ScEditor *editor;
    const char *const *inputs;

    const char *trace_name; /* NULL when there is no trace */
    bool trace_is_live;
    bool trace_was_cut;

    bool changed; /* since it was last drawn, in a way that the next two do not show */
    uint64_t drawn_version;
    uint64_t drawn_length;

    ScMode mode;
    const char *key;
    bool quit;
    bool mouse;
    int help_page;
    int help_pages;
    const ScPane *zoom; /* fills the screen; or NULL */

    char *message;
    ScRole message_role;

    const char *question; /* NULL while the bar takes URLs */
    char *hint;
    ScAnswer answer;
    const ScPane *saved_pane; /* NULL when the history is being saved */
    char *save_path;

    bool playing;
    int speed;          /* a row of the table in play.c */
    int64_t played_at;  /* when the last step fell due */
    const char *sought; /* what a run is looking for, or NULL */
    uint64_t sought_from;
    ScPredictions predictions;

    uint64_t load_end; /* while a page's files are shown one by one: the position after them */

    ScCanvas *drawn; /* the last picture, for its spots */
};

/* screen.c */
uint64_t sc_screen_length(const ScScreen *screen);

/* bindings.c: the overlay's rows and then the screen's own, from 0; NULL past the last. */
const ScBinding *sc_binding_at(const ScScreen *screen, size_t index);
bool sc_binding_is_allowed(const ScScreen *screen, const ScBinding *binding);
bool sc_binding_is_own(const ScBinding *binding);

/* Whether the overlay has taken @key from the screen's own @binding, or explains it otherwise. */
bool sc_binding_is_shadowed(const ScScreen *screen, const ScBinding *binding, const char *key);

/* The row that @key would run now, or NULL. */
const ScBinding *sc_binding_find(ScScreen *screen, const char *key);

/* help.c */
void sc_help_draw(ScScreen *screen, ScArea area);
void sc_footer_draw(ScScreen *screen, ScArea line);
void sc_do_help(ScScreen *screen);
void sc_do_turn_help(ScScreen *screen);

/* bar.c */

/* Turns the address bar into a question, until it is answered or Esc drops it. @label is borrowed.
 * @hint shows while the answer is empty. */
void sc_screen_ask(ScScreen *screen, const char *label, const char *hint, ScAnswer answer);
void sc_do_enter_bar(ScScreen *screen);
void sc_do_leave_bar(ScScreen *screen);
void sc_do_submit(ScScreen *screen);
void sc_do_recall(ScScreen *screen);
bool sc_screen_enter(ScScreen *screen, ScSpan typed, GError **error); /* as if into the bar */
bool sc_screen_has_page(ScScreen *screen);
void sc_do_browser_move(ScScreen *screen);

/* play.c */
double sc_play_rate(const ScScreen *screen);
int sc_play_tick(ScScreen *screen);  /* takes the steps that are due; milliseconds to the next */
void sc_play_halt(ScScreen *screen); /* before any other move */
void sc_play_load(ScScreen *screen, uint64_t from); /* shows the files since then in turn */
void sc_do_play(ScScreen *screen);
void sc_do_step(ScScreen *screen);
void sc_do_back(ScScreen *screen);
void sc_do_speed(ScScreen *screen);
void sc_do_start(ScScreen *screen);
void sc_do_end(ScScreen *screen);
void sc_do_go_to(ScScreen *screen);
void sc_do_false_positive(ScScreen *screen);
void sc_do_eviction(ScScreen *screen);
void sc_do_disagreement(ScScreen *screen);
void sc_do_next_step(ScScreen *screen);
void sc_do_step_before(ScScreen *screen);

/* change.c */
void sc_do_capacity(ScScreen *screen);
void sc_do_policy(ScScreen *screen);
void sc_do_filter(ScScreen *screen);
void sc_do_setting(ScScreen *screen);
void sc_do_lane(ScScreen *screen);
void sc_do_open(ScScreen *screen);
void sc_do_remove(ScScreen *screen);
void sc_do_clear(ScScreen *screen);

/* look.c */
const ScUrl *sc_screen_selection(ScScreen *screen); /* under the focused pane's cursor, or NULL */
void sc_screen_focus(ScScreen *screen, const ScPane *pane);
void sc_screen_click(ScScreen *screen, int x, int y);
void sc_do_focus(ScScreen *screen);
void sc_do_zoom(ScScreen *screen);
void sc_do_name_pane(ScScreen *screen);
void sc_do_escape(ScScreen *screen);
void sc_do_move(ScScreen *screen);
void sc_do_fold(ScScreen *screen);
void sc_do_sort(ScScreen *screen);
void sc_do_search(ScScreen *screen);
void sc_do_heat(ScScreen *screen);
void sc_do_suspect(ScScreen *screen);
void sc_do_mouse(ScScreen *screen);

/* predict.c */
extern const ScPane sc_pane_question;
bool sc_predict_ask(ScScreen *screen); /* false when the next action is nothing to ask about */
void sc_do_predicting(ScScreen *screen);
void sc_do_predict_outcome(ScScreen *screen);
void sc_do_predict_victim(ScScreen *screen);

/* save.c */
void sc_do_save_trace(ScScreen *screen);
void sc_do_save_picture(ScScreen *screen);
