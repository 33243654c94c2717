#include "src/lesson/lesson.h"
#include "src/settings/settings.h"
#include "src/trace/format.h"
#include "src/trace/io/source.h"
#include "src/util/output.h"
#include "src/web/bundle.h"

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

/* Reads all of a trace, so that a mistake in it stops the teacher and not the class. */
static bool check_trace(const char *path, GError **error)
{
    g_autoptr(ScReader) reader =
        sc_reader_open((const char *const[]){path, NULL}, &(ScReaderOptions){0}, error);
    g_autoptr(ScBatch) batch = sc_batch_new();

    do {
        if (reader == NULL || !sc_reader_read(reader, batch, error))
            return false;
    } while (batch->count > 0);

    const ScReaderInfo *info = sc_reader_info(reader);

    if (info->has_headers || info->has_clients)
        sc_warn("%s: whoever has the page can read this whole file, with its %s", path,
                info->has_headers ? "headers and any cookies" : "clients' names or addresses");
    return true;
}

static bool check_file(const char *path, const GByteArray *bytes, GError **error)
{
    const ScHead head = {
        path, &(ScReaderOptions){0}, {(const char *)bytes->data, bytes->len}, true};

    if (bytes->len > 0 && (sc_format_history.recognize_head(&head) == SC_MATCH_YES ||
                           sc_format_folder.recognize_head(&head) == SC_MATCH_YES)) {
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                    "%s: the page cannot read an archive or a browser's history; run `splaycache "
                    "convert FILE -o trace.csv` and build that in",
                    path);
        return false;
    }
    if (!sc_is_lesson_file(path))
        return check_trace(path, error);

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
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID, "only a file can be built in");
        return false;
    }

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
    g_set_error(error, SC_ERROR, SC_ERROR_LIMIT, "over the page's limit of %s; use a part of it",
                sc_format_bytes(SC_MAX_PAGE_FILE).text);
    return false;
}

/* In base64, no name and no content can be taken for markup. */
static bool print_file(FILE *file, const char *path, GHashTable *names, GError **error)
{
    g_autofree char *base = g_path_get_basename(path);
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    char *name = sc_text_escape(base, strlen(base), false);

    if (!g_hash_table_add(names, name)) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID, "two files are named %s; rename one", base);
        return false;
    }
    if (!read_unpacked(path, bytes, error)) {
        g_prefix_error(error, "%s: ", path);
        return false;
    }
    if (!check_file(path, bytes, error))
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

    if (!sc_args_has(args, "output")) {
        g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID,
                            "name the page to write, as in -o class.html");
        return false;
    }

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
    .details = "The page is one file that runs in any browser, with no server. A FILE whose name "
               "ends in .lesson is a lesson, and any other is a trace.",
    .options = {options},
    .run = run,
};
