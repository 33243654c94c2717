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

typedef struct {
    /* During this call, the file's messages name the token's line. */
    bool (*on_token)(void *data, const ScToken *token, GError **error);

    /* Optional: whether the string at @path may be SC_MAX_BODY_LENGTH long. It is asked only
     * about strings longer than SC_MAX_URL_LENGTH. */
    bool (*is_body)(const char *path);
} ScTokenHandler;

/* Parses the rest of @file as one JSON value. An error names the line and the byte. */
bool sc_tokens_read_file(ScTraceFile *file, const ScTokenHandler *handler, void *data,
                         GError **error);

/* Parses the start of a file, until the handler returns false. False if it is not JSON. */
bool sc_tokens_read_head(ScSpan head, const ScTokenHandler *handler, void *data);

/* For ScFormat.recognize_head: whether the first JSON value in @head has one of the
 * NULL-terminated @paths, such as "log.entries". */
ScMatch sc_tokens_find(const ScHead *head, const char *const *paths);

/* For files with a value on each line. */
typedef struct ScTokens ScTokens;

ScTokens *sc_tokens_new(const ScTokenHandler *handler, void *data);
void sc_tokens_free(ScTokens *tokens);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScTokens, sc_tokens_free)

/* Parses @text as one object or array. The error gives a cause but no place, and @tokens can be
 * used again after it. */
bool sc_tokens_read_text(ScTokens *tokens, ScSpan text, GError **error);

/* sc_tokens_read_file() in steps, for a format that gives out records as it goes. */
ScTokens *sc_tokens_new_for_file(ScTraceFile *file, const ScTokenHandler *handler, void *data);
bool sc_tokens_feed(ScTokens *tokens, ScSpan chunk, GError **error);
bool sc_tokens_finish(ScTokens *tokens, GError **error);
