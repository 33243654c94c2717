#include "src/trace/io/input.h"

enum { MAX_LAYERS = 4 };

typedef struct {
    const char *name;
    const char *signature; /* '?' is any byte */
    ScInput *(*open)(ScInput *below, const char *name);
} Compression;

static const Compression compressions[] = {
    {"gzip", "\x1f\x8b\x08", sc_gzip_input_new},
    {"zstd", "\x28\xb5\x2f\xfd", sc_archive_input_new},
    {"zstd", "?\x2a\x4d\x18", sc_archive_input_new}, /* a skippable frame, as from pzstd */
    {"xz", "\xfd\x37\x7a\x58\x5a", sc_archive_input_new},
    {"bzip2", "BZh?1AY&SY", sc_archive_input_new},
    {"bzip2", "BZh?\x17\x72\x45\x38\x50\x90", sc_archive_input_new}, /* with no blocks */
};

static gssize read_fresh(ScInput *input, char *buffer, size_t room, GError **error)
{
    const gssize count = input->ended ? 0 : input->read(input, buffer, room, error);

    input->ended = count == 0;
    return count;
}

void sc_input_add_ready(ScInput *input, ScSpan bytes)
{
    input->ready = sc_string_add(input->ready != NULL ? input->ready : g_string_new(NULL), bytes);
}

gssize sc_input_read(ScInput *input, char *buffer, size_t room, GError **error)
{
    const size_t count = MIN(room, sc_input_count_ready(input));

    if (count == 0)
        return read_fresh(input, buffer, room, error);
    memcpy(buffer, input->ready->str + input->taken, count);
    input->taken += count;
    if (input->taken == input->ready->len)
        g_string_truncate(input->ready, input->taken = 0);
    return (gssize)count;
}

bool sc_input_wait(ScInput *input, int milliseconds)
{
    if (sc_input_count_ready(input) > 0 || input->ended)
        return true;
    return input->wait == NULL || input->wait(input, milliseconds);
}

void sc_input_free(ScInput *input)
{
    while (input != NULL) {
        ScInput *below = input->below;

        if (input->close != NULL)
            input->close(input);
        if (input->ready != NULL)
            g_string_free(input->ready, true);
        g_free(input);
        input = below;
    }
}

/* Reads no further than the first byte that differs, so that a short line on a pipe is not held
 * back. */
static bool begins_with(ScInput *input, const char *signature, bool *found, GError **error)
{
    *found = false;
    for (size_t i = 0; signature[i] != '\0'; i++) {
        if (i == sc_input_count_ready(input)) {
            char byte;
            const gssize count = read_fresh(input, &byte, 1, error);

            if (count <= 0)
                return count == 0;
            sc_input_add_ready(input, (ScSpan){&byte, 1});
        }
        if (signature[i] != '?' && signature[i] != input->ready->str[input->taken + i])
            return true;
    }
    *found = true;
    return true;
}

bool sc_input_decompress(ScInput **input, GError **error)
{
    for (int layers = 0; layers <= MAX_LAYERS; layers++) {
        bool found = false;

        for (size_t i = 0; !found && i < G_N_ELEMENTS(compressions); i++) {
            if (!begins_with(*input, compressions[i].signature, &found, error))
                return false;
            if (found)
                *input = compressions[i].open(*input, compressions[i].name);
        }
        if (!found)
            return true;
    }
    g_set_error(error, SC_ERROR, SC_ERROR_LIMIT,
                "compressed more times over than the limit of %d; decompress it first", MAX_LAYERS);
    return false;
}

gssize sc_input_damaged(GError **error, const char *name, const char *cause)
{
    g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                "the %s data is truncated or corrupt (%s); get a whole copy of the file", name,
                cause);
    return -1;
}
