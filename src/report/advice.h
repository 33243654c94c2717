/* Why a request went to the network, in terms of headers, and what to set instead. */
#pragma once

#include "cache/http/stored.h"

typedef struct {
    char blame[220];    /* has text from the trace, so escape it */
    const char *remedy; /* static */
} ScAdvice;

/* For @request, which is about to find the entry @stored (or NULL) and go to the network. */
ScAdvice sc_advise(const ScBrowser *browser, const ScRequest *request, const ScStored *stored);
