#include "cache/gate.h"

#include "filter/memory.h"

const char *sc_filter_kind_name(ScFilterKind kind)
{
    static const char *const names[] = {
        [SC_FILTER_COUNTING] = "counting",
        [SC_FILTER_BLOOM] = "bloom",
        [SC_FILTER_NONE] = "none",
        [SC_FILTER_CLEARING] = "clearing",
    };

    return names[kind];
}

static bool is_counting(const ScGate *gate)
{
    return gate->config->kind == SC_FILTER_COUNTING;
}

const ScShape *sc_gate_shape(const ScGate *gate)
{
    return is_counting(gate) ? &gate->counting.shape : &gate->bloom.shape;
}

ScHash sc_gate_hash(const ScGate *gate, const ScUrl *url)
{
    return sc_hash(gate->config->shape.kind, url->text, url->length, 0);
}

void sc_gate_probe(const ScGate *gate, const ScUrl *url, ScProbes *probes)
{
    probes->hash = sc_gate_hash(gate, url);
    sc_shape_probe_all(sc_gate_shape(gate), probes, 1);
}

bool sc_gate_ask(const ScGate *gate, const ScProbes *probes)
{
    return is_counting(gate) ? sc_counting_contains_at(&gate->counting, probes->cells)
                             : sc_bloom_contains(&gate->bloom, probes->hash);
}

bool sc_gate_passes(const ScGate *gate, ScHash hash)
{
    return is_counting(gate) ? sc_counting_contains(&gate->counting, hash)
                             : sc_bloom_contains(&gate->bloom, hash);
}

uint32_t sc_gate_cell(const ScGate *gate, uint64_t cell)
{
    return is_counting(gate) ? gate->counting.counts[cell] : sc_bloom_cell(&gate->bloom, cell);
}

uint64_t sc_gate_cell_collisions(const ScGate *gate, uint64_t cell)
{
    return gate->collisions[cell];
}

double sc_gate_fill(const ScGate *gate)
{
    const uint64_t used =
        is_counting(gate) ? sc_counting_used(&gate->counting) : sc_bloom_used(&gate->bloom);

    return (double)used / (double)sc_gate_shape(gate)->cells;
}

bool sc_gate_is_stale(const ScGate *gate, const ScUrl *url)
{
    return gate->stale != NULL && sc_id_map_get(&gate->stale_index, url->id) != 0;
}

static uint32_t set_cells(ScGate *gate, const ScProbes *probes)
{
    return is_counting(gate) ? sc_counting_add_at(&gate->counting, probes->cells)
                             : sc_bloom_add(&gate->bloom, probes->hash);
}

static void free_cells(ScGate *gate)
{
    if (is_counting(gate))
        sc_counting_destroy(&gate->counting);
    else
        sc_bloom_destroy(&gate->bloom);
    g_free(gate->collisions);
}

static bool allocate_cells(ScGate *gate, GError **error)
{
    ScShape shape = gate->config->shape;

    if (!sc_shape_complete(&shape, gate->planned, gate->config->fp_rate, error))
        return false;
    if (gate->config->count_by_cell) {
        gate->collisions =
            sc_memory_try_zeroed(shape.cells * sizeof(uint64_t), "the filter's heat map", error);
        if (gate->collisions == NULL)
            return false;
    }
    return is_counting(gate) ? sc_counting_init(&gate->counting, &shape, error)
                             : sc_bloom_init(&gate->bloom, &shape, error);
}

bool sc_gate_replan(ScGate *gate, uint64_t planned, GError **error)
{
    ScGate next = {
        .config = gate->config,
        .planned = planned,
        .held = gate->held,
        .stale = gate->stale,
        .stale_index = gate->stale_index,
    };

    if (!allocate_cells(&next, error)) {
        free_cells(&next);
        return false;
    }
    free_cells(gate);
    *gate = next;
    for (uint32_t i = 0; gate->stale != NULL && i < gate->stale->len; i++)
        sc_gate_restore(gate, gate->stale->pdata[i]);
    return true;
}

bool sc_gate_init(ScGate *gate, const ScGateConfig *config, uint64_t planned, bool sparse,
                  GError **error)
{
    gate->config = config;
    gate->stale_index.sparse = sparse;
    return sc_gate_replan(gate, planned, error);
}

void sc_gate_destroy(ScGate *gate)
{
    free_cells(gate);
    g_clear_pointer(&gate->stale, g_ptr_array_unref);
    sc_id_map_destroy(&gate->stale_index);
}

bool sc_gate_can_grow(const ScGate *gate)
{
    return gate->config->shape.cells == 0;
}

void sc_gate_restore(ScGate *gate, const ScUrl *url)
{
    ScProbes probes;

    sc_gate_probe(gate, url, &probes);
    set_cells(gate, &probes);
}

/* Before the add: a probe collides with a cell in use, or with an earlier probe of its own. */
static void count_collisions_by_cell(ScGate *gate, const uint64_t *cells)
{
    for (uint32_t i = 0; i < sc_gate_shape(gate)->hashes; i++) {
        bool in_use = sc_gate_cell(gate, cells[i]) != 0;

        for (uint32_t j = 0; j < i; j++)
            in_use |= cells[j] == cells[i];
        gate->collisions[cells[i]] += in_use;
    }
}

static void mark_stale(ScGate *gate, const ScUrl *url)
{
    if (gate->stale == NULL)
        gate->stale = g_ptr_array_new();
    g_ptr_array_add(gate->stale, (void *)url);
    sc_id_map_set(&gate->stale_index, url->id, gate->stale->len);
}

static void unmark_stale(ScGate *gate, const ScUrl *url)
{
    const uint32_t position = sc_id_map_get(&gate->stale_index, url->id);
    const ScUrl *last = gate->stale->pdata[gate->stale->len - 1];

    g_ptr_array_remove_index_fast(gate->stale, position - 1);
    sc_id_map_set(&gate->stale_index, last->id, position);
    sc_id_map_set(&gate->stale_index, url->id, 0);
}

uint32_t sc_gate_add(ScGate *gate, const ScUrl *url, const ScProbes *probes)
{
    if (sc_gate_is_stale(gate, url))
        unmark_stale(gate, url);
    else
        gate->held++;
    if (gate->collisions != NULL)
        count_collisions_by_cell(gate, probes->cells);
    return set_cells(gate, probes);
}

/* The mistake that the lessons show: other URLs may need these bits too. */
static void clear_bits(ScBloom *filter, const uint64_t *cells)
{
    for (uint32_t i = 0; i < filter->shape.hashes; i++)
        filter->words[cells[i] / 64] &= ~(UINT64_C(1) << (cells[i] % 64));
}

void sc_gate_remove(ScGate *gate, const ScUrl *url, const ScProbes *probes)
{
    bool forgotten = false;

    if (is_counting(gate)) {
        forgotten = sc_counting_remove_at(&gate->counting, probes->cells);
    } else if (gate->config->kind == SC_FILTER_CLEARING) {
        clear_bits(&gate->bloom, probes->cells);
        forgotten = true;
    }

    if (forgotten)
        gate->held--;
    else
        mark_stale(gate, url);
}

/* The textbook false-positive rate for what it holds now. */
static double predict(ScGate *gate)
{
    if (gate->predicted_for != gate->held) {
        gate->predicted_for = gate->held;
        gate->predicted = sc_shape_predict(sc_gate_shape(gate), gate->held);
    }
    return gate->predicted;
}

ScGateAnswer sc_gate_count_miss(ScGate *gate, const ScUrl *url, bool passed, bool resident,
                                ScCounters *counters)
{
    counters->predicted_false_positives += predict(gate);
    if (!passed) {
        counters->negatives++;
        counters->false_negatives += resident;
        return resident ? SC_GATE_FALSE_NEGATIVE : SC_GATE_NEGATIVE;
    }

    const bool stale = sc_gate_is_stale(gate, url);
    counters->false_positives++;
    counters->stale_positives += stale;
    return stale ? SC_GATE_STALE_POSITIVE : SC_GATE_FALSE_POSITIVE;
}
