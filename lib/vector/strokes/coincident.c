/* Each line on the page is drawn once. Segments are taken in order of precedence, and each loses
 * the parts that lie under the ink of those that were kept before it. */
#include "core/base/color.h"
#include "core/base/random.h"
#include "vector/strokes/stroker.h"

#define LONG_SEGMENT 32.0 /* pixels */
#define PARALLEL 0.1      /* a sine; lines that meet more steeply only cross */

typedef struct merger {
    zp_visible_segments given, kept;
    zp_keyed *order;
    zp_capsule *capsules; /* in that order, like `firsts` */
    size_t *firsts;       /* where each one's parts start in `kept` */
    zp_capsule_tree tree;
    zp_index_array nearby;
    ZP_ARRAY(zp_interval) covered;
} merger;

static bool is_dashed(const zp_visible_segment *segment)
{
    return segment->item.kind == ZP_ITEM_DASHES;
}

static bool is_plain_line(const zp_visible_segment *segment)
{
    return segment->item.kind != ZP_ITEM_LABEL && segment->item.clip.run_count == 0 &&
           zp_distance_2d(segment->from, segment->to) > 0;
}

static bool may_cover(const zp_visible_segment *over, const zp_visible_segment *under)
{
    if (is_dashed(under) || (over->of_faces && under->of_faces))
        return true;
    return over->item.color == under->item.color && zp_color_is_opaque(over->item.color) &&
           over->item.size >= under->item.size;
}

/* How far apart two lines may be, and be one. Dashes that touch would fill each other's gaps. */
static double tolerance_of(const zp_visible_segment *over, const zp_visible_segment *under)
{
    if (is_dashed(under))
        return (over->item.size + fminf(under->item.size, over->item.size)) / 2;
    return zp_widest_gap(&under->item);
}

/* Solid before dashed, outlines before edges, wide before thin, much longer before shorter, and
 * then the nearer: of two curves that nearly coincide, the same one wins all along. Long ones are
 * shuffled instead, since the spokes of a fan, taken in turn, would cut each other to crumbs. */
static void sort_by_precedence(merger *work)
{
    const zp_visible_segment *segments = work->given.items;
    const size_t count = work->given.count;
    for (uint32_t i = 0; i < count; i++) {
        const bool is_long = zp_distance_2d(segments[i].from, segments[i].to) >= LONG_SEGMENT;
        const double nearness = segments[i].from_nearness + segments[i].to_nearness;
        work->order[i] =
            (zp_keyed){is_long ? (uint32_t)zp_mix_bits(i) : zp_float_key((float)-nearness), i};
    }
    zp_sort_keyed(work->order, work->order + count, count);
    for (size_t i = 0; i < count; i++) {
        const zp_visible_segment *own = &segments[work->order[i].item];
        const uint32_t thinness = zp_float_key(-own->item.size) >> 16;
        const uint32_t shortness = zp_float_key((float)-zp_distance_2d(own->from, own->to)) >> 24;
        work->order[i].key = (uint32_t)is_dashed(own) << 25 | (uint32_t)!own->is_outline << 24 |
                             thinness << 8 | shortness;
    }
    zp_sort_keyed(work->order, work->order + count, count);
}

static bool note_cover(merger *work, const zp_visible_segment *over,
                       const zp_visible_segment *under, zp_error *error)
{
    const zp_vec2 run = zp_sub_2d(over->to, over->from), axis = zp_direction_2d(run);
    const zp_vec2 from = zp_sub_2d(under->from, over->from), to = zp_sub_2d(under->to, over->from);
    const double along[] = {zp_dot_2d(axis, from), zp_dot_2d(axis, to)};
    const double aside[] = {zp_cross_2d(axis, from), zp_cross_2d(axis, to)};
    if (!may_cover(over, under) || fabs(aside[1] - aside[0]) > PARALLEL * fabs(along[1] - along[0]))
        return true;
    const double length = zp_length_2d(run), tolerance = tolerance_of(over, under);
    zp_interval part = {0, 1};
    zp_interval_keep_positive(&part, along[0], along[1]);
    zp_interval_keep_positive(&part, length - along[0], length - along[1]);
    zp_interval_keep_positive(&part, tolerance + aside[0], tolerance + aside[1]);
    zp_interval_keep_positive(&part, tolerance - aside[0], tolerance - aside[1]);
    return part.end - part.start < 1e-6 || ZP_PUSH(work->covered, part, error);
}

static bool keep_uncovered(merger *work, const zp_visible_segment *segment, zp_error *error)
{
    if (work->covered.count == 0)
        return ZP_PUSH(work->kept, *segment, error);
    zp_sort_intervals(work->covered.items, work->covered.count);
    const double length = zp_distance_2d(segment->from, segment->to);
    double start = 0;
    for (size_t i = 0; i <= work->covered.count; i++) {
        const zp_interval next =
            i < work->covered.count ? work->covered.items[i] : (zp_interval){1, 1};
        if ((next.start - start) * length > zp_widest_gap(&segment->item) &&
            !ZP_PUSH(work->kept, zp_part_of_segment(segment, start, next.start), error))
            return false;
        start = fmax(start, next.end);
    }
    return true;
}

static bool merge_segment(merger *work, uint32_t turn, zp_error *error)
{
    const zp_visible_segment *segment = &work->given.items[work->order[turn].item];
    const zp_capsule *capsule = &work->capsules[turn];
    work->firsts[turn + 1] = work->firsts[turn] = work->kept.count;
    work->nearby.count = work->covered.count = 0;
    bool ok = !is_plain_line(segment) || zp_capsules_along(&work->tree, capsule->from, capsule->to,
                                                           PARALLEL, &work->nearby, error);
    for (size_t i = 0; ok && i < work->nearby.count; i++) {
        const size_t *parts = &work->firsts[work->nearby.items[i]];
        for (size_t part = parts[0]; ok && part < parts[1]; part++)
            ok = note_cover(work, &work->kept.items[part], segment, error);
    }
    ok = ok && keep_uncovered(work, segment, error);
    zp_capsule_tree_enable(&work->tree, turn,
                           is_plain_line(segment) && work->kept.count > work->firsts[turn]);
    return ok;
}

bool zp_merge_coincident(zp_visible_segments *segments, zp_error *error)
{
    const size_t count = segments->count;
    merger work = {.given = *segments,
                   .order = zp_alloc(2 * count, sizeof *work.order, error),
                   .capsules = zp_alloc(count, sizeof *work.capsules, error),
                   .firsts = zp_alloc(count + 1, sizeof *work.firsts, error)};
    bool ok = work.order && work.capsules && work.firsts;
    if (ok)
        sort_by_precedence(&work);
    for (size_t i = 0; ok && i < count; i++) {
        const zp_visible_segment *own = &segments->items[work.order[i].item];
        work.capsules[i] =
            (zp_capsule){{own->from.x, own->from.y, 0}, {own->to.x, own->to.y, 0}, own->item.size};
    }
    ok = ok && zp_capsule_tree_build(&work.tree, work.capsules, count, false, error);
    for (uint32_t turn = 0; ok && turn < count; turn++)
        ok = merge_segment(&work, turn, error);
    *segments = work.kept;
    free(work.given.items);
    free(work.order);
    free(work.capsules);
    free(work.firsts);
    free(work.nearby.items);
    free(work.covered.items);
    zp_capsule_tree_free(&work.tree);
    return ok;
}
