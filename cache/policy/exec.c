#include "cache/policy/exec.h"

#include "cache/policy/queue.h"
#include "filter/error.h"

#include <errno.h>
#include <glib.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* A conversation in lines with another program. It never waits for long: a program that falls
 * silent fails with SC_ERROR_LIMIT. After a failure, only close it. */

typedef struct Pipe Pipe;

enum {
    PATIENCE_SECONDS = 10,
    BLOCK = 4096,
    MOST_PASSED_ON = 1 << 20,
};

/* A socket rather than two pipes, since writing to it after the program's end raises no signal. */
struct Pipe {
    GPid pid;
    int socket;
    bool failed;
    GString *unsent;
    GString *unread;
    size_t passed_on;
};

typedef enum { FLOW_GOES_ON, FLOW_ENDED, FLOW_SILENT } Flow;

/* Starts @command, which is split into words as by a shell, but is not given to one. */
static Pipe *pipe_open(const char *command, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_auto(GStrv) words = NULL;
    int ends[2];
    GPid pid = 0;

    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        g_set_error(error, SC_ERROR, SC_ERROR_IO, "cannot start it: %s", g_strerror(errno));
        return NULL;
    }

    const bool started =
        g_shell_parse_argv(command, NULL, &words, &cause) &&
        g_spawn_async_with_fds(NULL, words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
                               NULL, NULL, &pid, ends[1], ends[1], -1, &cause);

    close(ends[1]);
    if (!started) {
        close(ends[0]);
        g_set_error(error, SC_ERROR, SC_ERROR_IO, "cannot start it: %s", cause->message);
        return NULL;
    }

    Pipe *pipe = g_new(Pipe, 1);

    *pipe = (Pipe){
        .pid = pid, .socket = ends[0], .unsent = g_string_new(NULL), .unread = g_string_new(NULL)};
    return pipe;
}

/* Takes @length bytes off what was read. They are the program's own remarks. */
static void pass_on(Pipe *pipe, size_t length)
{
    if (pipe->passed_on < MOST_PASSED_ON && write(STDERR_FILENO, pipe->unread->str, length) >= 0)
        pipe->passed_on += length;
    g_string_erase(pipe->unread, 0, (gssize)length);
}

/* Waits until some bytes can move, and moves them. It reads even while it has more to send, or a
 * program that prints a lot would wait for us while we waited for it. */
static Flow exchange(Pipe *pipe, int64_t deadline)
{
    struct pollfd watched = {pipe->socket, (short)(POLLIN | (pipe->unsent->len > 0 ? POLLOUT : 0)),
                             0};
    const int64_t left = deadline - g_get_monotonic_time();
    char block[BLOCK];

    if (left <= 0)
        return FLOW_SILENT;
    if (poll(&watched, 1, (int)(left / 1000) + 1) <= 0)
        return FLOW_GOES_ON;

    const bool reads = (watched.revents & ~POLLOUT) != 0;
    const ssize_t count = reads ? recv(pipe->socket, block, sizeof block, MSG_DONTWAIT)
                                : send(pipe->socket, pipe->unsent->str, pipe->unsent->len,
                                       MSG_DONTWAIT | MSG_NOSIGNAL);

    if (count <= 0)
        return count < 0 && (errno == EAGAIN || errno == EINTR) ? FLOW_GOES_ON : FLOW_ENDED;
    if (reads)
        g_string_append_len(pipe->unread, block, count);
    else
        g_string_erase(pipe->unsent, 0, count);
    return FLOW_GOES_ON;
}

static int64_t deadline_in(int64_t seconds)
{
    return g_get_monotonic_time() + seconds * G_USEC_PER_SEC;
}

/* Sends all that has gathered. What comes back meanwhile cannot be an answer. */
static Flow flush(Pipe *pipe, int64_t deadline)
{
    Flow flow = FLOW_GOES_ON;

    while (flow == FLOW_GOES_ON && pipe->unsent->len > 0) {
        flow = exchange(pipe, deadline);
        if (pipe->unread->len > BLOCK)
            pass_on(pipe, pipe->unread->len);
    }
    return flow;
}

static void fail(Pipe *pipe, Flow flow, GError **error)
{
    pipe->failed = true;
    if (flow == FLOW_SILENT)
        g_set_error(error, SC_ERROR, SC_ERROR_LIMIT,
                    "no answer in %d seconds; look for an endless loop, and see that it prints "
                    "\"evict KEY\" and flushes its output",
                    PATIENCE_SECONDS);
    else
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                    "it ended early; it must read lines until its input ends");
}

/* Adds a line, which is sent with the next question or once enough have gathered. */
G_GNUC_PRINTF(3, 4)
static void pipe_say(Pipe *pipe, GError **error, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_string_append_vprintf(pipe->unsent, format, arguments);
    va_end(arguments);
    g_string_append_c(pipe->unsent, '\n');
    if (pipe->unsent->len < BLOCK)
        return;

    const Flow flow = flush(pipe, deadline_in(PATIENCE_SECONDS));

    if (flow != FLOW_GOES_ON)
        fail(pipe, flow, error);
}

/* The answer among the whole lines that were read, or NULL. */
static char *take_answer(Pipe *pipe, const char *prefix)
{
    for (const char *end; (end = memchr(pipe->unread->str, '\n', pipe->unread->len)) != NULL;) {
        const size_t length = (size_t)(end + 1 - pipe->unread->str);

        if (g_str_has_prefix(pipe->unread->str, prefix)) {
            char *answer = g_strndup(pipe->unread->str + strlen(prefix), length - strlen(prefix));

            g_string_erase(pipe->unread, 0, (gssize)length);
            return g_strstrip(answer);
        }
        pass_on(pipe, length);
    }
    if (pipe->unread->len > BLOCK)
        pass_on(pipe, pipe->unread->len);
    return NULL;
}

/* Says @question, and returns the rest of the next line that begins with @prefix. Whatever else
 * the program prints is passed on to standard error. */
static char *pipe_ask(Pipe *pipe, const char *question, const char *prefix, GError **error)
{
    const int64_t deadline = deadline_in(PATIENCE_SECONDS);

    g_string_append_printf(pipe->unsent, "%s\n", question);

    Flow flow = flush(pipe, deadline);

    for (; flow == FLOW_GOES_ON; flow = exchange(pipe, deadline)) {
        char *answer = take_answer(pipe, prefix);

        if (answer != NULL)
            return answer;
    }
    fail(pipe, flow, error);
    return NULL;
}

/* Ends the program's input, gives it a moment to finish, and then stops it. */
static void pipe_close(Pipe *pipe)
{
    const int64_t deadline = deadline_in(1);

    if (!pipe->failed && flush(pipe, deadline) == FLOW_GOES_ON) {
        shutdown(pipe->socket, SHUT_WR);
        while (exchange(pipe, deadline) == FLOW_GOES_ON)
            pass_on(pipe, pipe->unread->len);
    }
    pass_on(pipe, pipe->unread->len);
    kill(pipe->pid, SIGKILL);
    while (waitpid(pipe->pid, NULL, 0) < 0 && errno == EINTR)
        continue;
    close(pipe->socket);
    g_string_free(pipe->unsent, TRUE);
    g_string_free(pipe->unread, TRUE);
    g_free(pipe);
}

#define PROTOCOL_VERSION 1

typedef struct {
    ScQueue arrivals; /* once the program has failed, the oldest entry goes */
    Pipe *pipe;       /* NULL when it was never started */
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
        host->pipe = pipe_open(host->command, &host->error);
    if (host->error == NULL)
        pipe_say(host->pipe, &host->error, "start %d %" PRIu64 " %" PRIu64, PROTOCOL_VERSION,
                 store->capacity, seed);
}

static void destroy(ScStore *store)
{
    Host *host = store->state;

    g_clear_pointer(&host->pipe, pipe_close);
    g_clear_error(&host->error);
}

static void tell_key(const ScStore *store, const char *word, ScSlot slot)
{
    Host *host = store->state;

    if (host->error == NULL)
        pipe_say(host->pipe, &host->error, "%s %" PRIu32, word, store->entries[slot].id);
}

static void tell_request(const ScStore *store, const char *word, ScSlot slot,
                         const ScRequest *request)
{
    Host *host = store->state;

    if (host->error == NULL)
        pipe_say(host->pipe, &host->error, "%s %" PRIu32 " %" PRIu64 " %" PRId64, word, request->id,
                 store->entries[slot].weight, request->time);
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
    g_autofree char *answer = pipe_ask(host->pipe, "victim", "evict ", &host->error);
    ScSlot slot = SC_NO_SLOT;
    guint64 key = 0;

    if (answer == NULL)
        return SC_NO_SLOT;
    if (g_ascii_string_to_unsigned(answer, 10, 0, UINT32_MAX - 1, &key, NULL))
        slot = sc_store_find_resident(store, (uint32_t)key);
    if (slot == SC_NO_SLOT)
        g_set_error(&host->error, SC_ERROR, SC_ERROR_INPUT,
                    "it answered \"evict %.40s\", which is not in the cache; it must name a key "
                    "that came in an insert line and not yet in a remove line",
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
