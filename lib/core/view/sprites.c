#include "core/view/sprites.h"

#include <string.h>

#include "core/base/clipping.h"

/* Cosines of 0 to 180 degrees in steps of 15; a round end takes as many as its size needs. */
enum { ARC_STEPS = 12 };
static const double arc_cosine[ARC_STEPS + 1] = {
    1,
    0.96592582628906831,
    0.86602540378443865,
    0.70710678118654752,
    0.5,
    0.25881904510252074,
    0,
    -0.25881904510252074,
    -0.5,
    -0.70710678118654752,
    -0.86602540378443865,
    -0.96592582628906831,
    -1,
};

static double length_of(const zp_sprite *sprite, zp_vec2 *direction)
{
    const zp_vec2 step = zp_sub_2d(sprite->to, sprite->from);
    *direction = zp_direction_2d(step);
    return zp_length_2d(step);
}

static size_t rectangle(zp_vec2 from, zp_vec2 to, zp_vec2 along, zp_vec2 across, zp_vec2 *outline)
{
    outline[0] = (zp_vec2){from.x - along.x - across.x, from.y - along.y - across.y};
    outline[1] = (zp_vec2){to.x + along.x - across.x, to.y + along.y - across.y};
    outline[2] = (zp_vec2){to.x + along.x + across.x, to.y + along.y + across.y};
    outline[3] = (zp_vec2){from.x - along.x + across.x, from.y - along.y + across.y};
    return 4;
}

static size_t whole_outline(const zp_sprite *sprite, zp_vec2 *outline)
{
    const double radius = sprite->half_width;
    if (sprite->half_height > 0)
        return rectangle(sprite->from, sprite->from, (zp_vec2){radius, 0},
                         (zp_vec2){0, sprite->half_height}, outline);

    zp_vec2 unit;
    const double length = length_of(sprite, &unit);
    const zp_vec2 along = {unit.x * radius, unit.y * radius}, across = {-along.y, along.x};
    if (sprite->kind == ZP_SPRITE_DASH || radius <= 1) {
        const double cap = sprite->kind == ZP_SPRITE_DASH ? 0 : length > 0 ? 0.5 : 1;
        return rectangle(sprite->from, sprite->to, (zp_vec2){along.x * cap, along.y * cap}, across,
                         outline);
    }

    const int stride = radius <= 2.5 ? 4 : radius <= 5 ? 3 : radius <= 12 ? 2 : 1;
    size_t count = 0;
    for (int end = 0; end < 2; end++) {
        const zp_vec2 hub = end ? sprite->from : sprite->to;
        const double sign = end ? -1 : 1;
        for (int step = 0; step < ARC_STEPS + (length > 0); step += stride) {
            const double side = -sign * arc_cosine[step];
            const double ahead = sign * arc_cosine[abs(ARC_STEPS / 2 - step)];
            outline[count++] = (zp_vec2){hub.x + across.x * side + along.x * ahead,
                                         hub.y + across.y * side + along.y * ahead};
        }
    }
    return count;
}

/* An outline is convex, so a cut adds one corner at most. */
static size_t cut_end(zp_vec2 *outline, size_t count, zp_vec2 end, zp_cut cut)
{
    if (cut.x == 0 && cut.y == 0)
        return count;
    const zp_half_plane inside = {-cut.x, -cut.y, cut.x * end.x + cut.y * end.y};
    zp_vec2 kept[2 * ZP_MAX_SPRITE_CORNERS];
    size_t kept_count = zp_clip_to_half_plane(outline, count, inside, kept);
    kept_count = ZP_MIN(kept_count, count + 1); /* whatever rounding did */
    memcpy(outline, kept, kept_count * sizeof *kept);
    return kept_count;
}

size_t zp_sprite_outline(const zp_sprite *sprite, zp_vec2 outline[ZP_MAX_SPRITE_CORNERS])
{
    const size_t count =
        cut_end(outline, whole_outline(sprite, outline), sprite->from, sprite->from_cut);
    return cut_end(outline, count, sprite->to, sprite->to_cut);
}

/* The cut halves the angle between them. Inside the bend it runs r tan(turn / 2) along each, and
 * one that is shorter than that could not fill what the other loses. */
void zp_sprite_join(zp_sprite *before, zp_sprite *after)
{
    zp_vec2 in, out;
    const double shorter = fmin(length_of(before, &in), length_of(after, &out));
    const zp_vec2 sum = {in.x + out.x, in.y + out.y};
    if (before->half_width * zp_distance_2d(in, out) >= shorter * zp_length_2d(sum))
        return;
    before->to_cut = (zp_cut){(float)sum.x, (float)sum.y};
    after->from_cut = (zp_cut){(float)-sum.x, (float)-sum.y};
}

zp_rect zp_sprite_bounds(const zp_sprite *sprite, zp_rect within)
{
    const bool upright = sprite->half_height > 0;
    const double x = sprite->half_width * (upright ? 1 : 1.125),
                 y = upright ? sprite->half_height : x;
    const zp_vec2 from = sprite->from, to = sprite->to;
    return zp_rect_around((zp_vec2){ZP_MIN(from.x, to.x) - x, ZP_MIN(from.y, to.y) - y},
                          (zp_vec2){ZP_MAX(from.x, to.x) + x, ZP_MAX(from.y, to.y) + y}, within);
}

/* Level across the line. Along it, the slope runs from tip to tip, so that a line seen end-on
 * does not carry its round ends beyond its own range of depth. */
zp_depth_plane zp_sprite_depth(const zp_sprite *sprite)
{
    zp_vec2 unit;
    const double length = length_of(sprite, &unit) + 2 * sprite->half_width;
    const double slope = (sprite->to_nearness - sprite->from_nearness) / length;
    const double a = unit.x * slope, b = unit.y * slope;
    const double middle = (sprite->from_nearness + sprite->to_nearness) / 2;
    return (zp_depth_plane){
        a, b,
        middle - (a * (sprite->from.x + sprite->to.x) + b * (sprite->from.y + sprite->to.y)) / 2,
        ZP_MAX(sprite->from_nearness, sprite->to_nearness)};
}
