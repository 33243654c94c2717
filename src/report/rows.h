/* The aligned rows and the rankings that text and JSON reports are made of. */
#pragma once

#include "src/util/json.h"
#include "src/util/units.h"

/* A name, a value and a note. */
void sc_print_row(FILE *file, const char *name, ScLabel value, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void sc_print_count(FILE *file, const char *name, uint64_t count, const char *note);

/* The @count most visited of @keys under @title; nothing when there are none. */
void sc_print_ranking(FILE *file, const char *title, const ScUrls *keys, uint32_t count);

/* The same as the array @name, of objects with @member and "visits". */
void sc_json_ranking(ScJson *json, const char *name, const char *member, const ScUrls *keys,
                     uint32_t count);
