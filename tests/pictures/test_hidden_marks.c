/* Lines, points, labels and edges are hidden by what is in front, and by nothing else. */
#include "core/base/random.h"
#include "support/pictures.h"

static void planet_hides_the_far_arc_of_its_ring(void **state)
{
    (void)state;
    zp_vec3 ring[361]; /* by degrees from the point farthest from the eye */
    for (int i = 0; i <= 360; i++)
        ring[i] = (zp_vec3){1.5 * sin(zp_radians(i % 360)), 1.5 * cos(zp_radians(i % 360)), 0};
    zp_scene *scene = stage_empty();
    stage_line(scene, ring, 361, RED, 3);
    stage_sphere(scene, 48, 24, BLUE);

    const zp_vec3 eye = {0, -10 * cos(zp_radians(20)), 10 * sin(zp_radians(20))};
    zp_view_desc view = view_from_eye(320, 240, eye, (zp_vec3){0, 0, 0}, 0);
    view.camera.ortho_height = 2.4;
    ray_caster *caster = ray_caster_create(scene, &view);
    for (version v = {.scene = scene}; next_version(&v);) {
        zp_image *image = picture_of(v.renderer, &view);
        for (int i = 0; i < 360; i++) {
            const zp_vec2 at = ray_caster_project(caster, ring[i]);
            const double past_the_limb = ZP_MIN(i, 360 - i) - 75 / 2.0;
            if (fabs(past_the_limb) > 1)
                expect_color(image, at.x, at.y, past_the_limb > 0 ? RED : BLUE, 0, v.name);
        }
        zp_image_destroy(image);
    }
    ray_caster_destroy(caster);
    zp_scene_destroy(scene);
}

static double distance_to_segment(zp_vec2 point, zp_vec2 from, zp_vec2 to)
{
    const zp_vec3 along = {to.x - from.x, to.y - from.y, 0};
    const zp_vec3 offset = {point.x - from.x, point.y - from.y, 0};
    const double t = zp_dot(offset, along) / zp_dot(along, along);
    return zp_length(zp_add_scaled(offset, along, -ZP_CLAMP(t, 0, 1)));
}

/* Pixels within the line's width are red, but for its ends, and no others are. */
static void expect_whole_line(const zp_image *image, zp_vec2 from, zp_vec2 to, double width,
                              const char *who)
{
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++) {
            const zp_vec2 at = {x + 0.5, y + 0.5};
            const double outside = distance_to_segment(at, from, to) - width / 2;
            const bool at_an_end = hypot(at.x - from.x, at.y - from.y) < width ||
                                   hypot(at.x - to.x, at.y - to.y) < width;
            if (!at_an_end && fabs(outside) > 0.02 &&
                (outside < 0) != (pixel_at(image, x, y) == RED))
                fail_msg("%s: pixel %d,%d is %08x", who, x, y, pixel_at(image, x, y));
        }
}

static const zp_vec3 line_up_the_ramp[] = {{-2, 0, -1}, {2, 0, 1}};

/* The marks come first, so that winning ties is not enough. */
static zp_scene *marks_on_a_ramp(zp_color point_color)
{
    zp_scene *scene = stage_empty();
    stage_line(scene, line_up_the_ramp, 2, RED, 3);
    zp_error error;
    const uint32_t origin = stage_vertices(scene, &(zp_vec3){0, 0, 0}, 1);
    if (point_color)
        assert_ok(zp_scene_add_point(scene, origin, point_color, 12, &error), error);
    stage_ramp(scene, (zp_vec2){2, 2}, 0.5, GREY);
    return scene;
}

static void line_on_a_surface_is_unbroken_from_any_side(void **state)
{
    (void)state;
    zp_scene *scene = marks_on_a_ramp(0);
    zp_random random = {1};
    for (int i = 0; i < 8; i++) {
        const zp_vec3 eye = i ? zp_scale(zp_random_direction(&random), 9) : (zp_vec3){4, -5, 6};
        const zp_view_desc view = view_from_eye(160, 120, eye, (zp_vec3){0, 0, 0}, 35);
        ray_caster *caster = ray_caster_create(scene, &view);
        for (version v = {.scene = scene}; next_version(&v);) {
            zp_image *image = picture_of(v.renderer, &view);
            expect_whole_line(image, ray_caster_project(caster, line_up_the_ramp[0]),
                              ray_caster_project(caster, line_up_the_ramp[1]), 3,
                              describe("view %d, %s", i, v.name));
            zp_image_destroy(image);
        }
        ray_caster_destroy(caster);
    }
    zp_scene_destroy(scene);
}

static void point_on_a_surface_is_whole(void **state)
{
    (void)state;
    zp_scene *scene = marks_on_a_ramp(BLUE);
    const zp_view_desc view = view_from_eye(160, 120, (zp_vec3){4, -5, 6}, (zp_vec3){0, 0, 0}, 35);
    for (version v = {.scene = scene}; next_version(&v);) {
        zp_image *image = picture_of(v.renderer, &view);
        for (int y = 50; y < 70; y++)
            for (int x = 70; x < 90; x++)
                if (hypot(x + 0.5 - 80, y + 0.5 - 60) < 5.7 && pixel_at(image, x, y) != RED)
                    expect_color(image, x, y, BLUE, 0, v.name);
        assert_in_range(count_color(image, BLUE), 70, 120);
        zp_image_destroy(image);
    }
    zp_scene_destroy(scene);
}

/* Each lies in one row or column of tiles, and is wide enough to spill into the next. */
static void wide_lines_are_not_cut_at_the_borders_of_tiles(void **state)
{
    (void)state;
    static const zp_vec2 ends[][2] = {
        {{10, 62.2}, {250, 62.9}}, {{10, 129.3}, {250, 130.1}}, {{126.7, 9}, {126.2, 190}},
        {{65.2, 9}, {65.9, 190}},  {{-20, -2.2}, {300, -1.6}},  {{-30, 210}, {290, -15}},
    };
    zp_view_desc view = view_from_top(260, 200, 200);
    view.threads = 3;
    for (size_t i = 0; i < ZP_COUNT_OF(ends); i++) {
        const zp_vec2 from = ends[i][0], to = ends[i][1];
        zp_scene *scene = stage_empty();
        stage_line(scene, (zp_vec3[]){{from.x - 130, 100 - from.y, 0}, {to.x - 130, 100 - to.y, 0}},
                   2, RED, 9);
        for (version v = {.scene = scene, .choice = ALL_BACKENDS}; next_version(&v);) {
            zp_image *image = picture_of(v.renderer, &view);
            expect_whole_line(image, from, to, 9, describe("line %zu, %s", i, v.name));
            zp_image_destroy(image);
        }
        zp_scene_destroy(scene);
    }
}

static void label_behind_a_face_is_hidden(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_ramp(scene, (zp_vec2){1, 1}, 0, GREEN);
    const uint32_t above = stage_vertices(scene, (zp_vec3[]){{-0.5, 0, 1}, {0.5, 0, -1}}, 2);
    zp_error error;
    assert_ok(zp_scene_add_label(scene, above, "HH", BLACK, 30, &error), error);
    assert_ok(zp_scene_add_label(scene, above + 1, "HH", BLACK, 30, &error), error);

    const zp_view_desc view = view_from_top(200, 200, 2);
    for (version v = {.scene = scene, .choice = HIDING_BACKENDS}; next_version(&v);) {
        zp_image *image = picture_of(v.renderer, &view);
        const zp_image left = {100, 200, image->stride, image->pixels};
        const zp_image right = {100, 200, image->stride, image->pixels + 100};
        assert_in_range(count_color(&left, BLACK), 50, 900);
        assert_int_equal(count_color(&right, GREEN), 100 * 200);
        zp_image_destroy(image);
    }
    zp_scene_destroy(scene);
}

static bool is_ink(const zp_image *image, double x, double y)
{
    return pixel_at(image, x, y) != GREEN && pixel_at(image, x, y) != WHITE;
}

static double inked_share(const zp_image *image, zp_vec2 from, zp_vec2 to)
{
    int inked = 0;
    for (int i = 10; i < 90; i++)
        inked +=
            is_ink(image, from.x + (to.x - from.x) * i / 100, from.y + (to.y - from.y) * i / 100);
    return inked / 80.0;
}

typedef struct edge {
    zp_vec2 from, to;
} edge;

/* The first three meet at the origin. */
static void project_cube(const ray_caster *caster, edge edges[12])
{
    const zp_box cube = {{0, 0, 0}, {1, 1, 1}};
    for (int corner = 0; corner < 8; corner++)
        for (int axis = 1; axis < 8; axis *= 2)
            if (!(corner & axis))
                *edges++ = (edge){ray_caster_project(caster, zp_box_corner(&cube, corner)),
                                  ray_caster_project(caster, zp_box_corner(&cube, corner | axis))};
}

static void expect_ink_only_on(const zp_image *image, const edge edges[12], const char *who)
{
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++) {
            double apart = is_ink(image, x, y) ? INFINITY : 0;
            for (int i = 0; i < 12 && apart > 3; i++)
                apart =
                    distance_to_segment((zp_vec2){x + 0.5, y + 0.5}, edges[i].from, edges[i].to);
            if (apart > 3)
                fail_msg("%s: stray ink at %d,%d", who, x, y);
        }
}

static void expect_cube_edges(bool dash_hidden, double least_hidden_ink, double most_hidden_ink)
{
    zp_scene *scene = stage_empty();
    stage_box(scene, (zp_vec3){0, 0, 0}, (zp_vec3){1, 1, 1}, GREEN);
    zp_view_desc view = view_from_eye(300, 300, (zp_vec3){4, 3, 2.5}, (zp_vec3){0.5, 0.5, 0.5}, 25);
    view.edges = true;
    view.dash_hidden = dash_hidden;
    view.line_width = 3;
    ray_caster *caster = ray_caster_create(scene, &view);
    edge edges[12];
    project_cube(caster, edges);

    for (version v = {.scene = scene}; next_version(&v);) {
        zp_image *image = picture_of(v.renderer, &view);
        for (int i = 0; i < 12; i++) {
            const double share = inked_share(image, edges[i].from, edges[i].to);
            if (i < 3 ? share < least_hidden_ink || share > most_hidden_ink : share < 1)
                fail_msg("%s: edge %d is %.0f%% ink", v.name, i, 100 * share);
        }
        expect_ink_only_on(image, edges, v.name);
        zp_image_destroy(image);
    }
    ray_caster_destroy(caster);
    zp_scene_destroy(scene);
}

static void cube_has_nine_solid_edges(void **state)
{
    (void)state;
    expect_cube_edges(false, 0, 0.1); /* where a solid edge crosses a hidden one */
}

static void cube_has_three_dashed_edges_when_asked(void **state)
{
    (void)state;
    expect_cube_edges(true, 0.3, 0.85);
}

/* Neither is wholly nearer, so no order of whole marks is right. */
static void long_lines_are_ordered_against_other_marks_at_each_place(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    zp_error error;
    for (int side = -1; side <= 1; side += 2) {
        const uint32_t anchor = stage_vertices(scene, &(zp_vec3){1.5 * side, 0, 0}, 1);
        assert_ok(zp_scene_add_billboard(scene, anchor, (zp_vec2){1, 1}, BLUE, 0, &error), error);
    }
    stage_line(scene, (zp_vec3[]){{-2.5, 0, -2}, {2.5, 0, 3}}, 2, RED, 9);
    stage_line(scene, (zp_vec3[]){{0, -0.5, 1}, {0, 1.9, -4}}, 2, GREEN,
               5); /* at -0.04 where they cross */
    stage_line(scene, (zp_vec3[]){{0.5, -0.5, 3}, {0.5, 1.9, -3}}, 2, GREY,
               5); /* at 1.75, over 1 */

    const zp_view_desc view = view_from_top(120, 80, 4);
    for (version v = {.scene = scene}; next_version(&v);) {
        zp_image *image = picture_of(v.renderer, &view);
        expect_color(image, 30, 40, BLUE, 0, v.name);
        expect_color(image, 90, 40, RED, 0, v.name);
        expect_color(image, 60, 39, RED, 0, v.name);
        expect_color(image, 70, 40, GREY, 0, v.name);
        zp_image_destroy(image);
    }
    zp_scene_destroy(scene);
}

/* A zigzag, and a closed ring of segments that are shorter than they are wide. */
static void translucent_line_is_one_tone_at_its_joints(void **state)
{
    (void)state;
    const zp_color half_black = 0x80000000u, once = 0xff7f7f7fu, twice = 0xff3f3f3fu;
    const zp_vec3 zigzag[] = {{-70, 20, 0}, {-41, 52, 1}, {-10, 21, 0}, {30, 50, 2}, {70, 45, 0}};
    zp_vec3 ring[91];
    for (int i = 0; i <= 90; i++)
        ring[i] =
            (zp_vec3){30 * sin(zp_radians(i % 90 * 4)), 30 * cos(zp_radians(i % 90 * 4)) - 24, 0};
    zp_scene *scenes[2];
    for (int i = 0; i < 2; i++) {
        scenes[i] = stage_empty();
        stage_line(scenes[i], zigzag, ZP_COUNT_OF(zigzag), i ? half_black : BLACK, 10);
        stage_line(scenes[i], ring, ZP_COUNT_OF(ring), i ? half_black : BLACK, 10);
    }
    const zp_view_desc view = view_from_top(160, 120, 120);
    zp_renderer *opaque = renderer_for(scenes[0], "zbuffer", false);
    zp_image *solid = picture_of(opaque, &view);
    const size_t area = count_color(solid, BLACK);
    for (version v = {.scene = scenes[1], .choice = ALL_BACKENDS}; next_version(&v);) {
        zp_image *image = picture_of(v.renderer, &view);
        assert_in_range(count_color(image, once), area - area / 100, area);
        assert_in_range(count_color(image, twice), 0, 4);
        zp_image_destroy(image);
    }
    zp_image_destroy(solid);
    zp_renderer_destroy(opaque);
    zp_scene_destroy(scenes[0]);
    zp_scene_destroy(scenes[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(planet_hides_the_far_arc_of_its_ring),
        cmocka_unit_test(line_on_a_surface_is_unbroken_from_any_side),
        cmocka_unit_test(point_on_a_surface_is_whole),
        cmocka_unit_test(wide_lines_are_not_cut_at_the_borders_of_tiles),
        cmocka_unit_test(label_behind_a_face_is_hidden),
        cmocka_unit_test(long_lines_are_ordered_against_other_marks_at_each_place),
        cmocka_unit_test(translucent_line_is_one_tone_at_its_joints),
        cmocka_unit_test(cube_has_nine_solid_edges),
        cmocka_unit_test(cube_has_three_dashed_edges_when_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
