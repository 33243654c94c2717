/* Paragraphs. A piece with marks, an action or a badge's role is set in a box, and is never broken.
 * A piece with a detail is a name and its value. */
#include "src/figure/marks.h"

#include <math.h>

enum { LONGEST_LINE = 100, LINE_HEIGHT = 19, PARAGRAPH_GAP = 7, BULLET_WIDTH = 24 };

/* As much of a piece as is on one line. */
typedef struct {
    const ScPiece *piece;
    char *text;
    double x;
    int line;
} Run;

typedef double (*Measure)(const ScPiece *piece, const char *text);

typedef struct {
    GArray *runs;
    Measure measure;
    double width;
    double x;
    int line;
    double glued; /* the width of what follows this piece with no space between */
} Lines;

static bool is_badge(const ScPiece *piece)
{
    return sc_role_font(piece->role).ink == SC_INK_PAPER;
}

static bool is_boxed(const ScPiece *piece)
{
    return piece->marks != 0 || piece->action != NULL || is_badge(piece);
}

static void add_run(Lines *lines, const ScPiece *piece, const char *text, size_t length)
{
    const Run run = {piece, g_strndup(text, length), lines->x, lines->line};

    lines->x += lines->measure(piece, run.text);
    g_array_append_val(lines->runs, run);
}

static bool fits(const Lines *lines, const ScPiece *piece, const char *text, const char *end)
{
    g_autofree char *part = g_strndup(text, (size_t)(end - text));

    return lines->x + lines->measure(piece, part) + (*end == '\0' ? lines->glued : 0) <=
           lines->width + 0.01;
}

/* Where the part of @text that fits the line ends. A word longer than a whole line is cut. */
static const char *break_text(const Lines *lines, const ScPiece *piece, const char *text)
{
    const char *end = text;

    while (*end != '\0') {
        const char *word = end + strspn(end, " ");
        const char *next = word + strcspn(word, " ");

        if (*word == '\0')
            return word;
        if (!fits(lines, piece, text, next))
            break;
        end = next;
    }
    if (end > text || lines->x > 0 || *text == '\0')
        return end;
    do
        end = g_utf8_next_char(end);
    while (*end != '\0' && fits(lines, piece, text, g_utf8_next_char(end)));
    return end;
}

static void next_line(Lines *lines)
{
    lines->x = 0;
    lines->line++;
}

static void add_piece(Lines *lines, const ScPiece *piece, bool one_line)
{
    const char *text = piece->text;
    const bool whole = fits(lines, piece, text, text + strlen(text));

    if (one_line || is_boxed(piece) || piece->detail != NULL) {
        if (!whole && !one_line && lines->x > 0)
            next_line(lines);
        if (whole || !one_line || (piece->detail == NULL && lines->x < lines->width))
            add_run(lines, piece, text, strlen(text));
        return;
    }
    while (*text != '\0') {
        const char *end = break_text(lines, piece, text);

        add_run(lines, piece, text, (size_t)(end - text));
        text = end + strspn(end, " ");
        if (*text != '\0')
            next_line(lines);
    }
}

static void clear_run(void *run)
{
    g_free(((Run *)run)->text);
}

static double measure_glued(const ScPieces *row, guint index, Measure measure)
{
    const ScPiece *piece = sc_piece_at(row, index);
    const ScPiece *next = index + 1 < row->pieces->len ? sc_piece_at(row, index + 1) : NULL;

    if (next == NULL || row->one_line || g_str_has_suffix(piece->text, " ") || is_boxed(next) ||
        next->detail != NULL)
        return 0;

    g_autofree char *head = g_strndup(next->text, strcspn(next->text, " "));
    return measure(next, head);
}

/* Returns the runs of @row, and sets how many @lines they take. */
static GArray *break_lines(const ScPieces *row, Measure measure, double width, int *lines)
{
    Lines broken = {g_array_new(FALSE, FALSE, sizeof(Run)), measure, width, 0, 0, 0};

    g_array_set_clear_func(broken.runs, clear_run);
    for (guint i = 0; i < row->pieces->len; i++) {
        broken.glued = fmin(measure_glued(row, i, measure), width / 4);
        add_piece(&broken, sc_piece_at(row, i), row->one_line);
    }
    *lines = broken.line + 1;
    return broken.runs;
}

/* In characters. */

static double count_columns(const ScPiece *piece, const char *text)
{
    return sc_text_width(text) + (is_badge(piece) ? 2 : 0) +
           (piece->raised ? (strlen(text) > 1 ? 3 : 1) : 0) +
           (piece->detail != NULL ? sc_text_width(piece->detail) + 1 : 0);
}

static void print_run(const Run *run, ScArea line)
{
    ScPiece piece = *run->piece;
    g_autofree char *text = g_strdup_printf(is_badge(&piece)                        ? " %s "
                                            : piece.raised && strlen(run->text) > 1 ? "^(%s)"
                                            : piece.raised                          ? "^%s"
                                                                                    : "%s",
                                            run->text);

    /* The words say what a sign would. */
    piece.role = sc_piece_role(&piece);
    piece.marks = 0;
    piece.text = is_boxed(&piece) || piece.detail != NULL ? text : g_strchomp(text);
    if (piece.detail == NULL)
        sc_piece_print(&piece, line, (int)run->x, 0);
    else
        sc_area_write(line, sc_area_write(line, (int)run->x, 0, SC_ROLE_PLAIN, text) + 1, 0,
                      piece.role, piece.detail);
}

static int print_paragraphs(const ScFigure *figure, ScArea area, int gap)
{
    const char *note = figure->title == NULL ? figure->note : NULL;
    int y = 0;

    for (guint i = 0; i < figure->rows->len; i++) {
        const ScPieces *row = sc_figure_row_at(figure, i);
        const int left = row->name != NULL ? 2 + (int)sc_text_width(row->name) : 1;
        const int end = i == 0 && note != NULL
                            ? sc_area_write_before(area, area.width - 1, 0, SC_ROLE_FAINT, note)
                            : area.width;
        const int width = MAX(MIN(end - left - 1, row->one_line ? end : LONGEST_LINE), 1);
        int lines = 0;
        g_autoptr(GArray) runs = break_lines(row, count_columns, width, &lines);

        if (i > 0 && (row->name == NULL || sc_figure_row_at(figure, i - 1)->name == NULL))
            y += gap;
        if (row->name != NULL)
            sc_area_write(area, 1, y, SC_ROLE_KEY, row->name);
        for (guint j = 0; j < runs->len; j++) {
            const Run *run = &g_array_index(runs, Run, j);

            print_run(run, sc_area_part(area, left, y + run->line, width, 1));
        }
        y += lines;
    }
    return y;
}

static int print(const ScFigure *figure, ScArea area)
{
    const ScArea nowhere = sc_area_part(area, 0, 0, area.width, 0);

    return print_paragraphs(
        figure, area, figure->spacious && print_paragraphs(figure, nowhere, 1) <= area.height);
}

/* As a drawing. */

static ScFont font_of(const ScPiece *piece)
{
    ScFont font = sc_role_font(piece->detail != NULL ? SC_ROLE_PLAIN : piece->role);

    font.size *= piece->raised ? 0.72 : 1;
    return font;
}

static double measure_width(const ScPiece *piece, const char *text)
{
    if (is_boxed(piece))
        return sc_piece_width(piece) + 2;
    return sc_font_measure(font_of(piece), text) +
           (piece->detail != NULL ? 5 + sc_font_measure(sc_role_font(piece->role), piece->detail)
                                  : 0);
}

/* Returns where it ends. */
static double draw_run(const Run *run, ScDrawing *drawing, ScPoint at, double room)
{
    const ScPiece *piece = run->piece;

    if (is_boxed(piece)) {
        const ScRect box = {at.x, at.y - 11, fmin(sc_piece_width(piece), room), 22};

        sc_piece_draw_named(piece, drawing, box, 5);
        return at.x + box.width;
    }

    g_autofree char *text = sc_text_fit(g_strchomp(run->text), font_of(piece), room);
    at.y -= piece->raised ? 5 : 0;
    at.x += sc_drawing_text(drawing, at, font_of(piece), text);
    if (piece->detail != NULL)
        at.x += 5 + sc_drawing_text(drawing, (ScPoint){at.x + 5, at.y}, sc_role_font(piece->role),
                                    piece->detail);
    return at.x;
}

static void draw(const ScFigure *figure, ScDrawing *drawing, ScSize room)
{
    double y = 0;

    for (guint i = 0; i < figure->rows->len; i++) {
        const ScPieces *row = sc_figure_row_at(figure, i);
        const double left = row->name != NULL ? BULLET_WIDTH : 0;
        double pitch = LINE_HEIGHT;
        int lines = 0;
        ScPieces wrapped = *row;

        wrapped.one_line = false; /* a drawing has no fixed rows to keep to */
        g_autoptr(GArray) runs = break_lines(&wrapped, measure_width, room.width - left, &lines);
        for (guint j = 0; j < row->pieces->len; j++)
            pitch = is_boxed(sc_piece_at(row, j)) ? SC_CHIP_HEIGHT : pitch;
        y += i > 0 && figure->spacious ? PARAGRAPH_GAP : 0;
        if (row->name != NULL)
            sc_drawing_text(drawing, (ScPoint){0, y + pitch / 2}, sc_role_font(SC_ROLE_KEY),
                            row->name);
        for (guint j = 0; j < runs->len; j++) {
            const Run *run = &g_array_index(runs, Run, j);
            const ScPoint at = {left + run->x, y + (run->line + 0.5) * pitch};

            drawing->size.width =
                fmax(drawing->size.width, draw_run(run, drawing, at, room.width - at.x));
        }
        y += lines * pitch;
    }
    drawing->size.height = y;
    drawing->marks = 0; /* the words say what a legend would */
}

const ScFigureKind sc_kind_words = {.print = print, .draw = draw};

/* As HTML. */

static void put_html(GString *out, const ScPiece *piece)
{
    const ScFont font = sc_role_font(piece->role);
    const char *tag = piece->raised ? "sup" : font.bold ? "b" : "span";
    g_autofree char *element =
        piece->action != NULL
            ? g_markup_printf_escaped("<button type=\"button\" data-action=\"%s\">%s</button>",
                                      piece->action, piece->text)
            : g_markup_printf_escaped(
                  "<%s class=\"%s %s\">%s%s%s</%s>", tag, is_badge(piece) ? "badge" : "ink",
                  sc_ink_name(is_badge(piece) ? sc_role_ground(piece->role) : font.ink),
                  piece->text, piece->detail != NULL ? " " : "",
                  piece->detail != NULL ? piece->detail : "", tag);

    g_string_append(out, element);
}

char *sc_words_html(const ScFigure *words)
{
    GString *out = g_string_new(NULL);

    for (guint i = 0; i < words->rows->len; i++) {
        const ScPieces *row = sc_figure_row_at(words, i);

        g_string_append(out, row->name != NULL ? "<p class=\"item\">" : "<p>");
        if (row->name != NULL)
            put_html(out, &(ScPiece){.text = row->name, .role = SC_ROLE_KEY});
        g_string_append(out, row->name != NULL ? " " : "");
        for (guint j = 0; j < row->pieces->len; j++)
            put_html(out, sc_piece_at(row, j));
        g_string_append(out, "</p>\n");
    }
    return g_string_free(out, FALSE);
}
