#include "src/trace/recording.h"

#include "cache/http/exchange.h"

/* The fields of ScRequest that most traces leave 0. */
typedef struct {
    uint64_t ttl : 59;
    uint64_t observed : 2;
    uint64_t warming : 1;
    uint64_t reply : 2;
} Rare;

/* A column for each field, so that a run reads memory in order. The last four exist only in
 * traces that need them. */
struct ScRecording {
    const ScCatalog *catalog;
    uint64_t length;
    uint64_t room;
    const ScUrl **urls;
    uint32_t *ids;
    uint64_t *sizes;
    int64_t *times;
    uint32_t *clients;
    const ScExchange **exchanges;
    Rare *rare;
    uint64_t *next;
};

ScRecording *sc_recording_new(const ScCatalog *catalog)
{
    ScRecording *recording = g_new0(ScRecording, 1);

    recording->catalog = catalog;
    return recording;
}

void sc_recording_clear(ScRecording *recording)
{
    for (uint64_t i = 0; recording->exchanges != NULL && i < recording->length; i++) {
        if (recording->exchanges[i] != NULL)
            sc_exchange_free((ScExchange *)recording->exchanges[i]);
    }
    recording->length = 0;
}

void sc_recording_free(ScRecording *recording)
{
    sc_recording_clear(recording);
    g_free(recording->rare);
    g_free((void *)recording->urls);
    g_free(recording->ids);
    g_free(recording->sizes);
    g_free(recording->times);
    g_free(recording->clients);
    g_free((void *)recording->exchanges);
    g_free(recording->next);
    g_free(recording);
}

static void reserve(ScRecording *recording, uint64_t length)
{
    if (length <= recording->room)
        return;

    const uint64_t room = recording->room = MAX(length, recording->room + recording->room / 2);
    recording->urls = g_renew(const ScUrl *, recording->urls, room);
    recording->ids = g_renew(uint32_t, recording->ids, room);
    recording->sizes = g_renew(uint64_t, recording->sizes, room);
    recording->times = g_renew(int64_t, recording->times, room);
    if (recording->clients != NULL)
        recording->clients = g_renew(uint32_t, recording->clients, room);
    if (recording->rare != NULL)
        recording->rare = g_renew(Rare, recording->rare, room);
    if (recording->exchanges != NULL)
        recording->exchanges = g_renew(const ScExchange *, recording->exchanges, room);
}

void sc_recording_append(ScRecording *recording, ScRequest *requests, size_t count)
{
    g_clear_pointer(&recording->next, g_free);
    reserve(recording, recording->length + count);
    for (ScRequest *request = requests; request < requests + count; request++) {
        const uint64_t at = recording->length++;

        if (request->client != 0 && recording->clients == NULL)
            recording->clients = g_new0(uint32_t, recording->room);
        if (request->http != NULL && recording->exchanges == NULL)
            recording->exchanges = g_new0(const ScExchange *, recording->room);
        if ((request->ttl != 0 || request->observed != 0 || request->warming ||
             request->reply != 0) &&
            recording->rare == NULL)
            recording->rare = g_new0(Rare, recording->room);

        recording->urls[at] = request->url;
        recording->ids[at] = request->id;
        recording->sizes[at] = request->size;
        recording->times[at] = request->time;
        if (recording->clients != NULL)
            recording->clients[at] = request->client;
        if (recording->rare != NULL)
            recording->rare[at] =
                (Rare){request->ttl, request->observed, request->warming, request->reply};
        if (recording->exchanges != NULL)
            recording->exchanges[at] = g_steal_pointer(&request->http);
    }
}

bool sc_recording_append_stream(ScRecording *recording, ScStream *stream, GError **error)
{
    ScRequest *requests;
    size_t count;

    while (sc_stream_next(stream, &requests, &count, error)) {
        if (count == 0)
            return true;
        sc_recording_append(recording, requests, count);
    }
    return false;
}

uint64_t sc_recording_length(const ScRecording *recording)
{
    return recording->length;
}

static uint64_t *new_positions(uint64_t count)
{
    uint64_t *positions = g_new(uint64_t, count + 1);

    for (uint64_t i = 0; i < count; i++)
        positions[i] = SC_NEVER;
    return positions;
}

/* `next` chains the requests for each key. Splits each chain by client. */
static void split_by_client(ScRecording *recording, const uint64_t *first, uint32_t keys)
{
    g_autofree uint64_t *latest = new_positions(sc_urls_count(recording->catalog->clients));

    for (uint32_t id = 0; id < keys; id++) {
        for (uint64_t at = first[id], following; at != SC_NEVER; at = following) {
            uint64_t *before = &latest[recording->clients[at]];

            following = recording->next[at];
            recording->next[at] = SC_NEVER;
            if (*before != SC_NEVER && recording->ids[*before] == id)
                recording->next[*before] = at;
            *before = at;
        }
    }
}

void sc_recording_foresee(ScRecording *recording, bool per_client)
{
    const uint32_t keys = sc_urls_count(recording->catalog->urls);
    g_autofree uint64_t *first = new_positions(keys);

    recording->next = g_renew(uint64_t, recording->next, recording->length);
    for (uint64_t at = recording->length; at-- > 0;) {
        /* No cache serves such a request, so no entry is wanted for it. */
        if (recording->rare != NULL && recording->rare[at].reply == SC_REPLY_UNCACHEABLE) {
            recording->next[at] = SC_NEVER;
            continue;
        }
        recording->next[at] = first[recording->ids[at]];
        first[recording->ids[at]] = at;
    }
    if (per_client && recording->clients != NULL)
        split_by_client(recording, first, keys);
}

size_t sc_recording_read(const ScRecording *recording, uint64_t start, ScRequest *requests,
                         size_t room)
{
    const ScRecording columns = *recording;
    const size_t count = start < columns.length ? MIN(room, columns.length - start) : 0;

    for (size_t i = 0; i < count; i++) {
        const uint64_t at = start + i;

        requests[i] = (ScRequest){
            .url = columns.urls[at],
            .id = columns.ids[at],
            .client = columns.clients != NULL ? columns.clients[at] : 0,
            .size = columns.sizes[at],
            .time = columns.times[at],
            .next = columns.next != NULL ? columns.next[at] : SC_NEVER,
            .http = columns.exchanges != NULL ? columns.exchanges[at] : NULL,
        };
        if (columns.rare != NULL) {
            requests[i].ttl = columns.rare[at].ttl;
            requests[i].observed = columns.rare[at].observed;
            requests[i].warming = columns.rare[at].warming;
            requests[i].reply = columns.rare[at].reply;
        }
    }
    return count;
}
