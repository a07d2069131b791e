#include "core/scene/tables/stars.h"

#include "core/base/parallel.h"
#include "core/scene/tables/cache.h"

typedef struct incidence {
    const zp_scene *scene;
    const uint32_t *welded;
    zp_range vertices;
    uint32_t *starts; /* the corners at the nth vertex are starts[n] up to starts[n + 1] */
    zp_star_corner *corners;
    const zp_star_visitor *visitor;
} incidence;

/* A counting sort. `starts` begins as zeros. */
static void sort_corners(const incidence *at, zp_range polygons)
{
    const uint32_t *vertex_of = at->scene->corners.items, base = at->vertices.begin;
    const zp_range corners = zp_corners_of(at->scene, polygons);
    for (uint32_t corner = corners.begin; corner < corners.end; corner++)
        at->starts[at->welded[vertex_of[corner]] - base]++;
    for (uint32_t n = 0; n < at->vertices.end - base; n++)
        at->starts[n + 1] += at->starts[n];
    for (uint32_t polygon = polygons.end; polygon-- > polygons.begin;) {
        const zp_range own = zp_corners_of(at->scene, (zp_range){polygon, polygon + 1});
        for (uint32_t corner = own.end; corner-- > own.begin;)
            at->corners[--at->starts[at->welded[vertex_of[corner]] - base]] =
                (zp_star_corner){polygon, corner};
    }
}

static void sort_spokes(const incidence *at, const zp_star *star, zp_keyed *spokes)
{
    const uint32_t *vertex_of = at->scene->corners.items, count = 2 * star->count;
    for (uint32_t i = 0; i < count; i += 2) {
        const zp_star_corner corner = star->corners[i / 2];
        spokes[i] = (zp_keyed){at->welded[vertex_of[zp_corner_before(at->scene, corner)]], i};
        spokes[i + 1] =
            (zp_keyed){at->welded[vertex_of[zp_corner_after(at->scene, corner)]], i + 1};
    }
    zp_sort_keyed(spokes, spokes + count, count);
}

static bool visit_batch(const incidence *at, zp_range batch, zp_error *error)
{
    const zp_star_visitor *visitor = at->visitor;
    size_t most = 0;
    for (uint32_t n = batch.begin; n < batch.end; n++)
        most = ZP_MAX(most, at->starts[n + 1] - at->starts[n]);
    zp_keyed *spokes = zp_alloc(most, 4 * sizeof *spokes + visitor->scratch_size, error);
    if (!spokes)
        return false;
    for (uint32_t n = batch.begin; n < batch.end; n++) {
        const zp_star star = {.scene = at->scene,
                              .vertex = at->vertices.begin + n,
                              .count = at->starts[n + 1] - at->starts[n],
                              .corners = &at->corners[at->starts[n]],
                              .spokes = spokes,
                              .scratch = spokes + 4 * most};
        if (star.count > 0) {
            sort_spokes(at, &star, spokes);
            visitor->visit(visitor->user, &star);
        }
    }
    free(spokes);
    return true;
}

static bool visit_share(void *at, zp_share *share)
{
    do {
        if (!visit_batch(at, (zp_range){(uint32_t)share->next, (uint32_t)share->end}, share->error))
            return false;
    } while (zp_take_chunk(share));
    return true;
}

bool zp_visit_stars(const zp_scene *scene, zp_range polygons, zp_range vertices,
                    const zp_star_visitor *visitor, int threads, zp_error *error)
{
    const zp_welds *welds = zp_scene_welds(scene, threads, error);
    if (!welds)
        return false;
    const zp_range corners = zp_corners_of(scene, polygons);
    const uint32_t count = vertices.end - vertices.begin;
    incidence at = {scene,
                    welds->first_at,
                    vertices,
                    zp_alloc_zeroed((size_t)count + 1, sizeof *at.starts, error),
                    zp_alloc(corners.end - corners.begin, sizeof *at.corners, error),
                    visitor};
    bool ok = at.starts && at.corners;
    if (ok) {
        sort_corners(&at, polygons);
        ok = zp_parallel_for(threads, count, ZP_ITEMS_A_CHUNK, visit_share, &at, error);
    }
    free(at.starts);
    free(at.corners);
    return ok;
}
