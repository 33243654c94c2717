#include "cache/http/headers.h"

#include <string.h>

/* One block: the fields in order of name, then their text. */
struct ScHeaders {
    size_t count;
    const char *fields[]; /* each "name\0value\0" */
};

typedef struct {
    ScSpan name;
    ScSpan value;
} Line;

static int compare_names(ScSpan a, ScSpan b)
{
    int order = g_ascii_strncasecmp(a.bytes, b.bytes, MIN(a.length, b.length));
    return order != 0 ? order : (a.length > b.length) - (a.length < b.length);
}

static int compare_lines(const void *a, const void *b)
{
    return compare_names(((const Line *)a)->name, ((const Line *)b)->name);
}

static bool is_among(ScSpan name, const char *const *names)
{
    for (; names != NULL && *names != NULL; names++)
        if (sc_span_is(name, *names))
            return true;
    return false;
}

static char *put(char *out, ScSpan value)
{
    memcpy(out, value.bytes, value.length);
    out[value.length] = '\0';
    return out + value.length + 1;
}

static ScHeaders *pack(GArray *lines)
{
    if (lines->len == 0)
        return NULL;
    g_array_sort(lines, compare_lines); /* stable, so repeated fields keep their order */
    const Line *line = &g_array_index(lines, Line, 0);
    size_t size = sizeof(ScHeaders);
    for (size_t i = 0; i < lines->len; i++)
        size += sizeof(char *) + line[i].name.length + line[i].value.length + 2;

    ScHeaders *headers = g_atomic_rc_box_alloc0(size);
    char *out = (char *)&headers->fields[lines->len];
    for (size_t i = 0; i < lines->len; i++) {
        if (i > 0 && compare_lines(&line[i - 1], &line[i]) == 0) {
            out[-1] = '\n';
        } else {
            headers->fields[headers->count++] = out;
            out = put(out, line[i].name);
        }
        out = put(out, line[i].value);
    }
    return headers;
}

ScHeaders *sc_headers_parse(const char *text, size_t length, const char *const *only)
{
    g_autoptr(GArray) lines = g_array_new(false, false, sizeof(Line));
    for (size_t start = 0, end = 0; start < length; start = end + 1) {
        for (end = start; end < length && text[end] != '\n' && text[end] != '\0';)
            end++;
        const char *colon = memchr(text + start, ':', end - start);
        if (colon == NULL)
            continue;
        const char *last = text + end - (text[end - 1] == '\r');
        Line line = {sc_span_trim(sc_span_between(text + start, colon)),
                     sc_span_trim(sc_span_between(colon + 1, last))};
        if (line.name.length > 0 && (only == NULL || is_among(line.name, only)))
            g_array_append_val(lines, line);
    }
    return pack(lines);
}

ScHeaders *sc_headers_ref(ScHeaders *headers)
{
    return headers != NULL ? g_atomic_rc_box_acquire(headers) : NULL;
}

void sc_headers_unref(ScHeaders *headers)
{
    if (headers != NULL)
        g_atomic_rc_box_release(headers);
}

static int compare_field(const void *name, const void *field)
{
    return g_ascii_strcasecmp(name, *(const char *const *)field);
}

const char *sc_headers_get(const ScHeaders *headers, const char *name)
{
    if (headers == NULL)
        return NULL;
    const char *const *field =
        bsearch(name, headers->fields, headers->count, sizeof(char *), compare_field);
    return field != NULL ? *field + strlen(*field) + 1 : NULL;
}

static Line line_of(const char *field)
{
    size_t length = strlen(field);
    return (Line){{field, length}, {field + length + 1, strlen(field + length + 1)}};
}

ScHeaders *sc_headers_merge(const ScHeaders *base, const ScHeaders *changes,
                            const char *const *except)
{
    g_autoptr(GArray) lines = g_array_new(false, false, sizeof(Line));
    for (size_t i = 0; base != NULL && i < base->count; i++) {
        Line line = line_of(base->fields[i]);
        if (is_among(line.name, except) || sc_headers_get(changes, line.name.bytes) == NULL)
            g_array_append_val(lines, line);
    }
    for (size_t i = 0; changes != NULL && i < changes->count; i++) {
        Line line = line_of(changes->fields[i]);
        if (!is_among(line.name, except))
            g_array_append_val(lines, line);
    }
    return pack(lines);
}

static const char *member_end(const char *list)
{
    for (bool quoted = false; *list != '\0' && *list != '\n' && (quoted || *list != ','); list++) {
        if (*list == '"')
            quoted = !quoted;
        else if (quoted && *list == '\\' && list[1] != '\0' && list[1] != '\n')
            list++;
    }
    return list;
}

ScSpan sc_list_first(const char *list)
{
    if (list == NULL)
        return (ScSpan){"", 0};
    return sc_span_trim((ScSpan){list, (size_t)(member_end(list) - list)});
}

bool sc_list_next(const char **list, ScSpan *member)
{
    while (*list != NULL && **list != '\0') {
        const char *end = member_end(*list);
        *member = sc_span_trim((ScSpan){*list, (size_t)(end - *list)});
        *list = *end != '\0' ? end + 1 : end;
        if (member->length > 0)
            return true;
    }
    return false;
}

bool sc_list_has(const char *list, const char *word)
{
    for (ScSpan member; sc_list_next(&list, &member);)
        if (sc_span_is(member, word))
            return true;
    return false;
}

ScSpan sc_first_line(const char *value)
{
    return value != NULL ? (ScSpan){value, strcspn(value, "\n")} : (ScSpan){"", 0};
}

ScSpan sc_value_digits(ScSpan value)
{
    size_t count = 0;
    while (count < value.length && sc_is_digit(value.bytes[count]))
        count++;
    return (ScSpan){value.bytes, count};
}

bool sc_value_number(ScSpan value, uint64_t max, uint64_t *number)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < value.length; i++) {
        if (!g_ascii_isdigit(value.bytes[i]))
            return false;
        if (!g_uint64_checked_mul(&sum, sum, 10) ||
            !g_uint64_checked_add(&sum, sum, (uint64_t)(value.bytes[i] - '0')))
            sum = UINT64_MAX;
    }
    if (value.length > 0)
        *number = MIN(sum, max);
    return value.length > 0;
}
