#include "cache/policy/plugin.h"

#include "cache/policy/exec.h"
#include "cache/policy/queue.h"
#include "filter/error.h"

#include "cache/policy/splaycache-policy.h"
#include "cache/policy/state.h"
#include <errno.h>
#include <gmodule.h>
#include <sys/stat.h>

/* Turns what a plug-in says of itself into a description and a commentary. */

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

static void ask_for_lists(const ScPluginView *view, const ScPluginCache *cache,
                          const ScStore *store, ScPolicyState *state)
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

static void tell_story(const ScPluginStory *story, uint32_t entry, bool is_victim, const char *text)
{
    const ScStore *store = ((const Story *)story)->store;

    if (is_entry(store, entry))
        sc_policy_tell(store, entry, is_victim, "%s", text);
}

static void tell_step(const ScPluginStory *story, uint32_t entry, const char *text)
{
    tell_story(story, entry, false, text);
}

static void tell_reason(const ScPluginStory *story, uint32_t entry, const char *text)
{
    tell_story(story, entry, true, text);
}

static void ask_for_story(const ScPluginView *view, const ScPluginCache *cache,
                          const ScStore *store)
{
    const Story story = {.calls = {.step = tell_step, .reason = tell_reason}, .store = store};

    view->explain(cache, &story.calls);
}

#define MAX_STATE_SIZE ((size_t)16 << 20)
#define MAX_ENTRY_SIZE ((size_t)4096)

/* The table row made for one plug-in. */
typedef struct {
    ScPolicy policy;
    const ScPlugin *plugin;
    ScPluginView view; /* zeroes when it has none */
    char name[sizeof((ScPolicyChoice){0}).label];
} Row;

typedef struct {
    ScQueue arrivals; /* once the plug-in has failed, the oldest goes and it is called no more */
    const Row *row;
    uint64_t seed;
    bool failed;
    uint32_t bad_victim;
    max_align_t state[];
} Host;

static ScPluginCache cache_of(const ScStore *store)
{
    Host *host = store->state;

    return (ScPluginCache){.state = host->state,
                           .entries = store->extras,
                           .capacity = store->capacity,
                           .seed = host->seed};
}

static void init(ScStore *store, const ScPolicyChoice *choice, uint64_t seed)
{
    Host *host = store->state;

    host->row = (const Row *)choice->policy;
    host->seed = seed;
}

static void destroy(ScStore *store)
{
    const Host *host = store->state;
    const ScPluginCache cache = cache_of(store);

    if (host->row->plugin->destroy != NULL)
        host->row->plugin->destroy(&cache);
}

static void tell(ScStore *store, ScSlot slot, const ScRequest *request, bool is_hit)
{
    const Host *host = store->state;
    const ScPlugin *plugin = host->row->plugin;
    const ScPluginCache cache = cache_of(store);
    const ScPluginRequest seen = {
        .key = request->id, .weight = store->entries[slot].weight, .time = request->time};

    if (!host->failed)
        (is_hit ? plugin->hit : plugin->insert)(&cache, slot, &seen);
}

static void insert(ScStore *store, ScSlot slot, const ScRequest *request)
{
    sc_queue_on_insert(store, slot, request);
    tell(store, slot, request, false);
}

static void hit(ScStore *store, ScSlot slot, const ScRequest *request)
{
    tell(store, slot, request, true);
}

/* On a copy, so that a watched run cannot differ from one that is not. */
static void explain(const ScStore *store)
{
    const Host *host = store->state;
    g_autofree void *extras = g_memdup2(store->extras, store->slots * store->extra_size);
    g_autofree void *state = g_memdup2(store->state, store->state_size);
    ScStore copy = *store;

    copy.extras = extras;
    copy.state = state;

    const ScPluginCache cache = cache_of(&copy);
    ask_for_story(&host->row->view, &cache, &copy);
}

static ScSlot ask(ScStore *store, int64_t now)
{
    Host *host = store->state;

    if (store->listener != NULL && !host->failed && host->row->view.explain != NULL)
        explain(store);
    if (!host->failed) {
        const ScPluginCache cache = cache_of(store);
        const uint32_t slot = host->row->plugin->victim(&cache);

        if (slot != SC_NO_SLOT && slot < store->next_unused && store->entries[slot].resident)
            return slot;
        host->failed = true;
        host->bad_victim = slot;
    }
    return sc_queue_victim(store, now);
}

static bool evict(ScStore *store, ScSlot slot, bool evicted)
{
    const Host *host = store->state;
    const ScPluginCache cache = cache_of(store);

    if (!host->failed)
        host->row->plugin->remove(&cache, slot);
    return sc_queue_on_evict(store, slot, evicted);
}

static void describe(const ScStore *store, ScPolicyState *state)
{
    const Host *host = store->state;
    const ScPluginCache cache = cache_of(store);

    if (!host->failed && host->row->view.describe != NULL) {
        ask_for_lists(&host->row->view, &cache, store, state);
        return;
    }
    sc_state_legend(state, "in order of arrival: its own is not known");
    sc_state_begin(state, "entries", false);
    sc_queue_describe(store, &host->arrivals, NULL, state);
}

static bool check(const ScStore *store, GError **error)
{
    const Host *host = store->state;

    if (host->failed)
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                    "%s: victim() returned %" G_GUINT32_FORMAT ", which is not in the cache; it "
                    "must return an entry that was given to insert() and not yet to remove()",
                    host->row->name, host->bad_victim);
    return !host->failed;
}

/* A label is shown as it is, so it is printable ASCII; of a long path it keeps the end. */
static void write_name(char *label, size_t size, const char *path)
{
    const size_t length = strlen(path);
    const size_t cut = length < size ? 0 : length - size + sizeof "...";

    g_snprintf(label, size, "%s%s", cut > 0 ? "..." : "", path + cut);
    for (char *c = label; *c != '\0'; c++) {
        if (!g_ascii_isprint(*c))
            *c = '?';
    }
}

/* Choices are plain values that nobody frees, so the row is kept with the loaded plug-in. */
static const Row *row_of(const ScPlugin *plugin, const ScPluginView *view, const char *path)
{
    Row *row = g_dataset_get_data(plugin, path);

    if (row != NULL)
        return row;
    row = g_new0(Row, 1);
    row->plugin = plugin;
    if (view != NULL && view->version == SC_PLUGIN_VIEW_VERSION)
        row->view = *view;
    write_name(row->name, sizeof row->name, path);
    row->policy = (ScPolicy){
        .name = row->name,
        .summary = "evict the entry that the plug-in names",
        .needs = SC_NEEDS_TIME,
        .state_size = sizeof(Host) + plugin->state_size,
        .extra_size = plugin->entry_size,
        .init = init,
        .destroy = destroy,
        .on_insert = insert,
        .on_hit = plugin->hit != NULL ? hit : NULL,
        .victim = ask,
        .on_evict = evict,
        .describe = describe,
        .check = check,
    };
    g_dataset_set_data(plugin, path, row);
    return row;
}

static bool is_usable(const ScPlugin *plugin, GError **error)
{
    if (plugin->version != SC_PLUGIN_VERSION)
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    "built for version %" G_GUINT32_FORMAT " of the plug-in interface, and this "
                    "splaycache has version %d; rebuild it with .version = SC_PLUGIN_VERSION",
                    plugin->version, SC_PLUGIN_VERSION);
    else if (plugin->insert == NULL || plugin->victim == NULL || plugin->remove == NULL)
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    "sc_plugin must set .insert, .victim and .remove");
    else if (plugin->state_size > MAX_STATE_SIZE || plugin->entry_size > MAX_ENTRY_SIZE)
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    "the limits are a .state_size of %zu and an .entry_size of %zu; allocate "
                    "anything larger in insert()",
                    MAX_STATE_SIZE, MAX_ENTRY_SIZE);
    else
        return true;
    return false;
}

static const ScPlugin *load(const char *path, void **view, GError **error)
{
    struct stat status;
    const bool exists = stat(path, &status) == 0;

    /* GModule would try other names beside a missing file, and search for a bare one. */
    if (!exists || !S_ISREG(status.st_mode)) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID, "cannot open the plug-in: %s",
                    exists ? "it is not a file" : g_strerror(errno));
        return NULL;
    }

    g_autofree char *located = g_strconcat(strchr(path, '/') != NULL ? "" : "./", path, NULL);
    g_autoptr(GError) cause = NULL;
    GModule *module = g_module_open_full(located, G_MODULE_BIND_LOCAL, &cause);
    void *symbol = NULL;

    if (module == NULL)
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    "not a plug-in that loads (%s); build one with cc -shared -fPIC",
                    cause->message);
    else if (!g_module_symbol(module, "sc_plugin", &symbol) || symbol == NULL)
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    "not a plug-in, as it does not define `const ScPlugin sc_plugin`");
    else
        g_module_symbol(module, "sc_plugin_view", view);
    return symbol;
}

bool sc_plugin_is_path(const char *text)
{
    const char *slash = strchr(text, '/');

    /* "s3fifo:small=1/5" is a mistaken number. */
    return g_str_has_suffix(text, ".so") || g_str_has_prefix(text, SC_EXEC_PREFIX) ||
           (slash != NULL && memchr(text, '=', (size_t)(slash - text)) == NULL);
}

bool sc_plugin_choose(const char *path, ScPolicyChoice *choice, GError **error)
{
    if (g_str_has_prefix(path, SC_EXEC_PREFIX)) {
        if (!sc_exec_choose(path + strlen(SC_EXEC_PREFIX), choice, error))
            return false;
        write_name(choice->label, sizeof choice->label, path);
        return true;
    }

    void *view = NULL;
    const ScPlugin *plugin = load(path, &view, error);

    if (plugin == NULL || !is_usable(plugin, error)) {
        g_prefix_error(error, "%s: ", path);
        return false;
    }

    const Row *row = row_of(plugin, view, path);

    *choice = (ScPolicyChoice){.policy = &row->policy};
    g_strlcpy(choice->label, row->name, sizeof choice->label);
    return true;
}
