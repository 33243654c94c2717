#include "src/cli/replay.h"
#include "src/cli/screen.h"
#include "src/session/demos.h"
#include "src/terminal/terminal.h"

static bool summarize(ScArgs *args, ScSettings *settings, const ScDemo *demo, GError **error)
{
    const char *list = sc_args_value(args, "policy");
    g_auto(GStrv) policies = g_strsplit(list != NULL ? list : "", ",", -1);

    if (sc_args_has(args, "capacity") &&
        !sc_settings_set(settings, "capacity", sc_args_value(args, "capacity"), error))
        return false;
    for (guint i = 0; i < MAX(g_strv_length(policies), 1); i++) {
        if (list != NULL && !sc_settings_set(settings, "policy", policies[i], error))
            return false;
        printf("%sThe %s. On a terminal it plays on the screen.\n\n", i > 0 ? "\n" : "",
               demo->label);
        if (!sc_replay_summarize((const char *const[]){demo->path, NULL}, settings, error))
            return false;
    }
    return true;
}

static bool run(ScArgs *args, GError **error)
{
    ScSettings settings;

    sc_settings_init(&settings, SC_SCREEN_ENTRIES);

    const ScDemo *demo = sc_demo_choose(sc_args_operands(args)[0], &settings, error);
    if (demo == NULL || !sc_settings_read(&settings, args, error))
        return false;
    if (!sc_screen_is_possible())
        return summarize(args, &settings, demo, error);
    return sc_screen_show(args, &settings,
                          &(ScShowing){.paths = (const char *const[]){demo->path, NULL},
                                       .name = demo->label,
                                       .playing = !sc_args_has(args, "paused")},
                          error);
}

static const ScOption options[] = {
    {.name = "paused", .help = "wait at the start instead of playing"},
    {0},
};

const ScCommand sc_command_demo = {
    .name = "demo",
    .summary = "play a built-in trace on the screen",
    .operands = "[NAME]",
    .example = "demo --policy lru,fifo,opt",
    .details = "NAME is synthetic (generated browsing, the default) or browser (a real recording "
               "of Chromium, under its HTTP rules). Both have a small filter, of --fp-rate 10%. "
               "With no terminal, the summary is printed.",
    .options = {options, sc_screen_options, sc_cache_options, sc_tier_options, sc_warm_up_options},
    .operand_choices = sc_demo_name,
    .run = run,
};
