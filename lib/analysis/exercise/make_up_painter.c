/* Faces on which the painter makes one plain mistake, with whole corners, depths and keys. */
#include "analysis/exercise/painter.h"

enum { SIDE = 12, FACES = 4, LEAST_SIDE = 3, HIGHEST_START = 9, TILTS = 60 };

static int random_between(zp_random *random, int low, int high)
{
    return low + (int)zp_random_below(random, (uint32_t)(high - low + 1));
}

/* Four bars round a square, each overlapping the next at a corner. */
static void lay_out_ring(zp_paper_faces *faces, zp_random *random)
{
    const int near = random_between(random, 1, 2), far = random_between(random, 8, 9);
    const size_t first = zp_random_below(random, FACES);
    for (size_t i = 0; i < FACES; i++) {
        const double across = i < 2 ? near : far, start = random_between(random, 0, near - 1);
        const double end = random_between(random, far + 3, SIDE);
        const zp_extent bar = i % 2 ? (zp_extent){{across, start}, {across + 2, end}}
                                    : (zp_extent){{start, across}, {end, across + 2}};
        faces->items[(first + i) % FACES] = zp_rectangle_face(bar);
    }
    faces->count = FACES;
}

/* A corner of either that is on the other's outline would be hard to tell apart from it. */
static bool touches(const zp_paper_face *face, const zp_paper_face *other)
{
    for (size_t i = 0; i < face->count; i++)
        if (fabs(zp_face_inset(other, face->corners[i])) < 0.5)
            return true;
    return false;
}

/* How many grid points are inside both. */
static int shared_points(const zp_paper_face *face, const zp_paper_face *other)
{
    int count = 0;
    const zp_extent extent = zp_extent_of(face->corners, face->count);
    for (int y = (int)extent.low.y + 1; y < extent.high.y; y++)
        for (int x = (int)extent.low.x + 1; x < extent.high.x; x++)
            count += zp_face_inset(other, (zp_vec2){x, y}) > 0.2 &&
                     zp_face_inset(face, (zp_vec2){x, y}) > 0.2;
    return count;
}

/* It overlaps one or two of the others, each by enough to hold a grid point and not by half. */
static bool suits_layout(const zp_paper_faces *faces, zp_paper_face face)
{
    size_t overlaps = 0;
    face.depth.c = 1; /* in front of the others, which are all at 0 so far */
    for (size_t i = 0; i < faces->count; i++) {
        const zp_paper_face *other = &faces->items[i];
        if (touches(&face, other) || touches(other, &face))
            return false;
        if (zp_region_in_front(&face, other).count == 0)
            continue;
        const int shared = shared_points(&face, other);
        if (shared == 0 ||
            2 * shared > ZP_MIN(shared_points(&face, &face), shared_points(other, other)))
            return false;
        overlaps++;
    }
    return faces->count == 0 || overlaps == 1 || overlaps == 2;
}

static bool lay_out_loose(zp_paper_faces *faces, zp_random *random)
{
    enum { ATTEMPTS = 100, LONGEST_SIDE = 8 };
    faces->count = 0;
    for (int attempt = 0; attempt < ATTEMPTS && faces->count < FACES; attempt++) {
        zp_paper_face face = zp_random_face(random, LEAST_SIDE, LONGEST_SIDE, LONGEST_SIDE);
        const int right = random_between(random, 0, SIDE - LONGEST_SIDE);
        const int up = random_between(random, 0, SIDE - LONGEST_SIDE);
        for (size_t i = 0; i < face.count; i++)
            face.corners[i] = (zp_vec2){face.corners[i].x + right, face.corners[i].y + up};
        if (suits_layout(faces, face))
            faces->items[faces->count++] = face;
    }
    return faces->count == FACES;
}

/* Tilts a face until its key is whole and its own. Level, it always can be. */
static void tilt_face(zp_painter_exercise *painter, size_t index, zp_random *random)
{
    zp_paper_face *face = &painter->faces.items[index];
    for (bool suits = false; !suits;) {
        zp_tilt_at_random(face, HIGHEST_START, random);
        painter->keys[index] = zp_painter_key(face);
        suits = painter->keys[index] == floor(painter->keys[index]);
        for (size_t i = 0; i < index; i++)
            suits &= painter->keys[i] != painter->keys[index];
    }
}

/* Each bar rises along its length, so that it is above one neighbour and below the other. */
static void tilt_ring(zp_painter_exercise *painter, zp_random *random)
{
    const zp_vec2 middle = {SIDE / 2.0, SIDE / 2.0};
    const double turn = zp_random_below(random, 2) ? 1 : -1;
    for (size_t i = 0; i < FACES; i++) {
        zp_paper_face *bar = &painter->faces.items[i];
        const zp_vec2 size = zp_sub_2d(bar->corners[2], bar->corners[0]);
        const zp_vec2 out = zp_sub_2d(bar->corners[0], middle);
        bar->depth = size.x > size.y ? (zp_half_plane){.a = copysign(1, -turn * out.y)}
                                     : (zp_half_plane){.b = copysign(1, turn * out.x)};
        bar->depth.c = random_between(random, 7, 12) - zp_painter_key(bar);
    }
}

/* Is `near` in front of `far` by more than `gap`, anywhere that they overlap? */
static bool leads_by(zp_paper_face near, const zp_paper_face *far, double gap)
{
    near.depth.c -= gap;
    return zp_region_in_front(&near, far).count > 0;
}

/* Two faces are at least 1 apart wherever they overlap, or each is well in front somewhere. */
static bool has_clear_gaps(const zp_paper_faces *faces)
{
    for (size_t i = 0; i < FACES; i++)
        for (size_t j = 0; j < i; j++) {
            const zp_paper_face *one = &faces->items[i], *other = &faces->items[j];
            if (leads_by(*one, other, -0.99) && leads_by(*other, one, -0.99) &&
                !(leads_by(*one, other, 1.5) && leads_by(*other, one, 1.5)))
                return false;
        }
    return true;
}

static bool has_one_plain_mistake(zp_painter_exercise *painter, zp_cause cause)
{
    zp_solve_painter(painter);
    const zp_painter_mistake *mistake = &painter->mistakes.items[0];
    bool plain = painter->mistakes.count == 1 && mistake->cause == cause &&
                 mistake->point.x == floor(mistake->point.x) &&
                 mistake->point.y == floor(mistake->point.y);
    for (size_t i = 0; plain && i < FACES; i++) {
        const zp_paper_face *face = &painter->faces.items[i];
        const bool in_pair = i == mistake->covering || i == mistake->covered;
        plain = zp_face_inset(face, mistake->point) * (in_pair ? 1 : -1) > 0.2 &&
                face->depth.c == floor(face->depth.c) &&
                (i == 0 || painter->keys[painter->order[i]] > painter->keys[painter->order[i - 1]]);
    }
    return plain && has_clear_gaps(&painter->faces);
}

void zp_make_up_painter(zp_painter_exercise *painter, zp_random *random)
{
    static const zp_cause causes[] = {ZP_CAUSE_SORT_KEY, ZP_CAUSE_INTERSECTION, ZP_CAUSE_SORT_KEY,
                                      ZP_CAUSE_INTERSECTION, ZP_CAUSE_CYCLE};
    const zp_cause cause = causes[zp_random_below(random, sizeof causes / sizeof *causes)];
    for (;;) {
        if (cause == ZP_CAUSE_CYCLE)
            lay_out_ring(&painter->faces, random);
        else if (!lay_out_loose(&painter->faces, random))
            continue;
        for (int attempt = 0; attempt < TILTS; attempt++) {
            if (cause == ZP_CAUSE_CYCLE)
                tilt_ring(painter, random);
            for (size_t i = 0; cause != ZP_CAUSE_CYCLE && i < FACES; i++)
                tilt_face(painter, i, random);
            if (has_one_plain_mistake(painter, cause))
                return;
        }
    }
}
