#include "core/demos/grid.h"

#include "core/base/vec.h"

void zp_grid_fit(zp_grid *grid, double triangles, double aspect)
{
    const double fewest_rows = grid->form == ZP_GRID_RING ? 3 : 1;
    const double fewest_columns = grid->form == ZP_GRID_SHEET ? 1 : 3;
    const double full_rows = fmax(fewest_rows, round(sqrt(triangles / 2 / aspect)));
    grid->columns = (uint32_t)fmax(fewest_columns, round(triangles / 2 / full_rows));
    /* The two rows at a ball's poles hold as much as one full row. */
    grid->rows = (uint32_t)full_rows + (grid->form == ZP_GRID_BALL);
}

static bool is_pole(const zp_grid *grid, uint32_t row)
{
    return grid->form == ZP_GRID_BALL && (row == 0 || row == grid->rows);
}

/* A line of the grid: its vertices have consecutive numbers, and wrap round after `count`. */
typedef struct line {
    uint32_t first, count;
} line;

static uint32_t vertex_on(line on, uint32_t column)
{
    return on.first + (column < on.count ? column : 0);
}

static bool add_line(zp_scene *scene, const zp_grid *grid, uint32_t row, line *added,
                     zp_error *error)
{
    added->count = is_pole(grid, row) ? 1 : grid->columns + (grid->form == ZP_GRID_SHEET);
    for (uint32_t column = 0; column < added->count; column++) {
        const zp_vec2 at = {(double)column / grid->columns, (double)row / grid->rows};
        const zp_vec3 point = grid->point(grid->shape, at);
        if (!zp_scene_add_vertices(scene, &point, 1, column == 0 ? &added->first : NULL, error))
            return false;
    }
    return true;
}

static bool add_cells(zp_scene *scene, const zp_grid *grid, uint32_t row, line above, line below,
                      zp_error *error)
{
    uint32_t corners[3];
    zp_face_desc face = {.vertices = corners, .count = 3, .smooth = grid->smooth};
    for (uint32_t column = 0; column < grid->columns; column++) {
        const zp_vec2 middle = {(column + 0.5) / grid->columns, (row + 0.5) / grid->rows};
        face.color = grid->color_at ? grid->color_at(middle) : grid->color;

        corners[0] = vertex_on(above, column);
        corners[1] = vertex_on(below, column);
        corners[2] = vertex_on(below, column + 1);
        if (below.count > 1 && !zp_scene_add_face(scene, &face, error))
            return false;

        corners[1] = corners[2];
        corners[2] = vertex_on(above, column + 1);
        if (above.count > 1 && !zp_scene_add_face(scene, &face, error))
            return false;
    }
    return true;
}

bool zp_grid_add(zp_scene *scene, const zp_grid *grid, zp_error *error)
{
    line top = {0};
    if (!zp_scene_begin_object(scene, grid->name, error) || !add_line(scene, grid, 0, &top, error))
        return false;

    line above = top;
    for (uint32_t row = 0; row < grid->rows; row++) {
        const bool closes_ring = grid->form == ZP_GRID_RING && row + 1 == grid->rows;
        line below = top;
        if (!closes_ring && !add_line(scene, grid, row + 1, &below, error))
            return false;
        if (!add_cells(scene, grid, row, above, below, error))
            return false;
        above = below;
    }
    return true;
}
