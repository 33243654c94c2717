/* All that is found out about one version of a site in one browser. */
#pragma once

#include "src/revisit/run.h"

typedef struct ScStudy ScStudy;

/* A URL with something to be said about it. URLs that differ only in cache-busters are one. */
typedef struct {
    GPtrArray *resources; /* of ScResource; at least one */
    ScDiagnosis diagnosis;
    const ScStudy *seen_in; /* whose returns show its cost: its own study, or that of a deploy */
    ScTraffic total;        /* over all of those */
    uint32_t rank;          /* among those of its list of findings, from 0 for the dearest */
} ScSubject;

/* Negative where following the advice costs more. */
typedef struct {
    int64_t requests;
    int64_t bytes;
} ScSaving;

/* The URLs that have one cause. */
typedef struct {
    const ScCause *cause;
    uint32_t shortfalls;  /* of any of them */
    GPtrArray *subjects;  /* of ScSubject, the dearest first */
    GPtrArray *resources; /* those of all the subjects */
    ScSaving *savings;    /* for each absence, if the advice is followed for all of them */
    double worth;         /* of all those, to rank it by */
} ScFinding;

typedef enum {
    SC_LIST_OWN,
    SC_LIST_THIRD_PARTY,
    SC_LIST_HAZARDS,
    SC_LIST_ALLOWED, /* hazards that --allow names */
    SC_LIST_FINE,
    SC_LIST_COUNT,
} ScFindingList;

struct ScStudy {
    const ScRecordedSite *site;
    ScVisits *visits;
    const GArray *absences;             /* of ScAbsence */
    GPtrArray *played;                  /* as from sc_visits_play() */
    GPtrArray *findings[SC_LIST_COUNT]; /* of ScFinding, the greatest saving first */
    const ScResource **earlier; /* across a deploy, what each resource was before it; else NULL */
};

/* Plays @visits, which it takes over. @site and @absences must outlive the study. */
ScStudy *sc_study_new(const ScRecordedSite *site, ScVisits *visits, const GArray *absences,
                      GError **error);
void sc_study_free(ScStudy *study);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScStudy, sc_study_free)

/* Fills in the findings, playing the visits again with their advice followed. @upgrade, unless it
 * is NULL, is a return from an earlier release. @allowed are NULL-terminated patterns, or NULL. */
bool sc_study_advise(ScStudy *study, const ScStudy *upgrade, const char *const *allowed,
                     GError **error);

static inline const ScPlayed *sc_study_first(const ScStudy *study)
{
    return study->played->pdata[0];
}

/* The return visit after absence number @index. */
static inline const ScPlayed *sc_study_return(const ScStudy *study, guint index)
{
    return study->played->pdata[index + 1];
}

/* Why @resource costs what it does in its dearest return visit; NULL if it costs nothing. */
const ScExplanation *sc_study_why(const ScStudy *study, const ScResource *resource);

/* What @resource costs over all the return visits. */
ScTraffic sc_study_total(const ScStudy *study, const ScResource *resource);
