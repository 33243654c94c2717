/* The last part of the answer: what to change, cause by cause. */
#include "src/revisit/document.h"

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
    g_autofree char *savings = sc_absences_text(study->absences, texts, "nothing on these visits");
    g_autofree char *title =
        g_strdup_printf("%s (%s)", cause->title, sc_counted(finding->subjects->len, "URL").text);

    document->layout->group(document->file, title);
    if (cause->risk != NULL)
        document->layout->fact(document->file, "risk", cause->risk);
    g_autofree char *advice = sc_cause_advice(cause, third_party);
    document->layout->fact(document->file, "to do", advice);
    document->layout->fact(document->file, is_hazard ? "price" : "saves", savings);
}

static void write_subject(const ScDocument *document, const ScStudy *study,
                          const ScSubject *subject, bool with_costs)
{
    const GPtrArray *resources = subject->resources;
    g_autofree char *costs = sc_costs_text(study, resources);
    document->layout->url(document->file, ((const ScResource *)resources->pdata[0])->shown);
    if (resources->len > 1)
        document->layout->detail(document->file, "also",
                                 sc_counted(resources->len - 1, "other cache-buster").text);
    if (with_costs)
        document->layout->detail(document->file, "costs", costs);
    document->layout->detail(document->file, "because", subject->diagnosis.blame);
}

static void write_list(const ScDocument *document, const ScStudy *study, ScFindingList list,
                       const char *title)
{
    const GPtrArray *findings = study->findings[list];
    const uint64_t top = document->revisit->question.top;
    if (findings->len == 0)
        return;
    document->layout->section(document->file, title);
    uint64_t count = 0;
    for (guint i = 0; i < findings->len; i++) {
        const ScFinding *finding = findings->pdata[i];
        count += finding->subjects->len;
        for (guint j = 0; j < finding->subjects->len; j++) {
            const ScSubject *subject = finding->subjects->pdata[j];
            if (subject->rank >= top)
                break;
            if (j == 0)
                write_advice(document, study, finding, list == SC_LIST_THIRD_PARTY);
            write_subject(document, study, subject, list != SC_LIST_HAZARDS);
        }
    }
    sc_document_say_rest(document, count);
}

static void write_fine(const ScDocument *document, const ScStudy *study)
{
    const GPtrArray *findings = study->findings[SC_LIST_FINE];
    if (findings->len > 0)
        document->layout->section(document->file, "What is fine as it is");
    for (guint i = 0; i < findings->len; i++) {
        const ScFinding *finding = findings->pdata[i];
        g_autofree char *costs = sc_costs_text(study, finding->resources);
        g_autofree char *text = g_strdup_printf("%s: %s", finding->cause->title, costs);
        document->layout->fact(document->file, sc_counted(finding->subjects->len, "URL").text,
                               text);
    }
}

void sc_document_advice(const ScDocument *document)
{
    const GPtrArray *browsers = document->revisit->browsers;
    const ScStudy *study = ((const ScBrowserAnswer *)browsers->pdata[0])->study;
    GPtrArray *const *findings = study->findings;
    if (browsers->len > 1)
        sc_document_say(document, "The advice is worked out for %s.",
                        sc_browser_name(study->site->config.browser));
    if (findings[SC_LIST_OWN]->len + findings[SC_LIST_THIRD_PARTY]->len == 0)
        sc_document_say(document, findings[SC_LIST_FINE]->len == 0
                                      ? "Nothing would go to the network."
                                      : "No header would make the return cheaper.");
    write_list(document, study, SC_LIST_OWN, "What would make the return cheaper");
    write_list(document, study, SC_LIST_THIRD_PARTY,
               "From other sites, whose headers may not be yours to set");
    write_list(document, study, SC_LIST_HAZARDS, "What is cached too long");
    write_fine(document, study);
}
