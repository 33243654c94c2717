/* The functions that the page's script calls. Each returns a JSON object, which the script frees;
 * one that has failed has only the member "error". */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The settings, demos, files, lessons and topics. */
char *sc_web_menu(void);

/* What @link shows, for the room given (see ScRoom). With the member "busy", the engine is not
 * there yet: call again. */
char *sc_web_show(const char *link, int columns, int levels, uint32_t boxes, bool glide);

/* Keeps a file. The member "field" says how a link names it: "lesson" or "file". */
char *sc_web_add_file(const char *name, const char *bytes, size_t length);

/* The object of `replay --json` for the trace in @bytes. @words holds @count arguments, each of
 * which ends with a NUL. */
char *sc_web_replay(const char *bytes, size_t length, const char *words, size_t count);
