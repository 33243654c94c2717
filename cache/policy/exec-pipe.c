#include "cache/policy/exec-pipe.h"

#include "filter/error.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PATIENCE_SECONDS = 10,
    SHORT_PATIENCE_SECONDS = 3, /* once the answer seems to have been lost among remarks */
    BLOCK = 4096,
    LONGEST_LINE = 1 << 20,
    MOST_PASSED_ON = 1 << 20,
};

/* A socket rather than two pipes, since writing to it after the program's end raises no signal. */
struct ScPipe {
    GPid pid;
    int socket;
    bool failed;
    GString *unsent;
    GString *unread;
    size_t passed_on;
    char spoilt[60]; /* the end of the last line, if it had the answer's first word inside it */
};

typedef enum { FLOW_GOES_ON, FLOW_ENDED, FLOW_SILENT } Flow;

ScPipe *sc_pipe_open(const char *command, GError **error)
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

    ScPipe *pipe = g_new(ScPipe, 1);

    *pipe = (ScPipe){
        .pid = pid, .socket = ends[0], .unsent = g_string_new(NULL), .unread = g_string_new(NULL)};
    return pipe;
}

/* Takes @length bytes off what was read. They are the program's own remarks. */
static void pass_on(ScPipe *pipe, size_t length)
{
    if (pipe->passed_on < MOST_PASSED_ON && write(STDERR_FILENO, pipe->unread->str, length) >= 0)
        pipe->passed_on += length;
    g_string_erase(pipe->unread, 0, (gssize)length);
}

/* Waits until some bytes can move, and moves them. It reads even while it has more to send, or a
 * program that prints a lot would wait for us while we waited for it. */
static Flow exchange(ScPipe *pipe, int64_t deadline)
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
static Flow flush(ScPipe *pipe, int64_t deadline)
{
    Flow flow = FLOW_GOES_ON;

    while (flow == FLOW_GOES_ON && pipe->unsent->len > 0) {
        flow = exchange(pipe, deadline);
        if (pipe->unread->len > BLOCK)
            pass_on(pipe, pipe->unread->len);
    }
    return flow;
}

static void fail(ScPipe *pipe, Flow flow, GError **error)
{
    pipe->failed = true;
    if (flow == FLOW_SILENT && *pipe->spoilt != '\0')
        g_set_error(
            error, SC_ERROR, SC_ERROR_INPUT,
            "a stray print has run into its answer, in \"%s\"; an answer needs a line of its "
            "own, so print remarks to standard error",
            pipe->spoilt);
    else if (flow == FLOW_SILENT)
        g_set_error(error, SC_ERROR, SC_ERROR_LIMIT,
                    "no answer in %d seconds; look for an endless loop, and see that it prints "
                    "its answer and flushes its output",
                    PATIENCE_SECONDS);
    else
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                    "it ended early; it must read lines until its input ends");
}

void sc_pipe_say(ScPipe *pipe, GError **error, const char *format, ...)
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

/* A print with no line break leaves the answer at the end of a longer line. */
static void note_remark(ScPipe *pipe, size_t length, const char *prefix)
{
    const char *line = pipe->unread->str;
    const char *word = g_strrstr_len(line, (gssize)length, prefix);
    const size_t start = word != NULL ? (size_t)MAX(word - line - 20, 0) : length;

    g_snprintf(pipe->spoilt, sizeof pipe->spoilt, "%.*s", (int)(length - start), line + start);
}

/* The answer among the whole lines that were read, or NULL. */
static char *take_answer(ScPipe *pipe, const char *prefix)
{
    for (const char *end; (end = memchr(pipe->unread->str, '\n', pipe->unread->len)) != NULL;) {
        const size_t length = (size_t)(end + 1 - pipe->unread->str);

        if (g_str_has_prefix(pipe->unread->str, prefix)) {
            char *answer = g_strndup(pipe->unread->str + strlen(prefix), length - strlen(prefix));

            g_string_erase(pipe->unread, 0, (gssize)length);
            return g_strstrip(answer);
        }
        note_remark(pipe, length - 1, prefix);
        pass_on(pipe, length);
    }
    if (pipe->unread->len > LONGEST_LINE)
        pass_on(pipe, pipe->unread->len);
    return NULL;
}

char *sc_pipe_ask(ScPipe *pipe, const char *question, const char *prefix, GError **error)
{
    const int64_t deadline = deadline_in(PATIENCE_SECONDS);
    const int64_t sooner = deadline_in(SHORT_PATIENCE_SECONDS);

    *pipe->spoilt = '\0';
    g_string_append_printf(pipe->unsent, "%s\n", question);

    Flow flow = flush(pipe, deadline);

    for (; flow == FLOW_GOES_ON; flow = exchange(pipe, *pipe->spoilt != '\0' ? sooner : deadline)) {
        char *answer = take_answer(pipe, prefix);

        if (answer != NULL)
            return answer;
    }
    fail(pipe, flow, error);
    return NULL;
}

void sc_pipe_close(ScPipe *pipe)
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
