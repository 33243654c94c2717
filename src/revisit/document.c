#include "src/revisit/document.h"

char *sc_visit_name(const ScPlayed *played)
{
    const char *label = played->absence.label;
    return label != NULL ? g_strconcat("back after ", label, NULL) : g_strdup("first visit");
}

static ScLabel traffic_text(ScTraffic traffic)
{
    return sc_label("%s, %s", sc_counted(traffic.requests, "request").text,
                    traffic.bytes > 0 ? sc_format_bytes(traffic.bytes).text : "no body");
}

char *sc_absences_text(const GArray *absences, const GPtrArray *texts, const char *if_none)
{
    g_autoptr(GString) joined = g_string_new(NULL);
    const char *last = "";
    for (guint i = 0; i < absences->len; i++) {
        const char *label = g_array_index(absences, ScAbsence, i).label;
        const char *text = texts->pdata[i];
        if (*text == '\0')
            continue;
        if (strcmp(text, last) == 0)
            g_string_append_printf(joined, ", %s", label);
        else
            g_string_append_printf(joined, "%s%s, after %s", *last ? "; " : "", text, label);
        last = text;
    }
    return g_strdup(joined->len > 0 ? joined->str : if_none);
}

char *sc_costs_text(const ScStudy *study, const GPtrArray *resources)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < study->absences->len; i++) {
        const ScTraffic sum = sc_played_sum(sc_study_return(study, i), resources);
        g_ptr_array_add(texts, g_strdup(sum.requests > 0 ? traffic_text(sum).text : ""));
    }
    return sc_absences_text(study->absences, texts, "nothing");
}

void sc_document_say_rest(const ScDocument *document, uint64_t shown, uint64_t count)
{
    if (count > shown)
        sc_report_say(document->report, "%s more; --top %" G_GUINT64_FORMAT " lists them all.",
                      sc_format_count(count - shown).text, count);
}

ScReport *sc_revisit_report(const ScRevisit *revisit)
{
    const ScDocument document = {revisit, revisit->browsers->pdata[0],
                                 sc_report_new("What a returning visitor gets")};
    sc_document_verdict(&document);
    sc_document_hazards(&document);
    sc_document_budget(&document);
    sc_document_totals(&document);
    sc_document_changes(&document);
    sc_document_advice(&document);
    sc_report_show_in(document.report, SC_IN_PAGE);
    for (guint i = 0; i < revisit->browsers->len; i++)
        sc_document_side_by_side(&document,
                                 ((const ScBrowserAnswer *)revisit->browsers->pdata[i])->study);
    sc_document_json(&document);
    return document.report;
}
