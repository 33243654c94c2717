#include "src/cli/record.h"

#include "src/trace/browser/watch.h"
#include "src/util/output.h"
#include "src/util/units.h"

const ScOption sc_record_options[] = {
    {.name = "timeout",
     .value = "TIME",
     .help = "the longest wait for a page to go quiet (20s)",
     .minor = true},
    {.name = "chromium",
     .value = "PROGRAM",
     .help = "the Chromium or Chrome to start",
     .minor = true},
    {0},
};

bool sc_record(const ScArgs *args, const char *const *urls, FILE *file, GError **error)
{
    const char *timeout = sc_args_value(args, "timeout");
    int64_t limit = 20 * G_TIME_SPAN_SECOND;
    if (timeout != NULL && !sc_parse_duration(timeout, &limit, error))
        return SC_FAIL_AT(error, "--timeout: ");
    if (!sc_watch_check_urls(urls, error))
        return false;
    g_autoptr(ScWatch) watch = sc_watch_start(sc_args_value(args, "chromium"), true, error);
    if (watch == NULL)
        return false;
    for (; *urls != NULL; urls++)
        if (!sc_watch_visit(watch, *urls, limit, error))
            return false;
    return sc_watch_write(watch, file, error);
}

static bool run(ScArgs *args, GError **error)
{
    const char *path = sc_args_value(args, "output");
    g_autoptr(ScOutput) output = sc_output_open(path != NULL ? path : "-", NULL, error);
    return output != NULL &&
           sc_record(args, sc_args_operands(args), sc_output_file(output), error) &&
           sc_output_commit(output, error);
}

static const ScOption options[] = {
    {.name = "output", .letter = 'o', .value = "FILE", .help = "write the HAR here"},
    {0},
};

const ScCommand sc_command_record = {
    .name = "record",
    .summary = "visit pages in a headless browser, and write a HAR",
    .operands = "URL...",
    .example = "record http://localhost:8080/ -o site.har",
    .details = "Starts your Chromium or Chrome with an empty profile, and opens each page in turn. "
               "The HAR has no cookies and no bodies.",
    .options = {options, sc_record_options},
    .run = run,
};
