/* The answer for scripts. docs/revisit.md lists the fields. */
#include "src/revisit/document.h"
#include "src/revisit/servers.h"

static void write_traffic(ScJson *json, ScTraffic traffic)
{
    sc_json_count(json, "network_requests", traffic.requests);
    sc_json_count(json, "network_bytes", traffic.bytes);
}

static void write_counters(ScJson *json, const ScCounters *counters)
{
    sc_json_count(json, "requests", counters->requests);
    sc_json_count(json, "hits", counters->hits);
    sc_json_count(json, "revalidated", counters->revalidated);
    sc_json_count(json, "misses", counters->misses);
    write_traffic(json, (ScTraffic){counters->network_requests, counters->network_bytes});
}

static void write_strings(ScJson *json, const char *key, const GPtrArray *strings)
{
    sc_json_begin_array(json, key);
    for (guint i = 0; i < strings->len; i++)
        sc_json_string(json, NULL, strings->pdata[i]);
    sc_json_end_array(json);
}

static void write_urls(ScJson *json, const GPtrArray *resources)
{
    sc_json_begin_array(json, "urls");
    for (guint i = 0; i < resources->len; i++)
        sc_json_string(json, NULL, ((const ScResource *)resources->pdata[i])->shown);
    sc_json_end_array(json);
}

static void write_cause(ScJson *json, const ScCause *cause, bool third_party, uint32_t shortfalls)
{
    g_autofree char *action = sc_cause_advice(cause, third_party, shortfalls);
    g_autofree char *advice =
        g_strconcat(action, cause->risk != NULL ? ". Risk: " : NULL, cause->risk, NULL);
    sc_json_string(json, "cause", cause->name);
    sc_json_bool(json, "third_party", third_party);
    sc_json_string(json, "risk", cause->risk);
    sc_json_string(json, "advice", advice);
}

static void write_cost(ScJson *json, const ScCost *cost)
{
    const ScCause *cause = sc_cause(cost->why->diagnosis.cause);
    sc_json_begin_object(json, NULL);
    sc_json_string(json, "url", cost->resource->shown);
    write_traffic(json, cost->traffic);
    sc_json_string(json, "outcome", sc_outcome_name(cost->why->outcome));
    sc_json_string(json, "reason", cost->why->reason);
    sc_json_string(json, "blame", cost->why->diagnosis.blame);
    write_cause(json, cause, cost->resource->third_party, cost->why->diagnosis.shortfalls);
    sc_json_bool(json, "fine", cause->standing == SC_FINE);
    sc_json_end_object(json);
}

static void write_stale(ScJson *json, const ScPlayed *played)
{
    sc_json_begin_array(json, "stale");
    for (guint id = 0; id < played->costs->len; id++) {
        const ScCost *cost = &g_array_index(played->costs, ScCost, id);
        if (cost->staleness == SC_NOT_STALE)
            continue;
        sc_json_begin_object(json, NULL);
        sc_json_string(json, "url", cost->resource->shown);
        sc_json_bool(json, "through_page", cost->staleness == SC_STALE_BY_PAGE);
        if (cost->staleness == SC_STALE_COPY)
            sc_json_count(json, "seconds_left", (uint64_t)(cost->stale_for / G_USEC_PER_SEC));
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
}

static void write_returns(ScJson *json, const char *key, const ScStudy *study)
{
    sc_json_begin_array(json, key);
    for (guint i = 0; i < study->absences->len; i++) {
        const ScPlayed *played = sc_study_return(study, i);
        g_autoptr(GPtrArray) ranking = sc_played_ranking(played);
        sc_json_begin_object(json, NULL);
        sc_json_string(json, "after", played->absence.label);
        sc_json_count(json, "after_seconds", (uint64_t)(played->absence.length / G_USEC_PER_SEC));
        write_counters(json, &played->counters);
        sc_json_begin_array(json, "resources");
        for (guint j = 0; j < ranking->len; j++)
            write_cost(json, ranking->pdata[j]);
        sc_json_end_array(json);
        write_stale(json, played);
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
}

static void write_finding(ScJson *json, const ScStudy *study, const ScFinding *finding,
                          bool third_party)
{
    sc_json_begin_object(json, NULL);
    write_cause(json, finding->cause, third_party, finding->shortfalls);
    sc_json_begin_array(json, "saves");
    for (guint i = 0; i < study->absences->len; i++) {
        sc_json_begin_object(json, NULL);
        sc_json_string(json, "after", sc_study_return(study, i)->absence.label);
        sc_json_integer(json, "network_requests", finding->savings[i].requests);
        sc_json_integer(json, "network_bytes", finding->savings[i].bytes);
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
    write_urls(json, finding->resources);
    sc_json_end_object(json);
}

static void write_findings(ScJson *json, const ScStudy *study, ScFindingList list)
{
    for (guint i = 0; i < study->findings[list]->len; i++)
        write_finding(json, study, study->findings[list]->pdata[i], list == SC_LIST_THIRD_PARTY);
}

static void write_study(ScJson *json, const ScStudy *study, const GPtrArray *warnings)
{
    sc_json_string(json, "browser", sc_browser_name(study->site->config.browser));
    sc_json_count(json, "requests_without_headers", study->site->unknown);
    write_strings(json, "warnings", warnings);
    sc_json_begin_object(json, "first_visit");
    write_counters(json, &sc_study_first(study)->counters);
    sc_json_end_object(json);
    write_returns(json, "revisits", study);
    sc_json_begin_array(json, "advice");
    write_findings(json, study, SC_LIST_OWN);
    write_findings(json, study, SC_LIST_THIRD_PARTY);
    sc_json_end_array(json);
    sc_json_begin_array(json, "hazards");
    write_findings(json, study, SC_LIST_HAZARDS);
    sc_json_end_array(json);
    sc_json_begin_array(json, "allowed");
    write_findings(json, study, SC_LIST_ALLOWED);
    sc_json_end_array(json);
}

static void write_other_study(ScJson *json, const char *key, const ScStudy *study)
{
    sc_json_begin_object(json, key);
    sc_json_count(json, "schema", 1);
    write_study(json, study, study->site->warnings);
    sc_json_end_object(json);
}

static void write_side(ScJson *json, const ScContrast *contrast, const ScDifference *difference,
                       size_t side)
{
    const ScResource *resource = difference->resources[side];
    const ScStudy *study = contrast->sides[side];
    if (resource == NULL) {
        sc_json_string(json, contrast->names[side], NULL);
        return;
    }
    sc_json_begin_object(json, contrast->names[side]);
    sc_json_string(json, "url", resource->shown);
    sc_json_string(json, "blame", difference->blames[side]);
    sc_json_begin_array(json, "revisits");
    for (guint i = 0; i < study->absences->len; i++) {
        sc_json_begin_object(json, NULL);
        sc_json_string(json, "after", sc_study_return(study, i)->absence.label);
        write_traffic(json, sc_played_cost(sc_study_return(study, i), resource)->traffic);
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
    sc_json_end_object(json);
}

static void write_differences(ScJson *json, const ScContrast *contrast)
{
    for (guint i = 0; i < contrast->differences->len; i++) {
        const ScDifference *difference = &g_array_index(contrast->differences, ScDifference, i);
        sc_json_begin_object(json, NULL);
        sc_json_string(json, "url", difference->resources[difference->resources[1] != NULL]->shown);
        sc_json_string(json, "change", difference->change);
        write_side(json, contrast, difference, 0);
        write_side(json, contrast, difference, 1);
        sc_json_end_object(json);
    }
}

static void write_answer(ScJson *json, const ScRevisit *revisit, const ScBrowserAnswer *answer)
{
    write_study(json, answer->study, revisit->warnings);
    if (answer->before != NULL)
        write_other_study(json, "before", answer->before);
    if (answer->old != NULL) {
        write_other_study(json, "against", answer->old);
        write_returns(json, "upgrade", answer->upgrade);
        sc_json_begin_array(json, "changes");
        write_differences(json, answer->release);
        sc_json_end_array(json);
    }
}

static void write_browsers(ScJson *json, const ScRevisit *revisit)
{
    const GPtrArray *browsers = revisit->browsers;
    sc_json_begin_array(json, "browsers");
    for (guint i = 0; i < browsers->len; i++) {
        sc_json_begin_object(json, NULL);
        sc_json_count(json, "schema", 1);
        write_answer(json, revisit, browsers->pdata[i]);
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
    sc_json_begin_array(json, "differences");
    for (guint i = 1; i < browsers->len; i++)
        write_differences(json, ((const ScBrowserAnswer *)browsers->pdata[i])->with_first);
    sc_json_end_array(json);
}

static void write_overrun(ScJson *json, const ScOverrun *overrun)
{
    sc_json_begin_object(json, NULL);
    sc_json_string(json, "browser", sc_browser_name(overrun->browser));
    sc_json_string(json, "after", overrun->played->absence.label);
    sc_json_bool(json, "upgrade", overrun->is_upgrade);
    sc_json_string(json, "figure", overrun->of_bytes ? "network_bytes" : "network_requests");
    sc_json_count(json, "limit", overrun->limit);
    sc_json_count(json, "used", overrun->used);
    sc_json_begin_array(json, "culprits");
    for (guint i = 0; i < overrun->culprits->len; i++)
        sc_json_string(json, NULL, ((const ScCost *)overrun->culprits->pdata[i])->resource->shown);
    sc_json_end_array(json);
    sc_json_end_object(json);
}

static void write_unknowns(ScJson *json, const GArray *unknowns)
{
    sc_json_begin_array(json, "unknown");
    for (guint i = 0; i < unknowns->len; i++) {
        const ScUnknown *unknown = &g_array_index(unknowns, ScUnknown, i);
        sc_json_begin_object(json, NULL);
        sc_json_string(json, "cause", unknown->name);
        sc_json_bool(json, "fails", unknown->fails);
        write_urls(json, unknown->resources);
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
}

static void write_blocks(ScJson *json, const ScStudy *study)
{
    sc_json_begin_object(json, "config");
    for (size_t i = 0; sc_server_name(i) != NULL; i++) {
        g_autofree char *block = sc_server_block(i, study);
        g_auto(GStrv) lines = g_strsplit(block != NULL ? block : "", "\n", -1);
        sc_json_begin_array(json, sc_server_name(i));
        for (char **line = lines; *line != NULL; line++)
            sc_json_string(json, NULL, *line);
        sc_json_end_array(json);
    }
    sc_json_end_object(json);
}

void sc_document_json(const ScDocument *document)
{
    const ScRevisit *revisit = document->revisit;
    ScJson *json = sc_report_json(document->report);
    write_answer(json, revisit, document->first);
    write_unknowns(json, revisit->unknowns);
    write_blocks(json, document->first->study);
    if (revisit->browsers->len > 1)
        write_browsers(json, revisit);
    if (sc_revisit_has_budget(revisit)) {
        sc_json_begin_array(json, "over_budget");
        for (guint i = 0; i < revisit->overruns->len; i++)
            write_overrun(json, &g_array_index(revisit->overruns, ScOverrun, i));
        sc_json_end_array(json);
    }
}
