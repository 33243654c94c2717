#include "src/generate/web.h"
#include "src/settings/command.h"
#include "src/util/output.h"
#include "src/util/progress.h"

#define ROWS_A_BLOCK 512
#define MAX_ROW (sizeof(ScRow) + 80)

static const ScOption recipe_options[] = {
    {.name = "requests", .value = "N", .help = "rows to write (100000)"},
    {.name = "urls", .value = "N", .help = "URLs to choose among (10000)"},
    {.name = "alpha", .value = "A", .help = "skew of popularity; 0 is none (0.9)"},
    {.name = "clients", .value = "N", .help = "people browsing (10)"},
    {.name = "seed", .value = "N", .help = "the same seed gives the same trace (1)"},
    {0},
};

static const ScOption output_options[] = {
    {.name = "output",
     .letter = 'o',
     .value = "FILE",
     .help = "write here, not to standard output"},
    {0},
};

static bool read_recipe(ScRecipe *recipe, const ScArgs *args, GError **error)
{
    const char *model = sc_args_operands(args)[0];

    if (!sc_recipe_init(recipe, model != NULL ? model : sc_model_name(0), error))
        return false;
    for (const ScOption *option = recipe_options; option->name != NULL; option++) {
        const char *value = sc_args_value(args, option->name);

        if (value != NULL && !sc_recipe_set(recipe, option->name, value, error))
            return SC_FAIL_AT(error, "--%s: ", option->name);
    }
    return true;
}

/* By hand, as fprintf() would take longer than making the row did. */
static char *put_row(char *out, const ScRow *row)
{
    out = sc_put_digits(out, row->time);
    *out++ = ',';
    if (row->client != 0) {
        out = sc_put_digits(stpcpy(out, "user"), row->client);
        *out++ = ',';
    }
    out = sc_span_put(out, (ScSpan){row->url, row->url_length});
    *out++ = ',';
    out = sc_put_digits(out, row->size);
    *out++ = '\n';
    return out;
}

static bool write_rows(const ScRecipe *recipe, ScOutput *output, ScProgress *progress,
                       GError **error)
{
    g_autoptr(ScGenerator) generator = sc_generator_new(recipe);
    g_autofree char *block = g_malloc(ROWS_A_BLOCK * MAX_ROW);
    FILE *file = sc_output_file(output);

    fputs(recipe->model->has_clients ? "time,client,url,size\n" : "time,url,size\n", file);
    for (uint64_t done = 0; done < recipe->requests;) {
        char *end = block;

        for (const uint64_t last = MIN(done + ROWS_A_BLOCK, recipe->requests); done < last; done++)
            end = put_row(end, sc_generator_next(generator));
        fwrite(block, 1, (size_t)(end - block), file);
        if (!sc_output_check(output, error))
            return false;
        sc_progress_update(progress, done, recipe->requests, done);
    }
    return true;
}

static bool run(ScArgs *args, GError **error)
{
    const char *path = sc_args_value(args, "output");
    ScProgress progress = {0};
    ScRecipe recipe;

    if (!read_recipe(&recipe, args, error))
        return false;

    g_autoptr(ScOutput) output = sc_output_open(path != NULL ? path : "-", NULL, error);
    if (output == NULL)
        return false;

    const bool written = write_rows(&recipe, output, &progress, error);

    sc_progress_finish(&progress);
    return written && sc_output_commit(output, error);
}

const ScCommand sc_command_generate = {
    .name = "generate",
    .summary = "make a synthetic trace, as CSV",
    .operands = "[MODEL]",
    .example = "generate zipf --requests 1e6 --urls 1e5 -o zipf.csv",
    .details = "MODEL is browse (the default: people, sites, pages and their assets), zipf "
               "(independent requests, a few URLs far more popular than the rest), loop (the "
               "same URLs round and round) or scan (zipf, broken by sweeps of URLs that never "
               "come again).",
    .options = {recipe_options, output_options},
    .operand_choices = sc_model_name,
    .run = run,
};
