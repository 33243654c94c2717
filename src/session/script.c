#include "src/session/script.h"

#include <string.h>

enum { CHUNK = 256 };

typedef struct {
    uint64_t position;
    ScAction action;
} Edit;

struct ScScript {
    ScCatalog *catalog;
    ScRecording *trace;
    GArray *edits; /* by position */
    uint64_t *next;
    uint64_t foreseen; /* how many of those there are */
    bool open;
};

ScScript *sc_script_new(bool raw_urls)
{
    ScScript *script = g_new0(ScScript, 1);

    script->catalog = sc_catalog_new(raw_urls);
    script->trace = sc_recording_new(script->catalog);
    script->edits = g_array_new(FALSE, FALSE, sizeof(Edit));
    return script;
}

void sc_script_free(ScScript *script)
{
    g_free(script->next);
    g_array_unref(script->edits);
    sc_recording_free(script->trace);
    sc_catalog_free(script->catalog);
    g_free(script);
}

const ScCatalog *sc_script_catalog(const ScScript *script)
{
    return script->catalog;
}

const ScUrl *sc_script_key(ScScript *script, const char *url, size_t length)
{
    return sc_catalog_key(script->catalog, url, length);
}

uint64_t sc_script_length(const ScScript *script)
{
    return sc_recording_length(script->trace) + script->edits->len;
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

static ScRecord record_of(const char *url, size_t length, int64_t size)
{
    return (ScRecord){.url = url, .url_length = (uint32_t)length, .size = size, .time = SC_NO_TIME};
}

void sc_script_append_url(ScScript *script, const char *url, int64_t size)
{
    const ScRecord record = record_of(url, strlen(url), size);

    sc_script_append(script, &record, 1);
}

void sc_script_set_open(ScScript *script, bool open)
{
    script->open = open;
}

bool sc_script_is_open(const ScScript *script)
{
    return script->open;
}

static guint edits_before(const ScScript *script, uint64_t position)
{
    guint low = 0;
    guint high = script->edits->len;

    while (low < high) {
        const guint middle = low + (high - low) / 2;

        if (g_array_index(script->edits, Edit, middle).position < position)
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

    if (index < script->edits->len &&
        g_array_index(script->edits, Edit, index).position == position)
        action = g_array_index(script->edits, Edit, index).action;
    else
        sc_recording_read(script->trace, position - index, &action.request, 1);
    action.request.next = position < script->foreseen ? script->next[position] : SC_NEVER;
    return action;
}

static void insert(ScScript *script, uint64_t position, ScAction action)
{
    const guint index = edits_before(script, position);
    Edit edit = {.position = position, .action = action};

    if (sc_script_length(script) > 0) {
        const ScRequest neighbour = sc_script_get(script, MAX(position, 1) - 1).request;

        edit.action.request.client = neighbour.client;
        edit.action.request.time = neighbour.time;
    }
    for (guint i = index; i < script->edits->len; i++)
        g_array_index(script->edits, Edit, i).position++;
    g_array_insert_val(script->edits, index, edit);
}

/* Makes @request the trace's latest one for its URL before @position, or else its first after.
 * That brings the headers, and the partition that is part of the key. */
static void borrow_recorded(const ScScript *script, uint64_t position, ScRequest *request)
{
    const ScUrl *url = request->url;
    const uint64_t length = sc_script_length(script);

    for (uint64_t i = 0; i < length; i++) {
        const ScAction action = sc_script_get(script, i < position ? position - 1 - i : i);

        if (action.typed)
            continue;
        if (action.request.http == NULL)
            return;
        if (action.request.url == url ||
            (action.request.url->url_length == url->length &&
             memcmp(action.request.url->text, url->text, url->length) == 0)) {
            *request = action.request;
            return;
        }
    }
}

void sc_script_insert_visit(ScScript *script, uint64_t position, const char *url, size_t length,
                            int64_t size)
{
    const ScRecord record = record_of(url, length, size);
    const int64_t clock = script->catalog->clock;
    ScAction action = {.kind = SC_ACTION_VISIT, .typed = true};

    sc_catalog_add(script->catalog, &record, 1, &action.request);
    script->catalog->clock = clock; /* a typed visit takes none of the trace's time */
    borrow_recorded(script, position, &action.request);
    insert(script, position, action);
}

void sc_script_insert(ScScript *script, uint64_t position, ScActionKind kind, const ScUrl *url)
{
    ScAction action = {.kind = kind, .typed = true, .request = {.url = url}};

    if (kind == SC_ACTION_VISIT) {
        action.request = (ScRequest){.url = url, .id = url->id, .size = url->size};
        borrow_recorded(script, position, &action.request);
    }
    insert(script, position, action);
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
