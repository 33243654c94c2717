/* Whether the site passes: the first lines of the report, and the last of a CI job's log. */
#include "src/revisit/document.h"

/* "after 1d, chromium needs 30 network requests, where --max-requests allows 20" */
static char *describe(const ScOverrun *overrun)
{
    return g_strdup_printf(
        "after %s%s, %s needs %s, where --max-%s allows %s", overrun->played->absence.label,
        overrun->is_upgrade ? " and the deploy" : "", sc_browser_name(overrun->browser),
        sc_counted(overrun->used, overrun->of_bytes ? "byte" : "network request").text,
        overrun->of_bytes ? "bytes" : "requests", sc_format_count(overrun->limit).text);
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

void sc_document_budget(const ScDocument *document)
{
    const GArray *overruns = document->revisit->overruns;
    if (overruns->len == 0)
        return;
    sc_report_section(document->report, "Over the budget");
    for (guint i = 0; i < overruns->len; i++) {
        const ScOverrun *overrun = &g_array_index(overruns, ScOverrun, i);
        g_autofree char *title = describe(overrun);
        title[0] = g_ascii_toupper(title[0]);
        const guint shown = culprits_to_show(document->revisit, overrun);
        sc_report_add(document->report, shown > 0 ? SC_BLOCK_FINDING : SC_BLOCK_PARAGRAPH, "", "%s",
                      title);
        for (guint j = 0; j < shown; j++) {
            const ScCost *culprit = overrun->culprits->pdata[j];
            g_autofree char *text = g_strdup_printf("%s; %s", share_of(overrun, culprit).text,
                                                    culprit->why->diagnosis.blame);
            sc_report_item(document->report, culprit->resource->shown);
            sc_report_detail(document->report, "costs", "%s", text);
        }
        if (shown > 0 && shown < overrun->culprits->len)
            sc_report_say(document->report, "It takes %s more to get within the budget.",
                          sc_format_count(overrun->culprits->len - shown).text);
    }
}

static void tell_overruns(const ScRevisit *revisit, GString *text)
{
    if (revisit->overruns->len > 0)
        g_string_append(text, "\nover the budget");
    for (guint i = 0; i < revisit->overruns->len; i++) {
        const ScOverrun *overrun = &g_array_index(revisit->overruns, ScOverrun, i);
        g_autofree char *title = describe(overrun);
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
}

static uint64_t count_hazards(const ScStudy *study)
{
    const GPtrArray *findings = study->findings[SC_LIST_HAZARDS];
    uint64_t count = 0;
    for (guint i = 0; i < findings->len; i++)
        count += ((const ScFinding *)findings->pdata[i])->subjects->len;
    return count;
}

static bool has_failing_unknown(const ScRevisit *revisit)
{
    for (guint i = 0; i < revisit->unknowns->len; i++)
        if (g_array_index(revisit->unknowns, ScUnknown, i).fails)
            return true;
    return false;
}

static void write_headlines(const ScDocument *document, uint64_t hazards)
{
    const ScStudy *study =
        document->first->upgrade != NULL ? document->first->upgrade : document->first->study;
    sc_report_headline(document->report, sc_format_count(hazards).text, "%s with a hazard",
                       hazards == 1 ? "URL" : "URLs");
    if (document->revisit->overruns->len > 0)
        sc_report_headline(document->report, "Over", "the budget");
    /* A return that costs nothing is no good news while the site may be stale or broken. */
    for (guint i = 0; i < study->played->len && hazards + document->revisit->unknowns->len == 0;
         i++) {
        const ScPlayed *played = study->played->pdata[i];
        g_autofree char *name = sc_visit_name(played);
        sc_report_headline(document->report, sc_format_bytes(played->counters.network_bytes).text,
                           "%s, %s", name,
                           sc_counted(played->counters.network_requests, "request").text);
    }
}

void sc_document_verdict(const ScDocument *document)
{
    const ScRevisit *revisit = document->revisit;
    const uint64_t hazards = count_hazards(document->first->study);
    const char *site = ((const ScResource *)document->first->site->resources->pdata[0])->shown;
    if (hazards > 0)
        sc_report_say(document->report,
                      "%s can leave a returning visitor to %.200s with a stale or broken site.",
                      sc_counted(hazards, "URL").text, site);
    else if (revisit->unknowns->len > 0)
        sc_report_say(document->report,
                      "No hazard shows at %.200s, but the recording does not tell everything.",
                      site);
    else
        sc_report_say(document->report, "No hazard found at %.200s%s", site,
                      document->first->study->findings[SC_LIST_ALLOWED]->len > 0
                          ? ", but for those that --allow names."
                          : "");
    if (sc_revisit_has_budget(revisit) && revisit->overruns->len == 0)
        sc_report_say(document->report, has_failing_unknown(revisit)
                                            ? "The budget cannot be checked on this recording."
                                            : "Every return visit is within the budget.");
    write_headlines(document, hazards);
}

static void tell_urls(const GPtrArray *resources, GString *text)
{
    enum { SHOWN = 5 };
    for (guint i = 0; i < MIN(resources->len, SHOWN); i++)
        g_string_append_printf(text, "\n    %.300s",
                               ((const ScResource *)resources->pdata[i])->shown);
    if (resources->len > SHOWN)
        g_string_append_printf(text, "\n    and %u more", resources->len - SHOWN);
}

/* Those of the first browser that has any. */
static void tell_hazards(const ScRevisit *revisit, GString *text)
{
    for (guint i = 0; i < revisit->browsers->len; i++) {
        const ScStudy *study = ((const ScBrowserAnswer *)revisit->browsers->pdata[i])->study;
        const GPtrArray *findings = study->findings[SC_LIST_HAZARDS];
        if (findings->len == 0)
            continue;
        g_string_append_printf(text,
                               "\nhazards in %s; mend them, or accept one with --allow PATTERN",
                               sc_browser_name(study->site->config.browser));
        for (guint j = 0; j < findings->len; j++) {
            const ScFinding *finding = findings->pdata[j];
            g_string_append_printf(text, "\n  %s", finding->cause->title);
            tell_urls(finding->resources, text);
        }
        return;
    }
}

static void tell_unknowns(const ScRevisit *revisit, GString *text)
{
    if (has_failing_unknown(revisit))
        g_string_append(text,
                        "\na check cannot pass on what is not known; --allow PATTERN accepts it");
    for (guint i = 0; i < revisit->unknowns->len; i++) {
        const ScUnknown *unknown = &g_array_index(revisit->unknowns, ScUnknown, i);
        if (unknown->fails) {
            g_string_append_printf(text, "\n  %s", unknown->what);
            tell_urls(unknown->resources, text);
        }
    }
}

char *sc_revisit_failure(const ScRevisit *revisit)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (revisit->question.fail_on_hazards)
        tell_hazards(revisit, text);
    tell_overruns(revisit, text);
    tell_unknowns(revisit, text);
    return text->len > 0 ? g_strdup(text->str + strlen("\n")) : NULL;
}
