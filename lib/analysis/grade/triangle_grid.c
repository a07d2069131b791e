#include "analysis/grade/triangle_grid.h"

#include <string.h>

enum { CELL_SIDE = 8, MAX_TRIANGLES = 2000000, MAX_ENTRIES = 100000000 };

/* Clipping adds vertices, which changes what some bugs draw. So it is kept far from the picture. */
#define CLIP_MARGIN 1e6
#define LEAST_AREA 1e-9

static zp_linear edge_between(zp_vec2 from, zp_vec2 to, double sign)
{
    const zp_vec2 run = zp_sub_2d(to, from);
    const double length = fabs(run.x) + fabs(run.y), scale = length > 0 ? sign / length : 0;
    return (zp_linear){-run.y * scale, run.x * scale, zp_cross_2d(from, run) * scale};
}

static double twice_area_of(const zp_screen_vertex *vertices)
{
    return zp_twice_area(vertices[0].position, vertices[1].position, vertices[2].position);
}

static void set_up_depth(zp_grid_triangle *triangle, const zp_view *view)
{
    const zp_view_projection *projection = &view->projection;
    const double misfit = zp_polygon_misfit(view->scene, view->planes, triangle->polygon);
    const zp_plane plane = zp_polygon_plane(view->scene, view->planes, triangle->polygon);
    const zp_depth_plane shared = zp_view_project_plane(view, &plane);
    const double first = zp_nearness(projection, triangle->vertices[0].depth);
    double farthest = first, nearest = first, off_plane = 0;

    triangle->nearness = (zp_linear){0, 0, first};
    for (int i = 0; i < 3; i++) {
        const zp_screen_vertex *vertex = &triangle->vertices[i];
        const double own = zp_nearness(projection, vertex->depth);
        const double scale = (own - first) * triangle->weight_scales[i];
        triangle->nearness.a += scale * triangle->edges[i].a;
        triangle->nearness.b += scale * triangle->edges[i].b;
        triangle->nearness.c += scale * triangle->edges[i].c;
        farthest = ZP_MIN(farthest, own);
        nearest = ZP_MAX(nearest, own);
        if (misfit > 0 && !triangle->edge_on)
            off_plane =
                fmax(off_plane,
                     fabs(own - zp_depth_at(&shared, vertex->position.x, vertex->position.y)));
    }
    triangle->nearness_error =
        triangle->edge_on ? nearest - farthest : off_plane + ZP_FLOAT_ERROR * fabs(farthest);
    triangle->polygon_depth = zp_view_sort_key(view, triangle->polygon, ZP_SORT_AVERAGE);
}

static zp_grid_triangle set_up(const zp_screen_triangle *source, const zp_view *view)
{
    const zp_screen_vertex *vertices = source->vertices;
    const double area = twice_area_of(vertices);
    zp_grid_triangle triangle = {.extent = ZP_NO_EXTENT,
                                 .vertices = vertices,
                                 .polygon = source->polygon,
                                 .colors = ZP_EMPTY_COLOR_BOX,
                                 .edge_on = fabs(area) < LEAST_AREA,
                                 .whole_pixels = true};
    for (int i = 0; i < 3; i++) {
        const zp_vec2 own = vertices[i].position;
        const zp_vec2 from = vertices[(i + 1) % 3].position, to = vertices[(i + 2) % 3].position;
        zp_extent_include(&triangle.extent, own);
        triangle.edges[i] = edge_between(from, to, area < 0 ? -1 : 1);
        if (!triangle.edge_on)
            triangle.weight_scales[i] = (fabs(to.x - from.x) + fabs(to.y - from.y)) / fabs(area);
        triangle.whole_pixels &= own.x == floor(own.x) && own.y == floor(own.y);

        const zp_color_box color =
            zp_color_box_of(zp_blend_vertices(&triangle, (double[]){i == 0, i == 1, i == 2}));
        zp_color_box_include(&triangle.colors, &color);
    }
    triangle.one_color =
        memcmp(triangle.colors.low, triangle.colors.high, sizeof triangle.colors.low) == 0;
    set_up_depth(&triangle, view);
    return triangle;
}

/* ---- Shared edges ---- */

typedef struct edge_use {
    double ends[2][3]; /* x, y and depth, in one order for all who use the edge */
    bool *shared;
    bool on_left;
} edge_use;

static int by_ends(const void *left, const void *right)
{
    const edge_use *a = left, *b = right;
    for (int i = 0; i < 6; i++)
        if (a->ends[i / 3][i % 3] != b->ends[i / 3][i % 3])
            return ZP_COMPARE(a->ends[i / 3][i % 3], b->ends[i / 3][i % 3]);
    return 0;
}

static edge_use use_of(zp_grid_triangle *triangle, int edge)
{
    const zp_screen_vertex *from = &triangle->vertices[(edge + 1) % 3];
    const zp_screen_vertex *to = &triangle->vertices[(edge + 2) % 3];
    const zp_vec2 run = zp_sub_2d(to->position, from->position);
    const bool backwards = run.x < 0 || (run.x == 0 && run.y < 0);
    const zp_screen_vertex *first = backwards ? to : from, *second = backwards ? from : to;
    return (edge_use){{{first->position.x, first->position.y, first->depth},
                       {second->position.x, second->position.y, second->depth}},
                      &triangle->shared[edge],
                      (twice_area_of(triangle->vertices) > 0) != backwards};
}

/* An edge is shared if it has a triangle on each side. Where a surface folds away, it has not. */
static bool find_shared_edges(zp_triangle_grid *grid, zp_error *error)
{
    edge_use *uses = zp_alloc(3 * grid->triangles.count, sizeof *uses, error);
    if (!uses)
        return false;
    size_t count = 0;
    for (size_t i = 0; i < grid->triangles.count; i++)
        for (int edge = 0; edge < 3 && !grid->triangles.items[i].edge_on; edge++)
            uses[count++] = use_of(&grid->triangles.items[i], edge);
    qsort(uses, count, sizeof *uses, by_ends);
    for (size_t first = 0, end = 0; first < count; first = end) {
        bool both_sides = false;
        for (; end < count && by_ends(&uses[first], &uses[end]) == 0; end++)
            both_sides |= uses[end].on_left != uses[first].on_left;
        for (size_t i = first; i < end; i++)
            *uses[i].shared = both_sides;
    }
    free(uses);
    return true;
}

/* ---- Cells ---- */

static bool meets_cell(const zp_grid_triangle *triangle, int column, int row)
{
    const zp_vec2 center = {(column + 0.5) * CELL_SIDE, (row + 0.5) * CELL_SIDE};
    for (int i = 0; i < 3; i++)
        if (zp_linear_at(&triangle->edges[i], center) < -(CELL_SIDE / 2.0 + ZP_MAX_REACH))
            return false;
    return true;
}

/* Counts each cell's triangles, or with `entries` lists them, from the last to the first. */
static size_t visit_cells(zp_triangle_grid *grid, uint32_t *entries)
{
    const zp_rect picture = {0, 0, grid->width, grid->height};
    size_t total = 0;
    for (size_t i = grid->triangles.count; i-- > 0 && total <= MAX_ENTRIES;) {
        const zp_grid_triangle *triangle = &grid->triangles.items[i];
        const zp_extent extent = zp_extent_grown(triangle->extent, ZP_MAX_REACH + 1);
        const zp_rect pixels = zp_rect_around(extent.low, extent.high, picture);
        if (zp_rect_is_empty(pixels))
            continue;
        for (int row = pixels.y0 / CELL_SIDE; row * CELL_SIDE < pixels.y1; row++)
            for (int column = pixels.x0 / CELL_SIDE; column * CELL_SIDE < pixels.x1; column++) {
                if (!meets_cell(triangle, column, row))
                    continue;
                uint32_t *start = &grid->cell_starts[(size_t)row * grid->columns + (size_t)column];
                if (entries)
                    entries[--*start] = (uint32_t)i;
                else
                    ++*start;
                total++;
            }
    }
    return total;
}

static bool fill_cells(zp_triangle_grid *grid, zp_error *error)
{
    grid->columns = (size_t)(grid->width + CELL_SIDE - 1) / CELL_SIDE;
    const size_t cells = grid->columns * ((size_t)(grid->height + CELL_SIDE - 1) / CELL_SIDE);
    grid->cell_starts = zp_alloc_zeroed(cells + 1, sizeof *grid->cell_starts, error);
    if (!grid->cell_starts)
        return false;
    const size_t total = visit_cells(grid, NULL);
    if (total > MAX_ENTRIES)
        return ZP_FAIL(error, ZP_ERROR_LIMIT,
                       "the scene has too many layers to grade at %dx%d pixels", grid->width,
                       grid->height);
    for (size_t i = 0; i < cells; i++) {
        grid->fullest_cell = ZP_MAX(grid->fullest_cell, grid->cell_starts[i]);
        grid->cell_starts[i] += i > 0 ? grid->cell_starts[i - 1] : 0;
    }
    grid->cell_starts[cells] = (uint32_t)total;
    grid->entries = zp_alloc(total, sizeof *grid->entries, error);
    if (grid->entries)
        visit_cells(grid, grid->entries);
    return grid->entries != NULL;
}

bool zp_triangle_grid_init(zp_triangle_grid *grid, const zp_view *view, zp_error *error)
{
    *grid = (zp_triangle_grid){
        .width = view->screen.x1, .height = view->screen.y1, .projection = view->projection};
    if (view->scene->triangle_count > MAX_TRIANGLES)
        return ZP_FAIL(error, ZP_ERROR_LIMIT,
                       "a scene to grade against holds at most %d triangles, and this has %zu",
                       MAX_TRIANGLES, view->scene->triangle_count);
    if (!zp_view_triangles(view, CLIP_MARGIN, &grid->source, error) ||
        !ZP_RESERVE(grid->triangles, grid->source.count, error))
        return false;
    for (size_t i = 0; i < grid->source.count; i++)
        grid->triangles.items[grid->triangles.count++] = set_up(&grid->source.items[i], view);
    return find_shared_edges(grid, error) && fill_cells(grid, error);
}

void zp_triangle_grid_free(zp_triangle_grid *grid)
{
    free(grid->source.items);
    free(grid->triangles.items);
    free(grid->cell_starts);
    free(grid->entries);
}

zp_grid_cell zp_grid_cell_at(const zp_triangle_grid *grid, int x, int y)
{
    const uint32_t *start =
        &grid->cell_starts[(size_t)y / CELL_SIDE * grid->columns + (size_t)x / CELL_SIDE];
    return (zp_grid_cell){&grid->entries[start[0]], start[1] - start[0]};
}

const zp_grid_triangle *zp_nearest_triangle(const zp_triangle_grid *grid, int x, int y)
{
    const zp_grid_cell cell = zp_grid_cell_at(grid, x, y);
    const zp_vec2 center = zp_pixel_center(x, y);
    const zp_grid_triangle *nearest = NULL;
    double to_beat = -INFINITY;
    for (size_t i = 0; i < cell.count; i++) {
        const zp_grid_triangle *triangle = &grid->triangles.items[cell.items[i]];
        const double nearness = zp_linear_at(&triangle->nearness, center);
        if (nearness + triangle->nearness_error >= to_beat && zp_covers(triangle, center)) {
            nearest = triangle;
            to_beat = nearness - triangle->nearness_error;
        }
    }
    return nearest;
}
