/* One request on its way through the rules, and the steps that browser.c chooses among. */
#pragma once

#include "cache/http/stored.h"

/* The verdict starts as a miss that keeps the entry. */
typedef struct {
    const ScBrowser *browser;
    const ScExchange *exchange;
    ScRequestDirectives directives;
    int64_t now;
    ScStored *stored;
    const char *absence; /* why there is none */
    ScState state;
    ScVerdict *verdict;
} ScHttpTurn;

/* Adds a clause to the reason. */
void sc_turn_say(const ScHttpTurn *turn, const char *format, ...) G_GNUC_PRINTF(2, 3);

bool sc_turn_is_head(const ScHttpTurn *turn);
bool sc_turn_is_ranged(const ScHttpTurn *turn);
bool sc_turn_asks_for_credentials(const ScHttpTurn *turn);

/* Whether the origin would answer 304 to @offered. */
bool sc_turn_is_unchanged(const ScHttpTurn *turn, ScValidators offered);

/* The bytes of the entry that the page wants. */
ScRange sc_turn_wanted_range(const ScHttpTurn *turn);

/* Whether the range begins past the entry's last byte. The answer then leaves the entry alone. */
bool sc_turn_is_past_end(const ScHttpTurn *turn);

/* The request reaches the network, and a body of @bytes comes back. */
void sc_turn_download(const ScHttpTurn *turn, uint64_t bytes);

/* The entry is removed. */
void sc_turn_drop(const ScHttpTurn *turn);

/* The full response comes, and neither it nor the entry is kept. */
void sc_turn_discard(const ScHttpTurn *turn);

/* The full response comes, and takes the place of any entry. */
void sc_turn_fetch(const ScHttpTurn *turn);

/* The entry takes the new headers that came with a 304 or a range. */
void sc_turn_refresh(const ScHttpTurn *turn);

/* A conditional request has brought a full response. */
void sc_turn_take_changed(const ScHttpTurn *turn);

/* Asks the origin whether the entry is still good, or fetches it again if there is no way to ask.
 */
ScOutcome sc_turn_validate(const ScHttpTurn *turn);
