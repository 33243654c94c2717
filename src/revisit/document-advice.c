/* What to change, cause by cause. */
#include "src/revisit/document.h"
#include "src/revisit/servers.h"

/* "2 round trips and 80 KB". What would cost more instead is said to be extra. */
static char *saving_text(ScSaving saving, bool as_cost)
{
    const int64_t sign = as_cost ? -1 : 1;
    const char *reversed = as_cost ? " less" : " extra";
    GString *text = g_string_new(NULL);
    if (saving.requests != 0)
        g_string_append_printf(text, "%s%s",
                               sc_counted((uint64_t)ABS(saving.requests), "round trip").text,
                               saving.requests * sign < 0 ? reversed : "");
    if (saving.bytes != 0)
        g_string_append_printf(text, "%s%s%s", text->len > 0 ? " and " : "",
                               sc_format_bytes((uint64_t)ABS(saving.bytes)).text,
                               saving.bytes * sign < 0 ? reversed : "");
    return g_string_free(text, false);
}

static void write_advice(const ScDocument *document, const ScStudy *study, const ScFinding *finding,
                         bool third_party)
{
    const ScCause *cause = finding->cause;
    const bool is_hazard = cause->standing == SC_HAZARD;
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < study->absences->len; i++)
        g_ptr_array_add(texts, saving_text(finding->savings[i], is_hazard));
    g_autofree char *savings = sc_absences_text(study->absences, texts, NULL);
    g_autofree char *advice = sc_cause_advice(cause, third_party, finding->shortfalls);

    sc_report_finding(document->report, "%s (%s)", cause->title,
                      sc_counted(finding->subjects->len, "URL").text);
    sc_report_fact(document->report, "to do", "%s", advice);
    if (cause->risk != NULL)
        sc_report_warning(document->report, is_hazard ? "or else" : "risk", "%s", cause->risk);
    if (savings != NULL)
        sc_report_fact(document->report, is_hazard ? "price" : "saves", "%s", savings);
}

static void write_subject(const ScDocument *document, const ScSubject *subject, bool with_costs)
{
    const GPtrArray *resources = subject->resources;
    g_autofree char *costs = sc_costs_text(subject->seen_in, resources);
    sc_report_item(document->report, ((const ScResource *)resources->pdata[0])->shown);
    if (resources->len > 1)
        sc_report_detail(document->report, "also", "%s",
                         sc_counted(resources->len - 1, "other cache-buster").text);
    if (with_costs && subject->total.requests > 0)
        sc_report_detail(document->report, "costs", "%s", costs);
    sc_report_detail(document->report, "because", "%s", subject->diagnosis.blame);
}

static void write_list(const ScDocument *document, const ScStudy *study, ScFindingList list,
                       const char *title)
{
    const GPtrArray *findings = study->findings[list];
    const uint64_t top = document->revisit->question.top;
    if (findings->len == 0)
        return;
    sc_report_section(document->report, "%s", title);
    uint64_t count = 0;
    uint64_t extra = 0;
    for (guint i = 0; i < findings->len; i++) {
        const ScFinding *finding = findings->pdata[i];
        count += finding->subjects->len;
        for (guint j = 0; j < finding->subjects->len; j++) {
            const ScSubject *subject = finding->subjects->pdata[j];
            /* However many URLs there are, each kind of hazard shows. */
            if (subject->rank >= top && (list != SC_LIST_HAZARDS || j > 0))
                break;
            if (j == 0)
                write_advice(document, study, finding, list == SC_LIST_THIRD_PARTY);
            write_subject(document, subject, finding->cause->standing != SC_HAZARD);
            extra += subject->rank >= top;
        }
    }
    sc_document_say_rest(document, top + extra, count);
}

static void write_fine(const ScDocument *document, const ScStudy *study)
{
    const GPtrArray *findings = study->findings[SC_LIST_FINE];
    if (findings->len > 0)
        sc_report_section(document->report, "What is fine as it is");
    for (guint i = 0; i < findings->len; i++) {
        const ScFinding *finding = findings->pdata[i];
        g_autofree char *costs = sc_costs_text(study, finding->resources);
        sc_report_fact(document->report, sc_counted(finding->subjects->len, "URL").text, "%s: %s",
                       finding->cause->title, costs);
    }
}

/* The page has every server's block, and the text the one that was asked for. */
static void write_blocks(const ScDocument *document)
{
    for (size_t i = 0; sc_server_name(i) != NULL; i++) {
        g_autofree char *block = sc_server_block(i, document->first->study);
        if (block == NULL)
            return;
        if (i == 0)
            sc_report_section(document->report, "To paste");
        sc_report_show_in(document->report,
                          i == document->revisit->question.server ? SC_IN_BOTH : SC_IN_PAGE);
        sc_report_finding(document->report, "For %s", sc_server_name(i));
        sc_report_code(document->report, sc_server_place(i), block);
    }
    sc_report_show_in(document->report, SC_IN_BOTH);

    g_autofree char *costs =
        sc_costs_text(document->first->pasted, document->first->site->resources);
    sc_report_say(document->report,
                  "With it, the whole return costs %s. Only files that are known to be versioned "
                  "get a year; --versioned PATTERN names more.",
                  costs);
    sc_report_say(document->report,
                  "A folder's rule also covers the files in it that were not recorded, so keep "
                  "only files of the same kind there. --server picks another server.");
}

void sc_document_hazards(const ScDocument *document)
{
    write_list(document, document->first->study, SC_LIST_HAZARDS, "Hazards");
}

void sc_document_advice(const ScDocument *document)
{
    const GPtrArray *browsers = document->revisit->browsers;
    const ScStudy *study = ((const ScBrowserAnswer *)browsers->pdata[0])->study;
    GPtrArray *const *findings = study->findings;
    g_autofree char *title =
        g_strconcat("What would make the return cheaper", browsers->len > 1 ? " in " : NULL,
                    sc_browser_name(study->site->config.browser), NULL);
    if (findings[SC_LIST_OWN]->len + findings[SC_LIST_THIRD_PARTY]->len == 0) {
        sc_report_section(document->report, "%s", title);
        sc_report_say(document->report, "No header would make the return cheaper.");
    }
    write_list(document, study, SC_LIST_OWN, title);
    write_list(document, study, SC_LIST_THIRD_PARTY,
               "From other sites, whose headers may not be yours to set");
    write_blocks(document);
    write_list(document, study, SC_LIST_ALLOWED, "Hazards that --allow lets pass");
    write_fine(document, study);
}
