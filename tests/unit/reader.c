#include "src/trace/parse.h"
#include "tests/unit/harness.h"

#include <inttypes.h>
#include <unistd.h>

static const char *const samples[] = {
    "\xef\xbb\xbf# visits\r\nurl\r\n/a\r\n\r\n\"/b,c\"\r17\nnot a url\n/a",
    "Title\r\n\r\ntime;url;size\r\n1;/a;1234\r\n2;\"/b\r\n\r\nc\";2\r\n3;\"/d;3\r\n4;\"/"
    "e\";4\r\nx",
    "13/01/2024\tGET\t/a\n01/02/2024\tPOST\t/b\n01/02/2024\tGET\t\"/c\n",
    "a.example ::1 - - [01/Mar/2024:11:00:00 +0100] \"GET /a b HTTP/1.1\" 200 1 \"-\" \"x\"\r\n-\n",
    "1709287200.250   43 ::1 TCP_MISS/200 509 GET http://a.example/ - HIER_DIRECT/::2 text/plain\n",
    "#Date: 2024-03-01\n#Fields: time cs-uri-stem cs-uri-query\n10:00:00 /a x\n10:00:01\t/b\t-\n",
    "{\"ts\":1.5,\"request\":{\"host\":\"a.example\",\"uri\":\"/"
    "\\u00e9\"},\"size\":1}\n{\"url\":\n",
    "\xef\xbb\xbf {\"log\":{\"entries\":[{\"startedDateTime\":\"2024-03-01T10:00:00Z\",\"request\":"
    "{\"method\":\"GET\",\"url\":\"http://a.example/\"},\"response\":{\"status\":200}}]}}",
    "2024-03-01T10:00:00.1Z stdout P {\"url\":\r\n2024-03-01T10:00:00.2Z stdout F \"/a\"}\n",
    "{\"records\":[{\"time\":3,\"url\":\"/a\"},{\"time\":2,\"url\":\"/"
    "b\"},{\"time\":1,\"url\":7}]}",
};

/* Hands out its bytes a few at a time, with never a pause. */
typedef struct {
    ScInput input;
    ScSpan rest;
    size_t step;
} Trickle;

static gssize trickle(ScInput *input, char *buffer, size_t room, GError **error G_GNUC_UNUSED)
{
    Trickle *self = (Trickle *)input;
    const size_t count = MIN(MIN(room, self->step), self->rest.length);

    memcpy(buffer, self->rest.bytes, count);
    self->rest = sc_span_after(self->rest, count);
    return (gssize)count;
}

static void append_batch(GString *story, const ScBatch *batch)
{
    for (const ScRecord *at = batch->records; at < batch->records + batch->count; at++)
        g_string_append_printf(story, "%.*s|%.*s|%" PRId64 "|%" PRId64 "\n", (int)at->url_length,
                               at->url, (int)at->client_length,
                               at->client_length > 0 ? at->client : "", at->size, at->time);
}

/* All that reading @text gives: an error, or else its format, records and warnings. */
static char *read_with(ScReaderOptions options, ScSpan text, size_t step)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ScBatch) batch = sc_batch_new();
    Trickle *input = g_new(Trickle, 1);
    ScFindings findings;

    *input = (Trickle){.input = {.read = trickle}, .rest = text, .step = step};
    sc_findings_init(&findings);

    g_autoptr(ScTraceFile) file = sc_file_open("t", &input->input, &options, &findings, &error);
    GString *story = g_string_new(file != NULL ? file->format->name : "");
    for (; file != NULL && sc_file_read(file, batch, &error) && batch->count > 0; batch->count = 0)
        append_batch(story, batch);
    for (guint i = 0; i < findings.info.warnings->len; i++)
        g_string_append_printf(story, "%s\n", (char *)findings.info.warnings->pdata[i]);
    if (error != NULL)
        g_string_printf(story, "error: %s", error->message);
    sc_findings_clear(&findings);
    return g_string_free(story, false);
}

static char *read_in_steps(ScSpan text, size_t step)
{
    return read_with((ScReaderOptions){0}, text, step);
}

static bool reads_alike_in_any_steps(ScSpan text)
{
    g_autofree char *whole = read_in_steps(text, SIZE_MAX);
    g_autofree char *by_bytes = read_in_steps(text, 1);
    g_autofree char *by_sevens = read_in_steps(text, 7);

    return EXPECT_STR(by_bytes, whole) && EXPECT_STR(by_sevens, whole);
}

TEST(reader, each_sample_is_read_in_its_format)
{
    static const char *const formats[] = {"urls", "csv",   "csv", "clf",   "squid",
                                          "w3c",  "jsonl", "har", "jsonl", "json"};

    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autofree char *story = read_in_steps(sc_span(samples[i]), SIZE_MAX);

        story[strlen(formats[i])] = '\0';
        EXPECT_STR(story, formats[i]);
    }
}

/* Detection buffers a small file whole, so only the rows after many others meet a chunk's end. */
TEST(reader, chunks_do_not_matter_past_the_first_lines)
{
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autoptr(GString) text = g_string_new(NULL);

        for (int copy = 0; copy < 120; copy++)
            g_string_append_printf(text, "%s\r\n", sc_span_drop_mark(sc_span(samples[i])).bytes);
        reads_alike_in_any_steps((ScSpan){text->str, text->len});
    }
}

TEST(reader, chunks_do_not_matter_in_damaged_files)
{
    static const char bytes[] = "\r\n\",;\t #{}[]\\/:-0\xff\0";
    g_autoptr(GRand) random = g_rand_new_with_seed(3);

    for (size_t round = 0; round < 400; round++) {
        g_autoptr(GString) text = g_string_new(samples[round % G_N_ELEMENTS(samples)]);

        for (int edit = 0; edit < 3; edit++) {
            const int at = g_rand_int_range(random, 0, (int)text->len);

            g_string_erase(text, at, g_rand_int_range(random, 0, 2));
            g_string_insert_c(text, at, bytes[g_rand_int_range(random, 0, sizeof bytes - 1)]);
        }
        if (!reads_alike_in_any_steps((ScSpan){text->str, text->len}))
            return;
    }
}

/* The tuned loop for simple rows runs unless the note is a column that is read, such as X-Cache. */
TEST(reader, simple_rows_are_read_as_any_others)
{
    static const char *const headers[] = {"url,note,size", "note;url;size;time", "size\tnote\turl"};
    static const char *const ends[] = {"\n", "\r\n", "\r"};
    static const char bytes[] = "\r\n\",;\t #/.-0h\xff\0";
    g_autoptr(GRand) random = g_rand_new_with_seed(5);

    for (int round = 0; round < 90; round++) {
        g_autoptr(GString) text = g_string_new(headers[round % 3]);
        const char *end = ends[round / 3 % 3];

        for (int row = 0; row < 5000; row++) {
            g_autofree char *url = g_strdup_printf("%s/%0*d", row % 3 ? "http://a.example" : "",
                                                   g_rand_int_range(random, 1, 90), row);
            const int start = (int)text->len;

            if (round % 3 == 0)
                g_string_append_printf(text, "%s%s,x,%d", end, url, row % 999);
            else if (round % 3 == 1)
                g_string_append_printf(text, "%s;%s;%d;%d.%0*d", end, url, row % 999, row,
                                       row % 4 + 1, row % 7);
            else
                g_string_append_printf(text, "%s%d\tx\t%s", end, row % 999, url);
            if (row > 200 && g_rand_int_range(random, 0, 40) == 0) {
                const int at = g_rand_int_range(random, start, (int)text->len);

                g_string_insert_c(text, g_rand_boolean(random) ? at : -1,
                                  bytes[g_rand_int_range(random, 0, sizeof bytes - 1)]);
            }
        }

        g_autofree char *tuned =
            read_in_steps((ScSpan){text->str, text->len}, round % 2 ? SIZE_MAX : 1000);
        g_string_replace(text, "note", "xcache", 1);

        g_autofree char *plain = read_in_steps((ScSpan){text->str, text->len}, SIZE_MAX);
        if (!EXPECT_EQ(strlen(plain) > 10000, true) || !EXPECT_EQ(strcmp(tuned, plain), 0))
            return;
    }
}

/* Each record's TTL in seconds and what the real cache did, as in "60 hit, 0 ?". */
static char *read_lifetimes(const char *text, const char *log_format)
{
    static const char *const words[] = {"?", "hit", "miss"};
    const ScReaderOptions options = {.log_format = log_format};
    g_autoptr(ScBatch) batch = sc_batch_new();
    Trickle *input = g_new(Trickle, 1);
    GString *story = g_string_new(NULL);
    ScFindings findings;

    *input = (Trickle){.input = {.read = trickle}, .rest = sc_span(text), .step = SIZE_MAX};
    sc_findings_init(&findings);

    g_autoptr(ScTraceFile) file = sc_file_open("t", &input->input, &options, &findings, NULL);
    for (; file != NULL && sc_file_read(file, batch, NULL) && batch->count > 0; batch->count = 0)
        for (const ScRecord *at = batch->records; at < batch->records + batch->count; at++)
            g_string_append_printf(story, "%g %s, ", (double)at->ttl / G_USEC_PER_SEC,
                                   words[at->observed]);
    g_string_append_printf(story, "%s%s", findings.info.has_ttls ? "T" : "",
                           findings.info.has_observed ? "O" : "");
    sc_findings_clear(&findings);
    return g_string_free(story, false);
}

TEST(reader, lifetimes_and_what_the_real_cache_did)
{
    static const char *const cases[][3] = {
        {"url,ttl,cache_status\n/a,60,HIT\n/b,,EXPIRED\n/c,0.5,-\n", "60 hit, 0 miss, 0.5 ?, TO"},
        {"url,ttl (ms)\n/a,1500\n", "1.5 ?, T"},
        {"{\"ClientRequestURI\":\"/a\",\"CacheCacheStatus\":\"stale\"}\n", "0 hit, O"},
        {"#Fields: cs-uri-stem x-edge-result-type\n/a Hit\n/a RefreshHit\n/a Error\n",
         "0 hit, 0 miss, 0 ?, O"},
        {"1 1 ::1 TCP_MEM_HIT/200 5 GET /a - HIER_NONE/- -\n2 1 ::1 TCP_MISS/200 5 GET /a - A/- "
         "-\n",
         "0 hit, 0 miss, O"},
        {"0,a,1,1,1,get,0\n1,a,1,1,1,set,90\n2,a,1,1,1,get,0\n3,b,1,1,1,get,0\n",
         "0 ?, 90 ?, 0 ?, T"},
        {"/a MISS\n/a HIT\n/a \n", "0 miss, 0 hit, 0 ?, O", "$request_uri $upstream_cache_status"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *story = read_lifetimes(cases[i][0], cases[i][2]);

        EXPECT_STR(story, cases[i][1]);
    }
}

static ScReader *open_descriptor(int fd)
{
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", fd);

    return sc_reader_open((const char *const[]){path, NULL}, &(ScReaderOptions){0}, NULL);
}

TEST(reader, earlier_batches_stay_valid)
{
    enum { KEYS = 100000 };
    g_autoptr(GPtrArray) batches = g_ptr_array_new_with_free_func((GDestroyNotify)sc_batch_free);
    FILE *file = tmpfile();
    uint64_t next = 0;

    for (int key = 0; key < KEYS; key++)
        fprintf(file, "%d\n", key);
    fflush(file);

    ScReader *reader = open_descriptor(fileno(file));
    for (uint32_t count = 1; count > 0;) {
        ScBatch *batch = sc_batch_new();

        g_ptr_array_add(batches, batch);
        CU_ASSERT(sc_reader_read(reader, batch, NULL));
        count = batch->count;
    }
    sc_reader_free(reader);
    fclose(file);
    for (guint i = 0; i < batches->len; i++) {
        const ScBatch *batch = batches->pdata[i];

        for (uint32_t j = 0; j < batch->count; j++)
            next += strtoull(batch->records[j].url, NULL, 10) == next;
    }
    EXPECT_EQ(next, KEYS);
}

static void *cancel(void *reader)
{
    sc_reader_cancel(reader);
    return NULL;
}

TEST(reader, cancelling_ends_a_wait)
{
    g_autoptr(ScBatch) batch = sc_batch_new();
    int ends[2];

    CU_ASSERT_FATAL(pipe(ends) == 0 && write(ends[1], "/a\n/unfinished", 14) == 14);

    g_autoptr(ScReader) reader = open_descriptor(ends[0]);
    CU_ASSERT(sc_reader_read(reader, batch, NULL));
    EXPECT_EQ(batch->count, 1);

    GThread *thread = g_thread_new("cancel", cancel, reader);
    CU_ASSERT(sc_reader_read(reader, batch, NULL));
    EXPECT_EQ(batch->count, 0);
    g_thread_join(thread);
    close(ends[0]);
    close(ends[1]);
}
