/* A page that needs no other file. It has no scripts, and forbids them. Every text may be any
 * bytes, and stays text. */
#pragma once

#include <glib.h>
#include <stdio.h>

void sc_html_begin(FILE *file, const char *title);
void sc_html_end(FILE *file);

void sc_html_text(FILE *file, const char *text);

/* One element that holds only text. */
void sc_html_element(FILE *file, const char *tag, const char *format, ...) G_GNUC_PRINTF(3, 4);
