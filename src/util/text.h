/* Users' bytes, made safe to show. */
#pragma once

#include "cache/urls.h"

#include <stdio.h>

/* Appends @bytes as printable UTF-8 (or, if @ascii, as printable ASCII): control characters,
 * invisible and direction-changing ones, and bytes that are not UTF-8 become \xNN. */
void sc_text_append_escaped(GString *out, const char *bytes, size_t length, bool ascii);

/* The same as a new string. */
char *sc_text_escape(const char *bytes, size_t length, bool ascii);

/* A URL as it may be shown: escaped, with any password replaced by "***". */
void sc_text_append_masked(GString *out, const char *url, size_t length, bool ascii);

/* The same for the URL of a key. */
void sc_text_append_url(GString *out, const ScUrl *url, bool ascii);
char *sc_text_url(const ScUrl *url, bool ascii);

/* Columns that escaped @text takes in a terminal. */
uint32_t sc_text_width(const char *text);

/* Escaped @text in at most @width columns, with "..." for what is cut from its middle. */
char *sc_text_shorten(const char *text, uint32_t width);

/* Prints @term in a column of @indent, and escaped @text beside it in lines of up to @width. */
void sc_text_print_wrapped(FILE *file, const char *term, uint32_t indent, const char *text,
                           uint32_t width);

/* Whether the locale's terminal lacks UTF-8. */
bool sc_text_is_ascii_locale(void);

/* The columns of the terminal on @file; 0 when it is not one. */
uint32_t sc_terminal_width(FILE *file);

/* Prints "splaycache: ..." on standard error, escaped except for line breaks. */
void sc_warn(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* A table's names, one call a row, NULL past the end. */
typedef const char *(*ScNames)(size_t index);

/* "a, b, c". */
char *sc_names_join(ScNames names);

/* The row that @name matches in any letter case. Fails with SC_ERROR_INVALID and the valid names,
 * calling the thing a @noun. */
bool sc_names_find(ScNames names, const char *noun, const char *name, size_t *index,
                   GError **error);
