/* The result of one run, for people and for programs. */
#pragma once

#include "cache/simulation.h"
#include "src/trace/stream.h"
#include "src/util/json.h"

typedef struct {
    const ScSimulation *simulation;
    const ScCatalog *catalog;
    const ScReaderInfo *info;
} ScSummary;

void sc_summary_print(const ScSummary *summary, FILE *file);
void sc_summary_print_json(const ScSummary *summary, FILE *file);

/* The lines and entries that gave no request, of every cause. */
uint64_t sc_skipped_total(const ScReaderInfo *info);

/* Parts of that JSON, written as members of an open object. */

/* "policy", "capacity", the counters, "filter", "tree" and so on. */
void sc_json_simulation(ScJson *json, const ScSimulation *simulation);

/* "skipped": the total, and a count for each cause. */
void sc_json_skipped(ScJson *json, const ScReaderInfo *info);

/* "top_urls": the @count most visited. */
void sc_json_top_urls(ScJson *json, const ScCatalog *catalog, uint32_t count);

/* Parts of the text. Each prints nothing when it has nothing to say. */
void sc_print_escaped(FILE *file, const char *label, const char *text);
void sc_print_skipped(FILE *file, const ScReaderInfo *info);
void sc_print_top_urls(FILE *file, const ScCatalog *catalog, uint32_t count);

/* Such as "clf (nginx-ingress, inside Kubernetes CRI)". */
char *sc_format_and_dialect(const ScReaderInfo *info);
