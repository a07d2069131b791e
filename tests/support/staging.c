#include "support/staging.h"

#include <stdio.h>

#include "core/base/vec.h"

zp_scene *stage_empty(void)
{
    zp_error error;
    zp_scene *scene = zp_scene_create(&error);
    assert_ok(scene, error);
    return scene;
}

zp_scene *stage_source(const char *source)
{
    zp_error error;
    zp_scene *scene = zp_scene_open(source, &error);
    assert_ok(scene, error);
    return scene;
}

uint32_t stage_vertices(zp_scene *scene, const zp_vec3 *points, size_t count)
{
    zp_error error;
    uint32_t first;
    assert_ok(zp_scene_add_vertices(scene, points, count, &first, &error), error);
    return first;
}

/* The caller frees the numbers. */
static uint32_t *numbered_vertices(zp_scene *scene, const zp_vec3 *points, size_t count)
{
    const uint32_t first = stage_vertices(scene, points, count);
    uint32_t *numbers = must_allocate(count, sizeof *numbers);
    for (uint32_t i = 0; i < count; i++)
        numbers[i] = first + i;
    return numbers;
}

void stage_face(zp_scene *scene, const zp_vec3 *corners, size_t count, zp_face_desc face)
{
    uint32_t *vertices = numbered_vertices(scene, corners, count);
    face.vertices = vertices;
    face.count = count;
    zp_error error;
    assert_ok(zp_scene_add_face(scene, &face, &error), error);
    free(vertices);
}

static double rounded(double value, zp_rounding rounding)
{
    if (rounding.single_precision)
        return (float)value;
    if (rounding.digits == 0)
        return rounding.step.x > 0 ? round(value / rounding.step.x) * rounding.step.x : value;
    char text[32];
    (void)snprintf(text, sizeof text, "%.*g", rounding.digits, value);
    return strtod(text, NULL);
}

void stage_rounded(zp_scene *scene, const zp_vec3 *corners, size_t count, zp_rounding rounding,
                   zp_color color)
{
    zp_vec3 *points = must_allocate(count, sizeof *points);
    for (size_t i = 0; i < count; i++)
        points[i] = (zp_vec3){rounded(corners[i].x, rounding), rounded(corners[i].y, rounding),
                              rounded(corners[i].z, rounding)};
    uint32_t *vertices = numbered_vertices(scene, points, count);
    const zp_face_desc face = {.vertices = vertices, .count = count, .color = color};
    zp_error error;
    assert_ok(zp_scene_set_rounding(scene, vertices[0], rounding, &error), error);
    assert_ok(zp_scene_add_face(scene, &face, &error), error);
    free(vertices);
    free(points);
}

void stage_ramp(zp_scene *scene, zp_vec2 reach, double slope, zp_color color)
{
    const double x = reach.x, y = reach.y, z = slope * x;
    STAGE_POLYGON(scene, color, {-x, -y, -z}, {x, -y, z}, {x, y, z}, {-x, y, -z});
}

void stage_box(zp_scene *scene, zp_vec3 low, zp_vec3 high, zp_color color)
{
    static const uint32_t sides[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                         {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    zp_vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = zp_box_corner(&(zp_box){low, high}, i);
    const uint32_t first = stage_vertices(scene, corners, 8);
    for (int i = 0; i < 6; i++) {
        const uint32_t *side = sides[i];
        const uint32_t ring[] = {first + side[0], first + side[1], first + side[2],
                                 first + side[3]};
        zp_error error;
        const zp_face_desc face = {.vertices = ring, .count = 4, .color = color};
        assert_ok(zp_scene_add_face(scene, &face, &error), error);
    }
}

static zp_vec3 on_sphere(uint32_t column, uint32_t columns, uint32_t row, uint32_t rows)
{
    const double around = 2 * M_PI * (column % columns) / columns, down = M_PI * row / rows;
    const double ring = row % rows ? sin(down) : 0;
    return (zp_vec3){ring * cos(around), ring * sin(around), cos(down)};
}

void stage_sphere(zp_scene *scene, uint32_t columns, uint32_t rows, zp_color color)
{
    for (uint32_t j = 0; j < rows; j++)
        for (uint32_t i = 0; i < columns; i++)
            STAGE_POLYGON(
                scene, color, on_sphere(i, columns, j, rows), on_sphere(i, columns, j + 1, rows),
                on_sphere(i + 1, columns, j + 1, rows), on_sphere(i + 1, columns, j, rows));
}

void stage_line(zp_scene *scene, const zp_vec3 *points, size_t count, zp_color color, double width)
{
    uint32_t *vertices = numbered_vertices(scene, points, count);
    zp_error error;
    assert_ok(zp_scene_add_line(scene, vertices, count, color, width, &error), error);
    free(vertices);
}

zp_view_desc view_from_eye(int width, int height, zp_vec3 eye, zp_vec3 target, double fov)
{
    return (zp_view_desc){
        .width = width,
        .height = height,
        .samples = 1,
        .camera = {eye, target, {0, 0, 1}, .fov = fov, .has_eye = true, .has_target = true},
        .light.mode = ZP_UNLIT,
    };
}

zp_view_desc view_from_top(int width, int height, double ortho_height)
{
    zp_view_desc view = view_from_eye(width, height, (zp_vec3){0, 0, 10}, (zp_vec3){0, 0, 0}, 0);
    view.camera.up = (zp_vec3){0, 1, 0};
    view.camera.ortho_height = ortho_height;
    return view;
}
