/* Every page gets a new stage. So the student's own requests cannot change what a later page
 * shows. */
#include "src/lesson/panes.h"

typedef struct {
    ScScene scene; /* must come first: the panes read the view's data as an ScScene */
    ScStage *stage;
    uint32_t index; /* of the page; one past the last is the closing page */
    int *chosen;    /* for each page */
    bool reminded;  /* the student was told that this page has a question */
    const char *next;
    ScPage closing;
    GString *farewell;
    const ScPane *panes[SC_MAX_SHOWN + 3];
} Player;

static Player *player_of(ScScreen *screen)
{
    return sc_screen_view(screen)->data;
}

static const ScPage *close_lesson(Player *player)
{
    const ScLesson *lesson = player->scene.lesson;
    GString *text = g_string_truncate(player->farewell, 0);
    unsigned asked = 0;
    unsigned right = 0;

    for (guint i = 0; i < lesson->pages->len; i++) {
        asked += player->chosen[i] != SC_NOT_ANSWERED;
        right += player->chosen[i] == (int)sc_lesson_page(lesson, i)->right;
    }
    if (asked > 0)
        g_string_append_printf(text, "Your predictions: %u of %u right.\n", right, asked);
    if (player->next != NULL)
        g_string_append_printf(text, "Next: splaycache lesson %s\n", player->next);
    g_string_append(text, "Press q to leave, or Left to go back.");

    const ScPage *last = sc_lesson_page(lesson, lesson->pages->len - 1);

    player->closing = (ScPage){
        .heading = "The end",
        .step = lesson->steps,
        .first_cue = last->first_cue,
        .end_cue = last->end_cue,
    };
    return &player->closing;
}

static void turn_to(ScScreen *screen, Player *player, uint32_t index)
{
    const ScLesson *lesson = player->scene.lesson;
    const ScPage *page =
        index < lesson->pages->len ? sc_lesson_page(lesson, index) : close_lesson(player);
    g_autoptr(GError) error = NULL;
    ScStage *stage = sc_lesson_stage(lesson, page, &error);

    if (stage == NULL) {
        sc_screen_say(screen, SC_ROLE_BAD, "%s", error->message);
        return;
    }
    sc_screen_use(screen, stage->session);
    sc_stage_free(player->stage);
    player->stage = stage;
    player->index = index;
    player->reminded = false;
    player->scene = (ScScene){.lesson = lesson, .page = page, .stage = stage};
    if (page == &player->closing)
        player->scene.closing = player->farewell->str;
    if (page->reveals) {
        player->scene.question = sc_lesson_page(lesson, index - 1);
        player->scene.chosen = player->chosen[index - 1];
    }
    memcpy(&player->panes[2], page->panes, sizeof page->panes);
    sc_scene_show(&player->scene, sc_screen_view(screen));
}

static bool is_asking(ScScreen *screen)
{
    return player_of(screen)->scene.page->choices != NULL;
}

/* While the student inspects a pane, the arrows and Enter move in it and do not turn pages. */
static bool turns_pages(ScScreen *screen)
{
    return !sc_scene_is_inspected(sc_screen_view(screen));
}

static bool has_next(ScScreen *screen)
{
    return turns_pages(screen) && player_of(screen)->scene.page != &player_of(screen)->closing;
}

static bool is_left(ScScreen *screen)
{
    return sc_scene_is_left(sc_screen_view(screen));
}

static void name_the_keys(ScScreen *screen, const char *before, const char *after)
{
    const ScPage *page = player_of(screen)->scene.page;

    sc_screen_say(screen, SC_ROLE_ODD, "%s press a key from %c to %c.%s", before, page->keys[0],
                  page->keys[g_strv_length(page->choices) - 1], after);
}

static void go_on(ScScreen *screen)
{
    Player *player = player_of(screen);

    if (is_asking(screen) && player->chosen[player->index] == SC_NOT_ANSWERED &&
        !player->reminded) {
        player->reminded = true;
        name_the_keys(screen, "Predict first:", " To skip, press this key again.");
        return;
    }
    turn_to(screen, player, player->index + 1);
}

static void go_back(ScScreen *screen)
{
    Player *player = player_of(screen);

    turn_to(screen, player, player->index - (player->index > 0));
}

static void go_to_start(ScScreen *screen)
{
    turn_to(screen, player_of(screen), 0);
}

static void resume(ScScreen *screen)
{
    turn_to(screen, player_of(screen), player_of(screen)->index);
}

static void choose(ScScreen *screen)
{
    Player *player = player_of(screen);

    if (!is_asking(screen)) {
        sc_screen_say(screen, SC_ROLE_ODD, "There is no question here. To type a URL, press u.");
        return;
    }

    const int choice = sc_page_choice(player->scene.page, sc_screen_key(screen)[0]);

    if (choice < 0) {
        name_the_keys(screen, "To answer,", "");
        return;
    }
    /* The first answer is the one that counts. */
    if (player->chosen[player->index] == SC_NOT_ANSWERED)
        player->chosen[player->index] = choice;
    turn_to(screen, player, player->index + 1);
}

static void type_url(ScScreen *screen)
{
    sc_screen_focus_bar(screen, true);
}

static void stay(G_GNUC_UNUSED ScScreen *screen)
{
}

static const ScBinding bindings[] = {
    {.keys = "Right Space Enter PgDn",
     .footer = "next",
     .help = "next step",
     .group = "Lesson",
     .applies = has_next,
     .run = go_on},
    {.keys = "Right Enter", .applies = turns_pages, .run = stay},
    {.keys = "Left Backspace PgUp",
     .footer = "back",
     .help = "step before",
     .applies = turns_pages,
     .run = go_back},
    {.keys = "Home", .help = "first step", .applies = turns_pages, .run = go_to_start},
    {.keys = "u", .footer = "try a URL", .help = "visit URLs of your own", .run = type_url},
    {.keys = "Esc", .footer = "resume", .applies = is_left, .run = resume},
    {.keys = "Esc", .help = "undo your visits, and resume", .run = resume},
    {.keys = "a b c d e f", .help = "answer the question", .run = choose},
    {.keys = "A B C D E F 0 1 2 3 4 5 6 7 8 9", .applies = is_asking, .run = choose},
    {0},
};

bool sc_lesson_play(const ScLesson *lesson, const char *name,
                    bool (*run)(ScScreen *screen, GError **error), GError **error)
{
    g_autofree int *chosen = g_new(int, lesson->pages->len);
    g_autoptr(GString) farewell = g_string_new(NULL);
    const char *const inputs[] = {name, NULL};
    size_t index = 0;
    Player player = {
        .scene = {.lesson = lesson},
        .stage = sc_stage_new(lesson->version, SC_LESSON_BUDGET),
        .chosen = chosen,
        .next = sc_lesson_find(name, &index) ? sc_lesson_name(index + 1) : NULL,
        .farewell = farewell,
        .panes = {&sc_pane_words, &sc_pane_outcome},
    };
    const ScOverlay overlay = {
        .title = lesson->title,
        .panes = player.panes,
        .bindings = bindings,
        .bar_hint = "press u to type an address",
        .fixed_script = true,
    };
    ScScreen *screen = sc_screen_new(player.stage->session, &overlay);

    for (guint i = 0; i < lesson->pages->len; i++)
        chosen[i] = SC_NOT_ANSWERED;
    sc_screen_protect(screen, inputs);
    sc_screen_focus_bar(screen, false);
    turn_to(screen, &player, 0);

    const bool done =
        player.scene.page != NULL ? run(screen, error) : sc_lesson_fail(error, "out of memory");
    sc_screen_free(screen);
    sc_stage_free(player.stage);
    return done;
}
