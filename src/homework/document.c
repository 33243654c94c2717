#include "src/homework/document.h"

#include "filter/error.h"
#include "src/homework/zip.h"
#include "src/quiz/plain-text.h"
#include "src/util/slurp.h"

/* A word processor's file is a zip, with its text in one XML member. Each field but the first
 * lists elements of that XML. */
typedef struct {
    const char *member;
    const char *text;       /* hold the text */
    const char *unseen;     /* hold text that is no part of the page: deletions and comments */
    const char *spaces;     /* stand for a space */
    const char *line_ends;  /* end a line, except in a table */
    const char *table_rows; /* make one line */
} Format;

static const Format formats[] = {
    {"word/document.xml", "w:t m:t", "w:del w:moveFrom", "w:tab w:noBreakHyphen", "w:p w:br w:cr",
     "w:tr"},
    {"content.xml", "text:p text:h", "text:tracked-changes office:annotation", "text:s text:tab",
     "text:p text:h text:line-break", "table:table-row"},
};

typedef struct {
    const Format *format;
    GString *text;

    /* How many elements of each kind are open. */
    int in_text;
    int in_unseen;
    int in_row;
} Page;

static void count_element(Page *page, const char *name, int change)
{
    page->in_text += sc_span_is_among(sc_span(name), page->format->text) ? change : 0;
    page->in_unseen += sc_span_is_among(sc_span(name), page->format->unseen) ? change : 0;
    page->in_row += sc_span_is_among(sc_span(name), page->format->table_rows) ? change : 0;
}

static void on_start(GMarkupParseContext *context G_GNUC_UNUSED, const char *name,
                     const char **attributes G_GNUC_UNUSED, const char **values G_GNUC_UNUSED,
                     void *page, GError **error G_GNUC_UNUSED)
{
    count_element(page, name, 1);
}

static void on_end(GMarkupParseContext *context G_GNUC_UNUSED, const char *name, void *data,
                   GError **error G_GNUC_UNUSED)
{
    Page *page = data;
    const ScSpan element = sc_span(name);

    count_element(page, name, -1);
    if (page->in_unseen > 0)
        return;
    if (sc_span_is_among(element, page->format->spaces))
        g_string_append_c(page->text, ' ');
    else if (sc_span_is_among(element, page->format->line_ends) ||
             sc_span_is_among(element, page->format->table_rows))
        g_string_append_c(page->text, page->in_row > 0 ? '\t' : '\n');
}

static void on_text(GMarkupParseContext *context G_GNUC_UNUSED, const char *text, gsize length,
                    void *data, GError **error G_GNUC_UNUSED)
{
    Page *page = data;

    if (page->in_text > 0 && page->in_unseen == 0)
        g_string_append_len(page->text, text, (gssize)length);
}

static GString *refuse_size(GError **error)
{
    g_set_error(error, SC_ERROR, SC_ERROR_LIMIT,
                "over the limit of 256 KiB for answers, and of 16 MiB for a whole document");
    return NULL;
}

static GString *read_page(ScZip *zip, const Format *format, GError **error)
{
    static const GMarkupParser parser = {
        .start_element = on_start, .end_element = on_end, .text = on_text};
    g_autoptr(GString) member = sc_zip_read(zip, SC_MAX_DOCUMENT_SIZE, error);

    if (member == NULL)
        return NULL;
    if (member->len > SC_MAX_DOCUMENT_SIZE)
        return refuse_size(error);

    const ScSpan xml = sc_span_drop_mark((ScSpan){member->str, member->len});
    g_autoptr(GString) text = g_string_new(NULL);
    Page page = {.format = format, .text = text};
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&parser, G_MARKUP_TREAT_CDATA_AS_TEXT, &page, NULL);

    if (g_markup_parse_context_parse(context, xml.bytes, (gssize)xml.length, NULL) &&
        g_markup_parse_context_end_parse(context, NULL))
        return g_steal_pointer(&text);
    g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                "a damaged document; save it again, or as plain text (.txt)");
    return NULL;
}

static GString *read_word_processor_file(ScSpan bytes, GError **error)
{
    g_autoptr(ScZip) zip = sc_zip_open_bytes(bytes);
    GError *damage = NULL;

    for (const char *member; (member = sc_zip_next(zip, &damage)) != NULL;) {
        for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
            if (g_str_equal(member, formats[i].member))
                return read_page(zip, &formats[i], error);
        }
    }
    if (damage != NULL)
        g_propagate_error(error, damage);
    else
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                    "not a .docx or .odt document; save the answers as plain text (.txt)");
    return NULL;
}

GString *sc_document_decode(ScSpan bytes, GError **error)
{
    if (!sc_span_starts(bytes, "\xff\xfe") && !sc_span_starts(bytes, "\xfe\xff"))
        return g_string_new_len(bytes.bytes, (gssize)bytes.length);

    const char *encoding = bytes.bytes[0] == '\xff' ? "UTF-16LE" : "UTF-16BE";
    gsize length = 0;
    g_autofree char *text = g_convert(bytes.bytes + 2, (gssize)bytes.length - 2, "UTF-8", encoding,
                                      NULL, &length, NULL);

    if (text != NULL)
        return g_string_new_len(text, (gssize)length);
    g_set_error(error, SC_ERROR, SC_ERROR_INPUT, "damaged UTF-16 text; save it as UTF-8");
    return NULL;
}

GString *sc_document_text(ScSpan bytes, GError **error)
{
    if (bytes.length > SC_MAX_DOCUMENT_SIZE)
        return refuse_size(error);

    g_autoptr(GString) text = sc_span_starts(bytes, "PK\3\4")
                                  ? read_word_processor_file(bytes, error)
                                  : sc_document_decode(bytes, error);

    if (text == NULL || !sc_check_plain_text((ScSpan){text->str, text->len}, error))
        return NULL;
    if (strspn(text->str, " \t\r\n") < text->len)
        return g_steal_pointer(&text);
    g_set_error(error, SC_ERROR, SC_ERROR_INPUT, "there is no text in it; type the answers in");
    return NULL;
}

GString *sc_document_read(const char *path, GError **error)
{
    g_autoptr(GString) bytes = sc_slurp(path, SC_MAX_DOCUMENT_SIZE, error);
    if (bytes == NULL)
        return NULL;

    GString *text = sc_document_text((ScSpan){bytes->str, bytes->len}, error);

    if (text == NULL)
        g_prefix_error(error, "%s: ", path);
    return text;
}
