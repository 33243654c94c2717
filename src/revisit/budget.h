/* Limits on what a return visit may cost, and the URLs that break them. */
#pragma once

#include "src/revisit/study.h"

#define SC_NO_BUDGET UINT64_MAX

/* One return visit over one limit. */
typedef struct {
    const ScBrowser *browser;
    const ScPlayed *played;
    bool is_upgrade; /* the first visit was to an earlier release */
    bool of_bytes;   /* else of requests */
    uint64_t limit;
    uint64_t used;
    GPtrArray *culprits; /* of ScCost: the fewest without which the visit would be within it */
} ScOverrun;

/* An empty array of ScOverrun. */
GArray *sc_overruns_new(void);

/* Adds each return visit of @study that goes over a limit of @budget. */
void sc_budget_check(ScTraffic budget, const ScStudy *study, bool is_upgrade, GArray *overruns);

/* "after 1d, chromium needs 30 network requests, where --max-requests allows 20" */
char *sc_overrun_describe(const ScOverrun *overrun);
