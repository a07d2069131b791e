#include "fast/bsp/scoring.h"

#include "core/base/lanes.h"

/* A splitter to a lane. A comparison gives -1 where it holds. */
enum { WIDTH = (ZP_LANES + 1) / 2 };
typedef double doubles __attribute__((vector_size(8 * WIDTH)));
typedef int64_t integers __attribute__((vector_size(8 * WIDTH)));

ZP_INLINE doubles pick(integers where, doubles chosen, doubles otherwise)
{
    return (doubles)(((integers)chosen & where) | ((integers)otherwise & ~where));
}

/* Measured from `origin`, so that an offset loses nothing in map coordinates. */
static void count_for_lanes(const zp_fragment_list *list, const zp_splitter *splitters,
                            zp_vec3 origin, zp_side_counts *counts)
{
    doubles x = {0}, y = {0}, z = {0}, offset = {0}, least_thickness = {0};
    for (int k = 0; k < WIDTH; k++) {
        x[k] = splitters[k].plane.normal.x;
        y[k] = splitters[k].plane.normal.y;
        z[k] = splitters[k].plane.normal.z;
        offset[k] = zp_plane_distance(&splitters[k].plane, origin);
        least_thickness[k] = splitters[k].least_thickness;
    }
    const doubles zero = {0}, smallest = zero + (double)list->smallest;
    integers fronts = {0}, backs = {0}, both = {0};
    for (size_t i = 0; i < list->count; i++) {
        const zp_fragment *fragment = list->items[i];
        doubles highest = zero - (double)INFINITY, lowest = -highest;
        for (size_t v = 0; v < fragment->vertex_count; v++) {
            const zp_vec3 position = fragment->vertices[v].position;
            zp_vec3 point = zp_sub(position, origin);
            if (fragment->fit != ZP_FIT_FLAT)
                point = zp_add_scaled(point, fragment->plane->normal,
                                      -zp_plane_distance(fragment->plane, position));
            const doubles distance = (x * point.x + y * point.y) + (z * point.z + offset);
            highest = pick((integers)(distance > highest), distance, highest);
            lowest = pick((integers)(distance < lowest), distance, lowest);
        }
        const doubles span = highest - lowest;
        const doubles thickness =
            least_thickness +
            ZP_THICKNESS_SHARE * pick((integers)(span < smallest), span, smallest);
        integers front = (integers)(highest > thickness), back = (integers)(lowest < -thickness);

        /* A fragment in a shared plane may be within a splitter's thickness and yet not on it. */
        for (int k = 0; fragment->fit == ZP_FIT_TIED && k < WIDTH; k++) {
            if (front[k] || back[k])
                continue;
            const zp_side side = zp_fast_classify(fragment, &splitters[k]);
            front[k] = side & ZP_FRONT ? -1 : 0;
            back[k] = side & ZP_BACK ? -1 : 0;
        }
        fronts -= front;
        backs -= back;
        both -= front & back;
    }
    for (int k = 0; k < WIDTH; k++) {
        const double front = (double)(fronts[k] - both[k]), back = (double)(backs[k] - both[k]);
        const double spanning = (double)both[k];
        counts[k] =
            (zp_side_counts){front, back, (double)list->count - front - back - spanning, spanning};
    }
}

void ZP_KERNEL(zp_count_sides)(const zp_fragment_list *list, const zp_splitter *splitters,
                               zp_side_counts *counts)
{
    for (int first = 0; first < ZP_CANDIDATES_AT_ONCE; first += WIDTH)
        count_for_lanes(list, &splitters[first], splitters[0].plane.point, &counts[first]);
}
