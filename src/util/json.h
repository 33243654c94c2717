/* Writes one JSON value. @key is the member's name inside an object, and NULL elsewhere. */
#pragma once

#include "cache/urls.h"

#include <stdio.h>

typedef struct ScJson ScJson;

/* With no @file, it keeps the text for sc_json_print(). */
ScJson *sc_json_new(FILE *file);
void sc_json_print(const ScJson *json, FILE *file);
void sc_json_free(ScJson *json);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScJson, sc_json_free)

void sc_json_begin_object(ScJson *json, const char *key);
void sc_json_end_object(ScJson *json);
void sc_json_begin_array(ScJson *json, const char *key);
void sc_json_end_array(ScJson *json);

/* @text is escaped as for a terminal, so any bytes give valid JSON. NULL gives null. */
void sc_json_string(ScJson *json, const char *key, const char *text);
void sc_json_count(ScJson *json, const char *key, uint64_t count);
void sc_json_integer(ScJson *json, const char *key, int64_t integer);
void sc_json_number(ScJson *json, const char *key, double number);
void sc_json_bool(ScJson *json, const char *key, bool value);

/* One string that keeps its line breaks. Each line of @text must be escaped already. */
void sc_json_lines(ScJson *json, const char *key, const char *text);
