#include "src/report/events.h"

#include "src/util/csv.h"
#include "src/util/digits.h"
#include "src/util/secrets.h"
#include "src/util/text.h"

enum { BYTES_A_WRITE = 1 << 16 };

/* What is known of a URL: that it is written just as it is, or that it is not. */
enum { UNTRIED, PLAIN, CHANGED };

struct ScEventsFile {
    FILE *file;
    uint32_t tiers;
    GString *rows;
    GString *field;    /* before it is quoted */
    GArray *spellings; /* of those three, a byte for each id */
};

ScEventsFile *sc_events_file_new(FILE *file, uint32_t tiers)
{
    ScEventsFile *events = g_new(ScEventsFile, 1);

    *events = (ScEventsFile){
        .file = file,
        .tiers = tiers,
        .rows = g_string_new(
            "n,url,outcome,gate,evicted,size,collisions,nodes_visited,rotations,reason"),
        .field = g_string_new(NULL),
        .spellings = g_array_new(false, true, sizeof(uint8_t)),
    };
    g_string_append(events->rows, tiers > 1 ? ",served_by\n" : "\n");
    return events;
}

void sc_events_file_free(ScEventsFile *events)
{
    g_string_free(events->rows, true);
    g_string_free(events->field, true);
    g_array_unref(events->spellings);
    g_free(events);
}

static void write_rows(const ScEventsFile *events)
{
    fwrite(events->rows->str, 1, events->rows->len, events->file);
    g_string_truncate(events->rows, 0);
}

void sc_events_file_flush(ScEventsFile *events)
{
    write_rows(events);
    fflush(events->file);
}

static const char *reason_of(const ScEvent *event)
{
    if (event->reason != NULL)
        return event->reason;
    if (event->fate == SC_TOO_LARGE)
        return "larger than the cache takes";
    if (event->fate == SC_FIRST_VISIT)
        return "first visit: not stored";
    return event->gate == SC_GATE_STALE_POSITIVE ? "evicted, but the filter cannot forget it" : "";
}

static void append_url(GString *text, const ScUrl *url)
{
    const ScSpan plain = {url->text, url->url_length};

    /* Most URLs have no place for a secret, and masking takes longer than the rest of a row. */
    if (!sc_span_has(plain, '=') && !sc_span_has(plain, '@')) {
        sc_text_append_escaped(text, plain.bytes, plain.length, false);
        return;
    }

    g_autoptr(GString) masked = sc_secrets_mask_url(NULL, plain);
    sc_text_append_escaped(text, masked->str, masked->len, false);
}

static void put_field(const ScEventsFile *events)
{
    sc_csv_append(events->rows, events->field->str, events->field->len);
    g_string_truncate(events->field, 0);
}

/* A field of @count @urls. Masking, escaping and quoting take longer than the cache does, so a URL
 * that they have once left as it was is copied from then on. */
static void put_urls(const ScEventsFile *events, const ScUrl *const *urls, uint32_t count)
{
    GString *rows = events->rows;
    const size_t start = rows->len;
    uint8_t *spelling = NULL;

    if (count == 1) {
        if (urls[0]->id >= events->spellings->len)
            g_array_set_size(events->spellings, urls[0]->id + 1);
        spelling = &g_array_index(events->spellings, uint8_t, urls[0]->id);
    }
    if (spelling != NULL && *spelling == PLAIN) {
        g_string_append_len(rows, urls[0]->text, urls[0]->url_length);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0)
            g_string_append_c(events->field, ' ');
        append_url(events->field, urls[i]);
    }
    put_field(events);
    if (spelling != NULL && *spelling == UNTRIED)
        *spelling = rows->len - start == urls[0]->url_length &&
                            memcmp(rows->str + start, urls[0]->text, urls[0]->url_length) == 0
                        ? PLAIN
                        : CHANGED;
}

/* These two write a field that needs no quotes at @out, with its comma, and return the end. */

static char *put_word(char *out, const char *word)
{
    out = g_stpcpy(out, word);
    *out = ',';
    return out + 1;
}

static char *put_number(char *out, uint64_t number)
{
    out = sc_put_digits(out, number);
    *out = ',';
    return out + 1;
}

void sc_events_file_take(const ScEvent *event, void *data)
{
    const ScEventsFile *events = data;
    const char *reason = reason_of(event);
    GString *rows = events->rows;
    char text[1 + 4 * (SC_DIGITS_ROOM + 1)];

    if (event->request->warming)
        return;
    g_string_append_len(rows, text, put_number(text, event->n) - text);
    put_urls(events, &event->request->url, 1);

    char *end = put_word(text, "");
    end = put_word(end, sc_outcome_name(event->outcome));
    end = put_word(end, sc_gate_answer_name(event->gate));
    g_string_append_len(rows, text, end - text);
    if (event->evicted_count > 0)
        put_urls(events, event->evicted, event->evicted_count);

    end = put_number(text + 1, event->request->size);
    end = put_number(end, event->collisions);
    end = put_number(end, event->nodes_visited);
    end = put_number(end, event->rotations);
    g_string_append_len(rows, text, end - text);
    if (*reason != '\0') {
        sc_text_append_escaped(events->field, reason, strlen(reason), false);
        put_field(events);
    }
    if (events->tiers > 1 && event->passed == events->tiers)
        g_string_append(rows, ",origin");
    else if (events->tiers > 1)
        g_string_append_printf(rows, ",%u", event->passed + 1);
    g_string_append_c(rows, '\n');
    if (rows->len >= BYTES_A_WRITE)
        write_rows(events);
}
