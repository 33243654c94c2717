#include "src/session/script.h"

#include <string.h>

enum { CHUNK = 256 };

/* An action of the user's. Its position is `after` plus the number of edits before it. */
typedef struct {
    uint64_t after; /* this many of the trace's requests */
    ScAction action;
} Edit;

struct ScScript {
    ScCatalog *catalog;
    ScRecording *trace;

    /* The edits are split where the last one went in, so that a run of them takes no shifting. */
    GArray *earlier;
    GArray *later; /* last first */

    GHashTable *recorded; /* from a URL's text to a GArray of where the trace has it with headers */
    uint64_t indexed;     /* the requests that have been looked at for that */

    uint64_t *next;
    uint64_t foreseen; /* how many of those there are */
    bool open;
};

ScScript *sc_script_new(const ScTraceOptions *options)
{
    ScScript *script = g_new0(ScScript, 1);

    script->catalog = sc_catalog_new(options);
    script->trace = sc_recording_new(script->catalog);
    script->earlier = g_array_new(FALSE, FALSE, sizeof(Edit));
    script->later = g_array_new(FALSE, FALSE, sizeof(Edit));
    script->recorded = g_hash_table_new_full(
        g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, (GDestroyNotify)g_array_unref);
    return script;
}

void sc_script_free(ScScript *script)
{
    g_free(script->next);
    g_hash_table_unref(script->recorded);
    g_array_unref(script->earlier);
    g_array_unref(script->later);
    sc_recording_free(script->trace);
    sc_catalog_free(script->catalog);
    g_free(script);
}

ScCatalog *sc_script_catalog(const ScScript *script)
{
    return script->catalog;
}

const ScUrl *sc_script_key(ScScript *script, const char *url, size_t length)
{
    return sc_catalog_key(script->catalog, url, length);
}

static guint edit_count(const ScScript *script)
{
    return script->earlier->len + script->later->len;
}

uint64_t sc_script_length(const ScScript *script)
{
    return sc_recording_length(script->trace) + edit_count(script);
}

void sc_script_append(ScScript *script, const ScRecord *records, size_t count)
{
    ScRequest requests[CHUNK];

    for (size_t done = 0; done < count; done += CHUNK) {
        const size_t some = MIN(count - done, CHUNK);

        sc_catalog_add(script->catalog, records + done, some, requests);
        sc_recording_append(script->trace, requests, some);
    }
}

void sc_script_set_open(ScScript *script, bool open)
{
    script->open = open;
}

bool sc_script_is_open(const ScScript *script)
{
    return script->open;
}

static const Edit *edit_at(const ScScript *script, guint index)
{
    if (index < script->earlier->len)
        return &g_array_index(script->earlier, Edit, index);
    return &g_array_index(script->later, Edit, edit_count(script) - 1 - index);
}

static guint edits_before(const ScScript *script, uint64_t position)
{
    guint low = 0;
    guint high = edit_count(script);

    while (low < high) {
        const guint middle = low + (high - low) / 2;

        if (edit_at(script, middle)->after + middle < position)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

ScAction sc_script_get(const ScScript *script, uint64_t position)
{
    const guint index = edits_before(script, position);
    ScAction action = {.kind = SC_ACTION_VISIT};

    if (index < edit_count(script) && edit_at(script, index)->after + index == position)
        action = edit_at(script, index)->action;
    else
        sc_recording_read(script->trace, position - index, &action.request, 1);
    action.request.next = position < script->foreseen ? script->next[position] : SC_NEVER;
    return action;
}

static void move_last(GArray *from, GArray *to)
{
    g_array_append_val(to, g_array_index(from, Edit, from->len - 1));
    g_array_set_size(from, from->len - 1);
}

/* A trace has headers for all of its requests, or for none. */
static void index_recorded(ScScript *script)
{
    ScRequest request;

    while (sc_recording_read(script->trace, script->indexed, &request, 1) == 1 &&
           request.http != NULL) {
        g_autoptr(GBytes) url = g_bytes_new_static(request.url->text, request.url->url_length);
        GArray *places = g_hash_table_lookup(script->recorded, url);

        if (places == NULL) {
            places = g_array_new(FALSE, FALSE, sizeof(uint64_t));
            g_hash_table_insert(script->recorded, g_steal_pointer(&url), places);
        }
        g_array_append_val(places, script->indexed);
        script->indexed++;
    }
}

/* Makes @request the trace's latest one for its URL before @position, or else its first after.
 * That brings the headers, and the partition that is part of the key, unless it names one. */
static void borrow_recorded(ScScript *script, uint64_t position, ScRequest *request)
{
    const ScUrl *url = request->url;
    const uint64_t before = position - edits_before(script, position);
    g_autoptr(GBytes) text = g_bytes_new_static(url->text, url->url_length);
    guint low = 0;

    index_recorded(script);

    const GArray *places = g_hash_table_lookup(script->recorded, text);
    if (places == NULL)
        return;
    for (guint high = places->len; low < high;) {
        const guint middle = low + (high - low) / 2;

        if (g_array_index(places, uint64_t, middle) < before)
            low = middle + 1;
        else
            high = middle;
    }
    for (guint i = 0; i < places->len; i++) {
        ScRequest recorded;

        sc_recording_read(script->trace, g_array_index(places, uint64_t, i < low ? low - 1 - i : i),
                          &recorded, 1);
        if (recorded.url == url || url->length == url->url_length) {
            *request = recorded;
            return;
        }
    }
}

bool sc_script_has_trace(const ScScript *script)
{
    return script->open || sc_recording_length(script->trace) > 0;
}

ScRequest sc_script_new_request(ScScript *script, const char *url, size_t length, int64_t size)
{
    const ScRecord record = {
        .url = url, .url_length = (uint32_t)length, .size = size, .time = SC_NO_TIME};
    const int64_t clock = script->catalog->clock;
    ScRequest request;

    sc_catalog_add(script->catalog, &record, 1, &request);
    script->catalog->clock = clock; /* a typed visit takes none of the trace's time */
    return request;
}

void sc_script_insert(ScScript *script, uint64_t position, ScAction action)
{
    const guint index = edits_before(script, position);

    action.typed = true;
    if (sc_recording_length(script->trace) > 0) {
        const ScRequest neighbour = sc_script_get(script, MAX(position, 1) - 1).request;

        if (action.kind == SC_ACTION_VISIT)
            borrow_recorded(script, position, &action.request);
        action.request.client = neighbour.client;
        action.request.time = neighbour.time;
        action.request.warming = neighbour.warming;
    }
    while (script->earlier->len > index)
        move_last(script->earlier, script->later);
    while (script->earlier->len < index)
        move_last(script->later, script->earlier);
    g_array_append_vals(script->earlier, &(Edit){.after = position - index, .action = action}, 1);
}

void sc_script_drop_typed(ScScript *script)
{
    g_array_set_size(script->earlier, 0);
    g_array_set_size(script->later, 0);
}

void sc_script_foresee(ScScript *script, bool per_client)
{
    const uint64_t length = sc_script_length(script);
    g_autoptr(ScRecording) visits = sc_recording_new(script->catalog);

    script->foreseen = 0;
    script->next = g_renew(uint64_t, script->next, length);
    for (uint64_t i = 0; i < length; i++) {
        ScAction action = sc_script_get(script, i);

        action.request.http = NULL;
        if (action.kind == SC_ACTION_VISIT)
            sc_recording_append(visits, &action.request, 1);
    }
    sc_recording_foresee(visits, per_client);
    for (uint64_t i = 0, visit = 0; i < length; i++) {
        ScRequest request = {.next = SC_NEVER};

        if (sc_script_get(script, i).kind == SC_ACTION_VISIT)
            sc_recording_read(visits, visit++, &request, 1);
        script->next[i] = request.next;
    }
    script->foreseen = length;
}
