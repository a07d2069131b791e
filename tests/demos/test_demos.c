/* The built-in scenes: their names, sizes and shapes. */
#include <string.h>

#include "core/demos/demos.h"
#include "core/scene/scene.h"
#include "support/staging.h"

static zp_scene *demo_of_size(const char *name, size_t triangles)
{
    zp_scene *scene = stage_empty();
    zp_error error;
    assert_ok(zp_scene_load_demo(scene, name, triangles, 0, &error), error);
    return scene;
}

static size_t triangles_in(const char *source)
{
    zp_scene *scene = stage_source(source);
    const size_t triangles = zp_scene_get_info(scene).triangles;
    zp_scene_destroy(scene);
    return triangles;
}

static void every_demo_has_a_lesson_a_camera_and_named_objects(void **state)
{
    (void)state;
    size_t count = 0;
    for (const zp_demo_info *demo; (demo = zp_demo_at(count)); count++) {
        zp_scene *scene = demo_of_size(demo->name, 0);
        assert_in_range(strlen(demo->lesson), 20, 80);
        assert_string_equal(zp_scene_caption(scene), demo->lesson);
        assert_false(zp_is_zero(scene->hints.camera.direction));
        const zp_scene_info info = zp_scene_get_info(scene);
        assert_true(info.polygons >= 2);
        for (uint32_t i = 0; i < info.objects; i++)
            assert_string_not_equal(zp_scene_get_object(scene, i).name, "");
        zp_scene_destroy(scene);
    }
    assert_true(count >= 19);
}

static void generated_demos_come_near_the_size_asked_for_and_fit_the_cube(void **state)
{
    (void)state;
    static const size_t sizes[] = {1, 2, 7, 30, 49, 100, 333, 1000, 4321, 20000};
    const zp_demo_info *demo;
    for (size_t i = 0; (demo = zp_demo_at(i)); i++)
        for (size_t j = 0; demo->default_triangles && j < ZP_COUNT_OF(sizes); j++) {
            zp_scene *scene = demo_of_size(demo->name, sizes[j]);
            const zp_scene_info info = zp_scene_get_info(scene);
            const double asked = (double)sizes[j];
            if (!info.triangles || fabs((double)info.triangles - asked) > fmax(17, sqrt(asked)))
                fail_msg("%s: %zu triangles for %zu", demo->name, info.triangles, sizes[j]);
            for (int axis = 0; axis < 3; axis++) {
                assert_near(zp_component(info.bounds.min, axis), 0, 1 + 1e-9);
                assert_near(zp_component(info.bounds.max, axis), 0, 1 + 1e-9);
            }
            zp_scene_destroy(scene);
        }
}

/* Euler's formula gives V = F / 2 + 2 for each ball, and V = F / 2 for a ring. */
static void closed_surfaces_share_their_vertices_and_face_outwards(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        size_t balls;
    } demos[] = {{"sphere", 1}, {"spheres", 12}, {"knot", 0}};
    for (size_t i = 0; i < ZP_COUNT_OF(demos); i++) {
        zp_scene *scene = demo_of_size(demos[i].name, 2000);
        const zp_scene_info info = zp_scene_get_info(scene);
        assert_int_equal(info.vertices, info.polygons / 2 + 2 * demos[i].balls);
        double volume = 0;
        for (uint32_t j = 0; j < info.polygons; j++)
            volume += zp_dot(zp_polygon_normal(scene, &scene->polygons.items[j]),
                             zp_scene_polygon_corner(scene, j, 0)) /
                      6;
        assert_true(volume > 0.3);
        zp_scene_destroy(scene);
    }
}

static void size_may_be_given_in_thousands(void **state)
{
    (void)state;
    assert_int_equal(triangles_in("demo:soup"), 120);
    assert_int_equal(triangles_in("demo:soup:1234"), 1234);
    assert_int_equal(triangles_in("demo:soup:3k"), 3000);
}

static void bad_sources_are_refused_with_their_cause(void **state)
{
    (void)state;
    static const struct {
        const char *source, *cause;
    } cases[] = {
        {"demo:", "the demos are cards, wrong-key"},
        {"demo:teapot:100", "no demo 'teapot'"},
        {"demo:teapot", "soup, layers"},
        {"demo:cross:100", "one size only"},
        {"demo:textured:100", "one size only"},
        {"demo:soup:", "whole number"},
        {"demo:soup:0", "whole number"},
        {"demo:soup:-5", "whole number"},
        {"demo:soup:k", "whole number"},
        {"demo:soup:12x", "whole number"},
        {"demo:soup:1:2", "whole number"},
        {"demo:soup:201M", "at most 200000000"},
        {"demo:city:99999999999999999999999M", "at most 200000000"},
        {"no-such-file.obj", "no-such-file.obj"},
    };
    for (size_t i = 0; i < ZP_COUNT_OF(cases); i++) {
        zp_error error;
        assert_null(zp_scene_open(cases[i].source, &error));
        if (!strstr(error.message, cases[i].cause))
            fail_msg("%s: %s", cases[i].source, error.message);
        assert_null(zp_scene_open(cases[i].source, NULL));
    }
}

static void first_of_several_demos_sets_the_caption_and_camera(void **state)
{
    (void)state;
    static const char *const sources[] = {"demo:city:100", "demo:cross", "demo:knot:100"};
    for (size_t i = 0; i < 2; i++) {
        zp_scene *alone = stage_source(sources[i]), *both = stage_source(sources[i]);
        zp_error error;
        assert_ok(zp_scene_load(both, sources[i + 1], NULL, &error), error);
        assert_string_equal(zp_scene_caption(both), zp_scene_caption(alone));
        assert_true(zp_equal(both->hints.camera.direction, alone->hints.camera.direction));
        assert_int_equal(zp_scene_get_info(both).triangles,
                         triangles_in(sources[i]) + triangles_in(sources[i + 1]));
        zp_scene_destroy(alone);
        zp_scene_destroy(both);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_demo_has_a_lesson_a_camera_and_named_objects),
        cmocka_unit_test(generated_demos_come_near_the_size_asked_for_and_fit_the_cube),
        cmocka_unit_test(closed_surfaces_share_their_vertices_and_face_outwards),
        cmocka_unit_test(size_may_be_given_in_thousands),
        cmocka_unit_test(bad_sources_are_refused_with_their_cause),
        cmocka_unit_test(first_of_several_demos_sets_the_caption_and_camera),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
