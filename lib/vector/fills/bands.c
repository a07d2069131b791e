/* Smooth light on a fine mesh, as the bands between contours of its brightness. A gradient for each
 * triangle would cost some 400 bytes of a PDF. A band is one path across all the triangles that it
 * crosses, in which their edges cancel. */
#include "core/base/color.h"
#include "vector/drawing/cell_color.h"
#include "vector/fills/filler.h"

/* In steps of 255. */
#define LOWEST_BAND 3.0
#define HIGHEST_BAND 6.0
#define SAME_HUE 0.25f

/* In a triangle that is larger than this share of the picture, bands could be wide enough to see.
 */
#define LARGEST_SHARE (1.0 / 2000)
#define USUAL_WIDTH (1.0 / 350) /* of a band, as a share of the picture's side */

typedef struct bander {
    zp_filler *filler;
    double height; /* of a band */
    zp_corner_array corners;
    ZP_ARRAY(zp_convex) pieces;
    ZP_ARRAY(zp_keyed) order; /* of the pieces, by colour */
    uint32_t next_line;
} bander;

/* Its largest colour channel. */
static float brightness_of(const zp_rgba *color)
{
    return fmaxf(color->channel[0], fmaxf(color->channel[1], color->channel[2]));
}

static zp_rgba with_brightness(zp_rgba color, float brightness)
{
    const float scale = brightness / fmaxf(brightness_of(&color), 1e-6f);
    for (int c = 0; c < ZP_ALPHA; c++)
        color.channel[c] *= scale;
    return color;
}

static zp_rgba brightest_corner(const zp_paint *paint)
{
    const zp_rgba *brightest = paint->colors;
    for (int i = 1; i < 3; i++)
        if (brightness_of(&paint->colors[i]) > brightness_of(brightest))
            brightest = &paint->colors[i];
    return *brightest;
}

static bool has_one_hue(const zp_paint *paint)
{
    const zp_rgba brightest = brightest_corner(paint);
    for (int i = 0; i < 3; i++) {
        const zp_rgba dimmed = with_brightness(brightest, brightness_of(&paint->colors[i]));
        for (int c = 0; c < ZP_ALPHA; c++)
            if (fabsf(dimmed.channel[c] - paint->colors[i].channel[c]) > SAME_HUE)
                return false;
    }
    return true;
}

/* From how fast its corners' weights change, so it is rough in a strong perspective. */
static double triangle_area(const zp_paint *paint, zp_vec2 inside)
{
    const zp_gradient *weights = paint->weight;
    const double total = zp_paint_value_at(paint, &paint->total, inside);
    return total * total / 2 /
           fabs((double)weights[0].a * weights[1].b - (double)weights[0].b * weights[1].a);
}

static const zp_paint *paint_of(const zp_visible_set *visible, const zp_cell *cell)
{
    const uint32_t paint = zp_cell_layer(visible, cell, 0)->paint;
    return paint == ZP_NONE ? NULL : &visible->paints.items[paint];
}

static double picture_area(const zp_visible_set *visible)
{
    return (double)visible->view.desc.width * visible->view.desc.height;
}

bool zp_suits_bands(const zp_visible_set *visible, const zp_cell *cell)
{
    const zp_paint *paint = paint_of(visible, cell);
    if (!paint || !paint->opaque || paint->texture || !has_one_hue(paint))
        return false;
    return triangle_area(paint, zp_cell_middle(&visible->map, cell)) <
           LARGEST_SHARE * picture_area(visible);
}

/* The line that has all that is brighter than `level` inside it. Perspective keeps it straight. */
static zp_line contour(const zp_paint *paint, double level, zp_vec2 inside, uint32_t id)
{
    const double first = brightness_of(&paint->colors[0]);
    const double sign = zp_paint_value_at(paint, &paint->total, inside) < 0 ? -1 : 1;
    const zp_gradient *const terms[] = {&paint->total, &paint->weight[0], &paint->weight[1]};
    double a = 0, b = 0, c = 0;
    for (int i = 0; i < 3; i++) {
        const double factor = sign * (i ? brightness_of(&paint->colors[i]) - first : first - level);
        a += factor * terms[i]->a;
        b += factor * terms[i]->b;
        c += factor * zp_paint_value_at(paint, terms[i], (zp_vec2){0, 0});
    }
    return zp_line_where_zero(a, b, c, id);
}

/* Where light changes quickly, bands are too narrow to be seen, and half as many will do. */
static double choose_height(const zp_filler *filler, zp_region region)
{
    const zp_visible_set *visible = filler->visible;
    double area = 1e-9, change = 0;
    for (size_t i = 0; i < region.count; i++) {
        const zp_cell *cell = zp_region_cell(filler, region, i);
        const zp_paint *paint = paint_of(visible, cell);
        const zp_vec2 middle = zp_cell_middle(&visible->map, cell);
        const zp_rgba color = zp_fill_color(filler, cell, middle);
        const zp_line next = contour(paint, brightness_of(&color) + 1, middle, 0);
        const double own =
            zp_convex_area(zp_cell_corners(&visible->map, cell), cell->outline.count);
        area += own;
        change += own / fmax(fabs(zp_line_distance(&next, middle)), 1e-3);
    }
    const double width = USUAL_WIDTH * sqrt(picture_area(visible));
    return ZP_CLAMP(round(change / area * width), LOWEST_BAND, HIGHEST_BAND);
}

static int band_of(const bander *work, const zp_rgba *color)
{
    return (int)(brightness_of(color) / work->height + 0.5);
}

static bool keep_piece(bander *work, const zp_paint *paint, int band, zp_convex piece,
                       zp_error *error)
{
    const zp_rgba color =
        with_brightness(brightest_corner(paint), (float)fmin(band * work->height, 255));
    const zp_keyed entry = {zp_rgba_color(color), (uint32_t)work->pieces.count};
    return piece.count == 0 ||
           (ZP_PUSH(work->pieces, piece, error) && ZP_PUSH(work->order, entry, error));
}

static bool cut_cell(bander *work, uint32_t index, zp_error *error)
{
    const zp_visible_set *visible = work->filler->visible;
    const zp_cell *cell = &visible->map.cells.items[index];
    const zp_paint *paint = paint_of(visible, cell);
    const zp_vec2 middle = zp_cell_middle(&visible->map, cell);
    work->filler->colors[index] = zp_rgba_color(zp_fill_color(work->filler, cell, middle));

    const int bands[] = {band_of(work, &paint->colors[0]), band_of(work, &paint->colors[1]),
                         band_of(work, &paint->colors[2])};
    const int last = ZP_MAX(bands[0], ZP_MAX(bands[1], bands[2]));
    zp_convex rest;
    bool ok = zp_convex_copy(&work->corners, zp_cell_corners(&visible->map, cell),
                             cell->outline.count, &rest, error);
    for (int band = ZP_MIN(bands[0], ZP_MIN(bands[1], bands[2]));
         ok && band < last && rest.count > 0; band++) {
        const zp_line top = contour(paint, (band + 0.5) * work->height, middle, work->next_line++);
        zp_convex piece;
        ok = zp_convex_split(&work->corners, rest, &top, &rest, &piece, error) &&
             keep_piece(work, paint, band, piece, error);
    }
    return ok && keep_piece(work, paint, last, rest, error);
}

/* One path for each colour, or a few if it is huge. */
static bool add_paths(bander *work, zp_error *error)
{
    zp_filler *filler = work->filler;
    const zp_keyed *order = work->order.items;
    for (size_t i = 0; i < work->order.count; i++) {
        const zp_convex piece = work->pieces.items[order[i].item];
        if (!zp_path_builder_add_convex(&filler->builder, &work->corners.items[piece.first],
                                        piece.count, error))
            return false;
        if (i + 1 < work->order.count && order[i + 1].key == order[i].key &&
            filler->builder.segments.count < ZP_MAX_EDGES_A_PATH)
            continue;
        zp_item item = {.kind = ZP_ITEM_FILL, .color = order[i].key};
        if (!zp_path_builder_unite(&filler->builder, error) ||
            !zp_trace_outlines(&filler->builder, &filler->drawing->paths, &item.path, error) ||
            !zp_add_item(&filler->group->passes[ZP_FILLS], item, error))
            return false;
    }
    return true;
}

bool zp_add_bands(zp_filler *filler, zp_region region, zp_error *error)
{
    bander work = {.filler = filler,
                   .height = choose_height(filler, region),
                   .next_line = filler->visible->map.line_count};
    bool ok = true;
    for (size_t i = 0; ok && i < region.count; i++)
        ok = cut_cell(&work, region.cells[i].item, error);
    ok = ok && ZP_RESERVE(work.order, 2 * work.order.count, error);
    if (ok)
        zp_sort_keyed(work.order.items, work.order.items + work.order.count, work.order.count);
    ok = ok && add_paths(&work, error);
    free(work.corners.items);
    free(work.pieces.items);
    free(work.order.items);
    return ok;
}
