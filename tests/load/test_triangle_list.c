#include "core/base/vec.h"
#include "core/load/loader.h"
#include "core/scene/scene.h"
#include "support/loading.h"

#define CLEAN "0 0 0.5 255 0 0\n1.5 0 0 0 255 0\n0 -2 0 0 0 255\n"

static void a_list_is_seen_from_above_and_unlit(void **state)
{
    (void)state;
    zp_scene *scene = load_text("a.tri", CLEAN);
    expect_counts(scene, 1, 1, 0, 0);
    expect_bounds(scene, (zp_vec3){0, -2, 0}, (zp_vec3){1.5, 0, 0.5});
    assert_int_equal(corner_color(scene, 0, 0), RED);
    assert_int_equal(corner_color(scene, 0, 1), GREEN);
    assert_int_equal(corner_color(scene, 0, 2), BLUE);

    /* A second file leaves the hints alone. */
    assert_true(zp_scene_load_file(scene, SAMPLES "wedge.stl", NULL, NULL));
    const zp_scene_hints hints = scene->hints;
    assert_int_equal(hints.camera.projection, ZP_PARALLEL);
    assert_int_equal(hints.light.mode, ZP_UNLIT);
    assert_true(zp_equal(hints.camera.direction, (zp_vec3){0, 0, 1}));
    assert_true(zp_equal(hints.camera.up, (zp_vec3){0, 1, 0}));
    zp_scene_destroy(scene);
}

static void every_way_of_typing_it_gives_the_same_triangle(void **state)
{
    (void)state;
    static const char *const spellings[] = {
        "\xef\xbb\xbf"
        "0 0 0.5 255 0 0\r\n1.5 0 0 0 255 0\r\n0 -2 0 0 0 255",
        "0\t0\t.5\t255\t0\t0\r+1.5\t0\t0\t0\t255\t0\r0\t-2e0\t0\t0\t0\t255\r",
        "0,0,0.5,255,0,0,\n1.5, 0, 0, 0, 255, 0\n,,,,,\n0,-2,0 0,0,255\n",
        "sep=;\n0;0;0,5;255;0;0\n1,5; 0; 0; 0; 255; 0\n0;-2,0;0;0;0;255;\n",
        "0\t0\t0,5\t255\t0\t0\n1,5 0 0 0 255 0\n0 -2 0 0 0 255\n",
        "\"0\",\"0\",\"0,5\",255,0,0\n\"1,5\",0,0,0,255,0\n0,\xe2\x88\x92"
        "2,0,0,0,255\n",
        "# notes; 1, 2\n\n  0  0 0.5  255 0 0 # red; really\n \n1.5 0 0 0 255 0#\n0 -2 0 0 0 255\n",
        "Scene 3 of 4\nExported 2024-01-05 12:00\n1\nx y z r g b\n" CLEAN,
        "Corners: x y z\n" CLEAN,
        "X (m),Y (m),Z (m),Red,Green,Blue\nm,m,m,-,-,-\n0,0,0.5,255,0,0\n1.5,0,0,0,255,0\n"
        "X (m),Y (m),Z (m),Red,Green,Blue\n0,-2,0,0,0,255\n",
        "r g b z y x\n255 0 0 0.5 0 0\n0 255 0 0 0 1.5\n0 0 255 0 -2 0\n",
        "# r g b x y z\n255 0 0 0 0 0.5\n0 255 0 1.5 0 0\n0 0 255 0 -2 0\n",
        ",part,x,y,z,r,g,b,note\n0,left wing,0,0,0.5,255,0,0,\"a, b\"\n1,,1.5,0,0,0,255,0,\n"
        "2,tail,0,-2,0,0,0,255,ok\n",
        ",0,0,0.5,255,0,0\n,1.5,0,0,0,255,0\n,0,-2,0,0,0,255\n",
        "x,y,z,colour\n0,0,0.5,#ff0000\n1.5,0,0,#00FF00\n0,-2,0,#0000ff\n",
        "0 0 0.5 1 0 0\n1.5 0 0 0 1.0 0\n0 -2 0 0 0 1\n",
    };
    zp_scene *clean = load_text("clean.tri", CLEAN);
    for (size_t i = 0; i < ZP_COUNT_OF(spellings); i++)
        expect_same_polygons(load_text(i % 2 ? "a.CSV" : "a.Txt", spellings[i]), clean,
                             spellings[i]);
    zp_scene_destroy(clean);
}

static void the_whole_file_decides_the_scale_of_colors(void **state)
{
    (void)state;
    zp_scene *scene = load_text("a.tri", "0 0 0 1 0 1\n1 0 0 1 0 1\n0 1 0 1 0 1\n" CLEAN);
    assert_int_equal(face_color(scene, 0), 0xff010001);
    assert_int_equal(face_color(scene, 1), RED);
    zp_scene_destroy(scene);

    scene = load_text("a.tri", "x y z r g b a\n0 0 0 9 0 0 0.4\n1 0 0 9 0 0 1\n0 1 0 9 0 0 0\n");
    assert_int_equal(corner_color(scene, 0, 0), 0x66090000);
    assert_int_equal(corner_color(scene, 0, 1), 0xff090000);
    assert_int_equal(zp_scene_get_info(scene).translucent_polygons, 1);
    zp_scene_destroy(scene);
}

static void colors_and_area_are_optional_and_vertices_are_shared(void **state)
{
    (void)state;
    zp_scene *scene = load_text("a.tri", "0 0 0\n1 0 0\n1 1 0\n\n0 0 0\n1 1 0\n0 1 0\n"
                                         "0 0 0\n0 0 0\n1 0 0\n");
    expect_counts(scene, 3, 3, 0, 0);
    assert_int_equal(zp_scene_get_info(scene).polygons, 2);
    assert_int_equal(zp_scene_get_info(scene).vertices, 4);
    assert_int_equal(face_color(scene, 0), 0);
    assert_int_equal(zp_scene_get_polygon(scene, 1).line, 5);
    zp_scene_destroy(scene);
}

static void faults_are_named_with_their_line(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"", "a.tri: ", "empty"},
        {"x y z\n", "a.tri:1:", "no triangles"},
        {CLEAN "0 0 0 1 1 1\n1 1 1 1 1 1\n", "a.tri:4:", "only 2 of its three"},
        {CLEAN "0 0 0 1\n", "a.tri:4:", "4 columns"},
        {"1 0 0 0 255 0 0\n", "a.tri:1:", "header row"},
        {"nan nan nan\nnan nan nan\nnan nan nan\n0 0 0\n1 0 0\n0 1 0\n", "a.tri:1:", "\"nan\""},
        {"0 O 0\n1 0 0\n0 1 0\n", "a.tri:1:", "\"O\" in column 2"},
        {CLEAN "#N/A,0,0,1,1,1\n#N/A,0,0,1,1,1\n#N/A,0,0,1,1,1\n", "a.tri:4:", "#N/A"},
        {"0,0,0\n1,,0\n0,1,0\n", "a.tri:2:", "column 2 is empty"},
        {"0 0 0\n1e31 0 0\n0 1 0\n", "a.tri:2:", "1e30"},
        {"0 0 0 256 0 0\n", "a.tri:1:", "0 to 255"},
        {"0.5\t0\t0\n1,234\t0\t0\n0\t1\t0\n", "a.tri:2:", "one decimal mark"},
        {"1,234.5\t1,234.5\t1,234.5\n", "a.tri:1:", "\"1,234.5\""},
        {"x1,y1,z1,x2,y2,z2\n0,0,0,1,1,1\n", "a.tri:2:", "twice"},
    };
    for (size_t i = 0; i < ZP_COUNT_OF(cases); i++)
        expect_refused("a.tri", cases[i][0], cases[i][1], cases[i][2]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(a_list_is_seen_from_above_and_unlit),
        test_in_folder(every_way_of_typing_it_gives_the_same_triangle),
        test_in_folder(the_whole_file_decides_the_scale_of_colors),
        test_in_folder(colors_and_area_are_optional_and_vertices_are_shared),
        test_in_folder(faults_are_named_with_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
