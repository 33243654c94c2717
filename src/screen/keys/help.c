/* The footer and the help, from the tables of keys and of moves. */
#include "src/screen/private.h"
#include "src/session/moves.h"

enum { HELP_COLUMN = 40, KEY_COLUMNS = 9, MOVE_COLUMNS = 18 };

static char *first_key(const ScBinding *binding)
{
    return g_strndup(binding->keys, strcspn(binding->keys, " "));
}

static bool is_help_or_quit(const ScBinding *binding)
{
    return binding->run == sc_do_help || binding->run == sc_screen_quit;
}

static bool is_in_footer(ScScreen *screen, const ScBinding *binding)
{
    g_autofree char *key = first_key(binding);
    const bool has_overlay = screen->overlay->bindings != NULL && screen->mode == SC_MODE_KEYS;

    return binding->footer != NULL && sc_binding_find(screen, key) == binding &&
           (!has_overlay || !sc_binding_is_own(binding) || is_help_or_quit(binding));
}

/* Writes a key and its words at @x if they end by @end, and returns where the next would go. */
static int draw_hint(ScArea line, int x, int end, const ScBinding *binding)
{
    g_autofree char *first = first_key(binding);
    const char *key =
        g_str_has_prefix(binding->keys, "Up Down") ? (line.canvas->ascii ? "Arrows" : "↑↓") : first;

    if (x + (int)(sc_text_width(key) + 1 + sc_text_width(binding->footer)) > end)
        return x;
    x = sc_area_write(line, x, 0, SC_ROLE_KEY, key);
    return sc_area_write(line, x + 1, 0, SC_ROLE_PLAIN, binding->footer) + 2;
}

void sc_footer_draw(ScScreen *screen, ScArea line)
{
    const ScBinding *row = NULL;
    int reserved = 0;
    int x = 1;

    for (size_t i = 0; (row = sc_binding_at(screen, i)) != NULL; i++)
        if (is_help_or_quit(row) && is_in_footer(screen, row))
            reserved = draw_hint((ScArea){.canvas = line.canvas}, reserved, INT_MAX, row);
    for (size_t i = 0; (row = sc_binding_at(screen, i)) != NULL; i++)
        if (!is_help_or_quit(row) && is_in_footer(screen, row))
            x = draw_hint(line, x, line.width - reserved - 1, row);
    x = MAX(x, line.width - reserved + 1);
    for (size_t i = 0; (row = sc_binding_at(screen, i)) != NULL; i++)
        if (is_help_or_quit(row) && is_in_footer(screen, row))
            x = draw_hint(line, x, line.width, row);
}

/* The place of line @index of the help, which runs down each column of each page in turn. */
static ScArea help_line(const ScScreen *screen, ScArea area, int index)
{
    const int columns = MAX(area.width / HELP_COLUMN, 1);
    const int column = index / area.height - screen->help_page * columns;

    return sc_area_part(area, column * HELP_COLUMN, index % area.height,
                        column >= 0 && column < columns ? area.width : 0, 1);
}

/* As many of the keys that run @binding as there is room for; empty when none does. */
static char *keys_of(const ScScreen *screen, const ScBinding *binding)
{
    g_auto(GStrv) keys = g_strsplit(binding->keys, " ", -1);
    GString *text = g_string_new(NULL);

    for (char **key = keys; *key != NULL && sc_binding_is_allowed(screen, binding); key++)
        if (!sc_binding_is_shadowed(screen, binding, *key) &&
            (text->len == 0 || text->len + strlen(*key) < KEY_COLUMNS))
            g_string_append_printf(text, "%s ", *key);
    return g_string_free(text, FALSE);
}

static void draw_entry(ScArea line, const char *keys, int key_columns, const char *help)
{
    const int x = sc_area_write(line, 2, 0, SC_ROLE_KEY, keys);

    sc_area_write(line, MAX(x, key_columns + 2), 0, SC_ROLE_PLAIN, help);
}

/* The first line from @index on that has the next column free too, where a page has several. */
static int find_wide_line(ScArea area, int index)
{
    const int columns = MAX(area.width / HELP_COLUMN, 1);

    for (;; index++) {
        const int column = index / area.height % columns;

        if (column % 2 == 0 && (column + 1 < columns || columns == 1))
            return index;
    }
}

/* Lists the moves from line @index, and returns the line after them. */
static int draw_moves(const ScScreen *screen, ScArea area, int index)
{
    const ScMove *move = NULL;

    index = find_wide_line(area, index + ((index + 1) % area.height == 0));
    sc_area_write(help_line(screen, area, index++), 1, 0, SC_ROLE_TITLE,
                  "Moves, to type in the address bar");
    for (size_t i = 0; (move = sc_move_at(i)) != NULL; i++) {
        g_autofree char *usage = g_strdup_printf("%s %s  ", move->name, move->usage);

        index = find_wide_line(area, index);
        draw_entry(help_line(screen, area, index++), usage, MOVE_COLUMNS, move->help);
    }
    return index;
}

void sc_help_draw(ScScreen *screen, ScArea area)
{
    const ScBinding *row = NULL;
    const char *heading = NULL;
    int index = 0;

    if (area.height == 0)
        return;
    for (size_t i = 0; (row = sc_binding_at(screen, i)) != NULL; i++) {
        g_autofree char *keys = keys_of(screen, row);

        heading = row->group != NULL ? row->group : heading;
        if (row->help == NULL || keys[0] == '\0')
            continue;
        if (heading != NULL) {
            index += area.height > 1 && (index + 1) % area.height == 0;
            sc_area_write(help_line(screen, area, index++), 1, 0, SC_ROLE_TITLE, heading);
        }
        heading = NULL;
        draw_entry(help_line(screen, area, index++), keys, KEY_COLUMNS, row->help);
    }
    index = draw_moves(screen, area, index);
    screen->help_pages = (index - 1) / (area.height * MAX(area.width / HELP_COLUMN, 1)) + 1;
}

void sc_do_help(ScScreen *screen)
{
    screen->mode = SC_MODE_HELP;
    screen->help_page = 0;
}

void sc_do_turn_help(ScScreen *screen)
{
    const bool back = g_str_has_suffix(screen->key, "Up") || strcmp(screen->key, "Left") == 0;

    screen->help_page = MAX(screen->help_page + (back ? -1 : 1), 0);
    if (screen->help_page >= screen->help_pages)
        screen->mode = SC_MODE_KEYS;
}
