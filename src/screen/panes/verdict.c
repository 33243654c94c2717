/* What became of the last request, and why. */
#include "src/screen/narrate.h"
#include "src/screen/pane.h"

enum { ROWS = 3 };

void sc_verdict_show(ScView *view, ScFigure *figure, const char *word, ScRole badge,
                     const ScUrl *url, const char *sentences)
{
    figure->least_rows = figure->most_rows = ROWS;
    sc_figure_row(figure, NULL)->one_line = true;
    sc_figure_add(figure, badge, "%s", word);
    if (url != NULL)
        sc_figure_add(figure, SC_ROLE_STRONG, " %s",
                      sc_url_in_full(url, SC_LABEL_COLUMNS, view->ascii).text);

    /* Sentences get a line each, unless the first needs more than one. */
    g_autofree char *text = g_strdup(sentences);
    if (strcspn(text, "\n") > 78 && !view->roomy)
        g_strdelimit(text, "\n", ' ');
    sc_figure_add_lines(figure, SC_ROLE_PLAIN, text);
}

static void show_step(ScView *view, ScFigure *figure, const ScMoment *moment)
{
    g_autoptr(GString) sentence = g_string_new(NULL);
    const char *word = sc_narrate_step(view, moment, sentence);
    uint32_t place = 0;
    const uint32_t count = sc_view_count_steps(view, &place);

    sc_verdict_show(view, figure, word, SC_ROLE_CURRENT,
                    moment->remark != NULL ? sc_view_key(view, moment->remark->id)
                                           : sc_moments_url(sc_session_moments(view->session)),
                    sentence->str);
    figure->note = sc_figure_text(figure, "step %u of %u", place, count);
}

static void show_receipt(ScView *view, ScFigure *figure, const ScReceipt *receipt)
{
    const ScHeadline headline = sc_receipt_headline(receipt);
    const ScRequest *request = &receipt->action.request;
    const ScUrls *clients = sc_script_catalog(sc_session_script(view->session))->clients;
    g_autoptr(GString) sentence = g_string_new(NULL);
    g_autoptr(GString) note = g_string_new(NULL);

    sc_narrate_receipt(view, sentence);
    sc_verdict_show(view, figure, headline.word, headline.badge, request->url, sentence->str);
    if (sc_session_config(view->session)->per_client && request->client < sc_urls_count(clients))
        g_string_printf(
            note, "client %s  ",
            sc_url_in_full(sc_urls_get(clients, request->client), 16, view->ascii).text);
    if (request->warming)
        g_string_append(note, request->size > 0 ? "warm-up  " : "warm-up");
    if (request->size > 0)
        g_string_append(note, sc_format_bytes(request->size).text);
    figure->note = sc_figure_text(figure, "%s", note->str);
}

static void make(ScView *view, ScFigure *figure)
{
    const ScReceipt *receipt = sc_session_receipt(view->session);

    figure->least_rows = figure->most_rows = ROWS;
    if (view->suspect != NULL)
        sc_verdict_show(
            view, figure, "WOULD FOOL THE FILTER", SC_ROLE_ODD_BADGE, view->suspect,
            "This URL was never visited, but other URLs have set each of its cells, so it "
            "would be a false positive.");
    else if (sc_view_moment(view) != NULL)
        show_step(view, figure, sc_view_moment(view));
    else if (receipt != NULL)
        show_receipt(view, figure, receipt);
    else if (view->welcome != NULL)
        sc_figure_add_lines(figure, SC_ROLE_STRONG, view->welcome);
}

const ScPane sc_pane_verdict = {
    .name = "verdict",
    .summary = "hit, miss or false positive, and why",
    .kind = &sc_kind_words,
    .make = make,
};
