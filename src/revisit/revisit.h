/* What a visitor who comes back, and does the same again, sends to the network: the question as
 * the command line asks it, and the whole answer. */
#pragma once

#include "src/report/report.h"
#include "src/revisit/contrast.h"

#define SC_NO_BUDGET UINT64_MAX

/* All is borrowed, and must outlive the answer. Lists of text are NULL-terminated, or NULL. */
typedef struct {
    const char *const *paths;
    const char *against; /* an earlier release's HAR, or NULL */
    const char *const *sets;
    const char *const *changed;
    const char *const *versioned;
    const char *const *allowed;
    bool fail_on_hazards;
    size_t server;          /* whose block to paste the text shows; see servers.h */
    const GArray *settings; /* of ScSettings, one for each browser */
    const GArray *absences; /* of ScAbsence */
    ScTraffic budget;       /* each may be SC_NO_BUDGET */
    uint64_t top;           /* how many URLs each list for people shows */
} ScRevisitQuestion;

/* The answer for one browser. What was not asked for is NULL. */
typedef struct {
    ScRecordedSite *site;
    ScStudy *study;  /* after any --set and --changed */
    ScStudy *pasted; /* that, with the block for the server, if any; first browser only */

    ScStudy *before; /* the site as recorded */
    ScContrast *edits;

    ScRecordedSite *old_site;
    ScStudy *old;     /* the earlier release */
    ScStudy *upgrade; /* a first visit to it, and a return to the new one */
    ScContrast *release;

    ScContrast *with_first; /* against the first browser */
} ScBrowserAnswer;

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

/* URLs of which the recording does not tell enough for a check to pass. */
typedef struct {
    const char *name;     /* for JSON */
    const char *what;     /* they have in common, and what to do about it */
    GPtrArray *resources; /* of ScResource; at least one */
    bool fails;           /* a check that was asked for depends on them */
} ScUnknown;

typedef struct {
    ScRevisitQuestion question;
    GPtrArray *browsers; /* of ScBrowserAnswer */
    GArray *overruns;    /* of ScOverrun */
    GArray *unknowns;    /* of ScUnknown */
    GPtrArray *warnings; /* what the answer cannot be sure of */
} ScRevisit;

/* Also prints the warnings on standard error. */
ScRevisit *sc_revisit_new(const ScRevisitQuestion *question, GError **error);
void sc_revisit_free(ScRevisit *revisit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScRevisit, sc_revisit_free)

/* Sets the overruns and the unknowns of @revisit, whose browsers have answered. */
void sc_revisit_check(ScRevisit *revisit);

bool sc_revisit_has_budget(const ScRevisit *revisit);

/* The answer for people and for programs. */
ScReport *sc_revisit_report(const ScRevisit *revisit);

/* Why the checks that were asked for fail, in a few lines for a CI job's log; NULL if none does. */
char *sc_revisit_failure(const ScRevisit *revisit);
