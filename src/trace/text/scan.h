/* Finds the line ends in a text, and two other bytes, 64 bytes at a time. Listing their places
 * first and walking the list afterwards leaves no branch that depends on a field's length. */
#pragma once

#include "src/trace/text/words.h"

enum { SC_SCAN_SLICE = 4096, SC_SCAN_BLOCK = 64 };

/* The places found in one slice of the text. */
typedef struct {
    const char *slice;
    const char *unscanned;
    const char *end;
    char wanted[2];
    uint16_t offsets[SC_SCAN_SLICE + SC_SCAN_BLOCK];
} ScDelimiters;

/* Kept apart from the marks, so that it can live in registers. */
typedef struct {
    ScDelimiters *marks;
    const char *slice;
    const uint16_t *next;
    const uint16_t *last;
} ScScanner;

/* Scans the next slice that has any marks, and returns how many; 0 at the end of the text. */
size_t sc_delimiters_refill(ScDelimiters *marks);

/* Looks in @text for CR, LF, @first and @second, neither of which may be NUL. */
static inline ScScanner sc_scanner_start(ScDelimiters *marks, ScSpan text, char first, char second)
{
    marks->unscanned = text.bytes;
    marks->end = sc_span_end(text);
    marks->wanted[0] = first;
    marks->wanted[1] = second;
    return (ScScanner){.marks = marks};
}

/* The next such byte, or NULL. */
static inline const char *sc_scanner_next(ScScanner *scanner)
{
    if (G_UNLIKELY(scanner->next == scanner->last)) {
        const size_t count = sc_delimiters_refill(scanner->marks);

        if (count == 0)
            return NULL;
        scanner->slice = scanner->marks->slice;
        scanner->next = scanner->marks->offsets;
        scanner->last = scanner->next + count;
    }
    return scanner->slice + *scanner->next++;
}

static inline bool sc_is_line_end(char byte)
{
    return byte == '\n' || byte == '\r';
}

/* Whether the line end at @mark only completes a CR LF, which may have been split between two
 * reads. The byte before @mark must be readable. */
static inline bool sc_completes_line_end(const char *mark)
{
    return mark[0] == '\n' && mark[-1] == '\r';
}
