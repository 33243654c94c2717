#include "src/report/html.h"

#include "src/util/text.h"

#include <gio/gio.h>

void sc_html_text(FILE *file, const char *text)
{
    g_autofree char *printable = sc_text_escape(text, strlen(text), false);
    g_autofree char *markup = g_markup_escape_text(printable, -1);

    fputs(markup, file);
}

void sc_html_element(FILE *file, const char *tag, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(file, "<%s>", tag);
    sc_html_text(file, text);
    fprintf(file, "</%s>\n", tag);
}

void sc_html_begin(FILE *file, const char *title)
{
    g_autoptr(GBytes) style = g_resources_lookup_data("/splaycache/report.css", 0, NULL);

    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
          "<meta http-equiv=\"Content-Security-Policy\" "
          "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n",
          file);
    sc_html_element(file, "title", "%s", title);
    fprintf(file, "<style>\n%s</style>\n</head>\n<body>\n",
            (const char *)g_bytes_get_data(style, NULL));
}

void sc_html_end(FILE *file)
{
    fputs("</body>\n</html>\n", file);
}
