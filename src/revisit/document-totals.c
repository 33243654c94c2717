/* The visits' totals, and the doubts about them. */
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
    if (revisit->warnings->len > 0)
        sc_report_finding(document->report, "Before you trust these figures");
    for (guint i = 0; i < revisit->warnings->len; i++)
        sc_report_warning(document->report, "note", "%s",
                          (const char *)revisit->warnings->pdata[i]);
}
