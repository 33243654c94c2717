/* A command line, parsed by its command's description. */
#include "src/settings/command.h"

#include "filter/span.h"
#include "src/util/units.h"

/* What GOption found for one option. */
typedef struct {
    char **values;
    gboolean flag;
} Given;

typedef struct {
    void *data;
    GDestroyNotify destroy;
} Kept;

struct ScArgs {
    const ScCommand *command;
    const char *const *words;
    GPtrArray *options;
    Given *given; /* in step with options */
    char **operands;
    GSList *kept;
};

static const ScOption help_options[] = {
    {.name = "help", .letter = 'h', .help = "show the main options", .minor = true},
    {.name = "help-all", .help = "explain every option", .minor = true},
    {0},
};

static gboolean has_name(const void *option, const void *name)
{
    return strcmp(((const ScOption *)option)->name, name) == 0;
}

static void add_options(GPtrArray *options, const ScOption *list)
{
    for (; list != NULL && list->name != NULL; list++) {
        if (!g_ptr_array_find_with_equal_func(options, list->name, has_name, NULL))
            g_ptr_array_add(options, (void *)list);
    }
}

GPtrArray *sc_command_options(const ScCommand *command)
{
    GPtrArray *options = g_ptr_array_new();

    for (size_t i = 0; i < G_N_ELEMENTS(command->options); i++)
        add_options(options, command->options[i]);
    add_options(options, help_options);
    return options;
}

/* Values are taken as file names, which GOption leaves as the bytes that they are. */
static GOptionEntry *make_entries(ScArgs *args)
{
    GOptionEntry *entries = g_new0(GOptionEntry, args->options->len + 2);

    for (uint32_t i = 0; i < args->options->len; i++) {
        const ScOption *option = args->options->pdata[i];

        entries[i] = (GOptionEntry){
            .long_name = option->name,
            .short_name = option->letter,
            .arg = option->value != NULL ? G_OPTION_ARG_FILENAME_ARRAY : G_OPTION_ARG_NONE,
            .arg_data =
                option->value != NULL ? (void *)&args->given[i].values : &args->given[i].flag,
        };
    }
    entries[args->options->len] = (GOptionEntry){
        .long_name = G_OPTION_REMAINING,
        .arg = G_OPTION_ARG_FILENAME_ARRAY,
        .arg_data = &args->operands,
    };
    return entries;
}

static void refuse(const ScArgs *args, const GError *cause, GError **error)
{
    g_autoptr(GString) message = g_string_new(cause->message);

    message->str[0] = g_ascii_tolower(message->str[0]);
    if (g_error_matches(cause, G_OPTION_ERROR, G_OPTION_ERROR_UNKNOWN_OPTION)) {
        for (uint32_t i = 0; i < args->options->len; i++)
            g_string_append_printf(message, "%s--%s", i == 0 ? "; choose from " : ", ",
                                   ((const ScOption *)args->options->pdata[i])->name);
    }
    g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID, message->str);
}

/* GOption would take --json=FILE for --json, and --raw-urls=false for --raw-urls. */
static bool check_switches(const ScArgs *args, const char *const *words, GError **error)
{
    for (; *words != NULL && strcmp(*words, "--") != 0; words++) {
        if (!g_str_has_prefix(*words, "--"))
            continue;

        g_autofree char *name = g_strndup(*words + 2, strcspn(*words + 2, "="));
        const ScOption *option = sc_args_option(args, name);
        const bool has_value = strchr(*words, '=') != NULL;

        if (option != NULL && option->value == NULL && has_value)
            return SC_FAIL(error, SC_ERROR_INVALID,
                           "--%s takes no value; give it alone, or leave it out%s", name,
                           sc_span_is_among(sc_span(name), "json csv")
                               ? ". To save the output, add > FILE"
                               : "");
        words += option != NULL && option->value != NULL && !has_value && words[1] != NULL;
    }
    return true;
}

ScArgs *sc_args_parse(const ScCommand *command, const char *const *words, size_t first,
                      GError **error)
{
    g_autoptr(ScArgs) args = g_new0(ScArgs, 1);

    args->command = command;
    args->words = words;
    args->options = sc_command_options(command);
    args->given = g_new0(Given, args->options->len);

    g_autofree GOptionEntry *entries = make_entries(args);
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_auto(GStrv) rest = g_strdupv((char **)words + first - 1);
    g_autoptr(GError) cause = NULL;

    if (!check_switches(args, words + first, error))
        return NULL;
    g_option_context_set_help_enabled(context, false);
    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse_strv(context, &rest, &cause)) {
        refuse(args, cause, error);
        return NULL;
    }
    if (args->operands == NULL)
        args->operands = g_new0(char *, 1);
    return g_steal_pointer(&args);
}

static void free_kept(void *item)
{
    g_autofree Kept *kept = item;

    kept->destroy(kept->data);
}

void sc_args_free(ScArgs *args)
{
    g_slist_free_full(args->kept, free_kept);
    for (uint32_t i = 0; i < args->options->len; i++)
        g_strfreev(args->given[i].values);
    g_free(args->given);
    g_ptr_array_unref(args->options);
    g_strfreev(args->operands);
    g_free(args);
}

bool sc_args_check_operands(const ScArgs *args, GError **error)
{
    const char *description = args->command->operands != NULL ? args->command->operands : "";
    g_auto(GStrv) names = g_strsplit(description, " ", -1);
    const uint32_t named = g_strv_length(names);
    const uint32_t count = g_strv_length(args->operands);

    if (count < named && names[count][0] != '[')
        return SC_FAIL(error, SC_ERROR_INVALID, "%.*s is missing; for example: splaycache %s",
                       (int)strcspn(names[count], "."), names[count], args->command->example);
    if (count > named && strstr(description, "...") == NULL)
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "\"%s\" is one argument too many; for example: splaycache %s",
                       args->operands[named], args->command->example);
    return true;
}

const char *const *sc_args_operands(const ScArgs *args)
{
    return (const char *const *)args->operands;
}

const char *const *sc_args_words(const ScArgs *args)
{
    return args->words;
}

const ScCommand *sc_args_command(const ScArgs *args)
{
    return args->command;
}

const ScOption *sc_args_option(const ScArgs *args, const char *name)
{
    uint32_t index;

    return g_ptr_array_find_with_equal_func(args->options, name, has_name, &index)
               ? args->options->pdata[index]
               : NULL;
}

static Given given(const ScArgs *args, const char *name)
{
    uint32_t index;

    return g_ptr_array_find_with_equal_func(args->options, name, has_name, &index)
               ? args->given[index]
               : (Given){0};
}

const char *const *sc_args_values(const ScArgs *args, const char *name)
{
    return (const char *const *)given(args, name).values;
}

const char *sc_args_value(const ScArgs *args, const char *name)
{
    char **values = given(args, name).values;

    return values != NULL ? values[g_strv_length(values) - 1] : NULL;
}

bool sc_args_has(const ScArgs *args, const char *name)
{
    return given(args, name).values != NULL || given(args, name).flag;
}

bool sc_args_count(const ScArgs *args, const char *name, uint64_t min, uint64_t max,
                   uint64_t *count, GError **error)
{
    const char *value = sc_args_value(args, name);

    return value == NULL || sc_parse_count(value, min, max, count, error) ||
           SC_FAIL_AT(error, "--%s: ", name);
}

bool sc_args_choice(const ScArgs *args, const char *name, size_t *index, GError **error)
{
    const char *value = sc_args_value(args, name);

    return value == NULL ||
           sc_names_find(sc_args_option(args, name)->choices, "value", value, index, error) ||
           SC_FAIL_AT(error, "--%s: ", name);
}

void sc_args_keep(ScArgs *args, void *data, GDestroyNotify destroy)
{
    Kept *kept = g_new(Kept, 1);

    *kept = (Kept){data, destroy};
    args->kept = g_slist_prepend(args->kept, kept);
}
