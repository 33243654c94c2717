/* A site as a HAR recorded it, and the return visit that repeats the recording. */
#pragma once

#include "src/revisit/visits.h"
#include "src/settings/settings.h"
#include "src/trace/recording.h"

typedef struct {
    ScCacheConfig config;
    ScCatalog *catalog;
    ScRecording *recording;
    ScNameRules *rules;
    GPtrArray *resources; /* of ScResource, by id */
    ScVisits *visits;
    uint64_t unknown;      /* requests of a visit whose response headers the HAR lacks */
    GPtrArray *unanswered; /* of ScResource with no id: the URLs that never got a response */
    GPtrArray *warnings;   /* what the HAR cannot tell */
} ScRecordedSite;

/* Reads the NULL-terminated @paths as one recording. @settings name a browser. */
ScRecordedSite *sc_recorded_site_read(const char *const *paths, const ScSettings *settings,
                                      GError **error);
void sc_recorded_site_free(ScRecordedSite *site);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScRecordedSite, sc_recorded_site_free)

/* For each resource of @site, the one that it stands for in @other, or NULL: that of the same URL,
 * or else of the same name but for its version. The two sites may have been served from different
 * origins, such as two preview deploys. */
const ScResource **sc_recorded_site_pair(const ScRecordedSite *site, const ScRecordedSite *other);

/* @url without its origin, if that is the one where the recording began. */
const char *sc_recorded_site_local_url(const ScRecordedSite *site, const char *url);

/* For each resource of @site, an exchange from @visits that shows its latest response. */
const ScExchange **sc_recorded_site_responses(const ScRecordedSite *site, const ScVisits *visits,
                                              ScVisit visit);
