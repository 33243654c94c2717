/* The tables of what each visit costs: in all, and URL by URL. */
#include "src/revisit/document.h"

static void add_row(ScTable *table, const char *visit, const char *version, const ScPlayed *played)
{
    const ScCounters *counters = &played->counters;
    const uint64_t counts[] = {counters->hits, counters->revalidated, counters->misses,
                               counters->network_requests};
    sc_table_cell(table, visit);
    if (version != NULL)
        sc_table_cell(table, version);
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        sc_table_cell(table, sc_format_count(counts[i]).text);
    sc_table_cell(table, sc_label("%s%s", played->unmeasured ? "at least " : "",
                                  sc_format_bytes(counters->network_bytes).text)
                             .text);
}

/* The rows of one visit, which is number @index of ScStudy.played. */
static void add_visit(ScTable *table, const ScRevisit *revisit, guint index, bool with_versions)
{
    bool is_named = false;
    for (guint i = 0; i < revisit->browsers->len; i++) {
        const ScBrowserAnswer *answer = revisit->browsers->pdata[i];
        const char *current = answer->before != NULL ? "after" : answer->old != NULL ? "new" : "";
        const struct {
            const char *name;
            const ScStudy *study;
        } versions[] = {
            {"old", answer->old},
            {"before", answer->before},
            {current, answer->study},
            {"old, then new", index > 0 ? answer->upgrade : NULL},
        };
        const char *browser =
            revisit->browsers->len > 1 ? sc_browser_name(answer->site->config.browser) : "";
        for (size_t j = 0; j < G_N_ELEMENTS(versions); j++) {
            if (versions[j].study == NULL)
                continue;
            const ScPlayed *played = versions[j].study->played->pdata[index];
            g_autofree char *visit = sc_visit_name(played);
            g_autofree char *version = g_strjoin(" ", browser, versions[j].name, NULL);
            add_row(table, is_named ? "" : visit, with_versions ? g_strstrip(version) : NULL,
                    played);
            is_named = true;
        }
    }
}

static void write_table(const ScDocument *document)
{
    static const char *const titles[] = {"hits", "revalidated", "misses", "to network", "bytes"};
    const ScRevisit *revisit = document->revisit;
    const ScBrowserAnswer *first = revisit->browsers->pdata[0];
    const bool with_versions =
        revisit->browsers->len > 1 || first->before != NULL || first->old != NULL;

    ScTable *table = sc_table_new();
    sc_table_column(table, "", SC_ALIGN_LEFT);
    if (with_versions)
        sc_table_column(table, "", SC_ALIGN_LEFT);
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        sc_table_column(table, titles[i], SC_ALIGN_RIGHT);
    for (guint index = 0; index < first->study->played->len; index++)
        add_visit(table, revisit, index, with_versions);
    sc_report_table(document->report, table);
}

static void write_question(const ScDocument *document)
{
    const ScRevisit *revisit = document->revisit;
    const ScRevisitQuestion *question = &revisit->question;
    g_autoptr(GString) browsers = g_string_new(NULL);
    for (guint i = 0; i < revisit->browsers->len; i++) {
        const ScBrowserAnswer *answer = revisit->browsers->pdata[i];
        g_string_append_printf(browsers, "%s%s", i > 0 ? " and " : "",
                               sc_browser_name(answer->site->config.browser));
    }
    const ScBrowserAnswer *first = revisit->browsers->pdata[0];
    sc_report_section(document->report, "What the return costs");
    sc_report_say(document->report, "The same %s again%s, by the rules of %s",
                  sc_counted(sc_study_first(first->study)->counters.requests, "request").text,
                  first->before == NULL && first->old == NULL ? ", with nothing changed" : "",
                  browsers->str);
    for (const char *const *rule = question->sets; rule != NULL && *rule != NULL; rule++)
        sc_report_fact(document->report, "set", "%s", *rule);
    for (const char *const *pattern = question->changed; pattern && *pattern; pattern++)
        sc_report_fact(document->report, "changed", "%s", *pattern);
    if (question->against != NULL) {
        const ScResource *page = first->old_site->resources->pdata[0];
        g_autofree char *name = g_path_get_basename(question->against);
        sc_report_fact(document->report, "old", "%s",
                       g_str_has_prefix(question->against, "/dev/fd/") ? page->shown : name);
    }
}

void sc_document_totals(const ScDocument *document)
{
    const ScRevisit *revisit = document->revisit;
    write_question(document);
    write_table(document);
    if (document->first->upgrade != NULL)
        sc_report_note(document->report, "\"old, then new\" is a visitor who has the old release "
                                         "cached, and comes back to the new one.");
    if (revisit->warnings->len > 0)
        sc_report_finding(document->report, "Before you trust these figures");
    for (guint i = 0; i < revisit->warnings->len; i++)
        sc_report_warning(document->report, "note", "%s",
                          (const char *)revisit->warnings->pdata[i]);
}

/* The page's last part sets the visits side by side, URL by URL. */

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
    sc_document_say_rest(document, rows, resources->len);
}
