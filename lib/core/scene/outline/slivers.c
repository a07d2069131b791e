/* Corners that lie in line make triangles with no area, or none but rounding. To drop one would
 * lose its part of the outline and leave a T-junction, so the triangle across its long edge is
 * split instead. */
#include "core/scene/outline/outline.h"

typedef ZP_ARRAY(zp_face_triangle) triangle_array;

static zp_face_triangle starting_at(const zp_face_triangle *cut, int edge)
{
    zp_face_triangle turned;
    for (int i = 0; i < 3; i++) {
        turned.corners[i] = cut->corners[(edge + i) % 3];
        turned.diagonals[i] = cut->diagonals[(edge + i) % 3];
    }
    return turned;
}

/* The long edge of a sliver that has a neighbour there, or -1. */
static int sliver_edge(const zp_face_triangle *cut)
{
    zp_vec3 edges[3];
    int longest = 0;
    for (int i = 0; i < 3; i++) {
        edges[i] = zp_sub(cut->corners[(i + 1) % 3]->position, cut->corners[i]->position);
        if (zp_dot(edges[i], edges[i]) > zp_dot(edges[longest], edges[longest]))
            longest = i;
    }
    const double area = zp_length(zp_cross(edges[0], edges[1]));
    const bool thin = area <= 1e-5 * zp_dot(edges[longest], edges[longest]);
    return thin && cut->diagonals[longest] ? longest : -1;
}

static int compare_first_edges(const void *a, const void *b)
{
    const zp_face_triangle *left = a, *right = b;
    for (int i = 0; i < 2; i++)
        if (left->corners[i]->vertex != right->corners[i]->vertex)
            return left->corners[i]->vertex < right->corners[i]->vertex ? -1 : 1;
    return 0;
}

/* A sliver's first diagonal is cleared once it is used. */
static zp_face_triangle *sliver_across(const triangle_array *slivers, const zp_face_triangle *cut)
{
    const zp_face_triangle wanted = {.corners = {cut->corners[1], cut->corners[0]}};
    zp_face_triangle *found = slivers->count > 0 ? bsearch(&wanted, slivers->items, slivers->count,
                                                           sizeof wanted, compare_first_edges)
                                                 : NULL;
    return found && found->diagonals[0] ? found : NULL;
}

/* Adds the triangle, or else leaves its two halves in `waiting`. */
static bool add_or_split(const zp_outline *outline, zp_face_triangle cut,
                         const triangle_array *slivers, triangle_array *waiting, zp_error *error)
{
    for (int edge = 0; edge < 3; edge++) {
        const zp_face_triangle own = starting_at(&cut, edge);
        zp_face_triangle *sliver = sliver_across(slivers, &own);
        if (!sliver)
            continue;
        sliver->diagonals[0] = false;
        const zp_face_triangle first = {{own.corners[0], sliver->corners[2], own.corners[2]},
                                        {sliver->diagonals[1], true, own.diagonals[2]}};
        const zp_face_triangle second = {{sliver->corners[2], own.corners[1], own.corners[2]},
                                         {sliver->diagonals[2], own.diagonals[1], true}};
        return ZP_PUSH(*waiting, second, error) && ZP_PUSH(*waiting, first, error);
    }
    return zp_outline_add_triangle(outline, &cut, error);
}

bool zp_outline_add_triangles(const zp_outline *outline, const zp_face_triangle *cuts, size_t count,
                              zp_error *error)
{
    triangle_array slivers = {0}, waiting = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const int edge = sliver_edge(&cuts[i]);
        ok = edge < 0 || ZP_PUSH(slivers, starting_at(&cuts[i], edge), error);
    }
    if (slivers.count > 1)
        qsort(slivers.items, slivers.count, sizeof *slivers.items, compare_first_edges);
    for (size_t i = 0; ok && i < count; i++) {
        if (slivers.count == 0 || sliver_edge(&cuts[i]) < 0)
            ok = add_or_split(outline, cuts[i], &slivers, &waiting, error);
        while (ok && waiting.count > 0)
            ok = add_or_split(outline, waiting.items[--waiting.count], &slivers, &waiting, error);
    }
    /* Two slivers back to back have no neighbour to split. */
    for (size_t i = 0; ok && i < slivers.count; i++)
        if (slivers.items[i].diagonals[0])
            ok = zp_outline_add_triangle(outline, &slivers.items[i], error);
    free(slivers.items);
    free(waiting.items);
    return ok;
}

bool zp_outline_add_fan(const zp_outline *outline, zp_error *error)
{
    const zp_outline_corner *corners = outline->corners;
    const uint32_t count = outline->count - 2;
    zp_face_triangle few[ZP_FEW_CORNERS];
    zp_face_triangle *cuts = count <= ZP_FEW_CORNERS ? few : zp_alloc(count, sizeof *cuts, error);
    if (!cuts)
        return false;
    cuts[0] = (zp_face_triangle){{corners, &corners[1], &corners[2]}, {false, false, true}};
    for (uint32_t i = 1; i < count; i++)
        cuts[i] = (zp_face_triangle){{corners, &corners[i + 1], &corners[i + 2]},
                                     {true, false, i + 1 < count}};
    const bool added = zp_outline_add_triangles(outline, cuts, count, error);
    if (cuts != few)
        free(cuts);
    return added;
}
