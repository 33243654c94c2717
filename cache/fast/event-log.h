/* The events of the tuned paths. The policy, the gate and the tree each fill in their own part of
 * an event when they come to its request. The tree comes last, so events wait here for it. */
#pragma once

#include "cache/fast/changes.h"

struct ScEventLog {
    ScEventTaker taker;
    size_t count;
    size_t room;
    ScRequest *requests; /* copies, since their batches are gone by then */
    ScEvent *events;
    GPtrArray *evicted; /* by all of the events, in order */
    GArray *costs;      /* of ScSearchCost: the tree adds one for each event that waits for it */
};

ScEventLog *sc_event_log_new(ScEventTaker taker);
void sc_event_log_free(ScEventLog *log);

/* Adds and returns the events of the @count @requests that @fast is about to serve. */
ScEvent *sc_event_log_begin(ScFastCache *fast, const ScRequest *requests, size_t count);

/* Takes from @changes, which the gate has had, who was evicted and which events wait for the tree.
 */
void sc_event_log_follow(ScEventLog *log, const ScChanges *changes);

/* Once the tree has caught up: completes the events, gives them to the taker, and forgets them. */
void sc_event_log_hand_over(ScEventLog *log);
