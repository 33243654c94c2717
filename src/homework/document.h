/* The text of a file as an editor or a word processor saved it. */
#pragma once

#include "filter/span.h"

/* A document may have pictures in it, so it may be much larger than its text. */
#define SC_MAX_DOCUMENT_SIZE ((size_t)16 << 20)

/* @bytes as they are, or turned from UTF-16 into UTF-8 if they begin with its byte order mark. */
GString *sc_document_decode(ScSpan bytes, GError **error);

/* The answers' text in @bytes: plain text, .docx or .odt. Anything else is refused with the way
 * out, in a message that names no file. */
GString *sc_document_text(ScSpan bytes, GError **error);

/* The same for the file at @path ("-" is standard input), which errors name. */
GString *sc_document_read(const char *path, GError **error);
