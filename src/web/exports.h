/* The functions that the page's workers call. All but the last return a JSON object, which the
 * script frees; one that has failed has only the member "error". */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The settings, panes, demos, files, lessons and topics. */
char *sc_web_menu(void);

/* What @link shows, but for its pictures. With the member "busy", the engine is not there yet: call
 * again. */
char *sc_web_show(const char *link);

/* The member "markup": those of the last link's @panes, whose names are joined by commas, drawn to
 * fit @width by @height pixels and enlarged by at most @most_zoom. */
char *sc_web_draw(const char *panes, double width, double height, double most_zoom);

/* The member "text": the file @name (.svg or .tex), as `splaycache figure` writes it for @pane. */
char *sc_web_picture(const char *pane, const char *name, bool clean, bool steps);

/* Forgets what was read from the files on the shelf, as is needed when one has changed. */
char *sc_web_forget(void);

/* Runs a command line, and returns its exit status. @words holds @count arguments, each of which
 * ends with a NUL. */
int sc_web_run(const char *words, size_t count);
