/* Right programs differ in two ways. Each face is off by itself, through rounded vertices and edge
 * rules: so a face may show wherever it comes close and no other surely hides it. And the whole
 * picture is off, through where a pixel is sampled: so a pixel may show what its neighbours may. */
#include "analysis/grade/reference.h"

#include "core/base/image.h"
#include "core/base/random.h"
#include "core/base/sort.h"

/* In pixels. An edge is moved by rounding its ends and by the edge rule. Inside a face, depth is
 * taken from beside the pixel if the ends of a span are rounded, and further if vertices are. */
#define EDGE_TOLERANCE 1.25
#define SPAN_TOLERANCE ((zp_vec2){0.5, 0.25})
#define VERTEX_TOLERANCE 0.5

enum { SAMPLE_COUNT = 1024, MAX_CROSSINGS = 16384, EDGE_CONTRAST = 12, EDGE_DISTANCE = 5 };

size_t zp_sample_pixels(const zp_pixel_list *list, size_t count, zp_pixel *sample)
{
    zp_random random = {0};
    count = ZP_MIN(count, list->count);
    for (size_t i = 0; i < count; i++) {
        const uint64_t place =
            (uint64_t)i * list->count + zp_random_below(&random, (uint32_t)list->count);
        sample[i] = list->items[count < list->count ? place / count : i];
    }
    return count;
}

/* A triangle that comes close to a pixel, and the nearness that it may be given there. */
typedef struct fragment {
    const zp_grid_triangle *triangle;
    double farthest, nearest;
    bool covers, has_rim, has_seam;
} fragment;

static fragment fragment_of(const zp_grid_triangle *triangle, zp_vec2 center, double inset)
{
    fragment made = {triangle, .covers = zp_covers(triangle, center)};
    zp_vec2 tolerance = {EDGE_TOLERANCE, EDGE_TOLERANCE};
    if (inset > EDGE_TOLERANCE) {
        const double rounding = triangle->whole_pixels ? 0 : VERTEX_TOLERANCE;
        tolerance = (zp_vec2){SPAN_TOLERANCE.x + rounding, SPAN_TOLERANCE.y + rounding};
    }
    for (int i = 0; i < 3 && inset <= EDGE_TOLERANCE; i++)
        if (zp_linear_at(&triangle->edges[i], center) <= EDGE_TOLERANCE)
            *(triangle->shared[i] ? &made.has_seam : &made.has_rim) = true;
    const double nearness = zp_linear_at(&triangle->nearness, center);
    const double spread = tolerance.x * fabs(triangle->nearness.a) +
                          tolerance.y * fabs(triangle->nearness.b) + triangle->nearness_error +
                          ZP_FLOAT_ERROR * fabs(nearness);
    made.farthest = nearness - spread;
    made.nearest = nearness + spread;
    return made;
}

typedef struct workspace {
    fragment *fragments;
    zp_ranked *order;
} workspace;

/* Lists the fragments that no one triangle hides, the nearest first. `solid` says if any triangle
 * covers all that is close to the pixel. */
static size_t list_fragments(const zp_triangle_grid *grid, int x, int y, const workspace *work,
                             bool *solid)
{
    const zp_grid_cell cell = zp_grid_cell_at(grid, x, y);
    const zp_vec2 center = zp_pixel_center(x, y);
    double hidden_below = -INFINITY;
    size_t count = 0, kept = 0;
    for (size_t i = 0; i < cell.count; i++) {
        const zp_grid_triangle *triangle = &grid->triangles.items[cell.items[i]];
        const double inset = zp_inset_of(triangle, center);
        if (inset < -EDGE_TOLERANCE)
            continue;
        work->fragments[count] = fragment_of(triangle, center, inset);
        if (inset > EDGE_TOLERANCE)
            hidden_below = ZP_MAX(hidden_below, work->fragments[count].farthest);
        count++;
    }
    for (uint32_t i = 0; i < count; i++)
        if (work->fragments[i].nearest >= hidden_below)
            work->order[kept++] = (zp_ranked){-work->fragments[i].nearest, i};
    if (kept > 1)
        zp_sort_ranked(work->order, kept);
    *solid = hidden_below > -INFINITY;
    return kept;
}

/* Two faces are left, which do not tie. */
static bool is_crossing(const workspace *work, size_t count)
{
    if (count != 2)
        return false;
    const fragment *a = &work->fragments[work->order[0].item],
                   *b = &work->fragments[work->order[1].item];
    const double gap = fabs(a->nearest + a->farthest - b->nearest - b->farthest) / 2;
    return !a->has_rim && !a->has_seam && !b->has_rim && !b->has_seam &&
           gap > 2 * (a->triangle->nearness_error + b->triangle->nearness_error);
}

/* Fragments whose depths overlap form a layer. One that covers the pixel and has no rim near it is
 * a closed surface, however small its triangles are, and nothing shows through. */
static zp_color_box allowed_at(const zp_triangle_grid *grid, int x, int y, const workspace *work)
{
    bool closed;
    const size_t count = list_fragments(grid, x, y, work, &closed);
    const fragment no_layer = {.farthest = INFINITY};
    fragment layer = no_layer;
    zp_color_box box = ZP_EMPTY_COLOR_BOX;
    box.features = is_crossing(work, count) ? ZP_NEAR_CROSSING : 0;
    for (size_t i = 0; i < count; i++) {
        const fragment *own = &work->fragments[work->order[i].item];
        const zp_color_box colors =
            zp_triangle_colors(grid, own->triangle, zp_pixel_center(x, y), EDGE_TOLERANCE);
        zp_color_box_include(&box, &colors);
        box.features |= own->has_seam ? ZP_NEAR_SEAM : 0;
        layer.farthest = ZP_MIN(layer.farthest, own->farthest);
        layer.covers |= own->covers;
        layer.has_rim |= own->has_rim;
        if (i + 1 < count && work->fragments[work->order[i + 1].item].nearest >= layer.farthest)
            continue;
        if (layer.covers && !layer.has_rim)
            return box;
        layer = no_layer;
    }
    box.background = !closed;
    return box;
}

/* Each of `count` boxes, `stride` apart, takes in its two neighbours. */
static void dilate(zp_color_box *boxes, int count, size_t stride)
{
    zp_color_box before = boxes[0];
    for (int i = 0; i < count; i++, boxes += stride) {
        const zp_color_box own = *boxes;
        zp_color_box_include(boxes, &before);
        if (i + 1 < count)
            zp_color_box_include(boxes, boxes + stride);
        before = own;
    }
}

static bool fill_pixels(zp_reference *reference, zp_error *error)
{
    const zp_triangle_grid *grid = &reference->grid;
    const workspace work = {zp_alloc(grid->fullest_cell, sizeof *work.fragments, error),
                            zp_alloc(grid->fullest_cell, sizeof *work.order, error)};
    const bool ok = work.fragments && work.order;
    for (int y = 0; ok && y < grid->height; y++) {
        zp_color_box *row = &reference->allowed[zp_pixel_index(reference, 0, y)];
        for (int x = 0; x < grid->width; x++) {
            const zp_grid_triangle *nearest = zp_nearest_triangle(grid, x, y);
            *zp_image_at(reference->exact, x, y) =
                nearest ? zp_triangle_color(grid, nearest, zp_pixel_center(x, y)) : 0;
            row[x] = allowed_at(grid, x, y, &work);
        }
        dilate(row, grid->width, 1);
    }
    for (int x = 0; ok && x < grid->width; x++)
        dilate(&reference->allowed[x], grid->height, (size_t)grid->width);
    free(work.fragments);
    free(work.order);
    return ok;
}

/* ---- Samples ---- */

static bool differ(uint32_t a, uint32_t b)
{
    return a != b && (a == 0 || b == 0 || zp_color_distance(a, b) > EDGE_CONTRAST);
}

static bool is_near_edge(const zp_image *exact, int x, int y)
{
    const uint32_t own = *zp_image_at(exact, x, y);
    return differ(own, *zp_image_at(exact, ZP_MAX(x - EDGE_DISTANCE, 0), y)) ||
           differ(own, *zp_image_at(exact, ZP_MIN(x + EDGE_DISTANCE, exact->width - 1), y)) ||
           differ(own, *zp_image_at(exact, x, ZP_MAX(y - EDGE_DISTANCE, 0))) ||
           differ(own, *zp_image_at(exact, x, ZP_MIN(y + EDGE_DISTANCE, exact->height - 1)));
}

static bool is_only_background(const zp_color_box *box)
{
    return box->low[0] > box->high[0];
}

/* So far around that the pixel stays smooth when its face is moved a little. */
static bool is_smooth(const zp_image *exact, int x, int y)
{
    enum { REACH = 2 };
    if (x < REACH || y < REACH || x + REACH >= exact->width || y + REACH >= exact->height)
        return false;
    const uint32_t own = *zp_image_at(exact, x, y);
    for (int i = 0; i < 4; i++) {
        const int dx = i == 0 ? 0 : REACH, dy = i == 0 ? REACH : (i - 2) * REACH;
        const uint32_t before = *zp_image_at(exact, x - dx, y - dy);
        const uint32_t after = *zp_image_at(exact, x + dx, y + dy);
        if (!before != !own || !after != !own ||
            zp_roughness(before, own, after) > ZP_SMOOTH_ROUGHNESS)
            return false;
    }
    return true;
}

static bool take_samples(zp_reference *reference, zp_error *error)
{
    const zp_image *exact = reference->exact;
    bool any_clear = false;
    for (size_t i = 0; !any_clear && i < zp_pixel_index(reference, 0, exact->height); i++)
        any_clear = is_only_background(&reference->allowed[i]);

    for (int y = 0; y < exact->height; y++)
        for (int x = 0; x < exact->width; x++) {
            const zp_pixel pixel = {(uint16_t)x, (uint16_t)y};
            const zp_color_box *box = &reference->allowed[zp_pixel_index(reference, x, y)];
            const bool background =
                any_clear ? is_only_background(box) : !*zp_image_at(exact, x, y);
            const bool near_edge = is_near_edge(exact, x, y);
            if ((box->features & ZP_NEAR_CROSSING &&
                 !ZP_PUSH(reference->crossings, pixel, error)) ||
                (background && !ZP_PUSH(reference->background, pixel, error)) ||
                (near_edge && !ZP_PUSH(reference->near_edges, pixel, error)) ||
                (near_edge && is_smooth(exact, x, y) && !ZP_PUSH(reference->smooth, pixel, error)))
                return false;
        }
    zp_thin_out(&reference->background, SAMPLE_COUNT);
    zp_thin_out(&reference->near_edges, SAMPLE_COUNT);
    zp_thin_out(&reference->crossings, MAX_CROSSINGS);
    zp_thin_out(&reference->smooth, SAMPLE_COUNT);
    return true;
}

bool zp_reference_init(zp_reference *reference, const zp_scene *scene, const zp_view_desc *desc,
                       zp_error *error)
{
    *reference = (zp_reference){0};
    zp_view view;
    const bool ok = zp_view_init(&view, scene, desc, ZP_VIEW_PLANES | ZP_VIEW_PICTURE, error) &&
                    zp_triangle_grid_init(&reference->grid, &view, error);
    zp_view_free(&view);
    if (!ok)
        return false;
    reference->exact = zp_image_create(desc->width, desc->height, error);
    reference->allowed =
        zp_alloc(zp_pixel_index(reference, 0, desc->height), sizeof *reference->allowed, error);
    return reference->exact && reference->allowed && fill_pixels(reference, error) &&
           take_samples(reference, error);
}

void zp_reference_free(zp_reference *reference)
{
    zp_triangle_grid_free(&reference->grid);
    zp_image_destroy(reference->exact);
    free(reference->allowed);
    free(reference->near_edges.items);
    free(reference->smooth.items);
    free(reference->crossings.items);
    free(reference->background.items);
}
