#include "src/lesson/slides.h"

#include "src/chart/series-style.h"
#include "src/lesson/panes.h"

#include <cairo-pdf.h>
#include <math.h>

/* In points, on a 16:9 slide. The words are above, and the panes below as on the screen. */
enum { WIDTH = 960, HEIGHT = 540, MARGIN = 40, LINE_WIDTH = WIDTH - 2 * MARGIN };
enum { HEADING_Y = 44, WORDS_TOP = 56, PANES_TOP = 248, FOOTER_Y = 530 };
enum { CELL_WIDTH = LINE_WIDTH / SC_LESSON_COLUMNS, CELL_HEIGHT = 20 };
enum { HEADING_SIZE = 26, WORDS_SIZE = 20, CELL_SIZE = 18, FOOTER_SIZE = 11 };
enum { WORDS_ROW = 26, LARGEST_GAP = 22, CHOICE_GAP = 30 };

enum { INK = 0x1a1a1a, GREY = 0x6b6b6b, WHITE = 0xffffff };
enum { BLUE = 0x0b5fa5, GREEN = 0x007a4d, RED = 0xb3261e, AMBER = 0x9a5b00 };

typedef struct {
    uint32_t ink;
    uint32_t ground; /* 0 for none */
    bool bold;
} Style;

static const Style styles[SC_ROLE_COUNT] = {
    [SC_ROLE_PLAIN] = {.ink = INK},
    [SC_ROLE_FAINT] = {.ink = GREY},
    [SC_ROLE_STRONG] = {.ink = INK, .bold = true},
    [SC_ROLE_TITLE] = {.ink = BLUE, .bold = true},
    [SC_ROLE_KEY] = {.ink = BLUE, .bold = true},
    [SC_ROLE_PATH] = {.ink = BLUE, .bold = true},
    [SC_ROLE_CURRENT] = {.ink = WHITE, .ground = BLUE, .bold = true},
    [SC_ROLE_GOOD] = {.ink = GREEN, .bold = true},
    [SC_ROLE_BAD] = {.ink = RED},
    [SC_ROLE_ODD] = {.ink = AMBER, .bold = true},
    [SC_ROLE_GOOD_BADGE] = {.ink = WHITE, .ground = GREEN, .bold = true},
    [SC_ROLE_BAD_BADGE] = {.ink = WHITE, .ground = RED, .bold = true},
    [SC_ROLE_ODD_BADGE] = {.ink = WHITE, .ground = AMBER, .bold = true},
    [SC_ROLE_WARM] = {.ink = AMBER},
    [SC_ROLE_HOT] = {.ink = RED},
    [SC_ROLE_HOTTEST] = {.ink = RED, .bold = true},
};

typedef struct {
    cairo_t *cairo;
    gunichar missing; /* the first letter that the font could not draw, or 0 */
} Deck;

static void set_font(const Deck *deck, const char *family, double size, ScRole role)
{
    cairo_select_font_face(deck->cairo, family, CAIRO_FONT_SLANT_NORMAL,
                           styles[role].bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(deck->cairo, size);
    sc_style_colour(deck->cairo, styles[role].ink);
}

static void note_missing_letter(Deck *deck, const char *text)
{
    cairo_glyph_t *glyphs = NULL;
    int count = 0;

    /* There is a glyph for each letter, and glyph 0 is the font's empty box. */
    cairo_scaled_font_text_to_glyphs(cairo_get_scaled_font(deck->cairo), 0, 0, text, -1, &glyphs,
                                     &count, NULL, NULL, NULL);
    for (int i = 0; i < count && deck->missing == 0; i++) {
        if (glyphs[i].index == 0)
            deck->missing = g_utf8_get_char(g_utf8_offset_to_pointer(text, i));
    }
    cairo_glyph_free(glyphs);
}

static double measure(const Deck *deck, const char *text)
{
    cairo_text_extents_t extents;

    cairo_text_extents(deck->cairo, text, &extents);
    return extents.x_advance;
}

/* Writes @text on the baseline @y, and returns where it ends. Text that would cross the right
 * margin is made narrower. */
static double show(Deck *deck, double x, double y, const char *text)
{
    const double width = measure(deck, text);
    const double room = fmax(WIDTH - MARGIN - x, CELL_WIDTH);

    note_missing_letter(deck, text);
    cairo_save(deck->cairo);
    cairo_move_to(deck->cairo, x, y);
    cairo_scale(deck->cairo, width > room ? room / width : 1, 1);
    cairo_show_text(deck->cairo, text);
    cairo_restore(deck->cairo);
    return x + fmin(width, room);
}

static double show_words(Deck *deck, double x, double y, ScRole role, const char *text)
{
    set_font(deck, "sans-serif", WORDS_SIZE, role);
    return show(deck, x, y, text);
}

/* Rows break where they do on the screen, so what fits there fits here. Returns the next @y. */
static double draw_paragraph(Deck *deck, double y, const char *paragraph)
{
    g_autoptr(ScCanvas) canvas = sc_canvas_new(SC_TEXT_COLUMNS, SC_TEXT_ROWS, false);

    sc_area_wrap(sc_canvas_area(canvas), 0, SC_ROLE_PLAIN, paragraph);

    g_autofree char *text = g_strchomp(sc_canvas_text(canvas));
    g_auto(GStrv) rows = g_strsplit(text, "\n", -1);

    for (char **row = rows; *row != NULL; row++) {
        show_words(deck, MARGIN, y, SC_ROLE_PLAIN, *row);
        y += WORDS_ROW;
    }
    return y;
}

static void draw_choices(Deck *deck, double y, const ScPage *page)
{
    const bool side_by_side = sc_page_choices_fit_a_row(page, SC_TEXT_COLUMNS);
    double x = MARGIN;

    for (size_t i = 0; page->choices[i] != NULL; i++) {
        const char label[] = {'(', page->keys[i], ')', ' ', '\0'};

        x = show_words(deck, side_by_side ? x : MARGIN, y, SC_ROLE_KEY, label);
        x = show_words(deck, x, y, SC_ROLE_PLAIN, page->choices[i]) + CHOICE_GAP;
        y += side_by_side ? 0 : WORDS_ROW;
    }
}

/* @question is the page that @page answers, or NULL. */
static void draw_words(Deck *deck, const ScPage *page, const ScPage *question)
{
    g_auto(GStrv) paragraphs = g_strsplit(page->text->str, "\n", -1);
    const int bottom = page->panes[0] != NULL ? PANES_TOP - WORDS_ROW / 3 : FOOTER_Y;
    const int spare = bottom - WORDS_TOP - WORDS_ROW * sc_page_rows(page, SC_LESSON_COLUMNS);
    const double gap = fmin(spare / (g_strv_length(paragraphs) + 1.0), LARGEST_GAP);
    double y = WORDS_TOP + WORDS_ROW + gap / 2;

    if (question != NULL) {
        g_autofree char *answer = g_strconcat("Answer: ", question->choices[question->right], NULL);

        show_words(deck, MARGIN, y, SC_ROLE_GOOD, answer);
        y += WORDS_ROW + gap / 2;
    }
    for (char **paragraph = paragraphs; *paragraph != NULL; paragraph++)
        y = draw_paragraph(deck, y, *paragraph) + gap;
    if (page->choices != NULL)
        draw_choices(deck, y, page);
}

static void draw_cell(Deck *deck, double x, double y, const ScCell *cell)
{
    char text[16] = {0};

    if (styles[cell->role].ground != 0) {
        /* A little too wide, so that no white line shows between two neighbours. */
        cairo_rectangle(deck->cairo, x - 0.5, y + 1, CELL_WIDTH + 1, CELL_HEIGHT - 1);
        sc_style_colour(deck->cairo, styles[cell->role].ground);
        cairo_fill(deck->cairo);
    }
    if (cell->letter == 0 || cell->letter == ' ')
        return;

    const int length = g_unichar_to_utf8(cell->letter, text);

    g_unichar_to_utf8(cell->accent, text + length);
    set_font(deck, "monospace", CELL_SIZE, cell->role);
    show(deck, x, y + 0.8 * CELL_HEIGHT, text);
}

static bool draw_panes(Deck *deck, const ScLesson *lesson, const ScPage *page, GError **error)
{
    g_autoptr(ScStill) still = sc_still_new(lesson, page, error);
    g_autoptr(ScCanvas) canvas = sc_canvas_new(SC_LESSON_COLUMNS, SC_PANE_ROWS, false);
    const ScCell *cell = canvas->cells;

    if (still == NULL)
        return false;
    sc_panes_draw(page->panes, &still->view, sc_canvas_area(canvas), NULL);
    for (int row = 0; row < canvas->height; row++) {
        for (int column = 0; column < canvas->width; column++)
            draw_cell(deck, MARGIN + column * CELL_WIDTH, PANES_TOP + row * CELL_HEIGHT, cell++);
    }
    return true;
}

static void draw_heading_and_footer(Deck *deck, const ScLesson *lesson, const ScPage *page)
{
    g_autofree char *place = g_strdup_printf("step %u of %u", page->step, lesson->steps);

    set_font(deck, "sans-serif", HEADING_SIZE, SC_ROLE_TITLE);
    show(deck, MARGIN, HEADING_Y, page->heading);
    set_font(deck, "sans-serif", FOOTER_SIZE, SC_ROLE_FAINT);
    show(deck, MARGIN, FOOTER_Y, lesson->title);
    show(deck, WIDTH - MARGIN - measure(deck, place), FOOTER_Y, place);
}

static bool draw_slides(Deck *deck, const ScLesson *lesson, bool answers, GError **error)
{
    for (guint i = 0; i < lesson->pages->len; i++) {
        const ScPage *page = sc_lesson_page(lesson, i);

        if (page->reveals && !answers)
            continue;
        draw_heading_and_footer(deck, lesson, page);
        draw_words(deck, page, page->reveals ? sc_lesson_page(lesson, i - 1) : NULL);
        if (!draw_panes(deck, lesson, page, error))
            return false;
        cairo_show_page(deck->cairo);
    }
    return true;
}

/* Whoever closes the file finds out whether a write failed. */
static cairo_status_t write_bytes(void *file, const unsigned char *bytes, unsigned int length)
{
    fwrite(bytes, 1, length, file);
    return CAIRO_STATUS_SUCCESS;
}

bool sc_lesson_slides(const ScLesson *lesson, bool answers, FILE *file, GError **error)
{
    cairo_surface_t *pdf = cairo_pdf_surface_create_for_stream(write_bytes, file, WIDTH, HEIGHT);
    Deck deck = {.cairo = cairo_create(pdf)};

    cairo_pdf_surface_set_metadata(pdf, CAIRO_PDF_METADATA_TITLE, lesson->title);

    const bool drawn = draw_slides(&deck, lesson, answers, error);
    cairo_status_t status = cairo_status(deck.cairo);

    cairo_destroy(deck.cairo);
    cairo_surface_finish(pdf);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_status(pdf);
    cairo_surface_destroy(pdf);
    if (!drawn)
        return false;
    if (status != CAIRO_STATUS_SUCCESS)
        return sc_lesson_fail(error, "cannot draw the slides: %s", cairo_status_to_string(status));
    if (deck.missing != 0)
        sc_warn("the slides show empty boxes for letters that the font lacks, such as U+%04X; "
                "--print keeps every letter",
                deck.missing);
    return true;
}
