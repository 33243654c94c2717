#include "src/figure/frame-table.h"

#include "cache/describe.h"
#include "src/util/units.h"

static void free_column(void *data)
{
    g_array_unref(((ScFrameColumn *)data)->frames);
    g_free(data);
}

ScFrameTable *sc_frame_table_new(uint32_t most_columns)
{
    ScFrameTable *table = g_new0(ScFrameTable, 1);

    table->most_columns = most_columns;
    table->frames = g_array_new(FALSE, FALSE, sizeof(ScFrame));
    return table;
}

void sc_frame_table_free(ScFrameTable *table)
{
    g_queue_clear_full(&table->columns, free_column);
    g_array_unref(table->frames);
    g_free(table);
}

static ScFrame *frame_at(const GArray *frames, guint index)
{
    return &g_array_index(frames, ScFrame, index);
}

static ScFrame *find_frame(const GArray *frames, const ScUrl *url)
{
    for (guint i = 0; i < frames->len; i++)
        if (frame_at(frames, i)->url == url)
            return frame_at(frames, i);
    return NULL;
}

static void load(GArray *frames, const ScUrl *url)
{
    if (find_frame(frames, url) != NULL)
        return;
    if (find_frame(frames, NULL) == NULL)
        g_array_append_vals(frames, &(ScFrame){0}, 1);
    *find_frame(frames, NULL) = (ScFrame){.url = url, .mark = SC_NO_MARK};
}

/* While CLOCK has a free frame, books point its hand at that one. */
static void note_bits(GArray *frames, const ScCache *cache)
{
    g_autoptr(ScPolicyState) state = sc_cache_describe(cache);
    const ScStore *store = sc_cache_store(cache);
    const ScPolicyList *list = state->hand != SC_NO_SLOT ? sc_state_list(state, 0) : NULL;
    const bool fills_ring = list != NULL && strcmp(list->name, "ring") == 0 && !store->in_bytes &&
                            store->used < store->capacity;

    for (guint i = 0; list != NULL && i < list->entries->len; i++) {
        const ScListedEntry *entry = sc_list_entry(list, i);
        ScFrame *frame = find_frame(frames, sc_cache_detail(cache, entry->slot)->url);

        frame->mark = entry->mark;
        frame->has_hand = entry->slot == state->hand && !fills_ring;
    }
    if (fills_ring && find_frame(frames, NULL) == NULL)
        g_array_append_vals(frames, &(ScFrame){.mark = SC_NO_MARK}, 1);
    if (fills_ring)
        find_frame(frames, NULL)->has_hand = true;
}

void sc_frame_table_add(ScFrameTable *table, const ScCache *cache, const ScEvent *event)
{
    for (guint i = 0; i < table->frames->len; i++) {
        ScFrame *frame = frame_at(table->frames, i);

        if (frame->url != NULL && sc_cache_find(cache, frame->url) == SC_NO_SLOT)
            *frame = (ScFrame){.mark = SC_NO_MARK};
    }
    if (event == NULL) {
        for (ScSlot slot = sc_cache_next(cache, SC_NO_SLOT); slot;
             slot = sc_cache_next(cache, slot))
            load(table->frames, sc_cache_detail(cache, slot)->url);
        return;
    }
    if (sc_cache_find(cache, event->request->url) != SC_NO_SLOT)
        load(table->frames, event->request->url);
    table->requests++;
    table->faults += event->outcome == SC_MISS;
    if (table->most_columns == 0)
        return;

    const ScFrameColumn column = {event->request->url, event->outcome == SC_MISS,
                                  g_array_copy(table->frames)};
    if (column.frames->len <= SC_MOST_FRAMES_SHOWN)
        note_bits(column.frames, cache);
    g_queue_push_tail(&table->columns, g_memdup2(&column, sizeof column));
    if (table->columns.length > table->most_columns)
        free_column(g_queue_pop_head(&table->columns));
}

static void show_frame(const ScFrameColumn *column, guint index, ScKeyNamer name, void *data,
                       ScFigure *figure)
{
    const ScFrame frame = index < column->frames->len ? *frame_at(column->frames, index)
                                                      : (ScFrame){.mark = SC_NO_MARK};
    ScPiece *piece = sc_figure_add(figure, frame.url != NULL ? SC_ROLE_PLAIN : SC_ROLE_FAINT, "%s",
                                   frame.url != NULL ? name(figure, frame.url, data) : "");

    piece->marks = (frame.has_hand ? SC_AS_HAND : 0) |
                   (column->is_fault && frame.url == column->request ? SC_AS_FAULT : 0);
    if (!isnan(frame.mark))
        piece->detail = sc_figure_text(figure, "%g", frame.mark);
}

void sc_frame_table_show(const ScFrameTable *table, uint32_t frames, ScKeyNamer name, void *data,
                         ScFigure *figure)
{
    figure->kind = &sc_kind_grid;
    figure->fixed = 1;
    figure->spacious = true;
    sc_figure_row(figure, "");
    sc_figure_add(figure, SC_ROLE_FAINT, "page");
    for (const GList *link = table->columns.head; link != NULL; link = link->next)
        sc_figure_add(figure, SC_ROLE_STRONG, "%s",
                      name(figure, ((ScFrameColumn *)link->data)->request, data));
    for (guint i = 0; i < MIN(MAX(frames, table->frames->len), SC_MOST_FRAMES_SHOWN); i++) {
        sc_figure_row(figure, NULL);
        sc_figure_add(figure, SC_ROLE_FAINT, "frame %u", i + 1);
        for (const GList *link = table->columns.head; link != NULL; link = link->next)
            show_frame(link->data, i, name, data, figure);
    }
    sc_figure_row(figure, "");
    sc_figure_add(figure, SC_ROLE_FAINT, "fault");
    for (const GList *link = table->columns.head; link != NULL; link = link->next)
        sc_figure_add(figure, SC_ROLE_BAD, "%s",
                      ((ScFrameColumn *)link->data)->is_fault ? "F" : "");
}
