/* The frames table of operating-systems books: a column for each request, and a row for each frame.
 * A new page takes the frame of the one that it evicts, or else the first that is free. */
#pragma once

#include "cache/cache.h"
#include "src/figure/figure.h"

/* A figure shows no more frames than this. */
#define SC_MOST_FRAMES_SHOWN 24

typedef struct {
    const ScUrl *url; /* NULL when it is free */
    double mark;      /* the policy's bit, if it has a hand; else SC_NO_MARK */
    bool has_hand;
} ScFrame;

typedef struct {
    const ScUrl *request;
    bool is_fault;
    GArray *frames; /* of ScFrame, after the request */
} ScFrameColumn;

typedef struct {
    GQueue columns; /* of ScFrameColumn: the latest ones */
    uint32_t most_columns;
    GArray *frames; /* now */
    uint64_t requests;
    uint64_t faults;
} ScFrameTable;

ScFrameTable *sc_frame_table_new(uint32_t most_columns);
void sc_frame_table_free(ScFrameTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScFrameTable, sc_frame_table_free)

/* Call it after anything has changed @cache: with the @event of a request, and else with NULL. */
void sc_frame_table_add(ScFrameTable *table, const ScCache *cache, const ScEvent *event);

/* Makes @figure show @table, with at least @frames rows. @name gives a key's label. */
typedef const char *(*ScKeyNamer)(ScFigure *figure, const ScUrl *url, void *data);
void sc_frame_table_show(const ScFrameTable *table, uint32_t frames, ScKeyNamer name, void *data,
                         ScFigure *figure);
