/* One URL of a recorded site, and what kind of thing it seems to be. */
#pragma once

#include "cache/http/exchange.h"
#include "src/revisit/name.h"

typedef enum {
    SC_CONTENT_PAGE,
    SC_CONTENT_DATA,  /* like a page, it keeps its URL when it changes */
    SC_CONTENT_CODE,  /* a script or a style sheet */
    SC_CONTENT_MEDIA, /* an image, a font, a sound or a film */
    SC_CONTENT_WORKER,
    SC_CONTENT_BEACON,
    SC_CONTENT_REDIRECT,
    SC_CONTENT_ERROR,
} ScContent;

/* Whether every change of its content gives it a new URL. */
typedef enum {
    SC_UNVERSIONED,
    SC_MAYBE_VERSIONED, /* only its name says so */
    SC_VERSIONED,
} ScVersion;

typedef struct {
    uint32_t id;          /* from 0, in order of first request */
    const ScUrl *key;     /* of that request */
    char *shown;          /* its URL with the secrets masked; only this may be printed */
    char *url;            /* escaped, but with its secrets, which tell it from other URLs */
    char *unbusted;       /* the same without its cache-busters; NULL if it has none */
    ScNameLook look;      /* only code, media and data have one */
    ScVersion version;    /* see versions.h */
    const char *evidence; /* static: for that, or NULL */
    bool third_party;
    bool worker;
    bool is_fixed;        /* browsers ask for it by this name */
    bool is_signed;       /* its URL expires */
    bool new_etags;       /* each response had another ETag */
    bool two_types;       /* it came with two Content-Types, and no Vary to tell them apart */
    bool same_date;       /* two releases have other bodies under the same validators */
    bool no_store;        /* as recorded, whatever is changed later */
    const char *personal; /* static: the sign that it is one visitor's own, or NULL */
} ScResource;

/* From its first @request. @page is the key of the page that the recording began with. */
ScResource *sc_resource_new(const ScNameRules *rules, const ScRequest *request, const ScUrl *page);
void sc_resource_free(ScResource *resource);

/* Takes in what each recorded @exchange shows. */
void sc_resource_observe(ScResource *resource, const ScExchange *exchange);

/* What the response of @exchange, which is for @resource, holds. */
ScContent sc_resource_content(const ScResource *resource, const ScExchange *exchange);

/* Whether the page asked for a script or a style sheet, whatever it got. */
bool sc_resource_is_for_code(const ScResource *resource, const ScExchange *exchange);

/* The Content-Type of the response, without its parameters; empty if it has none. */
ScSpan sc_response_type(const ScExchange *exchange);

/* Whether its validators come from a file's date and size, and not from the content. */
bool sc_response_is_dated(const ScExchange *exchange);

/* The header of @exchange that suggests a response for one visitor only, or NULL. */
const char *sc_personal_sign(const ScExchange *exchange);
