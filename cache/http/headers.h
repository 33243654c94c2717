/* HTTP header fields: a set of them, and the syntax that their values share. */
#pragma once

#include "filter/span.h"

/* Never changes once made, so threads may share it. NULL is an empty set. */
typedef struct ScHeaders ScHeaders;

/* From lines of "Name: value"; other lines are ignored. Keeps only the names in the
 * NULL-terminated @only, or all when that is NULL. */
ScHeaders *sc_headers_parse(const char *text, size_t length, const char *const *only);

ScHeaders *sc_headers_ref(ScHeaders *headers);
void sc_headers_unref(ScHeaders *headers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScHeaders, sc_headers_unref)

/* The value of @name, in any letter case, or NULL. Line breaks part the values of a field that
 * was sent more than once. */
const char *sc_headers_get(const ScHeaders *headers, const char *name);

/* @base with each field of @changes added or replaced, except for those in the NULL-terminated
 * @except (which may be NULL). */
ScHeaders *sc_headers_merge(const ScHeaders *base, const ScHeaders *changes,
                            const char *const *except);

/* In what follows, an empty span stands for no value. */

/* The next member of a comma-separated list, without the blanks around it. Commas in quotes part
 * nothing, and empty members are passed over. @list may point to NULL. */
bool sc_list_next(const char **list, ScSpan *member);

/* The first member, even if it is empty. */
ScSpan sc_list_first(const char *list);

bool sc_list_has(const char *list, const char *word);

/* The first line of a @value that is no list, such as a date. */
ScSpan sc_first_line(const char *value);

/* The digits that @value begins with. */
ScSpan sc_value_digits(ScSpan value);

/* Digits and nothing else. A number above @max reads as @max. */
bool sc_value_number(ScSpan value, uint64_t max, uint64_t *number);
