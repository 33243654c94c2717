#include "src/util/json.h"

#include "src/util/text.h"
#include "src/util/units.h"

#include <inttypes.h>
#include <math.h>
#include <yajl/yajl_gen.h>

struct ScJson {
    yajl_gen generator;
};

static void print(void *file, const char *text, size_t length)
{
    fwrite(text, 1, length, file);
}

ScJson *sc_json_new(FILE *file)
{
    ScJson *json = g_new(ScJson, 1);

    json->generator = yajl_gen_alloc(NULL);
    yajl_gen_config(json->generator, yajl_gen_beautify, 1);
    yajl_gen_config(json->generator, yajl_gen_indent_string, "  ");
    if (file != NULL)
        yajl_gen_config(json->generator, yajl_gen_print_callback, print, file);
    return json;
}

void sc_json_print(const ScJson *json, FILE *file)
{
    const unsigned char *text;
    size_t length;

    if (yajl_gen_get_buf(json->generator, &text, &length) == yajl_gen_status_ok)
        fwrite(text, 1, length, file);
}

void sc_json_free(ScJson *json)
{
    yajl_gen_free(json->generator);
    g_free(json);
}

static void write_string(yajl_gen generator, const char *text)
{
    g_autofree char *escaped = sc_text_escape(text, strlen(text), false);

    yajl_gen_string(generator, (const unsigned char *)escaped, strlen(escaped));
}

static yajl_gen member(ScJson *json, const char *key)
{
    if (key != NULL)
        write_string(json->generator, key);
    return json->generator;
}

void sc_json_begin_object(ScJson *json, const char *key)
{
    yajl_gen_map_open(member(json, key));
}

void sc_json_end_object(ScJson *json)
{
    yajl_gen_map_close(json->generator);
}

void sc_json_begin_array(ScJson *json, const char *key)
{
    yajl_gen_array_open(member(json, key));
}

void sc_json_end_array(ScJson *json)
{
    yajl_gen_array_close(json->generator);
}

void sc_json_string(ScJson *json, const char *key, const char *text)
{
    if (text != NULL)
        write_string(member(json, key), text);
    else
        yajl_gen_null(member(json, key));
}

void sc_json_integer(ScJson *json, const char *key, int64_t integer)
{
    yajl_gen_integer(member(json, key), integer);
}

/* We format numbers ourselves: yajl's integers are signed, and it prints doubles to twenty digits.
 */

void sc_json_count(ScJson *json, const char *key, uint64_t count)
{
    char text[24];

    yajl_gen_number(member(json, key), text, (size_t)sprintf(text, "%" PRIu64, count));
}

void sc_json_number(ScJson *json, const char *key, double number)
{
    const ScLabel label = sc_format_exact(number);

    if (isfinite(number))
        yajl_gen_number(member(json, key), label.text, strlen(label.text));
    else
        yajl_gen_null(member(json, key));
}

void sc_json_bool(ScJson *json, const char *key, bool value)
{
    yajl_gen_bool(member(json, key), value);
}

void sc_json_lines(ScJson *json, const char *key, const char *text)
{
    yajl_gen_string(member(json, key), (const unsigned char *)text, strlen(text));
}
