/* A report as one HTML page. */
#include "config.h"
#include "src/figure/plot.h"
#include "src/report/blocks.h"
#include "src/report/html.h"
#include "src/util/shell.h"

enum { FIGURE_WIDTH = 880 };

/* Blocks of one kind that follow one another share an element. */
static const char *wrapper_of(const ScBlock *block)
{
    if (block->kind == SC_BLOCK_HEADLINE)
        return "headlines";
    return block->kind == SC_BLOCK_FIELD ? "fields" : NULL;
}

static void print_pair(const char *class, const ScBlock *block, FILE *file)
{
    fprintf(file, "<dl class=\"%s\">", class);
    sc_html_element(file, "dt", "%s", block->label + strspn(block->label, " "));
    sc_html_element(file, "dd", "%s", block->text);
    if (block->kind == SC_BLOCK_FIELD)
        sc_html_element(file, "dd", "%s", block->remark);
    fputs("</dl>\n", file);
}

static void print_code(const char *caption, const char *code, FILE *file)
{
    g_auto(GStrv) lines = g_strsplit(code, "\n", -1);

    if (*caption != '\0')
        sc_html_element(file, "small", "%s", caption);
    fputs("<pre>", file);
    for (char **line = lines; *line != NULL; line++) {
        sc_html_text(file, *line);
        fputs(line[1] != NULL ? "\n" : "", file);
    }
    fputs("</pre>\n", file);
}

static void print_figure(const ScFigure *figure, FILE *file)
{
    g_autofree char *picture = sc_picture_element(figure, FIGURE_WIDTH);

    fprintf(file, "<figure>%s</figure>\n", picture);
}

static void print_block(const ScBlock *block, FILE *file)
{
    static const char *const tags[] = {
        [SC_BLOCK_SECTION] = "h2", [SC_BLOCK_PARAGRAPH] = "p", [SC_BLOCK_NOTE] = "small",
        [SC_BLOCK_FINDING] = "h3", [SC_BLOCK_ITEM] = "code",
    };

    switch (block->kind) {
    case SC_BLOCK_HEADLINE:
        print_pair("headline", block, file);
        break;
    case SC_BLOCK_FIELD:
        print_pair(block->label[0] == ' ' ? "part" : "field", block, file);
        break;
    case SC_BLOCK_FACT:
        print_pair("fact", block, file);
        break;
    case SC_BLOCK_WARNING:
        print_pair("fact warning", block, file);
        break;
    case SC_BLOCK_DETAIL:
        print_pair("fact detail", block, file);
        break;
    case SC_BLOCK_CODE:
        print_code(block->label, block->text, file);
        break;
    case SC_BLOCK_TABLE:
        sc_table_print_html(block->table, file);
        break;
    case SC_BLOCK_FIGURE:
        print_figure(block->figure, file);
        break;
    default:
        sc_html_element(file, tags[block->kind], "%s", block->text);
    }
}

static void print_blocks(const GPtrArray *blocks, FILE *file)
{
    static const ScBlock end = {.kind = SC_BLOCK_SECTION};
    const char *open_wrapper = NULL;

    for (guint i = 0; i < blocks->len; i++) {
        const ScBlock *block = blocks->pdata[i];
        const ScBlock *next = i + 1 < blocks->len ? blocks->pdata[i + 1] : &end;

        if (block->kind == SC_BLOCK_FINDING)
            fputs("<article>\n", file);
        if (open_wrapper == NULL && (open_wrapper = wrapper_of(block)) != NULL)
            fprintf(file, "<div class=\"%s\">\n", open_wrapper);
        print_block(block, file);
        if (open_wrapper != NULL && next->kind != block->kind) {
            fputs("</div>\n", file);
            open_wrapper = NULL;
        }
        if (block->in_finding && (!next->in_finding || next->kind == SC_BLOCK_FINDING))
            fputs("</article>\n", file);
    }
}

static void print_command(const ScReport *report, const char *const *words, FILE *file)
{
    g_autoptr(GString) line = g_string_new("splaycache");

    for (words++; *words != NULL; words++) {
        g_autofree char *word = sc_secrets_hide_folders(*words);
        g_autoptr(GString) masked = sc_secrets_mask_url(report->secrets, sc_span(word));

        sc_shell_append(line, masked->str);
    }
    fputs("<footer>\n", file);
    print_code("Made by " PACKAGE_STRING " with", line->str, file);
    fputs("</footer>\n", file);
}

void sc_report_print_page(const ScReport *report, const char *const *words, FILE *file)
{
    g_autoptr(GPtrArray) blocks = sc_report_blocks(report, SC_IN_PAGE);

    sc_html_begin(file, report->title);
    sc_html_element(file, "h1", "%s", report->title);
    print_blocks(blocks, file);
    print_command(report, words, file);
    sc_html_end(file);
}
