#include "core/view/label.h"

#include <string.h>

#include "core/base/context.h"
#include "core/base/font.h"
#include "core/base/image.h"
#include "core/base/text.h"

enum { MARGIN = 2 }; /* clear samples around the ink */

#define FONT "sans-serif"
#define BASELINE 0.36    /* below the anchor, in font sizes: half a capital */
#define LINE_SPACING 1.2 /* font sizes */

static cairo_t *context_on(cairo_surface_t *surface, double size)
{
    cairo_t *cr = cairo_create(surface);
    cairo_surface_destroy(surface);
    zp_select_font(cr, FONT, false, size);
    return cr;
}

static bool finish(cairo_t *cr, cairo_status_t status, const char *text, zp_error *error)
{
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_status(cr);
    cairo_destroy(cr);
    return status == CAIRO_STATUS_SUCCESS ||
           ZP_FAIL(error, zp_status_of_failure(status, ZP_ERROR_INPUT),
                   "cannot draw the label \"%.40s\": %s", text, cairo_status_to_string(status));
}

/* Centres each line on the anchor, and writes it if `show`. `reach` grows to hold the ink. */
static cairo_status_t set_lines(cairo_t *cr, const char *text, double size, zp_vec2 anchor,
                                bool show, zp_vec2 *reach)
{
    double baseline = size * BASELINE;
    for (const char *end = strchr(text, '\n'); end; end = strchr(end + 1, '\n'))
        baseline -= size * LINE_SPACING / 2;

    const size_t room = 3 * strlen(text) + 1;
    char *lines = zp_alloc(room, 1, NULL);
    if (!lines)
        return CAIRO_STATUS_NO_MEMORY;
    zp_make_drawable(text, lines, room);
    for (char *line = lines, *rest; line; line = rest) {
        rest = strchr(line, '\n');
        if (rest)
            *rest++ = '\0';
        cairo_text_extents_t ink;
        cairo_text_extents(cr, line, &ink);
        const double top = baseline + ink.y_bearing;
        reach->x = fmax(reach->x, ink.width / 2);
        reach->y = fmax(reach->y, fmax(-top, top + ink.height));
        if (show) {
            cairo_move_to(cr, anchor.x - ink.width / 2 - ink.x_bearing, anchor.y + baseline);
            cairo_show_text(cr, line);
        }
        baseline += size * LINE_SPACING;
    }
    free(lines);
    return CAIRO_STATUS_SUCCESS;
}

cairo_status_t zp_show_label(cairo_t *cr, const char *text, double size, zp_vec2 anchor)
{
    zp_select_font(cr, FONT, false, size);
    return set_lines(cr, text, size, anchor, true, &(zp_vec2){0, 0});
}

bool zp_measure_label(const char *text, double size, zp_vec2 *reach, zp_error *error)
{
    *reach = (zp_vec2){0, 0};
    cairo_t *cr = context_on(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 0, 0), size);
    return finish(cr, set_lines(cr, text, size, (zp_vec2){0, 0}, false, reach), text, error);
}

const zp_image *zp_view_draw_label(zp_view *view, const char *text, double size, zp_error *error)
{
    zp_vec2 reach;
    if (!zp_measure_label(text, size, &reach, error) ||
        !ZP_RESERVE(view->labels, view->labels.count + 1, error))
        return NULL;

    /* Both sides are even, so that the image can sit on whole samples around its anchor. */
    const int half_width = (int)ZP_MIN(ceil(reach.x) + MARGIN, ZP_MAX_IMAGE_SIDE / 2.0);
    const int half_height = (int)ZP_MIN(ceil(reach.y) + MARGIN, ZP_MAX_IMAGE_SIDE / 2.0);
    zp_image *image = zp_image_create(2 * half_width, 2 * half_height, error);
    if (!image)
        return NULL;
    view->labels.items[view->labels.count++] = image;

    zp_image_clear(image);
    cairo_t *cr = context_on(zp_image_surface(image), size);
    cairo_set_source_rgb(cr, 1, 1, 1);
    const cairo_status_t status = zp_show_label(cr, text, size, (zp_vec2){half_width, half_height});
    return finish(cr, status, text, error) ? image : NULL;
}
