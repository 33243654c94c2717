/* A lesson as Markdown. */
#include "src/lesson/panes.h"

/* Escapes Markdown's signs, so that a lesson's text never becomes a tag, a link or a list. */
static void put_text(const char *text, FILE *file)
{
    for (const char *at = text; *at != '\0'; at++) {
        const char *line = at;

        while (line > text && g_ascii_isdigit(line[-1]))
            line--;

        const bool opens = line == text || line[-1] == '\n';
        const bool marks_list = opens && strchr(line == at ? "-+=" : ".)", *at) != NULL;

        if (marks_list || strchr("\\`*_[]<>&#|~", *at) != NULL)
            fputc('\\', file);
        fputc(*at, file);
        if (*at == '\n')
            fputc('\n', file);
    }
}

static void put_paragraph(const char *before, const char *text, const char *after, FILE *file)
{
    fputs(before, file);
    put_text(text, file);
    fprintf(file, "%s\n\n", after);
}

static void put_picture(const char *picture, FILE *file)
{
    g_autoptr(GString) fence = g_string_new("```");

    while (strstr(picture, fence->str) != NULL)
        g_string_append_c(fence, '`');
    fprintf(file, "%stext\n%s%s\n\n", fence->str, picture, fence->str);
}

static char *draw_picture(const ScLesson *lesson, const ScPage *page, GError **error)
{
    g_autoptr(ScStill) still = sc_still_new(lesson, page, error);

    if (still == NULL)
        return NULL;

    g_autofree char *picture =
        sc_panes_text(page->panes, &still->view, SC_LESSON_COLUMNS, sc_text_is_ascii_locale());
    g_autoptr(GRegex) bare_rows = g_regex_new("(?<=\\n)(?: +[|│]\\n)+$", 0, 0, NULL);

    return g_regex_replace_literal(bare_rows, picture, -1, 0, "", 0, error);
}

static void put_words(const ScPage *page, const ScPage *before, FILE *file)
{
    if (page->reveals) {
        put_paragraph("**Answer:** ", before->choices[before->right], "", file);
    } else {
        fprintf(file, "## %u. ", page->step);
        put_paragraph("", page->heading, "", file);
    }
    if (page->text->len > 0)
        put_paragraph("", page->text->str, "", file);
    for (guint i = 0; page->choices != NULL && page->choices[i] != NULL; i++) {
        fprintf(file, "- (%c) ", page->keys[i]);
        put_text(page->choices[i], file);
        fputs(page->choices[i + 1] != NULL ? "\n" : "\n\n", file);
    }
}

bool sc_lesson_print(const ScLesson *lesson, bool answers, FILE *file, GError **error)
{
    g_autofree char *last = g_strdup("");

    put_paragraph("# ", lesson->title, "", file);
    if (lesson->summary != NULL)
        put_paragraph("", lesson->summary, "", file);
    for (guint i = 0; i < lesson->pages->len; i++) {
        const ScPage *page = sc_lesson_page(lesson, i);

        if (page->reveals && !answers)
            continue;

        char *picture = draw_picture(lesson, page, error);

        if (picture == NULL)
            return false;
        put_words(page, sc_lesson_page(lesson, i - page->reveals), file);
        if (*picture != '\0' && !g_str_equal(picture, last))
            put_picture(picture, file);
        g_free(last);
        last = picture;
    }
    return true;
}
