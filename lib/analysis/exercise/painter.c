#include "analysis/exercise/painter.h"

#include <string.h>

#include "core/base/memory.h"

static void clip(zp_paper_region *region, zp_half_plane side)
{
    zp_vec2 part[2 * ZP_COUNT_OF(region->corners)];
    const size_t count = zp_clip_to_half_plane(region->corners, region->count, side, part);
    region->count = ZP_MIN(count, ZP_COUNT_OF(region->corners));
    memcpy(region->corners, part, region->count * sizeof *part);
}

zp_paper_region zp_region_in_front(const zp_paper_face *near, const zp_paper_face *far)
{
    zp_paper_region region = {.count = near->count};
    memcpy(region.corners, near->corners, sizeof near->corners);
    for (size_t i = 0; i < far->count; i++) {
        const zp_vec2 from = far->corners[i], to = far->corners[(i + 1) % far->count];
        clip(&region, (zp_half_plane){from.y - to.y, to.x - from.x, zp_cross_2d(from, to)});
    }
    clip(&region, (zp_half_plane){near->depth.a - far->depth.a, near->depth.b - far->depth.b,
                                  near->depth.c - far->depth.c - ZP_PAPER_EPSILON});
    double twice_area = 0;
    for (size_t i = 2; i < region.count; i++)
        twice_area += zp_twice_area(region.corners[0], region.corners[i - 1], region.corners[i]);
    region.count = twice_area > ZP_PAPER_EPSILON ? region.count : 0;
    return region;
}

/* The grid point nearest to the region's middle at which the mistake is plain, or else the middle.
 */
static zp_vec2 telling_point(const zp_paper_region *region, const zp_paper_face *near,
                             const zp_paper_face *far)
{
    enum { REACH = 2, SIDE = 2 * REACH + 1 };
    zp_vec2 middle = {0, 0};
    for (size_t i = 0; i < region->count; i++)
        middle = zp_between(middle, region->corners[i], 1 / (double)(i + 1));
    zp_vec2 best = middle;
    double least = INFINITY;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int right = i % SIDE - REACH, up = i / SIDE - REACH;
        const zp_vec2 point = {round(middle.x) + right, round(middle.y) + up};
        const double margin = fmin(fmin(zp_face_inset(near, point), zp_face_inset(far, point)),
                                   zp_face_depth(near, point) - zp_face_depth(far, point));
        if (margin > ZP_PAPER_EPSILON && zp_distance_2d(point, middle) < least) {
            least = zp_distance_2d(point, middle);
            best = point;
        }
    }
    return best;
}

void zp_find_painter_mistakes(const zp_paper_faces *faces, const size_t *order,
                              zp_painter_mistakes *mistakes)
{
    const size_t count = faces->count;
    const zp_paper_face *items = faces->items;
    bool hides[ZP_MAX_PAPER_FACES][ZP_MAX_PAPER_FACES],
        chain[ZP_MAX_PAPER_FACES][ZP_MAX_PAPER_FACES];
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < count; j++)
            hides[i][j] = i != j && zp_region_in_front(&items[i], &items[j]).count > 0;
    /* Warshall's closure: does a chain of faces, each wholly before the next, lead from i to j? */
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < count; j++)
            chain[i][j] = hides[i][j] && !hides[j][i];
    for (size_t k = 0; k < count; k++)
        for (size_t i = 0; i < count; i++)
            for (size_t j = 0; j < count; j++)
                chain[i][j] |= chain[i][k] && chain[k][j];

    mistakes->count = 0;
    for (size_t later = 1; later < count; later++)
        for (size_t earlier = 0; earlier < later; earlier++) {
            const size_t covering = order[later], covered = order[earlier];
            if (!hides[covered][covering])
                continue;
            const zp_paper_region region = zp_region_in_front(&items[covered], &items[covering]);
            mistakes->items[mistakes->count++] =
                (zp_painter_mistake){covering, covered,
                                     hides[covering][covered]   ? ZP_CAUSE_INTERSECTION
                                     : chain[covering][covered] ? ZP_CAUSE_CYCLE
                                                                : ZP_CAUSE_SORT_KEY,
                                     telling_point(&region, &items[covered], &items[covering])};
        }
}

double zp_painter_key(const zp_paper_face *face)
{
    double sum = 0;
    for (size_t i = 0; i < face->count; i++)
        sum += zp_face_depth(face, face->corners[i]);
    return sum / (double)face->count;
}

void zp_solve_painter(zp_painter_exercise *painter)
{
    for (size_t i = 0; i < painter->faces.count; i++) {
        painter->keys[i] = zp_painter_key(&painter->faces.items[i]);
        size_t place = i;
        for (; place > 0 &&
               painter->keys[painter->order[place - 1]] > painter->keys[i] + ZP_PAPER_EPSILON;
             place--)
            painter->order[place] = painter->order[place - 1];
        painter->order[place] = i;
    }
    zp_find_painter_mistakes(&painter->faces, painter->order, &painter->mistakes);
}
