/* The answer as one page, which also sets the visits side by side, URL by URL. */
#include "src/report/html.h"

#include "src/revisit/document.h"

enum { MOST_ROWS = 1000, URL_WIDTH = 64 };

static void write_section(FILE *file, const char *title)
{
    sc_html_element(file, "h2", "%s", title);
}

static void write_group(FILE *file, const char *title)
{
    sc_html_element(file, "h3", "%s", title);
}

static void write_paragraph(FILE *file, const char *text)
{
    sc_html_element(file, "p", "%s", text);
}

static void write_pair(FILE *file, const char *class, const char *label, const char *text)
{
    fprintf(file, "<dl class=\"%s\">", class);
    sc_html_element(file, "dt", "%s", label);
    sc_html_element(file, "dd", "%s", text);
    fputs("</dl>\n", file);
}

static void write_fact(FILE *file, const char *label, const char *text)
{
    write_pair(file, sc_span_is_among(sc_span(label), "risk note") ? "warning" : "fact", label,
               text);
}

static void write_url(FILE *file, const char *url)
{
    sc_html_element(file, "code", "%s", url);
}

static void write_detail(FILE *file, const char *label, const char *text)
{
    write_pair(file, "detail", label, text);
}

static void write_table(FILE *file, const ScTable *table)
{
    sc_table_print_html(table, file);
}

static void write_figures(const ScStudy *study, FILE *file)
{
    for (guint i = 0; i < study->played->len; i++) {
        const ScPlayed *played = study->played->pdata[i];
        g_autofree char *name = sc_visit_name(played);
        g_autofree char *caption = g_strdup_printf(
            "%s, %s", name, sc_counted(played->counters.network_requests, "request").text);
        sc_html_figure(file, sc_format_bytes(played->counters.network_bytes).text, caption);
    }
}

/* The darker the cell, the nearer its bytes are to @most. */
static void add_cost(ScTable *table, const ScCost *cost, uint64_t most)
{
    const ScTraffic traffic = cost->traffic;
    if (traffic.requests == 0) {
        sc_table_cell(table, cost->staleness != SC_NOT_STALE ? "stale" : "cached");
        return;
    }
    const bool only_checked = cost->why != NULL && cost->why->outcome == SC_REVALIDATED;
    const ScLabel size = only_checked ? sc_label("304") : sc_format_bytes(traffic.bytes);
    const ScLabel count = sc_counted(traffic.requests, "request");
    sc_table_cell(table, traffic.requests > 1 ? sc_label("%s, %s", count.text, size.text).text
                                              : size.text);
    sc_table_shade(table, 0.15 + 0.85 * (double)traffic.bytes / (double)MAX(most, 1));
}

static int compare_resources(const void *a, const void *b, void *study)
{
    const ScResource *first = *(const ScResource *const *)a;
    const ScResource *second = *(const ScResource *const *)b;
    const ScPlayed *visit = sc_study_first(study);
    const int order =
        sc_traffic_compare(sc_study_total(study, first), sc_study_total(study, second));
    return order != 0 ? order
                      : sc_traffic_compare(sc_played_cost(visit, first)->traffic,
                                           sc_played_cost(visit, second)->traffic);
}

static void write_side_by_side(const ScDocument *document, const ScStudy *study)
{
    g_autoptr(GPtrArray) resources = g_ptr_array_new();
    g_ptr_array_extend(resources, study->site->resources, NULL, NULL);
    g_ptr_array_sort_with_data(resources, compare_resources, (void *)study);
    uint64_t most = 0;
    for (guint i = 0; i < resources->len; i++)
        most = MAX(most, sc_played_cost(sc_study_first(study), resources->pdata[i])->traffic.bytes);

    g_autoptr(ScTable) table = sc_table_new();
    sc_table_column(table, "URL", SC_ALIGN_LEFT);
    for (guint i = 0; i < study->played->len; i++) {
        g_autofree char *name = sc_visit_name(study->played->pdata[i]);
        sc_table_column(table, name, SC_ALIGN_RIGHT);
    }
    const guint rows = (guint)MIN(resources->len, MAX(MOST_ROWS, document->revisit->question.top));
    for (guint row = 0; row < rows; row++) {
        const ScResource *resource = resources->pdata[row];
        g_autofree char *url =
            sc_text_shorten(sc_recorded_site_local_url(study->site, resource->shown), URL_WIDTH);
        sc_table_cell(table, url);
        for (guint i = 0; i < study->played->len; i++)
            add_cost(table, sc_played_cost(study->played->pdata[i], resource), most);
    }

    g_autofree char *title = g_strconcat("The visits side by side, in ",
                                         sc_browser_name(study->site->config.browser), NULL);
    write_section(document->file, title);
    write_paragraph(document->file,
                    "What each URL takes from the network. A 304 is a round trip with no body.");
    write_table(document->file, table);
    if (rows < resources->len)
        sc_document_say(document, "%s more; --top %u lists them all.",
                        sc_format_count(resources->len - rows).text, resources->len);
}

void sc_revisit_print_html(const ScRevisit *revisit, FILE *file)
{
    static const ScDocumentStyle layout = {
        .opening = write_paragraph,
        .section = write_section,
        .group = write_group,
        .paragraph = write_paragraph,
        .fact = write_fact,
        .url = write_url,
        .detail = write_detail,
        .table = write_table,
    };
    const ScDocument document = {revisit, &layout, file};
    const ScBrowserAnswer *first = revisit->browsers->pdata[0];

    sc_html_begin(file, "What a returning visitor costs");
    sc_html_element(file, "h1", "What a returning visitor costs");
    write_paragraph(file, ((const ScResource *)first->site->resources->pdata[0])->shown);
    write_figures(first->study, file);
    sc_document_totals(&document);
    sc_document_changes(&document);
    sc_document_advice(&document);
    for (guint i = 0; i < revisit->browsers->len; i++)
        write_side_by_side(&document,
                           ((const ScBrowserAnswer *)revisit->browsers->pdata[i])->study);
    sc_html_end(file);
}
