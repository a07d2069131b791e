#include "fast/bsp/scoring.h"

enum { WIDTH = ZP_BSP_SURVEY_WIDTH };

/* A splitter to a lane, so that the compiler can use vector instructions. */
typedef struct lanes {
    double x[WIDTH], y[WIDTH], z[WIDTH], offset[WIDTH];
    double reach_front[WIDTH], reach_back[WIDTH], reach_both[WIDTH]; /* counts of fragments */
    const zp_bsp_splitter *splitters;
    zp_vec3 origin;
    double least_thickness[WIDTH], smallest;
} lanes;

/* A fragment in a shared plane may be within a splitter's thickness and yet not on it. */
static void count_exactly(const zp_bsp_job *job, lanes *all, const zp_bsp_fragment *fragment, int k)
{
    const zp_bsp_side side = zp_bsp_classify(job, fragment, &all->splitters[k]);
    all->reach_front[k] += (side & ZP_BSP_FRONT) != 0;
    all->reach_back[k] += (side & ZP_BSP_BACK) != 0;
    all->reach_both[k] += side == ZP_BSP_SPANNING;
}

static void count_fragment(const zp_bsp_job *job, lanes *all, const zp_bsp_fragment *fragment)
{
    const zp_plane *own = &job->planes[fragment->polygon];
    double highest[WIDTH], lowest[WIDTH], reaches[WIDTH];
    for (int k = 0; k < WIDTH; k++)
        highest[k] = -(lowest[k] = INFINITY);
    for (size_t i = 0; i < fragment->corner_count; i++) {
        const zp_vec3 corner = fragment->corners[i].position;
        zp_vec3 foot = zp_sub(corner, all->origin);
        if (fragment->fit != ZP_BSP_FLAT)
            foot = zp_add_scaled(foot, own->normal, -zp_plane_distance(own, corner));
#pragma omp simd
        for (int k = 0; k < WIDTH; k++) {
            const double height =
                (all->x[k] * foot.x + all->y[k] * foot.y) + (all->z[k] * foot.z + all->offset[k]);
            highest[k] = ZP_MAX(highest[k], height);
            lowest[k] = ZP_MIN(lowest[k], height);
        }
    }
#pragma omp simd
    for (int k = 0; k < WIDTH; k++) {
        const double thickness =
            zp_bsp_thickness(&(zp_bsp_splitter){.smallest = all->smallest,
                                                .least_thickness = all->least_thickness[k]},
                             highest[k] - lowest[k]);
        const double front = highest[k] > thickness ? 1 : 0;
        const double back = lowest[k] < -thickness ? 1 : 0;
        reaches[k] = front + back;
        all->reach_front[k] += front;
        all->reach_back[k] += back;
        all->reach_both[k] += front * back;
    }
    if (fragment->fit == ZP_BSP_SHARED)
        for (int k = 0; k < WIDTH; k++)
            if (reaches[k] == 0)
                count_exactly(job, all, fragment, k);
}

void zp_bsp_survey(const zp_bsp_job *job, const zp_bsp_list *list, const zp_bsp_splitter *splitters,
                   zp_bsp_tally *tallies)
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
        count_fragment(job, &all, list->items[i]);
    for (int k = 0; k < WIDTH; k++) {
        const double both = all.reach_both[k];
        const double front = all.reach_front[k] - both, back = all.reach_back[k] - both;
        tallies[k] = (zp_bsp_tally){front, back, list->count - front - back - both, both};
    }
}
