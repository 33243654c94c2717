/* What became of the last request, and why. */
#include "src/screen/narrate.h"
#include "src/screen/pane.h"
#include "src/session/label.h"

static int rows(ScView *view, int width)
{
    (void)view;
    return width < 80 ? 4 : 3;
}

void sc_draw_verdict(ScView *view, ScArea area, const ScVerdictText *text)
{
    const int x = sc_area_printf(area, 1, 0, text->badge, " %s ", text->word) + 1;
    const int end = sc_area_write_before(area, area.width - 1, 0, SC_ROLE_FAINT, text->note);

    if (text->url != NULL)
        sc_area_write(area, x, 0, SC_ROLE_STRONG,
                      sc_url_in_full(text->url, end - x - 1, view->ascii).text);

    const ScArea below = sc_area_part(area, 1, 1, area.width - 1, area.height);
    g_autofree char *sentence = g_strdup(text->sentence);
    if (sc_wrapped_rows(sentence, below.width) > below.height)
        g_strdelimit(sentence, "\n", ' ');
    sc_area_wrap(below, 0, SC_ROLE_PLAIN, sentence);
}

static void tell_frame(ScView *view, const ScFrame *frame, ScVerdictReader read, void *data)
{
    g_autoptr(GString) sentence = g_string_new(NULL);
    const char *word = sc_narrate_frame(view, frame, sentence);
    g_autofree char *note = g_strdup_printf("step %u of %u", view->frame,
                                            sc_frames_count(sc_session_frames(view->session)));

    read(view, &(ScVerdictText){word, SC_ROLE_CURRENT, sc_view_request(view), note, sentence->str},
         data);
}

static void tell_turn(ScView *view, const ScTurn *turn, ScVerdictReader read, void *data)
{
    const ScHeadline headline = sc_turn_headline(turn);
    const ScRequest *request = &turn->action.request;
    const ScUrls *clients = sc_script_catalog(sc_session_script(view->session))->clients;
    g_autoptr(GString) sentence = g_string_new(NULL);
    g_autoptr(GString) note = g_string_new(NULL);

    sc_narrate_turn(view, sentence);
    if (sc_session_config(view->session)->per_client && request->client < sc_urls_count(clients))
        g_string_printf(
            note, "client %s  ",
            sc_url_in_full(sc_urls_get(clients, request->client), 16, view->ascii).text);
    if (request->warming)
        g_string_append(note, request->size > 0 ? "warm-up  " : "warm-up");
    if (request->size > 0)
        g_string_append(note, sc_format_bytes(request->size).text);
    read(view,
         &(ScVerdictText){headline.word, headline.badge, request->url, note->str, sentence->str},
         data);
}

static void draw_welcome(const ScView *view, ScArea area)
{
    sc_area_wrap(area, sc_area_wrap(area, 0, SC_ROLE_STRONG, view->welcome), SC_ROLE_PLAIN,
                 "New to caching? `splaycache lesson` lists short lessons.");
}

bool sc_view_tell(ScView *view, ScVerdictReader read, void *data)
{
    const ScTurn *turn = sc_session_turn(view->session);
    const ScFrame *frame = sc_view_frame(view);

    if (view->suspect != NULL)
        read(view,
             &(ScVerdictText){"WOULD FOOL THE FILTER", SC_ROLE_ODD_BADGE, view->suspect, "",
                              "This URL was never visited, but other URLs have set each of its "
                              "cells, so it would be a false positive."},
             data);
    else if (frame != NULL)
        tell_frame(view, frame, read, data);
    else if (turn != NULL)
        tell_turn(view, turn, read, data);
    return view->suspect != NULL || frame != NULL || turn != NULL;
}

static void draw_in(ScView *view, const ScVerdictText *text, void *area)
{
    sc_draw_verdict(view, *(ScArea *)area, text);
}

static void draw(ScView *view, ScArea area)
{
    if (!sc_view_tell(view, draw_in, &area) && view->welcome != NULL)
        draw_welcome(view, sc_area_part(area, 1, 0, area.width - 2, area.height));
}

const ScPane sc_pane_verdict = {
    .name = "verdict",
    .placement = SC_PLACE_ABOVE,
    .rows = rows,
    .draw = draw,
};
