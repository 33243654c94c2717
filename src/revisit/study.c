#include "src/revisit/study.h"

#include "src/revisit/hazards.h"

static void free_subject(void *data)
{
    ScSubject *subject = data;
    g_ptr_array_unref(subject->resources);
    g_free(subject);
}

static void free_finding(void *data)
{
    ScFinding *finding = data;
    g_ptr_array_unref(finding->subjects);
    g_ptr_array_unref(finding->resources);
    g_free(finding->savings);
    g_free(finding);
}

ScStudy *sc_study_new(const ScRecordedSite *site, ScVisits *visits, const GArray *absences,
                      GError **error)
{
    g_autoptr(ScStudy) study = g_new0(ScStudy, 1);
    study->site = site;
    study->visits = visits;
    study->absences = absences;
    for (size_t list = 0; list < SC_LIST_COUNT; list++)
        study->findings[list] = g_ptr_array_new_with_free_func(free_finding);
    study->played = sc_visits_play(site, visits, absences, true, error);
    return study->played != NULL ? g_steal_pointer(&study) : NULL;
}

void sc_study_free(ScStudy *study)
{
    for (size_t list = 0; list < SC_LIST_COUNT; list++)
        g_ptr_array_unref(study->findings[list]);
    g_clear_pointer(&study->played, g_ptr_array_unref);
    sc_visits_free(study->visits);
    g_free(study->earlier);
    g_free(study);
}

const ScExplanation *sc_study_why(const ScStudy *study, const ScResource *resource)
{
    const ScCost *dearest = sc_played_cost(sc_study_return(study, 0), resource);
    for (guint i = 1; i < study->absences->len; i++) {
        const ScCost *cost = sc_played_cost(sc_study_return(study, i), resource);
        if (sc_traffic_compare(cost->traffic, dearest->traffic) <= 0)
            dearest = cost;
    }
    return dearest->why;
}

ScTraffic sc_study_total(const ScStudy *study, const ScResource *resource)
{
    ScTraffic total = {0};
    for (guint i = 0; i < study->absences->len; i++)
        sc_traffic_add(&total, sc_played_cost(sc_study_return(study, i), resource)->traffic);
    return total;
}

/* Sorts the resources of a study into its findings. */
typedef struct {
    ScStudy *study;
    const ScStudy *upgrade; /* or NULL */
    const char *const *allowed;
    GHashTable *busted; /* the ScSubject of each URL with a cache-buster, by cause and the rest */
} Sorter;

/* @resource as the earlier release had it, if there is one that did. */
static const ScResource *before_deploy(const Sorter *sorter, const ScResource *resource)
{
    const ScResource *old = sorter->upgrade != NULL ? sorter->upgrade->earlier[resource->id] : NULL;
    return old != NULL ? old : resource;
}

static ScFindingList list_for(const Sorter *sorter, const ScCause *cause,
                              const ScResource *resource)
{
    if (cause == sc_cause(SC_CAUSE_GONE) &&
        sc_name_matches_any(sorter->allowed, before_deploy(sorter, resource)->url))
        return SC_LIST_ALLOWED;
    if (cause->standing == SC_HAZARD)
        return sc_name_matches_any(sorter->allowed, resource->url) ? SC_LIST_ALLOWED
                                                                   : SC_LIST_HAZARDS;
    if (cause->standing == SC_FINE)
        return SC_LIST_FINE;
    return resource->third_party ? SC_LIST_THIRD_PARTY : SC_LIST_OWN;
}

static ScFinding *finding_for(ScStudy *study, const ScCause *cause, ScFindingList list)
{
    GPtrArray *findings = study->findings[list];
    for (guint i = 0; i < findings->len; i++)
        if (((ScFinding *)findings->pdata[i])->cause == cause)
            return findings->pdata[i];
    ScFinding *finding = g_new0(ScFinding, 1);
    finding->cause = cause;
    finding->subjects = g_ptr_array_new_with_free_func(free_subject);
    finding->resources = g_ptr_array_new();
    finding->savings = g_new0(ScSaving, study->absences->len);
    g_ptr_array_add(findings, finding);
    return finding;
}

static void add_subject(const Sorter *sorter, const ScResource *resource,
                        const ScDiagnosis *diagnosis)
{
    ScStudy *study = sorter->study;
    GHashTable *busted = sorter->busted;
    const ScCause *cause = sc_cause(diagnosis->cause);
    ScFinding *finding = finding_for(study, cause, list_for(sorter, cause, resource));
    finding->shortfalls |= diagnosis->shortfalls;
    g_autofree char *name =
        resource->unbusted != NULL ? g_strconcat(cause->name, resource->unbusted, NULL) : NULL;
    ScSubject *subject = name != NULL ? g_hash_table_lookup(busted, name) : NULL;
    if (subject == NULL) {
        subject = g_new0(ScSubject, 1);
        subject->resources = g_ptr_array_new();
        subject->diagnosis = *diagnosis;
        subject->seen_in = diagnosis->cause == SC_CAUSE_REBUILT ? sorter->upgrade : study;
        g_ptr_array_add(finding->subjects, subject);
        if (name != NULL)
            g_hash_table_insert(busted, g_steal_pointer(&name), subject);
    }
    g_ptr_array_add(subject->resources, (void *)resource);
    g_ptr_array_add(finding->resources, (void *)resource);
    sc_traffic_add(&subject->total, sc_study_total(subject->seen_in, resource));
}

/* Whether after some absence a page from before the deploy asks for the old name of @resource. */
static bool is_asked_by_old_page(const ScStudy *study, const ScResource *resource)
{
    for (guint i = 0; study != NULL && i < study->absences->len; i++)
        if (sc_played_cost(sc_study_return(study, i), resource)->staleness == SC_STALE_BY_PAGE)
            return true;
    return false;
}

/* What a URL costs at each deploy matters more than what it costs between them. */
static const ScExplanation *cost_to_mention(const ScStudy *study, const ScStudy *upgrade,
                                            const ScResource *resource)
{
    const ScExplanation *why = sc_study_why(study, resource);
    const ScExplanation *deploy = upgrade != NULL ? sc_study_why(upgrade, resource) : NULL;
    const bool is_rebuilt = deploy != NULL && deploy->diagnosis.cause == SC_CAUSE_REBUILT;
    return is_rebuilt && (why == NULL || resource->version != SC_VERSIONED) ? deploy : why;
}

static void group_by_cause(ScStudy *study, const ScStudy *upgrade, const char *const *allowed)
{
    const ScRecordedSite *site = study->site;
    g_autoptr(GHashTable) busted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree const ScExchange **responses =
        sc_recorded_site_responses(site, study->visits, SC_FIRST);
    g_autofree const ScExchange **recorded =
        sc_recorded_site_responses(site, site->visits, SC_FIRST);
    const Sorter sorter = {study, upgrade, allowed, busted};
    for (guint id = 0; id < site->resources->len; id++) {
        const ScResource *resource = site->resources->pdata[id];
        const ScExplanation *why = cost_to_mention(study, upgrade, resource);
        ScDiagnosis hazard =
            sc_hazard_of(site->config.browser, resource, responses[id], recorded[id]);
        if (hazard.cause == SC_CAUSE_COUNT && !resource->third_party &&
            sc_resource_content(resource, responses[id]) == SC_CONTENT_CODE &&
            (is_asked_by_old_page(study, resource) || is_asked_by_old_page(upgrade, resource))) {
            hazard = (ScDiagnosis){.cause = SC_CAUSE_GONE};
            sc_blame(&hazard, "a page from before the deploy asks for %s",
                     sc_name_target(before_deploy(&sorter, resource)->shown));
        }

        const bool is_hazard = hazard.cause != SC_CAUSE_COUNT;
        if (is_hazard)
            add_subject(&sorter, resource, &hazard);
        if (why != NULL && !(is_hazard && sc_cause(why->diagnosis.cause)->standing == SC_FINE))
            add_subject(&sorter, resource, &why->diagnosis);
    }
}

/* For ranking, a round trip counts as about the bytes of its headers, so that fifty of them come
 * before one small body. */
static double weigh(double requests, double bytes)
{
    return 1000 * requests + bytes;
}

/* No URL is in two of the @findings. */
static ScVisits *follow_advice(const ScStudy *study, const GPtrArray *findings)
{
    g_autofree const ScCause **causes = g_new0(const ScCause *, study->site->resources->len);
    for (guint i = 0; i < findings->len; i++) {
        const ScFinding *finding = findings->pdata[i];
        for (guint j = 0; j < finding->resources->len; j++)
            causes[((const ScResource *)finding->resources->pdata[j])->id] = finding->cause;
    }
    ScVisits *visits = sc_visits_copy(study->visits, study->visits);
    for (ScVisit visit = SC_FIRST; visit < SC_VISIT_COUNT; visit++) {
        SC_EACH_FETCH (fetch, visits->fetches[visit]) {
            if (causes[fetch->resource->id] != NULL)
                sc_cause_fix(causes[fetch->resource->id], visits, fetch);
        }
    }
    return visits;
}

/* One run follows all the advice of a list, and each finding is credited with its own URLs. */
static bool measure_savings(const ScStudy *study, const GPtrArray *findings, GError **error)
{
    g_autoptr(ScVisits) visits = follow_advice(study, findings);
    g_autoptr(GPtrArray) played =
        sc_visits_play(study->site, visits, study->absences, false, error);
    for (guint i = 0; played != NULL && i < findings->len; i++) {
        ScFinding *finding = findings->pdata[i];
        for (guint j = 0; j < study->absences->len; j++) {
            const ScTraffic now = sc_played_sum(sc_study_return(study, j), finding->resources);
            const ScTraffic then = sc_played_sum(played->pdata[j + 1], finding->resources);
            ScSaving *saving = &finding->savings[j];
            saving->requests = (int64_t)(now.requests - then.requests);
            saving->bytes = (int64_t)(now.bytes - then.bytes);
            finding->worth += weigh((double)saving->requests, (double)saving->bytes);
        }
    }
    return played != NULL;
}

static int heaviest_first(double first, double second)
{
    return (first < second) - (first > second);
}

static int compare_subjects(const void *a, const void *b)
{
    const ScTraffic first = (*(const ScSubject *const *)a)->total;
    const ScTraffic second = (*(const ScSubject *const *)b)->total;
    return heaviest_first(weigh((double)first.requests, (double)first.bytes),
                          weigh((double)second.requests, (double)second.bytes));
}

static int compare_findings(const void *a, const void *b)
{
    return heaviest_first((*(const ScFinding *const *)a)->worth,
                          (*(const ScFinding *const *)b)->worth);
}

/* The gravest hazard is the last in the table of causes. */
static int compare_hazards(const void *a, const void *b)
{
    const ScCause *first = (*(const ScFinding *const *)a)->cause;
    const ScCause *second = (*(const ScFinding *const *)b)->cause;
    return (first < second) - (first > second);
}

static void rank(GPtrArray *findings, bool hazards)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    g_ptr_array_sort(findings, hazards ? compare_hazards : compare_findings);
    for (guint i = 0; i < findings->len; i++) {
        GPtrArray *subjects = ((ScFinding *)findings->pdata[i])->subjects;
        g_ptr_array_sort(subjects, compare_subjects);
        g_ptr_array_extend(all, subjects, NULL, NULL);
    }
    if (!hazards)
        g_ptr_array_sort(all, compare_subjects);
    for (guint i = 0; i < all->len; i++)
        ((ScSubject *)all->pdata[i])->rank = i;
}

bool sc_study_advise(ScStudy *study, const ScStudy *upgrade, const char *const *allowed,
                     GError **error)
{
    group_by_cause(study, upgrade, allowed);
    for (ScFindingList list = SC_LIST_OWN; list < SC_LIST_COUNT; list++) {
        GPtrArray *findings = study->findings[list];
        if (list != SC_LIST_FINE && findings->len > 0 && !measure_savings(study, findings, error))
            return false;
        rank(findings, list == SC_LIST_HAZARDS || list == SC_LIST_ALLOWED);
    }
    return true;
}
