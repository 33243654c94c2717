/* A temporary file with no name, so that it vanishes however the program ends. */
#pragma once

#include "src/trace/io/input.h"

#include <stdio.h>

/* Zeroed, it is empty. The file is made at the first write. */
typedef struct {
    FILE *file;
    int64_t length; /* may be lowered, to take back what was written last */
} ScScratch;

void sc_scratch_clear(ScScratch *scratch);
bool sc_scratch_append(ScScratch *scratch, ScSpan bytes, GError **error);

/* Reads @length bytes, which are all there, from the position @start. */
bool sc_scratch_read(const ScScratch *scratch, int64_t start, void *buffer, size_t length,
                     GError **error);
