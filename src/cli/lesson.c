#include "src/lesson/player.h"
#include "src/settings/command.h"
#include "src/terminal/run.h"

static const ScOption options[] = {
    {.name = "print", .help = "write it as a Markdown handout"},
    {.name = "source", .help = "write its file, to start your own from"},
    {0},
};

static bool list_lessons(GError **error)
{
    const char *name = NULL;

    puts("Lessons:");
    for (size_t i = 0; (name = sc_lesson_name(i)) != NULL; i++) {
        g_autoptr(ScLesson) lesson = sc_lesson_open(name, true, error);

        if (lesson == NULL)
            return false;
        printf("  %zu  %-11s %-44s %2u min\n", i + 1, name, lesson->title,
               (unsigned)lesson->minutes);
    }
    printf("\n  splaycache lesson %-14s runs one, by its name or its number\n"
           "  splaycache lesson ./mine.lesson  runs your own\n"
           "  ... --print                      writes a handout\n",
           sc_lesson_name(0));
    return true;
}

static bool print_source(const char *name, GError **error)
{
    size_t index = 0;

    if (!sc_lesson_find(name, &index))
        return sc_names_find(sc_lesson_name, "built-in lesson", name, &index, error);

    g_autoptr(GString) source = sc_lesson_source(name, error);

    if (source != NULL)
        fputs(source->str, stdout);
    return source != NULL;
}

static bool run(ScArgs *args, GError **error)
{
    const char *name = sc_args_operands(args)[0];
    const int outputs = sc_args_has(args, "print") + sc_args_has(args, "source");

    if (outputs > (name != NULL)) {
        g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID,
                            name == NULL ? "name a lesson first; `splaycache lesson` lists them"
                                         : "choose either --print or --source");
        return false;
    }
    if (name == NULL)
        return list_lessons(error);
    if (sc_args_has(args, "source"))
        return print_source(name, error);

    g_autoptr(ScLesson) lesson = sc_lesson_open(name, false, error);

    if (lesson == NULL)
        return false;
    if (sc_args_has(args, "print"))
        return sc_lesson_print(lesson, stdout, error);
    if (!sc_screen_is_possible()) {
        g_set_error_literal(error, SC_ERROR, SC_ERROR_IO,
                            "a lesson needs a terminal; add --print to read it as text");
        return false;
    }

    g_autoptr(ScPlayer) player = sc_player_new(lesson, name, error);

    return player != NULL && sc_screen_run(sc_player_screen(player), NULL, error);
}

const ScCommand sc_command_lesson = {
    .name = "lesson",
    .summary = "learn caching and Bloom filters, a few minutes at a time",
    .operands = "[NAME]",
    .example = "lesson hits",
    .details = "With no NAME, lists the lessons. NAME is a lesson's name or number, or a file of "
               "your own. Right or Space goes on, Left goes back, a letter answers a question, u "
               "visits a URL of your own, and q leaves.",
    .options = {options},
    .operand_choices = sc_lesson_name,
    .run = run,
};
