/* Files of moves: a line with the version, the settings, and then the moves. */
#include "src/session/files.h"

#include "cache/policy/plugin.h"
#include "src/session/moves.h"
#include "src/session/private.h"
#include "src/session/tree-text.h"
#include "src/util/slurp.h"

#define FIRST_LINE "splaycache-moves 1"
#define LARGEST_FILE (64 << 20)

/* The settings that a file holds. Those for reading a trace go with the trace. */
static const char *setting_name(size_t index)
{
    const ScOption *const lists[] = {sc_cache_options, sc_tier_options};

    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const ScOption *option = lists[i]; option->name != NULL; option++)
            if (index-- == 0)
                return option->name;
    return index == 0 ? "network" : NULL;
}

void sc_session_note_args(ScSession *session, const ScArgs *args)
{
    const char *name = NULL;

    for (size_t i = 0; (name = setting_name(i)) != NULL; i++) {
        const char *const *values = sc_args_values(args, name);

        /* The screen's own options, such as --policy, go through sc_session_set(). */
        if (sc_span_is_among(sc_span(name), "capacity policy network"))
            continue;
        if (values == NULL && sc_args_has(args, name))
            sc_session_note(session, name, NULL);
        for (; values != NULL && *values != NULL; values++)
            sc_session_note(session, name, *values);
    }
}

/* Reading. */

/* Whether @value is, or has in it, a policy that is a plug-in or a program. */
static bool names_plugin(const char *value)
{
    g_auto(GStrv) parts = g_strsplit_set(value, ",=", -1);

    for (char **part = parts; *part != NULL; part++)
        if (sc_plugin_is_path(g_strstrip(*part)))
            return true;
    return false;
}

/* @rest is "NAME VALUE". The first @given of the session's settings are the user's, and win. */
static bool read_setting(ScSession *session, ScSpan rest, guint given, GError **error)
{
    g_autofree char *word = sc_moves_take_word(&rest, &(bool){false});
    g_autofree char *value = sc_moves_take_word(&rest, &(bool){false});
    size_t index = 0;

    if (!sc_names_find(setting_name, "setting", word != NULL ? word : "", &index, error))
        return false;

    const char *name = setting_name(index);
    for (guint i = 0; i < given; i++)
        if (g_str_equal(g_array_index(session->chosen, ScChosen, i).name, name))
            return true;
    if (rest.length > 0)
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID, "write one value after \"set %s\"", name);
    else if (g_str_equal(name, "blocklist") || (sc_span_is_among(sc_span(name), "policy then") &&
                                                value != NULL && names_plugin(value)))
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    "a file of moves never loads another file or runs a program; give --%s on the "
                    "command line",
                    name);
    else
        return sc_session_set(session, name, value, error);
    return false;
}

static bool read_lines(ScSession *session, ScSpan text, uint32_t *number, GError **error)
{
    const guint given = session->chosen->len;
    bool has_moved = false;

    if (text.length == 0 ||
        !sc_span_is(sc_span_trim(sc_span_take_line(&text, SC_LINES_OF_TEXT)), FIRST_LINE)) {
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                    "a file of moves that this splaycache can read begins with \"" FIRST_LINE "\"");
        return false;
    }
    while (text.length > 0) {
        ScSpan line = sc_span_trim(sc_span_take_line(&text, SC_LINES_OF_TEXT));
        g_autofree char *moves = g_strndup(line.bytes, line.length);

        ++*number;
        if (line.length == 0 || line.bytes[0] == '#')
            continue;
        has_moved |= !sc_span_is(sc_span_next_word(&line), "set");
        if (!(has_moved ? sc_moves_make(session, moves, error)
                        : read_setting(session, line, given, error)))
            return false;
    }
    return true;
}

bool sc_moves_read(ScSession *session, const char *path, GError **error)
{
    g_autoptr(GString) text = sc_slurp(path, LARGEST_FILE + 1, error);
    g_autoptr(GError) mistake = NULL;
    uint32_t line = 1;

    if (text == NULL)
        return false;
    if (text->len > LARGEST_FILE)
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT, "%s: over the limit of 64 MiB for moves",
                    path);
    else if (memchr(text->str, '\0', text->len) != NULL)
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT, "%s: this is not text in UTF-8", path);
    else if (!read_lines(session, sc_span_drop_mark(sc_span(text->str)), &line, &mistake))
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT, "%s:%u: %s", path, line, mistake->message);
    else
        return true;
    return false;
}

/* Writing. */

static void write_setting(FILE *file, const char *name, const char *value)
{
    g_autofree char *escaped = g_strescape(value != NULL ? value : "", NULL);
    const char *quote = strpbrk(escaped, " \\") != NULL ? "\"" : "";

    fprintf(file, "set %s%s%s%s%s\n", name, value != NULL ? " " : "", quote, escaped, quote);
}

static void write_settings(const ScSession *session, FILE *file)
{
    const ScSettings *settings = sc_session_settings(session);
    const ScCacheConfig *config = sc_session_config(session);

    /* With no browser, these two defaults differ from one command to another. */
    if (!settings->capacity_given && settings->cache.browser == NULL)
        write_setting(file, "capacity", sc_format_capacity_exact(config->capacity).text);
    if (!settings->policy_given && settings->cache.browser == NULL)
        write_setting(file, "policy", config->policy.label);
    for (guint i = 0; i < session->chosen->len; i++) {
        const ScChosen chosen = g_array_index(session->chosen, ScChosen, i);

        if (sc_names_find(setting_name, "setting", chosen.name, &(size_t){0}, NULL))
            write_setting(file, chosen.name, chosen.value);
    }
}

static char *spell(const ScAction *action, ScKeyOrder order)
{
    if (sc_action_begins_deed(action))
        return sc_deed_spell(action->deed);
    if (action->kind == SC_ACTION_CLEAR)
        return g_strdup("clear");
    if (action->kind == SC_ACTION_PLANT) {
        g_autofree char *tree = sc_tree_spell_keys(action->keys, order);

        return g_strconcat("tree ", tree, NULL);
    }

    g_autofree char *key = g_strescape(action->request.url->text, NULL);
    if (action->kind == SC_ACTION_REMOVE || action->request.size == 0)
        return g_strdup_printf("%s \"%s\"", action->kind == SC_ACTION_REMOVE ? "remove" : "visit",
                               key);
    return g_strdup_printf("visit \"%s\" %s", key,
                           sc_format_bytes_exact(action->request.size).text);
}

void sc_moves_write(const ScSession *session, FILE *file)
{
    uint64_t goal = sc_script_length(sc_session_script(session));
    uint64_t played = 0;

    while (goal > sc_session_goal(session) &&
           !sc_script_get(sc_session_script(session), goal - 1).typed)
        goal--;
    fputs(FIRST_LINE "\n", file);
    write_settings(session, file);
    for (uint64_t i = 0; i <= goal; i++) {
        const ScAction action =
            i < goal ? sc_script_get(sc_session_script(session), i) : (ScAction){.typed = true};

        played += !action.typed;
        if (action.typed && played > 0)
            fprintf(file, "next %" G_GUINT64_FORMAT "\n", played);
        if (action.typed)
            played = 0;
        if (action.typed && i < goal && !sc_action_continues_deed(&action)) {
            g_autofree char *move = spell(&action, sc_session_config(session)->sort);

            fprintf(file, "%s\n", move);
        }
    }
}
