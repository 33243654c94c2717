#include "src/util/csv.h"

#include <stdint.h>
#include <string.h>

static bool starts_formula(const char *bytes, size_t length)
{
    size_t i = 0;

    while (i < length && bytes[i] == '\'')
        i++;
    return i < length && bytes[i] != '\0' && strchr("=+-@\t\r", bytes[i]) != NULL;
}

bool sc_csv_is_guarded(const char *bytes, size_t length)
{
    return length > 1 && bytes[0] == '\'' && starts_formula(bytes, length);
}

/* Semicolons and tabs count too: some spreadsheets would split there, and run what follows. */
static bool needs_quotes(const char *bytes, size_t length)
{
    static const bool is_special[256] = {
        [','] = true, ['"'] = true, [';'] = true, ['\t'] = true, ['\n'] = true, ['\r'] = true};
    bool special = length > 0 && (bytes[0] == ' ' || bytes[0] == '#' || bytes[length - 1] == ' ');

    for (size_t i = 0; i < length; i++)
        special |= is_special[(uint8_t)bytes[i]];
    return special;
}

void sc_csv_append(GString *out, const char *bytes, size_t length)
{
    const bool quoted = needs_quotes(bytes, length);

    if (quoted)
        g_string_append_c(out, '"');
    if (starts_formula(bytes, length))
        g_string_append_c(out, '\'');
    if (!quoted) {
        g_string_append_len(out, bytes, (gssize)length);
        return;
    }
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] == '"')
            g_string_append_c(out, '"');
        g_string_append_c(out, bytes[i]);
    }
    g_string_append_c(out, '"');
}

void sc_csv_write(FILE *file, const char *bytes, size_t length)
{
    if (!needs_quotes(bytes, length) && !starts_formula(bytes, length)) {
        fwrite(bytes, 1, length, file);
        return;
    }

    g_autoptr(GString) field = g_string_new(NULL);

    sc_csv_append(field, bytes, length);
    fwrite(field->str, 1, field->len, file);
}
