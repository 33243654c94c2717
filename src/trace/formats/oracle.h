/* libCacheSim's oracleGeneral format: records and nothing else, so it has no signature. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* As it is stored: little-endian. */
typedef struct __attribute__((packed)) {
    uint32_t time; /* seconds */
    uint64_t id;
    uint32_t size;
    int64_t next; /* the position of the id's next request, from 1; or -1 */
} ScOracleRecord;

G_STATIC_ASSERT(sizeof(ScOracleRecord) == 24);

/* Whether a file's name says that it is in this format, as "web.oracleGeneral.bin.zst" does. */
bool sc_is_oracle_name(const char *path);
