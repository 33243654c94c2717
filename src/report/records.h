/* Rows for programs: structs of one type, whose members a table of columns names. */
#pragma once

#include "src/util/json.h"

/* const char *, uint64_t, double and bool. */
typedef enum { SC_TEXT_COLUMN, SC_COUNT_COLUMN, SC_NUMBER_COLUMN, SC_FLAG_COLUMN } ScColumnType;

typedef struct {
    const char *name; /* NULL ends the table */
    size_t offset;
    ScColumnType type;
    uint32_t group; /* 0, or a bit that the records must have for this column to be written */
} ScRecordColumn;

#define SC_COLUMN_OF(type, record, column) G_STRUCT_MEMBER(type, record, (column)->offset)

typedef struct {
    const ScRecordColumn *columns;
    uint32_t groups;

    /* The record at @index, which is asked for in order from 0; NULL past the last. */
    const void *(*at)(void *data, uint64_t index);
    void *data;
} ScRecords;

void sc_records_print_csv(const ScRecords *records, FILE *file);

/* One @record as an object, and all of them as an array. */
void sc_json_record(ScJson *json, const char *key, const ScRecords *records, const void *record);
void sc_json_records(ScJson *json, const char *key, const ScRecords *records);
