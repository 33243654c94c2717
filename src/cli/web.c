#include "src/lesson/lesson.h"
#include "src/settings/settings.h"
#include "src/trace/format.h"
#include "src/trace/io/source.h"
#include "src/trace/write/har.h"
#include "src/trace/write/writer.h"
#include "src/util/output.h"
#include "src/util/page-bundle.h"
#include "src/util/secrets.h"

#define PAGE "splaycache.html"

enum { BLOCK = 64 << 10 };

/* The page is looked for where it is built, and then where it is installed. */
static char *read_page(GError **error)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    char *page = NULL;

    if (program != NULL) {
        g_autofree char *folder = g_path_get_dirname(program);

        g_ptr_array_add(paths, g_build_filename(folder, PAGE, NULL));
        g_ptr_array_add(paths, g_build_filename(folder, "..", "share", "splaycache", PAGE, NULL));
    }
    for (const char *const *data = g_get_system_data_dirs(); *data != NULL; data++)
        g_ptr_array_add(paths, g_build_filename(*data, "splaycache", PAGE, NULL));
    for (guint i = 0; i < paths->len; i++) {
        if (g_file_get_contents(paths->pdata[i], &page, NULL, NULL) &&
            strstr(page, SC_BUNDLE_START "[]") != NULL)
            return page;
        g_clear_pointer(&page, g_free);
    }
    g_set_error_literal(error, SC_ERROR, SC_ERROR_IO,
                        "the page has not been built; run `./quickstart web` in splaycache's "
                        "source folder, and then `make -C build install` if you installed it");
    return NULL;
}

/* Writes the records of @batch as CSV, with masks for their secrets and their clients. */
static bool write_rows(const ScSink *sink, ScCatalog *catalog, const ScBatch *batch,
                       ScSecrets *secrets, GError **error)
{
    for (uint32_t i = 0; i < batch->count; i++) {
        ScRecord record = batch->records[i];
        g_autoptr(GString) url =
            sc_secrets_mask_url(secrets, (ScSpan){record.url, record.url_length});
        g_autoptr(GString) client = g_string_new(NULL);
        ScRequest request;

        sc_secrets_append_mask(secrets, client, (ScSpan){record.client, record.client_length});
        record.url = url->str;
        record.url_length = (uint32_t)url->len;
        record.client = client->str;
        record.client_length = (uint32_t)client->len;
        sc_catalog_add(catalog, &record, 1, &request);
        if (!sc_writer_at(0)->write_one(sink, &record, &request, error))
            return false;
    }
    return true;
}

/* Writes what the page needs of the trace at @path, whose unpacked bytes are @whole. All of it is
 * read, so that a mistake in it stops the teacher and not the class. */
static bool write_trace(FILE *file, const char *path, ScSpan whole, GError **error)
{
    g_autoptr(ScReader) reader =
        sc_reader_open((const char *const[]){path, NULL}, &(ScReaderOptions){0}, error);
    g_autoptr(ScBatch) batch = sc_batch_new();
    if (reader == NULL || !sc_reader_read(reader, batch, error))
        return false;

    g_autoptr(ScSecrets) secrets = sc_secrets_new();
    g_autoptr(ScCatalog) catalog = sc_catalog_new(&(ScTraceOptions){.raw_urls = true});
    ScSink sink = {.file = file, .catalog = catalog};
    const ScReaderInfo *info = sc_reader_info(reader);
    const bool is_har = g_str_equal(info->format, sc_format_har.name);
    /* These hold nothing but their requests, and have no URLs. */
    const bool is_bare =
        sc_span_is_among(sc_span(info->format), "oracle-general webcachesim twitter lirs arc");

    if (is_bare)
        fwrite(whole.bytes, 1, whole.length, file);
    else if (!is_har)
        sc_writer_begin(sc_writer_at(0), &sink, info);
    while (batch->count > 0) {
        if (!is_bare && !is_har && !write_rows(&sink, catalog, batch, secrets, error))
            return false;
        if (!sc_reader_read(reader, batch, error))
            return false;
    }
    return !is_har || sc_har_write(file, whole, error);
}

static bool refuse_size(GError **error)
{
    return SC_FAIL(error, SC_ERROR_LIMIT, "over the page's limit of %s; use a part of it",
                   sc_format_bytes(SC_MAX_PAGE_FILE).text);
}

/* Puts in the place of a trace's @bytes the part of them that a class may see. */
static bool strip_trace(const char *path, GByteArray *bytes, GError **error)
{
    g_autofree char *stripped = NULL;
    size_t length = 0;
    FILE *memory = open_memstream(&stripped, &length);
    const bool written =
        write_trace(memory, path, (ScSpan){(const char *)bytes->data, bytes->len}, error);

    fclose(memory);
    if (!written)
        return false;
    if (length > SC_MAX_PAGE_FILE) {
        refuse_size(error);
        return SC_FAIL_AT(error, "%s: ", path);
    }
    g_byte_array_append(g_byte_array_set_size(bytes, 0), (const guint8 *)stripped, (guint)length);
    return true;
}

static bool prepare_file(const char *path, GByteArray *bytes, GError **error)
{
    const ScHead head = {
        path, &(ScReaderOptions){0}, {(const char *)bytes->data, bytes->len}, true};

    if (bytes->len > 0 && (sc_format_history.recognize_head(&head) == SC_MATCH_YES ||
                           sc_format_folder.recognize_head(&head) == SC_MATCH_YES))
        return SC_FAIL(
            error, SC_ERROR_INPUT,
            "%s: the page cannot read an archive or a browser's history; run `splaycache "
            "convert FILE -o trace.csv` and build that in",
            path);
    if (!sc_is_lesson_file(path))
        return strip_trace(path, bytes, error);

    g_autoptr(ScLesson) lesson = sc_lesson_open(path, false, error);

    return lesson != NULL;
}

/* The page has no decompressors, so it is given the bytes unpacked. */
static bool read_unpacked(const char *path, GByteArray *bytes, GError **error)
{
    uint64_t size = 0;
    uint64_t bytes_read = 0;

    if (!sc_source_check(path, &size, error))
        return false;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return SC_FAIL(error, SC_ERROR_INVALID, "only a file can be built in");

    g_autoptr(ScInput) input = sc_source_open(path, NULL, &bytes_read, error);
    char block[BLOCK];

    if (input == NULL || !sc_input_decompress(&input, error))
        return false;
    while (bytes->len <= SC_MAX_PAGE_FILE) {
        const gssize count = sc_input_read(input, block, sizeof block, error);

        if (count <= 0)
            return count == 0;
        g_byte_array_append(bytes, (const guint8 *)block, (guint)count);
    }
    return refuse_size(error);
}

/* In base64, no name and no content can be taken for markup. */
static bool print_file(FILE *file, const char *path, GHashTable *names, GError **error)
{
    g_autofree char *base = g_path_get_basename(path);
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    char *name = sc_text_escape(base, strlen(base), false);

    if (!g_hash_table_add(names, name))
        return SC_FAIL(error, SC_ERROR_INVALID, "two files are named %s; rename one", base);
    if (!read_unpacked(path, bytes, error))
        return SC_FAIL_AT(error, "%s: ", path);
    if (!prepare_file(path, bytes, error))
        return false;

    g_autofree char *name_text = g_base64_encode((const guchar *)name, strlen(name));
    g_autofree char *bytes_text = g_base64_encode(bytes->data, bytes->len);

    fprintf(file, "%s{\"name\":\"%s\",\"bytes\":\"%s\"}", g_hash_table_size(names) > 1 ? "," : "",
            name_text, bytes_text);
    return true;
}

static bool run(ScArgs *args, GError **error)
{
    const char *const *paths = sc_args_operands(args);

    if (!sc_args_has(args, "output"))
        return SC_FAIL(error, SC_ERROR_INVALID, "name the page to write, as in -o class.html");

    g_autofree char *page = read_page(error);
    g_autoptr(ScOutput) output =
        page != NULL ? sc_output_open(sc_args_value(args, "output"), paths, error) : NULL;
    if (output == NULL)
        return false;

    const char *rest = strstr(page, SC_BUNDLE_START "[]") + strlen(SC_BUNDLE_START "[");
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    fwrite(page, 1, (size_t)(rest - page), sc_output_file(output));
    for (const char *const *path = paths; *path != NULL; path++) {
        if (!print_file(sc_output_file(output), *path, names, error))
            return false;
    }
    fputs(rest, sc_output_file(output));
    return sc_output_commit(output, error);
}

static const ScOption options[] = {
    {.name = "output", .letter = 'o', .value = "FILE", .help = "the page to write"},
    {0},
};

const ScCommand sc_command_web = {
    .name = "web",
    .summary = "write the web page, with your own lessons and traces in it",
    .operands = "[FILE...]",
    .example = "web -o class.html week1.lesson visits.csv",
    .details =
        "The page is one file that runs in any browser, with no server. A FILE whose name "
        "ends in .lesson is a lesson, and any other is a trace. Of a trace, only the requests and "
        "their caching headers go in, with masks for passwords, tokens, cookies and clients.",
    .options = {options},
    .run = run,
};
