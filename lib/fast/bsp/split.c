#include "fast/bsp/split.h"

static size_t step_around(const zp_fragment *fragment, size_t vertex, size_t steps)
{
    const size_t next = vertex + steps;
    return next < fragment->vertex_count ? next : next - fragment->vertex_count;
}

/* Where the outline meets the splitter: at a vertex, or between two. */
typedef struct crossing {
    zp_vertex vertex;
    size_t before, after; /* the vertices next to it */
} crossing;

/* Goes round from the vertex `top`, which is in front, one way or the other. Stopping at the first
 * crossing gives two convex parts even if rounding has dented the outline. */
static bool find_crossing(zp_bsp_worker *worker, const zp_fragment *fragment,
                          const zp_thick_plane *plane, size_t top, bool forwards, crossing *found)
{
    const zp_vertex *vertices = fragment->vertices;
    const size_t backwards = fragment->vertex_count - 1u, step = forwards ? 1 : backwards;
    size_t last = top, next = step_around(fragment, top, step);
    double above = plane->highest, below = zp_signed_distance(plane, vertices[next]);
    while (below > 0) {
        last = next;
        above = below;
        next = step_around(fragment, next, step);
        below = zp_signed_distance(plane, vertices[next]);
    }
    if (below == 0) {
        *found = (crossing){vertices[next], step_around(fragment, next, backwards),
                            step_around(fragment, next, 1)};
        return true;
    }
    /* Always from front to back, so that the neighbour across this edge finds the same point. */
    const zp_split_vertex made = {
        zp_lerp(vertices[last].position, vertices[next].position, above / (above - below)),
        vertices[last].id, vertices[next].id};
    *found =
        (crossing){{.position = made.position}, forwards ? last : next, forwards ? next : last};
    return zp_bsp_worker_add_vertex(worker, made, &found->vertex.id);
}

/* The outline from one crossing to the other, closed by a new edge. */
static zp_fragment *part_between(zp_bsp_worker *worker, const zp_fragment *whole,
                                 const crossing *start, const crossing *end)
{
    const size_t kept = step_around(whole, end->before, whole->vertex_count - start->after) + 1;
    zp_fragment *part = zp_fragment_like(&worker->scratch, whole, kept + 2, &worker->error);
    if (!part)
        return NULL;
    part->vertex_count = part->capacity;
    part->vertices[0] = start->vertex;
    for (size_t i = 0; i < kept; i++)
        part->vertices[i + 1] = whole->vertices[step_around(whole, start->after, i)];
    part->vertices[kept + 1] = end->vertex;
    return part;
}

bool zp_fast_split(zp_bsp_worker *worker, zp_fragment *fragment, const zp_splitter *splitter,
                   zp_fragment **front, zp_fragment **back)
{
    const zp_thick_plane plane = zp_thick_plane_for(splitter, fragment);
    size_t top = 0;
    while (zp_signed_distance(&plane, fragment->vertices[top]) < plane.highest)
        top++;
    crossing rising, falling;
    if (!find_crossing(worker, fragment, &plane, top, false, &rising) ||
        !find_crossing(worker, fragment, &plane, top, true, &falling))
        return false;

    *front = part_between(worker, fragment, &rising, &falling);
    *back = part_between(worker, fragment, &falling, &rising);
    zp_fragment_free(&worker->scratch, fragment);
    worker->splits++;
    return *front && *back;
}
