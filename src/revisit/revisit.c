#include "src/revisit/revisit.h"

#include "src/revisit/edits.h"
#include "src/revisit/servers.h"
#include "src/revisit/versions.h"

static void free_answer(void *data)
{
    ScBrowserAnswer *answer = data;
    g_clear_pointer(&answer->with_first, sc_contrast_free);
    g_clear_pointer(&answer->release, sc_contrast_free);
    g_clear_pointer(&answer->edits, sc_contrast_free);
    g_clear_pointer(&answer->upgrade, sc_study_free);
    g_clear_pointer(&answer->old, sc_study_free);
    g_clear_pointer(&answer->before, sc_study_free);
    g_clear_pointer(&answer->pasted, sc_study_free);
    g_clear_pointer(&answer->study, sc_study_free);
    g_clear_pointer(&answer->old_site, sc_recorded_site_free);
    g_clear_pointer(&answer->site, sc_recorded_site_free);
    g_free(answer);
}

void sc_revisit_free(ScRevisit *revisit)
{
    g_ptr_array_unref(revisit->warnings);
    g_clear_pointer(&revisit->overruns, g_array_unref);
    g_clear_pointer(&revisit->unknowns, g_array_unref);
    g_ptr_array_unref(revisit->browsers);
    g_free(revisit);
}

/* Each browser meets the same doubts, which are said once. */
G_GNUC_PRINTF(2, 3) static void warn(ScRevisit *revisit, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *warning = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (g_ptr_array_find_with_equal_func(revisit->warnings, warning, g_str_equal, NULL))
        return;
    sc_warn("%s", warning);
    g_ptr_array_add(revisit->warnings, g_steal_pointer(&warning));
}

static ScRecordedSite *read_site(ScRevisit *revisit, const char *const *paths,
                                 const ScSettings *settings, GError **error)
{
    ScSettings quiet = *settings;
    quiet.trace.quiet = true;
    ScRecordedSite *site = sc_recorded_site_read(paths, &quiet, error);
    for (guint i = 0; site != NULL && i < site->warnings->len; i++)
        warn(revisit, "%s", (const char *)site->warnings->pdata[i]);
    return site;
}

static ScStudy *study_as_recorded(const ScRevisit *revisit, const ScRecordedSite *site,
                                  GError **error)
{
    const ScRevisitQuestion *question = &revisit->question;
    g_autoptr(ScStudy) study =
        sc_study_new(site, sc_visits_copy(site->visits, site->visits), question->absences, error);
    return study != NULL && sc_study_advise(study, NULL, question->allowed, error)
               ? g_steal_pointer(&study)
               : NULL;
}

/* Whether a file has a new name, though no page that could name it has changed. */
static bool renames_without_pages(const ScVisits *visits)
{
    bool renames = false;
    SC_EACH_FETCH (fetch, visits->fetches[SC_RETURN]) {
        if (fetch->changed &&
            sc_resource_content(fetch->resource, &fetch->exchange) == SC_CONTENT_PAGE)
            return false;
        renames |= fetch->is_new;
    }
    return renames;
}

static ScVisits *edit(ScRevisit *revisit, const ScRecordedSite *site, GError **error)
{
    const ScRevisitQuestion *question = &revisit->question;
    g_autoptr(ScVisits) visits = sc_visits_copy(site->visits, site->visits);
    for (const char *const *rule = question->sets; rule != NULL && *rule != NULL; rule++) {
        bool matched = false;
        if (!sc_edit_set(visits, *rule, &matched, error))
            return NULL;
        if (!matched)
            warn(revisit, "--set '%s' matches no URL; only * is special in a pattern", *rule);
    }
    for (const char *const *pattern = question->changed; pattern && *pattern; pattern++)
        if (!sc_edit_deploy(visits, site->config.browser, *pattern))
            warn(revisit, "--changed '%s' matches no URL; only * is special in a pattern",
                 *pattern);
    if (renames_without_pages(visits))
        warn(revisit, "--changed gives versioned files new URLs, so the pages that name them would "
                      "change too; add those with another --changed");
    return g_steal_pointer(&visits);
}

/* This hazard is too grave to wait for the end of the answer. */
static void warn_of_exposure(ScRevisit *revisit, const ScStudy *study)
{
    const GPtrArray *hazards = study->findings[SC_LIST_HAZARDS];
    const ScFinding *gravest = hazards->len > 0 ? hazards->pdata[0] : NULL;
    if (gravest != NULL && gravest->cause == sc_cause(SC_CAUSE_EXPOSED))
        warn(revisit, "%s, such as %.200s: %s", gravest->cause->title,
             ((const ScResource *)gravest->resources->pdata[0])->shown, gravest->cause->risk);
}

static bool has_match(const ScRecordedSite *site, const char *pattern)
{
    for (guint id = 0; id < site->resources->len; id++)
        if (sc_name_matches(pattern, ((const ScResource *)site->resources->pdata[id])->url))
            return true;
    return false;
}

static bool read_releases(ScRevisit *revisit, ScBrowserAnswer *answer, const ScSettings *settings,
                          GError **error)
{
    const ScRevisitQuestion *question = &revisit->question;
    answer->site = read_site(revisit, question->paths, settings, error);
    if (answer->site == NULL)
        return false;
    if (question->against != NULL) {
        const char *const paths[] = {question->against, NULL};
        answer->old_site = read_site(revisit, paths, settings, error);
        if (answer->old_site == NULL)
            return false;
        sc_versions_judge(answer->old_site, answer->site, question->versioned);
    }
    sc_versions_judge(answer->site, answer->old_site, question->versioned);
    for (const char *const *pattern = question->versioned; pattern && *pattern; pattern++)
        if (!has_match(answer->site, *pattern))
            warn(revisit, "--versioned '%s' matches no URL; only * is special in a pattern",
                 *pattern);
    return true;
}

static bool compare_releases(ScRevisit *revisit, ScBrowserAnswer *answer, GError **error)
{
    answer->old = study_as_recorded(revisit, answer->old_site, error);
    if (answer->old == NULL)
        return false;
    answer->release = sc_contrast_new("old", answer->old, "new", answer->study);
    g_autofree const ScResource **partners = sc_recorded_site_pair(answer->site, answer->old_site);
    ScVisits *visits =
        sc_edit_upgrade(answer->old_site, answer->site, partners, answer->study->visits);
    answer->upgrade = sc_study_new(answer->site, visits, revisit->question.absences, error);
    if (answer->upgrade == NULL)
        return false;
    answer->upgrade->earlier = g_steal_pointer(&partners);
    return true;
}

static bool price_block(ScBrowserAnswer *answer, GError **error)
{
    const ScStudy *study = answer->study;
    if (!sc_server_has_block(study))
        return true;
    answer->pasted = sc_study_new(answer->site, sc_server_visits(study), study->absences, error);
    return answer->pasted != NULL;
}

static bool answer_for_browser(ScRevisit *revisit, const ScSettings *settings, GError **error)
{
    const ScRevisitQuestion *question = &revisit->question;
    ScBrowserAnswer *answer = g_new0(ScBrowserAnswer, 1);
    g_ptr_array_add(revisit->browsers, answer);
    if (!read_releases(revisit, answer, settings, error))
        return false;
    ScVisits *visits = edit(revisit, answer->site, error);
    if (visits == NULL)
        return false;
    answer->study = sc_study_new(answer->site, visits, question->absences, error);
    if (answer->study == NULL ||
        (answer->old_site != NULL && !compare_releases(revisit, answer, error)) ||
        !sc_study_advise(answer->study, answer->upgrade, question->allowed, error))
        return false;
    warn_of_exposure(revisit, answer->study);

    if (question->sets != NULL || question->changed != NULL) {
        answer->before = study_as_recorded(revisit, answer->site, error);
        if (answer->before == NULL)
            return false;
        answer->edits = sc_contrast_new("before", answer->before, "after", answer->study);
    }
    const ScBrowserAnswer *first = revisit->browsers->pdata[0];
    if (answer == first)
        return price_block(answer, error);
    answer->with_first =
        sc_contrast_new(sc_browser_name(first->site->config.browser), first->study,
                        sc_browser_name(answer->site->config.browser), answer->study);
    return true;
}

ScRevisit *sc_revisit_new(const ScRevisitQuestion *question, GError **error)
{
    g_autoptr(ScRevisit) revisit = g_new(ScRevisit, 1);
    *revisit = (ScRevisit){
        .question = *question,
        .browsers = g_ptr_array_new_with_free_func(free_answer),
        .warnings = g_ptr_array_new_with_free_func(g_free),
    };
    for (guint i = 0; i < question->settings->len; i++)
        if (!answer_for_browser(revisit, &g_array_index(question->settings, ScSettings, i), error))
            return NULL;
    sc_revisit_check(revisit);
    for (guint i = 0; i < revisit->unknowns->len; i++) {
        const ScUnknown *unknown = &g_array_index(revisit->unknowns, ScUnknown, i);
        warn(revisit, "%.200s%s: %s", ((const ScResource *)unknown->resources->pdata[0])->shown,
             unknown->resources->len > 1
                 ? sc_label(" and %u more", unknown->resources->len - 1).text
                 : "",
             unknown->what);
    }
    return g_steal_pointer(&revisit);
}

bool sc_revisit_has_budget(const ScRevisit *revisit)
{
    return revisit->question.budget.bytes != SC_NO_BUDGET ||
           revisit->question.budget.requests != SC_NO_BUDGET;
}
