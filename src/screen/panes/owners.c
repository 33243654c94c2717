/* Who set a cell: the picked one, or each cell of the suspect or of the picked entry. */
#include "src/screen/narrate.h"
#include "src/screen/pane.h"

enum { MOST_NAMED = 64 };

typedef struct {
    uint64_t count;
    const ScUrl *urls[MOST_NAMED]; /* the first few: cached ones, then evicted ones */
} Owners;

static void note_owner(Owners *owners, const uint64_t *cells, uint32_t count, const ScShape *shape,
                       const ScUrl *url, ScHash hash)
{
    uint64_t noted = 0;

    for (uint32_t probe = 0; probe < shape->hashes; probe++) {
        const uint64_t cell = sc_shape_probe(shape, hash, probe);

        for (uint32_t i = 0; i < count; i++) {
            if (cells[i] != cell || (noted >> i & 1))
                continue;
            noted |= UINT64_C(1) << i;
            if (owners[i].count++ < MOST_NAMED)
                owners[i].urls[owners[i].count - 1] = url;
        }
    }
}

/* For each of @count @cells, the URLs that the gate of @cache holds with a probe there. */
static Owners *find_owners(const ScCache *cache, const uint64_t *cells, uint32_t count)
{
    const ScGate *gate = sc_cache_gate(cache);
    Owners *owners = g_new0(Owners, count);

    for (ScSlot slot = SC_NO_SLOT; (slot = sc_cache_next(cache, slot)) != SC_NO_SLOT;) {
        const ScDetail *detail = sc_cache_detail(cache, slot);

        note_owner(owners, cells, count, sc_gate_shape(gate), detail->url, detail->hash);
    }
    for (guint i = 0; gate->stale != NULL && i < gate->stale->len; i++) {
        const ScUrl *url = gate->stale->pdata[i];

        note_owner(owners, cells, count, sc_gate_shape(gate), url, sc_gate_hash(gate, url));
    }
    return owners;
}

static void add_owners(ScView *view, ScFigure *figure, const ScCache *cache, const Owners *owners)
{
    for (uint64_t i = 0; i < MIN(owners->count, MOST_NAMED); i++) {
        const ScUrl *url = owners->urls[i];
        const bool is_gone = sc_cache_find(sc_view_cache(view), url) == SC_NO_SLOT;
        const bool is_stale = sc_gate_is_stale(sc_cache_gate(cache), url);

        sc_figure_add(figure, SC_ROLE_PLAIN, "%s", i > 0 ? ", " : "");
        sc_view_add_key(view, figure, url)->marks = 0;
        sc_figure_add(figure, SC_ROLE_PLAIN, "%s",
                      is_stale  ? " (evicted)"
                      : is_gone ? " (evicted since)"
                                : "");
    }
    if (owners->count > MOST_NAMED)
        sc_figure_add(figure, SC_ROLE_FAINT, " and %s more",
                      sc_format_count(owners->count - MOST_NAMED).text);
}

static void add_cell(ScView *view, ScFigure *figure, const ScCache *cache, const char *when)
{
    const ScGate *gate = sc_cache_gate(cache);
    g_autofree Owners *owners = find_owners(cache, &view->cell, 1);

    sc_figure_row(figure, NULL);
    sc_figure_add(figure, SC_ROLE_STRONG, "%s %" G_GUINT64_FORMAT " %s %u, set by %s", when,
                  view->cell, cache == sc_view_cache(view) ? "is" : "was",
                  sc_gate_cell(gate, view->cell), sc_counted(owners->count, "URL").text);
    if (gate->config->count_by_cell && cache == sc_view_cache(view) && !view->hide_collisions)
        sc_figure_add(figure, SC_ROLE_PLAIN, "; %s so far",
                      sc_counted(sc_gate_cell_collisions(gate, view->cell), "collision").text);
    sc_figure_row(figure, " ");
    add_owners(view, figure, cache, owners);
}

/* The cache as a false positive found it, if that is what probed the picked cell; or NULL. By now
 * the request has set the cell itself, and may have evicted the URL that misled the filter. */
static const ScCache *find_misled(ScView *view)
{
    const ScReceipt *receipt = sc_session_receipt(view->session);
    ScMoments *moments = sc_session_moments(view->session);
    uint32_t count = 0;
    const ScProbe *probes = sc_moments_probes(moments, &count);

    if (sc_view_moment(view) != NULL || sc_moments_count(moments) == 0 ||
        (receipt->gate != SC_GATE_FALSE_POSITIVE && receipt->gate != SC_GATE_STALE_POSITIVE))
        return NULL;
    for (uint32_t i = 0; i < count; i++)
        if (probes[i].cell == view->cell)
            return sc_moments_get(moments, 0)->cache;
    return NULL;
}

static void add_cells_of(ScView *view, ScFigure *figure, const ScUrl *url)
{
    const ScGate *gate = sc_view_gate(view);
    const ScShape *shape = sc_gate_shape(gate);
    uint64_t cells[SC_MAX_HASHES];

    for (uint32_t i = 0; i < shape->hashes; i++)
        cells[i] = sc_shape_probe(shape, sc_gate_hash(gate, url), i);

    g_autofree Owners *owners = find_owners(sc_view_cache(view), cells, shape->hashes);
    for (uint32_t i = 0; i < shape->hashes; i++) {
        sc_figure_row(figure, NULL)->one_line = true;
        sc_figure_add(figure, SC_ROLE_PATH, "cell %" G_GUINT64_FORMAT "  ", cells[i]);
        add_owners(view, figure, sc_view_cache(view), &owners[i]);
    }
}

static void make(ScView *view, ScFigure *figure)
{
    const ScGate *gate = sc_view_gate(view);

    if (gate != NULL && view->suspect != NULL) {
        add_cells_of(view, figure, view->suspect);
    } else if (gate != NULL && view->cell < sc_gate_shape(gate)->cells) {
        const ScCache *misled = find_misled(view);

        if (misled != NULL)
            add_cell(view, figure, misled, "When this request asked, cell");
        add_cell(view, figure, sc_view_cache(view), misled != NULL ? "Now cell" : "Cell");
    } else if (gate != NULL && view->picked != NULL) {
        figure->caption = sc_figure_text(figure, "of %s", sc_view_label(view, view->picked).text);
        add_cells_of(view, figure, view->picked);
    } else {
        sc_figure_say(figure, "No cell is picked.");
    }
}

const ScPane sc_pane_owners = {
    .name = "owners",
    .title = "Who set the cells",
    .summary = "the URLs that share a cell",
    .kind = &sc_kind_words,
    .placement = SC_PLACE_LEFT,
    .make = make,
};
