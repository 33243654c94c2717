#include "cache/event.h"

const char *sc_outcome_name(ScOutcome outcome)
{
    static const char *const names[] = {
        [SC_HIT] = "hit",
        [SC_MISS] = "miss",
        [SC_REVALIDATED] = "revalidated",
        [SC_BLOCKED] = "blocked",
    };

    return names[outcome];
}

const char *sc_gate_answer_name(ScGateAnswer answer)
{
    static const char *const names[] = {
        [SC_GATE_NONE] = "none",
        [SC_GATE_BYPASSED] = "bypassed",
        [SC_GATE_NEGATIVE] = "negative",
        [SC_GATE_POSITIVE] = "positive",
        [SC_GATE_FALSE_POSITIVE] = "false_positive",
        /* A kind of false positive, so that counting either word's rows gives its counter. */
        [SC_GATE_STALE_POSITIVE] = "false_positive",
        [SC_GATE_FALSE_NEGATIVE] = "false_negative",
    };

    return names[answer];
}
