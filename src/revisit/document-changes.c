/* What differs between versions and browsers, and what is stale. */
#include "src/revisit/document.h"

static void write_difference(const ScDocument *document, const ScContrast *contrast,
                             const ScDifference *difference)
{
    const ScResource *const *resources = difference->resources;
    sc_report_item(document->report, resources[resources[1] != NULL]->shown);
    if (strcmp(difference->change, "renamed") == 0)
        sc_report_detail(document->report, "was", "%s", resources[0]->shown);
    for (size_t side = 0; side < 2; side++) {
        if (resources[side] == NULL) {
            sc_report_detail(document->report, contrast->names[side], "%s", "not requested");
            continue;
        }
        const bool has_new_body = side == 1 && strcmp(difference->change, "content") == 0;
        g_autoptr(GPtrArray) alone = g_ptr_array_new();
        g_ptr_array_add(alone, (void *)resources[side]);
        g_autofree char *costs = sc_costs_text(contrast->sides[side], alone);
        g_autofree char *text = g_strdup_printf(
            "%s (%s%s)", costs, has_new_body ? "new content; " : "", difference->blames[side]);
        sc_report_detail(document->report, contrast->names[side], "%s", text);
    }
}

static void write_contrast(const ScDocument *document, const ScContrast *contrast,
                           const char *title)
{
    if (contrast == NULL)
        return;
    const GArray *differences = contrast->differences;
    sc_report_section(document->report, "%s", title);
    if (differences->len == 0)
        sc_report_say(document->report, "No URL's cost on return differs.");
    for (guint i = 0; i < MIN(differences->len, document->revisit->question.top); i++)
        write_difference(document, contrast, &g_array_index(differences, ScDifference, i));
    sc_document_say_rest(document, document->revisit->question.top, differences->len);
}

/* When @resource is stale; NULL if it never is. */
static char *staleness_text(const ScStudy *study, const ScResource *resource)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < study->absences->len; i++) {
        const ScCost *cost = sc_played_cost(sc_study_return(study, i), resource);
        const double seconds = (double)cost->stale_for / G_USEC_PER_SEC;
        if (cost->staleness == SC_NOT_STALE)
            g_ptr_array_add(texts, g_strdup(""));
        else if (cost->staleness == SC_STALE_BY_PAGE)
            g_ptr_array_add(texts, g_strdup("as a cached page still asks for the old version"));
        else if (cost->staleness == SC_STALE_CHECKED)
            g_ptr_array_add(texts, g_strdup("as the server answers 304 for the new content"));
        else if (cost->stale_for == 0)
            g_ptr_array_add(texts, g_strdup("on this visit only"));
        else if (cost->stale_for > SC_FOREVER / 2)
            g_ptr_array_add(texts, g_strdup("for good"));
        else
            g_ptr_array_add(texts,
                            g_strdup_printf("for %s more", sc_format_duration(seconds).text));
    }
    return sc_absences_text(study->absences, texts, NULL);
}

/* Code and pages come before the rest, as they do the most harm. */
static void write_stale(const ScDocument *document, const ScStudy *study, const char *title)
{
    const ScRecordedSite *site = study->site;
    g_autofree const ScExchange **responses =
        sc_recorded_site_responses(site, study->visits, SC_RETURN);
    sc_report_section(document->report, "%s", title);
    uint64_t count = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (guint id = 0; id < site->resources->len; id++) {
            const ScResource *resource = site->resources->pdata[id];
            const ScContent content = sc_resource_content(resource, responses[id]);
            const bool is_code = content == SC_CONTENT_CODE || content == SC_CONTENT_PAGE;
            g_autofree char *text = is_code == (pass == 0) ? staleness_text(study, resource) : NULL;
            if (text == NULL || count++ >= document->revisit->question.top)
                continue;
            sc_report_item(document->report, resource->shown);
            sc_report_detail(document->report, "stale", "%s", text);
        }
    }
    if (count == 0 && document->revisit->unknowns->len > 0)
        sc_report_say(document->report, "The headers leave nobody so, but see what is not known.");
    else if (count == 0)
        sc_report_say(document->report, "Nobody: every returning visitor gets the new files.");
    sc_document_say_rest(document, document->revisit->question.top, count);
}

void sc_document_changes(const ScDocument *document)
{
    const GPtrArray *browsers = document->revisit->browsers;
    const ScBrowserAnswer *first = browsers->pdata[0];
    for (guint i = 0; i < browsers->len; i++) {
        const ScBrowserAnswer *answer = browsers->pdata[i];
        const char *name = sc_browser_name(answer->site->config.browser);
        g_autofree char *title = g_strconcat("Who is left with stale files",
                                             browsers->len > 1 ? " in " : NULL, name, NULL);
        if (document->revisit->question.changed != NULL)
            write_stale(document, answer->study, title);
        if (answer->upgrade != NULL)
            write_stale(document, answer->upgrade, title);
    }
    write_contrast(document, first->edits, "What the changes do");
    write_contrast(document, first->release, "What the release changed");
    for (guint i = 1; i < browsers->len; i++) {
        const ScContrast *contrast = ((const ScBrowserAnswer *)browsers->pdata[i])->with_first;
        g_autofree char *title =
            g_strdup_printf("Where %s and %s differ", contrast->names[0], contrast->names[1]);
        write_contrast(document, contrast, title);
    }
}
