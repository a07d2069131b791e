/* Warnock's algorithm (1969): where sorting by depth is not surely right, halve the window and try
 * again. Cuts run between samples, so they never show. */
#include "core/bsp_tree/warnock.h"

#include "core/view/lift.h"
#include "core/view/sprites.h"

/* Many lines together would be cut at every pixel for a gain that nobody could see. */
enum { MANY_PIECES = 6, DENSE_WINDOW_PIXELS = 8 };

typedef struct depth_range {
    double far, near;
} depth_range;

static depth_range range_of(const zp_warnock *work, const zp_piece *piece)
{
    const zp_depth_plane plane = zp_view_depth_plane(work->view, piece->shape);
    const zp_vec2 *points = zp_piece_points(&work->stack, piece);
    depth_range range = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < piece->point_count; i++) {
        const double nearness = zp_depth_at(&plane, points[i].x, points[i].y);
        range = (depth_range){ZP_MIN(range.far, nearness), ZP_MAX(range.near, nearness)};
    }
    return range;
}

static bool sort_by_middles(zp_warnock *work, size_t first, zp_error *error)
{
    const size_t count = work->stack.pieces.count - first;
    if (!ZP_RESERVE(work->order, 2 * count, error))
        return false;
    double farthest = INFINITY; /* floats can tell the rest apart from there */
    for (size_t i = 0; i < count; i++)
        farthest = fmin(
            farthest,
            zp_view_sprite(work->view, work->stack.pieces.items[first + i].shape)->from_nearness);
    for (size_t i = 0; i < count; i++) {
        const depth_range range = range_of(work, &work->stack.pieces.items[first + i]);
        const float middle = (float)(range.far + range.near - 2 * farthest);
        work->order.items[i] = (zp_keyed){zp_float_key(middle), (uint32_t)(first + i)};
    }
    work->order.count = count;
    zp_sort_keyed(work->order.items, work->order.items + count, count);
    return true;
}

/* Each piece must be wholly in front of all earlier ones, but for those of its own plain colour. */
static bool is_surely_right(const zp_warnock *work)
{
    double nearest = -INFINITY, nearest_of_others = -INFINITY;
    zp_color nearest_color = 0;
    for (size_t i = 0; i < work->order.count; i++) {
        const zp_piece *piece = &work->stack.pieces.items[work->order.items[i].item];
        const zp_sprite *sprite = zp_view_sprite(work->view, piece->shape);
        const zp_color color = sprite->texture ? 0 : sprite->color;
        const bool alike = color != 0 && color == nearest_color;
        const depth_range range = range_of(work, piece);
        const double to_clear = alike ? nearest_of_others : nearest;
        if (range.far < to_clear - 1e-3 * fabs(zp_nearness_per_sample(work->view, to_clear)))
            return false;
        if (!alike)
            nearest_of_others = ZP_MAX(nearest_of_others, ZP_MIN(nearest, range.near));
        nearest_color = range.near > nearest ? color : nearest_color;
        nearest = ZP_MAX(nearest, range.near);
    }
    return true;
}

/* Pushes what is on the positive side of `side` of the pieces from `first` up to `end`. */
static bool push_half(zp_draw_list *stack, size_t first, size_t end, const zp_depth_plane *side,
                      zp_error *error)
{
    for (size_t i = first; i < end; i++) {
        const zp_piece piece = stack->pieces.items[i];
        if (!ZP_RESERVE(stack->points, stack->points.count + 2 * (size_t)piece.point_count, error))
            return false;
        const size_t count = zp_cut_outline(zp_piece_points(stack, &piece), piece.point_count, side,
                                            1, &stack->points.items[stack->points.count]);
        const zp_piece half = {piece.shape, ZP_NONE, (uint32_t)stack->points.count,
                               (uint32_t)count};
        if (count >= 3 && !ZP_PUSH(stack->pieces, half, error))
            return false;
        stack->points.count += count;
    }
    return true;
}

static bool subdivide(zp_warnock *work, size_t first, zp_rect window, zp_draw_list *list,
                      zp_error *error)
{
    zp_draw_list *stack = &work->stack;
    const size_t end = stack->pieces.count, points_end = stack->points.count;
    if (first == end)
        return true;
    const size_t first_point = stack->pieces.items[first].first_point;
    window = zp_outline_bounds(&stack->points.items[first_point], points_end - first_point, window);
    const int width = window.x1 - window.x0, height = window.y1 - window.y0;
    const int smallest = end - first > MANY_PIECES ? DENSE_WINDOW_PIXELS * work->view->scale : 1;
    bool ok = sort_by_middles(work, first, error);

    if (ok && (ZP_MAX(width, height) <= smallest || is_surely_right(work))) {
        for (size_t i = 0; ok && i < work->order.count; i++)
            ok = zp_draw_list_copy(list, stack, &stack->pieces.items[work->order.items[i].item],
                                   error);
        return ok;
    }
    const bool wide = width >= height;
    const int middle = wide ? window.x0 + width / 2 : window.y0 + height / 2;
    for (int sign = -1; ok && sign <= 1; sign += 2) {
        const zp_depth_plane side = {wide ? sign : 0, wide ? 0 : sign, -sign * middle, INFINITY};
        zp_rect half = window;
        *(wide ? (sign < 0 ? &half.x1 : &half.x0) : (sign < 0 ? &half.y1 : &half.y0)) = middle;
        ok = push_half(stack, first, end, &side, error) && subdivide(work, end, half, list, error);
        stack->pieces.count = end;
        stack->points.count = points_end;
    }
    return ok;
}

bool zp_warnock_order(zp_warnock *work, zp_draw_list *list, zp_error *error)
{
    zp_draw_list *stack = &work->stack;
    const bool ok = stack->pieces.count == 1
                        ? zp_draw_list_copy(list, stack, stack->pieces.items, error)
                        : subdivide(work, 0, work->view->screen, list, error);
    zp_draw_list_clear(stack);
    return ok;
}

void zp_warnock_free(zp_warnock *work)
{
    zp_draw_list_free(&work->stack);
    free(work->order.items);
}
