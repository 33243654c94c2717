#include "src/report/rows.h"

#include "src/util/text.h"

enum { KEY_WIDTH = 62 };

void sc_print_row(FILE *file, const char *name, ScLabel value, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(file, "  %-16s %13s%s%s\n", name, value.text, *note != '\0' ? "  " : "", note);
}

void sc_print_count(FILE *file, const char *name, uint64_t count, const char *note)
{
    sc_print_row(file, name, sc_format_count(count), "%s", note);
}

void sc_print_ranking(FILE *file, const char *title, const ScUrls *keys, uint32_t count)
{
    g_autoptr(GPtrArray) top = sc_urls_top(keys, count);

    if (top->len > 0)
        fprintf(file, "\n%s\n", title);
    for (uint32_t i = 0; i < top->len; i++) {
        const ScUrl *key = top->pdata[i];
        g_autofree char *text = sc_text_url(key, sc_text_is_ascii_locale());
        g_autofree char *shown = sc_text_shorten(text, KEY_WIDTH);

        fprintf(file, "  %13s  %s\n", sc_format_count(key->visits).text, shown);
    }
}

void sc_json_ranking(ScJson *json, const char *name, const char *member, const ScUrls *keys,
                     uint32_t count)
{
    g_autoptr(GPtrArray) top = sc_urls_top(keys, count);

    sc_json_begin_array(json, name);
    for (uint32_t i = 0; i < top->len; i++) {
        const ScUrl *key = top->pdata[i];

        sc_json_begin_object(json, NULL);
        sc_json_url(json, member, key);
        sc_json_count(json, "visits", key->visits);
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
}
