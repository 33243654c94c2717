/* The filter's cells, and who shares them. */
#include "src/screen/filter-boxes.h"
#include "src/screen/queries.h"
#include "src/session/label.h"
#include "src/web/output.h"

enum { NAME_COLUMNS = 32, MOST_NAMED = 12 };

/* The cells of the picked node; how many. */
static uint32_t cells_of_node(ScView *view, uint64_t *cells)
{
    const ScGate *gate = sc_view_gate(view);

    if (gate == NULL || view->node == NULL)
        return 0;
    sc_view_probe(view, sc_gate_shape(gate), view->node, cells);
    return sc_gate_shape(gate)->hashes;
}

void sc_write_filter(const ScSketch *sketch)
{
    ScView *view = sketch->view;
    ScJson *json = sketch->json;

    sc_json_bool(json, "exists", sc_view_gate(view) != NULL);
    if (sc_view_gate(view) == NULL)
        return;

    const ScGateBoxes cells = sc_gate_boxes(view, sketch->room.boxes);
    double most = 0;
    g_autofree ScBox *boxes = sc_gate_boxes_read(&cells, &most);
    uint64_t picked[SC_MAX_HASHES + 1] = {view->cell};
    const uint32_t picks = 1 + cells_of_node(view, picked + 1);

    sc_json_count(json, "perBox", cells.per_box);
    sc_json_begin_array(json, "picked");
    for (uint32_t i = view->cell == SC_NO_CELL; i < picks; i++)
        sc_json_count(json, NULL, picked[i] / cells.per_box);
    sc_json_end_array(json);
    sc_json_begin_array(json, "boxes");
    for (uint32_t i = 0; i < cells.boxes; i++) {
        sc_json_begin_object(json, NULL);
        sc_json_count(json, "value", boxes[i].value);
        sc_json_number(json, "fill", boxes[i].fill);
        sc_json_number(json, "collisions", view->hide_collisions ? 0 : boxes[i].collisions);
        sc_json_bool(json, "probed", boxes[i].probed);
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
}

static void write_cells(const ScSketch *sketch, const uint64_t *cells, uint32_t count)
{
    const ScGate *gate = sc_view_gate(sketch->view);
    const ScOwners *owners = count > 0 ? sc_query_owners(sketch->view, cells, count) : NULL;
    ScJson *json = sketch->json;

    sc_json_begin_array(json, "cells");
    for (uint32_t i = 0; i < count; i++) {
        sc_json_begin_object(json, NULL);
        sc_json_count(json, "cell", cells[i]);
        sc_json_count(json, "value", sc_gate_cell(gate, cells[i]));
        sc_json_count(json, "count", owners[i].count);
        sc_json_begin_array(json, "owners");
        for (uint64_t j = 0; j < MIN(owners[i].count, MOST_NAMED); j++) {
            sc_json_begin_object(json, NULL);
            sc_write_url(sketch, owners[i].urls[j], NAME_COLUMNS);
            sc_json_bool(json, "evicted", sc_gate_is_stale(gate, owners[i].urls[j]));
            sc_json_end_object(json);
        }
        sc_json_end_array(json);
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
}

void sc_write_owners(const ScSketch *sketch)
{
    ScView *view = sketch->view;
    const ScGate *gate = sc_view_gate(view);
    const bool has_suspect = gate != NULL && view->suspect != NULL;
    uint64_t cells[SC_MAX_HASHES];

    if (has_suspect)
        sc_view_probe(view, sc_gate_shape(gate), view->suspect, cells);
    write_cells(sketch, cells, has_suspect ? sc_gate_shape(gate)->hashes : 0);
}

static void write_picked_node(const ScSketch *sketch)
{
    const ScUrl *url = sketch->view->node;
    const ScCache *cache = sc_session_cache(sketch->view->session);
    const ScSlot slot = sc_cache_find(cache, url);
    ScJson *json = sketch->json;

    sc_json_begin_object(json, "node");
    sc_write_url(sketch, url, NAME_COLUMNS);
    sc_json_bool(json, "cached", slot != SC_NO_SLOT);
    if (slot != SC_NO_SLOT) {
        const ScDetail *detail = sc_cache_detail(cache, slot);

        sc_json_count(json, "visits", detail->visits);
        sc_json_string(json, "size", detail->size > 0 ? sc_format_bytes(detail->size).text : "");
    }
    sc_json_end_object(json);
}

void sc_write_pick(const ScSketch *sketch)
{
    ScView *view = sketch->view;
    const ScGate *gate = sc_view_gate(view);
    uint64_t cells[SC_MAX_HASHES] = {view->cell};

    if (view->node == NULL && (gate == NULL || view->cell >= sc_gate_shape(gate)->cells))
        return;
    sc_json_begin_object(sketch->json, "pick");
    if (view->node != NULL)
        write_picked_node(sketch);
    write_cells(sketch, cells, view->node != NULL ? cells_of_node(view, cells) : 1);
    sc_json_end_object(sketch->json);
}
