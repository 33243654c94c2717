#include "cache/policy/state.h"

static void clear_list(void *list)
{
    g_array_unref(((ScPolicyList *)list)->entries);
}

ScPolicyState *sc_state_new(void)
{
    ScPolicyState *state = g_new0(ScPolicyState, 1);

    state->lists = g_array_new(FALSE, FALSE, sizeof(ScPolicyList));
    g_array_set_clear_func(state->lists, clear_list);
    return state;
}

void sc_state_free(ScPolicyState *state)
{
    g_array_unref(state->lists);
    g_free(state);
}

double sc_mark_uses(const ScStore *store, ScSlot slot)
{
    return store->entries[slot].uses;
}

void sc_state_legend(ScPolicyState *state, const char *legend)
{
    g_strlcpy(state->legend, legend, sizeof state->legend);
}

void sc_state_note(ScPolicyState *state, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_vsnprintf(state->note, sizeof state->note, format, arguments);
    va_end(arguments);
}

ScPolicyList *sc_state_begin(ScPolicyState *state, const char *name, bool ghosts)
{
    ScPolicyList list = {.ghosts = ghosts,
                         .entries = g_array_new(FALSE, FALSE, sizeof(ScListedEntry))};

    g_strlcpy(list.name, name, sizeof list.name);
    g_array_append_val(state->lists, list);
    return &g_array_index(state->lists, ScPolicyList, state->lists->len - 1);
}

static GArray *last_list(ScPolicyState *state)
{
    if (state->lists->len == 0)
        sc_state_begin(state, "entries", false);
    return sc_state_list(state, state->lists->len - 1)->entries;
}

void sc_state_add(ScPolicyState *state, const ScStore *store, ScSlot slot, double mark)
{
    const ScListedEntry entry = {.slot = slot, .id = store->entries[slot].id, .mark = mark};

    g_array_append_val(last_list(state), entry);
}

void sc_state_add_key(ScPolicyState *state, uint32_t id, double mark)
{
    const ScListedEntry entry = {.slot = SC_NO_SLOT, .id = id, .mark = mark};

    g_array_append_val(last_list(state), entry);
}

void sc_state_add_residents(ScPolicyState *state, const ScStore *store, ScMarkOf mark)
{
    for (ScSlot slot = 1; slot < store->next_unused; slot++)
        if (store->entries[slot].resident)
            sc_state_add(state, store, slot, mark != NULL ? mark(store, slot) : SC_NO_MARK);
}

void sc_state_mark(ScPolicyState *state, const ScStore *store, ScMarkOf mark)
{
    GArray *entries = last_list(state);

    for (guint i = 0; i < entries->len; i++) {
        ScListedEntry *entry = &g_array_index(entries, ScListedEntry, i);

        entry->mark = mark(store, entry->slot);
    }
}

static int lower_first(const void *a, const void *b)
{
    const double first = ((const ScListedEntry *)a)->mark;
    const double second = ((const ScListedEntry *)b)->mark;

    return (first > second) - (first < second);
}

static int higher_first(const void *a, const void *b)
{
    return -lower_first(a, b);
}

void sc_state_sort(ScPolicyState *state, bool highest_first)
{
    g_array_sort(last_list(state), highest_first ? higher_first : lower_first);
}

ScSlot sc_policy_tell(const ScStore *store, ScSlot slot, bool is_victim, const char *format, ...)
{
    char text[160];
    va_list arguments;

    va_start(arguments, format);
    g_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    store->listener->hear(store->listener->data, store, slot, is_victim, text);
    return slot;
}
