#include "cache/policy/plugin-view.h"

/* Each begins with the table that the plug-in is given, so that a call can find the rest. */

typedef struct {
    ScPluginLists calls;
    const ScStore *store;
    ScPolicyState *state;
} Lists;

typedef struct {
    ScPluginStory calls;
    const ScStore *store;
} Story;

static ScPolicyState *state_of(const ScPluginLists *lists)
{
    return ((const Lists *)lists)->state;
}

/* A plug-in may name any number, so what is not an entry is ignored. */
static bool is_entry(const ScStore *store, uint32_t entry)
{
    return entry != SC_NO_SLOT && entry < store->next_unused && store->entries[entry].resident;
}

static void begin_list(const ScPluginLists *lists, const char *name)
{
    sc_state_begin(state_of(lists), name, false);
}

static void begin_ghosts(const ScPluginLists *lists, const char *name)
{
    sc_state_begin(state_of(lists), name, true);
}

static void add_entry(const ScPluginLists *lists, uint32_t entry, double mark)
{
    const ScStore *store = ((const Lists *)lists)->store;

    if (is_entry(store, entry))
        sc_state_add(state_of(lists), store, entry, mark);
}

static void add_ghost(const ScPluginLists *lists, uint64_t key, double mark)
{
    sc_state_add_key(state_of(lists), (uint32_t)MIN(key, UINT32_MAX), mark);
}

static void set_hand(const ScPluginLists *lists, uint32_t entry)
{
    state_of(lists)->hand = entry;
}

static void set_legend(const ScPluginLists *lists, const char *text)
{
    sc_state_legend(state_of(lists), text);
}

static void set_note(const ScPluginLists *lists, const char *text)
{
    sc_state_note(state_of(lists), "%s", text);
}

void sc_plugin_describe(const ScPluginView *view, const ScPluginCache *cache, const ScStore *store,
                        ScPolicyState *state)
{
    const Lists lists = {
        .calls = {.list = begin_list,
                  .ghost_list = begin_ghosts,
                  .entry = add_entry,
                  .ghost = add_ghost,
                  .hand = set_hand,
                  .legend = set_legend,
                  .note = set_note},
        .store = store,
        .state = state,
    };

    view->describe(cache, &lists.calls);
}

static void tell(const ScPluginStory *story, uint32_t entry, bool is_victim, const char *text)
{
    const ScStore *store = ((const Story *)story)->store;

    if (is_entry(store, entry))
        sc_policy_tell(store, entry, is_victim, "%s", text);
}

static void tell_step(const ScPluginStory *story, uint32_t entry, const char *text)
{
    tell(story, entry, false, text);
}

static void tell_reason(const ScPluginStory *story, uint32_t entry, const char *text)
{
    tell(story, entry, true, text);
}

void sc_plugin_explain(const ScPluginView *view, const ScPluginCache *cache, const ScStore *store)
{
    const Story story = {.calls = {.step = tell_step, .reason = tell_reason}, .store = store};

    view->explain(cache, &story.calls);
}
