#include "src/session/journal.h"

#include <string.h>

/* A ratio over fewer requests than this is mostly noise. */
enum { SMALLEST_WINDOW = 16 };

static ScTurn *add_turn(ScJournal *journal, const ScAction *action)
{
    ScTurn *turn = &journal->turns[journal->count++ % SC_JOURNAL_TURNS];

    memset(turn, 0, offsetof(ScTurn, reason) + 1);
    turn->action = *action;
    return turn;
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

void sc_journal_add_visit(ScJournal *journal, const ScAction *action, const ScEvent *event)
{
    ScTurn *turn = add_turn(journal, action);

    turn->n = ++journal->visits;
    turn->outcome = event->outcome;
    turn->gate = event->gate;
    turn->fate = event->fate;
    turn->expired = event->expired;
    turn->passed = event->passed;
    turn->evicted_count = event->evicted_count;
    for (uint32_t i = 0; i < MIN(event->evicted_count, SC_TURN_EVICTED); i++)
        turn->evicted[i] = event->evicted[i];
    turn->collisions = event->collisions;
    turn->nodes_visited = event->nodes_visited;
    turn->rotations = event->rotations;
    if (event->reason != NULL)
        g_strlcpy(turn->reason, event->reason, sizeof turn->reason);
    if (action->request.warming)
        return;
    journal->requests++;
    journal->hits += event->outcome == SC_HIT;
    sample(journal);
}

void sc_journal_add_removal(ScJournal *journal, const ScAction *action, uint32_t removed)
{
    add_turn(journal, action)->evicted_count = removed;
}

const ScTurn *sc_journal_turn(const ScJournal *journal, uint64_t age)
{
    if (age >= MIN(journal->count, SC_JOURNAL_TURNS))
        return NULL;
    return &journal->turns[(journal->count - 1 - age) % SC_JOURNAL_TURNS];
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
