#include "src/homework/grade/child.h"

#include "filter/error.h"
#include "src/util/units.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdalign.h>
#include <stddef.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

enum { LARGEST_FILE = 1 << 30, NAP_MICROSECONDS = 300 };

/* Code that waits uses no CPU time, so it is stopped after this many times the limit. */
enum { PATIENCE = 10 };

typedef enum {
    STAGE_RUNNING,
    STAGE_NO_WORK, /* it could not be loaded */
    STAGE_FAULT,   /* it broke the rules of its interface */
    STAGE_SILENT,  /* a program gave no answer */
    STAGE_FINISHED,
} Stage;

/* The memory that both processes see. A stray pointer may write anything into it. */
typedef struct {
    Stage stage;
    char message[sizeof((ScChildResult){0}).cause];
    alignas(max_align_t) char progress[];
} Shared;

static void set_limit(int resource, rlim_t value)
{
    setrlimit((unsigned)resource, &(struct rlimit){value, value});
}

static void confine(ScChildLimits limits, int output)
{
    /* In a group of its own, it can be stopped along with all that it starts. */
    setpgid(0, 0);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    setvbuf(stdout, NULL, _IONBF, 0);

    set_limit(RLIMIT_CORE, 0);
    set_limit(RLIMIT_FSIZE, LARGEST_FILE);

    /* A busy machine changes no verdict, as it would by the clock. The kernel counts coarsely for
     * this limit, so it has a second to spare. */
    const rlim_t seconds = (rlim_t)ceil(limits.seconds) + 1;

    setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds + 1});

    /* Not RLIMIT_AS, as Java reserves far more than it uses. AddressSanitizer is over any limit. */
#ifndef __SANITIZE_ADDRESS__
    set_limit(RLIMIT_DATA, limits.bytes);
#endif
}

static Stage work_in_child(const ScChildWork *work, Shared *shared)
{
    g_autoptr(GError) error = NULL;

    if (work->run(work->task, shared->progress, &error))
        return STAGE_FINISHED;
    g_strlcpy(shared->message, error->message, sizeof shared->message);
    if (error->code == SC_ERROR_INVALID)
        return STAGE_NO_WORK;
    return error->code == SC_ERROR_LIMIT ? STAGE_SILENT : STAGE_FAULT;
}

/* Reads what there is, and keeps only the end of it, however much is printed. False when there was
 * nothing. */
static bool drain(int output, GString *tail, size_t room)
{
    char block[1 << 16];
    const ssize_t count = read(output, block, sizeof block);

    g_string_append_len(tail, block, MAX(count, 0));
    g_string_erase(tail, 0, (gssize)(tail->len - MIN(tail->len, room)));
    return count > 0;
}

/* From the start of a line, where there is one. */
static void keep_output(GString *tail, ScChildResult *result)
{
    for (size_t i = 0; i < tail->len; i++) {
        if (tail->str[i] == '\0')
            tail->str[i] = '?';
    }

    const char *line_end = strchr(tail->str, '\n');
    const bool is_cut =
        tail->len == sizeof result->output - 1 && line_end != NULL && line_end[1] != '\0';

    g_strlcpy(result->output, is_cut ? line_end + 1 : tail->str, sizeof result->output);
}

typedef struct {
    bool ended; /* by itself, and not because the time ran out */
    int status;
    struct rusage usage;
} Ending;

/* Either way, the child and all that it started are gone after. */
static Ending wait_for(pid_t pid, int output, double seconds, ScChildResult *result)
{
    const int64_t deadline = g_get_monotonic_time() + (int64_t)(seconds * G_USEC_PER_SEC);
    g_autoptr(GString) tail = g_string_new(NULL);
    siginfo_t ended = {0};
    Ending ending = {0};

    setpgid(pid, pid);
    fcntl(output, F_SETFL, O_NONBLOCK);

    /* It is left unreaped until its group is stopped, so that its number cannot be reused. */
    while (waitid(P_PID, (id_t)pid, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           ended.si_pid == 0 && g_get_monotonic_time() < deadline) {
        if (poll(&(struct pollfd){.fd = output, .events = POLLIN}, 1, 1) > 0 &&
            !drain(output, tail, sizeof result->output - 1))
            g_usleep(NAP_MICROSECONDS);
    }
    kill(-pid, SIGKILL);
    kill(pid, SIGKILL);
    wait4(pid, &ending.status, 0, &ending.usage);
    drain(output, tail, sizeof result->output - 1);
    keep_output(tail, result);
    ending.ended = ended.si_pid != 0;
    return ending;
}

static void describe_death(ScChildResult *result, int status, const struct rusage *usage,
                           ScChildLimits limits)
{
    const bool is_full = (uint64_t)usage->ru_maxrss * 1024 > limits.bytes / 4 * 3;
    g_autofree char *how = WIFSIGNALED(status)
                               ? g_strdup(g_strsignal(WTERMSIG(status)))
                               : g_strdup_printf("it exited with status %d", WEXITSTATUS(status));

    g_snprintf(result->cause, sizeof result->cause, "%s%s%s", how,
               is_full ? ", with its memory near the limit of " : "",
               is_full ? sc_format_bytes(limits.bytes).text : "");
}

static double in_seconds(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / G_USEC_PER_SEC;
}

/* The usage includes that of a program which the child started. */
static bool has_used_up(const Ending *ending, double seconds)
{
    return (WIFSIGNALED(ending->status) && WTERMSIG(ending->status) == SIGXCPU) ||
           in_seconds(ending->usage.ru_utime) + in_seconds(ending->usage.ru_stime) > seconds;
}

static void judge(const Ending *ending, const Shared *shared, ScChildLimits limits,
                  ScChildResult *result)
{
    memcpy(result->cause, shared->message, sizeof result->cause - 1);
    result->verdict = SC_GRADE_TIMEOUT;
    if (shared->stage == STAGE_FINISHED) {
        result->verdict = SC_GRADE_SAME;
    } else if (has_used_up(ending, limits.seconds)) {
        g_snprintf(result->cause, sizeof result->cause,
                   "still running after %g seconds of CPU time", limits.seconds);
    } else if (!ending->ended) {
        g_snprintf(result->cause, sizeof result->cause, "still running after %g seconds",
                   PATIENCE * limits.seconds);
    } else if (shared->stage != STAGE_SILENT) {
        result->verdict = SC_GRADE_CRASHED;
        if (shared->stage != STAGE_FAULT)
            describe_death(result, ending->status, &ending->usage, limits);
    }
}

static bool run_with(const ScChildWork *work, Shared *shared, ScChildLimits limits,
                     ScChildResult *result)
{
    int output[2];

    if (!g_unix_open_pipe(output, FD_CLOEXEC, NULL))
        return false;

    /* Whoever started us may have had children ignored, and then none could be waited for. */
    signal(SIGCHLD, SIG_DFL);
    fflush(NULL);

    const pid_t pid = fork();

    if (pid == 0) {
        confine(limits, output[1]);
        shared->stage = work_in_child(work, shared);
        _exit(0);
    }
    close(output[1]);
    if (pid > 0) {
        const Ending ending = wait_for(pid, output[0], PATIENCE * limits.seconds, result);

        judge(&ending, shared, limits, result);
        memcpy(work->progress, shared->progress, work->progress_size);
    }
    close(output[0]);
    return pid > 0;
}

bool sc_child_run(const ScChildWork *work, ScChildLimits limits, ScChildResult *result,
                  GError **error)
{
    const size_t size = sizeof(Shared) + work->progress_size;
    Shared *shared = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);

    *result = (ScChildResult){0};

    const bool has_run = shared != MAP_FAILED && run_with(work, shared, limits, result);
    const bool had_work = has_run && shared->stage != STAGE_NO_WORK;

    if (!has_run)
        g_set_error(error, SC_ERROR, SC_ERROR_IO, "cannot start a process: %s", g_strerror(errno));
    else if (!had_work)
        g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID, shared->message);
    if (shared != MAP_FAILED)
        munmap(shared, size);
    return had_work;
}
