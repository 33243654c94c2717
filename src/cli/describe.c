#include "src/report/profile.h"
#include "src/settings/settings.h"

enum { DEFAULT_TOP = 10, MOST_TOP = 1000000 };

static bool describe(const ScArgs *args, const ScTraceOptions *options, uint32_t top,
                     GError **error)
{
    g_autoptr(ScCatalog) catalog = sc_catalog_new(options);
    g_autoptr(ScStream) stream = sc_stream_open(sc_args_operands(args), options, catalog, error);
    g_auto(ScProfile) profile = {.catalog = catalog, .top = top};
    ScRequest *requests;

    for (size_t count = 1; count > 0;) {
        if (stream == NULL || !sc_stream_next(stream, &requests, &count, error))
            return false;
        sc_profile_add(&profile, requests, count);
    }
    profile.info = sc_stream_info(stream);
    if (sc_args_has(args, "json"))
        sc_profile_print_json(&profile, stdout);
    else
        sc_profile_print(&profile, stdout);
    return true;
}

static bool run(ScArgs *args, GError **error)
{
    uint64_t top = DEFAULT_TOP;
    ScSettings settings;

    sc_settings_init(&settings, 1);
    settings.trace.reader.is_batch = true;
    if (!sc_settings_read(&settings, args, error) ||
        !sc_args_count(args, "top", 0, MOST_TOP, &top, error))
        return false;

    ScTraceOptions options = sc_settings_trace(&settings);
    while (!describe(args, &options, (uint32_t)top, error)) {
        if (!sc_reader_must_start_over(&options.reader, error))
            return false;
    }
    return true;
}

static const ScOption options[] = {
    {.name = "json", .help = "print one JSON object"},
    {.name = "top", .value = "N", .help = "how many URLs and sites to list (10)"},
    {0},
};

const ScCommand sc_command_describe = {
    .name = "describe",
    .summary = "say how a trace was read, and what it holds",
    .operands = "TRACE...",
    .example = "describe access.log.gz",
    .details = "Shows the format and columns that were recognised, the requests, URLs, bytes, time "
               "span and clients, the best hit ratio that any cache could reach, and what was "
               "skipped and why.",
    .options = {options, sc_trace_options},
    .run = run,
};
