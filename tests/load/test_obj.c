#include <stb_image_write.h>
#include <string.h>
#include <sys/stat.h>

#include "core/scene/scene.h"
#include "support/loading.h"
#include "support/shell.h"

#define CORNERS "v 0 0 0\nv 1 0 0\nv 0 1 0\n"

static void the_hut_has_all_its_parts(void **state)
{
    (void)state;
    zp_scene *scene = load_file(SAMPLES "hut.obj");
    assert_string_equal(load_warnings(), "");
    expect_counts(scene, 3, 5, 2, 1);
    expect_bounds(scene, (zp_vec3){0, 0, -2}, (zp_vec3){2, 2.5, 0});
    assert_string_equal(zp_scene_get_object(scene, 0).name, "walls");
    assert_string_equal(zp_scene_get_object(scene, 1).name, "back wall");
    assert_int_equal(zp_scene_get_polygon(scene, 0).line, 17);

    assert_int_equal(face_color(scene, 0), 0xffcc3333);
    assert_true(scene->polygons.items[0].flags & ZP_POLYGON_TEXTURED);
    assert_int_equal(scene->textures.items[0].image->pixels[0], 0xff7a3030);
    float widest = 0;
    for (size_t i = 0; i < 9; i++)
        widest = fmaxf(widest, scene->corner_uvs.items[i].x);
    assert_near(widest, 2, 0);

    assert_int_equal(corner_color(scene, 3, 1), GREEN);
    assert_true(scene->polygons.items[3].flags & ZP_POLYGON_SMOOTH);
    assert_int_equal(face_color(scene, 2), 0x663366ff);
    assert_int_equal(scene->marks.items[0].color, 0x663366ff);
    zp_scene_destroy(scene);
}

static void exporters_habits_change_nothing(void **state)
{
    (void)state;
    static const char *const spellings[] = {
        "v\t0 0 0 1\r\nv  1. 0 -0 1\r\n v .0 1e0 0 1 # top\r\nf 1 2 3",
        CORNERS "f -3 -2 -1\nv 9 9 9\n",
        CORNERS "vt 0\nvt nan nan\nvn -nan(ind) 0 0\nf 1/1/1 2/2/1 3/1/1\n",
        CORNERS "f 1/7/7 2// 3/\n",
        "# C:\\models\\\nv 0 \\\n 0 0\nv 1 0 0\nv 0 1 0\nf 1\\\n2 \\\r\n3 1\n",
        CORNERS "g\nusemtl (null)\nvp 0\nf 1 2 3\n",
    };
    zp_scene *clean = load_text("clean.obj", CORNERS "f 1 2 3\n");
    for (size_t i = 0; i < ZP_COUNT_OF(spellings); i++) {
        expect_same_polygons(load_text("a.OBJ", spellings[i]), clean, spellings[i]);
        assert_string_equal(load_warnings(), "");
    }
    zp_scene_destroy(clean);
}

static zp_color color_under(const char *material)
{
    write_formatted("a.mtl", "newmtl other\nnewmtl it\n%s\n", material);
    zp_scene *scene = load_text("a.obj", "usemtl it\nmtllib a.mtl\n" CORNERS "f 1 2 3\n");
    const zp_color color = face_color(scene, 0);
    zp_scene_destroy(scene);
    return color;
}

static void materials_give_color_and_opacity(void **state)
{
    (void)state;
    assert_int_equal(color_under("Kd 0.2"), 0xff333333);
    assert_int_equal(color_under("Kd 255 128 0"), 0xffff8000);
    assert_int_equal(color_under("Kd 1 0 0\nTr 0.2"), 0xccff0000);
    assert_int_equal(color_under("Kd 1 0 0\nd 0.2\nTr 0.6"), 0x33ff0000);
    assert_int_equal(color_under("Tr 0.6\nd -halo 0.2\nKd 1 0 0"), 0x33ff0000);
    assert_int_equal(color_under("Kd 1 0 0\nd 0"), 0x00ff0000);
    assert_contains(load_warnings(), "will not show");
}

static void a_model_that_is_wholly_clear_is_drawn_opaque(void **state)
{
    (void)state;
    folder_write("a.mtl", "newmtl it\nKd 1 0 0\nd 0\n");
    zp_scene *scene = load_text("a.obj", "mtllib a.mtl\nusemtl it\n" CORNERS "f 1 2 3\n");
    assert_int_equal(face_color(scene, 0), RED);
    assert_contains(load_warnings(), "wholly transparent");
    zp_scene_destroy(scene);
}

static void libraries_and_textures_are_found_as_exporters_name_them(void **state)
{
    (void)state;
    static const char *const names[] = {"my art/a b.mtl", "none.mtl my\\ art/a\\ b.mtl",
                                        "\"my art/a b.mtl\"", "C:\\Users\\my art\\a b.mtl"};
    assert_int_equal(mkdir("my art", 0700), 0);
    folder_write("my art/a b.mtl", "newmtl it\nKd 0 0 0\nmap_Kd -o 1 1 -bm 2 2 tone.ppm\n");
    folder_write("my art/2 tone.ppm", "P6 1 1 255\nabc");
    for (size_t i = 0; i < ZP_COUNT_OF(names); i++) {
        write_formatted("a.obj", "mtllib %s\nusemtl it\n" CORNERS "vt 0 0\nf 1/1 2/1 3/1\n",
                        names[i]);
        zp_scene *scene = load_file("a.obj");
        assert_string_equal(load_warnings(), "");
        assert_int_equal(zp_scene_get_info(scene).textures, 1);
        assert_int_equal(face_color(scene, 0), WHITE);
        zp_scene_destroy(scene);
    }
}

static void what_is_missing_is_a_warning(void **state)
{
    (void)state;
    zp_scene_destroy(load_text("a.obj", "mtllib gone.mtl\nusemtl it\n" CORNERS "f 1 2 3\n"));
    assert_contains(load_warnings(), "a.obj:1: material library \"gone.mtl\" is missing");
    assert_int_equal(color_under("Kd 1 0 0\nmap_Kd gone.png"), RED);
    assert_contains(load_warnings(), "\"gone.png\" is missing");
    assert_int_equal(color_under("Kd 1 0 0\nmap_Kd a.mtl"), RED);
    assert_contains(load_warnings(), "is not a PNG");
    zp_scene_destroy(load_text("a.obj", CORNERS "f 1 2 3\nsurf 0 1 0 1 1 2 3\n"));
    assert_contains(load_warnings(), "free-form");
}

static void vertices_alone_are_a_point_cloud(void **state)
{
    (void)state;
    zp_scene *scene = load_text("a.obj", "v 0 0 0 1 1 1\nv 1 2 3 0 0 255\n");
    expect_counts(scene, 0, 0, 0, 2);
    assert_int_equal(scene->marks.items[0].color, 0xff010101);
    assert_int_equal(scene->marks.items[1].color, BLUE);
    zp_scene_destroy(scene);
}

static void the_way_up_follows_from_where_a_model_lies(void **state)
{
    (void)state;
    static const struct {
        const char *vertices;
        double z_up;
    } cases[] = {{"v -1 0 -1\nv 1 0 1\nv 0 2 0", 0},
                 {"v -1 -1 0\nv 1 1 0\nv 0 0 2", 1},
                 {"v 500000.001 5400000 9\nv 500010 5400000 9\nv 500005 5400010 19", 1}};
    for (size_t i = 0; i < ZP_COUNT_OF(cases); i++) {
        write_formatted("a.obj", "%s\nf 1 2 3\n", cases[i].vertices);
        zp_scene *scene = load_file("a.obj");
        assert_near(scene->hints.camera.up.z, cases[i].z_up, 0);
        assert_near(zp_scene_get_info(scene).bounds.min.x, i == 2 ? 500000.001 : -1, 0);
        zp_scene_destroy(scene);
    }
}

static void names_become_valid_text(void **state)
{
    (void)state;
    zp_scene *scene = load_text("a.obj", CORNERS "o T\xc3\xbcr\nf 1 2 3\no T\xfcr\x1b\nf 1 2 3\n");
    assert_string_equal(zp_scene_get_object(scene, 0).name, "T\xc3\xbcr");
    assert_string_equal(zp_scene_get_object(scene, 1).name, "T?r?");
    zp_scene_destroy(scene);
}

static void faults_are_named_with_their_line(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {CORNERS "f 1 2 4\n", "a.obj:4:", "no vertex 4"},
        {CORNERS "f 0 1 2\n", "a.obj:4:", "no vertex 0"},
        {CORNERS "f -4 1 2\n", "a.obj:4:", "no vertex -4"},
        {CORNERS "f 1 2 4294967299\n", "a.obj:4:", "no vertex 4294967299"},
        {CORNERS "vn 0 0 1\nf 1//1 2//1 3//2\n", "a.obj:5:", "no normal 2"},
        {CORNERS "f 1 2", "a.obj:4:", "at least 3"},
        {CORNERS "f 1 2 3.5\n", "a.obj:4:", "\"3.5\""},
        {CORNERS "f 1 2 \\", "a.obj:4:", "backslash"},
        {"v 0 0\n", "a.obj:1:", "three coordinates"},
        {"v 0 none 0\n", "a.obj:1:", "not a number"},
        {"v 0,5 1 0\n", "a.obj:1:", "\"0,5\""},
        {CORNERS "v 1 1 0.2", "a.obj:4:", "cut short"},
        {"# nothing\n", "a.obj: ", "nothing to draw"},
    };
    for (size_t i = 0; i < ZP_COUNT_OF(cases); i++)
        expect_refused("a.obj", cases[i][0], cases[i][1], cases[i][2]);
}

#define CASES ZP_SOURCE_DIR "/tests/cases/formats/"

static void a_missing_sample_leaves_a_gap(void **state)
{
    (void)state;
    zp_scene *scene = load_file(CASES "nan-grid.obj");
    expect_counts(scene, 12, 24, 0, 0);
    expect_bounds(scene, (zp_vec3){0, 0, 0}, (zp_vec3){4, 4, 0.8});
    assert_non_null(
        strstr(load_warnings(), "1 vertex with a coordinate that is not a number, and 4 faces"));
    zp_scene_destroy(scene);

    scene = load_text("a.obj", CORNERS "v nan 0 0\nl 1 2 4 3 1 4 2\np 4 -2\n");
    expect_counts(scene, 0, 0, 2, 1);
    zp_scene_destroy(scene);
}

static uint32_t texel(const zp_scene *scene, int x, int y)
{
    const zp_image *image = scene->textures.items[0].image;
    return image->pixels[(size_t)y * image->stride + (size_t)x];
}

/* Two faces, each with a material of its own that has these statements. */
static zp_scene *load_with_material(const char *statements)
{
    write_formatted("a.mtl", "newmtl a\n%s\nnewmtl b\n%s\n", statements, statements);
    return load_text("a.obj", "mtllib a.mtl\n" CORNERS "vt 0 0\nusemtl a\nf 1/1 2/1 3/1\n"
                              "usemtl b\nf 3/1 2/1 1/1\n");
}

static void an_opacity_map_cuts_holes(void **state)
{
    (void)state;
    zp_scene *scene = load_file(CASES "map_d.obj");
    assert_int_equal(face_color(scene, 0), RED);
    assert_true(scene->polygons.items[0].flags & ZP_POLYGON_TRANSLUCENT);
    assert_int_equal(texel(scene, 31, 9), WHITE);
    assert_int_equal(texel(scene, 32, 9), 0);
    zp_scene_destroy(scene);

    /* Blue, green, red and alpha: a clear red pixel and a solid black one. */
    static const unsigned char tga[] = {0, 0, 2,   [12] = 2, 0, 1, 0, 32, 8,
                                        0, 0, 255, 0,        0, 0, 0, 255};
    write_bytes("alpha.tga", tga, sizeof tga);
    write_bytes("blue.ppm", "P6 1 1 255\n\0\0\xff", 14);
    write_bytes("mask.ppm", "P6 2 1 255\n\x80\x80\x80\xff\0\0", 17);
    static const struct {
        const char *statements, *warning;
        uint32_t left, right;
    } cases[] = {
        {"map_Kd blue.ppm\nmap_d mask.ppm", "", 0x80000080, 0x4c00004c},
        {"map_Kd blue.ppm\nmap_d -imfchan r mask.ppm", "", 0x80000080, BLUE},
        {"map_Kd blue.ppm\nmap_d alpha.tga", "", 0, BLUE},
        {"map_Kd mask.ppm\nmap_d mask.ppm", "", 0xff808080, RED},
        {"map_Kd mask.ppm\nmap_d gone.png", "\"gone.png\" is missing", 0xff808080, RED},
        {"map_Kd blue.ppm\nmap_d -s 2 2 alpha.tga", "placed as map_Kd", 0, BLUE},
        {"map_Kd -mm 0 1 mask.ppm\ndisp blue.ppm", "\"disp\" is not read", 0xff808080, RED},
        {"map_Kd -mm 0 2 mask.ppm", "\"-mm\" is not read", 0xff808080, RED},
    };
    for (size_t i = 0; i < ZP_COUNT_OF(cases); i++) {
        scene = load_with_material(cases[i].statements);
        assert_int_equal(zp_scene_get_info(scene).textures, 1);
        assert_int_equal(face_color(scene, 1), WHITE);
        assert_int_equal(texel(scene, 0, 0), cases[i].left);
        assert_int_equal(texel(scene, 1, 0), cases[i].right);
        assert_non_null(strstr(load_warnings(), cases[i].warning));
        assert_int_equal(*load_warnings() == '\0', *cases[i].warning == '\0');
        zp_scene_destroy(scene);
    }
}

static void a_texture_may_be_clamped(void **state)
{
    (void)state;
    zp_scene *scene = load_file(CASES "map_clamp.obj");
    assert_int_equal(scene->textures.items[0].sampler.wrap_u, ZP_WRAP_CLAMP);
    assert_int_equal(scene->textures.items[0].sampler.wrap_v, ZP_WRAP_CLAMP);
    zp_scene_destroy(scene);

    folder_write("a.ppm", "P6 1 1 255\nabc");
    scene = load_with_material("map_Kd -clamp off a.ppm");
    assert_int_equal(scene->textures.items[0].sampler.wrap_u, ZP_WRAP_REPEAT);
    zp_scene_destroy(scene);
}

static void a_tga_with_no_alpha_bits_is_opaque(void **state)
{
    (void)state;
    zp_scene *scene = load_file(CASES "tga_no_alpha_bits.obj");
    assert_int_equal(texel(scene, 3, 3), RED);
    zp_scene_destroy(scene);
}

static void files_are_found_in_any_letter_case(void **state)
{
    (void)state;
    zp_scene *scene = load_file(CASES "case_texture.obj");
    assert_int_equal(texel(scene, 0, 0), RED);
    zp_scene_destroy(scene);

    assert_int_equal(mkdir("Maps", 0700), 0);
    folder_write("Maps/Wood.ppm", "P6 1 1 255\nabc");
    scene = load_with_material("map_Kd C:\\ART\\MAPS\\wood.PPM");
    assert_string_equal(load_warnings(), "");
    assert_int_equal(texel(scene, 0, 0), 0xff616263);
    zp_scene_destroy(scene);
}

static void long_names_keep_their_letters(void **state)
{
    (void)state;
    zp_scene *scene = load_file(CASES "long_name.obj");
    const char *name = zp_scene_get_object(scene, 0).name;
    assert_true(strlen(name) > 256);
    assert_null(strchr(name, '?'));
    write_formatted("a.obj", "v 0 0 a%s\n", name);
    zp_scene_destroy(scene);
    expect_file_refused("a.obj", "a.obj:1:", "\xe5\xbb\xba\" is not a number");
}

static void a_texture_that_is_cut_short_is_not_drawn_in_part(void **state)
{
    (void)state;
    uint8_t noise[3 * 64 * 64];
    for (size_t i = 0; i < sizeof noise; i++)
        noise[i] = (uint8_t)(i * i / 7);
    assert_true(stbi_write_jpg("whole.jpg", 64, 64, 3, noise, 90));
    assert_true(stbi_write_bmp("whole.bmp", 64, 64, 3, noise));
    shell_ok("for kind in jpg bmp; do head -c 2000 whole.$kind >short.$kind; done; "
             "cat whole.jpg whole.bmp >trailer.jpg");
    static const char *const names[] = {"whole.jpg", "whole.bmp", "trailer.jpg", "short.jpg",
                                        "short.bmp"};
    for (size_t i = 0; i < ZP_COUNT_OF(names); i++) {
        const bool is_short = strstr(names[i], "short") != NULL;
        write_formatted("a.mtl", "newmtl it\nmap_Kd %s\n", names[i]);
        zp_scene *scene =
            load_text("a.obj", "mtllib a.mtl\nusemtl it\nvt 0 0\n" CORNERS "f 1/1 2/1 3/1\n");
        assert_int_equal(scene->textures.count, !is_short);
        assert_int_equal(strstr(load_warnings(), "is damaged") != NULL, is_short);
        zp_scene_destroy(scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hut_has_all_its_parts),
        test_in_folder(exporters_habits_change_nothing),
        test_in_folder(materials_give_color_and_opacity),
        test_in_folder(a_model_that_is_wholly_clear_is_drawn_opaque),
        test_in_folder(libraries_and_textures_are_found_as_exporters_name_them),
        test_in_folder(what_is_missing_is_a_warning),
        test_in_folder(vertices_alone_are_a_point_cloud),
        test_in_folder(the_way_up_follows_from_where_a_model_lies),
        test_in_folder(names_become_valid_text),
        test_in_folder(faults_are_named_with_their_line),
        test_in_folder(a_missing_sample_leaves_a_gap),
        test_in_folder(an_opacity_map_cuts_holes),
        test_in_folder(a_texture_may_be_clamped),
        test_in_folder(a_tga_with_no_alpha_bits_is_opaque),
        test_in_folder(a_texture_that_is_cut_short_is_not_drawn_in_part),
        test_in_folder(files_are_found_in_any_letter_case),
        test_in_folder(long_names_keep_their_letters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
