#include "src/screen/view.h"

#include "src/screen/queries.h"

enum { SUSPECT_TRIES = 3000000 };

void sc_view_init(ScView *view, ScSession *session)
{
    *view = (ScView){
        .session = session,
        .folded = g_hash_table_new(NULL, NULL),
        .cell = SC_NO_CELL,
        .labels = sc_labels_new(),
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
    view->frame = 0;
    g_clear_pointer(&view->suspect, g_free);
}

ScName sc_view_label(ScView *view, const ScUrl *url, ScLabelStart start, int width)
{
    return sc_labels_get(view->labels, url, start, width, view->ascii);
}

const ScUrl *sc_view_key(ScView *view, uint32_t id)
{
    const ScUrls *urls = sc_script_catalog(sc_session_script(view->session))->urls;

    return id < sc_urls_count(urls) ? sc_urls_get(urls, id) : NULL;
}

const ScFrame *sc_view_frame(ScView *view)
{
    ScFrames *frames = sc_session_frames(view->session);

    if (view->frame == 0 || view->frame > sc_frames_count(frames))
        return NULL;
    return sc_frames_get(frames, view->frame - 1);
}

const ScTree *sc_view_tree(ScView *view)
{
    static const ScTree empty;
    const ScTree *present = sc_cache_tree(sc_session_cache(view->session));
    const ScFrame *frame = sc_view_frame(view);

    if (frame == NULL || present == NULL)
        return present;
    return frame->tree != NULL ? frame->tree : &empty;
}

bool sc_view_has_nodes(ScView *view)
{
    return sc_view_tree(view) != NULL && sc_view_tree(view)->root != SC_NO_SLOT;
}

ScSlot sc_view_cursor(ScView *view)
{
    const ScTree *tree = sc_view_tree(view);
    ScSlot slot = view->node != NULL ? tree->root : SC_NO_SLOT;

    while (slot != SC_NO_SLOT && tree->urls[slot] != view->node)
        slot = tree->nodes[slot].child[sc_url_compare(view->node, tree->urls[slot]) > 0];
    return slot != SC_NO_SLOT ? slot : tree->root;
}

const ScGate *sc_view_gate(ScView *view)
{
    return sc_cache_gate(sc_session_cache(view->session));
}

const ScUrl *sc_view_request(ScView *view)
{
    const ScTurn *turn = sc_session_turn(view->session);

    return turn != NULL && turn->action.kind == SC_ACTION_VISIT ? turn->action.request.url : NULL;
}

bool sc_view_is_full(ScView *view)
{
    const ScStore *store = sc_cache_store(sc_session_cache(view->session));

    return store->residents > 0 &&
           store->used + MAX(store->used / store->residents, 1) > store->high_water;
}

void sc_view_probe(ScView *view, const ScShape *shape, const ScUrl *url, uint64_t *cells)
{
    const ScHash hash = sc_gate_hash(sc_view_gate(view), url);

    for (uint32_t i = 0; i < shape->hashes; i++)
        cells[i] = sc_shape_probe(shape, hash, i);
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
