/* From a JSON object to a request. A member goes by its whole path, such as "request.uri". */
#pragma once

#include "src/trace/table/row.h"
#include "src/trace/text/json-tokens.h"

/* As sc_field_meaning(), but it also looks inside envelopes such as Azure's "properties". */
ScMeaning sc_member_meaning(const char *path, const ScReaderOptions *options);

typedef struct ScObjectReader ScObjectReader;

ScObjectReader *sc_object_reader_new(ScTraceFile *file);
void sc_object_reader_free(ScObjectReader *reader);

void sc_object_begin(ScObjectReader *reader);

/* @path is @token's within the object. */
void sc_object_add(ScObjectReader *reader, const char *path, const ScToken *token);

/* Adds a record, or counts why not. A message quotes @text. */
bool sc_object_end(ScObjectReader *reader, ScSpan text, GError **error);
