/* The servers behind some sites, as deploys and changes of header leave them. */
#pragma once

#include "src/session/web/sites.h"

typedef struct ScOrigin ScOrigin;

/* @sites must outlive it. */
ScOrigin *sc_origin_new(const ScSites *sites);
void sc_origin_free(ScOrigin *origin);

/* What a server sends. */
typedef struct {
    const char *url;
    const ScSiteFile *file; /* NULL for a URL that it does not have */
    uint32_t release;       /* how often that file had changed */
    uint16_t status;
    uint64_t size;
    ScHeaders *headers;
    GPtrArray *uses; /* as in the file, with the names that they have in this release */
    GArray *links;
} ScResponse;

/* Its answer to @url at the time @now. The response lasts as long as @origin. */
const ScResponse *sc_origin_answer(ScOrigin *origin, const char *url, int64_t now);

/* The file that has the name @url now, or NULL. */
const ScSiteFile *sc_origin_find(const ScOrigin *origin, const char *url);

/* Whether a deploy has come since @response was sent, and changed its file. */
bool sc_origin_has_replaced(const ScOrigin *origin, const ScResponse *response);

/* Gives the files that match @pattern new contents, and so new validators and hashes. Those that
 * name such a hash change too. Returns how many changed. */
uint32_t sc_origin_deploy(ScOrigin *origin, const char *pattern, int64_t now);

/* Sets, or with no value removes, the header in @line for the files that match. Returns how many.
 */
uint32_t sc_origin_set_header(ScOrigin *origin, const char *pattern, const char *line);

/* Adds a file that plain visits to @url get. It takes the place of any that was served there. */
void sc_origin_serve(ScOrigin *origin, const char *url, uint64_t size, const char *headers);
bool sc_origin_serves(const ScOrigin *origin, const char *url);
