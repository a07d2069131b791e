#include "analysis/grade/buggy_zbuffer.h"

/* The weights with which a form blends a triangle's vertices into one value. */
static void weigh_vertices(const zp_grid_triangle *triangle, zp_bug_form form, double weights[3])
{
    const zp_screen_vertex *vertices = triangle->vertices;
    int chosen = form == ZP_FORM_SECOND_VERTEX ? 1 : form == ZP_FORM_THIRD_VERTEX ? 2 : 0;
    for (int i = 1; i < 3; i++) {
        const double lower = vertices[i].position.y - vertices[chosen].position.y;
        const double farther = vertices[i].depth - vertices[chosen].depth;
        if ((form == ZP_FORM_TOP_VERTEX && lower < 0) ||
            (form == ZP_FORM_BOTTOM_VERTEX && lower > 0) ||
            (form == ZP_FORM_NEAREST_VERTEX && farther < 0) ||
            (form == ZP_FORM_FARTHEST_VERTEX && farther > 0))
            chosen = i;
    }
    for (int i = 0; i < 3; i++)
        weights[i] = form == ZP_FORM_MEAN ? 1.0 / 3 : i == chosen;
}

static double one_nearness(const zp_grid_triangle *triangle, zp_bug_form form)
{
    if (form == ZP_FORM_POLYGON_MEAN)
        return -triangle->polygon_depth;
    double weights[3], sum = 0;
    weigh_vertices(triangle, form, weights);
    for (int i = 0; i < 3; i++)
        sum += form == ZP_FORM_MEAN_NEARNESS ? 1 / triangle->vertices[i].depth
                                             : -weights[i] * triangle->vertices[i].depth;
    return sum;
}

static double span_nearness(const zp_grid_triangle *triangle, zp_bug_form form, zp_vec2 point)
{
    double start = triangle->extent.low.x, end = triangle->extent.high.x;
    for (int i = 0; i < 3; i++) {
        const zp_linear *edge = &triangle->edges[i];
        if (edge->a > 0)
            start = ZP_MAX(start, point.x - zp_linear_at(edge, point) / edge->a);
        else if (edge->a < 0)
            end = ZP_MIN(end, point.x - zp_linear_at(edge, point) / edge->a);
    }
    point.x = form == ZP_FORM_SPAN_START           ? start
              : form == ZP_FORM_CLIPPED_SPAN_START ? ZP_MAX(start, 0)
              : form == ZP_FORM_SPAN_END           ? end
                                                   : (start + end) / 2;
    return zp_linear_at(&triangle->nearness, point);
}

/* What the z-buffer compares; larger is nearer. */
static double buffered_value(const zp_buggy_zbuffer *zbuffer, const zp_triangle_grid *grid,
                             const zp_grid_triangle *triangle, zp_vec2 point)
{
    const double nearness = zp_linear_at(&triangle->nearness, point);
    double value = 0;
    switch (zbuffer->bug) {
    case ZP_BUG_NO_DEPTH_TEST:
        return 0;
    case ZP_BUG_REVERSED_DEPTH_TEST:
        return -nearness;
    case ZP_BUG_ONE_DEPTH_PER_TRIANGLE:
        return one_nearness(triangle, zbuffer->form);
    case ZP_BUG_DEPTH_NOT_STEPPED:
        return span_nearness(triangle, zbuffer->form, point);
    case ZP_BUG_DEPTH_CLEARED_TO_ZERO:
        return zbuffer->origin - zp_depth_of_nearness(&grid->projection, nearness);
    case ZP_BUG_LINEAR_DEPTH_IN_PERSPECTIVE:
        for (int i = 0; i < 3; i++)
            value -= zp_weight_at(triangle, i, point) * triangle->vertices[i].depth;
        return value;
    case ZP_BUG_DEPTH_TRUNCATED:
        value = zbuffer->form == ZP_FORM_NEARNESS_FLOORED
                    ? nearness - zbuffer->origin
                    : zbuffer->origin - zp_depth_of_nearness(&grid->projection, nearness);
        return (zbuffer->form == ZP_FORM_TRUNCATED ? trunc : floor)(value / zbuffer->unit);
    default:
        return nearness;
    }
}

zp_color_box zp_draw_buggy_point(const zp_buggy_zbuffer *zbuffer, const zp_triangle_grid *grid,
                                 zp_grid_cell cell, zp_vec2 point)
{
    const zp_grid_triangle *shown = NULL;
    double buffered = zbuffer->bug == ZP_BUG_DEPTH_CLEARED_TO_ZERO ? 0 : -INFINITY;
    for (size_t i = 0; i < cell.count; i++) {
        const zp_grid_triangle *triangle = &grid->triangles.items[cell.items[i]];
        if (!zp_covers(triangle, point))
            continue;
        const double value = buffered_value(zbuffer, grid, triangle, point);
        /* Arithmetic must not decide between values that are meant to be equal. */
        const double margin = 1e-12 * (1 + fabs(value));
        if (value + (zbuffer->first_wins ? -margin : margin) > buffered) {
            buffered = value;
            shown = triangle;
        }
    }
    if (!shown)
        return ZP_BACKGROUND_BOX;
    if (zbuffer->bug == ZP_BUG_COLOR_NOT_INTERPOLATED) {
        double weights[3];
        weigh_vertices(shown, zbuffer->form, weights);
        return zp_color_box_of(zp_blend_vertices(shown, weights));
    }
    const zp_color_box colors = zp_triangle_colors(grid, shown, point, 0);
    zp_color_box drawn = colors;
    for (int c = 0; c < 3 && zbuffer->bug == ZP_BUG_CHANNELS_SWAPPED; c++) {
        drawn.low[c] = colors.low[zbuffer->order[c]];
        drawn.high[c] = colors.high[zbuffer->order[c]];
    }
    return drawn;
}

/* ---- The list ---- */

/* Appends `zbuffer` in its form and each later one up to `last`, under both rules for ties. */
static bool add_forms(zp_buggy_zbuffers *list, zp_buggy_zbuffer zbuffer, zp_bug_form last,
                      zp_error *error)
{
    const bool depths_can_tie =
        zbuffer.bug >= ZP_BUG_REVERSED_DEPTH_TEST && zbuffer.bug <= ZP_BUG_DEPTH_TRUNCATED;
    for (; zbuffer.form <= last; zbuffer.form++)
        for (int first_wins = 0; first_wins <= depths_can_tie; first_wins++) {
            zbuffer.first_wins = first_wins;
            if (!ZP_PUSH(*list, zbuffer, error))
                return false;
        }
    return true;
}

static bool add(zp_buggy_zbuffers *list, zp_buggy_zbuffer zbuffer, zp_error *error)
{
    return add_forms(list, zbuffer, zbuffer.form, error);
}

/* Depth is counted from the scene's origin or from the eye, and then cut or rounded. */
static bool add_truncations(zp_buggy_zbuffers *list, double scene_origin, zp_error *error)
{
    for (int from_eye = 0; from_eye < 2; from_eye++) {
        const double origin = from_eye ? 0 : scene_origin;
        const zp_buggy_zbuffer cut = {ZP_BUG_DEPTH_TRUNCATED, ZP_FORM_TRUNCATED, origin, .unit = 1};
        const zp_buggy_zbuffer rounded = {cut.bug, ZP_FORM_FLOORED, origin + 0.5, .unit = 1};
        if (!add_forms(list, cut, ZP_FORM_FLOORED, error) || !add(list, rounded, error))
            return false;
    }
    return true;
}

static bool add_swaps(zp_buggy_zbuffers *list, zp_error *error)
{
    static const uint8_t orders[][3] = {{2, 1, 0}, {1, 0, 2}, {0, 2, 1}, {1, 2, 0}, {2, 0, 1}};
    for (size_t i = 0; i < ZP_COUNT_OF(orders); i++) {
        const zp_buggy_zbuffer swapped = {ZP_BUG_CHANNELS_SWAPPED,
                                          .order = {orders[i][0], orders[i][1], orders[i][2]}};
        if (!add(list, swapped, error))
            return false;
    }
    return true;
}

#define ZBUFFER(name, ...) ((zp_buggy_zbuffer){.bug = ZP_BUG_##name, __VA_ARGS__})

bool zp_list_buggy_zbuffers(const zp_triangle_grid *grid, zp_buggy_zbuffers *list, zp_error *error)
{
    const bool perspective = grid->projection.perspective;
    const double origin = zp_to_eye_space(&grid->projection, (zp_vec3){0, 0, 0}).z;
    bool interpolates = false;
    for (size_t i = 0; i < grid->triangles.count; i++)
        interpolates |= !grid->triangles.items[i].one_color;

    return add(list, ZBUFFER(NO_DEPTH_TEST, .form = ZP_FORM_ONLY), error) &&
           add(list, ZBUFFER(REVERSED_DEPTH_TEST, .form = ZP_FORM_ONLY), error) &&
           add_forms(list, ZBUFFER(ONE_DEPTH_PER_TRIANGLE, .form = ZP_FORM_MEAN),
                     ZP_FORM_FARTHEST_VERTEX, error) &&
           (!perspective ||
            add(list, ZBUFFER(ONE_DEPTH_PER_TRIANGLE, .form = ZP_FORM_MEAN_NEARNESS), error)) &&
           add(list, ZBUFFER(ONE_DEPTH_PER_TRIANGLE, .form = ZP_FORM_POLYGON_MEAN), error) &&
           add_forms(list, ZBUFFER(DEPTH_NOT_STEPPED, .form = ZP_FORM_SPAN_START), ZP_FORM_SPAN_END,
                     error) &&
           add(list, ZBUFFER(DEPTH_CLEARED_TO_ZERO, .origin = origin), error) &&
           (!perspective ||
            add(list, ZBUFFER(LINEAR_DEPTH_IN_PERSPECTIVE, .form = ZP_FORM_ONLY), error)) &&
           add_truncations(list, origin, error) &&
           (!interpolates || add_forms(list, ZBUFFER(COLOR_NOT_INTERPOLATED, .form = ZP_FORM_MEAN),
                                       ZP_FORM_BOTTOM_VERTEX, error)) &&
           add_swaps(list, error);
}
