/* Which query parameters split the most requests for one thing among several keys. */
#include "cache/key.h"
#include "src/report/trace.h"

/* Each trial is a pass over the URLs that have a query, so only so many are made. */
enum { MOST_TRIALS = 24 };

typedef struct {
    const ScUrl *name;   /* NULL for the whole query */
    uint64_t requests;   /* for the URLs that have it */
    uint64_t extra_urls; /* how many fewer distinct URLs there would be without it */
} Split;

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

/* Those of @urls that have a query. Each of @names gets a visit for each of them that has it. */
static GPtrArray *find_queried(const ScUrls *urls, ScUrls *names)
{
    GPtrArray *queried = g_ptr_array_new();

    for (uint32_t id = 0; id < sc_urls_count(urls); id++) {
        const ScUrl *url = sc_urls_get(urls, id);

        if (query_of(url).bytes != NULL) {
            g_ptr_array_add(queried, (void *)url);
            count_names(names, query_of(url));
        }
    }
    return queried;
}

static void add_row(ScTable *table, const Split *split)
{
    sc_table_cell(table, sc_format_count(split->extra_urls).text);
    sc_table_cell(table, sc_format_count(split->requests).text);
    sc_table_cell(table, split->name != NULL ? split->name->text : "(the whole query)");
}

void sc_report_query_parameters(ScReport *report, const ScUrls *urls, uint32_t count)
{
    g_autoptr(ScUrls) names = sc_urls_new();
    g_autoptr(GPtrArray) queried = find_queried(urls, names);
    g_autoptr(GPtrArray) commonest = sc_urls_top(names, MOST_TRIALS);
    g_autoptr(GArray) splits = g_array_new(false, false, sizeof(Split));
    g_autoptr(ScTable) table = sc_table_new();
    const Split whole = try_without(NULL, queried, urls);
    ScJson *json = sc_report_json(report);

    for (guint i = 0; i < commonest->len; i++) {
        const Split split = try_without(commonest->pdata[i], queried, urls);

        g_array_append_vals(splits, &split, split.extra_urls > 0);
    }
    g_array_sort(splits, by_extra_urls);

    sc_table_column(table, "extra URLs", SC_ALIGN_RIGHT);
    sc_table_column(table, "requests", SC_ALIGN_RIGHT);
    sc_table_column(table, "parameter", SC_ALIGN_URL);
    sc_json_begin_array(json, "query_parameters");
    for (guint i = 0; i < MIN(count, splits->len); i++) {
        const Split *split = &g_array_index(splits, Split, i);

        add_row(table, split);
        sc_json_begin_object(json, NULL);
        sc_json_string(json, "name", split->name->text);
        sc_json_count(json, "extra_urls", split->extra_urls);
        sc_json_count(json, "requests", split->requests);
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
    sc_json_count(json, "extra_urls_from_queries", whole.extra_urls);
    if (whole.extra_urls == 0 || count == 0)
        return;
    add_row(table, &whole);
    sc_report_section(report, "Query parameters that split requests");
    sc_report_table(report, g_steal_pointer(&table));
    sc_report_note(report, "--ignore-query NAME leaves one out.");
}
