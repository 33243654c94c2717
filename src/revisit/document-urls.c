/* The page's last part, which sets the visits side by side, URL by URL. */
#include "src/revisit/document.h"

enum { MOST_ROWS = 1000 };

/* The darker the cell, the nearer its bytes are to @most. */
static void add_cost(ScTable *table, const ScCost *cost, uint64_t most)
{
    const ScTraffic traffic = cost->traffic;
    if (traffic.requests == 0) {
        sc_table_cell(table, cost->staleness != SC_NOT_STALE ? "stale" : "cached");
        return;
    }
    const bool only_checked = cost->why != NULL && cost->why->outcome == SC_REVALIDATED;
    const ScLabel size = only_checked       ? sc_label("304")
                         : cost->unmeasured ? sc_label("size unknown")
                                            : sc_format_bytes(traffic.bytes);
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

void sc_document_side_by_side(const ScDocument *document, const ScStudy *study)
{
    g_autoptr(GPtrArray) resources = g_ptr_array_new();
    g_ptr_array_extend(resources, study->site->resources, NULL, NULL);
    g_ptr_array_sort_with_data(resources, compare_resources, (void *)study);
    uint64_t most = 0;
    for (guint i = 0; i < resources->len; i++)
        most = MAX(most, sc_played_cost(sc_study_first(study), resources->pdata[i])->traffic.bytes);

    ScTable *table = sc_table_new();
    sc_table_column(table, "URL", SC_ALIGN_URL);
    for (guint i = 0; i < study->played->len; i++) {
        g_autofree char *name = sc_visit_name(study->played->pdata[i]);
        sc_table_column(table, name, SC_ALIGN_RIGHT);
    }
    const guint rows = (guint)MIN(resources->len, MAX(MOST_ROWS, document->revisit->question.top));
    for (guint row = 0; row < rows; row++) {
        const ScResource *resource = resources->pdata[row];
        sc_table_cell(table, sc_recorded_site_local_url(study->site, resource->shown));
        for (guint i = 0; i < study->played->len; i++)
            add_cost(table, sc_played_cost(study->played->pdata[i], resource), most);
    }

    sc_report_section(document->report, "The visits side by side, in %s",
                      sc_browser_name(study->site->config.browser));
    sc_report_say(document->report,
                  "What each URL takes from the network. A 304 is a round trip with no body.");
    sc_report_table(document->report, table);
    if (rows < resources->len)
        sc_report_say(document->report, "%s more; --top %u lists them all.",
                      sc_format_count(resources->len - rows).text, resources->len);
}
