#include "src/homework/grade/child.h"

#include "filter/error.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

enum { MOST_OUTPUT = 16 << 20, NAP_MICROSECONDS = 300 };

static int open_unnamed_file(void)
{
    FILE *file = tmpfile();
    const int descriptor = file != NULL ? fcntl(fileno(file), F_DUPFD_CLOEXEC, 0) : -1;

    if (file != NULL)
        fclose(file);
    return descriptor;
}

typedef enum {
    STAGE_RUNNING,
    STAGE_NO_POLICY, /* it could not be loaded */
    STAGE_FAULT,     /* it broke the rules of its interface */
    STAGE_SILENT,    /* a program gave no answer */
    STAGE_FINISHED,
} Stage;

/* The memory that both processes see. A stray pointer may write anything into it. */
typedef struct {
    ScPlay play;
    Stage stage;
    char message[sizeof((ScChildResult){0}).cause];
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
    set_limit(RLIMIT_FSIZE, MOST_OUTPUT);

    /* This ends a program that loops even if we are no longer there to. */
    set_limit(RLIMIT_CPU,
              (rlim_t)limits.seconds * g_get_num_processors() + 2 * g_get_num_processors());

    /* Not RLIMIT_AS, as Java reserves far more than it uses. AddressSanitizer is over any limit. */
#ifndef __SANITIZE_ADDRESS__
    set_limit(RLIMIT_DATA, limits.bytes);
#endif
}

static Stage play_in_child(const char *name, const ScTrial *trial, const ScPlay *expected,
                           Shared *shared)
{
    g_autoptr(GError) error = NULL;
    ScPolicyChoice policy;
    const bool chosen = sc_policy_choose(name, &policy, &error);

    if (chosen && sc_trial_play(trial, trial->length, &policy, expected, &shared->play, &error))
        return STAGE_FINISHED;
    g_strlcpy(shared->message, error->message, sizeof shared->message);
    if (!chosen)
        return STAGE_NO_POLICY;
    return error->code == SC_ERROR_LIMIT ? STAGE_SILENT : STAGE_FAULT;
}

/* False when the time ran out. Either way, the child and all that it started are gone after. */
static bool wait_for(pid_t pid, double seconds, int *status, struct rusage *usage)
{
    const int64_t deadline = g_get_monotonic_time() + (int64_t)(seconds * G_USEC_PER_SEC);
    siginfo_t ended = {0};

    setpgid(pid, pid);

    /* It is left unreaped until its group is stopped, so that its number cannot be reused. */
    while (waitid(P_PID, (id_t)pid, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           ended.si_pid == 0 && g_get_monotonic_time() < deadline)
        g_usleep(NAP_MICROSECONDS);
    kill(-pid, SIGKILL);
    kill(pid, SIGKILL);
    wait4(pid, status, 0, usage);
    return ended.si_pid != 0;
}

/* The end of what was printed, from the start of a line where there is one. */
static void read_output(int output, ScChildResult *result)
{
    const off_t room = sizeof result->output - 1;
    const off_t start = MAX(lseek(output, 0, SEEK_END) - room, 0);
    const ssize_t count = pread(output, result->output, (size_t)room, start);

    for (ssize_t i = 0; i < count; i++) {
        if (result->output[i] == '\0')
            result->output[i] = '?';
    }

    const char *line_end = strchr(result->output, '\n');

    if (start > 0 && line_end != NULL && line_end[1] != '\0')
        memmove(result->output, line_end + 1, strlen(line_end));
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

static bool is_sound(const ScPlay *play, const ScTrial *trial)
{
    return play->begun >= 1 && play->begun <= trial->length &&
           play->contents.count <= trial->capacity;
}

static bool judge(pid_t pid, const Shared *shared, const ScTrial *trial, ScChildLimits limits,
                  ScChildResult *result, GError **error)
{
    struct rusage usage = {0};
    int status = 0;
    const bool ended = wait_for(pid, limits.seconds, &status, &usage);

    *result = (ScChildResult){.verdict = SC_GRADE_CRASHED,
                              .request = MIN(shared->play.begun, trial->length)};
    memcpy(result->cause, shared->message, sizeof result->cause - 1);
    if (shared->stage == STAGE_NO_POLICY) {
        g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID, result->cause);
        return false;
    }
    if (shared->play.differs && is_sound(&shared->play, trial)) {
        result->verdict = SC_GRADE_DIFFERS;
        result->contents = shared->play.contents;
    } else if (shared->stage == STAGE_FINISHED) {
        result->verdict = SC_GRADE_SAME;
    } else if (shared->stage == STAGE_SILENT) {
        result->verdict = SC_GRADE_TIMEOUT;
    } else if (!ended) {
        result->verdict = SC_GRADE_TIMEOUT;
        g_snprintf(result->cause, sizeof result->cause, "still running after %g seconds",
                   limits.seconds);
    } else if (shared->stage != STAGE_FAULT) {
        describe_death(result, status, &usage, limits);
    }
    return true;
}

bool sc_child_run(const char *name, const ScTrial *trial, const ScPlay *expected,
                  ScChildLimits limits, ScChildResult *result, GError **error)
{
    Shared *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    const int output = open_unnamed_file();

    /* Whoever started us may have had children ignored, and then none could be waited for. */
    signal(SIGCHLD, SIG_DFL);
    fflush(NULL);

    const pid_t pid = shared != MAP_FAILED && output >= 0 ? fork() : -1;

    if (pid == 0) {
        confine(limits, output);
        shared->stage = play_in_child(name, trial, expected, shared);
        _exit(0);
    }
    if (pid < 0)
        g_set_error(error, SC_ERROR, SC_ERROR_IO, "cannot start a process: %s", g_strerror(errno));

    const bool judged = pid > 0 && judge(pid, shared, trial, limits, result, error);

    if (judged)
        read_output(output, result);
    if (shared != MAP_FAILED)
        munmap(shared, sizeof *shared);
    if (output >= 0)
        close(output);
    return judged;
}
