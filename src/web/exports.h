/* The functions that the page's workers call. All but the last return a text, which the script
 * frees. One that fails returns a JSON object with the member "error". */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* JSON: the settings, panes, demos, files, lessons and topics. It also forgets what was read from
 * the files, so call it whenever one has changed. */
char *sc_web_menu(void);

/* JSON: what the link @text shows, but for its pictures. With the member "busy", the engine is not
 * there yet: call again. */
char *sc_web_show(const char *text);

/* SVG: the last link's panes, whose @names are joined by commas, drawn to fit @width by @height
 * pixels and enlarged by at most @most_zoom. */
char *sc_web_draw(const char *names, double width, double height, double most_zoom);

/* The file (.svg or .tex) that `splaycache figure` writes for that pane. */
char *sc_web_picture(const char *pane_name, const char *file_name, bool clean, bool steps);

/* Runs a command line, and returns its exit status. @words holds @count arguments, each of which
 * ends with a NUL. */
int sc_web_run(const char *words, size_t count);
