/* The tests in pictures/ check every back end against rays. These are about what is Newell's own.
 */
#include <math.h>

#include "support/pictures.h"
#include "support/random_scenes.h"
#include "support/shell.h"

static zp_newell_stats stats_of(const zp_scene *scene, zp_view_desc view)
{
    zp_renderer *renderer = renderer_for(scene, "newell", true);
    const zp_frame_stats stats = frame_stats_of(renderer, &view);
    assert_int_equal(wrong_pixels_of(renderer, &view), 0);
    zp_renderer_destroy(renderer);
    return stats.newell;
}

/* P is the ramp z = x, from -1 to 1. Each Q starts nearer than P does, but within its depths. */
static void each_test_settles_the_pair_made_for_it(void **state)
{
    (void)state;
    static const zp_vec3 others[ZP_NEWELL_ALL_FAILED][3] = {
        [ZP_NEWELL_APART_IN_X] = {{2, 0, 0}, {3, 0, 0}, {2, 1, 0}},
        [ZP_NEWELL_APART_IN_Y] = {{0, 2, 0}, {1, 2, 0}, {0, 3, 0}},
        [ZP_NEWELL_P_BEHIND] = {{-1, 0, -0.5}, {0, 0, 0.5}, {-1, 1, -0.5}},
        [ZP_NEWELL_Q_IN_FRONT] = {{-1, 0, 0}, {-0.5, 0, 0}, {-1, 1, 0}},
        [ZP_NEWELL_NO_OVERLAP] = {{0.5, 2, 0}, {2, 0.5, 0}, {2, 2, 0}},
    };
    for (size_t test = 0; test < ZP_NEWELL_ALL_FAILED; test++) {
        zp_scene *scene = stage_empty();
        stage_ramp(scene, (zp_vec2){1, 1}, 1, RED);
        stage_face(scene, others[test], 3, (zp_face_desc){.color = BLUE});
        zp_newell_stats expected = {0};
        expected.settled_by[test] = 1;
        const zp_newell_stats actual = stats_of(scene, view_from_top(40, 40, 8));
        assert_memory_equal(&actual, &expected, sizeof actual);
        zp_scene_destroy(scene);
    }
}

static void a_swap_mends_a_wrong_order_and_a_cut_a_crossing(void **state)
{
    (void)state;
    for (int crosses = 0; crosses < 2; crosses++) {
        zp_scene *scene = stage_empty();
        stage_ramp(scene, (zp_vec2){1, 1}, 1, RED);
        STAGE_POLYGON(scene, BLUE, {crosses ? -0.5 : 0.5, 0, 0}, {0.9, 0, 0}, {0.9, 0.5, 0});
        const zp_newell_stats stats = stats_of(scene, view_from_top(40, 40, 4));
        assert_int_equal(stats.cuts, crosses);
        assert_int_equal(stats.swaps, crosses ? 2 : 1); /* a part must be swapped again */
        zp_scene_destroy(scene);
    }
}

static void demos_are_cut_only_where_they_must_be(void **state)
{
    (void)state;
    static const struct {
        const char *source;
        size_t fewest, most;
    } demos[] = {{"demo:cards", 0, 0},
                 {"demo:wrong-key", 0, 0},
                 {"demo:floor-plan", 0, 0},
                 {"demo:cross", 1, 1},
                 {"demo:cycle", 1, 2}};
    for (size_t i = 0; i < ZP_COUNT_OF(demos); i++) {
        zp_scene *scene = stage_source(demos[i].source);
        assert_in_range(stats_of(scene, (zp_view_desc){.width = 120, .height = 80}).cuts,
                        demos[i].fewest, demos[i].most);
        zp_scene_destroy(scene);
    }
}

/* Each tile lies on the one before, all round a ring, and no tile's plane meets a neighbour. */
static void a_ring_that_no_plane_cuts_is_broken(void **state)
{
    (void)state;
    enum { TILES = 24 };
    zp_scene *scene = stage_empty();
    for (int i = 0; i < TILES; i++) {
        zp_vec3 corners[4];
        for (int k = 0; k < 4; k++) {
            const double along = k < 2 ? -1 : 1, out = k == 1 || k == 2 ? 5.5 : 4.5;
            const double angle = 2 * M_PI * i / TILES;
            corners[k] = (zp_vec3){out * cos(angle) - along * sin(angle),
                                   out * sin(angle) + along * cos(angle), 0.1 * along};
        }
        stage_face(scene, corners, 4, (zp_face_desc){.color = i % 2 ? RED : BLUE});
    }
    const zp_view_desc view = view_from_top(150, 150, 12);
    assert_in_range(stats_of(scene, view).cuts, 1, TILES + 2);
    expect_nearest_polygons(scene, &view, "a ring of tiles");
    zp_scene_destroy(scene);
}

/* Cuts end on the edges between a sphere's faces. A crack there would show the inside. */
static void cuts_leave_no_cracks(void **state)
{
    (void)state;
    zp_scene *scene = stage_source("demo:spheres:600");
    zp_renderer *renderer = renderer_for(scene, "newell", false);
    for (int size = 900; size < 903; size++)
        assert_int_equal(wrong_pixels_of(renderer, &(zp_view_desc){.width = size, .height = size}),
                         0);
    zp_renderer_destroy(renderer);
    zp_scene_destroy(scene);
}

static void the_tuned_order_is_the_plain_one(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 6; seed++) {
        zp_scene *scene =
            seed % 3 ? random_scene(&(random_scene_desc){.seed = seed, 70, .decorated = seed % 2})
                     : stage_source("demo:city:1500");
        const zp_view_desc view =
            seed % 3 ? random_view(seed) : (zp_view_desc){.width = 40 * (int)seed, .height = 200};
        zp_draw_list lists[2] = {0};
        for (int textbook = 0; textbook < 2; textbook++) {
            zp_renderer *renderer = renderer_for(scene, "newell", textbook);
            zp_error error;
            assert_ok(zp_renderer_order(renderer, &view, &lists[textbook], &error), error);
            zp_renderer_destroy(renderer);
        }
        assert_int_equal(lists[0].points.count, lists[1].points.count);
        assert_memory_equal(lists[0].points.items, lists[1].points.items,
                            lists[0].points.count * sizeof(zp_vec2));
        zp_draw_list_free(&lists[0]);
        zp_draw_list_free(&lists[1]);
        zp_scene_destroy(scene);
    }
}

static void the_command_reports_tests_and_cuts(void **state)
{
    (void)state;
    json_t *result = shell_json("zpaint compare demo:cross -b newell --size 60x40 --json");
    assert_int_equal(json_number_at(result, "backends.newell.cuts"), 1);
    assert_int_equal(json_number_at(result, "backends.newell.fragments"), 3);
    assert_true(json_number_at(result, "backends.newell.settled_by.p_behind_q") > 0);
    json_decref(result);
    assert_contains(shell_ok("zpaint compare demo:cross -b newell --size 60x40"), "1 cut");
}

static void past_its_budget_it_refuses_and_the_others_go_on(void **state)
{
    (void)state;
    const char *scene = "demo:planes --size 60x40 --fragment-budget 4";
    const shell_result *alone = shell_run("zpaint compare %s -b newell", scene);
    assert_int_not_equal(alone->status, 0);
    assert_contains(alone->err, "budget of 4 fragments");

    json_t *result = shell_json("zpaint compare %s -b newell,bsp,zbuffer --json", scene);
    const char *newell = NULL, *bsp = NULL;
    json_unpack(result, "{s{s{ss} s{ss}}}", "backends", "newell", "refused", &newell, "bsp",
                "refused", &bsp);
    assert_true(newell && bsp);
    assert_int_equal(json_number_at(result, "backends.zbuffer.wrong_pixels"), 0);
    json_decref(result);
    assert_contains(shell_ok("zpaint bench %s -b newell,zbuffer --frames 1", scene), "refused");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_test_settles_the_pair_made_for_it),
        cmocka_unit_test(a_swap_mends_a_wrong_order_and_a_cut_a_crossing),
        cmocka_unit_test(demos_are_cut_only_where_they_must_be),
        cmocka_unit_test(a_ring_that_no_plane_cuts_is_broken),
        cmocka_unit_test(cuts_leave_no_cracks),
        cmocka_unit_test(the_tuned_order_is_the_plain_one),
        cmocka_unit_test(the_command_reports_tests_and_cuts),
        cmocka_unit_test(past_its_budget_it_refuses_and_the_others_go_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
