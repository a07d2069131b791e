#include "fast/bsp/fragment.h"

static size_t size_of_fragment(size_t corner_count)
{
    return sizeof(zp_bsp_fragment) + corner_count * sizeof(zp_bsp_corner);
}

static zp_bsp_fit fit_of(const zp_bsp_job *job, const zp_bsp_fragment *fragment)
{
    if (job->shared->plane_of[fragment->polygon] != ZP_NONE)
        return ZP_BSP_SHARED;
    const zp_plane *plane = &job->planes[fragment->polygon];
    for (size_t i = 0; i < fragment->corner_count; i++)
        if (fabs(zp_plane_distance(plane, fragment->corners[i].position)) >
            zp_bsp_least_thickness(plane, fragment->size))
            return ZP_BSP_BENT;
    return ZP_BSP_FLAT;
}

static double size_of(const zp_bsp_fragment *fragment)
{
    zp_box box = zp_box_empty();
    for (size_t i = 0; i < fragment->corner_count; i++)
        zp_box_include(&box, fragment->corners[i].position);
    return zp_box_radius(&box);
}

zp_bsp_fragment *zp_bsp_fragment_create(zp_bsp_worker *worker, uint32_t polygon)
{
    const zp_bsp_job *job = worker->job;
    const zp_polygon *whole = &job->scene->polygons.items[polygon];
    const uint32_t *ring = zp_polygon_vertices(job->scene, whole), *welded = job->welds->first_at;
    const size_t count = whole->corner_count;
    zp_bsp_fragment *fragment =
        zp_pool_take(&worker->scratch, size_of_fragment(count), &worker->error);
    if (!fragment)
        return NULL;

    fragment->polygon = polygon;
    fragment->corner_count = whole->corner_count;

    for (size_t i = 0; i < count; i++) {
        const zp_bsp_edge edge = {welded[ring[i]], welded[ring[i + 1 < count ? i + 1 : 0]]};
        fragment->corners[i] =
            (zp_bsp_corner){job->scene->positions.items[ring[i]], {edge.from, edge}};
    }
    job->planes[polygon] = zp_polygon_plane(job->scene, job->shared, polygon);
    fragment->size = size_of(fragment);
    fragment->fit = (uint8_t)fit_of(job, fragment);
    return fragment;
}

void zp_bsp_fragment_release(zp_bsp_worker *worker, zp_bsp_fragment *fragment)
{
    zp_pool_return(&worker->scratch, fragment, size_of_fragment(fragment->corner_count));
}

/* How far one fragment's corners are in front of a splitter. */
typedef struct signed_distance {
    zp_vec3 slope, origin;
    double offset;
    double thickness; /* a corner this near the splitter is on it */
    double lowest, highest;
} signed_distance;

static double height_of(const signed_distance *by, const zp_bsp_corner *corner)
{
    return zp_dot(by->slope, zp_sub(corner->position, by->origin)) + by->offset;
}

/* A polygon's depth comes from its plane, so a corner that is off the plane is measured where it
 * projects onto it. Then a decal and its floor part along the same line, even when the splitter all
 * but coincides with them; and if it does coincide, that holds for every polygon in the plane. */
static signed_distance distance_within(const zp_plane *own, const zp_bsp_splitter *splitter)
{
    const zp_plane *other = &splitter->plane;
    const zp_vec3 slope =
        zp_add_scaled(other->normal, own->normal, -zp_dot(other->normal, own->normal));
    const double offset = zp_plane_distance(other, own->point);
    if (zp_length(slope) <= ZP_ARITHMETIC_ERROR && fabs(offset) <= splitter->least_thickness)
        return (signed_distance){0};
    return (signed_distance){slope, own->point, .offset = offset};
}

static inline signed_distance measure(const zp_bsp_job *job, const zp_bsp_fragment *fragment,
                                      const zp_bsp_splitter *splitter)
{
    signed_distance by =
        fragment->fit == ZP_BSP_FLAT
            ? (signed_distance){splitter->plane.normal, .origin = splitter->plane.point}
            : distance_within(&job->planes[fragment->polygon], splitter);
    by.lowest = by.highest = height_of(&by, &fragment->corners[0]);
    for (size_t i = 1; i < fragment->corner_count; i++) {
        const double height = height_of(&by, &fragment->corners[i]);
        by.highest = ZP_MAX(by.highest, height);
        by.lowest = ZP_MIN(by.lowest, height);
    }
    /* In a shared plane it is a distance from that line, the same for all, and no decal fits in it.
     */
    by.thickness = fragment->fit == ZP_BSP_SHARED
                       ? zp_bsp_thickness(splitter, INFINITY) * zp_length(by.slope)
                       : zp_bsp_thickness(splitter, by.highest - by.lowest);
    return by;
}

zp_bsp_side zp_bsp_classify(const zp_bsp_job *job, const zp_bsp_fragment *fragment,
                            const zp_bsp_splitter *splitter)
{
    if (fragment == splitter->face)
        return ZP_BSP_ON;
    const signed_distance by = measure(job, fragment, splitter);
    return (zp_bsp_side)((by.highest > by.thickness) * ZP_BSP_FRONT |
                         (by.lowest < -by.thickness) * ZP_BSP_BACK);
}

static size_t step_around(const zp_bsp_fragment *fragment, size_t corner, size_t steps)
{
    const size_t next = corner + steps;
    return next < fragment->corner_count ? next : next - fragment->corner_count;
}

static size_t highest_corner(const zp_bsp_fragment *fragment, const signed_distance *by)
{
    size_t best = 0;
    double highest = -INFINITY;
    for (size_t i = 0; i < fragment->corner_count; i++) {
        const double height = height_of(by, &fragment->corners[i]);
        best = height > highest ? i : best;
        highest = ZP_MAX(highest, height);
    }
    return best;
}

/* Where the outline meets the splitter: at a corner, or between two. */
typedef struct crossing {
    zp_bsp_corner corner;
    size_t before, after; /* the corners next to it */
} crossing;

/* Goes round from the corner `top`, which is in front, one way or the other. Stopping at the first
 * crossing gives two pieces even if rounding has dented the outline. */
static bool find_crossing(zp_bsp_worker *worker, const zp_bsp_fragment *fragment,
                          const signed_distance *by, size_t top, bool forwards, crossing *found)
{
    const zp_bsp_corner *corners = fragment->corners;
    const size_t backwards = fragment->corner_count - 1u, step = forwards ? 1 : backwards;
    size_t last = top, next = step_around(fragment, top, step);
    double above = height_of(by, &corners[last]), below = height_of(by, &corners[next]);
    while (below > by->thickness) {
        last = next;
        above = below;
        next = step_around(fragment, next, step);
        below = height_of(by, &corners[next]);
    }
    if (below >= -by->thickness) {
        *found = (crossing){corners[next], step_around(fragment, next, backwards),
                            step_around(fragment, next, 1)};
        return true;
    }
    /* Always from front to back, so that the neighbour across this edge finds the same point. */
    const zp_vec3 position =
        zp_lerp(corners[last].position, corners[next].position, above / (above - below));
    const size_t before = forwards ? last : next, after = forwards ? next : last;
    const zp_bsp_edge edge = corners[before].joint.edge;
    *found = (crossing){{position, {.edge = edge}}, before, after};
    return zp_bsp_worker_add_point(worker, (zp_bsp_point){position, edge},
                                   &found->corner.joint.vertex);
}

/* The outline from one crossing to the other, closed by a new edge. */
static zp_bsp_fragment *part_between(zp_bsp_worker *worker, const zp_bsp_fragment *whole,
                                     const crossing *start, const crossing *end)
{
    const size_t kept = step_around(whole, end->before, whole->corner_count - start->after) + 1;
    zp_bsp_fragment *part =
        zp_pool_take(&worker->scratch, size_of_fragment(kept + 2), &worker->error);
    if (!part)
        return NULL;
    *part = *whole;
    part->corner_count = (uint16_t)(kept + 2);
    part->corners[0] = start->corner;
    for (size_t i = 0; i < kept; i++)
        part->corners[i + 1] = whole->corners[step_around(whole, start->after, i)];
    part->corners[kept + 1] = end->corner;
    part->corners[kept + 1].joint.edge =
        (zp_bsp_edge){end->corner.joint.vertex, start->corner.joint.vertex};
    return part;
}

bool zp_bsp_cut(zp_bsp_worker *worker, zp_bsp_fragment *fragment, const zp_bsp_splitter *splitter,
                zp_bsp_fragment **front, zp_bsp_fragment **back)
{
    const signed_distance by = measure(worker->job, fragment, splitter);
    const size_t top = highest_corner(fragment, &by);
    crossing rising, falling;
    if (!find_crossing(worker, fragment, &by, top, false, &rising) ||
        !find_crossing(worker, fragment, &by, top, true, &falling))
        return false;

    *front = part_between(worker, fragment, &rising, &falling);
    *back = part_between(worker, fragment, &falling, &rising);
    zp_bsp_fragment_release(worker, fragment);
    worker->cuts++;
    return *front && *back;
}
