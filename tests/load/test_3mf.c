/* 3MF, against what its core and materials specifications say. */
#include "support/loading.h"

#define CASES ZP_SOURCE_DIR "/tests/cases/formats/"

static void color_groups_color_each_triangle(void **state)
{
    (void)state;
    zp_scene *scene = load_file(CASES "colorgroup.3mf");
    assert_string_equal(zp_scene_get_object(scene, 0).name, "Object_2");
    assert_int_equal(face_color(scene, 0), 0xffff0000);
    assert_int_equal(face_color(scene, 1), 0xff0000ff);
    zp_scene_destroy(scene);
}

/* The sample is Zip64. Its object has four triangles: one with the object's base material, one with
 * a colour at each corner, one textured and one a mixture. It is a component, moved by 10 in x, of
 * an item that is turned a quarter about z. */
static void components_and_properties_apply(void **state)
{
    (void)state;
    zp_scene *scene = load_file(SAMPLES "bracket.3mf");
    expect_counts(scene, 4, 4, 0, 0);
    expect_bounds(scene, (zp_vec3){-2, 10, 0}, (zp_vec3){0, 11, 3});
    assert_string_equal(zp_scene_get_object(scene, 0).name, "nut & bolt");
    assert_int_equal(face_color(scene, 0), 0xff102030);
    assert_int_equal(corner_color(scene, 1, 0), 0xffff0000);
    assert_int_equal(corner_color(scene, 1, 1), 0xff00ff00);
    assert_int_equal(zp_scene_get_info(scene).textures, 1);
    assert_string_equal(
        load_warnings(), SAMPLES
        "bracket.3mf: composite materials and multiproperties are drawn without their colours\n");
    zp_scene_destroy(scene);
}

static void what_cannot_be_drawn_is_refused_by_name(void **state)
{
    (void)state;
    expect_file_refused(CASES "beams.3mf", CASES "beams.3mf:", "beamlattice");
    expect_file_refused(CASES "two_parts.3mf", CASES "two_parts.3mf:", "production extension");
    expect_file_refused(CASES "doubling.3mf", CASES "doubling.3mf:", "limit");
    expect_refused("a.3mf", "no archive", "a.3mf:", "zip");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(color_groups_color_each_triangle),
        cmocka_unit_test(components_and_properties_apply),
        test_in_folder(what_cannot_be_drawn_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
