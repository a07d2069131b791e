#include "core/view/camera.h"

#include "core/view/sprites.h"

#define FITTED_FOV 30.0
#define PLACED_FOV 40.0      /* for an eye that is given */
#define FILLED_SHARE 0.9     /* of the picture's width or height, in a fitted view */
#define MARKS_SHARE 0.98     /* what labels, points and wide lines may take it to */
#define LARGEST_OVERHANG 0.7 /* a mark that is near the picture's size cannot be made to fit */
#define ALL_ROUND_MARGIN 1.03
#define PARALLEL_SINE 1e-9

enum { OVERHANG_ROUNDS = 32 };

zp_basis zp_camera_basis(zp_vec3 back, zp_vec3 up)
{
    back = zp_unit(back);
    zp_vec3 right = zp_cross(zp_unit(up), back);
    right = zp_length(right) > PARALLEL_SINE ? zp_unit(right) : (zp_vec3){0, 0, 0};
    return (zp_basis){right, zp_cross(back, right), back};
}

static bool check(const zp_camera *camera, zp_error *error)
{
    if (!zp_in_range(camera->eye) || !zp_in_range(camera->target) || !zp_in_range(camera->up) ||
        !zp_in_range(camera->direction) || !isfinite(camera->near) || isnan(camera->far))
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "the camera has a number that is not within 1e30");
    if (!(camera->fov >= 0 && camera->fov < 180) || (camera->fov > 0 && camera->fov < 1e-9))
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT,
                       "the field of view must be between 0 and 180 degrees");
    if (!(camera->ortho_height >= 0 && camera->ortho_height <= 100 * ZP_MAX_COORDINATE))
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "the height of a parallel view must be above 0");
    if (camera->projection == ZP_PERSPECTIVE && camera->near < 0)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "in perspective, near cannot be negative");
    if (camera->far != 0 && camera->far <= camera->near)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "far must be beyond near");
    if ((unsigned)camera->from > ZP_FROM_ISO)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "from is none of the standard views");
    if (camera->from && (camera->has_eye || !zp_is_zero(camera->direction)))
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "a standard view takes no eye and no direction");
    return true;
}

/* Turns what a non-zero value implies into flags. */
static zp_camera spelled_out(zp_camera camera)
{
    camera.has_eye = zp_camera_has_eye(&camera);
    camera.has_target = zp_camera_has_target(&camera);
    if (camera.projection == ZP_PROJECTION_DEFAULT && camera.ortho_height != 0)
        camera.projection = ZP_PARALLEL;
    if (camera.projection == ZP_PROJECTION_DEFAULT && camera.fov != 0)
        camera.projection = ZP_PERSPECTIVE;
    return camera;
}

zp_camera zp_suggested_camera(const zp_scene *scene, const zp_camera *given)
{
    const zp_camera *hint = &scene->hints.camera;
    return given->from ? (zp_camera){.up = hint->up, .projection = ZP_PARALLEL}
                       : spelled_out(*hint);
}

static void take_hints(zp_camera *camera, const zp_camera *hint)
{
    if (!camera->has_eye && zp_is_zero(camera->direction)) {
        camera->direction = hint->direction;
        camera->eye = hint->eye;
        camera->has_eye = hint->has_eye;
        /* The scene's clip range suits its own eye only. */
        camera->near = camera->near != 0 ? camera->near : hint->near;
        camera->far = camera->far != 0 ? camera->far : hint->far;
    }
    if (!camera->has_target) {
        camera->target = hint->target;
        camera->has_target = hint->has_target;
    }
    if (camera->projection == ZP_PROJECTION_DEFAULT)
        camera->projection = hint->projection == ZP_PARALLEL ? ZP_PARALLEL : ZP_PERSPECTIVE;
    if (camera->fov == 0)
        camera->fov = hint->fov != 0 ? hint->fov : camera->has_eye ? PLACED_FOV : FITTED_FOV;
    if (camera->ortho_height == 0)
        camera->ortho_height = hint->ortho_height;
}

zp_vec3 zp_front_for(zp_vec3 up)
{
    const bool z_is_up = fabs(up.z) > fabs(up.y) && fabs(up.z) > fabs(up.x);
    return z_is_up ? (zp_vec3){0, -1, 0} : (zp_vec3){0, 0, 1};
}

zp_basis zp_compass(zp_vec3 up)
{
    const zp_vec3 right = zp_camera_basis(zp_front_for(up), up).right;
    return (zp_basis){right, zp_unit(up), zp_cross(right, zp_unit(up))};
}

static zp_vec3 three_quarter_view(zp_vec3 up)
{
    const zp_basis front = zp_camera_basis(zp_front_for(up), up);
    return zp_add_scaled(zp_add_scaled(front.back, front.right, 0.6), front.up, 0.6);
}

static void take_standard_view(zp_camera *camera)
{
    /* To the right, up, and to the front. */
    static const zp_vec3 towards_eye[] = {
        [ZP_FROM_FRONT] = {0, 0, 1}, [ZP_FROM_BACK] = {0, 0, -1}, [ZP_FROM_LEFT] = {-1, 0, 0},
        [ZP_FROM_RIGHT] = {1, 0, 0}, [ZP_FROM_TOP] = {0, 1, 0},   [ZP_FROM_BOTTOM] = {0, -1, 0},
        [ZP_FROM_ISO] = {1, 1, 1},
    };
    const zp_vec3 along = towards_eye[camera->from];
    const zp_basis axes = zp_compass(camera->up);
    camera->direction = zp_add_scaled(
        zp_add_scaled(zp_scale(axes.right, along.x), axes.up, along.y), axes.back, along.z);
    if (camera->from == ZP_FROM_TOP || camera->from == ZP_FROM_BOTTOM)
        camera->up = zp_scale(axes.back, -along.y);
    camera->from = ZP_FROM_DEFAULT;
}

/* Sets `direction` and `up`. */
static bool orient(zp_camera *camera, zp_vec3 hinted_up, zp_error *error)
{
    const bool up_given = !zp_is_zero(camera->up);
    if (!up_given)
        camera->up = zp_is_zero(hinted_up) ? (zp_vec3){0, 1, 0} : hinted_up;
    if (camera->from)
        take_standard_view(camera);
    else if (camera->has_eye)
        camera->direction = zp_sub(camera->eye, camera->target);
    else if (zp_is_zero(camera->direction))
        camera->direction = three_quarter_view(camera->up);

    if (!(zp_length(camera->direction) > 0))
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "the eye is at the target, so it looks nowhere");
    if (!zp_is_zero(zp_camera_basis(camera->direction, camera->up).right))
        return true;
    if (up_given && camera->has_eye)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT,
                       "up lies along the line from the eye to the target; give another up");
    if (up_given)
        camera->direction = three_quarter_view(camera->up);
    else
        camera->up = zp_scale(zp_front_for(camera->up), -1);
    return true;
}

/* Turning the scene one way is turning the camera the other. */
static void turn(zp_camera *camera, zp_vec3 center, zp_vec3 degrees)
{
    const zp_transform forwards = zp_transform_rotation_xyz(degrees);
    zp_transform back = forwards;
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            back.m[i][j] = forwards.m[j][i];
    camera->eye = zp_add(center, zp_transform_direction(&back, zp_sub(camera->eye, center)));
    camera->target = zp_add(center, zp_transform_direction(&back, zp_sub(camera->target, center)));
    camera->up = zp_transform_direction(&back, camera->up);
    camera->direction = zp_transform_direction(&back, camera->direction);
}

/* The tightest pyramid (or box, with no slope) of a given shape around the scene: how far its four
 * sides are from the target, in the target's plane. */
typedef struct hull {
    zp_basis basis;
    zp_vec3 target;
    zp_vec2 slope;
    double left, right, bottom, top, front;
} hull;

static void hull_include(hull *around, zp_vec3 point, zp_vec2 reach)
{
    const zp_vec3 offset = zp_sub(point, around->target);
    const double x = zp_dot(offset, around->basis.right), y = zp_dot(offset, around->basis.up);
    const double z = zp_dot(offset, around->basis.back);
    const double wider = reach.x + z * around->slope.x, taller = reach.y + z * around->slope.y;
    around->left = ZP_MAX(around->left, wider - x);
    around->right = ZP_MAX(around->right, wider + x);
    around->bottom = ZP_MAX(around->bottom, taller - y);
    around->top = ZP_MAX(around->top, taller + y);
    around->front = ZP_MAX(around->front, z);
}

static hull hull_of(const zp_scene *scene, const zp_camera *camera, zp_vec2 slope)
{
    hull around = {.basis = zp_camera_basis(camera->direction, camera->up),
                   .target = camera->target,
                   .slope = slope};
    around.left = around.right = around.bottom = around.top = around.front = -INFINITY;
    const zp_vec3 *positions = scene->positions.items;
    for (size_t i = 0; i < scene->corners.count; i++)
        hull_include(&around, positions[scene->corners.items[i]], (zp_vec2){0, 0});
    for (size_t i = 0; i < scene->marks.count; i++) {
        const zp_mark *mark = &scene->marks.items[i];
        const double half = mark->kind == ZP_MARK_BILLBOARD ? 0.5 : 0;
        const zp_vec2 reach = {half * mark->width, half * mark->height};
        hull_include(&around, positions[mark->from], reach);
        hull_include(&around, positions[mark->to], reach);
    }
    if (isinf(around.front))
        hull_include(&around, camera->target, (zp_vec2){0, 0});
    return around;
}

/* A mark that is too many pixels large for the margin. `reach` is the excess, in half heights of
 * the filled part of the picture. */
typedef struct overhang {
    zp_vec3 point;
    zp_vec2 reach;
} overhang;

typedef ZP_ARRAY(overhang) overhang_list;

static double excess(double pixels, int side, int height)
{
    const double share = 2 * pixels / side - (MARKS_SHARE - FILLED_SHARE);
    return ZP_CLAMP(share, 0, LARGEST_OVERHANG) / FILLED_SHARE * side / height;
}

static bool find_overhangs(const zp_scene *scene, const zp_view_desc *desc, overhang_list *list,
                           zp_error *error)
{
    const zp_vec3 *positions = scene->positions.items;
    for (size_t i = 0; i < scene->marks.count; i++) {
        const zp_mark *mark = &scene->marks.items[i];
        if (mark->kind == ZP_MARK_BILLBOARD)
            continue;
        const zp_vec2 pixels = zp_measure_mark(scene, desc, mark);
        const zp_vec2 reach = {excess(pixels.x, desc->width, desc->height),
                               excess(pixels.y, desc->height, desc->height)};
        if (reach.x == 0 && reach.y == 0)
            continue;
        if (!ZP_RESERVE(*list, list->count + 2, error))
            return false;
        list->items[list->count++] = (overhang){positions[mark->from], reach};
        if (mark->to != mark->from)
            list->items[list->count++] = (overhang){positions[mark->to], reach};
    }
    return true;
}

static void hull_include_overhangs(hull *around, const overhang_list *list, double half_height)
{
    for (size_t i = 0; i < list->count; i++) {
        const overhang *mark = &list->items[i];
        const double z = zp_dot(zp_sub(mark->point, around->target), around->basis.back);
        const double unit = half_height - z * around->slope.y;
        hull_include(around, mark->point, (zp_vec2){mark->reach.x * unit, mark->reach.y * unit});
    }
}

/* Half the height of a view that holds it, once the target is `centered` on it or as it is. */
static double hull_half_height(const hull *around, double aspect, bool centered)
{
    if (centered)
        return ZP_MAX((around->left + around->right) / aspect, around->bottom + around->top) / 2;
    return ZP_MAX(ZP_MAX(around->left, around->right) / aspect,
                  ZP_MAX(around->bottom, around->top));
}

/* In the target's plane. */
static zp_vec3 hull_middle(const hull *around)
{
    const zp_vec2 shift = {around->right - (around->left + around->right) / 2,
                           around->top - (around->bottom + around->top) / 2};
    return zp_add_scaled(zp_add_scaled(around->target, around->basis.right, shift.x),
                         around->basis.up, shift.y);
}

zp_vec2 zp_center_camera(const zp_scene *scene, zp_camera *camera)
{
    zp_camera aimed = *camera;
    aimed.direction = zp_sub(camera->eye, camera->target);
    const hull around = hull_of(scene, &aimed, (zp_vec2){0, 0});
    camera->target = hull_middle(&around);
    camera->eye = zp_add(camera->target, aimed.direction);
    return (zp_vec2){around.left + around.right, around.bottom + around.top};
}

static void fit(const zp_scene *scene, zp_camera *camera, const overhang_list *overhangs,
                double aspect)
{
    const bool perspective = camera->projection == ZP_PERSPECTIVE;
    const bool centered = !camera->has_eye && !camera->has_target;
    const double slope = perspective ? FILLED_SHARE * tan(zp_radians(camera->fov) / 2) : 0;
    hull around = hull_of(scene, camera, (zp_vec2){slope * aspect, slope});

    /* A lone point has no size, but the eye must still stand apart from it. */
    double size = zp_box_radius(&scene->bounds);
    double half_height = hull_half_height(&around, aspect, centered);
    size = size > 0 ? size : ZP_MAX(1, 1e-6 * zp_length(camera->target));
    half_height = half_height > 0 ? half_height : size;

    /* Marks keep their size in pixels, so they cover more of the scene each time the view widens.
     */
    for (int round = 0; round < OVERHANG_ROUNDS; round++) {
        hull_include_overhangs(&around, overhangs, half_height);
        half_height = fmax(half_height, hull_half_height(&around, aspect, centered));
    }
    if (centered)
        camera->target = hull_middle(&around);

    const double clear_of_scene = ZP_MAX(around.front, 0) + (perspective ? 0.05 : 1) * size;
    const double distance =
        perspective ? ZP_MAX(half_height / slope, clear_of_scene) : clear_of_scene;
    if (!camera->has_eye)
        camera->eye = zp_add_scaled(camera->target, around.basis.back, distance);
    if (camera->ortho_height == 0)
        camera->ortho_height = 2 * half_height / FILLED_SHARE;
}

double zp_reach_all_round(const zp_scene *scene, zp_vec3 center)
{
    double reach = 0;
    for (size_t i = 0; i < scene->corners.count; i++) {
        const zp_vec3 offset = zp_sub(scene->positions.items[scene->corners.items[i]], center);
        reach = ZP_MAX(reach, zp_dot(offset, offset));
    }
    reach = sqrt(reach);
    for (size_t i = 0; i < scene->marks.count; i++) {
        const zp_box box = zp_mark_bounds(scene, &scene->marks.items[i]);
        reach = fmax(reach, zp_length(zp_sub(zp_box_center(&box), center)) + zp_box_radius(&box));
    }
    return ALL_ROUND_MARGIN * reach;
}

bool zp_camera_resolve(const zp_scene *scene, zp_view_desc *desc, zp_error *error)
{
    zp_camera *camera = &desc->camera;
    const zp_camera hint = zp_suggested_camera(scene, camera);
    const zp_vec3 center = zp_box_center(&scene->bounds);
    *camera = spelled_out(*camera);
    const bool eye_given = camera->has_eye;
    take_hints(camera, &hint);
    if (!camera->has_target)
        camera->target = center;
    if (!check(camera, error) || !orient(camera, hint.up, error))
        return false;
    if (!zp_is_zero(desc->rotate))
        turn(camera, center, desc->rotate);

    const bool parallel = camera->projection == ZP_PARALLEL;
    /* As in perspective, the scale stays the same while a given eye goes round the target. */
    if (parallel && eye_given && camera->ortho_height == 0)
        camera->ortho_height = 2 * zp_reach_all_round(scene, camera->target) /
                               fmin(1, (double)desc->width / desc->height);
    const bool fitted = !camera->has_eye || (parallel && camera->ortho_height == 0);
    overhang_list overhangs = {0};
    const bool ok = !fitted || find_overhangs(scene, desc, &overhangs, error);
    if (fitted && ok)
        fit(scene, camera, &overhangs, (double)desc->width / desc->height);
    free(overhangs.items);
    *(parallel ? &camera->fov : &camera->ortho_height) = 0;
    camera->direction = (zp_vec3){0, 0, 0};
    camera->has_eye = camera->has_target = true;
    return ok;
}
