#include "support/loading.h"

#include <stdio.h>
#include <string.h>

#include "core/load/loader.h"
#include "core/scene/scene.h"

static char warnings[4096];

void write_bytes(const char *name, const void *bytes, size_t size)
{
    FILE *file = fopen(name, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void write_formatted(const char *name, const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    assert_true(length >= 0);
    write_bytes(name, text, (size_t)length);
    free(text);
}

static void keep_warning(void *user, const char *message)
{
    (void)user;
    const size_t used = strlen(warnings);
    snprintf(warnings + used, sizeof warnings - used, "%s\n", message);
}

const char *load_warnings(void)
{
    return warnings;
}

zp_scene *try_loading(const char *path, zp_error *error)
{
    zp_scene *scene = stage_empty();
    warnings[0] = '\0';
    if (zp_scene_load_file(scene, path, &(zp_load_desc){.listener.warning = keep_warning}, error))
        return scene;
    zp_scene_destroy(scene);
    return NULL;
}

zp_scene *load_file(const char *path)
{
    zp_error error;
    zp_scene *scene = try_loading(path, &error);
    assert_ok(scene, error);
    return scene;
}

zp_scene *load_text(const char *name, const char *text)
{
    folder_write(name, text);
    return load_file(name);
}

void expect_file_refused(const char *path, const char *place, const char *cause)
{
    zp_error error = {0};
    if (try_loading(path, &error))
        fail_msg("%s was read, though \"%s\" was expected", path, cause);
    if (strncmp(error.message, place, strlen(place)) != 0 || !strstr(error.message, cause))
        fail_msg("expected \"%s\" and \"%s\", not: %s", place, cause, error.message);
}

void expect_refused(const char *name, const char *text, const char *place, const char *cause)
{
    folder_write(name, text);
    expect_file_refused(name, place, cause);
}

void expect_counts(const zp_scene *scene, size_t faces, size_t triangles, size_t lines,
                   size_t points)
{
    const zp_scene_info info = zp_scene_get_info(scene);
    assert_int_equal(info.faces, faces);
    assert_int_equal(info.triangles, triangles);
    assert_int_equal(info.lines, lines);
    assert_int_equal(info.points, points);
}

void expect_bounds(const zp_scene *scene, zp_vec3 min, zp_vec3 max)
{
    const zp_box bounds = zp_scene_get_info(scene).bounds;
    for (int axis = 0; axis < 3; axis++) {
        assert_near(zp_component(bounds.min, axis), zp_component(min, axis), 1e-6);
        assert_near(zp_component(bounds.max, axis), zp_component(max, axis), 1e-6);
    }
}

zp_color corner_color(const zp_scene *scene, uint32_t polygon, uint32_t corner)
{
    const zp_polygon *own = &scene->polygons.items[polygon];
    return own->flags & ZP_POLYGON_COLORS ? scene->corner_colors.items[own->first_corner + corner]
                                          : own->color;
}

zp_color face_color(const zp_scene *scene, uint32_t face)
{
    for (size_t i = 0; i < scene->polygons.count; i++)
        if (scene->polygons.items[i].face == face)
            return scene->polygons.items[i].color;
    fail_msg("face %u has no polygon", face);
    return 0;
}

void expect_same_polygons(zp_scene *actual, const zp_scene *expected, const char *what)
{
    if (actual->polygons.count != expected->polygons.count)
        fail_msg("%s: %zu polygons, not %zu", what, actual->polygons.count,
                 expected->polygons.count);
    for (uint32_t i = 0; i < expected->polygons.count; i++) {
        const uint32_t count = expected->polygons.items[i].corner_count;
        assert_int_equal(actual->polygons.items[i].corner_count, count);
        for (uint32_t j = 0; j < count; j++)
            if (!zp_equal(zp_scene_polygon_corner(actual, i, j),
                          zp_scene_polygon_corner(expected, i, j)) ||
                corner_color(actual, i, j) != corner_color(expected, i, j))
                fail_msg("%s: corner %u of polygon %u differs", what, j, i);
    }
    zp_scene_destroy(actual);
}
