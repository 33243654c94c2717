#include "src/session/journal.h"

#include <string.h>

/* A ratio over fewer requests than this is mostly noise. */
enum { SMALLEST_WINDOW = 16 };

static ScReceipt *add_receipt(ScJournal *journal, const ScAction *action)
{
    ScReceipt *receipt = &journal->receipts[journal->count++ % SC_JOURNAL_RECEIPTS];

    memset(receipt, 0, offsetof(ScReceipt, reason) + 1);
    receipt->action = *action;
    return receipt;
}

/* When the samples run out, every second one is dropped and they are taken half as often. */
static void sample(ScJournal *journal)
{
    const uint64_t index = journal->requests >> journal->shift;

    if (index << journal->shift != journal->requests)
        return;
    journal->hits_by[index] = journal->hits;
    if (index < SC_JOURNAL_SAMPLES)
        return;
    for (size_t i = 0; i <= SC_JOURNAL_SAMPLES / 2; i++)
        journal->hits_by[i] = journal->hits_by[2 * i];
    journal->shift++;
}

ScReceipt *sc_journal_add_visit(ScJournal *journal, const ScAction *action, const ScEvent *event)
{
    ScReceipt *receipt = add_receipt(journal, action);

    receipt->n = ++journal->visits;
    receipt->outcome = event->outcome;
    receipt->gate = event->gate;
    receipt->fate = event->fate;
    receipt->expired = event->expired;
    receipt->passed = event->passed;
    receipt->evicted_count = event->evicted_count;
    for (uint32_t i = 0; i < MIN(event->evicted_count, SC_RECEIPT_EVICTED); i++)
        receipt->evicted[i] = event->evicted[i];
    receipt->collisions = event->collisions;
    receipt->nodes_visited = event->nodes_visited;
    receipt->rotations = event->rotations;
    if (event->reason != NULL)
        g_strlcpy(receipt->reason, event->reason, sizeof receipt->reason);
    if (action->request.warming)
        return receipt;
    journal->requests++;
    journal->hits += event->outcome == SC_HIT;
    sample(journal);
    return receipt;
}

void sc_journal_add_other(ScJournal *journal, const ScAction *action, uint32_t removed)
{
    add_receipt(journal, action)->evicted_count = removed;
}

const ScReceipt *sc_journal_receipt(const ScJournal *journal, uint64_t age)
{
    if (age >= MIN(journal->count, SC_JOURNAL_RECEIPTS))
        return NULL;
    return &journal->receipts[(journal->count - 1 - age) % SC_JOURNAL_RECEIPTS];
}

double sc_journal_hit_ratio(const ScJournal *journal, uint32_t index, uint32_t slices)
{
    const uint64_t samples = journal->requests >> journal->shift;
    const uint64_t end = (samples * (index + 1) + slices - 1) / slices;
    const uint64_t window =
        MAX(samples / slices, MAX((uint64_t)SMALLEST_WINDOW >> journal->shift, 1));
    const uint64_t start = end - MIN(window, end);

    if (start == end)
        return 0;
    return (double)(journal->hits_by[end] - journal->hits_by[start]) /
           (double)((end - start) << journal->shift);
}
