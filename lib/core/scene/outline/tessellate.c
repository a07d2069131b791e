/* Concave, holed and self-crossing faces, cut into triangles by GLU's sweep-line tessellator. */
#include <GL/glu.h>
#include <float.h>
#include <string.h>

#include "core/base/color.h"
#include "core/base/random.h"
#include "core/base/vec2.h"
#include "core/scene/outline/outline.h"

enum { MANY_CORNERS = 4096 }; /* GLU's time grows as their square */

typedef struct crossing {
    zp_outline_corner corner;
    struct crossing *earlier;
} crossing;

typedef struct tessellation {
    const zp_outline *outline;
    GLUtesselator *tessellator;
    double size;
    crossing *crossings;
    ZP_ARRAY(zp_face_triangle) cuts;
    zp_face_triangle next;
    int filled;
    bool on_boundary;
    bool ok;
    zp_error *error;
} tessellation;

static void on_edge_flag(GLboolean on_boundary, void *user)
{
    ((tessellation *)user)->on_boundary = on_boundary;
}

/* With an edge flag callback, GLU gives separate triangles only. */
static void on_vertex(void *corner, void *user)
{
    tessellation *work = user;
    work->next.corners[work->filled] = corner;
    work->next.diagonals[work->filled] = !work->on_boundary;
    work->filled = (work->filled + 1) % 3;
    if (work->filled > 0 || !work->ok)
        return;
    for (int i = 0; i < 3; i++) {
        const zp_outline_corner *from = work->next.corners[i],
                                *to = work->next.corners[(i + 1) % 3];
        work->next.diagonals[i] |=
            from->ends_diagonal && to->ends_diagonal && to != &work->outline->corners[from->next];
    }
    work->ok = ZP_PUSH(work->cuts, work->next, work->error);
}

static zp_outline_corner blend(void *const sources[4], const GLfloat weights[4])
{
    const zp_outline_corner *first = sources[0];
    zp_outline_corner mix = {.position = first->position};
    zp_vec3 normal = {0, 0, 0};
    double channels[4] = {0};
    for (int i = 0; i < 4; i++) {
        const zp_outline_corner *source = sources[i];
        /* Offsets, so that the weights' rounding cannot lift the point out of the plane. */
        mix.position =
            zp_add_scaled(mix.position, zp_sub(source->position, first->position), weights[i]);
        normal = zp_add_scaled(normal, zp_widen(source->normal), weights[i]);
        mix.uv.x += source->uv.x * weights[i];
        mix.uv.y += source->uv.y * weights[i];
        for (int c = 0; c < 4; c++)
            channels[c] += zp_normalized_channel(source->color, 8 * c) * weights[i];
    }
    mix.normal = zp_is_zero(normal) ? first->normal : zp_narrow(zp_unit(normal));
    mix.color =
        first->color ? zp_color_rgba(channels[2], channels[1], channels[0], channels[3]) : 0;
    return mix;
}

/* Called where two edges cross, and with two sources where corners coincide. */
static void on_combine(const GLdouble place[3], void *sources[4], const GLfloat weights[4],
                       void **result, void *user)
{
    (void)place;
    tessellation *work = user;
    *result = sources[0];
    if (!work->ok || !sources[1] || !sources[2] || !sources[3])
        return;
    crossing *added = zp_alloc(1, sizeof *added, work->error);
    if (!added) {
        work->ok = false;
        return;
    }
    *added = (crossing){blend(sources, weights), work->crossings};
    work->crossings = added;
    *result = &added->corner;

    zp_scene *scene = work->outline->scene;
    added->corner.vertex = (uint32_t)scene->positions.count;
    work->ok = ZP_PUSH(scene->positions, added->corner.position, work->error);
}

static void on_error(GLenum code, void *user)
{
    tessellation *work = user;
    work->ok = code == GLU_OUT_OF_MEMORY
                   ? ZP_OUT_OF_MEMORY(work->error)
                   : ZP_FAIL(work->error, ZP_ERROR_INPUT, "a face cannot be cut into triangles: %s",
                             (const char *)gluErrorString(code));
}

/* GLU can crash or hang on edges that overlap to within a double's rounding. So each corner is
 * moved by far more than that, and far less than can show. Equal corners move alike. */
static zp_vec2 jittered(zp_vec2 flat, double size)
{
    const double share = 1e-9;
    zp_random random = {zp_mix_bits((uint64_t)llround(flat.x / size * 0x1p40)) ^
                        (uint64_t)llround(flat.y / size * 0x1p40)};
    const zp_vec3 offset = zp_random_point(&random, share * size);
    return (zp_vec2){flat.x + offset.x, flat.y + offset.y};
}

static void feed_corner(const tessellation *work, zp_outline_corner *corner)
{
    const zp_vec2 at = jittered(corner->flat, work->size);
    gluTessVertex(work->tessellator, (GLdouble[]){at.x, at.y, 0}, corner);
}

/* Gives GLU the ring that starts at `first`, a hole clockwise, and returns where it ends. */
static uint32_t feed_ring(const tessellation *work, uint32_t first)
{
    zp_outline_corner *corners = work->outline->corners;
    uint32_t end = first;
    double area = 0;
    do {
        const zp_vec2 from = corners[end].flat, to = corners[corners[end].next].flat;
        area += zp_cross_2d(from, to);
    } while (corners[end++].next != first);

    const bool reverse = first > 0 && area > 0;
    gluTessBeginContour(work->tessellator);
    for (uint32_t i = first; i < end; i++)
        feed_corner(work, &corners[reverse ? first + end - 1 - i : i]);
    gluTessEndContour(work->tessellator);
    return end;
}

static void tessellate_whole(tessellation *work)
{
    gluTessBeginPolygon(work->tessellator, work);
    for (uint32_t first = 0; first < work->outline->count;)
        first = feed_ring(work, first);
    gluTessEndPolygon(work->tessellator);
}

/* It reuses `places`, once the part between the ends of a diagonal is done. */
static void tessellate_in_parts(tessellation *work, uint32_t *places, uint32_t count)
{
    zp_outline_corner *corners = work->outline->corners;
    uint32_t ends[2] = {0, 0};
    while (count > MANY_CORNERS &&
           zp_find_diagonal(&(zp_outline_ring){corners, places, count}, ends)) {
        const uint32_t last = places[ends[1]];
        corners[places[ends[0]]].ends_diagonal = corners[last].ends_diagonal = true;
        tessellate_in_parts(work, &places[ends[0]], ends[1] - ends[0] + 1);
        memmove(&places[ends[0] + 2], &places[ends[1] + 1], (count - ends[1] - 1) * sizeof *places);
        places[ends[0] + 1] = last;
        count -= ends[1] - ends[0] - 1;
    }
    gluTessBeginPolygon(work->tessellator, work);
    gluTessBeginContour(work->tessellator);
    for (uint32_t i = 0; i < count; i++)
        feed_corner(work, &corners[places[i]]);
    gluTessEndContour(work->tessellator);
    gluTessEndPolygon(work->tessellator);
}

static void tessellate_simple_ring(tessellation *work)
{
    const uint32_t count = work->outline->count;
    uint32_t *places = zp_alloc(count, sizeof *places, work->error);
    work->ok = places != NULL;
    for (uint32_t i = 0; places && i < count; i++)
        places[i] = i;
    if (places)
        tessellate_in_parts(work, places, count);
    free(places);
}

bool zp_outline_tessellate(const zp_outline *outline, zp_error *error)
{
    bool uncrossed;
    if (!zp_outline_check_limits(outline, &uncrossed, error))
        return false;
    GLUtesselator *tessellator = gluNewTess();
    if (!tessellator)
        return ZP_OUT_OF_MEMORY(error);
    typedef void (*callback)(void);
    gluTessCallback(tessellator, GLU_TESS_EDGE_FLAG_DATA, (callback)on_edge_flag);
    gluTessCallback(tessellator, GLU_TESS_VERTEX_DATA, (callback)on_vertex);
    gluTessCallback(tessellator, GLU_TESS_COMBINE_DATA, (callback)on_combine);
    gluTessCallback(tessellator, GLU_TESS_ERROR_DATA, (callback)on_error);
    gluTessNormal(tessellator, 0, 0, 1);
    /* Not even-odd, under which a loop that is given twice would vanish. */
    gluTessProperty(tessellator, GLU_TESS_WINDING_RULE,
                    outline->count > outline->outer_count ? GLU_TESS_WINDING_POSITIVE
                                                          : GLU_TESS_WINDING_NONZERO);

    double size = DBL_MIN;
    for (uint32_t i = 0; i < outline->count; i++) {
        size = fmax(size, fabs(outline->corners[i].flat.x) + fabs(outline->corners[i].flat.y));
        outline->corners[i].ends_diagonal = false;
    }

    tessellation work = {outline, tessellator, size, .ok = true, .error = error};
    if (uncrossed && outline->count == outline->outer_count)
        tessellate_simple_ring(&work);
    else
        tessellate_whole(&work);
    gluDeleteTess(tessellator);

    const bool ok =
        work.ok && zp_outline_add_triangles(outline, work.cuts.items, work.cuts.count, error);
    free(work.cuts.items);
    while (work.crossings) {
        crossing *earlier = work.crossings->earlier;
        free(work.crossings);
        work.crossings = earlier;
    }
    return ok;
}
