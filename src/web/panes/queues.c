/* The policy's lists, as it describes them. */
#include "src/screen/narrate.h"
#include "src/screen/queries.h"
#include "src/web/output.h"

enum { LABEL_COLUMNS = 14, AT_EACH_END = 16, AROUND_HAND = 3, STORY_COLUMNS = 100, STORY_ROWS = 3 };

static bool is_under_hand(const ScPolicyState *state, const ScListedEntry *entry)
{
    return state->hand != SC_NO_SLOT && entry->slot == state->hand;
}

static void write_entry(const ScSketch *sketch, const ScPolicyState *state,
                        const ScListedEntry *entry, uint32_t skipped)
{
    ScView *view = sketch->view;
    const ScUrl *url = sc_view_key(view, entry->id);
    const ScLabel mark = sc_listed_mark_text(entry->mark);
    ScJson *json = sketch->json;

    if (url == NULL)
        return;
    sc_json_begin_object(json, NULL);
    sc_write_url(sketch, url, LABEL_COLUMNS);
    sc_json_string(json, "mark", mark.text + strspn(mark.text, ":"));
    sc_json_bool(json, "hand", is_under_hand(state, entry));
    sc_json_bool(json, "victim", view->step == 0 && url == sc_query_victim(view));
    sc_json_bool(json, "current", url == sc_view_request(view));
    sc_json_count(json, "skipped", skipped);
    sc_json_end_object(json);
}

/* Of a long list, only the two ends and the entries around the hand. */
static void write_list(const ScSketch *sketch, const ScPolicyState *state, const ScPolicyList *list)
{
    const uint32_t count = list->entries->len;
    ScJson *json = sketch->json;
    uint32_t hand = 0;
    uint32_t skipped = 0;

    for (uint32_t i = 0; i < count; i++)
        hand = is_under_hand(state, sc_list_entry(list, i)) ? i : hand;
    sc_json_begin_object(json, NULL);
    sc_json_string(json, "name", list->name);
    sc_json_bool(json, "ghosts", list->ghosts);
    sc_json_count(json, "count", count);
    sc_json_begin_array(json, "entries");
    for (uint32_t i = 0; i < count; i++) {
        const bool shown = i < AT_EACH_END || i + AT_EACH_END >= count ||
                           (i + AROUND_HAND >= hand && i <= hand + AROUND_HAND);

        if (shown)
            write_entry(sketch, state, sc_list_entry(list, i), skipped);
        skipped = shown ? 0 : skipped + 1;
    }
    sc_json_end_array(json);
    sc_json_end_object(json);
}

void sc_write_queues(const ScSketch *sketch)
{
    const ScPolicyState *state = sc_query_policy(sketch->view);
    g_autoptr(GString) story = g_string_new(NULL);
    ScJson *json = sketch->json;

    if (sketch->view->step == 0)
        sc_narrate_choice(sketch->view, STORY_COLUMNS, STORY_ROWS, story);
    sc_write_lines(json, "story", story->str);
    sc_json_string(json, "legend", state->legend);
    sc_json_begin_array(json, "queues");
    for (uint32_t i = 0; i < state->lists->len; i++)
        write_list(sketch, state, sc_state_list(state, i));
    sc_json_end_array(json);
}
