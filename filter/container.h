/* What filter and IBLT files have in common: little-endian 64-bit words, from a magic, a version, a
 * length and a seed to a checksum. docs/filter-library.md has the layout. */
#pragma once

#include "filter/splaycache-filter.h"

#include <stdio.h>

typedef enum { SC_CONTAINER_FILTER, SC_CONTAINER_IBLT } ScContainerKind;

/* Whether @bytes begin as a file of either kind does. No UTF-8 text can. */
bool sc_container_sniff(const void *bytes, size_t length);

typedef struct {
    const uint8_t *next;
    uint64_t left; /* words before the checksum */
    uint32_t seed;
} ScWordReader;

/* Checks the magic, version, length and checksum, and points @reader at the body. The messages
 * of this and other parsers leave the file's name to the caller. */
bool sc_container_open(ScWordReader *reader, ScContainerKind kind, const void *bytes, size_t length,
                       GError **error);

/* Each fails, and takes nothing, when the body has fewer than @count words left. */
bool sc_container_take_words(ScWordReader *reader, uint64_t *words, uint64_t count);
bool sc_container_take_bytes(ScWordReader *reader, uint8_t *bytes, uint64_t count);

/* Sets @error for a body that makes no sense, naming the bad @part. Returns false. */
bool sc_container_refuse(const char *part, GError **error);

typedef struct ScWordWriter ScWordWriter;

/* Begins a file whose body will be @body_words long. The caller checks @file for errors. */
ScWordWriter *sc_container_begin(FILE *file, ScContainerKind kind, uint32_t seed,
                                 uint64_t body_words);
void sc_container_put_words(ScWordWriter *writer, const uint64_t *words, uint64_t count);

/* Pads to a whole word with zeroes, which sc_container_take_bytes() skips. */
void sc_container_put_bytes(ScWordWriter *writer, const uint8_t *bytes, uint64_t count);

/* Writes the checksum and frees @writer. */
void sc_container_end(ScWordWriter *writer);
