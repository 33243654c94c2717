/* The answer as a report. A part writes nothing if it has nothing to say. */
#pragma once

#include "src/revisit/revisit.h"

typedef struct {
    const ScRevisit *revisit;
    const ScBrowserAnswer *first; /* the advice is for this browser */
    ScReport *report;
} ScDocument;

/* The parts, in order. */
void sc_document_verdict(const ScDocument *document);
void sc_document_hazards(const ScDocument *document);
void sc_document_budget(const ScDocument *document);
void sc_document_totals(const ScDocument *document);
void sc_document_changes(const ScDocument *document);
void sc_document_advice(const ScDocument *document);
void sc_document_side_by_side(const ScDocument *document, const ScStudy *study);
void sc_document_json(const ScDocument *document);

/* For writing those parts. */

/* "first visit", "back after 1d". */
char *sc_visit_name(const ScPlayed *played);

/* "A, after 10m, 1d; B, after 7d", from a text for each absence, of which empty ones are left out.
 * If all are, it gives a copy of @if_none. */
char *sc_absences_text(const GArray *absences, const GPtrArray *texts, const char *if_none);

/* The same for what the ScResource in @resources cost together. */
char *sc_costs_text(const ScStudy *study, const GPtrArray *resources);

/* Says how many of a list of @count are left out, if at most @shown are in. */
void sc_document_say_rest(const ScDocument *document, uint64_t shown, uint64_t count);
