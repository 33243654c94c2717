/* Responses that can leave a returning visitor with a stale or a broken site. */
#pragma once

#include "src/revisit/diagnosis.h"

/* The gravest hazard of @response, which is for @resource; its cause is SC_CAUSE_COUNT if there is
 * none. @recorded is the same response before any --set. */
ScDiagnosis sc_hazard_of(const ScBrowser *browser, const ScResource *resource,
                         const ScExchange *response, const ScExchange *recorded);

/* Whether its validators come from a date that reproducible builds give to every file. */
bool sc_has_fixed_date(const ScBrowser *browser, const ScExchange *response);
