/* The first part of the answer: the visits' totals, the doubts, and the budget. */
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
    sc_table_cell(table, sc_format_bytes(counters->network_bytes).text);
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

    g_autoptr(ScTable) table = sc_table_new();
    sc_table_column(table, "", SC_ALIGN_LEFT);
    if (with_versions)
        sc_table_column(table, "", SC_ALIGN_LEFT);
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        sc_table_column(table, titles[i], SC_ALIGN_RIGHT);
    for (guint index = 0; index < first->study->played->len; index++)
        add_visit(table, revisit, index, with_versions);
    document->layout->table(document->file, table);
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
    g_autofree char *opening = g_strdup_printf(
        "The same %s again%s, by the rules of %s",
        sc_counted(sc_study_first(first->study)->counters.requests, "request").text,
        first->before == NULL && first->old == NULL ? ", with nothing changed" : "", browsers->str);
    document->layout->opening(document->file, opening);
    for (const char *const *rule = question->sets; rule != NULL && *rule != NULL; rule++)
        document->layout->fact(document->file, "set", *rule);
    for (const char *const *pattern = question->changed; pattern && *pattern; pattern++)
        document->layout->fact(document->file, "changed", *pattern);
    if (question->against != NULL) {
        g_autofree char *name = g_path_get_basename(question->against);
        document->layout->fact(document->file, "old", name);
    }
}

/* What one culprit costs, in the unit of the limit. */
static ScLabel share_of(const ScOverrun *overrun, const ScCost *culprit)
{
    return overrun->of_bytes ? sc_format_bytes(culprit->traffic.bytes)
                             : sc_counted(culprit->traffic.requests, "request");
}

/* Only the worst visit over each limit has its culprits listed, as the others' are much the same.
 * --top 0 hides the advice, but not what broke the budget. */
static guint culprits_to_show(const ScRevisit *revisit, const ScOverrun *overrun)
{
    for (guint i = 0; i < revisit->overruns->len; i++) {
        const ScOverrun *other = &g_array_index(revisit->overruns, ScOverrun, i);
        if (other->of_bytes == overrun->of_bytes &&
            (other->used > overrun->used || (other->used == overrun->used && other > overrun)))
            return 0;
    }
    return (guint)MIN(overrun->culprits->len, MAX(revisit->question.top, 1));
}

static void write_budget(const ScDocument *document)
{
    const GArray *overruns = document->revisit->overruns;
    if (overruns->len == 0) {
        sc_document_say(document, "Every return visit is within the budget.");
        return;
    }
    document->layout->section(document->file, "Over the budget");
    for (guint i = 0; i < overruns->len; i++) {
        const ScOverrun *overrun = &g_array_index(overruns, ScOverrun, i);
        g_autofree char *title = sc_overrun_describe(overrun);
        title[0] = g_ascii_toupper(title[0]);
        document->layout->group(document->file, title);
        const guint shown = culprits_to_show(document->revisit, overrun);
        for (guint j = 0; j < shown; j++) {
            const ScCost *culprit = overrun->culprits->pdata[j];
            g_autofree char *text = g_strdup_printf("%s; %s", share_of(overrun, culprit).text,
                                                    culprit->why->diagnosis.blame);
            document->layout->url(document->file, culprit->resource->shown);
            document->layout->detail(document->file, "costs", text);
        }
        if (shown > 0 && shown < overrun->culprits->len)
            sc_document_say(document, "It takes %s more to get within the budget.",
                            sc_format_count(overrun->culprits->len - shown).text);
    }
}

char *sc_revisit_overruns_text(const ScRevisit *revisit)
{
    GString *text = g_string_new("over the budget");
    for (guint i = 0; i < revisit->overruns->len; i++) {
        const ScOverrun *overrun = &g_array_index(revisit->overruns, ScOverrun, i);
        g_autofree char *title = sc_overrun_describe(overrun);
        g_string_append_printf(text, "\n  %s", title);
        const guint shown = culprits_to_show(revisit, overrun);
        for (guint j = 0; j < shown; j++) {
            const ScCost *culprit = overrun->culprits->pdata[j];
            g_string_append_printf(text, "\n  %12s  %.300s", share_of(overrun, culprit).text,
                                   culprit->resource->shown);
        }
        if (shown > 0 && shown < overrun->culprits->len)
            g_string_append_printf(text, "\n  %12s  and %u more", "",
                                   overrun->culprits->len - shown);
    }
    return g_string_free(text, false);
}

void sc_document_totals(const ScDocument *document)
{
    const ScRevisit *revisit = document->revisit;
    write_question(document);
    write_table(document);
    if (revisit->warnings->len > 0)
        document->layout->group(document->file, "Before you trust these figures");
    for (guint i = 0; i < revisit->warnings->len; i++)
        document->layout->fact(document->file, "note", revisit->warnings->pdata[i]);
    if (sc_revisit_has_budget(revisit))
        write_budget(document);
}
