/* What one simulation has done lately, and its hits over time, in constant memory. */
#pragma once

#include "cache/event.h"
#include "src/session/script.h"

#define SC_JOURNAL_RECEIPTS 1024 /* enough for the files of any page */
#define SC_JOURNAL_SAMPLES 512
#define SC_RECEIPT_EVICTED 3

/* One action and its result: an event that stays valid. */
typedef struct {
    ScAction action;
    uint64_t n; /* the rest is for visits */
    ScOutcome outcome;
    ScGateAnswer gate;
    ScFate fate;
    bool expired;
    uint32_t passed;                          /* as in ScEvent */
    const ScUrl *evicted[SC_RECEIPT_EVICTED]; /* the first few */
    uint32_t evicted_count;                   /* for other actions, the entries removed */
    bool was_cached;                          /* when the request came */
    uint64_t network_bytes;
    uint32_t collisions;
    uint32_t nodes_visited;
    uint32_t rotations;
    char reason[200]; /* empty when there is none; not escaped */
} ScReceipt;

/* Zeroed, it is empty. */
typedef struct {
    ScReceipt receipts[SC_JOURNAL_RECEIPTS];
    uint64_t count;
    uint64_t visits;   /* those of the warm-up too */
    uint64_t requests; /* since the warm-up, as are the rest */
    uint64_t hits;
    uint64_t hits_by[SC_JOURNAL_SAMPLES + 1]; /* among the first `index << shift` requests */
    uint32_t shift;
} ScJournal;

ScReceipt *sc_journal_add_visit(ScJournal *journal, const ScAction *action, const ScEvent *event);
/* Any other action, which took out @removed entries. */
void sc_journal_add_other(ScJournal *journal, const ScAction *action, uint32_t removed);

/* The receipt @age before the latest, or NULL when it is not (or no longer) there. */
const ScReceipt *sc_journal_receipt(const ScJournal *journal, uint64_t age);

/* The hit ratio around slice @index of the requests so far, cut into @slices. */
double sc_journal_hit_ratio(const ScJournal *journal, uint32_t index, uint32_t slices);
