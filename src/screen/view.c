#include "src/screen/view.h"

#include "src/screen/queries.h"

enum { SUSPECT_TRIES = 3000000 };

void sc_view_init(ScView *view, ScSession *session)
{
    *view = (ScView){
        .session = session,
        .folded = g_hash_table_new(NULL, NULL),
        .cell = SC_NO_CELL,
        .labels = sc_labels_new(sc_script_catalog(sc_session_script(session))->urls),
        .queries = sc_query_cache_new(),
    };
}

void sc_view_destroy(ScView *view)
{
    g_hash_table_unref(view->folded);
    g_free(view->search);
    g_free(view->suspect);
    sc_labels_free(view->labels);
    sc_query_cache_free(view->queries);
}

void sc_view_return(ScView *view)
{
    view->step = 0;
    g_clear_pointer(&view->suspect, g_free);
}

ScName sc_view_label(ScView *view, const ScUrl *url)
{
    return sc_labels_get(view->labels, url, view->ascii);
}

ScPiece *sc_view_add_key(ScView *view, ScFigure *figure, const ScUrl *url)
{
    ScPiece *piece = sc_figure_add(figure, SC_ROLE_PLAIN, "%s", sc_view_label(view, url).text);
    const ScUrl *evicted[SC_RECEIPT_EVICTED];

    piece->action = sc_figure_text(figure, "node=%u", url->id);
    piece->marks = (url == view->picked ? SC_AS_PICKED : 0) |
                   (url == sc_view_request(view) ? SC_AS_CURRENT : 0) |
                   (url == sc_query_victim(view) ? SC_AS_NEXT_OUT : 0);
    for (uint32_t i = sc_view_evicted(view, evicted); i-- > 0;)
        piece->marks |= evicted[i] == url ? SC_AS_EVICTED : 0;
    return piece;
}

const ScUrl *sc_view_key(ScView *view, uint32_t id)
{
    const ScUrls *urls = sc_script_catalog(sc_session_script(view->session))->urls;

    return id < sc_urls_count(urls) ? sc_urls_get(urls, id) : NULL;
}

const ScMoment *sc_view_moment(ScView *view)
{
    ScMoments *moments = sc_session_moments(view->session);

    if (view->step == 0 || view->step > sc_moments_count(moments))
        return NULL;
    return sc_moments_get(moments, view->step - 1);
}

static bool can_show_step(ScView *view, uint32_t step)
{
    return !view->hide_lookup ||
           sc_moments_kind(sc_session_moments(view->session), step - 1) == SC_STEP_EVICTED ||
           sc_moments_kind(sc_session_moments(view->session), step - 1) == SC_STEP_ATTACHED;
}

uint32_t sc_view_count_steps(ScView *view, uint32_t *place)
{
    uint32_t count = 0;

    *place = 0;
    for (uint32_t step = 1; step <= sc_moments_count(sc_session_moments(view->session)); step++) {
        count += can_show_step(view, step);
        *place = step == view->step ? count : *place;
    }
    return count;
}

uint32_t sc_view_next_step(ScView *view, bool forward)
{
    const uint32_t last = sc_moments_count(sc_session_moments(view->session));
    uint32_t step = view->step;

    do
        step = forward ? step + 1 : step - 1;
    while (step >= 1 && step <= last && !can_show_step(view, step));
    return step <= last ? step : 0;
}

const ScCache *sc_view_cache(ScView *view)
{
    const ScMoment *moment = sc_view_moment(view);

    return moment != NULL ? moment->cache : sc_session_cache(view->session);
}

const ScTree *sc_view_tree(ScView *view)
{
    const ScMoment *moment = sc_view_moment(view);

    return moment != NULL ? moment->tree : sc_cache_tree(sc_view_cache(view));
}

const ScGate *sc_view_gate(ScView *view)
{
    return sc_cache_gate(sc_view_cache(view));
}

const ScCounters *sc_view_counters(ScView *view)
{
    return sc_view_moment(view) != NULL ? sc_moments_counters(sc_session_moments(view->session))
                                        : sc_session_counters(view->session);
}

bool sc_view_has_nodes(ScView *view)
{
    return sc_view_tree(view) != NULL && sc_view_tree(view)->root != SC_NO_SLOT;
}

const ScReceipt *sc_view_receipt(ScView *view, uint32_t lane, uint64_t age)
{
    return sc_journal_receipt(sc_session_journal(view->session, lane),
                              age + (sc_view_moment(view) != NULL));
}

uint32_t sc_view_evicted(ScView *view, const ScUrl **urls)
{
    const ScReceipt *receipt = sc_session_receipt(view->session);
    const ScMoment *moment = sc_view_moment(view);
    uint32_t count = 0;

    for (uint32_t i = 0;
         sc_view_request(view) != NULL && i < MIN(receipt->evicted_count, SC_RECEIPT_EVICTED); i++)
        if (moment == NULL || sc_cache_find(moment->cache, receipt->evicted[i]) == SC_NO_SLOT)
            urls[count++] = receipt->evicted[i];
    return count;
}

ScSlot sc_view_cursor(ScView *view)
{
    const ScSlot slot =
        view->picked != NULL ? sc_cache_find(sc_view_cache(view), view->picked) : SC_NO_SLOT;

    return slot != SC_NO_SLOT ? slot : sc_view_tree(view)->root;
}

const ScUrl *sc_view_request(ScView *view)
{
    const ScReceipt *receipt = sc_session_receipt(view->session);

    return receipt != NULL && receipt->action.kind == SC_ACTION_VISIT ? receipt->action.request.url
                                                                      : NULL;
}

const ScDeed *sc_view_deed(ScView *view)
{
    const ScReceipt *receipt = sc_session_receipt(view->session);

    return receipt != NULL ? receipt->action.deed : NULL;
}

bool sc_view_is_full(ScView *view)
{
    const ScStore *store = sc_cache_store(sc_view_cache(view));

    return store->residents > 0 &&
           store->used + MAX(store->used / store->residents, 1) > store->high_water;
}

uint32_t sc_view_probes(ScView *view, uint64_t *cells)
{
    const ScGate *gate = sc_view_gate(view);
    uint32_t asked = 0;

    sc_moments_probes(sc_session_moments(view->session), &asked);

    const ScUrl *url = view->suspect != NULL ? view->suspect
                       : asked > 0           ? sc_view_request(view)
                                             : NULL;
    if (gate == NULL || url == NULL)
        return 0;
    for (uint32_t i = 0; i < sc_gate_shape(gate)->hashes; i++)
        cells[i] = sc_shape_probe(sc_gate_shape(gate), sc_gate_hash(gate, url), i);
    return sc_gate_shape(gate)->hashes;
}

bool sc_view_find_suspect(ScView *view)
{
    const ScGate *gate = sc_view_gate(view);
    const ScUrls *seen = sc_script_catalog(sc_session_script(view->session))->urls;

    g_clear_pointer(&view->suspect, g_free);
    for (uint32_t i = 1; gate != NULL && gate->held > 0 && i <= SUSPECT_TRIES; i++) {
        char text[48];
        const size_t length = (size_t)snprintf(text, sizeof text, "https://new.example/%u", i);
        g_autofree ScUrl *url = sc_loose_url(text, length);

        if (sc_gate_passes(gate, sc_gate_hash(gate, url)) &&
            sc_urls_find(seen, text, length) == NULL) {
            view->suspect = g_steal_pointer(&url);
            return true;
        }
    }
    return false;
}
