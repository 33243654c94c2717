/* The form that an answer takes, and what a student's words for it mean. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    SC_FORM_LIST,    /* words or letters, in order */
    SC_FORM_SET,     /* the same, in any order */
    SC_FORM_CELLS,   /* cell numbers in any order, or a 0 or 1 for each cell */
    SC_FORM_COUNT,   /* one whole number */
    SC_FORM_PERCENT, /* one rate, as a percentage or a fraction, compared to two places */
} ScFormKind;

typedef struct {
    const char *said;    /* lower-case words with one space between; alternatives between bars */
    const char *meaning; /* words with one space between; "" when they add nothing */
} ScPhrase;

typedef struct {
    ScFormKind kind;
    const ScPhrase *phrases; /* ends with {0}; the longest that fits is taken */
    const char *letters;     /* the keys, in lower case, which may be run together: "dbfa" */
    const char *aside;       /* optional: a pattern for where a remark after the answer begins */
    bool has_numbers;        /* keys may be numbers too */
    char *(*rewrite)(const char *text); /* optional: puts another notation into the usual one */
    uint32_t cells;
    const char *hint; /* follows "write " */
} ScForm;

#define SC_ALL_LETTERS "abcdefghijklmnopqrstuvwxyz"

/* The aside of a number: "6 (5.99)", but not the second guess in "6 (or 7)", nor the unit in
 * "6 (bits)". */
#define SC_UNITS "bits?|bytes?|cells?|[km]i?b|ms|mins?|minutes?|hours?"
#define SC_LAST_BRACKET                                                                            \
    "(?<=[\\w%]) +\\((?! *(?:or|maybe|perhaps)\\b|(?:in )?(?:" SC_UNITS ")\\))[^()]*\\)\\W*$"

/* @text, which is UTF-8, in lower case and with look-alike characters made plain. */
char *sc_form_fold(const char *text);

/* What follows @prefix in @text, both folded, whatever their spacing and punctuation; NULL when
 * @text does not begin so. */
const char *sc_form_after(const char *text, const char *prefix);

/* Whether @text has no letter and no digit. */
bool sc_form_is_empty(const char *text);

/* What folded @text means, spelt so that equal answers give equal strings: "" when it says
 * nothing, and NULL when it cannot be understood. */
char *sc_form_read(const ScForm *form, const char *text);
