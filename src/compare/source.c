#include "src/compare/source.h"

#include "src/report/summary.h"

enum { BLOCK = 256 };

ScSource *sc_source_read(const char *const *paths, const ScGrid *grid, bool in_full, GError **error)
{
    g_autoptr(GArray) cells = sc_grid_cells(grid, error);

    if (cells == NULL)
        return NULL;

    ScTraceOptions options = sc_settings_trace(&g_array_index(cells, ScGridCell, 0).settings);
    uint32_t needs = 0;

    for (guint i = 0; i < cells->len; i++) {
        const ScSettings *settings = &g_array_index(cells, ScGridCell, i).settings;

        options.needs_sizes |= sc_settings_trace(settings).needs_sizes;
        needs |= settings->cache.policy.policy->needs;
    }
    options.reader.skip_times = !in_full && !options.reader.http && !(needs & SC_NEEDS_TIME);

    g_autoptr(ScSource) source = g_new0(ScSource, 1);

    source->name = g_strjoinv(", ", (char **)paths);
    source->per_client = grid->base.cache.per_client;
    source->catalog = sc_catalog_new(options.raw_urls);
    source->catalog->skip_clients = !in_full && !source->per_client;
    source->recording = sc_recording_new(source->catalog);
    source->stream = sc_stream_open(paths, &options, source->catalog, error);
    if (source->stream == NULL ||
        !sc_recording_append_stream(source->recording, source->stream, error))
        return NULL;

    /* sc_source_everything() looks ahead too. */
    if ((needs & SC_NEEDS_FUTURE) || grid->values[SC_VARY_CAPACITY] == NULL)
        sc_recording_foresee(source->recording, source->per_client);
    return g_steal_pointer(&source);
}

void sc_source_free(ScSource *source)
{
    g_clear_pointer(&source->stream, sc_stream_free);
    sc_recording_free(source->recording);
    sc_catalog_free(source->catalog);
    g_free(source->name);
    g_free(source);
}

/* Each of a cache's URLs has exactly one request with none to follow. */
ScCapacity sc_source_everything(const ScSource *source, bool in_bytes)
{
    g_autofree uint64_t *sums = g_new0(uint64_t, sc_urls_count(source->catalog->clients) + 1);
    ScCapacity everything = {.in_bytes = in_bytes};
    ScRequest block[BLOCK];
    size_t count;

    for (uint64_t at = 0; (count = sc_recording_read(source->recording, at, block, BLOCK)) > 0;
         at += count) {
        for (const ScRequest *request = block; request < block + count; request++) {
            uint64_t *sum = &sums[source->per_client ? request->client : 0];

            if (request->next == SC_NEVER)
                *sum += in_bytes ? request->size : 1;
            everything.amount = MAX(everything.amount, *sum);
        }
    }
    return everything;
}

static void append_count(GString *text, const char *before, uint64_t count, const char *noun)
{
    g_string_append_printf(text, "%s%s %s%s", before, sc_format_count(count).text, noun,
                           count == 1 ? "" : "s");
}

char *sc_source_describe(const ScSource *source)
{
    g_autofree char *name = sc_text_escape(source->name, strlen(source->name), false);
    g_autofree char *shortened = sc_text_shorten(name, 60);
    GString *text = g_string_new(strcmp(name, "-") == 0 ? "standard input" : shortened);

    append_count(text, ": ", source->catalog->requests, "request");
    append_count(text, ", ", sc_catalog_distinct_urls(source->catalog), "distinct URL");
    if (source->per_client)
        append_count(text, ", a cache each for ", sc_urls_count(source->catalog->clients),
                     "client");
    return g_string_free(text, false);
}

void sc_json_source(ScJson *json, const ScSource *source)
{
    const ScReaderInfo *info = sc_stream_info(source->stream);

    sc_json_string(json, "trace", source->name);
    sc_json_string(json, "format", info->format);
    sc_json_count(json, "requests", source->catalog->requests);
    sc_json_count(json, "distinct_urls", sc_catalog_distinct_urls(source->catalog));
    sc_json_bool(json, "per_client", source->per_client);
    sc_json_skipped(json, info);
}
