#include "support/random_scenes.h"

#include "core/base/random.h"
#include "core/scene/scene.h"
#include "support/staging.h"

enum { MAX_CORNERS = 12, TEXTURE_SIDE = 8 };

typedef struct maker {
    zp_scene *scene;
    zp_random random;
    bool decorated;
    uint32_t texture;
} maker;

static zp_color any_color(zp_random *random, bool translucent)
{
    const uint32_t alpha = translucent ? 60 + zp_random_below(random, 140) : 255;
    return alpha << 24 | zp_random_below(random, 1 << 24);
}

static uint32_t add_noise_texture(maker *make)
{
    uint32_t texels[TEXTURE_SIDE * TEXTURE_SIDE], texture;
    for (size_t i = 0; i < ZP_COUNT_OF(texels); i++)
        texels[i] = any_color(&make->random, false);
    const zp_image image = {TEXTURE_SIDE, TEXTURE_SIDE, TEXTURE_SIDE, texels};
    zp_error error;
    assert_ok(zp_scene_add_texture(make->scene, &image, &texture, &error), error);
    return texture;
}

/* Corners on an ellipse in the plane z = 0; every other one is drawn in by the factor `dent`. */
static void add_ring(maker *make, uint32_t count, zp_vec2 reach, double dent, zp_color color)
{
    zp_vec3 corners[MAX_CORNERS];
    zp_color colors[MAX_CORNERS];
    zp_vec2 uvs[MAX_CORNERS];
    for (uint32_t i = 0; i < count; i++) {
        const double angle = 2 * M_PI * (i + zp_random_between(&make->random, 0, 0.7)) / count;
        const double radius = i % 2 ? dent : 1;
        corners[i] = (zp_vec3){radius * reach.x * cos(angle), radius * reach.y * sin(angle), 0};
        colors[i] = (color & 0xff000000) | zp_random_below(&make->random, 1 << 24);
        uvs[i] = (zp_vec2){corners[i].x, corners[i].y};
    }
    zp_face_desc face = {.color = color};
    if (make->decorated && zp_random_below(&make->random, 2))
        face.colors = colors;
    if (make->decorated && zp_random_below(&make->random, 3) == 0) {
        face.uvs = uvs;
        face.texture = make->texture;
    }
    stage_face(make->scene, corners, count, face);
}

static void add_shape(maker *make, zp_color color)
{
    zp_random *random = &make->random;
    const double length = zp_random_between(random, 0.4, 1.4);
    const zp_vec2 reach = {length, zp_random_between(random, 0.4, 1.4)};
    const zp_vec3 corner = {0.4 * reach.x, 0.4 * reach.y, 0.3};
    switch (zp_random_below(random, 7)) {
    case 0:
        stage_box(make->scene, zp_scale(corner, -1), corner, color);
        break;
    case 1:
        add_ring(make, 4 + zp_random_below(random, MAX_CORNERS - 3), reach, 1, color);
        break;
    case 2:
        add_ring(make, 8, reach, 0.4, color);
        break;
    case 3:
        add_ring(make, 3, (zp_vec2){reach.x, 0.02 * reach.y}, 1, color);
        break;
    default:
        add_ring(make, 3, reach, 1, color);
    }
}

static void add_mark(maker *make, int kind)
{
    zp_vec3 points[3];
    for (int i = 0; i < 3; i++)
        points[i] = zp_random_point(&make->random, 0.8);
    const zp_color color = any_color(&make->random, false);
    if (kind == 0) {
        stage_line(make->scene, points, 3, color, zp_random_between(&make->random, 1, 5));
        return;
    }
    zp_error error;
    const uint32_t at = stage_vertices(make->scene, points, 1);
    const zp_vec2 size = {0.5, 0.3};
    assert_ok(kind == 1 ? zp_scene_add_point(make->scene, at, color, 7, &error)
              : kind == 2
                  ? zp_scene_add_label(make->scene, at, "label", color, 14, &error)
                  : zp_scene_add_billboard(make->scene, at, size, color, make->texture, &error),
              error);
}

static zp_transform any_pose(zp_random *random)
{
    const zp_transform turn = zp_transform_rotation_xyz(zp_random_point(random, 180));
    return zp_transform_then(turn, zp_transform_translation(zp_random_point(random, 0.8)));
}

zp_scene *random_scene(const random_scene_desc *desc)
{
    maker make = {stage_empty(), {zp_mix_bits(desc->seed)}, desc->decorated, 0};
    if (desc->decorated)
        make.texture = add_noise_texture(&make);
    const int count = desc->objects ? desc->objects : 2 + (int)zp_random_below(&make.random, 19);
    for (int i = 0; i < count; i++) {
        zp_error error;
        assert_ok(zp_scene_begin_object(make.scene, NULL, &error), error);
        const zp_transform pose = any_pose(&make.random);
        zp_scene_set_placement(
            make.scene, desc->placements ? zp_transform_then(pose, desc->placements[i]) : pose);
        add_shape(&make, any_color(&make.random, desc->translucent && i % 3 != 2));
        if (desc->decorated)
            add_mark(&make, i % 4);
    }
    zp_scene_set_placement(make.scene, zp_transform_identity());
    return make.scene;
}

zp_view_desc random_view(uint64_t seed)
{
    enum { PLAIN, INSIDE, PARALLEL, CUT, TINY_NEAR, PARALLEL_INSIDE, KINDS };
    const uint64_t kind = seed % KINDS;
    const bool inside = kind == INSIDE || kind == PARALLEL_INSIDE;
    zp_random random = {~zp_mix_bits(seed)};

    const int width = 17 + (int)zp_random_below(&random, 140);
    const int height = 17 + (int)zp_random_below(&random, 100);
    const zp_vec3 target = zp_random_point(&random, 0.3);
    const double distance = zp_random_between(&random, 2.5, 5) * (inside ? 0.15 : 1);
    const zp_vec3 eye = zp_add_scaled(target, zp_random_direction(&random), distance);
    const double fov = zp_random_between(&random, 25, 60) * (inside ? 2.2 : 1);

    zp_view_desc view = view_from_eye(width, height, eye, target, fov);
    view.camera.up = zp_random_direction(&random);
    view.cull_back = seed % 5 == 0;
    if (kind == PARALLEL || kind == PARALLEL_INSIDE) {
        view.camera.fov = 0;
        view.camera.ortho_height = zp_random_between(&random, 1, 4);
    }
    if (kind == CUT) {
        view.camera.near = distance - zp_random_between(&random, 0, 0.6);
        view.camera.far = distance + zp_random_between(&random, 0.1, 0.6);
    }
    if (kind == TINY_NEAR)
        view.camera.near = 1e-9;
    return view;
}
