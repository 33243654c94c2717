/* The CSV renderer, and the same rows as JSON. */
#include "src/report/records.h"

#include "src/util/csv.h"
#include "src/util/digits.h"
#include "src/util/units.h"

/* A whole curve has a row for each distinct URL. To find the shortest digits of so many ratios
 * would take longer than to read the trace, so later rows have 17 places. */
enum { MOST_TIDY_ROWS = 50000 };

static bool is_written(const ScRecords *records, const ScRecordColumn *column)
{
    return (column->group & ~records->groups) == 0;
}

static void print_count(uint64_t count, size_t skipped_digits, FILE *file)
{
    char digits[SC_DIGITS_ROOM];
    const char *end = sc_put_digits(digits, count);

    for (const char *digit = digits + skipped_digits; digit < end; digit++)
        putc_unlocked(*digit, file);
}

static void print_number(double number, bool tidy, FILE *file)
{
    const uint64_t scale = UINT64_C(100000000000000000);

    if (tidy || number <= 0 || number >= 1) {
        fputs(number == 0 ? "0.0" : sc_format_exact(number).text, file);
        return;
    }
    /* The 1 of `scale` keeps the leading zeroes, and is itself skipped. */
    fputs("0.", file);
    print_count(scale + (uint64_t)(number * (double)scale), 1, file);
}

static void print_cell(const void *record, const ScRecordColumn *column, bool tidy, FILE *file)
{
    switch (column->type) {
    case SC_TEXT_COLUMN:
        sc_csv_write(file, SC_COLUMN_OF(char *, record, column),
                     strlen(SC_COLUMN_OF(char *, record, column)));
        break;
    case SC_COUNT_COLUMN:
        print_count(SC_COLUMN_OF(uint64_t, record, column), 0, file);
        break;
    case SC_NUMBER_COLUMN:
        print_number(SC_COLUMN_OF(double, record, column), tidy, file);
        break;
    case SC_FLAG_COLUMN:
        fputs(SC_COLUMN_OF(bool, record, column) ? "true" : "false", file);
        break;
    }
}

/* With no @record, the header. */
static void print_row(const ScRecords *records, const void *record, bool tidy, FILE *file)
{
    for (const ScRecordColumn *column = records->columns; column->name != NULL; column++) {
        if (!is_written(records, column))
            continue;
        if (column > records->columns)
            putc_unlocked(',', file);
        if (record == NULL)
            fputs(column->name, file);
        else
            print_cell(record, column, tidy, file);
    }
    putc_unlocked('\n', file);
}

void sc_records_print_csv(const ScRecords *records, FILE *file)
{
    const void *record;

    print_row(records, NULL, true, file);
    for (uint64_t i = 0; !ferror(file) && (record = records->at(records->data, i)) != NULL; i++)
        print_row(records, record, i < MOST_TIDY_ROWS, file);
}

void sc_json_record(ScJson *json, const char *key, const ScRecords *records, const void *record)
{
    sc_json_begin_object(json, key);
    for (const ScRecordColumn *column = records->columns; column->name != NULL; column++) {
        if (!is_written(records, column))
            continue;
        if (column->type == SC_TEXT_COLUMN)
            sc_json_string(json, column->name, SC_COLUMN_OF(char *, record, column));
        else if (column->type == SC_COUNT_COLUMN)
            sc_json_count(json, column->name, SC_COLUMN_OF(uint64_t, record, column));
        else if (column->type == SC_NUMBER_COLUMN)
            sc_json_number(json, column->name, SC_COLUMN_OF(double, record, column));
        else
            sc_json_bool(json, column->name, SC_COLUMN_OF(bool, record, column));
    }
    sc_json_end_object(json);
}

void sc_json_records(ScJson *json, const char *key, const ScRecords *records)
{
    const void *record;

    sc_json_begin_array(json, key);
    for (uint64_t i = 0; (record = records->at(records->data, i)) != NULL; i++)
        sc_json_record(json, NULL, records, record);
    sc_json_end_array(json);
}
