/* How a piece looks, for the kinds of figure. Whatever is shown through these notes its marks on
 * the canvas or the drawing, and the legend is made from those notes. So it lists just what is
 * there. */
#pragma once

#include "src/figure/figure.h"
#include "src/util/text.h"
#include "src/util/units.h"

/* The height of a piece in its box, and the size of its letters. */
#define SC_CHIP_HEIGHT 26.0
#define SC_LETTER_SIZE 13.0

/* In characters. */

ScRole sc_piece_role(const ScPiece *piece);

/* The signs that go before its text, such as the hand. */
ScLabel sc_piece_signs(const ScPiece *piece);

/* The columns of its signs, its text and its ":detail". */
int sc_piece_columns(const ScPiece *piece);

/* Writes those at @x, shortened to end within @area, and returns the column after them. */
int sc_piece_print(const ScPiece *piece, ScArea area, int x, int y);

/* Notes that @piece, with its marks and its action, is in these columns. */
void sc_piece_note(const ScPiece *piece, ScArea area, int x, int y, int width);

/* "▲ probe  ━ searched": as many of the @marks as fit @width. */
char *sc_legend_text(uint32_t marks, int width);

/* In a drawing. */

/* The letters for text in @role, and the colour of a box around them. */
ScFont sc_role_font(ScRole role);
ScInk sc_role_ground(ScRole role);

/* The width of the box that sc_piece_draw() needs. */
double sc_piece_width(const ScPiece *piece);

/* Draws its text and detail in a @box with corners of @radius. */
void sc_piece_draw(const ScPiece *piece, ScDrawing *drawing, ScRect box, double radius);

/* The same as a group that is named by its text, which the page can move and click on. */
void sc_piece_draw_named(const ScPiece *piece, ScDrawing *drawing, ScRect box, double radius);

/* Draws the legend of the drawing's marks from @y, and returns its height. */
double sc_legend_draw(ScDrawing *drawing, double y, double width);

/* @text, or as much of its two ends as fits @width. */
char *sc_text_fit(const char *text, ScFont font, double width);
