#include "cache/policy/exec.h"

#include "cache/policy/exec-pipe.h"
#include "cache/policy/queue.h"
#include "filter/error.h"

#include <inttypes.h>

#define PROTOCOL_VERSION 1

typedef struct {
    ScQueue arrivals; /* once the program has failed, the oldest entry goes */
    ScPipe *pipe;     /* NULL when it was never started */
    const void *home; /* where this state lives, so that a copy can tell that it is one */
    const char *command;
    GError *error;
} Host;

static void init(ScStore *store, const ScPolicyChoice *choice, uint64_t seed)
{
    Host *host = store->state;

    host->home = host;
    host->command = g_quark_to_string((GQuark)choice->values[0]);
    if (store->slot_of.sparse)
        g_set_error(&host->error, SC_ERROR, SC_ERROR_INVALID,
                    "--per-client would start the program once for each client; leave it out");
    else
        host->pipe = sc_pipe_open(host->command, &host->error);
    if (host->error == NULL)
        sc_pipe_say(host->pipe, &host->error, "start %d %" PRIu64 " %" PRIu64, PROTOCOL_VERSION,
                    store->capacity, seed);
}

static void destroy(ScStore *store)
{
    Host *host = store->state;

    g_clear_pointer(&host->pipe, sc_pipe_close);
    g_clear_error(&host->error);
}

static void tell_key(const ScStore *store, const char *word, ScSlot slot)
{
    Host *host = store->state;

    if (host->error == NULL)
        sc_pipe_say(host->pipe, &host->error, "%s %" PRIu32, word, store->entries[slot].id);
}

static void tell_request(const ScStore *store, const char *word, ScSlot slot,
                         const ScRequest *request)
{
    Host *host = store->state;

    if (host->error == NULL)
        sc_pipe_say(host->pipe, &host->error, "%s %" PRIu32 " %" PRIu64 " %" PRId64, word,
                    request->id, store->entries[slot].weight, request->time);
}

static void miss(ScStore *store, ScSlot slot, const ScRequest *request G_GNUC_UNUSED)
{
    tell_key(store, "miss", slot);
}

static void insert(ScStore *store, ScSlot slot, const ScRequest *request)
{
    sc_queue_on_insert(store, slot, request);
    tell_request(store, "insert", slot, request);
}

static void hit(ScStore *store, ScSlot slot, const ScRequest *request)
{
    tell_request(store, "hit", slot, request);
}

static bool evict(ScStore *store, ScSlot slot, bool evicted)
{
    tell_key(store, "remove", slot);
    return sc_queue_on_evict(store, slot, evicted);
}

/* The entry that the program names, or SC_NO_SLOT with the host's error set. */
static ScSlot ask_program(const ScStore *store)
{
    Host *host = store->state;
    g_autofree char *answer = sc_pipe_ask(host->pipe, "victim", "evict ", &host->error);
    ScSlot slot = SC_NO_SLOT;
    guint64 key = 0;

    if (answer == NULL)
        return SC_NO_SLOT;
    if (g_ascii_string_to_unsigned(answer, 10, 0, UINT32_MAX - 1, &key, NULL))
        slot = sc_store_find_resident(store, (uint32_t)key);
    if (slot == SC_NO_SLOT)
        g_set_error(&host->error, SC_ERROR, SC_ERROR_INPUT,
                    "it answered \"evict %.40s\", which is not in the cache; it must name a key "
                    "that came in an insert line and not yet in a remove line; if that was a stray "
                    "print, send it to standard error",
                    answer);
    return slot;
}

static ScSlot choose_victim(ScStore *store, int64_t now)
{
    const Host *host = store->state;

    /* The screen looks ahead on a copy. A program cannot be copied, and asking may change it. */
    if (host->home != host)
        return SC_NO_SLOT;

    const ScSlot slot = host->error == NULL ? ask_program(store) : SC_NO_SLOT;

    return slot != SC_NO_SLOT ? slot : sc_queue_victim(store, now);
}

static bool check(const ScStore *store, GError **error)
{
    const Host *host = store->state;

    if (host->error != NULL)
        g_set_error(error, SC_ERROR, host->error->code, SC_EXEC_PREFIX "%s: %s", host->command,
                    host->error->message);
    return host->error == NULL;
}

static const ScPolicy exec_policy = {
    .name = "exec",
    .summary = "evict the entry that the program names",
    .needs = SC_NEEDS_TIME,
    .state_size = sizeof(Host),
    .init = init,
    .destroy = destroy,
    .on_miss = miss,
    .on_insert = insert,
    .on_hit = hit,
    .victim = choose_victim,
    .on_evict = evict,
    .check = check,
};

bool sc_exec_choose(const char *command, ScPolicyChoice *choice, GError **error)
{
    g_auto(GStrv) words = NULL;

    if (!g_shell_parse_argv(command, NULL, &words, NULL)) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    SC_EXEC_PREFIX " needs a whole command, as in 'exec:python3 mine.py'");
        return false;
    }

    g_autofree char *program = g_find_program_in_path(words[0]);
    if (program == NULL) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    "no program \"%s\" can be run; name a script's language too, as in "
                    "'exec:python3 mine.py'",
                    words[0]);
        return false;
    }

    /* A choice holds only numbers, and a quark is the number of a text that GLib keeps. */
    *choice = (ScPolicyChoice){.policy = &exec_policy, .values = {g_quark_from_string(command)}};
    return true;
}
