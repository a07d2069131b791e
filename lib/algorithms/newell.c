/* The depth-sort algorithm (Newell, Newell and Sancha, 1972): the painter, done right.
 *
 * Sort the polygons by their farthest point, and call the first P. Before painting P, prove that it
 * hides no part of any Q that is still in the list. Five tests try that, the cheapest first. If all
 * five fail, P is marked to wait, and Q moves ahead of it. If Q is marked already, the order has
 * come round in a cycle, and a polygon is cut in two. It all happens on the screen, where planes
 * are still flat. */
#include "algorithms/newell.h"

#include "algorithms/algorithms.h"
#include "core/base/convex_outline.h"
#include "core/base/sort.h"

typedef zp_newell_piece piece;

/* The budget: fragments, and steps along the list for each of those. */
enum { BASE_BUDGET = 1000000, BUDGET_PER_SHAPE = 4, STEPS_PER_FRAGMENT = 1000 };

static zp_convex_outline outline_of(const zp_newell *list, const piece *p)
{
    return (zp_convex_outline){zp_piece_points(&list->cutter.outlines, &p->outline),
                               p->outline.point_count};
}

/* Sort: by the farthest vertex. Of two that are equally far, the earlier shape comes first. */

static bool find_extents(zp_newell *list, piece *p)
{
    const zp_convex_outline outline = outline_of(list, p);
    p->extent = zp_extent_within(zp_extent_of(outline.points, outline.count), list->view->screen);
    const zp_interval depths =
        zp_range_over(outline, (zp_half_plane){p->plane.a, p->plane.b, p->plane.c});
    p->nearest = ZP_MIN(depths.end, p->plane.limit);
    p->farthest = ZP_MIN(p->farthest, ZP_MIN(depths.start, p->nearest));
    return ZP_RESERVE(list->part_in_front, 2 * outline.count, list->error); /* for the fifth test */
}

static bool is_farther(const void *left, const void *right)
{
    const piece *a = left, *b = right;
    return a->farthest < b->farthest;
}

bool zp_newell_sort(zp_newell *list)
{
    const zp_draw_list *outlines = &list->cutter.outlines;
    if (!zp_draw_list_add_all(&list->cutter.outlines, list->view, list->error) ||
        !ZP_RESERVE(list->pieces, outlines->pieces.count, list->error))
        return false;
    for (size_t i = 0; i < outlines->pieces.count; i++) {
        piece p = {.outline = outlines->pieces.items[i], .farthest = INFINITY};
        p.plane = zp_view_depth_plane(list->view, p.outline.shape);
        if (!find_extents(list, &p))
            return false;
        if (p.extent.low.x <= p.extent.high.x && p.extent.low.y <= p.extent.high.y)
            list->pieces.items[list->pieces.count++] = p;
    }
    const size_t count = list->pieces.count;
    uint64_t comparisons;
    if (!zp_merge_sort(list->pieces.items, count, sizeof(piece), is_farther, &comparisons,
                       list->error))
        return false;
    ZP_TRACE(list->view, sorted, comparisons);
    for (uint32_t i = 0; i < count; i++)
        list->pieces.items[i].next = i + 1 < count ? i + 1 : ZP_NONE;
    list->first = count > 0 ? 0 : ZP_NONE;
    return true;
}

/* Test: can P be painted before Q? */

/* P's lead at the tolerance's distance from the line where the two planes cross. */
static double thickness_of(zp_half_plane lead)
{
    return ZP_NEWELL_TOLERANCE * (fabs(lead.a) + fabs(lead.b));
}

/* The first of the five tests that says yes. */
static zp_newell_test run_tests(const zp_newell *list, const piece *p, const piece *q)
{
    const zp_extent *a = &p->extent, *b = &q->extent;
    if (ZP_MIN(a->high.x - b->low.x, b->high.x - a->low.x) <= ZP_NEWELL_TOLERANCE)
        return ZP_NEWELL_APART_IN_X;
    if (ZP_MIN(a->high.y - b->low.y, b->high.y - a->low.y) <= ZP_NEWELL_TOLERANCE)
        return ZP_NEWELL_APART_IN_Y;

    const zp_convex_outline p_outline = outline_of(list, p), q_outline = outline_of(list, q);
    zp_half_plane lead = zp_newell_lead(p, q);
    lead.c -= thickness_of(lead);
    if (zp_range_over(p_outline, lead).end <= 0)
        return ZP_NEWELL_P_BEHIND;
    if (zp_range_over(q_outline, lead).end <= 0)
        return ZP_NEWELL_Q_IN_FRONT;

    /* Do they overlap on the screen? Only the part of P in front of Q's plane could hide Q. Asking
     * about that part alone saves cutting two polygons that pass each other without touching. */
    zp_vec2 *part = list->part_in_front.items;
    const size_t count = zp_clip_to_half_plane(p_outline.points, p_outline.count, lead, part);
    if (!zp_outlines_overlap((zp_convex_outline){part, count}, q_outline, ZP_NEWELL_TOLERANCE))
        return ZP_NEWELL_NO_OVERLAP;
    return ZP_NEWELL_ALL_FAILED;
}

static inline bool may_paint_before(zp_newell *list, const piece *p, const piece *q)
{
    const zp_newell_test test = run_tests(list, p, q);
    ZP_TRACE(list->view, compared, list, p, q, (int)test);
    if (test != ZP_NEWELL_ALL_FAILED)
        list->stats.settled_by[test]++;
    return test != ZP_NEWELL_ALL_FAILED;
}

/* Then their extents in depth do not overlap, and neither do those of P and any later Q. */
static bool is_wholly_nearer(const piece *q, const piece *p)
{
    return q->farthest > p->nearest ||
           (q->farthest == p->nearest && q->outline.shape > p->outline.shape);
}

/* Painted pieces are unlinked when they are next met. */
static uint32_t next_after(piece *pieces, uint32_t at)
{
    while (pieces[at].next != ZP_NONE && pieces[pieces[at].next].painted)
        pieces[at].next = pieces[pieces[at].next].next;
    return pieces[at].next;
}

/* The next Q that P hides a part of, or ZP_NONE. A pair that has passed is not tested again. */
static uint32_t find_hidden(zp_newell *list, piece *p)
{
    for (uint32_t at = p->untested; at != ZP_NONE; at = next_after(list->pieces.items, at)) {
        if (list->shortcut && (at = list->shortcut(list->context, p, at)) == ZP_NONE)
            break;
        const piece *q = &list->pieces.items[at];
        list->steps++;
        if (is_wholly_nearer(q, p))
            break;
        if (q->painted || q == p || at == p->waiting)
            continue;
        if (!may_paint_before(list, p, q))
            return p->untested = at;
    }
    return ZP_NONE;
}

/* Cut: break a cycle. Q waits for a piece that waits for another, and so on up to P. */

typedef struct cut {
    uint32_t piece; /* ZP_NONE if there is none to make */
    zp_half_plane line;
    double thickness;
    uint32_t by; /* the piece whose plane it follows, or ZP_NONE */
} cut;

/* Cuts one of two pieces by the plane of the other. If either could be cut, it is the one that was
 * sorted later: keeping to one such rule leaves far fewer fragments. */
static cut cut_by_plane(const zp_newell *list, uint32_t upper, uint32_t lower)
{
    const piece *p = &list->pieces.items[upper], *q = &list->pieces.items[lower];
    const zp_half_plane lead = zp_newell_lead(p, q);
    const double thickness = thickness_of(lead);
    const bool p_spans = zp_range_over(outline_of(list, p), lead).start < -thickness;
    const bool q_spans = zp_range_over(outline_of(list, q), lead).start < -thickness;
    const bool cuts_p = p_spans && (!q_spans || is_farther(q, p));
    return (cut){cuts_p    ? upper
                 : q_spans ? lower
                           : ZP_NONE,
                 lead, thickness / 2, cuts_p ? lower : upper};
}

/* In a ring of tiles, no tile's plane need meet its neighbour. Then the longest piece is halved.
 * That ends too, since small pieces cannot go round. */
static cut halve_longest(const zp_newell *list, uint32_t p, uint32_t q)
{
    cut halving = {0};
    double longest = -1;
    for (uint32_t at = p; at != list->pieces.items[q].waiting;
         at = list->pieces.items[at].waiting) {
        const zp_convex_outline outline = outline_of(list, &list->pieces.items[at]);
        const zp_extent extent = zp_extent_of(outline.points, outline.count);
        const zp_vec2 size = zp_sub_2d(extent.high, extent.low);
        if (size.x > longest)
            halving = (cut){at, {1, 0, -extent.low.x - size.x / 2}, 0, ZP_NONE};
        if (size.y > ZP_MAX(size.x, longest))
            halving = (cut){at, {0, 1, -extent.low.y - size.y / 2}, 0, ZP_NONE};
        longest = ZP_MAX(longest, ZP_MAX(size.x, size.y));
    }
    return halving;
}

static cut choose_cut(const zp_newell *list, uint32_t p, uint32_t q)
{
    cut chosen = cut_by_plane(list, p, q);
    for (uint32_t at = p; chosen.piece == ZP_NONE && at != q; at = list->pieces.items[at].waiting)
        chosen = cut_by_plane(list, list->pieces.items[at].waiting, at);
    return chosen.piece != ZP_NONE ? chosen : halve_longest(list, p, q);
}

/* The two parts take the place of their whole in the list. */
static bool make_cut(zp_newell *list, cut chosen)
{
    zp_piece outlines[2];
    if (!zp_cut_piece(&list->cutter, list->pieces.items[chosen.piece].outline, chosen.line,
                      chosen.thickness, outlines, list->error) ||
        !ZP_RESERVE(list->pieces, list->pieces.count + 1, list->error))
        return false;
    piece *one = &list->pieces.items[chosen.piece],
          *other = &list->pieces.items[list->pieces.count];
    *other = *one;
    one->next = (uint32_t)list->pieces.count++;
    one->outline = outlines[0];
    other->outline = outlines[1];
    if (!find_extents(list, one) || !find_extents(list, other))
        return false;
    if (one->outline.shape < list->view->polygon_count)
        list->stats.cuts++;
    ZP_TRACE(list->view, cut, list, one, other,
             chosen.by != ZP_NONE ? &list->pieces.items[chosen.by] : NULL);
    return true;
}

/* Pieces that were moved ahead of the one that is cut go back to their places, and so does it. */
static bool break_cycle(zp_newell *list, uint32_t *p, uint32_t q)
{
    const cut chosen = choose_cut(list, *p, q);
    while (list->pieces.items[chosen.piece].marked) {
        list->pieces.items[*p].marked = false;
        *p = list->pieces.items[*p].waiting;
    }
    return make_cut(list, chosen);
}

/* Resolve: paint P, swap, or cut, until the list is empty. */

/* Makes Q the new P. All before `first` are painted, so its tests start there at the earliest. */
static void move_ahead(zp_newell *list, uint32_t *p, uint32_t q)
{
    piece *moved = &list->pieces.items[q];
    if (!moved->begun)
        moved->untested = list->first;
    moved->marked = moved->begun = true;
    moved->waiting = *p;
    *p = q;
}

static bool paint(zp_newell *list, uint32_t *p)
{
    piece *pieces = list->pieces.items;
    ZP_TRACE(list->view, painted, list, &pieces[*p]);
    if (!ZP_PUSH(list->painted, *p, list->error))
        return false;
    pieces[*p].painted = true;
    *p = pieces[*p].waiting;
    if (pieces[list->first].painted)
        list->first = next_after(pieces, list->first);
    return true;
}

static bool take_step(zp_newell *list, uint32_t *p)
{
    if (*p == ZP_NONE)
        move_ahead(list, p, list->first);
    const uint32_t old_p = *p, q = find_hidden(list, &list->pieces.items[old_p]);
    if (q == ZP_NONE)
        return paint(list, p);
    if (list->pieces.items[q].marked)
        return break_cycle(list, p, q);
    /* The new P meets the old one first. If that fails too, the two pass through each other. */
    move_ahead(list, p, q);
    list->stats.swaps++;
    return may_paint_before(list, &list->pieces.items[q], &list->pieces.items[old_p]) ||
           break_cycle(list, p, old_p);
}

static bool check_budget(const zp_newell *list)
{
    const uint64_t usual =
        BASE_BUDGET + BUDGET_PER_SHAPE * (uint64_t)zp_view_shape_count(list->view);
    const uint64_t fragments = list->fragment_budget ? list->fragment_budget : usual;
    const uint64_t steps = STEPS_PER_FRAGMENT * ZP_MAX(fragments, usual);
    const bool too_many = list->pieces.count > ZP_MIN(fragments, ZP_NONE - 1);
    return (!too_many && list->steps <= steps) ||
           ZP_FAIL(list->error, ZP_ERROR_LIMIT,
                   "in this view of %u polygons, Newell's algorithm needs more than its budget of "
                   "%llu %s; use the zbuffer back end, or raise the fragment budget",
                   list->view->polygon_count, (unsigned long long)(too_many ? fragments : steps),
                   too_many ? "fragments" : "tests");
}

bool zp_newell_resolve(zp_newell *list, zp_draw_list *order)
{
    bool ok = true;
    for (uint32_t p = ZP_NONE; ok && list->first != ZP_NONE;)
        ok = check_budget(list) && take_step(list, &p);
    for (size_t i = 0; ok && i < list->painted.count; i++)
        ok = zp_cutter_copy(&list->cutter, list->pieces.items[list->painted.items[i]].outline,
                            order, list->error);
    return ok;
}
