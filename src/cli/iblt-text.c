#include "src/cli/iblt-text.h"

#include "src/util/json.h"
#include "src/util/text.h"

#include <inttypes.h>

bool sc_iblt_text_parse(ScSpan text, GString *bytes, GError **error)
{
    const char *end = text.bytes + text.length;

    g_string_truncate(bytes, 0);
    for (const char *next = text.bytes; next < end; next++) {
        if (*next != '\\') {
            g_string_append_c(bytes, *next);
        } else if (end - next > 1 && next[1] == '\\') {
            g_string_append_c(bytes, *++next);
        } else if (end - next > 3 && next[1] == 'x' && g_ascii_isxdigit(next[2]) &&
                   g_ascii_isxdigit(next[3])) {
            g_string_append_c(
                bytes, (char)(g_ascii_xdigit_value(next[2]) * 16 + g_ascii_xdigit_value(next[3])));
            next += 3;
        } else {
            return SC_FAIL(error, SC_ERROR_INPUT,
                           "with --escaped, a backslash begins \\\\ or \\xNN (two hex digits)");
        }
    }
    return true;
}

static char *text_of(GBytes *bytes, bool ascii)
{
    size_t length;
    const char *next = g_bytes_get_data(bytes, &length);
    GString *text = g_string_new(NULL);

    while (length > 0) {
        const char *backslash = memchr(next, '\\', length);
        const size_t plain = backslash != NULL ? (size_t)(backslash - next) : length;
        const size_t taken = plain + (backslash != NULL);

        sc_text_append_escaped(text, next, plain, ascii);
        g_string_append(text, backslash != NULL ? "\\\\" : "");
        next += taken;
        length -= taken;
    }
    return g_string_free(text, false);
}

static void print_field(GBytes *bytes, bool ascii)
{
    g_autofree char *text = text_of(bytes, ascii);

    printf("\t%s", text);
}

static int compare_entries(const void *a, const void *b)
{
    const ScIbltEntry *first = a;
    const ScIbltEntry *second = b;
    const int order = g_bytes_compare(first->key, second->key);

    if (order != 0 || first->value == NULL || second->value == NULL)
        return order;
    return g_bytes_compare(first->value, second->value);
}

void sc_iblt_text_sort(GArray *entries)
{
    g_array_sort(entries, compare_entries);
}

bool sc_iblt_text_print_answer(const GArray *entries)
{
    bool known = entries != NULL;
    bool found = false;

    for (guint i = 0; known && i < entries->len; i++) {
        known = g_array_index(entries, ScIbltEntry, i).value != NULL;
        found |= g_array_index(entries, ScIbltEntry, i).count > 0;
    }
    fputs(!known ? "unknown" : found ? "found" : "absent", stdout);
    for (guint i = 0; known && i < entries->len; i++) {
        if (g_array_index(entries, ScIbltEntry, i).count > 0)
            print_field(g_array_index(entries, ScIbltEntry, i).value, sc_text_is_ascii_locale());
    }
    putchar('\n');
    return known;
}

static void print_count(const ScIbltEntry *entry, bool difference)
{
    if (entry->value == NULL) {
        putchar('?');
    } else if (!difference) {
        printf("%" PRId64, entry->count);
    } else {
        putchar(entry->count > 0 ? '<' : '>');
        if (ABS(entry->count) != 1)
            printf("%" PRId64, ABS(entry->count));
    }
}

void sc_iblt_text_print_entries(const GArray *entries, bool difference)
{
    const bool ascii = sc_text_is_ascii_locale();

    for (guint i = 0; i < entries->len; i++) {
        const ScIbltEntry *entry = &g_array_index(entries, ScIbltEntry, i);

        print_count(entry, difference);
        print_field(entry->key, ascii);
        if (entry->value != NULL && g_bytes_get_size(entry->value) > 0)
            print_field(entry->value, ascii);
        putchar('\n');
    }
}

void sc_iblt_text_print_json(const GArray *entries, bool complete)
{
    g_autoptr(ScJson) json = sc_json_new(stdout);

    sc_json_begin_object(json, NULL);
    sc_json_count(json, "schema", 1);
    sc_json_bool(json, "complete", complete);
    sc_json_begin_array(json, "entries");
    for (guint i = 0; i < entries->len; i++) {
        const ScIbltEntry *entry = &g_array_index(entries, ScIbltEntry, i);
        g_autofree char *key = text_of(entry->key, false);
        g_autofree char *value = entry->value != NULL ? text_of(entry->value, false) : NULL;

        sc_json_begin_object(json, NULL);
        sc_json_number(json, "count", (double)entry->count);
        sc_json_string(json, "key", key);
        sc_json_string(json, "value", value);
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
    sc_json_end_object(json);
}
