#include "src/lesson/quote.h"

#include "src/lesson/readings.h"

const char *sc_lesson_figure_name(size_t index)
{
    if (index < sc_reading_count())
        return sc_reading_at(index)->name;

    const ScCounterRow *counter = sc_counter_at(index - sc_reading_count());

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
static const char *find_lack(const ScReading *figure, const ScLook *look, const char *argument)
{
    if ((figure->needs & SC_TAKES_URL) && argument == NULL)
        return "needs a URL after its name";
    if ((figure->needs & SC_TAKES_CELL) && argument == NULL)
        return "needs a cell's number after its name";
    if ((figure->needs & SC_TAKES_LOAD) && (argument == NULL || strchr(argument, '/') == NULL))
        return "needs the keys and the cells after its name, as in 14/28";
    if (!(figure->needs & (SC_TAKES_URL | SC_TAKES_CELL | SC_TAKES_POLICY | SC_TAKES_LOAD)) &&
        argument != NULL)
        return "takes nothing after its name";
    if ((figure->needs & SC_READS_RECEIPT) && look->receipt == NULL)
        return "is about the last request, and there has been none";
    if ((figure->needs & SC_READS_GATE) && look->gate == NULL)
        return "is about the filter, and there is none";
    if ((figure->needs & SC_READS_PEELING) && look->stage->peeling.cells == 0)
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

static bool append_figure(GString *out, ScStage *stage, const ScReading *figure,
                          const char *argument, GError **error)
{
    ScSession *session = stage->session;
    ScLook look = {.stage = stage, .cache = sc_session_cache(session), .out = out};
    g_autoptr(ScPeeling) peeling = NULL;
    g_autoptr(ScRotated) rotated = NULL;
    uint32_t lane = 0;

    if (!find_lane(session, figure->needs & SC_TAKES_POLICY ? argument : NULL, &lane, error))
        return false;
    look.gate = sc_cache_gate(look.cache);
    look.receipt = sc_journal_receipt(sc_session_journal(session, lane), 0);

    const char *lack = find_lack(figure, &look, argument);
    const uint64_t cell_count = look.gate != NULL ? sc_gate_shape(look.gate)->cells : 0;
    const uint64_t work =
        figure->work + sc_cache_store(look.cache)->residents + cell_count / SC_CELLS_A_REQUEST;

    if (lack != NULL)
        return sc_lesson_fail(error, "{%s} %s", figure->name, lack);
    if ((figure->needs & SC_TAKES_CELL) &&
        !sc_parse_count(argument, 0, cell_count - 1, &look.cell, error))
        return false;
    if ((figure->needs & SC_TAKES_LOAD) && !read_load(stage, argument, &look.load, error))
        return false;
    if (!sc_stage_charge(stage, figure->needs & SC_READS_PEELING ? 16 * work : work, error))
        return false;

    look.tree = stage->step != 0
                    ? sc_moments_get(sc_session_moments(session), stage->step - 1)->tree
                    : sc_cache_tree(look.cache);
    if (figure->needs & SC_TAKES_URL)
        look.url = sc_script_key(sc_session_script(session), argument, strlen(argument));
    if (figure->needs & SC_READS_PEELING)
        peeling = sc_peeling_new(&stage->peeling, look.cache);
    if (figure->needs & SC_READS_ROTATED) {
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
    if (index < sc_reading_count())
        return append_figure(out, stage, sc_reading_at(index), argument, error);

    const ScSimulation *simulation = find_simulation(stage->session, argument, error);

    if (simulation == NULL)
        return false;
    append_counter(out, sc_counter_at(index - sc_reading_count()),
                   sc_simulation_counters(simulation));
    return true;
}
