/* CSV fields that a spreadsheet cannot take for formulas. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

/* Writes one field, quoted if it needs that. A field that begins with = + - @, a tab or a carriage
 * return (after any apostrophes) gets an apostrophe in front. */
void sc_csv_write(FILE *file, const char *bytes, size_t length);
void sc_csv_append(GString *out, const char *bytes, size_t length);

/* Whether a field that was read begins with such an apostrophe, which the reader is to drop. */
bool sc_csv_is_guarded(const char *bytes, size_t length);
