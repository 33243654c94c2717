/* An off-screen grid of characters. Figures are printed here; a front end paints it, and
 * sc_canvas_text() gives it as plain text. Whatever falls outside an area is clipped. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* What a character means. The front end chooses its colour, and its look without colour. */
typedef enum {
    SC_ROLE_PLAIN,
    SC_ROLE_FAINT,
    SC_ROLE_STRONG,
    SC_ROLE_TITLE,
    SC_ROLE_BAR, /* the top line */
    SC_ROLE_KEY,
    SC_ROLE_SELECTED,
    SC_ROLE_PATH,    /* on the search path */
    SC_ROLE_CURRENT, /* this request's node or cell */
    SC_ROLE_GOOD,
    SC_ROLE_BAD,
    SC_ROLE_ODD,
    SC_ROLE_GOOD_BADGE,
    SC_ROLE_BAD_BADGE,
    SC_ROLE_ODD_BADGE,
    SC_ROLE_WARM, /* the heat map, from few collisions to most */
    SC_ROLE_HOT,
    SC_ROLE_HOTTEST,
    SC_ROLE_COUNT,
} ScRole;

typedef struct {
    gunichar letter; /* 0 in the right half of a wide character */
    gunichar accent; /* a combining character, or 0 */
    ScRole role;
} ScCell;

/* A place that can be clicked on. */
typedef struct {
    int x;
    int y;
    int width;
    char *action; /* as in ScPiece */
} ScSpot;

typedef struct {
    int width;
    int height;
    GArray *spots;
    uint32_t marks; /* the ScFigureMarks that have been shown since the last legend */
    bool ascii;     /* lines, arrows and blocks are drawn with their nearest ASCII character */
    ScCell *cells;
} ScCanvas;

ScCanvas *sc_canvas_new(int width, int height, bool ascii);
void sc_canvas_free(ScCanvas *canvas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScCanvas, sc_canvas_free)

/* UTF-8 lines, without blanks at their ends or empty lines at the end. */
char *sc_canvas_text(const ScCanvas *canvas);

/* Prints that text, in colour if @file is a terminal. */
void sc_canvas_print(const ScCanvas *canvas, FILE *file);

/* The ASCII character for one that figures are drawn with; '?' for any other. */
gunichar sc_ascii_stand_in(gunichar letter);

/* A rectangle of a canvas. Positions within it count from its top left corner. */
typedef struct {
    ScCanvas *canvas;
    int x;
    int y;
    int width;
    int height;
} ScArea;

ScArea sc_canvas_area(ScCanvas *canvas);

/* The part of the given rectangle that lies within @area. */
ScArea sc_area_part(ScArea area, int x, int y, int width, int height);

void sc_area_put(ScArea area, int x, int y, ScRole role, gunichar letter);
void sc_area_fill(ScArea area, ScRole role, gunichar letter);

/* Each writes UTF-8 on row @y from column @x, and returns the column after it. Users' bytes must
 * have been escaped (src/util/text.h). */
int sc_area_write(ScArea area, int x, int y, ScRole role, const char *text);
int sc_area_printf(ScArea area, int x, int y, ScRole role, const char *format, ...)
    G_GNUC_PRINTF(5, 6);

/* Writes @text so that it ends just before column @x, and returns the column where it starts. */
int sc_area_write_before(ScArea area, int x, int y, ScRole role, const char *text);
