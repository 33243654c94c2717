/* A report as text. Lines are wrapped only in a terminal, so that a log can be searched. */
#include "src/util/text.h"

#include "src/report/blocks.h"

enum { PLAIN_WIDTH = 80, WIDEST = 100, ITEM_WIDTH = 120 };
enum { FIELD_LABEL_WIDTH = 16, FIELD_VALUE_WIDTH = 13, FACT_LABEL_WIDTH = 10 };

static char *escape(const char *text)
{
    return sc_text_escape(text, strlen(text), sc_text_is_ascii_locale());
}

static void print_wrapped(FILE *file, uint32_t margin, const char *label, const char *text)
{
    const uint32_t width = sc_terminal_width(file);
    g_autofree char *term = g_strdup_printf("%*s%s", (int)margin, "", label);
    const uint32_t indent = *label != '\0' ? margin + FACT_LABEL_WIDTH : margin;

    sc_text_print_wrapped(file, *label != '\0' ? term : "", indent, text,
                          width > 0 ? MIN(width - 1, WIDEST) : UINT32_MAX);
}

/* The longest label among the fields around the one at @index. */
static int label_width(const GPtrArray *blocks, guint index)
{
    const ScBlock *const *block = (const ScBlock *const *)blocks->pdata;
    size_t width = FIELD_LABEL_WIDTH;

    while (index > 0 && block[index - 1]->kind == SC_BLOCK_FIELD)
        index--;
    for (; index < blocks->len && block[index]->kind == SC_BLOCK_FIELD; index++)
        width = MAX(width, strlen(block[index]->label));
    return (int)width;
}

static void print_code(const char *caption, const char *code, FILE *file)
{
    g_auto(GStrv) lines = g_strsplit(code, "\n", -1);

    if (*caption != '\0')
        print_wrapped(file, 2, "", caption);
    for (char **line = lines; *line != NULL; line++) {
        g_autofree char *escaped = escape(*line);

        fprintf(file, "%s%s\n", *escaped != '\0' ? "    " : "", escaped);
    }
}

static void print_figure(const ScFigure *figure, FILE *file)
{
    const int width = sc_terminal_width(file) > 0 ? (int)sc_terminal_width(file) : PLAIN_WIDTH;
    g_autoptr(ScCanvas) canvas =
        sc_canvas_new(width, sc_figure_rows(figure, width), sc_text_is_ascii_locale());

    sc_figure_print(figure, sc_canvas_area(canvas));
    sc_canvas_print(canvas, file);
}

static void print_block(const ScReport *report, const GPtrArray *blocks, guint index, FILE *file)
{
    const ScBlock *block = blocks->pdata[index];
    g_autofree char *label = escape(block->label);
    g_autofree char *text = escape(block->text);
    g_autofree char *more = NULL;

    switch (block->kind) {
    case SC_BLOCK_SECTION:
        /* Findings have titles too, from which a section's must stand out. */
        more = g_strnfill(report->has_findings ? sc_text_width(text) : 0, '=');
        fprintf(file, "%s\n%s%s", text, more, *more != '\0' ? "\n" : "");
        break;
    case SC_BLOCK_PARAGRAPH:
    case SC_BLOCK_FINDING:
        print_wrapped(file, 0, "", text);
        break;
    case SC_BLOCK_NOTE:
        print_wrapped(file, 2, "", text);
        break;
    case SC_BLOCK_FIELD:
        more = escape(block->remark);
        fprintf(file, "  %-*s %*s%s%s\n", label_width(blocks, index), label, FIELD_VALUE_WIDTH,
                text, *more != '\0' ? "  " : "", more);
        break;
    case SC_BLOCK_FACT:
    case SC_BLOCK_WARNING:
        if (block->in_finding)
            print_wrapped(file, 2, label, text);
        else
            fprintf(file, "%s: %s\n", label, text);
        break;
    case SC_BLOCK_ITEM:
        more = sc_text_shorten(text, ITEM_WIDTH);
        fprintf(file, "  - %s\n", more);
        break;
    case SC_BLOCK_DETAIL:
        print_wrapped(file, 6, label, text);
        break;
    case SC_BLOCK_CODE:
        print_code(label, block->text, file);
        break;
    case SC_BLOCK_TABLE:
        sc_table_print(block->table, sc_terminal_width(file), file);
        break;
    case SC_BLOCK_FIGURE:
        print_figure(block->figure, file);
        break;
    case SC_BLOCK_HEADLINE:
        break;
    }
}

static bool needs_blank_line(const ScReport *report, ScBlockKind before, ScBlockKind kind)
{
    if (before == SC_BLOCK_SECTION && kind != SC_BLOCK_SECTION && !report->has_findings)
        return false;
    return kind == SC_BLOCK_SECTION || kind == SC_BLOCK_PARAGRAPH || kind == SC_BLOCK_FINDING ||
           kind == SC_BLOCK_TABLE || kind == SC_BLOCK_FIGURE || kind == SC_BLOCK_CODE ||
           before == SC_BLOCK_FIGURE || before == SC_BLOCK_CODE;
}

void sc_report_print_text(const ScReport *report, FILE *file)
{
    g_autoptr(GPtrArray) blocks = sc_report_blocks(report, SC_IN_TEXT);
    const ScBlock *const *block = (const ScBlock *const *)blocks->pdata;

    for (guint i = 0; i < blocks->len; i++) {
        if (i > 0 && needs_blank_line(report, block[i - 1]->kind, block[i]->kind))
            fputc('\n', file);
        print_block(report, blocks, i, file);
    }
}
