/* Finds the row of the table of causes that fits a request, and the headers to blame. */
#pragma once

#include "cache/http/stored.h"
#include "src/revisit/causes.h"

typedef struct {
    ScCauseId cause;
    uint32_t shortfalls; /* of ScShortfall */
    char blame[220];     /* has text from the trace, so escape it */
} ScDiagnosis;

/* For @fetch, which is about to find the entry @stored (or NULL) at @now and go to the network. */
ScDiagnosis sc_diagnose(const ScBrowser *browser, const ScFetch *fetch, const ScStored *stored,
                        int64_t now);

/* Adds a clause to the blame. */
void sc_blame(ScDiagnosis *result, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The header that sets the lifetime of @response, as a blame. */
ScDiagnosis sc_diagnose_lifetime(const ScBrowser *browser, const ScExchange *response);
