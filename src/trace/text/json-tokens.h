/* JSON as a stream of values, each with its path, within the limits that the manual states. */
#pragma once

#include "src/trace/format.h"

#define SC_MAX_JSON_DEPTH 128
#define SC_MAX_BODY_LENGTH (UINT32_C(128) << 20)

typedef enum {
    SC_TOKEN_OBJECT,
    SC_TOKEN_OBJECT_END,
    SC_TOKEN_ARRAY,
    SC_TOKEN_ARRAY_END,
    SC_TOKEN_STRING,
    SC_TOKEN_NUMBER,
    SC_TOKEN_BOOLEAN,
    SC_TOKEN_NULL,
} ScTokenKind;

/* It lasts only for the call that it is passed to. */
typedef struct {
    ScTokenKind kind;
    uint32_t depth;   /* 0 for the outermost value */
    const char *path; /* "", "log", "log.entries[]", "log.entries[].request.url"; an end has the
                         path of its beginning */
    ScSpan text;      /* a string unescaped, in any bytes; a number or a boolean as written */
} ScToken;

/* Whether @token is a string, a number, true or false. */
static inline bool sc_token_has_text(const ScToken *token)
{
    return token->kind == SC_TOKEN_STRING || token->kind == SC_TOKEN_NUMBER ||
           token->kind == SC_TOKEN_BOOLEAN;
}

/* During this call, a file's messages name the token's line. */
typedef bool (*ScTokenHandler)(void *data, const ScToken *token, GError **error);

/* Whether the string at @path may be SC_MAX_BODY_LENGTH long, and not only SC_MAX_URL_LENGTH. */
typedef bool (*ScIsBody)(const char *path);

/* Parses the rest of @file as one JSON value. An error names the line and the byte. */
bool sc_tokens_read_file(ScTraceFile *file, ScTokenHandler handler, ScIsBody is_body, void *data,
                         GError **error);

/* Parses @text as one object or array, in which any string may be a body. */
bool sc_tokens_read_whole(ScSpan text, ScTokenHandler handler, void *data, GError **error);

/* Parses the start of a file, until the handler returns false. False if it is not JSON. */
bool sc_tokens_read_head(ScSpan head, ScTokenHandler handler, void *data);

/* For files with a value on each line. */
typedef struct ScTokens ScTokens;

ScTokens *sc_tokens_new(ScTokenHandler handler, void *data);
void sc_tokens_free(ScTokens *tokens);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScTokens, sc_tokens_free)

/* Parses @text as one object or array. The error gives a cause but no place, and @tokens can be
 * used again after it. */
bool sc_tokens_read_text(ScTokens *tokens, ScSpan text, GError **error);

/* sc_tokens_read_file() in steps, for a format that gives out records as it goes. */
ScTokens *sc_tokens_new_for_file(ScTraceFile *file, ScTokenHandler handler, void *data);
bool sc_tokens_feed(ScTokens *tokens, ScSpan chunk, GError **error);
bool sc_tokens_finish(ScTokens *tokens, GError **error);
