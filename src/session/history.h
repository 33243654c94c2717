/* The user's part of a script. It keeps the script's actions in step with the moves in the browser:
 * a new setting, or a move that is put in before others, can change which files those ask for. */
#pragma once

#include "src/session/script.h"

typedef struct ScHistory ScHistory;

ScHistory *sc_history_new(ScScript *script);
void sc_history_free(ScHistory *history);

void sc_history_use_sites(ScHistory *history, ScSites *sites);
const ScSites *sc_history_sites(ScHistory *history);

/* Makes every move again, for a cache of this @config. @position stays with its action. */
void sc_history_configure(ScHistory *history, ScCacheConfig config, bool partitioned,
                          uint64_t *position);

/* Puts @action in at @position, and moves that past it. Returns the first position at which the
 * script has changed. */
uint64_t sc_history_add(ScHistory *history, ScAction action, uint64_t *position);

/* The same for a move in the browser. @changed is set even if it fails. */
bool sc_history_browse(ScHistory *history, ScBrowserMove kind, const char *argument,
                       uint64_t *position, uint64_t *changed, GError **error);

/* A move that gets no action, at the script's end. */
bool sc_history_arrange(ScHistory *history, ScBrowserMove kind, const char *argument,
                        GError **error);

bool sc_history_has_url(ScHistory *history, const char *typed);

/* While it is @on, the script lacks the actions that come after those being added. */
void sc_history_batch(ScHistory *history, bool on);
