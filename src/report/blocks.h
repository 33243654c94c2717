/* The inside of a report, for its renderers. */
#pragma once

#include "src/report/report.h"

/* Its texts are not yet escaped, and are empty where it has none. */
typedef struct {
    ScBlockKind kind;
    uint32_t media;
    bool in_finding;
    const char *label;
    const char *text;
    const char *remark;
    ScTable *table;
    ScFigure *figure;
} ScBlock;

struct ScReport {
    const char *title;
    GPtrArray *blocks;
    uint32_t media;
    bool in_finding;
    bool has_findings;
    ScJson *json;
    ScRecords records;
    ScSecrets *secrets;
    GStringChunk *texts;
};

/* The blocks that @medium shows, in order. */
GPtrArray *sc_report_blocks(const ScReport *report, ScMedia medium);
