#include "src/lesson/lesson.h"
#include "src/settings/command.h"
#include "src/terminal/terminal.h"
#include "src/util/output.h"

static const ScOption options[] = {
    {.name = "print", .help = "write it as a Markdown handout"},
    {.name = "handout", .value = "FILE.html", .help = "write it as a handout with pictures"},
    {.name = "slides", .value = "FILE.pdf", .help = "write it as slides, a step a page"},
    {.name = "no-answers", .help = "leave the answers out of the handout or the slides"},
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
        printf(" %2zu  %-11s %-44s %2u min\n", i + 1, name, lesson->title,
               (unsigned)lesson->minutes);
    }
    printf("\n  splaycache lesson %-14s runs one, by its name or its number\n"
           "  splaycache lesson ./mine.lesson  runs your own\n"
           "  ... --print                      writes a handout\n"
           "  ... --slides FILE.pdf            writes slides\n",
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

static bool write_file(const ScLesson *lesson, ScArgs *args, GError **error)
{
    const bool as_slides = sc_args_has(args, "slides");
    g_autoptr(ScOutput) output = sc_output_open(
        sc_args_value(args, as_slides ? "slides" : "handout"), sc_args_operands(args), error);

    return output != NULL &&
           (as_slides ? sc_lesson_slides : sc_lesson_print_html)(
               lesson, !sc_args_has(args, "no-answers"), sc_output_file(output), error) &&
           sc_output_commit(output, error);
}

static bool names_a_pdf(const char *path)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);

    return g_str_has_suffix(lower, ".pdf") || g_str_equal(path, "-");
}

static bool check_options(const ScArgs *args, GError **error)
{
    const char *slides = sc_args_value(args, "slides");
    const int handouts =
        sc_args_has(args, "print") + sc_args_has(args, "handout") + (slides != NULL);
    const int outputs = handouts + sc_args_has(args, "source");

    if (outputs > 0 && sc_args_operands(args)[0] == NULL)
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "name a lesson first; `splaycache lesson` lists them");
    if (outputs > 1)
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "choose one of --print, --handout, --slides and --source");
    if (sc_args_has(args, "no-answers") && handouts == 0)
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "--no-answers needs --print, --handout or --slides");
    if (slides != NULL && !names_a_pdf(slides))
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "--slides writes a PDF; end the file's name in .pdf");
    return true;
}

static bool run_on_terminal(ScScreen *screen, GError **error)
{
    return sc_screen_run(screen, NULL, error);
}

static bool run(ScArgs *args, GError **error)
{
    const char *name = sc_args_operands(args)[0];

    if (!check_options(args, error))
        return false;
    if (name == NULL)
        return list_lessons(error);
    if (sc_args_has(args, "source"))
        return print_source(name, error);

    g_autoptr(ScLesson) lesson = sc_lesson_open(name, false, error);

    if (lesson == NULL)
        return false;
    if (sc_args_has(args, "print"))
        return sc_lesson_print(lesson, !sc_args_has(args, "no-answers"), stdout, error);
    if (sc_args_has(args, "slides") || sc_args_has(args, "handout"))
        return write_file(lesson, args, error);
    if (!sc_screen_is_possible())
        return SC_FAIL(error, SC_ERROR_IO,
                       "a lesson needs a terminal; add --print to read it as text");
    return sc_lesson_play(lesson, name, run_on_terminal, error);
}

const ScCommand sc_command_lesson = {
    .name = "lesson",
    .summary = "learn caching and Bloom filters, a few minutes at a time",
    .operands = "[NAME]",
    .example = "lesson hits",
    .details = "With no NAME, lists the lessons. NAME is a lesson's name or number, or a file of "
               "your own. Right or Space goes on, Left goes back, the key in brackets answers, u "
               "visits a URL of your own, and q leaves.",
    .options = {options},
    .operand_choices = sc_lesson_name,
    .run = run,
};
