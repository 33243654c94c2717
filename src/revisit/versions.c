#include "src/revisit/versions.h"

/* Sizes can be compared only if both are whole, and compressed alike. */
static bool sizes_differ(const ScExchange *a, const ScExchange *b)
{
    return a->size != b->size && !a->size_unknown && !b->size_unknown && !a->cut_short &&
           !b->cut_short &&
           g_strcmp0(sc_headers_get(a->response, "content-encoding"),
                     sc_headers_get(b->response, "content-encoding")) == 0;
}

static bool keeps_validators(const ScExchange *before, const ScExchange *after)
{
    return sc_validators_match(sc_response_validators(before->response),
                               sc_response_validators(after->response));
}

ScBodyChange sc_body_change(const ScResource *resource, const ScExchange *before,
                            const ScExchange *after)
{
    if (keeps_validators(before, after))
        return SC_BODY_SAME;
    if (sizes_differ(before, after))
        return SC_BODY_CHANGED;
    if (!sc_validators_any(sc_response_validators(before->response)) ||
        !sc_validators_any(sc_response_validators(after->response)))
        return SC_BODY_SAME;
    /* An edit to a price or to a script may well keep the size. One to an image hardly can. */
    const bool is_copied = sc_resource_content(resource, after) == SC_CONTENT_MEDIA &&
                           !after->size_unknown && sc_response_is_dated(after);
    return is_copied || resource->version != SC_UNVERSIONED ? SC_BODY_REBUILT : SC_BODY_CHANGED;
}

static void settle(ScResource *resource, ScVersion version, const char *evidence)
{
    if (resource->evidence == NULL) {
        resource->version = version;
        resource->evidence = evidence;
    }
}

/* @partner is what stands for @resource in the other release, which answered it with @theirs. */
static void judge_by_release(ScResource *resource, const ScExchange *ours,
                             const ScResource *partner, const ScExchange *theirs, bool renamed)
{
    const ScNameLook look = MAX(resource->look, partner->look);
    if (!renamed && sizes_differ(ours, theirs)) {
        resource->same_date = keeps_validators(theirs, ours) && sc_response_is_dated(ours);
        if (!keeps_validators(theirs, ours) && look > SC_LOOK_PLAIN)
            settle(resource, SC_UNVERSIONED, "a release changed it under the same URL");
    }
    /* Two names of words may be two files, and ?ver= may be the number of something else. */
    if (renamed &&
        (look >= SC_LOOK_HASHED || (look == SC_LOOK_RELEASE && sizes_differ(ours, theirs))) &&
        sc_resource_content(resource, ours) != SC_CONTENT_DATA)
        settle(resource, SC_VERSIONED, "a release gave it a new URL");
}

static void judge_by_releases(ScRecordedSite *site, const ScExchange **responses,
                              const ScRecordedSite *other)
{
    g_autofree const ScResource **partners = sc_recorded_site_pair(site, other);
    g_autofree const ScExchange **theirs =
        sc_recorded_site_responses(other, other->visits, SC_FIRST);
    for (guint id = 0; id < site->resources->len; id++) {
        ScResource *resource = site->resources->pdata[id];
        const ScResource *partner = partners[id];
        if (partner == NULL || resource->unbusted != NULL || resource->is_signed)
            continue;
        const bool renamed = strcmp(sc_recorded_site_local_url(site, resource->url),
                                    sc_recorded_site_local_url(other, partner->url)) != 0;
        judge_by_release(resource, responses[id], partner, theirs[partner->id], renamed);
    }
}

static void judge_alone(ScResource *resource, const ScExchange *response)
{
    const bool is_immutable =
        sc_list_has(sc_headers_get(response->response, "cache-control"), "immutable");
    if (is_immutable && resource->look > SC_LOOK_PLAIN)
        settle(resource, SC_VERSIONED, "it is immutable, and its name can hold a hash");
    else if (resource->look == SC_LOOK_BUILT)
        settle(resource, SC_VERSIONED, "its framework keeps that folder for hashed files");
    else if (resource->look >= SC_LOOK_RELEASE &&
             sc_resource_content(resource, response) != SC_CONTENT_DATA)
        settle(resource, SC_MAYBE_VERSIONED, NULL);
}

static char *folder_of(const ScResource *resource)
{
    const ScSpan path = {resource->url, strcspn(resource->url, "?")};
    const char *slash = sc_span_last(path, '/');
    return g_strndup(path.bytes, slash != NULL ? (size_t)(slash - path.bytes) : 0);
}

/* The folders that have a file of this @look, and with at least this @version. */
static GHashTable *folders_with(const ScRecordedSite *site, ScNameLook look, ScVersion version)
{
    GHashTable *folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint id = 0; id < site->resources->len; id++) {
        const ScResource *resource = site->resources->pdata[id];
        if (resource->look == look && resource->version >= version)
            g_hash_table_add(folders, folder_of(resource));
    }
    return folders;
}

/* A bundler names all the files of its own folder alike. So there, a hash that happens to read like
 * words, or that stayed the same in a release, has the @version of the others. */
static void judge_by_neighbours(ScRecordedSite *site, ScVersion version, const char *evidence)
{
    g_autoptr(GHashTable) hashed = folders_with(site, SC_LOOK_HASHED, version);
    g_autoptr(GHashTable) plain = folders_with(site, SC_LOOK_PLAIN, SC_UNVERSIONED);
    for (guint id = 0; id < site->resources->len; id++) {
        ScResource *resource = site->resources->pdata[id];
        g_autofree char *folder = folder_of(resource);
        const char *name = resource->url + strlen(folder);
        if (!g_hash_table_contains(hashed, folder) || resource->version >= version)
            continue;
        if (resource->look == SC_LOOK_HASHED ||
            (resource->look == SC_LOOK_ROOMY && !g_hash_table_contains(plain, folder) &&
             strpbrk(name, "0123456789" G_CSET_A_2_Z) != NULL))
            settle(resource, version, evidence);
    }
}

void sc_versions_judge(ScRecordedSite *site, const ScRecordedSite *other,
                       const char *const *patterns)
{
    g_autofree const ScExchange **responses =
        sc_recorded_site_responses(site, site->visits, SC_FIRST);
    if (other != NULL) {
        judge_by_releases(site, responses, other);
        judge_by_neighbours(site, SC_VERSIONED, "a release gave new URLs to others like it");
    }
    for (guint id = 0; id < site->resources->len; id++) {
        ScResource *resource = site->resources->pdata[id];
        judge_alone(resource, responses[id]);
        /* A page keeps its URL, whatever is said of it. */
        if (sc_name_matches_any(patterns, resource->url) &&
            sc_resource_content(resource, responses[id]) != SC_CONTENT_PAGE) {
            resource->version = SC_VERSIONED;
            resource->evidence = "--versioned names it";
        }
    }
    judge_by_neighbours(site, SC_MAYBE_VERSIONED, NULL);
}
