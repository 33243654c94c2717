/* The user's part of a script. It keeps the script's actions in step with the moves in the browser:
 * a new setting, or a move that is put in before others, can change which files those ask for. */
#include "src/session/private.h"

/* One thing that the user did. */
typedef struct {
    ScAction action; /* unless it is a move in the browser: */
    char *argument;  /* NULL for an action */
    ScBrowserMove kind;
    bool is_silent;
    uint64_t end; /* the script's length after it */
} Item;

static void clear_item(void *item)
{
    g_free(((Item *)item)->argument);
}

void sc_history_init(ScSession *session)
{
    session->items = g_array_new(FALSE, FALSE, sizeof(Item));
    session->waiting = g_array_new(FALSE, FALSE, sizeof(Item));
    session->plantings = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_array_set_clear_func(session->items, clear_item);
}

const ScSites *sc_session_sites(ScSession *session)
{
    if (session->sites == NULL)
        session->sites = sc_sites_built_in();
    return session->sites;
}

static Item *item_at(const ScSession *session, guint index)
{
    return &g_array_index(session->items, Item, index);
}

static void append(const ScSession *session, ScAction action)
{
    sc_script_insert(session->script, sc_script_length(session->script), action);
}

static void append_deed(const ScSession *session, const ScDeed *deed)
{
    if (deed->files->len == 0)
        append(session, (ScAction){SC_ACTION_NOTE, .request = {.time = deed->time}, .deed = deed,
                                   .file = SC_NO_FILE});
    for (guint i = 0; i < deed->files->len; i++)
        append(session,
               (ScAction){.request = sc_deed_file(deed, i)->request, .deed = deed, .file = (int)i});
}

/* Carries out @item at the script's end. A move that cannot be made fails if @error is given, and
 * otherwise keeps its place and does nothing. */
static bool play(const ScSession *session, Item *item, GError **error)
{
    ScVisitor *visitor = session->visitor;
    g_autoptr(GError) problem = NULL;

    if (item->argument == NULL) {
        ScAction action = item->action;

        sc_visitor_prepare(visitor, &action.request);
        action.deed = sc_visitor_deed(visitor);
        action.file = SC_NO_FILE;
        sc_action_run(&action, sc_visitor_simulation(visitor), &(ScEvent){0});
        append(session, action);
    } else {
        const ScDeed *deed = sc_visitor_move(visitor, item->kind, item->argument, &problem);

        if (deed == NULL && error != NULL) {
            g_propagate_error(error, g_steal_pointer(&problem));
            return false;
        }
        if (!item->is_silent)
            append_deed(session, deed != NULL ? deed
                                              : sc_visitor_skip(visitor, item->kind, item->argument,
                                                                problem));
    }
    item->end = sc_script_length(session->script);
    return true;
}

/* Empties the script, and has a new visitor carry out the first @count items. */
static void start_again(ScSession *session, guint count)
{
    const ScCacheConfig config = sc_setup_cache(&session->setup);

    sc_script_drop_typed(session->script);
    g_clear_pointer(&session->retired, sc_visitor_free);
    session->retired = session->visitor;

    session->visitor = sc_visitor_new(sc_session_sites(session), sc_script_catalog(session->script),
                                      &config, !session->setup.settings.no_partition);
    for (guint i = 0; i < count; i++)
        play(session, item_at(session, i), NULL);
}

/* The items that have begun before @position. */
static guint items_before(const ScSession *session, uint64_t position)
{
    guint count = session->items->len;

    while (count > 0 && (count > 1 ? item_at(session, count - 2)->end : 0) >= position &&
           item_at(session, count - 1)->end > position)
        count--;
    return count;
}

void sc_history_replay(ScSession *session)
{
    if (session->visitor == NULL)
        return;

    const guint count = items_before(session, session->goal);
    const uint64_t to_go = count > 0 ? item_at(session, count - 1)->end - session->goal : 0;

    start_again(session, session->items->len);
    session->goal = count > 0 ? item_at(session, count - 1)->end : 0;
    session->goal -= MIN(to_go, session->goal);
}

/* The first time, this turns the plain actions so far into items. The script stays as it is. */
static bool begin_browsing(ScSession *session, GError **error)
{
    if (sc_script_has_trace(session->script)) {
        g_set_error_literal(
            error, SC_ERROR, SC_ERROR_INVALID,
            "a trace has its own pages and its own clock; to browse, start with none");
        return false;
    }
    if (session->visitor != NULL)
        return true;
    for (uint64_t i = 0; i < sc_script_length(session->script); i++)
        g_array_append_vals(session->items, &(Item){.action = sc_script_get(session->script, i)},
                            1);
    start_again(session, session->items->len);
    return true;
}

static void set_aside_from(ScSession *session, guint index)
{
    g_array_prepend_vals(session->waiting, item_at(session, index), session->items->len - index);
    for (guint i = index; i < session->items->len; i++)
        item_at(session, i)->argument = NULL; /* it has a new owner */
    g_array_set_size(session->items, index);
    start_again(session, index);
}

static void play_waiting(ScSession *session)
{
    for (guint i = 0; !session->in_batch && i < session->waiting->len; i++) {
        Item *item = &g_array_index(session->waiting, Item, i);

        play(session, item, NULL);
        g_array_append_vals(session->items, item, 1);
    }
    if (!session->in_batch)
        g_array_set_size(session->waiting, 0);
}

void sc_session_batch(ScSession *session, bool on)
{
    const uint64_t length = sc_script_length(session->script);

    session->in_batch = on;
    play_waiting(session);
    if (sc_script_length(session->script) > length)
        sc_session_script_changed(session, length);
}

/* Puts @item in at the goal, and moves that past it. */
static bool insert(ScSession *session, Item item, GError **error)
{
    const guint index = items_before(session, session->goal);
    const bool is_last = index == session->items->len;
    const uint64_t changed = is_last ? sc_script_length(session->script) : 0;

    if (!is_last)
        set_aside_from(session, index);

    const bool made = play(session, &item, error);
    if (made) {
        g_array_append_val(session->items, item);
        session->goal = item.end;
    } else {
        g_free(item.argument);
    }
    play_waiting(session);
    sc_session_script_changed(session, changed);
    return made;
}

static void add(ScSession *session, ScAction action)
{
    if (session->visitor != NULL) {
        insert(session, (Item){.action = action}, NULL);
        return;
    }
    action.request.time = session->sites != NULL ? session->sites->start : SC_START_OF_BROWSING;
    sc_script_insert(session->script, session->goal++, action);
    sc_session_script_changed(session, session->goal - 1);
}

void sc_session_visit(ScSession *session, const char *url, size_t length, int64_t size)
{
    add(session, (ScAction){.request = sc_script_new_request(session->script, url, length, size)});
}

void sc_session_revisit(ScSession *session, const ScUrl *key)
{
    g_autofree char *url = g_strndup(key->text, key->url_length);

    if (key->url_length == key->length || !sc_session_browse(session, SC_MOVE_OPEN, url, NULL))
        add(session, (ScAction){.request = {.url = key, .id = key->id, .size = key->size}});
}

void sc_session_remove(ScSession *session, const ScUrl *url)
{
    add(session, (ScAction){.kind = SC_ACTION_REMOVE, .request = {.url = url}});
}

void sc_session_clear(ScSession *session)
{
    add(session, (ScAction){.kind = SC_ACTION_CLEAR});
}

void sc_session_plant(ScSession *session, GArray *keys)
{
    g_ptr_array_add(session->plantings, keys);
    add(session, (ScAction){.kind = SC_ACTION_PLANT, .keys = keys});
}

bool sc_session_browse(ScSession *session, ScBrowserMove kind, const char *argument, GError **error)
{
    g_autoptr(GError) unwanted = NULL;

    return begin_browsing(session, error) &&
           insert(session, (Item){.kind = kind, .argument = g_strdup(argument)},
                  error != NULL ? error : &unwanted);
}

bool sc_session_arrange(ScSession *session, ScBrowserMove kind, const char *argument,
                        GError **error)
{
    Item item = {.kind = kind, .argument = (char *)argument, .is_silent = true};

    if (!begin_browsing(session, error) || !play(session, &item, error))
        return false;
    item.argument = g_strdup(argument);
    g_array_append_val(session->items, item);
    return true;
}

bool sc_session_has_url(ScSession *session, const char *typed)
{
    /* A key such as "a" or "/a.gif" is no address. */
    if (typed[0] == '/' || strpbrk(typed, ".:") == NULL || !begin_browsing(session, NULL))
        return false;

    g_autofree char *url = sc_visitor_find(session->visitor, typed);
    return url != NULL;
}
