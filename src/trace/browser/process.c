#include "src/trace/browser/process.h"

#include "filter/error.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* The browser ends when its pipe closes, and this shell then removes the profile, which is $0. So
 * nothing is left even if we are killed. The browser's helpers may write there a moment longer. */
#define KEEPER "\"$@\"; rm -rf \"$0\" || { sleep 1; rm -rf \"$0\"; }"

#define TIME_TO_CLOSE (10 * G_TIME_SPAN_SECOND)

enum { LONGEST_SOCKET_FOLDER = 58 };

struct ScProcess {
    GPid keeper; /* leads a process group that has the browser in it; 0 before it starts */
    int pipe;
    char *profile;
    FILE *log; /* the browser's standard error */
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScProcess, sc_process_free)

static char *find_program(const char *named, GError **error)
{
    static const char *const usual[] = {
        "chromium",      "chromium-browser",
        "google-chrome", "google-chrome-stable",
        "chrome",        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    };
    if (named == NULL)
        named = g_getenv("CHROME_PATH");
    const bool is_named = named != NULL && *named != '\0';
    char *path = is_named ? g_find_program_in_path(named) : NULL;
    for (size_t i = 0; !is_named && path == NULL && i < G_N_ELEMENTS(usual); i++)
        path = g_find_program_in_path(usual[i]);
    if (path == NULL)
        g_set_error(error, SC_ERROR, SC_ERROR_IO,
                    "cannot find %s; install Chromium or Chrome (on Debian, `sudo apt install "
                    "chromium`), or give its path with --chromium",
                    is_named ? named : "a browser");
    return path;
}

static GStrv command_line(const char *program, const char *profile, bool headless)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autofree char *folder = g_strconcat("--user-data-dir=", profile, NULL);
    g_strv_builder_add_many(words, "/bin/sh", "-c", KEEPER, profile, program, folder,
                            "--remote-debugging-pipe", "--no-first-run",
                            "--no-default-browser-check", "--disable-background-networking",
                            "--disable-component-update", "--disable-extensions", "--disable-sync",
                            "--password-store=basic", "--use-mock-keychain", NULL);
    if (headless)
        g_strv_builder_add_many(words, "--headless", "--window-size=1280,800", NULL);
    /* Chromium will not start as root with its sandbox on. */
    if (geteuid() == 0)
        g_strv_builder_add(words, "--no-sandbox");
    g_strv_builder_add(words, "about:blank");
    return g_strv_builder_end(words);
}

/* Away from our terminal, Ctrl-C does not stop the keeper before it has cleaned up. */
static void leave_terminal(void *data G_GNUC_UNUSED)
{
    setsid();
}

/* Chromium reads commands from descriptor 3, and writes events to 4. */
static bool spawn(ScProcess *process, const char *program, bool headless, int their_end,
                  GError **error)
{
    g_auto(GStrv) words = command_line(program, process->profile, headless);
    /* Without this, it keeps crash reports in the user's own configuration. */
    g_auto(GStrv) environment =
        g_environ_setenv(g_get_environ(), "CHROME_CONFIG_HOME", process->profile, true);
    /* It makes a socket there, which a crash leaves behind. A socket's path must be short. */
    if (strlen(process->profile) <= LONGEST_SOCKET_FOLDER)
        environment = g_environ_setenv(environment, "TMPDIR", process->profile, true);
    return g_spawn_async_with_pipes_and_fds(
        NULL, (const char *const *)words, (const char *const *)environment,
        G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL, leave_terminal, NULL, -1, -1,
        fileno(process->log), (const int[]){their_end, their_end}, (const int[]){3, 4}, 2,
        &process->keeper, NULL, NULL, NULL, error);
}

ScProcess *sc_process_start(const char *program, bool headless, GError **error)
{
    g_autofree char *path = find_program(program, error);
    if (path == NULL)
        return NULL;
    g_autoptr(ScProcess) process = g_new(ScProcess, 1);
    *process = (ScProcess){.pipe = -1, .profile = g_dir_make_tmp("splaycache-XXXXXX", error)};
    if (process->profile == NULL)
        return NULL;

    /* A socket, unlike a pipe, can be written to without a signal when the browser has gone. */
    int ends[2];
    process->log = tmpfile();
    if (process->log == NULL || socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        g_set_error(error, SC_ERROR, SC_ERROR_IO, "cannot start a browser: %s", g_strerror(errno));
        return NULL;
    }
    process->pipe = ends[0];
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    const bool started = spawn(process, path, headless, ends[1], error);
    close(ends[1]);
    return started ? g_steal_pointer(&process) : NULL;
}

/* It is not reaped here, so its number, and its group's, stay ours. */
static bool has_ended(GPid child)
{
    siginfo_t news = {0};
    return waitid(P_PID, (id_t)child, &news, WEXITED | WNOHANG | WNOWAIT) != 0 || news.si_pid != 0;
}

static void stop(ScProcess *process)
{
    const int64_t deadline = g_get_monotonic_time() + TIME_TO_CLOSE;
    shutdown(process->pipe, SHUT_RDWR);
    while (g_get_monotonic_time() < deadline && !has_ended(process->keeper))
        g_usleep(20 * G_TIME_SPAN_MILLISECOND);
    kill(-process->keeper, SIGKILL);
    waitpid(process->keeper, NULL, 0);
}

void sc_process_free(ScProcess *process)
{
    if (process->keeper != 0)
        stop(process);
    if (process->profile != NULL && g_file_test(process->profile, G_FILE_TEST_EXISTS))
        g_spawn_sync(NULL, (char *[]){(char *)"rm", (char *)"-rf", process->profile, NULL}, NULL,
                     G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL);
    if (process->pipe >= 0)
        close(process->pipe);
    if (process->log != NULL)
        fclose(process->log);
    g_free(process->profile);
    g_free(process);
}

void sc_process_send(ScProcess *process, ScSpan bytes)
{
    while (bytes.length > 0) {
        const ssize_t count = send(process->pipe, bytes.bytes, bytes.length, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR)
            return;
        bytes = sc_span_after(bytes, (size_t)MAX(count, 0));
    }
}

static bool fail_as_ended(const ScProcess *process, GError **error)
{
    char words[600] = "";
    const int log = fileno(process->log);
    const off_t start = MAX(lseek(log, 0, SEEK_END) - (off_t)sizeof words + 1, 0);
    const ssize_t count = pread(log, words, sizeof words - 1, start);
    const char *line = start > 0 && strchr(words, '\n') != NULL ? strchr(words, '\n') + 1 : words;
    g_strchomp(words);
    g_set_error(error, SC_ERROR, SC_ERROR_IO, "the browser ended%s%s",
                count > 0 ? "; it last said:\n" : "", line);
    return false;
}

bool sc_process_receive(ScProcess *process, int milliseconds, GString *bytes, GError **error)
{
    if (poll(&(struct pollfd){.fd = process->pipe, .events = POLLIN}, 1, milliseconds) <= 0)
        return true;
    char buffer[1 << 16];
    const ssize_t count = read(process->pipe, buffer, sizeof buffer);
    if (count == 0 || (count < 0 && errno != EINTR))
        return fail_as_ended(process, error);
    g_string_append_len(bytes, buffer, MAX(count, 0));
    return true;
}
