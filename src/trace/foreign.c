/* Files that are not traces, and what to tell someone who offers one. */
#include "src/trace/detect.h"

#define UTF_16 "UTF-16 text; save it as UTF-8, or pipe it through `iconv -f UTF-16 -t UTF-8`"
#define PICTURE "a picture, not a trace; give a URL list, a table, a log or a HAR file"
#define UNPACK "; decompress it first, or use gzip, zstd, xz or bzip2"
#define SIGNATURE(text)                                                                            \
    {                                                                                              \
        (text), sizeof(text) - 1                                                                   \
    }

typedef struct {
    ScSpan signature;
    const char *kind;
    size_t offset;
} Foreign;

static const Foreign foreign[] = {
    {SIGNATURE("\xff\xfe\0\0"),
     .kind = "UTF-32 text; save it as UTF-8, or pipe it through `iconv -f UTF-32 -t UTF-8`"},
    {SIGNATURE("\xff\xfe"), .kind = UTF_16},
    {SIGNATURE("\xfe\xff"), .kind = UTF_16},
    {SIGNATURE("PK\3\4"),
     .kind = "a spreadsheet or a zip archive; save the sheet as CSV, or unzip the archive and "
             "name its files"},
    {SIGNATURE("\xd0\xcf\x11\xe0"),
     .kind = "a spreadsheet or another Office document; save it as CSV"},
    {SIGNATURE("ustar"), .offset = 257, .kind = "a tar archive; unpack it and name its files"},
    {SIGNATURE("7z\xbc\xaf"), .kind = "a 7z archive; unpack it and name its files"},
    {SIGNATURE("Rar!\x1a"), .kind = "a RAR archive; unpack it and name its files"},
    {SIGNATURE("\x04\x22\x4d\x18"), .kind = "compressed with lz4" UNPACK},
    {SIGNATURE("\x1f\x9d"), .kind = "compressed with compress (.Z)" UNPACK},
    {SIGNATURE("\x89PNG"), .kind = PICTURE},
    {SIGNATURE("\xff\xd8\xff"), .kind = PICTURE},
    {SIGNATURE("GIF87a"), .kind = PICTURE},
    {SIGNATURE("GIF89a"), .kind = PICTURE},
    {SIGNATURE("%PDF-"), .kind = "a PDF document; save its URLs as plain text, one a line"},
    {SIGNATURE("{\\rtf"), .kind = "a rich text document; save it as plain text"},
    {SIGNATURE("PAR1\x15"), .kind = "a Parquet table; export it as CSV"},
};

/* Text in UTF-16 with no mark: ASCII with a NUL beside each letter. */
static bool has_alternate_nuls(ScSpan head)
{
    return head.length >= 4 && (head.bytes[0] == '\0') != (head.bytes[1] == '\0') &&
           (head.bytes[0] == '\0') == (head.bytes[2] == '\0') &&
           (head.bytes[1] == '\0') == (head.bytes[3] == '\0') &&
           g_ascii_isprint(head.bytes[0] | head.bytes[1]) &&
           g_ascii_isprint(head.bytes[2] | head.bytes[3]);
}

const char *sc_foreign_kind(ScSpan head)
{
    for (size_t i = 0; i < G_N_ELEMENTS(foreign); i++) {
        const Foreign *row = &foreign[i];

        /* A signature further in could be chance, unless the file is binary anyway. */
        if (head.length >= row->offset + row->signature.length &&
            sc_span_equal((ScSpan){head.bytes + row->offset, row->signature.length},
                          row->signature) &&
            (row->offset == 0 || sc_span_has((ScSpan){head.bytes, row->offset}, '\0')))
            return row->kind;
    }
    return has_alternate_nuls(head) ? "UTF-16 text; save it as UTF-8, or pipe it through `iconv -f "
                                      "UTF-16LE -t UTF-8` (or UTF-16BE)"
                                    : NULL;
}

const char *sc_foreign_text_kind(ScSpan line)
{
    const ScSpan text = sc_span_trim(line);
    const ScSpan rest = sc_span_trim(sc_span_after(text, 1));

    if (text.bytes[0] == '<' && !sc_span_is_url(rest))
        return "HTML or XML; take its URLs out into a list, one a line";
    if (text.bytes[0] == '[' && (rest.length == 0 || rest.bytes[0] == '{' || rest.bytes[0] == '"' ||
                                 rest.bytes[0] == '[' || rest.bytes[0] == ']'))
        return "a JSON array; put each item on a line of its own with `jq -rc '.[]'`";
    if (text.bytes[0] == '{' && rest.length == 0)
        return "JSON, but not HAR (it has no log.entries) or JSON Lines; put each request on a "
               "line of its own, as `jq -c` does";
    return NULL;
}
