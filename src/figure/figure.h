/* A figure says what is shown, and not where. It is rows of pieces, and its kind says what they
 * mean: the nodes of a tree, the cells of a table...
 *
 * Each kind (a file in kinds/) lays its figures out twice: in characters on a canvas, and as the
 * shapes of a drawing. A drawing then becomes SVG, PNG, PDF or TikZ. All text must have been
 * escaped (src/util/text.h), and is copied. */
#pragma once

#include "src/figure/canvas.h"
#include "src/figure/chart/chart.h"
#include "src/figure/drawing.h"

/* What can be said of a piece. Each has a look, and a line in the legend: see marks.c. */
typedef enum {
    SC_AS_PICKED = 1 << 0,
    SC_AS_CURRENT = 1 << 1, /* this request's */
    SC_AS_EVICTED = 1 << 2,
    SC_AS_RISEN = 1 << 3, /* by a rotation */
    SC_AS_SEARCHED = 1 << 4,
    SC_AS_NEXT_OUT = 1 << 5,
    SC_AS_HAND = 1 << 6,
    SC_AS_GHOST = 1 << 7,
    SC_AS_ZERO = 1 << 8, /* a probe that found its cell empty */
    SC_AS_PROBE = 1 << 9,
    SC_AS_COLLIDED = 1 << 10,
    SC_AS_FAULT = 1 << 11,
    SC_AS_DIFFERENT = 1 << 12,
    SC_AS_REMOVED = 1 << 13, /* by hand */
    SC_AS_FOLDED = 1 << 14,  /* set by the layout, for what it has no room to show */
} ScFigureMark;

/* A part of a column's width, from 0 to 1. */
typedef struct {
    double from;
    double to;
} ScStretch;

typedef struct {
    const char *text;
    const char *detail; /* a bit, a count or a comparison that goes with it; or NULL */
    ScRole role;
    uint32_t marks;     /* of ScFigureMark */
    const char *action; /* what a click on it means, as "node=3"; or NULL */

    /* For some kinds only. */
    bool raised;       /* words: an exponent */
    double fill;       /* cells: the share in use of those that it stands for... */
    double collisions; /* ...and theirs in all */
    ScStretch bar;     /* table: in a column of bars... */
    ScStretch pale;    /* ...with a paler one beside it */
    uint32_t child[2]; /* tree: places in the row, 0 for none... */
    uint32_t below;    /* ...and how many nodes are under it, listed or not */
    bool turned_right; /* tree: which way the rotation went that it has risen by */
} ScPiece;

typedef struct {
    const char *name; /* of a queue or a box; a paragraph's bullet; or NULL */
    uint32_t marks;
    bool one_line; /* words: what does not fit is left out */
    GPtrArray *pieces;
} ScPieces;

typedef struct {
    const char *title; /* or NULL; borrowed */
    bool right;        /* it holds numbers */
    bool stretches;    /* it gives up width, or takes what is spare */
    bool optional;     /* it is left out where room is short */
    bool wraps;        /* in a narrow drawing it gets a line of its own, under the others */
    bool bars;
    double now; /* bars: where a line crosses them, or 0 */
} ScTableColumn;

typedef struct ScFigure ScFigure;

typedef struct {
    /* Writes as much as fits @area, and returns the rows that it used. */
    int (*print)(const ScFigure *figure, ScArea area);

    /* Draws from (0, 0) within @room, as far as it can, and sets the drawing's size. */
    void (*draw)(const ScFigure *figure, ScDrawing *drawing, ScSize room);
} ScFigureKind;

extern const ScFigureKind sc_kind_words;  /* a row is a paragraph */
extern const ScFigureKind sc_kind_tree;   /* one row of nodes, the top one first */
extern const ScFigureKind sc_kind_cells;  /* one row: a filter */
extern const ScFigureKind sc_kind_queues; /* a row is a named list of entries */
extern const ScFigureKind sc_kind_ring;   /* the same with one list, which has no end */
extern const ScFigureKind sc_kind_table;  /* with bars, it is a timeline */
extern const ScFigureKind sc_kind_grid;   /* a column for each request; the latest stay in view */
extern const ScFigureKind sc_kind_flow;   /* a row is a box, which passes a request to the next */
extern const ScFigureKind sc_kind_chart;
extern const ScFigureKind sc_kind_stack;   /* its parts, one above another */
extern const ScFigureKind sc_kind_abreast; /* its parts, side by side */
extern const ScFigureKind sc_kind_story;   /* see kinds/story.c */

/* The rows of a figure of sc_kind_story. */
typedef enum {
    SC_STORY_ADDRESS,
    SC_STORY_ANSWER,  /* the filter's; the row is marked as searched if the tree was asked next */
    SC_STORY_NETWORK, /* faint, unless the request went there */
    SC_STORY_EVICTED,
} ScStoryRow;

struct ScFigure {
    const ScFigureKind *kind;
    const char *title;   /* or NULL */
    const char *caption; /* a few words after the title; or NULL */
    const char *note;    /* for the far end of that line; or NULL */
    GPtrArray *rows;     /* of ScPieces */
    GPtrArray *parts;    /* of ScFigure */
    GArray *columns;     /* of ScTableColumn */
    ScChart *chart;

    int least_rows; /* that it asks of a terminal... */
    int most_rows;  /* ...and at most, or 0 */
    bool focused;   /* it takes the arrow keys */
    bool spacious;  /* words, tree, grid: blank space where there is room */
    bool flush;     /* tree: at the left, and not in the middle */
    bool flows;     /* table, abreast: what does not fit goes on in the next column, or line */
    uint32_t fixed; /* grid: the pieces of each row that are labels */
    uint32_t focus; /* tree: the node that must be shown... */
    uint32_t above; /* ...and the levels above the top one */
    uint64_t step;  /* cells: how many each piece stands for */

    GStringChunk *texts;
};

ScFigure *sc_figure_new(const ScFigureKind *kind);
void sc_figure_free(ScFigure *figure);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScFigure, sc_figure_free)

/* Making one. */

/* A text that lasts as long as @figure: for a title, a detail, an action... */
const char *sc_figure_text(ScFigure *figure, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Starts a row. @name may be NULL. */
ScPieces *sc_figure_row(ScFigure *figure, const char *name);

/* Adds a piece to the last row, or starts the first. */
ScPiece *sc_figure_add(ScFigure *figure, ScRole role, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Adds a row for each line of @text. */
void sc_figure_add_lines(ScFigure *figure, ScRole role, const char *text);

void sc_figure_column(ScFigure *figure, ScTableColumn column);

/* Takes over @part, and returns it. */
ScFigure *sc_figure_add_part(ScFigure *figure, ScFigure *part);

/* Turns @figure into one faint sentence, as for a pane with nothing to show. */
void sc_figure_say(ScFigure *figure, const char *sentence);

/* Takes over @chart. */
ScFigure *sc_figure_of_chart(ScChart *chart);

/* Takes off what tells of the last request or gives away the next, as an exam's question needs. */
void sc_figure_unmark(ScFigure *figure);

/* Reading one. */

static inline ScPieces *sc_figure_row_at(const ScFigure *figure, guint index)
{
    return figure->rows->pdata[index];
}

static inline ScPiece *sc_piece_at(const ScPieces *row, guint index)
{
    return row->pieces->pdata[index];
}

/* Showing one in characters. Each of these has the title on a rule above it, with the legend. */

/* The rows that it would like in @width columns. */
int sc_figure_rows(const ScFigure *figure, int width);

/* Returns the rows that it used. */
int sc_figure_print(const ScFigure *figure, ScArea area);

/* As plain text, with the rows that it would like. */
char *sc_figure_to_text(const ScFigure *figure, int width, bool ascii);

/* Showing one as a drawing. */

/* At its natural size, with the title above it and the legend below. */
ScDrawing *sc_figure_draw(const ScFigure *figure, ScSize room);

/* The same, enlarged up to @most_zoom times for as long as all of it still fits @room. */
ScDrawing *sc_figure_fit(const ScFigure *figure, ScSize room, double most_zoom);

/* Words as paragraphs of HTML, which a browser breaks into lines and reads aloud better than it
 * does a drawing. A piece's class is its role's colour. */
char *sc_words_html(const ScFigure *words);
