/* The last page load, as a browser's developer tools show it; and one file's headers.
 *
 * The model of the network: a request starts when the file that names it has arrived. It waits one
 * round trip, and then its bytes take their turn on the line. A hit takes no time. */
#include "src/screen/narrate.h"
#include "src/screen/pane.h"

enum { USUAL_ROWS = 4, ROOMY_ROWS = 10 };

/* Seconds from the start of the load. */
typedef struct {
    double asked;
    double first_byte;
    double arrived;
} Timing;

/* The receipts of the last load's files that have been asked for by now, in order. */
static GPtrArray *find_load(ScView *view)
{
    const uint32_t lane = sc_session_lane(view->session);
    GPtrArray *load = g_ptr_array_new();
    const ScReceipt *receipt = NULL;

    for (uint64_t age = 0; (receipt = sc_view_receipt(view, lane, age)) != NULL; age++) {
        if (receipt->action.deed == NULL || receipt->action.file == SC_NO_FILE)
            continue;
        g_ptr_array_insert(load, 0, (void *)receipt);
        if (receipt->action.file == 0)
            return load;
    }
    g_ptr_array_set_size(load, 0);
    return load;
}

static const ScLoadedFile *file_of(const ScReceipt *receipt)
{
    return sc_deed_file(receipt->action.deed, (guint)receipt->action.file);
}

/* Fills @timings, and returns when the last file arrives. With @uncached, all of them are fetched.
 */
static double time_load(const GPtrArray *load, ScNetwork network, bool uncached, Timing *timings)
{
    double line_free = 0;
    double end = 0;

    for (guint i = 0; i < load->len; i++) {
        const ScReceipt *receipt = load->pdata[i];
        const ScLoadedFile *file = file_of(receipt);
        const double asked = file->asked_by >= 0 ? timings[file->asked_by].arrived : 0;
        const uint64_t bytes = uncached ? file->used->size : receipt->network_bytes;

        timings[i] = (Timing){asked, asked, asked};
        if (uncached || receipt->outcome == SC_MISS || receipt->outcome == SC_REVALIDATED) {
            const double answered = asked + (double)network.round_trip / G_USEC_PER_SEC;

            timings[i].first_byte = bytes > 0 ? fmax(answered, line_free) : answered;
            timings[i].arrived =
                timings[i].first_byte + 8.0 * (double)bytes / network.bits_a_second;
            line_free = bytes > 0 ? timings[i].arrived : line_free;
        }
        end = fmax(end, timings[i].arrived);
    }
    return end;
}

static ScLabel format_seconds(double seconds)
{
    return sc_label(seconds == 0 ? "%.0f s" : seconds < 0.095 ? "%.2f s" : "%.1f s", seconds);
}

static const char *sum_up(ScFigure *figure, const GPtrArray *load, double seconds,
                          double uncached_seconds)
{
    const guint count = ((const ScReceipt *)load->pdata[0])->action.deed->files->len;
    uint64_t bytes = 0;
    uint64_t uncached_bytes = 0;
    guint reused = 0;

    if (load->len < count)
        return sc_figure_text(figure, "file %u of %u", load->len, count);
    for (guint i = 0; i < load->len; i++) {
        const ScReceipt *receipt = load->pdata[i];

        reused += receipt->outcome == SC_HIT || receipt->outcome == SC_REVALIDATED;
        bytes += receipt->network_bytes;
        uncached_bytes += file_of(receipt)->used->size;
    }
    if (reused == 0)
        return sc_figure_text(figure, "0 of %s reused, %s, %s", sc_counted(count, "file").text,
                              sc_format_bytes(bytes).text, format_seconds(seconds).text);
    return sc_figure_text(figure, "%u of %s reused, %s instead of %s, %s instead of %s", reused,
                          sc_counted(count, "file").text, sc_format_bytes(bytes).text,
                          sc_format_bytes(uncached_bytes).text, format_seconds(seconds).text,
                          format_seconds(uncached_seconds).text);
}

static void add_file(ScView *view, ScFigure *figure, const ScReceipt *receipt, Timing timing,
                     double scale)
{
    const ScHeadline headline = sc_receipt_headline(receipt);
    const ScLoadedFile *file = file_of(receipt);
    const ScUrl *url = receipt->action.request.url;
    ScPieces *row = sc_figure_row(figure, NULL);

    sc_figure_add(figure, SC_ROLE_PLAIN, "%s", sc_view_label(view, url).text)->action =
        sc_figure_text(figure, "node=%u", url->id);
    if (url == view->picked ||
        (view->picked == NULL && receipt == sc_session_receipt(view->session) &&
         (guint)receipt->action.file + 1 < receipt->action.deed->files->len))
        row->marks = SC_AS_PICKED;
    if (file->used->status >= 400)
        sc_figure_add(figure, SC_ROLE_BAD, "%u", file->used->status);
    else
        sc_figure_add(figure, file->is_old ? SC_ROLE_ODD : headline.role, "%s%s", headline.word,
                      file->is_old ? ", OLD" : "");
    sc_figure_add(figure, SC_ROLE_FAINT, "%s", sc_view_escape(view, figure, receipt->reason));
    sc_figure_add(figure, SC_ROLE_PLAIN, "%s", sc_format_bytes(receipt->network_bytes).text);

    ScPiece *bar = sc_figure_add(figure, headline.role, "%s", "");
    bar->pale = (ScStretch){timing.asked / scale, timing.first_byte / scale};
    bar->bar = (ScStretch){timing.first_byte / scale, timing.arrived / scale};
}

static void make_network(ScView *view, ScFigure *figure)
{
    g_autoptr(GPtrArray) load = find_load(view);

    if (load->len == 0) {
        sc_figure_say(figure, "No page has been loaded.");
        return;
    }

    const ScNetwork network = sc_session_network(view->session);
    g_autofree Timing *timings = g_new0(Timing, load->len);
    const double uncached = time_load(load, network, true, timings);
    const double seconds = time_load(load, network, false, timings);

    figure->caption = sum_up(figure, load, seconds, uncached);
    figure->note = sc_figure_text(figure, "%s", sc_format_network(network).text);
    figure->most_rows = view->roomy ? ROOMY_ROWS : USUAL_ROWS;
    figure->least_rows = (int)((const ScReceipt *)load->pdata[0])->action.deed->files->len;
    sc_figure_column(figure, (ScTableColumn){.stretches = true});
    sc_figure_column(figure, (ScTableColumn){0});
    sc_figure_column(figure, (ScTableColumn){.stretches = true, .wraps = true});
    sc_figure_column(figure, (ScTableColumn){.right = true});
    sc_figure_column(figure, (ScTableColumn){.bars = true});
    for (guint i = 0; i < load->len; i++)
        add_file(view, figure, load->pdata[i], timings[i], fmax(fmax(uncached, seconds), 1e-9));
}

static bool is_loading(ScView *view)
{
    return sc_view_deed(view) != NULL && sc_view_moment(view) == NULL &&
           sc_session_receipt(view->session)->action.file != SC_NO_FILE;
}

const ScPane sc_pane_network = {
    .name = "network",
    .title = "Network",
    .summary = "each file of the page: its outcome, why, its bytes and its time",
    .kind = &sc_kind_table,
    .make = make_network,
    .is_due = is_loading,
};

/* Headers. */

static void add_header(ScView *view, ScFigure *figure, const char *name, const char *value)
{
    if (value == NULL || value[0] == '\0')
        return;

    g_autofree char *words = g_ascii_strdown(name, -1);
    for (char *at = words; *at != '\0'; at++)
        *at = (char)(at == words || at[-1] == '-' ? g_ascii_toupper(*at) : *at);
    sc_figure_row(figure, " ");
    sc_figure_add(figure, SC_ROLE_PLAIN, "%s: %s", strcmp(words, "Etag") == 0 ? "ETag" : words,
                  strcmp(words, "Set-Cookie") == 0 ? "***" : sc_view_escape(view, figure, value));
}

static void add_request(ScView *view, ScFigure *figure, const ScReceipt *receipt)
{
    const ScLoadedFile *file = file_of(receipt);
    const char *control = sc_headers_get(file->exchange.request, "cache-control");
    const bool reloads =
        file->exchange.navigation && file->exchange.came_by == SC_NAVIGATION_RELOAD;

    sc_figure_add(figure, SC_ROLE_PATH, "→ GET %s",
                  sc_url_in_full(receipt->action.request.url, SC_LABEL_COLUMNS, view->ascii).text);
    add_header(view, figure, "cache-control", reloads ? "max-age=0" : control);
    if (receipt->was_cached && file->held != NULL && !sc_list_has(control, "no-cache")) {
        add_header(view, figure, "if-none-match", sc_headers_get(file->held->headers, "etag"));
        add_header(view, figure, "if-modified-since",
                   sc_headers_get(file->held->headers, "last-modified"));
    }
    sc_figure_row(figure, NULL);
    if (receipt->outcome == SC_REVALIDATED)
        sc_figure_add(figure, SC_ROLE_PATH, "← 304 Not Modified");
    else
        sc_figure_add(figure, SC_ROLE_PATH, "← %u, with %s", file->answer->status,
                      sc_format_bytes(file->answer->size).text);
}

static void make_headers(ScView *view, ScFigure *figure)
{
    g_autoptr(GPtrArray) load = find_load(view);
    const ScReceipt *receipt = load->len > 0 ? load->pdata[0] : NULL;

    for (guint i = 0; i < load->len; i++)
        if (((const ScReceipt *)load->pdata[i])->action.request.url == view->picked)
            receipt = load->pdata[i];
    if (receipt == NULL) {
        sc_figure_say(figure, "No page has been loaded.");
        return;
    }
    figure->caption =
        sc_figure_text(figure, "of %s", sc_view_label(view, receipt->action.request.url).text);
    if (receipt->outcome == SC_HIT)
        sc_figure_add(figure, SC_ROLE_GOOD, "The server was not asked. The copy has:");
    else
        add_request(view, figure, receipt);

    const ScResponse *response =
        receipt->outcome == SC_HIT ? file_of(receipt)->used : file_of(receipt)->answer;
    for (const char *const *name = sc_response_fields; *name != NULL; name++)
        add_header(view, figure, *name, sc_headers_get(response->headers, *name));
}

const ScPane sc_pane_headers = {
    .name = "headers",
    .title = "Headers",
    .summary = "what was asked and answered for the page, or for the picked file",
    .kind = &sc_kind_words,
    .placement = SC_PLACE_LEFT,
    .make = make_headers,
};
