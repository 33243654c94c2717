/* The text of a file as an editor or a word processor saved it. */
#pragma once

#include "filter/span.h"

/* A document may have pictures in it, so it may be much larger than its text. */
#define SC_MAX_DOCUMENT_SIZE ((size_t)16 << 20)

/* A line that has its own number, and so needs none from a list that it is in. */
#define SC_TYPED_NUMBER "^\\s*\\d{1,2}[.):]\\s"

/* The button of a homework page. */
#define SC_SAVE_BUTTON "Save my answers"

/* Fails when @length is past SC_MAX_DOCUMENT_SIZE. */
bool sc_document_check_size(size_t length, GError **error);

/* @bytes as they are, or turned from UTF-16 into UTF-8 if they begin with its byte order mark. */
GString *sc_document_decode(ScSpan bytes, GError **error);

/* The answers' text in @bytes: plain text, HTML, .docx or .odt. Anything else is refused with the
 * way out, in a message that names no file. */
GString *sc_document_text(ScSpan bytes, GError **error);

/* The same for the file at @path ("-" is standard input), which errors name. */
GString *sc_document_read(const char *path, GError **error);

/* The kinds of document. Each gives the text as its reader sees it: with the numbers of automatic
 * lists, and without what is struck out, deleted or in a comment. */

/* A .docx or .odt file. Errors name no file. */
GString *sc_office_text(ScSpan bytes, GError **error);

/* What a student typed into a course system's editor, which hands it over as HTML. */
bool sc_is_online_text(const char *text);
GString *sc_online_text(const char *html);
