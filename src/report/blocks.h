/* The inside of a report, for its renderers. */
#pragma once

#include "src/report/report.h"

typedef enum {
    SC_BLOCK_SECTION,
    SC_BLOCK_PARAGRAPH,
    SC_BLOCK_NOTE,
    SC_BLOCK_HEADLINE,
    SC_BLOCK_FIELD,
    SC_BLOCK_FACT,
    SC_BLOCK_WARNING,
    SC_BLOCK_FINDING,
    SC_BLOCK_ITEM,
    SC_BLOCK_DETAIL,
    SC_BLOCK_CODE,
    SC_BLOCK_TABLE,
    SC_BLOCK_FIGURE,
} ScBlockKind;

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
