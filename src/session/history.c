#include "src/session/history.h"

#include "src/session/lanes.h"

/* One thing that the user did. */
typedef struct {
    ScAction action; /* unless it is a move in the browser: */
    char *argument;  /* NULL for an action */
    ScBrowserMove kind;
    bool is_silent;
    uint64_t end; /* the script's length after it */
} Item;

struct ScHistory {
    ScScript *script;
    ScSites *sites; /* NULL until they are needed */
    ScCacheConfig config;
    bool partitioned;
    GPtrArray *plantings;

    /* Both are NULL until the first move in the browser: plain visits need neither. */
    ScVisitor *visitor;
    GArray *items;
    ScVisitor *retired; /* the one before, which a session's journals may still point into */

    /* Items after an insertion must be carried out again. In a batch they wait here for its end. */
    GArray *waiting;
    bool in_batch;
};

static void clear_item(void *item)
{
    g_free(((Item *)item)->argument);
}

ScHistory *sc_history_new(ScScript *script)
{
    ScHistory *history = g_new0(ScHistory, 1);

    history->script = script;
    history->waiting = g_array_new(FALSE, FALSE, sizeof(Item));
    history->plantings = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    return history;
}

void sc_history_free(ScHistory *history)
{
    g_clear_pointer(&history->visitor, sc_visitor_free);
    g_clear_pointer(&history->retired, sc_visitor_free);
    g_clear_pointer(&history->items, g_array_unref);
    g_clear_pointer(&history->sites, sc_sites_unref);
    g_array_unref(history->waiting);
    g_ptr_array_unref(history->plantings);
    g_free(history);
}

void sc_history_use_sites(ScHistory *history, ScSites *sites)
{
    g_assert(history->items == NULL);
    g_clear_pointer(&history->sites, sc_sites_unref);
    history->sites = sc_sites_ref(sites);
}

const ScSites *sc_history_sites(ScHistory *history)
{
    if (history->sites == NULL)
        history->sites = sc_sites_built_in();
    return history->sites;
}

static Item *item_at(const ScHistory *history, guint index)
{
    return &g_array_index(history->items, Item, index);
}

static void append(const ScHistory *history, ScAction action)
{
    sc_script_insert(history->script, sc_script_length(history->script), action);
}

static void append_deed(const ScHistory *history, const ScDeed *deed)
{
    if (deed->files->len == 0)
        append(history, (ScAction){SC_ACTION_NOTE, .request = {.time = deed->time}, .deed = deed,
                                   .file = SC_NO_FILE});
    for (guint i = 0; i < deed->files->len; i++)
        append(history,
               (ScAction){.request = sc_deed_file(deed, i)->request, .deed = deed, .file = (int)i});
}

/* Carries out @item at the script's end. A move that cannot be made fails if @error is given, and
 * otherwise keeps its place and does nothing. */
static bool play(const ScHistory *history, Item *item, GError **error)
{
    ScVisitor *visitor = history->visitor;
    g_autoptr(GError) problem = NULL;

    if (item->argument == NULL) {
        ScAction action = item->action;

        sc_visitor_prepare(visitor, &action.request);
        action.deed = sc_visitor_deed(visitor);
        action.file = SC_NO_FILE;
        sc_action_run(&action, sc_visitor_simulation(visitor), &(ScEvent){0});
        append(history, action);
    } else {
        const ScDeed *deed = sc_visitor_move(visitor, item->kind, item->argument, &problem);

        if (deed == NULL && error != NULL) {
            g_propagate_error(error, g_steal_pointer(&problem));
            return false;
        }
        if (!item->is_silent)
            append_deed(history, deed != NULL ? deed
                                              : sc_visitor_skip(visitor, item->kind, item->argument,
                                                                problem));
    }
    item->end = sc_script_length(history->script);
    return true;
}

/* Empties the script, and has a new visitor carry out the first @count items. */
static void start_again(ScHistory *history, guint count)
{
    sc_history_sites(history);
    g_array_unref(sc_script_take_typed(history->script));
    g_clear_pointer(&history->retired, sc_visitor_free);
    history->retired = history->visitor;

    /* Its cache has no gate, so nothing can be past a limit. */
    history->visitor = sc_visitor_new(history->sites, sc_script_catalog(history->script),
                                      &history->config, history->partitioned, NULL);
    for (guint i = 0; i < count; i++)
        play(history, item_at(history, i), NULL);
}

/* The items that have begun before @position. */
static guint items_before(const ScHistory *history, uint64_t position)
{
    guint count = history->items->len;

    while (count > 0 && (count > 1 ? item_at(history, count - 2)->end : 0) >= position &&
           item_at(history, count - 1)->end > position)
        count--;
    return count;
}

void sc_history_configure(ScHistory *history, ScCacheConfig config, bool partitioned,
                          uint64_t *position)
{
    history->config = config;
    history->partitioned = partitioned;
    if (history->items == NULL)
        return;

    const guint count = items_before(history, *position);
    const uint64_t to_go = count > 0 ? item_at(history, count - 1)->end - *position : 0;

    start_again(history, history->items->len);
    *position = count > 0 ? item_at(history, count - 1)->end : 0;
    *position -= MIN(to_go, *position);
}

/* Turns the plain actions so far into items. The script stays as it is. */
static void begin_browsing(ScHistory *history)
{
    if (history->items != NULL)
        return;

    g_autoptr(GArray) actions = sc_script_take_typed(history->script);
    history->items = g_array_new(FALSE, FALSE, sizeof(Item));
    g_array_set_clear_func(history->items, clear_item);
    for (guint i = 0; i < actions->len; i++)
        g_array_append_vals(history->items, &(Item){.action = g_array_index(actions, ScAction, i)},
                            1);
    start_again(history, actions->len);
}

static void set_aside_from(ScHistory *history, guint index)
{
    g_array_prepend_vals(history->waiting, item_at(history, index), history->items->len - index);
    for (guint i = index; i < history->items->len; i++)
        item_at(history, i)->argument = NULL; /* it has a new owner */
    g_array_set_size(history->items, index);
    start_again(history, index);
}

void sc_history_batch(ScHistory *history, bool on)
{
    history->in_batch = on;
    for (guint i = 0; !on && i < history->waiting->len; i++) {
        Item *item = &g_array_index(history->waiting, Item, i);

        play(history, item, NULL);
        g_array_append_vals(history->items, item, 1);
    }
    if (!on)
        g_array_set_size(history->waiting, 0);
}

static bool insert(ScHistory *history, Item item, uint64_t *position, uint64_t *changed,
                   GError **error)
{
    const guint index = items_before(history, *position);
    const bool is_last = index == history->items->len;

    *changed = is_last ? sc_script_length(history->script) : 0;
    if (!is_last)
        set_aside_from(history, index);

    const bool made = play(history, &item, error);
    if (made) {
        g_array_append_val(history->items, item);
        *position = item.end;
    } else {
        g_free(item.argument);
    }
    sc_history_batch(history, history->in_batch);
    return made;
}

uint64_t sc_history_add(ScHistory *history, ScAction action, uint64_t *position)
{
    uint64_t changed = *position;

    if (action.keys != NULL)
        g_ptr_array_add(history->plantings, (void *)action.keys);
    if (history->items != NULL) {
        insert(history, (Item){.action = action}, position, &changed, NULL);
        return changed;
    }
    action.request.time = history->sites != NULL ? history->sites->start : SC_START_OF_BROWSING;
    sc_script_insert(history->script, (*position)++, action);
    return changed;
}

static bool can_browse(ScHistory *history, GError **error)
{
    if (sc_script_has_trace(history->script)) {
        g_set_error_literal(
            error, SC_ERROR, SC_ERROR_INVALID,
            "a trace has its own pages and its own clock; to browse, start with none");
        return false;
    }
    begin_browsing(history);
    return true;
}

bool sc_history_browse(ScHistory *history, ScBrowserMove kind, const char *argument,
                       uint64_t *position, uint64_t *changed, GError **error)
{
    g_autoptr(GError) problem = NULL;

    *changed = UINT64_MAX;
    if (can_browse(history, &problem) &&
        insert(history, (Item){.kind = kind, .argument = g_strdup(argument)}, position, changed,
               &problem))
        return true;
    g_propagate_error(error, g_steal_pointer(&problem));
    return false;
}

bool sc_history_arrange(ScHistory *history, ScBrowserMove kind, const char *argument,
                        GError **error)
{
    uint64_t end = sc_script_length(history->script);

    return can_browse(history, error) &&
           insert(history, (Item){.kind = kind, .argument = g_strdup(argument), .is_silent = true},
                  &end, &(uint64_t){0}, error);
}

bool sc_history_has_url(ScHistory *history, const char *typed)
{
    /* A key such as "a" or "/a.gif" is no address. */
    if (typed[0] == '/' || strpbrk(typed, ".:") == NULL || !can_browse(history, NULL))
        return false;

    g_autofree char *url = sc_visitor_find(history->visitor, typed);
    return url != NULL;
}
