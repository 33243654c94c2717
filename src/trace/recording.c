#include "src/trace/recording.h"

#include "cache/http/exchange.h"

/* A number for each request, which takes no memory while all are 0, and 32 bits while all fit. */
typedef struct {
    uint32_t *low;
    uint32_t *high;
} Column;

/* TIME is how far a request is from ticking once a second, as in a trace with no times. FLAGS holds
 * `reply`, `warming` and `observed`. */
enum { ID, SIZE, TIME, CLIENT, TTL, FLAGS, COLUMNS };

/* A column for each field, so that a run reads memory in order. */
struct ScRecording {
    const ScCatalog *catalog;
    uint64_t length;
    uint64_t room;
    uint64_t first_time;
    Column columns[COLUMNS];
    GPtrArray *urls; /* by id: the catalog's own table may be growing on another thread */
    const ScExchange **exchanges; /* or NULL */
    uint64_t *next;               /* or NULL */
};

static inline void put_half(uint32_t **half, uint64_t room, uint64_t at, uint32_t value)
{
    if (*half == NULL && value != 0)
        *half = g_new0(uint32_t, room);
    if (*half != NULL)
        (*half)[at] = value;
}

static inline void put(ScRecording *recording, int column, uint64_t at, uint64_t value)
{
    put_half(&recording->columns[column].low, recording->room, at, (uint32_t)value);
    put_half(&recording->columns[column].high, recording->room, at, (uint32_t)(value >> 32));
}

static inline uint64_t get(const ScRecording *recording, int column, uint64_t at)
{
    const Column *halves = &recording->columns[column];

    return (halves->low != NULL ? halves->low[at] : 0) |
           (halves->high != NULL ? (uint64_t)halves->high[at] << 32 : 0);
}

ScRecording *sc_recording_new(const ScCatalog *catalog)
{
    ScRecording *recording = g_new0(ScRecording, 1);

    recording->catalog = catalog;
    recording->urls = g_ptr_array_new();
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
    for (Column *column = recording->columns; column < recording->columns + COLUMNS; column++) {
        g_free(column->low);
        g_free(column->high);
    }
    g_ptr_array_unref(recording->urls);
    g_free((void *)recording->exchanges);
    g_free(recording->next);
    g_free(recording);
}

static void reserve(ScRecording *recording, uint64_t length)
{
    if (length <= recording->room)
        return;

    const uint64_t room = recording->room = MAX(length, recording->room + recording->room / 2);
    for (Column *column = recording->columns; column < recording->columns + COLUMNS; column++) {
        if (column->low != NULL)
            column->low = g_renew(uint32_t, column->low, room);
        if (column->high != NULL)
            column->high = g_renew(uint32_t, column->high, room);
    }
    if (recording->exchanges != NULL)
        recording->exchanges = g_renew(const ScExchange *, recording->exchanges, room);
}

static inline uint64_t tick(const ScRecording *recording, uint64_t at)
{
    return recording->first_time + at * G_USEC_PER_SEC;
}

void sc_recording_append(ScRecording *recording, ScRequest *requests, size_t count)
{
    g_clear_pointer(&recording->next, g_free);
    reserve(recording, recording->length + count);
    for (ScRequest *request = requests; request < requests + count; request++) {
        const uint64_t at = recording->length++;

        if (at == 0)
            recording->first_time = (uint64_t)request->time;
        if (request->id >= recording->urls->len)
            g_ptr_array_set_size(recording->urls, (int)request->id + 1);
        recording->urls->pdata[request->id] = (void *)request->url;
        put(recording, ID, at, request->id);
        put(recording, SIZE, at, request->size);
        put(recording, TIME, at, (uint64_t)request->time - tick(recording, at));
        put(recording, CLIENT, at, request->client);
        put(recording, TTL, at, request->ttl);
        put(recording, FLAGS, at,
            (uint64_t)(request->reply | request->warming << 2 | request->observed << 3));
        if (request->http != NULL && recording->exchanges == NULL)
            recording->exchanges = g_new0(const ScExchange *, recording->room);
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

uint64_t sc_recording_bytes(const ScRecording *recording)
{
    uint64_t halves = 0;

    for (int i = 0; i < COLUMNS; i++)
        halves +=
            (uint64_t)(recording->columns[i].low != NULL) + (recording->columns[i].high != NULL);
    return recording->length * MAX(halves, 1) * sizeof(uint32_t);
}

static uint64_t *new_positions(uint64_t count)
{
    uint64_t *positions = g_new0(uint64_t, count + 1);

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
            uint64_t *before = &latest[get(recording, CLIENT, at)];

            following = recording->next[at];
            recording->next[at] = SC_NEVER;
            if (*before != SC_NEVER && get(recording, ID, *before) == id)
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
        if ((get(recording, FLAGS, at) & 3) == SC_REPLY_UNCACHEABLE) {
            recording->next[at] = SC_NEVER;
            continue;
        }
        recording->next[at] = first[get(recording, ID, at)];
        first[get(recording, ID, at)] = at;
    }
    if (per_client && recording->columns[CLIENT].low != NULL)
        split_by_client(recording, first, keys);
}

size_t sc_recording_read(const ScRecording *recording, uint64_t start, ScRequest *requests,
                         size_t room)
{
    const ScRecording own = *recording; /* which the compiler knows that no request overwrites */
    const size_t count = start < own.length ? MIN(room, own.length - start) : 0;
    void *const *urls = own.urls->pdata;

    for (size_t i = 0; i < count; i++) {
        const uint64_t at = start + i;
        const uint64_t flags = get(&own, FLAGS, at);

        requests[i] = (ScRequest){
            .url = urls[get(&own, ID, at)],
            .id = (uint32_t)get(&own, ID, at),
            .client = (uint32_t)get(&own, CLIENT, at),
            .size = get(&own, SIZE, at),
            .time = (int64_t)(get(&own, TIME, at) + tick(&own, at)),
            .next = own.next != NULL ? own.next[at] : SC_NEVER,
            .http = own.exchanges != NULL ? own.exchanges[at] : NULL,
            .ttl = get(&own, TTL, at) & (2 * SC_NO_EXPIRY - 1),
            .reply = flags & 3,
            .warming = flags >> 2 & 1,
            .observed = flags >> 3 & 3,
        };
    }
    return count;
}
