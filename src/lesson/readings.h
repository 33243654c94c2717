/* The figures that are read off the stage, rather than counted by the engine: a row each in the
 * table in readings.c. */
#pragma once

#include "src/lesson/stage.h"

typedef enum {
    SC_READS_RECEIPT = 1 << 0,
    SC_READS_GATE = 1 << 1,
    SC_READS_PEELING = 1 << 2,
    SC_TAKES_URL = 1 << 3,
    SC_TAKES_CELL = 1 << 4,
    SC_TAKES_POLICY = 1 << 5, /* optionally, one of a race */
    SC_READS_ROTATED = 1 << 6,
    SC_TAKES_LOAD = 1 << 7, /* "KEYS/CELLS" */
} ScReadingNeeds;

/* What a reading looks at, and the text that it appends its value to. */
typedef struct {
    ScStage *stage;
    const ScCache *cache;
    const ScGate *gate;
    const ScTree *tree; /* as the step shows it, which may be in mid-splay */
    const ScReceipt *receipt;
    const ScPeeling *peeling;
    const ScRotated *rotated;
    const ScUrl *url;
    uint64_t cell;
    ScPeelingLoad load;
    GString *out;
} ScLook;

typedef struct {
    const char *name;
    void (*append)(const ScLook *look);
    uint32_t needs; /* ScReadingNeeds; the look then has those parts */
    uint32_t work;  /* what it costs, apart from reading the cache and the filter once */
} ScReading;

/* Row @index of the table, or NULL past its end; and how many there are. */
const ScReading *sc_reading_at(size_t index);
size_t sc_reading_count(void);
