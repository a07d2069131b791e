/* A trace is an answer key, so its answers are checked against arithmetic and rays. */
#include "present/lessons/lesson.h"
#include "support/lessons.h"
#include "support/random_scenes.h"

/* Ten pixels to a unit, with x = 0 at pixel 301. */
static const zp_lesson_desc from_above = {
    .view.camera = {.eye = {0, 0, 20}, .up = {0, 1, 0}, .has_target = true, .ortho_height = 43}};

/* From y = -10 to 10, with heights z0 at x0 and z1 at x1. */
static void stage_strip(zp_scene *scene, double x0, double z0, double x1, double z1)
{
    STAGE_POLYGON(scene, RED, {x0, -10, z0}, {x1, -10, z1}, {x1, 10, z1}, {x0, 10, z0});
}

/* It destroys the scene. */
static json_t *trace_of(zp_scene *scene, const char *name, zp_lesson_desc desc)
{
    zp_lesson *lesson = lesson_on(scene, name, desc);
    json_t *steps = steps_of(lesson);
    zp_lesson_destroy(lesson);
    zp_scene_destroy(scene);
    return steps;
}

/* The card lies above the low end of the ramp, but below the ramp's middle. */
static zp_scene *ramp_and_card(void)
{
    zp_scene *scene = stage_empty();
    stage_strip(scene, -20, 0, 20, 8);
    stage_strip(scene, -18, 3, -12, 3);
    return scene;
}

static void the_painter_goes_wrong_where_its_keys_mislead(void **state)
{
    (void)state;
    json_t *steps = trace_of(ramp_and_card(), "painter", from_above);
    assert_member(find_step(steps, "sort", 0), "polygons",
                  "[{'polygon':2,'key':17.0},{'polygon':1,'key':16.0}]");
    assert_member(find_step(steps, "paint", 0), "wrong_pixels", "0");
    const json_t *mistake = find_step(steps, "mistake", 0);
    assert_member(mistake, "polygons", "[{'polygon':1,'key':16.0}]");
    assert_member(mistake, "covers", "2");
    assert_int_equal(json_number_at(mistake, "wrong_pixels"), 60 * 200);
    assert_int_equal(json_number_at(find_step(steps, "paint", 1), "wrong_pixels"), 60 * 200);
    assert_int_equal(json_number_at(last_step(steps), "wrong_pixels"), 60 * 200);
    json_decref(steps);

    zp_lesson_desc by_farthest = from_above;
    by_farthest.view.sort_key = ZP_SORT_FARTHEST;
    steps = trace_of(ramp_and_card(), "painter", by_farthest);
    assert_null(find_step(steps, "mistake", 0));
    assert_member(last_step(steps), "wrong_pixels", "0");
    json_decref(steps);
}

static void the_painters_running_count_ends_where_compare_does(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 6; seed++) {
        json_t *steps = trace_of(random_scene(&(random_scene_desc){.seed = seed, .objects = 8}),
                                 "painter", (zp_lesson_desc){0});
        const double judged = json_number_at(last_step(steps), "wrong_pixels");
        assert_true(judged > 0);
        assert_near(
            json_number_at(json_array_get(steps, json_array_size(steps) - 2), "wrong_pixels"),
            judged, 0.5);
        json_decref(steps);
    }
}

/* The two cross at x = 0. The first faces up, so the first eye is in front of it. */
static void the_tree_names_its_pieces_and_ranks_them_for_each_eye(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_strip(scene, -10, -5, 10, 5);
    stage_strip(scene, -10, 5, 10, -5);
    zp_lesson_desc desc = from_above;
    desc.second_eye = (zp_vec3){0, 1, -20};
    json_t *steps = trace_of(scene, "bsp", desc);
    assert_member(find_step(steps, "choose", 0), "node", "'1'");
    assert_member(find_step(steps, "cut", 0), "spanning", "{'count':1,'names':['2']}");
    const json_t *tree = json_object_get(find_step(steps, "built", 0), "tree");
    assert_member(json_object_get(tree, "front"), "node", "'2f'");
    assert_member(json_object_get(tree, "back"), "node", "'2b'");

    assert_member(find_step(steps, "side", 0), "eye_side", "'front'");
    assert_member(find_step(steps, "side", 1), "eye_side", "'back'");
    assert_member(find_step(steps, "eye", 1), "eye", "[0.0,1.0,-20.0]");
    static const char *const order[] = {"'2b'", "'1'", "'2f'", "'2f'", "'1'", "'2b'"};
    for (size_t i = 0; i < ZP_COUNT_OF(order); i++) {
        assert_member(find_step(steps, "paint", i), "node", order[i]);
        assert_int_equal(json_number_at(find_step(steps, "paint", i), "first_rank"), i % 3 + 1);
    }
    json_decref(steps);
}

/* Also where whole subtrees stand in for their nodes, and the build could have used threads. */
static void each_walk_hands_out_every_rank_once(void **state)
{
    (void)state;
    static const char *const demos[] = {"demo:planes", "demo:glass", "demo:city",
                                        "demo:spheres:3000"};
    for (size_t i = 0; i < ZP_COUNT_OF(demos); i++) {
        json_t *steps = trace_of(stage_source(demos[i]), "bsp", (zp_lesson_desc){0});
        const size_t fragments = (size_t)json_number_at(find_step(steps, "built", 0), "fragments");
        size_t ranked = 0;
        for (size_t k = 0; k < json_array_size(steps); k++) {
            const json_t *step = json_array_get(steps, k);
            if (!json_object_get(step, "first_rank"))
                continue;
            assert_int_equal(json_number_at(step, "first_rank"), ranked % fragments + 1);
            ranked +=
                (size_t)(json_number_at(step, "last_rank") - json_number_at(step, "first_rank")) +
                1;
        }
        assert_int_equal(ranked, 2 * fragments);

        const json_t *root = find_step(steps, "sort", 0), *next = find_step(steps, "sort", 1);
        const double to_front =
            json_number_at(root, "front.count") + json_number_at(root, "spanning.count");
        if (to_front > 1)
            assert_int_equal(
                json_number_at(next, "front.count") + json_number_at(next, "back.count") +
                    json_number_at(next, "on.count") + json_number_at(next, "spanning.count"),
                to_front);
        json_decref(steps);
    }
}

static const json_t *last_with(const json_t *steps, const char *action)
{
    size_t count = 1;
    while (find_step(steps, action, count))
        count++;
    return find_step(steps, action, count - 1);
}

static void the_grid_ends_with_the_depths_that_rays_find(void **state)
{
    (void)state;
    size_t checked = 0;
    for (uint64_t seed = 1; seed <= 8; seed++) {
        zp_scene *scene = random_scene(&(random_scene_desc){.seed = seed, .objects = 8});
        zp_lesson *lesson = lesson_on(scene, "zbuffer", (zp_lesson_desc){0});
        json_t *steps = steps_of(lesson);
        const json_t *rows = json_object_get(last_with(steps, "write"), "buffer");
        zp_view_desc grid = *zp_lesson_view(lesson);
        grid.width = (int)json_array_size(json_array_get(rows, 0));
        grid.height = (int)json_array_size(rows);
        ray_caster *caster = ray_caster_create(scene, &grid);
        for (int at = 0; at < grid.width * grid.height; at++) {
            const int x = at % grid.width, y = at / grid.width;
            const json_t *cell = json_array_get(json_array_get(rows, (size_t)y), (size_t)x);
            const ray_hit hit = ray_caster_front_hit(caster, x + 0.5, y + 0.5);
            if (!ray_caster_is_clear_cut(caster, x + 0.5, y + 0.5, 0.01))
                continue;
            assert_int_equal(json_is_null(cell), hit.polygon == ZP_NONE);
            if (json_is_null(cell))
                continue;
            assert_int_equal(json_number_at(cell, "polygon"), hit.polygon + 1);
            assert_near(json_number_at(cell, "depth"), hit.depth, 1e-6);
            checked++;
        }
        ray_caster_destroy(caster);
        json_decref(steps);
        zp_lesson_destroy(lesson);
        zp_scene_destroy(scene);
    }
    assert_true(checked > 100);
}

static void the_zbuffer_counts_passes_and_failures(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_strip(scene, -10, 1, 5, 1);
    stage_strip(scene, 0, 0, 20, 0);
    json_t *steps = trace_of(scene, "zbuffer", from_above);
    assert_int_equal(json_number_at(find_step(steps, "draw", 1), "passed"), 150 * 200);
    assert_int_equal(json_number_at(find_step(steps, "draw", 1), "failed"), 50 * 200);

    /* A cell is 4.3 units wide, so columns 7 and 8 have their centres at x = 2.15 and 6.45. */
    const json_t *test = find_step(steps, "test", 1);
    const json_t *row = json_array_get(json_object_get(test, "tests"), 5);
    assert_member(json_array_get(row, 7), "passed", "false");
    assert_member(json_array_get(row, 8), "passed", "true");
    assert_near(json_number_at(test, "tests.5.7.depth"), 20, 1e-9);
    assert_near(json_number_at(test, "buffer.5.7.depth"), 19, 1e-9);
    json_decref(steps);
}

static void expect_span(const json_t *step, const char *kept, const char *outcomes)
{
    const json_t *span = json_array_get(json_object_get(step, "spans"), 0);
    assert_member(span, "kept", kept);
    assert_member(span, "outcomes", outcomes);
}

static void coverage_clips_splits_merges_and_rejects(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_strip(scene, -5, 0, 5, 0);
    stage_strip(scene, 0, 4, 5, 4);
    stage_strip(scene, -10, 2, 10, 2);
    stage_strip(scene, 3, 3, 8, 3);
    json_t *steps = trace_of(scene, "cbuffer", from_above);
    expect_span(find_step(steps, "draw", 0), "[[301,351]]", "[]");
    expect_span(find_step(steps, "clip", 0), "[[351,381]]", "['clipped','merged']");
    expect_span(find_step(steps, "clip", 1), "[[201,301],[381,401]]", "['split','merged']");
    assert_member(find_step(steps, "clip", 1), "covered", "[{'x':[301,381]}]");
    assert_member(find_step(steps, "merge", 1), "covered", "[{'x':[201,401]}]");
    expect_span(find_step(steps, "reject", 0), "[]", "['rejected']");
    json_decref(steps);
}

static void spans_are_cut_where_they_cross(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_strip(scene, -10, 0, 10, 0);
    stage_strip(scene, -8, 2, 0, -6); /* down through the first at x = -6 */
    stage_strip(scene, 2, -1, 6, -1);
    stage_strip(scene, -9, 5, -5, 5);
    json_t *steps = trace_of(scene, "sbuffer", from_above);
    expect_span(find_step(steps, "cross", 0), "[[221,241]]", "['clipped','crossed','run_split']");
    assert_contains(json_string_value(json_object_get(find_step(steps, "cross", 0), "caption")),
                    "x = 241");
    expect_span(find_step(steps, "reject", 0), "[]", "['rejected']");
    expect_span(find_step(steps, "compare", 0), "[[211,251]]",
                "['merged','run_clipped','run_dropped']");
    assert_member(
        last_step(steps), "runs",
        "[{'x':[201,211],'polygon':1},{'x':[211,251],'polygon':4},{'x':[251,401],'polygon':1}]");
    json_decref(steps);
}

static void a_scan_line_ends_with_the_polygons_that_rays_find(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 10; seed++) {
        zp_scene *scene = random_scene(&(random_scene_desc){.seed = seed});
        const int asked = seed > 5 ? 200 : 0;
        zp_lesson *lesson = lesson_on(scene, seed % 2 ? "cbuffer" : "sbuffer",
                                      (zp_lesson_desc){.scan_line = asked});
        json_t *steps = steps_of(lesson);
        const int y = (int)json_number_at(last_step(steps), "scan_line") - 1;
        assert_true(asked == 0 || y + 1 == asked);

        uint32_t owners[ZP_SLIDE_PICTURE_WIDTH] = {0}; /* numbered from 1 */
        const json_t *runs = json_object_get(last_step(steps), "runs");
        for (size_t i = 0; i < json_array_size(runs); i++) {
            const json_t *run = json_array_get(runs, i);
            for (int x = (int)json_number_at(run, "x.0"); x < json_number_at(run, "x.1"); x++)
                owners[x] = (uint32_t)json_number_at(run, "polygon");
        }
        ray_caster *caster = ray_caster_create(scene, zp_lesson_view(lesson));
        for (int x = 0; x < ZP_SLIDE_PICTURE_WIDTH; x++)
            if (!ray_caster_allows(caster, x, y, owners[x] - 1))
                fail_msg("seed %d: pixel %d has polygon %u", (int)seed, x, owners[x]);
        ray_caster_destroy(caster);
        json_decref(steps);
        zp_lesson_destroy(lesson);
        zp_scene_destroy(scene);
    }
}

/* From above, v is (0, 0, 1). The third face is nearer than the fourth. */
static void culling_keeps_the_faces_whose_normals_point_at_the_eye(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_strip(scene, -10, 0, -6, 3); /* a slope of 3 in 4 */
    stage_strip(scene, 5, 1, 0, 1);
    stage_strip(scene, 10, 2, 15, 2);
    stage_strip(scene, 12, 1, 20, 1);
    json_t *steps = trace_of(scene, "culling", from_above);
    assert_near(json_number_at(find_step(steps, "keep", 0), "polygons.0.n_dot_v"), 0.8, 1e-12);
    assert_near(json_number_at(find_step(steps, "keep", 0), "polygons.0.normal.0"), -0.6, 1e-12);
    assert_contains(caption_of(find_step(steps, "cull", 0)), "face 2, n · v is -1.00");
    assert_contains(caption_of(find_step(steps, "holes", 0)), "on 10,000 pixels");
    assert_contains(caption_of(find_step(steps, "mistake", 0)), "polygon 4 covers polygon 3");
    assert_contains(caption_of(last_step(steps)), "left out 1 of 4 faces");
    assert_int_equal(json_number_at(last_step(steps), "wrong_pixels"), 30 * 200);
    json_decref(steps);

    steps = trace_of(stage_source("demo:sphere:100"), "culling", (zp_lesson_desc){0});
    assert_null(find_step(steps, "holes", 0));
    assert_null(find_step(steps, "mistake", 0));
    assert_int_equal(json_number_at(last_step(steps), "wrong_pixels"), 0);
    json_decref(steps);
}

static void each_ray_hits_what_an_independent_one_does(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 6; seed++) {
        zp_scene *scene = random_scene(&(random_scene_desc){.seed = seed, .objects = 8});
        zp_lesson *lesson = lesson_on(scene, "raycast", (zp_lesson_desc){0});
        ray_caster *caster = ray_caster_create(scene, zp_lesson_view(lesson));
        ray_hit *hits = calloc(zp_scene_get_info(scene).polygons, sizeof *hits);
        json_t *steps = steps_of(lesson);
        for (size_t i = 0; i < 3; i++) {
            const json_t *step = find_step(steps, "shade", i);
            const size_t count = ray_caster_all_hits(caster, json_number_at(step, "pixel.0") + 0.5,
                                                     json_number_at(step, "pixel.1") + 0.5, hits);
            assert_int_equal(json_array_size(json_object_get(step, "hits")), count);
            assert_int_equal(count == 0, i == 2);
            assert_member(step, "nearest", count ? describe("%u", hits[0].polygon + 1) : "null");
            double sum = 0;
            for (size_t k = 0; k < count; k++)
                sum += hits[k].depth - json_number_at(step, describe("hits.%zu.depth", k));
            assert_near(sum, 0, 1e-6);
        }
        json_decref(steps);
        free(hits);
        ray_caster_destroy(caster);
        zp_lesson_destroy(lesson);
        zp_scene_destroy(scene);
    }
}

static double level_of(const json_t *step, double z)
{
    const double near = json_number_at(step, "near"), far = json_number_at(step, "far");
    return round(255 * (1 / near - 1 / z) / (1 / near - 1 / far));
}

/* The ramp runs from depth 25 to 15. */
static void depths_and_levels_follow_the_formulas(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_ramp(scene, (zp_vec2){5, 3}, 1, RED);
    const zp_camera camera = {
        .eye = {0, 0, 20}, .up = {0, 1, 0}, .has_target = true, .fov = 40, .near = 1, .far = 500};
    json_t *steps =
        trace_of(scene, "precision", (zp_lesson_desc){.view = {.camera = camera, .depth_bits = 8}});
    const json_t *span = find_step(steps, "z", 0);
    const double left = json_number_at(span, "z.0"), right = json_number_at(span, "z.2");
    assert_near(left, 25, 0.1);
    assert_near(right, 15, 0.1);
    assert_near(json_number_at(span, "z.1"), 2 / (1 / left + 1 / right), 1e-9);
    assert_contains(caption_of(find_step(steps, "levels", 0)), "used up by distance 1.996");
    static const char *const actions[] = {"levels", "far_plane", "near_plane"};
    for (size_t i = 0; i < ZP_COUNT_OF(actions); i++) {
        const json_t *step = find_step(steps, actions[i], 0);
        assert_int_equal(json_number_at(step, "levels"),
                         level_of(step, 25) - level_of(step, 15) + 1);
    }
    json_decref(steps);

    steps = trace_of(stage_source("demo:z-fight"), "precision", (zp_lesson_desc){0});
    assert_true(json_number_at(find_step(steps, "far_plane", 0), "wrong_pixels") > 30000);
    assert_int_equal(json_number_at(find_step(steps, "near_plane", 0), "wrong_pixels"), 0);
    json_decref(steps);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_painter_goes_wrong_where_its_keys_mislead),
        cmocka_unit_test(the_painters_running_count_ends_where_compare_does),
        cmocka_unit_test(the_tree_names_its_pieces_and_ranks_them_for_each_eye),
        cmocka_unit_test(each_walk_hands_out_every_rank_once),
        cmocka_unit_test(the_grid_ends_with_the_depths_that_rays_find),
        cmocka_unit_test(the_zbuffer_counts_passes_and_failures),
        cmocka_unit_test(coverage_clips_splits_merges_and_rejects),
        cmocka_unit_test(spans_are_cut_where_they_cross),
        cmocka_unit_test(a_scan_line_ends_with_the_polygons_that_rays_find),
        cmocka_unit_test(culling_keeps_the_faces_whose_normals_point_at_the_eye),
        cmocka_unit_test(each_ray_hits_what_an_independent_one_does),
        cmocka_unit_test(depths_and_levels_follow_the_formulas),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
