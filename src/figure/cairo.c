/* A drawing as PNG or PDF. */
#include "filter/error.h"
#include "src/figure/drawing.h"
#include "src/util/text.h"

#include <cairo-pdf.h>
#include <math.h>

enum { PIXELS_PER_POINT = 2 };

typedef struct {
    cairo_t *cairo;
    gunichar missing; /* the first letter that the font could not draw, or 0 */
} Painter;

static void set_ink(cairo_t *cairo, ScInk ink, double opacity)
{
    const uint32_t rgb = sc_ink_rgb(ink);

    cairo_set_source_rgba(cairo, (rgb >> 16) / 255.0, (rgb >> 8 & 0xff) / 255.0,
                          (rgb & 0xff) / 255.0, opacity);
}

static void paint_path(cairo_t *cairo, ScPen pen)
{
    const double opacity = pen.style == SC_PALE ? SC_PALE_OPACITY : 1;
    const ScPoint dashes = sc_pen_dashes(pen);

    if (pen.fill != SC_INK_NONE) {
        cairo_close_path(cairo);
        set_ink(cairo, pen.fill, opacity);
        cairo_fill_preserve(cairo);
    }
    if (pen.stroke != SC_INK_NONE) {
        set_ink(cairo, pen.stroke, opacity);
        cairo_set_line_width(cairo, pen.width);
        cairo_set_dash(cairo, (double[]){dashes.x, dashes.y}, dashes.x > 0 ? 2 : 0, 0);
        cairo_stroke(cairo);
    }
    cairo_new_path(cairo);
}

static void trace_box(cairo_t *cairo, ScRect box, double radius)
{
    const double right = box.x + box.width - radius;
    const double bottom = box.y + box.height - radius;

    cairo_arc(cairo, right, box.y + radius, radius, -G_PI_2, 0);
    cairo_arc(cairo, right, bottom, radius, 0, G_PI_2);
    cairo_arc(cairo, box.x + radius, bottom, radius, G_PI_2, G_PI);
    cairo_arc(cairo, box.x + radius, box.y + radius, radius, G_PI, 3 * G_PI_2);
    cairo_close_path(cairo);
}

static void note_missing_letter(Painter *painter, const char *text)
{
    cairo_glyph_t *glyphs = NULL;
    int count = 0;

    /* There is a glyph for each letter, and glyph 0 is the font's empty box. */
    cairo_scaled_font_text_to_glyphs(cairo_get_scaled_font(painter->cairo), 0, 0, text, -1, &glyphs,
                                     &count, NULL, NULL, NULL);
    for (int i = 0; i < count && painter->missing == 0; i++) {
        if (glyphs[i].index == 0)
            painter->missing = g_utf8_get_char(g_utf8_offset_to_pointer(text, i));
    }
    cairo_glyph_free(glyphs);
}

/* Text that is wider in this machine's font than the layout allowed for is made narrower. */
static void paint_text(Painter *painter, const ScDrawn *shape)
{
    cairo_t *cairo = painter->cairo;
    const ScFont font = shape->font;
    cairo_text_extents_t extents;

    cairo_save(cairo);
    cairo_select_font_face(cairo, font.mono ? "monospace" : "sans-serif", CAIRO_FONT_SLANT_NORMAL,
                           font.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(cairo, font.size);
    note_missing_letter(painter, shape->text);
    cairo_text_extents(cairo, shape->text, &extents);
    cairo_translate(cairo, shape->box.x, shape->box.y);
    cairo_rotate(cairo, font.upright ? -G_PI_2 : 0);
    cairo_scale(cairo, CLAMP(shape->box.width / fmax(extents.x_advance, 1), 0.1, 1), 1);
    cairo_move_to(cairo, -font.align * extents.x_advance, 0.35 * font.size);
    set_ink(cairo, font.ink, 1);
    cairo_show_text(cairo, shape->text);
    cairo_new_path(cairo);
    cairo_restore(cairo);
}

static void paint(Painter *painter, const ScDrawing *drawing)
{
    cairo_t *cairo = painter->cairo;

    set_ink(cairo, SC_INK_PAPER, 1);
    cairo_paint(cairo);
    for (guint i = 0; i < drawing->shapes->len; i++) {
        const ScDrawn *shape = sc_drawing_at(drawing, i);

        if (shape->kind == SC_SHAPE_TEXT)
            paint_text(painter, shape);
        if (shape->kind == SC_SHAPE_BOX)
            trace_box(cairo, shape->box, shape->radius);
        for (guint j = 0; shape->kind == SC_SHAPE_LINE && j < shape->points->len; j++)
            cairo_line_to(cairo, g_array_index(shape->points, ScPoint, j).x,
                          g_array_index(shape->points, ScPoint, j).y);
        paint_path(cairo, shape->pen);
    }
}

/* Hinting would fit the letters to one resolution, and a drawing has none. */
static Painter begin(cairo_surface_t *surface)
{
    cairo_t *cairo = cairo_create(surface);
    cairo_font_options_t *options = cairo_font_options_create();

    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_set_font_options(cairo, options);
    cairo_font_options_destroy(options);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    return (Painter){.cairo = cairo};
}

static bool finish(Painter *painter, cairo_surface_t *surface, GError **error)
{
    cairo_status_t status = cairo_status(painter->cairo);

    cairo_destroy(painter->cairo);
    cairo_surface_finish(surface);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    if (status != CAIRO_STATUS_SUCCESS)
        g_set_error(error, SC_ERROR, SC_ERROR_LIMIT, "cannot draw the picture: %s; show less",
                    cairo_status_to_string(status));
    else if (painter->missing != 0)
        sc_warn("there are empty boxes for letters that the font lacks, such as U+%04X; text and "
                "SVG keep every letter",
                painter->missing);
    return status == CAIRO_STATUS_SUCCESS;
}

/* Whoever closes the file finds out whether a write failed. */
static cairo_status_t write_bytes(void *file, const unsigned char *bytes, unsigned int length)
{
    fwrite(bytes, 1, length, file);
    return CAIRO_STATUS_SUCCESS;
}

bool sc_drawing_png(const ScDrawing *drawing, FILE *file, GError **error)
{
    cairo_surface_t *surface = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, (int)ceil(drawing->size.width) * PIXELS_PER_POINT,
        (int)ceil(drawing->size.height) * PIXELS_PER_POINT);

    cairo_surface_set_device_scale(surface, PIXELS_PER_POINT, PIXELS_PER_POINT);

    Painter painter = begin(surface);
    paint(&painter, drawing);
    cairo_surface_write_to_png_stream(surface, write_bytes, file);
    return finish(&painter, surface, error);
}

bool sc_drawing_pdf(const ScDrawing *const *pages, size_t count, const char *title, FILE *file,
                    GError **error)
{
    cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(
        write_bytes, file, ceil(pages[0]->size.width), ceil(pages[0]->size.height));
    Painter painter = begin(surface);

    if (title != NULL)
        cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, title);
    for (size_t i = 0; i < count; i++) {
        paint(&painter, pages[i]);
        cairo_show_page(painter.cairo);
    }
    return finish(&painter, surface, error);
}
