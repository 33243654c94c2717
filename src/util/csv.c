#include "src/util/csv.h"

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
    bool special = length > 0 && (bytes[0] == ' ' || bytes[0] == '#' || bytes[length - 1] == ' ');

    for (size_t i = 0; i < length; i++) {
        const char c = bytes[i];
        special |= c == ',' || c == '"' || c == ';' || c == '\t' || c == '\n' || c == '\r';
    }
    return special;
}

void sc_csv_write(FILE *file, const char *bytes, size_t length)
{
    const bool quoted = needs_quotes(bytes, length);

    if (quoted)
        putc_unlocked('"', file);
    if (starts_formula(bytes, length))
        putc_unlocked('\'', file);
    if (!quoted) {
        fwrite(bytes, 1, length, file);
        return;
    }
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] == '"')
            putc_unlocked('"', file);
        putc_unlocked(bytes[i], file);
    }
    putc_unlocked('"', file);
}
