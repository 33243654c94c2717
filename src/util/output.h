/* What a command writes: standard output, or a file that appears whole or not at all (see
 * filter/draft.h). */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct ScOutput ScOutput;

/* "-" is standard output. Refuses a @path that is the same file as one of the NULL-terminated
 * @inputs (which may be NULL; "-" is standard input), or is in a folder among them, where this
 * run or the next would read it. */
ScOutput *sc_output_open(const char *path, const char *const *inputs, GError **error);

/* Only that check, for a file that will be opened later. */
bool sc_output_check_path(const char *path, const char *const *inputs, GError **error);

/* An output, and the option that names it. */
typedef struct {
    const char *option;
    const char *path; /* NULL when the option was not given */
} ScOutputName;

/* Fails when two of a command's @count @outputs lead to one place. */
bool sc_outputs_are_apart(const ScOutputName *outputs, size_t count, GError **error);

/* Write here, and leave the checking to the next two functions. */
FILE *sc_output_file(const ScOutput *output);

/* Fails if a write has; for long loops, so that a full disk stops them early. */
bool sc_output_check(const ScOutput *output, GError **error);

/* Whether nobody can see what is written before the commit; and if so, taking all of it back. */
bool sc_output_is_private(const ScOutput *output);
bool sc_output_start_over(ScOutput *output, GError **error);

/* Puts the file in place. */
bool sc_output_commit(ScOutput *output, GError **error);

/* Without a commit, whatever was at the path stays as it was. */
void sc_output_free(ScOutput *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScOutput, sc_output_free)
