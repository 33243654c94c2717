/* Finds the row of the table of causes that fits a request, and the headers to blame. */
#pragma once

#include "cache/http/stored.h"
#include "src/revisit/causes.h"

typedef struct {
    ScCauseId cause;
    char blame[220]; /* has text from the trace, so escape it */
} ScDiagnosis;

/* For @fetch, which is about to find the entry @stored (or NULL) at @now and go to the network. */
ScDiagnosis sc_diagnose(const ScBrowser *browser, const ScFetch *fetch, const ScStored *stored,
                        int64_t now);

/* Whether @response is cached too much for the good of @resource, and if so, how. @recorded is
 * the same response before any --set. */
bool sc_diagnose_hazard(const ScBrowser *browser, const ScResource *resource,
                        const ScExchange *response, const ScExchange *recorded,
                        ScDiagnosis *diagnosis);

/* The header that sets the lifetime of @response, as a blame. */
ScDiagnosis sc_diagnose_lifetime(const ScBrowser *browser, const ScExchange *response);
