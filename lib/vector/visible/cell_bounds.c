#include "vector/visible/cell_bounds.h"

#define ALIGNED 0.8 /* a cosine; sides that turn more from the wedge's own would make it a box */

static zp_vec2 opposite(zp_vec2 direction)
{
    return (zp_vec2){-direction.x, -direction.y};
}

/* The inward normal of the longest edge that faces about the way of `wanted`; of any, if that is
 * zero. Without such an edge it is `wanted`. */
static zp_vec2 longest_side(const zp_corner *corners, size_t count, zp_vec2 wanted)
{
    const double least = ALIGNED * zp_length_2d(wanted);
    double longest = 0;
    zp_vec2 best = wanted;
    for (size_t i = 0, before = count - 1; i < count; before = i++) {
        const zp_vec2 edge = zp_sub_2d(corners[i].at, corners[before].at);
        const zp_vec2 normal = {-edge.y, edge.x};
        const double length = zp_length_2d(edge);
        if (length > longest && zp_dot_2d(normal, wanted) >= least * length) {
            longest = length;
            best = (zp_vec2){normal.x / length, normal.y / length};
        }
    }
    return best;
}

static zp_half_plane side_round(zp_vec2 normal, const zp_corner *corners, size_t count)
{
    zp_half_plane side = {normal.x, normal.y, -INFINITY};
    for (size_t i = 0; i < count; i++)
        side.c = ZP_MAX(side.c, -zp_dot_2d(normal, corners[i].at));
    return side;
}

zp_cell_bounds zp_cell_bounds_of(const zp_corner *corners, size_t count)
{
    const zp_vec2 first = longest_side(corners, count, (zp_vec2){0, 0});
    const zp_vec2 second = longest_side(corners, count, opposite(first));
    return (zp_cell_bounds){
        zp_convex_extent(corners, count),
        {side_round(first, corners, count), side_round(second, corners, count)}};
}

static zp_vec2 normal_of(const zp_half_plane *side)
{
    return (zp_vec2){side->a, side->b};
}

static zp_vec2 direction_across(const zp_cell_bounds *bounds)
{
    return zp_direction_2d(zp_sub_2d(normal_of(&bounds->sides[0]), normal_of(&bounds->sides[1])));
}

static zp_vec2 middle_of(const zp_extent *box)
{
    return zp_between(box->low, box->high, 0.5);
}

void zp_cell_bounds_corners(const zp_cell_bounds *bounds, zp_corner corners[4])
{
    const zp_vec2 across = direction_across(bounds), along = {across.y, -across.x};
    const zp_vec2 size = zp_sub_2d(bounds->box.high, bounds->box.low);
    const zp_vec2 middle = middle_of(&bounds->box);
    const double half = (fabs(along.x) * size.x + fabs(along.y) * size.y) / 2;
    for (int i = 0; i < 4; i++) {
        const zp_half_plane *side = &bounds->sides[i % 2];
        const double s = i < 2 ? -half : half;
        const zp_vec2 end = {middle.x + s * along.x, middle.y + s * along.y};
        const double t = -zp_half_plane_at(*side, end) / zp_dot_2d(normal_of(side), across);
        corners[i].at = (zp_vec2){end.x + t * across.x, end.y + t * across.y};
    }
}

static double size_of(const zp_extent *box)
{
    return box->high.x - box->low.x + box->high.y - box->low.y;
}

/* The wedge runs as the largest part's does, and borrows the sides that fit best. */
zp_cell_bounds zp_cell_bounds_unite(const zp_cell_bounds *parts, size_t count)
{
    const zp_cell_bounds *largest = parts;
    zp_cell_bounds all = {.box = ZP_NO_EXTENT};
    zp_corner corners[4 * ZP_CELL_FAN_OUT];
    for (size_t i = 0; i < count; i++) {
        largest = size_of(&parts[i].box) > size_of(&largest->box) ? &parts[i] : largest;
        zp_extent_include(&all.box, parts[i].box.low);
        zp_extent_include(&all.box, parts[i].box.high);
        zp_cell_bounds_corners(&parts[i], &corners[4 * i]);
    }
    const zp_vec2 across = direction_across(largest), middle = middle_of(&largest->box);
    all.sides[0] = side_round(across, corners, 4 * count);
    all.sides[1] = side_round(opposite(across), corners, 4 * count);
    for (size_t i = 0; i < 2 * count; i++) {
        const zp_vec2 normal = normal_of(&parts[i / 2].sides[i % 2]);
        const double cosine = zp_dot_2d(normal, across);
        if (fabs(cosine) < ALIGNED)
            continue;
        const zp_half_plane side = side_round(normal, corners, 4 * count);
        zp_half_plane *best = &all.sides[cosine < 0];
        if (zp_half_plane_at(side, middle) < zp_half_plane_at(*best, middle))
            *best = side;
    }
    return all;
}
