/* libFuzzer targets for every parser, chosen by the environment variable SC_FUZZ. Most hand the
 * input to the real commands as a file, so that what is done with a parse is fuzzed as well. */
#include "cache/http/browser.h"
#include "cache/http/date.h"
#include "cache/http/exchange.h"
#include "filter/container.h"
#include "src/cli/commands.h"
#include "src/homework/roster.h"
#include "src/lesson/lesson.h"
#include "src/quiz/marks.h"
#include "src/session/moves.h"
#include "src/session/tree-text.h"
#include "src/trace/browser/network.h"
#include "src/trace/text/log-format.h"
#include "src/web/link.h"

#include <sys/mman.h>
#include <unistd.h>

typedef struct {
    const char *name;
    void (*write)(FILE *file, const uint8_t *data, size_t size);
    const char *commands; /* parted by ";", with "@" for the file */
} Target;

static void write_plain(FILE *file, const uint8_t *data, size_t size)
{
    fwrite(data, 1, size, file);
}

/* A fuzzer cannot guess a checksum, so the input is only the body. */
static void write_container(FILE *file, ScContainerKind kind, const uint8_t *data, size_t size)
{
    ScWordWriter *writer = sc_container_begin(file, kind, 0, (size + 7) / 8);

    sc_container_put_bytes(writer, data, size);
    sc_container_end(writer);
}

static void write_filter(FILE *file, const uint8_t *data, size_t size)
{
    write_container(file, SC_CONTAINER_FILTER, data, size);
}

static void write_iblt(FILE *file, const uint8_t *data, size_t size)
{
    write_container(file, SC_CONTAINER_IBLT, data, size);
}

/* Exchanges for one URL, parted by form feeds: a byte that picks the method and the status, then
 * header lines that serve for both the request and the response. */
static void apply_rules(const ScBrowser *browser, const char *text, size_t size)
{
    static const char *const methods[] = {"GET", "GET", "HEAD", "POST"};
    static const uint16_t statuses[] = {200, 200, 206, 301, 304, 404, 416, 500};
    ScStored *stored = NULL;

    for (size_t at = 0, length; at + 1 < size; at += length + 2) {
        const char *end = memchr(text + at + 1, '\f', size - at - 1);
        const uint8_t pick = text[at];
        g_autoptr(ScExchange) exchange = g_new0(ScExchange, 1);

        length = (end != NULL ? (size_t)(end - text) : size) - at - 1;
        g_strlcpy(exchange->method, methods[pick % 4], sizeof exchange->method);
        exchange->status = statuses[pick / 4 % 8];
        exchange->size = 1000;
        exchange->asked = exchange->answered = (1700000000 + (int64_t)at) * G_USEC_PER_SEC;
        exchange->request = sc_headers_parse(text + at + 1, pick & 32 ? length : 0, NULL);
        exchange->response = sc_headers_parse(text + at + 1, length, sc_response_fields);

        ScVerdict verdict = {0};
        ScRequest request = {.size = 1000, .time = exchange->asked, .http = exchange};
        sc_browser_decide(browser, &request, stored, &verdict);
        if (stored != NULL && verdict.stored != stored)
            sc_stored_free(stored);
        stored = verdict.stored;
    }
    g_clear_pointer(&stored, sc_stored_free);
}

static void fuzz_headers(FILE *file G_GNUC_UNUSED, const uint8_t *data, size_t size)
{
    for (size_t i = 0; sc_browser_at(i) != NULL; i++)
        apply_rules(sc_browser_at(i), (const char *)data, size);
}

/* A browser's messages, one a line, become the HAR for the commands. */
static void write_events(FILE *file, const uint8_t *data, size_t size)
{
    g_autoptr(ScNetworkLog) log = sc_network_log_new();
    int64_t now = 0;

    for (ScSpan rest = {(const char *)data, size}; rest.length > 0; now += G_TIME_SPAN_SECOND / 3) {
        g_autoptr(ScMessage) message = sc_message_parse(sc_span_take_line(&rest, SC_LINES_OF_TEXT));

        if (message != NULL)
            sc_network_log_take(log, message, "tab", now);
        sc_network_log_settle(log, false, now);
    }
    sc_network_log_settle(log, true, now);
    sc_network_log_write(log, file);
}

static void fuzz_link(FILE *file G_GNUC_UNUSED, const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup((const char *)data, size);
    g_autoptr(ScLink) link = sc_link_parse(text, NULL);

    if (link == NULL)
        return;
    sc_link_answer(link, 1);
    sc_link_count(link, "at", 0, UINT32_MAX, &(uint64_t){0}, NULL);
}

static void fuzz_dates(FILE *file G_GNUC_UNUSED, const uint8_t *data, size_t size)
{
    int64_t time;

    sc_http_date_parse((ScSpan){(const char *)data, size}, true, &time);
    sc_http_date_parse((ScSpan){(const char *)data, size}, false, &time);
}

static void fuzz_roster(FILE *file, const uint8_t *data, size_t size)
{
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", fileno(file));
    g_autofree char *heading = NULL;

    write_plain(file, data, size);
    fflush(file);

    GPtrArray *students = sc_roster_read(path, NULL, &heading, NULL);
    g_clear_pointer(&students, g_ptr_array_unref);
}

/* `homework mark` goes by a file's name, both for its student and for whether it is a zip. */
static void write_submissions(FILE *file G_GNUC_UNUSED, const uint8_t *data, size_t size)
{
    static const char *const names[] = {"s1042.txt", "class.zip"};

    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        g_file_set_contents_full(names[i], (const char *)data, (gssize)size, 0, 0600, NULL);
}

/* `browse` knows a site file by its name. */
static void write_site(FILE *file G_GNUC_UNUSED, const uint8_t *data, size_t size)
{
    g_file_set_contents_full("input.site", (const char *)data, (gssize)size, 0, 0600, NULL);
}

/* A format string on the first line, and then a line to match against it. */
static void fuzz_log_format(FILE *file G_GNUC_UNUSED, const uint8_t *data, size_t size)
{
    ScSpan rest = {(const char *)data, size};

    if (size == 0)
        return;

    const ScSpan first = sc_span_take_line(&rest, SC_LINES_OF_TEXT);
    g_autofree char *string = g_strndup(first.bytes, first.length);
    g_autoptr(ScLogFormat) format = sc_log_format_new(string, false, NULL);
    for (unsigned rules = 0; format != NULL && rules <= (SC_LOG_OPEN_ENDED | SC_LOG_GUESSING);
         rules++)
        sc_log_format_match(format, rest, rules, &(ScLogLine){0});
}

/* A lesson runs real simulations. A small budget keeps each input to milliseconds. */
static void fuzz_lesson(FILE *file, const uint8_t *data, size_t size)
{
    enum { BUDGET = 5000 };
    g_autoptr(ScLesson) lesson =
        sc_lesson_parse("input", (ScSpan){(const char *)data, size}, false, BUDGET, NULL);

    if (lesson != NULL)
        sc_lesson_print(lesson, true, file, NULL);
}

/* Makes the moves, and then draws every pane. */
static void fuzz_moves(FILE *file G_GNUC_UNUSED, const uint8_t *data, size_t size)
{
    g_autofree char *moves = g_strndup((const char *)data, MIN(size, 600));
    ScSettings settings;
    ScView view;

    sc_settings_init(&settings, 5);

    g_autoptr(ScSession) session = sc_session_new(&settings, NULL);
    sc_moves_make(session, moves, NULL);
    sc_session_settle(session);
    sc_view_init(&view, session);
    view.step = sc_view_next_step(&view, size % 2 == 0);
    for (size_t i = 0; sc_pane_at(i) != NULL; i++) {
        g_autoptr(ScFigure) figure = sc_pane_figure(sc_pane_at(i), &view);

        g_free(sc_figure_to_text(figure, 80, false));
        sc_drawing_free(sc_figure_draw(figure, (ScSize){500, 300}));
    }
    sc_view_destroy(&view);
}

static void fuzz_tree(FILE *file G_GNUC_UNUSED, const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup((const char *)data, size);
    GPtrArray *keys =
        sc_tree_parse(text, sc_tree_is_likely(text) ? SC_SORT_NUMBERS : SC_SORT_TEXT, NULL);

    g_clear_pointer(&keys, g_ptr_array_unref);
}

/* The first byte picks the topic. Drawing a sheet takes far longer than marking it, so each is
 * drawn once. */
static void fuzz_quiz(FILE *file G_GNUC_UNUSED, const uint8_t *data, size_t size)
{
    static GPtrArray *sheets;

    if (sheets == NULL) {
        sheets = g_ptr_array_new();
        for (size_t i = 0; sc_topic_name(i) != NULL; i++)
            g_ptr_array_add(sheets, sc_sheet_new(sc_topic_name(i), NULL, "1", NULL));
    }
    if (size == 0)
        return;

    const ScSheet *sheet = sheets->pdata[data[0] % sheets->len];
    g_autoptr(ScMarks) marks = sc_marks_new(sheet, "input", (const char *)data + 1, size - 1, NULL);
    for (uint32_t i = 0; marks != NULL && i < marks->count; i++)
        g_free(sc_marks_describe(marks, sheet, i));
}

#define FORMAT(name)                                                                               \
    {                                                                                              \
        name, write_plain, "describe @ --threads 1 --format " name                                 \
    }

static const Target targets[] = {
    {"auto", write_plain, "replay @ --threads 1 --capacity 2 --events -"},
    FORMAT("urls"),
    FORMAT("csv"),
    FORMAT("clf"),
    FORMAT("squid"),
    FORMAT("w3c"),
    FORMAT("log"),
    {"log-format", fuzz_log_format, ""},
    {"wrappers", write_plain, "describe @ --threads 1"},
    {"archives", write_plain, "describe @ --threads 1"},
    FORMAT("jsonl"),
    FORMAT("json"),
    FORMAT("webcachesim"),
    FORMAT("twitter"),
    FORMAT("lirs"),
    FORMAT("arc"),
    FORMAT("history"),
    FORMAT("oracle-general"),
    {"har", write_plain, "replay @ --threads 1 --format har --browser chromium;revisit @"},
    {"events", write_events, "revisit @ --against @"},
    {"headers", fuzz_headers, ""},
    {"dates", fuzz_dates, ""},
    {"link", fuzz_link, ""},
    {"filter", write_filter, "filter info @;filter exists @ a b"},
    {"iblt", write_iblt, "iblt list @;iblt get @ a"},
    {"container", write_plain, "filter info @;iblt list @"},
    {"blocklist", write_plain, "replay seeds/urls/list --threads 1 --blocklist @"},
    {"lesson", fuzz_lesson, ""},
    {"site", write_site, "browse input.site seeds/tour.moves"},
    {"moves", fuzz_moves, ""},
    {"tree", fuzz_tree, ""},
    {"roster", fuzz_roster, ""},
    {"submission", write_submissions,
     "homework mark seeds/homework s1042.txt;homework mark seeds/homework class.zip"},
    {"quiz", fuzz_quiz, ""},
};

static const Target *chosen_target(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++) {
        if (g_strcmp0(g_getenv("SC_FUZZ"), targets[i].name) == 0)
            return &targets[i];
    }
    return NULL;
}

/* With no target chosen, lists them. */
int LLVMFuzzerInitialize(const int *argc G_GNUC_UNUSED, char ***argv G_GNUC_UNUSED)
{
    if (chosen_target() != NULL)
        return 0;
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++)
        puts(targets[i].name);
    exit(0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const Target *target = chosen_target();
    FILE *file = fdopen(memfd_create("input", 0), "w");
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", fileno(file));
    g_auto(GStrv) commands = g_strsplit(target->commands, ";", -1);

    target->write(file, data, size);
    fflush(file);
    for (char **command = commands; *command != NULL; command++) {
        g_autoptr(GString) line = g_string_new("splaycache ");
        g_string_replace(g_string_append(line, *command), "@", path, 0);

        g_auto(GStrv) words = g_strsplit(line->str, " ", -1);
        sc_commands_run((const char *const *)words);
    }
    fclose(file);
    return 0;
}
