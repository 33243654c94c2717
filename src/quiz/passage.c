#include "src/quiz/passage.h"

#include "src/figure/plot.h"

/* A figure on a sheet is never cut short, so it is given ample room. */
enum { TREE_COLUMNS = 64, COLUMNS_A_NODE = 5, AMPLE_COLUMNS = 500, AMPLE_WIDTH = 4000 };
enum { TABLE_WIDTH = 340 };

typedef struct {
    GString *text;    /* words, or a figure's stand-in; or NULL */
    ScFigure *figure; /* or NULL */
} Block;

struct ScPassage {
    GArray *blocks;
};

static void clear_block(void *data)
{
    Block *block = data;

    if (block->text != NULL)
        g_string_free(block->text, TRUE);
    g_clear_pointer(&block->figure, sc_figure_free);
}

ScPassage *sc_passage_new(char *words)
{
    ScPassage *passage = g_new(ScPassage, 1);

    passage->blocks = g_array_new(FALSE, FALSE, sizeof(Block));
    g_array_set_clear_func(passage->blocks, clear_block);
    if (words != NULL)
        sc_passage_say(passage, "%s", words);
    g_free(words);
    return passage;
}

void sc_passage_free(ScPassage *passage)
{
    g_array_unref(passage->blocks);
    g_free(passage);
}

static Block *block_at(const ScPassage *passage, guint index)
{
    return &g_array_index(passage->blocks, Block, index);
}

void sc_passage_say(ScPassage *passage, const char *format, ...)
{
    va_list arguments;

    if (passage->blocks->len == 0 || block_at(passage, passage->blocks->len - 1)->figure != NULL)
        g_array_append_vals(passage->blocks, &(Block){.text = g_string_new(NULL)}, 1);
    va_start(arguments, format);
    g_string_append_vprintf(block_at(passage, passage->blocks->len - 1)->text, format, arguments);
    va_end(arguments);
}

void sc_passage_show(ScPassage *passage, ScFigure *figure, const char *stand_in)
{
    const Block block = {stand_in != NULL ? g_string_new(stand_in) : NULL, figure};

    g_array_append_val(passage->blocks, block);
}

static int columns_for(const ScFigure *figure)
{
    if (figure->kind != &sc_kind_tree)
        return AMPLE_COLUMNS;
    return MAX(TREE_COLUMNS, COLUMNS_A_NODE * (int)sc_figure_row_at(figure, 0)->pieces->len);
}

char *sc_passage_text(const ScPassage *passage)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < passage->blocks->len; i++) {
        const Block *block = block_at(passage, i);

        if (block->text != NULL) {
            g_string_append(text, block->text->str);
            continue;
        }

        g_autofree char *picture =
            sc_figure_to_text(block->figure, columns_for(block->figure), true);
        g_string_append_printf(text, "\n\n%s\n", g_strchomp(picture));
    }
    return g_string_free(text, FALSE);
}

/* Lines that begin with a label and then have a gap, as in "zig       x's parent is...", become a
 * list, which can fit any width. */
static void append_terms(GString *html, const char *paragraph)
{
    g_auto(GStrv) items = g_regex_split_simple("(?:^|\\n) {4}(?=\\S)", paragraph, 0, 0);

    g_string_append(html, "<dl>");
    for (char **item = items; *item != NULL; item++) {
        g_auto(GStrv) halves = g_strsplit(*item, "  ", 2);

        if (halves[0] != NULL)
            g_string_append_printf(html, "<dt>%s</dt><dd>%s</dd>", halves[0],
                                   halves[1] != NULL ? g_strchug(halves[1]) : "");
    }
    g_string_append(html, "</dl>\n");
}

static void append_words(GString *html, const char *words)
{
    g_autofree char *escaped = g_markup_escape_text(words, -1);
    g_auto(GStrv) paragraphs = g_regex_split_simple("^\\n+|\\n{2,}|\\n$", escaped, 0, 0);

    for (char **paragraph = paragraphs; *paragraph != NULL; paragraph++) {
        if (g_str_has_prefix(*paragraph, "    "))
            append_terms(html, *paragraph);
        else if (**paragraph != '\0')
            g_string_append_printf(html, "<p>%s</p>\n", *paragraph);
    }
}

char *sc_passage_html(const ScPassage *passage)
{
    GString *html = g_string_new(NULL);

    for (guint i = 0; i < passage->blocks->len; i++) {
        const Block *block = block_at(passage, i);

        if (block->figure == NULL) {
            append_words(html, block->text->str);
            continue;
        }

        g_autofree char *svg = sc_picture_element(
            block->figure, block->figure->kind == &sc_kind_table ? TABLE_WIDTH : AMPLE_WIDTH);
        g_string_append_printf(html, "<figure>%s</figure>\n", svg);
    }
    return g_string_free(html, FALSE);
}
