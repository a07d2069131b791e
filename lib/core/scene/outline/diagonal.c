/* A diagonal that parts a simple ring about evenly. A ray from a corner into the face meets an
 * edge. The corner sees the end of that edge, or else the corner in between that is nearest to the
 * ray in angle (as in Eberly's "Triangulation by Ear Clipping", for joining holes). */
#include "core/base/vec2.h"
#include "core/scene/outline/outline.h"

enum { TRIES = 24 };

static zp_vec2 flat_at(const zp_outline_ring *ring, uint32_t place)
{
    return ring->corners[ring->places[place < ring->count ? place : place - ring->count]].flat;
}

/* The face is on the left of each edge. */
static zp_vec2 inward_from(const zp_outline_ring *ring, uint32_t place)
{
    const zp_vec2 at = flat_at(ring, place);
    const zp_vec2 in = zp_direction_2d(zp_sub_2d(at, flat_at(ring, place + ring->count - 1)));
    const zp_vec2 out = zp_direction_2d(zp_sub_2d(flat_at(ring, place + 1), at));
    return (zp_vec2){-in.y - out.y, in.x + out.x};
}

/* Where the first edge that the ray meets ends, or ZP_NONE. That end is left of the ray. */
static uint32_t cast_ray(const zp_outline_ring *ring, uint32_t from, zp_vec2 direction,
                         zp_vec2 *hit)
{
    const zp_vec2 origin = flat_at(ring, from);
    double nearest = INFINITY;
    uint32_t found = ZP_NONE;
    for (uint32_t step = 1; step + 1 < ring->count; step++) {
        const zp_vec2 a = flat_at(ring, from + step), b = flat_at(ring, from + step + 1);
        const double a_left = zp_cross_2d(direction, zp_sub_2d(a, origin));
        const double b_left = zp_cross_2d(direction, zp_sub_2d(b, origin));
        if (a_left > 0 || b_left <= 0)
            continue;
        const zp_vec2 point = zp_between(a, b, a_left / (a_left - b_left));
        const double distance = zp_dot_2d(direction, zp_sub_2d(point, origin));
        if (distance >= 0 && distance < nearest) {
            nearest = distance;
            found = (from + step + 1) % ring->count;
            *hit = point;
        }
    }
    return nearest > 0 ? found : ZP_NONE;
}

/* ZP_NONE where the ring touches itself, or a corner is too nearly in line to be sure of. */
static uint32_t seen_from(const zp_outline_ring *ring, uint32_t from)
{
    const zp_vec2 origin = flat_at(ring, from);
    zp_vec2 hit = origin;
    uint32_t seen = cast_ray(ring, from, inward_from(ring, from), &hit);
    if (seen == ZP_NONE)
        return ZP_NONE;
    const zp_vec2 end = flat_at(ring, seen);
    for (uint32_t i = 0; i < ring->count; i++) {
        const zp_vec2 at = flat_at(ring, i);
        if (zp_twice_area(origin, hit, at) > 0 && zp_twice_area(hit, end, at) > 0 &&
            zp_twice_area(origin, flat_at(ring, seen), at) < 0)
            seen = i;
    }
    const zp_vec2 across = zp_sub_2d(flat_at(ring, seen), origin);
    const double squared = zp_dot_2d(across, across), clearance = 1e-7 * sqrt(squared);
    for (uint32_t i = 0; i < ring->count; i++) {
        const zp_vec2 offset = zp_sub_2d(flat_at(ring, i), origin);
        if (fabs(zp_cross_2d(across, offset)) <= clearance && i != from && i != seen &&
            zp_dot_2d(across, offset) >= -clearance &&
            zp_dot_2d(across, offset) <= squared + clearance)
            return ZP_NONE;
    }
    return seen;
}

bool zp_find_diagonal(const zp_outline_ring *ring, uint32_t ends[2])
{
    uint32_t best = 0;
    for (uint32_t i = 1; i <= TRIES && best < ring->count / 4; i++) {
        const uint32_t from = (uint32_t)(fmod(i * 0.6180339887, 1) * ring->count);
        const uint32_t to = seen_from(ring, from);
        if (to == ZP_NONE)
            continue;
        const uint32_t low = ZP_MIN(from, to), high = ZP_MAX(from, to);
        const uint32_t smaller = ZP_MIN(high - low, ring->count - (high - low));
        if (smaller > best) {
            best = smaller;
            ends[0] = low;
            ends[1] = high;
        }
    }
    return best > ring->count / 16;
}
