#include "src/trace/browser/watch.h"

#include "cache/http/exchange.h"
#include "filter/error.h"
#include "src/trace/browser/network.h"
#include "src/trace/browser/process.h"
#include "src/trace/format.h"
#include "src/trace/write/har.h"
#include "src/util/secrets.h"
#include "src/util/text.h"
#include "src/util/units.h"

#include <stdlib.h>

#define TIME_TO_START G_TIME_SPAN_MINUTE
#define QUIET G_TIME_SPAN_SECOND

/* Each new tab, frame or worker waits until we listen to it, so that no request is missed. */
#define ATTACH "{\"autoAttach\":true,\"waitForDebuggerOnStart\":true,\"flatten\":true}"

enum { MOMENT = 50 }; /* milliseconds */

struct ScWatch {
    ScProcess *process;
    bool headless; /* so nobody is there to answer a dialog */
    ScNetworkLog *log;
    GString *input;    /* messages, each ended by a zero byte; the last may be unfinished */
    uint32_t commands; /* sent so far, which numbers them */

    GHashTable
        *tabs_by_session;  /* for each of the protocol's sessions, the one of its tab, or "" */
    GHashTable *targets;   /* the IDs of all that we listen to */
    GHashTable *open_tabs; /* their sessions */
    char *first_tab;

    uint32_t awaited; /* the command whose reply has yet to come, or 0 */
    char *refusal;    /* the error in that reply, or NULL */
    bool loaded;

    uint64_t delivered; /* records that sc_watch_read() has given out */
};

static void send_command(ScWatch *watch, const char *session, const char *method,
                         const char *parameters)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "{\"id\":%u,\"method\":\"%s\",\"params\":%s", ++watch->commands, method,
                    parameters);
    if (session != NULL)
        g_string_append_printf(text, ",\"sessionId\":\"%s\"", session);
    g_string_append_c(text, '}');
    sc_process_send(watch->process, (ScSpan){text->str, text->len + 1});
}

static const char *tab_of(const ScWatch *watch, const ScMessage *message)
{
    const char *tab =
        g_hash_table_lookup(watch->tabs_by_session, sc_message_text(message, "sessionId"));
    return tab != NULL ? tab : "";
}

/* A service worker is offered both by the browser and by each of its pages. */
static void attach(ScWatch *watch, const ScMessage *message)
{
    const char *session = sc_message_text(message, "params.sessionId");
    const ScSpan type = sc_span(sc_message_text(message, "params.targetInfo.type"));
    const bool is_tab = sc_span_is(type, "page");
    const bool is_in_tab = sc_span_is_among(type, "iframe worker");

    if ((is_tab || is_in_tab || sc_span_is_among(type, "service_worker shared_worker")) &&
        g_hash_table_add(watch->targets,
                         g_strdup(sc_message_text(message, "params.targetInfo.targetId")))) {
        const char *tab = is_tab ? session : is_in_tab ? tab_of(watch, message) : "";
        g_hash_table_insert(watch->tabs_by_session, g_strdup(session), g_strdup(tab));
        send_command(watch, session, "Network.enable",
                     "{\"maxTotalBufferSize\":0,\"maxPostDataSize\":1}");
        send_command(watch, session, "Target.setAutoAttach", ATTACH);
    }
    if (is_tab)
        g_hash_table_add(watch->open_tabs, g_strdup(session));
    if (is_tab && watch->first_tab == NULL) {
        watch->first_tab = g_strdup(session);
        send_command(watch, session, "Page.enable", "{}");
        watch->awaited = watch->commands;
    }
    send_command(watch, session, "Runtime.runIfWaitingForDebugger", "{}");
}

static void take_reply(ScWatch *watch, const ScMessage *reply)
{
    g_autofree char *refusal = g_strconcat(sc_message_text(reply, "result.errorText"),
                                           sc_message_text(reply, "error.message"), NULL);
    watch->awaited = 0;
    g_free(watch->refusal);
    watch->refusal = *refusal != '\0' ? g_steal_pointer(&refusal) : NULL;
    /* A move within the page, as to a #fragment, has no loader and no load event. */
    watch->loaded = sc_message_is(reply, "result.loaderId", "");
}

static void take(ScWatch *watch, const ScMessage *message)
{
    const bool in_first_tab =
        watch->first_tab != NULL && sc_message_is(message, "sessionId", watch->first_tab);

    if (sc_message_is(message, "method", "Target.attachedToTarget"))
        attach(watch, message);
    else if (sc_message_is(message, "method", "Target.detachedFromTarget"))
        g_hash_table_remove(watch->open_tabs, sc_message_text(message, "params.sessionId"));
    else if (sc_message_is(message, "id", sc_label("%u", watch->awaited).text))
        take_reply(watch, message);
    else if (sc_message_is(message, "method", "Page.loadEventFired"))
        watch->loaded |= in_first_tab;
    else if (sc_message_is(message, "method", "Page.javascriptDialogOpening") && watch->headless)
        send_command(watch, watch->first_tab, "Page.handleJavaScriptDialog", "{\"accept\":true}");
    else
        sc_network_log_take(watch->log, message, tab_of(watch, message), g_get_monotonic_time());
}

static bool listen(ScWatch *watch, GError **error)
{
    GString *input = watch->input;
    size_t searched = input->len;
    size_t start = 0;
    if (!sc_process_receive(watch->process, MOMENT, input, error))
        return false;
    for (const char *end; (end = memchr(input->str + searched, '\0', input->len - searched));) {
        g_autoptr(ScMessage) message = sc_message_parse(sc_span_between(input->str + start, end));
        if (message != NULL)
            take(watch, message);
        searched = start = (size_t)(end + 1 - input->str);
    }
    g_string_erase(input, 0, (gssize)start);
    return true;
}

static char *shown(const char *url)
{
    return g_string_free(sc_secrets_mask_url(NULL, sc_span(url)), false);
}

bool sc_watch_check_urls(const char *const *urls, GError **error)
{
    for (; *urls != NULL; urls++) {
        if (!sc_is_http_url(sc_span(*urls))) {
            g_autofree char *url = shown(*urls);
            g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                        "\"%s\" is not the URL of a page; begin it with http:// or https://", url);
            return false;
        }
    }
    return true;
}

ScWatch *sc_watch_start(const char *program, bool headless, GError **error)
{
    g_autoptr(ScWatch) watch = g_new(ScWatch, 1);
    *watch = (ScWatch){
        .process = sc_process_start(program, headless, error),
        .headless = headless,
        .log = sc_network_log_new(),
        .input = g_string_new(NULL),
        .tabs_by_session = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .targets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .open_tabs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    if (watch->process == NULL)
        return NULL;

    const int64_t deadline = g_get_monotonic_time() + TIME_TO_START;
    send_command(watch, NULL, "Target.setAutoAttach", ATTACH);
    /* The first tab is running already, and tells of requests only once it has replied. */
    while (watch->first_tab == NULL || watch->awaited != 0) {
        if (!listen(watch, error))
            return NULL;
        if (g_get_monotonic_time() > deadline) {
            g_set_error(error, SC_ERROR, SC_ERROR_IO,
                        "the browser opened no tab in a minute; it must be Chromium or Chrome");
            return NULL;
        }
    }
    return g_steal_pointer(&watch);
}

void sc_watch_free(ScWatch *watch)
{
    g_clear_pointer(&watch->process, sc_process_free);
    sc_network_log_free(watch->log);
    g_string_free(watch->input, true);
    g_hash_table_unref(watch->tabs_by_session);
    g_hash_table_unref(watch->targets);
    g_hash_table_unref(watch->open_tabs);
    g_free(watch->first_tab);
    g_free(watch->refusal);
    g_free(watch);
}

void sc_watch_open(ScWatch *watch, const char *url)
{
    /* This leaves nothing in it that JSON would have to escape. */
    g_autofree char *plain = g_uri_escape_string(url, "%!#$&'()*+,/:;=?@[]^`{|}", true);
    g_autofree char *parameters = g_strdup_printf("{\"url\":\"%s\"}", plain);
    send_command(watch, watch->first_tab, "Page.navigate", parameters);
    watch->awaited = watch->commands;
}

bool sc_watch_visit(ScWatch *watch, const char *url, int64_t limit, GError **error)
{
    g_autofree char *name = shown(url);
    const ScLabel waited = sc_format_duration((double)limit / G_USEC_PER_SEC);
    const int64_t start = g_get_monotonic_time();

    sc_watch_open(watch, url);
    for (int64_t now = start; now - start < limit; now = g_get_monotonic_time()) {
        if (!listen(watch, error))
            return false;
        if (watch->awaited == 0 && watch->refusal != NULL) {
            g_set_error(error, SC_ERROR, SC_ERROR_IO, "%s: the browser could not load it: %s", name,
                        watch->refusal);
            return false;
        }
        if (watch->awaited == 0 && watch->loaded &&
            now - sc_network_log_busy_at(watch->log, now) > QUIET)
            return true;
    }
    if (watch->awaited != 0) {
        g_set_error(error, SC_ERROR, SC_ERROR_IO, "%s: no answer in %s; --timeout waits longer",
                    name, waited.text);
        return false;
    }
    sc_warn("%s: still busy after %s, so later requests are missing; --timeout waits longer", name,
            waited.text);
    return true;
}

char *sc_path_of_temporary(FILE *file)
{
    rewind(file);
    return g_strdup_printf("/dev/fd/%d", fileno(file));
}

/* Takes out of @batch the records that were given out before. @passed counts all that are read. */
static void keep_new(ScWatch *watch, ScBatch *batch, uint64_t *passed)
{
    const uint32_t old =
        (uint32_t)MIN(batch->count, watch->delivered - MIN(*passed, watch->delivered));
    for (uint32_t i = 0; i < old; i++)
        g_clear_pointer(&batch->records[i].http, sc_exchange_free);
    *passed += batch->count;
    batch->count -= old;
    memmove(batch->records, batch->records + old, batch->count * sizeof(ScRecord));
    watch->delivered += batch->count;
}

/* What a request means depends on those before it, so the whole visit is read again as a HAR. The
 * screen then cannot disagree with a replay about how to read it. */
static void read_again(ScWatch *watch, const ScReaderOptions *options, GAsyncQueue *batches)
{
    FILE *file = tmpfile();
    if (file == NULL)
        return;
    sc_network_log_write(watch->log, file);
    g_autofree char *path = sc_path_of_temporary(file);
    g_autoptr(ScReader) reader = sc_reader_open((const char *const[]){path, NULL}, options, NULL);
    for (uint64_t passed = 0; reader != NULL;) {
        g_autoptr(ScBatch) batch = sc_batch_new();
        g_autoptr(GError) no_requests = NULL;
        if (!sc_reader_read(reader, batch, &no_requests) || batch->count == 0)
            break;
        keep_new(watch, batch, &passed);
        g_async_queue_push(batches, g_steal_pointer(&batch));
    }
    fclose(file);
}

bool sc_watch_read(ScWatch *watch, const ScReaderOptions *options, GAsyncQueue *batches)
{
    const int64_t start = g_get_monotonic_time();
    bool is_open = true;
    while (is_open && g_get_monotonic_time() - start < MOMENT * G_TIME_SPAN_MILLISECOND)
        is_open = listen(watch, NULL) && g_hash_table_size(watch->open_tabs) > 0;
    if (sc_network_log_settle(watch->log, !is_open, g_get_monotonic_time()) > 0)
        read_again(watch, options, batches);
    return is_open;
}

bool sc_watch_write(ScWatch *watch, FILE *file, GError **error)
{
    char *text = NULL;
    size_t length = 0;
    FILE *memory = open_memstream(&text, &length);

    sc_network_log_settle(watch->log, true, 0);
    sc_network_log_write(watch->log, memory);
    fclose(memory);
    const bool written = sc_har_write(file, (ScSpan){text, length}, error);
    free(text);
    return written;
}
