/* A reference string, and a small cache that it is played through. */
#pragma once

#include "src/figure/frame-table.h"
#include "src/quiz/sheet.h"

enum { SC_PAGING_MAX_FRAMES = 8, SC_PAGING_MAX_ASKED = 60 };
enum { SC_PAGING_MAX_LENGTH = SC_PAGING_MAX_FRAMES + SC_PAGING_MAX_ASKED };

typedef struct {
    uint32_t frames;
    uint32_t length;
    ScUrls *pages; /* all that may be requested, in their order */
    const ScUrl *requests[SC_PAGING_MAX_LENGTH];
} ScReference;

/* Fills in what @options decide: the frames, the length, and the requests of a teacher's own
 * sequence. Clear @reference afterwards, whether or not it fails. */
bool sc_reference_plan(ScReference *reference, const ScSheetOptions *options,
                       uint32_t requests_a_frame, GError **error);
void sc_reference_clear(ScReference *reference);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScReference, sc_reference_clear)

/* The `check` of a topic that plans one. */
bool sc_reference_check(const ScSheetOptions *options, GError **error);

void sc_reference_add_page(ScReference *reference, const char *name);

/* Never the same page twice running, which would ask nothing. */
void sc_reference_draw(ScReference *reference, ScRandom *random);

/* Adds the requests from index @first on. */
void sc_reference_show(const ScReference *reference, uint32_t first, ScPassage *passage);

typedef struct {
    ScCacheConfig config;
    ScCounters counters;
    ScCache *cache;
    ScFrameTable *table;
    const ScPolicyListener *listener; /* optional: hears the policy during each request */
    ScRequest request;                /* the latest */
} ScPager;

ScPager *sc_pager_new(const char *policy, uint32_t frames);
void sc_pager_free(ScPager *pager);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScPager, sc_pager_free)

/* Serves the next request of @reference. */
ScEvent sc_pager_step(ScPager *pager, const ScReference *reference);

/* The pages that it holds, in their order, with a space before each. */
char *sc_pager_contents(const ScPager *pager, const ScReference *reference);

/* Adds the frames table of the requests so far. */
void sc_pager_show(const ScPager *pager, ScPassage *passage);
