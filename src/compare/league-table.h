/* How each policy did across several traces. */
#pragma once

#include "src/compare/pivot.h"

#define SC_LEAGUE_TITLE "Against the best policy for each trace and capacity"

/* A row for each policy: its mean, how far it is behind the best, and how often it is the best. */
ScTable *sc_league_table(const ScPivot *pivot);

/* Writes the member "summary": the spread of the hit ratio for each policy and capacity. */
void sc_json_league_table(ScJson *json, const ScResults *results);
