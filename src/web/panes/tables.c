/* The panes that are tables: a lesson's own, its IBLT, and the tiers. Each has the member "tables",
 * whose first rows are their headings, and the member "notes". */
#include "src/lesson/figures.h"
#include "src/screen/narrate.h"
#include "src/web/output.h"

enum { SUM_COLUMNS = 30 };

/* @amount is the length of the row's bar, or NAN for none. */
static void write_row(ScJson *json, const char *const *fields, ScRole role, double amount)
{
    sc_json_begin_object(json, NULL);
    sc_json_begin_array(json, "fields");
    for (; *fields != NULL; fields++)
        sc_json_string(json, NULL, *fields);
    sc_json_end_array(json);
    sc_write_tone(json, role);
    sc_json_number(json, "amount", amount);
    sc_json_end_object(json);
}

#define ROW(json, role, ...) write_row(json, (const char *const[]){__VA_ARGS__, NULL}, role, NAN)

void sc_write_table(const ScSketch *sketch)
{
    const GPtrArray *table = ((const ScScene *)sketch->view->data)->page->table;
    ScJson *json = sketch->json;

    sc_json_begin_array(json, "tables");
    sc_json_begin_array(json, NULL);
    for (guint row = 0; row < table->len; row++) {
        char **fields = table->pdata[row];
        double amount = 0;
        const bool is_number = sc_lesson_number(fields[g_strv_length(fields) - 1], &amount);

        write_row(json, (const char *const *)fields, SC_ROLE_PLAIN, is_number ? amount : NAN);
    }
    sc_json_end_array(json);
    sc_json_end_array(json);
    sc_write_lines(json, "notes", "");
}

static void write_subtable(ScJson *json, const ScPeeling *peeling, uint32_t index)
{
    const ScIblt *table = peeling->table;

    sc_json_begin_array(json, NULL);
    ROW(json, SC_ROLE_PLAIN, "cell", "count", "sum");
    for (uint64_t i = sc_iblt_subtable(table, index); i < sc_iblt_subtable(table, index + 1); i++) {
        const bool pure = sc_iblt_cell_is_pure(&table->cells[i]);
        g_autofree char *sum = sc_peeling_spell_sum(peeling, i, index, SUM_COLUMNS, false);
        g_autofree char *text = g_strconcat(sum, pure ? " (pure)" : "", NULL);

        ROW(json, pure ? SC_ROLE_GOOD : SC_ROLE_PLAIN, sc_format_count(i).text,
            sc_label("%d", (int)sc_iblt_cell_count(&table->cells[i])).text, text);
    }
    sc_json_end_array(json);
}

void sc_write_iblt(const ScSketch *sketch)
{
    const ScPeelingPlan *plan = &((const ScScene *)sketch->view->data)->stage->peeling;
    g_autoptr(ScPeeling) peeling = sc_peeling_new(plan, sc_session_cache(sketch->view->session));
    ScJson *json = sketch->json;

    sc_json_begin_array(json, "tables");
    for (uint32_t i = 0; i < plan->hashes; i++)
        write_subtable(json, peeling, i);
    sc_json_end_array(json);
    sc_json_begin_array(json, "notes");
    for (int sign = 1; plan->peels > 0 && sign >= -1; sign -= 2) {
        g_autoptr(GString) finding = sc_peeling_spell_finding(peeling, sign, false);

        sc_json_string(json, NULL, finding->str);
    }
    sc_json_end_array(json);
}

/* What tier @index did with the last request. The origin comes after the last tier. */
static const char *last_request_at(const ScSession *session, uint32_t index)
{
    const ScReceipt *turn = sc_session_receipt(session);

    if (turn == NULL || turn->action.kind != SC_ACTION_VISIT || turn->outcome == SC_BLOCKED)
        return "";
    return index < turn->passed ? "↓ sent on" : index == turn->passed ? "SERVED" : "";
}

void sc_write_tiers(const ScSketch *sketch)
{
    const ScSession *session = sketch->view->session;
    const ScSimulation *first = sc_session_simulation(session, sc_session_lane(session));
    const ScTraffic origin = sc_simulation_origin(first);
    ScJson *json = sketch->json;
    uint32_t index = 0;

    sc_json_begin_array(json, "tables");
    sc_json_begin_array(json, NULL);
    ROW(json, SC_ROLE_PLAIN, "Tier", "Requests", "Hits", "Last request");
    for (const ScSimulation *tier = first; tier != NULL; tier = sc_simulation_next(tier), index++) {
        const ScCounters *counters = sc_simulation_counters(tier);
        const ScLabel hits = sc_label("%s (%.1f%%)", sc_format_count(counters->hits).text,
                                      100 * sc_hit_ratio(counters));
        g_autoptr(GString) name = g_string_new(sc_label("%u: ", index + 1).text);

        sc_narrate_config(sc_simulation_config(tier), false, name);
        ROW(json, SC_ROLE_PLAIN, name->str, sc_format_count(counters->requests).text, hits.text,
            last_request_at(session, index));
    }
    ROW(json, SC_ROLE_PLAIN, "origin", sc_format_count(origin.requests).text, "",
        last_request_at(session, index));
    sc_json_end_array(json);
    sc_json_end_array(json);
    sc_write_lines(json, "notes", "");
}
