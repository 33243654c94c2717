/* The panes that are lists: entries, statistics, recent requests and the race. */
#include "src/screen/narrate.h"
#include "src/screen/queries.h"
#include "src/web/output.h"

enum { NAME_COLUMNS = 28, MOST_ENTRIES = 32, LOG_ROWS = 8, RACE_TURNS = 48, SLICES = 60 };

void sc_write_entries(const ScSketch *sketch)
{
    ScView *view = sketch->view;
    const ScUrl *victim = sc_query_victim(view);
    ScJson *json = sketch->json;

    sc_json_count(json, "count", sc_query_matches(view));
    sc_json_begin_array(json, "entries");
    for (uint32_t row = 0; row < MIN(sc_query_matches(view), MOST_ENTRIES); row++) {
        const ScDetail *entry = sc_query_entry(view, row);

        sc_json_begin_object(json, NULL);
        sc_write_url(sketch, entry->url, NAME_COLUMNS);
        sc_json_count(json, "visits", entry->visits);
        sc_json_string(json, "size", entry->size > 0 ? sc_format_bytes(entry->size).text : "");
        sc_json_bool(json, "current", entry->url == sc_view_request(view));
        sc_json_bool(json, "victim", entry->url == victim);
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
}

static void write_figure(const char *name, const char *value, void *json)
{
    sc_json_begin_array(json, NULL);
    sc_json_string(json, NULL, name);
    sc_json_string(json, NULL, value);
    sc_json_end_array(json);
}

static void write_statistics(const ScSketch *sketch, bool with_tree)
{
    const ScSession *session = sketch->view->session;
    const ScJournal *journal = sc_session_journal(session, sc_session_lane(session));
    const uint32_t slices = (uint32_t)MIN(journal->requests, SLICES);
    ScJson *json = sketch->json;

    sc_json_begin_array(json, "figures");
    sc_view_list_statistics(sketch->view, with_tree, write_figure, json);
    sc_json_end_array(json);
    sc_json_begin_array(json, "overTime");
    for (uint32_t i = 0; i < slices; i++)
        sc_json_number(json, NULL, sc_journal_hit_ratio(journal, i, slices));
    sc_json_end_array(json);
}

void sc_write_stats(const ScSketch *sketch)
{
    write_statistics(sketch, true);
}

void sc_write_summary(const ScSketch *sketch)
{
    write_statistics(sketch, false);
}

static void write_headline(ScJson *json, const ScReceipt *turn)
{
    const ScHeadline headline = sc_receipt_headline(turn);

    sc_json_string(json, "word", headline.word);
    sc_write_tone(json, headline.role);
}

void sc_write_log(const ScSketch *sketch)
{
    const ScSession *session = sketch->view->session;
    const ScJournal *journal = sc_session_journal(session, sc_session_lane(session));
    const ScReceipt *turn = NULL;
    ScJson *json = sketch->json;

    sc_json_begin_array(json, "turns");
    for (uint64_t age = 0; age < LOG_ROWS && (turn = sc_journal_receipt(journal, age)) != NULL;
         age++) {
        const bool visit = turn->action.kind == SC_ACTION_VISIT;
        g_autoptr(GString) evicted = g_string_new(NULL);

        if (visit && turn->evicted_count > 0)
            sc_narrate_evicted(sketch->view, turn, NAME_COLUMNS, evicted);
        sc_json_begin_object(json, NULL);
        sc_json_string(json, "number", visit ? sc_format_count(turn->n).text : "");
        write_headline(json, turn);
        if (turn->action.request.url != NULL)
            sc_write_url(sketch, turn->action.request.url, 2 * NAME_COLUMNS);
        sc_json_string(json, "evicted", evicted->str);
        sc_json_string(json, "reason", turn->reason);
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
}

/* The latest outcomes of @lane, the oldest first. */
static void write_outcomes(ScJson *json, const ScSession *session, uint32_t lane)
{
    const ScJournal *journal = sc_session_journal(session, lane);

    sc_json_begin_array(json, "outcomes");
    for (uint64_t age = MIN(journal->count, RACE_TURNS); age-- > 0;) {
        const ScReceipt *turn = sc_journal_receipt(journal, age);

        if (turn->action.kind != SC_ACTION_VISIT)
            continue;
        sc_json_begin_object(json, NULL);
        sc_json_string(json, "outcome", sc_outcome_name(turn->outcome));
        sc_json_bool(json, "differs", sc_session_lanes_differ(session, age));
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
}

void sc_write_race(const ScSketch *sketch)
{
    const ScSession *session = sketch->view->session;
    ScJson *json = sketch->json;

    sc_json_begin_array(json, "lanes");
    for (uint32_t lane = 0; lane < sc_session_lanes(session); lane++) {
        const ScSimulation *simulation = sc_session_simulation(session, lane);
        const ScCounters *counters = sc_simulation_counters(simulation);

        sc_json_begin_object(json, NULL);
        sc_json_string(json, "policy", sc_simulation_config(simulation)->policy.label);
        sc_json_bool(json, "shown", lane == sc_session_lane(session));
        sc_json_count(json, "hits", counters->hits);
        sc_json_string(json, "ratio", sc_format_percent(sc_hit_ratio(counters)).text);
        write_outcomes(json, session, lane);
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
}
