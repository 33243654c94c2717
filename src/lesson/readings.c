#include "src/lesson/readings.h"

#include "cache/describe.h"

#define TRIALS 100000 /* new URLs that are tried to measure the false-positive rate */
#define MAX_LISTED 64

static void put_count(const ScLook *look, uint64_t count)
{
    g_string_append(look->out, sc_format_count(count).text);
}

static void put_url(const ScLook *look, const ScUrl *url)
{
    if (url != NULL)
        sc_text_append_url(look->out, url, false);
    else
        g_string_append(look->out, "nothing");
}

/* What comes before item @index of @count in "a, b and c". */
static const char *before_item(uint64_t index, uint64_t count)
{
    if (index == 0)
        return "";
    return index + 1 == count ? " and " : ", ";
}

static void outcome(const ScLook *look)
{
    g_string_append(look->out, sc_outcome_name(look->receipt->outcome));
}

static void gate_answer(const ScLook *look)
{
    g_autofree char *name = g_strdup(sc_gate_answer_name(look->receipt->gate));

    g_string_append(look->out, g_strdelimit(name, "_", ' '));
}

static void evicted(const ScLook *look)
{
    put_url(look, look->receipt->evicted_count > 0 ? look->receipt->evicted[0] : NULL);
}

static void compared(const ScLook *look)
{
    put_count(look, look->receipt->nodes_visited);
}

static void served_by(const ScLook *look)
{
    if (look->receipt->passed > sc_session_config(look->stage->session)->then_count)
        g_string_append(look->out, "the origin");
    else
        g_string_append_printf(look->out, "tier %u", look->receipt->passed + 1);
}

static void origin_requests(const ScLook *look)
{
    const ScSession *session = look->stage->session;

    put_count(
        look,
        sc_simulation_origin(sc_session_simulation(session, sc_session_lane(session))).requests);
}

static void steps(const ScLook *look)
{
    ScMoments *moments = sc_session_moments(look->stage->session);
    uint32_t count = 0;

    for (uint32_t i = 0; i < sc_moments_count(moments) && count < MAX_LISTED; i++) {
        const ScMoment *moment = sc_moments_get(moments, i);

        if (moment->rotation == 1)
            g_string_append_printf(look->out, "%s%s", count++ > 0 ? ", " : "",
                                   sc_splay_step_name(moment->step.splay));
    }
    g_string_append(look->out, count == 0 ? "none" : "");
}

static uint64_t count_urls(const ScLook *look, uint64_t most_visits)
{
    const ScUrls *urls = sc_script_catalog(sc_session_script(look->stage->session))->urls;
    uint64_t count = 0;

    for (uint32_t id = 0; id < sc_urls_count(urls); id++)
        count += sc_urls_get(urls, id)->visits >= 1 && sc_urls_get(urls, id)->visits <= most_visits;
    return count;
}

static void distinct(const ScLook *look)
{
    put_count(look, count_urls(look, UINT64_MAX));
}

static void visited_once(const ScLook *look)
{
    put_count(look, count_urls(look, 1));
}

static void entries(const ScLook *look)
{
    put_count(look, sc_cache_store(look->cache)->residents);
}

static void victim(const ScLook *look)
{
    const ScSlot slot = sc_cache_next_victim(look->cache);

    put_url(look, slot != SC_NO_SLOT ? sc_cache_detail(look->cache, slot)->url : NULL);
}

static void cached(const ScLook *look)
{
    g_string_append(look->out, sc_cache_find(look->cache, look->url) != SC_NO_SLOT ? "yes" : "no");
}

/* The list of the policy's @state that holds the URL, and its @entry there; or NULL. */
static const ScPolicyList *find_listed(const ScLook *look, const ScPolicyState *state,
                                       const ScListedEntry **entry)
{
    for (uint32_t i = 0; i < state->lists->len; i++) {
        const ScPolicyList *list = sc_state_list(state, i);

        for (uint32_t at = 0; at < list->entries->len; at++) {
            *entry = sc_list_entry(list, at);
            if ((*entry)->id == look->url->id)
                return list;
        }
    }
    return NULL;
}

static void list_of(const ScLook *look)
{
    g_autoptr(ScPolicyState) state = sc_cache_describe(look->cache);
    const ScListedEntry *entry = NULL;
    const ScPolicyList *list = find_listed(look, state, &entry);
    const char *name = list != NULL ? list->name : "none";
    const char *colon = strstr(name, ": ");

    /* Of "T1: recent", lessons know the list as "recent". */
    g_string_append(look->out, colon != NULL ? colon + strlen(": ") : name);
}

static void mark_of(const ScLook *look)
{
    g_autoptr(ScPolicyState) state = sc_cache_describe(look->cache);
    const ScListedEntry *entry = NULL;
    char text[G_ASCII_DTOSTR_BUF_SIZE] = "none";

    if (find_listed(look, state, &entry) != NULL && !isnan(entry->mark))
        g_ascii_formatd(text, sizeof text, "%g", entry->mark);
    g_string_append(look->out, text);
}

static void hand(const ScLook *look)
{
    g_autoptr(ScPolicyState) state = sc_cache_describe(look->cache);

    put_url(look,
            state->hand != SC_NO_SLOT ? sc_cache_detail(look->cache, state->hand)->url : NULL);
}

static void root(const ScLook *look)
{
    put_url(look, look->tree->root != SC_NO_SLOT ? look->tree->urls[look->tree->root] : NULL);
}

static void height(const ScLook *look)
{
    put_count(look, sc_tree_height(look->tree));
}

static void level(const ScLook *look)
{
    const ScTree *tree = look->tree;
    uint64_t levels = 1;
    ScSlot slot = tree->root;

    for (; slot != SC_NO_SLOT && tree->urls[slot] != look->url; levels++)
        slot = tree->nodes[slot]
                   .child[sc_url_compare_in(tree->order, look->url, tree->urls[slot]) > 0];
    if (slot != SC_NO_SLOT)
        put_count(look, levels);
    else
        g_string_append(look->out, "none");
}

static void zigs_height(const ScLook *look)
{
    put_count(look, sc_tree_height(&look->rotated->tree));
}

static void zigs_compared(const ScLook *look)
{
    put_count(look, look->rotated->compared);
}

static void zigs_nodes_visited(const ScLook *look)
{
    put_count(look, look->rotated->counters.nodes_visited);
}

static void cells(const ScLook *look)
{
    put_count(look, sc_gate_shape(look->gate)->cells);
}

static void hashes(const ScLook *look)
{
    put_count(look, sc_gate_shape(look->gate)->hashes);
}

static void held(const ScLook *look)
{
    put_count(look, look->gate->held);
}

static void fill(const ScLook *look)
{
    g_string_append(look->out, sc_format_percent(sc_gate_fill(look->gate)).text);
}

static void cell_value(const ScLook *look)
{
    put_count(look, sc_gate_cell(look->gate, look->cell));
}

static void cells_of(const ScLook *look)
{
    const ScShape *shape = sc_gate_shape(look->gate);

    for (uint32_t i = 0; i < shape->hashes; i++) {
        g_string_append(look->out, before_item(i, shape->hashes));
        put_count(look, sc_shape_probe(shape, sc_gate_hash(look->gate, look->url), i));
    }
}

static void says(const ScLook *look)
{
    const bool passes = sc_gate_passes(look->gate, sc_gate_hash(look->gate, look->url));

    g_string_append(look->out, passes ? "maybe" : "definitely not");
}

static void formula_rate(const ScLook *look)
{
    const double rate = sc_shape_predict(sc_gate_shape(look->gate), look->gate->held);

    g_string_append(look->out, sc_format_percent(rate).text);
}

static void measured_rate(const ScLook *look)
{
    const ScHashKind kind = sc_gate_shape(look->gate)->kind;
    uint32_t passed = 0;

    for (uint32_t i = 0; i < TRIALS; i++) {
        /* A lesson's URLs hold no space, so none of them is among these. */
        const uint8_t stranger[] = {' ', (uint8_t)i, (uint8_t)(i >> 8), (uint8_t)(i >> 16)};

        passed += sc_gate_passes(look->gate, sc_hash(kind, stranger, sizeof stranger, 0));
    }
    g_string_append(look->out, sc_format_percent((double)passed / TRIALS).text);
}

static void iblt_cells_of(const ScLook *look)
{
    for (uint32_t i = 0; i < look->peeling->table->hashes; i++) {
        g_string_append(look->out, before_item(i, look->peeling->table->hashes));
        put_count(look, sc_peeling_probe(look->peeling, look->url, i));
    }
}

static void iblt_pure(const ScLook *look)
{
    const ScIblt *table = look->peeling->table;
    uint64_t count = 0;

    for (uint64_t cell = 0; cell < table->cell_count; cell++)
        count += sc_iblt_cell_is_pure(&table->cells[cell]);
    put_count(look, count);
}

static void iblt_next(const ScLook *look)
{
    const ScIblt *table = look->peeling->table;

    for (uint64_t cell = 0; cell < table->cell_count; cell++) {
        if (sc_iblt_cell_is_pure(&table->cells[cell])) {
            put_count(look, cell);
            return;
        }
    }
    g_string_append(look->out, "none");
}

static void iblt_cells(const ScLook *look)
{
    put_count(look, look->peeling->table->cell_count);
}

static void iblt_left(const ScLook *look)
{
    put_count(look, look->peeling->left->len);
}

static void iblt_peeled(const ScLook *look)
{
    const GArray *peeled = look->peeling->peeled;

    put_url(look,
            peeled->len > 0 ? g_array_index(peeled, ScPeelingKey, peeled->len - 1).url : NULL);
}

static void iblt_ours(const ScLook *look)
{
    sc_peeling_append_peeled(look->out, look->peeling, 1, false);
}

static void iblt_theirs(const ScLook *look)
{
    sc_peeling_append_peeled(look->out, look->peeling, -1, false);
}

static void iblt_stuck_rate(const ScLook *look)
{
    const double rate = sc_peeling_stuck_rate(look->load, look->peeling->table->hashes);

    g_string_append(look->out, sc_format_percent(rate).text);
}

static const ScReading readings[] = {
    {.name = "outcome", .append = outcome, .needs = SC_READS_RECEIPT | SC_TAKES_POLICY},
    {.name = "gate", .append = gate_answer, .needs = SC_READS_RECEIPT | SC_TAKES_POLICY},
    {.name = "evicted", .append = evicted, .needs = SC_READS_RECEIPT | SC_TAKES_POLICY},
    {.name = "compared", .append = compared, .needs = SC_READS_RECEIPT | SC_TAKES_POLICY},
    {.name = "steps", .append = steps, .needs = SC_READS_RECEIPT},
    {.name = "served_by", .append = served_by, .needs = SC_READS_RECEIPT | SC_TAKES_POLICY},
    {.name = "origin_requests", .append = origin_requests},
    {.name = "distinct", .append = distinct, .work = SC_STAGE_MAX_REQUESTS / 16},
    {.name = "visited_once", .append = visited_once, .work = SC_STAGE_MAX_REQUESTS / 16},
    {.name = "entries", .append = entries},
    {.name = "victim", .append = victim},
    {.name = "cached", .append = cached, .needs = SC_TAKES_URL},
    {.name = "list_of", .append = list_of, .needs = SC_TAKES_URL},
    {.name = "mark_of", .append = mark_of, .needs = SC_TAKES_URL},
    {.name = "hand", .append = hand},
    {.name = "root", .append = root},
    {.name = "height", .append = height},
    {.name = "level", .append = level, .needs = SC_TAKES_URL},
    {.name = "zigs_height", .append = zigs_height, .needs = SC_READS_ROTATED},
    {.name = "zigs_compared",
     .append = zigs_compared,
     .needs = SC_READS_ROTATED | SC_READS_RECEIPT},
    {.name = "zigs_nodes_visited", .append = zigs_nodes_visited, .needs = SC_READS_ROTATED},
    {.name = "cells", .append = cells, .needs = SC_READS_GATE},
    {.name = "hashes", .append = hashes, .needs = SC_READS_GATE},
    {.name = "held", .append = held, .needs = SC_READS_GATE},
    {.name = "fill", .append = fill, .needs = SC_READS_GATE},
    {.name = "cell", .append = cell_value, .needs = SC_READS_GATE | SC_TAKES_CELL},
    {.name = "cells_of", .append = cells_of, .needs = SC_READS_GATE | SC_TAKES_URL},
    {.name = "says", .append = says, .needs = SC_READS_GATE | SC_TAKES_URL},
    {.name = "formula_rate", .append = formula_rate, .needs = SC_READS_GATE},
    {.name = "measured_rate", .append = measured_rate, .needs = SC_READS_GATE, .work = TRIALS / 4},
    {.name = "iblt_cells_of", .append = iblt_cells_of, .needs = SC_READS_PEELING | SC_TAKES_URL},
    {.name = "iblt_pure", .append = iblt_pure, .needs = SC_READS_PEELING},
    {.name = "iblt_next", .append = iblt_next, .needs = SC_READS_PEELING},
    {.name = "iblt_cells", .append = iblt_cells, .needs = SC_READS_PEELING},
    {.name = "iblt_left", .append = iblt_left, .needs = SC_READS_PEELING},
    {.name = "iblt_peeled", .append = iblt_peeled, .needs = SC_READS_PEELING},
    {.name = "iblt_ours", .append = iblt_ours, .needs = SC_READS_PEELING},
    {.name = "iblt_theirs", .append = iblt_theirs, .needs = SC_READS_PEELING},
    {.name = "iblt_stuck_rate",
     .append = iblt_stuck_rate,
     .needs = SC_READS_PEELING | SC_TAKES_LOAD},
};

const ScReading *sc_reading_at(size_t index)
{
    return index < G_N_ELEMENTS(readings) ? &readings[index] : NULL;
}

size_t sc_reading_count(void)
{
    return G_N_ELEMENTS(readings);
}
