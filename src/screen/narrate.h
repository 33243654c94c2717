/* Receipts and steps, in words. */
#pragma once

#include "src/screen/view.h"

/* For when a visit is added under a policy that reads ahead. */
#define SC_OPT_REMARK                                                                              \
    "This policy knows the future, which you have just changed. So it has made its earlier "       \
    "choices again."

typedef struct {
    const char *word; /* HIT, MISS, FALSE POSITIVE... */
    ScRole role;      /* as text... */
    ScRole badge;     /* ...and as a block of colour */
} ScHeadline;

ScHeadline sc_receipt_headline(const ScReceipt *receipt);

/* Appends why the view's last action went as it did, and what was evicted. */
void sc_narrate_receipt(ScView *view, GString *out);

/* Appends what happened in the step before @moment, and returns its name: ZIG-ZAG, EVICT... */
const char *sc_narrate_step(ScView *view, const ScMoment *moment, GString *out);

/* Appends the URLs that @receipt evicted, as "a, b, c and 2 more". */
void sc_narrate_evicted(ScView *view, const ScReceipt *receipt, GString *out);

/* Adds rows to the words in @figure: the last @most things that the policy did to choose the
 * request's victims, as far as the view's moment. */
void sc_narrate_choice(ScView *view, uint32_t most, ScFigure *figure);

/* Appends "lru, 16 entries each, TTL 10 minutes". */
void sc_narrate_config(const ScCacheConfig *config, bool ascii, GString *out);

/* Users' @text, escaped, as a text of @figure. */
const char *sc_view_escape(const ScView *view, ScFigure *figure, const char *text);

/* "2 Mbit/s, 100 ms a round trip". */
ScLabel sc_format_network(ScNetwork network);
