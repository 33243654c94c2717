#include "src/report/events.h"

#include "src/util/csv.h"
#include "src/util/digits.h"
#include "src/util/secrets.h"
#include "src/util/text.h"

void sc_events_write_header(FILE *file, uint32_t tiers)
{
    fputs("n,url,outcome,gate,evicted,size,collisions,nodes_visited,rotations,reason", file);
    fputs(tiers > 1 ? ",served_by\n" : "\n", file);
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

static void flush_field(FILE *file, GString *text)
{
    sc_csv_write(file, text->str, text->len);
    g_string_truncate(text, 0);
}

/* These two write a field that needs no quotes, and its comma. printf() would take longer than
 * the cache does. */

static void put_word(FILE *file, const char *word)
{
    for (; *word != '\0'; word++)
        putc_unlocked(*word, file);
    putc_unlocked(',', file);
}

static void put_number(FILE *file, uint64_t number)
{
    char digits[SC_DIGITS_ROOM + 1];

    *sc_put_digits(digits, number) = '\0';
    put_word(file, digits);
}

void sc_events_write(FILE *file, const ScEvent *event, uint32_t tiers, GString *scratch)
{
    const char *reason = reason_of(event);

    g_string_truncate(scratch, 0);
    put_number(file, event->n);
    append_url(scratch, event->request->url);
    flush_field(file, scratch);

    putc_unlocked(',', file);
    put_word(file, sc_outcome_name(event->outcome));
    put_word(file, sc_gate_answer_name(event->gate));
    for (uint32_t i = 0; i < event->evicted_count; i++) {
        if (i > 0)
            g_string_append_c(scratch, ' ');
        append_url(scratch, event->evicted[i]);
    }
    flush_field(file, scratch);

    putc_unlocked(',', file);
    put_number(file, event->request->size);
    put_number(file, event->collisions);
    put_number(file, event->nodes_visited);
    put_number(file, event->rotations);
    sc_text_append_escaped(scratch, reason, strlen(reason), false);
    flush_field(file, scratch);
    if (tiers > 1 && event->passed == tiers)
        fputs(",origin", file);
    else if (tiers > 1)
        fprintf(file, ",%u", event->passed + 1);
    putc_unlocked('\n', file);
}
