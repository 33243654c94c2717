/* A stream of bytes: a file, a pipe or memory, or a decompressor on top of another stream.
 * Errors give a cause but no file name. */
#pragma once

#include "filter/error.h"
#include "src/trace/text/words.h"

typedef struct ScInput ScInput;

/* Each kind of input begins with this. */
struct ScInput {
    /* Waits only until it has some bytes. Returns how many, 0 at the end, or -1. */
    gssize (*read)(ScInput *input, char *buffer, size_t room, GError **error);

    /* Optional: frees what the input holds besides its own memory and `below`. */
    void (*close)(ScInput *input);

    /* Optional: see sc_input_wait(). */
    bool (*wait)(ScInput *input, int milliseconds);

    ScInput *below; /* what a decompressor reads */
    GString *ready; /* bytes that come before any that `read` gives; or NULL */
    size_t taken;   /* of those */
    bool ended;
    bool is_folder; /* which has no bytes of its own */
};

gssize sc_input_read(ScInput *input, char *buffer, size_t room, GError **error);

/* Adds a copy of @bytes to those that are ready. */
void sc_input_add_ready(ScInput *input, ScSpan bytes);

static inline size_t sc_input_count_ready(const ScInput *input)
{
    return input->ready != NULL ? input->ready->len - input->taken : 0;
}

/* False if a read would still have to wait after this long. */
bool sc_input_wait(ScInput *input, int milliseconds);

/* Frees the inputs below it too. */
void sc_input_free(ScInput *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScInput, sc_input_free)

/* Stacks a decompressor on *@input for as long as its first bytes call for one. */
bool sc_input_decompress(ScInput **input, GError **error);

/* The decompressors. Each takes over @below. */
ScInput *sc_gzip_input_new(ScInput *below, const char *name);
ScInput *sc_archive_input_new(ScInput *below, const char *name);

/* Sets @error to say that the data compressed with @name is damaged, and returns -1. */
gssize sc_input_damaged(GError **error, const char *name, const char *cause);
