#include "filter/container.h"

#include "filter/error.h"
#include "filter/hash.h"

#include <inttypes.h>

enum { WORD = 8, BLOCK = 1 << 16, FORMAT_VERSION = 1 };
enum { AT_MAGIC, AT_VERSION, AT_LENGTH, AT_SEED, HEADER_WORDS };

/* As in PNG: a first byte that is not text, and a line end that a text-mode copy would change. */
static const struct {
    char magic[WORD + 1];
    const char *name;
} kinds[] = {
    [SC_CONTAINER_FILTER] = {"\x89SCBF\r\n\x1a", "a filter"},
    [SC_CONTAINER_IBLT] = {"\x89SCIT\r\n\x1a", "an IBLT"},
};

struct ScWordWriter {
    FILE *file;
    uint64_t checksum;
    size_t used;
    uint8_t block[BLOCK];
};

/* Block by block, so that a file of any size can be summed as it is written. */
static uint64_t add_to_checksum(uint64_t checksum, const uint8_t *bytes, size_t length)
{
    for (size_t at = 0; at < length; at += BLOCK) {
        const ScHash hash = sc_hash(SC_HASH_MURMUR3, bytes + at, MIN(BLOCK, length - at), 0);

        checksum = sc_hash_mix(checksum + hash.h1);
    }
    return checksum;
}

static uint64_t word_at(const uint8_t *bytes, uint64_t index)
{
    uint64_t word;

    memcpy(&word, bytes + index * WORD, WORD);
    return GUINT64_FROM_LE(word);
}

static bool begins_as(ScContainerKind kind, const void *bytes, size_t length)
{
    return length > 0 && memcmp(bytes, kinds[kind].magic, MIN(length, WORD)) == 0;
}

bool sc_container_sniff(const void *bytes, size_t length)
{
    return begins_as(SC_CONTAINER_FILTER, bytes, length) ||
           begins_as(SC_CONTAINER_IBLT, bytes, length);
}

bool sc_container_refuse(const char *part, GError **error)
{
    return SC_FAIL(error, SC_ERROR_INPUT,
                   "damaged (bad %s); restore it from a copy or make it again", part);
}

static bool check_kind(ScContainerKind kind, const void *bytes, size_t length, GError **error)
{
    const ScContainerKind other =
        kind == SC_CONTAINER_FILTER ? SC_CONTAINER_IBLT : SC_CONTAINER_FILTER;

    if (begins_as(kind, bytes, length))
        return true;
    if (length == 0)
        return SC_FAIL(error, SC_ERROR_INPUT,
                       "empty or truncated, so not %s file; remove it to start anew",
                       kinds[kind].name);
    if (begins_as(other, bytes, length))
        return SC_FAIL(error, SC_ERROR_INPUT, "%s file, not %s file", kinds[other].name,
                       kinds[kind].name);
    return SC_FAIL(error, SC_ERROR_INPUT, "not %s file, or its first bytes are damaged",
                   kinds[kind].name);
}

bool sc_container_open(ScWordReader *reader, ScContainerKind kind, const void *bytes, size_t length,
                       GError **error)
{
    if (!check_kind(kind, bytes, length, error))
        return false;
    if (length >= (size_t)(AT_VERSION + 1) * WORD && word_at(bytes, AT_VERSION) > FORMAT_VERSION)
        return SC_FAIL(error, SC_ERROR_INPUT,
                       "format version %" PRIu64 " is newer than the version %d that this program "
                       "reads (or the file is damaged); upgrade splaycache",
                       word_at(bytes, AT_VERSION), FORMAT_VERSION);
    if (length < (size_t)(HEADER_WORDS + 1) * WORD)
        return SC_FAIL(error, SC_ERROR_INPUT,
                       "truncated within its header; restore it from a copy");

    const uint64_t stated = word_at(bytes, AT_LENGTH);
    if (length < stated)
        return SC_FAIL(error, SC_ERROR_INPUT,
                       "truncated to %zu of its %" PRIu64 " bytes; restore it from a copy", length,
                       stated);
    if (length > stated || length % WORD != 0)
        return sc_container_refuse("length", error);
    if (add_to_checksum(0, bytes, length - WORD) != word_at(bytes, length / WORD - 1))
        return sc_container_refuse("checksum", error);
    if (word_at(bytes, AT_VERSION) == 0 || word_at(bytes, AT_SEED) > UINT32_MAX)
        return sc_container_refuse("header", error);

    *reader = (ScWordReader){.next = (const uint8_t *)bytes + HEADER_WORDS * WORD,
                             .left = length / WORD - HEADER_WORDS - 1,
                             .seed = (uint32_t)word_at(bytes, AT_SEED)};
    return true;
}

static const uint8_t *take(ScWordReader *reader, uint64_t words)
{
    const uint8_t *start = reader->next;

    if (words > reader->left)
        return NULL;
    reader->next += words * WORD;
    reader->left -= words;
    return start;
}

bool sc_container_take_words(ScWordReader *reader, uint64_t *words, uint64_t count)
{
    const uint8_t *start = take(reader, count);

    if (start == NULL)
        return false;
    for (uint64_t i = 0; i < count; i++)
        words[i] = word_at(start, i);
    return true;
}

bool sc_container_take_bytes(ScWordReader *reader, uint8_t *bytes, uint64_t count)
{
    const uint8_t *start = take(reader, (count + WORD - 1) / WORD);

    if (start == NULL)
        return false;
    memcpy(bytes, start, count);
    return true;
}

static void flush(ScWordWriter *writer)
{
    writer->checksum = add_to_checksum(writer->checksum, writer->block, writer->used);
    fwrite(writer->block, 1, writer->used, writer->file);
    writer->used = 0;
}

static void put_word(ScWordWriter *writer, const void *bytes)
{
    memcpy(writer->block + writer->used, bytes, WORD);
    writer->used += WORD;
    if (writer->used == BLOCK)
        flush(writer);
}

void sc_container_put_words(ScWordWriter *writer, const uint64_t *words, uint64_t count)
{
    for (uint64_t i = 0; i < count; i++)
        put_word(writer, &(uint64_t){GUINT64_TO_LE(words[i])});
}

void sc_container_put_bytes(ScWordWriter *writer, const uint8_t *bytes, uint64_t count)
{
    uint8_t last[WORD] = {0};

    for (; count >= WORD; count -= WORD, bytes += WORD)
        put_word(writer, bytes);
    if (count > 0)
        put_word(writer, memcpy(last, bytes, count));
}

ScWordWriter *sc_container_begin(FILE *file, ScContainerKind kind, uint32_t seed,
                                 uint64_t body_words)
{
    ScWordWriter *writer = g_new0(ScWordWriter, 1);
    const uint64_t header[HEADER_WORDS] = {
        [AT_MAGIC] = word_at((const uint8_t *)kinds[kind].magic, 0),
        [AT_VERSION] = FORMAT_VERSION,
        [AT_LENGTH] = (HEADER_WORDS + body_words + 1) * WORD,
        [AT_SEED] = seed,
    };

    writer->file = file;
    sc_container_put_words(writer, header, HEADER_WORDS);
    return writer;
}

void sc_container_end(ScWordWriter *writer)
{
    flush(writer);
    fwrite(&(uint64_t){GUINT64_TO_LE(writer->checksum)}, WORD, 1, writer->file);
    g_free(writer);
}
