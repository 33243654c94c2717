/* "What if": changes to a site's visits, from --set, --changed and --against. */
#pragma once

#include "src/revisit/site.h"

/* Applies one "PATTERN Name: value" to both visits, and sets @matched if a URL fits. Fails with
 * SC_ERROR_INVALID when @rule is not of that form. */
bool sc_edit_set(ScVisits *visits, const char *rule, bool *matched, GError **error);

/* Has the URLs that match @pattern deployed anew between the visits. False if none does. */
bool sc_edit_deploy(ScVisits *visits, const ScBrowser *browser, const char *pattern);

/* A first visit to @old, and the return visit of @visits, which are to @site. @partners are from
 * sc_recorded_site_pair(). */
ScVisits *sc_edit_upgrade(const ScRecordedSite *old, const ScRecordedSite *site,
                          const ScResource *const *partners, const ScVisits *visits);
