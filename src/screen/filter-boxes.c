#include "src/screen/filter-boxes.h"

enum { MOST_CELLS_READ = 1 << 20 };

ScGateBoxes sc_gate_boxes(ScView *view, uint32_t room)
{
    const ScFrame *frame = sc_view_frame(view);
    ScGateBoxes cells = {.gate = sc_view_gate(view)};
    uint32_t asked = 0;

    cells.pictured = frame != NULL ? frame->cells : NULL;
    cells.shape = cells.pictured != NULL ? frame->shape : *sc_gate_shape(cells.gate);
    cells.per_box = (cells.shape.cells - 1) / MAX(room, 1) + 1;
    cells.boxes = (uint32_t)((cells.shape.cells - 1) / cells.per_box + 1);

    sc_frames_probes(sc_session_frames(view->session), &asked);
    const ScUrl *url = view->suspect != NULL ? view->suspect
                       : asked > 0           ? sc_view_request(view)
                                             : NULL;
    if (url != NULL) {
        sc_view_probe(view, &cells.shape, url, cells.probes);
        cells.probe_count = cells.shape.hashes;
    }
    return cells;
}

static uint32_t value_of(const ScGateBoxes *cells, uint64_t cell)
{
    return cells->pictured != NULL ? cells->pictured[cell] : sc_gate_cell(cells->gate, cell);
}

static ScBox read_box(const ScGateBoxes *cells, uint32_t index)
{
    const uint64_t first = index * cells->per_box;
    const uint64_t size = MIN(cells->per_box, cells->shape.cells - first);
    const uint64_t sample = MIN(size, MAX(MOST_CELLS_READ / cells->boxes, 1));
    const bool counted = cells->gate->config->count_by_cell &&
                         cells->shape.cells == sc_gate_shape(cells->gate)->cells;
    uint64_t used = 0;
    uint64_t collisions = 0;

    for (uint64_t cell = first; cell < first + sample; cell++) {
        used += value_of(cells, cell) != 0;
        collisions += counted ? sc_gate_cell_collisions(cells->gate, cell) : 0;
    }
    return (ScBox){
        .fill = (double)used / (double)sample,
        .value = value_of(cells, first),
        .collisions = (double)collisions * (double)size / (double)sample,
    };
}

ScBox *sc_gate_boxes_read(const ScGateBoxes *cells, double *most_collisions)
{
    ScBox *boxes = g_new(ScBox, cells->boxes);

    *most_collisions = 0;
    for (uint32_t i = 0; i < cells->boxes; i++) {
        boxes[i] = read_box(cells, i);
        *most_collisions = MAX(*most_collisions, boxes[i].collisions);
    }
    for (uint32_t i = 0; i < cells->probe_count; i++)
        boxes[cells->probes[i] / cells->per_box].probed = true;
    return boxes;
}
