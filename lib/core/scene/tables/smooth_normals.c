/* Round each vertex, corners whose polygons share an edge without a crease form a patch. They all
 * get its mean normal, weighted by angle (Thuermer and Wuethrich, 1998), so that how a surface was
 * cut into triangles does not matter. */
#include "core/base/parallel.h"
#include "core/scene/moves.h"
#include "core/scene/tables/cache.h"
#include "core/scene/tables/stars.h"

/* Cosines. A ten-sided prism is round and an eight-sided one is not; but between faces marked
 * smooth, only something as sharp as a cylinder's rim is a crease. */
static const double CREASE = 0.743, SMOOTH_CREASE = 0.174; /* 42 and 80 degrees */

enum { MAX_SHEETS = 4 }; /* polygons on one edge that each is compared with */

/* A corner of a star, in a union-find forest of patches. */
typedef struct member {
    zp_vec3 normal, sum; /* its polygon's; and for a root, that of the patch */
    uint32_t parent;
    bool flipped; /* wound against its parent */
    bool smooth;
} member;

/* `flipped` is toggled if the member is wound against its root. */
static uint32_t root_of(member *members, uint32_t at, bool *flipped)
{
    while (members[at].parent != at) {
        const member *parent = &members[members[at].parent];
        members[at].flipped ^= parent->flipped;
        members[at].parent = parent->parent;
        *flipped ^= members[at].flipped;
        at = members[at].parent;
    }
    return at;
}

static void join_unless_creased(member *members, uint32_t spoke, uint32_t other_spoke)
{
    /* Neighbours that are wound alike run along their common edge in opposite directions. */
    bool flipped = spoke % 2 == other_spoke % 2;
    const member *a = &members[spoke / 2], *b = &members[other_spoke / 2];
    const double cosine = zp_dot(a->normal, b->normal) * (flipped ? -1 : 1);
    if (cosine < (a->smooth && b->smooth ? SMOOTH_CREASE : CREASE))
        return;
    const uint32_t root = root_of(members, spoke / 2, &flipped);
    const uint32_t other_root = root_of(members, other_spoke / 2, &flipped);
    if (root != other_root) {
        members[ZP_MAX(root, other_root)].parent = ZP_MIN(root, other_root);
        members[ZP_MAX(root, other_root)].flipped = flipped;
    }
}

static double angle_at(const zp_scene *scene, zp_star_corner at)
{
    const zp_vec3 *positions = scene->positions.items;
    const uint32_t *vertex_of = scene->corners.items;
    const zp_vec3 tip = positions[vertex_of[at.corner]];
    const zp_vec3 a = zp_sub(positions[vertex_of[zp_corner_before(scene, at)]], tip);
    const zp_vec3 b = zp_sub(positions[vertex_of[zp_corner_after(scene, at)]], tip);
    const double lengths = sqrt(zp_dot(a, a) * zp_dot(b, b));
    const double cosine = lengths > 0 ? zp_dot(a, b) / lengths : 1;
    return acos(ZP_CLAMP(cosine, -1, 1));
}

static zp_vec3 smoothed(const zp_scene *scene, zp_star_corner at, const member *own, zp_vec3 mean)
{
    if (scene->polygons.items[at.polygon].flags & ZP_POLYGON_NORMALS) {
        const zp_vec3 given = zp_widen(scene->corner_normals.items[at.corner]);
        return zp_dot(given, own->normal) < 0 ? zp_scale(given, -1) : given;
    }
    /* At the tip of a cone the mean is far from every face, and would leave a dark spot. */
    return zp_dot(mean, own->normal) > (own->smooth ? 0.5 : CREASE) ? mean : own->normal;
}

/* Each corner holds its polygon's normal until its star is visited. */
static void smooth_star(void *user, const zp_star *star)
{
    zp_float3 *of_corner = user;
    member *members = star->scratch;
    for (uint32_t i = 0; i < star->count; i++) {
        const zp_star_corner at = star->corners[i];
        members[i] = (member){
            .normal = zp_widen(of_corner[at.corner]),
            .parent = i,
            .smooth = star->scene->polygons.items[at.polygon].flags & ZP_POLYGON_SMOOTH,
        };
    }
    for (uint32_t first = 0, end; first < 2 * star->count; first = end) {
        end = (uint32_t)zp_keyed_run_end(star->spokes, first, 2 * (size_t)star->count);
        for (uint32_t i = first; i < end; i++)
            for (uint32_t j = i + 1; j < ZP_MIN(end, i + MAX_SHEETS); j++)
                join_unless_creased(members, star->spokes[i].item, star->spokes[j].item);
    }
    for (uint32_t i = 0; i < star->count; i++) {
        bool flipped = false;
        member *root = &members[root_of(members, i, &flipped)];
        const double angle = angle_at(star->scene, star->corners[i]);
        root->sum = zp_add_scaled(root->sum, members[i].normal, flipped ? -angle : angle);
    }
    for (uint32_t i = 0; i < star->count; i++) {
        bool flipped = false;
        if (members[i].parent == i) /* a root comes first in its patch */
            members[i].sum = zp_unit(members[i].sum);
        const member *root = &members[root_of(members, i, &flipped)];
        const zp_vec3 mean = zp_scale(root->sum, flipped ? -1 : 1);
        of_corner[star->corners[i].corner] =
            zp_narrow(smoothed(star->scene, star->corners[i], &members[i], mean));
    }
}

typedef struct flat_shading {
    const zp_scene *scene;
    uint32_t first_polygon;
    zp_float3 *of_corner;
} flat_shading;

static bool set_flat_normals(void *context, zp_share *share)
{
    const flat_shading *job = context;
    for (size_t i; zp_next_item(share, &i);) {
        const zp_polygon *polygon = &job->scene->polygons.items[job->first_polygon + i];
        const zp_float3 normal = zp_narrow(zp_unit(zp_polygon_normal(job->scene, polygon)));
        for (uint32_t corner = 0; corner < polygon->corner_count; corner++)
            job->of_corner[polygon->first_corner + corner] = normal;
    }
    return true;
}

static bool smooth(const zp_scene *scene, zp_range polygons, zp_range vertices,
                   zp_float3 *of_corner, int threads, zp_error *error)
{
    zp_parallel_for(threads, polygons.end - polygons.begin, ZP_ITEMS_A_CHUNK, set_flat_normals,
                    &(flat_shading){scene, polygons.begin, of_corner}, NULL);
    const zp_star_visitor visitor = {smooth_star, of_corner, sizeof(member)};
    return zp_visit_stars(scene, polygons, vertices, &visitor, threads, error);
}

static void *build(const zp_scene *scene, int threads, zp_error *error)
{
    const size_t bytes = sizeof(zp_smooth_normals) + scene->corners.count * sizeof(zp_float3);
    zp_smooth_normals *normals = zp_alloc(bytes, 1, error);
    if (!normals)
        return NULL;
    *normals = (zp_smooth_normals){.cost.bytes = bytes, .of_corner = (zp_float3 *)(normals + 1)};
    const zp_range polygons = {0, (uint32_t)scene->polygons.count};
    const zp_range vertices = {0, (uint32_t)scene->positions.count};
    if (smooth(scene, polygons, vertices, normals->of_corner, threads, error))
        return normals;
    free(normals);
    return NULL;
}

/* A moved object is welded to no other, so it is smoothed alone. */
static bool follow(void *table, const zp_scene *scene, uint64_t since, int threads)
{
    const zp_smooth_normals *normals = table;
    bool ok = zp_same_mesh_since(scene, since);
    for (size_t i = 0; ok && i < scene->objects.count; i++)
        if (zp_moved_since(scene, i, since))
            ok = smooth(scene, zp_object_polygons(scene, i), scene->objects.items[i].rest->copies,
                        normals->of_corner, threads, NULL);
    return ok;
}

const zp_smooth_normals *zp_scene_smooth_normals(const zp_scene *scene, int threads,
                                                 zp_error *error)
{
    static const zp_table_kind kind = {ZP_TABLE_SMOOTH_NORMALS, build, follow, free};
    return zp_scene_table(scene, &kind, threads, error);
}
