/* A lesson as Markdown, or as HTML. */
#include "src/figure/plot.h"
#include "src/lesson/panes.h"

enum { PICTURE_WIDTH = 720 };

ScFigure *sc_scene_words_on_paper(const ScScene *scene, bool is_slide)
{
    const ScPage *page = scene->page;
    ScFigure *words = sc_figure_new(&sc_kind_words);

    if (page->reveals) {
        sc_figure_add(words, SC_ROLE_GOOD, "Answer:");
        sc_figure_add(words, SC_ROLE_PLAIN, " %s",
                      scene->question->choices[scene->question->right]);
    }
    sc_page_add_words(page, SC_ON_PAPER, words);
    if (page->choices != NULL && is_slide)
        sc_page_add_choices(page, SC_TEXT_COLUMNS, words);
    for (guint i = 0; page->choices != NULL && !is_slide && page->choices[i] != NULL; i++) {
        sc_figure_row(words, sc_label("(%c)", page->keys[i]).text);
        sc_figure_add(words, SC_ROLE_PLAIN, "%s", page->choices[i]);
    }
    return words;
}

/* Escapes Markdown's signs, so that a lesson's text never becomes a tag, a link or a list. */
static void put_text(const char *text, bool opens_line, FILE *file)
{
    for (const char *at = text; *at != '\0'; at++) {
        const char *line = at;

        while (line > text && g_ascii_isdigit(line[-1]))
            line--;

        const bool opens = opens_line && line == text;
        const bool marks_list = opens && strchr(line == at ? "-+=" : ".)", *at) != NULL;

        if (marks_list || strchr("\\`*_[]<>&#|~", *at) != NULL)
            fputc('\\', file);
        fputc(*at, file);
    }
}

static void put_paragraph(const char *before, const char *text, FILE *file)
{
    fputs(before, file);
    put_text(text, true, file);
    fputs("\n\n", file);
}

static void put_picture(const char *picture, FILE *file)
{
    g_autoptr(GString) fence = g_string_new("```");

    while (strstr(picture, fence->str) != NULL)
        g_string_append_c(fence, '`');
    fprintf(file, "%stext\n%s%s\n\n", fence->str, picture, fence->str);
}

static void put_piece(const ScPiece *piece, bool opens_line, FILE *file)
{
    const bool bold = piece->role == SC_ROLE_STRONG || piece->role == SC_ROLE_GOOD;
    const bool bracketed = piece->raised && strlen(piece->text) > 1;

    fputs(bold ? "**" : bracketed ? "^(" : piece->raised ? "^" : "", file);
    put_text(piece->text, opens_line, file);
    fputs(bold ? "**" : bracketed ? ")" : "", file);
}

static void put_words(const ScScene *scene, FILE *file)
{
    const ScPage *page = scene->page;
    g_autoptr(ScFigure) words = sc_scene_words_on_paper(scene, false);

    if (!page->reveals)
        put_paragraph(sc_label("## %u. ", page->step).text, page->heading, file);
    for (guint i = 0; i < words->rows->len; i++) {
        const ScPieces *row = sc_figure_row_at(words, i);
        const bool list_goes_on = row->name != NULL && i + 1 < words->rows->len &&
                                  sc_figure_row_at(words, i + 1)->name != NULL;

        if (row->name != NULL)
            fprintf(file, "%s%s ", row->name[0] == '(' ? "- " : "",
                    g_ascii_isprint(row->name[0]) ? row->name : "-");
        for (guint j = 0; j < row->pieces->len; j++)
            put_piece(sc_piece_at(row, j), j == 0, file);
        fputs(list_goes_on ? "\n" : "\n\n", file);
    }
}

typedef struct {
    FILE *file;
    GString *last_picture; /* which is not repeated */
} Markdown;

static void put_markdown(const ScScene *scene, ScView *view, void *data)
{
    const Markdown *out = data;
    g_autofree char *text =
        sc_panes_text(scene->page->panes, view, SC_LESSON_COLUMNS, sc_text_is_ascii_locale());
    g_autoptr(GRegex) bare_rows = g_regex_new("(?<=\\n)(?: +[|│]\\n)+$", 0, 0, NULL);
    g_autofree char *picture = g_regex_replace_literal(bare_rows, text, -1, 0, "", 0, NULL);

    put_words(scene, out->file);
    if (*picture != '\0' && !g_str_equal(picture, out->last_picture->str))
        put_picture(picture, out->file);
    g_string_assign(out->last_picture, picture);
}

bool sc_lesson_print(const ScLesson *lesson, bool answers, FILE *file, GError **error)
{
    g_autoptr(GString) last_picture = g_string_new(NULL);

    put_paragraph("# ", lesson->title, file);
    if (lesson->summary != NULL)
        put_paragraph("", lesson->summary, file);
    return sc_lesson_each_page(lesson, answers, put_markdown, &(Markdown){file, last_picture},
                               error);
}

static void put_element(const char *tag, const char *text, FILE *file)
{
    g_autofree char *element = g_markup_printf_escaped("<%s>%s</%s>\n", tag, text, tag);

    fputs(element, file);
}

static void put_section(const ScScene *scene, ScView *view, void *file)
{
    g_autoptr(ScFigure) words = sc_scene_words_on_paper(scene, false);
    g_autofree char *text = sc_words_html(words);

    fputs("<section>\n", file);
    if (!scene->page->reveals)
        put_element("h2", scene->page->heading, file);
    fputs(text, file);
    for (const ScPane *const *pane = scene->page->panes; *pane != NULL; pane++) {
        g_autoptr(ScFigure) figure = sc_pane_figure(*pane, view);
        g_autofree char *picture = sc_picture_element(figure, PICTURE_WIDTH);

        fputs(picture, file);
    }
    fputs("</section>\n", file);
}

bool sc_lesson_print_html(const ScLesson *lesson, bool answers, FILE *file, GError **error)
{
    fputs(
        "<!doctype html>\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" "
        "content=\"width=device-width\">\n"
        "<style>body { max-width: 45rem; margin: auto; padding: 1rem; font: 1rem/1.5 sans-serif }\n"
        "section { break-inside: avoid } svg { max-width: 100%; height: auto; vertical-align: top "
        "}</style>\n",
        file);
    put_element("title", lesson->title, file);
    put_element("h1", lesson->title, file);
    return sc_lesson_each_page(lesson, answers, put_section, file, error);
}
