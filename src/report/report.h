/* A command builds one report, and the renderers write it: as text, as a page, as JSON, as CSV, or
 * as a plot of its figures.
 *
 * For people, a report is a list of blocks, in the order in which they were added. For programs, it
 * is one JSON object. A field that has a key goes into both. Every text may be any bytes: it is
 * copied, and stays text wherever it is written. */
#pragma once

#include "src/figure/figure.h"
#include "src/report/records.h"
#include "src/report/table.h"
#include "src/util/secrets.h"
#include "src/util/units.h"

typedef struct ScReport ScReport;

/* Only a page shows the @title. */
ScReport *sc_report_new(const char *title);
void sc_report_free(ScReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScReport, sc_report_free)

/* For people. */

typedef enum {
    SC_IN_TEXT = 1 << 0,
    SC_IN_PAGE = 1 << 1,
    SC_IN_PLOT = 1 << 2, /* figures only */
    SC_IN_BOTH = SC_IN_TEXT | SC_IN_PAGE,
} ScMedia;

/* Says where the blocks that follow are shown, as ScMedia. At first that is SC_IN_BOTH. */
void sc_report_show_in(ScReport *report, uint32_t media);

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

/* Adds a block whose text is as from printf(). The macros below call it. */
void sc_report_add(ScReport *report, ScBlockKind kind, const char *label, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

#define sc_report_section(report, ...) sc_report_add(report, SC_BLOCK_SECTION, "", __VA_ARGS__)

/* A paragraph; and small print about the block before it. */
#define sc_report_say(report, ...) sc_report_add(report, SC_BLOCK_PARAGRAPH, "", __VA_ARGS__)
#define sc_report_note(report, ...) sc_report_add(report, SC_BLOCK_NOTE, "", __VA_ARGS__)

/* A number that stands out, over what it counts. Only a page shows these, side by side. */
#define sc_report_headline(report, value, ...)                                                     \
    sc_report_add(report, SC_BLOCK_HEADLINE, value, __VA_ARGS__)

/* Fields that follow one another line up. A label that begins with spaces is a part of the field
 * before it. With a @key, which may be NULL, the number is also a member of the JSON. */
void sc_report_field(ScReport *report, const char *label, const char *value);
void sc_report_count(ScReport *report, const char *key, const char *label, uint64_t count);
void sc_report_bytes(ScReport *report, const char *key, const char *label, uint64_t bytes);
void sc_report_share(ScReport *report, const char *key, const char *label, double share);

/* A few words after the last field's value. */
void sc_report_remark(ScReport *report, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A label and a sentence, such as "Format: csv". A warning is the same, and catches the eye. */
#define sc_report_fact(report, label, ...) sc_report_add(report, SC_BLOCK_FACT, label, __VA_ARGS__)
#define sc_report_warning(report, label, ...)                                                      \
    sc_report_add(report, SC_BLOCK_WARNING, label, __VA_ARGS__)

/* Begins one of a list of findings, which a page shows as a card. It holds the blocks that follow,
 * up to the next finding, section or paragraph. */
#define sc_report_finding(report, ...) sc_report_add(report, SC_BLOCK_FINDING, "", __VA_ARGS__)

/* One of a list of URLs or names; and a fact about the last of them. */
void sc_report_item(ScReport *report, const char *text);
#define sc_report_detail(report, label, ...)                                                       \
    sc_report_add(report, SC_BLOCK_DETAIL, label, __VA_ARGS__)

/* Lines to paste, which are never broken, under a @caption that may be NULL. */
void sc_report_code(ScReport *report, const char *caption, const char *lines);

/* These take over what they are given, and do nothing with NULL. */
void sc_report_table(ScReport *report, ScTable *table);
void sc_report_chart(ScReport *report, ScChart *chart);

/* For programs. */

/* The open JSON object, which has "schema" already. Add members to it, and close what you open. */
ScJson *sc_report_json(ScReport *report);

/* The rows of the CSV, which are also the JSON's last member, "results". They are read only when
 * the report is written. */
void sc_report_records(ScReport *report, ScRecords records);

/* A report is made to be passed on. This gives @url with its passwords and tokens masked, and lasts
 * as long as @report. For paths, see sc_secrets_hide_folders(). */
const char *sc_report_url(ScReport *report, ScSpan url);

/* The renderers. Most commands leave them to outputs.h. */

void sc_report_print_text(const ScReport *report, FILE *file);

/* This closes the object, so call it once. */
void sc_report_print_json(ScReport *report, FILE *file);

/* One file that needs no other and has no scripts. It ends with the command line that made it,
 * whose @words are NULL-terminated. */
void sc_report_print_page(const ScReport *report, const char *const *words, FILE *file);
