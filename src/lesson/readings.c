/* The figures that a lesson can quote: the engine's counters, and the readings in the table below.
 */
#include "cache/describe.h"
#include "src/lesson/quote.h"

#define TRIALS 100000 /* new URLs that are tried to measure the false-positive rate */
#define MAX_LISTED 64

typedef enum {
    READS_RECEIPT = 1 << 0,
    READS_GATE = 1 << 1,
    READS_PEELING = 1 << 2,
    TAKES_URL = 1 << 3,
    TAKES_CELL = 1 << 4,
    TAKES_POLICY = 1 << 5, /* optionally, one of a race */
    READS_ROTATED = 1 << 6,
    TAKES_LOAD = 1 << 7, /* "KEYS/CELLS" */
} ReadingNeeds;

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
} Look;

typedef struct {
    const char *name;
    void (*append)(const Look *look);
    uint32_t needs; /* ReadingNeeds; the look then has those parts */
    uint32_t work;  /* what it costs, apart from reading the cache and the filter once */
} Reading;

static void put_count(const Look *look, uint64_t count)
{
    g_string_append(look->out, sc_format_count(count).text);
}

static void put_url(const Look *look, const ScUrl *url)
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

static void outcome(const Look *look)
{
    g_string_append(look->out, sc_outcome_name(look->receipt->outcome));
}

static void gate_answer(const Look *look)
{
    g_autofree char *name = g_strdup(sc_gate_answer_name(look->receipt->gate));

    g_string_append(look->out, g_strdelimit(name, "_", ' '));
}

static void evicted(const Look *look)
{
    put_url(look, look->receipt->evicted_count > 0 ? look->receipt->evicted[0] : NULL);
}

static void compared(const Look *look)
{
    put_count(look, look->receipt->nodes_visited);
}

static void served_by(const Look *look)
{
    if (look->receipt->passed > sc_session_config(look->stage->session)->then_count)
        g_string_append(look->out, "the origin");
    else
        g_string_append_printf(look->out, "tier %u", look->receipt->passed + 1);
}

static void origin_requests(const Look *look)
{
    const ScSession *session = look->stage->session;

    put_count(
        look,
        sc_simulation_origin(sc_session_simulation(session, sc_session_lane(session))).requests);
}

static void steps(const Look *look)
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

static uint64_t count_urls(const Look *look, uint64_t most_visits)
{
    const ScUrls *urls = sc_script_catalog(sc_session_script(look->stage->session))->urls;
    uint64_t count = 0;

    for (uint32_t id = 0; id < sc_urls_count(urls); id++)
        count += sc_urls_get(urls, id)->visits >= 1 && sc_urls_get(urls, id)->visits <= most_visits;
    return count;
}

static void distinct(const Look *look)
{
    put_count(look, count_urls(look, UINT64_MAX));
}

static void visited_once(const Look *look)
{
    put_count(look, count_urls(look, 1));
}

static void entries(const Look *look)
{
    put_count(look, sc_cache_store(look->cache)->residents);
}

static void victim(const Look *look)
{
    const ScSlot slot = sc_cache_next_victim(look->cache);

    put_url(look, slot != SC_NO_SLOT ? sc_cache_detail(look->cache, slot)->url : NULL);
}

static void cached(const Look *look)
{
    g_string_append(look->out, sc_cache_find(look->cache, look->url) != SC_NO_SLOT ? "yes" : "no");
}

/* The list of the policy's @state that holds the URL, and its @entry there; or NULL. */
static const ScPolicyList *find_listed(const Look *look, const ScPolicyState *state,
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

static void list_of(const Look *look)
{
    g_autoptr(ScPolicyState) state = sc_cache_describe(look->cache);
    const ScListedEntry *entry = NULL;
    const ScPolicyList *list = find_listed(look, state, &entry);
    const char *name = list != NULL ? list->name : "none";
    const char *colon = strstr(name, ": ");

    /* Of "T1: recent", lessons know the list as "recent". */
    g_string_append(look->out, colon != NULL ? colon + strlen(": ") : name);
}

static void mark_of(const Look *look)
{
    g_autoptr(ScPolicyState) state = sc_cache_describe(look->cache);
    const ScListedEntry *entry = NULL;
    char text[G_ASCII_DTOSTR_BUF_SIZE] = "none";

    if (find_listed(look, state, &entry) != NULL && !isnan(entry->mark))
        g_ascii_formatd(text, sizeof text, "%g", entry->mark);
    g_string_append(look->out, text);
}

static void hand(const Look *look)
{
    g_autoptr(ScPolicyState) state = sc_cache_describe(look->cache);

    put_url(look,
            state->hand != SC_NO_SLOT ? sc_cache_detail(look->cache, state->hand)->url : NULL);
}

static void root(const Look *look)
{
    put_url(look, look->tree->root != SC_NO_SLOT ? look->tree->urls[look->tree->root] : NULL);
}

static void height(const Look *look)
{
    put_count(look, sc_tree_height(look->tree));
}

static void level(const Look *look)
{
    const ScSlot slot = sc_tree_search(look->tree, look->url).node;

    if (slot != SC_NO_SLOT)
        put_count(look, sc_tree_depth(look->tree, slot));
    else
        g_string_append(look->out, "none");
}

static void zigs_height(const Look *look)
{
    put_count(look, sc_tree_height(&look->rotated->tree));
}

static void zigs_compared(const Look *look)
{
    put_count(look, look->rotated->compared);
}

static void zigs_nodes_visited(const Look *look)
{
    put_count(look, look->rotated->counters.nodes_visited);
}

static void cells(const Look *look)
{
    put_count(look, sc_gate_shape(look->gate)->cells);
}

static void hashes(const Look *look)
{
    put_count(look, sc_gate_shape(look->gate)->hashes);
}

static void held(const Look *look)
{
    put_count(look, look->gate->held);
}

static void fill(const Look *look)
{
    g_string_append(look->out, sc_format_percent(sc_gate_fill(look->gate)).text);
}

static void cell_value(const Look *look)
{
    put_count(look, sc_gate_cell(look->gate, look->cell));
}

static void cells_of(const Look *look)
{
    const ScShape *shape = sc_gate_shape(look->gate);

    for (uint32_t i = 0; i < shape->hashes; i++) {
        g_string_append(look->out, before_item(i, shape->hashes));
        put_count(look, sc_shape_probe(shape, sc_gate_hash(look->gate, look->url), i));
    }
}

static void says(const Look *look)
{
    const bool passes = sc_gate_passes(look->gate, sc_gate_hash(look->gate, look->url));

    g_string_append(look->out, passes ? "maybe" : "definitely not");
}

static void formula_rate(const Look *look)
{
    const double rate = sc_shape_predict(sc_gate_shape(look->gate), look->gate->held);

    g_string_append(look->out, sc_format_percent(rate).text);
}

static void measured_rate(const Look *look)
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

static void iblt_cells_of(const Look *look)
{
    for (uint32_t i = 0; i < look->peeling->table->hashes; i++) {
        g_string_append(look->out, before_item(i, look->peeling->table->hashes));
        put_count(look, sc_peeling_probe(look->peeling, look->url, i));
    }
}

static void iblt_pure(const Look *look)
{
    const ScIblt *table = look->peeling->table;
    uint64_t count = 0;

    for (uint64_t cell = 0; cell < table->cell_count; cell++)
        count += sc_iblt_cell_is_pure(&table->cells[cell]);
    put_count(look, count);
}

static void iblt_next(const Look *look)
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

static void iblt_cells(const Look *look)
{
    put_count(look, look->peeling->table->cell_count);
}

static void iblt_left(const Look *look)
{
    put_count(look, look->peeling->left->len);
}

static void iblt_peeled(const Look *look)
{
    const GArray *peeled = look->peeling->peeled;

    put_url(look,
            peeled->len > 0 ? g_array_index(peeled, ScPeelingKey, peeled->len - 1).url : NULL);
}

static void iblt_ours(const Look *look)
{
    sc_peeling_append_peeled(look->out, look->peeling, 1, false);
}

static void iblt_theirs(const Look *look)
{
    sc_peeling_append_peeled(look->out, look->peeling, -1, false);
}

static void iblt_stuck_rate(const Look *look)
{
    const double rate = sc_peeling_stuck_rate(look->load, look->peeling->table->hashes);

    g_string_append(look->out, sc_format_percent(rate).text);
}

static const Reading readings[] = {
    {.name = "outcome", .append = outcome, .needs = READS_RECEIPT | TAKES_POLICY},
    {.name = "gate", .append = gate_answer, .needs = READS_RECEIPT | TAKES_POLICY},
    {.name = "evicted", .append = evicted, .needs = READS_RECEIPT | TAKES_POLICY},
    {.name = "compared", .append = compared, .needs = READS_RECEIPT | TAKES_POLICY},
    {.name = "steps", .append = steps, .needs = READS_RECEIPT},
    {.name = "served_by", .append = served_by, .needs = READS_RECEIPT | TAKES_POLICY},
    {.name = "origin_requests", .append = origin_requests},
    {.name = "distinct", .append = distinct, .work = SC_STAGE_MAX_REQUESTS / 16},
    {.name = "visited_once", .append = visited_once, .work = SC_STAGE_MAX_REQUESTS / 16},
    {.name = "entries", .append = entries},
    {.name = "victim", .append = victim},
    {.name = "cached", .append = cached, .needs = TAKES_URL},
    {.name = "list_of", .append = list_of, .needs = TAKES_URL},
    {.name = "mark_of", .append = mark_of, .needs = TAKES_URL},
    {.name = "hand", .append = hand},
    {.name = "root", .append = root},
    {.name = "height", .append = height},
    {.name = "level", .append = level, .needs = TAKES_URL},
    {.name = "zigs_height", .append = zigs_height, .needs = READS_ROTATED},
    {.name = "zigs_compared", .append = zigs_compared, .needs = READS_ROTATED | READS_RECEIPT},
    {.name = "zigs_nodes_visited", .append = zigs_nodes_visited, .needs = READS_ROTATED},
    {.name = "cells", .append = cells, .needs = READS_GATE},
    {.name = "hashes", .append = hashes, .needs = READS_GATE},
    {.name = "held", .append = held, .needs = READS_GATE},
    {.name = "fill", .append = fill, .needs = READS_GATE},
    {.name = "cell", .append = cell_value, .needs = READS_GATE | TAKES_CELL},
    {.name = "cells_of", .append = cells_of, .needs = READS_GATE | TAKES_URL},
    {.name = "says", .append = says, .needs = READS_GATE | TAKES_URL},
    {.name = "formula_rate", .append = formula_rate, .needs = READS_GATE},
    {.name = "measured_rate", .append = measured_rate, .needs = READS_GATE, .work = TRIALS / 4},
    {.name = "iblt_cells_of", .append = iblt_cells_of, .needs = READS_PEELING | TAKES_URL},
    {.name = "iblt_pure", .append = iblt_pure, .needs = READS_PEELING},
    {.name = "iblt_next", .append = iblt_next, .needs = READS_PEELING},
    {.name = "iblt_cells", .append = iblt_cells, .needs = READS_PEELING},
    {.name = "iblt_left", .append = iblt_left, .needs = READS_PEELING},
    {.name = "iblt_peeled", .append = iblt_peeled, .needs = READS_PEELING},
    {.name = "iblt_ours", .append = iblt_ours, .needs = READS_PEELING},
    {.name = "iblt_theirs", .append = iblt_theirs, .needs = READS_PEELING},
    {.name = "iblt_stuck_rate", .append = iblt_stuck_rate, .needs = READS_PEELING | TAKES_LOAD},
};

const char *sc_lesson_figure_name(size_t index)
{
    if (index < G_N_ELEMENTS(readings))
        return readings[index].name;

    const ScCounterRow *counter = sc_counter_at(index - G_N_ELEMENTS(readings));

    return counter != NULL ? counter->name : NULL;
}

/* The lane of the race that runs @policy; with no policy, the lane that is shown. */
static bool find_lane(const ScSession *session, const char *policy, uint32_t *lane, GError **error)
{
    *lane = sc_session_lane(session);
    for (uint32_t i = 0; policy != NULL && i < sc_session_lanes(session); i++) {
        const ScCacheConfig *config = sc_simulation_config(sc_session_simulation(session, i));

        *lane = i;
        if (g_ascii_strcasecmp(policy, config->policy.label) == 0)
            return true;
    }
    return policy == NULL ||
           sc_lesson_fail(error, "\"%s\" is not a policy that @set has chosen", policy);
}

/* The simulation that a counter's @argument names: "tier2", a policy of the race, or NULL. */
static const ScSimulation *find_simulation(const ScSession *session, const char *argument,
                                           GError **error)
{
    const bool is_tier = argument != NULL && g_str_has_prefix(argument, "tier");
    uint64_t number = 1;
    uint32_t lane = 0;

    if (!find_lane(session, is_tier ? NULL : argument, &lane, error))
        return NULL;

    const ScSimulation *tier = sc_session_simulation(session, lane);

    if (is_tier && !sc_parse_count(argument + strlen("tier"), 1, SC_MAX_TIERS, &number, error))
        return NULL;
    while (tier != NULL && --number > 0)
        tier = sc_simulation_next(tier);
    if (tier == NULL)
        sc_lesson_fail(error, "there is no %s; each \"@set then\" adds a tier", argument);
    return tier;
}

static void append_counter(GString *out, const ScCounterRow *figure, const ScCounters *counters)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];

    if (figure->ratio == NULL && strstr(figure->name, "bytes") != NULL)
        g_string_append(out, sc_format_bytes(sc_counter_value(figure, counters)).text);
    else if (figure->ratio == NULL)
        g_string_append(out, sc_format_count(sc_counter_value(figure, counters)).text);
    else if (g_str_equal(figure->name, "mean_depth"))
        g_string_append(out, g_ascii_formatd(text, sizeof text, "%.1f", figure->ratio(counters)));
    else
        g_string_append(out, sc_format_percent(figure->ratio(counters)).text);
}

/* Why @figure has no value here; NULL when it has one. */
static const char *find_lack(const Reading *figure, const Look *look, const char *argument)
{
    if ((figure->needs & TAKES_URL) && argument == NULL)
        return "needs a URL after its name";
    if ((figure->needs & TAKES_CELL) && argument == NULL)
        return "needs a cell's number after its name";
    if ((figure->needs & TAKES_LOAD) && (argument == NULL || strchr(argument, '/') == NULL))
        return "needs the keys and the cells after its name, as in 14/28";
    if (!(figure->needs & (TAKES_URL | TAKES_CELL | TAKES_POLICY | TAKES_LOAD)) && argument != NULL)
        return "takes nothing after its name";
    if ((figure->needs & READS_RECEIPT) && look->receipt == NULL)
        return "is about the last request, and there has been none";
    if ((figure->needs & READS_GATE) && look->gate == NULL)
        return "is about the filter, and there is none";
    if ((figure->needs & READS_PEELING) && look->stage->peeling.cells == 0)
        return "is about the table that @iblt makes, and there is none";
    return NULL;
}

/* Reads "KEYS/CELLS", and charges for the trials of such a table. */
static bool read_load(ScStage *stage, const char *text, ScPeelingLoad *load, GError **error)
{
    g_auto(GStrv) sides = g_strsplit(text, "/", 2);

    return sc_parse_count(sides[0], 1, SC_STAGE_MAX_CELLS, &load->keys, error) &&
           sc_parse_count(sides[1], stage->peeling.hashes, SC_STAGE_MAX_CELLS, &load->cells,
                          error) &&
           sc_stage_charge(stage, SC_PEELING_TRIALS * (2 * load->keys + load->cells / 8), error);
}

static bool append_figure(GString *out, ScStage *stage, const Reading *figure, const char *argument,
                          GError **error)
{
    ScSession *session = stage->session;
    Look look = {.stage = stage, .cache = sc_session_cache(session), .out = out};
    g_autoptr(ScPeeling) peeling = NULL;
    g_autoptr(ScRotated) rotated = NULL;
    uint32_t lane = 0;

    if (!find_lane(session, figure->needs & TAKES_POLICY ? argument : NULL, &lane, error))
        return false;
    look.gate = sc_cache_gate(look.cache);
    look.receipt = sc_journal_receipt(sc_session_journal(session, lane), 0);

    const char *lack = find_lack(figure, &look, argument);
    const uint64_t cell_count = look.gate != NULL ? sc_gate_shape(look.gate)->cells : 0;
    const uint64_t work =
        figure->work + sc_cache_store(look.cache)->residents + cell_count / SC_CELLS_A_REQUEST;

    if (lack != NULL)
        return sc_lesson_fail(error, "{%s} %s", figure->name, lack);
    if ((figure->needs & TAKES_CELL) &&
        !sc_parse_count(argument, 0, cell_count - 1, &look.cell, error))
        return false;
    if ((figure->needs & TAKES_LOAD) && !read_load(stage, argument, &look.load, error))
        return false;
    if (!sc_stage_charge(stage, figure->needs & READS_PEELING ? 16 * work : work, error))
        return false;

    look.tree = stage->step != 0
                    ? sc_moments_get(sc_session_moments(session), stage->step - 1)->tree
                    : sc_cache_tree(look.cache);
    if (figure->needs & TAKES_URL)
        look.url = sc_script_key(sc_session_script(session), argument, strlen(argument));
    if (figure->needs & READS_PEELING)
        peeling = sc_peeling_new(&stage->peeling, look.cache);
    if (figure->needs & READS_ROTATED) {
        rotated = sc_stage_rotate(stage, error);
        if (rotated == NULL)
            return false;
    }
    look.peeling = peeling;
    look.rotated = rotated;
    figure->append(&look);
    return true;
}

bool sc_reading_append(GString *out, ScStage *stage, const char *name, const char *argument,
                       GError **error)
{
    size_t index = 0;

    if (!sc_names_find(sc_lesson_figure_name, "figure", name, &index, error) ||
        !sc_stage_settle(stage, error))
        return false;
    if (index < G_N_ELEMENTS(readings))
        return append_figure(out, stage, &readings[index], argument, error);

    const ScSimulation *simulation = find_simulation(stage->session, argument, error);

    if (simulation == NULL)
        return false;
    append_counter(out, sc_counter_at(index - G_N_ELEMENTS(readings)),
                   sc_simulation_counters(simulation));
    return true;
}
