/* Line art of files that once went wrong, and of the cases that its rules name. */
#include "core/base/random.h"
#include "support/strokes.h"

static const zp_drawing_desc line_art = {.line_art = true};

typedef struct inks {
    ink solid, dashed;
} inks;

static inks inks_of(const zp_scene *scene, const char *backend, zp_view_desc view)
{
    view.dash_hidden = true;
    zp_drawing *drawing = drawing_of(scene, backend, &view, line_art);
    const inks both = {ink_in(drawing, ZP_ITEM_STROKE), ink_in(drawing, ZP_ITEM_DASHES)};
    zp_drawing_destroy(drawing);
    return both;
}

static zp_scene *case_scene(const char *name)
{
    return stage_source(describe(ZP_SOURCE_DIR "/tests/cases/lines/%s", name));
}

/* Both ways of finding what shows must agree. */
static inks inks_of_case(const char *name, zp_camera camera)
{
    zp_scene *scene = case_scene(name);
    camera.up = (zp_vec3){0, 0, 1};
    const zp_view_desc view = {600, 450, .camera = camera};
    const inks by_tree = inks_of(scene, "bsp", view), by_depth = inks_of(scene, "zbuffer", view);
    assert_near(by_tree.solid.length, by_depth.solid.length, 0.5);
    assert_near(by_tree.dashed.length, by_depth.dashed.length, 0.5);
    zp_scene_destroy(scene);
    return by_tree;
}

static void pockets_in_a_row_are_one_dashed_square(void **state)
{
    (void)state;
    const inks found =
        inks_of_case("pockets.obj",
                     (zp_camera){.eye = {1.5, -20, 1}, .target = {1.5, 0, 1}, .ortho_height = 2.9});
    assert_near(found.solid.length, 10 * 450 / 2.9, 0.1);
    assert_near(found.dashed.length, 4 * 450 / 2.9, 0.1);
    assert_int_equal(found.dashed.runs, 1);
    assert_int_equal(found.dashed.segments, 4);
}

static void a_two_sided_tube_is_drawn_as_the_tube(void **state)
{
    (void)state;
    const zp_camera camera = {.eye = {6, -7, 6}, .target = {0, 0, 1}, .fov = 22};
    const inks plain = inks_of_case("tube.stl", camera),
               doubled = inks_of_case("two-sided.stl", camera);
    assert_near(plain.solid.length, 1509, 10);
    assert_near(doubled.solid.length, plain.solid.length, 0.1);
    assert_near(doubled.dashed.length, plain.dashed.length, 0.1);
}

static void neither_do_two_sided_slivers_add_lines(void **state)
{
    (void)state;
    enum { SIDES = 6000 };
    zp_scene *scene = stage_empty();
    for (int i = 0; i < SIDES; i++) {
        const double from = 2 * M_PI * i / SIDES, to = 2 * M_PI * ((i + 1) % SIDES) / SIDES;
        STAGE_POLYGON(scene, GREY, {cos(from), sin(from), 0}, {cos(to), sin(to), 0}, {0, 0, 2});
        STAGE_POLYGON(scene, GREY, {cos(to), sin(to), 0}, {cos(from), sin(from), 0}, {0, 0, 2});
    }
    const zp_view_desc view = {
        60, 60, .camera = {.up = {0, 0, 1}, .from = ZP_FROM_FRONT, .ortho_height = 3}};
    const inks found = inks_of(scene, "zbuffer", view);
    assert_near(found.solid.length, 20 * (2 + 2 * sqrt(5)), 1);
    assert_near(found.dashed.length, 0, 0);
    zp_scene_destroy(scene);
}

/* Its left side is off the upright by far less than a pixel, as rounding leaves such a side. */
static zp_scene *rough_ledge(uint64_t seed)
{
    enum { STEPS = 30 };
    zp_random random = {seed};
    zp_vec3 left[STEPS + 1], low[STEPS + 1], right[STEPS + 1];
    for (int i = 0; i <= STEPS; i++) {
        const double y = 2.0 * i / STEPS - 1;
        left[i] = (zp_vec3){1e-6 * zp_random_below(&random, 2) - 1, y,
                            zp_random_between(&random, 0, 0.01)};
        low[i] = (zp_vec3){1e-6 * zp_random_below(&random, 2) - 1, y, -0.1};
        right[i] =
            (zp_vec3){-0.9, y + (i % STEPS ? zp_random_between(&random, -0.03, 0.03) : 0), 0.02};
    }
    zp_scene *scene = stage_empty();
    for (int i = 0; i < STEPS; i++) {
        STAGE_POLYGON(scene, GREY, left[i], right[i], left[i + 1]);
        STAGE_POLYGON(scene, GREY, left[i + 1], right[i], right[i + 1]);
        STAGE_POLYGON(scene, GREY, left[i], left[i + 1], low[i]);
        STAGE_POLYGON(scene, GREY, low[i], left[i + 1], low[i + 1]);
    }
    return scene;
}

static void a_side_that_is_all_but_edge_on_leaves_no_gap_in_the_outline(void **state)
{
    (void)state;
    /* With these, the BSP tree's cuts leave slivers of cells along that side. */
    static const uint64_t seeds[] = {252, 340, 651, 654, 655, 980};
    for (size_t i = 0; i < ZP_COUNT_OF(seeds); i++) {
        zp_scene *scene = rough_ledge(seeds[i]);
        const int side = 150 + 7 * (int)(seeds[i] % 40);
        const inks found = inks_of(scene, "bsp", view_from_top(side, side, 3));
        assert_near(found.solid.length, 4.2 * side / 3, 0.1);
        zp_scene_destroy(scene);
    }
}

static void a_t_junction_draws_no_line(void **state)
{
    (void)state;
    const inks found =
        inks_of_case("tjunction.stl",
                     (zp_camera){.eye = {21, -19, 20.5}, .target = {1, 1, 0.5}, .ortho_height = 4});
    const double edges = 5 * sqrt(2.0 / 3) * 450 / 4; /* one along each axis */
    assert_near(found.solid.length, 3 * edges, 0.1);
    assert_near(found.dashed.length, edges, 0.1);
}

static void a_face_seen_edge_on_is_one_line(void **state)
{
    (void)state;
    const inks found = inks_of_case(
        "edge-on.obj",
        (zp_camera){.eye = {0.5, -9, 0.8}, .target = {0.5, 0, 0.8}, .ortho_height = 3});
    assert_near(found.solid.length, 1500, 0.1);
    assert_near(found.dashed.length, 0, 0);
}

static void a_house_has_its_windows_and_nothing_between_them(void **state)
{
    (void)state;
    const inks found =
        inks_of_case("house.city.json", (zp_camera){.eye = {85030.15, 445989.24, 17},
                                                    .target = {85002.68, 446005.18, 4.5},
                                                    .fov = 20});
    assert_int_equal(found.solid.segments, 9 + 3 * 4);
    assert_int_equal(found.dashed.segments, 3);
}

static void the_near_and_far_planes_leave_the_outline_of_their_cut(void **state)
{
    (void)state;
    zp_scene *scene = case_scene("tube.stl");
    for (int far = 0; far < 2; far++) {
        zp_view_desc view = view_from_eye(600, 450, (zp_vec3){0, -9, 4}, (zp_vec3){0, 0, 1}, 0);
        view.camera.projection = ZP_PARALLEL;
        view.camera.ortho_height = 3;
        *(far ? &view.camera.far : &view.camera.near) = 9.4;
        zp_drawing *drawing = drawing_of(scene, "bsp", &view, line_art);
        ray_caster *caster = ray_caster_create(scene, &view);
        size_t borders = 0;
        for (int row = 0; row < 22; row++) {
            const double y = 5.3 + 20 * row;
            ray_hit before = {.polygon = ZP_NONE};
            for (int x = 100; x < 500; x++) {
                const ray_hit hit = ray_caster_front_hit(caster, x + 0.49, y);
                const bool jumps = hit.polygon == ZP_NONE || before.polygon == ZP_NONE
                                       ? hit.polygon != before.polygon
                                       : fabs(hit.depth - before.depth) > 0.2;
                borders += jumps;
                assert_true(!jumps || distance_to_strokes(drawing, (zp_vec2){x, y}) < 0.8);
                before = hit;
            }
        }
        assert_true(borders > 30);
        ray_caster_destroy(caster);
        zp_drawing_destroy(drawing);
    }
    zp_scene_destroy(scene);
}

static void stage_tile(zp_scene *scene, double left, double right, double z, zp_color color)
{
    stage_rounded(scene, (zp_vec3[]){{left, -1, z}, {right, -1, z}, {right, 1, z}, {left, 1, z}}, 4,
                  (zp_rounding){.step = {1e-3, 1e-3, 1e-3}}, color);
}

static void a_flat_surface_has_a_line_where_its_colour_or_object_changes(void **state)
{
    (void)state;
    static const struct {
        zp_color color;
        bool new_object;
        zp_coloring coloring;
        double left, lines;
    } cases[] = {{GREY, false, ZP_COLOR_FILE, 0, 0},     {RED, false, ZP_COLOR_FILE, 0, 1},
                 {GREY + 3, false, ZP_COLOR_FILE, 0, 0}, {GREY, true, ZP_COLOR_FILE, 0, 1},
                 {RED, false, ZP_COLOR_OBJECT, 0, 0},    {GREY, false, ZP_COLOR_FACE, 0, 1},
                 {GREY, false, ZP_COLOR_FILE, -0.5, 0},  {RED, false, ZP_COLOR_FILE, -0.5, 1}};
    for (size_t i = 0; i < ZP_COUNT_OF(cases); i++) {
        zp_scene *scene = stage_empty();
        stage_tile(scene, -1, 0, 0, GREY);
        if (cases[i].new_object)
            assert_true(zp_scene_begin_object(scene, "other", NULL));
        stage_tile(scene, cases[i].left, 1, 0, cases[i].color);
        zp_view_desc view = view_from_top(300, 300, 3);
        view.coloring = cases[i].coloring;
        assert_near(strokes_of(scene, "bsp", &view, line_art).length, 800 + 200 * cases[i].lines,
                    0.1);
        zp_scene_destroy(scene);
    }
}

static void a_step_of_one_last_place_is_a_line(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_tile(scene, -1, 0, 0, GREY);
    stage_tile(scene, 0, 1, 0.001, GREY);
    const zp_view_desc view = view_from_top(300, 300, 3);
    assert_near(strokes_of(scene, "bsp", &view, line_art).length, 1000, 0.1);
    zp_scene_destroy(scene);
}

static void a_dashed_line_is_one_run_through_its_junctions(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_ramp(scene, (zp_vec2){1.4, 1.4}, 0, GREY);
    for (int i = 0; i < 4; i++) /* in a row, and a little out of line */
        stage_box(scene, (zp_vec3){i * 0.5 - 1, i * 1e-4, -2},
                  (zp_vec3){i * 0.5 - 0.6, 0.5 + i * 0.1, -1}, GREY);
    stage_box(scene, (zp_vec3){-0.7, -0.5, -4}, (zp_vec3){0.6, 0, -3}, GREY);
    zp_view_desc view = view_from_top(300, 300, 3);
    view.dash_hidden = true;
    zp_drawing *drawing = drawing_of(scene, "bsp", &view, line_art);
    const zp_item *dashes = &drawing->strokes.items[0];
    assert_true(dashes->kind == ZP_ITEM_DASHES && dashes->size < drawing->strokes.items[1].size);
    size_t runs_on_line = 0;
    for (uint32_t i = 0; i < dashes->path.run_count; i++) {
        const zp_subpath *run = &drawing->paths.runs.items[dashes->path.first_run + i];
        double length = 0;
        for (uint32_t k = 0; k + !run->closed < run->count; k++) {
            const zp_vec2 from = zp_subpath_point(&drawing->paths, run, k);
            const zp_vec2 to = zp_subpath_point(&drawing->paths, run, k + 1);
            if (fabs(from.y - 150) < 0.1 && fabs(to.y - 150) < 0.1)
                length += fabs(to.x - from.x);
        }
        runs_on_line += length > 0;
        assert_true(length == 0 || fabs(length - 190) < 0.1);
    }
    assert_int_equal(runs_on_line, 1);
    zp_drawing_destroy(drawing);
    zp_scene_destroy(scene);
}

static void a_pen_travels_at_most_half_as_far_as_it_draws(void **state)
{
    (void)state;
    zp_scene *scene = stage_source("demo:city:4000");
    zp_drawing *drawing =
        drawing_of(scene, "bsp", &(zp_view_desc){800, 600, .samples = 1}, line_art);
    const ink_segments all = segments_of(drawing, ZP_ITEM_STROKE);
    double travel = 0;
    for (size_t i = 0; i < all.count; i++) {
        travel += i > 0 ? zp_distance_2d(all.items[i - 1].to, all.items[i].from) : 0;
        assert_true(zp_distance_2d(all.items[i].from, all.items[i].to) > 0);
    }
    assert_true(ink_in(drawing, ZP_ITEM_STROKE).runs > 300);
    assert_true(travel < ink_in(drawing, ZP_ITEM_STROKE).length / 2);
    free(all.items);
    zp_drawing_destroy(drawing);
    zp_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pockets_in_a_row_are_one_dashed_square),
        cmocka_unit_test(a_two_sided_tube_is_drawn_as_the_tube),
        cmocka_unit_test(neither_do_two_sided_slivers_add_lines),
        cmocka_unit_test(a_side_that_is_all_but_edge_on_leaves_no_gap_in_the_outline),
        cmocka_unit_test(a_t_junction_draws_no_line),
        cmocka_unit_test(a_face_seen_edge_on_is_one_line),
        cmocka_unit_test(a_house_has_its_windows_and_nothing_between_them),
        cmocka_unit_test(the_near_and_far_planes_leave_the_outline_of_their_cut),
        cmocka_unit_test(a_flat_surface_has_a_line_where_its_colour_or_object_changes),
        cmocka_unit_test(a_step_of_one_last_place_is_a_line),
        cmocka_unit_test(a_dashed_line_is_one_run_through_its_junctions),
        cmocka_unit_test(a_pen_travels_at_most_half_as_far_as_it_draws),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
