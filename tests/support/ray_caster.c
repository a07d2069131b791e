#include "support/ray_caster.h"

#include "core/base/vec.h"
#include "support/testing.h"

/* Corners are rounded to 1/256 of a pixel, and Cairo strays by another 0.006. */
#define ROUNDING (1.0 / 64)

/* In camera space: the eye is the origin, x is right, y is up and z is the depth. */
typedef struct target {
    zp_vec3 *corners;
    uint32_t corner_count;
    zp_vec3 normal;
    double key; /* the painter's */
} target;

struct ray_caster {
    zp_view_desc view;
    zp_vec3 right, up, forward;
    bool parallel;
    double pixel; /* its side, in a perspective view at a depth of 1 */
    bool painter;
    uint32_t count;
    target *targets;
    ray_hit *hits[2]; /* scratch */
};

static zp_vec3 to_camera_space(const ray_caster *caster, zp_vec3 point)
{
    const zp_vec3 offset = zp_sub(point, caster->view.camera.eye);
    return (zp_vec3){zp_dot(offset, caster->right), zp_dot(offset, caster->up),
                     zp_dot(offset, caster->forward)};
}

static zp_vec3 to_scene_space(const ray_caster *caster, zp_vec3 point)
{
    const zp_vec3 across = zp_add_scaled(zp_scale(caster->right, point.x), caster->up, point.y);
    return zp_add(caster->view.camera.eye, zp_add_scaled(across, caster->forward, point.z));
}

static void aim(ray_caster *caster)
{
    const zp_camera *camera = &caster->view.camera;
    caster->forward = zp_unit(zp_sub(camera->target, camera->eye));
    caster->right = zp_unit(zp_cross(caster->forward, camera->up));
    caster->up = zp_cross(caster->right, caster->forward);
    caster->parallel = camera->projection == ZP_PARALLEL ||
                       (camera->projection == ZP_PROJECTION_DEFAULT && camera->ortho_height > 0);
    const double height =
        caster->parallel ? camera->ortho_height : 2 * tan(camera->fov * M_PI / 360);
    caster->pixel = height / caster->view.height;
}

static target target_for(const ray_caster *caster, const zp_scene *scene, uint32_t polygon)
{
    target made = {.corner_count = zp_scene_get_polygon(scene, polygon).corner_count};
    made.corners = must_allocate(made.corner_count, sizeof *made.corners);
    for (uint32_t i = 0; i < made.corner_count; i++)
        made.corners[i] = to_camera_space(caster, zp_scene_polygon_corner(scene, polygon, i));
    for (uint32_t i = 2; i < made.corner_count; i++)
        made.normal = zp_add(made.normal, zp_cross(zp_sub(made.corners[i - 1], made.corners[0]),
                                                   zp_sub(made.corners[i], made.corners[0])));
    return made;
}

ray_caster *ray_caster_create(const zp_scene *scene, const zp_view_desc *view)
{
    ray_caster *caster = must_allocate(1, sizeof *caster);
    caster->view = *view;
    zp_error error;
    if (!view->camera.has_eye)
        assert_ok(zp_view_resolve(scene, &caster->view, &error), error);
    aim(caster);

    const zp_scene_info info = zp_scene_get_info(scene);
    caster->count = (uint32_t)info.polygons;
    caster->targets = must_allocate(caster->count, sizeof *caster->targets);
    for (uint32_t i = 0; i < caster->count; i++)
        caster->targets[i] = target_for(caster, scene, i);
    for (int i = 0; i < 2; i++)
        caster->hits[i] = must_allocate(caster->count, sizeof(ray_hit));
    return caster;
}

void ray_caster_destroy(ray_caster *caster)
{
    for (uint32_t i = 0; i < caster->count; i++)
        free(caster->targets[i].corners);
    free(caster->targets);
    free(caster->hits[0]);
    free(caster->hits[1]);
    free(caster);
}

static double painter_key(const target *polygon, zp_sort_key key)
{
    double sum = 0, nearest = INFINITY, farthest = -INFINITY;
    for (uint32_t i = 0; i < polygon->corner_count; i++) {
        sum += polygon->corners[i].z;
        nearest = fmin(nearest, polygon->corners[i].z);
        farthest = fmax(farthest, polygon->corners[i].z);
    }
    return key == ZP_SORT_AVERAGE    ? sum / polygon->corner_count
           : key == ZP_SORT_NEAREST  ? nearest
           : key == ZP_SORT_FARTHEST ? farthest
                                     : 0;
}

void ray_caster_act_as_painter(ray_caster *caster, zp_sort_key key)
{
    caster->painter = true;
    for (uint32_t i = 0; i < caster->count; i++)
        caster->targets[i].key = painter_key(&caster->targets[i], key);
}

/* `point` is in the polygon's plane. */
static bool contains(const target *polygon, zp_vec3 point)
{
    zp_vec3 from = polygon->corners[polygon->corner_count - 1];
    for (uint32_t i = 0; i < polygon->corner_count; i++) {
        const zp_vec3 to = polygon->corners[i];
        if (zp_dot(zp_cross(zp_sub(to, from), zp_sub(point, from)), polygon->normal) < 0)
            return false;
        from = to;
    }
    return true;
}

static bool is_within_depth_range(const zp_camera *camera, double depth)
{
    return depth > camera->near && (camera->far == 0 || depth <= camera->far);
}

static bool later_is_in_front(const ray_caster *caster, const ray_hit *later,
                              const ray_hit *earlier)
{
    if (caster->painter)
        return caster->targets[later->polygon].key <= caster->targets[earlier->polygon].key;
    const double tie = 1e-11 * fabs(later->depth) + 1e-14 * zp_length(later->point);
    return later->depth <= earlier->depth + tie;
}

size_t ray_caster_all_hits(const ray_caster *caster, double x, double y, ray_hit *hits)
{
    const zp_vec3 across = {(x - caster->view.width / 2.0) * caster->pixel,
                            (caster->view.height / 2.0 - y) * caster->pixel, 0};
    const zp_vec3 origin = caster->parallel ? across : (zp_vec3){0, 0, 0};
    const zp_vec3 along = zp_add(zp_sub(across, origin), (zp_vec3){0, 0, 1});

    size_t count = 0;
    for (uint32_t i = 0; i < caster->count; i++) {
        const target *polygon = &caster->targets[i];
        /* Camera space is left-handed, so a front's normal points away from the eye. */
        const double facing = zp_dot(polygon->normal, along);
        if (facing == 0 || (caster->view.cull_back && facing < 0))
            continue;
        const double depth = zp_dot(polygon->normal, zp_sub(polygon->corners[0], origin)) / facing;
        const zp_vec3 point = zp_add_scaled(origin, along, depth);
        if (!is_within_depth_range(&caster->view.camera, depth) || !contains(polygon, point))
            continue;

        const ray_hit hit = {i, depth, to_scene_space(caster, point)};
        size_t place = count++;
        for (; place > 0 && later_is_in_front(caster, &hit, &hits[place - 1]); place--)
            hits[place] = hits[place - 1];
        hits[place] = hit;
    }
    return count;
}

ray_hit ray_caster_front_hit(const ray_caster *caster, double x, double y)
{
    return ray_caster_all_hits(caster, x, y, caster->hits[0])
               ? caster->hits[0][0]
               : (ray_hit){.polygon = ZP_NONE, .depth = INFINITY};
}

zp_vec2 ray_caster_project(const ray_caster *caster, zp_vec3 point)
{
    const zp_vec3 seen = to_camera_space(caster, point);
    const double pixel = caster->pixel * (caster->parallel ? 1 : seen.z);
    return (zp_vec2){caster->view.width / 2.0 + seen.x / pixel,
                     caster->view.height / 2.0 - seen.y / pixel};
}

uint32_t *ray_caster_polygons(const ray_caster *caster)
{
    const int width = caster->view.width, height = caster->view.height;
    uint32_t *polygons = must_allocate((size_t)width * (size_t)height, sizeof *polygons),
             *next = polygons;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            *next++ = ray_caster_front_hit(caster, x + 0.5, y + 0.5).polygon;
    return polygons;
}

static bool share_a_corner(const target *a, const target *b)
{
    for (uint32_t i = 0; i < a->corner_count; i++)
        for (uint32_t j = 0; j < b->corner_count; j++)
            if (zp_equal(a->corners[i], b->corners[j]))
                return true;
    return false;
}

/* Whether the ray meets `polygon` first or, with `or_folded`, behind a neighbour that it meets
 * first. */
static bool meets_in_front(const ray_caster *caster, double x, double y, uint32_t polygon,
                           bool or_folded)
{
    ray_hit *hits = caster->hits[0];
    const size_t count = ray_caster_all_hits(caster, x, y, hits);
    if (count == 0 || hits[0].polygon == polygon)
        return count > 0 || polygon == ZP_NONE;
    return or_folded && count > 1 && hits[1].polygon == polygon &&
           share_a_corner(&caster->targets[polygon], &caster->targets[hits[0].polygon]);
}

bool ray_caster_allows(const ray_caster *caster, int x, int y, uint32_t polygon)
{
    /* Just beyond a silhouette, the plane of the face that folds away is the nearer of the two. */
    const bool beyond_its_edge = !meets_in_front(caster, x + 0.5, y + 0.5, polygon, true);
    enum { STEPS = 8 };
    const double step = ROUNDING / STEPS;
    for (int j = -STEPS; j <= STEPS; j++)
        for (int i = -STEPS; i <= STEPS; i++)
            if (meets_in_front(caster, x + 0.5 + i * step, y + 0.5 + j * step, polygon,
                               beyond_its_edge))
                return true;
    return false;
}

bool ray_caster_is_clear_cut(const ray_caster *caster, double x, double y, double reach)
{
    ray_hit *middle = caster->hits[0], *beside = caster->hits[1];
    const size_t count = ray_caster_all_hits(caster, x, y, middle);
    for (int corner = 0; corner < 4; corner++) {
        const double dx = corner & 1 ? reach : -reach, dy = corner & 2 ? reach : -reach;
        if (ray_caster_all_hits(caster, x + dx, y + dy, beside) != count)
            return false;
        for (size_t i = 0; i < count; i++)
            if (beside[i].polygon != middle[i].polygon)
                return false;
    }
    return true;
}
