/* Web sites as data: what each URL answers, which files a page uses, and where its links lead.
 * They come from site files (docs/browsing.md has the format) and from HARs. */
#pragma once

#include "cache/http/exchange.h"
#include "src/generate/model.h"
#include "src/settings/settings.h"

#define SC_SITE_VERSION 1
#define SC_MAX_SITE_SIZE (1024 * 1024)
#define SC_MAX_FILES 1000 /* in a site file, and in one page load */

/* When a visit to sites that were not recorded begins: 2025-01-01, in microseconds. */
#define SC_START_OF_BROWSING ((int64_t)SC_GENERATED_EPOCH * G_USEC_PER_SEC)

/* In a URL, this stands for a few letters that change whenever the file does. */
#define SC_HASH_IN_NAME "{hash}"

typedef struct {
    const char *url;
    const char *text;
} ScSiteLink;

typedef struct {
    const char *url;
    const char *title; /* NULL unless it is a page */
    bool is_frame;     /* it was recorded as one; any page is one where a page uses it */
    bool is_late;      /* a script asks for it once the page has loaded */
    uint16_t status;
    uint64_t size;
    ScHeaders *response;
    ScHeaders *request;  /* that a recorded page asked for it with; or NULL */
    int64_t recorded_at; /* when its headers' dates were true; 0 if they always are */
    GPtrArray *uses;     /* the URLs that loading it leads to */
    GArray *links;       /* of ScSiteLink */
} ScSiteFile;

typedef struct {
    GPtrArray *files; /* of ScSiteFile */
    GHashTable *by_url;
    GPtrArray *homes; /* the first page of each host */
    int64_t start;    /* the time at which a visit to them begins */
    bool is_recorded;
    GStringChunk *texts;
} ScSites;

/* With no files. */
ScSites *sc_sites_new(void);
void sc_sites_free(ScSites *sites);

/* The shop, the newspaper, the bank, the app and their CDN. */
ScSites *sc_sites_built_in(void);

/* The name of built-in site @index, or NULL past the last; and the text of its file. */
const char *sc_site_name(size_t index);
GBytes *sc_site_source(const char *name);

/* These add the site file, or the HAR, at @path. */
bool sc_sites_read(ScSites *sites, const char *path, GError **error);
bool sc_sites_read_har(ScSites *sites, const char *path, GError **error);

/* Fails unless @line is "Name: value" for a header that browsing obeys. */
bool sc_site_check_header(const char *line, GError **error);

/* For the readers. Adds an empty file, or empties the one of that @url. */
ScSiteFile *sc_sites_add(ScSites *sites, const char *url);
void sc_sites_make_page(ScSites *sites, ScSiteFile *file, const char *title);

/* @reference, such as "/logo.png", as a whole URL in the form of a key; NULL if it is none. */
char *sc_url_resolve(const char *base, const char *reference);
