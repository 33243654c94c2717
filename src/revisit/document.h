/* The answer for people. What it says is decided once, and set out for a terminal or as a page. */
#pragma once

#include "src/report/table.h"
#include "src/revisit/revisit.h"
#include "src/util/units.h"

/* Every text may be any bytes. */
typedef struct {
    void (*opening)(FILE *file, const char *text); /* the first paragraph */
    void (*section)(FILE *file, const char *title);
    void (*group)(FILE *file, const char *title); /* a part of a section */
    void (*paragraph)(FILE *file, const char *text);
    void (*fact)(FILE *file, const char *label, const char *text); /* about the last group */
    void (*url)(FILE *file, const char *url);
    void (*detail)(FILE *file, const char *label, const char *text); /* about the last URL */
    void (*table)(FILE *file, const ScTable *table);
} ScDocumentStyle;

typedef struct {
    const ScRevisit *revisit;
    const ScDocumentStyle *layout;
    FILE *file;
} ScDocument;

/* The parts of the answer, in order. Each writes nothing if it has nothing to say. */
void sc_document_totals(const ScDocument *document);
void sc_document_changes(const ScDocument *document);
void sc_document_advice(const ScDocument *document);

/* For writing those parts. */

void sc_document_say(const ScDocument *document, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Says how many of a list of @count were left out by --top, if any. */
void sc_document_say_rest(const ScDocument *document, uint64_t count);

/* "first visit", "back after 1d" */
char *sc_visit_name(const ScPlayed *played);

/* Joins a text for each absence, leaving out the empty ones: "A after 10m; B after 1d, 7d". */
char *sc_absences_text(const GArray *absences, const GPtrArray *texts, const char *if_none);

/* That for what the ScResource in @resources cost together. */
char *sc_costs_text(const ScStudy *study, const GPtrArray *resources);

/* "1 URL", "2 URLs" */
ScLabel sc_counted(uint64_t count, const char *noun);
