#include "src/report/parameters.h"

#include "cache/key.h"
#include "src/util/text.h"
#include "src/util/units.h"

/* Each trial is a pass over the URLs that have a query, so only so many are made. */
enum { MOST_TRIALS = 24, NAME_WIDTH = 40 };

typedef struct {
    const ScUrl *name;   /* NULL for the whole query */
    uint64_t requests;   /* for the URLs that have it */
    uint64_t extra_urls; /* how many fewer distinct URLs there would be without it */
} Split;

struct ScParameterSplits {
    ScUrls *names; /* whose `visits` are the URLs that have each */
    GArray *splits;
    Split whole;
};

static ScSpan query_of(const ScUrl *url)
{
    return sc_key_query((ScSpan){url->text, url->url_length});
}

/* --ignore-query would take these for a list, a wildcard or a keyword. */
static bool can_be_named(ScSpan name)
{
    return name.length > 0 && !sc_span_has(name, ',') && !sc_span_has(name, '*') &&
           !sc_span_has(name, '\0') && !sc_span_is(name, "all");
}

static void count_names(ScUrls *names, ScSpan query)
{
    while (query.length > 0) {
        ScSpan name;

        sc_query_take_parameter(&query, &name);
        if (can_be_named(name))
            sc_urls_intern(names, name.bytes, name.length)->visits++;
    }
}

/* Leaves @name out of each of the @queried URLs, and sees which then equal another of @urls. */
static Split try_without(const ScUrl *name, const GPtrArray *queried, const ScUrls *urls)
{
    g_autoptr(ScUrls) new_keys = sc_urls_new();
    g_autoptr(GString) key = g_string_new(NULL);
    Split split = {.name = name};

    for (guint i = 0; i < queried->len; i++) {
        const ScUrl *url = queried->pdata[i];

        g_string_append_len(g_string_truncate(key, 0), url->text, url->url_length);

        const size_t length =
            sc_key_drop_parameters(key->str, key->len, name != NULL ? name->text : "all");
        if (length == key->len)
            continue;
        split.requests += url->visits;
        split.extra_urls += sc_urls_find(urls, key->str, length) != NULL ||
                            sc_urls_intern(new_keys, key->str, length)->visits++ > 0;
    }
    return split;
}

static int by_extra_urls(const void *first, const void *second)
{
    const Split *a = first;
    const Split *b = second;

    return (a->extra_urls < b->extra_urls) - (a->extra_urls > b->extra_urls);
}

ScParameterSplits *sc_parameter_splits_new(const ScUrls *urls)
{
    ScParameterSplits *splits = g_new(ScParameterSplits, 1);
    g_autoptr(GPtrArray) queried = g_ptr_array_new();

    splits->names = sc_urls_new();
    splits->splits = g_array_new(false, false, sizeof(Split));
    for (uint32_t id = 0; id < sc_urls_count(urls); id++) {
        const ScUrl *url = sc_urls_get(urls, id);

        if (query_of(url).bytes != NULL) {
            g_ptr_array_add(queried, (void *)url);
            count_names(splits->names, query_of(url));
        }
    }

    g_autoptr(GPtrArray) commonest = sc_urls_top(splits->names, MOST_TRIALS);
    for (guint i = 0; i < commonest->len; i++) {
        const Split split = try_without(commonest->pdata[i], queried, urls);

        g_array_append_vals(splits->splits, &split, split.extra_urls > 0);
    }
    g_array_sort(splits->splits, by_extra_urls);
    splits->whole = try_without(NULL, queried, urls);
    return splits;
}

void sc_parameter_splits_free(ScParameterSplits *splits)
{
    sc_urls_free(splits->names);
    g_array_unref(splits->splits);
    g_free(splits);
}

static void print_split(const Split *split, FILE *file)
{
    g_autofree char *name =
        split->name != NULL
            ? sc_text_escape(split->name->text, split->name->length, sc_text_is_ascii_locale())
            : g_strdup("(the whole query)");
    g_autofree char *shortened = sc_text_shorten(name, NAME_WIDTH);

    fprintf(file, "  %13s  %13s  %s\n", sc_format_count(split->extra_urls).text,
            sc_format_count(split->requests).text, shortened);
}

void sc_parameter_splits_print(const ScParameterSplits *splits, uint32_t top, FILE *file)
{
    if (splits->whole.extra_urls == 0 || top == 0)
        return;
    fputs("\nQuery parameters that split requests; --ignore-query NAME leaves one out\n", file);
    fprintf(file, "  %13s  %13s  %s\n", "extra URLs", "requests", "parameter");
    for (guint i = 0; i < MIN(top, splits->splits->len); i++)
        print_split(&g_array_index(splits->splits, Split, i), file);
    print_split(&splits->whole, file);
}

void sc_json_parameter_splits(ScJson *json, const ScParameterSplits *splits, uint32_t top)
{
    sc_json_begin_array(json, "query_parameters");
    for (guint i = 0; i < MIN(top, splits->splits->len); i++) {
        const Split *split = &g_array_index(splits->splits, Split, i);

        sc_json_begin_object(json, NULL);
        sc_json_string(json, "name", split->name->text);
        sc_json_count(json, "extra_urls", split->extra_urls);
        sc_json_count(json, "requests", split->requests);
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
    sc_json_count(json, "extra_urls_from_queries", splits->whole.extra_urls);
}
