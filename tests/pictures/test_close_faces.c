/* Faces that are very close, in files of every precision: which tie, and which do not. */
#include <stdio.h>

#include "core/base/random.h"
#include "core/base/vec.h"
#include "core/scene/scene.h"
#include "support/loading.h"
#include "support/pictures.h"

#define CASES ZP_SOURCE_DIR "/tests/cases/"

/* How an exporter writes numbers, and half the last place of one that is from 1 to 8. */
static const struct notation {
    const char *format; /* NULL: binary floats */
    double error;
} notations[] = {
    {"%.3f", 5e-4}, {"%.4f", 5e-5},  {"%.5f", 5e-6}, {"%.6f", 5e-7}, {"%.7f", 5e-8},
    {"%.8f", 5e-9}, {"%.9f", 5e-10}, {"%.3g", 5e-3}, {"%.4g", 5e-4}, {"%.5g", 5e-5},
    {"%g", 5e-6},   {"%.7g", 5e-7},  {"%.8g", 5e-8}, {"%.8e", 5e-9}, {NULL, 0x1p-22},
};

/* Quads in a frame of their own, whose z is the wall's normal. */
typedef struct model {
    const struct notation *notation;
    zp_transform place;
    bool triangulated;
    struct {
        zp_vec3 corners[4];
        zp_color color;
    } quads[8];
    size_t count;
} model;

static model begin_model(unsigned seed)
{
    zp_random random = {seed};
    const zp_vec3 degrees = zp_random_point(&random, 180);
    /* Every other one is upright, as walls are. */
    const zp_transform turn = zp_transform_rotation_xyz(
        seed / ZP_COUNT_OF(notations) % 2 ? (zp_vec3){90, 0, degrees.z} : degrees);
    const zp_vec3 middle = zp_add((zp_vec3){4.4, 4.4, 4.4}, zp_random_point(&random, 0.3));
    return (model){&notations[seed % ZP_COUNT_OF(notations)],
                   zp_transform_then(turn, zp_transform_translation(middle)),
                   .triangulated = zp_random_below(&random, 2)};
}

/* The most that rounding can change the gap between two parallel faces. */
static double explicable_gap(const model *made)
{
    const zp_vec3 n = zp_transform_direction(&made->place, (zp_vec3){0, 0, 1});
    return 2 * made->notation->error * (fabs(n.x) + fabs(n.y) + fabs(n.z));
}

static void add_quad(model *made, zp_color color, const zp_vec3 corners[4])
{
    for (int i = 0; i < 4; i++)
        made->quads[made->count].corners[i] = zp_transform_point(&made->place, corners[i]);
    made->quads[made->count++].color = color;
}

/* A negative `reach.y` winds it the other way. */
static void add_card(model *made, zp_vec2 reach, double z, zp_color color)
{
    const double x = reach.x, y = reach.y;
    add_quad(made, color, (zp_vec3[]){{-x, -y, z}, {x, -y, z}, {x, y, z}, {-x, y, z}});
}

static void write_vertex(FILE *file, const char *format, zp_vec3 at, zp_color color)
{
    const unsigned char rgb[] = {color >> 16 & 255, color >> 8 & 255, color & 255};
    if (!format) {
        assert_int_equal(fwrite((float[]){(float)at.x, (float)at.y, (float)at.z}, 4, 3, file), 3);
        assert_int_equal(fwrite(rgb, 1, 3, file), 3);
        return;
    }
    fputs("v", file);
    for (int axis = 0; axis < 3; axis++)
        fprintf(file, " %s", describe(format, zp_component(at, axis)));
    fprintf(file, " %d %d %d\n", rgb[0], rgb[1], rgb[2]);
}

static void write_face(FILE *file, const char *format, const unsigned char *corners, int count)
{
    if (format)
        fputs("f", file);
    else
        fputc(count, file);
    for (int i = 0; i < count; i++)
        fprintf(file, format ? " %d" : "%c", corners[i] + (format != NULL));
    fputs(format ? "\n" : "", file);
}

static zp_scene *through_a_file(const model *made)
{
    const char *format = made->notation->format, *name = format ? "model.obj" : "model.ply";
    FILE *file = fopen(name, "wb");
    assert_non_null(file);
    if (!format)
        fprintf(file,
                "ply\nformat binary_little_endian 1.0\nelement vertex %zu\nproperty float x\n"
                "property float y\nproperty float z\nproperty uchar red\nproperty uchar green\n"
                "property uchar blue\nelement face %zu\nproperty list uchar uchar vertex_indices\n"
                "end_header\n",
                4 * made->count, made->count << made->triangulated);
    for (size_t i = 0; i < 4 * made->count; i++)
        write_vertex(file, format, made->quads[i / 4].corners[i % 4], made->quads[i / 4].color);
    for (size_t i = 0; i < 4 * made->count; i += 4) {
        const unsigned char ring[] = {(unsigned char)i, (unsigned char)(i + 1),
                                      (unsigned char)(i + 2), (unsigned char)(i + 3),
                                      (unsigned char)i};
        write_face(file, format, ring, made->triangulated ? 3 : 4);
        if (made->triangulated)
            write_face(file, format, ring + 2, 3);
    }
    assert_int_equal(fclose(file), 0);
    return load_file(name);
}

/* The middle of the wall fills these views: close, far, aslant and parallel. */
static void expect_only_color(const model *made, const zp_scene *scene, double side, zp_color color,
                              unsigned seed)
{
    static const zp_vec3 eyes[] = {{1, 0.3, 3}, {300, 500, 1000}, {4, 1, 2}, {0.3, 1, 3}};
    for (version v = {.scene = scene}; next_version(&v);) {
        for (size_t i = 0; i < ZP_COUNT_OF(eyes); i++) {
            const zp_vec3 eye = {eyes[i].x, eyes[i].y, side * eyes[i].z};
            zp_view_desc view = view_from_eye(24, 24, zp_transform_point(&made->place, eye),
                                              zp_transform_point(&made->place, (zp_vec3){0, 0, 0}),
                                              20 / zp_length(eye));
            if (i == 3)
                view.camera = (zp_camera){view.camera.eye, view.camera.target, .ortho_height = 0.5};
            zp_image *image = picture_of(v.renderer, &view);
            if (count_color(image, color) != pixels_in(&view))
                fail_msg("seed %u, %s, %s, view %zu: only %zu pixels are %08x", seed,
                         made->notation->format ? made->notation->format : "floats", v.name, i,
                         count_color(image, color), color);
            zp_image_destroy(image);
        }
    }
}

static zp_tie_info ties_of(const zp_scene *scene)
{
    zp_tie_info info;
    zp_error error;
    assert_ok(zp_scene_get_ties(scene, &info, &error), error);
    return info;
}

enum { SEEDS = 8 * ZP_COUNT_OF(notations) };

/* The sign comes first in the file, so it would lose a tie. */
static void twice_the_gap_that_rounding_explains_is_real(void **state)
{
    (void)state;
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        model made = begin_model(seed);
        add_card(&made, (zp_vec2){1, seed % 4 ? 0.8 : -0.8}, 2 * explicable_gap(&made), RED);
        add_card(&made, (zp_vec2){2, 1.7}, 0, BLUE);
        zp_scene *scene = through_a_file(&made);
        expect_only_color(&made, scene, 1, RED, seed);
        expect_only_color(&made, scene, -1, BLUE, seed);
        assert_int_equal(ties_of(scene).faces, 0);
        zp_scene_destroy(scene);
    }
}

static void faces_that_were_coplanar_before_rounding_tie(void **state)
{
    (void)state;
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        model made = begin_model(seed);
        add_card(&made, (zp_vec2){2, 1.7}, 0, BLUE);
        add_card(&made, (zp_vec2){2.1, 0.7}, 0, GREEN);
        add_card(&made, (zp_vec2){1, seed % 4 ? 0.8 : -0.8}, 0, RED);
        zp_scene *scene = through_a_file(&made);
        expect_only_color(&made, scene, 1, RED, seed);
        expect_only_color(&made, scene, -1, RED, seed);
        assert_int_equal(ties_of(scene).faces, 3 << made.triangulated);
        assert_near(ties_of(scene).largest_gap, 0, explicable_gap(&made));
        zp_scene_destroy(scene);
    }
}

/* Its two sides get different diagonals, so rounding puts a sliver of space between them. */
static void two_sided_wall_is_no_thin_solid(void **state)
{
    (void)state;
    for (unsigned seed = 0; seed < 2 * ZP_COUNT_OF(notations); seed++) {
        model made = begin_model(seed);
        made.triangulated = true;
        add_card(&made, (zp_vec2){2, 1.7}, 0, BLUE);
        add_card(&made, (zp_vec2){2, -1.7}, 0, BLUE);
        add_card(&made, (zp_vec2){1, 0.8}, 0, RED);
        zp_scene *scene = through_a_file(&made);
        expect_only_color(&made, scene, 1, RED, seed);
        expect_only_color(&made, scene, -1, RED, seed);
        zp_scene_destroy(scene);
    }
}

static void exact_ties_leave_rounded_faces_where_they_are(void **state)
{
    (void)state;
    for (unsigned seed = 0; seed < ZP_COUNT_OF(notations); seed++) {
        model made = begin_model(seed);
        made.triangulated = true;
        add_card(&made, (zp_vec2){2, 1.7}, 0, BLUE);
        add_card(&made, (zp_vec2){1, 0.8}, 0, RED);
        add_card(&made, (zp_vec2){1, 0.8}, 0, GREEN);
        zp_scene *scene = through_a_file(&made);
        zp_scene_set_ties(scene, (zp_ties)7); /* no such rule, so the default */
        assert_int_equal(ties_of(scene).faces, 6);
        zp_scene_set_ties(scene, ZP_TIES_EXACT);
        assert_int_equal(ties_of(scene).faces, 4);
        assert_near(ties_of(scene).largest_gap, 0, 1e-14);
        const zp_view_desc view =
            view_from_eye(48, 48, zp_transform_point(&made.place, (zp_vec3){1, 0.5, 3}),
                          zp_transform_point(&made.place, (zp_vec3){0, 0, 0}), 45);
        if (made.notation->error > 1e-8) /* the ray caster has a tolerance too */
            expect_nearest_polygons(scene, &view, describe("seed %u", seed));
        zp_scene_destroy(scene);
    }
}

/* As thin as its file can write it: rounding could explain the whole gap. */
static void thin_solid_is_right_from_both_sides(void **state)
{
    (void)state;
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        model made = begin_model(seed);
        made.triangulated = false;
        const double x = 2, y = 1.7, z = 0.95 * explicable_gap(&made);
        add_card(&made, (zp_vec2){x, y}, z, RED);
        add_card(&made, (zp_vec2){x, -y}, 0, BLUE);
        for (int side = -1; side <= 1; side += 2) {
            const double a = side * x, b = side * y;
            add_quad(&made, GREY, (zp_vec3[]){{a, -b, 0}, {a, b, 0}, {a, b, z}, {a, -b, z}});
            add_quad(&made, GREY, (zp_vec3[]){{a, b, 0}, {-a, b, 0}, {-a, b, z}, {a, b, z}});
        }
        zp_scene *scene = through_a_file(&made);
        expect_only_color(&made, scene, 1, RED, seed);
        expect_only_color(&made, scene, -1, BLUE, seed);
        zp_scene_destroy(scene);
    }
}

static void close_panes_are_blended_in_order(void **state)
{
    (void)state;
    for (unsigned seed = 0; seed < 20; seed++) {
        model made = begin_model(seed);
        add_card(&made, (zp_vec2){1, 0.8}, 2e-9, 0x80ff0000);
        add_card(&made, (zp_vec2){1.3, 1}, 1e-9, 0x8000ff00);
        add_card(&made, (zp_vec2){2, 1.7}, -1e-9, 0x80000000);
        add_card(&made, (zp_vec2){2, 1.7}, 0, BLUE);
        zp_scene *scene = stage_empty();
        for (size_t i = 0; i < made.count; i++)
            stage_rounded(scene, made.quads[i].corners, 4, (zp_rounding){0}, made.quads[i].color);
        expect_only_color(&made, scene, 1, 0xff80403f, seed);
        zp_scene_destroy(scene);
    }
}

/* In each, the red face is in front, and comes before what it hides. */
static void small_gaps_in_real_files_are_kept(void **state)
{
    (void)state;
    static const struct {
        const char *file;
        zp_camera camera;
        size_t least_red;
    } cases[] = {
        {CASES "sign.json", .least_red = 4000},
        {CASES "sheet.obj", .least_red = 8000},
        {CASES "carpet.obj", .least_red = 1200},
        {CASES "panel.obj", .least_red = 200},
        {CASES "satellite.obj", {{8, -6771020, 6}, {0, -6771000, 0}, .fov = 40}, 1500},
    };
    for (size_t i = 0; i < ZP_COUNT_OF(cases); i++) {
        zp_scene *scene = load_file(cases[i].file);
        zp_view_desc view = {320, 180, 1, cases[i].camera, .light.mode = ZP_UNLIT};
        view.camera.up = (zp_vec3){0, 0, 1};
        expect_nearest_polygons(scene, &view, cases[i].file);
        for (version v = {.scene = scene}; next_version(&v);) {
            zp_image *image = picture_of(v.renderer, &view);
            if (count_color(image, RED) < cases[i].least_red || wrong_pixels_of(v.renderer, &view))
                fail_msg("%s, %s: %zu red pixels, %zu wrong", cases[i].file, v.name,
                         count_color(image, RED), wrong_pixels_of(v.renderer, &view));
            zp_image_destroy(image);
        }
        zp_scene_destroy(scene);
    }
}

static void painter_is_not_blamed_for_a_thin_sheet(void **state)
{
    (void)state;
    zp_scene *scene = load_file(CASES "sheet.obj");
    zp_renderer *painter = renderer_for(scene, "painter", false);
    assert_int_equal(wrong_pixels_of(painter, &(zp_view_desc){320, 180, .camera.up = {0, 0, 1}}),
                     0);
    zp_renderer_destroy(painter);
    zp_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(twice_the_gap_that_rounding_explains_is_real),
        test_in_folder(faces_that_were_coplanar_before_rounding_tie),
        test_in_folder(two_sided_wall_is_no_thin_solid),
        test_in_folder(exact_ties_leave_rounded_faces_where_they_are),
        test_in_folder(thin_solid_is_right_from_both_sides),
        cmocka_unit_test(close_panes_are_blended_in_order),
        cmocka_unit_test(small_gaps_in_real_files_are_kept),
        cmocka_unit_test(painter_is_not_blamed_for_a_thin_sheet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
