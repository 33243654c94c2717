/* The items of `filter` and `iblt`: their operands, or else the lines of standard input. */
#pragma once

#include "filter/item.h"

typedef struct {
    const char *const *operands; /* NULL-terminated; none, or a lone "-", means standard input */
    size_t longest;              /* a longer line is an error */
    bool prompt;                 /* hand lines over as they come, and not in large batches */
    bool as_blocklist;           /* each stands for what it would block in a blocklist */
} ScItemOptions;

typedef struct {
    const ScSpan *items; /* the batch, until the next is read */
    size_t count;        /* 0 at the end */
    uint64_t before;     /* the lines or operands in earlier batches */
    bool from_input;

    ScItemOptions options;
    GArray *lines;
    GArray *entries;
    GPtrArray *entry_texts;
    GByteArray *buffer;
    size_t taken;
    bool ended;
} ScItems;

/* Sets up a zeroed @items and reads the first batch. Do this before taking a lock, so that a short
 * input never keeps other writers waiting. */
bool sc_items_open(ScItems *items, const ScItemOptions *options, GError **error);
bool sc_items_next(ScItems *items, GError **error);
void sc_items_clear(ScItems *items);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScItems, sc_items_clear)

/* For a prompt reader: the other end of a pipe may wait for each answer before it asks again. */
bool sc_items_flush_and_next(ScItems *items, GError **error);

/* Fails when the file at @path and the items of @operands would both be standard input. */
bool sc_items_check_apart(const char *path, const char *const *operands, GError **error);

/* Puts the place of the batch's line @index in front of @error. Returns false. */
bool sc_items_blame(const ScItems *items, size_t index, GError **error);
