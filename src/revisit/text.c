/* The answer in a terminal. Lines are wrapped only there, so that a log can be searched. */
#include "src/revisit/document.h"

enum { URL_WIDTH = 120, WIDEST = 100, LABEL_WIDTH = 10 };

static char *escape(const char *text)
{
    return sc_text_escape(text, strlen(text), sc_text_is_ascii_locale());
}

static void print_wrapped(FILE *file, uint32_t margin, const char *label, const char *text)
{
    const uint32_t width = sc_terminal_width(file);
    g_autofree char *term = g_strdup_printf("%*s%s", (int)margin, "", label);
    g_autofree char *escaped = escape(text);
    sc_text_print_wrapped(file, term, *label != '\0' ? margin + LABEL_WIDTH : 0, escaped,
                          width > 0 ? MIN(width - 1, WIDEST) : UINT32_MAX);
}

static void print_paragraph(FILE *file, const char *text)
{
    fputc('\n', file);
    print_wrapped(file, 0, "", text);
}

static void print_section(FILE *file, const char *title)
{
    g_autofree char *rule = g_strnfill(strlen(title), '=');
    fprintf(file, "\n%s\n%s\n", title, rule);
}

static void print_fact(FILE *file, const char *label, const char *text)
{
    print_wrapped(file, 2, label, text);
}

static void print_url(FILE *file, const char *url)
{
    g_autofree char *escaped = escape(url);
    g_autofree char *shortened = sc_text_shorten(escaped, URL_WIDTH);
    fprintf(file, "  - %s\n", shortened);
}

static void print_detail(FILE *file, const char *label, const char *text)
{
    print_wrapped(file, 6, label, text);
}

static void print_table(FILE *file, const ScTable *table)
{
    fputc('\n', file);
    sc_table_print(table, 0, file);
}

static void print_title(FILE *file, const char *text)
{
    print_wrapped(file, 0, "", text);
}

void sc_revisit_print_text(const ScRevisit *revisit, FILE *file)
{
    static const ScDocumentStyle layout = {
        .opening = print_title,
        .section = print_section,
        .group = print_paragraph,
        .paragraph = print_paragraph,
        .fact = print_fact,
        .url = print_url,
        .detail = print_detail,
        .table = print_table,
    };
    const ScDocument document = {revisit, &layout, file};
    sc_document_totals(&document);
    sc_document_changes(&document);
    sc_document_advice(&document);
}
