/* A picture as a list of boxes, lines and texts. Lengths are in pixels of a screen, which are
 * points on paper, and y runs down. svg.c, tikz.c and cairo.c each write one out. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    double x;
    double y;
} ScPoint;

typedef struct {
    double width;
    double height;
} ScSize;

typedef struct {
    double x;
    double y;
    double width;
    double height;
} ScRect;

/* Colours go by name, so that the web page can give each another value in the dark. */
typedef enum {
    SC_INK_NONE,
    SC_INK_PAPER,
    SC_INK_SUNK,
    SC_INK_LINE,
    SC_INK_EDGE,
    SC_INK_TEXT,
    SC_INK_FAINT,
    SC_INK_ACCENT,
    SC_INK_ACCENT_SOFT,
    SC_INK_GOOD,
    SC_INK_GOOD_SOFT,
    SC_INK_BAD,
    SC_INK_BAD_SOFT,
    SC_INK_ODD,
    SC_INK_ODD_SOFT,
    SC_INK_HEAT,
    SC_INK_SERIES, /* the first of SC_SERIES_INKS */
} ScInk;
enum { SC_SERIES_INKS = 7 };

const char *sc_ink_name(ScInk ink);
uint32_t sc_ink_rgb(ScInk ink); /* 0xRRGGBB */

typedef enum { SC_SOLID, SC_DASHED, SC_DOTTED, SC_PALE } ScStroke;

typedef struct {
    ScInk fill;
    ScInk stroke;
    double width;
    ScStroke style;
} ScPen;

/* The lengths of a dash and of the gap after it; 0 for an unbroken line. */
ScPoint sc_pen_dashes(ScPen pen);
#define SC_PALE_OPACITY 0.25

typedef struct {
    double size;
    ScInk ink;
    bool bold;
    bool mono;
    bool upright; /* it reads from the bottom up */
    double align; /* 0 starts at its point, 0.5 is centred on it, and 1 ends there */
} ScFont;

/* The width of @text. No font is opened, so that it is the same on every machine: the writers make
 * the text fit this. */
double sc_font_measure(ScFont font, const char *text);

typedef enum {
    SC_SHAPE_BOX,
    SC_SHAPE_LINE,
    SC_SHAPE_TEXT,
    SC_SHAPE_BEGIN,
    SC_SHAPE_END
} ScShapeKind;

typedef struct {
    ScShapeKind kind;
    ScRect box; /* of a text: its point, on the line through the middle of its letters */
    double radius;
    ScPen pen;
    ScFont font;
    GArray *points; /* of a line; with a fill it is closed */
    char *text;     /* of a group: what it stands for, the same from one drawing to the next */
    char *action;   /* of a group; or NULL */
    uint32_t marks; /* of a group */
} ScDrawn;

typedef struct {
    GArray *shapes; /* of ScDrawn, from the back to the front */
    ScSize size;
    uint32_t marks; /* the ScFigureMarks that it shows, and that no legend explains yet */
    double zoom;    /* by which it was made to fit; or 0 */
    bool is_cut;    /* something was left out or shortened, for lack of room */
} ScDrawing;

ScDrawing *sc_drawing_new(void);
void sc_drawing_free(ScDrawing *drawing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScDrawing, sc_drawing_free)

static inline const ScDrawn *sc_drawing_at(const ScDrawing *drawing, guint index)
{
    return &g_array_index(drawing->shapes, ScDrawn, index);
}

void sc_drawing_box(ScDrawing *drawing, ScRect box, double radius, ScPen pen);
void sc_drawing_line(ScDrawing *drawing, const ScPoint *points, size_t count, ScPen pen);
void sc_drawing_rule(ScDrawing *drawing, ScPoint from, ScPoint to, ScPen pen);

/* A line with a head at its last point. */
void sc_drawing_arrow(ScDrawing *drawing, const ScPoint *points, size_t count, ScPen pen);

/* Returns its width. */
double sc_drawing_text(ScDrawing *drawing, ScPoint at, ScFont font, const char *text);

/* What is drawn between these two is one thing, in @box, which the page can move and click on. */
void sc_drawing_begin(ScDrawing *drawing, ScRect box, const char *name, const char *action,
                      uint32_t marks);
void sc_drawing_end(ScDrawing *drawing);

/* Copies @part, enlarged @zoom times, to @at. The size of @drawing grows to hold it. */
void sc_drawing_place(ScDrawing *drawing, const ScDrawing *part, ScPoint at, double zoom);

/* Writing one out. With @alone it is a file of its own, on white; else an element for a page.
 * @title, which may be NULL, is for those who cannot see it. */
char *sc_drawing_svg(const ScDrawing *drawing, const char *title, bool alone);

/* A tikzpicture, for \input in LaTeX. */
char *sc_drawing_tikz(const ScDrawing *drawing);

/* These two need cairo, which the web page lacks. A PDF has a page for each of @count @pages.
 * They warn when the font lacks a letter. */
bool sc_drawing_png(const ScDrawing *drawing, FILE *file, GError **error);
bool sc_drawing_pdf(const ScDrawing *const *pages, size_t count, const char *title, FILE *file,
                    GError **error);
