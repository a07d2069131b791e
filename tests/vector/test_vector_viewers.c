/* Vector files, as librsvg, Poppler and Ghostscript show them. */
#include <math.h>

#include "support/drawings.h"

static void enlarged_faces_match_the_zbuffer(void **state)
{
    (void)state;
    static const char *const sources[] = {"demo:spheres:2000", "demo:soup:300", "demo:city:1000",
                                          "demo:layers:40",    "demo:decal",    "demo:textured"};
    const zp_view_desc view = {.width = 240, .height = 180};
    for (size_t i = 0; i < ZP_COUNT_OF(sources); i++) {
        zp_scene *scene = stage_source(sources[i]);
        const reference expected = reference_for(scene, view, 3);
        for (viewer which = 0; which < EPS_VIEWER + (i == 0); which++) {
            save_for_viewer(scene, &view, which);
            zp_image *image = seen_in_viewer(which, 3);
            const double share = share_wrong(&expected, image);
            if (share >= 0.001)
                fail_msg("%s, %s: %.3f%% wrong", sources[i], viewer_file(which), 100 * share);
            zp_image_destroy(image);
        }
        reference_free(&expected);
        zp_scene_destroy(scene);
    }
}

static zp_vec3 on_wave(int x, int y, int count)
{
    const double u = 2.0 * x / count - 1, v = 2.0 * y / count - 1;
    return (zp_vec3){u, v, 0.2 * sin(4 * u) * cos(3 * v)};
}

/* Its blacks differ, so that the faces cannot simply merge. */
static zp_scene *dark_wave(int count, uint32_t shades)
{
    zp_scene *scene = stage_empty();
    for (int y = 0; y < count; y++)
        for (int x = 0; x < count; x++)
            STAGE_POLYGON(scene, BLACK + 0x010101 * ((uint32_t)(3 * x + y) % shades),
                          on_wave(x, y, count), on_wave(x + 1, y, count),
                          on_wave(x + 1, y + 1, count), on_wave(x, y + 1, count));
    return scene;
}

static void a_dark_open_mesh_does_not_leak(void **state)
{
    (void)state;
    const zp_view_desc view = view_from_top(200, 200, 2.5); /* the mesh is 160 pixels a side */
    const struct {
        int count;
        uint32_t shades;
    } meshes[] = {{30, 1}, {7, 5}, {90, 5}, {23, 41}};
    for (size_t i = 0; i < ZP_COUNT_OF(meshes); i++) {
        zp_scene *scene = dark_wave(meshes[i].count, meshes[i].shades);
        for (viewer which = 0; which <= PDF_VIEWER; which++) {
            save_for_viewer(scene, &view, which);
            zp_image *image = seen_in_viewer(which, 1);
            size_t leaks = 0;
            for (int y = 21; y < 179; y++)
                for (int x = 21; x < 179; x++)
                    leaks +=
                        color_distance(pixel_at(image, x, y), BLACK) > (int)meshes[i].shades + 4;
            if (leaks >= 158 * 158 / 1000)
                fail_msg("mesh %zu, %s: %zu pixels leak", i, viewer_file(which), leaks);
            expect_color(image, 18, 100, WHITE, 0, "outside");
            zp_image_destroy(image);
        }
        zp_scene_destroy(scene);
    }
}

static void expect_seamless_sphere(zp_color color, zp_color background)
{
    zp_scene *scene = stage_empty();
    stage_sphere(scene, 20, 10, color);
    zp_view_desc view = {.width = 200, .height = 200, .shading = ZP_SHADING_GOURAUD};
    zp_renderer *renderer = renderer_for(scene, "zbuffer", false);
    zp_image *expected = picture_of(renderer, &view);
    view.background = background;
    for (viewer which = 0; which <= PDF_VIEWER; which++) {
        save_for_viewer(scene, &view, which);
        zp_image *image = seen_in_viewer(which, 1);
        /* A steep gradient may be 6 out before the two pictures are rounded. */
        for (int y = 50; y < 150; y++)
            for (int x = 50; x < 150; x++)
                expect_color(image, x, y, pixel_at(expected, x, y), 7, viewer_file(which));
        zp_image_destroy(image);
    }
    zp_image_destroy(expected);
    zp_renderer_destroy(renderer);
    zp_scene_destroy(scene);
}

static void smooth_shading_shows_no_seams(void **state)
{
    (void)state;
    expect_seamless_sphere(0xff204080, WHITE);
    expect_seamless_sphere(0x80204080, WHITE);

    allow_svg_group_leaks(true);
    expect_seamless_sphere(0x80204080, ZP_TRANSPARENT);
    allow_svg_group_leaks(false);
}

static void a_square_cut_along_its_diagonal_is_uniform(void **state)
{
    (void)state;
    for (int kind = 0; kind < 3; kind++) {
        const zp_color color = kind == 0 ? BLACK : 0x80000000;
        zp_scene *scene = stage_empty();
        STAGE_POLYGON(scene, color, {-1, -1, 0}, {1, -1, 0}, {1, 1, 0});
        STAGE_POLYGON(scene, color, {-1, -1, 0}, {1, 1, 0}, {-1, 1, 0});
        zp_view_desc view = view_from_top(50, 50, 2.5);
        view.background = kind == 2 ? ZP_TRANSPARENT : WHITE;
        for (viewer which = 0; which < VIEWER_COUNT; which++) {
            save_for_viewer(scene, &view, which);
            zp_image *image = seen_in_viewer(which, 1);
            for (int y = 6; y < 44; y++)
                for (int x = 6; x < 44; x++)
                    expect_color(image, x, y, kind == 0 ? BLACK : 0xff7f7f7f, kind > 0,
                                 viewer_file(which));
            zp_image_destroy(image);
        }
        zp_scene_destroy(scene);
    }
}

static void assert_holds_no_image(viewer which)
{
    static const char *const marks[] = {"<image", "/Image", "/ImageType"};
    assert_int_equal(count_in_file(viewer_file(which), marks[which]), 0);
}

static void three_corner_colors_stay_vectors(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_face(scene, (zp_vec3[]){{-1, -0.6, 0}, {1, -0.6, 0}, {0, 1.2, 0}}, 3,
               (zp_face_desc){.colors = (zp_color[]){RED, GREEN, BLUE}});
    const zp_view_desc view = view_from_top(200, 200, 2.5);
    const reference expected = reference_for(scene, view, 3);
    for (viewer which = 0; which < VIEWER_COUNT; which++) {
        save_for_viewer(scene, &view, which);
        assert_holds_no_image(which);
        zp_image *image = seen_in_viewer(which, 3);
        expect_color(image, 300, 300, 0xff555555, 6, viewer_file(which));
        assert_near(share_wrong(&expected, image), 0, 0.001);
        zp_image_destroy(image);
    }
    reference_free(&expected);
    zp_scene_destroy(scene);
}

static void crossing_glass_blends_in_the_right_order(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_ramp(scene, (zp_vec2){2, 1}, 0.5, 0x80ff0000);
    stage_ramp(scene, (zp_vec2){2, 1}, -0.5, 0x800000ff);
    stage_line(scene, (zp_vec3[]){{-2, 0.5, -3}, {2, 0.5, -3}}, 2, 0x80000000, 6);
    const zp_view_desc view = view_from_top(100, 50, 2.5);
    for (viewer which = 0; which < VIEWER_COUNT; which++) {
        save_for_viewer(scene, &view, which);
        assert_holds_no_image(which);
        zp_image *image = seen_in_viewer(which, 1);
        expect_color(image, 70, 30, 0xffbf4080, 2, viewer_file(which));
        expect_color(image, 30, 30, 0xff8040bf, 2, viewer_file(which));
        expect_color(image, 70, 15, 0xff9f2060, 2, viewer_file(which));
        zp_image_destroy(image);
    }
    zp_scene_destroy(scene);
}

static void points_are_round_dots(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    const uint32_t first = stage_vertices(scene, (zp_vec3[]){{-0.5, 0, 0}, {0.5, 0, 0}}, 2);
    zp_error error;
    for (uint32_t i = 0; i < 2; i++)
        assert_ok(zp_scene_add_point(scene, first + i, BLUE, 20, &error), error);
    const zp_view_desc view = view_from_top(60, 60, 2);
    for (viewer which = 0; which < VIEWER_COUNT; which++) {
        save_for_viewer(scene, &view, which);
        zp_image *image = seen_in_viewer(which, 3);
        assert_near((double)count_color(image, BLUE), 2 * M_PI * 30 * 30, 300);
        zp_image_destroy(image);
    }
    zp_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(enlarged_faces_match_the_zbuffer),
        test_in_folder(a_dark_open_mesh_does_not_leak),
        test_in_folder(smooth_shading_shows_no_seams),
        test_in_folder(a_square_cut_along_its_diagonal_is_uniform),
        test_in_folder(three_corner_colors_stay_vectors),
        test_in_folder(points_are_round_dots),
        test_in_folder(crossing_glass_blends_in_the_right_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
