#include "src/figure/canvas.h"

#include "src/util/text.h"

/* The characters that figures are drawn with, and in the same order their ASCII stand-ins. */
static const gunichar drawn[] = U"─│┌┐┬┴├┤┼━┃┏┓·▲▶▸×…→▁▂▃▄▅▆▇█░▒▓↑↓←‖≈◆△»•";
static const char stand_ins[] = "-|..+++++=!++.^>>*~>_.-=+*%#:+%^v<|~@0>*";
G_STATIC_ASSERT(G_N_ELEMENTS(drawn) == sizeof stand_ins);

gunichar sc_ascii_stand_in(gunichar letter)
{
    for (size_t i = 0; drawn[i] != 0; i++)
        if (drawn[i] == letter)
            return (gunichar)stand_ins[i];
    return '?';
}

ScCanvas *sc_canvas_new(int width, int height, bool ascii)
{
    ScCanvas *canvas = g_new(ScCanvas, 1);

    *canvas = (ScCanvas){.width = MAX(width, 0), .height = MAX(height, 0), .ascii = ascii};
    const size_t count = (size_t)canvas->width * (size_t)canvas->height;
    canvas->spots = g_array_new(FALSE, FALSE, sizeof(ScSpot));
    canvas->cells = g_new(ScCell, count + 1);
    for (size_t i = 0; i < count; i++)
        canvas->cells[i] = (ScCell){.letter = ' '};
    return canvas;
}

void sc_canvas_free(ScCanvas *canvas)
{
    for (guint i = 0; i < canvas->spots->len; i++)
        g_free(g_array_index(canvas->spots, ScSpot, i).action);
    g_array_unref(canvas->spots);
    g_free(canvas->cells);
    g_free(canvas);
}

static void trim_end(GString *text, char blank)
{
    while (text->len > 0 && text->str[text->len - 1] == blank)
        g_string_truncate(text, text->len - 1);
}

/* The terminal's codes for the roles that a chart's lines have. */
static const char *const colours[SC_ROLE_COUNT] = {
    [SC_ROLE_STRONG] = "1", [SC_ROLE_PATH] = "36", [SC_ROLE_HOT] = "33", [SC_ROLE_ODD] = "35",
    [SC_ROLE_GOOD] = "32",  [SC_ROLE_WARM] = "34", [SC_ROLE_BAD] = "31",
};

static char *spell(const ScCanvas *canvas, bool coloured)
{
    GString *text = g_string_new(NULL);
    const ScCell *cell = canvas->cells;

    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++, cell++) {
            const char *colour = coloured && cell->letter > ' ' ? colours[cell->role] : NULL;

            if (colour != NULL)
                g_string_append_printf(text, "\033[%sm", colour);
            if (cell->letter != 0)
                g_string_append_unichar(text, cell->letter);
            if (cell->accent != 0)
                g_string_append_unichar(text, cell->accent);
            if (colour != NULL)
                g_string_append(text, "\033[m");
        }
        trim_end(text, ' ');
        g_string_append_c(text, '\n');
    }
    trim_end(text, '\n');
    if (text->len > 0)
        g_string_append_c(text, '\n');
    return g_string_free(text, FALSE);
}

char *sc_canvas_text(const ScCanvas *canvas)
{
    return spell(canvas, false);
}

void sc_canvas_print(const ScCanvas *canvas, FILE *file)
{
    const char *no_colour = g_getenv("NO_COLOR");
    g_autofree char *text =
        spell(canvas, sc_terminal_width(file) > 0 && (no_colour == NULL || *no_colour == '\0') &&
                          g_strcmp0(g_getenv("TERM"), "dumb") != 0);

    fputs(text, file);
}

ScArea sc_canvas_area(ScCanvas *canvas)
{
    return (ScArea){.canvas = canvas, .width = canvas->width, .height = canvas->height};
}

ScArea sc_area_part(ScArea area, int x, int y, int width, int height)
{
    const int left = CLAMP(x, 0, area.width);
    const int top = CLAMP(y, 0, area.height);

    return (ScArea){
        .canvas = area.canvas,
        .x = area.x + left,
        .y = area.y + top,
        .width = CLAMP(x + width, left, area.width) - left,
        .height = CLAMP(y + height, top, area.height) - top,
    };
}

static ScCell *cell_at(ScArea area, int x, int y)
{
    /* To measure a figure, it is printed on an area that its canvas does not reach. */
    if (x < 0 || x >= area.width || y < 0 || y >= area.height || area.canvas->height == 0)
        return NULL;
    return &area.canvas
                ->cells[(size_t)(area.y + y) * (size_t)area.canvas->width + (size_t)(area.x + x)];
}

/* Half of a wide character is no character, so overwriting either half blanks the other. */
static void set_cell(ScArea area, int x, int y, ScCell value)
{
    ScCell *cell = cell_at(area, x, y);

    if (cell == NULL)
        return;
    if (cell->letter == 0)
        cell[-1] = (ScCell){.letter = ' '};
    if (area.x + x + 1 < area.canvas->width && cell[1].letter == 0)
        cell[1] = (ScCell){.letter = ' '};
    *cell = value;
}

void sc_area_put(ScArea area, int x, int y, ScRole role, gunichar letter)
{
    if (letter > 0x7e && area.canvas->ascii)
        letter = sc_ascii_stand_in(letter);
    set_cell(area, x, y,
             (ScCell){.letter = g_unichar_iscntrl(letter) ? '?' : letter, .role = role});
}

void sc_area_fill(ScArea area, ScRole role, gunichar letter)
{
    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x++)
            sc_area_put(area, x, y, role, letter);
}

static int letter_width(gunichar letter)
{
    char text[8] = {0};

    if (letter < 0x80)
        return 1;
    g_unichar_to_utf8(letter, text);
    return (int)sc_text_width(text);
}

static void put_accent(ScArea area, int x, int y, gunichar accent)
{
    ScCell *base = cell_at(area, x - 1, y);

    if (base != NULL && !area.canvas->ascii)
        (base->letter == 0 ? base - 1 : base)->accent = accent;
}

static void put_wide(ScArea area, int x, int y, ScRole role, gunichar letter)
{
    if (cell_at(area, x, y) == NULL || cell_at(area, x + 1, y) == NULL)
        return;
    sc_area_put(area, x + 1, y, role, ' ');
    sc_area_put(area, x, y, role, letter);
    if (!area.canvas->ascii)
        cell_at(area, x + 1, y)->letter = 0;
}

int sc_area_write(ScArea area, int x, int y, ScRole role, const char *text)
{
    const char *end = NULL;

    g_utf8_validate(text, -1, &end);
    for (; text < end; text = g_utf8_next_char(text)) {
        const gunichar letter = g_utf8_get_char(text);
        const int width = letter_width(letter);

        if (width == 0)
            put_accent(area, x, y, letter);
        else if (width == 1)
            sc_area_put(area, x, y, role, letter);
        else
            put_wide(area, x, y, role, letter);
        x += width;
    }
    return x;
}

int sc_area_printf(ScArea area, int x, int y, ScRole role, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return sc_area_write(area, x, y, role, text);
}

int sc_area_write_before(ScArea area, int x, int y, ScRole role, const char *text)
{
    const int start = x - (int)sc_text_width(text);

    sc_area_write(area, start, y, role, text);
    return start;
}
