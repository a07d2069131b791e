/* Text that wraps, shrinks or is cut to fit. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include <zpaint/figure.h>

#include "core/base/context.h"
#include "core/base/font.h"
#include "core/base/text.h"
#include "core/base/vec.h"
#include "present/figure/text.h"

static const char ellipsis[] = "\xe2\x80\xa6";
static const double baseline = 1.0; /* font sizes below the top of a line */
static const double smallest_shrink = 0.75;

static double advance(cairo_t *cr, const char *text)
{
    cairo_text_extents_t extents;
    cairo_text_extents(cr, text, &extents);
    return extents.x_advance;
}

static size_t character_size(const char *text)
{
    size_t size = 1;
    while ((text[size] & 0xc0) == 0x80)
        size++;
    return size;
}

/* How many bytes of the line at `text` fit in `width`. */
static size_t fitting_length(cairo_t *cr, const char *text, double width)
{
    size_t length = 0;
    while (text[length] && text[length] != '\n') {
        char character[5] = "";
        const size_t size = character_size(&text[length]);
        memcpy(character, &text[length], size);
        width -= advance(cr, character);
        if (width < -1e-6)
            break;
        length += size;
    }
    return length;
}

/* Where the line at `start` ends. The last one gets its ellipsis, for which the text has room. */
static char *end_of_line(cairo_t *cr, char *start, double width, bool last)
{
    size_t length = fitting_length(cr, start, width);
    if (last && start[length]) {
        length = fitting_length(cr, start, width - advance(cr, ellipsis));
        memcpy(&start[length], ellipsis, sizeof ellipsis);
        length += strlen(ellipsis);
    } else if (start[length] && start[length] != '\n' && start[length] != ' ') {
        size_t word = length; /* where the word that does not fit starts */
        while (word > 0 && start[word - 1] != ' ')
            word--;
        length = word ? word - 1 : length ? length : character_size(start);
    }
    return &start[length];
}

static void select_font(cairo_t *cr, const char *text, double room, const zp_text_style *style)
{
    zp_select_font(cr, style->monospace ? "DejaVu Sans Mono" : "DejaVu Sans", style->bold,
                   style->size);
    const double needed = style->shrink ? advance(cr, text) : 0;
    if (needed > room)
        cairo_set_font_size(cr, style->size * fmax(0.99 * room / needed, smallest_shrink));
}

/* Draws the text too, unless `corner` is NULL. */
static zp_vec2 lay_out(cairo_t *cr, const char *text, const zp_vec2 *corner, double width,
                       const zp_text_style *style)
{
    zp_vec2 filled = {0, 0};
    if (!text || !*text || !(style->size > 0))
        return filled;

    const size_t size = 3 * strlen(text) + sizeof ellipsis;
    char *drawable = zp_alloc(size, 1, NULL);
    if (!drawable) {
        cairo_append_path(cr, &(cairo_path_t){.status = CAIRO_STATUS_NO_MEMORY}); /* fails `cr` */
        return filled;
    }
    zp_make_drawable(text, drawable, size);
    const double column = width > 0 ? width : INFINITY;
    const int max_lines = ZP_MAX(style->max_lines, 1);
    cairo_save(cr);
    select_font(cr, drawable, column * max_lines, style);
    zp_set_color(cr, style->color ? style->color : ZP_THEME_INK);
    char *line = drawable;
    for (int number = 1; *line && number <= max_lines; number++) {
        char *end = end_of_line(cr, line, column, number == max_lines);
        const char next = *end;
        *end = '\0';
        const double line_width = advance(cr, line);
        if (corner) {
            const double indent = (fmax(width, 0) - line_width) * (int)style->align / 2;
            cairo_move_to(cr, corner->x + indent, corner->y + filled.y + baseline * style->size);
            cairo_show_text(cr, line);
            cairo_new_path(cr);
        }
        filled = (zp_vec2){fmax(filled.x, line_width), filled.y + ZP_LINE_HEIGHT * style->size};
        *end = next;
        line = end + (next == ' ' || next == '\n');
    }
    cairo_restore(cr);
    free(drawable);
    return filled;
}

double zp_draw_text(cairo_t *cr, const char *text, double x, double y, double width,
                    const zp_text_style *style)
{
    return lay_out(cr, text, &(zp_vec2){x, y}, width, style).y;
}

zp_vec2 zp_measure_text(cairo_t *cr, const char *text, double width, const zp_text_style *style)
{
    return lay_out(cr, text, NULL, width, style);
}

void zp_preload_fonts(void)
{
    uint32_t pixel = 0;
    cairo_t *cr = zp_image_context(&(zp_image){1, 1, 1, &pixel});
    zp_measure_text(cr, "z", 0, &(zp_text_style){.size = 10});
    zp_measure_text(cr, "z", 0, &(zp_text_style){.size = 10, .bold = true});
    cairo_destroy(cr);
}
