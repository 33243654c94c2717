/* A command: one file, and one row in the table in commands.c. Parsing, --help, the man page and
 * completion all follow from its description here. */
#pragma once

#include "filter/error.h"
#include "src/util/text.h"

/* The GError domain of a command that did its work, and found a figure over the user's budget. */
#define SC_OVER_BUDGET g_quark_from_static_string("splaycache-over-budget")

typedef struct ScSettings ScSettings;

typedef struct {
    const char *name;  /* without the dashes; NULL ends a list */
    const char *value; /* "FILE", "N"...; NULL for a flag */
    const char *help;  /* at most 56 columns, unless it is minor */
    ScNames choices;   /* optional: listed in the help and offered by completion */
    char letter;       /* optional short form */
    bool minor;        /* --help only names it; --help-all explains it */
    bool repeats;      /* settings only: each time that it is given counts, and not just the last */

    /* Settings only: takes in @value, which is NULL for a flag and must outlive @settings. */
    bool (*apply)(ScSettings *settings, const char *value, GError **error);
} ScOption;

/* A parsed command line. */
typedef struct ScArgs ScArgs;

typedef struct ScCommand ScCommand;

struct ScCommand {
    const char *name;
    const char *summary;  /* at most 64 columns, lower case, no full stop */
    const char *operands; /* "TRACE...", "FILE [ITEM...]": [] is optional, ... repeats */
    const char *example;  /* what follows "splaycache " on the first line of --help */
    const char *details;  /* optional paragraph, which the help wraps */

    /* Lists of options. An option hides any of the same name in a later list. */
    const ScOption *options[12];

    ScNames operand_choices; /* optional, for completion */

    /* Either this, where SC_ERROR_INVALID means exit status 2, SC_OVER_BUDGET 3 and any other
     * error 1 (as does false with no error, for a command that has said its piece)... */
    bool (*run)(ScArgs *args, GError **error);

    /* ...or a NULL-terminated list of these. */
    const ScCommand *const *subcommands;
};

/* The operands, as many as the command's description allows, NULL-terminated. */
const char *const *sc_args_operands(const ScArgs *args);

/* The (last) value of option @name, or NULL when it was not given. */
const char *sc_args_value(const ScArgs *args, const char *name);

/* All its values, NULL-terminated, or NULL when it was not given. */
const char *const *sc_args_values(const ScArgs *args, const char *name);

/* The command's option of that @name, or NULL. */
const ScOption *sc_args_option(const ScArgs *args, const char *name);

/* Whether option or flag @name was given. */
bool sc_args_has(const ScArgs *args, const char *name);

/* Each leaves its result alone when option @name was not given, and names it in an error. */
bool sc_args_count(const ScArgs *args, const char *name, uint64_t min, uint64_t max,
                   uint64_t *count, GError **error);
bool sc_args_choice(const ScArgs *args, const char *name, size_t *index, GError **error);

/* The whole command line, from "splaycache" on, NULL-terminated. */
const char *const *sc_args_words(const ScArgs *args);

const ScCommand *sc_args_command(const ScArgs *args);

/* Frees @data when the command has ended. */
void sc_args_keep(ScArgs *args, void *data, GDestroyNotify destroy);

/* For the dispatcher, and not for commands. */

/* Parses @words (the whole command line) from index @first on as the arguments of @command. */
ScArgs *sc_args_parse(const ScCommand *command, const char *const *words, size_t first,
                      GError **error);
void sc_args_free(ScArgs *args);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScArgs, sc_args_free)

/* Fails when there are fewer or more operands than the command's description allows. */
bool sc_args_check_operands(const ScArgs *args, GError **error);

/* The options of @command that no earlier one hides, in order, as const ScOption pointers. */
GPtrArray *sc_command_options(const ScCommand *command);
