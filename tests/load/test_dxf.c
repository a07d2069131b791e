/* DXF, against coordinates and colours worked out by hand from its reference. */
#include <string.h>

#include "core/scene/rounding.h"
#include "support/loading.h"

#define CASES ZP_SOURCE_DIR "/tests/cases/formats/"
#define TRIANGLE "10 0 20 0 11 1 21 0 12 0 22 1 "
#define BLOCK_B "0 BLOCK 2 B 0 3DFACE " TRIANGLE "0 ENDBLK "

/* Each space stands for the end of a line. */
static const char *write_drawing(const char *definitions, const char *entities)
{
    char text[4096];
    snprintf(text, sizeof text,
             "0 SECTION 2 BLOCKS %s0 ENDSEC 0 SECTION 2 ENTITIES %s0 ENDSEC 0 EOF", definitions,
             entities);
    for (char *c = text; (c = strchr(c, ' '));)
        *c = '\n';
    folder_write("a.dxf", text);
    return "a.dxf";
}

static void expect_extent(const char *path, size_t faces, zp_vec3 min, zp_vec3 max)
{
    zp_scene *scene = load_file(path);
    const zp_scene_info info = zp_scene_get_info(scene);
    assert_int_equal(info.faces, faces);
    assert_near(zp_largest_magnitude(zp_sub(info.bounds.min, min)), 0, 1e-12);
    assert_near(zp_largest_magnitude(zp_sub(info.bounds.max, max)), 0, 1e-12);
    zp_scene_destroy(scene);
}

static void expect_color(const char *path, zp_color color)
{
    zp_scene *scene = load_file(path);
    assert_int_equal(face_color(scene, 0), color);
    zp_scene_destroy(scene);
}

static void inserts_place_their_blocks(void **state)
{
    (void)state;
    expect_extent(CASES "insert_rotated.dxf", 1, (zp_vec3){-1, 0, 0}, (zp_vec3){0, 4, 0});
    expect_extent(CASES "insert_scaled.dxf", 1, (zp_vec3){10, 0, 0}, (zp_vec3){18, 2, 0});
    expect_extent(
        write_drawing("0 BLOCK 2 B 10 1 20 1 0 3DFACE " TRIANGLE "0 ENDBLK ", "0 INSERT 2 b 41 2 "),
        1, (zp_vec3){-2, -1, 0}, (zp_vec3){0, 0, 0});
    expect_extent(write_drawing(BLOCK_B, "0 INSERT 2 B 41 2 50 90 70 3 71 2 44 10 45 5 "), 6,
                  (zp_vec3){-6, 0, 0}, (zp_vec3){0, 22, 0});
    expect_extent(write_drawing(BLOCK_B, "0 INSERT 2 B 10 5 30 2 230 -1 "), 1, (zp_vec3){-6, 0, -2},
                  (zp_vec3){-5, 1, -2});
    expect_extent(write_drawing("0 BLOCK 2 A 0 INSERT 2 B 10 3 0 ENDBLK " BLOCK_B,
                                "0 INSERT 2 A 210 1 220 0 230 0 "),
                  1, (zp_vec3){0, 3, 0}, (zp_vec3){0, 4, 1});
}

static void entities_have_their_shapes(void **state)
{
    (void)state;
    static const struct {
        const char *entities;
        size_t faces;
        zp_vec3 min, max;
    } cases[] = {
        {"0 POINT 10 1 20 2 30 3 ", 0, {1, 2, 3}, {1, 2, 3}},
        {"0 LINE 11 4 39 2 ", 1, {0, 0, 0}, {4, 0, 2}},
        {"0 ARC 40 2 50 270 51 90 ", 0, {0, -2, 0}, {2, 2, 0}},
        {"0 LWPOLYLINE 38 5 10 0 20 0 42 1 10 2 20 0 ", 0, {0, -1, 5}, {2, 0, 5}},
        {"0 POLYLINE 70 1 30 5 0 VERTEX 0 VERTEX 10 2 42 1 0 SEQEND ", 0, {0, 0, 5}, {2, 1, 5}},
        {"0 POLYLINE 70 8 0 VERTEX 70 16 10 9 0 VERTEX 0 VERTEX 30 1 ", 0, {0, 0, 0}, {0, 0, 1}},
        {"0 SOLID " TRIANGLE "13 1 23 1 39 3 ", 6, {0, 0, 0}, {1, 1, 3}},
        {"0 POLYLINE 70 16 71 2 72 2 0 VERTEX 0 VERTEX 10 1 0 VERTEX 20 2 0 VERTEX 10 1 20 2 ",
         1,
         {0, 0, 0},
         {1, 2, 0}},
        {"0 POLYLINE 70 64 0 VERTEX 70 192 30 1 0 VERTEX 70 192 10 1 30 1 0 VERTEX 70 192 20 1 30 "
         "1 "
         "0 VERTEX 70 128 71 1 72 -2 73 3 ",
         1,
         {0, 0, 1},
         {1, 1, 1}},
        {"0 MESH 92 3 10 0 20 0 30 0 10 1 20 0 30 0 10 0 20 2 30 3 93 4 90 3 90 0 90 1 90 2 94 0 ",
         1,
         {0, 0, 0},
         {1, 2, 3}},
    };
    for (size_t i = 0; i < ZP_COUNT_OF(cases); i++) {
        expect_extent(write_drawing("", cases[i].entities), cases[i].faces, cases[i].min,
                      cases[i].max);
        assert_string_equal(load_warnings(), "");
    }
    expect_extent(CASES "dropped.dxf", 1, (zp_vec3){-11, -2, 0}, (zp_vec3){9, 4, 0});
}

static void colors_come_from_entity_layer_or_insert(void **state)
{
    (void)state;
    expect_color(CASES "plain.dxf", 0);
    expect_color(CASES "yellow.dxf", 0xffffff00);
    expect_color(write_drawing("", "0 3DFACE 62 30 " TRIANGLE), 0xffff8000);
    expect_color(write_drawing("", "0 3DFACE 62 172 " TRIANGLE), 0xff0000cc);
    expect_color(write_drawing("", "0 3DFACE 62 1 420 66051 440 33554559 " TRIANGLE), 0x7f010203);
    expect_color(write_drawing("0 LAYER 2 L 62 3 " BLOCK_B, "0 INSERT 2 B 8 l 62 1 "), 0xff00ff00);
    expect_color(
        write_drawing("0 BLOCK 2 B 0 3DFACE 62 0 " TRIANGLE "0 ENDBLK ", "0 INSERT 2 B 62 5 "),
        0xff0000ff);
}

static void one_warning_counts_what_is_left_out(void **state)
{
    (void)state;
    expect_extent(write_drawing("0 LAYER 2 off 62 -1 0 LAYER 2 ice 70 1 " BLOCK_B,
                                "0 INSERT 2 B 0 TEXT 0 3DSOLID 0 TEXT 0 POINT 8 off 10 9 "
                                "0 INSERT 2 B 8 ice 0 POINT 60 1 10 9 0 POINT 67 1 10 9 "),
                  1, (zp_vec3){0, 0, 0}, (zp_vec3){1, 1, 0});
    assert_string_equal(load_warnings(),
                        "a.dxf: left out: 2 TEXT, 1 3DSOLID, 3 hidden, 1 in paper space\n");
    zp_scene_destroy(load_file(write_drawing("0 SPATIAL_FILTER " BLOCK_B, "0 INSERT 2 B ")));
    assert_string_equal(load_warnings(), "a.dxf: left out: 1 clipping boundary\n");
}

static void bad_drawings_are_refused(void **state)
{
    (void)state;
    expect_file_refused(write_drawing("0 BLOCK 2 B 0 INSERT 2 B 0 ENDBLK ", "0 INSERT 2 B "),
                        "a.dxf:", "holds itself");
    expect_file_refused(write_drawing(BLOCK_B, "0 INSERT 2 B 70 30000 71 30000 "),
                        "a.dxf:", "limit");
    expect_file_refused(write_drawing("", "0 POINT 10 x "), "a.dxf:14:", "a number");
    expect_file_refused(write_drawing("", "0 POLYLINE 70 64 0 VERTEX 70 128 71 1 "),
                        "a.dxf:", "vertex");
    expect_refused("a.dxf", "0\nSECTION\n", "a.dxf:", "cut short");
    expect_refused("a.dxf", "AutoCAD Binary DXF\r\n", "a.dxf:", "binary");
}

static void rounding_is_scaled_with_a_block(void **state)
{
    (void)state;
    zp_scene *scene = load_file(write_drawing(
        "0 BLOCK 2 B 0 3DFACE 10 1.234 20 2.347 11 5.671 21 2.918 12 3.456 22 7.893 0 ENDBLK ",
        "0 INSERT 2 B 41 10 "));
    assert_near(zp_rounding_along(scene, (uint32_t[]){0, 1, 2}, 3, (zp_vec3){1, 0, 0}), 0.005,
                1e-6);
    zp_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(inserts_place_their_blocks),
        test_in_folder(entities_have_their_shapes),
        test_in_folder(colors_come_from_entity_layer_or_insert),
        test_in_folder(one_warning_counts_what_is_left_out),
        test_in_folder(bad_drawings_are_refused),
        test_in_folder(rounding_is_scaled_with_a_block),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
