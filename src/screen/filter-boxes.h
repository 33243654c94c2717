/* The filter as the view shows it, cut into as many boxes as there is room for. */
#pragma once

#include "src/screen/view.h"

typedef struct {
    const ScGate *gate;
    const uint8_t *pictured; /* a frame's values, or NULL for the present */
    ScShape shape;
    uint64_t per_box; /* cells */
    uint32_t boxes;
    uint64_t probes[SC_MAX_HASHES]; /* of the suspect, or else of the last request */
    uint32_t probe_count;
} ScGateBoxes;

typedef struct {
    double fill;       /* the share of its cells in use */
    uint32_t value;    /* of its first cell */
    double collisions; /* in all its cells */
    bool probed;
} ScBox;

/* The view's filter, which must exist, in at most @room boxes. */
ScGateBoxes sc_gate_boxes(ScView *view, uint32_t room);

/* Every box, as a new array. A box of very many cells is judged by a sample of them.
 * @most_collisions gets the largest such count. */
ScBox *sc_gate_boxes_read(const ScGateBoxes *cells, double *most_collisions);
