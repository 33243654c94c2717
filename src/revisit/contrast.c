#include "src/revisit/contrast.h"

#include "src/revisit/versions.h"

static void clear_difference(void *data)
{
    ScDifference *difference = data;
    g_free(difference->blames[0]);
    g_free(difference->blames[1]);
}

static uint64_t distance(uint64_t a, uint64_t b)
{
    return MAX(a, b) - MIN(a, b);
}

static ScTraffic measure_gap(const ScContrast *contrast, const ScResource *const resources[2])
{
    ScTraffic gap = {0};
    for (guint i = 0; i < contrast->sides[0]->absences->len; i++) {
        ScTraffic traffic[2] = {0};
        for (size_t side = 0; side < 2; side++)
            if (resources[side] != NULL)
                traffic[side] =
                    sc_played_cost(sc_study_return(contrast->sides[side], i), resources[side])
                        ->traffic;
        sc_traffic_add(&gap, (ScTraffic){distance(traffic[0].requests, traffic[1].requests),
                                         distance(traffic[0].bytes, traffic[1].bytes)});
    }
    return gap;
}

/* NULL when nothing differs. */
static const char *name_change(const ScContrast *contrast, const ScDifference *difference,
                               const ScExchange **const responses[2])
{
    const ScResource *old = difference->resources[0];
    const ScResource *new = difference->resources[1];
    if (old == NULL || new == NULL)
        return old == NULL ? "added" : "removed";
    if (new->unbusted == NULL &&
        strcmp(sc_recorded_site_local_url(contrast->sides[0]->site, old->url),
               sc_recorded_site_local_url(contrast->sides[1]->site, new->url)) != 0)
        return "renamed";

    const ScExchange *before = responses[0][old->id];
    const ScExchange *after = responses[1][new->id];
    if (g_strcmp0(sc_headers_get(before->response, "cache-control"),
                  sc_headers_get(after->response, "cache-control")) != 0)
        return "headers";
    if (sc_body_change(new, before, after) == SC_BODY_CHANGED)
        return "content";
    return difference->gap.requests > 0 || difference->gap.bytes > 0 ? "cost" : NULL;
}

static void consider(ScContrast *contrast, const ScResource *first, const ScResource *second,
                     const ScExchange **const responses[2])
{
    ScDifference difference = {.resources = {first, second}};
    difference.gap = measure_gap(contrast, difference.resources);
    difference.change = name_change(contrast, &difference, responses);
    if (difference.change == NULL)
        return;
    for (size_t side = 0; side < 2; side++) {
        const ScStudy *study = contrast->sides[side];
        const ScResource *resource = difference.resources[side];
        if (resource == NULL)
            continue;
        const ScExplanation *why = sc_study_why(study, resource);
        const ScDiagnosis diagnosis =
            why != NULL
                ? why->diagnosis
                : sc_diagnose_lifetime(study->site->config.browser, responses[side][resource->id]);
        difference.blames[side] = g_strdup(diagnosis.blame);
    }
    g_array_append_val(contrast->differences, difference);
}

static int compare_gaps(const void *a, const void *b)
{
    return sc_traffic_compare(((const ScDifference *)a)->gap, ((const ScDifference *)b)->gap);
}

ScContrast *sc_contrast_new(const char *first_name, const ScStudy *first, const char *second_name,
                            const ScStudy *second)
{
    ScContrast *contrast = g_new(ScContrast, 1);
    *contrast = (ScContrast){
        .sides = {first, second},
        .names = {first_name, second_name},
        .differences = g_array_new(false, false, sizeof(ScDifference)),
    };
    g_array_set_clear_func(contrast->differences, clear_difference);

    g_autofree const ScExchange **of_first =
        sc_recorded_site_responses(first->site, first->visits, SC_RETURN);
    g_autofree const ScExchange **of_second =
        sc_recorded_site_responses(second->site, second->visits, SC_RETURN);
    const ScExchange **const responses[2] = {of_first, of_second};
    g_autofree const ScResource **partners = sc_recorded_site_pair(second->site, first->site);
    g_autofree bool *paired = g_new0(bool, first->site->resources->len);
    for (guint id = 0; id < second->site->resources->len; id++) {
        consider(contrast, partners[id], second->site->resources->pdata[id], responses);
        if (partners[id] != NULL)
            paired[partners[id]->id] = true;
    }
    for (guint id = 0; id < first->site->resources->len; id++)
        if (!paired[id])
            consider(contrast, first->site->resources->pdata[id], NULL, responses);
    g_array_sort(contrast->differences, compare_gaps);
    return contrast;
}

void sc_contrast_free(ScContrast *contrast)
{
    g_array_unref(contrast->differences);
    g_free(contrast);
}
