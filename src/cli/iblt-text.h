/* An IBLT's keys and values as text. Any bytes can be written, and read back the same: a backslash
 * is \\, and a byte that is not printable is \xNN. */
#pragma once

#include "filter/item.h"

/* Sets @bytes to what @text spells. Fails on any other use of a backslash. */
bool sc_iblt_text_parse(ScSpan text, GString *bytes, GError **error);

/* Orders an array of ScIbltEntry by key, then by value. */
void sc_iblt_text_sort(GArray *entries);

/* One line: "found" and the values, "absent", or "unknown" for the NULL of sc_iblt_get(). Returns
 * false if it was unknown. */
bool sc_iblt_text_print_answer(const GArray *entries);

/* A line for each entry. In a @difference the sign of its count is shown as < or >. */
void sc_iblt_text_print_entries(const GArray *entries, bool difference);
void sc_iblt_text_print_json(const GArray *entries, bool complete);
