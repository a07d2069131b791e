/* The causes of wrong pixels, against scenes whose answer is known and against brute force. */
#include <string.h>

#include "core/base/random.h"
#include "core/scene/scene.h"
#include "support/pictures.h"
#include "support/random_scenes.h"

typedef struct trial {
    zp_renderer *renderer;
    zp_comparison *comparison;
    const zp_verdict *verdict;
} trial;

static trial try_backend(const zp_scene *scene, const zp_backend *backend, zp_view_desc view)
{
    zp_error error;
    zp_renderer *renderer =
        zp_renderer_create(scene, &(zp_renderer_desc){.backend = backend}, &error);
    assert_ok(renderer, error);
    const zp_compare_desc desc = {(const zp_renderer *[]){renderer}, 1, view, .counts_only = true};
    zp_comparison *comparison = zp_compare(&desc, &error);
    assert_ok(comparison, error);

    const zp_verdict *verdict = comparison->verdicts;
    size_t counts[ZP_CAUSE_COUNT] = {0};
    for (size_t at = 0; at < pixels_in(&view); at++) {
        assert_int_equal(verdict->causes[at] == ZP_CAUSE_NONE, verdict->expected[at] == ZP_NONE);
        counts[verdict->causes[at]]++;
    }
    assert_int_equal(pixels_in(&view) - counts[ZP_CAUSE_NONE], verdict->wrong_pixels);
    counts[ZP_CAUSE_NONE] = 0;
    assert_memory_equal(counts, verdict->cause_pixels, sizeof counts);
    return (trial){renderer, comparison, verdict};
}

static void end_trial(trial done)
{
    zp_comparison_destroy(done.comparison);
    zp_renderer_destroy(done.renderer);
}

static size_t expect_only(const zp_scene *scene, const zp_backend *backend, zp_view_desc view,
                          zp_cause cause)
{
    const trial run = try_backend(scene, backend, view);
    const size_t wrong = run.verdict->wrong_pixels;
    assert_true(wrong > 0);
    assert_int_equal(run.verdict->cause_pixels[cause], wrong);
    end_trial(run);
    return wrong;
}

static size_t wrong_pixels_with(const zp_scene *scene, const zp_backend *backend, zp_view_desc view)
{
    const trial run = try_backend(scene, backend, view);
    const size_t wrong = run.verdict->wrong_pixels;
    end_trial(run);
    return wrong;
}

#define PAINTER zp_backend_named("painter")

static void crossing_quads_are_an_intersection(void **state)
{
    (void)state;
    const zp_color colors[] = {GREY, 0x80ff0000};
    for (size_t i = 0; i < ZP_COUNT_OF(colors); i++) {
        zp_scene *scene = stage_empty();
        stage_ramp(scene, (zp_vec2){2, 1}, 0.5, colors[i]);
        stage_ramp(scene, (zp_vec2){2, 1}, -0.5, colors[i]);
        const zp_view_desc view = view_from_top(100, 60, 3);
        assert_int_equal(expect_only(scene, PAINTER, view, ZP_CAUSE_INTERSECTION), 40 * 40);
        zp_scene_destroy(scene);
    }
}

static void three_strips_are_a_cycle_under_every_key(void **state)
{
    (void)state;
    const zp_color colors[] = {GREY, 0x80ff0000};
    for (size_t i = 0; i < ZP_COUNT_OF(colors); i++) {
        zp_scene *scene = stage_empty();
        for (int turn = 0; turn < 3; turn++) {
            zp_scene_set_placement(scene, zp_transform_rotation((zp_vec3){0, 0, 1}, 120.0 * turn));
            STAGE_POLYGON(scene, colors[i], {-3, -1.3, -.5}, {3, -1.3, .5}, {3, -.7, .5},
                          {-3, -.7, -.5});
        }
        for (zp_sort_key key = ZP_SORT_AVERAGE; key <= ZP_SORT_NONE; key++)
            expect_only(scene, zp_backend_sorting_by(key), view_from_top(160, 160, 8),
                        ZP_CAUSE_CYCLE);
        expect_only(scene, zp_backend_best_order(), view_from_top(160, 160, 8), ZP_CAUSE_CYCLE);
        zp_scene_destroy(scene);
    }
}

static void expect_only_the_key_to_blame(zp_scene *scene, zp_view_desc view)
{
    expect_only(scene, PAINTER, view, ZP_CAUSE_SORT_KEY);
    assert_int_equal(wrong_pixels_with(scene, zp_backend_best_order(), view), 0);
    zp_scene_destroy(scene);
}

static void a_long_box_before_a_small_one_is_the_sort_key(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_box(scene, (zp_vec3){-6, 0, 0}, (zp_vec3){6, 1, 1}, GREY);
    stage_box(scene, (zp_vec3){3, 1.5, 0}, (zp_vec3){4, 2.5, 1}, GREY);
    expect_only_the_key_to_blame(
        scene, view_from_eye(320, 200, (zp_vec3){10, -7, 4}, (zp_vec3){3, 1, .5}, 30));
}

/* The last card stands on the floor, and sinks into it by less than files are rounded. */
static void cards_over_on_and_touching_a_floor_are_the_sort_key(void **state)
{
    (void)state;
    const zp_vec2 heights[] = {{0.2, 0.2}, {0, 0}, {0, 1}, {-2e-6, 1}};
    for (size_t i = 0; i < ZP_COUNT_OF(heights); i++) {
        const double near = heights[i].x, far = heights[i].y;
        zp_scene *scene = stage_empty();
        stage_ramp(scene, (zp_vec2){4, 4}, 0, GREY);
        STAGE_POLYGON(scene, GREY, {-.5, 2, near}, {.5, 2, near}, {.5, 3, far}, {-.5, 3, far});
        assert_true(
            zp_scene_set_rounding(scene, 0, (zp_rounding){.step = {1e-5, 1e-5, 1e-5}}, NULL));
        expect_only_the_key_to_blame(
            scene, view_from_eye(320, 200, (zp_vec3){0, -9, 6}, (zp_vec3){0, 1, 0}, 30));
    }
}

static void a_zbuffer_is_not_blamed_for_its_order(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_ramp(scene, (zp_vec2){2, 1}, 0.5, GREY);
    stage_ramp(scene, (zp_vec2){2, 1}, 0.45, GREY);
    zp_view_desc view = view_from_top(100, 60, 3);
    view.depth_bits = 3;
    expect_only(scene, NULL, view, ZP_CAUSE_PRECISION);
    zp_scene_destroy(scene);

    scene = stage_empty();
    stage_ramp(scene, (zp_vec2){2, 1}, 0.5, 0x80ff0000);
    stage_ramp(scene, (zp_vec2){2, 1}, -0.5, GREY);
    view = view_from_top(100, 60, 3);
    view.naive_transparency = true;
    expect_only(scene, NULL, view, ZP_CAUSE_BLENDING);
    zp_scene_destroy(scene);
}

/* A user's painter, which draws in the order that `given_order` holds. */
enum { MAX_POLYGONS = 6 };
static uint32_t given_order[MAX_POLYGONS];
static size_t given_count;

static bool order_as_given(const void *state, const zp_view *view, zp_draw_list *list,
                           zp_error *error)
{
    (void)state;
    for (size_t i = 0; i < given_count; i++)
        if (!zp_draw_list_add(list, view, given_order[i], error))
            return false;
    return true;
}

static const zp_backend own_painter = {.name = "own", .order = order_as_given};

static void a_missing_face_is_coverage(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_ramp(scene, (zp_vec2){2, 1}, 0.5, GREY);
    given_count = 0;
    expect_only(scene, &own_painter, view_from_top(100, 60, 3), ZP_CAUSE_COVERAGE);

    /* Also when it would have hidden another. */
    STAGE_POLYGON(scene, GREY, {-1, -1, 2}, {1, -1, 2}, {0, 1, 2});
    given_order[0] = 0;
    given_count = 1;
    expect_only(scene, &own_painter, view_from_top(100, 60, 3), ZP_CAUSE_COVERAGE);
    zp_scene_destroy(scene);
}

/* Among so many edges, rays and a painter's snapping disagree about some pixels' faces. */
static void no_pixel_on_an_edge_is_blamed_on_the_best_order(void **state)
{
    (void)state;
    zp_scene *scene = stage_source("demo:soup:20k");
    const trial run =
        try_backend(scene, zp_backend_best_order(), (zp_view_desc){.width = 600, .height = 375});
    assert_true(run.verdict->wrong_pixels > 0);
    assert_int_equal(run.verdict->cause_pixels[ZP_CAUSE_SORT_KEY], 0);
    end_trial(run);
    zp_scene_destroy(scene);
}

/* Brute force */

/* Long triangles round a circle, each rising along its length, so that rings are common. */
static zp_scene *woven_scene(uint64_t seed, uint32_t count)
{
    zp_random random = {seed};
    zp_scene *scene = stage_empty();
    for (uint32_t i = 0; i < count; i++) {
        const zp_vec3 usual[] = {{-3, -1, -.5}, {3, -1.6, .5}, {3, -.2, .5}};
        zp_vec3 corners[3];
        for (size_t j = 0; j < 3; j++)
            corners[j] = zp_add(usual[j], zp_random_point(&random, 0.2 * (double)(1 + seed % 4)));
        zp_scene_set_placement(scene, zp_transform_rotation((zp_vec3){0, 0, 1}, 360.0 * i / count));
        stage_face(scene, corners, 3, (zp_face_desc){.color = GREY});
    }
    return scene;
}

static double volume(zp_vec3 a, zp_vec3 b, zp_vec3 c, zp_vec3 d)
{
    return zp_dot(zp_cross(zp_sub(b, a), zp_sub(c, a)), zp_sub(d, a));
}

static bool an_edge_pierces(const zp_scene *scene, uint32_t triangle, uint32_t other)
{
    const zp_vec3 a = zp_scene_polygon_corner(scene, other, 0),
                  b = zp_scene_polygon_corner(scene, other, 1),
                  c = zp_scene_polygon_corner(scene, other, 2);
    for (uint32_t i = 0; i < 3; i++) {
        const zp_vec3 p = zp_scene_polygon_corner(scene, triangle, i),
                      q = zp_scene_polygon_corner(scene, triangle, (i + 1) % 3);
        const int turns =
            (volume(p, q, a, b) > 0) + (volume(p, q, b, c) > 0) + (volume(p, q, c, a) > 0);
        if (volume(a, b, c, p) * volume(a, b, c, q) < 0 && turns % 3 == 0)
            return true;
    }
    return false;
}

typedef struct answers {
    uint32_t count;
    bool cross[MAX_POLYGONS][MAX_POLYGONS];
    bool follows[MAX_POLYGONS][MAX_POLYGONS]; /* [a][b]: a must follow b */
    /* Some order keeps the two on different sides of a clean cut: see try_order. */
    bool separable[MAX_POLYGONS][MAX_POLYGONS];
    bool some_order_is_right;
} answers;

/* Every order is cut in two at every place. If no polygon before the cut must follow one after it,
 * then no ring joins the two sides. */
static void try_order(answers *known, const uint32_t *order)
{
    bool right = true;
    for (uint32_t cut = 1; cut < known->count; cut++) {
        bool clean = true;
        for (uint32_t i = 0; i < cut; i++)
            for (uint32_t j = cut; j < known->count; j++)
                clean &= !known->follows[order[i]][order[j]];
        for (uint32_t i = 0; clean && i < cut; i++)
            for (uint32_t j = cut; j < known->count; j++)
                known->separable[order[i]][order[j]] = known->separable[order[j]][order[i]] = true;
        right &= clean;
    }
    known->some_order_is_right |= right;
}

static void try_every_order(answers *known, uint32_t *order, uint32_t placed, unsigned used)
{
    if (placed == known->count)
        try_order(known, order);
    for (uint32_t next = 0; next < known->count; next++)
        if (!(used >> next & 1)) {
            order[placed] = next;
            try_every_order(known, order, placed + 1, used | 1u << next);
        }
}

/* False if an overlap is so slight that rounding decides whether there is one. */
static bool find_answers(const zp_scene *scene, const zp_view_desc *view, answers *known)
{
    for (uint32_t a = 0; a < known->count; a++)
        for (uint32_t b = 0; b < known->count; b++)
            known->cross[a][b] =
                a != b && (an_edge_pierces(scene, a, b) || an_edge_pierces(scene, b, a));
    size_t pixels[MAX_POLYGONS][MAX_POLYGONS] = {0};
    ray_caster *caster = ray_caster_create(scene, view);
    ray_hit hits[MAX_POLYGONS];
    for (int y = 0; y < view->height; y++)
        for (int x = 0; x < view->width; x++)
            for (size_t i = ray_caster_all_hits(caster, x + 0.5, y + 0.5, hits); i > 1; i--)
                pixels[hits[0].polygon][hits[i - 1].polygon]++;
    ray_caster_destroy(caster);

    bool clear = true;
    for (uint32_t a = 0; a < known->count; a++)
        for (uint32_t b = 0; b < known->count; b++) {
            known->follows[a][b] = pixels[a][b] > 0 && !known->cross[a][b];
            clear &= !known->follows[a][b] || pixels[a][b] > 1;
        }
    try_every_order(known, (uint32_t[MAX_POLYGONS]){0}, 0, 0);
    return clear;
}

static void expect_causes_as_known(const trial *run, const answers *known, uint64_t seed,
                                   size_t *seen)
{
    const zp_verdict *verdict = run->verdict;
    for (size_t at = 0; at < pixels_in(&run->comparison->view); at++) {
        const uint32_t shown = verdict->shown[at], right = verdict->expected[at];
        if (right == ZP_NONE)
            continue;
        const zp_cause cause = known->cross[shown][right]       ? ZP_CAUSE_INTERSECTION
                               : known->separable[shown][right] ? ZP_CAUSE_SORT_KEY
                                                                : ZP_CAUSE_CYCLE;
        if (verdict->causes[at] != cause)
            fail_msg("seed %d, %s: %u over %u is %s, not %s", (int)seed, verdict->backend->name,
                     shown, right, zp_cause_name(cause), zp_cause_name(verdict->causes[at]));
        seen[cause]++;
    }
}

static void causes_agree_with_trying_every_order(void **state)
{
    (void)state;
    size_t seen[ZP_CAUSE_COUNT] = {0};
    for (uint64_t seed = 1; seed <= 120; seed++) {
        answers known = {.count = 3 + (uint32_t)(seed / 4 % 4)};
        zp_scene *scene = woven_scene(seed, known.count);
        const zp_view_desc view =
            view_from_eye(71, 67, (zp_vec3){1, -2, 12}, (zp_vec3){0, 0, 0}, 35);
        for (given_count = 0; given_count < known.count; given_count++)
            given_order[given_count] = (uint32_t)((seed + known.count - given_count) % known.count);

        const zp_backend *backends[] = {PAINTER, &own_painter, zp_backend_best_order(), NULL};
        const bool clear = find_answers(scene, &view, &known);
        for (size_t i = 0; clear && backends[i]; i++) {
            const trial run = try_backend(scene, backends[i], view);
            expect_causes_as_known(&run, &known, seed, seen);
            if (backends[i] == zp_backend_best_order()) {
                assert_int_equal(run.verdict->cause_pixels[ZP_CAUSE_SORT_KEY], 0);
                assert_true(!known.some_order_is_right ||
                            run.verdict->cause_pixels[ZP_CAUSE_CYCLE] == 0);
            }
            end_trial(run);
        }
        zp_scene_destroy(scene);
    }
    for (zp_cause cause = ZP_CAUSE_INTERSECTION; cause <= ZP_CAUSE_SORT_KEY; cause++)
        assert_true(seen[cause] > 500);
}

static void the_best_order_leaves_nothing_to_the_sort_key(void **state)
{
    (void)state;
    size_t painter_total = 0, best_total = 0;
    for (uint64_t seed = 1; seed <= 60; seed++) {
        zp_scene *scene = random_scene(&(random_scene_desc){
            .seed = seed, .translucent = seed % 4 == 0, .objects = seed % 4 ? 0 : 4});
        const trial run = try_backend(scene, zp_backend_best_order(), random_view(seed));
        if (run.verdict->cause_pixels[ZP_CAUSE_SORT_KEY] > 0)
            fail_msg("seed %d: %zu pixels", (int)seed,
                     run.verdict->cause_pixels[ZP_CAUSE_SORT_KEY]);
        best_total += run.verdict->wrong_pixels;
        painter_total += wrong_pixels_with(scene, PAINTER, random_view(seed));
        end_trial(run);
        zp_scene_destroy(scene);
    }
    assert_true(best_total < painter_total * 3 / 4);
}

static void threads_change_no_cause_and_no_order(void **state)
{
    (void)state;
    zp_scene *scene = stage_source("demo:soup:3000");
    zp_view_desc view = {.width = 200, .height = 150, .threads = 1};
    const trial one = try_backend(scene, zp_backend_best_order(), view);
    view.threads = 3;
    const trial three = try_backend(scene, zp_backend_best_order(), view);
    assert_memory_equal(one.verdict->shown, three.verdict->shown,
                        pixels_in(&view) * sizeof(uint32_t));
    assert_memory_equal(one.verdict->causes, three.verdict->causes, pixels_in(&view));
    end_trial(one);
    end_trial(three);
    zp_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(crossing_quads_are_an_intersection),
        cmocka_unit_test(three_strips_are_a_cycle_under_every_key),
        cmocka_unit_test(a_long_box_before_a_small_one_is_the_sort_key),
        cmocka_unit_test(cards_over_on_and_touching_a_floor_are_the_sort_key),
        cmocka_unit_test(a_zbuffer_is_not_blamed_for_its_order),
        cmocka_unit_test(a_missing_face_is_coverage),
        cmocka_unit_test(no_pixel_on_an_edge_is_blamed_on_the_best_order),
        cmocka_unit_test(causes_agree_with_trying_every_order),
        cmocka_unit_test(the_best_order_leaves_nothing_to_the_sort_key),
        cmocka_unit_test(threads_change_no_cause_and_no_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
