#include "fast/bsp/scoring.h"

enum { WIDTH = ZP_CANDIDATES_AT_ONCE };

/* A splitter to a lane, so that the compiler can use vector instructions. */
typedef struct lanes {
    double x[WIDTH], y[WIDTH], z[WIDTH], offset[WIDTH];
    double reach_front[WIDTH], reach_back[WIDTH], reach_both[WIDTH]; /* counts of fragments */
    const zp_splitter *splitters;
    zp_vec3 origin;
    double least_thickness[WIDTH], smallest;
} lanes;

/* A fragment in a shared plane may be within a splitter's thickness and yet not on it. */
static void count_exactly(lanes *all, const zp_fragment *fragment, int k)
{
    const zp_side side = zp_fast_classify(fragment, &all->splitters[k]);
    all->reach_front[k] += (side & ZP_FRONT) != 0;
    all->reach_back[k] += (side & ZP_BACK) != 0;
    all->reach_both[k] += side == ZP_SPANNING;
}

static void count_fragment(lanes *all, const zp_fragment *fragment)
{
    const zp_plane *own = fragment->plane;
    double highest[WIDTH], lowest[WIDTH], reaches[WIDTH];
    for (int k = 0; k < WIDTH; k++)
        highest[k] = -(lowest[k] = INFINITY);
    for (size_t i = 0; i < fragment->vertex_count; i++) {
        const zp_vec3 corner = fragment->vertices[i].position;
        zp_vec3 point = zp_sub(corner, all->origin);
        if (fragment->fit != ZP_FIT_FLAT)
            point = zp_add_scaled(point, own->normal, -zp_plane_distance(own, corner));
#pragma omp simd
        for (int k = 0; k < WIDTH; k++) {
            const double distance = (all->x[k] * point.x + all->y[k] * point.y) +
                                    (all->z[k] * point.z + all->offset[k]);
            highest[k] = ZP_MAX(highest[k], distance);
            lowest[k] = ZP_MIN(lowest[k], distance);
        }
    }
#pragma omp simd
    for (int k = 0; k < WIDTH; k++) {
        const double thickness =
            zp_plane_thickness(all->least_thickness[k], all->smallest, highest[k] - lowest[k]);
        const double front = highest[k] > thickness ? 1 : 0;
        const double back = lowest[k] < -thickness ? 1 : 0;
        reaches[k] = front + back;
        all->reach_front[k] += front;
        all->reach_back[k] += back;
        all->reach_both[k] += front * back;
    }
    if (fragment->fit == ZP_FIT_TIED)
        for (int k = 0; k < WIDTH; k++)
            if (reaches[k] == 0)
                count_exactly(all, fragment, k);
}

void zp_count_sides(const zp_fragment_list *list, const zp_splitter *splitters,
                    zp_side_counts *counts)
{
    lanes all;
    all.splitters = splitters;
    all.origin = splitters[0].plane.point;
    all.smallest = list->smallest;
    for (int k = 0; k < WIDTH; k++) {
        const zp_plane *plane = &splitters[k].plane;
        all.least_thickness[k] = splitters[k].least_thickness;
        all.x[k] = plane->normal.x;
        all.y[k] = plane->normal.y;
        all.z[k] = plane->normal.z;
        all.offset[k] = zp_plane_distance(plane, all.origin);
        all.reach_front[k] = all.reach_back[k] = all.reach_both[k] = 0;
    }
    for (size_t i = 0; i < list->count; i++)
        count_fragment(&all, list->items[i]);
    for (int k = 0; k < WIDTH; k++) {
        const double both = all.reach_both[k];
        const double front = all.reach_front[k] - both, back = all.reach_back[k] - both;
        counts[k] = (zp_side_counts){front, back, (double)list->count - front - back - both, both};
    }
}
