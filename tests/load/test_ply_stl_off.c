#include "binary_samples.h"
#include "core/base/color.h"
#include "core/scene/scene.h"
#include "support/shell.h"

#define XYZ "element vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
#define PLY "ply\nformat ascii 1.0\n" XYZ
#define FACE "element face 1\nproperty list uchar int vertex_indices\n"
#define RGB(type) "property " type " red\nproperty " type " green\nproperty " type " blue\n"
#define CORNERS "0 0 0\n1 0 0\n0 1 0\n"

static zp_color first_color(const char *name, const char *text)
{
    zp_scene *scene = load_text(name, text);
    const zp_color color = face_color(scene, 0);
    zp_scene_destroy(scene);
    return color;
}

static void ply_has_faces_strips_and_edges(void **state)
{
    (void)state;
    zp_scene *scene = load_file(SAMPLES "tent.ply");
    expect_counts(scene, 5, 6, 1, 0);
    expect_bounds(scene, (zp_vec3){0, 0, 0}, (zp_vec3){2, 1.5, 2});
    assert_int_equal(zp_scene_get_polygon(scene, 1).line, 25);
    assert_int_equal(corner_color(scene, 0, 2), BLUE);

    /* The tent is convex, so every face points away from its middle if strips turn the right way.
     */
    for (uint32_t i = 0; i < scene->polygons.count; i++) {
        const zp_vec3 outwards = zp_sub(zp_scene_polygon_corner(scene, i, 0), (zp_vec3){1, 0.5, 1});
        assert_true(zp_dot(zp_polygon_normal(scene, &scene->polygons.items[i]), outwards) > 0);
    }
    zp_scene_destroy(scene);
}

static void binary_ply_matches_text_in_any_order(void **state)
{
    (void)state;
    static const char *const line_ends[] = {"\n", "\r\n", "\r"};
    zp_scene *expected = load_text(
        "a.off", "COFF 5 4 0\n0 0 0 255 0 0\n2 0 0 0 255 0\n2 0 2 0 0 255\n0 0 2 255 255 0\n"
                 "1 1.5 1 255 255 255\n3 0 4 1\n3 1 4 2\n4 0 1 2 3\n3 3 4 0\n");
    for (int i = 0; i < 12; i++)
        expect_same_polygons(
            load_file(save_blob("a.ply", binary_tent(i & 1, line_ends[i / 4], i & 2))), expected,
            "binary PLY");
    zp_scene_destroy(expected);
}

static void ply_colors_come_from_faces_or_vertices(void **state)
{
    (void)state;
    assert_int_equal(
        first_color("a.ply", PLY FACE RGB("uchar") "end_header\n" CORNERS "3 0 1 2 1 0 0"),
        0xff010000);
    assert_int_equal(
        first_color("a.ply", PLY FACE RGB("float") "end_header\n" CORNERS "3 0 1 2 1 0 0"), RED);
    assert_int_equal(first_color("a.ply", PLY RGB("float") FACE
                                 "end_header\n0 0 0 1 1 1\n1 0 0 0 200 0\n0 1 0 0 0 0\n3 0 1 2"),
                     0xff010101);
    assert_int_equal(
        first_color(
            "a.ply",
            PLY RGB("uchar") "property uchar alpha\n" FACE
                             "end_header\n0 0 0 9 0 0 0\n1 0 0 9 0 0 0\n0 1 0 9 0 0 0\n3 0 1 2"),
        0xff090000);
    assert_int_equal(
        first_color("a.ply", PLY FACE RGB("uchar") "end_header\n" CORNERS "3 0 1 2 4 1 1 1 1"), 0);
    assert_contains(load_warnings(), "more numbers");
}

static void ply_may_be_textured_or_a_point_cloud(void **state)
{
    (void)state;
    folder_write("my skin.ppm", "P6 1 1 255\nabc");
    zp_scene *scene =
        load_text("a.ply", PLY "comment TextureFile my skin.ppm \n" FACE
                               "property list uchar float texcoord\nend_header\n" CORNERS
                               "3 0 1 2 6 0 0 1 0 0.25 0.75\n");
    assert_true(scene->polygons.items[0].flags & ZP_POLYGON_TEXTURED);
    assert_near(scene->corner_uvs.items[2].y, 0.75, 0);
    zp_scene_destroy(scene);

    scene = load_text("a.ply", PLY "property float nx\nelement face 0\nend_header\n"
                                   "0 0 0 nan\n1 0 0 1\n0 1 0 1\n");
    expect_counts(scene, 0, 0, 0, 3);
    zp_scene_destroy(scene);
}

static void no_break_spaces_are_blanks_in_a_ply_header(void **state)
{
    (void)state;
    static const char *const lines[] = {"property\302\240list uchar int vertex_indices",
                                        "property list uchar\240int vertex_indices",
                                        "property list uchar int \302\240vertex_indices\302\240"};
    for (size_t i = 0; i < ZP_COUNT_OF(lines); i++) {
        char text[256];
        snprintf(text, sizeof text, PLY "element face 1\n%s\nend_header\n" CORNERS "3 0 1 2\n",
                 lines[i]);
        zp_scene *scene = load_text("a.ply", text);
        expect_counts(scene, 1, 1, 0, 0);
        zp_scene_destroy(scene);
    }
}

static void broken_ply_is_refused(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"plywood\n", "a.ply:1:", "not a PLY"},
        {PLY, "a.ply:7:", "end_header"},
        {PLY "property quad w\nend_header\n", "a.ply:7:", "\"quad\""},
        {PLY
         "element face 4000000000\nproperty list uchar int vertex_indices\nend_header\n" CORNERS,
         "a.ply:7:", "cannot hold"},
        {PLY FACE "end_header\n" CORNERS "3 0 1 3\n", "a.ply:13:", "no vertex 3"},
        {PLY FACE "end_header\n" CORNERS "3 0 1\n", "a.ply:13:", "fewer numbers"},
        {PLY FACE "end_header\n" CORNERS "3 0 1 2\n3 2 1 0\n", "a.ply:14:", "more data"},
        {PLY FACE "end_header\n0 0 0\n1 nan 0\n0 1 0\n3 0 1 2\n", "a.ply: ", "nothing to draw"},
        {"ply\nformat ascii 1.0\n" FACE XYZ "end_header\n3 0 1 -1\n" CORNERS,
         "a.ply:10:", "vertex -1"},
    };
    for (size_t i = 0; i < ZP_COUNT_OF(cases); i++)
        expect_refused("a.ply", cases[i][0], cases[i][1], cases[i][2]);

    blob file = binary_tent(false, "\n", false);
    file.bytes[file.size - 13 - 17 - 4] = 5;
    char place[32];
    snprintf(place, sizeof place, "a.ply: byte %zu:", file.size - 13 - 17 - 13);
    expect_file_refused(save_blob("a.ply", file), place, "no vertex 5");
}

static void binary_stl_matches_text_whatever_its_title(void **state)
{
    (void)state;
    zp_scene *text = load_file(SAMPLES "wedge.stl");
    expect_counts(text, 2, 2, 0, 0);
    expect_bounds(text, (zp_vec3){0, 0, 0}, (zp_vec3){2, 1.5, 0.25});
    assert_string_equal(zp_scene_get_object(text, 0).name, "wedge");
    assert_int_equal(zp_scene_get_polygon(text, 1).line, 9);
    assert_near(text->hints.camera.up.z, 1, 0);

    blob padded = binary_wedge("solid wedge\n", 2, 0x2020);
    expect_same_polygons(load_file(save_blob("a.STL", padded)), text, "titled solid");
    put_text(&padded, "\n");
    expect_same_polygons(load_file(save_blob("a.stl", padded)), text, "a byte too many");
    expect_same_polygons(load_file(save_blob("a.stl", binary_wedge("", 0, 0))), text, "no count");
    zp_scene_destroy(text);
}

static void binary_stl_has_two_kinds_of_color(void **state)
{
    (void)state;
    static const struct {
        const char *title;
        uint16_t spare;
        zp_color color;
    } cases[] = {{"", 0x801f, BLUE}, {"COLOR=abc", 0x001f, RED}, {"COLOR=abc", 0x8000, 0xff616263}};
    for (size_t i = 0; i < ZP_COUNT_OF(cases); i++) {
        zp_scene *scene =
            load_file(save_blob("a.stl", binary_wedge(cases[i].title, 2, cases[i].spare)));
        assert_int_equal(face_color(scene, 1), cases[i].color);
        zp_scene_destroy(scene);
    }
}

static void broken_stl_is_refused(void **state)
{
    (void)state;
    expect_file_refused(save_blob("a.stl", binary_wedge("solid", UINT32_MAX, 0)),
                        "a.stl: byte 80:", "4294967295 triangles");
    expect_file_refused(save_blob("a.stl", binary_wedge("", 1, 0)), "a.stl: byte 80:", "holds 2");
    blob file = binary_wedge("", 2, 0);
    memset(file.bytes + 84 + 50 + 12, 0xff, 4);
    expect_file_refused(save_blob("a.stl", file), "a.stl: byte 134:", "not a number");
    expect_refused("a.stl", "solid\nfacet\nvertex 0 0 0\nvertex 1 0 0\nendfacet\n",
                   "a.stl:5:", "three vertices");
    expect_refused("a.stl", "SOLID\nFACET\nVERTEX 0 0 0\nVERTEX 1 0 0\nVERTEX 0 1 0\nENDFACET\n",
                   "a.stl:6:", "endsolid");
    expect_refused("a.stl", "<html>\n", "a.stl:1:", "not an STL keyword");
}

static void off_has_every_kind_of_color(void **state)
{
    (void)state;
    zp_scene *scene = load_file(SAMPLES "roof.off");
    expect_counts(scene, 3, 4, 0, 0);
    assert_int_equal(face_color(scene, 0), 0xffff8000);
    assert_int_equal(face_color(scene, 1), 0x66336699);
    assert_int_equal(face_color(scene, 2), zp_palette_color(7));
    zp_scene_destroy(scene);
    assert_int_equal(first_color("a.off", "3 1 0\n" CORNERS "3 0 1 2 1 0 0\n"), RED);
    assert_int_equal(first_color("a.off", "3 2 0\n" CORNERS "3 0 1 2 1 0 0\n3 0 1 2 9 9 9\n"),
                     0xff010000);
}

static void off_headers_vary(void **state)
{
    (void)state;
    static const char *const spellings[] = {
        "OFF3 1 0\n" CORNERS "3 0 1 2",
        "# note\n\nOFF # too\n3 1\n" CORNERS "3 0 1 2\n0 1\n",
        "4OFF\n3 1 3\n0 0 0 1\n2 0 0 2\n0 4 0 4\n3 0 1 2\n",
        "nOFF\n3\n3 1 3\n" CORNERS "3 0 1 2\n",
        "STNOFF\n3 1 3\n0 0 0 0 0 1 0 0\n1 0 0 0 0 1 1 0\n0 1 0 0 0 1 0 1\n3 0 1 2\n",
    };
    zp_scene *clean = load_text("a.tri", CORNERS);
    for (size_t i = 0; i < ZP_COUNT_OF(spellings); i++)
        expect_same_polygons(load_text("a.off", spellings[i]), clean, spellings[i]);
    zp_scene_destroy(clean);
}

static void broken_off_is_refused(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"OFF BINARY\n", "a.off:1:", "binary OFF"},
        {"OFF\n2000000000 1 0\n" CORNERS, "a.off:2:", "cannot hold"},
        {"OFF\n-3 1 0\n" CORNERS, "a.off:2:", "numbers of vertices"},
        {"OFF\n3 2 0\n" CORNERS "3 0 1 2\n", "a.off:6:", "after 1 of 2 faces"},
        {"OFF\n3 1 0\n" CORNERS "3 0 1 2\n3 2 1 0\n", "a.off:7:", "more faces"},
        {"OFF\n3 1 0\n" CORNERS "4 0 1 2\n", "a.off:6:", "that many indices"},
        {"OFF\n3 1 0\n" CORNERS "3 0 1 3\n", "a.off:6:", "no vertex 3"},
    };
    for (size_t i = 0; i < ZP_COUNT_OF(cases); i++)
        expect_refused("a.off", cases[i][0], cases[i][1], cases[i][2]);
}

#define CASES ZP_SOURCE_DIR "/tests/cases/formats/"

static void small_slips_cost_no_faces(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {CASES "endsolidname.stl", ""},
        {CASES "empty-face.ply", "leaving out 1 face with no vertices"},
        {CASES "nan-unused.ply", "1 vertex with a coordinate that is not a number, and 0 faces"},
    };
    for (size_t i = 0; i < ZP_COUNT_OF(cases); i++) {
        zp_scene *scene = load_file(cases[i][0]);
        expect_counts(scene, 4, 4, 0, 0);
        expect_bounds(scene, (zp_vec3){0, 0, 0}, (zp_vec3){1, 1, 1});
        assert_non_null(strstr(load_warnings(), cases[i][1]));
        zp_scene_destroy(scene);
    }
    zp_scene_destroy(load_text(
        "a.ply", PLY "element material 1\n" RGB("uchar") "end_header\n" CORNERS "9 9 9\n"));
    assert_non_null(strstr(load_warnings(), "a.ply:7: materials are not read"));

    zp_scene *scene =
        load_text("a.stl", "solidwedge\nfacetnormal 0 0 1\nouterloop\nvertex 0 0 0\n"
                           "vertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid\n");
    assert_string_equal(zp_scene_get_object(scene, 0).name, "wedge");
    zp_scene_destroy(scene);
}

static void missing_samples_take_only_their_own_faces(void **state)
{
    (void)state;
    zp_scene *scene = load_text("a.off", "OFF\n5 4 0\n0 0 0 255 0 0\nnan 9 9 0 0 0\n2 0 0 0 255 0\n"
                                         "9 9 -inf 0 0 0\n0 3 0 0 0 255\n"
                                         "3 0 1 2\n3 0 2 4\n4 0 2 3 4\n2 0 1\n");
    expect_counts(scene, 1, 1, 0, 0);
    expect_bounds(scene, (zp_vec3){0, 0, 0}, (zp_vec3){2, 3, 0});
    assert_int_equal(corner_color(scene, 0, 2), BLUE);
    assert_non_null(
        strstr(load_warnings(), "2 vertices with a coordinate that is not a number, and 2 faces"));
    zp_scene_destroy(scene);

    scene = load_text("a.ply", PLY "end_header\nnan nan nan\n1 0 0\n0 1 0\n");
    expect_counts(scene, 0, 0, 0, 2);
    zp_scene_destroy(scene);

    /* Floats: NaN, 0, 0; then 0, 0, 0; 2, 0, 0; and 0, 2, 0. */
    static const char binary[] =
        "ply\nformat binary_big_endian 1.0\nelement vertex 4\nproperty float x\nproperty float y\n"
        "property float z\nelement face 2\nproperty list uchar int vertex_indices\nend_header\n"
        "\x7f\xc0\0\0\0\0\0\0\0\0\0\0"
        "\0\0\0\0\0\0\0\0\0\0\0\0"
        "\x40\0\0\0\0\0\0\0\0\0\0\0"
        "\0\0\0\0\x40\0\0\0\0\0\0\0"
        "\3\0\0\0\0\0\0\0\1\0\0\0\2"
        "\3\0\0\0\1\0\0\0\2\0\0\0\3";
    write_bytes("a.ply", binary, sizeof binary - 1);
    scene = load_file("a.ply");
    expect_counts(scene, 1, 1, 0, 0);
    expect_bounds(scene, (zp_vec3){0, 0, 0}, (zp_vec3){2, 2, 0});
    zp_scene_destroy(scene);
}

static void off_has_its_color_before_or_after_the_normal(void **state)
{
    (void)state;
    zp_scene *scene = load_file(CASES "colour-then-normal.off");
    assert_int_equal(face_color(scene, 0), WHITE);
    zp_scene_destroy(scene);

    static const char *const blues[] = {"0 0 1 0 0 255 255",  "0 0 1 0 0 1 1",     "0 0 2 0 0 1 1",
                                        "0 0 0 0 0 255",      "0 0 255 255 0 0 1", "0 0 255 0 1 0",
                                        "0 0 255 255 3 -2 1", "0 0 255 255 0 0 0"};
    for (size_t i = 0; i < ZP_COUNT_OF(blues); i++) {
        write_formatted("a.off", "NCOFF\n3 1 0\n0 0 0 %s\n1 0 0 %s\n0 1 0 %s\n3 0 1 2\n", blues[i],
                        blues[i], blues[i]);
        scene = load_file("a.off");
        assert_int_equal(face_color(scene, 0), BLUE);
        zp_scene_destroy(scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ply_has_faces_strips_and_edges),
        test_in_folder(binary_ply_matches_text_in_any_order),
        test_in_folder(ply_colors_come_from_faces_or_vertices),
        test_in_folder(ply_may_be_textured_or_a_point_cloud),
        test_in_folder(no_break_spaces_are_blanks_in_a_ply_header),
        test_in_folder(broken_ply_is_refused),
        test_in_folder(binary_stl_matches_text_whatever_its_title),
        test_in_folder(binary_stl_has_two_kinds_of_color),
        test_in_folder(broken_stl_is_refused),
        test_in_folder(off_has_every_kind_of_color),
        test_in_folder(off_headers_vary),
        test_in_folder(broken_off_is_refused),
        test_in_folder(small_slips_cost_no_faces),
        test_in_folder(missing_samples_take_only_their_own_faces),
        test_in_folder(off_has_its_color_before_or_after_the_normal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
