#include "src/util/shell.h"

#include "src/util/text.h"

static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "%+,-./:=@_";

static void append_through_printf(GString *line, const char *word)
{
    g_string_append(line, "\"$(printf '");
    for (const char *at = word; *at != '\0'; at++) {
        if (g_ascii_isalnum(*at) || strchr(" ./_", *at) != NULL)
            g_string_append_c(line, *at);
        else
            g_string_append_printf(line, "\\%03o", (guchar)*at);
    }
    g_string_append(line, "')\"");
}

/* Inside single quotes, csh still reads "!" and fish still reads a backslash. All shells agree on
 * what a backslash means outside them. */
static void append_quoted(GString *line, const char *word)
{
    g_string_append_c(line, '\'');
    for (const char *at = word; *at != '\0'; at++) {
        if (strchr("'!\\", *at) != NULL)
            g_string_append_printf(line, "'\\%c'", *at);
        else
            g_string_append_c(line, *at);
    }
    g_string_append_c(line, '\'');
}

void sc_shell_append(GString *line, const char *word)
{
    g_autofree char *printable = sc_text_escape(word, strlen(word), false);

    if (line->len > 0)
        g_string_append_c(line, ' ');
    if (*word != '\0' && *word != '=' && word[strspn(word, plain)] == '\0')
        g_string_append(line, word);
    else if (strcmp(printable, word) == 0)
        append_quoted(line, word);
    else
        append_through_printf(line, word);
}

char *sc_shell_join(const char *const *words)
{
    GString *line = g_string_new(NULL);

    for (; *words != NULL; words++)
        sc_shell_append(line, *words);
    return g_string_free(line, false);
}

char *sc_shell_for_any_shell(const char *line)
{
    return sc_shell_join((const char *[]){"/bin/sh", "-c", line, NULL});
}
