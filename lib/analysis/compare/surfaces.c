/* Near an edge, rounding may hand a pixel from one polygon to its neighbour, but it opens no gap
 * between them: both round the edge alike. So the polygons at a pixel are joined along the edges
 * that they share. A surface that the ray hits, and that has no border near the centre, covers the
 * pixel however small its polygons are. */
#include "analysis/compare/judge.h"

/* A polygon at the pixel, and a node of a union-find forest. */
typedef struct member {
    uint32_t polygon, parent;
    bool open; /* rounding may uncover the pixel, or the polygon was drawn */
} member;

/* An edge that passes by the centre, with its ends in a fixed order. */
typedef struct near_edge {
    zp_eye_edge ends;
    uint32_t member;
    bool polygon_on_left;
} near_edge;

typedef struct neighborhood {
    zp_judge *judge;
    int x, y;
    ZP_ARRAY(member) members;
    ZP_ARRAY(near_edge) edges;
} neighborhood;

/* One walk serves a whole row, as a long sliver's box would be met by many of its rays. */
static bool list_row(zp_judge *judge, const zp_bvh_node *node, zp_rect row)
{
    const zp_node_bounds bounds = zp_bound_node(judge->view, node);
    if (zp_rect_is_empty(zp_rays_near_box(judge->view, &bounds, row)))
        return true;
    if (node->count == 0)
        return list_row(judge, &judge->bvh->nodes.items[node->first], row) &&
               list_row(judge, &judge->bvh->nodes.items[node->first + 1], row);
    for (uint32_t i = node->first; i < node->first + node->count; i++) {
        const uint32_t polygon = judge->bvh->polygons[i];
        const zp_polygon_row *own = zp_polygon_in_row(judge, polygon, row.y0);
        zp_row_polygon found = {polygon, row.x1, row.x0};
        for (size_t k = 0; k < own->edges.count; k++) {
            found.x0 = ZP_MIN(found.x0, own->edges.items[k].x0);
            found.x1 = ZP_MAX(found.x1, own->edges.items[k].x1);
        }
        if (found.x0 < found.x1 && !ZP_PUSH(judge->in_row, found, &judge->error))
            return false;
    }
    return true;
}

static int compare_points(zp_vec3 a, zp_vec3 b)
{
    return a.x != b.x   ? ZP_COMPARE(a.x, b.x)
           : a.y != b.y ? ZP_COMPARE(a.y, b.y)
                        : ZP_COMPARE(a.z, b.z);
}

static int by_ends(const void *left, const void *right)
{
    const zp_eye_edge *a = &((const near_edge *)left)->ends, *b = &((const near_edge *)right)->ends;
    const int order = compare_points(a->from, b->from);
    return order ? order : compare_points(a->to, b->to);
}

static bool add_member(neighborhood *around, uint32_t polygon, bool drawn)
{
    zp_judge *judge = around->judge;
    const zp_view *view = judge->view;
    const int x = around->x, y = around->y;
    const uint32_t index = (uint32_t)around->members.count;
    const bool front = zp_view_sees_front(view, polygon);
    if ((view->desc.cull_back && !front) || zp_polygon_cover(judge, polygon, x, y) == ZP_COVER_NONE)
        return true;
    const member added = {polygon, index,
                          drawn || zp_clip_cover(judge, polygon, x, y) != ZP_COVER_CERTAIN ||
                              zp_is_on_cut(judge, polygon, x, y)};
    const zp_polygon_row *row = zp_polygon_in_row(judge, polygon, y);
    for (size_t i = 0; i < row->edges.count; i++) {
        const zp_eye_edge *edge = &row->edges.items[i].ends;
        const bool reversed = compare_points(edge->from, edge->to) > 0;
        const near_edge found = {reversed ? (zp_eye_edge){edge->to, edge->from} : *edge, index,
                                 front != reversed};
        if (zp_edge_passes_by(view, row, &row->edges.items[i], x) &&
            !ZP_PUSH(around->edges, found, &judge->error))
            return false;
    }
    return ZP_PUSH(around->members, added, &judge->error);
}

static member *root_of(const neighborhood *around, uint32_t index)
{
    member *members = around->members.items;
    while (members[index].parent != index)
        index = members[index].parent = members[members[index].parent].parent;
    return &members[index];
}

/* An edge is a border unless it has a polygon on each side, as the eye sees it. */
static void join_along_edges(neighborhood *around)
{
    near_edge *edges = around->edges.items;
    const size_t count = around->edges.count;
    if (count > 0)
        qsort(edges, count, sizeof *edges, by_ends);
    for (size_t first = 0, end = 0; first < count; first = end) {
        member *root = root_of(around, edges[first].member);
        bool both_sides = false;
        for (; end < count && by_ends(&edges[first], &edges[end]) == 0; end++) {
            member *other = root_of(around, edges[end].member);
            both_sides |= edges[end].polygon_on_left != edges[first].polygon_on_left;
            root->open |= other->open;
            other->parent = root->parent;
        }
        root->open |= !both_sides;
    }
}

static bool any_closed_surface_is_hit(const neighborhood *around, uint32_t upper)
{
    const zp_judge *judge = around->judge;
    const zp_ray ray = zp_ray_through(judge->view, around->x, around->y);
    /* Any opaque surface in front hides what was shown; a layer is missed for itself alone. */
    const bool only_upper = zp_view_is_translucent(judge->view, upper);
    for (uint32_t i = 0; i < around->members.count; i++) {
        const uint32_t polygon = around->members.items[i].polygon;
        double depth;
        if (!root_of(around, i)->open && (!only_upper || polygon == upper) &&
            zp_ray_hits_polygon(judge->view, judge->bvh, &ray, polygon, &depth))
            return true;
    }
    return false;
}

bool zp_is_certainly_covered(zp_judge *judge, uint32_t upper, uint32_t lower,
                             const zp_pixel_fragments *drawn, int x, int y)
{
    const zp_view *view = judge->view;
    if (zp_polygon_cover(judge, upper, x, y) == ZP_COVER_CERTAIN &&
        !zp_is_on_cut(judge, upper, x, y))
        return true;
    if (judge->row_key != y + 1) {
        judge->row_key = y + 1;
        judge->in_row.count = 0;
        if (!list_row(judge, judge->bvh->nodes.items, (zp_rect){0, y, view->screen.x1, y + 1}))
            return false;
    }
    neighborhood around = {.judge = judge, .x = x, .y = y};
    bool ok = true;
    for (size_t i = 0; ok && i < judge->in_row.count; i++) {
        const zp_row_polygon *near = &judge->in_row.items[i];
        if (x >= near->x0 && x < near->x1 &&
            (zp_view_is_translucent(view, upper) || !zp_view_is_translucent(view, near->polygon)) &&
            zp_is_in_front(judge, near->polygon, lower, x, y))
            ok = add_member(&around, near->polygon, zp_pixel_fragments_holds(drawn, near->polygon));
    }
    if (ok)
        join_along_edges(&around);
    const bool covered = ok && any_closed_surface_is_hit(&around, upper);
    free(around.members.items);
    free(around.edges.items);
    return covered;
}
